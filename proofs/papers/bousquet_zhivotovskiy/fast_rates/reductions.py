"""Reductions to Theorem 2.1. `rates` is the module that states it, for finite or VC classes."""

from verified_rates.logic import Pr, all_of, empirical, exists, function, smaller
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
    S,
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


def from_theorem(proof, rates, cost, is_bad, translate, by=()):
    """Conclude from Theorem 2.1 at this cost. `translate` turns is_bad into its bad event."""
    both = {S: mu, T: mu}
    bad_there = aggregates_badly(rates, cost)
    with proof.assuming(is_bad, some=[g, f]) as bad:
        there = proof.there_is([g, f], proof.have(bad_there, only=[bad, *translate()]))
    contained = Pr(both, exists([g, f], is_bad)) <= Pr(both, exists([g, f], bad_there))
    inclusion = proof.pointwise(contained, both, only=[there], name="Theorem 2.1's bad event")
    proof.conclude(only=[inclusion, proof.use(rates.abstaining_fast_rate, by, p=cost)])


def aggregation_from_theorem(proof, rates, positive_level):
    """Conclude Lemma 4.5: Algorithm 4.3 is Algorithm 2.3 at the cost 1/2 − p = 2^−q."""
    cost = proof.use(cost_of_exponent)
    in_range = proof.have(all_of(q > 1, discount > 0, discount <= QUARTER), [cost])

    def as_chow(law, rule, level):
        same = proof.use(chow_risk_is_lq_risk, [in_range], mu=law, p=level, rho=rule)
        return proof.have(lq_risk(law, q, rule) == chow_risk(law, level, rule), only=[same])

    clamped = smaller(discount, QUARTER)
    looks = proof.for_all([k, g], as_chow(empirical(T), midpoint(F(k), F(g)), clamped))
    risks = [as_chow(mu, own_midpoint, discount), proof.use(lq_risk_of_a_classifier, phi=F(best))]

    def translate():
        looser = proof.have(
            rates.fast_bound(discount) <= rates.lq_bound, only=[positive_level, cost, in_range]
        )
        rivals = proof.for_all(k, proof.instance(looks, k, g))
        aggregate = proof.have(rates.is_aggregate)
        return [looser, proof.have(rates.is_output(discount), only=[aggregate, rivals]), *risks]

    is_bad = rates.is_aggregate & rates.misses_the_lq_rate
    from_theorem(proof, rates, discount, is_bad, translate, [in_range])
