"""What a claim's hypotheses ask of each variable, read off their form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from verified_rates.checking.evaluation.expansion import expand, has_shortcut, replace
from verified_rates.logic import (
    Claim,
    Real,
    Term,
    all_of,
    any_of,
    exists,
    expectation,
    is_distribution,
    term,
    variable,
    where,
)
from verified_rates.logic.definitions import unfold
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.sequences import says_predictable
from verified_rates.logic.terms import make, open_binder, substitute, subterms

COMPARISONS = ("le", "lt", "ge", "gt")

_DIRECTIONS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(["add", "and", "or"], (1, 1)),
    **dict.fromkeys(["sub", "ge", "gt"], (1, -1)),
    **dict.fromkeys(["implies", "le", "lt"], (-1, 1)),
    **dict.fromkeys(["neg", "not"], (-1,)),
    "exp": (1,),
}


class Requirement(NamedTuple):
    """∀ binders. guards → condition"""

    binders: tuple[Term, ...]
    guards: tuple[Term, ...]
    condition: Term

    @property
    def free(self) -> frozenset[Term]:
        return self.condition.free.union(*(guard.free for guard in self.guards)) - {*self.binders}


def compares_numbers(condition: Term) -> bool:
    return condition.op in (*COMPARISONS, "eq") and condition.args[0].sort == Real


def ordered_sides(comparison: Term) -> tuple[Term, Term]:
    """The side that is said to be smaller, then the other."""
    left, right = comparison.args
    return (right, left) if comparison.op in ("ge", "gt") else (left, right)


def requirements(
    condition: Term, avoid: Term, binders: tuple[Term, ...] = (), guards: tuple[Term, ...] = ()
) -> Iterator[Requirement]:
    """A condition as a conjunction of its simplest parts. Bound names are new to `avoid`."""
    op, args = condition.op, condition.args
    if op == "and":
        for part in args:
            yield from requirements(part, avoid, binders, guards)
    elif op == "forall" and args[0].sort.parts[0].is_finite:
        name, body = open_binder(args[0], avoid, *binders)
        yield from requirements(body, avoid, (*binders, name), guards)
    elif op == "implies":
        yield from requirements(args[1], avoid, binders, (*guards, args[0]))
    elif op == "call" and not _is_kept_whole(condition):
        yield from requirements(unfold(condition), avoid, binders, guards)
    else:
        yield Requirement(binders, guards, condition)


def _is_kept_whole(call: Term) -> bool:
    return call.data is is_distribution or has_shortcut(call) or says_predictable(call)


def directions(root: Term) -> tuple[int, ...]:
    """For each argument: 1 if the term grows with it, −1 if it falls, and 0 if neither is plain."""
    op, args = root.op, root.args

    def sign(factor: Term) -> int:
        return (factor.data > 0) - (factor.data < 0) if factor.op == "number" else 0

    if op == "if":
        is_plain = args[1].op == args[2].op == "number"
        return sign(term(args[1].data - args[2].data)) if is_plain else 0, 1, 1
    if op in ("mul", "div"):
        return sign(args[1]), sign(args[0]) * (op == "mul")
    return _DIRECTIONS.get(op, (0,) * len(args))


def where_it_applies(claim: Claim) -> Term:
    """That the hypotheses hold, and so do the premises of some part of the conclusion."""
    parts = requirements(claim.then, claim.body)
    return all_of(*claim.given, any_of(*(exists(p.binders, all_of(*p.guards)) for p in parts)))


def without_abs(requirement: Requirement) -> list[Requirement]:
    """|a| ≤ b as a ≤ b and −a ≤ b."""
    condition = requirement.condition
    if condition.op in COMPARISONS and (sides := ordered_sides(condition))[0].op == "abs":
        op, inner = "le" if condition.op in ("le", "ge") else "lt", sides[0].args[0]
        return [requirement._replace(condition=make(op, a, sides[1])) for a in (inner, -inner)]
    return [requirement]


def defined_variables(claim: Claim, given: Iterable[str] = ()) -> dict[Term, Term]:
    """The variables, other than those given, that a hypothesis sets equal to a term."""
    found: dict[Term, Term] = {}
    for condition in (part for hypothesis in claim.given for part in conjuncts(hypothesis)):
        if condition.op == "eq":
            left, right = (substitute(side, found) for side in condition.args)
            for name, value in (left, right), (right, left):
                if name.op == "variable" and name not in value.free and name.data not in given:
                    found = {key: substitute(old, {name: value}) for key, old in found.items()}
                    found[name] = value
                    break
    return found


def head(root: Term) -> tuple[Term, tuple[Term, ...]]:
    """f and (a, b), for f(a)(b)."""
    if root.op != "apply":
        return root, ()
    function, args = head(root.args[0])
    return function, (*args, root.args[1])


def zero_mean(condition: Term) -> tuple[Term, Term] | None:
    """The law and the function, if the condition says that an expectation is 0."""
    if condition.op != "eq" or term(0) not in {*condition.args}:
        return None
    side = condition.args[condition.args[0] is term(0)]
    while side.op == "call" and side.data is not expectation and not has_shortcut(side):
        side = unfold(side)
    return (side.args[0], side.args[1]) if side.op == "call" and side.data is expectation else None


def null_event(requirement: Requirement) -> tuple[Term, Term] | None:
    """The law and the indicator, if an event that does not depend on the law has probability 0."""
    found = None if requirement.binders or requirement.guards else zero_mean(requirement.condition)
    if found is None or found[0] in found[1].free or found[1].op != "lambda":
        return None
    body = open_binder(found[1])[1]
    body = unfold(body) if body.op == "call" else body
    return found if body.op == "if" and body is where(body.args[0], 1, 0) else None


class EntryRule(NamedTuple):
    """A requirement on one entry of a variable at a time, which it calls `entry`."""

    requirement: Requirement
    path: tuple[Term, ...]
    entry: Term
    gaps: tuple[Term, ...]  # the differences of the sides of its comparisons, larger minus smaller
    original: Requirement

    @property
    def is_pointwise(self) -> bool:
        """Whether it says that the entry solves one of some equations."""
        return _lists_equations(self.requirement.condition)


def _lists_equations(condition: Term) -> bool:
    return condition.op == "eq" or (
        condition.op == "or" and all(map(_lists_equations, condition.args))
    )


def entry_rule(name: Term, requirement: Requirement) -> EntryRule | None:
    """None if the requirement ties several entries together."""
    binders, guards, condition = requirement
    sort = name.sort
    while sort.kind == "function":
        sort = sort.parts[1]
    for guard in reversed([guard for guard in guards if name in guard.free]):
        condition = make("implies", guard, condition)
    guards, condition = tuple(g for g in guards if name not in g.free), expand(condition)
    use = next((p for p in subterms(condition) if p.sort == sort and head(p)[0] is name), None)
    if use is None or use.loose or any(name in arg.free for arg in head(use)[1]):
        return None
    entry = variable(f"{name.data}(·)", sort)
    condition = replace(condition, use, entry)
    if name in condition.free:
        return None
    gaps = tuple(_gaps(condition)) if sort == Real else ()
    return EntryRule(
        Requirement(binders, guards, condition), head(use)[1], entry, gaps, requirement
    )


def _gaps(condition: Term) -> Iterator[Term]:
    if compares_numbers(condition):
        smaller, larger = ordered_sides(condition)
        yield larger - smaller
    elif condition.op in ("and", "or", "not", "implies"):
        for part in condition.args:
            yield from _gaps(part)
