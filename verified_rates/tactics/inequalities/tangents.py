"""Show a goal about totals by its tangent plane, which is a linear goal about their summands.

Near the totals' own values the gap is c + Σ slope·total. If c is spread over the points, evenly or
by a weight, and the result is nonnegative at each, then so is the gap. This is the usual proof of
the inequalities of Jensen and Gibbs, with or without weights.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product as choices

from verified_rates.kernel import Theorem
from verified_rates.kernel.derivatives import differentiate
from verified_rates.logic import Term
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities import connectives, signs
from verified_rates.tactics.inequalities.averages import carried, equations_of, mixed, totals_in
from verified_rates.tactics.inequalities.measures import Combination, Measure, is_attainment
from verified_rates.tactics.inequalities.roots import zeros
from verified_rates.tactics.inequalities.rules import HOLE, linearly
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Attempt, Note, Search
from verified_rates.tactics.inequalities.shapes import (
    ZERO,
    Comparison,
    above_zero,
    branches,
    comparison,
    curves,
    degree,
    is_equation,
    pruned,
    replaced,
    total,
)


def by_tangents(
    measures: Sequence[Measure], known: Scope, search: Search, goal: Term, scope: Scope
) -> Iterator[Attempt]:
    """`known` has the equations between totals, which another method may have used up."""
    if scope.is_sampled and not scope.refutes(goal):  # what is known of the totals is enough
        return
    if branches(goal):
        yield from connectives.by_branches(search, goal, scope)
        return
    if (sides := comparison(goal)) is None:
        return
    for atom in curves(goal):  # a root has no tangent at 0
        inner = atom.args[0]
        if atom.op == "sqrt" and totals_in(inner) and scope.sign(inner).sign == signs.NONNEGATIVE:
            yield Attempt("by cases", partial(search.by_sign_of, inner, goal, scope))
            return
    scope = Scope([*scope.facts.values(), *known.facts.values()], scope)
    for measure in measures:
        if any(each in measure.summands for each in totals_in(goal)):
            plane = _Plane(search, measure, scope)
            yield from plane.attempts(goal, sides)
            for solved in plane.solved(goal, sides):
                yield from plane.attempts(goal, solved)


class _Plane:
    def __init__(self, search: Search, measure: Measure, scope: Scope) -> None:
        self.search, self.measure, self.scope = search, measure, scope
        # At a point the totals are constants, of which only the range matters.
        facts = {
            **measure.scope.facts,
            **{k: v for k, v in scope.facts.items() if not is_attainment(k)},
        }
        ranges = (
            fact
            for formula, fact in facts.items()
            if len(totals_in(formula)) <= bool(comparison(formula))
        )
        self.inside = Scope(ranges, None, measure.scope.assumed)

    def solved(self, goal: Term, sides: Comparison) -> Iterator[Comparison]:
        """The goal as a bound on one total, which has another tangent plane."""
        true, false = self.inside.points.truth(goal)
        for each in totals_in(goal):
            is_curved = each in self.measure.summands and degree(sides.gap, each) > 1
            for root in zeros(self.search, self.inside, sides.gap, each) if is_curved else ():
                for bound in (Comparison(*p, sides.strict) for p in ((each, root), (root, each))):
                    holds, fails = self.inside.points.truth(bound.formula)
                    if not ((holds & false) | (fails & true)).any():
                        yield bound

    def attempts(self, goal: Term, sides: Comparison) -> Iterator[Attempt]:
        search, measure = self.search, self.measure
        algebra = search.algebra(self.inside)
        slopes = {
            each: algebra.simplified(_slope(sides.gap, each))
            for each in totals_in(sides.gap)
            if each in measure.summands
        }
        offset = algebra.simplified(core(sides.gap - _value(slopes)))
        equations = equations_of(measure, self.scope)
        for weight, amount in self._weights() if offset is not ZERO else [(measure.whole, 1)]:
            spread = {weight: core(offset / amount)}
            for multiples in choices((0, 1, -1), repeat=len(equations)):
                search.spend(1)
                plane = mixed([(1, slopes), (1, spread), *zip(multiples, equations, strict=True)])
                gap = core(measure.at_point(plane))
                if not self.inside.refutes(core(gap >= 0)):
                    name = "from its tangent plane at each point"
                    yield Attempt(name, partial(self._summed, goal, sides, plane), deep=True)
                    if self.inside.is_sampled:
                        return
                    break

    def _weights(self) -> Iterator[tuple[Term, Term]]:
        """The totals by whose summands a constant may be spread, with their values."""
        values = {
            name: value
            for fact in filter(is_equation, self.scope.facts)
            for name, value in (fact.args, fact.args[::-1])
            if not totals_in(value)
        }
        for each in [self.measure.whole, *self.measure.summands]:
            value = values.get(each, each)
            if self.inside.sign(value).sign == signs.POSITIVE:
                yield each, value

    def _summed(self, goal: Term, sides: Comparison, plane: Combination) -> Theorem:
        search, start = self.search, len(self.search.notes)
        fact = carried(search, self.measure, plane, sides.strict, self.inside)
        equations = (each for key, each in self.scope.facts.items() if is_equation(key))
        ranges = (
            each for key, each in self.inside.facts.items() if self.measure.point not in key.free
        )
        outside = Scope([*equations, *(f for f in ranges if f.hypotheses <= self.scope.hypotheses)])
        bound = linearly(sides.formula, fact, search.prove(_value(plane) == sides.gap, outside))
        if sides.formula is not goal:
            bound = search.prove(goal, Scope([*outside.facts.values(), bound]))
        del search.notes[start:]
        at_point = above_zero(core(self.measure.at_point(plane)), False)
        search.notes.append(Note("at each point", at_point, ()))
        return bound


def _slope(value: Term, name: Term) -> Term:
    """With the other totals held fixed."""
    slope, _ = differentiate(replaced(value, name, HOLE), HOLE)
    return replaced(pruned(core(slope)), HOLE, name)


def _value(combination: Combination) -> Term:
    return core(total(scale * each for each, scale in combination.items()))
