"""The combinatorial diameter."""

from verified_rates import check, exhaust
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics import diameter
from verified_rates.theory.setting import F, X

test_disagreements_le_diameter = check(diameter.disagreements_le_diameter)
test_abstention_count_le_diameter = check(diameter.abstention_count_le_diameter)
test_abstentions_on_every_class = exhaust(
    diameter.abstention_count_le_diameter, sizes={X: 3}, as_set=F
)
test_vc_dimension_le_diameter = check(diameter.vc_dimension_le_diameter)
test_vc_dimension_on_every_class = exhaust(
    diameter.vc_dimension_le_diameter, sizes={X: 3}, as_set=F
)
test_at_most_d_ones = check(diameter.at_most_d_ones, cases=20)
