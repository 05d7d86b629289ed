"""n independent draws from weighted cells, and the choice of method for each question on them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from flint import arb, fmpq, fmpz

from verified_rates.errors import TooLarge
from verified_rates.exact.arrays import (
    Rows,
    distinct,
    exact_matrix,
    in_batches,
    multiply,
    product_type,
)
from verified_rates.exact.elimination import plan_event
from verified_rates.exact.events import Event, pool_differences, simplify
from verified_rates.exact.floats import FloatLanes
from verified_rates.exact.limits import (
    MAX_BITS,
    MAX_STATES,
    PlanBudget,
    refuse_above,
    refuse_absurd,
)
from verified_rates.exact.plans import Plan
from verified_rates.exact.pointwise import (
    PointTerm,
    plan_pointwise,
    tabulate_pointwise,
    with_the_rest,
)
from verified_rates.exact.progress import tracked
from verified_rates.exact.race import plan_race
from verified_rates.exact.residues import Residues, prime_count
from verified_rates.exact.single_sums import single_sum_weight
from verified_rates.exact.sweep import Label, plan_sweep, sweep_size
from verified_rates.exact.table import IntegerTable, ResidueTable, is_small, vector_total
from verified_rates.exact.windows import MISS, Windows

Chance: TypeAlias = Any
"""A probability times `CountLaw.whole`: an integer, or for an enclosure an Arb ball."""

System: TypeAlias = tuple[Rows, Sequence[int]]
"""Rows and bounds, standing for the event rows · counts >= bounds."""

# However small an event is, each of its cells takes as long as planning this many states,
_STATES_PER_STEP = 500
# or as working out this many totals of a row in a sweep.
_SCORES_PER_STEP = 25_000
# Up to so many count vectors, pooling cells takes longer than it saves.
_TINY = 1500
# A state of a race costs more than one of an event, whose plan can be run backwards.
_RACE_AGAINST_EVENTS, _STATES_WORTH_TWO_PLANS = 0.6, 50_000
_LANES_WORTH_A_SPARE_PLAN = 16
_MOST_TABLE_RESIDUES = 2**22
_MOST_DIRECT_LABELS = 2**10


class CountLaw:
    """Questions about the counts of n draws. Weights are positive integers."""

    def __init__(self, weights: Sequence[int], n: int, *, enclose: bool) -> None:
        if n >= 64:
            refuse_absurd(n)
        self.weights, self.n, self.enclose = tuple(weights), n, enclose
        self.total = total = sum(weights)
        self.is_tiny = n < 64 and total**n < 2**63 and vector_total(len(weights), n) <= _TINY
        self._tables: dict[Sequence[int], IntegerTable | ResidueTable] = {}
        self._known: dict[Event | None, Chance] = {}
        self.whole: Chance
        if enclose:
            self.whole = arb(1)
        elif self.is_tiny:
            self.whole = total**n
        else:
            refuse_above(MAX_BITS, n * (total - 1).bit_length(), "bits", enclosed=False)
            self.whole = int(fmpz(total) ** n)

    @property
    def unseen(self) -> Chance:
        """What all the labels that `tally` leaves out can weigh together."""
        return self._missed(2 * len(self.weights))

    def chance(self, rows: Rows, bounds: Sequence[int]) -> Chance:
        """The chance that rows · counts >= bounds."""
        if self.is_tiny and rows:
            return self._by_table(self.weights, rows, bounds)
        events = [simplify(self.weights, rows, bounds, self.n)]
        return self._chances(events, self._plans(events))[0]

    def partition(
        self, systems: Sequence[System], or_race: tuple[Sequence[int], Rows] | None = None
    ) -> list[Chance]:
        """The chances of events of which exactly one happens, the hardest by subtraction.

        If they are the outcomes of a race, that is run in their place where its plan is smaller.
        """
        events = [simplify(self.weights, rows, bounds, self.n) for rows, bounds in systems]
        hardest = events.index(max(events, key=_difficulty))
        others, before = events[:hardest] + events[hardest + 1 :], self._budget.states
        plans = self._plans(others)
        if or_race and (states := self._budget.states - before) > _STATES_WORTH_TWO_PLANS:
            with self.attempt():
                return self.race(*or_race, most_states=int(states * _RACE_AGAINST_EVENTS))
        if dearer := self._dearer(events[hardest], plans):
            hardest = events.index(dearer)
            others = events[:hardest] + events[hardest + 1 :]
        chances = self._chances(others, plans)
        chances.insert(hardest, self.whole - sum(chances))
        return chances

    def _dearer(
        self, event: Event | None, plans: dict[Event | None, Plan | Chance]
    ) -> Event | None:
        """An event whose plan proves larger than this one's, which takes its place in `plans`.

        Events of one shape can differ severalfold, and with many primes planning costs little.
        """
        states = {other: plan.states for other, plan in plans.items() if isinstance(plan, Plan)}
        largest = max(states, key=states.__getitem__, default=None)
        if (
            largest
            and self._budget.lanes >= _LANES_WORTH_A_SPARE_PLAN
            and states[largest] > max(_STATES_WORTH_TWO_PLANS, 1.3 * min(states.values()))
            and _difficulty(largest) == _difficulty(event)
        ):
            with self.attempt():
                plan = self._solve_or_plan(event)
                if isinstance(plan, Plan) and plan.states < states[largest]:
                    plans[event] = plan
                    del plans[largest]
                    return largest
        return None

    def tally(self, weights: Sequence[int], label: Label) -> dict[int, Chance]:
        """The law of a label of the counts, once the cells are pooled into `weights`."""
        if len(weights) == 1:
            return {int(label.of(np.array([[self.n]], product_type(self.n)))[0]): self.whole}
        if self._has_table(len(weights), label.rows):
            table = self.table(weights)
            labels = in_batches(label.of, table.counts)
            names: Sequence[int] = range(label.size)
            if label.size > _MOST_DIRECT_LABELS:
                examples, numbers = distinct(labels[None])
                labels, names = numbers, labels[examples].tolist()
            return self._of_totals(zip(names, table.add_up(labels, len(names)), strict=True))
        lines, vectors = sweep_size(weights, self._windows(), label.line)
        self._budget.spend(4 * lines + 3 * label.rows * vectors // self._budget.lanes)
        law: dict[int, Chance] = defaultdict(lambda: self.unseen)
        for plan, found in plan_sweep(weights, label, self._windows()):
            for value, chance in zip(found, self._arithmetic.evaluate(plan), strict=True):
                law[value] += chance
        return law

    def race(
        self, weights: Sequence[int], rows: Rows, most_states: int = MAX_STATES
    ) -> list[Chance]:
        """The chance that each of these pooled rows is the first with the least total."""
        budget = self._budget
        budget.most_states = min(MAX_STATES, budget.states + most_states)
        plan = plan_race(weights, rows, self._windows(), budget)
        budget.most_states = MAX_STATES
        return self._evaluate(plan)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A method that is refused in the block costs nothing of the budget, and ends the block."""
        before = replace(self._budget)
        try:
            yield
        except TooLarge:
            self._budget = before

    def pointwise(self, points: Sequence[PointTerm]) -> dict[int, Chance]:
        """The law of a sum with one term for each of these points."""
        points = with_the_rest(points, self.total)
        if self.is_tiny:
            return self._of_totals(tabulate_pointwise(points, self.n).items())
        plan, sums = plan_pointwise(points, self._windows(), self._budget)
        return dict(zip(sums, self._evaluate(plan), strict=True))

    def pooled(self, rows: Rows) -> tuple[Sequence[int], Rows]:
        """Weights and rows with the same differences between totals, on as few cells as pays."""
        return (self.weights, rows) if self.is_tiny else pool_differences(self.weights, rows)

    def is_small(self, cells: int, rows: int) -> bool:
        return self.is_tiny or is_small(cells, rows, self.total, self.n)

    def prefers_tally(self, weights: Sequence[int], rows: int, events: int) -> bool:
        """Whether one convex label, made from so many rows, is quicker than so many events."""
        if len(weights) == 1 or self.is_small(len(weights), rows):
            return True
        if len(weights) == 2 or rows == 2:
            return False
        _, vectors = sweep_size(weights, self._windows(), (0, 1))
        return vectors * rows <= events * len(weights) * _SCORES_PER_STEP

    def expect(self, events: int, cells: int, rows: int) -> None:
        """Refuse a number of events that would take too long even to write down and plan."""
        self._budget.hold(events * cells * (_STATES_PER_STEP + rows))

    def table(self, weights: Sequence[int]) -> IntegerTable | ResidueTable:
        if weights not in self._tables:
            if self.is_small(len(weights), 0):
                self._tables[weights] = IntegerTable(weights, self.n)
            else:
                self._tables[weights] = ResidueTable(weights, self._residues)
        return self._tables[weights]

    def of_weights(self, weights: list[int]) -> list[Chance]:
        """The chances of sets of samples, from their exact weights."""
        return [arb(fmpq(w, self.total**self.n)) for w in weights] if self.enclose else weights

    def _of_totals(self, totals: Iterable[tuple[int, int]]) -> dict[int, Chance]:
        law = {label: weight for label, weight in totals if weight}
        return dict(zip(law, self.of_weights([*law.values()]), strict=True))

    def _has_table(self, cells: int, rows: int) -> bool:
        if self.is_small(cells, rows):
            return True
        # A sweep is quicker once its lines, of about n / cells vectors, are long.
        if self.n >= 8 * cells or self.total.bit_length() > 256:
            return False
        floats_a_vector = prime_count(self.total, self.n) + cells // 2
        return vector_total(cells, self.n) * floats_a_vector <= _MOST_TABLE_RESIDUES

    def _plans(self, events: Sequence[Event | None]) -> dict[Event | None, Plan | Chance]:
        """All events are planned, and so perhaps refused, before any plan is run."""
        found = dict.fromkeys(event for event in events if event not in self._known)
        before = self._budget.states
        for done, event in enumerate(found, 1):
            found[event] = self._solve_or_plan(event)
            self._budget.foresee((self._budget.states - before) * (len(found) - done) // done)
        return found

    def _chances(
        self, events: Sequence[Event | None], plans: dict[Event | None, Plan | Chance]
    ) -> list[Chance]:
        for event, it in tracked("events", plans.items(), len(plans)):
            self._known[event] = self._evaluate(it)[0] if isinstance(it, Plan) else it
        return [self._known[event] for event in events]

    def _solve_or_plan(self, event: Event | None) -> Plan | Chance:
        if event is None or not event.rows:
            return self.whole * (event is not None)
        weights, rows, bounds = event
        if not self.enclose and (weight := single_sum_weight(event, self.n)) is not None:
            return weight
        if self.is_small(len(weights), len(rows)):
            return self._by_table(weights, rows, bounds)
        windows = self._windows()
        return plan_event(event, windows, self._budget) or self._missed(windows.cut)

    def _by_table(self, weights: Sequence[int], rows: Rows, bounds: Sequence[int]) -> Chance:
        table = IntegerTable(weights, self.n)
        system = exact_matrix([[*row, b] for row, b in zip(rows, bounds, strict=True)], self.n)
        holds = np.logical_and.reduce(multiply(system[:, :-1], table.counts) >= system[:, -1:])
        return self.of_weights([int(table.weights.dot(holds))])[0]

    def _evaluate(self, plan: Plan) -> list[Chance]:
        return [
            chance + self._missed(plan.cut_windows) for chance in self._arithmetic.evaluate(plan)
        ]

    def _missed(self, windows: int) -> Chance:
        return arb(0, windows * MISS) if self.enclose else 0

    def _windows(self) -> Windows:
        """Every plan starts here, so here a size is refused that no plan could be run at."""
        self._arithmetic.check_size()
        return Windows(self.n, self.total, truncate=self.enclose)

    @cached_property
    def _residues(self) -> Residues:
        return Residues(self.total, self.n)

    @cached_property
    def _arithmetic(self) -> FloatLanes | Residues:
        return FloatLanes(self.total, self.n) if self.enclose else self._residues

    @cached_property
    def _budget(self) -> PlanBudget:
        return PlanBudget(1 if self.enclose else prime_count(self.total, self.n), self.enclose)


def _difficulty(event: Event | None) -> tuple[int, int]:
    return (len(event.weights), len(event.rows)) if event else (0, 0)
