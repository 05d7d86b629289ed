import subprocess
import sys
from xml.etree import ElementTree

import pytest

from verified_rates.gate import Report, Result

FILES = {
    "helper.py": "def mistakes(hypotheses, x, y):\n    return (hypotheses[:, x] != y).sum(1)\n",
    "my learner.py": """
from helper import mistakes
print("loading")

def learn(hypotheses, x, y):
    return hypotheses[mistakes(hypotheses, x, y).argmin()]

def worst(hypotheses, x, y):
    return hypotheses[mistakes(hypotheses, x, y).argmax()]
""",
    "claims.py": """
from verified_rates import Claim, Pr, exists, sqrt
from verified_rates.theory.setting import F, S, alpha_squared, best, delta, g, mu, risk
from verified_rates.theory.specifications import is_erm

bad = risk(mu, F(g)) > risk(mu, F(best)) + sqrt(2 * alpha_squared)
slow = Claim("my.slow", then=Pr({S: mu}, exists(g, is_erm(F, S, g) & bad)) <= delta)
""",
}


@pytest.fixture
def python(tmp_path):
    (tmp_path / "src").mkdir()
    for name, text in FILES.items():
        (tmp_path / "src" / name).write_text(text)
    return lambda *arguments: subprocess.run(
        [sys.executable, *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )


GATE = ("-m", "verified_rates.cli", "gate")


def test_a_pass_against_the_users_own_claim(python, tmp_path):
    done = python(
        *GATE,
        "src/my learner.py:learn",
        "--meets=src/claims.py:slow",
        "--max-n=400",
        "--junit=a.xml",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("PASS meets my.slow")
    case = ElementTree.parse(tmp_path / "a.xml").find("testsuite/testcase")
    assert (case.get("name"), case.find("failure")) == ("meets my.slow", None)


def test_a_failure_prints_a_snippet_that_runs_alone(python):
    done = python(*GATE, "src/my learner.py:worst", "--like", "erm")
    assert done.returncode == 1
    report, snippet = done.stdout.split("To reproduce:")
    assert f"It returned {python('-c', snippet).stdout.splitlines()[-1]}." in report


def test_bad_input_is_one_line(python):
    done = python(*GATE, "src/my learner.py:lern", "--like", "erm")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "error: src/my learner.py defines no lern; did you mean learn?\n"


@pytest.mark.parametrize(
    "text", ["import os", '<testsuites><testsuite name="pytest"/></testsuites>']
)
def test_junit_keeps_another_file_and_says_so_before_the_run(text, python, tmp_path):
    (tmp_path / "mine").write_text(text)
    done = python(*GATE, "src/my learner.py:learn", "--like=erm", "--junit=mine")
    assert (done.returncode, done.stdout, (tmp_path / "mine").read_text()) == (2, "", text)


def test_no_earlier_report_passes_for_a_run_that_was_refused(python, tmp_path):
    Report("learn", (Result("like erm", True, "held"),)).write_junit(tmp_path / "a.xml")
    assert python(*GATE, "src/my learner.py:lern", "--like=erm", "--junit=a.xml").returncode == 2
    assert not (tmp_path / "a.xml").exists()


def test_a_learner_by_name_with_declarations_on_a_problem_file(python, tmp_path):
    (tmp_path / "p.toml").write_text('mass = [0.5, 0.5]\np_one = [0.4, 0.7]\nhypotheses = "cube"')
    options = ("--problem=p.toml", "--n=50000", "--n=80000", "--p=1/5", "--c=2", "--paper-alpha")
    done = python(*GATE, "abstaining", "--meets=bz.thm2.1", *options)
    assert done.returncode == 0, done.stderr
    assert "(n = 80,000, p = 1/5," in done.stdout
