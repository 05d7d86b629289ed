"""Bounds on real powers."""

from verified_rates import check, refute
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import powers

test_sandwich = check(powers.sandwich)
test_cost_of_exponent = check(powers.cost_of_exponent)
test_power_falls_with_exponent = check(powers.power_falls_with_exponent)
test_lq_loss_is_lipschitz = check(powers.lq_loss_is_lipschitz)
test_taylor_as_printed = refute(powers.taylor_as_printed, witness={"q": 2, "a": "-1/2", "b": "1/2"})
test_positive_power_above_its_tangent = check(powers.positive_power_above_its_tangent)
test_power_above_its_tangent = check(powers.power_above_its_tangent)
test_power_is_strongly_convex = check(powers.power_is_strongly_convex)
