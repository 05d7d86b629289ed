"""The majority vote, and Algorithm 3.3."""

from functools import partial

from verified_rates import check
from verified_rates.checking import drop_hypothesis
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    check_pinned,
    constants,
    often_abstains,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import voting
from verified_rates.theory.specifications import c

one_point = partial(constants, "13/20", 360, h="3/10", D=1, unsure=[True])

test_vote_rate = check_pinned(voting.vote_rate, one_point, "3/4")
test_voting_replaces_abstaining = check(voting.voting_replaces_abstaining)
test_voting_fast_rate = check_pinned(voting.voting_fast_rate, often_abstains, "1/10")
test_voting_has_an_output = check(voting.voting_has_an_output, control=drop_hypothesis(c >= 0))
