"""Sums over the examples (x, y), point by point."""

from verified_rates.logic import Sum, function, pair
from verified_rates.tactics.lemmas import sums
from verified_rates.theory.setting import x, z

BOTH = (True, False)


def at_both_labels(proof, fact):
    return [proof.instance(fact, z=pair(x, label)) for label in BOTH]


def total_by_points(proof, summand, value, *facts):
    """Σ_z summand = value, a combination of sums over the domain."""
    cells = sums.over_pairs(function(z, summand))
    known = [each for fact in facts for each in at_both_labels(proof, fact)]
    by_points = proof.pointwise(proof.right(cells) == value, x, only=known)
    return proof.have(Sum(z, summand) == value, only=[cells, by_points])
