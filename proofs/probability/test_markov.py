"""The inequalities of Markov and Cantelli, and the union bound."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Product,
    Sum,
    expectation,
    function,
    iid,
    implies,
    mean,
    variable,
    where,
)
from verified_rates.tactics.lemmas import products, samples
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory import probability
from verified_rates.theory.probability import I, S, a, b, deviation, f, i, mu, n, t, v, z

j, position = variable("j", I), variable("position", I)
sample_mean = function(S, mean(S, f))
centred = function(z, f(z) - expectation(mu, f))


@prove(probability.markov)
def test_markov(proof):
    proof.pointwise(t * Pr({z: mu}, f(z) >= t) <= expectation(mu, f), {z: mu})
    proof.conclude()


@prove(probability.markov_for_a_mean, using=[probability.markov, probability.moments_of_a_mean])
def test_markov_for_a_mean(proof):
    proof.use(probability.markov, mu=iid(mu, I), f=sample_mean)
    proof.conclude([proof.use(probability.moments_of_a_mean)])


test_union_bound = prove(probability.union_bound)


def unbiased(proof):
    by_draws = Sum(i, E({S: mu}, f(S(i))))
    proof.pointwise(n * E({S: mu}, mean(S, f)) == by_draws, {S: mu}, [samples.total(S, f)])
    proof.pointwise(by_draws == n * expectation(mu, f), i, [samples.one_draw(mu, i, f)])
    return proof.have(E({S: mu}, mean(S, f)) == expectation(mu, f))


def uncorrelated(proof):
    """When f has mean 0, E f(S(i))·f(S(j)) is its second moment for j = i, and otherwise 0."""
    pair_moment = E({S: mu}, f(S(i)) * f(S(j)))
    at_i, at_j = (function([position, z], where(position == w, f(z), 1)) for w in (i, j))
    table = function([position, z], at_i(position, z) * at_j(position, z))
    factors = [function(position, each(position, S(position))) for each in (at_i, at_j)]
    single = [law("product_of_one_factor", function(position, f(S(position))), w) for w in (i, j)]
    product = Product(position, table(position, S(position)))
    facts = [law("product_of_products", *factors), *single]
    merged = proof.pointwise(pair_moment == E({S: mu}, product), {S: mu}, facts)
    with proof.assuming(i != j):
        vanishing = proof.pointwise(expectation(mu, table(i)) == expectation(mu, f), {z: mu})
    zero = products.zero_exactly_with_a_factor(function(position, expectation(mu, table(position))))
    facts = [merged, samples.independent_factors(mu, table), vanishing, zero]
    apart = proof.have(implies(i != j, pair_moment == 0), facts)
    together = samples.one_draw(mu, i, function(z, f(z) ** 2))
    return proof.have(
        pair_moment == where(j == i, E({z: mu}, f(z) ** 2), 0),
        [apart, together],
        name="different draws are uncorrelated",
    )


def variances_add(proof):
    """When f has mean 0, its sum over the sample has n times its second moment."""
    total, second = Sum(i, f(S(i))), E({z: mu}, f(z) ** 2)
    pairs = Sum([i, j], E({S: mu}, f(S(i)) * f(S(j))))
    with proof.assuming(expectation(mu, f) == 0):
        proof.pointwise(total**2 == Sum([i, j], f(S(i)) * f(S(j))), [i, j])
        proof.pointwise(E({S: mu}, total**2) == pairs, {S: mu})
        each = proof.same_function(
            j, E({S: mu}, f(S(i)) * f(S(j))), where(j == i, second, 0), [uncorrelated(proof)]
        )
        row = law("sum_of_one_term", function(j, second), i)
        proof.pointwise(pairs == n * second, i, [each, row])
        return proof.have(E({S: mu}, total**2) == n * second)


@prove(probability.moments_of_a_mean)
def test_moments_of_a_mean(proof):
    shifted = proof.pointwise(E({z: mu}, f(z) - a) == expectation(mu, f) - a, {z: mu})
    proof.use(variances_add(proof), [proof.instance(shifted, a=expectation(mu, f))], f=centred)
    total = Sum(i, centred(S(i)))
    proof.pointwise(total == Sum(i, f(S(i))) - n * expectation(mu, f), i)
    proof.have(total == n * deviation, [samples.total(S, f)])
    proof.pointwise(n**2 * E({S: mu}, deviation**2) == E({S: mu}, total**2), {S: mu})
    proof.conclude([unbiased(proof)])


@prove(probability.cantelli)
def test_cantelli(proof):
    tail, spread = Pr({z: mu}, f(z) - a >= t), E({z: mu}, (f(z) - a) ** 2)
    with proof.assuming(b >= 0):
        shifted = proof.pointwise(
            (t + b) ** 2 * tail <= spread + 2 * b * (expectation(mu, f) - a) + b**2,
            {z: mu},
            name="Markov's inequality for (f − a + b)²",
        )
    proof.use(shifted, a=expectation(mu, f), b=v / t)
    proof.have(v >= 0)
    proof.conclude()


@prove(probability.cantelli_for_a_mean, using=[probability.cantelli, probability.moments_of_a_mean])
def test_cantelli_for_a_mean(proof):
    moments = proof.use(probability.moments_of_a_mean)
    tail = proof.use(probability.cantelli, mu=iid(mu, I), f=sample_mean, v=v / n)
    rescaled = proof.have(v / n / (v / n + t**2) == v / (v + n * t**2))
    proof.conclude([tail, moments, rescaled])
