"""The mean of a symbolic value over the count vectors of a sample."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np
from flint import fmpq

from verified_rates.checking.evaluation.budget import StepLimit
from verified_rates.checking.evaluation.conditions import attempt, branch, every, some
from verified_rates.checking.evaluation.count_table import Column, CountTable, joined
from verified_rates.checking.evaluation.symbolic import (
    Failure,
    Linear,
    Node,
    Operation,
    Sample,
    Symbolic,
    Threshold,
    Value,
    add,
    defer,
    greatest,
    multiply,
)
from verified_rates.exact import probability
from verified_rates.exact.events import Row, pool
from verified_rates.exact.table import vector_total
from verified_rates.finite.reals.closed_forms import ONE, ClosedForm, key_of, total

_VECTORS_PER_STEP = 4
_VECTORS_PER_EVENT = 500  # a table of this size costs about as much as one call of the engine
_MAX_EVENTS = 400
_STEPS_PER_EVENT = 100
_STEPS_PER_IRRATIONAL = 4
_WORK_PER_TABLE, _WORK_PER_IRRATIONAL = 250, 60
_ASSOCIATIVE = (add, multiply, every, some, greatest)

Ranges = dict[Row, tuple[int, int]]


@dataclass(frozen=True, eq=False)
class Mean:
    """The operation that averages over one sample. It waits while other samples are unknown."""

    sample: Sample
    budget: StepLimit

    def __call__(self, value: Value) -> Value:
        if not isinstance(value, Symbolic) or self.sample not in value.samples:
            return value
        if len(value.samples) > 1:
            return defer(self, value, binds=self.sample)
        if value not in self.sample.means:
            law = self._law(value)
            for outcome, _ in law:
                if isinstance(outcome, Failure):
                    raise outcome.error
            self.sample.means[value] = total(outcome * chance for outcome, chance in law)
        return self.sample.means[value]

    def _law(self, value: Symbolic) -> list[tuple[Value, fmpq]]:
        sample = self.sample
        leaves = list(self.parts(value, lambda part: not isinstance(part, Node)))
        rows = list(dict.fromkeys(row for leaf in leaves for row in _rows(leaf)))
        weights, pooled = pool(sample.weights, zip(*rows, strict=True))
        vectors = vector_total(len(weights), sample.n)
        # A vector's weight has about n digits, which only the engine handles well for large n.
        cost = vectors * (1 + sample.n // 1000)
        if cost > 2 * _VECTORS_PER_EVENT and all(isinstance(leaf, Threshold) for leaf in leaves):
            events = self._events(value, min(_MAX_EVENTS, cost // _VECTORS_PER_EVENT))
            if events is not None:
                return self._law_of_events(events)
        subject = f"a mean over {sample.n:,} draws on {len(weights)} cells"
        self.budget.expect(cost // _VECTORS_PER_STEP, subject)
        self.budget.spend(cost // _VECTORS_PER_STEP + sample.n)
        self.budget.charge(
            _WORK_PER_TABLE + _work_of_weights(weights, sample.n) * (len(weights) - 1)
        )
        table = CountTable(weights, sample.n)
        column = _Columns(self, table, dict(zip(rows, pooled, strict=True))).of(value)
        whole = sum(weights) ** sample.n
        self.budget.charge(len(column.values) * _work_of_a_fraction(weights, sample.n))
        found = zip(column.values, table.weigh(column), strict=True)
        return [(outcome, fmpq(weight, whole)) for outcome, weight in found if weight]

    def parts(self, value: Value, wanted: Callable[[Symbolic], bool]) -> Iterator[Symbolic]:
        """The outermost parts that depend on the sample and are wanted, from left to right."""
        seen, stack = set(), [value]
        while stack:
            part = stack.pop()
            if isinstance(part, Symbolic) and self.sample in part.samples and part not in seen:
                seen.add(part)
                if wanted(part):
                    yield part
                elif isinstance(part, Node):
                    stack.extend(reversed(part.args))

    def substitute(self, value: Value, known: dict[Symbolic, Value]) -> Value:
        """Put in the values of some parts, and simplify. `known` grows."""
        if not isinstance(value, Node | Threshold | Linear) or self.sample not in value.samples:
            return value
        if value not in known:
            self.budget.charge(6)
            if not isinstance(value, Node):
                return value
            first = self.substitute(value.args[0], known)
            if value.operation is branch and isinstance(first, bool):
                known[value] = self.substitute(value.args[1 if first else 2], known)
            else:
                rest = [self.substitute(arg, known) for arg in value.args[1:]]
                known[value] = attempt(value.operation, first, *rest)
            self.budget.spend(len(value.args))
        return known[value]

    def _events(self, value: Symbolic, most: int) -> dict[Value, list[Ranges]] | None:
        """For each outcome, disjoint events that are linear in the counts, if there are few."""
        events: dict[Value, list[Ranges]] = defaultdict(list)
        stack: list[tuple[Value, Ranges]] = [(value, {})]
        for _ in range(2 * most):
            if not stack:
                return events
            current, ranges = stack.pop()
            self.budget.charge(40)
            leaves = self.parts(current, lambda part: isinstance(part, Threshold))
            tests = [leaf for leaf in leaves if isinstance(leaf, Threshold)]
            if not tests:
                events[current].append(ranges)
                continue
            row, bound = tests[0].row, tests[0].bound
            low, high = ranges.get(row, (0, self.sample.n * max(row)))
            for start, end in (low, bound - 1), (bound, high):
                settled: dict[Symbolic, Value] = {
                    test: test.bound <= start
                    for test in tests
                    if test.row == row and not start < test.bound <= end
                }
                stack.append((self.substitute(current, settled), {**ranges, row: (start, end)}))
        return None

    def _law_of_events(self, events: dict[Value, list[Ranges]]) -> list[tuple[Value, fmpq]]:
        *others, hardest = sorted(events, key=lambda outcome: sum(map(len, events[outcome])))
        law = [(outcome, sum(map(self._chance, events[outcome]), fmpq(0))) for outcome in others]
        law.append((hardest, ONE - sum(chance for _, chance in law)))
        return [(outcome, chance) for outcome, chance in law if chance]

    def _chance(self, ranges: Ranges) -> fmpq:
        self.budget.charge(_work_of_an_event(self.sample, list(ranges)))
        self.budget.spent += self.sample.n
        self.budget.spend(_STEPS_PER_EVENT)
        rows = [[way * entry for entry in row] for row in ranges for way in (1, -1)]
        bounds = [bound for low, high in ranges.values() for bound in (low, -high)]
        chance = probability(self.sample.weights, self.sample.n, rows, bounds)
        return fmpq(chance.numerator, chance.denominator)


def _words(weights: Row, n: int) -> int:
    return n * sum(weights).bit_length() // 64


def _work_of_a_fraction(weights: Row, n: int) -> int:
    return 5 + _words(weights, n) // 2


def _work_of_weights(weights: Row, n: int) -> int:
    return n * (2 + _words(weights, n) // 25)


def _work_of_an_event(sample: Sample, rows: list[Row]) -> int:
    """An estimate from the shape of the engine's three methods, fitted to their timings."""
    if not rows:
        return 0
    n, (weights, _) = sample.n, pool(sample.weights, zip(*rows, strict=True))
    cells, words, top = len(weights), _words(weights, n), max(map(max, rows))
    reducing = words + words**2 // 200
    if cells == 2:
        return reducing + n // 4
    if len(rows) == 1 and top * cells <= 16 * n:
        return reducing + n * top * cells * (200 + words) // 600
    if len(rows) == 1 and cells == 3:
        return reducing + n * n * (words + 5) // 100
    # A row that bounds one cell's count adds no dimension to the states.
    mixed = sum(min(row.count(0), len(row) - row.count(0)) > 1 or max(row) > 1 for row in rows)
    states = min(
        vector_total(cells - 1, n), cells * n * n * (n * top) ** max(mixed - 1, 0) * top // 8
    )
    least = n * n * words // 4 if mixed > 1 and cells > 3 else 0
    return reducing + 1000 + max(max(states, n * n // 8) * (20 + 3 * words) // 800, least)


def _rows(leaf: Symbolic) -> list[Row]:
    if isinstance(leaf, Linear):
        return list(leaf.integer_form[1])
    return [leaf.row] if isinstance(leaf, Threshold) else []


class _Columns:
    """Evaluates whatever depends on one sample alone, on all of its count vectors."""

    def __init__(self, mean: Mean, table: CountTable, pooled: dict[Row, Row]) -> None:
        self.mean, self.table, self.pooled = mean, table, pooled
        self.done: dict[Symbolic, Column] = {}

    def of(self, value: Symbolic) -> Column:
        if value not in self.done:
            self.mean.budget.spend(20 + self.table.size // 400)
            self.done[value] = self._compute(value)
        return self.done[value]

    def _compute(self, value: Symbolic) -> Column:
        if isinstance(value, Threshold):
            above = self.table.product(self.pooled[value.row]) >= value.bound
            return Column(above.astype(np.int64), [False, True])
        if isinstance(value, Linear):
            constant, scales = value.integer_form
            return self._map(
                lambda *sums: total([constant, *map(operator.mul, scales.values(), sums)]),
                [self.table.column(self.pooled[row]) for row in scales],
            )
        assert isinstance(value, Node)
        if isinstance(value.operation, Mean):
            return self._inner_mean(value)
        operation = value.operation
        if operation in _ASSOCIATIVE:  # in pairs, so that equal partial results merge early
            columns = [self.of(arg) for arg in value.args if _varies(arg)]
            fixed = [arg for arg in value.args if not _varies(arg)]
            column = reduce(lambda *pair: self._apply(operation, *pair), columns)
            return self._apply(operation, column, *fixed) if fixed else column
        return self._apply(operation, *(self.of(a) if _varies(a) else a for a in value.args))

    def _inner_mean(self, value: Node) -> Column:
        """Solve a later sample once for each state that this one can leave."""
        (body,) = value.args
        state = list(self.mean.parts(body, lambda part: len(part.samples) == 1))

        def solve(*known: Value) -> Value:
            residual = self.mean.substitute(body, dict(zip(state, known, strict=True)))
            return attempt(value.operation, residual)

        return self._map(solve, [self.of(part) for part in state])

    def _apply(self, operation: Operation, *args: Value) -> Column:
        places = [k for k, arg in enumerate(args) if isinstance(arg, Column)]
        filled = list(args)

        def at(*values: Value) -> Value:
            for place, known in zip(places, values, strict=True):
                filled[place] = known
            return attempt(operation, *filled)

        return self._map(at, [args[place] for place in places])

    def _map(self, operation: Operation, columns: list[Column]) -> Column:
        codes, combinations = joined(columns)
        budget, merged = self.mean.budget, []
        budget.charge(60 + 5 * len(combinations) + self.table.size // 30)
        budget.spend(len(combinations))
        index: dict[Value, int] = {}
        values: list[Value] = []
        for args in combinations:
            merged.append(index.setdefault(key_of(result := operation(*args)), len(index)))
            if len(index) > len(values):
                values.append(result)
            if type(result) is ClosedForm or type(args[0]) is ClosedForm:
                budget.charge(_WORK_PER_IRRATIONAL)
        budget.spend(_STEPS_PER_IRRATIONAL * sum(type(x) is ClosedForm for x in values))
        return Column(np.array(merged)[codes], values)


def _varies(value: Value) -> bool:
    return isinstance(value, Symbolic) and bool(value.samples)
