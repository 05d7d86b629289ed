"""(15): swapping the unseen twins leaves the sample as it was, so only the side can be learnt."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Function,
    Sum,
    all_of,
    exists,
    function,
    iid,
    is_distribution,
    log,
    pair,
    smaller,
    sqrt,
    term,
    variable,
)
from verified_rates.proofs.combinatorics.labellings import few_points_are_seen
from verified_rates.proofs.lower_bounds.families import (
    conclude_for_every_learner,
    conclude_for_the_best,
)
from verified_rates.proofs.lower_bounds.flips import by_flips, flip
from verified_rates.proofs.lower_bounds.labels import BOTH
from verified_rates.tactics.lemmas import expectations, sums
from verified_rates.theory.combinatorics import counting
from verified_rates.theory.combinatorics.counting import cardinality
from verified_rates.theory.lower_bounds.assouad import excess_risk, sigma
from verified_rates.theory.lower_bounds.best_learner import (
    bayes_risk_is_attained,
    no_learner_beats_the_bayes_risk,
)
from verified_rates.theory.lower_bounds.testing import overlap_is_a_sum
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds import deterministic as claims
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.deterministic import (
    N,
    constants,
    hard_bias,
    hard_twins,
    law,
    learning_is_testing,
    level,
    phi,
    rate,
    side,
    sides_are_confused,
    sides_overlap,
    t,
    theta,
    twin_family,
    twin_loss,
    twins,
    twins_are_deterministic,
)
from verified_rates.theory.setting import I, delta, epsilon, i, n, x

S = twin_family(epsilon).sample
learner = variable("learner", Function(S.sort, phi.sort))
seen = function(x, exists(i, S(i).first.first == x))
unseen = function(x, ~seen(x))
swapped = flip(unseen, sigma)
chance = function([side, sigma], iid(law, I)(S))
excess = function([side, sigma], excess_risk(law, constants, phi))
TESTING = [twins_are_deterministic, counting.image_is_no_larger, overlap_is_a_sum]


def is_valid(proof, members, described):
    """A family of twins has a prior and laws that are distributions."""
    prior = members.prior
    facts = [sums.constant(theta, prior(theta)), proof.unfold(is_distribution(prior))]
    member = proof.instance(described, side=theta.first, sigma=theta.second)
    each = proof.have(is_distribution(members.laws(theta)), only=[member])
    return proof.have(is_distribution(prior), only=facts), proof.for_all(theta, each)


def both_orders(cost, own_side):
    return cost(own_side, sigma) + cost(own_side, swapped)


def unseen_twins_cost(proof, described):
    """Over both orders, an unseen pair of twins costs any classifier at least the lighter mass."""
    losses = function([side, sigma], Sum(x, twin_loss(True) + twin_loss(False)))
    ranges, few = (
        proof.have((epsilon >= 0) & (epsilon <= 1)),
        few_points_are_seen(proof, S(i).first.first),
    )
    each = proof.have(
        2 * N * excess(side, sigma) >= losses(side, sigma) - N * (1 - epsilon), only=[described]
    )
    facts = [
        few,
        ranges,
        *(
            proof.instance(each, side=one, sigma=order)
            for one in BOTH
            for order in (sigma, swapped)
        ),
    ]
    heads, tails = (both_orders(losses, one) for one in BOTH)
    least = (2 - 2 * epsilon) * Sum(x, 1) - 2 * cardinality(seen)
    for relation in (
        heads >= least,
        tails >= least,
        heads + tails >= 4 * Sum(x, 1) - 4 * cardinality(seen),
    ):
        facts.append(proof.pointwise(relation, x, only=[ranges]))
    heads, tails = (both_orders(excess, one) for one in BOTH)
    return proof.have(
        all_of(heads >= -n / N, tails >= -n / N, heads + tails >= 2 * epsilon - 2 * n / N),
        only=facts,
    )


def swapping_keeps_the_sample(proof):
    other = twins(epsilon, side, swapped)
    drawn = proof.have(seen(S(i).first.first), only=[])
    same = proof.same_function(
        i, other(S(i)), law(S(i)), only=[drawn, proof.unfold(law), proof.unfold(other)]
    )
    chances = chance(side, swapped), chance(side, sigma)
    return proof.have(chances[0] == chances[1], only=[same, *map(proof.unfold, chances)])


def for_each_sample(proof, cost, gain, facts):
    """Summed over the orders, a classifier costs half the gain on what the two sides share."""
    shared = smaller(chance(True, sigma), 1 * chance(False, sigma))
    score = function(
        sigma, sum(chance(each, sigma) * cost(each, sigma) for each in BOTH) - gain / 2 * shared
    )
    signs = proof.have(chance(side, sigma) >= 0, only=[facts[0], expectations.masses(iid(law, I))])
    known = [
        proof.instance(fact, side=each)
        for fact in (swapping_keeps_the_sample(proof), signs)
        for each in BOTH
    ]
    heads, tails = (both_orders(cost, each) for each in BOTH)
    costly = proof.have((heads >= 0) & (tails >= 0) & (heads + tails >= gain), only=facts)
    paired = proof.have(score(sigma) + score(swapped) >= 0, only=[*known, costly])
    summed = proof.use(
        by_flips(proof), only=[proof.for_all(sigma, paired)], score=score, flipped=unseen
    )
    return function(phi, score)(learner(S)), proof.instance(summed, phi=learner(S))


def learning_costs_a_test(proof, family, gain, slack, confused, facts):
    """The mean cost of any learner is at least gain·δ − slack, where the sides overlap by 4δ.

    With the slack added, the costs of two orders are not negative, and those of all four add up
    to the gain. The first of the facts describes the twins.
    """
    cost = function([side, sigma], family.cost(pair(side, sigma), phi) + slack)
    score, each_sample = for_each_sample(proof, cost, gain, facts)
    spread = proof.pointwise(Sum([S, sigma], score(sigma)) >= 0, S, only=[each_sample])
    failure = function(theta, E({S: family.laws(theta)}, family.cost(theta, learner(S))))
    laws = [twins(epsilon, each, sigma) for each in BOTH]
    valid = [proof.instance(facts[0], side=each) for each in BOTH]
    padded = [
        E({S: one}, function(phi, cost(each, sigma))(learner(S)))
        for one, each in zip(laws, BOTH, strict=True)
    ]
    known = [
        *map(proof.unfold, padded),
        proof.use(overlap_is_a_sum, only=valid, mu=laws[0], nu=laws[1], odds=1),
    ]
    first, second, third = map(proof.right, known)
    known.append(
        proof.pointwise(Sum(S, score(sigma)) == first + second - gain / 2 * third, S, only=[])
    )
    for mean_cost, one, each in zip(padded, laws, BOTH, strict=True):
        known.append(
            proof.pointwise(mean_cost == failure(pair(each, sigma)) + slack, {S: one}, valid)
        )
    surplus = function(theta, failure(theta) - (gain * delta - slack))
    both_sides = Sum(sigma, surplus(pair(True, sigma))) + Sum(sigma, surplus(pair(False, sigma)))
    summed = proof.pointwise(
        both_sides >= Sum([S, sigma], score(sigma)),
        sigma,
        only=[*known, confused, proof.have(gain >= 0)],
    )
    share = family.prior(theta)
    average = Sum(theta, share * failure(theta))
    scaled = proof.pointwise(
        average
        == share * Sum(theta, surplus(theta)) + share * (gain * delta - slack) * Sum(theta, 1),
        theta,
        only=[],
    )
    facts = [scaled, sums.over_pairs(surplus), summed, spread]
    return proof.have(average >= gain * delta - slack, only=facts, name="for every learner")


@prove(learning_is_testing, using=[*TESTING, bayes_risk_is_attained])
def test_learning_is_testing(proof):
    family, described = twin_family(epsilon, t), proof.use(twins_are_deterministic)
    facts = [described, unseen_twins_cost(proof, described), proof.have(2 * t <= epsilon - n / N)]
    bound = learning_costs_a_test(
        proof, family, term(1), 0, proof.have(sides_overlap >= 4 * delta), facts
    )
    conclude_for_the_best(proof, family, bound, *is_valid(proof, family, described))


@prove(
    claims.every_learner_is_slow_on_average,
    using=[*TESTING, sides_are_confused, bayes_risk_is_attained, no_learner_beats_the_bayes_risk],
)
def test_every_learner_is_slow_on_average(proof):
    family = twin_family(epsilon)
    with proof.assuming((epsilon > 0) & (4 * n * epsilon**2 == 1) & (16 * delta == 1)):
        proof.have((log(1 / delta) == log(16)) & (epsilon <= 1), [proof.have(1 / delta == 16)])
        described, confused = proof.use(twins_are_deterministic), proof.use(sides_are_confused)
        facts = [described, unseen_twins_cost(proof, described)]
        bound = learning_costs_a_test(proof, family, 2 * epsilon, n / (2 * N), confused, facts)
        valid = is_valid(proof, family, described)
        attained = proof.use(bayes_risk_is_attained, only=valid, **family._asdict())
        least = proof.have(
            family.bayes_risk >= epsilon / 8 - n / (2 * N),
            [attained, proof.instance(bound, learner=family.best_learner)],
        )
        hard = proof.use(
            no_learner_beats_the_bayes_risk,
            valid,
            **family._asdict(),
            learner=family.random_learner,
        )
        member = proof.have(
            claims.is_deterministic(family.laws(theta)),
            only=[proof.instance(described, side=theta.first, sigma=theta.second)],
        )
        is_hard = claims.is_deterministic(family.laws(theta)) & (
            family.cost_on(theta) >= epsilon / 8 - n / (2 * N)
        )
        shown = proof.have(exists(theta, is_hard), only=[least, hard, proof.for_all(theta, member)])
    same = proof.have(claims.mean_bias / 8 == 1 / (16 * sqrt(n)), only=[])
    proof.conclude(
        only=[proof.use(shown, only=[], epsilon=claims.mean_bias, delta=Fraction(1, 16)), same]
    )


def hard_bias_fits(proof):
    squared = proof.have((rate > 0) & (n * rate**2 == log(1 / delta)))
    return squared, proof.have((hard_bias >= 0) & (hard_bias <= 1), [squared])


@prove(claims.deterministic_lower_bound, using=[sides_are_confused, learning_is_testing])
def test_deterministic_lower_bound(proof):
    facts = hard_bias_fits(proof)
    confused = proof.for_all(sigma, proof.use(sides_are_confused, facts, epsilon=hard_bias))
    proof.conclude(
        only=[proof.use(learning_is_testing, [*facts, confused], epsilon=hard_bias, t=level)]
    )


@prove(
    claims.every_learner_is_slow,
    using=[
        twins_are_deterministic,
        claims.deterministic_lower_bound,
        no_learner_beats_the_bayes_risk,
    ],
)
def test_every_learner_is_slow(proof):
    described = proof.use(twins_are_deterministic, only=hard_bias_fits(proof), epsilon=hard_bias)
    member = proof.instance(described, side=theta.first, sigma=theta.second)
    each = proof.have(claims.is_deterministic(hard_twins.laws(theta)), only=[member])
    facts = [*is_valid(proof, hard_twins, described), proof.for_all(theta, each)]
    conclude_for_every_learner(proof, hard_twins, claims.deterministic_lower_bound, *facts)
