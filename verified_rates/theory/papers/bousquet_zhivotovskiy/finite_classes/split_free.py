"""A midpoint learner that uses its whole sample at once, and has the fast rate."""

from fractions import Fraction

from verified_rates.logic import Claim, Pr, constant, exists, smaller
from verified_rates.theory.hypotheses import standard_hypotheses
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import chow_excess
from verified_rates.theory.setting import HALF, QUARTER, F, S, alpha_squared, delta, f, g, mu, p
from verified_rates.theory.specifications import split_free_spec

split_free_bound = constant("C", Fraction(3, 2)) * alpha_squared / smaller(p, QUARTER)
misses_the_split_free_rate = chow_excess(p) > split_free_bound
split_free_fast_rate = Claim(
    "extra.split_free",
    title="A midpoint learner with no split, no F̂ and no δ has the fast rate",
    source="Beyond the papers",
    given=[*standard_hypotheses, p > 0, p <= HALF],
    then=Pr({S: mu}, exists([g, f], split_free_spec(F, S, p, g, f) & misses_the_split_free_rate))
    <= delta,
    differences=["Here n is the size of the whole sample. No novelty is claimed for the learner."],
)
split_free_has_an_output = Claim(
    "extra.split_free.total",
    title="The split-free learner's specification always permits an output",
    then=exists([g, f], split_free_spec(F, S, p, g, f)),
)
