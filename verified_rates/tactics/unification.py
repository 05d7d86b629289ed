"""Find values for a lemma's variables, by matching its parts with those of a goal and of facts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from verified_rates.kernel.queries import INTERPRETED
from verified_rates.logic import Sort, Term, function, variable
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import open_binder, substitute, substitute_sorts, subterms

_LOCAL = "·"  # begins the names of opened binders, which no value may mention


@dataclass
class Match:
    """Values and sorts for `wildcards`. All terms are core terms."""

    wildcards: frozenset[Term]
    values: dict[Term, Term] = field(default_factory=dict)
    sorts: dict[Sort, Sort] = field(default_factory=dict)

    def extended(self, pattern: Term, target: Term) -> Match | None:
        """This match with what makes the pattern the target, if something does."""
        more = Match(self.wildcards, dict(self.values), dict(self.sorts))
        later: list[tuple[Term, Term]] = []
        fits = more._fits(pattern, target, 0, later)
        return more if fits and all(more._fits(*pair, 100, None) for pair in later) else None

    def lacks(self, pattern: Term) -> bool:
        return any(name in self.wildcards and name not in self.values for name in pattern.free)

    def _fits(
        self, pattern: Term, target: Term, depth: int, later: list[tuple[Term, Term]] | None
    ) -> bool:
        """f(S(i)) does not say what f is, so it waits in `later` for another part to."""
        if not pattern.sort.match(target.sort, self.sorts):
            return False
        head, arguments = _spine(pattern)
        if head in self.wildcards:
            if head in self.values and not any(map(self.lacks, arguments)):
                return put(pattern, self.values, self.sorts) is target
            if all(map(_is_local, arguments)) and len(set(arguments)) == len(arguments):
                names = [substitute_sorts(name, self.sorts) for name in arguments]
                value = self.values[head] = core(function(names, target))
                return head.sort.match(value.sort, self.sorts) and not any(
                    map(_is_local, value.free)
                )
            if later is not None:
                later.append((pattern, target))
                return True
        if "lambda" in (pattern.op, target.op):
            mine, theirs = (_local(depth, side) for side in (pattern, target))
            return self._fits(pattern(mine), target(theirs), depth + 1, later)
        return (pattern.op, pattern.data) == (target.op, target.data) and all(
            self._fits(mine, theirs, depth, later)
            for mine, theirs in zip(pattern.args, target.args, strict=True)
        )


def put(part: Term, values: Mapping[Term, Term], sorts: Mapping[Sort, Sort]) -> Term:
    """The term at these sorts, with these values for its variables."""
    named = {substitute_sorts(name, sorts): values[name] for name in part.free if name in values}
    return substitute(substitute_sorts(part, sorts), {k: v for k, v in named.items() if k is not v})


def _spine(part: Term) -> tuple[Term, list[Term]]:
    arguments: list[Term] = []
    while part.op == "apply":
        part, last = part.args
        arguments.insert(0, last)
    return part, arguments


def _local(depth: int, of: Term) -> Term:
    return variable(f"{_LOCAL}{depth}", of.sort.parts[0])


def _is_local(part: Term) -> bool:
    return part.op == "variable" and part.data.startswith(_LOCAL)


def inferred(
    start: Match,
    given: Sequence[Term],
    then: Term,
    about: Sequence[Term],
    known: Sequence[Term],
) -> Iterator[Match]:
    """Ways to make parts of `then` parts of `about`, and then the `given` some of the `known`."""
    patterns = [part for part in _parts(then) if _is_telling(part, start)]
    targets = [part for whole in about for part in _parts(whole)]
    premises = [part for whole in given for part in _literals(whole)]
    premises.sort(key=lambda part: -part.height)
    facts = list(dict.fromkeys(part for whole in known for part in _literals(whole)))

    def ways(match: Match, pattern: Term, among: Sequence[Term]) -> list[Match]:
        tries = (match.extended(pattern, each) for each in among) if match.lacks(pattern) else ()
        return [each for each in tries if each is not None]

    def finished(match: Match) -> Match:
        for pattern in patterns:
            match = next(iter(ways(match, pattern, targets)), match)
        for premise in premises:
            found = ways(match, premise, facts)
            # `t > 0` fits any positive number, so it decides only if there is just one.
            if len(found) == 1 or (found and premise.height > 3):
                match = found[0]
        return match

    for pattern in patterns:
        yield from map(finished, ways(start, pattern, targets))
    yield finished(start)


def _parts(whole: Term) -> list[Term]:
    """The tallest first, with what stands under the leading ∀s and ∃s read at their variables."""
    found = [part for part in subterms(whole) if not part.loose and part.args]
    for part in list(found):
        if part.op == "lambda" and part is whole.args[0]:
            found += _parts(open_binder(part)[1])
    return sorted(found, key=lambda part: -part.height)


def _is_telling(pattern: Term, match: Match) -> bool:
    """Whether a pattern has a shape of its own, as 2·t and f(x) have not."""
    rigid = (p for p in subterms(pattern) if p.args and p.op not in (*INTERPRETED, "apply"))
    is_relation = pattern.op in ("le", "eq") and pattern.height > 2
    return (
        pattern.op != "lambda"
        and match.lacks(pattern)
        and (is_relation or any(True for _ in rigid))
    )


def _literals(formula: Term, depth: int = 50) -> Iterator[Term]:
    """The conjuncts, also those under a ∀, so that bounds match however they are grouped."""
    if formula.op == "forall":
        (predicate,) = formula.args
        yield from _literals(predicate(_local(depth, predicate)), depth + 1)
    elif formula.op == "and":
        for side in formula.args:
            yield from _literals(side, depth)
    else:
        yield formula
