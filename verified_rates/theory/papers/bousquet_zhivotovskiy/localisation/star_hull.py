"""Appendix A's second proof of Lemma 4.1, by localising the star hull of the excess losses.

The hull holds β·ℓ_f for β in [0, 1], where ℓ_f is the excess loss of f. Its part with Ph² ≤ s² is
a union of segments from 0, one for each f. Every supremum over that part is of a convex function,
so it is a maximum over the segments' ends, and 0 is the end for f*.
"""

from verified_rates.logic import (
    Claim,
    E,
    Max,
    Pr,
    Term,
    all_of,
    define,
    expectation,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    mean,
    reals,
    sqrt,
    term,
    where,
)
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import with_a_minimiser
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import ANY_DIMENSION
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    localised,
    paper_alpha,
    vc_hypotheses,
)
from verified_rates.theory.setting import (
    F,
    S,
    best,
    beta,
    delta,
    distance,
    f,
    floored_log,
    mu,
    n,
    z,
)

AT_THE_ENDS = (
    "The supremum over the hull is a maximum over the class, with each excess loss shrunk just "
    "enough to have Ph² ≤ s². bz.eq39.ends shows that these are the ends of the hull's segments. "
    "The hull takes values in [−1, 1], where print says [0, 1]."
)

s, eta, gamma = reals("s eta gamma")

excess_loss = define(
    "excess_loss",
    [F, best, f],
    function(z, indicator(F(f, z.first) != z.second) - indicator(F(best, z.first) != z.second)),
    latex=r"\ell_{#1(#3) - #1(#2)}",
    doc="The loss of f, less that of the best function.",
)
apart = distance(mu, F(f), F(best))  # also Pℓ_f²
shrinkage = define(
    "shrinkage",
    [mu, F, best, s, f],
    where(apart <= s**2, 1, s / sqrt(apart)),
    opaque=True,
    latex=r"\beta_{#1, #2, #3}(#4, #5)",
    doc="The largest β in [0, 1] for which h = β·ℓ_f has Ph² ≤ s².",
)
segment_end = define(
    "segment_end",
    [mu, F, best, s, f],
    function(z, shrinkage(mu, F, best, s, f) * excess_loss(F, best, f)(z)),
    latex=r"h_{#1, #2, #3}(#4, #5)",
    doc="The largest multiple h of ℓ_f in the star hull that has Ph² ≤ s².",
)


def deviation(h: Term) -> Term:
    return abs(mean(S, h) - expectation(mu, h))


def second_moment(h: Term) -> Term:
    return E({z: mu}, h(z) ** 2)


end = segment_end(mu, F, best, s, f)
local_deviation = define(
    "local_deviation",
    [mu, F, best, s, S],
    Max(f, deviation(end)),
    latex=r"\sup_{\mathcal{H}(#2, #3),\, #1 h^2 \le #4^2} |(#1 - P_{#5}) h|",
    doc="The largest deviation among the functions h of the star hull with Ph² ≤ s².",
)

loss, shrunk = excess_loss(F, best, f), shrinkage(mu, F, best, s, f)
member = function(z, beta * loss(z))

ends_of_segments = Claim(
    "bz.eq39.ends",
    title="The localised hull holds β·ℓ_f exactly for β up to the shrinkage",
    given=[is_distribution(mu), s >= 0, beta >= 0],
    then=all_of(shrunk >= 0, (beta <= shrunk) == ((beta <= 1) & (second_moment(member) <= s**2))),
)


def is_admissible(radius: Term) -> Term:
    """The radius is in the set whose infimum is γ(η, δ)."""
    return Pr({S: mu}, local_deviation(mu, F, best, radius, S) <= eta * radius**2) >= 1 - delta


within_bound = forall(
    f, deviation(loss) <= eta * gamma * sqrt(second_moment(loss)) + eta * gamma**2
)
_levels = [eta > 0, delta > 0, delta < 1]
_AT_BETA_ONE = (
    "The bound is stated for the excess losses themselves. Multiplying it by β gives it for the "
    "rest of the hull."
)

zero_is_admissible = Claim(
    "bz.eq39.zero",
    title="s = 0 is always in the set that defines γ(η, δ), so γ(η, δ) = 0",
    given=[is_distribution(mu), delta >= 0],
    then=is_admissible(term(0)),
)
hull_bound_as_printed = Claim(
    "bz.eq39",
    title="The star-hull bound, with γ(η, δ) as defined",
    source="Bousquet–Zhivotovskiy, (39)",
    given=[
        *with_a_minimiser,
        *_levels,
        gamma >= 0,
        implies(is_admissible(term(0)), gamma <= 0),
        is_admissible(gamma),
    ],
    then=Pr({S: mu}, within_bound) >= 1 - delta,
    differences=[
        FINITE,
        "γ is in the set and, if 0 is in it too, at most 0. By bz.eq39.zero, this says exactly "
        "that γ is the infimum.",
        AT_THE_ENDS,
        _AT_BETA_ONE,
    ],
    expect="refuted",
    repair="bz.eq39.repaired",
)
hull_bound = Claim(
    "bz.eq39.repaired",
    title="The star-hull bound, at any positive radius of the set",
    source="Bousquet–Zhivotovskiy, (39)",
    given=[*with_a_minimiser, *_levels, gamma > 0, is_admissible(gamma)],
    then=Pr({S: mu}, within_bound) >= 1 - delta,
    differences=[
        FINITE,
        "γ is any positive member of the set, such as the one that (40) provides.",
        AT_THE_ENDS,
        _AT_BETA_ONE,
    ],
)

log_ratio = floored_log(n / d)
strays_locally = local_deviation(mu, F, best, s, S) > localised(paper_alpha, s)

local_deviation_bound = Claim(
    "bz.eq40",
    title="The localised deviation bound",
    source="Bousquet–Zhivotovskiy, (40)",
    given=[*vc_hypotheses, s >= 0],
    then=Pr({S: mu}, strays_locally) <= delta,
    differences=[
        FINITE,
        ANY_DIMENSION,
        "The constants are explicit, and f* may be any function of the class.",
        "The proof goes through the ratio inequalities, which the paper's second proof sets out to "
        "avoid. Its own route, by Talagrand's inequality, is not checked.",
        AT_THE_ENDS,
    ],
)
