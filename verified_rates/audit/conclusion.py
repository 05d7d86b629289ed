"""The end of a run. The ledger, the exit status, JUnit XML and `--lf` must all agree on it."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal

import pytest

from verified_rates.audit.files import Files
from verified_rates.audit.ledger import Scope, build_ledger
from verified_rates.audit.ledger_file import Ledger, Skipped
from verified_rates.audit.project import calls_a_one_liner
from verified_rates.audit.records import Evidence
from verified_rates.audit.summary import claims_by_problem
from verified_rates.catalogue import faults, manifests
from verified_rates.errors import InvalidInput


def conclude(
    session: pytest.Session,
    recorded: Sequence[str],
    failures: Sequence[str],
    skipped_files: Mapping[str, str],
) -> Ledger | None:
    """None if the run had nothing to do with claims."""
    config, option, code = session.config, session.config.option, pytest.ExitCode
    evidence = list(map(Evidence.from_text, recorded))
    skipped = [
        Skipped(name, reason)
        for name, reason in skipped_files.items()
        if calls_a_one_liner(config.rootpath / name)
    ]
    files = Files.of(option, config.invocation_params.dir)
    if not (evidence or skipped or option.audit_ids or option.audit_all or any(files)):
        return None
    papers = {prefix for piece in evidence for prefix in piece.whole_papers}
    installed = [manifest.prefix for manifest in manifests()]
    papers.update(name for name in installed if option.audit_all or name in option.audit_ids)
    ids = [name for name in option.audit_ids if name not in installed]
    ledger = build_ledger(evidence, Scope(papers, ids), failures, skipped)
    if option.audit_all and not papers:
        ledger.problems += faults()
    if session.exitstatus == code.NO_TESTS_COLLECTED and (ledger.claims or not ledger.passed):
        session.exitstatus = code.OK  # a cited claim has no checks
    if ledger.passed and session.exitstatus != code.OK:
        is_empty = session.exitstatus == code.NO_TESTS_COLLECTED
        ledger.problems.append("no test was run" if is_empty else "another plugin failed the run")
    elif not ledger.passed:
        session.exitstatus = code.TESTS_FAILED
    try:
        files.write(ledger, evidence)
    except (InvalidInput, OSError) as error:
        with suppress(InvalidInput):
            files.withdraw()
        ledger.problems.append(str(error))
        session.exitstatus = code.USAGE_ERROR
        print(f"\nerror: {error}", file=sys.stderr)
    if session.exitstatus != code.NO_TESTS_COLLECTED:
        _report_problems(ledger, evidence, config)
    return ledger


def _report_problems(ledger: Ledger, evidence: Sequence[Evidence], config: pytest.Config) -> None:
    """Each problem that no failed check explains becomes a failed test of its own."""
    plugins = config.pluginmanager
    terminal, last_failed = map(plugins.get_plugin, ("terminalreporter", "lfplugin"))
    others = plugins.subset_hook_caller("pytest_runtest_logreport", [terminal, last_failed])
    found = [*claims_by_problem(ledger).items(), *((problem, []) for problem in ledger.problems)]
    for index, (problem, keys) in enumerate(found):
        rows = [ledger.claims[k] for k in keys if all(c.passed for c in ledger.claims[k].checks)]
        if keys and not rows:
            continue
        digests = {row.digest for row in rows}
        nodes = [piece.node for piece in evidence if piece.claim.digest in digests]
        file = min(nodes, default="ledger").partition("::")[0]
        nodeid = f"{file}::verdict[{index}-{rows[0].id}]" if rows else f"{file}::problem[{index}]"
        message = f"{', '.join(row.id for row in rows)}: {problem}" if rows else problem
        failure = _report(nodeid, "call", message)
        others(report=failure)
        others(report=_report(nodeid, "teardown"))
        if terminal:  # not by its hook, which would count past 100%
            terminal.stats.setdefault("failed", []).append(failure)
        if last_failed:  # `--lf` can run only real items
            for node in nodes:
                last_failed.pytest_runtest_logreport(_report(node, "call", message))


def _report(
    nodeid: str, when: Literal["call", "teardown"], failure: str | None = None
) -> pytest.TestReport:
    file, _, name = nodeid.partition("::")
    outcome: Literal["passed", "failed"] = "failed" if failure else "passed"
    return pytest.TestReport(nodeid, (file, None, name), {}, outcome, failure, when)
