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
        nets.union_over_a_net,
        nets.few_in_each_window,
        partial_classes.conflicting_functions_are_few,
        large_sets_have_room,
        growth_is_at_least_one,
    )
]
