"""`best_constant`: the value of a named constant that is nearest to holding, and is refuted."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from math import log
from statistics import linear_regression
from typing import Any, Literal

from verified_rates.catalogue import as_claim
from verified_rates.checking.cases import confirm_witness
from verified_rates.checking.constants.ratchet import Mark, Ratchet, Task, pushed
from verified_rates.checking.edits import constant_named, with_constant
from verified_rates.checking.errors import NotRefuted
from verified_rates.checking.evaluation.instance import Instance, InstanceLike, name_of
from verified_rates.checking.generation.drafts import Draft
from verified_rates.checking.generation.sizing import extents
from verified_rates.checking.generation.spaces import SizeRange, Space
from verified_rates.checking.steering.hunts import FULL
from verified_rates.checking.steering.moves import at_size
from verified_rates.errors import InvalidInput
from verified_rates.exact.jobs import sweep
from verified_rates.exact.progress import report
from verified_rates.finite import in_range, whole_number
from verified_rates.finite.reals.closed_forms import as_fraction
from verified_rates.logic import Claim, Sort

_MOST_RUNGS = 6
_USUAL_COST, _MOST_STRETCH = 1000, 5  # a claim whose cases cost more is given longer


@dataclass(frozen=True)
class BestConstant:
    """With `found` in place of the constant, the claim is false at `witness`.

    So any value that holds is `side` it. That is all that is shown: a longer search may do better.
    `by_size` has the best value found at each size of the sort `sort`.
    """

    name: str
    stated: Fraction
    found: Fraction
    witness: Instance
    side: Literal["above", "below"]
    sort: str | None = None
    by_size: Mapping[int, Fraction] = field(default_factory=dict)

    @property
    def refutes_the_claim(self) -> bool:
        """Whether the search got as far as the value that the claim states."""
        return self.found >= self.stated if self.side == "above" else self.found <= self.stated

    @property
    def growth(self) -> float | None:
        """The slope of log |value| against log size, over the last three sizes.

        A constant that must grow like √n, because the rate is wrong, has about 0.5.
        """
        last = [(log(n), log(abs(x))) for n, x in sorted(self.by_size.items())[-3:] if x]
        return linear_regression(*zip(*last, strict=True)).slope if len(last) == 3 else None

    def __str__(self) -> str:
        name, found = self.name, f"{float(self.found):.4g}"
        lines = [f"{name} = {found} is refuted, so {name} must be {self.side} it."]
        verdict = ", so it is false" if self.refutes_the_claim else ""
        lines += [f"The claim has {name} = {self.stated}{verdict}.", f"witness={self.witness!r}"]
        if self.by_size:
            lines += ["", f"{f'|{self.sort}|':>8}  best refuted {name}"]
            lines += [f"{n:>8,}  {float(x):.4g}" for n, x in sorted(self.by_size.items())]
        if self._runs_away:
            power = f"|{self.sort}|^{self.growth:.2f}"
            lines += [f"It moves like {power}. If that goes on, the rate is wrong."]
        return "\n".join(lines)

    @property
    def _runs_away(self) -> bool:
        """A rise that stays below an earlier value is only the search doing better at one size."""
        way = 1 if self.side == "above" else -1
        values = [value * way for _, value in sorted(self.by_size.items())]
        slope = (self.growth or 0) * way * (1 if self.found > 0 else -1)
        return slope > 0.1 and values[-1] == max(values)


def best_constant(
    claim: Claim | str,
    name: str | None = None,
    *,
    by: Sort | str | None = None,
    at: Iterable[int] | None = None,
    sizes: Mapping[Any, SizeRange] = {},
    values: Mapping[Any, Any] = {},
    examples: Iterable[InstanceLike] = (),
    effort: float = 1,
    seed: int = 0,
    executor: Executor | None = None,
) -> BestConstant:
    """Search for the value of a `constant` in the claim that is closest to holding, and is refuted.

    `name` may be left out if there is one constant. The search is repeated `at` several sizes of
    the sort `by`, by default the sample's, on the `executor` if there is one. `sizes`, `values` and
    `examples` are as for `run_property`. `effort` scales the length of the search.
    Raises `NotRefuted` if no value is refuted.
    """
    claim = as_claim(claim)
    name = constant_named(claim, name)
    steps = int(FULL * in_range(effort, "effort", "(0, inf)")) + 1
    seed = whole_number(seed, "seed", least=0)
    space = Space(claim, sizes, values)
    if space.draws_starts:
        raise InvalidInput(f"{claim.id}: best_constant takes values, and not strategies")
    task = Task(claim, name, space.sizes, space.values)
    sort, rungs = _ladder(space, by, at)
    way, marks = _first_marks(task, examples, steps, seed)

    def best(among: Iterable[Mark | None]) -> Mark:
        return max(filter(None, among), key=lambda mark: mark.notch * way)

    def stage(
        number: int, jobs: list[tuple[Task, int, list[Draft]]], share: float
    ) -> list[Mark | None]:
        report("sharpen", number, 4)
        stretch = min(max(1, *(mark.cost / _USUAL_COST for mark in marks)), _MOST_STRETCH)
        each = int(steps * stretch * share / max(len(jobs), 1)) + 1
        calls = [
            (own, each, 10_000 * seed + 1000 * number + k, way, *rest)
            for k, (own, *rest) in enumerate(jobs)
        ]
        found = sweep(pushed, calls, executor=executor)
        marks.extend(filter(None, found))
        return found

    def leads() -> list[Draft]:
        ranked = sorted(marks, key=lambda mark: -mark.notch * way)
        return [mark.draft for mark in ranked if mark.draft][:3]

    stage(1, [(task, best(marks).notch, [])] * 2, 0.3)
    by_size = {}
    if sort is not None and rungs:
        jobs = [
            (
                task._replace(sizes={**task.sizes, sort: n}),
                best(marks).notch,
                at_size(leads(), sort, n),
            )
            for n in rungs
        ]
        stage(2, jobs, 0.3)
    stage(3, [(task, best(marks).notch, leads())] * 2, 0.35)
    last = Ratchet(task, steps, seed, way).shortened(best(marks))
    marks.append(last)
    report("sharpen", 4, 4)
    for n in rungs:
        if there := [mark for mark in marks if mark.instance.sizes.get(sort) == n]:
            by_size[n] = as_fraction(task.notches.value(best(there).notch))
    found, witness = as_fraction(task.notches.value(last.notch)), last.instance
    confirm_witness(with_constant(claim, name, found), witness)
    side: Literal["above", "below"] = "above" if way > 0 else "below"
    return BestConstant(name, claim.constants[name], found, witness, side, sort, by_size)


def _first_marks(
    task: Task, examples: Iterable[InstanceLike], steps: int, seed: int
) -> tuple[int, list[Mark]]:
    """Which way the values that hold lie, told from a counterexample at any value."""
    report("sharpen", 0, 4)
    pins = Ratchet(task, steps, seed)
    if marks := [mark for each in examples if (mark := pins.pinned(each))]:
        return pins.way, marks
    for each in 20_000, max(steps // 30, 60_000):
        for number, notch in enumerate(task.notches.spread()):
            ratchet = Ratchet(task, each, seed + number)
            if mark := ratchet.first(notch):
                return ratchet.way, [mark]
    raise NotRefuted(f"{task.claim.id}: no value of {task.name} was refuted")


def _ladder(
    space: Space, by: Sort | str | None, at: Iterable[int] | None
) -> tuple[str | None, list[int]]:
    """The sort whose size is varied, and its sizes."""
    reach = {sort.name: extent for sort, extent in extents(space.claim.body).items()}
    if by is not None and name_of(by) not in reach:
        known = ", ".join(reach) or "none"
        raise InvalidInput(f"{space.claim.id} has no sort {name_of(by)}; it has {known}")
    if not reach:
        return None, []
    likeliest = max(reach, key=lambda sort: (sort == "I", reach[sort].is_sample))
    sort = likeliest if by is None else name_of(by)
    if at is not None:
        return sort, sorted({whole_number(n, "a size in `at`") for n in at})
    ratio = 4 if reach[sort].usual > 1000 else 2
    allowed = space.ranges.get(sort, range(1, reach[sort].usual + 1))
    return sort, [n for k in range(_MOST_RUNGS) if (n := allowed[0] * ratio**k) in allowed]
