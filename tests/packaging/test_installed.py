"""The package as a user has it: installed, and run far from the checkout."""

import json
import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.xdist_group("installed")


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}


def test_everything_ships_under_one_name(installed, sources):
    expected = files(sources / "verified_rates") | {
        name / path for name in ("proofs", "properties") for path in files(sources / name)
    }
    assert files(installed.packages / "verified_rates") == expected
    assert {path.name for path in installed.packages.glob("*/")} == {
        "verified_rates",
        next(installed.packages.glob("verified_rates-*.dist-info")).name,
    }


def test_the_audit_ignores_the_surrounding_projects_settings(from_wheel, tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = -k nothing\npython_functions = x_*\n")
    (tmp_path / "conftest.py").write_text("raise RuntimeError('not for the audit')")
    done = from_wheel.run(
        "verified-rates",
        *("audit", "lib.markov", "--workers=1", "--json=ledger.json", "--html=site"),
        cwd=tmp_path,
        PYTEST_ADDOPTS="-m nothing",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    row = json.loads((tmp_path / "ledger.json").read_bytes())["claims"]["lib.markov"]
    assert (row["status"], row["controls"]) == ("proved", 1)
    assert (tmp_path / "site" / "claim-lib.markov.html").exists()


def test_pytest_does_not_compile_the_package_again(from_wheel, tmp_path):
    (tmp_path / "test_it.py").write_text(
        "from verified_rates.logic import terms\n"
        "def test_it(): assert '@pytest_ar' in globals().keys() - vars(terms)"
    )
    assert from_wheel.run("python", "-m", "pytest", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    "example",
    sorted(
        path.name
        for path in EXAMPLES.iterdir()
        if path.is_dir() and not (path / "pyproject.toml").exists()
    ),
)
def test_example(from_wheel, example, tmp_path):
    """A folder with tests is a pytest project, and any other holds scripts."""
    folder = shutil.copytree(EXAMPLES / example, tmp_path / example)
    # The comparison is slow, and tests/estimator runs it against the manual.
    scripts = [[script] for script in folder.glob("*.py") if script.stem != "against_a_reject_rule"]
    commands = [["-m", "pytest"]] if any(folder.glob("test_*.py")) else scripts
    assert commands
    for command in commands:
        done = from_wheel.run("python", *command, cwd=folder)
        assert done.returncode == 0, done.stdout + done.stderr
