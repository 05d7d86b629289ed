"""Binomial coefficients, and what they count."""

from verified_rates.logic import Bool, Claim, Function, binomial, count, is_natural, reals, variable
from verified_rates.theory.probability import I, i, n

chosen = variable("chosen", Function(I, Bool))
m, j = reals("m j")

pascal = Claim(
    "lib.binomial.pascal",
    title="Pascal's rule",
    given=[is_natural(m), is_natural(j)],
    then=binomial(m + 1, j + 1) == binomial(m, j) + binomial(m, j + 1),
)
subsets_of_a_size = Claim(
    "lib.binomial.subsets",
    title="A set of n elements has C(n, j) subsets of size j",
    given=[is_natural(j)],
    then=count(chosen, count(i, chosen(i)) == j) == binomial(n, j),
)
