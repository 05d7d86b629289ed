"""How a compiled body is run through the elements of a sort, or the samples of a law."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import lcm, prod

from flint import fmpq

from verified_rates.checking.evaluation import symbolic
from verified_rates.checking.evaluation.conditions import (
    at_most,
    attempt,
    branch,
    every,
    first_that_holds,
    needing,
    some,
    together,
)
from verified_rates.checking.evaluation.expansion import (
    ignores_order,
)
from verified_rates.checking.evaluation.frame import Frame
from verified_rates.checking.evaluation.means import Mean
from verified_rates.checking.evaluation.symbolic import Operation, Sample, Symbolic, Value, waits
from verified_rates.finite.reals.closed_forms import ONE, ZERO
from verified_rates.finite.reals.powers import integer_power
from verified_rates.logic import Term

Code = Callable[[Frame], Value]
Scope = frozenset[Term]
"""The variables that enclosing binders run through."""

FOLDS: dict[str, Operation] = {
    "sum": symbolic.add,
    "product": symbolic.multiply,
    "forall": every,
    "exists": some,
    "call": symbolic.greatest,
    "lambda": together,
}
_NEUTRAL = {"sum": ZERO, "product": ONE, "forall": True, "exists": False}
_DECISIVE = {"forall": False, "exists": True, "choose": True}


class Loop:
    """Runs a body through values of its variable, after checking that there is time to."""

    def __init__(self, root: Term, name: Term, body: Code, outer: Scope, parts: int = 0) -> None:
        self.root, self.name, self.body, self.outer = root, name, body, outer
        self.parts = parts  # of the body, which are computed for each value

    def run(
        self, frame: Frame, width: int, values: Callable[[], Iterable[Value]], stop: object = None
    ) -> list[Value]:
        budget, steps = frame.budget, width
        for name in self.outer:
            steps *= frame.widths[name]
        budget.expect(steps, self.root)
        budget.afford(steps)
        budget.charge(6 + width * self.parts // 2)
        budget.spend(width)
        name, body, known, results = self.name, self.body, frame.values, []
        saved = known.get(name), frame.widths.get(name, 1)
        frame.widths[name] = width
        try:
            for known[name] in values():
                results.append(result := body(frame))
                if result is stop:
                    break
        finally:
            known[name], frame.widths[name] = saved
        return results


def over_elements(loop: Loop, *, may_stop: bool) -> Code:
    """A binder over every element of its sort, or up to the first that decides it."""
    op, sort = loop.root.op, loop.name.sort
    stop = _DECISIVE.get(op) if may_stop else None

    def run(frame: Frame) -> Value:
        domains = frame.domains
        results = loop.run(frame, domains.size(sort), lambda: domains.elements(sort), stop)
        if op != "choose":
            return FOLDS[op](*results)
        elements = domains.elements(sort)
        return needing(results, first_that_holds(results, elements[: len(results)]))

    return run


def over_sample(loop: Loop, sample: Term) -> Code:
    """A binder over the positions of a sample, as one over its cells."""
    op = loop.root.op

    def repeated(value: Value, count: Value) -> Value:
        if op == "sum":
            return value * count
        return _power(value, count) if op == "product" else value

    def by_tally(frame: Frame) -> Value:
        tally = _tally(frame, frame.values[sample])
        values = loop.run(frame, len(tally), lambda: tally)
        return FOLDS[op](*map(repeated, values, map(fmpq, tally.values())))

    def by_counts(frame: Frame) -> Value:
        unknown: Sample = frame.values[sample]
        frame.budget.charge(len(unknown.cells) * 4)
        values = [
            attempt(lambda cell: loop.run(frame, 1, lambda: [cell])[0], cell)
            for cell in unknown.cells
        ]
        if len(values) == 1 and isinstance(values[0], symbolic.Failure):
            raise values[0].error
        if op in ("sum", "product") and all(map(symbolic.always_defined, values)):
            return FOLDS[op](*map(repeated, values, unknown.counts))
        pairs = [
            pair
            for pair in zip(values, unknown.counts, strict=True)
            if op not in _DECISIVE or pair[0] is not _NEUTRAL[op]
        ]
        frame.budget.charge(len(pairs) * (40 + len(values)))
        seen = [at_most(ONE, count) for _, count in pairs]
        neutral = _NEUTRAL[op] if op in _NEUTRAL else first_that_holds(seen, values)
        parts = [attempt(repeated, *pair) for pair in pairs]
        return FOLDS[op](*(branch(a, b, neutral) for a, b in zip(seen, parts, strict=True)))

    return lambda frame: (by_counts if type(frame.values[sample]) is Sample else by_tally)(frame)


def _tally(frame: Frame, table: tuple[Value, ...]) -> Counter[Value]:
    key = Counter, id(table)  # the entry keeps the table alive, so its id is not reused
    if key not in frame.memo:
        frame.budget.charge(3 + len(table) // 8)
        frame.memo[key] = table, Counter(table)
    tally: Counter[Value] = frame.memo[key][1]
    return tally


def count_in_sample(sample: Term, cell_of: Code, otherwise: Code) -> Code:
    """How many draws equal a cell. Every empirical mean asks this of each cell in turn."""

    def run(frame: Frame) -> Value:
        table, cell = frame.values[sample], cell_of(frame)
        if type(table) is Sample and cell in table.count_of:
            frame.budget.charge(12 + len(table.cells))
            return table.count_of[cell]
        if waits(cell):
            return otherwise(frame)
        if type(table) is Sample:
            return ZERO
        tally = _tally(frame, table)
        return otherwise(frame) if any(map(waits, tally)) else fmpq(tally[cell])

    return run


def _power(base: Value, count: Value) -> Value:
    if isinstance(base, Symbolic) or isinstance(count, Symbolic):
        return symbolic.defer(_power, base, count)
    return integer_power(base, int(count))


def sample_mean(loop: Loop, masses_of: Code) -> Code:
    """An expectation over a sample: by its counts if they suffice, or else draw by draw."""
    positions, cells = loop.name.sort.parts
    by_counts = ignores_order(loop.root)

    def run(frame: Frame) -> Value:
        n = frame.domains.size(positions)
        pairs = zip(frame.domains.elements(cells), masses_of(frame), strict=True)
        masses = {cell: mass for cell, mass in pairs if mass != ZERO}
        if not masses:
            return ZERO
        if by_counts and all(isinstance(mass, fmpq) and mass > 0 for mass in masses.values()):
            denominator = lcm(*(int(mass.q) for mass in masses.values()))
            weights = tuple(int(mass * denominator) for mass in masses.values())
            frame.budget.charge(60 + len(masses) ** 2 // 4)
            sample = Sample(n, tuple(masses), weights)
            (value,) = loop.run(frame, 1, lambda: [sample])
            whole = integer_power(fmpq(sum(weights), denominator), n)
            return Mean(sample, frame.budget)(value) * whole

        def samples() -> Iterator[tuple[Value, ...]]:
            return product(masses, repeat=n)

        values = loop.run(frame, len(masses) ** min(n, 10**4), samples)
        frame.budget.charge(len(values) * (2 + n // 2))
        chances = (prod(draws, start=ONE) for draws in product(masses.values(), repeat=n))
        return symbolic.add(*(a * b for a, b in zip(values, chances, strict=True)))

    return run
