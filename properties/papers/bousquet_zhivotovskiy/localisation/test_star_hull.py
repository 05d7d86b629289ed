"""The localised star hull, (39) and (40)."""

from verified_rates import check, refute
from verified_rates.properties.papers.bousquet_zhivotovskiy.localisation.cases import (
    SMALL,
    two_points,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import constants
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation import star_hull

test_ends_of_segments = check(star_hull.ends_of_segments)
test_zero_is_admissible = check(star_hull.zero_is_admissible, sizes=SMALL, cases=20)
test_hull_bound_as_printed = refute(
    star_hull.hull_bound_as_printed, witness=constants("1/2", 1, eta=1, delta="1/2", gamma=0)
)
test_hull_bound = check(
    star_hull.hull_bound,
    sizes=SMALL,
    cases=20,
    examples=[constants("1/2", 20, eta=1, delta="1/4", gamma="1/3")],
)
test_local_deviation_bound = check(
    star_hull.local_deviation_bound,
    sizes=SMALL,
    cases=15,
    examples=[
        *(constants("1/2", n, s=1, d=1, delta="1/10") for n in (1000, 3000)),
        constants("1/2", 3000, s=1, d=1, delta="1/1000000000"),
        two_points(400, d=1, delta="1/2"),
    ],
)
