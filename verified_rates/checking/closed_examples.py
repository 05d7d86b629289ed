"""Examples and witnesses of claims about numbers, which may be algebraic or transcendental.

The prover proposes them. One in closed form is evaluated exactly. One that an equation fixes only
implicitly is confirmed by the intermediate value theorem, in interval arithmetic.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Any

from verified_rates import kernel
from verified_rates.checking.cases import Case
from verified_rates.checking.errors import NotEvaluable, Undecided, Undefined
from verified_rates.checking.evaluation.instance import Instance
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.kernel import NotProved, Refused, SolverStopped
from verified_rates.kernel.intervals import Box, enclose, holds_on
from verified_rates.kernel.queries import INTERPRETED
from verified_rates.logic import (
    Claim,
    Function,
    Real,
    Term,
    all_of,
    choose,
    exp,
    function,
    term,
    variable,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.terms import rebuild, substitute, subterms
from verified_rates.tactics.background import about_atom
from verified_rates.tactics.inequalities import SIDE_CONDITION, Example, by_analysis, examples

_BUDGET = 1000
_MOST_FUNCTIONS = 2
_examples = lru_cache(maxsize=8)(examples)  # one verdict asks up to three times
_t = variable("t", Real)
_FUNCTIONS = [function(_t, value) for value in (_t, 0, exp(_t), 1, -_t, abs(_t), _t**2, -(_t**2))]


def closed_example(claim: Claim) -> Instance | None:
    """Values that meet the hypotheses."""
    for instance in _instances(_proposals(claim, claim.given, _BUDGET)):
        if _meets(claim, instance, claim.given):
            return instance
    return None


def has_example(claim: Claim) -> bool:
    return closed_example(claim) is not None or _at_a_root(claim, claim.given) is not None


def has_algebraic_example(claim: Claim) -> bool:
    """Z3's model, if each atom is a variable, or a root or quotient that its law pins down."""
    given = core(all_of(*claim.given))
    atoms = [part for part in subterms(given) if part.op not in (*INTERPRETED, "number")]
    if any(part.op not in ("variable", "inverse", "sqrt") or part.sort.parts for part in atoms):
        return False
    laws = [fact for atom in atoms for fact in about_atom(atom)]
    try:
        kernel.arithmetic(~given, laws, quick="nonlinear")
    except NotProved as failure:
        return failure.status == "sat"
    except SolverStopped:
        pass
    return False


def has_example_with_functions(claim: Claim) -> bool:
    """With a familiar function for each one on the reals. The kernel shows what is quantified."""
    names = [name for name in claim.variables if name.sort == Function(Real, Real)]
    if not 0 < len(names) <= _MOST_FUNCTIONS or claim.sorts:
        return False
    for choice in product(_FUNCTIONS, repeat=len(names)):
        given = [substitute(each, dict(zip(names, choice, strict=True))) for each in claim.given]
        quantified = [g for g in given if any(p.op == "lambda" for p in subterms(core(g)))]
        plain = Claim(
            claim.id, given=[g for g in given if g not in set(quantified)], then=term(True)
        )
        with suppress(InvalidInput, Refused):
            if (instance := closed_example(plain)) is not None:
                whole = all_of(*quantified)
                there = substitute(
                    whole, {k: term(instance.values.get(k.data, 1)) for k in whole.free}
                )
                return _is_theorem(there)
    return False


def witnesses(claim: Claim, *, thorough: bool) -> Iterator[Instance]:
    """Guesses. Unless `thorough`, they are made only if the claim is false on an open set."""
    return _instances(_proposals(claim, [*claim.given, ~claim.then], _BUDGET * thorough))


def witness_beyond_evaluation(claim: Claim) -> tuple[dict[str, Any], str] | None:
    """A confirmed witness at which the evaluator cannot decide the claim, and how it is known."""
    conditions = [*claim.given, ~claim.then]
    for instance in witnesses(claim, thorough=True):
        if _meets(claim, instance, conditions):
            return dict(instance.values), f"{claim.then} is proved to be false there"
    found = _at_a_root(claim, conditions)
    return None if found is None else (found, f"{claim.then} is false throughout that interval")


def _meets(claim: Claim, instance: Instance, conditions: Sequence[Term]) -> bool:
    """Where two sides are equal in a way that the evaluator does not see, the kernel decides."""
    values = {name: term(instance.values[name.data]) for name in claim.variables}
    with suppress(NotEvaluable, TooLarge, Undefined, Refused):
        evaluator = Case(claim, instance).evaluator
        for condition in conditions:
            try:
                holds = evaluator.exact(condition)
            except Undecided:
                holds = _is_theorem(substitute(condition, values))
            if not holds:
                return False
        return True
    return False


def _is_theorem(closed: Term) -> bool:
    fact = by_analysis(closed, [], SIDE_CONDITION).fact
    return fact.conclusion is core(closed) and not fact.hypotheses and not fact.cited


def _proposals(claim: Claim, conditions: Sequence[Term], budget: int) -> list[Example]:
    is_scalar = not claim.sorts and all(name.sort == Real for name in claim.variables)
    return _examples(tuple(conditions), tuple(claim.variables), budget) if is_scalar else []


def _instances(proposals: list[Example]) -> Iterator[Instance]:
    return (Instance({}, _plain(each.values)) for each in proposals if each.root is None)


def _plain(values: dict[Term, Term]) -> dict[Any, Any]:
    return {name.data: v.data if v.op == "number" else v for name, v in values.items()}


def _at_a_root(claim: Claim, conditions: Sequence[Term]) -> dict[str, Any] | None:
    if not any(part.op == "eq" for each in claim.given for part in conjuncts(each)):
        return None
    for values, root in _proposals(claim, conditions, _BUDGET):
        if root is None:
            continue
        name, low, high = root
        parts = [part for each in conditions for part in conjuncts(substitute(each, values))]
        equation = next((part for part in parts if part.op == "eq" and name in part.free), None)
        if equation is None:
            continue
        box = {name: (low, high)}
        with suppress(Refused):
            gap = _on(box, core(equation.args[0] - equation.args[1]))
            others = [_on(box, core(part)) for part in parts if part is not equation]
            # A finite enclosure shows that the gap is defined on the interval, and so continuous.
            ends = enclose(gap, {name: (low, low)}) * enclose(gap, {name: (high, high)})
            if enclose(gap, box).is_finite() and ends < 0 and all(_truth(c, box) for c in others):
                solution = choose(name, (name >= low) & (name <= high) & equation)
                return {**_plain(values), name.data: solution}
    return None


def _on(box: Box, value: Term) -> Term:
    """With the arm that each branch takes throughout the box."""
    if value.op == "if" and (taken := _truth(_on(box, value.args[0]), box)) is not None:
        return _on(box, value.args[1 if taken else 2])
    return rebuild(value, [_on(box, arg) for arg in value.args])


def _truth(formula: Term, box: Box) -> bool | None:
    """None unless interval arithmetic shows that it is the same throughout the box."""
    if formula.op in ("not", "and"):
        found = {_truth(arg, box) for arg in formula.args}
        if formula.op == "and" and False in found:
            return False
        return None if None in found else (formula.op == "and") == (True in found)
    if formula.op == "eq" and formula.args[0].sort == Real:
        return False if abs(enclose(core(formula.args[0] - formula.args[1]), box)) > 0 else None
    return True if holds_on(formula, box) else False if holds_on(~formula, box) else None
