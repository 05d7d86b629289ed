"""The files that an audit was asked to write."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from verified_rates.audit.evidence import query_name
from verified_rates.audit.ledger_file import LEDGER, Ledger
from verified_rates.audit.records import Evidence
from verified_rates.errors import InvalidInput
from verified_rates.outputs import Output, check_folder

_QUERIES = "*-" + "[0-9a-f]" * 16 + ".smt2"
_LONGEST_ID = 200  # in a file's name
_IN_A_REPORT = (".css", ".csv", ".html", ".js", ".json", ".otf", ".svg", ".txt")


class Files(NamedTuple):
    json: Path | None = None
    html: Path | None = None
    smtlib: Path | None = None

    @classmethod
    def of(cls, option: Any, folder: Path) -> Files:
        names = (getattr(option, f"audit_{kind}") for kind in cls._fields)
        return cls(*(folder / name if name else None for name in names))

    def check(self, *, cross_check: bool) -> None:
        """Refuse now whatever would fail after the run."""
        needs = [("cvc5", "cvc5")] if cross_check else []
        needs += [("report", n) for n in ("jinja2", "latex2mathml", "matplotlib") if self.html]
        for extra, module in needs:
            if find_spec(module) is None:
                raise InvalidInput(
                    f"{module} is missing: install verified-rates with its [{extra}] extra"
                )
        if self.json:
            LEDGER.check(self.json)
            if any(at and at.is_relative_to(self.json) for at in (self.html, self.smtlib)):
                raise InvalidInput(f"{self.json} cannot be both the ledger and a folder")
            if self.json.suffix != ".json":
                self._replace(json=None).check_apart_from(self.json)
        if self.smtlib:
            check_folder(self.smtlib)
            for path in self.smtlib.glob(_QUERIES):
                _query(path).check(path)
        if self.html:
            from verified_rates.audit.report import check_report

            check_report(self.html)

    def check_apart_from(self, other: Path) -> None:
        """Refuse another output of the run that one of these may replace."""
        other = other.resolve()
        is_in_report = self.html and other.parent == self.html.resolve()
        if (self.json and other == self.json.resolve()) or (
            is_in_report and other.suffix in _IN_A_REPORT
        ):
            raise InvalidInput(f"{other} would be written twice: give each output its own name")

    def withdraw(self) -> None:
        """An earlier run's verdicts must not pass for those of a run that never ends."""
        if self.json:
            LEDGER.withdraw(self.json)
        if self.html:
            from verified_rates.audit.report import withdraw_report

            withdraw_report(self.html)

    def write(self, ledger: Ledger, evidence: Sequence[Evidence]) -> None:
        for piece in evidence if self.smtlib else ():
            for name, query in piece.queries.items():
                file = f"{quote(piece.claim.id, safe='')[:_LONGEST_ID]}-{name}.smt2"
                _query(path := Path(self.smtlib or "", file)).write(path, query)
        if self.html:
            from verified_rates.audit.report import write_report
            from verified_rates.rates import compute_rates

            write_report(ledger.to_json(), self.html, compute_rates() if ledger.full else None)
        if self.json:
            ledger.write(self.json)


def _query(path: Path) -> Output:
    """A query's file is named by a digest of its text."""
    return Output("query", lambda content: path.stem.endswith(query_name(content)))
