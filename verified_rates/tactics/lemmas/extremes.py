"""The maximum over a finite sort."""

from verified_rates.kernel import Theorem, specialise, unfolding
from verified_rates.logic import Term, exists, forall, function, implies, variable
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import maximum
from verified_rates.tactics.inference import counterexample
from verified_rates.tactics.lemmas.schemas import A, c, f, g, induction, lemma, subset, x, y
from verified_rates.tactics.saturation import deduce


@lemma(subset, f)
def attained_on_a_subset() -> Theorem:
    """Some x is in the subset → ∃ top in the subset. ∀x in the subset. f(x) ≤ f(top)"""
    top, seen = variable("top", A), variable("seen", subset.sort)

    def attained(inside: Term) -> Term:
        greatest = function(x, inside)(top) & forall(x, implies(inside, f(x) <= f(top)))
        return implies(exists(x, inside), exists(top, greatest))

    partly = induction(seen, y, attained(seen(x) & subset(x)), lambda goal: deduce(goal, []))
    return deduce(attained(subset(x)), [specialise(partly, function(x, True))])


@lemma(f)
def maximum_is_an_upper_bound() -> Theorem:
    """∀x. f(x) ≤ max f. Unfolding the maximum gives the point where it is attained."""
    _, attained = counterexample(core(function(y, ~forall(x, f(x) <= f(y)))))
    facts = [attained_on_a_subset(function(x, True), f), attained, unfolding(maximum(f))]
    return deduce(forall(x, f(x) <= maximum(f)), facts)


@lemma(f, c)
def at_most() -> Theorem:
    """f ≤ c everywhere → max f ≤ c"""
    return deduce(implies(forall(x, f(x) <= c), maximum(f) <= c), [unfolding(maximum(f))])


@lemma(f, g)
def monotone() -> Theorem:
    """f ≤ g everywhere → max f ≤ max g"""
    facts = [unfolding(maximum(f)), maximum_is_an_upper_bound(g)]
    return deduce(implies(forall(x, f(x) <= g(x)), maximum(f) <= maximum(g)), facts)
