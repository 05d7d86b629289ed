"""In a packing of the star hull, members of nearly the same weight pack the class."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    Function,
    count,
    empirical,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    size,
    variable,
)
from verified_rates.tactics.lemmas import extremes, sums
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
    most,
    pigeonhole,
    place,
    separation,
    weight,
    width,
    window,
)
from verified_rates.theory.setting import F, S, distance, epsilon, f, z

c = variable("c", J)

rank = function(a, count(b, weight(b) <= weight(a)))


@prove(pigeonhole)
def test_pigeonhole(proof):
    everywhere = function(a, True)
    lead = function(a, width * rank(a) - most * weight(a))
    inside = count(b, window)
    own = proof.have(inside >= 1, [proof.use(sums.above_each_term(function(b, indicator(window))))])
    earlier = function(b, weight(b) < weight(a) - width)
    with proof.assuming(forall(b, ~earlier(b))):
        alone = proof.pointwise(rank(a) <= inside, b)
        first = proof.have(lead(a) <= most * width, [alone, own])
    with proof.assuming(earlier(c) & forall(b, implies(earlier(b), weight(b) <= weight(c)))):
        split = proof.pointwise(rank(a) <= inside + rank(c), b)
        falls = proof.have(lead(a) < lead(c), [split, own], name="Step back by one window")
    steps = [proof.for_all(c, falls), extremes.attained_on_a_subset(earlier, weight), first]
    each = proof.have((lead(a) <= most * width) | exists(c, lead(a) < lead(c)), only=steps)
    worst, is_worst = proof.highest(everywhere, lead)
    top, is_top = proof.highest(everywhere, weight)
    whole = proof.pointwise(size(J) <= rank(top), b, only=[is_top])
    bounded = proof.have(lead(top) <= most * width, only=[proof.instance(each, a=worst), is_worst])
    proof.conclude([whole, bounded, proof.instance(own, a=top)])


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
        realised = proof.instance(
            proof.have(proof.right(part), only=[part, proof.have(calls[1])]), labels
        )
        by_whole = proof.have(proof.body(proof.right(whole), labels), [realised])
        shattered = proof.have(calls[0], only=[whole, proof.for_all(labels, by_whole)])
    fewer = proof.have(~calls[1], [shattered])
    apart = distance(empirical(S), family(a), family(b))
    with proof.assuming(abs(weight(a) - weight(b)) <= epsilon / 2):
        close = proof.pointwise(separation <= epsilon**2 / 2 + 2 * apart, {z: empirical(S)})
        packed = proof.have(implies(a != b, apart >= (epsilon / 2) ** 2), [close])
    near = function(b, function([a, width], window)(c, epsilon / 2))
    facts = [proof.for_all(chosen, fewer), proof.for_all([a, b], packed)]
    few = proof.use(haussler, facts, F=family, net=near, epsilon=epsilon / 2)
    ratios = 2 * exp(1) / (epsilon / 2) ** 2, 8 * exp(1) / epsilon**2
    same = proof.have(ratios[0] == ratios[1])
    bound = proof.have(haussler_bound(ratios[0]) == haussler_bound(ratios[1]), only=[same])
    each = proof.have(count(b, near(b)) <= haussler_bound(ratios[1]), only=[few, bound])
    total = proof.use(
        pigeonhole, [proof.for_all(c, each)], most=haussler_bound(ratios[1]), width=epsilon / 2
    )
    proof.conclude(only=[total, proof.have(1 / (epsilon / 2) == 2 / epsilon)])
