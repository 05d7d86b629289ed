"""Which of the facts at hand can help with a goal.

To the solver, each part of a formula that is not arithmetic is an unknown. A fact that bounds an
unknown from below says nothing unless something else bounds it from above, since the unknown could
just be raised. Dropping such facts until none is left, and those that no unknown connects with the
goal, usually leaves what an author would have listed. It is a guess: a step falls back on the rest.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.kernel.queries import INTERPRETED
from verified_rates.logic import Term, is_distribution
from verified_rates.logic.terms import open_binder
from verified_rates.tactics.connectives import split
from verified_rates.tactics.matching import match

_MOST_INSTANCES = 12  # of one fact
_SCALAR = ("inverse", "sqrt", "exp", "log")

# An unknown, and whether raising it (or making it true) helps the formula that it is in.
Pull = tuple[Term, bool]
# A part or an instance of a fact, and that fact.
Piece = tuple[Theorem, Theorem]


def relevant(goal: Term, named: Sequence[Theorem], at_hand: Iterable[Piece]) -> list[Piece]:
    """Those of the pieces and their instances that may help the named facts to show a core goal."""
    seeds = [~goal, *(fact.conclusion for fact in named)]
    pieces = {piece[0].conclusion: piece for piece in at_hand}
    if general := [piece for formula, piece in pieces.items() if formula.op == "forall"]:
        targets = dict.fromkeys(atom for seed in seeds for atom in _mentioned(seed))
        targets |= dict.fromkeys(atom for formula in pieces for atom in unknowns(formula))
        for fact, origin in general:
            for each in islice(_instances(fact, list(targets)), _MOST_INSTANCES):
                pieces |= {part.conclusion: (part, origin) for part in split(each)}
    kept, before = [formula for formula in pieces if formula not in set(seeds)], None
    while len(kept) != before:
        before = len(kept)
        kept = _opposed(seeds, _connected(seeds, kept) if unknowns(goal) else kept)
    return [pieces[formula] for formula in kept]


def is_bound(formula: Term) -> bool:
    """Whether it speaks of one unknown, as α > 0 does."""
    return formula.op != "forall" and sum(bool(atom.free) for atom in unknowns(formula)) <= 1


@lru_cache(maxsize=1 << 14)
def is_curved(part: Term) -> bool:
    """Whether it has an exp or a log outside its unknowns."""
    is_arithmetic = part.op in INTERPRETED or part.op in _SCALAR
    return part.op in ("exp", "log") or (is_arithmetic and any(map(is_curved, part.args)))


def _connected(seeds: Sequence[Term], formulas: list[Term]) -> list[Term]:
    reached: set[Term] = set()
    found: set[Term] = set()
    while seeds:
        reached.update(*map(_mentioned, seeds))
        seeds = [f for f in formulas if f not in found and not reached.isdisjoint(unknowns(f))]
        found.update(seeds)
    return [formula for formula in formulas if formula in found]


def _opposed(seeds: Sequence[Term], formulas: list[Term]) -> list[Term]:
    pulls: Counter[Pull] = Counter()
    for formula in (*seeds, *formulas):
        pulls.update(_all_pulls(formula))

    def binds(part: Term, holds: bool, own: frozenset[Pull]) -> bool:
        if part.op == "not":
            return binds(part.args[0], not holds, own)
        if part.op in ("and", "implies"):
            is_and = part.op == "and"
            sides = binds(part.args[0], holds == is_and, own), binds(part.args[1], holds, own)
            return any(sides) if holds == is_and else all(sides)
        met = {
            atom
            for atom, up in _pulls(part, holds)
            # A size has a bound of its own.
            if not atom.free or pulls[atom, not up] > ((atom, not up) in own)
        }
        return len(met) == len(unknowns(part))

    return [formula for formula in formulas if binds(formula, True, _all_pulls(formula))]


@lru_cache(maxsize=1 << 15)
def _pulls(part: Term, up: bool) -> tuple[Pull, ...]:
    if part.op in ("number", "truth"):
        return ()
    if part.op == "call" and part.data is is_distribution:  # it speaks of whatever has this law
        return ((part.args[0], True), (part.args[0], False))
    if part.op not in INTERPRETED and part.op not in _SCALAR:
        return ((part, up),)
    if part.op in ("not", "implies", "le"):
        ways = list(zip(part.args, (not up, up), strict=False))
    elif part.op in ("and", "add"):
        ways = [(arg, up) for arg in part.args]
    elif part.op == "mul" and part.args[0].op == "number":
        ways = [(part.args[1], up == (part.args[0].data >= 0))]
    else:
        ways = [(arg, way) for arg in part.args for way in (True, False)]
    return tuple(dict.fromkeys(pull for way in ways for pull in _pulls(*way)))


@lru_cache(maxsize=1 << 14)
def unknowns(formula: Term) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(atom for atom, _ in _pulls(formula, True)))


@lru_cache(maxsize=1 << 16)
def _within(part: Term) -> tuple[Term, ...]:
    """The whole atoms below a term's top."""
    own = (a for a in part.args if not a.loose and a.op not in (*INTERPRETED, "number", "truth"))
    return tuple(dict.fromkeys([*own, *(atom for arg in part.args for atom in _within(arg))]))


@lru_cache(maxsize=1 << 14)
def _mentioned(formula: Term) -> tuple[Term, ...]:
    return tuple(dict.fromkeys([*unknowns(formula), *_within(formula)]))


@lru_cache(maxsize=1 << 14)
def _all_pulls(formula: Term) -> frozenset[Pull]:
    """What stands inside an unknown may move it either way."""
    inner = {part for atom in unknowns(formula) for part in _within(atom)}
    return frozenset([*_pulls(formula, True), *((a, up) for a in inner for up in (True, False))])


def _instances(fact: Theorem, targets: list[Term]) -> Iterator[Theorem]:
    """The fact at the values that make its unknowns some of the targets."""
    names, triggers = _opened(fact.conclusion)

    def completed(found: dict[Term, Term]) -> Iterator[tuple[Term, ...]]:
        missing = [name for name in names if name not in found]
        if not missing:
            yield tuple(found[name] for name in names)
            return
        for trigger in triggers:
            if missing[0] in trigger.free:
                for target in targets:
                    alike = target.op == trigger.op and target.data is trigger.data
                    if alike and match(trigger, target, set(names), more := dict(found)):
                        yield from completed(more)

    seen: set[Theorem] = set()
    for values in completed({}):
        instance = fact
        for value in values:
            instance = _specialised(instance, value)
        if instance not in seen:
            seen.add(instance)
            yield instance


_specialised = lru_cache(maxsize=1 << 13)(kernel.specialise)


@lru_cache(maxsize=1 << 12)
def _opened(formula: Term) -> tuple[list[Term], list[Term]]:
    names: list[Term] = []
    body = formula
    while body.op == "forall":
        name, body = open_binder(body.args[0], *names)
        names.append(name)
    return names, [atom for atom in unknowns(body) if atom.args]
