"""Distinct points of a large set, chosen one at a time, and the growth function's least value."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    Function,
    Sum,
    count,
    exists,
    forall,
    function,
    implies,
    indicator,
    variable,
    variables,
    where,
)
from verified_rates.proofs.combinatorics.labellings import labellings, trace
from verified_rates.tactics.lemmas import (
    sums,
)
from verified_rates.theory.combinatorics.counting import (
    Y,
    cardinality,
    embedding,
    image_is_no_larger,
    labels,
    large_sets_have_room,
    lists_distinct_points,
    points,
    y,
)
from verified_rates.theory.combinatorics.shattering import growth, growth_is_at_least_one, m, traces
from verified_rates.theory.setting import F, X, k, x

done, (new, other) = variable("done", Function(Y, Bool)), variables("new other", Y)
spare, listing = variable("spare", X), variable("listing", embedding.sort)


def fits(among, places):
    one_to_one = forall(
        [y, other], implies(among(y) & among(other) & (places(y) == places(other)), y == other)
    )
    return one_to_one & forall(y, implies(among(y), points(places(y))))


@prove(large_sets_have_room, using=[image_is_no_larger])
def test_large_sets_have_room(proof):
    grown, taken = (
        function(y, done(y) | (y == new)),
        function(x, exists(y, done(y) & (listing(y) == x))),
    )
    base = proof.exhibit(embedding, fits(function(y, False), embedding), listing)
    with proof.assuming(~done(new)), proof.assuming(fits(done, listing), some=[listing]):
        few = [
            proof.use(image_is_no_larger, only=[], A=done, targets=taken, u=listing),
            sums.one_term(function(y, indicator(y == new)), new),
        ]
        few.append(proof.pointwise(cardinality(done) + count(y, y == new) <= Sum(y, 1), y))
        with proof.assuming(forall(x, implies(points(x), taken(x)))) as full:
            crowded = proof.pointwise(cardinality(points) <= cardinality(taken), x, only=[full])
        room = proof.have(
            exists(x, points(x) & ~taken(x)),
            only=[crowded, *few, proof.have(large_sets_have_room.given[0])],
        )
        with proof.assuming(points(spare) & ~taken(spare), some=[spare]):
            longer = proof.exhibit(
                embedding, fits(grown, embedding), function(y, where(y == new, spare, listing(y)))
            )
        step = proof.have(exists(embedding, fits(grown, embedding)), only=[room, longer])
    every = proof.induction(done, new, exists(embedding, fits(done, embedding)), [base, step])
    with proof.assuming(fits(function(y, True), listing), some=[listing]):
        found = proof.exhibit(embedding, lists_distinct_points(embedding, points), listing)
    proof.conclude(only=[found, proof.instance(every, function(y, True))])


@prove(growth_is_at_least_one)
def test_growth_is_at_least_one(proof):
    nowhere = function(x, False)
    shown = function(labels, indicator(labellings(F, nowhere)(labels)))
    one = proof.instance(proof.use(sums.above_each_term(shown), only=[]), trace(F(k), nowhere))
    some = proof.have(traces(F, nowhere) >= 1, only=[one, proof.unfold(traces(F, nowhere))])
    proof.conclude(
        [some, proof.pointwise(cardinality(nowhere) == 0, x, only=[]), proof.unfold(growth(F, m))]
    )
