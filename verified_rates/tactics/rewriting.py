"""Replace equals by equals throughout a term, also under Σ, Π, E, Max and the quantifiers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import Theorem
from verified_rates.logic import Term, function, variable
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import open_binder, rebuild, sort_variables, substitute
from verified_rates.tactics.connectives import flipped, reflexive, replaced, split
from verified_rates.tactics.inference import for_all, specialised
from verified_rates.tactics.lemmas.schemas import same_function
from verified_rates.tactics.unification import Match

# ⊢ part = something else, for the core terms that the rule changes.
Rule = Callable[[Term], Theorem | None]


def rewritten(whole: Term, rule: Rule, avoid: Sequence[Term] = ()) -> Theorem | None:
    """⊢ whole = the same with its outermost parts changed by the rule, if it changes any.

    `avoid` has the variables that the rule's theorems assume something of.
    """
    holes: dict[Term, Theorem] = {}

    @cache
    def hollowed(part: Term) -> Term:
        equation = rule(part)
        if equation is None and part.op == "lambda":
            name, body = open_binder(part, whole, *avoid)
            inner = rewritten(body, rule, [*avoid, name])
            equation = None if inner is None else same_function(name, inner)
        if equation is None:
            return part if part.op == "lambda" else rebuild(part, list(map(hollowed, part.args)))
        hole = variable(f"□{len(holes)}", part.sort)
        holes[hole] = equation
        return hole

    template = whole == hollowed(whole)
    if not holes:
        return None
    fact, filled = reflexive(whole), {hole: eq.conclusion.args[0] for hole, eq in holes.items()}
    for hole, equation in holes.items():
        del filled[hole]
        fact = replaced(core(function(hole, substitute(template, filled))), equation, fact)
        filled[hole] = equation.conclusion.args[1]
    return fact


def by_equations(facts: Sequence[Theorem], fixed: frozenset[Term], *, backwards: bool) -> Rule:
    """Left to right, at any values of the variables that are neither `fixed` nor assumed about."""
    equations = []
    for fact in facts:
        found = list(_equations(fact, fixed))
        if not found:
            raise InvalidInput(f"only an equation rewrites, and not {fact.conclusion}")
        for equation in map(flipped, found) if backwards else found:
            old = equation.conclusion.args[0]
            bound = fixed.union(*(hypothesis.free for hypothesis in equation.hypotheses))
            names = sorted(old.free - bound - {old}, key=lambda name: name.data)
            same_sorts = {sort: sort for sort in sort_variables(old)}
            equations.append(
                (old, names, for_all(names, equation), Match(frozenset(names), {}, same_sorts))
            )

    def rule(part: Term) -> Theorem | None:
        for old, names, general, start in equations:
            match = start.extended(old, part) if old.op == part.op else None
            if match is not None:
                equation = specialised(general, *(match.values[name] for name in names))
                if equation.conclusion.args[0] is part:
                    return equation
        return None

    return rule


def _equations(fact: Theorem, fixed: frozenset[Term]) -> Iterator[Theorem]:
    for part in split(fact):
        formula = part.conclusion
        if formula.op == "eq":
            yield part
        elif formula.op == "forall":
            name, _ = open_binder(formula.args[0], *fixed, *part.hypotheses)
            yield from _equations(kernel.specialise(part, name), fixed)
