"""The majority vote, and Algorithm 3.3."""

from verified_rates import check
from verified_rates.checking import drop_hypothesis
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import voting
from verified_rates.theory.specifications import c

test_vote_rate = check(voting.vote_rate, cases=54)
test_voting_replaces_abstaining = check(voting.voting_replaces_abstaining)
test_voting_fast_rate = check(voting.voting_fast_rate, cases=54)
test_voting_has_an_output = check(voting.voting_has_an_output, control=drop_hypothesis(c >= 0))
