"""The pytest plugin. In a project with no claims it prints nothing and imports nothing more."""

from __future__ import annotations

import sys
from argparse import SUPPRESS
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import GeneratorType
from typing import TYPE_CHECKING, Any, cast

import pytest

if TYPE_CHECKING:
    from verified_rates.audit.items import CheckItem
    from verified_rates.audit.ledger_file import Ledger
    from verified_rates.logic import Claim

_DECLARATIONS = "verified_rates.audit.declarations"


@dataclass
class Collected:
    """What pytest met while collecting, before anything was deselected.

    `bare` has the claims that stand under a test's name, as if they were checks.
    """

    items: list[CheckItem] = field(default_factory=list)
    modules: dict[Path, pytest.Module] = field(default_factory=dict)
    unreadable: set[Path] = field(default_factory=set)
    bare: list[tuple[Path, str, Claim]] = field(default_factory=list)
    is_whole: bool = False


_COLLECTED = pytest.StashKey[Collected]()


def pytest_addoption(parser: pytest.Parser, pluginmanager: Any) -> None:
    # Pytest would rewrite the asserts of a plugin's whole package, and ignore what pip compiled.
    with suppress(AttributeError):
        pluginmanager.rewrite_hook._must_rewrite.discard("verified_rates")
    add = parser.getgroup("verified-rates").addoption
    add("--audit-json", metavar="FILE", help="write the ledger of claims as JSON")
    add("--audit-html", metavar="DIR", help="write the ledger of claims as a static site")
    add("--audit-smtlib", metavar="DIR", help="write the solver's queries, for anyone to replay")
    add("--audit-thorough", action="store_true", help="test each claim on many more cases")
    add("--audit-cross-check", action="store_true", help="send every query to cvc5 as well")
    add("--audit-fresh", action="store_true", help="reuse no shipped proof from an earlier run")
    add(
        "--audit-id",
        metavar="ID",
        dest="audit_ids",
        action="append",
        default=[],
        help="run only the checks of this claim, and the proofs that it cites",
    )
    # How `verified-rates audit` says that it started the run, and that it wants every claim.
    add("--audit-launched", action="store_true", help=SUPPRESS)
    add("--audit-all", action="store_true", help=SUPPRESS)


def _writes(option: Any) -> bool:
    return bool(option.audit_json or option.audit_html or option.audit_smtlib)


def _only_lists(option: Any) -> bool:
    names = ("collectonly", "setuponly", "setupplan", "showfixtures", "show_fixtures_per_test")
    return any(getattr(option, name, False) for name in names)


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Generator[None, Any, Any]:
    try:
        return (yield)
    except Exception:  # a broken conftest.py ends the run before it is configured
        if _writes(option := early_config.known_args_namespace):
            from verified_rates.audit.files import Files

            with suppress(ImportError, ValueError):
                Files.of(option, early_config.invocation_params.dir).withdraw()
        raise


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_COLLECTED] = Collected()
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Recorder(config))


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector: pytest.Module, name: str, obj: object) -> list[Any] | None:
    collected = collector.config.stash[_COLLECTED]
    if isinstance(collector, pytest.Module):
        collected.modules[collector.path] = collector
    claims = sys.modules.get("verified_rates.logic.claims")
    if claims is None:
        return None
    if not collector.funcnamefilter(name):
        if _DECLARATIONS in sys.modules and type(obj) is GeneratorType:
            from verified_rates.audit.namespaces import refuse_lazy_checks

            refuse_lazy_checks(name, obj)
        return None
    if type(obj) is claims.Claim:
        collected.bare.append((collector.path, name, cast("Claim", obj)))
    if _DECLARATIONS not in sys.modules:
        return None
    from verified_rates.audit.namespaces import named_checks

    if not (found := named_checks(name, obj)):
        return None
    from verified_rates.audit.items import CheckItem

    items = [CheckItem.from_parent(collector, name=each.name, found=each) for each in found]
    collected.items += items
    return items


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, Any]:
    before = set(_pending())
    report = yield
    if not report.passed and isinstance(collector, pytest.Module):
        collector.config.stash[_COLLECTED].unreadable.add(collector.path)
        for key in set(_pending()) - before:  # the file itself is reported
            del _pending()[key]
    return report


def _pending() -> dict[int, Any]:
    return getattr(sys.modules.get(_DECLARATIONS), "pending", {})


def pytest_collection_modifyitems(config: pytest.Config) -> None:
    config.stash[_COLLECTED].is_whole = True


@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session: pytest.Session) -> None:
    collected, option = session.config.stash[_COLLECTED], session.config.option
    has_claims = collected.items or collected.bare or _pending()
    if collected.is_whole and (has_claims or option.audit_ids or option.audit_all):
        from verified_rates.audit.selection import complete

        complete(session, collected)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    running = getattr(sys.modules.get(_DECLARATIONS), "running", [])
    running.append(getattr(getattr(item, "function", None), "__code__", None))
    try:
        yield
    finally:
        running.pop()


@pytest.hookimpl(wrapper=True, tryfirst=True)  # outermost, so that it sees what xfail has decided
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Any, Any]:
    report = yield
    misplaced: Any = getattr(sys.modules.get(_DECLARATIONS), "Misplaced", ())
    if call.excinfo and call.excinfo.errisinstance(misplaced):  # which no xfail can have meant
        report.outcome = "failed"
        vars(report).pop("wasxfail", None)
    if _pending():
        from verified_rates.audit.reach import never_run

        lost = never_run(item.session, item.config.stash[_COLLECTED])
        if lost and not report.failed:
            report.outcome, report.longrepr = "failed", "\n".join(message for _, message in lost)
            vars(report).pop("wasxfail", None)
    is_last = report.when == "call" or (report.when == "setup" and not report.passed)
    if is_last and hasattr(item, "recorded"):
        # As text, since xdist sends only plain values to the process that keeps the ledger.
        report.audit_evidence = item.recorded(passed=report.passed, skipped=_why_skipped(report))
    return report


def _why_skipped(report: Any) -> str | None:
    if not report.skipped:
        return None
    if hasattr(report, "wasxfail"):
        return f"expected to fail: {report.wasxfail}".removesuffix(": ")
    reason = report.longrepr[-1] if isinstance(report.longrepr, tuple | list) else ""
    return str(reason).removeprefix("Skipped").lstrip(": ") or "no reason was given"


class Recorder:
    """Gathers the evidence of all the workers, and judges it when the run ends."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.evidence: list[str] = []
        self.failures: list[str] = []
        self.skipped_files: dict[str, str] = {}
        self.ledger: Ledger | None = None
        self.was_interrupted = False

    @pytest.hookimpl(tryfirst=True)  # before xdist starts its workers
    def pytest_sessionstart(self) -> None:
        option = self.config.option
        if (_writes(option) or option.audit_cross_check) and not _only_lists(option):
            from verified_rates.audit.files import Files
            from verified_rates.errors import InvalidInput

            files = Files.of(option, self.config.invocation_params.dir)
            try:
                files.check(cross_check=option.audit_cross_check)
                if junit := getattr(option, "xmlpath", None):
                    files.check_apart_from(self.config.invocation_params.dir / junit)
                files.withdraw()
            except InvalidInput as error:
                raise pytest.UsageError(error) from error

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.failures.append(report.nodeid)
        elif reason := _why_skipped(report):
            path = self.config.rootpath / report.fspath
            if path.is_file() and b"verified_rates" in path.read_bytes():
                self.skipped_files[report.fspath] = reason

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if str(report.outcome) == "rerun":  # pytest-rerunfailures will try again
            return
        if hasattr(report, "audit_evidence"):
            self.evidence.append(report.audit_evidence)
        elif report.failed:
            self.failures.append(report.nodeid)

    def pytest_keyboard_interrupt(self) -> None:
        self.was_interrupted = True

    @pytest.hookimpl(tryfirst=True)  # before JUnit XML and the last failures are written
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        _pending().clear()
        option, code = self.config.option, pytest.ExitCode
        if self.was_interrupted:  # also by `pytest.exit`, which may ask for any status
            if self.config.stash[_COLLECTED].items and not session.exitstatus:
                session.exitstatus = code.INTERRUPTED
            return
        finished = session.exitstatus in (code.OK, code.TESTS_FAILED, code.NO_TESTS_COLLECTED)
        if not finished or session.shouldfail or session.shouldstop or _only_lists(option):
            return
        if (
            self.evidence
            or self.skipped_files
            or option.audit_launched
            or option.audit_ids
            or (_writes(option))
        ):
            from verified_rates.audit.conclusion import conclude

            self.ledger = conclude(session, self.evidence, self.failures, self.skipped_files)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.ledger is not None:
            from verified_rates.audit.summary import print_summary

            print_summary(self.ledger, terminalreporter)
