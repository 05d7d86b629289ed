"""Hypothesis finds each fault again, without its pinned witness.

bz.lem4.2.combine is not here: it quantifies over the reals, and the kernel disproves it.
"""

from fractions import Fraction

from hypothesis import strategies as st

from verified_rates import check, lookup


def found(claim_id, **options):
    return check(lookup(claim_id), cases=500, **options)


test_found_anywhere = [
    found(claim_id)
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
        "bl.thm2.condition",
    )
]

tenths = st.integers(0, 10).map(lambda k: Fraction(k, 10))
one_function = st.tuples(tenths, tenths).map(lambda row: {"F": [row], "centre": [row]})
near_ties = st.integers(501, 505).map(lambda k: [Fraction(k, 1000), 0, 1 - Fraction(k, 1000), 0])
ONE_DRAW = {"H": 1, "I": 1, "Z": 2}

test_found_near_their_faults = [
    found(
        "bz.eq37",
        sizes={"I": (192, 220), "X": 2},
        values={
            "mu": near_ties,
            "A": [1, 1],
            "net": [0, 1, 1, 0],
            "epsilon": "1/2",
            "delta": "3/8",
        },
    ),
    found("bz.eq44", sizes={"H": 2, "I": (20, 40), "X": 1}, values={"s": 1, "mu": [1, 0]}),
    found(
        "bl.thm1.step2",
        sizes=ONE_DRAW,
        values={"F": [[0, "3/5"]], "gamma": 1, "epsilon": "1/10"},
        strategy=st.tuples(tenths, tenths).map(lambda row: {"centre": [row]}),
    ),
    found(
        "bl.thm1.step3",
        sizes=ONE_DRAW,
        strategy=one_function,
        values={"gamma": 1, "epsilon": 2, "S": [0], "T": [1]},
    ),
    found("bl.thm2.selection", sizes={"H": 2, "I": 1, "Z": 2}, values={"epsilon": "1/10"}),
    found(
        "bl.thm2.sample_size",
        sizes={"H": 2, "I": (100, 130), "Z": 1},
        values={"epsilon": "1/2", "delta": "1/4"},
    ),
]
