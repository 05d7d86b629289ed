"""The geometry of the midpoints Ĝ, and their ℓ_q risk, as the proof of Lemma 4.5 uses them."""

from verified_rates.logic import (
    Claim,
    E,
    Max,
    Real,
    Term,
    define,
    exists,
    function,
    indicator,
    is_distribution,
    sqrt,
    variable,
    where,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.almost_minimisers import (
    members_diameter,
)
from verified_rates.theory.setting import (
    F,
    S,
    alpha,
    best,
    distance,
    f,
    g,
    k,
    lq_risk,
    midpoint,
    mu,
    phi,
    psi,
    q,
    risk,
    x,
    z,
)
from verified_rates.theory.specifications import almost_minimises, c, is_erm

_SOURCE = "Bousquet–Zhivotovskiy, proof of Lemma 4.5"
ANY_LEVEL = "c and α are any positive numbers."

c1 = variable("c1", Real)


def is_member(index: Term) -> Term:
    return almost_minimises(F, S, c, alpha, g, index)


def lq_of(classifier: Term) -> Term:
    return lq_risk(mu, q, function(x, indicator(classifier(x))))


midpoints_apart = E({z: mu}, (midpoint(F(f), F(g))(z.first) - midpoint(F(k), F(g))(z.first)) ** 2)
midpoints_diameter = define(
    "midpoints_diameter",
    [mu, F, S, c, alpha, g],
    sqrt(Max(f, Max(k, where(is_member(f) & is_member(k), midpoints_apart, 0)))),
    latex=r"D(\widehat{G}(#2, #3, #4, #5, #6), L_2(#1))",
    doc="The L₂ diameter of the midpoints between g and the almost-minimisers around it.",
)

width = members_diameter(mu, F, S, c, alpha, g)
_first_stage = [is_distribution(mu), is_erm(F, S, g), c > 0, alpha > 0]
is_far = is_member(f) & (sqrt(distance(mu, F(g), F(f))) >= width / 2)

same_diameter = Claim(
    "bz.lem4.5.diameter",
    title="Ĝ and F̂ have the same L₂ diameter",
    source=_SOURCE,
    given=_first_stage,
    then=midpoints_diameter(mu, F, S, c, alpha, g) == width,
    differences=[FINITE, ANY_LEVEL],
    expect="refuted",
    repair="bz.lem4.5.diameter.repaired",
)
half_the_diameter = Claim(
    "bz.lem4.5.diameter.repaired",
    title="Ĝ has half the L₂ diameter of F̂",
    source=_SOURCE,
    given=_first_stage,
    then=midpoints_diameter(mu, F, S, c, alpha, g) == width / 2,
    differences=[FINITE, ANY_LEVEL, "The diameter is halved."],
)
some_member_is_far = Claim(
    "bz.lem4.5.far_point",
    title="Some almost-minimiser is at least half the diameter from ĝ",
    source=_SOURCE,
    given=_first_stage,
    then=exists(f, is_far),
    differences=[FINITE, ANY_LEVEL],
)

apart = E({z: mu}, (indicator(phi(z.first)) - indicator(psi(z.first))) ** 2)
by_convexity = (lq_of(phi) + lq_of(psi)) / 2 - (q - 1) * apart / 8
in_binary_terms = (risk(mu, phi) + risk(mu, psi)) / 2 - (q - 1) * distance(mu, phi, psi) / 8
slack = c1 * (width * alpha + alpha**2)

midpoint_gains = Claim(
    "bz.lem4.5.midpoint",
    title="The bound on a midpoint's ℓ_q risk that (29) gives",
    source=_SOURCE,
    given=[is_distribution(mu), q > 1, q <= 2],
    then=(lq_risk(mu, q, midpoint(phi, psi)) <= by_convexity) & (by_convexity == in_binary_terms),
    differences=[
        FINITE,
        "These are the display's first two lines, for any two classifiers. "
        "Its last line is bz.lem4.5.midpoint.far.",
    ],
)
far_midpoint_gains = Claim(
    "bz.lem4.5.midpoint.far",
    title="The display's last line, at the far point",
    source=_SOURCE,
    given=[
        is_distribution(mu),
        alpha > 0,
        c1 > 0,
        q > 1,
        q <= 2,
        is_far,
        *(risk(mu, F(each)) - risk(mu, F(best)) <= slack for each in (g, f)),
    ],
    then=function([phi, psi], in_binary_terms)(F(g), F(f))
    <= risk(mu, F(best)) + 2 * slack - (q - 1) * width**2 / 32,
    differences=[
        FINITE,
        "The display holds on the event of Lemma 4.4, so that lemma's conclusion for ĝ and the "
        "far point is a hypothesis, with any constant c1.",
        "ĝ and f* may be any functions of the class, and ℓ_q(f*) is written R(f*).",
    ],
)
