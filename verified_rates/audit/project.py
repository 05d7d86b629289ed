"""The test files of a user's project, whether or not a run has selected them."""

from __future__ import annotations

import os
import re
import runpy
import sys
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from unittest.mock import patch

from verified_rates.audit.namespaces import checks_in
from verified_rates.catalogue.modules import within
from verified_rates.errors import InvalidInput
from verified_rates.logic import Claim

# As pytest has them by default.
_TEST_FILES = ("test_*.py", "*_test.py")
_PASSED_OVER = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")
_ONE_LINER = re.compile(rb"\b(check|disprove|exhaust|prove|refute|verify)\(")


def is_test_file(path: Path, patterns: Sequence[str] = _TEST_FILES) -> bool:
    return path.suffix == ".py" and any(map(path.match, patterns))


def find_test_files(
    root: Path, patterns: Sequence[str] = _TEST_FILES, passed_over: Sequence[str] = _PASSED_OVER
) -> Iterator[Path]:
    """Those that pytest would find under a folder. A file stands for itself."""
    if root.is_file():
        yield root
    for folder, inside, names in os.walk(root):
        inside[:] = sorted(
            name
            for name in inside
            if not any(fnmatch(name, pattern) for pattern in passed_over)
            and not os.path.exists(Path(folder, name, "pyvenv.cfg"))
        )
        paths = (Path(folder, name) for name in sorted(names))
        yield from (path for path in paths if is_test_file(path, patterns))


def may_hold_checks(path: Path) -> bool:
    return os.access(path, os.R_OK) and (
        b"verified_rates" in path.read_bytes() or calls_a_one_liner(path)
    )


def calls_a_one_liner(path: Path) -> bool:
    return _ONE_LINER.search(path.read_bytes()) is not None


def import_folders(paths: Iterable[Path]) -> list[str]:
    """Where the files of `--with` find the modules beside them."""
    found = (at for path in paths for at in (path, *find_test_files(path)))
    return list(dict.fromkeys(str(at if at.is_dir() else at.parent) for at in found))


def users_claims(paths: Sequence[Path]) -> list[Claim]:
    """The claims that these files, or the test files in these folders, name or check."""
    claims: list[Claim] = []
    with patch.object(sys, "path", [*import_folders(paths), *sys.path]):
        for file in (file for path in paths for file in find_test_files(path)):
            try:
                namespace = runpy.run_path(str(file))
            except Exception as error:
                raise InvalidInput(f"{file} cannot be run: {error!r}") from error
            except BaseException as outcome:
                if type(outcome).__name__ == "Skipped":  # pytest's, which the audit will list
                    continue
                raise
            claims += within([v for k, v in namespace.items() if not k.startswith("__")], Claim)
            claims += (found.check.claim for found in checks_in(namespace))
    return list(dict.fromkeys(claims))
