"""The theorems are about specifications. These properties tie the code to the same terms.

Each reference learner's output meets its specification. The gate, with no allowance for rounding,
permits exactly the outputs that the specification does.
"""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verified_rates import ABSTAIN, learners
from verified_rates.checking.evaluation.evaluator import evaluate
from verified_rates.gate.calls import Call, Parameters
from verified_rates.gate.specifications import ALGORITHMS
from verified_rates.logic import function, indicator, sqrt, where
from verified_rates.theory import specifications as spec
from verified_rates.theory.setting import (
    HALF,
    F,
    H,
    S,
    T,
    U,
    delta,
    f,
    g,
    h,
    k,
    midpoint,
    p,
    proved_alpha,
    proved_c,
    q,
    x,
)

seeded = settings(max_examples=100, deadline=None, derandomize=True, database=None)


def as_numbers(classifier):
    return function(x, indicator(classifier(x)))


def specification(name, c=proved_c, alpha=proved_alpha):
    """When the learner's choices are permitted, and what is then output."""
    middle = midpoint(F(f), F(g))
    return {
        "erm": (spec.is_erm(F, S, g), as_numbers(F(g))),
        "abstaining": (spec.abstaining_spec(F, S, T, p, c, alpha, g, f), middle),
        "aggregating": (spec.aggregation_spec(F, S, T, q, c, alpha, g, f), middle),
        "voting": (
            spec.voting_spec(F, S, T, U, h, c, alpha, g, f, spec.vote),
            as_numbers(spec.vote),
        ),
        "memorising": (g == f, as_numbers(spec.memorised(S, F(k)))),
        "split-free": (spec.split_free_spec(F, S, p, g, f), middle),
    }[name]


def permitted(condition, output, hypotheses, cells, parameters):
    """Every output that the terms permit, under any tie-break."""
    samples = {
        name: [divmod(cell, 2) for cell in part]
        for name, part in zip((S, T, U), cells.tolist(), strict=False)
    }
    values = {H: len(hypotheses), F: hypotheses.tolist(), k: 0, **samples, **parameters}
    choices = sorted((condition.free | output.free) - values.keys(), key=lambda name: name.data)
    # Each choice gives its output if it is permitted, and otherwise a table of 2s.
    tables = evaluate(function([*choices, x], where(condition, output(x), 2)), values)
    return {
        tuple(ABSTAIN if value == HALF else int(value) for value in table)
        for table in np.reshape(tables, (-1, hypotheses.shape[1]))
        if 2 not in table
    }


@st.composite
def instances(draw, parts, *, noise_free=False):
    """Counts are drawn cell by cell, so that parts differ and some hypotheses fall outside F̂."""
    points, n = draw(st.integers(1, 3)), draw(st.integers(1, 40))
    rows = st.lists(st.integers(0, 1), min_size=points, max_size=points)
    hypotheses = np.array(draw(st.lists(rows, min_size=1, max_size=5)), dtype=np.int8)
    support = 2 * np.arange(points) + draw(rows) if noise_free else np.arange(2 * points)
    cuts = st.lists(st.integers(0, n), min_size=len(support) - 1, max_size=len(support) - 1)
    cells = [np.repeat(support, np.diff([0, *sorted(draw(cuts)), n])) for _ in range(parts)]
    return hypotheses, np.array(cells, dtype=np.uint8)


def fortieths(low, high):
    return st.integers(low, high).map(lambda k: Fraction(k, 40))


REFERENCE = {
    "erm": (learners.ERM, {}),
    "abstaining": (learners.Abstaining, {p: fortieths(0, 20), delta: fortieths(1, 39)}),
    "aggregating": (learners.Aggregating, {q: fortieths(41, 80), delta: fortieths(1, 39)}),
    "voting": (learners.Voting, {h: fortieths(1, 40), delta: fortieths(1, 39)}),
    "memorising": (learners.Memorising, {}),
    "split-free": (learners.SplitFree, {p: fortieths(0, 20)}),
}


@pytest.mark.parametrize("name", REFERENCE)
@seeded
@given(data=st.data())
def test_the_reference_learner_meets_its_specification(name, data):
    kind, strategies = REFERENCE[name]
    parameters = {variable: data.draw(values) for variable, values in strategies.items()}
    learner = kind(**{variable.data: value for variable, value in parameters.items()})
    hypotheses, cells = data.draw(instances(learner.parts))
    output = learner(hypotheses, cells.ravel() // 2, cells.ravel() % 2)
    assert tuple(output) in permitted(*specification(name), hypotheses, cells, parameters)


# The test of a net has no term that is small enough to search: see tests/gate.
@pytest.mark.parametrize("name", sorted(ALGORITHMS.keys() - {"net-erm"}))
@seeded
@given(data=st.data(), level=fortieths(1, 20), c=fortieths(0, 60), square=fortieths(0, 20))
def test_the_gate_permits_what_the_specification_does(name, data, level, c, square):
    algorithm = ALGORITHMS[name]
    hypotheses, cells = data.draw(instances(algorithm.parts, noise_free=algorithm.noise_free))
    condition, output = specification(name, c, sqrt(square))
    values = {p: level, h: 2 * level, q: 1 + 2 * level}
    expected = permitted(condition, output, hypotheses, cells, values)
    numbers = map(float, (level, 0.1, values[h], c, square, values[q]))
    call = Call(hypotheses, cells, Parameters(*numbers))
    outputs = product((0, 1, ABSTAIN), repeat=hypotheses.shape[1])
    assert expected == {o for o in outputs if not algorithm.fault(call, np.array(o), Fraction(0))}
