"""A second sample stands in for the expectation, by Cantelli's inequality."""

from verified_rates.logic import Pr, empirical, exists, expectation, function, mean, variance
from verified_rates.theory.papers.bartlett_lugosi.setting import F, P, Pn_ghost, T, chance_of, f
from verified_rates.theory.probability import S, cantelli_for_a_mean, mu, n, z
from verified_rates.theory.setting import HALF


def rarely_strays(proof, sign, v, t, by):
    """With variance at most v ≤ nt², the ghost mean strays by t one way at most half the time."""
    signed = function(z, sign * F(f, z))
    centre = proof.pointwise(expectation(mu, signed) == sign * P, {z: mu})
    ghost = proof.pointwise(mean(T, signed) == sign * Pn_ghost, {z: empirical(T)})
    squares = proof.same_function(
        z, (signed(z) - expectation(mu, signed)) ** 2, (F(f, z) - P) ** 2, [centre]
    )
    spread = proof.have(variance(mu, signed) == variance(mu, F(f)), [squares])
    tail = proof.use(cantelli_for_a_mean, [spread, *by], f=signed, v=v, t=t)
    strays = sign * (Pn_ghost - P) >= t
    same = proof.pointwise(Pr({T: mu}, strays) <= proof.left(tail), {T: mu}, [centre, ghost])
    half = proof.have(v / (v + n * t**2) <= HALF)
    return strays, proof.have(Pr({T: mu}, strays) <= HALF, [tail, same, half], name="Cantelli")


def with_a_ghost(proof, deviates, sign, is_apart, v, t, ratio_grows, by=()):
    """`ratio_grows` shows that the samples are apart on f unless the ghost mean strays."""
    seen = exists(f, is_apart)
    with proof.assuming(deviates, some=[f]):
        strays, rarely = rarely_strays(proof, sign, v, t, by)
        shown = proof.have(strays | is_apart, ratio_grows)
        facts = [proof.have(strays | seen, only=[shown])]
        either = proof.pointwise(Pr({T: mu}, strays) + Pr({T: mu}, seen) >= 1, {T: mu}, facts)
        often = proof.have(Pr({T: mu}, seen) >= HALF, [either, rarely])
    return proof.pointwise(
        chance_of(deviates) <= 2 * Pr({S: mu, T: mu}, seen),
        {S: mu},
        [often],
        name="the deviation shows against the ghost sample",
    )
