"""Exchanging the points of two samples at some positions."""

from verified_rates import prove
from verified_rates.logic import E, Pair, Sum, exists, function, iid, pair, variable
from verified_rates.tactics.lemmas import expectations, samples, sums
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.complexity.signs import fair, sigma
from verified_rates.theory.papers.bartlett_lugosi import symmetrisation
from verified_rates.theory.papers.bartlett_lugosi.setting import T, drawn, phi
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import (
    new_S,
    new_T,
    signed_gap,
    statistic,
    swapped,
)
from verified_rates.theory.probability import I, S, i, mu, z

both = variable("both", Pair(S.sort, S.sort))
chance = iid(mu, I)


def on_pairs(value):
    return function(both, function([S, T], value)(both.first, both.second))


def as_a_sum(proof, value):
    """E_{S,T} value = Σ over pairs of samples of their chance times the value"""
    outer, inner = E({S: mu, T: mu}, value), E({T: mu}, value)
    weighted = chance(S) * (chance(T) * value)
    row = proof.same_function(
        S,
        chance(S) * inner,
        Sum(T, weighted),
        only=[proof.unfold(inner), sums.scaled(chance(S), function(T, chance(T) * value))],
    )
    facts = [proof.unfold(outer), row, sums.over_pairs(on_pairs(weighted))]
    return proof.have(outer == Sum(both, on_pairs(weighted)(both)), only=facts)


def keeps_the_chance(proof):
    def masses(sample):
        return function(i, mu(sample(i)))

    factors = proof.same_function(i, mu(new_S(i)) * mu(new_T(i)), mu(S(i)) * mu(T(i)), only=[])
    facts = [proof.unfold(chance(sample)) for sample in (S, T, new_S, new_T)]
    facts += [law("product_of_products", masses(a), masses(b)) for a, b in ((S, T), (new_S, new_T))]
    return proof.have(
        chance(new_S) * chance(new_T) == chance(S) * chance(T),
        only=[factors, *facts],
        name="the exchanged samples are as likely",
    )


def undoes_itself(proof, exchange):
    back = proof.same_function(i, swapped(sigma, new_S, new_T)(i), S(i), only=[])
    sides = [
        proof.instance(back, S=both.first, T=both.second),
        proof.instance(back, S=both.second, T=both.first),
    ]
    return proof.have(exchange(exchange(both)) == both, only=sides, name="a bijection")


@prove(symmetrisation.swapping_keeps_the_law)
def test_swapping_keeps_the_law(proof):
    exchange = on_pairs(pair(new_S, new_T))
    before, after = statistic(S, T), statistic(new_S, new_T)
    weighted = on_pairs(chance(S) * (chance(T) * before))
    inverse = proof.for_all(both, undoes_itself(proof, exchange))
    reindexed = proof.use(sums.reindexed(exchange, exchange, weighted), [inverse])
    summands = proof.same_function(
        both,
        weighted(exchange(both)),
        on_pairs(chance(S) * (chance(T) * after))(both),
        only=[proof.instance(keeps_the_chance(proof), S=both.first, T=both.second)],
    )
    draws = {S: mu, T: mu}
    each = proof.have(
        E(draws, before) == E(draws, after),
        only=[as_a_sum(proof, before), as_a_sum(proof, after), reindexed, summands],
        name="for each set of positions",
    )
    averaged = proof.pointwise(
        E(draws, before) == E({sigma: fair, **draws}, after), {sigma: fair}, [each]
    )
    inner = function([sigma, T], after)
    past_T = proof.same_function(
        S,
        E({T: mu, sigma: fair}, after),
        E({sigma: fair, T: mu}, after),
        only=[expectations.swapped(chance, iid(fair, I), inner)],
    )
    past_S = expectations.swapped(chance, iid(fair, I), function([sigma, S], E({T: mu}, after)))
    proof.conclude(only=[averaged, past_T, past_S])


@prove(symmetrisation.swapping_signs_the_gap)
def test_swapping_signs_the_gap(proof):
    def occurs(first, second):
        return exists(i, first(i) == z) | exists(i, second(i) == z)

    def total(sample):
        return Sum(i, phi(sample(i)))

    points = [
        proof.same_function(z, occurs(new_S, new_T), occurs(S, T)),
        proof.unfold(drawn(S, T)),
        proof.unfold(drawn(new_S, new_T)),
    ]
    same_points = proof.have(drawn(new_S, new_T) == drawn(S, T), only=points)
    added = proof.pointwise(total(new_T) + total(new_S) == total(T) + total(S), i)
    signed = proof.pointwise(total(new_T) - total(new_S) == signed_gap(phi), i)
    totals = [samples.total(sample, phi) for sample in (S, T, new_S, new_T)]
    proof.conclude([same_points, added, signed, *totals])
