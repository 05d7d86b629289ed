"""Running the experiments over a range of n, on any executor."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from fractions import Fraction
from itertools import product
from operator import call, itemgetter
from typing import Any

from verified_rates.catalogue import lookup
from verified_rates.errors import InvalidInput
from verified_rates.exact.jobs import sweep
from verified_rates.finite import whole_number
from verified_rates.rates.curves import Constant, Curve, Headline, Point, Rates
from verified_rates.rates.dependence import GROWTH_N, Growth
from verified_rates.rates.experiments import (
    ABSTAINING,
    ERM_ON_BOTH_HALVES,
    GROWTH,
    HEADLINE_CLAIM,
    TABLE,
    THEOREMS,
    Experiment,
    ProvedRate,
    proved_bound,
)


def compute_rates(
    sizes: Iterable[int] = (32, 128, 512, 2048),
    *,
    trials: int = 150,
    seed: int = 0,
    executor: Executor | None = None,
) -> Rates:
    """Table 1, the headline and the constants, by so many trials at each n; then d and D."""
    ladder = sorted({whole_number(n, "a size", least=4) for n in sizes})
    if len(ladder) < 2:
        raise InvalidInput("a slope needs at least two different sizes")
    wanted = (*TABLE, ERM_ON_BOTH_HALVES, ABSTAINING, *THEOREMS)
    # The longest jobs go first, so that the workers finish together.
    jobs = list(product(reversed(ladder), dict.fromkeys(each.measure for each in wanted)))
    growths = [each.measure for each in GROWTH]
    calls = [(each, GROWTH_N) for each in growths] + [
        (measure, n, trials, seed) for n, measure in jobs
    ]
    found: dict[Any, Any] = dict(
        zip([*growths, *jobs], sweep(call, calls, executor=executor), strict=True)
    )

    def curve(experiment: Experiment) -> Curve:
        setting, learner, rate, measure = experiment
        scoring = measure.subject.scoring() if hasattr(measure, "subject") else ("R", 1)
        if isinstance(measure, Growth):
            return Curve(setting, learner, rate, found[measure], measure.variable, *scoring)
        return Curve(setting, learner, rate, [found[n, measure] for n in ladder], "n", *scoring)

    erm, abstaining = curve(ERM_ON_BOTH_HALVES), curve(ABSTAINING)
    bounds = [Point(point.n, proved_bound(HEADLINE_CLAIM, point)) for point in erm.points]
    return Rates(
        list(map(curve, TABLE)),
        Headline(
            erm, abstaining, replace(abstaining, learner="Theorem 2.1's bound", points=bounds)
        ),
        [_constant(theorem, [found[n, theorem.measure] for n in ladder]) for theorem in THEOREMS],
        list(map(curve, GROWTH)),
    )


def _constant(theorem: ProvedRate, points: Iterable[Point]) -> Constant:
    """The whole bound scales with its constant C, which is 1 where the claim names none."""
    claim = lookup(theorem.claim_id)
    share, point = max(
        ((p.value / proved_bound(claim.id, p), p) for p in points), key=itemgetter(0)
    )
    assert point.problem is not None
    proved = claim.constants.get("C", Fraction(1))
    return Constant(claim.id, theorem.learner, proved, share * proved, point.n, point.problem)
