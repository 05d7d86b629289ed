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
    cosh = proof.use(hoeffding_lemma_for_a_sign, t=t * weight(i))
    each = proof.have((moment >= 0) & (moment <= 1), only=[cosh, proof.unfold(moment)])
    independent = proof.use(samples.product_at_most_one(fair, factor), [proof.for_all(i, each)])
    scores = function(i, score(i, sigma(i)))
    exponent = t * signed_sum(sigma, weight) - t**2 * squared_norm / 2
    linear = proof.pointwise(
        Sum(i, scores(i)) == t * signed_sum(sigma, weight) - t**2 / 2 * squared_norm, i, only=[]
    )
    factored = proof.same_function(
        sigma,
        exp(exponent),
        Product(i, factor(i, sigma(i))),
        only=[linear, products.exp_of_sum(scores)],
    )
    proof.conclude(only=[factored, independent])


@prove(massart, using=[signs_are_subgaussian])
def test_massart(proof):
    draws = {sigma: fair}
    total, norm = signed_sum(sigma, vectors(k)), Sum(i, vectors(k, i) ** 2)
    scale, rate = exp(r**2 / 2), r / u
    exponents = [way * total - way**2 * norm / 2 for way in (rate, -rate)]
    both = exp(exponents[0]) + exp(exponents[1])
    moments = [proof.use(signs_are_subgaussian, t=way, weight=vectors(k)) for way in (rate, -rate)]
    term_of = function(k, indicator(kept(k)) * both)
    averaged = proof.pointwise(
        E(draws, term_of(k))
        == indicator(kept(k)) * (E(draws, exp(exponents[0])) + E(draws, exp(exponents[1]))),
        draws,
        only=[],
    )
    summed = Sum(k, E(draws, term_of(k)))
    counted = proof.pointwise(summed <= 2 * count(k, kept(k)), k, only=[averaged, *moments])

    spread = proof.have(rate**2 * norm <= r**2)
    tangent = proof.have(
        implies(b >= a + r**2 / 2, scale * (1 + a) <= exp(b)),
        only=[analysis.exp_tangent(b, r**2 / 2)],
    )
    lifted = rate * abs(total) - r**2
    tangents = [proof.instance(tangent, a=lifted, b=each) for each in exponents]
    own = proof.have(
        scale * (1 + lifted) <= both, only=[spread, *tangents], name="exp is above its tangent"
    )
    top, is_top = proof.obtain(k, kept(k) & (abs(total) == largest))
    one_term = proof.instance(proof.use(sums.above_each_term(term_of)), top)
    union = proof.pointwise(
        scale * (1 + rate * E(draws, largest) - r**2) <= summed,
        draws,
        only=[proof.instance(own, k=top), is_top, one_term],
        name="The largest term is at most the sum",
    )
    solved = proof.have(implies(scale * (1 + rate * a - r**2) <= scale, a <= u * r))
    proof.conclude([proof.use(solved, [union, counted], a=E(draws, largest))])


@prove(rademacher_of_a_finite_class, using=[signing, sign_moments, signs_are_a_distribution])
def test_rademacher_of_a_finite_class(proof):
    laws = [proof.use(signs_are_a_distribution)]
    signed_law, total = {W: with_signs(mu)}, signed_total(W, table(k))
    weight = function(i, table(k, S(i)))
    norm = proof.pointwise(Sum(i, weight(i) ** 2) <= n, i)
    drawn = signed_total(function(i, pair(S(i), sigma(i) == term(True))), table(k))
    plain = proof.pointwise(drawn == signed_sum(sigma, weight), i, only=[])
    moment = proof.have(
        E({sigma: fair}, drawn**2) <= n,
        only=[
            proof.use(sign_moments, weight=weight),
            norm,
            proof.same_function(sigma, drawn**2, signed_sum(sigma, weight) ** 2, only=[plain]),
        ],
    )
    averaged = proof.pointwise(E({S: mu, sigma: fair}, drawn**2) <= n, {S: mu}, only=[moment])
    joint = proof.use(signing, keep=function(z, True), payoff=function(W, total**2))
    lifted = function(k, total**2 + n)
    squares = proof.pointwise(
        E(signed_law, lifted(k)) == E(signed_law, total**2) + n, signed_law, laws, only=[]
    )
    tangent = proof.have(2 * sqrt(n) * total <= lifted(k), only=[])
    one_term = proof.use(sums.above_each_term(lifted))
    scaled = 2 * sqrt(n) * proof.left()
    each = proof.have(2 * sqrt(n) * total <= Sum(k, lifted(k)), only=[tangent, one_term])
    summed = Sum(k, E(signed_law, lifted(k)))
    union = proof.pointwise(scaled <= summed, signed_law, laws, only=[proof.for_all(k, each)])
    counted = proof.pointwise(summed <= 2 * n * size(H), k, only=[squares, averaged, joint])
    proof.conclude(only=[union, counted])
