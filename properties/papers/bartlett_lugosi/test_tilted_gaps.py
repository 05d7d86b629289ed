"""The deviation bound for every n and its steps, evaluated exactly."""

from verified_rates import check
from verified_rates.theory.papers.bartlett_lugosi import tilted_gaps

test_tilted_gap_of_one_function = check(tilted_gaps.tilted_gap_of_one_function)
test_tilted_gap_on_a_cover = check(tilted_gaps.tilted_gap_on_a_cover, cases=25)
test_tilted_gap_of_the_class = check(tilted_gaps.tilted_gap_of_the_class, cases=15)
test_excess_rarely_falls_short = check(tilted_gaps.excess_rarely_falls_short, cases=30)
