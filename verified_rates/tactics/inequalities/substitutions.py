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
    Comparison,
    branches,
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
    """With branches decided, and with plain bounds for facts such as |x| ≤ 1 and log x ≥ 2."""
    scope = without_branches(search, scope)
    for fact in list(scope.facts) if scope.is_sampled else ():
        others = [each for key, each in scope.facts.items() if key is not fact]
        without = Scope(others)
        bounds = []
        for sides in _plainer(search, scope, fact):
            if without.refutes(sides.formula) and not scope.refutes(sides.formula):
                weak = sides._replace(strict=False)
                found = search.quietly(sides.formula, scope) or search.quietly(weak.formula, scope)
                bounds += [found] if found else []
        if bounds:
            # A scope with no hypotheses in common, so that the fact cannot come from memory.
            plain = Scope(kernel.assume(each.conclusion) for each in (*others, *bounds))
            is_implied = search.quietly(fact, plain) is not None
            scope = Scope([*others, *bounds, *[scope.facts[fact]] * (not is_implied)], scope)
    return scope


def _plainer(search: Search, scope: Scope, fact: Term) -> Iterator[Comparison]:
    sides, names = comparison(fact), list(unknowns(fact))
    if sides is None:
        return
    if len(forks := list(branches(fact))) == 1:
        arms = (replaced(fact, forks[0], arm) for arm in forks[0].args[1:])
        yield from filter(None, map(comparison, arms))
    elif len(names) == 1 and bound_on(names[0], sides) is None:
        for root in zeros(search, scope, sides.gap, names[0]):
            yield Comparison(root, names[0], sides.strict)
            yield Comparison(names[0], root, sides.strict)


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
    roots = [atom for atom in curves(goal.value) if goal.algebra.is_root(atom)]
    for atom in roots:
        relation = goal.algebra.relation(atom)
        if relation is None or (name := relation.equation.args[1]) not in unknowns(name):
            continue
        # Beside another root of the unknown, it would only raise the degree.
        if sum(name in unknowns(other) for other in roots) == 1 or not transcendentals(goal.value):
            new = scope.fresh(name, goal.value)
            power = replaced(relation.equation.args[0], atom, new)
            yield _change(search, goal, scope, name, new, atom, power, False)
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
        wanted = goal.formula
        fact = search.prove(replaced(wanted, name, old), tidied(search, inner))
        general = at_value(new, value, assumed, restored(wanted, equation, fact))
        return kernel.modus_ponens(kernel.modus_ponens(general, known.fact), back)

    return Attempt(f"putting {new} = {readable(value)}", run, deep)
