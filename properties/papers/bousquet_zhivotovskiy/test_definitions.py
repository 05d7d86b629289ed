"""The combinatorial terms agree with the code, and Algorithm 3.8 meets its specification."""

from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from verified_rates import finite, learners
from verified_rates.checking import classes, evaluate, problem_values, samples
from verified_rates.logic import all_of, exists
from verified_rates.properties.papers.bousquet_zhivotovskiy.deterministic_labels.cases import (
    deterministic_problems,
)
from verified_rates.theory.combinatorics import shattering
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import nets
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import (
    filled_in,
    filler,
    net_erm_spec,
    net_radius,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import (
    is_smallest_net,
    net,
)
from verified_rates.theory.setting import (
    F,
    S,
    T,
    U,
    contested,
    delta,
    f,
    g,
    mu,
    phi,
    proved_alpha,
    proved_c,
)

seeded = settings(max_examples=30, deadline=None, derandomize=True, database=None)


@seeded
@given(classes(max_hypotheses=10), st.integers(1, 5))
def test_dimension_and_growth_agree_with_the_code(rows, size):
    assert evaluate(shattering.vc_dimension(F), {F: rows}) == finite.vc_dimension(rows)
    assert evaluate(shattering.growth(F, size), {F: rows}) == finite.growth_function(rows, size)


@seeded
@given(deterministic_problems(max_points=3, max_hypotheses=3), st.integers(1, 12))
def test_the_distribution_diameter_agrees_with_the_code(problem, n):
    value = evaluate(nets.distribution_diameter(mu, F, 1, n), problem_values(problem))
    assert value == finite.distribution_diameter(problem.hypotheses, problem.mass, n)


@seeded
@given(deterministic_problems(max_points=3, max_hypotheses=3), st.integers(1, 12), st.data())
def test_the_reference_learner_meets_its_specification(problem, n, data):
    x, y = data.draw(samples(problem, min_size=3 * n, max_size=3 * n))
    level = Fraction(data.draw(st.integers(1, 9)), 10)
    output = learners.NetERM(problem.mass, delta=level)(problem.hypotheses, x, y)
    parts = dict(zip((S, T, U), np.column_stack([x, y]).reshape(3, n, 2).tolist(), strict=True))
    is_permitted = all_of(
        filled_in(F(f), F(g), filler) == phi,
        is_smallest_net(mu, contested, net_radius, net),
        net_erm_spec(F, S, T, U, proved_c, proved_alpha, net, g, f, filler),
    )
    instance = {**problem_values(problem), **parts, delta: level, phi: output.tolist()}
    assert evaluate(exists([g, f, filler, net], is_permitted), instance)
