"""The paper's α, and Lemma 4.1 for a VC class, which follows from the self-normalised bound.

A sample is typical when that bound holds on it for two classes: the disagreements of F, and its
excess losses. Every result for a VC class needs only that its samples are typical.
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
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    sqrt,
)
from verified_rates.theory.combinatorics.shattering import d, growth, m, vc_dimension
from verified_rates.theory.complexity.ghost_samples import stays_close
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    NEED_NOT_MINIMISE,
    NO_EXPONENT,
    VC_CLASS,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.deviations import (
    excess_drift,
)
from verified_rates.theory.setting import (
    F,
    S,
    alpha,
    best,
    beta,
    contested,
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

# The self-normalised bound is used at the ratios (K₁α)² and (K₂α)². K is just above √2·K₁.
DRIFT, LOSS = constant("K1", Fraction(51, 20)), constant("K2", Fraction(21, 10))
RATIO = constant("K", Fraction(361, 100))

vc_alpha = define(
    "vc_alpha",
    [m, d, delta],
    sqrt((d * floored_log(m / d) + floored_log(1 / delta)) / m),
    opaque=True,
    latex=r"\alpha(#1, #2, #3)",
    doc="The α of Definition 2.2.",
)
paper_alpha = vc_alpha(n, d, delta)

disputed = function(z, indicator(contested(z.first)))
extra_loss = function(
    z, indicator(F(f, z.first) != z.second) - indicator(F(best, z.first) != z.second)
)
typical = define(
    "typical",
    [mu, F, best, S, epsilon, beta],
    forall([f, g], stays_close(mu, S, disputed, epsilon**2))
    & forall(f, stays_close(mu, S, extra_loss, beta**2)),
    opaque=True,
    latex=r"#4 \text{ is typical for } (#1, #2, #3; #5, #6)",
    doc="Each disagreement has (P − Pₙ)² within ε² of its spread, and each excess loss within β².",
)


def is_typical(sample: Term, level: Term) -> Term:
    return typical(mu, F, best, sample, DRIFT * level, LOSS * level)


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


def pays_for(factor: Term, patterns: Term) -> Term:
    ratio = (factor * paper_alpha) ** 2
    return (n * ratio >= 2) & implies(ratio < 1, patterns * exp(-n * ratio / 2) <= delta / 16)


alpha_pays_for_the_growth = Claim(
    "bz.lem4.1.vc.growth",
    title="By Sauer's lemma, K₂α pays for the growth function and K₁α for its square",
    given=[vc_dimension(F) <= d, *confidence],
    then=pays_for(DRIFT, growth(F, 2 * n) ** 2) & pays_for(LOSS, growth(F, 2 * n)),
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


SLOPE, OFFSET = constant("C1", 3), constant("C2", 10)  # just above √2·K₂ and K₂(K₁ + K₂)


def localised(level: Term, spread: Term, slope: Term = SLOPE) -> Term:
    return slope * level * spread + OFFSET * level**2


distances_are_close = Claim(
    "bz.lem4.1.vc.distances",
    title="On a typical sample, true and empirical distances are close",
    given=on_a_typical_sample,
    then=within_the_ratios(alpha) & (abs(seen_radius - true_radius) <= DRIFT * alpha),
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
    abs(drift) <= localised(paper_alpha, seen_radius, RATIO),
    abs(drift) <= localised(paper_alpha, true_radius, RATIO),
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
