"""Equal parts make equal wholes, also under binders."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from verified_rates import kernel
from verified_rates.kernel import NotProved, Theorem
from verified_rates.logic import Term, rank, variable
from verified_rates.logic.rounds import is_recursion
from verified_rates.logic.terms import open_binder, rebuild
from verified_rates.tactics.inference import for_all, specialised
from verified_rates.tactics.lemmas import rounds
from verified_rates.tactics.lemmas.schemas import same_function

Prover = Callable[[Term, Sequence[Theorem]], Theorem]


def _congruent(whole: Term, equations: Sequence[Theorem | None]) -> Theorem:
    """⊢ whole = the same, with each argument that has an equation rewritten by it."""
    # Variables stand in for the parts, since putting a λ in their place can change the shape.
    before, after = list(whole.args), list(whole.args)
    holes: list[Term] = []
    values: list[Term] = []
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


def alike(left: Term, right: Term, facts: Sequence[Theorem], prove: Prover) -> Theorem:
    """⊢ left = right, for core terms: part by part where they have one shape, or else at once."""
    if left is right:
        return kernel.arithmetic(left == right)
    if left.sort.kind == "function" and "lambda" in (left.op, right.op):
        name, _ = open_binder(left, right, *_mentioned(facts))
        return same_function(name, alike(left(name), right(name), facts, prove))
    if not left.args or _shape(left) != _shape(right):
        return prove(left == right, facts)
    if is_recursion(left) and _stops_at_one_round(left, right):
        lemma = rounds.agreeing(left, right)
        time, each = open_binder(lemma.conclusion.args[0].args[0], *_mentioned(facts))
        earlier, same = each.args
        updates = alike(same.args[0], same.args[1], [*facts, kernel.assume(earlier)], prove)
        return kernel.modus_ponens(
            lemma, kernel.generalise(time, kernel.discharge(earlier, updates))
        )
    if left.op == "apply":  # a fact about an unknown function is mostly about its whole value
        with suppress(NotProved):
            return prove(left == right, facts)
        return _by_parts(left, right, facts, prove)
    with suppress(NotProved):
        return _by_parts(left, right, facts, prove)
    return prove(left == right, facts)


def _mentioned(facts: Sequence[Theorem]) -> list[Term]:
    return [part for fact in facts for part in (fact.conclusion, *fact.hypotheses)]


def _stops_at_one_round(left: Term, right: Term) -> bool:
    start, step, clock = left.args
    is_a_round = clock.data is rank and clock.args[0].sort == step.sort.parts[0]
    return is_a_round and start is right.args[0] and clock is right.args[2]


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
