"""Running the experiments over a range of n, on any executor."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, as_completed
from fractions import Fraction
from itertools import product
from operator import call, itemgetter
from typing import TypeVar

from verified_rates.errors import InvalidInput
from verified_rates.exact.progress import tracked
from verified_rates.finite import whole_number
from verified_rates.rates.curves import Constant, Curve, Headline, Point, Rates
from verified_rates.rates.experiments import (
    ABSTAINING,
    ERM_ON_BOTH_HALVES,
    TABLE,
    THEOREMS,
    Experiment,
    Theorem,
    proved_bound,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import abstaining_fast_rate

Result = TypeVar("Result")


def sweep(
    function: Callable[..., Result],
    arguments: Iterable[Iterable[object]],
    *,
    executor: Executor | None = None,
) -> list[Result]:
    """`function(*each)` for each of the arguments, in order, in this process or on an executor.

    An error or an interrupt cancels the calls that have not started.
    """
    calls = list(arguments)
    if executor is None:
        return [function(*each) for each in tracked("sweep", calls, len(calls))]
    futures = [executor.submit(function, *each) for each in calls]
    try:
        for future in tracked("sweep", as_completed(futures), len(futures)):
            future.result()
    finally:
        for future in futures:
            future.cancel()
    return [future.result() for future in futures]


def compute_rates(
    sizes: Iterable[int] = (32, 128, 512, 2048),
    *,
    trials: int = 150,
    executor: Executor | None = None,
) -> Rates:
    """Table 1, the headline and the constants, with a search of so many trials at each n."""
    ladder = sorted({whole_number(n, "a size", least=4) for n in sizes})
    if len(ladder) < 2:
        raise InvalidInput("a slope needs at least two different sizes")
    wanted = (*TABLE, ERM_ON_BOTH_HALVES, ABSTAINING, *THEOREMS)
    # The longest jobs go first, so that the workers finish together.
    jobs = list(product(reversed(ladder), dict.fromkeys(each.measure for each in wanted)))
    found = sweep(call, [(measure, n, trials) for n, measure in jobs], executor=executor)
    points = dict(zip(jobs, found, strict=True))

    def curve(experiment: Experiment) -> Curve:
        setting, learner, rate, measure = experiment
        return Curve(setting, learner, rate, [points[n, measure] for n in ladder])

    erm, abstaining = curve(ERM_ON_BOTH_HALVES), curve(ABSTAINING)
    bounds = [Point(point.n, proved_bound(abstaining_fast_rate, point)) for point in erm.points]
    return Rates(
        [curve(experiment) for experiment in TABLE],
        Headline(
            erm, abstaining, Curve(erm.setting, "Theorem 2.1's bound", abstaining.rate, bounds)
        ),
        [_constant(theorem, [points[n, theorem.measure] for n in ladder]) for theorem in THEOREMS],
    )


def _constant(theorem: Theorem, points: Iterable[Point]) -> Constant:
    """The whole bound scales with its constant C, which is 1 where the claim names none."""
    claim = theorem.claim
    share, point = max(((p.value / proved_bound(claim, p), p) for p in points), key=itemgetter(0))
    assert point.problem is not None
    proved = claim.constants.get("C", Fraction(1))
    return Constant(claim.id, theorem.learner, proved, share * proved, point.n, point.problem)
