import json
import subprocess
import sys

import pytest

import verified_rates
from verified_rates import logic
from verified_rates.cli import main

YOURS = """
from verified_rates import Claim, reals, verify

(x,) = reals("x")
test_it = verify(Claim("my.claim", title=r"50% \\input{x}", then=x <= x**2 + SLACK), cases=5)
"""


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["verified-rates", *map(str, arguments)])
        monkeypatch.setattr(sys, "path", list(sys.path))
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def test_show_gives_the_differences_and_the_definitions(run):
    status, output, _ = run("show", "bz.thm2.1")
    assert status == 0
    for expected in "Pr[S∼μⁿ, T∼μⁿ]", "Differences from print", "almost_minimises(F, S":
        assert expected in output
    assert 'using=["bz.thm2.1"]' in output
    exec(output.splitlines()[-1].strip(), imported := {})
    assert verified_rates.lookup("bz.thm2.1") in imported.values()


def test_show_keeps_a_users_text_as_text_in_latex(run, tmp_path):
    (tmp_path / "test_yours.py").write_text(YOURS.replace("SLACK", "1"))
    _, output, _ = run("show", "my.claim", "--latex", "--with", tmp_path)
    assert r"\begin{theorem}[{50\% \textbackslash{}input\{x\}}]" in output


@pytest.mark.parametrize("command", ["show", "audit"])
@pytest.mark.parametrize("typed", ["bz.thm21", "thm2.1"])
def test_an_unknown_id_gets_the_nearest(run, command, typed):
    status, output, errors = run(command, typed)
    assert (status, output) == (2, "")
    assert errors.startswith(f"error: no claim has the id {typed!r}; did you mean bz.thm2.1")


def test_an_unwritable_output_is_refused_before_the_run(run, tmp_path):
    (tmp_path / "file").touch()
    status, output, errors = run("audit", "--json", tmp_path / "file" / "ledger.json")
    assert (status, output) == (2, "")
    assert "file" in errors


@pytest.mark.parametrize(("slack", "status", "verdict"), [("1", 0, "proved"), ("0", 1, "refuted")])
def test_the_exit_status_follows_the_verdict(tmp_path, slack, status, verdict):
    (tmp_path / "test_yours.py").write_text(YOURS.replace("SLACK", slack))
    arguments = ["audit", "my.claim", "--with", "test_yours.py", "--json", "ledger.json"]
    done = python("-m", "verified_rates.cli", *arguments, cwd=tmp_path)
    row = json.loads((tmp_path / "ledger.json").read_bytes())["claims"]["my.claim"]
    assert (done.returncode, row["status"]) == (status, verdict)


def test_starting_imports_nothing_heavy():
    done = python("-c", "import sys, verified_rates.cli; print(*sys.modules)")
    heavy = {"flint", "hypothesis", "numpy", "pytest", "sympy", "z3"}
    assert "typer" in done.stdout.split()
    assert heavy.isdisjoint(done.stdout.split())


def test_the_top_level_exports_the_whole_vocabulary():
    assert set(logic.__all__) <= set(verified_rates.__all__)
    assert all(hasattr(verified_rates, name) for name in verified_rates.__all__)
