"""In a packing of the star hull, members of nearly the same weight pack the class."""

from verified_rates import prove
from verified_rates.logic import Bool, Function, count, empirical, exp, function, size, variable
from verified_rates.theory.combinatorics.shattering import shatters
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation import packings
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.packings import (
    J,
    a,
    b,
    chosen,
    haussler,
    haussler_bound,
    member,
    pigeonhole,
    place,
    separation,
    weight,
    width,
    window,
)
from verified_rates.theory.setting import F, S, distance, epsilon, f, z

c = variable("c", J)


@prove(pigeonhole, using=["lib.packing.windows"])
def test_pigeonhole(proof):
    everywhere = function(a, True)
    proof.pointwise(count(a, True) == size(J), a)
    proof.pointwise(count(b, everywhere(b) & window) == count(b, window), b)
    proof.conclude([proof.use("lib.packing.windows", net=everywhere, weight=weight)])


@prove(packings.hull_packing, using=[haussler, pigeonhole])
def test_hull_packing(proof):
    family = function(a, F(member(a)))
    calls = [
        shatters(function([index, place], each(index, chosen(place))), function(place, True))
        for each, index in ((F, f), (family, a))
    ]
    whole, part = (proof.unfold(call) for call in calls)
    labels = variable("labels", Function(place.sort, Bool))
    with proof.assuming(calls[1]):
        realised = proof.instance(proof.have(proof.right(part)), labels)
        by_whole = proof.have(proof.body(proof.right(whole), labels), [realised])
        proof.have(calls[0], [whole, proof.for_all(labels, by_whole)])
    apart = distance(empirical(S), family(a), family(b))
    with proof.assuming(abs(weight(a) - weight(b)) <= epsilon / 2):
        proof.pointwise(separation <= epsilon**2 / 2 + 2 * apart, {z: empirical(S)})
    near = function(b, function([a, width], window)(c, epsilon / 2))
    proof.use(haussler, F=family, net=near, epsilon=epsilon / 2)
    ratios = 2 * exp(1) / (epsilon / 2) ** 2, 8 * exp(1) / epsilon**2
    proof.have(count(b, near(b)) <= haussler_bound(ratios[1]))
    proof.use(pigeonhole, most=haussler_bound(ratios[1]), width=epsilon / 2)
    proof.conclude()
