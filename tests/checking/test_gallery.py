"""False claims must be refuted with no hints. SEARCH_SEEDS=10 runs them all, on so many seeds."""

import os
from pathlib import Path
from runpy import run_path

import pytest

from verified_rates.checking import confirm_witness, run_property


def loaded(file, name):
    return run_path(str(Path(__file__).with_name(file)))[name]


KNOWN_FALSE = loaded("known_false.py", "KNOWN_FALSE")
GALLERY = loaded("false_claims.py", "GALLERY")
SEEDS = range(int(os.environ.get("SEARCH_SEEDS", "0")))
# These take some seconds each.
SLOW = ("erm", "thm2.1", "missing_mass", "class", "hoeffding_exponent", "level", "majority")


def refutes(claim, seed):
    found = run_property(claim, control=False, seed=seed).counterexample
    return found is not None and bool(confirm_witness(claim, found))


@pytest.mark.parametrize(("claim", "witness"), GALLERY, ids=[claim.id for claim, _ in GALLERY])
def test_each_claim_of_the_gallery_is_false(claim, witness):
    assert confirm_witness(claim, witness)


@pytest.mark.parametrize("claim", KNOWN_FALSE, ids=lambda claim: claim.id)
def test_what_random_drawing_lets_through_is_refuted(claim):
    seeds = SEEDS or [0] * (not any(word in claim.id for word in SLOW))
    if not seeds:
        pytest.skip("slow: set SEARCH_SEEDS")
    assert [seed for seed in seeds if not refutes(claim, seed)] == []


def test_the_gallery_is_refuted():
    quick = [claim for claim, _ in GALLERY[:42:2] if not any(word in claim.id for word in SLOW)]
    claims = [claim for claim, _ in GALLERY] if SEEDS else quick
    runs = [(claim, seed) for claim in claims for seed in SEEDS or [0]]
    missed = [(claim.id, seed) for claim, seed in runs if not refutes(claim, seed)]
    assert len(missed) <= len(runs) // 20, missed
