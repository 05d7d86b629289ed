"""The deviation bound for every n and its steps, evaluated exactly."""

from hypothesis import strategies as st

from verified_rates import check
from verified_rates.properties.papers.bartlett_lugosi.cases import at_scale, faster_decay, one_coin
from verified_rates.theory.papers.bartlett_lugosi import tilted_gaps

tilts = st.sampled_from(["1/10", "1/4", "1/2"])

test_tilted_gap_of_one_function = check(tilted_gaps.tilted_gap_of_one_function)
test_tilted_gap_on_a_cover = check(tilted_gaps.tilted_gap_on_a_cover, sizes={"I": (1, 4)}, cases=25)
test_tilted_gap_of_the_class = check(
    tilted_gaps.tilted_gap_of_the_class,
    strategy=at_scale([1, 2], r=["1/100", "1/10"]),
    values={"m": tilts},
    cases=15,
)
test_excess_rarely_falls_short = check(
    tilted_gaps.excess_rarely_falls_short,
    strategy=at_scale([4, 5, 6], r=["1/100", "1/10"], w=["1/5", "1/3"]),
    values={"m": tilts},
    control=faster_decay(4, one_coin(2000, "1/10", phi=[0, 0], r="1/10000", m="1/5", w="3/1000")),
    cases=30,
)
