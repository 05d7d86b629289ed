"""Reductions to Theorem 2.1. `rates` is the module that states it, for finite or VC classes."""

from verified_rates.logic import empirical, function, smaller
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.powers import (
    cost_of_exponent,
    discount,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import (
    chow_risk_is_lq_risk,
    lq_risk_of_a_classifier,
)
from verified_rates.theory.setting import (
    QUARTER,
    F,
    T,
    best,
    chow_risk,
    f,
    g,
    k,
    lq_risk,
    midpoint,
    mu,
    own_midpoint,
    p,
    q,
)

LQ_AS_CHOW = [cost_of_exponent, chow_risk_is_lq_risk, lq_risk_of_a_classifier]


def aggregates_badly(rates, cost):
    """The bad event of Theorem 2.1 at this cost, for one pair f and g."""
    return function(p, rates.is_output(p) & rates.misses_the_fast_rate)(cost)


def aggregation_from_theorem(proof, rates):
    """Conclude Lemma 4.5: Algorithm 4.3 is Algorithm 2.3 at the cost 1/2 − p = 2^−q, by (20)."""
    proof.use(cost_of_exponent)
    looser = proof.have(rates.fast_bound(discount) <= rates.lq_bound)

    def as_chow(law, rule, level):
        proof.use(chow_risk_is_lq_risk, mu=law, p=level, rho=rule)
        return proof.have(lq_risk(law, q, rule) == chow_risk(law, level, rule))

    looks = as_chow(empirical(T), midpoint(F(k), F(g)), smaller(discount, QUARTER))
    risks = [as_chow(mu, own_midpoint, discount), proof.use(lq_risk_of_a_classifier, phi=F(best))]
    with proof.on_good_event(proof.use(rates.abstaining_fast_rate, p=discount)):
        facts = [proof.have(rates.is_aggregate), proof.for_all(k, looks)]
        permitted = proof.have(rates.is_output(discount), facts)
        proof.there_is(
            [g, f], proof.have(aggregates_badly(rates, discount), [permitted, *risks, looser])
        )
    proof.conclude()
