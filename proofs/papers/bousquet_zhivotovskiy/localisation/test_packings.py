"""In a packing of the star hull, members of nearly the same weight pack the class."""

from verified_rates import prove
from verified_rates.logic import (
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
from verified_rates.logic.terms import open_binder
from verified_rates.proofs.maxima import highest
from verified_rates.tactics.lemmas import extremes, sums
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
    separation,
    shatters_no_tuple,
    weight,
    width,
    window,
)
from verified_rates.theory.setting import F, S, distance, epsilon, z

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
    worst, is_worst = highest(proof, everywhere, lead)
    top, is_top = highest(proof, everywhere, weight)
    whole = proof.pointwise(size(J) <= rank(top), b, only=[is_top])
    bounded = proof.have(lead(top) <= most * width, only=[proof.instance(each, a=worst), is_worst])
    proof.conclude([whole, bounded, proof.instance(own, a=top)])


def subclass(proof, whole, part):
    """A labelling that a member of the family gives is one that the class gives."""
    labels, by_part = open_binder(part.conclusion.args[1].args[0])
    by_whole = whole.conclusion.args[1].args[0](labels)
    index, _ = open_binder(by_part.args[0].args[0])
    with proof.assuming(by_whole.args[0]) as none:
        missed = proof.for_all(index, proof.instance(none, member(index)))
    return proof.for_all(labels, proof.have(implies(by_part, by_whole), only=[missed]))


@prove(packings.hull_packing, using=[haussler, pigeonhole])
def test_hull_packing(proof):
    family = function(a, F(member(a)))
    calls = [open_binder(shatters_no_tuple(each).args[0])[1].args[0] for each in (F, family)]
    unshattered = proof.have(~calls[0])
    bodies = [proof.unfold(call) for call in calls]
    fewer = proof.have(~calls[1], only=[unshattered, *bodies, subclass(proof, *bodies)])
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
