"""(14) and (19), on the exact Bayes risk."""

from hypothesis import strategies as st

from verified_rates import check
from verified_rates.checking import drop_hypothesis, scale_constant
from verified_rates.properties.lower_bounds.cases import at_most, few_ones, margins, sparse
from verified_rates.theory.combinatorics.counting import points
from verified_rates.theory.combinatorics.shattering import shatters
from verified_rates.theory.lower_bounds.best_learner import Seeds
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds import margin
from verified_rates.theory.setting import F, I, X


def cube(d, n, h):
    return {X: d, I: n, "F": at_most(d, d), "A": [1] * d, "x_0": 0, "d": d, "h": h}


def memorising(instance):
    """Add the learner that answers 1 where it has seen a 1."""

    def learner(sample):
        return [(point, True) in sample for point in range(instance[X])]

    return {**instance, Seeds: 1, "coins": [1], "learner": [learner]}


def tiny(family, *shape):
    """Small enough to draw a learner's whole table."""
    return st.builds(lambda n: {**family(*shape, n, 1), Seeds: 2}, st.integers(2, 3))


cubes = st.builds(cube, st.integers(2, 3), st.integers(2, 12), margins)

test_cube_is_massart = check(
    margin.cube_is_massart,
    strategy=cubes,
    control=drop_hypothesis(shatters(F, points), witness={**cube(2, 2, 1), "F": [[0, 0]]}),
    cases=6,
)
test_margin_lower_bound = check(
    margin.margin_lower_bound,
    strategy=cubes,
    examples=[cube(2, 60, "1/5"), cube(4, 5, "9/10")],
    control=scale_constant("c", "27/10", witness=cube(2, 8, "1/2")),
    cases=10,
)
test_every_learner_pays_for_the_margin = check(
    margin.every_learner_pays_for_the_margin,
    strategy=tiny(cube, 2),
    control=scale_constant("c", "71/10", witness=memorising(cube(2, 2, 1))),
    cases=4,
)

test_few_ones_is_massart = check(
    margin.few_ones_is_massart,
    strategy=sparse,
    control=drop_hypothesis(margin.enough_points[1], witness=few_ones(5, 1, 1, 1)),
    cases=6,
)
# In the pinned case (1 − h)·log(nh²/d) > 1, so the logarithmic term is the larger.
test_logarithmic_lower_bound = check(
    margin.logarithmic_lower_bound,
    strategy=sparse,
    examples=[few_ones(1, 1, 36, "1/2")],
    control=scale_constant("c", 4, witness=few_ones(1, 1, 36, "1/2")),
    cases=8,
)
test_every_learner_pays_the_logarithm = check(
    margin.every_learner_pays_the_logarithm,
    strategy=tiny(few_ones, 1, 1),
    control=scale_constant("c", 19, witness=memorising(few_ones(1, 1, 2, 1))),
    cases=4,
)
test_small_domain_has_no_logarithm = check(
    margin.small_domain_has_no_logarithm,
    sizes={X: (1, 2), I: (1, 12)},
    examples=[
        {"mu": ["9/20", "11/20"], I: 100, "h": "1/10"},
        {"mu": ["29/30", 0, 0, "1/30"], I: 30, "h": 1},
    ],
    cases=15,
)
