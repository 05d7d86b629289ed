"""Carry an inequality at each point to the sums over one sort, or to the means under one law."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Self

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import (
    Real,
    Sum,
    Term,
    expectation,
    forall,
    function,
    implies,
    is_distribution,
    size,
    term,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import maximum
from verified_rates.logic.terms import open_binder, subterms, variable
from verified_rates.tactics.background import automatically, distribution
from verified_rates.tactics.inequalities.grounding import grounded
from verified_rates.tactics.inequalities.rules import linearly
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.shapes import ONE, ZERO, is_equation, total, unknowns
from verified_rates.tactics.inference import for_all, specialised
from verified_rates.tactics.lemmas import sums
from verified_rates.tactics.lemmas.expectations import mu
from verified_rates.tactics.lemmas.schemas import f, g, law, lemma, x
from verified_rates.tactics.pointwise import pointwise

Combination = Mapping[Term, Term]  # the coefficient of each total


class Measure:
    """`summands` has each total's summand at `point`. `whole` is the total of 1."""

    def __init__(self, totals: Sequence[Term], facts: Sequence[Theorem], goal: Term) -> None:
        taken = [goal, *(each for fact in facts for each in (fact.conclusion, *fact.hypotheses))]
        self.point, _ = open_binder(totals[0].args[-1], *taken)
        self.law = None if totals[0].op == "sum" else totals[0].args[0]
        self.whole = core(size(self.point.sort)) if self.law is None else ONE
        self.summands = {each: each.args[-1](self.point) for each in totals} | {self.whole: ONE}
        self._facts = facts
        self._support = core(term(True) if self.law is None else self.law(self.point) > 0)
        outside = [name for name in unknowns(goal) if name not in self.summands] + [self.whole]
        about = total([*self.summands.values(), *outside]) >= 0
        known = grounded(core(about), [*facts, kernel.assume(self._support)])
        self.scope = Scope(
            (fact for fact in known if not is_attainment(fact.conclusion)), None, [self._support]
        )

    def at_point(self, combination: Combination) -> Term:
        return total(scale * self.summands[each] for each, scale in combination.items())

    def nonnegative(self, combination: Combination, shown: Theorem) -> Theorem:
        """⊢ 0 ≤ the combination, from the same of its summands."""
        taken = [*self.summands.values(), *self.scope.hypotheses]
        names = {
            each: self.scope.fresh(variable(f"c{k}_", Real), *taken)
            for k, each in enumerate(combination)
        }
        each_point = kernel.assume(
            forall(self.point, implies(self._support, self.at_point(names) >= 0))
        )

        def there(relation: Term, support: list[Term]) -> Theorem:
            here = kernel.specialise(each_point, self.point)
            return linearly(relation, here, *map(kernel.assume, support))

        relation = ZERO <= total(scale * each for each, scale in names.items())
        general = self._settled(pointwise(relation, [(self.point, self.law)], there), each_point)
        general = for_all(list(names.values()), kernel.discharge(each_point.conclusion, general))
        return kernel.modus_ponens(
            specialised(general, *combination.values()), self._everywhere(shown)
        )

    def positive(self, shown: Theorem) -> Theorem:
        """⊢ the total of a summand is positive, from the same of the summand."""
        summand = function(self.point, shown.conclusion.args[0].args[0])
        if self.law is None:
            rule = _positive_sum(summand)
        else:
            rule = kernel.modus_ponens(_positive_mean(self.law, summand), self._valid(self.law))
        return kernel.modus_ponens(rule, self._everywhere(shown))

    def positive_with_weight(self, shown: Theorem) -> Theorem:
        """⊢ the total of u is positive if that of w is, from u ≥ 0 ∧ (w > 0 → u > 0)."""
        summand, weight = shown.conclusion.args[0].args[1], shown.conclusion.args[1].args[0]
        both = [function(self.point, u) for u in (weight.args[0].args[0], summand)]
        if self.law is None:
            rule = _weighted_sum(*both)
        else:
            rule = kernel.modus_ponens(_weighted_mean(self.law, *both), self._valid(self.law))
        return kernel.modus_ponens(rule, self._everywhere(shown))

    def with_total_of(self, summand: Term) -> Self:
        """A copy, so that a total that one proof needs is not compared with all the others."""
        other = copy(self)
        other.summands = dict(self.summands)
        other.total_of(summand)
        return other

    def total_of(self, summand: Term) -> Term:
        whole = (
            Sum(self.point, summand)
            if self.law is None
            else expectation(self.law, function(self.point, summand))
        )
        self.summands[core(whole)] = summand
        return core(whole)

    def _everywhere(self, shown: Theorem) -> Theorem:
        return kernel.generalise(self.point, kernel.discharge(self._support, shown))

    def _valid(self, law: Term) -> Theorem:
        return self._settled(distribution(law), None)

    def _settled(self, fact: Theorem, kept: Theorem | None) -> Theorem:
        """Show what the lemmas about means have assumed: that a law is a distribution."""
        for needed in fact.hypotheses - (kept.hypotheses if kept else frozenset()):
            shown = automatically(needed, self._facts, quick=True)
            fact = kernel.modus_ponens(kernel.discharge(needed, fact), shown)
        return fact


def is_attainment(formula: Term) -> bool:
    """That a maximum is the value at some point. No sample would meet that equation."""
    return (
        is_equation(formula)
        and any(part.op == "choose" for part in subterms(formula.args[1]))
        and formula.args[0].data is maximum
    )


@lemma(f)
def _positive_sum() -> Theorem:
    everywhere = kernel.assume(forall(x, implies(True, f(x) > 0)))
    return automatically(Sum(x, f(x)) > 0, [everywhere, sums.above_each_term(f)])


@lemma(f, g)
def _weighted_sum() -> Theorem:
    everywhere = kernel.assume(forall(x, implies(True, (g(x) >= 0) & implies(f(x) > 0, g(x) > 0))))
    empty = kernel.assume(Sum(x, g(x)) <= 0)
    weightless = automatically(f(x) <= 0, [everywhere, empty, sums.above_each_term(g)])
    nothing = kernel.modus_ponens(sums.nonpositive(f), kernel.generalise(x, weightless))
    statement = implies(Sum(x, f(x)) > 0, Sum(x, g(x)) > 0)
    return kernel.arithmetic(statement, [kernel.discharge(empty.conclusion, nothing)])


@lemma(mu, f, g)
def _weighted_mean() -> Theorem:
    valid = kernel.assume(is_distribution(mu))
    inside = (g(x) >= 0) & implies(f(x) > 0, g(x) > 0)
    everywhere = kernel.assume(forall(x, implies(mu(x) > 0, inside)))
    rule = _weighted_sum(*(function(x, mu(x) * u(x)) for u in (f, g)))
    summed = kernel.modus_ponens(rule, automatically(rule.conclusion.args[0], [valid, everywhere]))
    means = [expectation(mu, u) for u in (f, g)]
    shown = linearly(implies(means[0] > 0, means[1] > 0), summed, *map(kernel.unfolding, means))
    return kernel.discharge(valid.conclusion, kernel.discharge(everywhere.conclusion, shown))


@lemma(mu, f)
def _positive_mean() -> Theorem:
    valid = kernel.assume(is_distribution(mu))
    everywhere = kernel.assume(forall(x, implies(mu(x) > 0, f(x) > 0)))
    mean, weighted = expectation(mu, f), function(x, mu(x) * f(x))
    known = [valid, everywhere, kernel.unfolding(mean), sums.above_each_term(weighted)]
    massless = automatically(implies(mean <= 0, mu(x) <= 0), known)
    nowhere = kernel.generalise(x, kernel.modus_ponens(massless, kernel.assume(mean <= 0)))
    totals = [law("sum_monotone", mu, function(x, 0)), sums.constant(x, 0), valid]
    shown = automatically(mean > 0, [kernel.discharge(mean <= 0, nowhere), *totals])
    return kernel.discharge(valid.conclusion, kernel.discharge(everywhere.conclusion, shown))
