"""Propositions 2.4 and 2.6 for a VC class."""

from fractions import Fraction

from verified_rates.logic import Claim, constant, term
from verified_rates.theory.hypotheses import bernstein_hypotheses
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    EVERY_TIE_BREAK,
    HALF_TOO,
    POSITIVE_BETA,
    VC_CLASS,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import chow_excess, some_output
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.adaptivity import (
    abstention_scale,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.almost_minimisers import (
    bernstein_rate,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    hypotheses,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.fast_rates import is_output
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    paper_alpha,
)
from verified_rates.theory.setting import HALF, abstention_rate, beta, delta, mu, own_midpoint, p

_any_cost = [*hypotheses, p >= 0, p <= HALF]

misses_the_slow_rate = chow_excess(term(0)) > constant("C", Fraction(13, 2)) * paper_alpha
guessing_has_the_slow_rate = Claim(
    "bz.prop2.4.vc",
    title="The slow rate for R⁰, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Proposition 2.4",
    given=_any_cost,
    then=some_output(is_output(p), misses_the_slow_rate) <= delta,
    differences=[VC_CLASS, EVERY_TIE_BREAK, HALF_TOO],
)

bernstein_bound = constant("C", 77) * bernstein_rate(paper_alpha**2)
misses_the_bernstein_rate = chow_excess(term(0)) > bernstein_bound
guessing_has_the_bernstein_rate = Claim(
    "bz.prop2.6.vc",
    title="The rate for R⁰ under Bernstein's assumption, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Proposition 2.6, (11)",
    given=[*_any_cost, *bernstein_hypotheses],
    then=some_output(is_output(p), misses_the_bernstein_rate) <= delta,
    differences=[
        VC_CLASS,
        EVERY_TIE_BREAK,
        HALF_TOO,
        "The second part, (12), is bz.prop2.6.vc.abstention.",
    ],
)
abstention_bound = constant("C", 153) * abstention_scale(paper_alpha**2)
abstains_too_often = abstention_rate(mu, own_midpoint) > abstention_bound
abstentions_are_rare = Claim(
    "bz.prop2.6.vc.abstention",
    title="The rate of abstention under Bernstein's assumption, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Proposition 2.6, (12)",
    given=[*_any_cost, beta > 0, *bernstein_hypotheses],
    then=some_output(is_output(p), abstains_too_often) <= delta,
    differences=[
        VC_CLASS,
        EVERY_TIE_BREAK,
        HALF_TOO,
        POSITIVE_BETA,
    ],
)
