"""The way in: a goal and some facts, and a theorem with its steps or an account of the failure."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import NotProved, Refused, SolverStopped, Theorem
from verified_rates.logic import Term
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import open_binder
from verified_rates.tactics.inequalities.grounding import grounded
from verified_rates.tactics.inequalities.methods import attempts
from verified_rates.tactics.inequalities.rules import both
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Note, Search
from verified_rates.tactics.inequalities.shapes import parts, readable, unknowns
from verified_rates.tactics.inequalities.substitutions import tidied

STEP, SIDE_CONDITION = 4000, 800  # budgets
_DEPTH = 16
_MOST_UNKNOWNS = 24


class Analysis(NamedTuple):
    fact: Theorem
    notes: list[Note]


class GaveUp(NotProved):
    """`model` has a point at which the goal seems to be false, if one was found."""

    def __init__(self, search: Search, model: dict[Term, Fraction | bool]) -> None:
        super().__init__("sat" if model else "unknown", model)
        self.tried = list(dict.fromkeys(filter(None, search.tried)))
        self.left = search.left


def by_analysis(goal: Term, facts: Sequence[Theorem], budget: int = STEP) -> Analysis:
    search, model = Search(attempts, budget, _DEPTH), dict[Term, Fraction | bool]()

    def prove(goal: Term, facts: Sequence[Theorem]) -> Theorem:
        if any(part.op == "forall" for part in parts(goal)):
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
        names = {name: None for part in (goal, *scope.facts) for name in unknowns(part)}
        if len(names) > _MOST_UNKNOWNS:
            raise TooLarge("it has too many unknowns")
        if scope.refutes(goal):
            row = int(scope.points.truth(goal)[1].argmax())
            model.update({name: Fraction(scope.points.ball(name).value[row]) for name in names})
        return search.prove(goal, scope if model else tidied(search, scope))

    try:
        with np.errstate(all="ignore"):
            fact = prove(core(goal), facts)
    except (Refused, SolverStopped, TooLarge, RecursionError):
        raise GaveUp(search, model) from None
    notes = [
        Note(n.name, readable(n.statement), tuple(map(readable, n.assuming)))
        for n in dict.fromkeys(search.notes)
    ]
    return Analysis(fact, notes)
