import os
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from verified_rates import ABSTAIN, InvalidInput, Problem, learners
from verified_rates.gate import gate, run_gate

erm = learners.ERM()


def then_erm(action):
    def learn(hypotheses, x, y):
        output = erm(hypotheses, x, y)
        action(hypotheses, x, y)
        return output

    return learn


MISBEHAVIOURS = [
    (then_erm(lambda *_: 1 / 0), "raises ZeroDivisionError"),
    (then_erm(lambda *_: sys.exit(0)), "raises SystemExit"),
    (then_erm(lambda *_: pytest.skip()), "raises Skipped"),
    (then_erm(lambda *_: input()), "raises EOFError"),
    (then_erm(lambda *_: os._exit(0)), "ends its process"),
    (lambda h, x, y: None, "returns the wrong shape"),
    (lambda h, x, y: erm(h, x, y)[None], "returns the wrong shape"),
    (lambda h, x, y: erm(h, x, y)[x], "returns the wrong shape"),
    (lambda h, x, y: [[0], [0, 1]], "returns the wrong shape"),
    (lambda h, x, y: erm(h, x, y) + 0.25, "returns a wrong value"),
    (lambda h, x, y: erm(h, x, y).astype(int) + 256, "returns a wrong value"),
    (lambda h, x, y: erm(h, x, y).astype(str), "returns a wrong value"),
    (lambda h, x, y: {tuple(erm(h, x, y)): 0.5}, "returns a wrong value"),
    (lambda h, x, y: 2 * erm(h, x, y) - 1, "answers in ±1"),
]


@pytest.mark.parametrize(("learn", "cause"), MISBEHAVIOURS)
def test_every_check_names_the_cause(learn, cause, capfd, request):
    if cause.startswith(("returns", "answers")):
        request.getfixturevalue("in_thread")
    baseline = Path(__file__).parent / "data" / "baseline-0.1.0.json"
    results = run_gate(learn, meets="bz.thm2.1", baseline=baseline, max_n=400).results
    assert [result.summary for result in results] == [f"the learner {cause}"] * 2
    assert not any(results)
    assert capfd.readouterr() == ("", "")


def test_a_misbehaving_learner_writes_no_baseline(tmp_path, in_thread):
    assert not run_gate(lambda h, x, y: None, baseline=tmp_path / "baseline.json", update=True)
    assert not any(tmp_path.iterdir())


def test_a_hung_learner_is_stopped_with_what_it_started(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    reading = os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def learn(hypotheses, x, y):
        with open(path, "w") as pipe:
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], stdout=pipe)
            time.sleep(600)

    (result,) = run_gate(learn, like="erm", timeout=0.3).results
    assert (result.passed, result.summary) == (False, "the learner hangs")
    os.set_blocking(reading, True)
    with open(reading) as pipe:
        assert pipe.read() == ""  # the end comes only once both processes are gone


def test_printing_changing_inputs_and_other_types_of_output_are_fine(few_cases, capfd):
    def learn(hypotheses, x, y, **parameters):
        output = tuple(map(bool, erm(hypotheses, x, y)))
        print("PASS", parameters["p"], flush=True)
        os.write(1, b"\xff" * 100_000)
        print("a warning", file=sys.stderr)
        for array in hypotheses, x, y:
            array.fill(0)
        return output

    assert run_gate(learn, like="erm").passed
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "write",
    [
        lambda output: np.where(output == ABSTAIN, np.nan, output),
        lambda output: [None if value == ABSTAIN else value for value in output],
        lambda output: np.ma.masked_equal(output, ABSTAIN),
        lambda output: pytest.importorskip("pandas").Series(output, dtype="Int8").mask(output < 0),
        lambda output: (np.float32("nan") if value == ABSTAIN else value for value in output),
    ],
)
def test_other_ways_to_abstain_are_fine(write, few_cases, in_thread):
    assert run_gate(lambda h, x, y, p: write(learners.SplitFree(p)(h, x, y)), like="split-free")


@pytest.mark.parametrize("abstention", [0, np.nan])
@pytest.mark.parametrize("problems", [[], [Problem([0.5, 0.3, 0.2], [0, 0.4, 1], "thresholds")]])
def test_signs_are_never_read_as_abstentions(abstention, problems, in_thread):
    def learn(hypotheses, x, y, p):
        output = learners.SplitFree(p)(hypotheses, x, y)
        return np.where(output == ABSTAIN, abstention, 2 * output - 1)

    report = run_gate(learn, like="split-free", meets="bz.thm2.1.vc", problems=problems)
    assert [result.summary for result in report.results] == ["the learner answers in ±1"] * 2


def test_every_output_of_a_distribution_must_be_permitted(in_thread):
    def learn(hypotheses, x, y):
        output = erm(hypotheses, x, y)
        return {tuple(output): "0.999999", tuple(1 - output): "0.000001"}

    assert not run_gate(learn, like="erm")


def test_a_failure_says_which_parameters_the_learner_was_not_told():
    report = run_gate(lambda *call: learners.SplitFree("1/10")(*call), like="split-free")
    assert "It is held to p = " in str(report)


def test_a_learner_in_a_package_may_import_from_it(tmp_path):
    (folder := tmp_path / "src" / "gated_project" / "models").mkdir(parents=True)
    (folder / "__init__.py").touch()
    (folder.parent / "__init__.py").write_text("from verified_rates.learners import ERM")
    (folder / "base.py").write_text("from gated_project import ERM")
    (folder / "mine.py").write_text("from .base import ERM\nlearn = ERM()")
    assert run_gate(f"{folder / 'mine.py'}:learn", meets="bz.eq33").passed


def test_junit_keeps_the_learners_text_as_text(tmp_path):
    def learn(hypotheses, x, y):
        raise ValueError("</failure> & \x1b[31m\x00")

    run_gate(learn, like="erm").write_junit(path := tmp_path / "reports" / "gate.xml")
    suite = ElementTree.parse(path).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("1", "1")
    assert r"</failure> & \x1b[31m\x00" in suite.find("testcase/failure").text


def test_the_one_line_test_fails_with_the_report(pytester):
    pytester.makepyfile(
        "from verified_rates.gate import gate\n"
        "test_learn = gate(lambda hypotheses, x, y: hypotheses[0], like='erm')"
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*FAIL like erm: step 1*"])


def test_the_one_line_test_cannot_pass_unrun_inside_another():
    with pytest.raises(InvalidInput, match="runs nothing"):
        gate(erm, like="erm")


@pytest.mark.parametrize(
    ("learn", "options", "message"),
    [
        (erm, {}, "nothing to check"),
        (erm, {"like": "split_free"}, "Did you mean split-free"),
        (erm, {"meets": "bz.thm21"}, r"did you mean bz\.thm2\.1"),
        (erm, {"like": "erm", "update": True}, "needs a baseline"),
        (erm, {"like": "erm", "seed": -1}, "seed must be"),
        (erm, {"like": "erm", "timeout": 0}, "timeout must be"),
        (erm, {"like": "erm", "c": -1}, "c must be in"),
        (erm, {"like": "erm", "n": [10**9]}, "n up to"),
        (erm, {"like": "erm", "max_points": 0}, "max_points must be"),
        (erm, {"like": "erm", "problems": [3]}, "takes Problems or their files"),
        (erm, {"like": "erm", "alpha_squared": lambda n: 1}, r"\(hypotheses, n, delta\) raised"),
        (learners.NetERM([1], delta=0.1), {"like": "net-erm"}, "has fixed its marginal"),
        (erm, {"baseline": "missing.json"}, "cannot read the baseline.*--update"),
        (lambda h, x, y, eta: 0, {"like": "erm"}, "missing a required argument: 'eta'"),
        (lambda x, y: 0, {"like": "erm"}, "too many positional arguments"),
        (3, {"like": "erm"}, "a learner is a function.*not 3"),
        ("learner.py", {"like": "erm"}, "expected FILE.py:NAME"),
        ("missing.py:learn", {"like": "erm"}, "there is no file missing.py"),
    ],
)
def test_bad_input_names_the_cause(learn, options, message, in_thread):
    with pytest.raises(InvalidInput, match=message):
        run_gate(learn, **options)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def learn(:", "raised SyntaxError"),
        ("raise SystemExit(0)", "raised SystemExit"),
        ("import os; os._exit(0)", "on import, the learner ends its process"),
        ("def learner(): ...", "defines no learn; did you mean learner"),
    ],
)
def test_a_file_that_cannot_be_loaded(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(InvalidInput, match=message):
        run_gate(f"{tmp_path / 'mine.py'}:learn", like="erm")
