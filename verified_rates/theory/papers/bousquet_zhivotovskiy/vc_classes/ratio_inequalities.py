"""The ratio inequalities of Vapnik and Chervonenkis, for any binary class.

With the constants of the literature they follow from the library's self-normalised bound. With 6
for 4 in the exponent they also follow from Bartlett and Lugosi's argument.
"""

from verified_rates.logic import (
    Claim,
    Function,
    Pr,
    Real,
    Term,
    constant,
    define,
    empirical,
    exists,
    exp,
    forall,
    function,
    indicator,
    is_distribution,
    sqrt,
    variable,
    variables,
)
from verified_rates.theory.combinatorics.shattering import growth
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bartlett_lugosi import setting as bounded
from verified_rates.theory.papers.bartlett_lugosi.setting import chance_of
from verified_rates.theory.setting import F, I, X, epsilon, k, n, x

nu = variable("nu", Function(X, Real))
V, W = variables("V W", Function(I, X))


def exceeds(larger: Term, smaller: Term) -> Term:
    return larger - smaller > epsilon * sqrt(larger)


P, Pn = (Pr({x: law}, F(k, x)) for law in (nu, empirical(V)))
looks_too_rare, looks_too_common = exceeds(P, Pn), exceeds(Pn, P)
ratios_hold = define(
    "ratios_hold",
    [nu, F, V, epsilon],
    forall(k, ~looks_too_rare & ~looks_too_common),
    opaque=True,
    latex=r"\operatorname{ratios}_{#1}(#2, #3, #4)",
    doc="Every set of the class has P − Pₙ ≤ ε√P and Pₙ − P ≤ ε√Pₙ.",
)

ratio_tail = constant("C", 4) * growth(F, 2 * n) * exp(-n * epsilon**2 / 4)
ratio_inequalities = Claim(
    "bz.eq38",
    title="The two ratio inequalities",
    source="Bousquet–Zhivotovskiy, (38)",
    given=[is_distribution(nu), epsilon > 0],
    then=(Pr({V: nu}, exists(k, looks_too_rare)) <= ratio_tail)
    & (Pr({V: nu}, exists(k, looks_too_common)) <= ratio_tail),
    differences=[
        FINITE,
        "These are the classical estimates that the paper cites, for any binary class, with the "
        "growth function and the constants of Boucheron, Bousquet and Lugosi, Theorem 5.1. The "
        "display itself, for the disagreement class in d log(n/d), is bz.eq38.disagreements.",
        "Each ratio is multiplied out, so that a set of probability 0 leaves it defined.",
    ],
)

enough_points = [epsilon > 0, n * epsilon**2 >= 49]
decay = exp(-n * epsilon**2 / constant("L", 6))
_cover_tail = 2 * bounded.mean_cover(epsilon**2 / 84) * decay
ratios_for_bounded_functions = Claim(
    "bz.eq38.bounded",
    title="The ratio inequalities for functions into [0, 1], with a covering number",
    given=[*bounded.bounded_class, *enough_points],
    then=(chance_of(exceeds(bounded.P, bounded.Pn)) <= _cover_tail)
    & (chance_of(exceeds(bounded.Pn, bounded.P)) <= _cover_tail),
)
indicators = function([k, x], indicator(F(k, x)))
covers_are_within_the_growth = Claim(
    "bz.eq38.covers",
    title="The growth function bounds every covering number of a binary class on two samples",
    given=[bounded.r > 0],
    then=bounded.sup_covering_number(indicators, bounded.drawn(V, W), bounded.r)
    <= growth(F, 2 * n),
)
ratios_rarely_fail = Claim(
    "bz.eq38.together",
    title="The two ratio inequalities hold together, with 6 for 4 in the exponent",
    given=[is_distribution(nu), *enough_points],
    then=Pr({V: nu}, ~ratios_hold(nu, F, V, epsilon))
    <= constant("C", 4) * growth(F, 2 * n) * decay,
)
ratios_hold_past_one = Claim(
    "bz.eq38.past_one",
    title="For ε ≥ 1, the ratio inequalities hold on every sample",
    given=[is_distribution(nu), epsilon >= 1],
    then=ratios_hold(nu, F, V, epsilon),
)
