"""Laying out citations in columns, with each claim to the right of all that it cites."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from verified_rates.audit.wording import natural_order

ROW, LANE, NODE_HEIGHT, GAP, LETTER, MARGIN = 46, 8, 38, 48, 6.7, 2
_SWEEPS = 12

Place = tuple[str, int]  # a claim, or the lane of its arrows, and a column


class Node(NamedTuple):
    key: str
    x: int
    y: int
    width: int
    label: str = ""


class Layout(NamedTuple):
    nodes: dict[str, Node]
    edges: list[list[Node]]  # from the cited claim, through lanes, to the one that cites it
    width: int
    height: int


def condensed(cites: Mapping[str, Collection[str]], kept: Collection[str]) -> dict[str, set[str]]:
    """The citations among `kept`, through any others, less those that a longer path implies."""

    @cache
    def below(key: str) -> frozenset[str]:
        return frozenset(cites[key]).union(*map(below, cites[key]))

    reached = {key: {other for other in below(key) if other in kept} for key in kept}
    return {key: others.difference(*map(below, others)) for key, others in reached.items()}


def lay_out(cites: Mapping[str, Collection[str]], label: Callable[[str], str] = str) -> Layout:
    depth = _depths(cites)
    # An arrow that skips a column takes a lane through it, so that it never runs behind a claim.
    routes = [
        [*((cited, column) for column in range(depth[cited], depth[key])), (key, depth[key])]
        for key in cites
        for cited in sorted(cites[key])
    ]
    neighbours: dict[Place, set[Place]] = {
        (key, depth[key]): set() for key in sorted(cites, key=natural_order)
    }
    for left, right in (hop for route in routes for hop in pairwise(route)):
        neighbours.setdefault(left, set()).add(right)
        neighbours.setdefault(right, set()).add(left)
    columns = [[p for p in neighbours if p[1] == k] for k in range(max(depth.values()) + 1)]
    heights = {place: ROW if depth[place[0]] == place[1] else LANE for place in neighbours}
    tallest = max(sum(map(heights.__getitem__, column)) for column in columns)
    middle = dict.fromkeys(neighbours, 0.0)
    for sweep in range(_SWEEPS):
        for column in columns[:: -1 if sweep % 2 else 1]:
            # A claim with no arrow goes to the foot.
            wish = {p: fmean([middle[q] for q in neighbours[p]] or [2 * tallest]) for p in column}
            column.sort(key=wish.__getitem__)
            middle |= _spread(column, wish, heights, tallest)
    boxes: dict[Place, Node] = {}
    x = MARGIN
    for column in columns:
        keys = [key for key, at in column if depth[key] == at]
        width = round(LETTER * max(max(len(key), len(label(key)) + 2) for key in keys)) + 22
        boxes |= {
            p: Node(p[0], x, round(middle[p] - NODE_HEIGHT / 2), width, label(p[0])) for p in column
        }
        x += width + GAP
    return Layout(
        {key: boxes[key, depth[key]] for key in cites},
        [[boxes[place] for place in route] for route in routes],
        x - GAP + MARGIN,
        tallest,
    )


def _depths(cites: Mapping[str, Collection[str]]) -> dict[str, int]:
    @cache
    def depth(key: str) -> int:
        return max((depth(cited) + 1 for cited in cites[key]), default=0)

    # A claim that cites nothing moves up to its first use, which keeps its arrows short.
    return {
        key: depth(key) or min((depth(user) for user in cites if key in cites[user]), default=1) - 1
        for key in cites
    }


def _spread(
    column: list[Place], wish: Mapping[Place, float], heights: Mapping[Place, int], room: int
) -> dict[Place, float]:
    """Middles near the wished ones, in order, and without overlap."""
    placed, top, needed = {}, 0.0, sum(map(heights.__getitem__, column))
    for place in column:
        top = min(max(wish[place] - heights[place] / 2, top), room - needed)
        placed[place] = top + heights[place] / 2
        top, needed = top + heights[place], needed - heights[place]
    return placed


def arrow(route: Sequence[Node]) -> str:
    """An SVG path from the first box, through the lanes, to the last."""
    level = NODE_HEIGHT // 2
    path = f"M{route[0].x + route[0].width} {route[0].y + level}"
    for left, right in pairwise(route):
        start, end = left.y + level, right.y + level
        bend = right.x - GAP // 2
        path += f"H{left.x + left.width}C{bend} {start} {bend} {end} {right.x - 5} {end}"
    return path + "h5m-5 -3l5 3l-5 3"
