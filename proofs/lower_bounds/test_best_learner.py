"""The Bayes risk is the least mean cost that a learner can have."""

from verified_rates import prove
from verified_rates.logic import E, Min, Sum, forall, function, iid, implies, is_distribution
from verified_rates.tactics.lemmas import expectations, extremes, sums
from verified_rates.theory.lower_bounds import best_learner as claims
from verified_rates.theory.lower_bounds.best_learner import (
    coins,
    cost,
    family,
    laws,
    learner,
    mean_cost,
    mean_cost_by_samples,
    output,
    predictive,
    prior,
    seed,
    theta,
)
from verified_rates.theory.lower_bounds.testing import change_of_measure, likelihood_ratio
from verified_rates.theory.probability import I, S, i, z

mixed, cost_given_sample = predictive(prior, laws), family.cost_given_sample
least = Min(output, cost_given_sample(output))
value = family.bayes_risk
share = prior(theta) * laws(theta, z)


def mixture_is_larger(proof):
    """The mixture's mass is the sum of the members' shares, each of which is nonnegative."""
    unfolded = proof.have(mixed(z) == Sum(theta, share), only=[proof.unfold(mixed)])
    masses = [proof.use(expectations.masses(each)) for each in (prior, laws(theta))]
    signs = proof.have((prior(theta) >= 0) & (laws(theta, z) >= 0) & (share >= 0), only=masses)
    terms = proof.use(sums.above_each_term(function(theta, share)), [proof.for_all(theta, signs)])
    larger = proof.have(share <= mixed(z), only=[proof.instance(terms, theta), unfolded])
    return unfolded, signs, larger


@prove(mean_cost_by_samples, using=[change_of_measure])
def test_mean_cost_by_samples(proof):
    _, signs, larger = mixture_is_larger(proof)
    with proof.assuming(prior(theta) > 0) as possible:
        covered = proof.have((mixed(z) > 0) | (laws(theta, z) == 0), only=[signs, larger, possible])
        everywhere = proof.for_all(i, proof.instance(covered, z=S(i)))
        changed = proof.use(change_of_measure, only=[everywhere], mu=laws(theta), nu=mixed)
    paid, chance = cost(theta, learner(S)), iid(mixed, I)(S)
    own = iid(laws(theta), I)(S) * paid
    weighted = prior(theta) * likelihood_ratio(laws(theta), mixed, S) * paid
    by_members = Sum(theta, prior(theta) * Sum(S, own))
    swapped = proof.pointwise(
        by_members == Sum(S, chance * Sum(theta, weighted)), [theta, S], only=[changed, signs]
    )
    inner, given_sample = E({S: laws(theta)}, paid), cost_given_sample(learner(S))
    left = proof.pointwise(mean_cost(learner) == by_members, theta, only=[proof.unfold(inner)])
    right = proof.same_function(
        S, chance * given_sample, chance * Sum(theta, weighted), only=[proof.unfold(given_sample)]
    )
    proof.conclude(only=[swapped, left, right, proof.unfold(E({S: mixed}, given_sample))])


@prove(claims.bayes_risk_is_attained, using=[mean_cost_by_samples])
def test_bayes_risk_is_attained(proof):
    negated = function(output, -cost_given_sample(output))
    _, cheapest = proof.obtain(
        output, family.is_cheapest, [extremes.attained_on_a_subset(function(output, True), negated)]
    )
    same = proof.same_function(S, cost_given_sample(family.best_learner(S)), least, only=[cheapest])
    proof.conclude(only=[same, proof.use(mean_cost_by_samples, learner=family.best_learner)])


def mixture_is_a_distribution(proof):
    unfolded, signs, larger = mixture_is_larger(proof)
    rows = Sum(theta, prior(theta) * Sum(z, laws(theta, z)))
    facts = [
        proof.pointwise(Sum(z, mixed(z)) == Sum([z, theta], share), z, only=[unfolded]),
        proof.pointwise(Sum([z, theta], share) == rows, [z, theta], only=[]),
        proof.pointwise(
            rows == Sum(theta, prior(theta)), theta, [expectations.masses(laws(theta))]
        ),
        proof.use(expectations.masses(prior)),
        proof.for_all(z, proof.have(mixed(z) >= 0, only=[signs, larger])),
    ]
    return proof.have(is_distribution(mixed), only=[*facts, proof.unfold(is_distribution(mixed))])


@prove(claims.no_learner_beats_the_bayes_risk, using=[mean_cost_by_samples])
def test_no_learner_beats_the_bayes_risk(proof):
    rule = family.random_learner(seed)
    each_sample = proof.pointwise(
        value <= E({S: mixed}, cost_given_sample(rule(S))),
        {S: mixed},
        [mixture_is_a_distribution(proof)],
    )
    each_seed = proof.have(
        value <= mean_cost(rule),
        only=[each_sample, proof.use(mean_cost_by_samples, learner=rule)],
        name="for each seed",
    )
    own = family.cost_on(theta)
    average = Sum(theta, prior(theta) * own)
    averaged = proof.pointwise(value <= average, {seed: coins}, [each_seed])
    masses = proof.use(expectations.masses(prior))
    likely, is_likely = proof.obtain(
        theta, prior(theta) > 0, [masses, sums.nonpositive(function(theta, prior(theta)))]
    )
    slack = function(theta, prior(theta) * (value - own))
    with proof.assuming(forall(theta, implies(prior(theta) > 0, own < value))):
        largest = proof.use(sums.above_each_term(slack), [masses])
        positive = proof.have(slack(likely) > 0, [is_likely])
        spread = proof.pointwise(
            Sum(theta, slack(theta)) == value * Sum(theta, prior(theta)) - average, theta, only=[]
        )
        facts = [proof.instance(largest, likely), positive, spread, masses, averaged]
        absurd = proof.have(False, only=facts, name="it is not below the mean on every member")
    proof.conclude(only=[absurd])
