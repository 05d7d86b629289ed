"""The VC dimensions and growth functions of Appendix A's classes."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    Pair,
    exists,
    exp,
    function,
    implies,
    log,
    pair,
    reals,
    variable,
    where,
)
from verified_rates.proofs.combinatorics.labellings import (
    agrees_on,
    growth_bounds,
    labellings,
    realiser,
    trace,
)
from verified_rates.theory.combinatorics import counting, shattering
from verified_rates.theory.combinatorics.counting import Y, cardinality, labels, points, targets, y
from verified_rates.theory.combinatorics.shattering import growth, m, shatters, traces, vc_dimension
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics import (
    derived_classes as derived,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    disagreements,
    indices,
    place,
    read_off,
    reading,
)
from verified_rates.theory.setting import Classifier, F, best, k, phi, x, z

G = read_off(F, place, reading)
places = function(x, exists(y, targets(y) & (place(y) == x)))
twin = variable("twin", Y)
bit = variable("bit", Bool)
a, b = reals("a b")


def dimension_bounds(proof, functions, subset):
    """A shattered set is no larger than the VC dimension, which is not negative."""
    dimension = vc_dimension(functions)
    bounded = implies(shatters(functions, subset), cardinality(subset) <= dimension)
    return proof.have(bounded & (dimension >= 0), [proof.unfold(dimension)])


def traces_are_an_image(proof, functions, subset, source, through, preimage):
    """Each labelling of the subset is the value of `through` at its preimage in `source`."""
    index, point = variable("chosen", preimage.sort.parts[0]), variable("at", subset.sort.parts[0])
    labelling = trace(functions(index), subset)
    shown, some = variable("shown", subset.sort), variable("some", source.sort.parts[0])
    proof.same_function(point, through(preimage(index))(point), labelling(point))
    with proof.assuming(shown == labelling, some=[index]):
        proof.exhibit(some, source(some) & (through(some) == shown), preimage(index))
    values = {"A": source, "targets": labellings(functions, subset), "u": through}
    proof.use(counting.image_is_no_larger, **values)
    proof.unfold(traces(functions, subset))
    return proof.have(traces(functions, subset) <= cardinality(source))


@prove(derived.reading_keeps_the_dimension, using=[counting.injection_bounds_count])
def test_reading_keeps_the_dimension(proof):
    with proof.assuming(shatters(G, targets)):
        patterns = function(y, True), function(y, False), function(y, y == twin)
        ones, zeros, single = (realiser(proof, G, targets, each)[1] for each in patterns)
        shared = targets(y) & targets(twin) & (place(y) == place(twin))
        apart = proof.have(implies(shared, y == twin), [ones, zeros, single])
        index, fits = realiser(proof, G, targets, function(y, reading(y, phi(place(y)))))
        agrees = proof.have(agrees_on(places, F(index), phi), [fits, ones, zeros])
        realised = proof.have(exists(k, agrees_on(places, F(k), phi)), [agrees])
        facts = [proof.for_all(phi, realised), proof.unfold(shatters(F, places))]
        proof.have(shatters(F, places), facts, name="F shatters the places")
        facts = [proof.for_all([y, twin], apart)]
        proof.use(counting.injection_bounds_count, facts, A=targets, targets=places, u=place)
    bound = proof.have(
        where(shatters(G, targets), cardinality(targets), 0) <= vc_dimension(F),
        [dimension_bounds(proof, F, places)],
    )
    proof.conclude([proof.for_all(targets, bound), proof.unfold(vc_dimension(G))])


@prove(derived.reading_keeps_the_growth, using=[counting.image_is_no_larger])
def test_reading_keeps_the_growth(proof):
    read = function([labels, y], targets(y) & reading(y, labels(place(y))))
    traces_are_an_image(
        proof, G, targets, labellings(F, places), read, function(k, trace(F(k), places))
    )
    proof.use(counting.image_is_no_larger, A=targets, targets=places, u=place)
    bound = proof.have(
        where(cardinality(targets) <= m, traces(G, targets), 0) <= growth(F, m),
        [growth_bounds(proof, places, m), proof.unfold(traces(F, places))],
    )
    proof.conclude([proof.for_all(targets, bound), proof.unfold(growth(G, m))])


@prove(
    derived.traces_of_disagreements, using=[counting.image_is_no_larger, counting.pairs_multiply]
)
def test_traces_of_disagreements(proof):
    two, seen = variable("two", Pair(Classifier, Classifier)), labellings(F, points)
    traces_are_an_image(
        proof,
        disagreements(F),
        points,
        function(two, seen(two.first) & seen(two.second)),
        function([two, x], two.first(x) != two.second(x)),
        function(indices, pair(trace(F(indices.first), points), trace(F(indices.second), points))),
    )
    proof.use(counting.pairs_multiply, A=seen, targets=seen)
    proof.conclude([proof.unfold(traces(F, points))])


def for_both_error_classes(proof, lemma, rival):
    """F₁ and F₂ read each value off one value of F."""
    is_right, rival_is_right = bit == z.second, rival(z.first) == z.second
    return [
        proof.use(lemma, place=function(z, z.first), reading=function([z, bit], each))
        for each in (~is_right & rival_is_right, is_right & ~rival_is_right)
    ]


@prove(
    derived.growth_of_derived_classes,
    using=[derived.reading_keeps_the_growth, derived.traces_of_disagreements],
)
def test_growth_of_derived_classes(proof):
    pairs = disagreements(F)
    bound = proof.have(
        where(cardinality(points) <= m, traces(pairs, points), 0) <= growth(F, m) ** 2,
        [proof.use(derived.traces_of_disagreements), growth_bounds(proof, points, m)],
    )
    facts = [proof.for_all(points, bound), proof.unfold(growth(pairs, m))]
    proof.have(growth(pairs, m) <= growth(F, m) ** 2, facts)
    proof.conclude(for_both_error_classes(proof, derived.reading_keeps_the_growth, phi))


@prove(
    derived.dimension_of_derived_classes,
    using=[
        derived.reading_keeps_the_dimension,
        derived.traces_of_disagreements,
        shattering.shattered_sets_have_every_trace,
        shattering.growth_is_polynomial,
    ],
)
def test_dimension_of_derived_classes(proof):
    pairs, many, dimension = disagreements(F), cardinality(points), vc_dimension(F)
    dimension_bounds(proof, F, points)
    with proof.assuming(shatters(pairs, points) & (many > 10 * dimension)):
        sauer = proof.use(shattering.growth_is_polynomial, d=many / 10, m=many)
        exponent = many / 10 * (1 + log(many / (many / 10)))
        proof.have(log(many / (many / 10)) == log(10))
        squares = proof.have(implies(2 * a < b, exp(a) ** 2 < exp(b)))
        proof.chain(exp(many * log(2)), name="too many labellings for Sauer's lemma").le(
            traces(pairs, points), [proof.use(shattering.shattered_sets_have_every_trace, F=pairs)]
        ).le(traces(F, points) ** 2, [proof.use(derived.traces_of_disagreements)]).le(
            exp(exponent) ** 2, [sauer, growth_bounds(proof, points, many)]
        ).lt(exp(many * log(2)), [proof.use(squares, a=exponent, b=many * log(2))]).end()
    bound = proof.have(where(shatters(pairs, points), many, 0) <= 10 * dimension)
    facts = [proof.for_all(points, bound), proof.unfold(vc_dimension(pairs))]
    proof.have(vc_dimension(pairs) <= 10 * dimension, facts)
    for_both_error_classes(proof, derived.reading_keeps_the_dimension, F(best))
    proof.conclude()
