"""The law of the first row with the least total, among each of several sets of rows."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from operator import sub

from verified_rates.exact.arrays import (
    Array,
    Rows,
    exact_matrix,
    first_least,
    in_batches,
    multiply,
    pack_bits,
)
from verified_rates.exact.draws import Chance, CountLaw, System
from verified_rates.exact.events import pool_differences
from verified_rates.exact.sweep import Label
from verified_rates.exact.table import vector_total, winners_by_halves

Field = Sequence[int]
"""The indices of rows that compete, in increasing order."""

_MOST_ROWS_TO_RANK = 6
_DRAWS_PER_ROW = 40
_FEWEST_VECTORS_TO_HALVE = 12_000


def winners(draws: CountLaw, rows: Rows) -> list[Chance]:
    """The chance that each row is the first with the least total."""
    return field_winners(draws, rows, [range(len(rows))])[0]


def field_winners(draws: CountLaw, rows: Rows, fields: Sequence[Field]) -> list[list[Chance]]:
    """For each field, the chance that each of its members wins it."""
    if draws.is_tiny:
        return _by_table(draws, draws.weights, rows, fields)
    weights, pooled = draws.pooled(rows)
    can_rank = len(fields) > 1 and len(rows) <= _MOST_ROWS_TO_RANK
    if draws.is_small(len(weights), len(rows)) and not can_rank:
        return _by_table(draws, weights, pooled, fields)
    events = sum(len(field) - 1 for field in fields)
    if can_rank and draws.prefers_tally(weights, len(rows), events):
        return _by_ranking(draws, weights, pooled, fields)
    draws.expect(len(fields), len(weights), len(rows))
    return [_one_field(draws, [rows[f] for f in field]) for field in fields]


def _one_field(draws: CountLaw, rows: Rows) -> list[Chance]:
    """A race is quicker than an event for each row, except for few rows and many draws."""
    weights, pooled = pool_differences(draws.weights, rows)
    race = (weights, pooled) if len(weights) > 2 and len(rows) > 2 else None

    def by_events(or_race: tuple[Sequence[int], Rows] | None) -> list[Chance]:
        draws.expect(len(rows) - 1, len(weights), len(rows))
        return draws.partition([wins(rows, f) for f in range(len(rows))], or_race)

    if race and draws.n <= _DRAWS_PER_ROW * len(rows):
        # Events can have a dimension fewer, since they drop the rivals that others imply.
        if not draws.enclose and draws.n >= 2 * len(rows) ** 2:
            with draws.attempt():
                return by_events(race)
        with draws.attempt():
            return draws.race(weights, pooled)
    return by_events(None)


def wins(rows: Rows, winner: int) -> System:
    """The event that a row beats the rows before it, and at least ties with those after."""
    rivals = [f for f in range(len(rows)) if f != winner]
    leads = [list(map(sub, rows[f], rows[winner])) for f in rivals]
    return leads, [int(f < winner) for f in rivals]


def all_of(systems: Sequence[System]) -> System:
    return [row for rows, _ in systems for row in rows], [b for _, ends in systems for b in ends]


def _by_table(
    draws: CountLaw, weights: Sequence[int], rows: Rows, fields: Sequence[Field]
) -> list[list[Chance]]:
    if len(fields) == 1 and vector_total(len(weights), draws.n) >= _FEWEST_VECTORS_TO_HALVE:
        found = winners_by_halves(weights, [rows[f] for f in fields[0]], draws.n)
        if found is not None:
            return [draws.of_weights(found)]
    matrix = exact_matrix(rows, draws.n)
    return [
        _table_winners(draws, weights, matrix.take(field, axis=0)) if field[1:] else [draws.whole]
        for field in fields
    ]


def _table_winners(draws: CountLaw, weights: Sequence[int], matrix: Array) -> list[Chance]:
    """As `winners` for a small instance, given its rows as an `exact_matrix`."""
    table = draws.table(weights)
    first = in_batches(lambda counts: first_least(multiply(matrix, counts)), table.counts)
    return draws.of_weights(table.add_up(first, len(matrix)))


def _by_ranking(
    draws: CountLaw, weights: Sequence[int], rows: Rows, fields: Sequence[Field]
) -> list[list[Chance]]:
    """The law of the order of all the rows settles every field."""
    pairs = combinations(rows, 2)
    leads = exact_matrix([list(map(sub, first, second)) for first, second in pairs], draws.n)

    def second_wins(counts: Array) -> Array:
        return pack_bits(multiply(leads, counts) > 0)

    label = Label(second_wins, 2 ** len(leads), len(rows), (len(weights) - 2, len(weights) - 1))
    beaten_by: list[dict[int, Chance]] = [{} for _ in rows]
    for bits, chance in draws.tally(weights, label).items():
        for law, betters in zip(beaten_by, _betters(bits, len(rows)), strict=True):
            law[betters] = law.get(betters, 0) + chance
    masks = [sum(1 << f for f in field) for field in fields]
    return [
        [sum((q for b, q in beaten_by[f].items() if not b & mask), draws.unseen) for f in field]
        for field, mask in zip(fields, masks, strict=True)
    ]


@cache
def _betters(second_wins: int, size: int) -> list[int]:
    """For each row, a mask of the rows that come before it in the order."""
    masks = [0] * size
    for bit, pair in enumerate(combinations(range(size), 2)):
        better, worse = pair[::-1] if second_wins >> bit & 1 else pair
        masks[worse] |= 1 << better
    return masks
