"""Each standard result serves, by its id, in one step of someone else's proof."""

import pytest

from verified_rates import Claim, lookup
from verified_rates.tactics import Proof

ROWS = """
    jensen holder paley_zygmund gibbs data_processing kl_product donsker_varadhan pinsker
    bretagnolle_huber fano hoeffding.independent bennett chernoff_kl empirical_bernstein
    subgaussian_max mcdiarmid efron_stein entropy_subadditive talagrand azuma freedman ville
    contraction rademacher_bound dudley pac_bayes.catoni pac_bayes.mcallester pac_bayes.kl stability
    compression no_free_lunch hedge halving perceptron online_to_batch
"""


@pytest.mark.parametrize("name", ROWS.split())
def test_a_row_is_used_by_its_id(name):
    row = lookup(f"lib.{name}")
    assert row.expect == "proved"
    assert row.title
    mine = Claim("mine", given=row.given, then=row.then)
    proof = Proof(mine, mine.given, mine.then, [row])
    proof.conclude([row.id])
    assert len(proof.conclusion.cited) == 1
