"""The search finds each fault again, without its pinned witness.

bz.lem4.2.combine is not here: it quantifies over the reals, and the kernel disproves it.
"""

from verified_rates import check, lookup

test_found_unaided = [
    check(lookup(claim_id))
    for claim_id in (
        "bz.well_specified",
        "bz.eq6",
        "bz.lem4.5.taylor",
        "bz.lem4.5.diameter",
        "bz.prop3.10.count",
        "bz.def3.5.closed",
        "bz.eq39",
        "bz.eq42",
        "bz.eq42.signs_only",
        "bz.eq44",
        "bz.eq37",
        "bl.thm1.step2",
        "bl.thm1.step3",
        "bl.thm2.condition",
        "bl.thm2.selection",
        "bl.thm2.sample_size",
    )
]
