"""What an audit writes, and what it must leave alone."""

import json
import shutil
from pathlib import Path

import pytest

from verified_rates import InvalidInput
from verified_rates.audit.ledger_file import LEDGER, Ledger

STORED = Path(__file__).parent / "data" / "ledger-0.1.0.json"
SQUARE = "test_square = prove(Claim('my.square', then=x <= x**2 + 1))"
REFUSED = pytest.ExitCode.USAGE_ERROR


@pytest.mark.parametrize(
    ("option", "name", "content"),
    [
        ("--audit-json=test_c.py", "test_c.py", "def test_it(): pass"),
        ("--audit-json=__init__.py", "__init__.py", ""),
        ("--audit-json=data.json", "data.json", '{"format": 1, "claims": []}'),
        (
            "--audit-json=new.json",
            "new.json",
            '{"format": 2, "passed": 1, "counts": 1, "claims": 1}',
        ),
        ("--audit-json=file/ledger.json", "file", "text"),
        ("--audit-html=site", "site/index.html", "<h1>Mine</h1>"),
        ("--audit-html=site", "site/report.css", "body {}"),
        ("--audit-html=site", "site/ledger.json", "[]"),
        ("--audit-html=site", "site", "text"),
        ("--audit-smtlib=queries", "queries/my.square-0123456789abcdef.smt2", "(check-sat)"),
    ],
)
def test_another_file_is_refused_before_the_run(project, pytester, option, name, content):
    path = pytester.path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(content)
    run = project(SQUARE, option)
    assert (run.status, path.read_text()) == (REFUSED, content)
    assert "passed" not in run.output


def test_our_own_files_are_replaced(project, pytester):
    shutil.copy(STORED, pytester.path / "ledger.json")
    for _ in range(2):
        run = project(SQUARE, "--audit-html=site", "--audit-smtlib=queries")
        assert (run.status, run.statuses()) == (0, {"my.square": "proved"})
    assert not list(pytester.path.rglob("*.draft"))


def test_a_page_that_was_saved_under_another_name_stays(project, pytester):
    project(SQUARE, "--audit-html=site")
    saved = shutil.copy(pytester.path / "site/index.html", pytester.path / "site/monday.html")
    assert project(SQUARE, "--audit-html=site").status == 0
    assert saved.exists()


@pytest.mark.parametrize(
    "options", [["--junitxml=ledger.json"], ["--audit-html=site", "--audit-json=site/index.html"]]
)
def test_two_outputs_of_one_name_are_refused_before_the_run(imported, pytester, options):
    result = pytester.runpytest("--audit-json=ledger.json", *options)
    assert result.ret == REFUSED
    assert "would be written twice" in result.stderr.str()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full device")
def test_a_full_disk_fails_the_run_with_a_message(project):
    run = project(SQUARE, "--audit-json=/dev/full")
    assert run.status == REFUSED
    assert "cannot write /dev/full: No space left" in run.output


def test_a_write_that_fails_leaves_the_earlier_file(tmp_path, monkeypatch):
    def write_half(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    path = shutil.copy(STORED, tmp_path / "ledger.json")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(InvalidInput, match="No space"):
        LEDGER.write(path, "{}")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [STORED.read_bytes()]


def test_a_link_and_the_permissions_survive(tmp_path):
    target, link = shutil.copy(STORED, tmp_path / "ledger.json"), tmp_path / "link.json"
    target.chmod(0o640)
    link.symlink_to(target)
    LEDGER.write(link, "new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o640


def holds_all_of(new, old):
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


def test_a_ledger_of_the_first_release_opens_whole():
    ledger = Ledger.read(STORED)
    assert holds_all_of(ledger.to_json(), json.loads(STORED.read_bytes()))
    assert all(ledger.counts[status] for status in ledger.counts if status != "unknown")


def test_a_new_ledger_has_every_key_of_the_first_release(project, pytester):
    old, new = json.loads(STORED.read_bytes()), project(SQUARE).ledger
    assert old.keys() <= new.keys()
    assert old["claims"]["my.square"].keys() <= new["claims"]["my.square"].keys()
    assert Ledger.read(pytester.path / "ledger.json").to_json() == new


@pytest.mark.parametrize(
    "content", ["", "[]", '{"format": 2}', '{"format": 1, "claims": {"a": {}}}']
)
def test_what_is_no_ledger_gets_a_message(tmp_path, content):
    (tmp_path / "ledger.json").write_text(content)
    with pytest.raises(InvalidInput, match="cannot be read as a ledger"):
        Ledger.read(tmp_path / "ledger.json")
