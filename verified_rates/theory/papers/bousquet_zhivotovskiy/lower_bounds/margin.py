"""The lower bounds (14) and (19), under Massart's condition.

Both put the mass that their rare points leave on one more point x₀, and apply Assouad's lemma.
"""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    E,
    Term,
    constant,
    exists,
    forall,
    function,
    implies,
    is_distribution,
    larger,
    size,
    sqrt,
)
from verified_rates.theory.combinatorics.counting import cardinality, points
from verified_rates.theory.combinatorics.shattering import d, shatters
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import margin_hypotheses
from verified_rates.theory.lower_bounds.assouad import (
    anchor,
    is_massart,
    rare,
    sigma,
    sparse_family,
    spread,
    whole_number,
)
from verified_rates.theory.lower_bounds.best_learner import BAYES_RISK, Family, coins
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.diameter import (
    has_at_most_d_ones,
)
from verified_rates.theory.setting import F, S, X, bayes, floored_log, h, mu, n, risk, x
from verified_rates.theory.specifications import majority


def _all_massart(family: Family) -> Term:
    each = implies(family.prior(sigma) > 0, is_massart(family.laws(sigma)))
    return family.is_valid & forall(sigma, each)


def some_member_costs(family: Family, rate: Term) -> Term:
    return exists(sigma, is_massart(family.laws(sigma)) & (family.cost_on(sigma) >= rate))


_large_margin = [h >= sqrt(d / n), h <= 1]

others = function(x, points(x) & (x != anchor))
cube_mass = 1 / (4 * n * h**2)
cube = sparse_family(spread(others, anchor, cube_mass), others, cardinality(others))
_shattered = [shatters(F, points), points(anchor), d == rare, d >= 2, *_large_margin]
_cube_rate = constant("c", Fraction(1, 64)) * d / (n * h)

cube_is_massart = Claim(
    "bz.eq14.family",
    title="The family behind (14) is well-specified, with margin h",
    given=_shattered,
    then=_all_massart(cube),
)
margin_lower_bound = Claim(
    "bz.eq14",
    title="No learner beats d/(nh) under Massart's condition",
    source="Bousquet–Zhivotovskiy, (14)",
    given=_shattered,
    then=cube.bayes_risk >= _cube_rate,
    differences=[
        FINITE,
        BAYES_RISK.format("bz.eq14"),
        "The class is any that shatters a set A of d points, so d may be its VC dimension.",
        "The family gives mass 1/(4nh²) to each point of A but x₀, and labels these in every way.",
        "The paper gives no constant. This one comes from the proof: Le Cam's bound leaves an "
        "overlap of 1/4 at each of the d − 1 rare points, which gives (d − 1)/(32nh).",
    ],
)
every_learner_pays_for_the_margin = Claim(
    "bz.eq14.learners",
    title="Every learner has mean excess risk d/(64nh) on some well-specified problem of margin h",
    given=[*_shattered, is_distribution(coins)],
    then=some_member_costs(cube, _cube_rate),
)

log_term = floored_log(n * h**2 / d)
sparse_mass = larger(1, (1 - h**2) * log_term / 2) / (4 * n * h**2)
few_ones = sparse_family(spread(points, anchor, sparse_mass), points, d)
enough_points = [9 * rare**2 >= d * n * h**2, rare**2 <= 4 * d * n * h**2]
large_domain = [has_at_most_d_ones, *whole_number, *_large_margin, ~points(anchor), *enough_points]
_sparse_rate = constant("c", Fraction(1, 96)) * (d / (n * h) + (1 - h) * d * log_term / (n * h))

few_ones_is_massart = Claim(
    "bz.eq19.family",
    title="The family behind (19) is well-specified, with margin h",
    given=large_domain,
    then=_all_massart(few_ones),
)
logarithmic_lower_bound = Claim(
    "bz.eq19",
    title="With at most d ones on a large domain, no learner avoids the logarithm unless h = 1",
    source="Bousquet–Zhivotovskiy, (19)",
    given=large_domain,
    then=few_ones.bayes_risk >= _sparse_rate,
    differences=[
        FINITE,
        BAYES_RISK.format("bz.eq19"),
        "The domain must be large, which the paper does not say. It holds a point x₀ and a set A "
        "of at least d other points, with h√(dn)/3 ≤ |A| ≤ 2h√(dn). Every domain with at least "
        "h√(dn) + 1 points does. On a fixed domain there is no logarithm: bz.eq19.small_domain.",
        "d is the size of a set B, which says that it is whole. It may be 1.",
        "The logarithm is max(log, 1), as everywhere in the paper.",
        "The paper gives no constant. This one comes from the proof: the χ² bound at odds d/|A|, "
        "or Le Cam's, gives hpd/8, where p is the mass of a point of A.",
    ],
)
every_learner_pays_the_logarithm = Claim(
    "bz.eq19.learners",
    title="Every learner has the mean excess risk (19) on some well-specified problem of margin h",
    given=[*large_domain, is_distribution(coins)],
    then=some_member_costs(few_ones, _sparse_rate),
)
small_domain_has_no_logarithm = Claim(
    "bz.eq19.small_domain",
    title="On a fixed domain the majority vote has no logarithm, so (19) needs a large one",
    given=margin_hypotheses,
    then=E({S: mu}, risk(mu, majority(S)) - risk(mu, bayes(mu))) <= size(X) / (n * h),
)
