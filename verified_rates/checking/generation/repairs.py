"""Tables near a given one that meet a hypothesis on several entries at once.

An equation, such as a zero mean or a unit norm, is solved by scaling, by shifting or for one entry.
An inequality, such as a bounded variance, is met by shrinking the table until it just holds.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from flint import fmpq

from verified_rates.checking.evaluation.expansion import expand, is_linear
from verified_rates.checking.evaluation.frame import Binding
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.checking.generation.dials import Dial, edge
from verified_rates.checking.generation.number_ranges import roots_of_parabola
from verified_rates.checking.generation.requirements import compares_numbers
from verified_rates.checking.generation.tables import Cell
from verified_rates.finite.reals.closed_forms import ONE, ZERO, sign
from verified_rates.logic import Term

if TYPE_CHECKING:
    from verified_rates.checking.generation.values import Builder, Demands

Entries = Sequence[Value]
_MOST_TRIED_ALONE = 64


def repairs(
    builder: Builder,
    wanted: Demands,
    cells: Sequence[Cell],
    entries: Entries,
    put: Callable[[Entries], None],
    fits: Callable[[Entries], bool],
) -> Iterator[Entries]:
    """`put` gives the variable these entries, and `fits` does so and checks everything."""
    comparisons = [part for part in wanted.others if compares_numbers(part.condition)]
    solved = entries
    for part in () if wanted.is_distribution else comparisons:
        gap = part.condition.args[0] - part.condition.args[1]
        if part.condition.op == "eq" or (part.binders and is_linear(expand(gap), wanted.name)):
            for binding in list(builder.bindings(part)):
                put(solved)
                if not builder.value(part.condition, binding):
                    at = partial(_gap_at, builder, put, gap, binding)
                    solved = _solved(solved, cells, tuple(binding.values()), at)
    if solved is not entries:
        yield (entries := solved)
    if wanted.is_distribution:
        row = [
            x
            for cell, x in zip(cells, entries, strict=True)
            if cell.path[:-1] == cells[0].path[:-1]
        ]
        anchors = [fmpq(1, len(row))]
    else:
        anchors = list(dict.fromkeys([ZERO, entries[0], ONE]))
    for anchor in () if wanted.is_distribution else anchors:
        for factor in fmpq(1, 1000), fmpq(1000):
            yield from _just_fitting(partial(_scaled, entries, anchor), factor, ONE, fits)
    for way in () if wanted.is_distribution else (-1, 1):
        yield from _just_fitting(partial(_shifted, entries, way), fmpq(1000), ZERO, fits)
    for anchor in anchors:
        yield from _just_fitting(partial(_scaled, entries, anchor), ZERO, ONE, fits)


def _gap_at(
    builder: Builder, put: Callable[[Entries], None], gap: Term, binding: Binding, entries: Entries
) -> Value:
    put(entries)
    return builder.value(gap, binding)


def _scaled(entries: Entries, anchor: Value, factor: fmpq) -> Entries:
    return [anchor + (x - anchor) * factor for x in entries]


def _shifted(entries: Entries, way: int, distance: fmpq) -> Entries:
    return [x + way * distance for x in entries]


def _just_fitting(
    moved: Callable[[fmpq], Entries], far: fmpq, here: fmpq, fits: Callable[[Entries], bool]
) -> Iterator[Entries]:
    if fits(moved(far)):
        if far or fits(moved(fmpq(1, 10**6))):
            ends = Dial("distance", far), Dial("distance", here)
            far = edge(*ends, lambda dial: fits(moved(dial.value))).value
        yield moved(far)


def _solved(
    entries: Entries, cells: Sequence[Cell], at: tuple[Value, ...], gap: Callable[[Entries], Value]
) -> Entries:
    """An equation for each value of some binders is first tried on the entries that they index."""
    if (now := gap(entries)) is None or not sign(now):
        return entries
    row = [k for k, cell in enumerate(cells) if cell.path[: len(at)] == at] or range(len(cells))
    chosen = set(row)

    def moves() -> Iterator[Callable[[Value], Entries]]:
        yield lambda s: [x * s if k in chosen else x for k, x in enumerate(entries)]
        yield lambda s: [x + s if k in chosen else x for k, x in enumerate(entries)]
        for k in dict.fromkeys([*row[::-1], *range(len(cells))][:_MOST_TRIED_ALONE]):
            yield lambda s, k=k: [*entries[:k], s, *entries[k + 1 :]]  # type: ignore[misc]

    for number, move in enumerate(moves()):
        for root in roots_of_parabola(lambda s: gap(move(s))):  # noqa: B023
            if (number or sign(root)) and (left := gap(move(root))) is not None and not sign(left):
                return move(root)
    return entries
