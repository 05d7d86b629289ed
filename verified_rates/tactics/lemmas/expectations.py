"""Expectations under a distribution `mu`."""

from verified_rates.kernel import Theorem, arithmetic, assume, unfolding
from verified_rates.logic import (
    Bool,
    E,
    Function,
    Pr,
    Real,
    Sum,
    expectation,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    variable,
)
from verified_rates.tactics.lemmas import sums
from verified_rates.tactics.lemmas.schemas import (
    A,
    B,
    c,
    f,
    g,
    law,
    lemma,
    rewritten,
    same_function,
    subset,
    x,
    y,
    z,
)
from verified_rates.tactics.saturation import deduce

mu = variable("mu", Function(A, Real))
nu = variable("nu", Function(B, Real))
_table = variable("table", Function(B, A, Real))

_bit, _condition = variable("bit", Bool), variable("condition", Bool)
_coin, _payoff = variable("coin", Function(Bool, Real)), variable("f", Function(Bool, Real))


@lemma(mu)
def masses() -> Theorem:
    """mu is a distribution → mu ≥ 0 ∧ Σ mu = 1"""
    statement = implies(is_distribution(mu), forall(x, mu(x) >= 0) & (Sum(x, mu(x)) == 1))
    return arithmetic(statement, [unfolding(is_distribution(mu))])


@lemma(mu, f, g)
def added() -> Theorem:
    """E (f + g) = E f + E g"""
    means = [E({x: mu}, value) for value in (f(x) + g(x), f(x), g(x))]
    left, right = mu(x) * f(x), mu(x) * g(x)
    facts = [
        rewritten(x, mu(x) * (f(x) + g(x)), left + right),
        sums.added(function(x, left), function(x, right)),
    ]
    return deduce(means[0] == means[1] + means[2], [*facts, *map(unfolding, means)])


@lemma(mu, c, f)
def scaled() -> Theorem:
    """E c·f = c·E f"""
    means = [E({x: mu}, value) for value in (c * f(x), f(x))]
    facts = [
        rewritten(x, mu(x) * (c * f(x)), c * (mu(x) * f(x))),
        sums.scaled(c, function(x, mu(x) * f(x))),
    ]
    return deduce(means[0] == c * means[1], [*facts, *map(unfolding, means)])


@lemma(mu, c)
def constant() -> Theorem:
    """mu is a distribution → E c = c"""
    facts = [rewritten(x, mu(x) * c, c * mu(x)), sums.scaled(c, mu), unfolding(E({x: mu}, c))]
    return deduce(implies(is_distribution(mu), E({x: mu}, c) == c), [*facts, masses(mu)])


@lemma(mu, f, g)
def monotone() -> Theorem:
    """mu is a distribution ∧ f ≤ g wherever mu > 0 → E f ≤ E g"""
    premise = is_distribution(mu) & forall(x, implies(mu(x) > 0, f(x) <= g(x)))
    means = [expectation(mu, each) for each in (f, g)]
    weighted = law("sum_monotone", *(function(x, mu(x) * each(x)) for each in (f, g)))
    facts = [weighted, masses(mu), *map(unfolding, means)]
    return deduce(implies(premise, means[0] <= means[1]), facts)


@lemma(mu, f)
def nonnegative() -> Theorem:
    """mu is a distribution ∧ f ≥ 0 → E f ≥ 0"""
    statement = implies(is_distribution(mu) & forall(x, f(x) >= 0), expectation(mu, f) >= 0)
    return deduce(statement, [monotone(mu, function(x, 0), f), constant(mu, 0)])


@lemma(mu, subset)
def probability_range() -> Theorem:
    """mu is a distribution → 0 ≤ Pr(subset) ≤ 1"""
    inside, chance = function(x, indicator(subset(x))), Pr({x: mu}, subset(x))
    facts = [nonnegative(mu, inside), monotone(mu, inside, function(x, 1)), constant(mu, 1)]
    return deduce((chance >= 0) & (chance <= 1), [assume(is_distribution(mu)), *facts])


@lemma(mu, _table)
def of_sum() -> Theorem:
    """E_x Σ_z table(z, x) = Σ_z E table(z)"""
    column = function(z, _table(z, x))
    outside = E({x: mu}, Sum(z, column(z)))
    facts = [
        same_function(x, sums.scaled(mu(x), column)),
        law("fubini", function([x, z], mu(x) * _table(z, x))),
        same_function(z, unfolding(expectation(mu, _table(z)))),
        unfolding(outside),
    ]
    return deduce(outside == Sum(z, expectation(mu, _table(z))), facts)


@lemma(mu, nu, _table)
def swapped() -> Theorem:
    """E_{x∼mu} E_{z∼nu} table(z, x) = E_{z∼nu} E_{x∼mu} table(z, x)"""
    cell = _table(z, x)
    facts = [
        same_function(x, unfolding(E({z: nu}, cell))),
        of_sum(mu, function([z, x], nu(z) * cell)),
        same_function(z, scaled(mu, nu(z), _table(z))),
        unfolding(E({z: nu, x: mu}, cell)),
    ]
    return deduce(E({x: mu, z: nu}, cell) == E({z: nu, x: mu}, cell), facts)


@lemma(mu, y)
def point_mass() -> Theorem:
    """Pr(x = y) = mu(y)"""
    chance, summand = Pr({x: mu}, x == y), function(x, mu(x) * indicator(x == y))
    return deduce(chance == mu(y), [unfolding(chance), sums.one_term(summand, y)])


@lemma(mu, _condition, subset)
def under_a_condition() -> Theorem:
    """Pr(condition ∧ subset) = 1[condition]·Pr(subset), for a condition that is not random"""
    weight, inside = indicator(_condition), function(x, indicator(subset(x)))
    same = rewritten(x, indicator(_condition & subset(x)), weight * inside(x))
    statement = Pr({x: mu}, _condition & subset(x)) == weight * Pr({x: mu}, subset(x))
    return deduce(statement, [same, scaled(mu, weight, inside)])


@lemma(_coin, _payoff)
def over_booleans() -> Theorem:
    """E f = coin(true)·f(true) + coin(false)·f(false)"""
    mean, weighted = expectation(_coin, _payoff), function(_bit, _coin(_bit) * _payoff(_bit))
    facts = [unfolding(mean), sums.over_booleans(weighted)]
    return deduce(mean == weighted(True) + weighted(False), facts)
