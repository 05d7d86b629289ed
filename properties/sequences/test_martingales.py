"""Martingales over a few rounds, with laws and stakes that depend on the past."""

from fractions import Fraction

from verified_rates import check
from verified_rates.theory.probability import I, Z
from verified_rates.theory.sequences import martingales

SMALL = {"sizes": {I: (1, 3), Z: 2}, "cases": 10}


def heads(t, S):
    """Pólya's urn: the chance of a 1 grows with the ones so far."""
    return Fraction(1 + sum(S[:t]), 2 + t)


URN = {
    I: 4,
    Z: 2,
    "K": lambda t: lambda S: [1 - heads(t, S), heads(t, S)],
    "D": lambda t: lambda S: [-heads(t, S), 1 - heads(t, S)],
}
# Stake everything on a 1, again and again.
DOUBLING = {
    I: 3,
    Z: 2,
    "K": lambda t: lambda S: ["1/2", "1/2"],
    "D": lambda t: lambda S: [way * all(S[:t]) * 2**t for way in (-1, 1)],
}
RANGES = {**URN, "low": lambda t: lambda S: -heads(t, S), "c": [1] * 4, "v": 4, "x": 1}

test_supermartingale_mean = check(martingales.supermartingale_mean, examples=[URN], **SMALL)
test_ville = check(martingales.ville, examples=[{**DOUBLING, "start": 1, "a": 8}], **SMALL)
test_ville_exponential = check(
    martingales.ville_exponential,
    examples=[{**DOUBLING, "D": lambda t: lambda S: [-3, "2/3"], "x": 2}],
    **SMALL,
)
test_azuma = check(martingales.azuma, examples=[RANGES], **SMALL)
test_azuma_maximal = check(martingales.azuma_maximal, examples=[RANGES], **SMALL)
test_freedman = check(
    martingales.freedman, examples=[{**URN, "b": "4/5", "v": "1/4", "x": "1/2"}], **SMALL
)
