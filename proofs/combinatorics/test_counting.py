"""Counting points and subsets."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    Product,
    Sum,
    count,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    variable,
    where,
)
from verified_rates.tactics.lemmas import products, samples, sums
from verified_rates.tactics.lemmas.schemas import law, with_one_more
from verified_rates.theory.combinatorics import counting
from verified_rates.theory.combinatorics.counting import (
    allowed,
    c,
    cardinality,
    couple,
    draws,
    is_subset,
    labels,
    nu,
    other,
    points,
    room,
    t,
    targets,
    u,
    y,
)
from verified_rates.theory.setting import i, phi, psi, x

bit = variable("bit", Bool)
fibre = function(x, where(u(x) == y, indicator(points(x)), 0))


def by_fibres():
    return sums.by_fibres(u, function(x, indicator(points(x))))


@prove(counting.image_is_no_larger)
def test_image_is_no_larger(proof):
    proof.pointwise(cardinality(targets) <= Sum([y, x], fibre(x)), y)
    proof.conclude([by_fibres()])


@prove(counting.injection_bounds_count)
def test_injection_bounds_count(proof):
    with proof.assuming(points(x) & (u(x) == y)):
        source, _ = proof.obtain(x, points(x) & (u(x) == y))
    single = proof.have(implies(x != source, fibre(x) == 0))
    one = sums.one_term(fibre, source)
    proof.have(Sum(x, fibre(x)) <= indicator(targets(y)), [one, proof.for_all(x, single)])
    proof.pointwise(Sum([y, x], fibre(x)) <= cardinality(targets), y)
    proof.conclude([by_fibres()])


@prove(counting.pairs_multiply)
def test_pairs_multiply(proof):
    row = count(y, points(x) & targets(y))
    proof.pointwise(row == indicator(points(x)) * cardinality(targets), y)
    proof.pointwise(Sum(x, row) == cardinality(targets) * cardinality(points), x)
    inside = indicator(points(couple.first) & targets(couple.second))
    proof.conclude([sums.over_pairs(function(couple, inside))])


@prove(counting.subset_of_any_size)
def test_subset_of_any_size(proof):

    def matches(subset, model):
        return is_subset(subset, room) & (cardinality(subset) == cardinality(model))

    def one_more(subset, point, outside):
        lemma = products.sum_with_one_more(subset, point, function(x, 1))
        return proof.use(lemma)

    empty, grown = function(x, False), with_one_more(phi, other)
    base = proof.exhibit(labels, matches(labels, empty), empty)
    with proof.assuming(~phi(other) & (cardinality(grown) <= cardinality(room))) as outside:
        larger = one_more(phi, other, outside)
        with proof.assuming(matches(psi, phi), some=[psi]):
            with proof.assuming(is_subset(room, psi)):
                proof.pointwise(cardinality(room) <= cardinality(psi), x)
            spare, outside = proof.obtain(x, room(x) & ~psi(x))
            facts = [outside, larger, one_more(psi, spare, outside)]
            step = proof.exhibit(labels, matches(labels, grown), with_one_more(psi, spare), facts)
    has_match = implies(cardinality(phi) <= cardinality(room), exists(labels, matches(labels, phi)))
    proof.induction(phi, other, has_match, [base, step, larger])
    proof.conclude()


@prove(counting.equal_factors)
def test_equal_factors(proof):
    factor = function(x, where(points(x), c, 1))
    with proof.assuming(c > 0):
        exponent = function(x, log(c) * indicator(points(x)))
        proof.same_function(x, exp(exponent(x)), factor(x))
        proof.pointwise(Sum(x, exponent(x)) == log(c) * cardinality(points), x)
        proof.have(proof.goal, [products.exp_of_sum(exponent)])
    with proof.assuming(c == 0), proof.assuming(points(x), some=[x]):
        counted = sums.above_each_term(function(x, indicator(points(x))))
        proof.have(proof.goal, [counted, products.zero_exactly_with_a_factor(factor)])
    with proof.assuming(c == 0), proof.assuming(~exists(x, points(x))):
        proof.pointwise(cardinality(points) == 0, x)
        proof.same_function(x, factor(x), 1)
        proof.have(proof.goal, [products.of_ones(x)])
    proof.conclude()


@prove(counting.binomial_theorem, using=[counting.equal_factors])
def test_binomial_theorem(proof):
    table = function([x, bit], where(bit, where(points(x), exp(t), 0), 1))
    factor = function(x, table(x, labels(x)))
    with proof.assuming(is_subset(labels, points)):
        alike = proof.same_function(x, factor(x), where(labels(x), exp(t), 1))
        power = proof.use(counting.equal_factors, A=labels, c=exp(t))
        inverse = proof.have(log(exp(t)) == t)
        facts = [alike, power, inverse]
        inside = proof.have(Product(x, factor(x)) == exp(t * cardinality(labels)), facts)
    weight = where(is_subset(labels, points), exp(t * cardinality(labels)), 0)
    outside = products.zero_exactly_with_a_factor(factor)
    terms = proof.same_function(labels, weight, Product(x, factor(x)), [inside, outside])
    factors = proof.same_function(x, Sum(bit, table(x, bit)), where(points(x), 1 + exp(t), 1))
    power = proof.use(counting.equal_factors, c=1 + exp(t))
    proof.conclude([terms, law("distributivity", table), factors, power])


@prove(counting.number_of_subsets, using=[counting.binomial_theorem])
def test_number_of_subsets(proof):
    inside = is_subset(labels, points)
    proof.same_function(labels, where(inside, exp(0 * cardinality(labels)), 0), indicator(inside))
    proof.conclude([proof.use(counting.binomial_theorem, t=0)])


@prove(counting.independent_events)
def test_independent_events(proof):
    factor = function(i, indicator(allowed(i, draws(i))))
    throughout = forall(i, allowed(i, draws(i)))
    with proof.assuming(throughout):
        proof.same_function(i, factor(i), 1)
    facts = [products.of_ones(i), products.zero_exactly_with_a_factor(factor)]
    proof.same_function(draws, indicator(throughout), Product(i, factor(i)), facts)
    table = function([i, x], indicator(allowed(i, x)))
    proof.conclude([samples.independent_factors(nu, table)])
