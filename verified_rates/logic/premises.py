"""The premise of `then=implies(premise, ...)` is a hypothesis, wherever the conclusion keeps it."""

from collections.abc import Iterator

from verified_rates.logic.claims import Claim
from verified_rates.logic.definitions import unfold
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.terms import Term, open_binder

_MOST_READINGS = 8


def readings(claim: Claim) -> list[Claim]:
    """Each part of the conclusion as a claim, with its premises among the hypotheses.

    The claim says something if an instance meets the hypotheses of any of them. Where a part has
    no premise, the claim itself is the only reading.
    """
    parts = []
    for premises, conclusion in _parts(claim.then, (claim.body,), ()):
        if not premises:
            return [claim]
        parts.append((premises, conclusion))
    return [
        Claim(claim.id, given=[*claim.given, *premises], then=conclusion)
        for premises, conclusion in parts[:_MOST_READINGS]
    ]


def _parts(
    condition: Term, taken: tuple[Term, ...], premises: tuple[Term, ...]
) -> Iterator[tuple[tuple[Term, ...], Term]]:
    match condition.op, condition.args:
        case "and", both:
            for part in both:
                yield from _parts(part, taken, premises)
        case "forall", (predicate,):
            name, body = open_binder(predicate, *taken)
            yield from _parts(body, (*taken, name), premises)
        case "implies", (premise, rest):
            yield from _parts(rest, taken, (*premises, *conjuncts(premise)))
        case "or", (denied, rest) if denied.op == "not" and rest.op != "not":
            yield from _parts(rest, taken, (*premises, *conjuncts(denied.args[0])))
        case "call", _:
            yield from _parts(unfold(condition), taken, premises)
        case _:
            yield premises, condition
