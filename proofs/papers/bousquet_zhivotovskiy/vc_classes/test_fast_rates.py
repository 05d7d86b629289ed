"""Theorem 2.1 and Lemma 4.5 for a VC class, on two typical halves."""

from fractions import Fraction
from itertools import zip_longest

from verified_rates import kernel, prove
from verified_rates.logic import (
    Pr,
    all_of,
    empirical,
    implies,
    indicator,
    is_distribution,
    reals,
    smaller,
)
from verified_rates.proofs.chances import only_outside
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
from verified_rates.proofs.papers.bousquet_zhivotovskiy.vc_classes.typical import (
    TYPICAL,
    positive_alpha,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import chow_excess
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import fast_rates as rates
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    best_is_a_member,
    members_are_good,
    vc_c,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.fast_rates import C, is_output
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

both = {S: mu, T: mu}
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


def second_half_bound(proof, cost, signs):
    """The output looks no worse than f*'s midpoint on the second half, and so it nearly is."""
    member, seen = proof.use(best_is_a_member), empirical(T)
    looks = [chow_risk(seen, cost, each) for each in (own_midpoint, best_midpoint)]
    facts = [proof.have(looks[0] <= looks[1], [member], name="the output looks best")]
    facts += [
        proof.use(midpoint_risk, mu=seen, p=cost, phi=F(index), psi=F(g)) for index in (f, best)
    ]
    facts += [proof.use(typical_samples.excesses_are_close, S=T), symmetric(proof, seen, best, g)]
    gaps = [distance(law, F(f), F(g)) - distance(law, F(g), F(best)) for law in (seen, mu)]
    drifts = RATIO * alpha * (radius(mu, g, best) + radius(mu, f, g) + RATIO * alpha)
    close = [
        proof.use(typical_samples.distances_are_close, S=T, f=one, g=other)
        for one, other in ((f, g), (g, best))
    ]
    times = proof.have(implies((r > 0) & (u <= v), r * u <= r * v), only=[])
    seen_radius, reach = radius(seen, f, g), radius(mu, f, g) + RATIO * alpha
    near = proof.use(times, only=[close[0], signs], r=alpha, u=seen_radius, v=reach)
    nearly = kernel.arithmetic(gaps[0] <= gaps[1] + drifts, [*close, near])
    facts.append(proof.use(times, only=[nearly, signs], r=cost, u=gaps[0], v=gaps[1] + drifts))
    bound = excess(mu, f) <= 2 * cost * (gaps[1] + drifts) + localised(alpha, radius(mu, f, best))
    return proof.have(bound, only=[kernel.arithmetic(bound, facts)], name="the second half")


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
    signs = proof.have(all_of(alpha > 0, cost > 0, cost <= QUARTER, cost <= p))
    risks = [proof.use(midpoint_risk, p=each, phi=F(f), psi=F(g)) for each in (cost, p)]
    facts = [
        signs,
        risks[0],
        second_half_bound(proof, cost, signs),
        triangle(proof, f, g, best),
        symmetric(proof, mu, best, g),
    ]
    fast = about_vc_members(
        proof, final_inequality(proof), alpha, facts, e=chow_excess(cost), r=cost
    )
    cheaper = proof.have(
        chow_excess(p) <= chow_excess(cost), only=[*risks, signs, proof.have(is_distribution(mu))]
    )
    proof.conclude(only=[fast, cheaper])


@prove(rates.fast_rate_failure, using=[*TYPICAL, rates.fast_rate_on_typical_halves])
def test_fast_rate_failure(proof):
    first, second = (is_typical(half, paper_alpha) for half in both)
    positive, likely = positive_alpha(proof), proof.use(typical_samples.samples_are_typical)

    def fast():
        return [proof.use(rates.fast_rate_on_typical_halves, [positive], alpha=paper_alpha)]

    is_bad = is_output(p) & rates.misses_the_fast_rate
    inclusion = only_outside(proof, first & second, both, is_bad, both, [g, f], fast)
    chance = Pr({T: mu}, ~second)
    given_first = proof.pointwise(
        Pr({T: mu}, ~(first & second)) <= indicator(~first) + chance, {T: mu}, only=[]
    )
    with proof.assuming(chance <= r) as rare:
        either = proof.pointwise(
            Pr(both, ~(first & second)) <= Pr({S: mu}, ~first) + r,
            {S: mu},
            only=[given_first, rare],
        )
    proof.conclude(only=[inclusion, proof.use(either, r=chance), likely])


@prove(rates.abstaining_fast_rate, using=[rates.fast_rate_failure])
def test_abstaining_fast_rate(proof):
    proof.conclude([proof.use(rates.fast_rate_failure)])


@prove(
    rates.aggregation_fast_rate,
    using=[rates.abstaining_fast_rate, typical_samples.alpha_is_large, *LQ_AS_CHOW],
)
def test_aggregation_fast_rate(proof):
    aggregation_from_theorem(proof, rates, positive_alpha(proof))
