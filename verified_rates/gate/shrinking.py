"""Making a failing call small enough to follow by hand."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, permutations, product
from time import monotonic
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verified_rates.errors import InvalidInput
from verified_rates.gate.calls import Call, Fault
from verified_rates.gate.declarations import Declared

SECONDS = 5
MAX_REMOVALS = 64
MAX_MERGED = 12


def shrink(
    call: Call,
    fault: Fault,
    attempt: Callable[[Call], Fault | None],
    declared: Declared,
    *,
    keep_class: bool,
) -> tuple[Call, Fault]:
    """Keep any simpler call that fails in the same way. The time limit affects only the size."""
    deadline = monotonic() + SECONDS
    ways = [*([] if keep_class else [_fewer_rows, _fewer_points]), _sorted, _shorter, _rounder]
    way = failures = 0
    while failures < len(ways):
        for simpler in ways[way % len(ways)](call):
            if monotonic() >= deadline:
                return call, fault
            try:
                smaller = declared.settled(simpler)
            except InvalidInput:
                continue
            same = smaller.cells is call.cells and smaller.hypotheses is call.hypotheses
            if (
                same and smaller.parameters == call.parameters
            ) or smaller.cells.size % declared.parts:
                continue
            found = attempt(smaller)
            if found and found.kind == fault.kind:
                call, fault, failures = smaller, found, 0
                break
        else:
            way, failures = way + 1, failures + 1
    return call, fault


def _blocks(length: int) -> Iterator[NDArray[np.int64]]:
    """Runs of positions to remove: halves, then quarters, and so on while they are few."""
    pieces = 1
    while pieces < min(length, MAX_REMOVALS):
        pieces = min(2 * pieces, length)
        yield from np.array_split(np.arange(length), pieces)


def _fewer_rows(call: Call) -> Iterator[Call]:
    for block in _blocks(len(call.hypotheses)):
        yield replace(call, hypotheses=np.delete(call.hypotheses, block, axis=0))


def _fewer_points(call: Call) -> Iterator[Call]:
    """The draws and the mass of the points that go pass to one that stays."""
    merges = [(np.array([gone]), heir) for gone, heir in permutations(range(MAX_MERGED), 2)]
    if call.points > MAX_MERGED:
        merges = [(block, (block[0] - 1) % call.points) for block in _blocks(call.points)]
    for gone, heir in merges:
        if max(*gone, heir) < call.points:
            stays = np.isin(np.arange(call.points), gone, invert=True)
            places = np.cumsum(stays) - 1
            places[gone] = places[heir]
            parameters = call.parameters
            if parameters.mass:
                mass = np.bincount(places, parameters.mass).round(12)
                parameters = parameters._replace(mass=tuple(mass.tolist()))
            cells = 2 * places[call.cells >> 1] + (call.cells & 1)
            yield Call(call.hypotheses[:, stays], cells, parameters, call.seed)


def _sorted(call: Call) -> Iterator[Call]:
    if not np.array_equal(np.sort(call.cells), call.cells):
        yield replace(call, cells=np.sort(call.cells))


def _shorter(call: Call) -> Iterator[Call]:
    for kept in _positions(call):
        shorter = replace(call, cells=np.take_along_axis(call.cells, kept, axis=1))
        yield shorter
        # F̂ compares counts of errors with nα².
        alpha_squared = call.parameters.alpha_squared * call.n / shorter.n
        yield replace(shorter, parameters=call.parameters._replace(alpha_squared=alpha_squared))


def _positions(call: Call) -> Iterator[NDArray[np.int64]]:
    """Positions to keep, the same number in each part: most of them, then all but one."""
    positions = np.arange(call.n)
    for stride in (2, 3, 5, 10):
        for offset in range(2 if call.n >= stride else 0):
            yield np.tile(positions[positions % stride != offset], (len(call.cells), 1))
    if call.n > 1:
        one_of_each = [np.unique(part, return_index=True)[1] for part in call.cells]
        for removed in islice(product(*one_of_each), MAX_REMOVALS):
            yield np.array([np.delete(positions, position) for position in removed])


def _rounder(call: Call) -> Iterator[Call]:
    for name, digits in product(("p", "h", "delta", "alpha_squared"), (1, 2, 3)):
        value = getattr(call.parameters, name)
        rounded: Any = float(f"{value:.{digits}g}")
        if len(repr(rounded)) < len(repr(value)) and rounded != 1:
            yield replace(call, parameters=call.parameters._replace(**{name: rounded}))
