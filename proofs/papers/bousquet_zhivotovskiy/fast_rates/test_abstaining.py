"""Theorem 2.1, and what follows from it by a change of parameter."""

from verified_rates import prove
from verified_rates.logic import empirical, smaller, term
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import g_is_a_member
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.outputs import two_choices
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.reductions import (
    LQ_AS_CHOW,
    aggregation_from_theorem,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy import fast_rates as rates
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import (
    chow_excess,
    fast_bound,
    is_output,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.setting import (
    QUARTER,
    F,
    S,
    T,
    alpha,
    chow_risk,
    delta,
    f,
    g,
    h,
    own_midpoint,
    p,
    proved_alpha,
)
from verified_rates.theory.specifications import abstaining_spec, almost_minimises, c


def same_outputs(proof, cost, other):
    """Two costs that agree once clamped at 1/4 permit the same outputs."""
    return proof.have(is_output(cost) == is_output(other))


@prove(
    rates.fast_rate_failure,
    using=[
        events.shares_of_failure,
        events.both_halves_are_likely_good,
        rates.fast_rate_on_good_events,
        midpoint_risk,
    ],
)
def test_fast_rate_failure(proof):
    clamped = smaller(p, QUARTER)
    proof.use(events.shares_of_failure)
    with proof.on_good_event(proof.use(events.both_halves_are_likely_good, p=clamped)):
        proof.have(is_output(clamped), [same_outputs(proof, p, clamped)])
        proof.use(rates.fast_rate_on_good_events, alpha=proved_alpha, p=clamped)
        for cost in (p, clamped):
            proof.use(midpoint_risk, p=cost, phi=F(f), psi=F(g))
        proof.chain(chow_excess(p)).le(chow_excess(clamped)).le(fast_bound(p)).end()
    proof.conclude()


@prove(rates.abstaining_fast_rate, using=[rates.fast_rate_failure])
def test_abstaining_fast_rate(proof):
    failure = proof.use(rates.fast_rate_failure)
    proof.have(delta / 2 + delta**2 / 8 <= delta, name="the shares of failure add up")
    proof.conclude([failure])


THEOREM = [rates.abstaining_fast_rate, events.shares_of_failure]


@prove(rates.quarter_serves_large_p, using=THEOREM)
def test_quarter_serves_large_p(proof):
    proof.use(events.shares_of_failure)
    with proof.on_good_event(proof.use(rates.abstaining_fast_rate)):
        proof.have(is_output(p), [same_outputs(proof, term(QUARTER), p)])
    proof.conclude()


@prove(rates.fast_rate_at_half_the_margin, using=THEOREM)
def test_fast_rate_at_half_the_margin(proof):
    proof.use(events.shares_of_failure)
    proof.conclude([proof.rarer_than(proof.use(rates.abstaining_fast_rate, p=h / 2))])


@prove(rates.aggregation_fast_rate, using=[*THEOREM, *LQ_AS_CHOW])
def test_aggregation_fast_rate(proof):
    proof.use(events.shares_of_failure)
    aggregation_from_theorem(proof, rates)


@prove(rates.abstaining_has_an_output)
def test_abstaining_has_an_output(proof):
    is_member = almost_minimises(F, S, c, alpha, g, f)
    looks = chow_risk(empirical(T), smaller(p, QUARTER), own_midpoint)
    spec = abstaining_spec(F, S, T, p, c, alpha, g, f)
    two_choices(proof, spec, is_member, looks, [g_is_a_member(proof, c, alpha)])
