"""Methods that give something away: signs of coefficients, intervals, and tangents."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise, permutations

from flint import fmpq_mpoly

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.kernel.intervals import Box, enclose, holds_on
from verified_rates.logic import Term, all_of, exp, sqrt, term
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities import signs
from verified_rates.tactics.inequalities.factors import Irreducible
from verified_rates.tactics.inequalities.identities import rational, written
from verified_rates.tactics.inequalities.normal_form import RING
from verified_rates.tactics.inequalities.rules import linearly, restored
from verified_rates.tactics.inequalities.scope import Scope, bound_on
from verified_rates.tactics.inequalities.search import Attempt, Search, Stuck
from verified_rates.tactics.inequalities.shapes import (
    ONE,
    ZERO,
    above_zero,
    branches,
    comparison,
    curves,
    degree,
    linear_form,
    minus,
    readable,
    replaced,
    unknowns,
)

_MOST_ORDERED = 4
_MOST_BOXES = 120
_LARGEST_SHIFTED = 400  # terms

Shift = Mapping[Term, Term]  # what each atom is at least


def by_coefficients(
    search: Search, goal: Irreducible, scope: Scope, *, ordering: bool
) -> Iterator[Attempt]:
    """In the atoms' distances from their lower bounds, no coefficient is negative.

    With `ordering`, the bounds come from each order in which the unknowns may stand.
    """
    places = goal.algebra.used(goal.polynomial)
    floors = {atom: _floor(scope, atom) for atom in places if atom in unknowns(atom)}
    shift = {atom: term(floor) for atom, floor in floors.items() if floor is not None}
    signed = all(scope.sign(a).sign <= signs.NONNEGATIVE for a in places if a not in shift)
    if not signed or len(goal.polynomial) > _LARGEST_SHIFTED:
        return

    def shown(inner: Scope, value: Term) -> Theorem:
        @cache
        def of_distances(part: Term) -> signs.Signed:
            is_distance = part.op == "add" and degree(part) == 1 and part.args[0] in places
            is_leaf = is_distance or part.op not in ("add", "mul")
            return inner.sign(part) if is_leaf else signs.by_structure(part, of_distances)

        fact = signs.from_sign(above_zero(value, goal.strict), of_distances(value))
        if fact is None:
            raise Stuck("every term may vanish")
        return restored(goal.formula, goal.algebra.same(goal.value, value), fact)

    if not ordering:
        if (value := _shifted(goal, shift)) is not None:
            yield Attempt("no coefficient is negative", partial(shown, scope, value))
        return
    cases = []
    for order in permutations(shift) if 1 < len(shift) <= _MOST_ORDERED else ():
        search.spend(2)
        steps = {high: low for low, high in pairwise(order)}
        if (value := _shifted(goal, {order[0]: shift[order[0]], **steps})) is None:
            return
        cases.append((core(all_of(*(low <= high for high, low in steps.items()))), value))

    def in_each_order() -> Theorem:
        facts = [kernel.discharge(c, shown(scope.assuming(c), value)) for c, value in cases]
        return linearly(goal.formula, *facts)

    if cases:
        yield Attempt("in each order of the unknowns, no coefficient is negative", in_each_order)


def _shifted(goal: Irreducible, shift: Shift) -> Term | None:
    """The gap in the distances, if no coefficient is negative. The shift starts with the least."""
    places, atoms = goal.algebra.used(goal.polynomial), list(goal.algebra.atoms)
    values: list[fmpq_mpoly] = list(RING.gens())
    for atom, floor in shift.items():
        start = values[places[floor]] if floor in places else RING.constant(rational(floor.data))
        values[places[atom]] += start
        atoms[places[atom]] = minus(atom, floor)
    moved = goal.polynomial.compose(*values)
    if len(moved) > _LARGEST_SHIFTED or any(number < 0 for number in moved.coeffs()):
        return None
    return written(moved, atoms)


def _floor(scope: Scope, name: Term) -> Fraction | None:
    forms = [linear_form(bound) for bound in _constant_bounds(scope, name, lower=True)]
    found = [form.get(ONE, Fraction(0)) for form in forms if form.keys() <= {ONE}]
    found += [Fraction(0)] * (scope.sign(name).sign <= signs.NONNEGATIVE)
    return max(found, default=None)


def _constant_bounds(scope: Scope, name: Term, *, lower: bool) -> list[Term]:
    solved = (bound_on(name, sides) for sides in filter(None, map(comparison, scope.facts)))
    bounds = (bound for bound, is_lower in filter(None, solved) if is_lower == lower)
    return [bound for bound in bounds if not unknowns(bound) and not branches(bound)]


def by_intervals(search: Search, goal: Irreducible, scope: Scope) -> Iterator[Attempt]:
    """Bisect a bounded range, on which the gap stays away from 0."""
    box = {}
    for name in unknowns(goal.value):
        lows, highs = (_constant_bounds(scope, name, lower=lower) for lower in (True, False))
        if not lows or not highs:
            return
        box[name] = max(_rounded(low, -1) for low in lows), min(_rounded(h, 1) for h in highs)
    values = scope.points.ball(goal.value).value
    if not box or not values.size or not values.min() > values.max() / 1000:
        return

    def run() -> Theorem:
        inside = all_of(*((name >= low) & (name <= high) for name, (low, high) in box.items()))
        pieces = _bisected(search, goal.formula, box)
        shown = [kernel.enclosure(goal.formula, piece) for piece in pieces]
        return linearly(goal.formula, search.prove(inside, scope), *shown)

    yield Attempt("by interval arithmetic", run)


def _rounded(constant: Term, direction: int) -> Fraction:
    if (form := linear_form(constant)).keys() <= {ONE}:
        return form.get(ONE, Fraction(0))
    value = float(enclose(constant, {}))
    return Fraction(round(value * 1000) + direction, 1000) if abs(value) < 1e12 else Fraction(0)


def _bisected(search: Search, formula: Term, box: Box) -> Sequence[Box]:
    done: list[Box] = []
    waiting = [box]
    while waiting:
        search.spend(1)
        if holds_on(formula, piece := waiting.pop(0)):
            done.append(piece)
            continue
        if len(done) + len(waiting) > _MOST_BOXES:
            raise Stuck("the intervals are too wide")
        name = max(piece, key=lambda name: piece[name][1] - piece[name][0])
        low, high = piece[name]
        waiting += [{**piece, name: half} for half in pairwise([low, (low + high) / 2, high])]
    return done


def by_bounds(search: Search, goal: Irreducible, scope: Scope) -> Iterator[Attempt]:
    """Put a standard bound for one exp or log, if the goal seems to survive that."""
    if not scope.is_sampled or not scope.points.size:
        return

    def run(smaller: Term) -> Theorem:
        rest = search.prove(above_zero(smaller, goal.strict), scope)
        return linearly(goal.formula, rest, search.prove(smaller <= goal.value, scope))

    for atom in reversed(list(curves(goal.value))):
        for bound in _bounds(atom) if unknowns(atom) else ():
            smaller = replaced(goal.value, atom, core(bound))
            search.spend(1)
            is_defined = scope.points.ball(smaller).finite.any()
            if is_defined and not scope.refutes(core((smaller >= 0) & (smaller <= goal.value))):
                name = f"bounding {readable(atom)} by {readable(core(bound))}"
                yield Attempt(name, partial(run, smaller), deep=True)
                break


def _bounds(atom: Term) -> list[Term]:
    (u,) = atom.args
    if atom.op == "exp":
        return [ZERO, ONE, 1 + u, 1 / (1 - u), 1 + u + u**2 / 2, (2 + u) / (2 - u)]
    if atom.op == "log":
        return [ZERO, u - 1, 1 - 1 / u, u / exp(1), 2 * (u - 1) / (u + 1), (u - 1) / sqrt(u)]
    return [ZERO, (1 + u) / 2, u]
