"""The plans for the law of any label of the counts, which visit the count vectors by lines.

A line fixes every count but the last two, whose sum is then fixed. The label is constant on runs
of a line, and only a run needs arithmetic. Where each label takes up one interval of a line, its
ends are found by bisection, so most count vectors are never looked at.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import comb, prod
from typing import NamedTuple

import numpy as np

from verified_rates.exact.arrays import BATCH, Array, distinct, product_type, spread
from verified_rates.exact.plans import Branch, Cell, Merge, Plan, PlanStep, Split
from verified_rates.exact.progress import report
from verified_rates.exact.windows import Windows

_LINES_IN_A_PLAN = 2**15
_LONGEST_LINE_TO_SCAN = 40


class Label(NamedTuple):
    """`of` gives each column of a matrix of counts an integer in range(size), from so many `rows`.

    `line` promises that each label takes up one interval when draws move between these two cells.
    """

    of: Callable[[Array], Array]
    size: int
    rows: int
    line: tuple[int, int] | None


def sweep_size(
    weights: Sequence[int], windows: Windows, line: tuple[int, int] | None
) -> tuple[int, int]:
    """Upper bounds on the lines, and roughly on the count vectors that get a label."""
    n, free = windows.n, len(weights) - 2
    ranges = [windows.of_count(weights[cell]) for cell in _ending_with(line, len(weights))]
    widths = [high - low + 1 for low, high in ranges]
    lines = min(comb(n + free, free), prod(widths[:free]))
    vectors = min(comb(n + free + 1, free + 1), lines * min(widths[free:]))
    return lines, min(vectors, lines * _LONGEST_LINE_TO_SCAN) if line else vectors


def plan_sweep(
    weights: Sequence[int], label: Label, windows: Windows
) -> Iterator[tuple[Plan, list[int]]]:
    """Plans for disjoint parts of the count vectors, each with the label of each outcome."""
    order = _ending_with(label.line, len(weights))
    weights = [weights[cell] for cell in order]
    cells = [Cell(weight, *windows.of_count(weight)) for weight in weights]
    rests = [windows.of_count(sum(weights[i + 1 :])) for i in range(len(weights) - 1)]
    done, (total, _) = 0, sweep_size(weights, windows, None)

    def extend(
        steps: list[PlanStep], prefix: Array, left: Array
    ) -> Iterator[tuple[Plan, list[int]]]:
        nonlocal done
        cell, (least, most) = cells[len(prefix)], rests[len(prefix)]
        low, high = np.maximum(cell.low, left - most), np.minimum(cell.high, left - least)
        if len(prefix) == len(cells) - 2:
            report("count vectors", done, total)
            done += len(left)
            lines = np.flatnonzero(low <= high)
            if len(lines):
                line, low, high, labels = _runs(label, prefix, left, lines, low, high)
                examples, target = distinct(labels[None])
                split = Split(weights[-2:], line, left[line], low, high)
                plan = Plan([*steps, split, Merge(target, len(examples))], windows.cut)
                yield plan, labels[examples].tolist()
            return
        for part in _parts(np.maximum(high - low + 1, 0), _LINES_IN_A_PLAN):
            parent, count = spread(low[part], high[part])
            parent += part.start
            branch = Branch(cell, parent, count - cell.low)
            longer = np.vstack((prefix.take(parent, axis=1), count.astype(prefix.dtype)))
            yield from extend([*steps, branch], longer, left[parent] - count)

    return extend([], np.empty((0, 1), product_type(windows.n)), np.array([windows.n]))


def _ending_with(line: tuple[int, int] | None, cells: int) -> list[int]:
    return sorted(range(cells), key=(line or ()).__contains__)


def _parts(sizes: Array, target: int) -> Iterator[slice]:
    """Consecutive slices, each holding about `target` in all."""
    ends = sizes.cumsum()
    cuts = [0, *ends.searchsorted(np.arange(target, ends[-1:].sum(), target)).tolist(), len(sizes)]
    return (slice(a, b) for a, b in pairwise(cuts) if a < b)


def _runs(
    label: Label, prefix: Array, left: Array, lines: Array, low: Array, high: Array
) -> tuple[Array, Array, Array, Array]:
    """The line, first count, last count and label of every run."""

    *fixed, first, second = _ending_with(label.line, len(prefix) + 2)

    def label_at(line: Array, count: Array) -> Array:
        batches = []
        for start in range(0, len(line), BATCH):
            at, k = (a[start : start + BATCH] for a in (line, count))
            counts = np.empty((len(prefix) + 2, len(at)), prefix.dtype)
            counts[fixed] = prefix.take(at, axis=1)
            counts[first], counts[second] = k, left[at] - k
            batches.append(label.of(counts))
        return np.concatenate(batches)

    if label.line and (high - low)[lines].mean() > _LONGEST_LINE_TO_SCAN:
        line, start, labels = _starts_by_bisection(label_at, lines, low[lines], high[lines])
    else:
        line, start, labels = _starts_by_scanning(label_at, lines, low[lines], high[lines])
    stop = high[line]
    continued = np.flatnonzero(line[1:] == line[:-1])
    stop[continued] = start[continued + 1] - 1
    return line, start, stop, labels


def _starts_by_scanning(
    label_at: Callable[[Array, Array], Array], lines: Array, low: Array, high: Array
) -> list[Array]:
    found = []
    for part in _parts(high - low + 1, 4 * BATCH):
        owner, count = spread(low[part], high[part])
        line = lines[part][owner]
        labels = label_at(line, count)
        changes = (labels[1:] != labels[:-1]) | (line[1:] != line[:-1])
        starts = np.flatnonzero(np.concatenate(([True], changes)))
        found.append((line[starts], count[starts], labels[starts]))
    return [np.concatenate(column) for column in zip(*found, strict=True)]


def _starts_by_bisection(
    label_at: Callable[[Array, Array], Array], line: Array, low: Array, high: Array
) -> list[Array]:
    at_low, at_high = label_at(line, low), label_at(line, high)
    found = [(line, low, at_low)]
    while True:
        differ = at_low != at_high
        adjacent = np.flatnonzero(differ & (high == low + 1))
        found.append((line[adjacent], high[adjacent], at_high[adjacent]))
        wide = np.flatnonzero(differ & (high > low + 1))
        if not len(wide):
            break
        line, low, high, at_low, at_high = (a[wide] for a in (line, low, high, at_low, at_high))
        middle = (low + high) // 2
        at_middle = label_at(line, middle)
        line, low, high = map(np.concatenate, ((line, line), (low, middle), (middle, high)))
        at_low, at_high = np.concatenate((at_low, at_middle)), np.concatenate((at_middle, at_high))
    line, start, labels = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.lexsort((start, line))
    return [line[order], start[order], labels[order]]
