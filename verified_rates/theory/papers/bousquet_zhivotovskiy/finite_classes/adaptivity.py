"""Section 2.2: with a random guess for each abstention, Algorithm 2.3 has the rates of ERM."""

from fractions import Fraction

from verified_rates.logic import Claim, Term, constant, term
from verified_rates.theory.hypotheses import bernstein_hypotheses, standard_hypotheses
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    EVERY_TIE_BREAK,
    FINITE_CLASS,
    HALF_TOO,
    POSITIVE_BETA,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import (
    chow_excess,
    is_output,
    some_output,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.almost_minimisers import (
    bernstein_rate,
)
from verified_rates.theory.setting import (
    HALF,
    B,
    abstention_rate,
    alpha_squared,
    beta,
    delta,
    mu,
    own_midpoint,
    p,
    proved_alpha,
)

_hypotheses = [*standard_hypotheses, p >= 0, p <= HALF]
_differences = [FINITE_CLASS, EVERY_TIE_BREAK, HALF_TOO]

misses_the_slow_rate = chow_excess(term(0)) > constant("C", Fraction(13, 5)) * proved_alpha
guessing_has_the_slow_rate = Claim(
    "bz.prop2.4",
    title="The slow rate for R⁰",
    source="Bousquet–Zhivotovskiy, Proposition 2.4",
    given=_hypotheses,
    then=some_output(is_output(p), misses_the_slow_rate) <= delta,
    differences=_differences,
)
misses_the_bernstein_rate = chow_excess(term(0)) > constant("C", 11) * bernstein_rate(alpha_squared)
guessing_has_the_bernstein_rate = Claim(
    "bz.prop2.6.risk",
    title="The rate for R⁰ under Bernstein's assumption",
    source="Bousquet–Zhivotovskiy, Proposition 2.6, (11)",
    given=[*_hypotheses, *bernstein_hypotheses],
    then=some_output(is_output(p), misses_the_bernstein_rate) <= delta,
    differences=_differences,
)


def abstention_scale(level_squared: Term) -> Term:
    return (B ** (2 / beta) * level_squared) ** (beta / (2 - beta))


abstention_bound = constant("C", 22) * abstention_scale(alpha_squared)
abstains_too_often = abstention_rate(mu, own_midpoint) > abstention_bound
abstentions_are_rare = Claim(
    "bz.prop2.6.abstention",
    title="The rate of abstention under Bernstein's assumption",
    source="Bousquet–Zhivotovskiy, Proposition 2.6, (12)",
    given=[*_hypotheses, beta > 0, *bernstein_hypotheses],
    then=some_output(is_output(p), abstains_too_often) <= delta,
    differences=[*_differences, POSITIVE_BETA],
)
