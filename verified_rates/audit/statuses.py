"""The join of proofs, citations and tests into statuses. Like the kernel, this code is trusted.

Everything is keyed by the digest of a closed statement, and never by an id.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from verified_rates.audit.checks import Kind
from verified_rates.audit.descriptions import Json
from verified_rates.audit.records import Evidence, Tally
from verified_rates.logic.claims import Status

UNMET = "no instance was found to meet its hypotheses: if one does, give `prove` an `example=`"


@dataclass
class Finding:
    """What one run showed about one statement."""

    evidence: list[Evidence] = field(default_factory=list)
    status: Status = "unknown"
    rests_on: frozenset[str] = frozenset()  # the statements with no proof that its proof needs
    deduction: Evidence | None = None  # the proof or disproof behind the status
    problems: list[str] = field(default_factory=list)

    def passed(self, *kinds: Kind) -> list[Evidence]:
        return [piece for piece in self.evidence if piece.kind in kinds and piece.passed]

    @property
    def witness(self) -> Json | None:
        """A pinned one, or else a counterexample, even if the property that found it failed."""
        pieces = (*self.passed("witness"), *self.evidence)
        return next((piece.witness for piece in pieces if piece.witness is not None), None)

    @property
    def tallies(self) -> list[Tally]:
        """What each property that held has counted."""
        return [piece.tally for piece in self.passed("property") if piece.tally is not None]

    @property
    def is_unmet(self) -> bool:
        """Whether an instance of the hypotheses was sought, and never found."""
        return {piece.met for piece in self.evidence} - {None} == {False}


def join(evidence: Iterable[Evidence]) -> defaultdict[str, Finding]:
    findings: defaultdict[str, Finding] = defaultdict(Finding)
    names: dict[str, str] = {}
    for piece in evidence:
        findings[piece.claim.digest].evidence.append(piece)
        names |= {claim.digest: claim.id for claim in (*piece.cites, piece.claim)}
    citations = {
        key: [cited.digest for way in finding.passed("proof", "disproof") for cited in way.cites]
        for key, finding in findings.items()
    }
    while True:
        try:
            order = list(TopologicalSorter(citations).static_order())
            break
        except CycleError as error:
            cycle = error.args[1][::-1]
            path = " → ".join(names[key] for key in cycle)
            for key in cycle[1:]:
                findings[key].problems.append(f"its proof is circular: {path}")
                citations[key] = []
    for key in order:
        if not findings[key].problems:
            _settle(findings[key], findings, names)
    return findings


def _assumptions(deduction: Evidence, findings: defaultdict[str, Finding]) -> frozenset[str]:
    found: set[str] = set()
    for key in (claim.digest for claim in deduction.cites):
        has_proof = findings[key].status in ("proved", "conditional")
        found |= findings[key].rests_on if has_proof else {key}
    return frozenset(found)


def _settle(finding: Finding, findings: defaultdict[str, Finding], names: dict[str, str]) -> None:
    """Set the status, given those of all the statements that this one cites."""
    usable: dict[str, list[tuple[frozenset[str], Evidence]]] = {"proof": [], "disproof": []}
    for piece in finding.passed("proof", "disproof"):
        needs = _assumptions(piece, findings)
        false = sorted(names[key] for key in needs if findings[key].status == "refuted")
        if false:
            finding.problems.append(f"its {piece.kind} rests on the refuted {', '.join(false)}")
        elif needs and piece.kind == "disproof":
            unproved = ", ".join(sorted(names[key] for key in needs))
            finding.problems.append(f"its disproof rests on the unproved {unproved}")
        else:
            usable[piece.kind].append((needs, piece))
    refuted = finding.witness is not None or usable["disproof"]
    if refuted and usable["proof"]:
        finding.problems.append("it is both proved and refuted")
    elif refuted:
        finding.status = "refuted"
        finding.deduction = next((piece for _, piece in usable["disproof"]), None)
    elif finding.is_unmet:
        finding.problems.append(UNMET)
    elif usable["proof"]:
        finding.rests_on, finding.deduction = min(usable["proof"], key=lambda way: len(way[0]))
        finding.status = "conditional" if finding.rests_on else "proved"
    elif finding.passed("exhaustive"):
        finding.status = "checked"
    elif any(tally.cases for tally in finding.tallies):
        finding.status = "tested"
