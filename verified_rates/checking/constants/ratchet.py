"""Pushing a constant towards the values at which its claim holds.

The constant becomes a variable. The search climbs as for any claim, past the point of failure. Then
the constant is moved to where the best instance only just refutes the claim, and the climb resumes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from flint import fmpq

from verified_rates.checking.cases import Case
from verified_rates.checking.edits import with_constant
from verified_rates.checking.errors import NotEvaluable, Undecided, Undefined
from verified_rates.checking.evaluation.expansion import is_sample_mean
from verified_rates.checking.evaluation.instance import Instance, InstanceLike, as_instance
from verified_rates.checking.generation.aims import AIM
from verified_rates.checking.generation.dials import Dial, edge, near
from verified_rates.checking.generation.drafts import Choice, Draft
from verified_rates.checking.generation.spaces import SizeRange, Space
from verified_rates.checking.steering.hunts import Hunt, Trial
from verified_rates.errors import TooLarge
from verified_rates.logic import Claim, Real, variable
from verified_rates.logic.terms import subterms

_VALUE = variable("(constant)", Real)
_ROUNDS = 8
_FARTHEST = 40  # on the logarithmic scale


class Task(NamedTuple):
    """What to search, as plain data that another process can take."""

    claim: Claim
    name: str
    sizes: Mapping[str, SizeRange]
    values: Mapping[str, Any]


class Mark(NamedTuple):
    """A value of the constant, and an instance on which the claim is then false."""

    value: fmpq
    instance: Instance
    draft: Draft
    cost: int = 0  # of an average case, in the search that found it


class Ratchet:
    """`way` is 1 if it is the larger values that hold, and −1 if it is the smaller."""

    def __init__(self, task: Task, steps: int, seed: int, way: int = 0) -> None:
        self.task, self.way = task, way
        self.claim = with_constant(task.claim, task.name, _VALUE)
        space = Space(self.claim, task.sizes, {**task.values, _VALUE.data: 0})
        self.hunt = Hunt(space, seed, steps, [])
        self.hunt.counts_undefined, self.hunt.most_allowed = False, steps // 3
        self.best: Mark | None = None
        means = (part for part in subterms(self.claim.then) if is_sample_mean(part))
        self.moves_the_case = any(_VALUE in part.free for part in (*means, *self.claim.given))

    def _set(self, value: fmpq) -> None:
        hunt = self.hunt
        hunt.starts = [Instance({}, {**self.task.values, _VALUE.data: value})]
        hunt.found, hunt.seen, hunt.repeats = None, {}, 0

    def first(self, value: fmpq) -> Mark | None:
        """Look for any counterexample at this value, and push it."""
        self._set(value)
        self.hunt.climb()
        return None if self.hunt.found is None else self._push(self.hunt.found, value)

    def run(self, value: fmpq, drafts: Iterable[Draft]) -> Mark | None:
        """The best mark, starting from these drafts, and from a value that is likely refuted."""
        hunt, known = self.hunt, list(drafts)
        hunt.stops_at_a_failure = False
        for number in range(_ROUNDS):
            value = self.best.value if self.best else value
            self._set(value)
            allowance = hunt.most_allowed
            starts = [hunt.attempt(draft, allowance, 0.5, may_resize=False) for draft in known]
            steps = (hunt.steps - hunt.spent) // (_ROUNDS + 1 - number)
            found = hunt.climb(filter(None, starts), steps, with_starts=number % 3 == 0)
            failing = [trial for trial in (*found, hunt.found) if trial and not trial.holds]
            leaders = [min(failing, key=lambda t: t.slack[k]) for k in range(3)] if failing else []
            for trial in dict.fromkeys(leaders):
                self._push(trial, value)
            if self.best is None:
                value = self._retreat(value)
            tightest = (min(found, key=lambda t: t.slack[k]) for k in range(2 if found else 0))
            known = [trial.draft for trial in dict.fromkeys(tightest)]
            known += [self.best.draft] if self.best else []
            if hunt.spent >= hunt.steps:
                break
        return self.best

    def _retreat(self, value: fmpq) -> fmpq:
        if not value:
            return fmpq(-self.way)
        return value / 4 if value * self.way > 0 else value * 4

    def _push(self, trial: Trial, value: fmpq) -> Mark | None:
        """As far as the trial's draft stays a counterexample, with its thresholds following."""
        found = {value: trial}
        is_aimed = trial.draft.get((AIM,)) == Choice(1, 2)
        is_built_anew = self.moves_the_case and (
            is_aimed or any(_VALUE in h.free for h in self.claim.given)
        )

        def refutes(other: fmpq) -> bool:
            if not is_built_anew:
                return self._refutes(trial.case, other, 3 * trial.case.cost + 20_000)
            self._set(other)
            if new := self.hunt.failing(trial.draft, 3 * trial.case.cost + 20_000):
                found[other] = new
            return new is not None

        # Most trials are no better than the best, which one evaluation shows.
        if self.best and self.best.value != value and not refutes(value := self.best.value):
            return None
        value = self._farthest(value, refutes)
        trial = found.get(value, trial)
        if not self._is_confirmed(trial.case, value):
            return None
        instance = trial.case.instance
        values = {name: v for name, v in instance.values.items() if name != _VALUE.data}
        return self._keep(
            Mark(
                value,
                Instance(instance.sizes, values),
                trial.draft,
                self.hunt.spent // self.hunt.tried,
            )
        )

    def pinned(self, instance: InstanceLike, value: fmpq) -> Mark | None:
        """Push an instance that the caller knows, if it refutes the claim at some value."""
        given = as_instance(instance)
        case = Case.pinned(self.claim, Instance(given.sizes, {**given.values, _VALUE.data: value}))

        def refutes(other: fmpq) -> bool:
            before = self.hunt.spent
            is_false = self._refutes(case, other, float("inf"))
            case.cost = case.cost or self.hunt.spent - before
            return is_false

        for other in (value, *(value * fmpq(4) ** (way * k) for k in (1, 3, 6) for way in (-1, 1))):
            if refutes(other):
                other = self._farthest(other, refutes)
                return (
                    self._keep(Mark(other, given, {}, case.cost))
                    if self._is_confirmed(case, other)
                    else None
                )
        return None

    def _keep(self, mark: Mark) -> Mark:
        if self.best is None or (mark.value - self.best.value) * self.way > 0:
            self.best = mark
        return mark

    def _is_confirmed(self, case: Case, value: fmpq) -> bool:
        case.evaluator.assign(_VALUE, value)
        with suppress(NotEvaluable):
            return case.presumption(self.claim) is None
        return False

    def _refutes(self, case: Case, value: fmpq, allowance: float) -> bool:
        evaluator, at = case.evaluator, {_VALUE: value}
        evaluator.allow(allowance)
        before = evaluator.work
        try:
            return not evaluator.exact(case.tested.body, at)
        except (Undefined, Undecided, TooLarge):
            return False
        finally:
            self.hunt.spent += evaluator.work - before

    def _farthest(self, value: fmpq, refutes: Callable[[fmpq], bool]) -> fmpq:
        """The first call also finds which way that is."""
        inside = Dial("signed", value)
        others = [
            dial for dial in near(inside) if abs(dial.position) < _FARTHEST and dial != inside
        ]
        if not self.way:
            beyond = next(
                (dial for dial in others if dial.value * value > 0 and not refutes(dial.value)),
                None,
            )
            beyond = beyond or next((dial for dial in others if not refutes(dial.value)), None)
            self.way = -1 if beyond and beyond.value < value else 1
        onward = (dial for dial in others if (dial.value - value) * self.way > 0)
        for dial in sorted(set(onward), key=lambda dial: dial.value * self.way):
            if not refutes(dial.value):
                return edge(inside, dial, lambda between: refutes(between.value), within=2e-4).value
            inside = dial
        return inside.value


def pushed(
    task: Task, steps: int, seed: int, way: int, value: fmpq, drafts: list[Draft]
) -> Mark | None:
    """One job of a search."""
    return Ratchet(task, steps, seed, way).run(value, drafts)
