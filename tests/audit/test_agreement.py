"""However a run is selected and reported, everything agrees on whether it passed."""

import json
from xml.etree import ElementTree

import pytest

GOOD = "good = Claim('my.good', given=[x >= 1], then=x <= x**2)\n"
BAD = "import pytest\nbad = Claim('my.bad', then=x <= x**2)\n"
UNPROVED = GOOD + "test_it = check(good, cases=5, steps=0)"
UNREPAIRED = """
wrong = Claim("my.wrong", then=x <= x**2, expect="refuted", repair="my.missing")
test_it = refute(wrong, witness={x: "1/2"})
"""
# As pytest-split chooses.
SHARDS = """
import os, pytest
@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    kept = items[int(os.environ["SHARD"]) :: 4]
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = kept
"""


@pytest.mark.parametrize("source", [UNPROVED, UNREPAIRED], ids=["unproved", "unrepaired"])
@pytest.mark.parametrize(
    "selection", [(), (".",), ("test_claims.py",), ("-k", "test_it"), ("-m", "not slow")], ids=str
)
def test_a_selection_that_leaves_nothing_out_judges_all(project, source, selection):
    run = project(source, *selection, test_other="test_o = prove(Claim('my.o', then=x * x >= 0))")
    assert (run.status, run.ledger["passed"]) == (1, False)


def test_a_proof_or_a_repair_in_a_file_that_was_left_out_is_not_missed(project):
    elsewhere = "test_a = prove(good)\ntest_b = prove(Claim('my.missing', then=x * x >= 0))"
    run = project(
        UNPROVED + UNREPAIRED.replace("test_it", "test_w"),
        "test_claims.py",
        test_b=GOOD + elsewhere,
    )
    assert run.status == 0
    assert run.ledger["claims"]["my.good"]["partial"]


def test_every_shard_passes_if_the_whole_does(project, pytester, monkeypatch):
    pytester.makeconftest(SHARDS)
    source = """
        lemma = Claim("my.lemma", given=[x**3 + y**3 == 2540], then=x + y > 0)
        test_lemma = verify(lemma, examples=[{x: 7, y: 13}], cases=0)
        use = Claim("my.use", given=[x**3 + y**3 == 2540], then=x + y > -1)
        @verify(use, using=[lemma], examples=[{x: 7, y: 13}], cases=0)
        def test_use(proof):
            proof.conclude([proof.use(lemma, x=x, y=y)])
    """
    for shard in range(4):
        monkeypatch.setenv("SHARD", str(shard))
        assert project(source).status == 0


@pytest.mark.parametrize("cited", ["lemma", "'my.lemma'"])
def test_a_lemma_of_another_file_can_be_cited(project, cited):
    run = project(
        None,
        "test_b.py",
        test_a="lemma = Claim('my.lemma', given=[x >= 1], then=x <= x**2)\ntest_a = verify(lemma)",
        test_b=f"""
            {"from test_a import lemma" * (cited == "lemma")}
            @prove(Claim('my.use', given=[x >= 2], then=x <= x**2 + 1), using=[{cited}])
            def test_use(proof):
                proof.conclude([proof.use({cited}, x=x)])
        """,
    )
    assert (run.status, run.statuses()) == (0, {"my.lemma": "proved", "my.use": "proved"})


def test_an_unknown_id_fails_with_the_nearest(project):
    run = project(GOOD + "test_it = prove(good, using=['lib.markof'])")
    assert run.status == 1
    assert "did you mean lib.markov" in run.output


def test_a_failure_of_the_ledger_alone_is_a_failed_test(project, pytester):
    source = UNPROVED + "\ndef test_other(): assert OTHER"
    assert project(source.replace("OTHER", "True"), "--junitxml=junit.xml").status == 1
    suite = ElementTree.parse(pytester.path / "junit.xml").find("testsuite")
    assert (suite.get("failures"), suite.get("tests")) == ("1", "3")
    assert "expected proved, found tested" in suite.find(".//failure").text
    project(source.replace("OTHER", "False"))
    for _ in range(2):
        run = project(source.replace("OTHER", "1 == 1"), "--lf")
        assert (run.status, run.statuses()) == (1, {"my.good": "tested"})
    assert project(source.replace("OTHER", "1") + "\ntest_p = prove(good)", "--lf").status == 0


def test_a_run_with_no_test_has_not_passed(project):
    run = project(GOOD + "test_it = prove(good)", "-k", "nothing")
    assert (run.status, run.ledger["passed"]) == (pytest.ExitCode.NO_TESTS_COLLECTED, False)


@pytest.mark.parametrize(
    "stop",
    [
        "def test_first(): assert False",
        "raise ImportError",
        "def test_it(): raise KeyboardInterrupt",
    ],
)
def test_a_run_that_stops_leaves_no_earlier_pass(project, pytester, stop):
    assert project(GOOD + "test_z = prove(good)").ledger["passed"]
    pytester.makepyfile(test_a=stop)
    pytester.inline_run("-x", "--audit-json=ledger.json", no_reraise_ctrlc=True)
    assert not (pytester.path / "ledger.json").exists()


def test_a_broken_conftest_leaves_no_earlier_pass(project):
    assert project(GOOD + "test_z = prove(good)").ledger["passed"]
    assert project(None, conftest="raise RuntimeError").ledger == {}


SCRIPT = "def test_it(proof): proof.conclude([])"
SKIPPED = {
    "module": "pytestmark = pytest.mark.skip(reason='later')\ntest_it = verify(bad)",
    "class": "@pytest.mark.skip(reason='later')\nclass TestIt:\n test_it = verify(bad)",
    "above": f"@pytest.mark.skip(reason='later')\n@verify(bad)\n{SCRIPT}",
    "below": f"@verify(bad)\n@pytest.mark.skipif(True, reason='later')\n{SCRIPT}",
    "called": "test_it = pytest.mark.skip(reason='later')(verify(bad))",
    "inside": "@prove(bad)\ndef test_it(proof): pytest.skip('later')",
    "xfail": f"@pytest.mark.xfail(reason='later')\n@verify(bad)\n{SCRIPT}",
}


@pytest.mark.parametrize("how", SKIPPED)
def test_a_skipped_claim_is_listed(project, how):
    run = project(BAD + SKIPPED[how])
    assert (run.status, run.ledger["passed"]) == (0, True)
    assert {check["claim"] for check in run.ledger["skipped"]} == {"my.bad"}
    assert run.statuses()["my.bad"] == ("refuted" if how == "xfail" else "unknown")
    assert f"SKIPPED my.bad: {'expected to fail: ' * (how == 'xfail')}later" in run.output


def test_a_skipped_file_is_listed(project):
    run = project(
        BAD + "pytest.importorskip('absent')\ntest_it = verify(bad)",
        test_b=GOOD + "test_it = prove(good)",
    )
    assert [check["name"] for check in run.ledger["skipped"]] == ["test_claims.py"]
    assert "SKIPPED test_claims.py" in run.output


def test_a_skipped_proof_supports_nothing(project):
    run = project(
        BAD + SKIPPED["above"] + "\ntest_use = prove(Claim('my.use', then=x > x), using=[bad])"
    )
    assert run.status == 1
    assert run.statuses()["my.use"] != "proved"


def test_marks_select_and_a_strict_xfail_fails(project, pytester):
    pytester.makeini("[pytest]\nmarkers = slow")
    source = BAD + GOOD + f"test_good = prove(good)\n@pytest.mark.slow\n@prove(bad)\n{SCRIPT}"
    assert project(source, "-m", "not slow").statuses() == {"my.good": "proved"}
    run = project(BAD + GOOD + "test_it = pytest.mark.xfail(strict=True)(prove(good))")
    assert (run.status, run.ledger["passed"]) == (1, False)


def test_a_mark_that_cannot_work_is_refused(project):
    run = project(BAD + GOOD + f"@pytest.mark.parametrize('n', [1])\n@prove(good)\n{SCRIPT}")
    assert run.status == 1
    assert "parametrize does nothing here" in run.output


def test_workers_agree_with_one_process(project, pytester):
    alone = project(
        BAD + SKIPPED["above"] + f"\n{UNPROVED.replace('test_it', 'test_c')}\nprove(bad)"
    )
    result = pytester.runpytest_subprocess("-n2", "--audit-json=two.json", "--junitxml=two.xml")
    assert (result.ret, alone.status) == (1, 1)
    assert json.loads((pytester.path / "two.json").read_bytes()) == alone.ledger
    assert ElementTree.parse(pytester.path / "two.xml").find("testsuite").get("failures") == "2"
