"""(42) to (44)."""

from verified_rates import check, refute
from verified_rates.properties.papers.bousquet_zhivotovskiy.localisation.cases import (
    SMALL,
    two_points,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    constants,
    disputed_point,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation import local_averages


def one_draw_of(point):
    return disputed_point("1/4", 0, 1, s=1, S=[(point, False)])


test_symmetrised_as_printed = refute(local_averages.symmetrised_as_printed, witness=one_draw_of(1))
test_symmetrised_given_the_points = refute(
    local_averages.symmetrised_given_the_points, witness=one_draw_of(0)
)
test_symmetrised = check(
    local_averages.symmetrised, sizes=SMALL, cases=20, examples=[two_points(8)]
)
test_few_patterns = check(local_averages.few_patterns, cases=20)
test_entropy_bound_given_the_points = check(
    local_averages.entropy_bound_given_the_points, sizes={**SMALL, "I": (1, 8)}, cases=15
)
test_entropy_bound = check(local_averages.entropy_bound, cases=18)
test_entropy_is_bounded = check(local_averages.entropy_is_bounded, cases=20)
test_average_is_nonnegative = check(local_averages.average_is_nonnegative, sizes=SMALL, cases=15)
test_contraction = check(local_averages.contraction, sizes=SMALL, cases=15)
test_diameter_bound_as_printed = refute(
    local_averages.diameter_bound_as_printed, witness=constants(0, 23, s=1)
)
test_no_constant_serves = check(
    local_averages.no_constant_serves,
    sizes=SMALL,
    cases=15,
    examples=[constants(0, 65, g=1, s=1, K=1)],
)
test_diameter_bound = check(
    local_averages.diameter_bound,
    sizes=SMALL,
    cases=20,
    examples=[
        constants(0, 200, s="1/4"),
        *(disputed_point("1/16", 0, n, s="1/4") for n in (40, 60, 80)),
    ],
)
test_chaining_given_the_points = check(
    local_averages.chaining_given_the_points,
    sizes={**SMALL, "I": (1, 6)},
    cases=10,
)
test_integral_bound = check(local_averages.integral_bound, cases=20)
test_chaining_bound = check(
    local_averages.chaining_bound, sizes=SMALL, cases=10, examples=[constants(0, 600, s=1, d=1)]
)
