"""Sums over a finite sort, and over the examples (x, y) point by point."""

from verified_rates.logic import Sum, forall, function, pair, variable
from verified_rates.tactics.lemmas import sums
from verified_rates.theory.setting import x, z

BOTH = (True, False)


def no_positive_term(proof, name, summand):
    """A sum with no positive term is not positive."""
    with proof.assuming(forall(name, summand <= 0)) as never:
        return proof.pointwise(Sum(name, summand) <= 0, name, only=[proof.instance(never, name)])


def formula(proof, masses):
    """The mass of z, for a law that has an opaque definition."""
    example, unfolded = variable("z", masses.sort.parts[0]), proof.unfold(masses)
    return proof.have(masses(example) == unfolded.conclusion.args[1](example), only=[unfolded])


def at_both_labels(proof, fact):
    return [proof.instance(fact, z=pair(x, label)) for label in BOTH]


def total_by_points(proof, summand, value, *facts):
    """Σ_z summand = value, a combination of sums over the domain."""
    cells = sums.over_pairs(function(z, summand))
    known = [each for fact in facts for each in at_both_labels(proof, fact)]
    by_points = proof.pointwise(cells.conclusion.args[1] == value, x, only=known)
    return proof.have(Sum(z, summand) == value, only=[cells, by_points])
