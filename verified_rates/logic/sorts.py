"""Sorts: the reals, the Booleans, arbitrary nonempty finite sets, pairs and functions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Sort(NamedTuple):
    kind: Literal["real", "bool", "variable", "pair", "function"]
    parts: tuple[Sort, ...] = ()
    name: str = ""

    @property
    def is_finite(self) -> bool:
        return self.kind != "real" and all(part.is_finite for part in self.parts)

    @property
    def variables(self) -> frozenset[Sort]:
        own = [self] if self.kind == "variable" else []
        return frozenset(own).union(*(part.variables for part in self.parts))

    def replace(self, sorts: Mapping[Sort, Sort]) -> Sort:
        if self.kind == "variable":
            return sorts.get(self, self)
        return Sort(self.kind, tuple(part.replace(sorts) for part in self.parts))

    def match(self, other: Sort, found: dict[Sort, Sort]) -> bool:
        """Extend `found` with finite sorts so that `self.replace(found) == other`, if possible."""
        if self.kind == "variable":
            return other.is_finite and found.setdefault(self, other) == other
        return self.kind == other.kind and all(
            mine.match(theirs, found) for mine, theirs in zip(self.parts, other.parts, strict=True)
        )

    def __repr__(self) -> str:
        if self.parts:
            joint = " × " if self.kind == "pair" else " → "
            return f"({joint.join(map(repr, self.parts))})"
        return self.name if self.kind == "variable" else self.kind.capitalize()


Real = Sort("real")
Bool = Sort("bool")


def finite_sorts(names: str) -> tuple[Sort, ...]:
    """One sort for each name. Each stands for any nonempty finite set."""
    return tuple(Sort("variable", name=name) for name in names.replace(",", " ").split())


def Pair(first: Sort, second: Sort) -> Sort:
    """The sort of pairs."""
    return Sort("pair", (first, second))


def Function(domain: Sort, result: Sort, *more: Sort) -> Sort:
    """`Function(A, B, C)` is A → (B → C)."""
    return Sort("function", (domain, Function(result, *more) if more else result))
