"""Packings, nets and partial classes."""

from verified_rates import check
from verified_rates.theory.combinatorics import nets, packings, partial_classes
from verified_rates.theory.combinatorics.counting import large_sets_have_room
from verified_rates.theory.combinatorics.shattering import growth_is_at_least_one

test_packings = [
    check(claim, cases=15)
    for claim in (
        packings.few_edges,
        packings.haussler,
        packings.haussler_as_a_power,
        nets.largest_packing_is_a_net,
        nets.few_in_each_window,
        partial_classes.conflicting_functions_are_few,
        large_sets_have_room,
        growth_is_at_least_one,
    )
]
apart = {"close": [[1, 0], [0, 1]], "mu": ["1/4", "1/4", "1/2"], "c": "1/4"}
spikes = [[1, 0, 0], [0, 1, 0]]
test_union_over_a_net = check(
    nets.union_over_a_net, examples=[{**apart, "value": spikes, "envelope": spikes}], cases=15
)
