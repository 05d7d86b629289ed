"""Every bound here is one tangent to exp, summed: p·c − p·log(p/q) ≤ q·eᶜ − p."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    E,
    Pr,
    Sum,
    Term,
    all_of,
    binary_kl,
    exp,
    expectation,
    forall,
    function,
    implies,
    independent,
    indicator,
    is_distribution,
    kl,
    kl_term,
    larger,
    log,
    smaller,
    total_variation,
    variable,
    where,
)
from verified_rates.tactics.lemmas import (
    analysis,
    expectations,
    logarithms,
    products,
    resampling,
    sums,
)
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.information.divergences import (
    P,
    Ps,
    Q,
    Qs,
    binary_pinsker,
    bretagnolle_huber,
    change_of_measure,
    channel,
    data_processing,
    donsker_varadhan,
    event,
    finite_and_at_most,
    g,
    gibbs,
    gibbs_posterior,
    kl_of_samples,
    kl_product,
    largest_difference,
    log_sum,
    p,
    pinsker,
    q,
    two_errors,
    weighted_log_sum,
    y,
)
from verified_rates.theory.probability import S, f, hoeffding_lemma, i, mu, z

coin = variable("coin", Bool)
divergence, distance = kl(P, Q), total_variation(P, Q)


def as_sums(proof, *means):
    return [proof.unfold(each) for each in means]


@prove(log_sum)
def test_log_sum(proof):
    top, bottom = Sum(z, f(z)), Sum(z, g(z))
    signs = [proof.instance(proof.use(sums.above_each_term(each)), z) for each in (f, g)]
    signs.append(proof.have((top >= 0) & (bottom >= 0)))
    with proof.assuming(bottom <= 0):
        proof.pointwise(top <= 0, z)
    proof.use(logarithms.variational_at_a_ratio(f(z), g(z), top, bottom))
    proof.pointwise((log(top) - log(bottom)) * top - kl(f, g) <= top / bottom * bottom - top, z)
    proof.conclude()


@prove(weighted_log_sum, using=[log_sum])
def test_weighted_log_sum(proof):
    weighted = {"f": function(z, mu(z) * f(z)), "g": function(z, mu(z) * g(z))}
    logs = [analysis.log_of_product(mu(z), each(z)) for each in (f, g)]
    same = proof.same_function(
        z, kl_term(*(each(z) for each in weighted.values())), mu(z) * kl_term(f(z), g(z)), logs
    )
    means = as_sums(proof, expectation(mu, f), expectation(mu, g), E({z: mu}, kl_term(f(z), g(z))))
    proof.conclude(only=[proof.use(log_sum, **weighted), same, *means])


@prove(gibbs)
def test_gibbs(proof):
    gap = function(z, kl_term(P(z), Q(z)) - P(z) + Q(z))
    halfway = (log(Q(z)) + log(P(z))) / 2
    tangents = [analysis.exp_tangent(log(Q(z)), halfway), analysis.exp_tangent(halfway, log(P(z)))]
    masses = proof.have(all_of(P(z) >= 0, Q(z) >= 0, implies(P(z) > 0, Q(z) > 0)))
    each = proof.have((gap(z) >= 0) & ((gap(z) == 0) == (P(z) == Q(z))), only=[masses, *tangents])
    whole = proof.have(Sum(z, gap(z)) == divergence)
    each = proof.for_all(z, each)
    with proof.assuming(forall(z, P(z) == Q(z))):
        same = proof.pointwise(Sum(z, gap(z)) == 0, z, [each])
    proof.conclude(only=[whole, same, each, proof.use(sums.above_each_term(gap), only=[each])])


@prove(data_processing, using=[weighted_log_sum])
def test_data_processing(proof):
    column, local = function(z, channel(z, y)), function(z, kl_term(P(z), Q(z)))
    ends = [expectation(each, column) for each in (P, Q)]
    turned = [proof.same_function(z, w(z) * column(z), column(z) * w(z), only=[]) for w in (P, Q)]
    means = as_sums(proof, *ends, *(expectation(column, each) for each in (P, Q, local)))
    convex = proof.use(weighted_log_sum, mu=column, f=P, g=Q)
    each = proof.have(
        finite_and_at_most(*ends, Sum(z, column(z) * local(z))), only=[convex, *turned, *means]
    )
    proof.pointwise(Sum(y, kl_term(*ends)) <= Sum([y, z], column(z) * local(z)), y)
    row = proof.pointwise(Sum(y, column(z) * local(z)) == local(z) * Sum(y, channel(z, y)), y)
    proof.pointwise(Sum([z, y], column(z) * local(z)) == divergence, z, [row])
    proof.have(proof.parts()[0], only=[proof.for_all(y, each)])
    proof.conclude([law("fubini", function([y, z], column(z) * local(z)))])


@prove(kl_product)
def test_kl_product(proof):
    joint = [independent(each) for each in (Ps, Qs)]
    ratio = function(z, log(Ps(i, z)) - log(Qs(i, z)))
    factors = [function(i, each(i, S(i))) for each in (Ps, Qs)]
    masses = [resampling.mass_of(each, S) for each in joint]
    with proof.assuming(joint[0](S) > 0):
        seen = proof.have(
            forall(i, factors[0](i) > 0),
            [masses[0], products.zero_exactly_with_a_factor(factors[0])],
        )
        logs = [proof.use(logarithms.of_product(each), [seen]) for each in factors]
        split = proof.pointwise(
            Sum(i, ratio(S(i))) == Sum(i, log(factors[0](i))) - Sum(i, log(factors[1](i))), i
        )
        each = proof.have(
            (joint[1](S) > 0) & (log(joint[0](S)) - log(joint[1](S)) == Sum(i, ratio(S(i)))),
            only=[*logs, *masses, split],
        )
    whole, by_draws = proof.use(logarithms.kl_as_a_mean(*joint)), Sum(i, E({S: Ps}, ratio(S(i))))
    proof.pointwise(proof.right(whole) == by_draws, {S: Ps}, only=[each])
    proof.use(resampling.one_draw(Ps, i, ratio))
    proof.use(logarithms.kl_as_a_mean(Ps(i), Qs(i)))
    proof.pointwise(by_draws == Sum(i, kl(Ps(i), Qs(i))), i)
    proof.conclude([proof.have(proof.parts()[0], only=[proof.for_all(S, each)])])


@prove(kl_of_samples, using=[kl_product])
def test_kl_of_samples(proof):
    proof.conclude(
        only=[
            proof.use(kl_product, P=function(i, P), Q=function(i, Q)),
            sums.constant(i, divergence),
        ]
    )


partition = E({z: Q}, exp(f(z)))


@prove(change_of_measure)
def test_change_of_measure(proof):
    positive = proof.have(partition > 0)
    each = proof.use(logarithms.variational_at_a_ratio(P(z), Q(z), exp(f(z)), partition))
    mean_of_f, whole = Sum(z, P(z) * f(z)), Sum(z, P(z))
    bound = (
        mean_of_f - log(partition) * whole - divergence
        <= 1 / partition * Sum(z, Q(z) * exp(f(z))) - whole
    )
    summed = proof.pointwise(bound, z, only=[each])
    proof.conclude([summed, positive, *as_sums(proof, partition, expectation(P, f))])


@prove(donsker_varadhan, using=[change_of_measure])
def test_donsker_varadhan(proof):
    positive, tilted = proof.have(partition > 0), gibbs_posterior(Q, f)
    valid = proof.have(is_distribution(tilted), as_sums(proof, partition, is_distribution(tilted)))
    with proof.assuming(Q(z) > 0) as seen:
        logs = [
            analysis.log_of_product(tilted(z), partition),
            analysis.log_of_product(Q(z), exp(f(z))),
        ]
        proof.have(
            log(tilted(z)) - log(Q(z)) == f(z) - log(partition), only=[*logs, seen, positive]
        )
    proof.pointwise(
        E({z: tilted}, log(tilted(z)) - log(Q(z))) == expectation(tilted, f) - log(partition),
        {z: tilted},
    )
    proof.conclude(
        [proof.use(change_of_measure), proof.use(logarithms.kl_as_a_mean(tilted, Q), [valid])]
    )


@prove(largest_difference)
def test_largest_difference(proof):
    slack = (Sum(z, P(z)) - Sum(z, Q(z))) / 2
    for happens, compare in (event(z), Term.__le__), (P(z) > Q(z), Term.__eq__):
        first, second = (Sum(z, each(z) * indicator(happens)) for each in (P, Q))
        summed = proof.pointwise(compare(first - second, distance + slack), z, only=[])
        chances = [Pr({z: each}, happens) for each in (P, Q)]
        proof.have(compare(chances[0] - chances[1], distance), [summed, *as_sums(proof, *chances)])
    proof.conclude()


@prove(pinsker, using=[largest_difference, change_of_measure, hoeffding_lemma])
def test_pinsker(proof):
    likelier, rate = function(z, indicator(P(z) > Q(z))), 4 * distance
    facts = [proof.use(hoeffding_lemma, mu=Q, f=likelier, t=rate, low=0, high=1)]
    facts.append(proof.use(change_of_measure, f=function(z, rate * likelier(z))))
    facts += [proof.parts(proof.use(largest_difference))[1], expectations.scaled(P, rate, likelier)]
    squared = proof.have(
        2 * distance**2 <= divergence,
        [*facts, proof.use(logarithms.mean_of_exp(Q, function(z, rate * likelier(z))))],
    )
    proof.conclude(only=[squared])


@prove(binary_pinsker, using=[pinsker, gibbs])
def test_binary_pinsker(proof):
    coins = {"P": function(coin, where(coin, p, 1 - p)), "Q": function(coin, where(coin, q, 1 - q))}
    valid = [
        proof.have(is_distribution(each), [proof.unfold(is_distribution(each))])
        for each in coins.values()
    ]
    same = proof.have(
        (kl(*coins.values()) == binary_kl(p, q)) & (total_variation(*coins.values()) == abs(p - q))
    )
    proof.conclude(
        only=[
            proof.use(pinsker, valid, **coins),
            proof.parts(proof.use(gibbs, valid, **coins))[0],
            same,
        ]
    )


@prove(bretagnolle_huber, using=[log_sum])
def test_bretagnolle_huber(proof):
    ends = [function(z, pick(P(z), Q(z))) for pick in (smaller, larger)]
    facts = [proof.use(log_sum, f=P, g=each) for each in ends]
    proof.pointwise(kl(P, ends[0]) + kl(P, ends[1]) == divergence, z, only=[])
    for each, way in zip(ends, (-1, 1), strict=True):
        summed = proof.pointwise(
            Sum(z, each(z)) == (Sum(z, P(z)) + Sum(z, Q(z))) / 2 + way * distance, z
        )
        facts.append(
            proof.have((Sum(z, each(z)) == 1 + way * distance) & (Sum(z, P(z)) == 1), [summed])
        )
    overlap, cover = (Sum(z, each(z)) for each in ends)
    proof.have(all_of(overlap > 0, cover > 0, -divergence <= log(overlap) + log(cover)))
    squared = proof.have(
        distance**2 <= 1 - exp(-divergence),
        [*facts[2:], analysis.exp_product(log(overlap), log(cover), -divergence)],
    )
    proof.conclude(only=[squared])


@prove(two_errors, using=[bretagnolle_huber, largest_difference, gibbs])
def test_two_errors(proof):
    proof.use(largest_difference, event=function(z, ~event(z)))
    proof.have(distance <= 1 - exp(-divergence) / 2, [proof.use(bretagnolle_huber)])
    proof.conclude([proof.pointwise(Pr({z: P}, ~event(z)) == 1 - Pr({z: P}, event(z)), {z: P})])
