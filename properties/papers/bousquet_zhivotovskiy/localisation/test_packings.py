"""Haussler's bound, and (41)."""

from verified_rates import check
from verified_rates.checking import drop_hypothesis, scale_bound
from verified_rates.finite import thresholds
from verified_rates.logic import exp, size
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation import packings
from verified_rates.theory.setting import M, epsilon

_has_a_dimension = size(packings.K) > 1
# The bound is under the size of the class only from 30 functions on.
test_haussler = check(
    packings.haussler,
    sizes={"K": (1, 3)},
    cases=20,
    examples=[
        {
            "F": thresholds(29),
            packings.K: 2,
            "S": [(0, False), (28, False)],
            "net": [index in (0, 29) for index in range(30)],
            "epsilon": 1,
        }
    ],
    control=scale_bound("1/15"),
    informative=_has_a_dimension & (packings.haussler_bound(2 * exp(1) / epsilon**2) < M),
)
test_pigeonhole = check(packings.pigeonhole)
# With no range for ε, the bound falls below 1.
ONE_FUNCTION = {
    "F": [[0]],
    "best": 0,
    packings.K: 2,
    "S": [(0, False)],
    "member": [0],
    "beta": [1],
    "epsilon": 16,
}
test_hull_packing = check(
    packings.hull_packing,
    sizes={"K": (1, 3)},
    cases=20,
    informative=_has_a_dimension & (packings.hull_packing.then.args[1] < M * (1 + 1 / epsilon)),
    control=drop_hypothesis(epsilon <= 1, witness=ONE_FUNCTION),
    uninformative="Counting the segments does better unless the class has over 170 functions.",
)
