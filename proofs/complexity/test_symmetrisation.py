"""Symmetrisation: bring in a ghost sample, and swap the two at random positions."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Function,
    Pair,
    Pr,
    Sum,
    expectation,
    function,
    iid,
    indicator,
    mean,
    pair,
    variable,
    where,
)
from verified_rates.tactics.lemmas import expectations, samples
from verified_rates.theory.complexity.signs import coin, fair, sigma
from verified_rates.theory.complexity.symmetrisation import (
    W,
    merging,
    pairing,
    product_is_a_distribution,
    product_law,
    signed_total,
    signing,
    supremum,
    symmetrisation,
    table,
    two_sided,
)
from verified_rates.theory.probability import I, S, Z, i, k, moments_of_a_mean, mu, n, z

ghost = variable("T", S.sort)
both, drawn = variable("V", Function(I, Pair(Z, Z))), variable("v", Pair(Z, Z))


def gap(first, second):
    return Sum(i, table(k, first(i)) - table(k, second(i)))


def halves(couples):
    return function(i, couples(i).first), function(i, couples(i).second)


def signed(sample, signs):
    return signed_total(function(i, pair(sample(i), signs(i))), table(k))


def ghost_sample(proof):
    """The true mean is the mean over a second sample, and a supremum is convex."""
    deviation = mean(S, table(k)) - expectation(mu, table(k))
    difference = gap(S, ghost)
    totals = [Sum(i, table(k, each(i))) for each in (S, ghost)]
    proof.pointwise(difference == totals[0] - totals[1], i)
    facts = [*(samples.total(each, table(k)) for each in (S, ghost))]
    means = n * mean(S, table(k)) - n * E({ghost: mu}, mean(ghost, table(k)))
    centre = E({ghost: mu}, difference)
    proof.pointwise(centre == means, {ghost: mu}, facts)
    proof.use(moments_of_a_mean, f=table(k))
    bound = E({ghost: mu}, supremum(difference))
    proof.pointwise(centre <= bound, {ghost: mu})
    with proof.assuming(two_sided):
        proof.pointwise(-centre <= bound, {ghost: mu})
    each = proof.have(n * where(two_sided, abs(deviation), deviation) <= bound)
    return proof.pointwise(
        n * E({S: mu}, supremum(deviation)) <= E({S: mu}, bound),
        {S: mu},
        [proof.for_all(k, each)],
        name="A ghost sample",
    )


def random_swaps(proof):
    """Swapping within the pairs at random leaves their law as it was."""
    target = variable("w", drawn.sort)
    weights = product_law(mu, mu)
    swap = function(
        [drawn, coin],
        pair(where(coin, drawn.first, drawn.second), where(coin, drawn.second, drawn.first)),
    )
    hit = swap(drawn, coin) == target
    ends = target, pair(target.second, target.first)
    chance = Pr({drawn: weights, coin: fair}, hit)
    either = proof.pointwise(
        chance
        == (Pr({drawn: weights}, drawn == ends[0]) + Pr({drawn: weights}, drawn == ends[1])) / 2,
        {drawn: weights},
        [expectations.over_booleans(fair, function(coin, indicator(hit)))],
    )
    masses = [expectations.point_mass(weights, end) for end in ends]
    same = proof.same_function(target, chance, weights(target), [either, *masses])
    value = function(both, supremum(gap(*halves(both))))
    swapped = gap(*halves(function(i, swap(both(i), sigma(i)))))
    merges = proof.use(merging, mu=weights, nu=fair, merge=swap, payoff=value)
    statement = E({both: weights}, value(both)) == E(
        {both: weights, sigma: fair}, supremum(swapped)
    )
    return swapped, proof.have(statement, [merges, same], name="Random swaps")


@prove(
    symmetrisation, using=[moments_of_a_mean, merging, pairing, signing, product_is_a_distribution]
)
def test_symmetrisation(proof):
    weights = product_law(mu, mu)
    proof.use(product_is_a_distribution, nu=mu)
    swapped_gap, _ = random_swaps(proof)
    first, second = halves(both)
    signs = [function(i, sigma(i) == side) for side in (True, False)]
    parts = [signed(first, signs[0]), signed(second, signs[1])]
    split = proof.pointwise(swapped_gap == parts[0] + parts[1], i)
    facts = [proof.for_all(k, split)]
    proof.have(supremum(swapped_gap) <= supremum(parts[0]) + supremum(parts[1]), facts)
    averages = [function(S, E({sigma: fair}, supremum(signed(S, each)))) for each in signs]
    separate = function(both, averages[0](first) + averages[1](second))
    proof.pointwise(
        E({both: weights, sigma: fair}, supremum(swapped_gap))
        <= E({both: weights}, separate(both)),
        {both: weights, sigma: fair},
        name="Each half has its own signs",
    )
    for value in (function(both, supremum(gap(first, second))), separate):
        proof.use(pairing, nu=mu, payoff=value)
    rest = E({ghost: mu}, averages[1](ghost))
    spread = E({S: mu, ghost: mu}, averages[0](S) + averages[1](ghost))
    inner = expectations.added(iid(mu, I), function(ghost, averages[0](S)), averages[1])
    fixed = expectations.constant(iid(mu, I), averages[0](S))
    facts = [inner, fixed]
    proof.pointwise(spread - E({S: mu}, averages[0](S)) == E({S: mu}, rest), {S: mu}, facts)
    value = function(W, supremum(signed_total(W, table(k))))
    for side in (True, False):
        proof.use(signing, keep=function(z, side), payoff=value)
    proof.have(E({S: mu}, rest) == rest, [expectations.constant(iid(mu, I), rest)])
    proof.conclude([ghost_sample(proof)])
