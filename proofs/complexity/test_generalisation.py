"""Two bounds from McDiarmid's inequality, and one from a union over the kept positions."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Pr,
    Product,
    Sum,
    binomial,
    count,
    empirical,
    exists,
    exp,
    expectation,
    forall,
    function,
    indicator,
    is_distribution,
    is_integer,
    is_natural,
    log,
    mean,
    pair,
    rank,
    replaced,
    sqrt,
    sum_before,
    term,
    variable,
    where,
)
from verified_rates.tactics.lemmas import products, resampling, samples
from verified_rates.theory.combinatorics.binomials import subsets_of_a_size
from verified_rates.theory.complexity.generalisation import (
    M,
    beta,
    chosen,
    compression,
    compression_to_fixed_positions,
    d,
    delta,
    empirical_rademacher,
    epsilon,
    is_stable,
    j,
    largest_gap,
    loss,
    mean_of_largest_gap,
    misleads,
    other,
    overfit,
    rademacher_bound,
    rebuilt,
    stability,
    stability_in_the_mean,
)
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.complexity.symmetrisation import (
    W,
    signed_total,
    signing,
    symmetrisation,
    table,
)
from verified_rates.theory.probability import S, i, k, mu, n, t, z
from verified_rates.theory.probability.independent_draws import mcdiarmid_at_a_confidence

draws, signs, changed = {S: mu}, {sigma: fair}, replaced(S, i, z)
average = empirical_rademacher(table, S)


@prove(mean_of_largest_gap, using=[symmetrisation, signing])
def test_mean_of_largest_gap(proof):
    negated = function([k, z], -table(k, z))
    bound = proof.use(symmetrisation, table=negated, two_sided=False)
    payoff = function(
        W, Max(k, where(False, abs(signed_total(W, negated(k))), signed_total(W, negated(k))))
    )
    joint = proof.use(signing, keep=function(z, False), payoff=payoff)
    drawn = signed_total(function(i, pair(S(i), sigma(i) == term(False))), negated(k))
    plain = signed_sum(sigma, function(i, table(k, S(i))))
    each = proof.have(where(False, abs(drawn), drawn) == plain)
    same = proof.rewrite(proof.left(joint), each)
    scaled = proof.pointwise(n * E(draws, average) == proof.right(same), draws)
    for w in mu, empirical(S):
        proof.for_all(
            k, proof.pointwise(expectation(w, negated(k)) == -expectation(w, table(k)), {z: w})
        )
    gap = mean(S, negated(k)) - expectation(mu, negated(k))
    mirrored = proof.pointwise(proof.left() <= E(draws, Max(k, where(False, abs(gap), gap))), draws)
    proof.conclude(only=[bound, joint, same, scaled, mirrored])


@prove(rademacher_bound, using=[mean_of_largest_gap, mcdiarmid_at_a_confidence])
def test_rademacher_bound(proof):

    def steady(value, by):
        """The maximum over k of a value that one draw moves by at most b."""
        moved = function(S, value)(changed)
        each = proof.for_all(k, proof.have(abs(moved - value) <= 1 / n, by))
        return proof.have(abs(Max(k, moved) - Max(k, value)) <= 1 / n, only=[each])

    gap = steady(
        expectation(mu, table(k)) - mean(S, table(k)),
        [resampling.mean_with_one_replaced(table(k), S, i, z)],
    )
    terms = function([j, z], where(sigma(j), table(k, z), -table(k, z)))
    total = Sum(j, terms(j, S(j)))
    each = proof.for_all(
        k,
        proof.have(
            abs(function(S, total)(changed) - total) <= 1,
            [resampling.sum_with_one_replaced(terms, S, i, z)],
        ),
    )
    ends = [Max(k, function(S, total)(sample)) for sample in (S, changed)]
    valid = proof.have(is_distribution(fair), only=[proof.unfold(is_distribution(fair))])
    near = proof.have(abs(ends[0] - ends[1]) <= 1, only=[each])
    for first, second in ends, ends[::-1]:
        proof.pointwise(E(signs, first) <= E(signs, second) + 1, signs, [valid], only=[near])
    spread = proof.have(abs(-function(S, average)(changed) - -average) <= 1 / n)
    tails = [
        proof.use(
            mcdiarmid_at_a_confidence,
            [proof.for_all([i, S, z], fact)],
            F=function(S, value),
            b=1 / n,
            delta=delta / 2,
        )
        for value, fact in ((largest_gap, gap), (-average, spread))
    ]
    facts = [
        proof.use(mean_of_largest_gap),
        proof.pointwise(E(draws, -average) == -E(draws, average), draws),
    ]
    root = sqrt(log(2 / delta) / (2 * n))
    facts.append(proof.have(1 / n * n * sqrt(log(1 / (delta / 2)) / (2 * n)) == root))
    proof.pointwise(proof.left() <= proof.left(tails[0]) + proof.left(tails[1]), draws)
    proof.conclude()


@prove(stability_in_the_mean)
def test_stability_in_the_mean(proof):
    both, risk, own = {S: mu, z: mu}, E({S: mu, z: mu}, loss(S, z)), E(draws, loss(S, S(i)))
    swapped = proof.use(resampling.exchanged(function(i, mu), i, loss))
    inner = proof.pointwise(E({z: mu}, loss(changed, S(i))) <= loss(S, S(i)) + beta, {z: mu})
    close = proof.pointwise(E(both, loss(changed, S(i))) <= own + beta, draws, only=[inner])
    summed = proof.pointwise(n * risk <= Sum(i, own) + beta * n, i, only=[swapped, close])
    linear = proof.pointwise(
        n * E(draws, overfit) == n * risk - Sum(i, own), draws, only=[samples.total(S, loss(S))]
    )
    proof.conclude(only=[summed, linear])


@prove(stability, using=[stability_in_the_mean, mcdiarmid_at_a_confidence])
def test_stability(proof):
    stable = proof.instance(proof.have(is_stable), i, S, z, other)
    facts = [
        resampling.mean_with_one_replaced(loss(changed), S, i, z),
        proof.have(abs(loss(changed, z) - loss(changed, S(i))) <= M),
    ]
    for weights in mu, empirical(S):
        ends = [expectation(weights, loss(each)) for each in (S, changed)]
        facts += [
            proof.pointwise(first <= second + beta, {other: weights}, only=[stable])
            for first, second in (ends, ends[::-1])
        ]
    step = 2 * beta + M / n
    proof.have(abs(function(S, overfit)(changed) - overfit) <= step, only=facts)
    tail = proof.use(mcdiarmid_at_a_confidence, F=function(S, overfit), b=step)
    facts = [proof.use(stability_in_the_mean), proof.have(step * n == 2 * n * beta + M)]
    proof.conclude([proof.pointwise(proof.left() <= proof.left(tail), draws, only=facts)])


@prove(compression_to_fixed_positions)
def test_compression_to_fixed_positions(proof):
    T, rest = variable("T", S.sort), function(i, ~chosen(i))
    error, fits = Pr({z: mu}, rebuilt(z)), function([i, z], indicator(chosen(i) | ~rebuilt(z)))
    mixed = resampling.spliced(rest, T, S)
    proof.alike(function(S, rebuilt)(mixed), rebuilt)
    event = function(S, indicator(misleads))
    factors = function(i, fits(i, T(i)))
    proof.have(
        indicator(forall(i, factors(i) == 1)) <= Product(i, factors(i)),
        [
            proof.use(
                products.monotone(function(i, indicator(forall(j, factors(j) == 1))), factors)
            ),
            products.constant(i, indicator(forall(j, factors(j) == 1))),
        ],
    )
    inner = proof.pointwise(
        E({T: mu}, event(mixed)) <= indicator(error > epsilon) * E({T: mu}, Product(i, factors(i))),
        {T: mu},
    )
    with proof.assuming(error > epsilon):
        proof.pointwise(expectation(mu, fits(i)) == 1 - indicator(~chosen(i)) * error, {z: mu})
        power = function(i, log(1 - epsilon) * (1 - indicator(chosen(i))))
        proof.use(
            products.monotone(function(i, expectation(mu, fits(i))), function(i, exp(power(i))))
        )
    proof.pointwise(Sum(i, power(i)) == log(1 - epsilon) * (n - count(i, chosen(i))), i)
    given_the_kept = proof.have(
        proof.left(inner) <= proof.right(),
        [products.exp_of_sum(power), samples.independent_factors(mu, fits)],
    )
    again = proof.use(resampling.resampled_on(function(i, mu), rest, event))
    proof.conclude(
        [proof.pointwise(proof.left(again) <= proof.right(), draws, only=[given_the_kept])]
    )


@prove(compression, using=[compression_to_fixed_positions, subsets_of_a_size])
def test_compression(proof):
    members, chance = count(i, chosen(i)), function(t, where(t <= d, (1 - epsilon) ** (n - t), 0))
    small = (members <= d) & misleads
    union = proof.union_bound(draws, exists(chosen, small), [(chosen, small)])
    proof.pointwise(Pr(draws, small) == indicator(members <= d) * Pr(draws, misleads), draws)
    below = function(t, Sum(chosen, where(members < t, chance(members), 0)))
    proof.pointwise(
        proof.right(union) <= below(n), chosen, [proof.use(compression_to_fixed_positions)]
    )
    whole = proof.have(is_integer(members) & is_natural(rank(j)), only=[])
    layer = proof.pointwise(
        below(rank(j) + 1) == below(rank(j)) + chance(rank(j)) * count(chosen, members == rank(j)),
        chosen,
        only=[whole],
    )
    facts = [
        layer,
        proof.use(subsets_of_a_size, [whole], j=rank(j)),
        proof.pointwise(below(0) == 0, chosen, only=[]),
    ]
    terms = where(rank(j) <= d, binomial(n, rank(j)) * (1 - epsilon) ** (n - rank(j)), 0)
    proof.conclude([proof.induction_on_time(t, j, below(t) == sum_before(j, t, terms), facts)])
