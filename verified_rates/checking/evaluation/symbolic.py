"""Values that depend on the counts of samples that have not been drawn yet.

The body of an expectation is evaluated once, with its sample's counts unknown. What is left is a
small graph, whose leaves are linear in the counts. Every operation here takes known and unknown
values alike, so the same code rebuilds the graph when some counts become known.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from flint import fmpq, fmpq_mat

from verified_rates.exact.events import Row, reduce_row
from verified_rates.finite.reals import closed_forms
from verified_rates.finite.reals.closed_forms import ONE, ZERO, ClosedForm, ExactNumber, key_of

# A number, a bool, an element's index, a tuple (a pair, or a function's table) or a Symbolic.
Value: TypeAlias = Any
Operation: TypeAlias = Callable[..., Value]


@dataclass(frozen=True, eq=False)
class Sample:
    """n independent draws, which fall on `cells` in proportion to the positive `weights`."""

    n: int
    cells: tuple[Value, ...]
    weights: Row
    means: dict[Value, Value] = field(default_factory=dict)

    @cached_property
    def counts(self) -> list[Value]:
        size = len(self.cells)
        first = _linear(self, fmpq(self.n), (ZERO, *[-ONE] * (size - 1)))
        units = ((*[ZERO] * k, ONE, *[ZERO] * (size - k - 1)) for k in range(1, size))
        return [first, *(Linear(self, ZERO, unit) for unit in units)]

    @cached_property
    def count_of(self) -> dict[Value, Value]:
        return dict(zip(self.cells, self.counts, strict=True))


class Symbolic:
    """Depends on `samples`. If `always_defined`, dropping it cannot hide an error."""

    samples: frozenset[Sample] = frozenset()
    always_defined = True

    def __add__(self, other: Value) -> Value:
        return add(self, other)

    def __sub__(self, other: Value) -> Value:
        return add(self, -other)

    def __rsub__(self, other: Value) -> Value:
        return add(other, -self)

    def __neg__(self) -> Value:
        return multiply(self, -ONE)

    def __mul__(self, other: Value) -> Value:
        return multiply(self, other)

    __radd__, __rmul__ = __add__, __mul__


class Failure(Symbolic):
    """An error that counts only if some sample reaches it."""

    always_defined = False

    def __init__(self, error: Exception) -> None:
        self.error = error


class Linear(Symbolic):
    """offset + slopes · counts. The counts sum to n, so the first slope is kept at 0."""

    def __init__(
        self, sample: Sample, offset: ExactNumber, slopes: tuple[ExactNumber, ...]
    ) -> None:
        self.sample, self.offset, self.slopes = sample, offset, slopes
        self.samples = frozenset([sample])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Linear) and self._key == other._key

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)

    @cached_property
    def _key(self) -> tuple[object, ...]:
        return self.sample, key_of(self.offset), *map(key_of, self.slopes)

    @cached_property
    def integer_form(self) -> tuple[ExactNumber, dict[Row, ExactNumber]]:
        """(constant, {row: scale}), for constant + Σ scale · (row · counts).

        Each row has least entry 0, no common factor, and is the smaller of it and its reverse.
        """
        constant = self.offset
        scales: dict[Row, ExactNumber] = {}
        for factor_of_all, entries in self._rational_parts():
            numerators, denominator = fmpq_mat([entries]).numer_denom()
            unit, whole = factor_of_all * fmpq(1, denominator), list(map(int, numerators.entries()))
            (row, shift, factor), direction = min(
                (reduce_row([way * entry for entry in whole]), way) for way in (1, -1)
            )
            constant += unit * (direction * shift * self.sample.n)
            scales[row] = scales.get(row, ZERO) + unit * (direction * factor)
        return constant, scales

    def _rational_parts(self) -> Iterator[tuple[ExactNumber, Sequence[Value]]]:
        """The slopes as a sum of rational rows, each times one number."""
        if ClosedForm not in map(type, self.slopes):
            yield ONE, self.slopes
            return
        terms = [closed_forms.terms_of(slope) for slope in self.slopes]
        for monomial in dict.fromkeys(key for part in terms for key in part if part[key]):
            yield closed_forms.from_terms({monomial: ONE}), [p.get(monomial, ZERO) for p in terms]


class Node(Symbolic):
    """An operation that waits for its arguments. Equal nodes are one object."""

    def __init__(self, operation: Operation, args: tuple[Value, ...]) -> None:
        self.operation, self.args = operation, args


class Threshold(Symbolic):
    """row · counts >= bound. Equal thresholds are one object."""

    def __init__(self, sample: Sample, row: Row, bound: int) -> None:
        self.sample, self.row, self.bound = sample, row, bound
        self.samples = frozenset([sample])


_interned: WeakValueDictionary[tuple[object, ...], Symbolic] = WeakValueDictionary()


def defer(
    operation: Operation, *args: Value, partial: bool = False, binds: Sample | None = None
) -> Value:
    key = (
        operation,
        *map(key_of, args),
        *map(type, args),
    )  # True, 1 and the number 1 are equal keys
    found = _interned.get(key)
    if found is None:
        found = _interned[key] = Node(operation, args)
        unknown = [arg for arg in args if isinstance(arg, Symbolic)]
        found.samples = frozenset(s for arg in unknown for s in arg.samples if s is not binds)
        found.always_defined = not partial and all(arg.always_defined for arg in unknown)
    return found


def threshold(sample: Sample, row: Row, bound: int) -> Symbolic:
    return _interned.setdefault((sample, row, bound), Threshold(sample, row, bound))


def waits(value: Value) -> bool:
    """Whether it, or some entry of it, depends on a sample."""
    return any(map(waits, value)) if isinstance(value, tuple) else isinstance(value, Symbolic)


def always_defined(value: Value) -> bool:
    return not isinstance(value, Symbolic) or value.always_defined


def _linear(sample: Sample, offset: ExactNumber, slopes: tuple[ExactNumber, ...]) -> Value:
    return Linear(sample, offset, slopes) if any(slopes) else offset


def separate(values: Iterable[Value]) -> tuple[list[Value], list[Value]]:
    known: list[Value] = []
    unknown: list[Value] = []
    for value in values:
        (unknown if isinstance(value, Symbolic) else known).append(value)
    return known, unknown


def add(*values: Value) -> Value:
    known, unknown = separate(values)
    constant = closed_forms.total(known)
    if not unknown:
        return constant
    slopes: dict[Sample, tuple[ExactNumber, ...]] = {}
    rest = []
    for value in unknown:
        if isinstance(value, Linear):
            constant += value.offset
            earlier = slopes.get(value.sample)
            slopes[value.sample] = (
                tuple(map(operator.add, earlier, value.slopes)) if earlier else value.slopes
            )
        else:
            rest.append(value)
    for sample, row in slopes.items():
        if any(row):
            rest.append(Linear(sample, constant, row))
            constant = ZERO
    if constant or not rest:
        rest.append(constant)
    return rest[0] if len(rest) == 1 else defer(add, *rest)


def multiply(*values: Value) -> Value:
    known, unknown = separate(values)
    scale: ExactNumber = ONE
    for value in known:
        scale = scale * value
    if not unknown or (not scale and all(map(always_defined, unknown))):
        return scale
    if len(unknown) == 1 and scale == ONE:
        return unknown[0]
    if len(unknown) == 1 and isinstance(only := unknown[0], Linear):
        return Linear(only.sample, only.offset * scale, tuple([a * scale for a in only.slopes]))
    return defer(multiply, *unknown) if scale == ONE else defer(multiply, *unknown, scale)


def greatest(*values: Value) -> Value:
    known, unknown = separate(values)
    parts = [*dict.fromkeys(unknown), *([max(known)] if known else [])]
    return parts[0] if len(parts) == 1 else defer(greatest, *parts)
