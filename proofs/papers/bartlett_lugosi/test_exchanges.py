"""Exchanging the points of two samples at some positions."""

from verified_rates import prove
from verified_rates.logic import E, Sum, exists, function, iid
from verified_rates.tactics.lemmas import expectations, samples
from verified_rates.theory.complexity.signs import fair, sigma
from verified_rates.theory.papers.bartlett_lugosi import symmetrisation
from verified_rates.theory.papers.bartlett_lugosi.setting import T, drawn, phi
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import (
    new_S,
    new_T,
    signed_gap,
    statistic,
)
from verified_rates.theory.probability import I, S, i, mu, z


@prove(symmetrisation.swapping_keeps_the_law, using=["lib.exchange"])
def test_swapping_keeps_the_law(proof):
    after, laws = statistic(new_S, new_T), (iid(mu, I), iid(fair, I))
    proof.averaged(proof.use("lib.exchange"), {sigma: fair})
    past_T = expectations.swapped(*laws, function([sigma, T], after))
    past_S = expectations.swapped(*laws, function([sigma, S], E({T: mu}, after)))
    proof.conclude([proof.rewrite(proof.right(), past_T), past_S])


@prove(symmetrisation.swapping_signs_the_gap)
def test_swapping_signs_the_gap(proof):

    def occurs(first, second):
        return exists(i, first(i) == z) | exists(i, second(i) == z)

    def total(sample):
        return Sum(i, phi(sample(i)))

    proof.same_function(z, occurs(new_S, new_T), occurs(S, T))
    proof.unfold(drawn(S, T))
    proof.unfold(drawn(new_S, new_T))
    same_points = proof.have(drawn(new_S, new_T) == drawn(S, T))
    added = proof.pointwise(total(new_T) + total(new_S) == total(T) + total(S), i)
    signed = proof.pointwise(total(new_T) - total(new_S) == signed_gap(phi), i)
    totals = [samples.total(sample, phi) for sample in (S, T, new_S, new_T)]
    proof.conclude([same_points, added, signed, *totals])
