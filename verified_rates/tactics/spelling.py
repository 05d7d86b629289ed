"""Turn the kernel's terms back into the notation that an author wrote, for messages."""

from collections.abc import Iterable
from functools import cache

from verified_rates.logic import Term, exists, function, indicator, term
from verified_rates.logic.definitions import Definition, core, unfold
from verified_rates.logic.terms import make, open_binder, rebuild


def as_written(meaning: Term, *written: Term) -> Term:
    """A term with this core, spelled as far as possible with parts of the written ones."""
    if written and core(written[0]) is meaning:
        return written[0]
    guess = respelled(meaning, spellings(written))
    return guess if core(guess) is meaning else meaning


def exposed(written: Term, *kept: Definition) -> Term:
    """The term with the definitions at its top unfolded, as far as proofs see through them."""
    while written.op == "call" and not written.data.opaque and written.data not in kept:
        written = unfold(written)
    return written


def spellings(written: Iterable[Term]) -> dict[Term, Term]:
    """Each written part under its core term. A binder's body is read at its own variable."""
    found: dict[Term, Term] = {}

    @cache
    def visit(part: Term) -> None:
        for inner in [open_binder(part)[1]] if part.op == "lambda" else part.args:
            visit(inner)
        found[core(part)] = part

    for root in written:
        visit(root)
    return found


def respelled(root: Term, known: dict[Term, Term]) -> Term:
    """The same term, with each core part as it is `known`, or else in the usual notation."""

    @cache
    def visit(part: Term) -> Term:
        if part in known:
            return known[part]
        if part.op == "lambda":
            name, body = open_binder(part)
            return function(name, visit(body))
        return _in_notation(rebuild(part, [visit(arg) for arg in part.args]))

    return visit(root)


def _in_notation(part: Term) -> Term:
    if not part.args:
        return part
    first, last = part.args[0], part.args[-1]
    match part.op, first.op, last.op:
        case "mul", _, _ if first is last:
            return first**2
        case "mul", _, _ if first is term(-1):
            return -last
        case "mul", _, "inverse":
            return first / last.args[0]
        case "add", _, "neg":
            return first - last.args[0]
        case "not", "le", _:
            return first.args[0] > first.args[1]
        case "not", "forall", _:
            name, body = open_binder(first.args[0])
            return exists(name, body.args[0]) if body.op == "not" else part
        case "implies", "not", _:
            return make("or", first.args[0], last)
        case "if", _, "number" if part.args[1] is term(1) and last is term(0):
            return indicator(first)
        case "if", "le", "neg" if core(part) is core(abs(last.args[0])):
            return abs(last.args[0])
    return part
