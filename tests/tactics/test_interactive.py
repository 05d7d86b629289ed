"""A proof at a prompt shows what is known and what is left, and ends with the kernel's check."""

import sys
from types import SimpleNamespace

import pytest

from verified_rates import InvalidInput
from verified_rates.kernel import Theorem
from verified_rates.logic import Claim, implies, reals
from verified_rates.tactics import IllDefined, StepFailed, open_proof

a, b = reals("a b")
CLAIM = Claim("my.claim", given=[a > 1], then=implies(b > a, b > 1))


def test_the_state_has_hypotheses_blocks_facts_and_the_goal():
    proof = open_proof(CLAIM)
    proof.assume(b > a)
    proof.have(b > 1, name="transitive")
    assert repr(proof).splitlines() == [
        "my.claim",
        "  given  a > 1",
        " assume  b > a",
        "    (1)    b > 1    [transitive]",
        "   goal  b > a ⇒ b > 1",
    ]
    with pytest.raises(InvalidInput, match="still assumed"):
        proof.qed()
    proof.leave()
    assert proof.qed().certificate.statement is CLAIM.statement
    assert "goal" not in repr(proof)


def test_a_failed_step_changes_nothing_and_undo_forgets_one():
    proof = open_proof(CLAIM)
    start, fact = repr(proof), proof.have(a > 0)
    before = repr(proof)
    with pytest.raises(StepFailed):
        proof.have(a > 2, [proof[1]])
    assert repr(proof) == before
    assert proof[1] is proof[-1] is fact
    proof.undo()
    assert repr(proof) == start
    for mistake in (proof.undo, proof.leave):
        with pytest.raises(InvalidInput):
            mistake()


def test_a_false_or_undefined_claim_is_not_finished():
    with pytest.raises(StepFailed):
        open_proof(Claim("my.false", then=a > 0)).qed()
    with pytest.raises(IllDefined):
        open_proof(Claim("my.undefined", then=1 / a == 1 / a)).qed()


def test_an_installed_claim_is_cited_without_a_list():
    proof = open_proof("lib.bernstein")
    proof.use("lib.bernstein.tail")
    assert proof.qed().cites == ("lib.bernstein.tail",)


def test_a_notebook_typesets_the_state_and_each_fact(monkeypatch):
    shown = {}
    formatters = {
        kind: SimpleNamespace(
            for_type=lambda cls, show, kind=kind: shown.update({(kind, cls): show})
        )
        for kind in ("text/latex", "text/plain")
    }
    shell = SimpleNamespace(display_formatter=SimpleNamespace(formatters=formatters))
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    proof = open_proof(CLAIM)
    fact = proof.have(a / 2 > 0, name="50% & more")
    assert shown["text/latex", Theorem](fact) == (a / 2 > 0)._repr_latex_()
    assert r"50\% \& more" in proof._repr_latex_()
    assert r"\frac{a}{2} > 0" in proof._repr_latex_()
