"""Propositions 2.4 and 2.6 for a VC class."""

from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import constants
from verified_rates.properties.papers.bousquet_zhivotovskiy.vc_classes.cases import (
    on_the_edge,
    pinned,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.adaptivity import (
    abstentions_are_rare,
    guessing_has_the_bernstein_rate,
    guessing_has_the_slow_rate,
)

low_noise = constants("9/10", 20000, "1/10", d=1, p="1/4", beta=1, B="5/4")

test_guessing_has_the_slow_rate = pinned(guessing_has_the_slow_rate, on_the_edge, "1/4")

test_under_bernstein = [
    pinned(claim, on_the_edge, "1/10", examples=[low_noise])
    for claim in (guessing_has_the_bernstein_rate, abstentions_are_rare)
]
