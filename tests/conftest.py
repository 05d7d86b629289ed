import os
import sys
from pathlib import Path

import pytest
from _pytest.pytester import SysModulesSnapshot

_CHECKS = [str(Path(__file__).parents[1] / name) for name in ("proofs", "properties")]
_OTHER_SEEDS = range(1, 1 + int(os.environ.get("OTHER_SEEDS", 0)))


@pytest.fixture(scope="session", params=_OTHER_SEEDS or [0], ids="seed{}".format)
def seed(request):
    """OTHER_SEEDS=20 runs each test that takes this on 20 other seeds."""
    return request.param


@pytest.fixture(scope="session", autouse=True)
def libraries_are_imported_once(tmp_path_factory):
    """pytester forgets what a test imported, and a second copy of half of Matplotlib is broken."""
    forget = SysModulesSnapshot.restore
    forgotten = (str(tmp_path_factory.getbasetemp()), *_CHECKS)

    def restore(snapshot):
        files = {name: getattr(m, "__file__", None) for name, m in sys.modules.copy().items()}
        kept = {n: sys.modules[n] for n, f in files.items() if f and not f.startswith(forgotten)}
        forget(snapshot)
        sys.modules.update(kept)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SysModulesSnapshot, "restore", restore)
        yield
