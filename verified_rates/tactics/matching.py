"""Which values are worth putting for a universally quantified variable."""

from collections.abc import Iterable, Iterator

from verified_rates.kernel.queries import INTERPRETED
from verified_rates.logic import Bool, Sort, Term, choose, term, variable
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import open_binder, subterms


class Candidates:
    """The whole terms that a step mentions, in the order in which they appeared."""

    def __init__(self) -> None:
        self._seen: set[Term] = set()
        self._by_sort: dict[Sort, list[Term]] = {}

    def collect(self, part: Term) -> None:
        if part in self._seen:
            return
        self._seen.add(part)
        if part.op != "choose":
            for arg in part.args:
                self.collect(arg)
        if not part.loose:
            self._by_sort.setdefault(part.sort, []).append(part)

    def snapshot(self) -> dict[Sort, list[Term]]:
        return {sort: list(terms) for sort, terms in self._by_sort.items()}


def values_for(predicate: Term, known: dict[Sort, list[Term]]) -> list[Term]:
    """Every known point of a finite sort. For reals and functions, the values that make an atom
    of the formula one of the step's, or else the step's variables."""
    sort = predicate.sort.parts[0]
    if sort == Bool:
        return [term(False), term(True)]
    terms = known.get(sort, [])
    if sort.kind in ("variable", "pair"):
        return terms or [core(choose(variable("x", sort), True))]
    name, body = open_binder(predicate, *terms)
    wildcards = {name}
    while body.op == "forall":
        other, body = open_binder(body.args[0], *wildcards, *terms)
        wildcards.add(other)
    matched = dict.fromkeys(_matches(name, _triggers(name, body), wildcards, known))
    return list(matched) or [part for part in terms if part.op in ("variable", "choose")]


def _triggers(name: Term, body: Term) -> list[Term]:
    atoms = (part for part in subterms(body) if part.args and part.op not in INTERPRETED)
    return [part for part in atoms if name in part.free and not part.loose]


def _matches(
    name: Term, triggers: Iterable[Term], wildcards: set[Term], known: dict[Sort, list[Term]]
) -> Iterator[Term]:
    for trigger in triggers:
        for target in known.get(trigger.sort, []):
            found: dict[Term, Term] = {}
            if match(trigger, target, wildcards, found):
                yield found[name]


def match(pattern: Term, target: Term, wildcards: set[Term], found: dict[Term, Term]) -> bool:
    if pattern.sort != target.sort:
        return False
    if pattern in wildcards:
        return not target.loose and found.setdefault(pattern, target) is target
    if pattern.free.isdisjoint(wildcards):
        return pattern is target
    return (pattern.op, pattern.data) == (target.op, target.data) and all(
        match(mine, theirs, wildcards, found)
        for mine, theirs in zip(pattern.args, target.args, strict=True)
    )
