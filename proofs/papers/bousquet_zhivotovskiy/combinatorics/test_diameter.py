"""The combinatorial diameter, against abstentions and against the VC dimension."""

from verified_rates import prove
from verified_rates.logic import exists, function, size
from verified_rates.proofs.combinatorics.labellings import (
    agrees_on,
    realiser,
    shattered_sets_are_small,
    trace,
)
from verified_rates.theory.combinatorics import counting
from verified_rates.theory.combinatorics.counting import cardinality, is_subset, labels, points
from verified_rates.theory.combinatorics.shattering import d, shatters, vc_dimension
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics import diameter as claims
from verified_rates.theory.setting import F, X, diameter, f, g, hamming, k, phi, x

test_disagreements_le_diameter = prove(claims.disagreements_le_diameter)


@prove(claims.abstention_count_le_diameter, using=[claims.disagreements_le_diameter])
def test_abstention_count_le_diameter(proof):
    proof.pointwise(proof.left() == hamming(F(f), F(g)), x, name="abstentions")
    proof.conclude([proof.use(claims.disagreements_le_diameter)])


@prove(claims.vc_dimension_le_diameter, using=[claims.disagreements_le_diameter])
def test_vc_dimension_le_diameter(proof):
    with proof.assuming(shatters(F, points)):
        ones, _ = realiser(proof, F, points, function(x, True))
        zeros, _ = realiser(proof, F, points, function(x, False))
        proof.pointwise(cardinality(points) <= hamming(F(ones), F(zeros)), x)
        bound = proof.have(
            cardinality(points) <= diameter(F),
            [proof.use(claims.disagreements_le_diameter, f=ones, g=zeros)],
            name="a shattered set is a set of disagreements",
        )
    proof.conclude([proof.for_all(points, bound), proof.unfold(vc_dimension(F))])


def dimension_is_d(proof):
    """No more than d points are shattered, and any d are."""
    small = shattered_sets_are_small(proof)
    wanted = trace(phi, labels)
    proof.pointwise(cardinality(wanted) <= cardinality(labels), x)
    index, _ = proof.obtain(k, F(k) == wanted)
    fits = proof.have(agrees_on(labels, F(index), phi))
    realised = proof.have(exists(k, agrees_on(labels, F(k), phi)), [fits])
    facts = [proof.for_all(phi, realised), proof.unfold(shatters(F, labels))]
    proof.have(shatters(F, labels), facts)
    facts = [proof.for_all(points, small), proof.unfold(vc_dimension(F))]
    return proof.have(vc_dimension(F) == d, facts, name="VC")


def diameter_is_twice_d(proof):
    """Two functions disagree only at their ones, which can be disjoint."""
    ones = cardinality(F(f)) + cardinality(F(g))
    facts = [proof.pointwise(hamming(F(f), F(g)) <= ones, x)]
    close = proof.have(hamming(F(f), F(g)) <= 2 * d, facts)
    at_most = proof.have(diameter(F) <= 2 * d, [proof.for_all([f, g], close)])
    rest = function(x, ~labels(x))
    proof.pointwise(cardinality(rest) + cardinality(labels) == size(X), x)
    with proof.assuming(size(X) >= 2 * d):
        others, disjoint = proof.obtain(
            phi,
            is_subset(phi, rest) & (cardinality(phi) == cardinality(labels)),
            [proof.use(counting.subset_of_any_size, A=labels, room=rest)],
        )
        first, _ = proof.obtain(k, F(k) == labels)
        second, _ = proof.obtain(k, F(k) == others)
        apart = proof.pointwise(
            cardinality(labels) + cardinality(others) <= hamming(F(first), F(second)), x
        )
        return proof.have(
            diameter(F) == 2 * d,
            [
                at_most,
                apart,
                disjoint,
                proof.use(claims.disagreements_le_diameter, f=first, g=second),
                proof.have(d == cardinality(labels)),
            ],
            name="diameter",
        )


@prove(claims.at_most_d_ones, using=[claims.disagreements_le_diameter, counting.subset_of_any_size])
def test_at_most_d_ones(proof):
    proof.conclude([dimension_is_d(proof), diameter_is_twice_d(proof)])
