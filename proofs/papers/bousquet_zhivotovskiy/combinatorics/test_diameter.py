"""The combinatorial diameter, against abstentions and against the VC dimension."""

from verified_rates import prove
from verified_rates.logic import Max, exists, function, size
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


@prove(claims.disagreements_le_diameter)
def test_disagreements_le_diameter(proof):
    farthest = Max(g, hamming(F(f), F(g)))
    proof.conclude([proof.chain(hamming(F(f), F(g))).le(farthest).le(diameter(F)).end()])


@prove(claims.abstention_count_le_diameter, using=[claims.disagreements_le_diameter])
def test_abstention_count_le_diameter(proof):
    same = proof.pointwise(proof.left() == hamming(F(f), F(g)), x, name="abstentions")
    proof.conclude(only=[same, proof.use(claims.disagreements_le_diameter)])


@prove(claims.vc_dimension_le_diameter, using=[claims.disagreements_le_diameter])
def test_vc_dimension_le_diameter(proof):
    with proof.assuming(shatters(F, points)):
        ones, all_one = realiser(proof, F, points, function(x, True))
        zeros, all_zero = realiser(proof, F, points, function(x, False))
        apart = proof.pointwise(
            cardinality(points) <= hamming(F(ones), F(zeros)), x, [all_one, all_zero]
        )
        bound = proof.have(
            cardinality(points) <= diameter(F),
            only=[apart, proof.use(claims.disagreements_le_diameter, f=ones, g=zeros)],
            name="a shattered set is a set of disagreements",
        )
    positive = proof.have(diameter(F) >= 0, [proof.use(claims.disagreements_le_diameter)])
    proof.conclude([proof.for_all(points, bound), positive, proof.unfold(vc_dimension(F))])


def dimension_is_d(proof):
    """No more than d points are shattered, and any d are."""
    small = shattered_sets_are_small(proof)
    wanted = trace(phi, labels)
    fewer = proof.pointwise(cardinality(wanted) <= cardinality(labels), x, only=[])
    index, is_wanted = proof.obtain(k, F(k) == wanted, [fewer])
    fits = proof.have(agrees_on(labels, F(index), phi), only=[is_wanted])
    realised = proof.have(exists(k, agrees_on(labels, F(k), phi)), only=[fits])
    shattered = proof.have(
        shatters(F, labels), only=[proof.for_all(phi, realised), proof.unfold(shatters(F, labels))]
    )
    facts = [proof.for_all(points, small), shattered, proof.have(d == cardinality(labels))]
    return proof.have(vc_dimension(F) == d, only=[*facts, proof.unfold(vc_dimension(F))], name="VC")


def diameter_is_twice_d(proof):
    """Two functions disagree only at their ones, which can be disjoint."""
    ones = cardinality(F(f)) + cardinality(F(g))
    close = proof.have(
        hamming(F(f), F(g)) <= 2 * d, [proof.pointwise(hamming(F(f), F(g)) <= ones, x, only=[])]
    )
    at_most = proof.have(diameter(F) <= 2 * d, only=[proof.for_all([f, g], close)])
    rest = function(x, ~labels(x))
    room = proof.pointwise(cardinality(rest) + cardinality(labels) == size(X), x, only=[])
    with proof.assuming(size(X) >= 2 * d):
        others, disjoint = proof.obtain(
            phi,
            is_subset(phi, rest) & (cardinality(phi) == cardinality(labels)),
            [proof.use(counting.subset_of_any_size, [room], A=labels, room=rest)],
        )
        first, is_first = proof.obtain(k, F(k) == labels)
        second, is_second = proof.obtain(k, F(k) == others, [disjoint])
        apart = proof.pointwise(
            cardinality(labels) + cardinality(others) <= hamming(F(first), F(second)),
            x,
            only=[disjoint, is_first, is_second],
        )
        facts = [
            at_most,
            apart,
            disjoint,
            proof.use(claims.disagreements_le_diameter, f=first, g=second),
        ]
        return proof.have(
            diameter(F) == 2 * d,
            only=[*facts, proof.have(d == cardinality(labels))],
            name="diameter",
        )


@prove(claims.at_most_d_ones, using=[claims.disagreements_le_diameter, counting.subset_of_any_size])
def test_at_most_d_ones(proof):
    proof.conclude(only=[dimension_is_d(proof), diameter_is_twice_d(proof)])
