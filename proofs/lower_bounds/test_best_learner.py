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
    unfolded = proof.have(mixed(z) == Sum(theta, share), [proof.unfold(mixed)])
    for each in (prior, laws(theta)):
        proof.use(expectations.masses(each))
    signs = proof.have((prior(theta) >= 0) & (laws(theta, z) >= 0) & (share >= 0))
    proof.use(sums.above_each_term(function(theta, share)))
    larger = proof.have(share <= mixed(z))
    return unfolded, signs, larger


@prove(mean_cost_by_samples, using=[change_of_measure])
def test_mean_cost_by_samples(proof):
    mixture_is_larger(proof)
    with proof.assuming(prior(theta) > 0):
        covered = proof.have((mixed(z) > 0) | (laws(theta, z) == 0))
        proof.for_all(i, proof.instance(covered, z=S(i)))
        proof.use(change_of_measure, mu=laws(theta), nu=mixed)
    paid, chance = cost(theta, learner(S)), iid(mixed, I)(S)
    own = iid(laws(theta), I)(S) * paid
    weighted = prior(theta) * likelihood_ratio(laws(theta), mixed, S) * paid
    by_members = Sum(theta, prior(theta) * Sum(S, own))
    swapped = proof.pointwise(by_members == Sum(S, chance * Sum(theta, weighted)), [theta, S])
    inner, given_sample = E({S: laws(theta)}, paid), cost_given_sample(learner(S))
    left = proof.pointwise(mean_cost(learner) == by_members, theta, [proof.unfold(inner)])
    facts = [proof.unfold(given_sample)]
    right = proof.same_function(S, chance * given_sample, chance * Sum(theta, weighted), facts)
    proof.conclude([swapped, left, right, proof.unfold(E({S: mixed}, given_sample))])


@prove(claims.bayes_risk_is_attained, using=[mean_cost_by_samples])
def test_bayes_risk_is_attained(proof):
    negated = function(output, -cost_given_sample(output))
    facts = [extremes.attained_on_a_subset(function(output, True), negated)]
    _, cheapest = proof.obtain(output, family.is_cheapest, facts)
    proof.same_function(S, cost_given_sample(family.best_learner(S)), least, [cheapest])
    proof.conclude([proof.use(mean_cost_by_samples, learner=family.best_learner)])


def mixture_is_a_distribution(proof):
    mixture_is_larger(proof)
    rows = Sum(theta, prior(theta) * Sum(z, laws(theta, z)))
    return proof.have(
        is_distribution(mixed),
        [
            proof.pointwise(Sum(z, mixed(z)) == Sum([z, theta], share), z),
            proof.pointwise(Sum([z, theta], share) == rows, [z, theta]),
            proof.pointwise(rows == Sum(theta, prior(theta)), theta),
            proof.for_all(z, proof.have(mixed(z) >= 0)),
            proof.unfold(is_distribution(mixed)),
        ],
    )


@prove(claims.no_learner_beats_the_bayes_risk, using=[mean_cost_by_samples])
def test_no_learner_beats_the_bayes_risk(proof):
    rule = family.random_learner(seed)
    facts = [mixture_is_a_distribution(proof)]
    proof.pointwise(value <= E({S: mixed}, cost_given_sample(rule(S))), {S: mixed}, facts)
    facts = [proof.use(mean_cost_by_samples, learner=rule)]
    proof.have(value <= mean_cost(rule), facts, name="for each seed")
    own = family.cost_on(theta)
    average = Sum(theta, prior(theta) * own)
    proof.pointwise(value <= average, {seed: coins})
    proof.obtain(theta, prior(theta) > 0, [sums.nonpositive(function(theta, prior(theta)))])
    slack = function(theta, prior(theta) * (value - own))
    with proof.assuming(forall(theta, implies(prior(theta) > 0, own < value))):
        proof.use(sums.above_each_term(slack))
        proof.pointwise(
            Sum(theta, slack(theta)) == value * Sum(theta, prior(theta)) - average, theta
        )
        absurd = proof.have(False, name="it is not below the mean on every member")
    proof.conclude([absurd])
