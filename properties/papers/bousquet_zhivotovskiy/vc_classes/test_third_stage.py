"""Algorithms 3.3 and 3.8 on a VC class."""

from functools import partial

from verified_rates import check
from verified_rates.checking import problem_values
from verified_rates.properties.papers.bousquet_zhivotovskiy.deterministic_labels.cases import (
    BOTH_ERR,
    light_point,
    smallest_nets,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    check_pinned,
    constants,
    often_abstains,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.vc_classes.cases import (
    pinned,
    with_a_poor_net,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import third_stage
from verified_rates.theory.setting import I

test_voting = [
    pinned(
        claim,
        partial(often_abstains, d=1),
        "1/150",
        examples=[constants("3/4", 10000, "1/10", d=1, h="1/2")],
    )
    for claim in (
        third_stage.voting_fast_rate,
        third_stage.voting_under_any_noise,
        third_stage.voting_with_early_ties,
        third_stage.voting_on_sparse_classes,
    )
]
test_sparse_classes_are_small = check(third_stage.sparse_classes_are_small)
test_voting_is_no_worse_than_memorising = check(third_stage.voting_is_no_worse_than_memorising)

both_err = {**problem_values(BOTH_ERR), I: 4000, "d": 1, "delta": "1/10", "nets": smallest_nets}
test_net_erm_with_early_ties = check_pinned(
    third_stage.net_erm_with_early_ties,
    partial(light_point, d=1),
    "1/300",
    examples=[both_err],
    cases=0,
)
test_net_erm_fast_rate = check(
    third_stage.net_erm_fast_rate, examples=[both_err], control=with_a_poor_net(best=0), cases=0
)
