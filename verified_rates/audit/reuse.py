"""Shipped proofs that passed before, kept so that citing a theorem does not prove it every time.

A proof is kept under a fingerprint of every file of its package and of ours, and of the solver.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from verified_rates.audit import shipped
from verified_rates.audit.records import Evidence
from verified_rates.catalogue import Manifest, manifest_of, manifests
from verified_rates.catalogue.modules import location
from verified_rates.errors import InvalidInput
from verified_rates.outputs import Output

_SOLVERS = ("z3", "flint")
_KEPT_VERSIONS = 8
_PROOF = Output("kept proof", lambda content: True)


class Citation(NamedTuple):
    id: str
    digest: str


class Kept(NamedTuple):
    evidence: Evidence
    using: list[Citation]


class Store:
    """The fingerprints are taken when it is made, before any proof runs.

    With `typeset`, a proof that was kept without its steps does not serve.
    """

    def __init__(self, *, typeset: bool) -> None:
        self.typeset = typeset
        base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        self.root = Path(base, "verified-rates", "proofs")
        self.folders = {each.prefix: self.root / fingerprint(each) for each in manifests()}

    def recall(self, claim: Citation) -> Kept | None:
        """A file that is missing or damaged only means that the proof is run."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            kept = json.loads(self._path(claim).read_bytes())
            evidence = Evidence.from_text(kept["evidence"])
            is_whole = evidence.passed and (evidence.proof or not self.typeset)
            if is_whole and (evidence.claim.id, evidence.claim.digest) == claim:
                return Kept(evidence, [Citation(*cited) for cited in kept["using"]])
        return None

    def keep(self, evidence: Evidence, using: Sequence[Citation]) -> None:
        """Where nothing can be written, nothing is kept."""
        claim = Citation(evidence.claim.id, evidence.claim.digest)
        if self.recall(claim):
            return
        path = self._path(claim)
        with suppress(OSError, InvalidInput):
            if not path.parent.exists():
                self._forget_old_versions()
            _PROOF.write(path, json.dumps({"evidence": evidence.to_text(), "using": using}))

    def _path(self, claim: Citation) -> Path:
        manifest = manifest_of(claim.id)
        name = sha256(" ".join(claim).encode()).hexdigest()
        return self.folders[manifest.prefix if manifest else ""] / f"{name}.json"

    def _forget_old_versions(self) -> None:
        versions = [at for at in self.root.glob("*") if re.fullmatch("[0-9a-f]{64}", at.name)]
        for folder in sorted(versions, key=os.path.getmtime)[:-_KEPT_VERSIONS]:
            shutil.rmtree(folder, ignore_errors=True)


def fingerprint(manifest: Manifest) -> str:
    sources = [each for each in manifests() if each is manifest or shipped.is_ours(each)]
    names = {name for each in sources for name in (each.claims, *each.evidence)}
    roots = {location(name) for name in {*names, *map(shipped.top_level, names)}}
    outermost = [root for root in sorted(roots) if roots.isdisjoint(root.parents)]
    parts = [sys.version, *map(_contents, outermost), *(_stamps(location(s)) for s in _SOLVERS)]
    return sha256(repr(parts).encode()).hexdigest()


@cache
def _contents(root: Path) -> str:
    return _digest((path, sha256(Path(path).read_bytes()).hexdigest()) for path in _files(root))


@cache
def _stamps(root: Path) -> str:
    """The solvers' libraries are too large to read on every run."""
    found = ((path, os.stat(path)) for path in _files(root))
    return _digest((path, stamp.st_size, stamp.st_mtime_ns) for path, stamp in found)


def _digest(parts: Iterable[object]) -> str:
    return sha256(repr(list(parts)).encode()).hexdigest()


def _files(root: Path) -> Iterator[str]:
    if root.is_file():
        yield str(root)
    for folder, inside, names in os.walk(root):
        inside[:] = sorted(name for name in inside if name != "__pycache__")
        yield from filter(os.path.isfile, (os.path.join(folder, name) for name in sorted(names)))
