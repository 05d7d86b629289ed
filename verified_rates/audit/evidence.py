"""Running a check, and recording as plain JSON what it showed.

The tactics and the evaluator are imported on use: a proof should not wait for Hypothesis to load.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from verified_rates.audit.checks import Check
from verified_rates.audit.descriptions import Json, describe, describe_proof
from verified_rates.errors import InvalidInput
from verified_rates.kernel import SolverStopped
from verified_rates.kernel.solver import SolverProcess, recording
from verified_rates.logic.digest import digest


class Settings(NamedTuple):
    shipped: bool = False
    thorough: bool = False
    cross_check: bool = False
    keep_queries: bool = False


def gather(check: Check, settings: Settings, evidence: Json) -> None:
    """Fill `evidence`, and raise if the check fails. A counterexample is recorded first."""
    with recording() as queries:
        _RUNNERS[check.kind](check, settings, evidence)
    named = {sha256(query.encode()).hexdigest()[:16]: query for query in queries}
    if settings.keep_queries:
        evidence["queries"] = named
    if settings.cross_check:
        evidence["cvc5"] = {name: _second_opinion(query) for name, query in named.items()}
        for name, status in evidence["cvc5"].items():
            if status == "sat":
                raise AssertionError(f"Z3 finds this unsatisfiable, and cvc5 not:\n{named[name]}")


def _deduction(check: Check, settings: Settings, evidence: Json) -> None:
    from verified_rates.tactics import disprove_claim, prove_claim

    claim = check.claim
    if check.kind == "proof":
        record = prove_claim(claim, check.script, check.using)
    elif check.script is not None:
        record = disprove_claim(claim, check.script, check.using, **check.options)
    else:
        raise InvalidInput(f"disprove({claim.id}) must decorate a script; `refute` takes a witness")
    # Tactics are not trusted, so what was shown and cited is read from the kernel's certificate.
    certificate = record.certificate
    is_proof = check.kind == "proof"
    if digest(certificate.statement) != claim.digest or certificate.holds != is_proof:
        raise AssertionError(f"the certificate is not a {check.kind} of {claim.id}")
    cited = {digest(statement): statement for statement in certificate.cited}
    declared = {other.digest: other for other in check.using}
    if unlisted := [statement for key, statement in cited.items() if key not in declared]:
        raise InvalidInput(f"{claim.id} cites a claim that `using` does not list: {unlisted[0]}")
    evidence["cites"] = [describe(other) for key, other in declared.items() if key in cited]
    evidence |= describe_proof(claim, record)
    if is_proof and claim.given:
        evidence["example"] = _example(check, settings)


def _example(check: Check, settings: Settings) -> Json | None:
    """An instance of the hypotheses, unless a property is sure to look for one."""
    pinned = check.options.get("example")
    if pinned is None and (settings.shipped or "example" not in check.options):
        return None
    from verified_rates.checking import example_of

    found = example_of(check.claim, pinned)
    return None if found is None else found.to_json()


def _property(check: Check, settings: Settings, evidence: Json) -> None:
    from verified_rates.checking import run_property

    options = dict(check.options)
    reason = options.pop("uninformative")
    is_erratum = check.claim.expect == "refuted"
    options.setdefault("control", settings.shipped and not reason and not is_erratum)
    result = run_property(check.claim, thorough=settings.thorough, **options)
    if is_erratum:
        if result.counterexample is None:
            raise AssertionError(f"{check.claim.id} is expected to be false, but no case shows it")
        evidence["witness"] = _confirmed(check, {"instance": result.counterexample})
        return
    evidence["result"] = {**result.to_json(), "uninformative": reason or None}
    evidence["example"] = evidence["result"].pop("example")
    if result.counterexample is not None:
        evidence["witness"] = _confirmed(check, {"instance": result.counterexample})
        raise AssertionError(
            f"{check.claim.id} has a counterexample. {evidence['witness']['description']}\n"
            f"    witness={result.counterexample!r}"
        )


def _confirmed(check: Check, options: Json) -> Json:
    from verified_rates.checking import confirm_witness

    return confirm_witness(check.claim, **options).to_json()


def _witness(check: Check, settings: Settings, evidence: Json) -> None:
    evidence["witness"] = _confirmed(check, dict(check.options))


def _exhaustive(check: Check, settings: Settings, evidence: Json) -> None:
    from verified_rates.checking.exhaustive import FoundCounterexample, check_exhaustively

    try:
        evidence["result"] = check_exhaustively(check.claim, **check.options).to_json()
    except FoundCounterexample as found:
        evidence["witness"] = found.witness.to_json()
        raise


_RUNNERS: dict[str, Callable[[Check, Settings, Json], None]] = {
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
