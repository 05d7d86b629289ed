"""Sums over labellings, taken in pairs that differ on a fixed set."""

from verified_rates.logic import Function, Real, Sum, forall, function, implies, variable
from verified_rates.tactics.lemmas import sums
from verified_rates.theory.lower_bounds.assouad import neighbour, new, sigma
from verified_rates.theory.setting import x

score = variable("score", Function(sigma.sort, Real))
flipped = variable("flipped", sigma.sort)
flip = function([flipped, sigma], function(x, sigma(x) != flipped(x)))


def _flipping_twice(proof, moved):
    return proof.same_function(x, moved(moved(sigma))(x), sigma(x))


def by_flips(proof):
    """Σ score ≥ 0, if each labelling and its flip score at least 0 together."""
    moved = flip(flipped)
    proof.for_all(sigma, _flipping_twice(proof, moved))
    proof.use(sums.reindexed(moved, moved, score))
    with proof.assuming(forall(sigma, score(sigma) + score(moved(sigma)) >= 0)):
        both = Sum(sigma, score(sigma)) + Sum(sigma, score(moved(sigma)))
        proof.pointwise(both >= 0, sigma)
        return proof.have(Sum(sigma, score(sigma)) >= 0)


def by_neighbours(proof):
    """Σ score ≥ 0, if each labelling without x₁ and the one with it score at least 0 together."""
    alone = function(x, x == new)
    moved, pairing = flip(alone), by_flips(proof)
    together = implies(~sigma(new), score(sigma) + score(neighbour) >= 0)
    with proof.assuming(~sigma(new)):
        proof.same_function(x, moved(sigma)(x), neighbour(x))
    with proof.assuming(forall(sigma, together)) as paired:
        statement = score(sigma) + score(moved(sigma)) >= 0
        without = proof.have(implies(~sigma(new), statement), [proof.instance(paired, sigma)])
        proof.have(
            statement,
            [without, proof.instance(without, sigma=moved(sigma)), _flipping_twice(proof, moved)],
        )
        return proof.use(pairing, flipped=alone)
