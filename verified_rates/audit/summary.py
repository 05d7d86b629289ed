"""The ledger in the terminal."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from typing import Any

from verified_rates.audit.ledger_file import Ledger, Row
from verified_rates.audit.wording import (
    cross_check_sentence,
    evidence_phrases,
    natural_order,
    plural,
)

_COLOURS = {
    "proved": "green",
    "conditional": "cyan",
    "checked": "blue",
    "tested": "blue",
    "cited": "light",
    "refuted": "purple",
    "unknown": "yellow",
}


def print_summary(ledger: Ledger, terminal: Any) -> None:
    rows = _in_order(ledger)
    verbose = terminal.config.option.verbose > 0
    shown = [(key, row) for key, row in rows if verbose or _stands_out(row, full=ledger.full)]
    terminal.section("verdicts")
    width = min(max((len(key) for key, _ in shown), default=0), 30)
    for key, row in shown:
        terminal.write(f"{key:{width}}  ")
        terminal.write(row.status, **{_COLOURS[row.status]: True})
        padding = " " * (len("conditional  ") - len(row.status))
        terminal.write(f"{padding}{'; '.join(evidence_phrases(row.to_json()))}".rstrip() + "\n")
    if len(shown) < len(rows):
        hidden = plural(len(rows) - len(shown), "supporting claim")
        terminal.line(f"and {hidden}, all proved (-v lists them)")
    terminal.line("")
    if reused := sum(row.reused for _, row in rows):
        option = "--fresh" if terminal.config.option.audit_launched else "--audit-fresh"
        terminal.line(f"Reused {plural(reused, 'shipped proof')}; {option} runs them again.")
    if ledger.cross_check:
        terminal.line(cross_check_sentence(ledger.cross_check))
    counts = ", ".join(f"{count} {status}" for status, count in ledger.counts.items() if count)
    terminal.line(f"{plural(len(rows), 'claim')}: {counts}".rstrip(": "), bold=True)
    skipped: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for each in ledger.skipped:
        skipped[each.reason][each.claim or each.name] = None
    for reason, names in skipped.items():
        terminal.line(f"SKIPPED {', '.join(names)}: {reason}", yellow=True)
    grouped = [f"{', '.join(keys)}: {text}" for text, keys in claims_by_problem(ledger).items()]
    for problem in [*grouped, *ledger.problems]:
        terminal.line(textwrap.indent(problem, "PROBLEM "), red=True)
    if not ledger.passed:
        terminal.line("The audit failed.", red=True, bold=True)


def claims_by_problem(ledger: Ledger) -> dict[str, list[str]]:
    """Each problem once, with the claims that have it: one failed lemma can leave many alike."""
    claims = defaultdict(list)
    for key, row in _in_order(ledger):
        for problem in row.problems:
            claims[problem].append(key)
    return claims


def _in_order(ledger: Ledger) -> list[tuple[str, Row]]:
    return sorted(ledger.claims.items(), key=lambda entry: natural_order(entry[0]))


def _stands_out(row: Row, *, full: bool) -> bool:
    if row.problems or row.status != "proved":
        return True
    if full:
        return bool(row.description["source"] or not row.ours)
    return row.selected
