"""Steps about shattered sets, labellings, and the points that a sample shows."""

from verified_rates.logic import count, exists, forall, function, implies, variable
from verified_rates.theory.combinatorics.counting import cardinality, image_is_no_larger, points
from verified_rates.theory.combinatorics.shattering import d, growth, shatters, traces
from verified_rates.theory.setting import F, i, n, x


def trace(classifier, within):
    """The labelling that a classifier gives a set."""
    point = variable("point", within.sort.parts[0])
    return function(point, within(point) & classifier(point))


def agrees_on(subset, classifier, wanted):
    point = variable("point", subset.sort.parts[0])
    return forall(point, implies(subset(point), classifier(point) == wanted(point)))


def growth_bounds(proof, subset, size):
    """A small set has no more labellings than the growth function, which is not negative."""
    counted = proof.unfold(traces(F, subset))
    bounded = implies(cardinality(subset) <= size, traces(F, subset) <= growth(F, size))
    statement = bounded & (growth(F, size) >= 0) & (traces(F, subset) >= 0)
    return proof.have(statement, [proof.unfold(growth(F, size)), counted])


def realiser(proof, functions, subset, wanted):
    """The index of a function that gives a shattered set the wanted labels, and that it does."""
    unfolded = proof.unfold(shatters(functions, subset))
    every_labelling = proof.have(proof.right(unfolded), [unfolded])
    index = variable("index", functions.sort.parts[0])
    fits = agrees_on(subset, functions(index), wanted)
    return proof.obtain(index, fits, [proof.instance(every_labelling, wanted)])


def labellings(functions, within):
    """The set that `traces` counts."""
    index, labels = variable("index", functions.sort.parts[0]), variable("labels", within.sort)
    return function(labels, exists(index, labels == trace(functions(index), within)))


def shattered_sets_are_small(proof):
    """A shattered set lies within the ones of some function, so it has at most d points."""
    with proof.assuming(shatters(F, points)):
        ones, _ = realiser(proof, F, points, function(x, True))
        proof.pointwise(cardinality(points) <= cardinality(F(ones)), x)
        return proof.have(cardinality(points) <= d)


def few_points_are_seen(proof, point):
    """A sample shows at most n points, where `point` is the one at the position i."""
    seen = function(x, exists(i, point == x))
    proof.use(image_is_no_larger, A=function(i, True), targets=seen, u=function(i, point))
    proof.pointwise(count(i, True) == n, i)
    return proof.have(cardinality(seen) <= n)
