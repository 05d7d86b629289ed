"""Equal parts make equal wholes, also under binders."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from verified_rates import kernel
from verified_rates.kernel import NotProved, Theorem
from verified_rates.logic import Term, variable
from verified_rates.logic.terms import open_binder, rebuild
from verified_rates.tactics.inference import for_all, specialised
from verified_rates.tactics.lemmas.schemas import same_function

Rule = Callable[[Term], Theorem | None]
Prover = Callable[[Term, Sequence[Theorem]], Theorem]


def _congruent(whole: Term, equations: Sequence[Theorem | None]) -> Theorem:
    """⊢ whole = the same, with each argument that has an equation rewritten by it."""
    # Variables stand in for the parts, since putting a λ in their place can change the shape.
    before, after, holes, values = list(whole.args), list(whole.args), [], []
    for place, equation in enumerate(equations):
        if equation is not None:
            pair = [variable(f"·{place}{side}", whole.args[place].sort) for side in "ab"]
            before[place], after[place] = pair
            holes += pair
            values += equation.conclusion.args
    general = for_all(holes, kernel.congruence(rebuild(whole, before), rebuild(whole, after)))
    rule = specialised(general, *values)
    known = [equation for equation in equations if equation is not None]
    if len(known) == 1:
        return kernel.modus_ponens(rule, known[0])
    return kernel.arithmetic(rule.conclusion.args[1], [rule, *known])


def rewriting(root: Term, rule: Rule) -> Theorem | None:
    """⊢ root = root with the rule's equations put in, outermost first. None if it has none."""
    if (equation := rule(root)) is not None:
        return equation
    if root.op == "lambda":
        name, body = open_binder(root)
        inner = rewriting(body, rule)
        return None if inner is None else same_function(name, inner)
    equations = [rewriting(arg, rule) for arg in root.args]
    return _congruent(root, equations) if any(equations) else None


def rewritten_by(fact: Theorem, rule: Rule) -> Theorem:
    equation = rewriting(fact.conclusion, rule)
    if equation is None:
        return fact
    return kernel.arithmetic(equation.conclusion.args[1], [fact, equation])


def alike(left: Term, right: Term, facts: Sequence[Theorem], prove: Prover) -> Theorem:
    """⊢ left = right, for core terms: part by part where they have one shape, or else at once."""
    if left is right:
        return kernel.arithmetic(left == right)
    if left.sort.kind == "function" and "lambda" in (left.op, right.op):
        mentioned = [part for fact in facts for part in (fact.conclusion, *fact.hypotheses)]
        name, _ = open_binder(left, right, *mentioned)
        return same_function(name, alike(left(name), right(name), facts, prove))
    if not left.args or _shape(left) != _shape(right):
        return prove(left == right, facts)
    if left.op == "apply":  # a fact about an unknown function is mostly about its whole value
        with suppress(NotProved):
            return prove(left == right, facts)
        return _by_parts(left, right, facts, prove)
    with suppress(NotProved):
        return _by_parts(left, right, facts, prove)
    return prove(left == right, facts)


def _shape(part: Term) -> tuple[object, ...]:
    return part.op, part.data, *(arg.sort for arg in part.args)


def _by_parts(left: Term, right: Term, facts: Sequence[Theorem], prove: Prover) -> Theorem:
    pairs = list(zip(left.args, right.args, strict=True))
    guard = left.args[0]
    if left.op not in ("if", "implies", "and") or guard is not right.args[0]:
        return _congruent(left, [None if a is b else alike(a, b, facts, prove) for a, b in pairs])
    branches = [
        kernel.discharge(case, alike(a, b, [*facts, kernel.assume(case)], prove))
        for case, (a, b) in zip((guard, ~guard), pairs[1:], strict=False)
    ]
    return kernel.arithmetic(left == right, branches)
