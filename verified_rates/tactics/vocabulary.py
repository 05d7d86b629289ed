"""What every step knows about ranks, whole numbers, and samples that are not i.i.d."""

from collections.abc import Iterator
from contextlib import suppress

from verified_rates import kernel
from verified_rates.kernel import NotProved, Theorem
from verified_rates.logic import (
    Term,
    function,
    independent,
    is_distribution,
    is_predictable,
    rank,
    stepwise,
)
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.sequences import reads_a_history, says_predictable
from verified_rates.logic.terms import open_binder, subterms
from verified_rates.tactics.congruence import Prover, alike, rewritten_by
from verified_rates.tactics.inference import for_all
from verified_rates.tactics.lemmas import processes, resampling, rounds


def _calls(part: Term, definition: object) -> bool:
    return part.op == "call" and part.data is definition


def about(atom: Term, prove: Prover) -> Iterator[Theorem]:
    if _calls(atom, rank):
        yield rounds.in_range(*atom.args)
    elif says_predictable(atom) and atom.args[0].op == "lambda":
        with suppress(NotProved):
            yield _predictable(atom, prove)


def between(left: Term, right: Term) -> Iterator[Theorem]:
    if _calls(left, rank):
        yield rounds.apart(*left.args, *right.args)


def joint_distribution(weights: Term) -> Theorem | None:
    """⊢ is_distribution(weights), for independent or stepwise draws, assuming as much of each."""
    if not (_calls(weights, independent) or _calls(weights, stepwise)):
        return None
    lemma = (resampling if weights.data is independent else processes).masses(*weights.args)
    premises = [kernel.assume(part) for part in conjuncts(lemma.conclusion.args[0])]
    statement = is_distribution(weights)
    return kernel.arithmetic(statement, [lemma, *premises, kernel.unfolding(statement)])


def _predictable(atom: Term, prove: Prover) -> Theorem:
    """From the form of the function, and the predictability of the variables in it."""
    unfolded = kernel.unfolding(atom)
    body, names = unfolded.conclusion.args[1], []
    for _ in ("time", "later", "sample", "draw"):
        name, body = open_binder(body.args[0], atom, *names)
        names.append(name)
    ordered, same = body.args
    inner = [
        part for part in subterms(atom) if part.op == "variable" and reads_a_history(part.sort)
    ]
    known = [
        kernel.modus_ponens(
            processes.unchanged(part, *names[1:]), kernel.assume(is_predictable(part))
        )
        for part in inner
        if part.sort.parts[1].parts[0] == names[2].sort
    ]
    shown = alike(*same.args, [kernel.assume(ordered), *known], prove)
    everywhere = for_all(names, kernel.discharge(ordered, shown))
    return kernel.arithmetic(atom, [everywhere, unfolded])


def with_simplest_laws(fact: Theorem) -> Theorem:
    """Speak of independent draws where the past is ignored, and of i.i.d. ones for one law."""

    def forgetful(part: Term) -> Theorem | None:
        if not _calls(part, stepwise):
            return None
        time, rule = open_binder(part.args[0])
        sample, law = open_binder(rule, time)
        return None if sample in law.free else processes.without_memory(function(time, law))

    def identical(part: Term) -> Theorem | None:
        if not _calls(part, independent):
            return None
        position, law = open_binder(part.args[0])
        return None if position in law.free else resampling.identical(law, position)

    for definition, rule in (stepwise, forgetful), (independent, identical):
        if any(
            _calls(p, definition) and p.args[0].op == "lambda" for p in subterms(fact.conclusion)
        ):
            fact = rewritten_by(fact, rule)
    return fact
