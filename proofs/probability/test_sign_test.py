"""The sign test: Chernoff's bound given which terms are nonzero, summed over all such patterns."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    E,
    Function,
    Pr,
    Product,
    Sum,
    count,
    empirical,
    exp,
    expectation,
    forall,
    function,
    mean,
    reals,
    sqrt,
    variable,
    where,
)
from verified_rates.proofs.probability.moments import centre, square
from verified_rates.tactics.lemmas import analysis, products, samples
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory import probability
from verified_rates.theory.probability import I, S, a, f, i, mu, n, t, u, z

r, s = reals("r s")

pattern, bit = variable("pattern", Function(I, Bool)), variable("bit", Bool)
shows_pattern = forall(i, (f(S(i)) != 0) == pattern(i))
chance_of = function(bit, Pr({z: mu}, (f(z) != 0) == bit))
chance_of_pattern = Product(i, chance_of(pattern(i)))
score = function(z, -r * f(z) - r**2 / 2 * f(z) ** 2)
factor = function([bit, z], where((f(z) != 0) == bit, exp(score(z)), 0))


def factors_are_small(proof):
    """Given whether a term is 0, the exponential of its score has a mean of at most 1."""
    up, down = exp(r - r**2 / 2), exp(-r - r**2 / 2)
    proof.use(probability.hoeffding_lemma_for_a_sign, t=r)
    with proof.assuming(bit):
        proof.pointwise(
            expectation(mu, factor(bit)) <= chance_of(bit) - (up - down) / 2 * centre, {z: mu}
        )
    with proof.assuming(~bit):
        proof.pointwise(expectation(mu, factor(bit)) <= chance_of(bit), {z: mu})
    return proof.have(expectation(mu, factor(bit)) <= chance_of(bit))


def chernoff_given_the_pattern(proof):
    """Chernoff's bound at any rate r ≥ 0, among the samples whose nonzero terms are `pattern`."""
    table, total = function([i, z], factor(pattern(i), z)), Sum(i, score(S(i)))
    drawn = function(i, table(i, S(i)))
    with proof.assuming(shows_pattern):
        proof.same_function(i, drawn(i), exp(score(S(i))))
    proof.use(products.monotone(drawn, drawn))
    markov = proof.pointwise(
        exp(s) * Pr({S: mu}, shows_pattern & (total >= s)) <= E({S: mu}, Product(i, drawn(i))),
        {S: mu},
        [products.exp_of_sum(function(i, score(S(i))))],
    )
    with proof.assuming(r >= 0):
        means = function(i, expectation(mu, table(i)))
        proof.instance(factors_are_small(proof), bit=pattern(i))
        ordered = proof.have((means(i) >= 0) & (means(i) <= chance_of(pattern(i))))
        each = products.monotone(means, function(i, chance_of(pattern(i))))
        independent = [samples.independent_factors(mu, table), each, proof.for_all(i, ordered)]
        return proof.have(
            exp(s) * Pr({S: mu}, shows_pattern & (total >= s)) <= chance_of_pattern,
            [markov, *independent],
            name="Chernoff's bound, given which terms are nonzero",
        )


def patterns_exhaust(proof):
    proof.pointwise(Sum(bit, chance_of(bit)) == 1, {z: mu})
    rows = proof.same_function(i, Sum(bit, chance_of(bit)), 1)
    expanded = law("distributivity", function([i, bit], chance_of(bit)))
    return proof.have(Sum(pattern, chance_of_pattern) == 1, [expanded, rows, products.of_ones(i)])


def the_rate_is_best(proof, event, radius, rate):
    """On the event, the scores at the rate that suits the sample's pattern add up to na²."""
    total, second = Sum(i, score(S(i))), mean(S, square)
    linear = proof.pointwise(
        total == -r * Sum(i, f(S(i))) - r**2 / 2 * Sum(i, f(S(i)) ** 2), i, only=[]
    )
    totals = [samples.total(S, f), samples.total(S, square)]
    scored = proof.have(total == n * (-r * mean(S, f) - r**2 / 2 * second), [linear, *totals])
    with proof.assuming((u > 0) & (s >= 0) & (t > s * u)):
        optimal = proof.have(s / u * t - (s / u) ** 2 / 2 * u**2 >= s**2 / 2)
    proof.pointwise(-mean(S, f) <= second, {z: empirical(S)})
    with proof.assuming(shows_pattern & event):
        counted = proof.pointwise(count(i, pattern(i)) == Sum(i, f(S(i)) ** 2), i)
        share = proof.have(count(i, pattern(i)) / n == second, only=[counted, totals[1]])
        positive = proof.have(radius > 0)
        optimal = proof.use(optimal, s=sqrt(2) * a, t=-mean(S, f), u=radius)
        facts = [optimal, positive, share]
        gain = proof.have(-rate * mean(S, f) - rate**2 / 2 * second >= a**2, only=facts)
        large = function(r, total)(rate) >= n * a**2
        return large, proof.have(large, only=[gain, proof.instance(scored, r=rate)])


@prove(probability.sign_test, using=[probability.hoeffding_lemma_for_a_sign])
def test_sign_test(proof):
    event = -mean(S, f) > sqrt(2) * a * sqrt(mean(S, square))
    radius = sqrt(count(i, pattern(i)) / n)
    rate = where(radius > 0, sqrt(2) * a / radius, 0)
    large, reached = the_rate_is_best(proof, event, radius, rate)
    cover = shows_pattern & large
    own = function(i, f(S(i)) != 0)
    with proof.assuming(event):
        proof.exhibit(pattern, cover, own, [proof.instance(reached, pattern=own)])
    covered = proof.union_bound({S: mu}, event, [(pattern, cover)], name="some pattern")
    proof.use(chernoff_given_the_pattern(proof), r=rate, s=n * a**2)
    summed = proof.pointwise(
        exp(n * a**2) * Sum(pattern, Pr({S: mu}, cover)) <= Sum(pattern, chance_of_pattern), pattern
    )
    inverse = analysis.exp_product(n * a**2, -n * a**2, 0)
    proof.conclude([covered, summed, patterns_exhaust(proof), inverse])
