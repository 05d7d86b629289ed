"""Subclasses and merged points. Every specification looks only at risks and distances."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    E,
    Function,
    Real,
    expectation,
    function,
    indicator,
    mean,
    smaller,
    variable,
)
from verified_rates.proofs.combinatorics.labellings import agrees_on, realiser
from verified_rates.tactics.lemmas import (
    samples,
)
from verified_rates.theory.combinatorics.counting import points, y
from verified_rates.theory.combinatorics.shattering import shatters, vc_dimension
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    reading_keeps_the_dimension,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.transfer import (
    G,
    cell,
    inside,
    merge,
    merging_changes_nothing,
    own_f,
    own_g,
    specifications,
    subclass,
    subclasses_permit_the_same,
    unmerged,
)
from verified_rates.theory.probability.images import image_law, mapped, mean_under_the_image
from verified_rates.theory.setting import (
    QUARTER,
    F,
    S,
    T,
    chow_loss,
    f,
    g,
    hamming,
    k,
    midpoint,
    mu,
    p,
    phi,
    q,
    x,
    z,
)

bit, w = variable("bit", Bool), variable("w", merge.sort.parts[1])


@prove(subclasses_permit_the_same)
def test_subclasses_permit_the_same(proof):
    with proof.assuming(shatters(subclass, points)):
        index, fits = realiser(proof, subclass, points, phi)
        shown = proof.for_all(
            phi, proof.exhibit(k, agrees_on(points, F(k), phi), inside(index), [fits])
        )
        whole = proof.have(shatters(F, points), only=[shown, proof.unfold(shatters(F, points))])
    dimensions = vc_dimension(subclass), vc_dimension(F)
    facts = [
        proof.have(
            dimensions[0] <= dimensions[1],
            only=[proof.for_all(points, whole), *map(proof.unfold, dimensions)],
        )
    ]
    within = proof.instance(
        proof.below_maximum(hamming(F(f), F(g)), [f, g]), f=inside(own_f), g=inside(own_g)
    )
    facts.append(proof.maximised(within, [own_f, own_g]))
    facts += [proof.have(each, only=[]) for each in proof.parts()[:5]]
    proof.conclude(only=facts)


def losses(functions, cost):
    """What each of the `measures` averages."""
    first, second = functions(f, w.first), functions(g, w.first)
    between = midpoint(functions(f), functions(g))
    power = abs(between(w.first) - indicator(w.second)) ** q
    each = (
        indicator(first != w.second),
        indicator(first != second),
        chow_loss(cost, between, w),
        power,
    )
    return [function(w, loss) for loss in each]


@prove(merging_changes_nothing, using=[mean_under_the_image, reading_keeps_the_dimension])
def test_merging_changes_nothing(proof):
    value = variable("value", Function(w.sort, Real))
    true = proof.use(mean_under_the_image, through=merge, value=value)
    true = proof.have(
        expectation(image_law(mu, merge), value) == E({z: mu}, value(merge(z))), only=[true]
    )
    totals = [
        samples.total(mapped(merge, S), value),
        samples.total(S, function(z, value(merge(z)))),
    ]
    seen = proof.have(
        mean(mapped(merge, S), value) == mean(S, function(z, value(merge(z)))), only=totals
    )
    facts = [proof.instance(true, value=each) for each in losses(G, p)]
    same = [
        proof.for_all([f, g], proof.instance(seen, S=sample, value=each))
        for sample in (S, T)
        for each in losses(G, smaller(p, QUARTER))
    ]
    merged = specifications(G, mapped(merge, S), mapped(merge, T), g, f)
    facts += [
        proof.alike(a, b, same)
        for a, b in zip(merged, specifications(unmerged, S, T, g, f), strict=True)
    ]
    point, lies_there = proof.obtain(x, cell(x) == y)
    plain = {"place": function(y, point), "reading": function([y, bit], bit)}
    back = proof.alike(function([k, y], G(k, cell(point))), G, [proof.for_all(y, lies_there)])
    facts += [
        proof.use(reading_keeps_the_dimension, F=G, place=cell, reading=function([x, bit], bit))
    ]
    facts += [proof.rewrite(proof.use(reading_keeps_the_dimension, F=unmerged, **plain), back)]
    proof.conclude(only=facts)
