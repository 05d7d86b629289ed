"""Each status, and each way in which a run must fail, as a user's project meets them."""

from dataclasses import replace
from functools import wraps

import pytest

from verified_rates import checking


def test_one_line_gives_a_proof_a_property_and_a_row(project):
    run = project("""
        test_square = verify(Claim("my.square", given=[x >= 1], then=x <= x**2))
    """)
    row = run.ledger["claims"]["my.square"]
    assert (run.status, row["status"], row["rests_on"], row["repair"]) == (0, "proved", [], None)
    assert row["cases"] >= row["informative"] > 0
    assert row["controls"] == 0
    assert row["example"]
    assert "my.square  proved" in run.output


def test_a_false_claim_gets_a_shrunk_counterexample(project):
    run = project("""
        test_square = verify(Claim("my.square", given=[x >= 0], then=x <= x**2))
    """)
    assert (run.status, run.statuses()) == (1, {"my.square": "refuted"})
    assert "witness=Instance(" in run.output
    assert "expected proved, found refuted" in run.problems("my.square")


def test_a_failed_step_shows_the_authors_line_and_none_of_ours(project):
    run = project("""
        @prove(Claim("my.square", then=x**2 >= 0))
        def test_square(proof):
            proof.have(x >= 0, name="too bold")
    """)
    assert (run.status, run.statuses()) == (1, {"my.square": "unknown"})
    assert 'proof.have(x >= 0, name="too bold")' in run.output
    assert "tactics/steps.py" not in run.output


def test_claims_with_the_same_problem_share_a_line(project):
    run = project("""
        test_false = [prove(Claim(f"my.false{k}", then=x > k)) for k in range(3)]
    """)
    lines = [line for line in run.output.splitlines() if line.startswith("PROBLEM")]
    assert lines == ["PROBLEM my.false0, my.false1, my.false2: expected proved, found unknown"]
    assert run.problems("my.false1") == "expected proved, found unknown"


def test_the_ledger_shows_under_which_assumptions_a_step_holds(project):
    run = project("""
        @prove(Claim("my.abs", then=implies(x > 1, x > 0)))
        def test_abs(proof):
            with proof.assuming(x > 1):
                positive = proof.have(x > 0, name="positive")
            proof.conclude([positive])
    """)
    steps = run.ledger["claims"]["my.abs"]["steps"][:2]
    assert [(step["text"], step["depth"], step["assumed"]) for step in steps] == [
        ("x > 1", 0, True),
        ("x > 0", 1, False),
    ]


def test_an_erratum_passes_while_it_stays_refuted(project):
    source = """
        wrong = Claim("my.wrong", then=x <= x**2, expect="refuted", repair="my.right")
        test_wrong = refute(wrong, witness={x: WITNESS})
        test_right = prove(Claim("my.right", then=x <= x**2 + 1))
    """
    run = project(source.replace("WITNESS", "'1/2'"))
    assert (run.status, run.statuses()) == (0, {"my.right": "proved", "my.wrong": "refuted"})
    run = project(source.replace("WITNESS", "2"))
    assert (run.status, run.statuses()["my.wrong"]) == (1, "unknown")


@pytest.mark.parametrize(("then", "status"), [("x <= x**2", "refuted"), ("x**2 >= 0", "unknown")])
def test_the_property_of_an_erratum_must_find_a_counterexample(project, then, status):
    run = project(f'test_it = check(Claim("my.wrong", then={then}, expect="refuted"), steps=0)')
    assert (run.status, run.statuses()) == (int(status != "refuted"), {"my.wrong": status})


def test_a_repair_must_exist(project):
    run = project("""
        wrong = Claim("my.wrong", then=x <= x**2, expect="refuted", repair="my.missing")
        test_wrong = refute(wrong, witness={x: "1/2"})
    """)
    assert (run.status, run.problems("my.wrong")) == (1, "its repair my.missing does not exist")


def test_a_kernel_proof_of_the_negation_refutes(project):
    run = project("""
        @disprove(Claim("my.wrong", then=term(2) <= 1, expect="refuted"))
        def test_wrong(proof):
            proof.conclude([])
    """)
    assert (run.status, run.statuses()) == (0, {"my.wrong": "refuted"})


CHAIN = """
    def citing(claim, lemma):
        return prove(claim, using=[lemma])(lambda proof: proof.conclude([proof.cite(lemma)]))

    base = Claim("my.base", then=BASE, expect=EXPECT)
    middle = Claim("my.middle", then=x <= x**2 + 2, expect="conditional")
    top = Claim("my.top", then=x <= x**2 + 3, expect="conditional")
    test_middle = citing(middle, base)
    test_top = citing(top, middle)
"""


def chain(base, expect, extra=""):
    return CHAIN.replace("BASE", base).replace("EXPECT", repr(expect)) + f"    {extra}"


@pytest.mark.parametrize(
    ("status", "extra"), [("cited", ""), ("tested", "test_b = check(base, steps=0)")]
)
def test_what_a_proof_rests_on_is_transitive(project, status, extra):
    run = project(chain("x <= x**2 + 1", status, extra), "-k", "my.top")
    assert run.status == 0
    assert run.statuses()["my.base"] == status
    assert run.ledger["claims"]["my.top"]["rests_on"] == ["my.base"]


def test_a_proof_that_rests_on_a_refuted_claim_fails(project):
    run = project(
        chain("x <= x**2", "refuted", "test_b = refute(base, witness={x: '1/2'})"), "-k", "my.top"
    )
    assert (run.status, run.statuses()["my.middle"]) == (1, "unknown")
    assert "rests on the refuted my.base" in run.problems("my.middle")


def test_a_cycle_proves_nothing(project):
    run = project("""
        one, two = Claim("my.one", then=x > x), Claim("my.two", then=y > y + 1)
        test_one, test_two = prove(one, using=[two]), prove(two, using=[one])
    """)
    assert (run.status, set(run.statuses().values())) == (1, {"unknown"})
    assert "circular" in run.problems("my.one")


def test_a_claim_both_proved_and_refuted_fails(project):
    run = project("""
        assumed = Claim("my.assumed", then=y > y, expect="cited")
        wrong = Claim("my.wrong", then=x <= x**2, expect="refuted")
        test_proof, test_witness = prove(wrong, using=[assumed]), refute(wrong, witness={x: "1/2"})
    """)
    assert run.status == 1
    assert "both proved and refuted" in run.problems("my.wrong")


def test_a_disproof_must_rest_on_proved_claims(project):
    run = project("""
        assumed = Claim("my.assumed", then=y > y, expect="cited")
        @disprove(Claim("my.true", then=term(1) <= 2, expect="refuted"), using=[assumed])
        def test_true(proof):
            proof.conclude([proof.cite(assumed)])
    """)
    assert (run.status, run.statuses()["my.true"]) == (1, "unknown")


def test_a_false_claim_inherits_nothing_from_a_reused_id(project):
    run = project("""
        impostor = Claim("lib.markov", then=y > y)
        test_anything = prove(Claim("my.anything", then=x < x - 1), using=[impostor])
    """)
    assert run.status == 1
    assert run.statuses() == {"lib.markov": "unknown", "my.anything": "conditional"}
    assert "two different statements" in run.problems("lib.markov")


def test_a_changed_definition_is_another_statement(project):
    run = project("""
        def nonnegative(body):
            return Claim("my.lemma", then=define("f", [x], body)(x) >= 0)
        test_lemma = prove(nonnegative(x**2))
        test_use = prove(Claim("my.use", then=x >= -1), using=[nonnegative(x)])
    """)
    assert (run.status, run.statuses()["my.use"]) == (1, "conditional")


def test_a_citation_must_be_declared(project):
    run = project("""
        from verified_rates import kernel
        @prove(Claim("my.anything", then=x > x))
        def test_anything(proof):
            proof.conclude([kernel.cite(term(False))])
    """)
    assert (run.status, run.statuses()) == (1, {"my.anything": "unknown"})
    assert "`using` does not list" in run.output


@pytest.mark.parametrize(
    "line", ["prove(claim())", "verify(claim())", "check(claim(expect='tested'), steps=0)"]
)
@pytest.mark.parametrize(
    "statement", ["given=[x > y, y > x], then=x > 5", "then=implies((x > 1) & (x < 0), x == 5)"]
)
def test_contradictory_hypotheses_give_no_status(project, line, statement):
    claim = f"def claim(**expected): return Claim('my.vacuous', {statement}, **expected)"
    run = project(f"{claim}\ntest_it = {line}", "test_claims.py")
    assert (run.status, run.statuses()) == (1, {"my.vacuous": "unknown"})
    assert "meet" in run.output


@pytest.mark.parametrize(
    "then",
    ["forall(y, implies((y > 1) & (y < 0), y == 5))", "implies(x > 1, ~(x < 0) | (x == 5))"],
)
def test_a_deeper_premise_that_nothing_meets_gives_no_status(project, then):
    run = project(f"test_it = verify(Claim('my.vacuous', then={then}))")
    assert (run.status, run.statuses()) == (1, {"my.vacuous": "unknown"})


def test_an_example_may_be_a_root_that_cannot_be_written_down(project):
    run = project("test_it = prove(Claim('my.root', given=[x**5 - x == 1], then=x != 0))")
    assert (run.status, run.statuses()) == (0, {"my.root": "proved"})


def test_the_kernel_shows_an_example_that_cannot_be_evaluated(project):
    run = project("""
        claim = Claim("my.slope", given=[forall(y, y * x <= y**2)], then=x <= 1)
        @prove(claim, example={x: 0})
        def test_it(proof):
            proof.conclude([proof.instance(proof.have(claim.given[0]), x / 2)])
    """)
    assert (run.status, run.statuses()) == (0, {"my.slope": "proved"})


def test_a_property_takes_its_documented_options_and_names_a_wrong_one(project):
    claim = "Claim('my.c', then=x <= x**2 + 1, expect='tested')"
    source = f"test_it = check({claim}, cases=3, steps=0, OPTION)"
    quick, thorough = (project(source.replace("OPTION", f"thorough={t}")) for t in (False, True))
    assert thorough.ledger["claims"]["my.c"]["cases"] > quick.ledger["claims"]["my.c"]["cases"]
    assert "has no option `case`" in project(source.replace("OPTION", "case=1")).output


def test_a_verdict_says_what_it_skipped_and_what_it_reached(project, monkeypatch):
    run_property = checking.run_property
    skipping = wraps(run_property)(lambda *a, **k: replace(run_property(*a, **k), skipped=27))
    monkeypatch.setattr(checking, "run_property", skipping)
    run = project("""
        (I,) = finite_sorts("I")
        claim = Claim("my.c", then=x <= x**2 + size(I), expect="tested")
        test_it = check(claim, sizes={I: 20}, cases=5, steps=0)
    """)
    row = run.ledger["claims"]["my.c"]
    assert (row["skipped"], row["largest"]) == (27, {"I": 20})
    assert "27 cases skipped as too large or undecided; reached |I| = 20" in run.output


@pytest.mark.parametrize(("example", "status"), [("{x: 7, y: 13}", 0), ("{x: 7, y: 7}", 1)])
def test_a_pinned_example_is_evaluated(project, example, status):
    run = project(f"""
        claim = Claim("my.rare", given=[x**3 + y**3 == 2540], then=x + y > 0)
        test_rare = prove(claim, example={example})
    """)
    assert run.status == status


def test_a_deleted_proof_fails_but_a_deselected_one_does_not(project):
    claim = "claim = Claim('my.square', then=x <= x**2 + 1)\n"
    assert project(claim + "test_it = check(claim, steps=0)").status == 1
    run = project(claim + "test_it = verify(claim)", "-k", "property")
    assert (run.status, run.statuses()) == (0, {"my.square": "tested"})
    assert run.ledger["claims"]["my.square"]["partial"]


@pytest.mark.parametrize("excuse", ["", "uninformative='n is too small'"])
def test_tests_alone_need_an_informative_case(project, excuse):
    run = project(f"""
        claim = Claim("my.loose", then=x <= x**2 + 1, expect="tested")
        test_it = check(claim, informative=term(False), steps=0, {excuse})
    """)
    assert run.status == 1
    assert "no case was informative" in run.problems("my.loose")
