"""Telling a learner whose labels are −1 and +1 from one that abstains, since ABSTAIN is −1."""

import numpy as np

from verified_rates.errors import TooLarge
from verified_rates.finite import ABSTAIN, Problem
from verified_rates.gate.calls import Call, Fault, show
from verified_rates.gate.declarations import Declared
from verified_rates.gate.runner import Misbehaved, Runner
from verified_rates.gate.sizes import Scope

SIGNS = "the learner answers in ±1"
_PLAIN = Problem([0.5, 0.5], [0, 1], [[0, 1]])


def refuse_signs(runner: Runner, declared: Declared, scope: Scope, parts: int) -> None:
    """Raises Misbehaved if, where every label is plain to see, the learner gives −1 for each 0."""
    problem = scope.problems[0] if scope.problems else _PLAIN
    row = problem.matrix[np.argmin(abs(problem.matrix.mean(axis=1) - 0.5))]
    n = scope.ns[0] if scope.ns else declared.parts * min(30 * len(row), scope.limits.n)
    x = np.arange(n) % len(row)
    values = declared.parameters(p=0.01, delta=0.1, h=1.0)
    if declared.wants("mass"):
        values = values._replace(mass=tuple(map(float, problem.mass)))
    try:
        call = declared.settled(Call(problem.matrix, np.tile(2 * x + row[x], (parts, 1)), values))
        output = runner.output(call)
    except (Misbehaved, TooLarge):  # the check itself will meet that, on a case that it can shrink
        if runner.alive:
            return
        raise
    if set(output) == {ABSTAIN, 1} and np.array_equal(output, 2 * row - 1):
        detail = (
            f"It returned {list(output[:20])} where the labels are {show(row[:20])}. The gate "
            "reads −1 as an abstention. Return 0 and 1, and ABSTAIN, NaN or None to abstain."
        )
        raise Misbehaved(call, Fault(SIGNS, detail))
