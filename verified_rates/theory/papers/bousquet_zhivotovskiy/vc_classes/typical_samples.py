"""The paper's α, and Lemma 4.1 for a VC class, which follows from the ratio inequalities.

A sample is typical when both inequalities hold on it for three classes: the disagreements of F,
and Appendix A's F₁ and F₂. Every result for a VC class needs only that its samples are typical.
"""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    Pr,
    Term,
    all_of,
    constant,
    define,
    empirical,
    exists,
    exp,
    function,
    is_distribution,
    larger,
    sqrt,
)
from verified_rates.theory.combinatorics.shattering import d, growth, m, vc_dimension
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    disagreements,
    indices,
    mended_errors,
    new_errors,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    NEED_NOT_MINIMISE,
    NO_EXPONENT,
    VC_CLASS,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.deviations import (
    excess_drift,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import ratio_inequalities
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.ratio_inequalities import (
    ratios_hold,
)
from verified_rates.theory.setting import (
    F,
    S,
    alpha,
    best,
    delta,
    distance,
    epsilon,
    f,
    floored_log,
    g,
    mu,
    n,
    radius,
    z,
)

RATIO = constant("K", Fraction(47, 10))  # the ratio inequalities are used at ε = Kα

vc_alpha = define(
    "vc_alpha",
    [m, d, delta],
    sqrt((d * floored_log(m / d) + floored_log(1 / delta)) / m),
    opaque=True,
    latex=r"\alpha(#1, #2, #3)",
    doc="The α of Definition 2.2.",
)
paper_alpha = vc_alpha(n, d, delta)

disputes = function([indices, z], disagreements(F)(indices, z.first))
DERIVED = [disputes, new_errors(F, F(best)), mended_errors(F, F(best))]
ratios_hold_for_three = define(
    "typical",
    [mu, F, best, S, epsilon],
    all_of(*(ratios_hold(mu, sets, S, epsilon) for sets in DERIVED)),
    latex=r"#4 \text{ is typical for } (#1, #2, #3, #5)",
    doc="Both ratio inequalities hold at ε, for the disagreement class, F₁ and F₂.",
)


def is_typical(sample: Term, level: Term) -> Term:
    return ratios_hold_for_three(mu, F, best, sample, RATIO * level)


confidence = [d >= 1, delta > 0, delta < 1]
vc_hypotheses = [is_distribution(mu), vc_dimension(F) <= d, *confidence]

alpha_is_large = Claim(
    "bz.lem4.1.vc.alpha",
    title="α is positive, and exp(−nα²) is at most δ/2",
    given=confidence,
    then=all_of(
        paper_alpha > 0,
        n * paper_alpha**2 >= d + floored_log(1 / delta),
        exp(-n * paper_alpha**2) <= delta / 2,
    ),
)
decay = function(epsilon, ratio_inequalities.decay)(RATIO * paper_alpha)
alpha_pays_for_the_growth = Claim(
    "bz.lem4.1.vc.growth",
    title="By Sauer's lemma, ε = Kα pays for the square of the growth function",
    given=[vc_dimension(F) <= d, *confidence, RATIO * paper_alpha < 1],
    then=(n * (RATIO * paper_alpha) ** 2 >= 49)
    & (larger(growth(F, 2 * n), growth(F, 2 * n) ** 2) * decay <= delta / 48),
)
samples_are_typical = Claim(
    "bz.lem4.1.vc.typical",
    title="A sample is typical with probability 1 − δ/4",
    given=vc_hypotheses,
    then=Pr({S: mu}, ~is_typical(S, paper_alpha)) <= delta / 4,
)

on_a_typical_sample = [is_distribution(mu), alpha > 0, is_typical(S, alpha)]
drift = distance(empirical(S), F(f), F(g)) - distance(mu, F(f), F(g))
true_radius, seen_radius = (radius(law, f, g) for law in (mu, empirical(S)))


def within_the_ratios(level: Term) -> Term:
    return (-drift <= RATIO * level * true_radius) & (drift <= RATIO * level * seen_radius)


def localised(level: Term, spread: Term) -> Term:
    """The constants are just above √2·K and K²."""
    slope, offset = constant("C1", Fraction(20, 3)), constant("C2", Fraction(221, 10))
    return slope * level * spread + offset * level**2


distances_are_close = Claim(
    "bz.lem4.1.vc.distances",
    title="On a typical sample, true and empirical distances are close",
    given=on_a_typical_sample,
    then=within_the_ratios(alpha) & (abs(seen_radius - true_radius) <= RATIO * alpha),
)
excesses_are_close = Claim(
    "bz.lem4.1.vc.excess",
    title="On a typical sample, true and empirical excess risks are close",
    given=on_a_typical_sample,
    then=(excess_drift <= localised(alpha, radius(mu, f, best)))
    & (excess_drift <= localised(alpha, radius(empirical(S), f, best))),
)

ratios_for_disagreements = Claim(
    "bz.eq38.disagreements",
    title="The ratio inequalities for the disagreement class, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, (38)",
    given=vc_hypotheses,
    then=Pr({S: mu}, exists([f, g], ~within_the_ratios(paper_alpha))) <= delta,
    differences=[VC_CLASS, "The constant is explicit, and each ratio is multiplied out."],
)
strays = ~all_of(
    abs(drift) <= localised(paper_alpha, seen_radius),
    abs(drift) <= localised(paper_alpha, true_radius),
    excess_drift <= localised(paper_alpha, radius(empirical(S), f, best)),
)
deviations_are_localised = Claim(
    "bz.lem4.1.vc",
    title="Distances and excess risks deviate by at most their radius, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Lemma 4.1",
    given=vc_hypotheses,
    then=Pr({S: mu}, exists([f, g], strays)) <= delta,
    differences=[
        VC_CLASS,
        "The constants are explicit, and one event serves (22), (23) and (24).",
        NO_EXPONENT,
        NEED_NOT_MINIMISE,
    ],
)
