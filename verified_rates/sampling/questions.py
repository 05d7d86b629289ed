"""A learner's questions, answered for many columns of counts at once and with no rounding."""

from collections.abc import Callable
from typing import Any

import numpy as np

from verified_rates.exact.arrays import Array, batches, first_least, product_type
from verified_rates.exact.pairs import slack_table
from verified_rates.learners.almost_minimisers import Tolerance
from verified_rates.learners.stages import Argmin, BestPair

_LONGEST_SLACK_TABLE = 10**5
_NEIGHBOURS = 16


def argmins(question: Argmin, counts: Array, n: int) -> Array:
    rows = question.rows
    kind = product_type(n * max(int(rows.max()), -int(rows.min()), 1))
    return first_least(rows.astype(kind) @ _exactly(counts, kind))


class PairChooser:
    """`select_pair`. Up to a term that is the same for all f, each score is f · a vector."""

    def __init__(self, question: BestPair, n: int) -> None:
        self._reward, self._scale = (2 * question.p).as_integer_ratio()
        # This is above every score.
        self._out = 2 * n * (self._scale + abs(self._reward)) + 1
        self._kind = product_type(self._out)
        self._functions = _in_quickest_form(question.hypotheses.astype(self._kind))
        self._signs = np.ascontiguousarray((1 - 2 * question.hypotheses.T).astype(self._kind))
        tolerance = question.tolerance
        self._is_far = tolerance and _beyond(tolerance, n)
        grows = type(tolerance) is Tolerance and tolerance.c >= 0
        self._least_slack = min(n, tolerance.slack(0)) if tolerance and grows else -1

    def choose(self, first: Array, second: Array) -> tuple[Array, Array]:
        """ĝ and f, for each column of the two parts' counts."""
        first, second = _exactly(first, self._kind), _exactly(second, self._kind)
        errors = self._functions @ (first[::2] - first[1::2])
        g = first_least(errors)
        # For 0 and 1, |f - g| = g + f (1 - 2g).
        signs = self._signs.take(g, axis=1)
        gains = second[::2] + second[1::2]
        gains *= signs
        gains *= -self._reward
        gains += self._scale * (second[::2] - second[1::2])
        scores = self._functions @ gains
        f = first_least(scores)
        if not self._is_far:
            return g, f
        # The best partner of all is mostly in F̂, and then the rest of F̂ is not needed.
        columns = np.arange(len(g))
        gaps = errors[f, columns] - errors[g, columns]
        (runs,) = (gaps > self._least_slack).nonzero()
        drawn = first[::2, runs] + first[1::2, runs]
        apart = (drawn * (signs[:, runs] != self._signs.take(f[runs], axis=1))).sum(axis=0)
        outside = self._is_far(gaps[runs], apart.astype(np.intp))
        runs, drawn = runs[outside], drawn[:, outside]
        disagreements, best = self._functions @ (drawn * signs[:, runs]), g[runs]
        disagreements -= disagreements[best, np.arange(len(runs))]
        far = self._is_far(errors[:, runs] - errors[best, runs], disagreements.astype(np.intp))
        f[runs] = first_least(np.where(far, self._out, scores[:, runs]))
        return g, f


class _Neighbours:
    """A matrix as blocks of rows: the first of each, and where the others differ from it."""

    def __init__(self, rows: Array) -> None:
        self._firsts, self._count = rows[::_NEIGHBOURS], len(rows)
        self._blocks = []
        for block in batches(len(rows), _NEIGHBOURS):
            changes = rows[block] - rows[block.start]
            columns = np.flatnonzero((changes != 0).any(axis=0))
            self._blocks.append((block, changes[:, columns], columns))
        self.size = self._firsts.size + sum(changes.size for _, changes, _ in self._blocks)

    def __matmul__(self, other: Array) -> Array:
        product = np.empty((self._count, other.shape[1]), other.dtype)
        for first, (block, changes, columns) in zip(
            self._firsts @ other, self._blocks, strict=True
        ):
            np.add(changes @ other[columns], first, out=product[block])
        return product


def _in_quickest_form(rows: Array) -> Array | _Neighbours:
    """In a class such as thresholds or intervals, neighbours differ on few points."""
    blocks = _Neighbours(rows)
    return blocks if 4 * blocks.size < rows.size else rows


def _beyond(tolerance: Tolerance, n: int) -> Callable[[Array, Array], Any]:
    """Whether so many more errors than ĝ's, with so many disagreements, put f outside F̂."""
    if n <= _LONGEST_SLACK_TABLE:
        table = slack_table(tolerance, n)
        return lambda gaps, disagreements: gaps > table.take(disagreements, mode="wrap")
    exact_slack = np.frompyfunc(tolerance.slack, 1, 1)
    if type(tolerance) is not Tolerance:
        return lambda gaps, disagreements: gaps > exact_slack(disagreements)
    c, scale = float(tolerance.c), float(tolerance.alpha_squared * tolerance.n)

    def by_floats_unless_close(gaps: Array, disagreements: Array) -> Array:
        slack, gaps = c * (scale + np.sqrt(scale * disagreements)), gaps.astype(np.float64)
        far: Array = gaps > slack
        close = np.abs(gaps - slack) < 1e-12 * np.abs(slack)
        far[close] = gaps[close] > exact_slack(disagreements[close])
        return far

    return by_floats_unless_close


def _exactly(counts: Array, kind: type) -> Array:
    return (counts.astype(np.int64) if kind is object else counts).astype(kind, copy=False)
