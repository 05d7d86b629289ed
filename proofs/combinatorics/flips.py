"""Flipping one label is a bijection of the labellings."""

from verified_rates.logic import (
    function,
)
from verified_rates.tactics.lemmas import (
    sums,
)
from verified_rates.theory.combinatorics.counting import other
from verified_rates.theory.combinatorics.packings import flip
from verified_rates.theory.setting import psi


def flipping_keeps_the_sum(proof, score, point):
    """Σ score(flip(ψ, point)) = Σ score(ψ)"""
    moved = function(psi, flip(psi, point))
    twice = proof.same_function(other, moved(moved(psi))(other), psi(other), only=[])
    return proof.use(sums.reindexed(moved, moved, score), only=[proof.for_all(psi, twice)])
