"""Jensen's, Hölder's and the Paley–Zygmund inequality, each from a case of equality."""

from verified_rates import check
from verified_rates.theory.probability import convexity

KINKED = {"mu": ["1/4", "3/4"], "f": [1, 2], "phi": [(-1, 1), (0, 0), (3, 3)]}
PROPORTIONAL = {"mu": ["1/2", "1/2"], "f": [1, 7], "g": [2, 14], "p": 2}

test_jensen = check(convexity.jensen, examples=[KINKED], cases=20)
test_jensen_on_an_interval = check(
    convexity.jensen_on_an_interval, examples=[{**KINKED, "low": -1, "high": 2}], cases=20
)
test_holder = check(convexity.holder, examples=[PROPORTIONAL], cases=20)
test_paley_zygmund = check(convexity.paley_zygmund, cases=20)
