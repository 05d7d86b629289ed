import json
import textwrap
from contextlib import suppress
from typing import NamedTuple

import pytest

# A run inside pytester forgets the modules that it imported, so the slow ones are imported here.
import verified_rates.audit.conclusion
import verified_rates.audit.report
import verified_rates.audit.selection
import verified_rates.checking.exhaustive
import verified_rates.checking.hypotheses
import verified_rates.tactics  # noqa: F401
from verified_rates import catalogue
from verified_rates.audit import listing, shipped

PRELUDE = """
from verified_rates.audit.checks import *
from verified_rates.logic import *
x, y = reals("x y")
"""


class Run(NamedTuple):
    status: int
    output: str
    ledger: dict

    def statuses(self):
        return {key: row["status"] for key, row in self.ledger["claims"].items()}

    def problems(self, key):
        return "; ".join(self.ledger["claims"][key]["problems"])


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path_factory):
    """So that no test reuses a proof that another has kept."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def imported():
    catalogue.entries()
    list(listing.tools())
    for module in shipped.modules():
        with suppress(ImportError):  # a test of its own reports that
            module.load()


@pytest.fixture
def project(imported, pytester):
    """Writes a user's test files, runs pytest on them and returns the ledger."""

    def run(source=None, *arguments, **files):
        files |= {"test_claims": source} if source else {}
        for name, text in files.items():
            pytester.makepyfile(**{name: PRELUDE + textwrap.dedent(text)})
        result = pytester.runpytest("--audit-json=ledger.json", *arguments)
        path = pytester.path / "ledger.json"
        ledger = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        return Run(result.ret, result.stdout.str(), ledger)

    return run
