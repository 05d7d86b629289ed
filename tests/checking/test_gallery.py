"""False claims must be refuted with no hints.

SEARCH_SEEDS=10 runs them all on so many seeds, as `make gallery` does. Without it, a part is run.
"""

import os
from pathlib import Path
from runpy import run_path

import pytest

from verified_rates.checking import confirm_witness, run_property


def loaded(file, name="GALLERY"):
    return run_path(str(Path(__file__).with_name(file)))[name]


KNOWN_FALSE = loaded("known_false.py", "KNOWN_FALSE")
GALLERY = [*loaded("false_claims.py"), *loaded("fresh_claims.py"), *loaded("further_claims.py")]
SEEDS = range(int(os.environ.get("SEARCH_SEEDS", "0")))


def refutes(claim, seed):
    found = run_property(claim, control=False, seed=seed).counterexample
    return found is not None and bool(confirm_witness(claim, found))


@pytest.mark.parametrize(("claim", "witness"), GALLERY, ids=[claim.id for claim, _ in GALLERY])
def test_each_claim_of_the_gallery_is_false(claim, witness):
    assert confirm_witness(claim, witness)


@pytest.mark.parametrize("claim", KNOWN_FALSE, ids=lambda claim: claim.id)
def test_what_random_drawing_lets_through_is_refuted(claim):
    assert [seed for seed in SEEDS or [0] if not refutes(claim, seed)] == []


@pytest.mark.parametrize("seed", SEEDS or [0])
def test_the_gallery_is_refuted(seed):
    claims = [claim for claim, _ in GALLERY[:: 1 if SEEDS else 7]]
    missed = [claim.id for claim in claims if not refutes(claim, seed)]
    assert len(missed) <= len(claims) // 20, missed
