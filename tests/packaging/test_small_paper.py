"""A paper that is a pip package of its own, installed beside the wheel."""

import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

PAPER = Path(__file__).parents[2] / "examples" / "small_paper"
CITING = """
from verified_rates import Claim, lookup, prove
from small_paper.claims import k

theorem = lookup("note.thm1")

@prove(Claim("my.half", given=[*theorem.given, k == 2], then=theorem.then), using=["note.thm1"])
def test_half(proof):
    proof.conclude([proof.use("note.thm1")])
"""

pytestmark = pytest.mark.xdist_group("installed")


@pytest.fixture(scope="module")
def installed_paper(tmp_path_factory):
    """In a folder of its own, so that the other tests of the wheel do not meet it."""
    folder = tmp_path_factory.mktemp("paper")
    source = shutil.copytree(PAPER, folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", folder / "site", source], check=True)
    return folder / "site"


@pytest.fixture
def site(installed_paper, tmp_path_factory):
    return shutil.copytree(installed_paper, tmp_path_factory.mktemp("copy") / "site")


@pytest.fixture
def run(from_wheel, site, tmp_path):
    environment = {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    return partial(from_wheel.run, cwd=tmp_path, **environment)


def rows(folder):
    return json.loads((folder / "ledger.json").read_bytes())["claims"]


def test_it_is_audited_and_reported_under_its_own_name(run, tmp_path):
    done = run("verified-rates", "audit", "note", "--workers=0", "--html=report")
    assert done.returncode == 0, done.stdout + done.stderr
    own = {key: row for key, row in rows(tmp_path / "report").items() if row["paper"] == "note"}
    assert {key: (row["status"], row["controls"]) for key, row in own.items()} == {
        "note.thm1": ("proved", 1),
        "note.eq2": ("refuted", 0),
        "note.eq2.repaired": ("proved", 1),
    }
    assert "Overshooting means" in (tmp_path / "report" / "index.html").read_text(encoding="utf-8")


def test_it_is_searched(run):
    assert run("verified-rates", "search", "overshooting thm. 1").stdout.startswith("note.thm1 ")


def test_it_is_cited_from_a_third_project_and_an_edit_ends_its_reuse(run, site, tmp_path):
    (tmp_path / "test_mine.py").write_text(CITING)

    def reused():
        done = run("python", "-m", "pytest", "--audit-json=ledger.json")
        assert done.returncode == 0, done.stdout + done.stderr
        assert rows(tmp_path)["my.half"]["cites"] == ["note.thm1"]
        return {key for key, row in rows(tmp_path).items() if row["reused"]}

    assert reused() == set()
    assert reused() >= {"note.thm1", "lib.markov"}
    (site / "small_paper" / "__init__.py").write_text("")
    assert {"note.thm1", "lib.markov"} & reused() == {"lib.markov"}


def test_plain_pytest_holds_the_paper_to_all_of_its_evidence(run, site):
    false = "from verified_rates import *\ntest_it = prove(Claim('note.false', then=False))"
    (site / "small_paper" / "evidence" / "more.py").write_text(false)
    done = run("python", "-m", "pytest", "--pyargs", "small_paper")
    assert done.returncode == 1
    assert "PROBLEM note.false: expected proved" in done.stdout


def test_a_broken_paper_fails_its_own_audit_and_no_other(run, site):
    (site / "small_paper" / "evidence" / "test_more.py").write_text(
        "raise RuntimeError('half done')"
    )
    done = run("verified-rates", "audit", "note", "--workers=0")
    assert done.returncode == 1
    assert "half done" in done.stdout
    (site / "small_paper" / "manifest.py").write_text("manifest = None")
    assert run("verified-rates", "show", "lib.markov").returncode == 0
    assert (
        "small_paper.manifest:manifest cannot be used"
        in run("verified-rates", "show", "note.thm1").stderr
    )
