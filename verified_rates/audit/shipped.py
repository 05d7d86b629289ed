"""The evidence that comes with the installed manifests."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from verified_rates.catalogue import Manifest, manifests
from verified_rates.catalogue.modules import Module, location, modules_of

_OURS = "verified_rates"


def top_level(name: str) -> str:
    return name.partition(".")[0]


def packages() -> list[str]:
    """The packages of evidence, without those that lie inside another."""
    names = dict.fromkeys(name for manifest in manifests() for name in manifest.evidence)
    return [name for name in names if not any(name.startswith(f"{other}.") for other in names)]


def modules() -> list[Module]:
    return [module for name in packages() for module in modules_of(name)]


def evidence_of(papers: Iterable[Manifest]) -> list[Module]:
    return [module for paper in papers for name in paper.evidence for module in modules_of(name)]


def is_ours(manifest: Manifest) -> bool:
    return top_level(manifest.claims) == _OURS


@cache
def _by_path() -> Mapping[Path, Module]:
    return {module.path: module for module in modules()}


@cache
def module_at(path: Path) -> Module | None:
    path = path.resolve()
    if any(path.is_relative_to(location(name)) for name in packages()):
        return _by_path().get(path)
    return None


def label(module: Module) -> str:
    """The name of a shipped file, which is the same in a clone and in an installation."""
    name = module.name.removeprefix(f"{_OURS}.").replace(".", "/")
    return f"{name}/__init__.py" if module.path.stem == "__init__" else f"{name}.py"
