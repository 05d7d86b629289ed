"""The means and the variance of a function into [0, 1]."""

from verified_rates.logic import E, empirical, reals, variance
from verified_rates.theory.papers.bartlett_lugosi.setting import F, P, Pn, f
from verified_rates.theory.probability import S, mu, z


def nonnegative_means(proof):
    """P(f) ≥ 0 and Pₙ(f) ≥ 0, for any f and S."""
    laws = [(P, mu), (Pn, empirical(S))]
    return [proof.pointwise(value >= 0, {z: law}) for value, law in laws]


def variance_bound(proof):
    """The variance of f is at most P(1 − P)."""
    (centre,) = reals("centre")
    square = E({z: mu}, (F(f, z) - centre) ** 2)
    expanded = proof.pointwise(square <= (1 - 2 * centre) * P + centre**2, {z: mu})
    return proof.have(variance(mu, F(f)) <= P - P**2, [proof.instance(expanded, centre=P)])
