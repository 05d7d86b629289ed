"""The classical rates of ERM for a VC class, with no logarithm that print does not have."""

from verified_rates.logic import (
    Claim,
    Pr,
    Term,
    constant,
    empirical,
    exists,
    exp,
    is_distribution,
    reals,
    sqrt,
    variable,
)
from verified_rates.theory.combinatorics.shattering import d, vc_dimension
from verified_rates.theory.complexity.offset_chaining import entropy
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import margin_hypotheses
from verified_rates.theory.noise import is_well_specified
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import ANY_DIMENSION, EXPLICIT
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.erm import (
    above_bayes,
    some_erm,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.ratio_inequalities import V, nu
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    confidence,
    vc_hypotheses,
)
from verified_rates.theory.setting import F, delta, excess, f, floored_log, g, h, mu, n

t, w = reals("t w")
SCALE = 170  # with room above 4·41, which Haussler's bound gives on two samples


def tilted_drift(
    law: Term, sample: Term, sets: Term, first: Term, second: Term, tilt: Term
) -> Term:
    """How far the sample understates P(first) − P(second), less a charge for their distance."""
    point = variable("point", law.sort.parts[0])
    one, two = sets(first, point), sets(second, point)
    true, seen = (
        Pr({point: each}, one) - Pr({point: each}, two) for each in (law, empirical(sample))
    )
    apart = Pr({point: law}, one != two) + Pr({point: empirical(sample)}, one != two)
    return tilt * (true - seen) - 4 * tilt**2 * apart


drifts_are_small = Claim(
    "bz.eq2.vc.chaining",
    title="Chaining bounds the drift of every pair of sets, each charged for its distance",
    given=[is_distribution(nu), vc_dimension(F) <= d, d >= 1, t > 0],
    then=Pr(
        {V: nu}, exists([f, g], n * tilted_drift(nu, V, F, f, g, t) >= entropy(d, SCALE * n, t) + w)
    )
    <= exp(-w),
)
slow_bound = constant("C", 30) * sqrt((d + floored_log(1 / delta)) / n)
erm_slow_rate = Claim(
    "bz.eq2.vc",
    title="ERM's slow rate, in d with no logarithm",
    source="Bousquet–Zhivotovskiy, (2)",
    given=vc_hypotheses,
    then=some_erm(excess(mu, g) > slow_bound) <= delta,
    differences=[FINITE, ANY_DIMENSION, EXPLICIT, "f* may be any function of the class."],
)
margin_entropy = d * floored_log(n * h**2 / d)
margin_bound = constant("C", 666) * (margin_entropy + floored_log(1 / delta)) / (n * h)
erm_rate_with_margin = Claim(
    "bz.eq7.vc",
    title="ERM's fast rate under Massart's condition, in d log(nh²/d)",
    source="Bousquet–Zhivotovskiy, (7)",
    given=[*margin_hypotheses, is_well_specified(mu, F), vc_dimension(F) <= d, *confidence],
    then=some_erm(above_bayes(mu, F(g)) > margin_bound) <= delta,
    differences=[
        FINITE,
        ANY_DIMENSION,
        EXPLICIT,
        "h may be any positive lower bound on the margin.",
    ],
)
