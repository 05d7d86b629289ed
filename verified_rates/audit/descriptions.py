"""Claims and proofs as plain JSON, so that they cross between workers and into the report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

from verified_rates.catalogue import manifest_of
from verified_rates.logic import Claim, Real, Term
from verified_rates.logic.names import definitions_in, mentions, sorts_in
from verified_rates.logic.roles import roles
from verified_rates.logic.statements import Json as Json
from verified_rates.logic.statements import page_of, stated
from verified_rates.logic.styles import width

if TYPE_CHECKING:
    from verified_rates.tactics.records import Step
    from verified_rates.tactics.scripts import ProofRecord


_RECURRING, _LONG = 4, 10


@lru_cache(maxsize=1 << 12)
def describe(claim: Claim) -> Json:
    return {
        "id": claim.id,
        "digest": claim.digest,
        "title": claim.title,
        "source": claim.source,
        "differences": list(claim.differences),
        "expect": claim.expect,
        "repair": claim.repair,
        **stated(claim, _symbols(claim)),
        "roles": roles(claim),
    }


def _symbols(claim: Claim) -> Mapping[str, str]:
    manifest = manifest_of(claim.id)
    return manifest.symbols if manifest else {}


def with_formulas(claim: Claim, finding: Json) -> Json:
    """A witness or a control, with `typeset`: its description as words and LaTeX by turns."""
    page = page_of(claim, _symbols(claim))
    return finding | {
        "typeset": page.typeset_within(finding["description"], *claim.given, claim.then)
    }


def describe_proof(claim: Claim, record: ProofRecord) -> Json:
    proof = _Proof(claim)
    proof.name_recurring_values(record.steps)
    return {
        "steps": list(proof.steps(record.steps)),
        "derivations": [
            {
                "operation": derivation.operation,
                "given": proof.page.formula(derivation.given),
                "found": proof.page.formula(derivation.found),
            }
            for derivation in record.derivations
        ],
    }


class _Proof:
    """Goes on from the claim's own page, and introduces each symbol where it is first used."""

    def __init__(self, claim: Claim) -> None:
        self.page = page_of(claim, _symbols(claim))
        self.variables, self.sorts = set(claim.variables), set(claim.sorts)
        self.named: set[tuple[str, int]] = set()
        self.definitions = set(definitions_in(claim.body))

    def name_recurring_values(self, steps: Sequence[Step]) -> None:
        """A long value that a lemma calls α, and that many steps mention, is α throughout."""
        self.page.names.meet(*(part for step in steps for part in (step.statement, *step.assuming)))
        counts = Counter(part for step in steps for part in mentions(step.statement).parts)
        for name, value in (pair for step in steps for pair in step.values):
            if value.sort == Real and value.height > 3 and counts[value] >= _RECURRING:
                self.page.names.meet(value)
                is_long = width(self.page.latex.whole(value)) >= _LONG
                if is_long and self.page.latex.always_name(value, name):
                    self.named.add((name, id(value)))

    def steps(self, steps: Iterable[Step]) -> Iterator[Json]:
        """Each at the depth of its assumptions, and each assumption where it is first needed."""
        before: tuple[Term, ...] = ()
        for place, step in enumerate(steps):
            pairs = zip(before, step.assuming, strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] is pair[1], pairs)))
            for depth in range(shared, len(step.assuming)):
                yield {
                    "name": "",
                    "depth": depth,
                    "assumed": True,
                    **self.line(step.assuming[depth]),
                }
            yield {
                "name": step.name,
                "depth": len(step.assuming),
                "assumed": False,
                "place": place,
                "reason": step.reason,
                "lemma": step.lemma,
                "by": list(step.by),
                "lemmas": list(step.lemmas),
                "bookkeeping": step.bookkeeping,
                **self.line(step.statement, step.values),
            }
            before = step.assuming

    def line(self, statement: Term, values: Sequence[tuple[str, Term]] = ()) -> Json:
        roots = [statement, *(value for _, value in values)]
        self.page.names.meet(*roots)
        variables = {name for root in roots for name in root.free} - self.variables
        sorts = sorts_in(*roots) - self.sorts
        definitions = [each for each in definitions_in(*roots) if each not in self.definitions]
        self.variables |= variables
        self.sorts |= sorts
        self.definitions.update(definitions)
        return {
            **self.page.formula(statement),
            "values": [
                {"name": name, **self.page.formula(value)}
                for name, value in values
                if (name, id(value)) not in self.named
            ],
            "sorts": [self.page.latex.name(sort) for sort in sorted(sorts)],
            "variables": self.page.declarations(sorted(variables, key=lambda v: (v.data, v.sort))),
            "definitions": list(map(self.page.definition, definitions)),
        }
