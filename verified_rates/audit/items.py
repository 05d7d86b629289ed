"""Checks as pytest items."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from verified_rates.audit import shipped
from verified_rates.audit.evidence import Settings, gather
from verified_rates.audit.namespaces import Named
from verified_rates.audit.records import Evidence
from verified_rates.audit.reuse import Citation, Store
from verified_rates.catalogue import as_claims
from verified_rates.errors import InvalidInput
from verified_rates.kernel import SolverStopped

_PACKAGE = Path(__file__).parents[1]
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


class CheckItem(pytest.Item):
    """The run's selection fills in `settings`, `store` and the other facts about the run."""

    def __init__(self, *, found: Named, **node: Any) -> None:
        super().__init__(**node)
        self.check, self.declaration = found.check, found.holder.declaration
        self.selected = True
        self.whole_papers: list[str] = []
        self.store: Store | None = None
        self.settings = Settings(shipped=shipped.module_at(self.path) is not None)
        self.evidence: Evidence | None = None
        classes = [node.name for node in self.listchain() if isinstance(node, pytest.Class)]
        self.label = "::".join([label_of(self.path, self.config), *classes, self.name])
        self.extra_keyword_matches.add(self.check.claim.id)
        self.written_marks = _unpacked(found.holder.pytestmark)
        self.own_markers += [*self.written_marks, *_unpacked(found.marks)]
        self.keywords.update((mark.name, mark) for mark in self.own_markers)

    def runtest(self) -> None:
        for mark in self.written_marks:
            if mark.name in ("parametrize", "usefixtures"):
                raise InvalidInput(
                    f"a check takes no arguments, so {mark.name} does nothing here: for several "
                    "claims, write test_all = [verify(claim) for claim in claims]"
                )
        with _collecting_seldom():
            self.evidence = evidence = self._blank()
            gather(self.check, self.settings, evidence)
        if self.store and evidence.kind == "proof":
            using = [Citation(claim.id, claim.digest) for claim in as_claims(self.check.using)]
            if evidence.claim.paper is not None:
                self.store.keep(replace(evidence, passed=True, queries={}, cvc5={}), using)

    def _blank(self) -> Evidence:
        claim = self.settings.state(self.check.claim)
        return Evidence(
            self.label, self.check.kind, claim, self.nodeid, self.selected, self.whole_papers
        )

    def recorded(self, *, passed: bool, skipped: str | None) -> str:
        return replace(self.evidence or self._blank(), passed=passed, skipped=skipped).to_text()

    def reportinfo(self) -> tuple[Path, int, str]:
        line = self.declaration.line - 1 if self.declaration.path == self.path else 0
        return self.path, line, f"{self.check.kind} of {self.check.claim.id}"

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        """A verdict is shown with the lines of the author's script, and none of ours."""
        if self.config.option.fulltrace:
            return super().repr_failure(excinfo, style)
        start = next((k for k, at in enumerate(excinfo.traceback) if at.name == "gather"), -1)
        excinfo.traceback = excinfo.traceback[start:]
        if not excinfo.errisinstance((AssertionError, InvalidInput, SolverStopped)):
            return excinfo.getrepr(style="short")
        excinfo.traceback = excinfo.traceback.filter(lambda at: _is_authors(Path(at.path)))
        if not excinfo.traceback:
            return "\n".join([str(excinfo.value), *getattr(excinfo.value, "__notes__", ())])
        return excinfo.getrepr(style="short", chain=False, tbfilter=False)


class ReusedItem(pytest.Item):
    """A shipped proof that passed in an earlier run."""

    def __init__(self, *, evidence: Evidence, **node: Any) -> None:
        super().__init__(**node)
        self.evidence = replace(
            evidence, node=self.nodeid, selected=False, whole_papers=[], reused=True
        )

    def runtest(self) -> None:
        """Nothing is left to do."""

    def recorded(self, *, passed: bool, skipped: str | None) -> str:
        return replace(self.evidence, passed=passed, skipped=skipped).to_text()

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"reused proof of {self.evidence.claim.id}"


class FaultItem(pytest.Item):
    """A fault found in collecting, as a test that fails, so that every report of the run has it."""

    def __init__(self, *, message: str, **node: Any) -> None:
        super().__init__(**node)
        self.message = message

    def runtest(self) -> None:
        pytest.fail(self.message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Terms are many and long-lived, and looking for cycles among them took a fifth of an audit."""
    before = gc.get_threshold()
    gc.set_threshold(before[0] and _ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _unpacked(marks: Iterable[Any]) -> list[pytest.Mark]:
    return [getattr(mark, "mark", mark) for mark in marks]


def _is_authors(path: Path) -> bool:
    if shipped.module_at(path):
        return True
    return path.is_file() and not path.is_relative_to(_PACKAGE) and path.name != "contextlib.py"


def label_of(path: Path, config: pytest.Config) -> str:
    """Names a file alike on every machine."""
    return _label(path, config.rootpath, config.invocation_params.dir)


@cache
def _label(path: Path, *bases: Path) -> str:
    if module := shipped.module_at(path):
        return shipped.label(module)
    inside = (path.relative_to(base) for base in bases if path.is_relative_to(base))
    return next(inside, Path(path.name)).as_posix()
