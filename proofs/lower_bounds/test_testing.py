"""The overlap of two laws of a sample, and two bounds on it."""

from verified_rates import prove
from verified_rates.logic import Pr, Product, Sum, function, iid, implies, indicator, reals, smaller
from verified_rates.tactics.lemmas import expectations, products, samples, sums
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.lower_bounds import testing
from verified_rates.theory.lower_bounds.testing import (
    change_of_measure,
    likelihood_ratio,
    mean_root,
    nu,
    odds,
    overlap,
    overlap_is_a_sum,
    square,
)
from verified_rates.theory.probability import I, S, i, mu, n, z

a, b, c, t = reals("a b c t")
first, second = iid(mu, I)(S), iid(nu, I)(S)
shared = smaller(first, odds * second)
ratio = likelihood_ratio(mu, nu, S)


def factors(masses):
    return function(i, masses(S(i)))


def total(masses):
    return Sum(S, iid(masses, I)(S))


def is_nonnegative(proof, masses):
    """Nonnegative masses give every sample a nonnegative mass."""
    ordered = products.monotone(factors(masses), factors(masses))
    proof.use(ordered)
    return proof.have(iid(masses, I)(S) >= 0, [proof.unfold(iid(masses, I)(S))])


def total_is_one(proof, masses):
    return proof.have(total(masses) == 1, [expectations.masses(iid(masses, I))])


def total_is_a_power(proof, masses):
    one_draw = Sum(z, masses(z))
    facts = [proof.unfold(iid(masses, I)(S))]
    proof.same_function(S, iid(masses, I)(S), Product(i, masses(S(i))), facts)
    proof.use(products.constant(i, one_draw), [proof.use(sums.nonnegative(masses))])
    facts = [law("distributivity", function([i, z], masses(z)))]
    return proof.have(total(masses) == one_draw**n, facts)


def squares_multiply(proof, root, left, right):
    """If root² ≤ left·right for each draw, then so it is for the sample."""
    low, high = (function(i, u(S(i)) * v(S(i))) for u, v in ((root, root), (left, right)))
    facts = [
        proof.use(products.monotone(low, high)),
        law("product_of_products", factors(root), factors(root)),
        law("product_of_products", factors(left), factors(right)),
    ]
    chances = [iid(masses, I)(S) for masses in (root, left, right)]
    return proof.have(
        chances[0] ** 2 <= chances[1] * chances[2], [*facts, *map(proof.unfold, chances)]
    )


@prove(change_of_measure)
def test_change_of_measure(proof):
    unfolded = proof.unfold(ratio)
    quotients = function(i, proof.body(proof.right(unfolded), i))
    cancelled = proof.same_function(i, nu(S(i)) * quotients(i), mu(S(i)))
    merged = law("product_of_products", factors(nu), quotients)
    proof.conclude([unfolded, cancelled, merged, *map(proof.unfold, (first, second))])


@prove(overlap_is_a_sum, using=[change_of_measure])
def test_overlap_is_a_sum(proof):
    with proof.assuming(second > 0):
        proof.use(change_of_measure, [proof.use(samples.support(nu, S))])
    for each in (mu, nu):
        is_nonnegative(proof, each)
    each = proof.same_function(S, second * smaller(ratio, odds), shared)
    proof.conclude([proof.unfold(overlap(mu, nu, odds))])


@prove(testing.no_test_beats_the_overlap, using=[overlap_is_a_sum])
def test_no_test_beats_the_overlap(proof):
    says = testing.test(S)
    errors = Sum(S, first * indicator(says)) + odds * Sum(S, second * indicator(~says))
    each = proof.pointwise(errors >= Sum(S, shared), S)
    unfolded = map(proof.unfold, (Pr({S: mu}, says), Pr({S: nu}, ~says)))
    proof.conclude([each, proof.use(overlap_is_a_sum), *unfolded])


@prove(testing.overlap_by_affinity, using=[overlap_is_a_sum])
def test_overlap_by_affinity(proof):
    with proof.assuming((a >= 0) & (b >= 0) & (c**2 <= a * b)):
        means = proof.have(smaller(a, b) >= 2 * t * c - t**2 * (a + b))
    for each in (mu, nu):
        is_nonnegative(proof, each)
    facts = [squares_multiply(proof, mean_root, mu, nu)]
    each = proof.use(means, facts, a=first, b=second, c=iid(mean_root, I)(S))
    common = Sum(S, smaller(first, second))
    summed = proof.pointwise(common >= 2 * t * total(mean_root) - t**2 * (total(mu) + total(nu)), S)
    affinity = Sum(z, mean_root(z)) ** n
    total_is_one(proof, mu)
    total_is_one(proof, nu)
    total_is_a_power(proof, mean_root)
    facts = [proof.instance(summed, t=affinity / 2)]
    proof.have(common >= affinity**2 / 2, facts, name="at even odds")
    proof.pointwise(Sum(S, shared) >= odds * common, S)
    proof.conclude([proof.use(overlap_is_a_sum)])


@prove(testing.overlap_by_chi_squared, using=[overlap_is_a_sum])
def test_overlap_by_chi_squared(proof):
    means = proof.have(
        implies(
            (a >= 0) & (c >= 0) & (b**2 <= a * c),
            smaller(a, odds * b) >= odds * b - odds**2 / 4 * c,
        )
    )
    for each in (mu, square):
        is_nonnegative(proof, each)
    squares_multiply(proof, nu, mu, square)
    each = proof.use(means, a=first, b=second, c=iid(square, I)(S))
    proof.pointwise(Sum(S, shared) >= odds * total(nu) - odds**2 / 4 * total(square), S)
    total_is_one(proof, nu)
    total_is_a_power(proof, square)
    proof.conclude([proof.use(overlap_is_a_sum)])
