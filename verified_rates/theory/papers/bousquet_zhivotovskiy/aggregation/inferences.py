"""Single steps of the proofs of Lemmas 4.1, 4.2 and 4.5, each judged on its own."""

from verified_rates.logic import (
    Claim,
    Term,
    all_of,
    empirical,
    exists,
    expectation,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    mean,
    reals,
    sqrt,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    mended_errors,
    new_errors,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import ANY_REFERENCE
from verified_rates.theory.setting import F, S, best, distance, excess, f, mu, q, z

a, b, c, t = reals("a b c t")
A, C, D, L, V, c1, c2 = reals("A C D L V c1 c2")

root_bound = Claim(
    "bz.appA.root",
    title="a ≤ b√a + c gives a ≤ b² + b√c + c",
    source="Bousquet–Zhivotovskiy, Appendix A",
    given=[a >= 0, b >= 0, c >= 0, a <= b * sqrt(a) + c],
    then=a <= b**2 + b * sqrt(c) + c,
)

errs, best_errs = (F(each, z.first) != z.second for each in (f, best))
worse = function(z, indicator(new_errors(F, F(best))(f, z)))
better = function(z, indicator(mended_errors(F, F(best))(f, z)))


def deviation(part: Term) -> Term:
    return abs(expectation(mu, part) - mean(S, part))


excess_loss_splits = Claim(
    "bz.appA.split",
    title="The excess loss is a difference of two indicators",
    source="Bousquet–Zhivotovskiy, Appendix A",
    given=[is_distribution(mu)],
    then=all_of(
        forall(z, worse(z) + better(z) == indicator(F(f, z.first) != F(best, z.first))),
        forall(z, worse(z) - better(z) == indicator(errs) - indicator(best_errs)),
        abs(excess(mu, f) - excess(empirical(S), f)) <= deviation(worse) + deviation(better),
        sqrt(mean(S, worse)) + sqrt(mean(S, better))
        <= sqrt(2 * distance(empirical(S), F(f), F(best))),
    ),
    differences=[FINITE, ANY_REFERENCE],
)

_NAMES = (
    "A is E sup |Ph − Pₙh|, V is E sup Pₙ(f − f*)², D is the L₂ diameter and L is log S(n)/n. "
    "They are free numbers, since the question is whether the displays alone give the bound."
)
displays = all_of(L > 0, L <= 1, D >= 0, D <= 1, V >= 0, V <= sqrt(L) + D**2, A <= sqrt(L * V))
combined = implies(displays, A <= C * (D * sqrt(L) + L))

displays_combine = Claim(
    "bz.lem4.2.combine",
    title="The two displayed expectation bounds give the third",
    source="Bousquet–Zhivotovskiy, proof of Lemma 4.2",
    then=exists(C, forall([L, D, V, A], combined)),
    differences=[
        _NAMES,
        "The two displays have the constant 1, and L and D are at most 1. "
        "This only makes the inference easier.",
    ],
    expect="refuted",
    repair="bz.lem4.2.combine.repaired",
)
localised_displays_combine = Claim(
    "bz.lem4.2.combine.repaired",
    title="With the second display localised, the two give the third",
    source="Bousquet–Zhivotovskiy, proof of Lemma 4.2",
    given=[
        *(value >= 0 for value in (L, D, V, c1, c2)),
        V <= c2 * sqrt(L * V) + D**2,
        A <= c1 * sqrt(L * V),
    ],
    then=A <= c1 * (D * sqrt(L) + c2 * L),
    differences=[
        _NAMES,
        "The second display has √(LV) in place of √L. That is the first display for the "
        "functions (f − f*)², whose squares are no larger than themselves.",
    ],
)
gain_is_bounded = Claim(
    "bz.lem4.5.quadratic",
    title="c·x − (q − 1)x²/32 ≤ 8c²/(q − 1)",
    source="Bousquet–Zhivotovskiy, end of the proof of Lemma 4.5",
    given=[q > 1, q <= 2],
    then=c * t - (q - 1) * t**2 / 32 <= 8 * c**2 / (q - 1),
    differences=["c and t are the paper's c₂ and x."],
)
