"""The way in: a goal and some facts, and a theorem with its steps or an account of the failure."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import NotProved, Refused, SolverStopped, Theorem
from verified_rates.logic import Term
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import open_binder
from verified_rates.tactics.inequalities.averages import consequences, totals_in
from verified_rates.tactics.inequalities.connectives import with_premises_shown
from verified_rates.tactics.inequalities.grounding import grounded
from verified_rates.tactics.inequalities.methods import attempts
from verified_rates.tactics.inequalities.rules import both, linearly, restored
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Note, Search, Stuck
from verified_rates.tactics.inequalities.shapes import parts, readable, replaced, unknowns
from verified_rates.tactics.inequalities.substitutions import tidied

STEP, SIDE_CONDITION = 4000, 800  # budgets
_DEPTH = 16
_MOST_UNKNOWNS = 24
_MOST_TRIED = 6
_BRIEF = 200  # a budget too small to look inside sums and means


class Analysis(NamedTuple):
    fact: Theorem
    notes: list[Note]


class GaveUp(NotProved):
    """`model` has a point at which the goal seems to be false, if one was found."""

    def __init__(self, search: Search, model: dict[Term, Fraction | bool]) -> None:
        super().__init__("sat" if model else "unknown", model)
        self.tried = list(dict.fromkeys(filter(None, search.tried)))
        self.left = search.left and _readable(search.left)

    @property
    def account(self) -> str:
        """Lines for a message, each after a line break."""
        if self.model or self.left is None:
            return ""
        tried = "".join(f"\n  {name}" for name in self.tried[:_MOST_TRIED])
        where = ", ".join(map(str, self.left.assuming))
        left = f"\nLeft to show: {self.left.statement}" + f", where {where}" * bool(where)
        return f"\nTried:{tried}" * bool(tried) + left


def by_analysis(goal: Term, facts: Sequence[Theorem], budget: int = STEP) -> Analysis:
    search, model = Search(attempts, budget, _DEPTH), dict[Term, Fraction | bool]()

    def prove(goal: Term, facts: Sequence[Theorem]) -> Theorem:
        if totals_in(goal) or any(part.op == "forall" for part in parts(goal)):
            if goal.op == "forall":
                taken = [each for fact in facts for each in (fact.conclusion, *fact.hypotheses)]
                name, body = open_binder(goal.args[0], *taken)
                return kernel.generalise(name, prove(body, facts))
            if goal.op == "implies":
                premise, rest = goal.args
                return kernel.discharge(premise, prove(rest, [*facts, kernel.assume(premise)]))
            if goal.op == "and":
                return both(*(prove(part, facts) for part in goal.args))
        scope = Scope(grounded(goal, facts))
        if len({name for part in (goal, *scope.facts) for name in unknowns(part)}) > _MOST_UNKNOWNS:
            raise TooLarge("it has too many unknowns")
        if totals_in(goal) and budget > _BRIEF:
            return about_totals(goal, scope, facts)
        if scope.refutes(goal):
            row = int(scope.points.truth(goal)[1].argmax())
            model.update({name: Fraction(each[row]) for name, each in scope.points.values.items()})
        return search.prove(goal, scope if model else tidied(search, scope))

    def about_totals(goal: Term, scope: Scope, facts: Sequence[Theorem]) -> Theorem:
        with search.limited(_DEPTH, budget // 4, aside=True), suppress(Stuck):
            return search.prove(goal, tidied(search, scope))
        if (equation := _mean_as_sum(goal)) is not None:
            return restored(goal, equation, prove(replaced(goal, *equation.conclusion.args), facts))
        known = [*facts]
        for fact in consequences(search, goal, scope, facts):
            known.append(fact)
            with suppress(NotProved):
                return linearly(goal, fact, *scope.facts.values())
        scope = Scope(grounded(goal, known))
        return search.prove(goal, tidied(search, with_premises_shown(search, scope)))

    try:
        with np.errstate(all="ignore"):
            fact = prove(core(goal), facts)
    except (Refused, SolverStopped, TooLarge, RecursionError):
        raise GaveUp(search, model) from None
    return Analysis(fact, list(dict.fromkeys(map(_readable, search.notes))))


def _mean_as_sum(goal: Term) -> Theorem | None:
    """The definition of a mean that stands beside a sum over the same sort."""
    totals = totals_in(goal)
    summed = {each.args[0].sort for each in totals if each.op == "sum"}
    means = (each for each in totals if each.op != "sum" and each.args[1].sort in summed)
    return next(map(kernel.unfolding, means), None)


def _readable(note: Note) -> Note:
    return Note(note.name, readable(note.statement), tuple(map(readable, note.assuming)))
