"""Making the ledger: one row for each claim of a run, with its status and everything amiss."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from verified_rates import catalogue
from verified_rates.audit.ledger_file import Ledger, Outcome, Row, Skipped, largest_of
from verified_rates.audit.records import DECIDED_BY, KINDS, Evidence, Statement
from verified_rates.audit.statuses import UNMET, Finding, join

_NO_PROOF: dict[str, object] = {"steps": [], "derivations": []}


class Scope(NamedTuple):
    """The manifests and the ids of which a run holds all the checks."""

    papers: Collection[str] = ()
    ids: Sequence[str] = ()


def build_ledger(
    evidence: Sequence[Evidence],
    scope: Scope,
    failures: Sequence[str] = (),
    skipped: Sequence[Skipped] = (),
) -> Ledger:
    """`failures` and `skipped` are those that left no evidence. Order does not matter."""
    evidence = sorted(evidence, key=lambda piece: piece.check)
    findings = join(evidence)
    claims = _claims(evidence, scope)
    keys = {claim.digest: key for key, claim in reversed(claims.items())}
    rows = {key: _row(claim, findings[claim.digest], keys) for key, claim in claims.items()}
    asked = {*scope.ids, *(rows[key].repair for key in scope.ids if key in rows)}
    namesakes = Counter(claim.id for claim in claims.values())
    for key, row in rows.items():
        claim = claims[key]
        if namesakes[claim.id] > 1 or claim.takes_an_installed_id:
            row.problems.append("two different statements have this id")
        whole = claim.id in asked or claim.paper in scope.papers
        row.selected |= whole
        _judge(row, claim, findings[claim.digest], audited=whole and row.ours)
    for key, row in rows.items():
        row.problems += _repair_faults(claims[key], rows)
    installed = {manifest.prefix for manifest in catalogue.manifests()}
    full = bool(installed) and installed <= set(scope.papers)
    problems = catalogue.faults(None if full else scope.papers) if scope.papers else []
    opinions = {name: answer for piece in evidence for name, answer in piece.cvc5.items()}
    return Ledger(
        full=full,
        problems=problems + [f"no claim has the id {i}" for i in scope.ids if i not in rows],
        failures=sorted([*failures, *(p.check for p in evidence if not (p.passed or p.skipped))]),
        skipped=[*sorted(skipped, key=lambda each: each.name), *_skipped(evidence)],
        cross_check=_tally(Counter(opinions.values())) if opinions else None,
        claims=dict(sorted(rows.items())),
    )


def _claims(evidence: Sequence[Evidence], scope: Scope) -> dict[str, Statement]:
    """Keyed by id. A second statement under one id gets a row of its own, which will fail."""
    met = [*(piece.claim for piece in evidence), *(c for piece in evidence for c in piece.cites)]
    wanted = [found for found in map(catalogue.entry, scope.ids) if found]
    if scope.papers:
        wanted += (found for found in catalogue.entries() if found.manifest.prefix in scope.papers)
    described = {claim.id for claim in met if claim.paper}
    unmet = [
        Statement.of(found.claim)
        for found in wanted
        if found.claim.id not in described or found.claim is not catalogue.lookup(found.claim.id)
    ]
    claims: dict[str, Statement] = {}
    for claim in sorted(met + unmet, key=lambda claim: claim.paper is None):
        if claims.setdefault(claim.id, claim).digest != claim.digest:
            claims.setdefault(f"{claim.id} ({claim.digest[:8]})", claim)
    return claims


def _skipped(evidence: Sequence[Evidence]) -> list[Skipped]:
    return [Skipped(p.check, p.skipped, p.claim.id) for p in evidence if p.skipped]


def _row(claim: Statement, finding: Finding, keys: dict[str, str]) -> Row:
    tallies, deduction = finding.tallies, finding.deduction
    ran = [piece for piece in finding.evidence if not piece.skipped]
    is_cited = claim.expect == "cited" and not ran and finding.status == "unknown"
    return Row(
        status="cited" if is_cited else finding.status,
        id=claim.id,
        digest=claim.digest,
        expect=claim.expect,
        repair=claim.repair,
        rests_on=sorted(keys[digest] for digest in finding.rests_on),
        cites=sorted(keys[other.digest] for other in deduction.cites) if deduction else [],
        cases=sum(tally.cases for tally in tallies),
        informative=sum(tally.informative for tally in tallies),
        controls=sum(tally.has_control for tally in tallies),
        skipped=sum(tally.skipped for tally in tallies),
        largest=largest_of([tally.largest for tally in tallies]),
        uninformative=next(filter(None, (tally.uninformative for tally in tallies)), None),
        problems=list(finding.problems),
        checks=[Outcome(piece.check, piece.kind, piece.passed, piece.reused) for piece in ran],
        skipped_checks=_skipped(finding.evidence),
        reused=deduction is not None and deduction.reused,
        ours=claim.paper is not None,
        paper=claim.paper,
        module=claim.module,
        selected=any(piece.selected for piece in finding.evidence),
        description=claim.description | _NO_PROOF | (deduction.proof if deduction else {}),
        example=next((piece.example for piece in ran if piece.example), None),
        properties=[tally.details for tally in tallies],
        exhaustive=[piece.coverage for piece in finding.passed("exhaustive") if piece.coverage],
        witness=finding.witness,
    )


def _judge(row: Row, claim: Statement, finding: Finding, *, audited: bool) -> None:
    """A paper that is `audited` is held to more than a user's claim, and nothing excuses it."""
    excused = [piece for piece in finding.evidence if piece.skipped and not audited]
    left_out = {piece.kind for piece in excused}
    left_out.update(() if audited else KINDS if row.ours else claim.left_out)
    row.partial = _is_undecided(row, left_out) or any(piece.witness for piece in excused)
    if row.partial or UNMET in row.problems:
        return
    row.problems += _shortfalls(row, left_out)
    if audited and all(check.passed for check in row.checks):  # or else that may be the cause
        row.problems += _shortfalls_of_a_paper(row)


def _is_undecided(row: Row, left_out: Collection[str]) -> bool:
    """Whether checks that were left out could still bring the row to its expected status."""
    needed = DECIDED_BY.get(row.expect, ())
    return (
        row.status in ("checked", "tested", "unknown")
        and row.status != row.expect
        and (row.status, row.expect) != ("checked", "tested")
        and any(kind in left_out for kind in needed)
        and not any(check.kind in needed for check in row.checks)
    )


def _shortfalls(row: Row, left_out: Collection[str]) -> Iterator[str]:
    if row.status != row.expect:
        yield f"expected {row.expect}, found {row.status}{_hint(row)}"
    elif not all(check.passed for check in row.checks):
        yield "one of its checks failed"
    if row.status == "tested" and not row.informative and "property" not in left_out:
        yield "it rests on tests alone, and no case was informative"
    if row.uninformative and row.expect not in ("proved", "conditional"):
        yield "only a claim with a proof may say that no instance is informative"
    if row.uninformative and row.informative:
        yield "it says that no instance is informative, yet some were"


def _shortfalls_of_a_paper(row: Row) -> Iterator[str]:
    if row.status == "refuted" and row.repair is None:
        yield "it is refuted, and names no repair"
    if row.status in ("proved", "conditional", "checked", "tested"):
        if not row.properties:
            yield "it has no property that passed"
        elif not row.uninformative:
            if not row.informative and row.status != "tested":
                yield "no case of its property was informative"
            if not row.controls:
                yield "it has no refuted control"


def _hint(row: Row) -> str:
    if row.status == "conditional":
        return f": this run has no proof of {', '.join(row.rests_on)}"
    if not row.checks:
        return (
            ": its checks were skipped"
            if row.skipped_checks
            else (": no check is about this statement")
        )
    if all(check.kind != "proof" for check in row.checks) and row.expect == "proved":
        return f": add a proof, or give the claim expect={row.status!r}"
    return ""


def _repair_faults(claim: Statement, rows: dict[str, Row]) -> Iterator[str]:
    if claim.repair in rows:
        repair = rows[claim.repair]
        if repair.status in ("refuted", "unknown") and not repair.partial:
            yield f"its repair {repair.id} is {repair.status}"
    elif claim.lacks_its_repair:
        yield f"its repair {claim.repair} does not exist"


def _tally(answers: Counter[str]) -> dict[str, int]:
    return {
        "queries": answers.total(),
        "confirmed": answers["unsat"],
        "disagreed": answers["sat"],
        "undecided": answers["unknown"],
        "stopped": answers["stopped"],
    }
