"""The modules of a package, which can be listed and read without being imported."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Module:
    name: str
    path: Path

    @cached_property
    def source(self) -> bytes:
        return self.path.read_bytes()

    def load(self) -> ModuleType:
        return import_module(self.name)

    @cached_property
    def fault(self) -> str | None:
        """A module that cannot be imported fails only the runs that need it."""
        try:
            self.load()
        except Exception as error:
            return f"{self.name} cannot be imported: {error!r}"
        return None


@cache
def location(package: str) -> Path:
    """The folder of a package, or the file of a single module."""
    spec = find_spec(package)
    if spec is None:
        raise ModuleNotFoundError(f"No module named {package!r}")
    return Path(next(iter(spec.submodule_search_locations or [str(spec.origin)]))).resolve()


@cache
def modules_of(package: str) -> Sequence[Module]:
    """By files, since `pkgutil` passes over a folder that lacks an `__init__.py`."""
    root = location(package)
    if root.is_file():
        return [_module(package, root)]
    found = []
    for path in sorted(root.rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        if parts[-1] != "__main__" and not any("." in part for part in parts):
            found.append(_module(".".join([package, *parts]).removesuffix(".__init__"), path))
    return found


_module = cache(Module)


def declared_in(module: Module, kind: type[T]) -> Iterator[tuple[str | None, T]]:
    """The module's values of this type, each with its name unless it is in a list or dict."""
    if module.fault is None:
        for name, value in list(vars(module.load()).items()):
            if not name.startswith("__"):
                yield from ((name if one is value else None, one) for one in within(value, kind))


def within(value: object, kind: type[T], depth: int = 8) -> Iterator[T]:
    """The value, or whatever its lists, tuples, sets and dicts hold, if it is of this type."""
    if isinstance(value, kind):
        yield value
    elif depth and isinstance(value, list | tuple | set | frozenset | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from within(part, kind, depth - 1)
