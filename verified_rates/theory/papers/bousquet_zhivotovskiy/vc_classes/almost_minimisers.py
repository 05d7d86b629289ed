"""Lemma 4.4 for a VC class, with F̂ exactly as in Definition 2.2, at c = 21/5."""

from fractions import Fraction

from verified_rates.logic import Claim, Pr, Term, all_of, constant, empirical, exists
from verified_rates.theory.hypotheses import bernstein_hypotheses
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import EXPLICIT, VC_CLASS
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.almost_minimisers import (
    bernstein_rate,
    members_diameter,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    DRIFT,
    localised,
    on_a_typical_sample,
    paper_alpha,
    vc_hypotheses,
)
from verified_rates.theory.setting import (
    F,
    S,
    alpha,
    best,
    delta,
    excess,
    f,
    g,
    minimises_risk,
    mu,
    radius,
)
from verified_rates.theory.specifications import almost_minimises, is_erm

vc_c = constant("c", Fraction(21, 5))

hypotheses = [*vc_hypotheses, minimises_risk(mu, F, best)]
on_a_typical_first_half = [*on_a_typical_sample, minimises_risk(mu, F, best), is_erm(F, S, g)]


def in_the_set(level: Term, index: Term) -> Term:
    return almost_minimises(F, S, vc_c, level, g, index)


best_is_a_member = Claim(
    "bz.lem4.4.vc.member",
    title="On a typical first half, f* is an almost-minimiser",
    given=on_a_typical_first_half,
    then=in_the_set(alpha, best),
)
members_are_good = Claim(
    "bz.lem4.4.vc.excess",
    title="On a typical first half, the excess risks of ĝ and of an almost-minimiser",
    given=[*on_a_typical_first_half, in_the_set(alpha, f)],
    then=all_of(
        excess(mu, g) <= localised(alpha, radius(mu, g, best)),
        excess(mu, f)
        <= localised(alpha, radius(mu, f, best))
        + vc_c * (alpha**2 + alpha * radius(empirical(S), f, g)),
        radius(empirical(S), f, g) <= radius(mu, f, g) + DRIFT * alpha,
    ),
)
width = members_diameter(mu, F, S, vc_c, paper_alpha, g)
diameter_bound = (
    constant("C1", Fraction(36, 5)) * paper_alpha * width + constant("C2", 25) * paper_alpha**2
)
set_is_bad = is_erm(F, S, g) & (
    ~in_the_set(paper_alpha, best) | (in_the_set(paper_alpha, f) & (excess(mu, f) > diameter_bound))
)
members_are_likely_good = Claim(
    "bz.lem4.4.vc",
    title="F̂ holds f*, and its excess risks are bounded by its diameter, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Lemma 4.4",
    given=hypotheses,
    then=Pr({S: mu}, exists([g, f], set_is_bad)) <= delta,
    differences=[VC_CLASS, EXPLICIT, "One event serves both parts, and all f in F̂ at once."],
)

members_are_good_under_bernstein = Claim(
    "bz.prop2.6.vc.members",
    title="On a typical first half, ĝ and an almost-minimiser under Bernstein's assumption",
    given=[*members_are_good.given, *bernstein_hypotheses],
    then=(excess(mu, g) <= 25 * bernstein_rate(alpha**2))
    & (excess(mu, f) <= 128 * bernstein_rate(alpha**2)),
)
