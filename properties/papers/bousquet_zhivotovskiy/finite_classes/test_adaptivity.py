"""Propositions 2.4 and 2.6."""

from verified_rates.properties.papers.bousquet_zhivotovskiy.finite_classes.cases import (
    check_on_one_point,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import adaptivity

test_guessing_has_the_slow_rate = check_on_one_point(
    adaptivity.guessing_has_the_slow_rate, "39/50", "2/5"
)
test_guessing_has_the_bernstein_rate = check_on_one_point(
    adaptivity.guessing_has_the_bernstein_rate, "4/5", "1/4", cases=20
)
test_abstentions_are_rare = check_on_one_point(
    adaptivity.abstentions_are_rare, "4/5", "1/4", cases=20
)
