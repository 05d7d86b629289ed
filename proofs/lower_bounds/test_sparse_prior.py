"""The prior on sparse labellings is a distribution, with at least d/2 ones on average."""

from verified_rates import prove
from verified_rates.logic import (
    Sum,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    variable,
    where,
)
from verified_rates.proofs.lower_bounds.flips import by_neighbours
from verified_rates.tactics.lemmas import products, sums
from verified_rates.theory.combinatorics import counting
from verified_rates.theory.combinatorics.counting import cardinality, is_subset, labels, points
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.lower_bounds.assouad import (
    is_sparse,
    mean_ones,
    neighbour,
    new,
    ones,
    prior,
    prior_is_sparse,
    rare,
    sigma,
    sparse,
    sparse_odds,
    total_weight,
    weight,
)
from verified_rates.theory.setting import phi, x


def one_more(proof):
    """A new point adds 1 to the size."""
    grown = products.sum_with_one_more(sigma, new, function(x, 1))
    return proof.have(implies(~sigma(new), cardinality(neighbour) == ones + 1), [grown])


def room_for_one_more(proof):
    """d is whole, so a smaller size is smaller by at least 1."""
    with proof.assuming(ones < d):
        facts = [proof.use(counting.subset_of_any_size, A=sigma, room=labels)]
        inside, copy = proof.obtain(phi, is_subset(phi, labels) & (cardinality(phi) == ones), facts)
        with proof.assuming(is_subset(labels, inside)):
            full = proof.pointwise(cardinality(labels) <= cardinality(inside), x)
        spare, is_spare = proof.obtain(x, labels(x) & ~inside(x), [full, copy])
        larger = function(x, inside(x) | (x == spare))
        proof.pointwise(cardinality(larger) <= cardinality(labels), x, [copy, is_spare])
        proof.use(one_more(proof), sigma=inside, x_1=spare)
        return proof.have(ones + 1 <= d)


def normalised(proof):
    """The weights are nonnegative and the empty set has weight 1, so they can be normalised."""
    factor, nothing = function(x, where(sigma(x), sparse_odds, 1)), function(x, False)
    proof.use(products.monotone(factor, factor))
    largest = proof.use(sums.above_each_term(weight))
    empty = [
        products.product_at_extremes(function(x, sparse_odds)),
        products.sum_at_extremes(function(x, 1)),
    ]
    proof.have(total_weight >= 1, [proof.instance(largest, nothing), *empty])
    share = proof.have(prior(sigma) == 1 / total_weight * weight(sigma), [proof.unfold(prior)])
    scale = variable("scale", d.sort)
    with proof.assuming(forall(sigma, prior(sigma) == scale * weight(sigma))):
        summed = proof.pointwise(Sum(sigma, prior(sigma)) == scale * total_weight, sigma)
    proof.use(summed, [proof.for_all(sigma, share)], scale=1 / total_weight)
    nonnegative = proof.have(prior(sigma) >= 0)
    facts = [proof.for_all(sigma, nonnegative), proof.unfold(is_distribution(prior))]
    valid = proof.have(is_distribution(prior), facts)
    return valid, share, nonnegative


def prior_of_a_neighbour(proof):
    has_room = points(new) & (ones < d)
    with proof.assuming(~sigma(new)):
        sizes = [one_more(proof), room_for_one_more(proof)]
        proof.have(is_sparse(points, d, neighbour) == sparse & has_room, sizes)
        proof.use(products.product_with_one_more(sigma, new, function(x, sparse_odds)))
        return proof.have(prior(neighbour) == where(has_room, sparse_odds * prior(sigma), 0))


def mean_size(proof):
    """Count each one by the labelling without it: E|σ| ≥ d − E|σ|."""
    free = indicator(points(new) & ~sigma(new))
    rate = where(ones < d, sparse_odds, 0)
    score = function(sigma, prior(sigma) * (indicator(sigma(new)) - rate * free))
    proof.use(by_neighbours(proof), score=score)
    proof.pointwise(Sum([new, sigma], score(sigma)) >= 0, new)
    vacant = Sum(new, free)
    proof.pointwise(
        Sum(new, score(sigma)) == prior(sigma) * ones - prior(sigma) * rate * vacant, new
    )
    proof.pointwise(rare <= ones + vacant, new)
    proof.pointwise(
        Sum([new, sigma], score(sigma)) <= 2 * mean_ones - d * Sum(sigma, prior(sigma)), sigma
    )
    return proof.have(mean_ones >= d / 2, name="the mean size")


@prove(prior_is_sparse, using=[counting.subset_of_any_size])
def test_prior_is_sparse(proof):
    _, _, nonnegative = normalised(proof)
    support = proof.have(implies(prior(sigma) > 0, sparse))
    step = prior_of_a_neighbour(proof)
    facts = [step, nonnegative]
    falls = proof.have(implies(~sigma(new), prior(neighbour) <= sparse_odds * prior(sigma)), facts)
    proof.conclude(
        [proof.for_all(sigma, support), proof.for_all([sigma, new], falls), mean_size(proof)]
    )
