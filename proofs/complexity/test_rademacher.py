"""Rademacher averages of finitely many vectors, from exponential and second moments."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Product,
    Sum,
    count,
    exp,
    function,
    implies,
    indicator,
    pair,
    reals,
    size,
    sqrt,
    term,
    where,
)
from verified_rates.tactics.lemmas import analysis, products, samples, sums
from verified_rates.theory.complexity.rademacher import (
    kept,
    largest,
    massart,
    r,
    rademacher_of_a_finite_class,
    signs_are_subgaussian,
    t,
    u,
    vectors,
)
from verified_rates.theory.complexity.signs import (
    coin,
    fair,
    sigma,
    sign_moments,
    signed_sum,
    squared_norm,
    weight,
)
from verified_rates.theory.complexity.symmetrisation import (
    W,
    signed_total,
    signing,
    signs_are_a_distribution,
    table,
    with_signs,
)
from verified_rates.theory.probability import H, S, hoeffding_lemma_for_a_sign, i, k, mu, n, z

a, b = reals("a b")


@prove(signs_are_subgaussian, using=[hoeffding_lemma_for_a_sign])
def test_signs_are_subgaussian(proof):
    score = function([i, coin], t * where(coin, weight(i), -weight(i)) - (t * weight(i)) ** 2 / 2)
    factor = function([i, coin], exp(score(i, coin)))
    moment = E({coin: fair}, factor(i, coin))
    proof.use(hoeffding_lemma_for_a_sign, t=t * weight(i))
    proof.have((moment >= 0) & (moment <= 1), [proof.unfold(moment)])
    proof.use(samples.product_at_most_one(fair, factor))
    scores = function(i, score(i, sigma(i)))
    exponent = t * signed_sum(sigma, weight) - t**2 * squared_norm / 2
    proof.pointwise(Sum(i, scores(i)) == t * signed_sum(sigma, weight) - t**2 / 2 * squared_norm, i)
    facts = [products.exp_of_sum(scores)]
    proof.same_function(sigma, exp(exponent), Product(i, factor(i, sigma(i))), facts)
    proof.conclude()


@prove(massart, using=[signs_are_subgaussian])
def test_massart(proof):
    draws = {sigma: fair}
    total, norm = signed_sum(sigma, vectors(k)), Sum(i, vectors(k, i) ** 2)
    scale, rate = exp(r**2 / 2), r / u
    exponents = [way * total - way**2 * norm / 2 for way in (rate, -rate)]
    both = exp(exponents[0]) + exp(exponents[1])
    for way in (rate, -rate):
        proof.use(signs_are_subgaussian, t=way, weight=vectors(k))
    term_of = function(k, indicator(kept(k)) * both)
    proof.pointwise(
        E(draws, term_of(k))
        == indicator(kept(k)) * (E(draws, exp(exponents[0])) + E(draws, exp(exponents[1]))),
        draws,
    )
    summed = Sum(k, E(draws, term_of(k)))
    counted = proof.pointwise(summed <= 2 * count(k, kept(k)), k)
    facts = [analysis.exp_tangent(b, r**2 / 2)]
    tangent = proof.have(implies(b >= a + r**2 / 2, scale * (1 + a) <= exp(b)), only=facts)
    lifted = rate * abs(total) - r**2
    for each in exponents:
        proof.instance(tangent, a=lifted, b=each)
    own = proof.have(scale * (1 + lifted) <= both, name="exp is above its tangent")
    top, _ = proof.obtain(k, kept(k) & (abs(total) == largest))
    proof.instance(proof.use(sums.above_each_term(term_of)), top)
    union = proof.pointwise(
        scale * (1 + rate * E(draws, largest) - r**2) <= summed,
        draws,
        [proof.instance(own, k=top)],
        name="The largest term is at most the sum",
    )
    solved = proof.have(implies(scale * (1 + rate * a - r**2) <= scale, a <= u * r))
    proof.conclude([proof.use(solved, [union, counted], a=E(draws, largest))])


@prove(rademacher_of_a_finite_class, using=[signing, sign_moments, signs_are_a_distribution])
def test_rademacher_of_a_finite_class(proof):
    proof.use(signs_are_a_distribution)
    signed_law, total = {W: with_signs(mu)}, signed_total(W, table(k))
    weight = function(i, table(k, S(i)))
    proof.pointwise(Sum(i, weight(i) ** 2) <= n, i)
    drawn = signed_total(function(i, pair(S(i), sigma(i) == term(True))), table(k))
    proof.pointwise(drawn == signed_sum(sigma, weight), i)
    proof.have(
        E({sigma: fair}, drawn**2) <= n,
        [
            proof.use(sign_moments, weight=weight),
            proof.same_function(sigma, drawn**2, signed_sum(sigma, weight) ** 2),
        ],
    )
    proof.pointwise(E({S: mu, sigma: fair}, drawn**2) <= n, {S: mu})
    proof.use(signing, keep=function(z, True), payoff=function(W, total**2))
    lifted = function(k, total**2 + n)
    proof.pointwise(E(signed_law, lifted(k)) == E(signed_law, total**2) + n, signed_law)
    proof.use(sums.above_each_term(lifted))
    scaled = 2 * sqrt(n) * proof.left()
    each = proof.have(2 * sqrt(n) * total <= Sum(k, lifted(k)))
    summed = Sum(k, E(signed_law, lifted(k)))
    proof.pointwise(scaled <= summed, signed_law, [proof.for_all(k, each)])
    proof.pointwise(summed <= 2 * n * size(H), k)
    proof.conclude()
