"""The paper's α, and Lemma 4.1 for a VC class."""

from functools import partial

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    constants,
    disputed_point,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.vc_classes.cases import (
    pinned,
    small_alpha,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.setting import I

test_alpha_is_large = check(typical_samples.alpha_is_large)
test_alpha_pays_for_the_growth = check(
    typical_samples.alpha_pays_for_the_growth, sizes={I: (200, 2000)}
)

half_apart = partial(disputed_point, "1/2", 0, 500, d=1)
test_samples_are_typical = pinned(
    typical_samples.samples_are_typical, half_apart, "1/6", constant="K1"
)
test_ratios_for_disagreements = pinned(
    typical_samples.ratios_for_disagreements, half_apart, "1/6", constant="K"
)
test_deviations_are_localised = pinned(
    typical_samples.deviations_are_localised,
    partial(constants, "1/2", 20000, d=1),
    "1/30",
    constant="C1",
)

test_distances_are_close = check(typical_samples.distances_are_close, **small_alpha)
test_excesses_are_close = check(typical_samples.excesses_are_close, **small_alpha)
