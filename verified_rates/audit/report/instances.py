"""An instance's values as tables that say which entry is which."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, product
from typing import Any, NamedTuple

from verified_rates.audit.descriptions import Json
from verified_rates.checking.evaluation.instance import infer_sizes
from verified_rates.logic import Real, Sort
from verified_rates.logic.styles import latex_name

_COLUMNS = 12  # in a wider table, neighbours that are equal share a column


class Scalar(NamedTuple):
    latex: str
    value: str


class Table(NamedTuple):
    """A function. Each row is its name, in LaTeX, and its values at the `arguments`."""

    heading: str
    arguments: list[str]
    rows: list[tuple[str, list[str]]]


class Values(NamedTuple):
    scalars: list[Scalar]
    tables: list[Table]


def laid_out(instance: Json, row: Json) -> Values:
    symbols = row.get("symbols", {})
    sorts = {name: _sort(each["sort"]) for name, each in symbols.items() if "sort" in each}
    sizes, values = dict(instance["sizes"]), instance["values"]
    infer_sizes([(values[name], sort) for name, sort in sorts.items() if name in values], sizes)
    found = Values([], [])
    for sort in row["sorts"]:
        if (size := sizes.get(sort.get("name", sort["text"]))) is not None:
            letter = f"{sort['size']} = " if sort["size"] else ""
            found.scalars.append(Scalar(f"{letter}|{sort['latex']}|", str(size)))
    for name, value in values.items():
        latex = symbols[name]["latex"] if name in sorts else latex_name(name)
        table = None
        if name in sorts and sorts[name].kind == "function" and isinstance(value, list):
            with suppress(TypeError, ValueError):  # part of it was given as a callable
                table = _table(latex, value, sorts[name], sizes)
        if table:
            found.tables.append(table)
        else:
            found.scalars.append(Scalar(latex, _plain(value)))
    return found


def _sort(nested: Sequence[Any]) -> Sort:
    return Sort(nested[0], tuple(map(_sort, nested[1])), nested[2])


def _plain(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_plain, value))})"
    return str(int(value) if isinstance(value, bool) else value).replace("-", "−")


def _elements(sort: Sort, sizes: dict[str, int]) -> list[Any]:
    """In the order of a function's list. A function is itself the list of its values."""
    if not sort.parts:
        return list(range(2 if sort.kind == "bool" else sizes[sort.name]))
    first, second = (_elements(part, sizes) for part in sort.parts)
    return list(
        product(first, second) if sort.kind == "pair" else product(second, repeat=len(first))
    )


def _members(
    latex: str, value: Any, sort: Sort, sizes: dict[str, int]
) -> Iterator[tuple[str, Any, Sort]]:
    """The functions to numbers, points or pairs that a family of families comes down to."""
    domain, result = sort.parts
    if result.kind != "function" or not all(isinstance(member, list) for member in value):
        yield latex, value, domain
        return
    for index, member in zip(_elements(domain, sizes), value, strict=True):
        name = (
            f"{{{latex}}}_{{{index}}}" if domain.kind == "variable" else f"{latex}({_plain(index)})"
        )
        yield from _members(name, member, result, sizes)


def _table(latex: str, value: list[Any], sort: Sort, sizes: dict[str, int]) -> Table | None:
    if sort.parts == (Real, Real):
        corners = [_plain(corner[0]) for corner in value]
        return Table("corner at", corners, [(latex, [_plain(corner[1]) for corner in value])])
    last = sort
    while last.kind == "function":
        if not last.parts[0].is_finite or any(s.name not in sizes for s in last.parts[0].variables):
            return None
        last = last.parts[1]
    members = list(_members(latex, value, sort, sizes))
    domain = members[0][2]
    columns = list(
        zip(
            map(_plain, _elements(domain, sizes)),
            zip(*([_plain(entry) for entry in member] for _, member, _ in members), strict=True),
            strict=True,
        )
    )
    if len(columns) > _COLUMNS:
        runs = (list(run) for _, run in groupby(columns, key=lambda column: column[1]))
        columns = [(f"{r[0][0]} to {r[-1][0]}", r[0][1]) if r[1:] else r[0] for r in runs]
    heading = {"pair": "at the pair", "function": "at the function"}.get(domain.kind, "at")
    rows = [(name, [column[k] for _, column in columns]) for k, (name, *_) in enumerate(members)]
    return Table(heading, [argument for argument, _ in columns], rows)
