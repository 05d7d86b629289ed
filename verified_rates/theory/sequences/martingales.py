"""Martingales, up to any finite horizon.

The sample S is drawn step by step, with the law K(t, S) in round t, so the filtration is that of
its draws. A martingale is given by its differences: round t adds D(t, S, S(t)).
"""

from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    Term,
    exists,
    exp,
    forall,
    is_martingale_difference,
    is_predictable,
    is_process,
    is_supermartingale_difference,
    rank,
    reals,
    sum_before,
    variable,
    variables,
)
from verified_rates.theory.probability import I, S, Z, a, b, v, z

s, t = variables("s t", I)
K, D = variables("K D", Function(I, S.sort, Z, Real))
least, c = variable("low", Function(I, S.sort, Real)), variable("c", Function(I, Real))
start, x = reals("start x")

_ON_PATHS = "The filtration is that of a sequence of draws, as every finite one is."


def through(time: Term, gains: Term) -> Term:
    """The sum of the gains up to and including this round."""
    return sum_before(s, rank(time) + 1, gains(s, S, S(s)))


total = Sum(t, D(t, S, S(t)))
conditional_variance = sum_before(s, rank(t) + 1, E({z: K(s, S)}, D(s, S, z) ** 2))

supermartingale_mean = Claim(
    "lib.martingale.mean",
    title="A supermartingale does not rise on average",
    given=[is_process(K), is_supermartingale_difference(K, D)],
    then=E({S: K}, total) <= 0,
)
ville = Claim(
    "lib.ville",
    title="Ville's inequality: a nonnegative supermartingale ever reaches a with chance ≤ start/a",
    source="Martingale library",
    differences=["The horizon is finite, and the bound does not depend on it.", _ON_PATHS],
    given=[
        is_process(K),
        is_supermartingale_difference(K, D),
        forall([t, S], start + through(t, D) >= 0),
        a > 0,
    ],
    then=Pr({S: K}, exists(t, start + through(t, D) >= a)) <= start / a,
)
ville_exponential = Claim(
    "lib.ville.exponential",
    title="Gains whose exponentials have conditional means ≤ 1 ever sum to x with chance ≤ e⁻ˣ",
    given=[
        is_process(K),
        is_predictable(D),
        forall([t, S], E({z: K(t, S)}, exp(D(t, S, z))) <= 1),
    ],
    then=Pr({S: K}, exists(t, through(t, D) >= x)) <= exp(-x),
)

_in_short_ranges = [
    is_process(K),
    is_martingale_difference(K, D),
    forall([t, S, z], (least(t, S) <= D(t, S, z)) & (D(t, S, z) <= least(t, S) + c(t))),
    Sum(t, c(t) ** 2) <= v,
    v > 0,
    x >= 0,
]
azuma = Claim(
    "lib.azuma",
    title="The Azuma–Hoeffding inequality, for differences in intervals of lengths c(t)",
    source="Martingale library",
    differences=["Differences with |D| ≤ c have low = −c and length 2c.", _ON_PATHS],
    given=_in_short_ranges,
    then=Pr({S: K}, total >= x) <= exp(-2 * x**2 / v),
)
azuma_maximal = Claim(
    "lib.azuma.maximal",
    title="The Azuma–Hoeffding inequality, at all times at once",
    given=_in_short_ranges,
    then=Pr({S: K}, exists(t, through(t, D) >= x)) <= exp(-2 * x**2 / v),
)
freedman = Claim(
    "lib.freedman",
    title="Freedman's inequality: a martingale rarely reaches x while its variance is at most v",
    source="Martingale library",
    differences=[_ON_PATHS],
    given=[
        is_process(K),
        is_martingale_difference(K, D),
        forall([t, S, z], D(t, S, z) <= b),
        b >= 0,
        v > 0,
        x >= 0,
    ],
    then=Pr({S: K}, exists(t, (through(t, D) >= x) & (conditional_variance <= v)))
    <= exp(-(x**2) / (2 * (v + b * x / 3))),
)
