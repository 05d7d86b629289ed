"""(2) and (7) in d."""

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    constants,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import erm
from verified_rates.theory.setting import I

test_drifts_are_small = check(
    erm.drifts_are_small,
    examples=[
        {
            "nu": ["1/2", "1/2"],
            "F": [[0, 0], [0, 1]],
            I: 40_000,
            "d": 1,
            "t": "1/100",
            "w": "1/10",
        }
    ],
    cases=10,
)
test_erm_slow_rate = check(
    erm.erm_slow_rate, examples=[constants("3/5", 50_000, "1/10", d=1)], cases=10
)
test_erm_rate_with_margin = check(
    erm.erm_rate_with_margin,
    examples=[
        {"mu": ["1/10", "9/10"], "F": [[0], [1]], I: 20_000, "d": 1, "h": "4/5", "delta": "1/10"}
    ],
    cases=10,
)
