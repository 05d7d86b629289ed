"""Weighted sums of independent random signs. A sample `sigma` of fair coins gives the signs."""

from fractions import Fraction

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    all_of,
    define,
    exp,
    function,
    variable,
    where,
)
from verified_rates.theory.probability import I, i, t, v

coin = variable("coin", Bool)
sigma, flipped = variable("sigma", Function(I, Bool)), variable("flipped", Function(I, Bool))
weight = variable("weight", Function(I, Real))
payoff = variable("payoff", Function(sigma.sort, Real))

fair = function(coin, Fraction(1, 2))
signed_sum = define(
    "signed_sum",
    [sigma, weight],
    Sum(i, where(sigma(i), weight(i), -weight(i))),
    latex=r"\langle #1, #2 \rangle",
    doc="The sum of the weights, each with a plus sign where sigma holds and a minus elsewhere.",
)
squared_norm = Sum(i, weight(i) ** 2)
total = signed_sum(sigma, weight)

# The moments of a standard normal variable, by their order.
GAUSSIAN_MOMENTS = {2: 1, 4: 3, 6: 15, 8: 105}

signs_are_symmetric = Claim(
    "lib.sign_symmetry",
    title="Flipping a fixed set of random signs leaves their law as it was",
    then=E({sigma: fair}, payoff(function(i, sigma(i) != flipped(i))))
    == E({sigma: fair}, payoff(sigma)),
)
hoeffding_for_signs = Claim(
    "lib.hoeffding.signs",
    title="Hoeffding's inequality for weighted random signs",
    source="Complexity library",
    given=[squared_norm <= v, v > 0, t >= 0],
    then=Pr({sigma: fair}, total >= t) <= exp(-(t**2) / (2 * v)),
)
sign_moments = Claim(
    "lib.sign_moments",
    title="The even moments of weighted random signs, up to the eighth, are at most Gaussian",
    source="Complexity library",
    then=all_of(
        *(
            E({sigma: fair}, total**order) <= moment * squared_norm ** (order // 2)
            for order, moment in GAUSSIAN_MOMENTS.items()
        )
    ),
)
sign_tails = Claim(
    "lib.sign_moments.tails",
    title="The one-sided tail bounds that those moments give",
    given=[squared_norm <= v, t > 0],
    then=all_of(
        *(
            Pr({sigma: fair}, total >= t) <= moment * v ** (order // 2) / (2 * t**order)
            for order, moment in GAUSSIAN_MOMENTS.items()
        )
    ),
)
