"""What every step knows about ranks, whole numbers, divergences and samples that are not i.i.d."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache

from verified_rates import kernel
from verified_rates.kernel import NotProved, Theorem
from verified_rates.logic import (
    Term,
    expectation,
    factorial,
    floor,
    function,
    iid,
    independent,
    is_distribution,
    is_integer,
    is_predictable,
    kl,
    rank,
    stepwise,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.sequences import reads_a_history, says_predictable
from verified_rates.logic.terms import open_binder, rebuild, subterms
from verified_rates.tactics.congruence import Prover, alike
from verified_rates.tactics.connectives import backwards, flipped
from verified_rates.tactics.inference import for_all
from verified_rates.tactics.lemmas import integers, logarithms, processes, resampling, rounds
from verified_rates.tactics.rewriting import rewritten


def _calls(part: Term, definition: object) -> bool:
    return part.op == "call" and part.data is definition


def about(atom: Term, prove: Prover) -> Iterator[Theorem]:
    if _calls(atom, rank):
        yield rounds.in_range(*atom.args)
    elif _calls(atom, is_integer):
        yield from _by_its_form(*atom.args)
    elif _calls(atom, floor):
        yield integers.floor_bounds(*atom.args)
    elif _calls(atom, factorial):
        yield integers.factorial_is_positive(*atom.args)
    elif atom.op == "sum":
        yield from _of_a_divergence(atom)
    elif _calls(atom, expectation) and (opened := open_binder(atom.args[1]))[1].op == "exp":
        yield logarithms.moment_is_positive(atom.args[0], function(opened[0], opened[1].args[0]))
    elif says_predictable(atom) and atom.args[0].op == "lambda":
        with suppress(NotProved):
            yield _predictable(atom, prove)


def between(left: Term, right: Term) -> Iterator[Theorem]:
    if _calls(left, rank):
        yield rounds.apart(*left.args, *right.args)
    elif _calls(left, is_integer):
        yield integers.apart(*left.args, *right.args)


def _of_a_divergence(total: Term) -> Iterator[Theorem]:
    point, summand = open_binder(total.args[0])
    match summand:
        case Term(op="if", args=(_, Term(op="mul", args=(p, Term(op="add", args=(_, last)))), _)):
            if last.op == "mul" and last.args[1].op == "log":
                laws = function(point, p), function(point, last.args[1].args[0])
                if core(kl(*laws)) is total:
                    yield logarithms.kl_is_nonnegative(*laws)


def _by_its_form(number: Term) -> Iterator[Theorem]:
    """Why a number may be an integer. A step then asks the same of its parts."""
    yield integers.not_a_fraction(number)
    if number.op in ("add", "mul"):
        yield (integers.added if number.op == "add" else integers.multiplied)(*number.args)
    elif number.op == "number":
        yield _literal(number.data)
    elif number.op == "if":
        yield integers.either(*number.args)
    elif number.op == "sum":
        yield integers.summed(*number.args)
    elif _calls(number, rank):
        yield integers.of_rank(*number.args)


@lru_cache(maxsize=1 << 10)
def _literal(value: Fraction) -> Theorem:
    """⊢ whether the number is an integer, by its binary digits."""
    if value.denominator > 1:
        below = Fraction(value // 1)
        return kernel.arithmetic(
            ~is_integer(value), [_literal(below), integers.apart(below, value)]
        )
    if abs(value) <= 1:
        return kernel.arithmetic(is_integer(value), [integers.units()])
    half, digit = Fraction(value // 2), value % 2
    facts = [_literal(half), _literal(digit), integers.with_a_digit(half, digit, value)]
    return kernel.arithmetic(is_integer(value), facts)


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
    body = unfolded.conclusion.args[1]
    names: list[Term] = []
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
    shown = alike(same.args[0], same.args[1], [kernel.assume(ordered), *known], prove)
    everywhere = for_all(names, kernel.discharge(ordered, shown))
    return kernel.arithmetic(atom, [everywhere, unfolded])


def in_simplest_laws(written: Term) -> Term:
    """How an author would write what `with_simplest_laws` gives."""

    @cache
    def visit(part: Term) -> Term:
        part = rebuild(part, list(map(visit, part.args)))
        if part.loose or not (_calls(part, stepwise) or _calls(part, independent)):
            return part
        time, law = open_binder(part.args[0])
        if part.data is stepwise:
            sample, law = open_binder(law, time)
            return part if sample in law.free else visit(independent(function(time, law)))
        return part if time in law.free else iid(law, time.sort)

    has_any = any(_calls(p, stepwise) or _calls(p, independent) for p in subterms(written))
    return visit(written) if has_any else written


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
            equation = rewritten(fact.conclusion, rule)
            fact = fact if equation is None else backwards(flipped(equation), fact)
    return fact
