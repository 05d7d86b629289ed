"""The Bayes rule, Chow's rule and Massart's margin."""

from verified_rates import check, refute
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks import bayes_rule

test_mean_by_points = check(bayes_rule.mean_by_points)
test_excess_over_bayes = check(bayes_rule.excess_over_bayes)
test_bayes_minimises_risk = check(bayes_rule.bayes_minimises_risk)
# One point with a fair label: the Bayes rule says 1, and saying 0 is as good.
test_well_specified_as_printed = refute(
    bayes_rule.well_specified_as_printed, witness={"mu": ["1/2", "1/2"], "F": [[0]]}
)
test_zero_approximation_error = check(bayes_rule.zero_approximation_error)
test_chow_rule_minimises = check(bayes_rule.chow_rule_minimises)
test_margin_is_the_smallest = refute(
    bayes_rule.margin_is_the_smallest, witness={"mu": [0, 1], "h": 0}
)
test_margin_is_the_largest = check(bayes_rule.margin_is_the_largest)
test_margin_at_most_one = check(bayes_rule.margin_at_most_one)
test_bayes_error_at_a_point = check(bayes_rule.bayes_error_at_a_point)
test_margin_bounds_distance = check(bayes_rule.margin_bounds_distance)
test_agrees_on_the_support = check(bayes_rule.agrees_on_the_support)
test_massart_gives_bernstein = check(bayes_rule.massart_gives_bernstein)
