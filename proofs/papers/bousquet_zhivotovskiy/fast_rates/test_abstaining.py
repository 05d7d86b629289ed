"""Theorem 2.1, and what follows from it by a change of parameter."""

from verified_rates import prove
from verified_rates.logic import Pr, empirical, exists, function, is_distribution, smaller, term
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import g_is_a_member
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.outputs import two_choices
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.reductions import (
    LQ_AS_CHOW,
    aggregation_from_theorem,
    from_theorem,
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
    HALF,
    QUARTER,
    F,
    S,
    T,
    alpha,
    alpha_squared,
    chow_risk,
    f,
    g,
    h,
    mu,
    own_midpoint,
    p,
    proved_alpha,
)
from verified_rates.theory.specifications import abstaining_spec, almost_minimises, c

both = {S: mu, T: mu}


def same_outputs(proof, cost, other):
    """Two costs that agree once clamped at 1/4 permit the same outputs."""
    clamps = proof.have(smaller(cost, QUARTER) == smaller(other, QUARTER))
    return proof.have(is_output(cost) == is_output(other), only=[clamps])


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
    shares = proof.use(events.shares_of_failure)
    in_range = proof.have((clamped > 0) & (clamped <= QUARTER))
    is_good = function(p, events.both_halves_are_good)(clamped)
    is_bad = is_output(p) & rates.misses_the_fast_rate
    with proof.assuming(is_good), proof.assuming(is_bad, some=[g, f]) as bad:
        same = same_outputs(proof, p, clamped)
        g4 = proof.instance(proof.have(is_good.args[1]), f, g)
        permitted = proof.have(is_output(clamped), only=[same, proof.have(is_output(p))])
        facts = [shares, g4, permitted, in_range]
        fast = proof.use(rates.fast_rate_on_good_events, facts, alpha=proved_alpha, p=clamped)
        costs = [proof.use(midpoint_risk, p=cost, phi=F(f), psi=F(g)) for cost in (p, clamped)]
        known = proof.have(is_distribution(mu) & (p > 0))
        cheaper = proof.have(chow_excess(p) <= chow_excess(clamped), only=[*costs, known])
        misses = proof.have(rates.misses_the_fast_rate, only=[bad])
        absurd = proof.have(False, only=[misses, fast, cheaper, shares])
    contained = Pr(both, exists([g, f], is_bad)) <= Pr(both, ~is_good)
    inclusion = proof.pointwise(contained, both, only=[absurd], name="a good event fails")
    proof.conclude(only=[inclusion, proof.use(events.both_halves_are_likely_good, p=clamped)])


@prove(rates.abstaining_fast_rate, using=[rates.fast_rate_failure])
def test_abstaining_fast_rate(proof):
    proof.conclude([proof.use(rates.fast_rate_failure)])


def positive_level(proof):
    return proof.have(alpha_squared > 0, [proof.use(events.shares_of_failure)])


THEOREM = [rates.abstaining_fast_rate, events.shares_of_failure]


@prove(rates.quarter_serves_large_p, using=THEOREM)
def test_quarter_serves_large_p(proof):
    def translate():
        looser = proof.have(fast_bound(p) <= rates.large_p_bound, only=[level, in_range])
        return [looser, same_outputs(proof, term(QUARTER), p)]

    level = positive_level(proof)
    in_range = proof.have((p > QUARTER) & (p <= HALF))
    is_bad = is_output(term(QUARTER)) & (chow_excess(p) > rates.large_p_bound)
    from_theorem(proof, rates, p, is_bad, translate)


@prove(rates.fast_rate_at_half_the_margin, using=THEOREM)
def test_fast_rate_at_half_the_margin(proof):
    def translate():
        return [proof.have(fast_bound(h / 2) <= rates.half_margin_bound, only=[level, in_range])]

    level = positive_level(proof)
    in_range = proof.have((h > 0) & (h <= 1))
    is_bad = is_output(h / 2) & (chow_excess(h / 2) > rates.half_margin_bound)
    from_theorem(proof, rates, h / 2, is_bad, translate)


@prove(rates.aggregation_fast_rate, using=[*THEOREM, *LQ_AS_CHOW])
def test_aggregation_fast_rate(proof):
    aggregation_from_theorem(proof, rates, positive_level(proof))


@prove(rates.abstaining_has_an_output)
def test_abstaining_has_an_output(proof):
    is_member = almost_minimises(F, S, c, alpha, g, f)
    looks = chow_risk(empirical(T), smaller(p, QUARTER), own_midpoint)
    spec = abstaining_spec(F, S, T, p, c, alpha, g, f)
    two_choices(proof, spec, is_member, looks, [g_is_a_member(proof, c, alpha)])
