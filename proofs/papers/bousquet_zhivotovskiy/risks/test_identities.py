"""The identities between risks hold example by example."""

from verified_rates import prove
from verified_rates.logic import exp, log, reals, term
from verified_rates.tactics.lemmas import analysis
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks import identities
from verified_rates.theory.setting import (
    HALF,
    QUARTER,
    chow_risk,
    lq_risk,
    mu,
    p,
    q,
    rho,
    z,
)

a, b, y = reals("a b y")


test_chow_risk_falls = prove(identities.chow_risk_falls)


test_midpoint_risk = prove(identities.midpoint_risk)


test_lq_risk_of_a_classifier = prove(identities.lq_risk_of_a_classifier)


@prove(identities.chow_risk_is_lq_risk)
def test_chow_risk_is_lq_risk(proof):
    reciprocal = proof.have(log(HALF) == -log(2), [analysis.log_of_product(HALF, 2)])
    proof.have(term(HALF) ** q == HALF - p, [reciprocal], name="Answering 1/2 costs 2^−q")
    proof.pointwise(chow_risk(mu, p, rho) == lq_risk(mu, q, rho), {z: mu})
    exponent, _ = proof.solve(exp(-q * log(2)) == HALF - p, q)
    proof.have(q == exponent, name="q in terms of p")
    logarithms = [analysis.log_of_product(HALF, HALF)]
    proof.have(
        (p >= 0) & (p <= QUARTER) == (exponent >= 1) & (exponent <= 2),
        logarithms,
        name="It rises from 1 to 2 as p goes from 0 to 1/4",
    )
    proof.conclude()
