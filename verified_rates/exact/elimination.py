"""The plan for P[rows · counts >= bounds], which eliminates one cell at a time.

A state is the number of draws left and what each row still needs from them. Rows that agree on
the remaining cells merge into the one that needs most, a need that is met becomes 0, and states
that can no longer succeed are dropped. Each cell is a convolution along lines of states, and the
last two are an interval of a binomial.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verified_rates.exact.arrays import Array, distinct, integer_type, narrow
from verified_rates.exact.events import Event, Row, reduce_row
from verified_rates.exact.limits import PlanBudget
from verified_rates.exact.lines import Lines, Reached
from verified_rates.exact.ordering import cell_order
from verified_rates.exact.plans import Cell, Merge, Plan, PlanStep, Split
from verified_rates.exact.windows import Windows

_TERMS_PER_PARTIAL_SUM = 2**12


class _Tail(NamedTuple):
    """A row after its first cell: it adds `shift + factor * row`, and `row` stays in a window."""

    row: Row
    shift: int
    factor: int
    low: int
    high: int


def plan_event(event: Event, windows: Windows, budget: PlanBudget) -> Plan | None:
    """A plan with one outcome, or None if no count vector within the windows succeeds."""
    low, high = windows.of_count(max(event.weights))
    order = cell_order(event.rows, high - low)
    weights = [event.weights[cell] for cell in order]
    rows = [tuple([row[cell] for cell in order]) for row in event.rows]
    kind = integer_type(4 * windows.n * max(map(max, rows)))
    left = np.array([windows.n])
    needs: Array = np.array(event.bounds, kind)[:, None]
    steps: list[PlanStep] = []
    while len(weights) > 2:
        cell, weights = Cell(weights[0], *windows.of_count(weights[0])), weights[1:]
        column, tails = [row[0] for row in rows], [_tail(row, weights, windows) for row in rows]
        lines = _lines(left, needs, cell, column, tails, windows.of_count(sum(weights)))
        if (reached := lines.draw(budget, len(weights) - 2)) is None:
            return None
        steps += reached.steps
        left, (rows, needs) = reached.left, _merge_rows(reached, column, tails)
    last_steps = _last_two_cells(left, needs, weights, rows, windows, budget)
    return Plan(steps + last_steps, windows.cut, is_event=True) if last_steps else None


def _tail(row: Row, weights: Sequence[int], windows: Windows) -> _Tail:
    reduced, shift, factor = reduce_row(row[1:])
    return _Tail(reduced, shift, factor, *windows.of_sum(weights, reduced))


def _lines(
    left: Array,
    needs: Array,
    cell: Cell,
    column: Sequence[int],
    tails: Sequence[_Tail],
    left_range: tuple[int, int],
) -> Lines:
    """The lines along which a cell is drawn, without their hopeless parts."""
    # A need that is met stays met, so it is the same for all states and parts no lines.
    draws = np.where(needs > 0, left.astype(needs.dtype), int(left.max()))
    lines = Lines(left, needs - _as_column(column, needs) * draws, cell, left_range)
    # With m draws left a row needs invariant + slope * m, which its tail must be able to give.
    slopes = [entry - tail.shift for entry, tail in zip(column, tails, strict=True)]
    margins = [t.factor * max(t.row) - slope for t, slope in zip(tails, slopes, strict=True)]
    lines.low, lines.high = narrow(lines.low, lines.high, margins, lines.invariants)
    if any(tail.high < left_range[1] * max(tail.row) for tail in tails):
        excess = lines.invariants - _as_column([t.factor * t.high for t in tails], needs)
        lines.low, lines.high = narrow(lines.low, lines.high, [-s for s in slopes], excess)
    return lines


def _merge_rows(
    reached: Reached, column: Sequence[int], tails: Sequence[_Tail]
) -> tuple[list[Row], Array]:
    """The distinct tails that can still fail, and what each state needs of them."""
    needs = reached.invariants.take(reached.line, axis=1)
    slopes = [entry - tail.shift for entry, tail in zip(column, tails, strict=True)]
    needs += _as_column(slopes, needs) * reached.left.astype(needs.dtype)
    first_with: dict[Row, int] = {}
    for i, tail in enumerate(tails):
        if tail.factor > 1:
            needs[i] = -(-needs[i] // tail.factor)
        if any(tail.row) and (first := first_with.setdefault(tail.row, i)) != i:
            np.maximum(needs[first], needs[i], out=needs[first])
    needs = needs.take(list(first_with.values()), axis=0)
    needs *= needs > _as_column([tails[i].low for i in first_with.values()], needs)
    return list(first_with), needs


def _as_column(entries: Sequence[int], like: Array) -> Array:
    return np.array(entries, like.dtype)[:, None]


def _last_two_cells(
    left: Array,
    needs: Array,
    weights: Sequence[int],
    rows: Sequence[Row],
    windows: Windows,
    budget: PlanBudget,
) -> list[PlanStep]:
    examples, target = distinct(np.vstack((left.astype(needs.dtype), needs)))
    left, needs = left[examples], needs.take(examples, axis=1)
    (least, most), (other_least, other_most) = map(windows.of_count, weights)
    low, high = np.maximum(least, left - other_most), np.minimum(most, left - other_least)
    needs -= _as_column([b for _, b in rows], needs) * left.astype(needs.dtype)
    low, high = narrow(low, high, [a - b for a, b in rows], needs)
    alive = np.flatnonzero(low <= high)
    if not len(alive):
        return []
    split = Split(weights, alive, left[alive], low[alive], high[alive])
    budget.hold(split.size)
    budget.spend(split.size)
    # Adding in two rounds keeps an enclosure's count of roundings small.
    partial = np.arange(len(alive)) // _TERMS_PER_PARTIAL_SUM
    sums = Merge(partial, int(partial[-1]) + 1)
    return [Merge(target, len(examples)), split, sums, Merge(np.zeros(sums.size, int), 1)]
