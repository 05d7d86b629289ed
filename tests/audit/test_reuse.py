"""A shipped proof that a user cites is run once, while nothing that it depends on changes."""

import os
from pathlib import Path

import pytest

from verified_rates.audit import reuse

CITING = """
    from verified_rates import lookup
    markov = lookup("lib.markov.mean")
    claim = Claim("my.use", given=markov.given, then=markov.then | (x > 0))
    test_it = prove(claim, using=["lib.markov.mean"])
"""


def reused(run):
    assert run.status == 0
    assert set(run.statuses().values()) == {"proved"}
    return {key for key, row in run.ledger["claims"].items() if row["reused"]}


def test_the_second_run_reuses_and_says_so(project):
    first, second = project(CITING), project(CITING)
    assert reused(first) == set()
    assert reused(second) == first.statuses().keys() - {"my.use"} >= {"lib.markov"}
    assert "Reused" in second.output
    for key, row in second.ledger["claims"].items():
        assert row | {"reused": False, "checks": []} == first.ledger["claims"][key] | {"checks": []}


@pytest.mark.parametrize(
    "options",
    [
        ["--audit-fresh"],
        ["--audit-smtlib=queries"],
        ["--audit-id=my.use", "--audit-id=lib.union_bound"],
    ],
    ids=str,
)
def test_an_audit_of_the_package_or_of_its_queries_reuses_nothing(project, options):
    project(CITING)
    assert reused(project(CITING, *options)) == set()


@pytest.mark.parametrize("changed", ["_contents", "_stamps"])
def test_a_change_to_the_package_or_the_solver_ends_reuse(project, monkeypatch, changed):
    project(CITING)
    monkeypatch.setattr(reuse, changed, lambda root: "changed")
    assert reused(project(CITING)) == set()


def test_any_edit_changes_the_fingerprint(tmp_path):
    (tmp_path / "deep").mkdir()
    found = set()
    for name, text in ("a.py", "1"), ("a.py", "2"), ("deep/data.json", "2"):
        (tmp_path / name).write_text(text)
        os.utime(tmp_path / name, (0, 0))
        found.add(reuse._contents.__wrapped__(tmp_path))
    assert len(found) == 3


def test_a_damaged_or_unwritable_store_only_costs_time(project, monkeypatch):
    project(CITING)
    for path in Path(os.environ["XDG_CACHE_HOME"]).rglob("*.json"):
        path.write_bytes(path.read_bytes()[:-20])
    assert reused(project(CITING)) == set()
    monkeypatch.setenv("XDG_CACHE_HOME", str(path))
    assert reused(project(CITING)) == set()


def test_another_statement_under_a_shipped_id_inherits_no_kept_proof(project):
    project(CITING)
    run = project("""
        impostor = Claim("lib.markov.mean", then=y > y)
        test_anything = prove(Claim("my.anything", then=x < x - 1), using=[impostor])
    """)
    assert (run.status, run.statuses()["my.anything"]) == (1, "conditional")


def test_a_proof_that_was_kept_without_its_steps_does_not_serve_a_ledger(project, pytester):
    project(CITING, "--collect-only")
    assert "Reused" not in pytester.runpytest().stdout.str()
    assert "Reused" in pytester.runpytest().stdout.str()
    run = project(CITING)
    assert reused(run) == set()
    assert run.ledger["claims"]["lib.markov"]["steps"]
