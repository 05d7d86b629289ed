"""The gaps between a sample and its ghost, before and after their points are exchanged."""

from verified_rates.logic import (
    Sum,
    function,
)
from verified_rates.theory.complexity.ghost_samples import T, new_S, new_T
from verified_rates.theory.complexity.signs import sigma, signed_sum
from verified_rates.theory.probability import S, i


def gaps(values, low=S, high=T):
    return Sum(i, values(high(i)) - values(low(i)))


def squares(values, low=S, high=T):
    return Sum(i, (values(high(i)) - values(low(i))) ** 2)


def weights(values):
    return function(i, values(S(i)) - values(T(i)))


def exchanging_signs_the_gaps(proof, values):
    signed = gaps(values, new_S, new_T) == signed_sum(sigma, weights(values))
    kept = squares(values, new_S, new_T) == Sum(i, weights(values)(i) ** 2)
    return [proof.pointwise(each, i, only=[]) for each in (signed, kept)]
