"""The search finds each fault again, without its pinned witness.

bz.lem4.2.combine is not here: it quantifies over the reals, and the kernel disproves it.
"""

from fractions import Fraction

from hypothesis import strategies as st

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
        "bl.thm2.selection",
    )
]

tenths = st.integers(0, 10).map(lambda k: Fraction(k, 10))
# These fail only in a narrow region, or take seconds to find, so the search is told where to look.
test_found_near_their_faults = [
    check(
        lookup("bz.eq37"),
        sizes={"I": (192, 220), "X": 2},
        values={"A": [1, 1], "net": [0, 1, 1, 0], "epsilon": "1/2", "delta": "3/8"},
    ),
    check(
        lookup("bl.thm1.step2"),
        sizes={"H": 1, "I": 1, "Z": 2},
        values={"F": [[0, "3/5"]], "gamma": 1, "epsilon": "1/10"},
        strategy=st.tuples(tenths, tenths).map(lambda row: {"centre": [row]}),
        cases=500,
    ),
    check(lookup("bl.thm1.step3"), sizes={"H": 1, "I": 1, "Z": 2}),
    check(lookup("bl.thm2.condition"), sizes={"H": 2, "Z": 1}),
    check(lookup("bl.thm2.sample_size"), sizes={"H": 2, "Z": 1}),
]
