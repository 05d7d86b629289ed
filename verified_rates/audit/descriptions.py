"""Claims and proofs as plain JSON, so that they cross between workers and into the report."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

from verified_rates.logic import Claim, Term
from verified_rates.logic.roles import roles
from verified_rates.logic.statements import Json as Json
from verified_rates.logic.statements import Page, page_of, stated

if TYPE_CHECKING:
    from verified_rates.tactics.records import Step
    from verified_rates.tactics.scripts import ProofRecord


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
        **stated(claim),
        "roles": roles(claim),
    }


def describe_proof(claim: Claim, record: ProofRecord) -> Json:
    page = page_of(claim)
    return {
        "steps": list(_steps(record.steps, page)),
        "derivations": [
            {
                "operation": derivation.operation,
                "given": page.formula(derivation.given),
                "found": page.formula(derivation.found),
            }
            for derivation in record.derivations
        ],
    }


def _steps(steps: Iterable[Step], page: Page) -> Iterator[Json]:
    """Each step at the depth of its assumptions, and each assumption where it is first needed."""
    before: tuple[Term, ...] = ()
    for step in steps:
        pairs = zip(before, step.assuming, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] is pair[1], pairs)))
        for depth in range(shared, len(step.assuming)):
            yield {
                "name": "",
                "depth": depth,
                "assumed": True,
                **page.formula(step.assuming[depth]),
            }
        yield {
            "name": step.name,
            "depth": len(step.assuming),
            "assumed": False,
            **page.formula(step.statement),
        }
        before = step.assuming
