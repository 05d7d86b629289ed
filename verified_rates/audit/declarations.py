"""The checks that were written, and that no test run has yet accounted for.

A line such as `verify(claim)` only makes a test. Written where pytest does not look, it would pass
by never running, so each is noted here until the plugin either finds it or fails the run.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import CodeType

from verified_rates.errors import InvalidInput


class Misplaced(InvalidInput):
    """A check that was written where it cannot run."""


@dataclass(frozen=True)
class Declaration:
    subject: object
    what: str
    path: Path
    line: int
    namespace: Mapping[str, object]  # the globals of the code that wrote it


pending: dict[int, Declaration] = {}
running: list[CodeType | None] = []  # the test functions that pytest is inside


def declare(subject: object, what: str, misplaced: str, depth: int = 1) -> Declaration:
    """Note the line `depth` calls above the caller. Directly inside a test, it is refused."""
    frame = sys._getframe(depth + 1)
    unittest = sys.modules.get("unittest")
    if any(frame.f_code is code for code in running) or (
        unittest and isinstance(frame.f_locals.get("self"), unittest.TestCase)
    ):
        raise Misplaced(misplaced)
    path = Path(frame.f_code.co_filename)
    pending[id(subject)] = Declaration(subject, what, path, frame.f_lineno, frame.f_globals)
    return pending[id(subject)]


def require_the_plugin(declaration: Declaration) -> None:
    """Without it, pytest passes over a check. Pytest's loader of test files knows its run."""
    config = getattr(declaration.namespace.get("__loader__"), "config", None)
    plugins = getattr(config, "pluginmanager", None)
    if plugins and not plugins.is_registered(sys.modules.get("verified_rates.audit.plugin", sys)):
        settle(declaration.subject)
        raise Misplaced(
            f"{declaration.what} is never run, since pytest has not loaded the plugin of "
            "verified-rates: give it -p verified_rates"
        )


def settle(*subjects: object) -> None:
    """These are where pytest finds them, or have been replaced by something that must be."""
    for subject in subjects:
        pending.pop(id(subject), None)


def take() -> list[Declaration]:
    """Those that are left, each only once."""
    left = list(pending.values())
    pending.clear()
    return left
