"""The memorising learner."""

from verified_rates import check
from verified_rates.checking import scale_constant
from verified_rates.properties.papers.bousquet_zhivotovskiy.deterministic_labels.cases import (
    deterministic_problems,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    TINY,
    disputed_point,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import memorising
from verified_rates.theory.setting import I

# Few draws leave points unseen, which is where the bounds are tight.
few_draws = {"strategy": deterministic_problems(), "sizes": {I: (1, 16)}}

test_labels_are_deterministic = check(memorising.labels_are_deterministic)
test_mean_risk_of_memorising = check(memorising.mean_risk_of_memorising, **few_draws)
test_unseen_mass_is_below_its_tangent = check(memorising.unseen_mass_is_below_its_tangent)
test_unseen_mass_of_a_set = check(memorising.unseen_mass_of_a_set)
test_excess_by_distance = check(memorising.excess_by_distance, **few_draws)
test_memorising_mean_excess = check(memorising.memorising_mean_excess, **few_draws)
test_memorising_sharp_bound = check(memorising.memorising_sharp_bound, **few_draws)
test_sharp_bound_is_attained = check(memorising.sharp_bound_is_attained)
test_memorising_from_the_centre = check(memorising.memorising_from_the_centre, **few_draws)
test_memorising_tail = check(memorising.memorising_tail, **few_draws)
# The default errs at a point of mass 9/50, which 100 draws miss with probability just over δ.
rarely_seen = disputed_point("9/50", 1, 100, TINY, k=0)
test_memorising_with_high_probability = check(
    memorising.memorising_with_high_probability,
    control=scale_constant("C", "7/10", witness=rarely_seen),
    **few_draws,
)
