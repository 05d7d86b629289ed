"""Remove an unknown by an equation, or change it for another."""

from collections.abc import Iterator
from functools import partial

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import Term, any_of, implies
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities import signs
from verified_rates.tactics.inequalities.connectives import without_branches
from verified_rates.tactics.inequalities.factors import Irreducible
from verified_rates.tactics.inequalities.roots import zeros
from verified_rates.tactics.inequalities.rules import at_value, linearly, restored, rewritten
from verified_rates.tactics.inequalities.scope import Scope, bound_on
from verified_rates.tactics.inequalities.search import Attempt, Search
from verified_rates.tactics.inequalities.shapes import (
    above_zero,
    comparison,
    curves,
    degree,
    is_equation,
    minus,
    readable,
    replaced,
    transcendentals,
    unknowns,
)


def tidied(search: Search, scope: Scope) -> Scope:
    """With branches decided, and with a comparison in one unknown as bounds on it."""
    scope = without_branches(search, scope)
    for fact in list(scope.facts):
        sides, names = comparison(fact), list(unknowns(fact))
        if sides is None or len(names) != 1 or bound_on(names[0], sides) or not scope.is_sampled:
            continue
        bounds = []
        for root in zeros(search, scope, sides.gap, names[0]):
            for side in minus(names[0], root), minus(root, names[0]):
                shown = (search.quietly(above_zero(side, s), scope) for s in (sides.strict, False))
                bounds += [found for found in [next(filter(None, shown), None)] if found]
        others = [each for key, each in scope.facts.items() if key is not fact]
        fewer = Scope([*others, *bounds])
        kept = [scope.facts[fact]] * (fewer.refutes(fact) or not fewer.points.size)
        scope = Scope([*others, *bounds, *kept], scope) if bounds or not kept else scope
    return scope


def by_equations(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    def eliminating(fact: Term, equation: Theorem) -> Theorem:
        others = [rewritten(each, equation) for key, each in scope.facts.items() if key is not fact]
        simpler = replaced(goal, *equation.conclusion.args)
        inner = tidied(search, Scope(others, scope))
        return restored(goal, equation, search.prove(simpler, inner))

    def by_solutions(fact: Term, cases: list[Term], covering: Theorem) -> Theorem:
        others = Scope([each for key, each in scope.facts.items() if key is not fact], scope)
        return linearly(goal, covering, *(search.prove(implies(c, goal), others) for c in cases))

    choices = [
        (fact, gap, name)
        for fact in filter(is_equation, scope.facts)
        for gap in [minus(*fact.args)]
        for name in unknowns(fact)
    ]
    # An unknown that stands alone on one side is the one that the author means to define.
    choices.sort(key=lambda c: (all(c[2] is not side for side in c[0].args), degree(c[1], c[2])))
    for fact, gap, name in choices:
        cases = [name == root for root in zeros(search, scope, gap, name)]
        for case in cases:
            if (equation := search.quietly(case, scope)) is not None:
                yield Attempt(
                    f"putting in the value of {name}", partial(eliminating, fact, equation)
                )
                return
        if len(cases) > 1 and (covering := search.quietly(any_of(*cases), scope)) is not None:
            yield Attempt("by cases", partial(by_solutions, fact, cases, covering))
            return


def by_radicals(search: Search, goal: Irreducible, scope: Scope) -> Iterator[Attempt]:
    """With s for √x, the gap is a polynomial in s, and it is smooth at 0."""
    for atom in curves(goal.value):
        relation = goal.algebra.relation(atom)
        if relation is not None and goal.algebra.is_root(atom):
            power, name = relation.equation.args
            if name in unknowns(name):
                new = scope.fresh(name, goal.value)
                yield _change(
                    search, goal, scope, name, new, atom, replaced(power, atom, new), False
                )
                return


def by_change_of_variable(search: Search, goal: Irreducible, scope: Scope) -> Iterator[Attempt]:
    """Bring a point at infinity, or one where a root is not smooth, to 0."""
    if not search.depth or not transcendentals(goal.value) or scope.changes >= 2:
        return
    for name in unknowns(goal.value):
        new = scope.fresh(name, goal.value)
        values = abs(scope.points.ball(name).value)
        inside = [atom for atom in curves(goal.value) if name in unknowns(atom)]
        options = [atom for atom in inside if atom.op == "sqrt"]
        if (values > 1000).any():
            exps = [atom for atom in inside if atom.op == "exp" and degree(atom.args[0], name) == 1]
            options += [each for atom in exps for each in (core(1 / atom), atom)]
            options += [core(1 / name)] * (not exps and len(scope.sign(name).sign) == 1)
        for value in options:
            inner = scope.assuming(signs.has_sign(new, search.sign(scope, value).sign))
            for old in zeros(search, inner, minus(value, new), name)[:1]:
                yield _change(search, goal, scope, name, new, value, old, True)


def _change(
    search: Search,
    goal: Irreducible,
    scope: Scope,
    name: Term,
    new: Term,
    value: Term,
    old: Term,
    deep: bool,
) -> Attempt:
    """`new` stands for `value`, and then `name` is `old`."""

    def run() -> Theorem:
        known = search.sign(scope, value)
        back = search.prove(name == replaced(old, new, value), scope)
        assumed = [signs.has_sign(new, known.sign), name == old]
        signed, equation = map(kernel.assume, assumed)
        facts = [signed, *(rewritten(fact, equation) for fact in scope.facts.values())]
        inner = Scope(facts, scope, assumed)
        inner.changes += deep
        wanted = above_zero(goal.value, goal.strict)
        fact = search.prove(replaced(wanted, name, old), tidied(search, inner))
        general = at_value(new, value, assumed, restored(wanted, equation, fact))
        return kernel.modus_ponens(kernel.modus_ponens(general, known.fact), back)

    return Attempt(f"putting {new} = {readable(value)}", run, deep)
