"""Weighted sums of random signs: their symmetry, their tails and their even moments."""

from math import comb

import sympy

from verified_rates import prove
from verified_rates.logic import (
    E,
    Function,
    Pr,
    Real,
    Sum,
    all_of,
    exp,
    function,
    iid,
    indicator,
    reals,
    variable,
    where,
)
from verified_rates.tactics.lemmas import products, sums
from verified_rates.tactics.lemmas.schemas import with_one_more
from verified_rates.theory import probability
from verified_rates.theory.complexity import signs
from verified_rates.theory.complexity.signs import (
    GAUSSIAN_MOMENTS,
    coin,
    fair,
    flipped,
    payoff,
    sigma,
    signed_sum,
    squared_norm,
    total,
    weight,
)
from verified_rates.theory.probability import I, i, t, v

subset, newcomer = variable("subset", sigma.sort), variable("newcomer", I)
a, b = reals("a b")

signed = function([i, coin], where(coin, weight(i), -weight(i)))
flip = function([flipped, sigma], function(i, sigma(i) != flipped(i)))


@prove(signs.signs_are_symmetric)
def test_signs_are_symmetric(proof):
    moved, chance = flip(flipped), iid(fair, I)
    proof.same_function(i, moved(moved(sigma))(i), sigma(i))
    weighted = function(sigma, chance(sigma) * payoff(sigma))
    reindexed = proof.use(sums.reindexed(moved, moved, weighted))
    for each in (sigma, moved(sigma)):
        proof.unfold(chance(each))
    same = proof.same_function(sigma, chance(sigma) * payoff(moved(sigma)), weighted(moved(sigma)))
    proof.conclude([reindexed, same, *map(proof.unfold, proof.sides())])


@prove(
    signs.hoeffding_for_signs, using=[probability.chernoff, probability.hoeffding_lemma_for_a_sign]
)
def test_hoeffding_for_signs(proof):
    rate = t / v
    score = function([i, coin], rate * signed(i, coin) - (rate * weight(i)) ** 2 / 2)
    moment, scored = E({coin: fair}, exp(score(i, coin))), Sum(i, score(i, sigma(i)))
    proof.use(probability.hoeffding_lemma_for_a_sign, t=rate * weight(i))
    proof.for_all(i, proof.have(moment <= 1, [proof.unfold(moment)]))
    level = t**2 / (2 * v)
    proof.use(probability.chernoff, mu=fair, score=score, t=level)
    proof.pointwise(scored == rate * total - rate**2 / 2 * squared_norm, i)
    proof.pointwise(
        Pr({sigma: fair}, total >= t) <= Pr({sigma: fair}, scored >= level), {sigma: fair}
    )
    proof.conclude()


def partial_sum(members, coins=sigma):
    return Sum(i, where(members(i), signed(i, coins(i)), 0))


def partial_norm(members):
    return Sum(i, where(members(i), weight(i) ** 2, 0))


def moment(members, order):
    return E({sigma: fair}, partial_sum(members) ** order)


def at_most_gaussian(moments, norm):
    return all_of(
        *(
            moments[order] <= factor * norm ** (order // 2)
            for order, factor in GAUSSIAN_MOMENTS.items()
        )
    )


def binomial(order, powers, extra):
    """The mean of (x ± extra)^order, given the even powers of x."""
    terms = (comb(order, k) * extra ** (order - k) * powers[k] for k in range(2, order + 1, 2))
    return sum(terms, extra**order)


def moments_of(members):
    return {order: moment(members, order) for order in GAUSSIAN_MOMENTS}


def one_more_sign(proof, order):
    """Flipping the new sign cancels its odd powers."""
    larger = with_one_more(subset, newcomer)
    only_new = function(i, i == newcomer)
    mirrored = flip(only_new, sigma)
    unmoved = proof.pointwise(partial_sum(subset, mirrored) == partial_sum(subset), i)
    grown = [
        products.sum_with_one_more(subset, newcomer, function(i, signed(i, each(i))))
        for each in (sigma, mirrored)
    ]
    old, new = partial_sum(subset), weight(newcomer)
    one, other = partial_sum(larger), partial_sum(larger, mirrored)
    # For any function, so that the solver meets no high power while it splits cases.
    power = variable("power", Function(Real, Real))
    either = proof.have(
        power(one) + power(other) == power(old + new) + power(old - new), [unmoved, *grown]
    )
    even_powers = {k: a**k for k in GAUSSIAN_MOMENTS}
    cancels = proof.have(
        (a + b) ** order + (a - b) ** order == 2 * binomial(order, even_powers, b), only=[]
    )
    symmetric = proof.use(
        signs.signs_are_symmetric, flipped=only_new, payoff=function(sigma, one**order)
    )
    expanded = proof.pointwise(
        moment(larger, order) + E({sigma: fair}, other**order)
        == 2 * binomial(order, moments_of(subset), new),
        {sigma: fair},
        only=[
            proof.instance(either, power=function(a, a**order)),
            proof.instance(cancels, a=old, b=new),
        ],
    )
    return proof.have(
        moment(larger, order) == binomial(order, moments_of(subset), new),
        only=[symmetric, expanded],
        name=f"one more sign, for the power {order}",
    )


def gaussian_step(proof, order):
    """The bound on a moment survives one more sign, of weight b, when the norm so far is a."""
    bounds = {k: factor * a ** (k // 2) for k, factor in GAUSSIAN_MOMENTS.items()}
    slack = GAUSSIAN_MOMENTS[order] * (a + b**2) ** (order // 2) - binomial(order, bounds, b)
    _, expanded = proof.derive(sympy.expand, slack, only=[])
    with proof.assuming(a >= 0) as nonnegative:
        room = proof.have(slack >= 0, only=[expanded, nonnegative])
    return proof.use(room, a=partial_norm(subset), b=weight(newcomer))


@prove(signs.sign_moments, using=[signs.signs_are_symmetric])
def test_sign_moments(proof):
    squares, summands = function(i, weight(i) ** 2), function(i, signed(i, sigma(i)))
    larger, nothing, everything = (
        with_one_more(subset, newcomer),
        function(i, False),
        function(i, True),
    )
    holds = function(subset, at_most_gaussian(moments_of(subset), partial_norm(subset)))
    norms, totals = products.sum_at_extremes(squares), products.sum_at_extremes(summands)
    start, steps, end = [norms], [], [norms]
    for order, factor in GAUSSIAN_MOMENTS.items():
        full = E({sigma: fair}, total**order)
        start.append(proof.pointwise(moment(nothing, order) == 0, {sigma: fair}, [totals]))
        end.append(proof.pointwise(moment(everything, order) == full, {sigma: fair}, [totals]))
        with proof.assuming(~subset(newcomer) & holds(subset)):
            facts = [one_more_sign(proof, order), gaussian_step(proof, order)]
            facts.append(products.sum_with_one_more(subset, newcomer, squares))
            steps.append(
                proof.have(
                    moment(larger, order) <= factor * partial_norm(larger) ** (order // 2), facts
                )
            )
    empty = proof.have(holds(nothing), start)
    every_subset = proof.induction(subset, newcomer, holds(subset), [empty, *steps])
    proof.conclude([proof.instance(every_subset, everything), *end])


@prove(signs.sign_tails, using=[signs.signs_are_symmetric, signs.sign_moments])
def test_sign_tails(proof):
    everything = function(i, True)
    opposite = signed_sum(flip(everything, sigma), weight)
    negated = proof.pointwise(opposite == -total, i)
    upper, lower = (Pr({sigma: fair}, side >= t) for side in (total, opposite))
    symmetric = proof.use(
        signs.signs_are_symmetric, flipped=everything, payoff=function(sigma, indicator(total >= t))
    )
    moments, bounds = proof.use(signs.sign_moments), []
    for order, factor in GAUSSIAN_MOMENTS.items():
        power = E({sigma: fair}, total**order)
        markov = proof.pointwise(t**order * (upper + lower) <= power, {sigma: fair}, [negated])
        wider = proof.have(squared_norm ** (order // 2) <= v ** (order // 2))
        scaled = proof.have(
            2 * t**order * upper <= factor * v ** (order // 2),
            only=[markov, symmetric, moments, wider],
        )
        bounds.append(proof.have(upper <= factor * v ** (order // 2) / (2 * t**order), [scaled]))
    proof.conclude(only=bounds)
