"""The VC dimensions and growth functions of Appendix A's classes."""

from verified_rates import check, exhaust
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics import derived_classes
from verified_rates.theory.setting import F, X

test_reading_keeps_the_dimension = check(derived_classes.reading_keeps_the_dimension)
test_reading_keeps_the_growth = check(derived_classes.reading_keeps_the_growth)
test_traces_of_disagreements = check(derived_classes.traces_of_disagreements)
test_growth_of_derived_classes = check(derived_classes.growth_of_derived_classes, sizes={X: (1, 2)})
test_dimension_of_derived_classes = check(
    derived_classes.dimension_of_derived_classes, sizes={X: (1, 2)}
)
test_derived_dimension_on_every_class = exhaust(
    derived_classes.dimension_of_derived_classes, sizes={X: 2}, as_set=F
)
