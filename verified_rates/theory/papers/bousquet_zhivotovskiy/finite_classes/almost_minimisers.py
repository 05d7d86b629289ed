"""The set F̂ of almost empirical risk minimisers: it holds f*, and all of it is nearly as good."""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    Max,
    Pr,
    Term,
    constant,
    define,
    empirical,
    exists,
    larger,
    reals,
    sqrt,
    where,
)
from verified_rates.theory.hypotheses import (
    bernstein_hypotheses,
    bernstein_ranges,
    standard_hypotheses,
    with_a_minimiser,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import EXPLICIT, FINITE_CLASS
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import (
    first_half_is_good,
)
from verified_rates.theory.setting import (
    B,
    F,
    S,
    alpha,
    alpha_squared,
    best,
    beta,
    delta,
    distance,
    excess,
    f,
    g,
    k,
    mu,
    proved_alpha,
    proved_c,
    radius,
    risk,
)
from verified_rates.theory.specifications import almost_minimises, c, is_erm

members_diameter = define(
    "members_diameter",
    [mu, F, S, c, alpha, g],
    sqrt(
        Max(
            f,
            Max(
                k,
                where(
                    almost_minimises(F, S, c, alpha, g, f) & almost_minimises(F, S, c, alpha, g, k),
                    distance(mu, F(f), F(k)),
                    0,
                ),
            ),
        )
    ),
    latex=r"D(\widehat{#2}(#3, #4, #5, #6), L_2(#1))",
    doc="The L₂ diameter of the almost-minimisers around g.",
)


def is_member(level: Term) -> Term:
    """g is an empirical minimiser, and f is in F̂ around it."""
    return is_erm(F, S, g) & almost_minimises(F, S, proved_c, level, g, f)


def some_member(is_bad: Term) -> Term:
    return Pr({S: mu}, exists([g, f], is_member(proved_alpha) & is_bad))


def bernstein_rate(level_squared: Term) -> Term:
    return (B * level_squared) ** (1 / (2 - beta))


on_a_good_first_half = [*with_a_minimiser, alpha > 0, first_half_is_good(mu, F, best, S, alpha)]

best_is_a_member = Claim(
    "bz.lem4.4.member.on_good_events",
    title="On a good first half, f* is an almost-minimiser",
    given=[*on_a_good_first_half, is_erm(F, S, g)],
    then=almost_minimises(F, S, proved_c, alpha, g, best),
)
members_are_good = Claim(
    "bz.lem4.4.excess.on_good_events",
    title="On a good first half, the excess risks of ĝ and of an almost-minimiser",
    given=[*on_a_good_first_half, is_member(alpha)],
    then=(excess(mu, g) <= sqrt(2) * alpha * radius(mu, g, best) + alpha**2 / 3)
    & (
        excess(mu, f)
        <= sqrt(2) * alpha * radius(mu, f, best)
        + alpha**2 / 3
        + proved_c * (alpha**2 + alpha * radius(empirical(S), f, g))
    )
    & (radius(empirical(S), f, g) <= radius(mu, f, g) + alpha),
)
best_is_likely_a_member = Claim(
    "bz.lem4.4.member",
    title="f* is an almost-minimiser",
    source="Bousquet–Zhivotovskiy, Lemma 4.4",
    given=standard_hypotheses,
    then=Pr(
        {S: mu},
        exists(g, is_erm(F, S, g) & ~almost_minimises(F, S, proved_c, proved_alpha, g, best)),
    )
    <= delta,
    differences=[FINITE_CLASS, EXPLICIT],
)
diameter_bound = constant("C", Fraction(10, 3)) * (
    proved_alpha * members_diameter(mu, F, S, proved_c, proved_alpha, g) + alpha_squared
)
member_excess_le_diameter = Claim(
    "bz.lem4.4.excess",
    title="The excess risk of almost-minimisers",
    source="Bousquet–Zhivotovskiy, Lemma 4.4",
    given=standard_hypotheses,
    then=some_member(excess(mu, f) > diameter_bound) <= delta,
    differences=[FINITE_CLASS, EXPLICIT, "One event serves all f in F̂ at once."],
)
slow_bound = constant("C", Fraction(7, 2)) * proved_alpha
members_have_the_slow_rate = Claim(
    "bz.eq30",
    title="Almost-minimisers have the slow rate",
    source="Bousquet–Zhivotovskiy, (30)",
    given=standard_hypotheses,
    then=some_member(larger(risk(mu, F(f)) - risk(mu, F(g)), excess(mu, g)) > slow_bound) <= delta,
    differences=[FINITE_CLASS, EXPLICIT],
)

gap, spread = reals("gap spread")
localisation = Claim(
    "bz.eq32.localisation",
    title="Bernstein's assumption, in terms of the rate that it gives",
    given=[*bernstein_ranges, alpha > 0, gap >= 0, spread <= B * gap**beta],
    then=alpha**2 * spread <= bernstein_rate(alpha**2) * larger(bernstein_rate(alpha**2), gap),
)
members_are_good_under_bernstein = Claim(
    "bz.eq32.on_good_events",
    title="On a good first half, ĝ and an almost-minimiser under Bernstein's assumption",
    given=[*on_a_good_first_half, *bernstein_hypotheses, is_member(alpha)],
    then=(excess(mu, g) <= 3 * bernstein_rate(alpha**2))
    & (excess(mu, f) <= 19 * bernstein_rate(alpha**2)),
)
bernstein_bound = constant("C", 19) * bernstein_rate(alpha_squared)
members_have_the_bernstein_rate = Claim(
    "bz.eq32",
    title="Almost-minimisers under Bernstein's assumption",
    source="Bousquet–Zhivotovskiy, (32)",
    given=[*standard_hypotheses, *bernstein_hypotheses],
    then=some_member(excess(mu, f) > bernstein_bound) <= delta,
    differences=[FINITE_CLASS, EXPLICIT],
)
