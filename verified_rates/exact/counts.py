"""Laws on the counts of n independent draws.

`masses` has a nonnegative number for each cell, and is scaled to sum to 1.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal, TypeVar, overload

from verified_rates.errors import InvalidInput
from verified_rates.exact.answers import (
    Enclosure,
    possible,
    to_integers,
    to_probability,
    to_weights,
)
from verified_rates.exact.argmin import winners
from verified_rates.exact.draws import CountLaw
from verified_rates.exact.limits import (
    MAX_COUNT_VECTORS,
    MAX_WORK,
    BeyondTheEngine,
    refuse_absurd,
    roughly,
)
from verified_rates.exact.table import vector_total
from verified_rates.exact.vectors import blocks
from verified_rates.finite import Number, whole_number

Value = TypeVar("Value", bound=Hashable)
Masses = Iterable[Number]
Matrix = Sequence[Sequence[Number]]
CountVector = tuple[int, ...]


def count_vector_total(masses: Masses, n: int) -> int:
    """How many count vectors have a positive probability."""
    return vector_total(sum(map(bool, to_weights(masses))), whole_number(n, "n", least=0))


def count_vectors(masses: Masses, n: int) -> Iterator[tuple[CountVector, Fraction]]:
    """Each possible count vector, with its probability."""
    weights, n = to_weights(masses), whole_number(n, "n", least=0)
    vectors, whole = weighted_vectors(weights, n), sum(weights) ** n
    return ((counts, Fraction(weight, whole)) for counts, weight in vectors)


def statistic_law(
    masses: Masses, n: int, statistic: Callable[[CountVector], Value]
) -> dict[Value, Fraction]:
    """The law of any function of the count vector, which is called once on each."""
    weights, n = to_weights(masses), whole_number(n, "n", least=0)
    totals: dict[Value, int] = {}
    for counts, weight in weighted_vectors(weights, n):
        value = statistic(counts)
        totals[value] = totals.get(value, 0) + weight
    whole = sum(weights) ** n
    return {value: Fraction(weight, whole) for value, weight in totals.items()}


@overload
def probability(
    masses: Masses, n: int, rows: Matrix, bounds: Sequence[Number], *, enclose: Literal[False] = ...
) -> Fraction: ...
@overload
def probability(
    masses: Masses, n: int, rows: Matrix, bounds: Sequence[Number], *, enclose: Literal[True]
) -> Enclosure: ...
def probability(
    masses: Masses, n: int, rows: Matrix, bounds: Sequence[Number], *, enclose: bool = False
) -> Fraction | Enclosure:
    """P[rows · counts >= bounds, in every row]."""
    if len(rows) != len(bounds):
        raise InvalidInput(f"there are {len(rows)} rows, but {len(bounds)} bounds")
    weights, draws = _draws(masses, n, enclose)
    *scaled, needs = to_integers([*rows, bounds], "an entry")
    return to_probability(draws.chance(possible(scaled, weights), needs), draws.whole)


@overload
def argmin_law(
    masses: Masses, n: int, rows: Matrix, *, enclose: Literal[False] = ...
) -> dict[int, Fraction]: ...
@overload
def argmin_law(
    masses: Masses, n: int, rows: Matrix, *, enclose: Literal[True]
) -> dict[int, Enclosure]: ...
def argmin_law(
    masses: Masses, n: int, rows: Matrix, *, enclose: bool = False
) -> dict[int, Fraction] | dict[int, Enclosure]:
    """The law of the index of the first row with the least row · counts."""
    if not len(rows):
        raise InvalidInput("there must be at least one row")
    weights, draws = _draws(masses, n, enclose)
    chances = winners(draws, possible(to_integers(rows, "an entry"), weights))
    return {i: to_probability(q, draws.whole) for i, q in enumerate(chances) if enclose or q}  # type: ignore[return-value]


def weighted_vectors(weights: Sequence[int], n: int) -> Iterator[tuple[CountVector, int]]:
    """Each possible count vector, with its probability times sum(weights)^n."""
    cells = [cell for cell, weight in enumerate(weights) if weight]
    refuse_absurd(n)
    size, bits = vector_total(len(cells), n), n * (sum(weights) - 1).bit_length()
    if size > MAX_COUNT_VECTORS or size * max(bits, 200 * len(cells)) > 10 * MAX_WORK:
        raise BeyondTheEngine(
            f"{roughly(n)} draws from {len(cells)} cells have {roughly(size)} count vectors, with "
            f"weights of {roughly(bits)} bits: too many to visit, so try a smaller n or fewer cells"
        )

    def visit() -> Iterator[tuple[CountVector, int]]:
        counts = [0] * len(weights)
        if len(cells) == 1:
            counts[cells[0]] = n
            yield tuple(counts), weights[cells[0]] ** n
            return
        *others, first, last = cells
        leading, shared, of_blocks = blocks([weights[cell] for cell in cells], n)
        a, b = weights[first], weights[last]
        for column, m, weight in zip(leading.T, shared.tolist(), of_blocks, strict=True):
            for cell, count in zip(others, column.tolist(), strict=True):
                counts[cell] = count
            weight *= b**m
            for k in range(m + 1):
                counts[first], counts[last] = k, m - k
                yield tuple(counts), weight
                weight = weight * ((m - k) * a) // ((k + 1) * b)

    return visit()


def _draws(masses: Masses, n: int, enclose: bool) -> tuple[Sequence[int], CountLaw]:
    weights = to_weights(masses)
    n = whole_number(n, "n", least=0)
    return weights, CountLaw([weight for weight in weights if weight], n, enclose=enclose)
