"""The edges of the one-inclusion graph, by induction on the directions.

Along a new direction each edge has a heavier and a lighter end. The heavier ends shatter no more
than the whole, and the lighter ends one point fewer.
"""

from verified_rates import prove
from verified_rates.logic import (
    Real,
    Sum,
    count,
    exists,
    forall,
    function,
    implies,
    indicator,
    larger,
    smaller,
    variable,
    where,
)
from verified_rates.proofs.combinatorics.flips import flipping_keeps_the_sum
from verified_rates.proofs.combinatorics.labellings import agrees_on
from verified_rates.tactics.lemmas import (
    sums,
)
from verified_rates.theory.combinatorics import packings, shattering
from verified_rates.theory.combinatorics.counting import (
    cardinality,
    is_subset,
    labels,
    other,
    points,
)
from verified_rates.theory.combinatorics.packings import (
    edges_along,
    few_edges,
    flip,
    support_shatters,
)
from verified_rates.theory.setting import X, phi, psi, x

weight, d = variable("v", packings.weight.sort), variable("k", Real)
directions, new = variable("directions", points.sort), variable("new", X)
heavier = function(phi, larger(weight(phi), weight(flip(phi, new))))
lighter = function(phi, smaller(weight(phi), weight(flip(phi, new))))


def with_new(subset):
    return function(other, subset(other) | (other == new))


def total(weights):
    return Sum(phi, weights(phi))


def edges(weights, among):
    return Sum(x, indicator(among(x)) * edges_along(weights, x))


def is_thin(weights, among, limit):
    shattered = is_subset(points, among) & support_shatters(weights, points)
    small = forall(points, implies(shattered, cardinality(points) <= limit))
    return forall(phi, weights(phi) >= 0) & small


def bound(among):
    return implies(is_thin(weight, among, d), edges(weight, among) <= 2 * d * total(weight))


def shows(weights, subset, labelling):
    return (weights(labelling) > 0) & agrees_on(subset, labelling, labels)


def no_directions(proof):
    nowhere = function(x, False)
    with proof.assuming(is_thin(weight, nowhere, d)) as thin:
        with proof.assuming(weight(psi) > 0, some=[psi]):
            shown = proof.for_all(labels, proof.exhibit(phi, shows(weight, nowhere, phi), psi))
            empty = proof.pointwise(cardinality(nowhere) == 0, x, only=[])
            unfolded = proof.unfold(support_shatters(weight, nowhere))
            shattered = proof.have(support_shatters(weight, nowhere), only=[shown, unfolded])
            signed = proof.have(d >= 0, only=[thin, shattered, empty])
        none = proof.pointwise(edges(weight, nowhere) == 0, x, only=[])
        room = proof.pointwise(0 <= d * total(weight), phi, only=[signed, thin])
        fact = proof.have(edges(weight, nowhere) <= 2 * d * total(weight), only=[none, room])
    return proof.for_all([weight, d], fact)


def shattered_by_the_whole(proof, ends, larger_set):
    """What these ends shatter without the new point, the whole shatters as `larger_set`."""
    with proof.assuming(~points(new) & support_shatters(ends, points)) as known:
        some = proof.have(
            exists(phi, shows(ends, points, phi)),
            only=[known, proof.unfold(support_shatters(ends, points))],
        )
        with proof.assuming(shows(ends, points, psi), some=[psi]) as end:
            either = shows(weight, larger_set, psi) | shows(weight, larger_set, flip(psi, new))
            fits = proof.have(either, only=[end, proof.have(~points(new), only=[known])])
            found = proof.have(exists(phi, shows(weight, larger_set, phi)), only=[fits])
        each = proof.for_all(
            labels, proof.have(exists(phi, shows(weight, larger_set, phi)), only=[some, found])
        )
        whole = support_shatters(weight, larger_set)
        return proof.have(whole, only=[each, proof.unfold(whole)])


def ends_are_thin(proof, thin):
    signs = proof.have(forall(phi, weight(phi) >= 0), only=[thin])
    with proof.assuming(is_subset(points, directions)):
        outside = proof.have(~points(new))
        alone = sums.one_term(function(x, indicator(x == new)), new)
        split = cardinality(with_new(points)) == cardinality(points) + count(x, x == new)
        grows = proof.pointwise(split, x, only=[outside])
        small = []
        for ends, subset, limit in (heavier, points, d), (lighter, with_new(points), d - 1):
            facts = [outside, grows, alone, thin, shattered_by_the_whole(proof, ends, subset)]
            facts.append(proof.have(is_subset(subset, with_new(directions))))
            small.append(
                proof.have(
                    implies(support_shatters(ends, points), cardinality(points) <= limit),
                    only=facts,
                )
            )
    return [
        proof.have(is_thin(ends, directions, limit), only=[signs, proof.for_all(points, fact)])
        for ends, limit, fact in zip((heavier, lighter), (d, d - 1), small, strict=True)
    ]


def edges_are_shared(proof):
    """Sorting the ends along the new direction loses no edge in any other."""
    commute = proof.same_function(
        other, flip(flip(phi, new), x)(other), flip(flip(phi, x), new)(other), only=[]
    )
    edge = function(phi, smaller(weight(phi), weight(flip(phi, x))))
    both = edges_along(weight, x) + Sum(phi, edge(flip(phi, new)))
    ends = edges_along(heavier, x) + edges_along(lighter, x)
    facts = [
        proof.pointwise(both <= ends, phi, only=[commute]),
        flipping_keeps_the_sum(proof, edge, new),
    ]
    each = proof.have(2 * edges_along(weight, x) <= ends, only=facts)
    along_new = function(x, where(x == new, edges_along(weight, x), 0))
    old = edges(heavier, directions) + edges(lighter, directions)
    summed = proof.pointwise(
        2 * edges(weight, with_new(directions)) <= old + 2 * Sum(x, along_new(x)), x, [each]
    )
    return proof.have(
        2 * edges(weight, with_new(directions)) <= old + 2 * total(lighter),
        only=[summed, sums.one_term(along_new, new)],
    )


@prove(few_edges)
def test_few_edges(proof):
    statement = forall([weight, d], bound(directions))
    sorted_ends = total(heavier) + total(lighter) == total(weight) + Sum(
        phi, weight(flip(phi, new))
    )
    masses = [
        proof.pointwise(sorted_ends, phi, only=[]),
        flipping_keeps_the_sum(proof, weight, new),
    ]
    with proof.assuming(~directions(new)), proof.assuming(statement) as known:
        with proof.assuming(is_thin(weight, with_new(directions), d)) as thin:
            facts = [edges_are_shared(proof), *masses]
            for ends, limit, fact in zip(
                (heavier, lighter), (d, d - 1), ends_are_thin(proof, thin), strict=True
            ):
                facts.append(proof.use(proof.instance(known, ends, limit), only=[fact]))
            step = proof.have(
                edges(weight, with_new(directions)) <= 2 * d * total(weight),
                only=facts,
                name="one more direction",
            )
        step = proof.for_all([weight, d], step)
    everywhere = function(x, True)
    every = proof.induction(directions, new, statement, [no_directions(proof), step])
    plain = proof.pointwise(
        Sum(x, edges_along(packings.weight, x)) == edges(packings.weight, everywhere), x, only=[]
    )
    proof.conclude(
        only=[plain, proof.use(proof.instance(every, everywhere, packings.weight, shattering.d))]
    )
