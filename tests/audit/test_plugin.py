import json

from verified_rates.audit import evidence, shipped
from verified_rates.kernel.solver import SolverProcess

LEMMA = """
    from verified_rates.theory.probability import f, markov_for_a_mean, S, mu, t

    half = Claim(
        "my.half",
        given=[*markov_for_a_mean.given, 2 * expectation(mu, f) <= t],
        then=2 * Pr({S: mu}, mean(S, f) >= t) <= 1,
    )

    @verify(half, using=[markov_for_a_mean], cases=10)
    def test_half(proof):
        proof.conclude([proof.use(markov_for_a_mean)])
"""
SQUARE = "test_square = prove(Claim('my.square', then=x <= x**2 + 1))"


def test_a_users_lemma_brings_in_the_shipped_proofs_that_it_cites(project):
    run = project(LEMMA)
    assert run.status == 0
    assert {"lib.markov", "lib.markov.mean", "my.half"} <= run.statuses().keys()
    assert set(run.statuses().values()) == {"proved"}
    assert run.ledger["claims"]["lib.markov"]["checks"][0]["name"].startswith("proofs/")


def test_the_ledger_is_the_same_with_workers(project, pytester):
    alone = project(LEMMA)
    result = pytester.runpytest_subprocess("-n2", "--audit-fresh", "--audit-json=two.json")
    assert result.ret == 0
    assert json.loads((pytester.path / "two.json").read_bytes()) == alone.ledger


def test_one_file_finds_the_proofs_in_its_neighbours(project):
    run = project(
        None,
        "test_use.py",
        statements="lemma = Claim('my.lemma', then=x <= x**2 + 1)",
        test_lemma="from statements import lemma\ntest_lemma = prove(lemma)",
        test_broken="raise RuntimeError('under construction')",
        test_use="""
            from statements import lemma
            test_use = prove(Claim('my.use', then=x <= x**2 + 2), using=[lemma])
        """,
    )
    assert (run.status, set(run.statuses().values())) == (0, {"proved"})


def test_a_project_without_claims_sees_and_imports_nothing(pytester):
    pytester.makepyfile("""
        import sys
        def test_imports():
            ours = {name for name in sys.modules if name.startswith("verified_rates.")}
            assert ours == {"verified_rates.audit", "verified_rates.audit.plugin"}
    """)
    result = pytester.runpytest_subprocess("-q")
    result.assert_outcomes(passed=1, warnings=0)
    assert "verdicts" not in result.stdout.str()


def test_a_check_in_a_class_is_run(project):
    run = project('class TestIt:\n    test_it = prove(Claim("my.true", then=x * x >= 0))')
    assert (run.status, run.statuses()) == (0, {"my.true": "proved"})


def test_cvc5_confirms_a_proof(project):
    tally = project(SQUARE, "--audit-cross-check").ledger["cross_check"]
    assert tally["confirmed"] == tally["queries"] > 0


def test_a_disagreement_of_cvc5_fails_the_proof(project, monkeypatch):
    monkeypatch.setattr(evidence, "_second_opinion", lambda query: "sat")
    run = project(SQUARE, "--audit-cross-check")
    assert (run.status, run.statuses()) == (1, {"my.square": "unknown"})
    assert run.ledger["cross_check"]["disagreed"] > 0


def test_written_queries_replay(project, pytester):
    project(SQUARE.replace("my.square", "../my/square"), "--audit-smtlib=queries")
    files = list((pytester.path / "queries").iterdir())
    solver = SolverProcess("cvc5")
    assert {solver.check(file.read_text()).status for file in files} == {"unsat"}
    solver.stop()


def test_a_run_that_stops_early_gives_no_verdicts(project):
    run = project(f"def test_first(): assert False\n{SQUARE}", "-x")
    assert (run.status, run.ledger) == (1, {})


def test_every_shipped_module_imports():
    assert [module.fault for module in shipped.modules() if module.fault] == []
