"""Markov's inequality under the prior, a change of measure, and convexity."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    all_of,
    binary_kl,
    empirical,
    exp,
    expectation,
    forall,
    function,
    iid,
    implies,
    kl,
    kl_term,
    log,
    mean,
    sqrt,
    variable,
)
from verified_rates.tactics.lemmas import analysis, expectations, logarithms, products, samples
from verified_rates.theory.information.divergences import (
    binary_kl_is_finite,
    binary_pinsker,
    change_of_measure,
    gibbs,
    weighted_log_sum,
)
from verified_rates.theory.information.pac_bayes import (
    C,
    Q,
    catoni,
    complexity,
    delta,
    gain,
    is_posterior,
    loss,
    maurer,
    mcallester,
    pac_bayes,
    pac_bayes_kl,
    prior,
    sample_risk,
    true_risk,
)
from verified_rates.theory.probability import I, S, i, k, mu, n, z

draws, posterior = {S: mu}, {k: Q}
risks = function(k, expectation(mu, loss(k))), function(k, mean(S, loss(k)))
budget = kl(Q, prior) + log(1 / delta)


def in_range(proof, weights, values, by=()):
    point = variable("point", weights.sort.parts[0])
    sides = expectation(weights, values) >= 0, expectation(weights, values) <= 1
    return proof.have(
        all_of(*sides), only=[proof.pointwise(side, {point: weights}, by) for side in sides]
    )


def wherever(proof, tail, premise, conclusion, fact):
    """From `tail`, that all posteriors likely meet the premise, the same of what `fact` infers."""
    events = [forall(Q, implies(is_posterior, each)) for each in (premise, conclusion)]
    with proof.assuming(iid(mu, I)(S) > 0), proof.assuming(events[0]) as always:
        shown = proof.have(implies(is_posterior, conclusion), [proof.instance(always, Q)])
    proof.conclude(
        [
            proof.pointwise(
                Pr(draws, events[0]) <= Pr(draws, events[1]), draws, only=[proof.for_all(Q, shown)]
            )
        ]
    )


@prove(pac_bayes, using=[change_of_measure])
def test_pac_bayes(proof):
    moment, gains = E({k: prior}, exp(gain(k, z))), function(k, gain(k, z))
    proof.pointwise(E({k: prior, z: mu}, exp(gain(k, z))) <= 1, {k: prior})
    with proof.assuming(moment <= 1 / delta), proof.assuming(is_posterior):
        bound = proof.have(
            expectation(Q, gains) <= budget, [proof.use(change_of_measure, P=Q, Q=prior, f=gains)]
        )
    good = forall(Q, implies(is_posterior, expectation(Q, gains) <= budget))
    proof.have(implies(moment <= 1 / delta, good), only=[proof.for_all(Q, bound)])
    proof.pointwise(1 - delta * E({z: mu}, moment) <= proof.right(), {z: mu})
    proof.conclude([expectations.swapped(mu, prior, function([k, z], exp(gain(k, z))))])


@prove(catoni, using=[pac_bayes])
def test_catoni(proof):
    cut = 1 - exp(-C)
    kept = 1 - cut * risks[0](k)
    ranges = in_range(proof, mu, loss(k))
    positive = proof.have(kept > 0, [ranges])
    chord = proof.use(logarithms.exp_below_chord(loss(k, z), -C, 0, -C * loss(k, z)))
    exponent = function(z, -C * loss(k, z) - log(kept))
    split = analysis.exp_product(log(kept), exponent(z), -C * loss(k, z))
    moment = E({z: mu}, exp(exponent(z)))
    one = proof.pointwise(exp(log(kept)) * moment <= kept, {z: mu}, only=[chord, split])
    one = proof.have((moment >= 0) & (moment <= 1), [one, positive])
    gains = function([k, S], Sum(i, exponent(S(i))))
    joint = [
        proof.rewrite(E(draws, exp(gains(k, S))), products.exp_of_sum(function(i, exponent(S(i))))),
        products.of_ones(i),
    ]
    joint += [
        samples.independent_factors(mu, function([i, z], exp(exponent(z)))),
        proof.use(products.monotone(function(i, moment), function(i, 1)), only=[one]),
    ]
    tail = proof.use(
        pac_bayes,
        [proof.have(E(draws, exp(gains(k, S))) <= 1, only=joint)],
        mu=iid(mu, I),
        gain=gains,
    )
    proof.pointwise(gains(k, S) == -C * Sum(i, loss(k, S(i))) - log(kept) * n, i, only=[])
    premise, power = E(posterior, gains(k, S)) <= budget, -C * sample_risk - budget / n
    bound = true_risk <= (1 - exp(power)) / cut
    with proof.assuming(is_posterior & premise):
        logs = E(posterior, log(kept))
        proof.pointwise(
            proof.left(premise) == -C * n * sample_risk - n * logs,
            posterior,
            [samples.total(S, loss(k))],
        )
        proof.pointwise(E(posterior, exp(log(kept))) == 1 - cut * true_risk, posterior)
        proof.use(logarithms.mean_of_exp(Q, function(k, log(kept))))
        shown = proof.have(bound)
    wherever(proof, tail, premise, bound, shown)


@prove(pac_bayes_kl, using=[pac_bayes, maurer, weighted_log_sum])
def test_pac_bayes_kl(proof):
    true, seen = (each(k) for each in risks)
    ranges = [in_range(proof, weights, loss(k)) for weights in (mu, empirical(S))]
    other = function(z, 1 - loss(k, z))
    for w in mu, empirical(S):
        proof.have(expectation(w, other) == 1 - expectation(w, loss(k)))
    with proof.assuming(iid(mu, I)(S) > 0):
        for each in loss(k), other:
            proof.use(logarithms.seen_in_a_sample(mu, each, S))
        finite = proof.have(binary_kl_is_finite(seen, true))
    raw = exp(n * binary_kl(seen, true))
    gains = function([k, S], n * binary_kl(seen, true) - log(2 * sqrt(n)))
    with proof.assuming((true <= 0) | (true >= 1)):
        sure = proof.pointwise(
            E(draws, raw) == 1,
            draws,
            [
                proof.have(
                    implies(binary_kl_is_finite(seen, true), binary_kl(seen, true) == 0), ranges
                )
            ],
        )
    proof.have(E(draws, raw) <= 2 * sqrt(n), [sure, proof.cite(maurer, f=loss(k))])
    proof.pointwise(2 * sqrt(n) * E(draws, exp(gains(k, S))) == E(draws, raw), draws)
    tail = proof.use(pac_bayes, mu=iid(mu, I), gain=gains)
    premise = E(posterior, gains(k, S)) <= budget
    bound = binary_kl_is_finite(sample_risk, true_risk) & (
        binary_kl(sample_risk, true_risk) <= complexity / n
    )
    with proof.assuming(iid(mu, I)(S) > 0), proof.assuming(is_posterior & premise):
        known, facts = [proof.use(finite), *ranges], []
        for f, g in (seen, true), (1 - seen, 1 - true):
            facts.append(
                proof.use(weighted_log_sum, known, mu=Q, f=function(k, f), g=function(k, g))
            )
        flipped = [
            proof.pointwise(E(posterior, 1 - each) == 1 - E(posterior, each), posterior)
            for each in (seen, true)
        ]
        parts = E(posterior, kl_term(seen, true)) + E(posterior, kl_term(1 - seen, 1 - true))
        linear = proof.pointwise(proof.left(premise) == n * parts - log(2 * sqrt(n)), posterior)
        logs = proof.have(
            log(2 * sqrt(n) / delta) == log(2 * sqrt(n)) + log(1 / delta),
            [analysis.log_of_product(2 * sqrt(n), 1 / delta)],
        )
        small = proof.have(parts <= complexity / n, [linear, logs])
        shown = proof.have(bound, only=[facts[0], proof.rewrite(facts[1], *flipped), small])
    wherever(proof, tail, premise, bound, shown)


@prove(mcallester, using=[pac_bayes_kl, binary_pinsker, gibbs])
def test_mcallester(proof):
    premise = binary_kl_is_finite(sample_risk, true_risk) & (
        binary_kl(sample_risk, true_risk) <= complexity / n
    )
    bound = true_risk <= sample_risk + sqrt(complexity / (2 * n))
    each = [in_range(proof, weights, loss(k)) for weights in (mu, empirical(S))]
    with proof.assuming(is_posterior):
        sign = proof.parts(proof.use(gibbs, P=Q, Q=prior))[0]
        proof.have(complexity / (2 * n) >= 0, [sign, proof.have(2 * sqrt(n) / delta >= 1)])
        for values, fact in zip(risks, each, strict=True):
            in_range(proof, Q, values, [fact])
        with proof.assuming(premise):
            near = proof.use(binary_pinsker, p=sample_risk, q=true_risk)
            squared = proof.have((true_risk - sample_risk) ** 2 <= complexity / (2 * n), [near])
            shown = proof.have(bound, only=[squared])
    wherever(proof, proof.use(pac_bayes_kl), premise, bound, shown)
