"""The memorising learner."""

from verified_rates import check
from verified_rates.checking import scale_constant
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import memorising

test_labels_are_deterministic = check(memorising.labels_are_deterministic)
test_mean_risk_of_memorising = check(memorising.mean_risk_of_memorising)
test_unseen_mass_is_below_its_tangent = check(memorising.unseen_mass_is_below_its_tangent)
test_unseen_mass_of_a_set = check(memorising.unseen_mass_of_a_set)
test_excess_by_distance = check(memorising.excess_by_distance)
test_memorising_mean_excess = check(memorising.memorising_mean_excess)
test_memorising_sharp_bound = check(memorising.memorising_sharp_bound)
test_sharp_bound_is_attained = check(memorising.sharp_bound_is_attained)
test_memorising_from_the_centre = check(memorising.memorising_from_the_centre)
test_memorising_tail = check(memorising.memorising_tail)
test_memorising_with_high_probability = check(
    memorising.memorising_with_high_probability, control=scale_constant("C", "1/2")
)
