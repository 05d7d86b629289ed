"""Induction over time, with each prefix and recursion read at the start, a step and the end."""

from collections.abc import Callable

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import Theorem
from verified_rates.logic import Real, Term, all_of, function, implies, rank, size, term
from verified_rates.logic.definitions import core
from verified_rates.logic.rounds import is_recursion, product_before, sum_before
from verified_rates.logic.terms import open_binder
from verified_rates.tactics.inference import for_all
from verified_rates.tactics.lemmas import rounds
from verified_rates.tactics.rewriting import rewritten

_PREFIXES = {
    "sum": (sum_before, rounds.sum_at_start, rounds.sum_after, rounds.sum_at_end),
    "product": (
        product_before,
        rounds.product_at_start,
        rounds.product_after,
        rounds.product_at_end,
    ),
}


def _at_clock(part: Term, clock: Term, time: Term) -> Theorem | None:
    """The value of a prefix or a recursion that stops at this clock: 0, rank(time) + 1 or n."""
    is_start, is_end = clock is term(0), clock is core(size(time.sort))
    if is_recursion(part) and part.args[2] is clock and not is_end:
        if part.args[1].sort.parts[0] != time.sort:
            return None
        both = rounds.unrolled(part, time)
        return kernel.arithmetic(both.conclusion.args[not is_start], [both])
    if part.op not in _PREFIXES or part.args[0].sort.parts[0] != time.sort:
        return None
    prefix, at_start, after, at_end = _PREFIXES[part.op]
    name, body = open_binder(part.args[0], clock)
    if body.op != "if" or core(prefix(name, clock, body.args[1])) is not part:
        return None
    value = function(name, body.args[1])
    return at_start(value) if is_start else at_end(value) if is_end else after(value, time)


def induction_on_time(
    clock: Term, time: Term, statement: Term, prove: Callable[[Term, str], Theorem]
) -> Theorem:
    """⊢ the statement at the end, before round `time`, and after it."""
    if clock.sort != Real or not time.sort.is_finite or time in statement.free:
        raise InvalidInput(
            f"induction takes a real variable for the clock, then a position that the statement "
            f"does not mention, not {clock} and {time}"
        )
    holds, equations = core(function(clock, statement)), []

    def read_at(moment: Term) -> Term:
        equation = rewritten(holds(moment), lambda part: _at_clock(part, moment, time))
        if equation is None:
            return holds(moment)
        equations.append(equation)
        return equation.conclusion.args[1]

    before, then = holds(rank(time)), rank(time) + 1
    start, after, end = (read_at(core(at)) for at in (term(0), then, size(time.sort)))
    base = prove(start, "the start of the induction")
    step = prove(implies(before, after), f"the induction's step at {time}")
    kept = kernel.arithmetic(implies(before, holds(then)), [step, *equations])
    facts = [rounds.induction(holds, time), base, kept, for_all([time], kept), *equations]
    return kernel.arithmetic(all_of(end, before, after, holds(then)), facts)
