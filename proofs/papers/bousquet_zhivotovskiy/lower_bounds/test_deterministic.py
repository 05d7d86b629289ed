"""(15): swapping the unseen twins leaves the sample as it was, so only the side can be learnt."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Function,
    Sum,
    exists,
    function,
    iid,
    indicator,
    is_distribution,
    log,
    pair,
    smaller,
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

family = twin_family(epsilon, t)
S = family.sample
learner = variable("learner", Function(S.sort, phi.sort))
seen = function(x, exists(i, S(i).first.first == x))
unseen = function(x, ~seen(x))
swapped = flip(unseen, sigma)
chance = function([side, sigma], iid(law, I)(S))
fails = function([side, sigma], indicator(excess_risk(law, constants, phi) >= t))


def is_valid(proof, members, described):
    """A family of twins has a prior and laws that are distributions."""
    prior = members.prior
    facts = [sums.constant(theta, prior(theta)), proof.unfold(is_distribution(prior))]
    member = proof.instance(described, side=theta.first, sigma=theta.second)
    each = proof.have(is_distribution(members.laws(theta)), only=[member])
    return proof.have(is_distribution(prior), only=facts), proof.for_all(theta, each)


def one_of_four_fails(proof, described):
    """Over both sides and both orders, an unseen pair of twins costs any classifier the same."""
    four = [(each, order) for each in BOTH for order in (sigma, swapped)]
    losses = function([side, sigma], Sum(x, twin_loss(True) + twin_loss(False)))
    total = proof.pointwise(
        sum(losses(*member) for member in four) >= 4 * Sum(x, 1) - 4 * cardinality(seen),
        x,
        only=[proof.have((epsilon >= 0) & (epsilon <= 1))],
    )
    few = few_points_are_seen(proof, S(i).first.first)
    excess = function([side, sigma], excess_risk(law, constants, phi))
    each = proof.have(
        2 * N * excess(side, sigma) >= losses(side, sigma) - N * (1 - epsilon), only=[described]
    )
    facts = [proof.instance(each, side=one, sigma=order) for one, order in four]
    level_fits = proof.have(2 * N * t <= N * epsilon - n)
    added = proof.have(
        sum(excess(*member) for member in four) >= 4 * t, only=[total, few, level_fits, *facts]
    )
    return proof.have(
        sum(fails(*member) for member in four) >= 1, only=[added], name="one of four fails"
    )


def swapping_keeps_the_sample(proof):
    other = twins(epsilon, side, swapped)
    drawn = proof.have(seen(S(i).first.first), only=[])
    same = proof.same_function(
        i, other(S(i)), law(S(i)), only=[drawn, proof.unfold(law), proof.unfold(other)]
    )
    chances = chance(side, swapped), chance(side, sigma)
    return proof.have(chances[0] == chances[1], only=[same, *map(proof.unfold, chances)])


def for_each_sample(proof, described):
    """Summed over the orders, a classifier fails on half of what the two sides share."""
    shared = smaller(chance(True, sigma), 1 * chance(False, sigma))
    score = function(
        sigma, sum(chance(each, sigma) * fails(each, sigma) for each in BOTH) - shared / 2
    )
    signs = proof.have(chance(side, sigma) >= 0, only=[described, expectations.masses(iid(law, I))])
    facts = [
        proof.instance(fact, side=each)
        for fact in (swapping_keeps_the_sample(proof), signs)
        for each in BOTH
    ]
    paired = proof.have(
        score(sigma) + score(swapped) >= 0, only=[*facts, one_of_four_fails(proof, described)]
    )
    summed = proof.use(
        by_flips(proof), only=[proof.for_all(sigma, paired)], score=score, flipped=unseen
    )
    return function(phi, score)(learner(S)), proof.instance(summed, phi=learner(S))


@prove(
    learning_is_testing,
    using=[
        twins_are_deterministic,
        counting.image_is_no_larger,
        overlap_is_a_sum,
        bayes_risk_is_attained,
    ],
)
def test_learning_is_testing(proof):
    described = proof.use(twins_are_deterministic)
    score, each_sample = for_each_sample(proof, described)
    spread = proof.pointwise(Sum([S, sigma], score(sigma)) >= 0, S, only=[each_sample])

    failure = function(theta, E({S: family.laws(theta)}, family.cost(theta, learner(S))))
    heads, tails = (failure(pair(each, sigma)) for each in BOTH)
    valid = [proof.instance(described, side=each) for each in BOTH]
    common = proof.use(
        overlap_is_a_sum,
        only=valid,
        mu=twins(epsilon, True, sigma),
        nu=twins(epsilon, False, sigma),
        odds=1,
    )
    unfolded = [proof.unfold(heads), proof.unfold(tails), common]
    first, second, third = (proof.right(fact) for fact in unfolded)
    row = proof.pointwise(Sum(S, score(sigma)) == first + second - third / 2, S, only=[])
    confused = proof.have(sides_overlap >= 4 * delta)
    slack = function(theta, failure(theta) - delta)
    by_orders = sums.over_pairs(slack)
    both_sides = Sum(sigma, slack(pair(True, sigma))) + Sum(sigma, slack(pair(False, sigma)))
    summed = proof.pointwise(
        both_sides >= Sum([S, sigma], score(sigma)), sigma, only=[row, confused, *unfolded]
    )
    share = family.prior(theta)
    average = Sum(theta, share * failure(theta))
    scaled = proof.pointwise(
        average == share * Sum(theta, slack(theta)) + share * delta * Sum(theta, 1), theta, only=[]
    )
    bound = proof.have(
        average >= delta, only=[scaled, by_orders, summed, spread], name="for every learner"
    )
    conclude_for_the_best(proof, family, bound, *is_valid(proof, family, described))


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
