"""What a full audit asks of our own claims, with a theory of one claim in place of the real one."""

import pytest

from verified_rates import Claim, catalogue, reals, term
from verified_rates.audit.checks import Check
from verified_rates.audit.evidence import Settings, gather
from verified_rates.audit.ledger import Scope, build_ledger
from verified_rates.audit.records import Evidence, Statement

(x,) = reals("x")
square = Claim("our.square", given=[x >= 1], then=x <= x**2)
never = term(False)
wrong = Claim("our.wrong", then=x <= x**2, expect="refuted")
proof = Check("proof", square)
witness = Check("witness", wrong, options={"instance": {x: "1/2"}})


def cases(uninformative="", **options):
    return Check("property", square, options={"steps": 0, **options}, uninformative=uninformative)


@pytest.fixture
def audit(monkeypatch):
    def run(claim, *checks):
        library = catalogue.manifest_of("lib.markov")
        entry = catalogue.Entry(claim, library, library.modules[0], None)
        monkeypatch.setattr(catalogue, "entries", lambda: [entry])
        monkeypatch.setattr(catalogue, "entry", {claim.id: entry}.get)
        monkeypatch.setattr(catalogue, "lookup", {claim.id: claim}.get)
        evidence = [
            Evidence(part.kind, part.kind, Statement.of(claim), passed=True) for part in checks
        ]
        for part, piece in zip(checks, evidence, strict=True):
            gather(part, Settings(shipped=True), piece)
        return build_ledger(evidence, Scope(["lib"])).to_json()["claims"][claim.id]

    return run


def test_a_proof_a_property_and_a_control_suffice(audit):
    row = audit(square, proof, cases())
    assert (row["status"], row["controls"], row["problems"]) == ("proved", 1, [])


@pytest.mark.parametrize(
    ("checks", "problem"),
    [
        ([], "expected proved, found unknown"),
        ([cases()], "expected proved, found tested"),
        ([proof], "it has no property"),
        ([proof, cases(control=False)], "it has no refuted control"),
        ([proof, cases(informative=never)], "no case of its property"),
        ([proof, cases(uninformative="stale")], "yet some were"),
    ],
)
def test_what_is_missing_is_named(audit, checks, problem):
    assert problem in "; ".join(audit(square, *checks)["problems"])


def test_a_proved_claim_may_say_why_no_case_is_informative(audit):
    row = audit(square, proof, cases("too large", informative=never))
    assert (row["uninformative"], row["problems"]) == ("too large", [])


def test_a_refuted_claim_needs_a_repair(audit):
    row = audit(wrong, witness)
    assert row["problems"] == ["it is refuted, and names no repair"]


def test_a_cited_claim_needs_nothing(audit):
    row = audit(Claim("our.cited", then=x <= x**2 + 1, expect="cited"))
    assert (row["status"], row["problems"]) == ("cited", [])
