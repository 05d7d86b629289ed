"""Algorithm 4.3 has an output: some ERM, and the best-looking midpoint with it."""

from verified_rates import prove
from verified_rates.logic import (
    empirical,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import g_is_a_member
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.outputs import two_choices
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import aggregation_has_an_output
from verified_rates.theory.setting import F, S, T, alpha, f, g, lq_risk, own_midpoint, q
from verified_rates.theory.specifications import aggregation_spec, almost_minimises, c


@prove(aggregation_has_an_output)
def test_aggregation_has_an_output(proof):
    is_member, looks = (
        almost_minimises(F, S, c, alpha, g, f),
        lq_risk(empirical(T), q, own_midpoint),
    )
    spec = aggregation_spec(F, S, T, q, c, alpha, g, f)
    two_choices(proof, spec, is_member, looks, [g_is_a_member(proof, c, alpha)])
