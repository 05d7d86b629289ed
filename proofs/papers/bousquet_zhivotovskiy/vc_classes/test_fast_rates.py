"""Theorem 2.1 and Lemma 4.5 for a VC class, on two typical halves.

As in Section 4.2 of the paper: f* and ĝ are in F̂ (Lemma 4.4), a midpoint gains the distance
between its ends (29), and the second half picks a midpoint nearly as good as that of f* and ĝ.
"""

from fractions import Fraction
from itertools import zip_longest

from verified_rates import prove
from verified_rates.logic import all_of, empirical, implies, reals, smaller
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import (
    a,
    d_f,
    d_g,
    u,
    v,
    w,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.reductions import (
    LQ_AS_CHOW,
    aggregation_from_theorem,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.risks.distances import symmetric, triangle
from verified_rates.proofs.papers.bousquet_zhivotovskiy.vc_classes.members import (
    about_vc_members,
    member_bounds,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.vc_classes.typical import TYPICAL
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import chow_excess
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import fast_rates as rates
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    best_is_a_member,
    members_are_good,
    vc_c,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.fast_rates import C
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    RATIO,
    is_typical,
    localised,
    paper_alpha,
)
from verified_rates.theory.setting import (
    QUARTER,
    F,
    S,
    T,
    alpha,
    best,
    best_midpoint,
    chow_risk,
    distance,
    excess,
    f,
    g,
    mu,
    own_midpoint,
    p,
    radius,
)

e, r = reals("e r")


def linear_bounds(au, av, aw, aa, ru, rv, rw, rate):
    """What is known of the excess e, in terms of αu, αv, αw, α², ru², rv², rw² and α²/r."""
    slope, offset = Fraction(20, 3), Fraction(221, 10)
    # A tangent to each square, taken near the worst case: r·(u, v, w)/α ≈ (8.3, 4.9, 6.7).
    tangents = [(au, ru, "8.3"), (av, rv, "4.7"), (av, rv, "5"), (aw, rw, "6.74")]
    return [
        d_g <= slope * av + offset * aa,
        d_f <= slope * au + offset * aa + vc_c * (aw + (1 + RATIO) * aa),
        e == (d_f + d_g) / 2 - rw,
        e <= d_g / 2 - rv + (slope * au + offset * aa) / 2 + RATIO * (av + aw + RATIO * aa) / 4,
        ru <= rv + rw,
        (aa >= 0) & (4 * aa <= rate),
        *(
            2 * Fraction(at) * line <= square + Fraction(at) ** 2 * rate
            for line, square, at in tangents
        ),
    ]


def final_inequality(proof):
    """The two bounds on the output's excess e, at the cost r, cannot both exceed Cα²/r."""
    names = "au av aw aa ru rv rw rate"
    products = (a * u, a * v, a * w, a**2, r * u**2, r * v**2, r * w**2, a**2 / r)
    unknowns = reals(names)
    linear = implies(all_of(*linear_bounds(*unknowns)), e <= C * unknowns[-1])
    worst_case = proof.have(linear, only=[], name="the worst case")
    signs, sides = all_of(a > 0, v >= 0, w >= 0, r > 0, r <= QUARTER), u**2 <= v**2 + w**2
    exactly = e == (d_f + d_g) / 2 - r * w**2
    drifts = RATIO * a * (v + w + RATIO * a)
    second_half = e <= d_g / 2 - r * v**2 + localised(a, u) / 2 + r * drifts
    with proof.assuming(all_of(member_bounds, signs, sides, exactly, second_half)):
        sources = [member_bounds, member_bounds, exactly, second_half & signs, sides & signs]
        facts = [
            proof.have(need, only=[proof.have(source)])
            for need, source in zip_longest(linear_bounds(*products), sources, fillvalue=signs)
        ]
        return proof.use(worst_case, only=facts, **dict(zip(names.split(), products, strict=True)))


def second_half_bound(proof, cost):
    """The output looks no worse than f*'s midpoint on the second half, and so it nearly is."""
    seen, slack = empirical(T), localised(alpha, radius(mu, f, best))
    proof.use(best_is_a_member)
    own, rival = (chow_risk(seen, cost, each) for each in (own_midpoint, best_midpoint))
    looks_best = proof.have(own <= rival, name="the output looks best")
    gains = [proof.use(midpoint_risk, mu=seen, p=cost, phi=F(end), psi=F(g)) for end in (f, best)]
    ratios = [
        proof.use(typical_samples.distances_are_close, S=T, f=one, g=other)
        for one, other in ((f, g), (g, best))
    ]
    seen_gap, gap = (distance(law, F(f), F(g)) - distance(law, F(g), F(best)) for law in (seen, mu))
    drifts = RATIO * alpha * (radius(mu, g, best) + radius(mu, f, g) + RATIO * alpha)
    reach = proof.have(alpha * radius(seen, f, g) <= alpha * (radius(mu, f, g) + RATIO * alpha))
    close = proof.have(
        seen_gap <= gap + drifts, [reach, *ratios], name="Lemma 4.1 for the distances"
    )
    return (
        proof.chain(excess(mu, f), name="the second half")
        .le(excess(seen, f) + slack, [proof.use(typical_samples.excesses_are_close, S=T)])
        .le(2 * cost * seen_gap + slack, [looks_best, *gains, symmetric(proof, seen, best, g)])
        .le(2 * cost * (gap + drifts) + slack, [close])
        .end()
    )


@prove(
    rates.fast_rate_on_typical_halves,
    using=[
        typical_samples.distances_are_close,
        typical_samples.excesses_are_close,
        best_is_a_member,
        members_are_good,
        midpoint_risk,
    ],
)
def test_fast_rate_on_typical_halves(proof):
    cost = smaller(p, QUARTER)
    gains = [proof.use(midpoint_risk, p=each, phi=F(f), psi=F(g)) for each in (cost, p)]
    second_half_bound(proof, cost)
    triangle(proof, f, g, best)
    symmetric(proof, mu, best, g)
    fast = about_vc_members(proof, final_inequality(proof), alpha, e=chow_excess(cost), r=cost)
    proof.chain(chow_excess(p)).le(chow_excess(cost), gains).le(C * alpha**2 / cost, [fast]).end()
    proof.conclude()


@prove(rates.fast_rate_failure, using=[*TYPICAL, rates.fast_rate_on_typical_halves])
def test_fast_rate_failure(proof):
    proof.use(typical_samples.alpha_is_large)
    with proof.on_good_event(is_typical(S, paper_alpha), is_typical(T, paper_alpha)):
        proof.use(rates.fast_rate_on_typical_halves, alpha=paper_alpha)
    proof.conclude([typical_samples.samples_are_typical])


@prove(rates.abstaining_fast_rate, using=[rates.fast_rate_failure])
def test_abstaining_fast_rate(proof):
    proof.conclude([rates.fast_rate_failure])


@prove(
    rates.aggregation_fast_rate,
    using=[rates.abstaining_fast_rate, typical_samples.alpha_is_large, *LQ_AS_CHOW],
)
def test_aggregation_fast_rate(proof):
    proof.use(typical_samples.alpha_is_large)
    aggregation_from_theorem(proof, rates)
