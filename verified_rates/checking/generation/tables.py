"""A value of any sort as a flat list of entries, and back."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from verified_rates.checking.evaluation.frame import Domains
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.checking.generation.patterns import Axis, axes_of
from verified_rates.errors import TooLarge
from verified_rates.logic import Sort


class Cell(NamedTuple):
    """One entry. `key` names its arguments as (sort, element), and `path` has their values."""

    path: tuple[Value, ...]
    key: tuple[tuple[str, Value], ...]
    axes: tuple[Axis, ...]
    sort: Sort


def _is_table(sort: Sort) -> bool:
    return sort.kind == "function" and sort.parts[0].is_finite


def _is_split(sort: Sort) -> bool:
    return sort.kind == "pair" and not sort.is_finite


def cells_of(sort: Sort, domains: Domains) -> Sequence[Cell]:
    if not _is_table(sort) and not _is_split(sort):
        return [Cell((), (), (), sort)]
    entries, part = 1, sort
    while _is_table(part):
        entries, part = entries * domains.size(part.parts[0]), part.parts[1]
    if entries > domains.most // 4:
        raise TooLarge(f"a value of {sort} has too many entries: try smaller sizes")
    return _cells(sort, tuple(sorted((s.name, domains.size(s)) for s in sort.variables)))


@lru_cache(maxsize=256)
def _cells(sort: Sort, sizes: tuple[tuple[str, int], ...]) -> list[Cell]:
    domains = Domains(dict(sizes))

    def named(element: Value, of: Sort) -> tuple[tuple[str, Value], ...]:
        if of.kind == "pair":
            return named(element[0], of.parts[0]) + named(element[1], of.parts[1])
        return ((of.name, element),)

    def visit(cell: Cell) -> Iterator[Cell]:
        path, key, axes, part = cell
        if _is_table(part):
            domain, result = part.parts
            for x in domains.elements(domain):
                more = axes_of(x, domain, domains)
                yield from visit(Cell((*path, x), key + named(x, domain), axes + more, result))
        elif _is_split(part):
            for k, half in enumerate(part.parts):
                yield from visit(Cell((*path, k), (*key, ("", k)), (*axes, Axis(k, 2)), half))
        else:
            yield cell

    return list(visit(Cell((), (), (), sort)))


def nested(entries: Sequence[Value], sort: Sort, domains: Domains) -> Value:
    """The value whose cells hold these entries."""
    rest = iter(entries)

    def take(part: Sort) -> Value:
        if _is_split(part):
            return tuple(map(take, part.parts))
        if not _is_table(part):
            return next(rest)
        domain, result = part.parts
        if not result.parts:
            return tuple([next(rest) for _ in range(domains.size(domain))])
        return tuple([take(result) for _ in range(domains.size(domain))])

    return take(sort)


def leaf_of(sort: Sort) -> Sort:
    return leaf_of(sort.parts[1]) if _is_table(sort) else sort


def without_the_future(cells: Sequence[Cell]) -> tuple[list[Cell], list[int]]:
    """Of a function of a round and a sample: one cell for each past, and which each cell copies."""
    places: dict[tuple[Value, ...], int] = {}
    kept, copies = list[Cell](), []
    for cell in cells:
        time, sample, *rest = cell.path
        past = time, sample[:time], *rest
        if places.setdefault(past, len(kept)) == len(kept):
            kept.append(cell)
        copies.append(places[past])
    return kept, copies
