"""The way in: a goal and some facts, and a theorem with its steps or an account of the failure."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import NamedTuple

import numpy as np

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import NotProved, Refused, SolverStopped, Theorem
from verified_rates.logic import Term, exp
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import open_binder
from verified_rates.tactics.background import automatically
from verified_rates.tactics.inequalities.averages import consequences, measures_in, totals_in
from verified_rates.tactics.inequalities.connectives import with_premises_shown
from verified_rates.tactics.inequalities.grounding import grounded, measure_of
from verified_rates.tactics.inequalities.methods import attempts
from verified_rates.tactics.inequalities.rules import both, linearly, restored
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Note, Search, Stuck
from verified_rates.tactics.inequalities.shapes import parts, readable, replaced, unknowns
from verified_rates.tactics.inequalities.substitutions import tidied
from verified_rates.tactics.inequalities.tangents import by_tangents
from verified_rates.tactics.lemmas import logarithms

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
        if budget > _BRIEF and (equation := _product_as_sum(goal, facts)) is not None:
            return rewriting(goal, equation, facts)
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
        with search.limited(_DEPTH, search.unspent // 4, aside=True), suppress(Stuck):
            return search.prove(goal, tidied(search, scope))
        means = _means_beside_others(goal)
        if not means or all(each.op != "sum" for each in totals_in(goal)):
            share = search.unspent // (2 if means else 1)
            with search.limited(_DEPTH, share), suppress(*[Stuck] * bool(means)):
                return by_summands(goal, scope, facts)
        return rewriting(goal, kernel.unfolding(means[0]), facts)

    def rewriting(goal: Term, equation: Theorem, facts: Sequence[Theorem]) -> Theorem:
        return restored(goal, equation, prove(replaced(goal, *equation.conclusion.args), facts))

    def by_summands(goal: Term, scope: Scope, facts: Sequence[Theorem]) -> Theorem:
        known, measures = [*facts], measures_in(goal, scope, facts)
        start = len(search.notes)
        with search.limited(_DEPTH, search.unspent * 2 // 3), suppress(Stuck):
            for fact in consequences(search, goal, scope, measures):
                known.append(fact)
                with suppress(NotProved):
                    shown = linearly(goal, fact, *scope.facts.values())
                    del search.notes[start:-1]
                    return shown
        scope = tidied(search, with_premises_shown(search, Scope(grounded(goal, known))))
        with search.limited(_DEPTH, budget // 10, aside=True), suppress(Stuck):
            return search.prove(goal, scope)
        search.outer = partial(by_tangents, measures, scope)
        try:
            return search.prove(goal, Scope(scope.facts.values(), scope))
        finally:
            search.outer = None

    try:
        with np.errstate(all="ignore"):
            fact = prove(core(goal), facts)
    except (Refused, SolverStopped, TooLarge, RecursionError):
        raise GaveUp(search, model) from None
    return Analysis(fact, list(dict.fromkeys(map(_readable, search.notes))))


def _means_beside_others(goal: Term) -> list[Term]:
    """Those that share their sort with a sum or with another law, so that only sums relate them."""
    pairs = permutations(totals_in(goal), 2)
    return [
        one
        for one, other in pairs
        if one.op != "sum"
        and one.args[-1].sort == other.args[-1].sort
        and measure_of(one) is not measure_of(other)
    ]


def _product_as_sum(goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
    """⊢ Π u = exp Σ log u, for a product in the goal whose factors are plainly positive."""
    for whole in (part for part in unknowns(goal) if part.op == "product"):
        rule = logarithms.of_product(*whole.args)
        premise, conclusion = rule.conclusion.args
        with suppress(NotProved):
            shown = kernel.modus_ponens(rule, automatically(premise, facts, quick="brief"))
            logs = conclusion.args[1].args[1]
            return automatically(whole == exp(logs), [shown], quick="brief")
    return None


def _readable(note: Note) -> Note:
    return Note(
        note.name, readable(note.statement), tuple(dict.fromkeys(map(readable, note.assuming)))
    )
