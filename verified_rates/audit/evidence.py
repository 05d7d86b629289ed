"""Running a check, and recording what it showed.

The tactics and the evaluator are imported on use: a proof should not wait for NumPy to load.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import signature
from typing import TYPE_CHECKING, Any, NamedTuple

from verified_rates.audit.checks import Check
from verified_rates.audit.descriptions import Json, describe_proof, with_formulas
from verified_rates.audit.records import Evidence, Statement, Tally
from verified_rates.catalogue import as_claims
from verified_rates.errors import InvalidInput
from verified_rates.kernel import SolverStopped
from verified_rates.kernel.solver import SolverProcess, recording
from verified_rates.logic import Claim
from verified_rates.logic.digest import digest
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.premises import readings

if TYPE_CHECKING:
    from verified_rates.checking import Instance, PropertyResult


class Settings(NamedTuple):
    """`siblings` are the claim's other checks, in the run or not. `state` describes a claim.

    Typesetting a proof's steps takes a fifth as long as proving them, so it waits for a reader.
    """

    shipped: bool = False
    thorough: bool = False
    cross_check: bool = False
    keep_queries: bool = False
    typesets: bool = True
    siblings: Sequence[Check] = ()
    state: Callable[[Claim], Statement] = Statement.of


def query_name(query: bytes) -> str:
    return sha256(query).hexdigest()[:16]


def gather(check: Check, settings: Settings, evidence: Evidence) -> None:
    """Fill `evidence`, and raise if the check fails. A counterexample is recorded first."""
    with recording() as queries:
        _RUNNERS[check.kind](check, settings, evidence)
    if not (settings.keep_queries or settings.cross_check):
        return
    named = {query_name(query.encode()): query for query in queries}
    if settings.keep_queries:
        evidence.queries = named
    if settings.cross_check:
        evidence.cvc5 = {name: _second_opinion(query) for name, query in named.items()}
        for name, status in evidence.cvc5.items():
            if status == "sat":
                raise AssertionError(f"Z3 finds this unsatisfiable, and cvc5 not:\n{named[name]}")


def _deduction(check: Check, settings: Settings, evidence: Evidence) -> None:
    from verified_rates.tactics import StepFailed, disprove_claim, prove_claim

    claim, using = check.claim, as_claims(check.using)
    if check.kind == "proof":
        try:
            record = prove_claim(claim, check.script, using)
        except StepFailed as failure:
            _seek_witness(check, settings, evidence)
            if found := evidence.witness:
                failure.add_note(
                    f"The claim is false. {found['description']}\n    witness={found['python']}"
                )
            raise
    elif check.script is not None:
        record = disprove_claim(claim, check.script, using, **check.options)
    else:
        raise InvalidInput(f"disprove({claim.id}) must decorate a script; `refute` takes a witness")
    # Tactics are not trusted, so what was shown and cited is read from the kernel's certificate.
    certificate = record.certificate
    is_proof = check.kind == "proof"
    if digest(certificate.statement) != claim.digest or certificate.holds != is_proof:
        raise AssertionError(f"the certificate is not a {check.kind} of {claim.id}")
    cited = {digest(statement): statement for statement in certificate.cited}
    declared = {other.digest: other for other in using}
    if unlisted := [statement for key, statement in cited.items() if key not in declared]:
        raise InvalidInput(f"{claim.id} cites a claim that `using` does not list: {unlisted[0]}")
    evidence.cites = [settings.state(other) for key, other in declared.items() if key in cited]
    evidence.proof = describe_proof(claim, record) if settings.typesets else {}
    # A paper's claim has a property, which finds an example whenever the paper is audited.
    if is_proof and (not settings.shipped or check.options.get("example") is not None):
        _seek_example(check, settings, evidence)


def _seek_example(check: Check, settings: Settings, evidence: Evidence) -> None:
    """Whatever the claim's other checks know of its hypotheses helps, even if they do not run."""
    if not any(reading.given for reading in readings(check.claim)):
        evidence.met = True
        return
    from verified_rates.checking.closed_examples import has_example
    from verified_rates.checking.hypotheses import example_meeting

    checks = [check, *settings.siblings]
    pinned = (each.options.get("example") for each in checks if each.kind == "proof")
    found = example_meeting(check.claim, next((p for p in pinned if p is not None), None))
    for sibling in settings.siblings:
        if found is None and sibling.kind == "property" and sibling.options:
            found = _example_in(check.claim, _tested(sibling, control=False, steps=0))
    # The root of an equation can be shown to exist, and not be written down.
    evidence.met = found is not None or any(map(has_example, readings(check.claim)))
    evidence.example = evidence.example or (found.to_json() if found else None)


def _example_in(claim: Claim, result: PropertyResult) -> Instance | None:
    """An informative case meets the premise of `then`, though not one that lies deeper."""
    has_premise = result.informative and claim.then.op == "implies"
    met = {*claim.given, *(conjuncts(claim.then.args[0]) if has_premise else ())}
    return result.example if any(met.issuperset(each.given) for each in readings(claim)) else None


def _tested(check: Check, **overrides: Any) -> PropertyResult:
    from verified_rates.checking import run_property

    return run_property(check.claim, **_accepted(run_property, check) | overrides)


def _accepted(function: Callable[..., object], check: Check) -> dict[str, Any]:
    known = list(signature(function).parameters)[1:]
    if unknown := [name for name in check.options if name not in known]:
        raise InvalidInput(
            f"the {check.kind} of {check.claim.id} has no option `{unknown[0]}`: "
            f"it takes {', '.join(known)}"
        )
    return dict(check.options)


def _property(check: Check, settings: Settings, evidence: Evidence) -> None:
    claim, options = check.claim, check.options
    is_erratum = claim.expect == "refuted"
    wants_control = settings.shipped and not check.uninformative and not is_erratum
    result = _tested(
        check,
        steps=options.get("steps", _steps(check, settings)),
        control=options.get("control", wants_control),
        thorough=settings.thorough or options.get("thorough", False),
    )
    if result.counterexample is not None:
        evidence.witness = _confirmed(claim, instance=result.counterexample)
        if is_erratum:
            return
        raise AssertionError(
            f"{claim.id} has a counterexample. {evidence.witness['description']}\n"
            f"    witness={result.counterexample!r}"
        )
    if is_erratum:
        raise AssertionError(f"{claim.id} is expected to be false, but no case shows it")
    details = {**result.to_json(), "uninformative": check.uninformative or None}
    details["control"] = details["control"] and with_formulas(claim, details["control"])
    evidence.example = details.pop("example")
    evidence.tally = Tally(
        result.cases,
        result.informative,
        result.skipped,
        dict(result.largest),
        result.control is not None,
        check.uninformative or None,
        details,
    )
    if _example_in(claim, result) is not None:
        evidence.met = True
    else:
        _seek_example(check, settings, evidence)


def _steps(check: Check, settings: Settings) -> int:
    """A search is short beside a proof. A shipped claim has had the long one, under --thorough."""
    from verified_rates.checking import FULL, LIGHT

    has_a_proof = settings.shipped and check.claim.expect in ("proved", "conditional")
    if has_a_proof or check.beside_a_proof:
        return LIGHT
    return FULL // 8 if settings.shipped and check.claim.expect != "refuted" else FULL


def _seek_witness(check: Check, settings: Settings, evidence: Evidence) -> None:
    """Once a proof has failed, the short search beside it is no longer enough."""
    for sibling in settings.siblings:
        if sibling.beside_a_proof and sibling.claim.digest == check.claim.digest:
            with suppress(InvalidInput):
                if (found := _tested(sibling, control=False).counterexample) is not None:
                    evidence.witness = _confirmed(check.claim, instance=found)
            return


def _confirmed(claim: Claim, **options: Any) -> Json:
    from verified_rates.checking import confirm_witness

    return with_formulas(claim, confirm_witness(claim, **options).to_json())


def _witness(check: Check, settings: Settings, evidence: Evidence) -> None:
    evidence.witness = _confirmed(check.claim, **check.options)


def _exhaustive(check: Check, settings: Settings, evidence: Evidence) -> None:
    from verified_rates.checking.exhaustive import FoundCounterexample, check_exhaustively

    try:
        options = _accepted(check_exhaustively, check)
        evidence.coverage = check_exhaustively(check.claim, **options).to_json()
    except FoundCounterexample as found:
        evidence.witness = found.witness.to_json()
        raise
    evidence.met = True  # or else it would have raised


_RUNNERS: dict[str, Callable[[Check, Settings, Evidence], None]] = {
    "proof": _deduction,
    "disproof": _deduction,
    "property": _property,
    "witness": _witness,
    "exhaustive": _exhaustive,
}


@cache
def _cvc5() -> SolverProcess:
    return SolverProcess("cvc5", hard_stop=10)


@cache
def _second_opinion(query: str) -> str:
    try:
        return _cvc5().check(query).status
    except SolverStopped:
        return "stopped"
