"""Subclasses and merged points."""

from verified_rates import check
from verified_rates.theory.papers.bousquet_zhivotovskiy import transfer

SMALL = {"sizes": {"I": (1, 4), "X": (1, 3)}, "values": {"q": 2}, "cases": 15}

test_subclasses_permit_the_same = check(transfer.subclasses_permit_the_same, **SMALL)
test_merging_changes_nothing = check(transfer.merging_changes_nothing, **SMALL)
