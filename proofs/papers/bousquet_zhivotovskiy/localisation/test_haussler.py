"""Haussler's bound for an empirical measure: the library's, on the positions of the sample."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    Function,
    exists,
    function,
    implies,
    variable,
)
from verified_rates.proofs.combinatorics.labellings import agrees_on, realiser
from verified_rates.proofs.papers.bousquet_zhivotovskiy.localisation.positions import (
    at_positions,
    distance_as_a_count,
)
from verified_rates.theory.combinatorics import packings as library
from verified_rates.theory.combinatorics.counting import (
    Y,
    cardinality,
    large_sets_have_room,
    lists_distinct_points,
    points,
)
from verified_rates.theory.combinatorics.shattering import shatters, vc_dimension
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    reading_keeps_the_dimension,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.packings import (
    K,
    chosen,
    d,
    haussler,
    place,
)
from verified_rates.theory.setting import F, epsilon, f, g, hamming, n, x

wanted = variable("wanted", Function(K, Bool))


def dimension_is_small(proof):
    """A shattered set of more than d points would hold a shattered tuple."""
    restricted = function([f, place], F(f, chosen(place)))
    whole = shatters(restricted, function(place, True))
    with proof.assuming(shatters(F, points)):
        with proof.assuming(lists_distinct_points(chosen, points), some=[chosen]) as listed:
            index, fits = realiser(
                proof, F, points, function(x, exists(place, (chosen(place) == x) & wanted(place)))
            )
            each = proof.for_all(
                place, proof.have(F(index, chosen(place)) == wanted(place), only=[listed, fits])
            )
            shown = proof.exhibit(
                f, agrees_on(function(place, True), restricted(f), wanted), index, [each]
            )
            absurd = proof.have(
                False, [proof.have(whole, only=[proof.for_all(wanted, shown), proof.unfold(whole)])]
            )
        small = proof.have(
            cardinality(points) <= d, only=[absurd, proof.cite(large_sets_have_room, sorts={Y: K})]
        )
    return proof.have(
        vc_dimension(F) <= d, only=[proof.for_all(points, small), proof.unfold(vc_dimension(F))]
    )


@prove(haussler, using=[library.haussler, large_sets_have_room, reading_keeps_the_dimension])
def test_haussler(proof):
    seen, dimension = at_positions(proof)
    apart = proof.have(
        implies(
            library.net(f) & library.net(g) & (f != g), hamming(seen(f), seen(g)) >= epsilon**2 * n
        ),
        [distance_as_a_count(proof, seen)],
    )
    facts = [dimension, dimension_is_small(proof), proof.for_all([f, g], apart)]
    proof.conclude(only=[proof.use(library.haussler, facts, F=seen, d=d, epsilon=epsilon**2)])
