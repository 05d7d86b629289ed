"""Remove an unknown by an equation, or change it for another."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import Real, Term, any_of, implies
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities import signs
from verified_rates.tactics.inequalities.connectives import without_branches
from verified_rates.tactics.inequalities.factors import Irreducible
from verified_rates.tactics.inequalities.roots import zeros
from verified_rates.tactics.inequalities.rules import (
    at_value,
    both,
    linearly,
    restored,
    rewritten,
    trivial,
)
from verified_rates.tactics.inequalities.samples import is_tied
from verified_rates.tactics.inequalities.scope import Scope, bound_on
from verified_rates.tactics.inequalities.search import Attempt, Search
from verified_rates.tactics.inequalities.shapes import (
    ONE,
    ZERO,
    Comparison,
    branches,
    comparison,
    curves,
    degree,
    gap_of,
    is_equation,
    minus,
    negation,
    parts,
    readable,
    replaced,
    transcendentals,
    unknowns,
)
from verified_rates.tactics.inference import for_all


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


def by_symmetry(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """A gap that is even in its one unknown, on a range that is even too."""
    names, gap = list(unknowns(goal)), gap_of(goal)
    if len(names) != 1 or names[0].args or gap is None or not transcendentals(goal):
        return
    (name,), points = names, scope.points
    mirror = replaced(gap, name, core(-name))
    if scope.likely_signs(name) or not scope.is_sampled or not is_tied(gap == mirror, points):
        return

    def run() -> Theorem:
        right, left = search.prove(implies(name >= 0, goal), scope), scope.assuming(name < 0)
        mirrored = kernel.specialise(for_all([name], right), core(-name))
        while mirrored.conclusion.op == "implies":
            mirrored = kernel.modus_ponens(
                mirrored, search.prove(mirrored.conclusion.args[0], left)
            )
        same = search.algebra(left).same(gap, mirror)
        return linearly(goal, right, *(kernel.discharge(name < 0, f) for f in (mirrored, same)))

    if not any(scope.refutes(replaced(fact, name, core(-name))) for fact in scope.facts):
        yield Attempt(f"the gap is even in {name}", run)


def by_thresholds(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """A fact bounds an unknown by logs, as kl ≤ c does. Solve the goal for it, and compare."""
    if (sides := comparison(goal)) is None or not scope.is_sampled:
        return

    def run(fact: Term, between: Term, enough: Term, others: Scope) -> Theorem:
        reached = linearly(enough, scope.facts[fact], search.prove(between, others))
        return search.prove(goal, Scope([*others.facts.values(), reached], scope))

    curved = {name for atom in transcendentals(goal) for name in unknowns(atom)}
    names = [name for name in unknowns(goal) if name not in curved]
    for fact in (fact for fact in scope.facts if len(transcendentals(fact)) > 1):
        others = Scope(each for key, each in scope.facts.items() if key is not fact)
        others.assumed, stated = scope.assumed, comparison(fact)
        for name in names if stated and others.refutes(goal) else ():
            if stated is None or (solved := bound_on(name, stated)) is None:
                continue
            bound, side = solved[0], 1 if solved[1] else -1
            signed = [signs.has_sign(name, sign) for sign in scope.likely_signs(name)[:1]]
            for root in zeros(search, others.assuming(*signed), sides.gap, name):
                (low, high), (below, above) = (root, bound)[::side], (root, name)[::side]
                between = Comparison(low, high, sides.strict > stated.strict).formula
                enough = Comparison(below, above, sides.strict).formula
                if not others.refutes(between) and not others.assuming(enough).refutes(goal):
                    attempt = partial(run, fact, between, enough, others)
                    yield Attempt(f"solving for {readable(name)}", attempt, deep=True)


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
        known, is_ratio = search.sign(scope, value), len(unknowns(value)) > 1
        back = search.prove(name == replaced(old, new, value), scope)
        sides = (
            search.quietly(each, scope) for each in (value > 1, value < 1, value != 1) if is_ratio
        )
        place = next(filter(None, sides), trivial())
        signed_and_placed = signs.has_sign(new, known.sign) & replaced(place.conclusion, value, new)
        assumed = [signed_and_placed, name == old]
        signed, equation = map(kernel.assume, assumed)
        facts = [signed, *(rewritten(fact, equation) for fact in scope.facts.values())]
        inner = Scope(facts, scope, assumed)
        inner.changes += deep
        wanted = goal.formula
        fact = search.prove(replaced(wanted, name, old), tidied(search, inner))
        general = at_value(new, value, assumed, restored(wanted, equation, fact))
        return kernel.modus_ponens(kernel.modus_ponens(general, both(known.fact, place)), back)

    return Attempt(f"putting {new} = {readable(value)}", run, deep)


def by_naming(search: Search, goal: Irreducible, scope: Scope) -> Iterator[Attempt]:
    """The gap as a polynomial in new unknowns, if only the signs of its exps and logs matter."""
    atoms = [atom for atom in goal.algebra.used(goal.polynomial) if transcendentals(atom)]
    if len(atoms) < 2 or not scope.is_sampled:
        return
    names: dict[Term, Term] = {}
    general = goal.formula
    for atom in sorted(atoms, key=lambda atom: -atom.height):
        names[atom] = scope.fresh(ZERO, goal.formula, general)
        general = replaced(general, atom, names[atom])
    known = {atom: scope.sign(atom) for atom in names}
    signed = [signs.has_sign(name, known[atom].sign) for atom, name in names.items()]
    plain = (fact for formula, fact in scope.facts.items() if not transcendentals(formula))
    inner = Scope([*plain, *map(kernel.assume, signed)], None, [*scope.assumed, *signed])

    def run() -> Theorem:
        fact = search.prove(general, inner)
        for condition, (atom, name) in zip(signed, names.items(), strict=True):
            fact = kernel.modus_ponens(at_value(name, atom, [condition], fact), known[atom].fact)
        return fact

    if not inner.refutes(general):
        listed = ", ".join(f"{name} = {readable(atom)}" for atom, name in names.items())
        yield Attempt(f"putting {listed}", run, deep=True)


def by_scaling(search: Search, goal: Irreducible, scope: Scope) -> Iterator[Attempt]:
    """Two unknowns are one, if only their ratio or their difference matters."""
    if len(names := list(unknowns(goal.value))) != 2 or not transcendentals(goal.value):
        return
    name, other = names
    new, points = scope.fresh(name, goal.value), scope.points
    before = points.ball(goal.value)
    for value, old, move in (
        (name / other, new * other, np.multiply),
        (name - other, new + other, np.add),
    ):
        moved = points.moved(name, move(points.ball(name).value, 2.0))
        after = moved.moved(other, move(points.ball(other).value, 2.0)).ball(goal.value)
        clear = (before.value > 1e6 * before.error) & (after.value > 1e6 * after.error)
        ratios = after.value[clear] / before.value[clear]
        is_scaled = ratios.size > points.size / 4 and np.allclose(ratios, ratios[0], rtol=1e-4)
        if is_scaled and (move is np.add or len(scope.sign(other).sign) == 1):
            yield _change(search, goal, scope, name, new, core(value), core(old), True)
            return


def by_quantifiers(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """For ∃, the values to try are at, beside and between those where a part of it is tight."""
    is_existential = goal.op == "not"
    bound = goal.args[0] if is_existential else goal
    if bound.op != "forall" or bound.args[0].sort.parts[0] != Real:
        return
    name = scope.fresh(ZERO, goal)
    body = bound.args[0](name)
    if not is_existential:
        yield Attempt("", lambda: kernel.generalise(name, search.prove(body, scope)))
        return

    def at(value: Term) -> Theorem:
        there = search.prove(negation(bound.args[0](value)), scope)
        universal = kernel.discharge(bound, kernel.specialise(kernel.assume(bound), value))
        return linearly(goal, there, universal)

    gaps = (gap for part in parts(body) if part.op != "not" and (gap := gap_of(part)) is not None)
    tight = list({root: None for gap in gaps for root in zeros(search, scope, gap, name)})
    values = [*tight, *(each + step for each in tight for step in (1, -1))]
    values += [(one + other) / 2 for one, other in combinations(tight, 2)]
    for value in map(core, [*values, ZERO, ONE]):
        if not scope.refutes(~bound.args[0](value)):
            yield Attempt(f"at the value {readable(value)}", partial(at, value), deep=True)
