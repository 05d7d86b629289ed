"""Running pytest on the shipped checks, with none of the surrounding project's settings."""

from __future__ import annotations

import os
import shlex
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import pytest
from execnet import HostNotFound

from verified_rates.audit import shipped
from verified_rates.audit.files import Files
from verified_rates.audit.project import import_folders, users_claims
from verified_rates.catalogue import as_claims, faults, manifests
from verified_rates.catalogue.modules import location
from verified_rates.errors import InvalidInput

_FEW_IDS = 3  # up to here, starting workers costs more than it saves
_ENVIRONMENT = {"PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


def run_audit(
    ids: Sequence[str],
    yours: Sequence[Path],
    *,
    files: Files,
    fresh: bool,
    thorough: bool,
    cross_check: bool,
    workers: int | None,
    gateways: Sequence[str],
    verbose: bool,
) -> int:
    """The exit status: 0 if all holds, 2 for a worker that cannot start, and 1 otherwise."""
    if gateways and yours:
        raise InvalidInput("--with and --tx do not combine: the workers do not have your files")
    files.check(cross_check=cross_check)
    if not shipped.packages():
        raise InvalidInput("\n".join(faults()))
    papers = {manifest.prefix for manifest in manifests()}.intersection(ids)
    as_claims([name for name in ids if name not in papers], users_claims(yours))

    root = location("verified_rates.proofs").parent
    # With ids, the plugin finds their checks itself, so that no other file can stop the run.
    targets = ["verified_rates.proofs.__init__"] if ids else shipped.packages()
    imports = shlex.join(import_folders(yours))
    # xdist refuses to send a bare path to another machine, so ours go as options or module names.
    arguments = [
        *("--pyargs", *targets, *map(str, yours)),
        *(f"--config-file={Path(__file__).with_name('pytest.ini')}", "-o", f"pythonpath={imports}"),
        *(f"--rootdir={root}", f"--confcutdir={root}", "-v" if verbose else "-q"),
        *(f"--audit-id={claim_id}" for claim_id in ids),
        *("--audit-launched", *(() if ids else ["--audit-all"])),
        *(["--audit-fresh"] if fresh else []),
        *(f"--audit-{kind}={path}" for kind, path in files._asdict().items() if path is not None),
        *(["--audit-thorough"] if thorough else []),
        *(["--audit-cross-check"] if cross_check else []),
        *_distribution(0 if papers else len(ids), workers, gateways),
    ]
    with patch.dict(os.environ, _ENVIRONMENT):
        status = pytest.main(arguments, [_GatewayErrors(gateways)])
    return {pytest.ExitCode.OK: 0, pytest.ExitCode.USAGE_ERROR: 2}.get(pytest.ExitCode(status), 1)


@dataclass(eq=False)
class _GatewayErrors:
    gateways: Sequence[str]

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionstart(self) -> Generator[None, None, None]:
        try:
            yield
        except (OSError, ValueError, HostNotFound) as error:
            raise pytest.UsageError(
                f"cannot start {', '.join(self.gateways) or 'workers'}: {error}"
            ) from error


def _distribution(ids: int, workers: int | None, gateways: Sequence[str]) -> list[str]:
    if workers is None:
        workers = 0 if gateways or 0 < ids <= _FEW_IDS else os.cpu_count() or 1
    specs = [*gateways, *["popen"] * workers]
    if not specs:
        return []
    return ["-p", "xdist", "--dist=worksteal", *(f"--tx={spec}" for spec in specs)]
