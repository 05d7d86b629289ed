"""Steps about probabilities that several proofs take."""

from verified_rates.logic import (
    E,
    Function,
    Pr,
    Product,
    Sum,
    exists,
    expectation,
    function,
    indicator,
    is_distribution,
    variable,
)
from verified_rates.tactics.lemmas import products, samples, sums
from verified_rates.theory.complexity.signs import coin, fair
from verified_rates.theory.probability import I, i


def fairness(proof):
    """A fair coin is a distribution."""
    return proof.have(is_distribution(fair), only=[proof.unfold(is_distribution(fair))])


def over_coin(proof, value):
    """The mean of a function of a fair coin is that of its two values."""
    average = E({coin: fair}, value)
    sides = (function(coin, value)(side) for side in (True, False))
    return proof.have(average == sum(sides) / 2, only=[proof.unfold(average)])


def point_mass(proof, name, weights, point):
    """Pr(name = point) = weights(point)"""
    chance = Pr({name: weights}, name == point)
    summand = function(name, weights(name) * indicator(name == point))
    facts = [proof.unfold(chance), sums.one_term(summand, point)]
    return proof.have(chance == weights(point), only=facts)


def independent_product(proof, law, factor, by=()):
    """E Π factor(i, S(i)) ≤ 1 over a sample S, where `by` puts each factor's mean in [0, 1]."""
    sample = variable("S", Function(I, law.sort.parts[0]))
    means = function(i, expectation(law, factor(i)))
    small = proof.use(products.monotone(means, function(i, 1)), by)
    facts = [samples.independent_factors(law, factor), small, products.of_ones(i)]
    joint = E({sample: law}, Product(i, factor(i, sample(i))))
    return proof.have(joint <= 1, only=facts, name="independence")


def summed(proof, bound, names):
    """Sum both sides of an inequality over these variables."""
    left, right = bound.conclusion.args
    return proof.pointwise(Sum(names, left) <= Sum(names, right), names, only=[bound])


def rare_if(proof, draws, condition, event, level, *tail):
    """Pr(condition ∧ event) ≤ level, where `tail` shows so of the event if the condition holds.

    The condition does not mention the draws.
    """
    both = Pr(draws, condition & event)
    settled = proof.pointwise(both == indicator(condition) * Pr(draws, event), draws, only=[])
    return proof.have(both <= level, [settled, *tail])


def only_outside(proof, is_good, good_draws, is_bad, draws, names, contradiction):
    """Pr(∃ names. is_bad) ≤ Pr(¬is_good), where `contradiction()` gives facts that clash with both.

    `good_draws` are those of the draws that is_good mentions.
    """
    with proof.assuming(is_good), proof.assuming(is_bad, some=names) as bad:
        absurd = proof.have(False, only=[bad, *contradiction()])
    contained = Pr(draws, exists(names, is_bad)) <= Pr(good_draws, ~is_good)
    return proof.pointwise(contained, draws, only=[absurd], name="the good event fails")
