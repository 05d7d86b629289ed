"""An instance: a size for each sort and a value for each variable, as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from flint import fmpq

from verified_rates.checking.evaluation.broken_lines import BrokenLine
from verified_rates.checking.evaluation.frame import Domains
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.errors import InvalidInput
from verified_rates.finite import Problem, rational, whole_number
from verified_rates.finite.reals.closed_forms import ClosedForm, as_fraction
from verified_rates.finite.reals.expressions import parsed, written
from verified_rates.logic import Claim, Real, Sort, Term

InstanceLike: TypeAlias = "Instance | Mapping[Any, Any]"


@dataclass(frozen=True, repr=False)
class Instance:
    """Sizes and values, by name. Its repr can be pasted.

    An element of a sort of size m is one of 0, ..., m − 1, and a pair is a tuple. A function is a
    list in the order of its domain, a dict or a callable. A real is anything that `Problem` reads
    as a number, a term such as `sqrt(2)`, or that as text. A size that a list shows may be left
    out.
    """

    sizes: Mapping[Any, int] = field(default_factory=dict)
    values: Mapping[Any, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        sizes = {
            name_of(sort): whole_number(size, f"the size of {sort}")
            for sort, size in self.sizes.items()
        }
        object.__setattr__(self, "sizes", sizes)
        object.__setattr__(self, "values", {name_of(k): v for k, v in self.values.items()})

    def restricted_to(self, claim: Claim) -> Instance:
        """Without the sorts and variables that the claim does not mention."""
        sorts, names = {sort.name for sort in claim.sorts}, {v.data for v in claim.variables}
        sizes = {name: size for name, size in self.sizes.items() if name in sorts}
        return Instance(sizes, {name: v for name, v in self.values.items() if name in names})

    def to_json(self) -> dict[str, Any]:
        """`Instance(**instance.to_json())` is the same instance, if it holds only data."""
        return {"sizes": dict(self.sizes), "values": self._plain_values(json=True)}

    def __repr__(self) -> str:
        return f"Instance(sizes={self.sizes}, values={self._plain_values(json=False)})"

    def _plain_values(self, *, json: bool) -> dict[str, Any]:
        return {name: _shown(value, json=json) for name, value in self.values.items()}


def refuse_unknown_names(claim: Claim, sizes: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    sorts, names = [sort.name for sort in claim.sorts], [name.data for name in claim.variables]
    for kind, given, known in ("sort", sizes, sorts), ("variable", values, names):
        for name in given:
            if name not in known:
                listed = ", ".join(known) or "none"
                raise InvalidInput(f"{claim.id} has no {kind} {name}; it has {listed}")


def name_of(key: object) -> str:
    if isinstance(key, Sort) and key.kind == "variable":
        return key.name
    if isinstance(key, Term) and key.op == "variable":
        return str(key.data)
    if not isinstance(key, str):
        raise InvalidInput(f"{key!r} is not a variable, a sort variable or a name")
    return key


def as_instance(given: InstanceLike) -> Instance:
    """Also takes one mapping with both sorts and variables as keys."""
    if isinstance(given, Instance):
        return given
    if not isinstance(given, Mapping):
        raise InvalidInput(f"an instance is an Instance or a dict, not {given!r}")
    sizes = {key: value for key, value in given.items() if isinstance(key, Sort)}
    return Instance(sizes, {key: value for key, value in given.items() if key not in sizes})


def _shown(value: Any, *, json: bool) -> Any:
    if isinstance(value, Mapping):
        return [_shown(value[key], json=json) for key in sorted(value)]  # the domain's order
    if isinstance(value, np.ndarray | np.generic):
        return _shown(value.tolist(), json=json)
    if isinstance(value, list | tuple):
        return (list if json else type(value))(_shown(part, json=json) for part in value)
    if isinstance(value, ClosedForm):
        return written(value)
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    if json and callable(value) and not isinstance(value, Term):
        # Its repr has a memory address, which would make two ledgers differ.
        return f"<function {getattr(value, '__qualname__', type(value).__name__)}>"
    return value if isinstance(value, int | str) or not json else str(value)


def infer_sizes(tables: Iterable[tuple[Any, Sort]], sizes: dict[str, int]) -> None:
    """Add the sizes that the lengths of the functions' tables show."""
    lengths = []
    for value, sort in tables:
        while sort.kind == "function" and _is_table(value) and len(value):
            lengths.append((sort.parts[0], len(value)))
            parts = value.values() if isinstance(value, Mapping) else value
            value, sort = next(iter(parts)), sort.parts[1]
    for domain, length in sorted(lengths, key=lambda found: len(found[0].variables)):
        unknown = [sort.name for sort in domain.variables if sort.name not in sizes]
        if len(unknown) == 1 and domain.is_finite:
            for size in [length] if domain.kind == "variable" else range(1, length + 1):
                reached = Domains({**sizes, unknown[0]: size}).size(domain)
                if reached >= length:
                    sizes[unknown[0]] = size
                    break


def _is_table(value: object) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str)


def read(value: Any, sort: Sort, domains: Domains, name: str) -> Value:
    """A caller's value, checked against its sort."""
    if sort.kind == "real":
        if isinstance(value, fmpq | ClosedForm):
            return value
        if isinstance(value, str) and "(" in value and (number := parsed(value)) is not None:
            return number
        return fmpq(*rational(value, name).as_integer_ratio())
    if sort.kind in ("bool", "variable"):
        size = domains.size(sort)
        if not isinstance(value, Integral | np.bool_) or not 0 <= int(value) < size:
            raise InvalidInput(f"{name} must be one of 0 to {size - 1} in {sort}, not {value!r}")
        return bool(value) if sort.kind == "bool" else int(value)
    first, second = sort.parts
    if sort.kind == "pair":
        if not _is_table(value) or len(value) != 2:
            raise InvalidInput(f"{name} must be a pair in {sort}, not {value!r}")
        return read(value[0], first, domains, name), read(value[1], second, domains, name)
    if isinstance(value, BrokenLine):
        return value
    if callable(value):
        if not first.is_finite:
            return lambda x: read(value(plain(x, first)), second, domains, f"a value of {name}")
        value = [value(element) for element in domains.elements(first)]
    if first == second == Real and _is_table(value):
        return BrokenLine(value, name)
    if not first.is_finite:
        raise InvalidInput(f"{name} is a function on {first}, so give it as a callable")
    if not _is_table(value) or len(value) != domains.size(first):
        raise InvalidInput(
            f"{name} needs a list of {domains.size(first)} values, one for each element of "
            f"{first}, not {value!r:.200}"
        )
    if isinstance(value, Mapping):
        keyed = {read(key, first, domains, f"a key of {name}"): v for key, v in value.items()}
        value = [keyed[element] for element in domains.elements(first)]
    return tuple([read(part, second, domains, f"a value of {name}") for part in value])


def plain(value: Value, sort: Sort) -> Any:
    """A computed value as the caller writes it."""
    if isinstance(value, fmpq):
        return as_fraction(value)
    if isinstance(value, BrokenLine):
        return [(as_fraction(x), as_fraction(y)) for x, y in value.points]
    if sort.kind == "pair":
        return tuple(map(plain, value, sort.parts))
    return [plain(part, sort.parts[1]) for part in value] if isinstance(value, tuple) else value


def problem_values(problem: Problem) -> dict[str, Any]:
    """A problem as values of `mu`, `F` and `best`, which the claims about learners share."""
    return {
        "mu": list(problem.cells),
        "F": list(map(list, problem.hypotheses)),
        "best": problem.best,
    }
