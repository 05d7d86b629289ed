"""Single steps of the proofs of Lemmas 4.1, 4.2 and 4.5."""

from verified_rates import check
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import inferences

test_root_bound = check(inferences.root_bound)
test_excess_loss_splits = check(inferences.excess_loss_splits)
test_localised_displays_combine = check(inferences.localised_displays_combine)
test_gain_is_bounded = check(inferences.gain_is_bounded)
