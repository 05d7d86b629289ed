"""Theorem 2.1 and Lemma 4.5 for a VC class, on two typical halves.

As in Section 4.2 of the paper: f* and ĝ are in F̂ (Lemma 4.4), a midpoint gains the distance
between its ends (29), and the second half picks a midpoint nearly as good as that of f* and ĝ.
"""

from fractions import Fraction
from itertools import zip_longest

from verified_rates import prove
from verified_rates.logic import all_of, empirical, function, implies, reals, smaller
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
from verified_rates.proofs.papers.bousquet_zhivotovskiy.vc_classes.typical import (
    TYPICAL,
    on_a_typical_sample,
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
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.fast_rates import C
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    DRIFT,
    OFFSET,
    RATIO,
    SLOPE,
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
from verified_rates.theory.specifications import split_free_spec

e, r = reals("e r")


drifts = RATIO * a * (v + w + DRIFT * a)
signs, sides = all_of(a > 0, u >= 0, v >= 0, w >= 0, r > 0, r <= QUARTER), u**2 <= v**2 + w**2
midpoint_gains = e == (d_f + d_g) / 2 - r * w**2
NAMES = "au av aw aa ru rv rw rate"
au, av, aw, aa, ru, rv, rw, rate = reals(NAMES)
PRODUCTS = {
    au: a * u,
    av: a * v,
    aw: a * w,
    aa: a**2,
    ru: r * u**2,
    rv: r * v**2,
    rw: r * w**2,
    rate: a**2 / r,
}

# Each bound on an excess risk, and the same in terms of the products.
erm_is_good = d_g <= localised(a, v), d_g <= SLOPE * av + OFFSET * aa
is_member = (
    d_f <= localised(a, u) + vc_c * (a**2 + a * (w + DRIFT * a)),
    d_f <= SLOPE * au + OFFSET * aa + vc_c * (aw + (1 + DRIFT) * aa),
)


def looks_best(times):
    """f was chosen with a discount of times·r on its distance to ĝ."""
    linear = rw - rv + RATIO * (av + aw + DRIFT * aa) / 4
    return d_f <= localised(a, u) + times * r * (
        w**2 - v**2 + drifts
    ), d_f <= SLOPE * au + OFFSET * aa + times * linear


def final_inequality(proof, known, factor, worst_cases):
    """These bounds keep the output's excess e, at the cost r, within factor·α²/r.

    They are linear in a few products, and each square lies above its tangent at the worst case of
    r·(u, v, w)/α.
    """
    bounds, linear_bounds = zip(*known, strict=True)
    lines, squares = {u: au, v: av, w: aw}, {u: ru, v: rv, w: rw}
    tangents = [
        2 * Fraction(at) * lines[size] <= squares[size] + Fraction(at) ** 2 * rate
        for size, at in worst_cases
    ]
    needs = [
        *linear_bounds,
        e == (d_f + d_g) / 2 - rw,
        ru <= rv + rw,
        all_of(aa >= 0, rv >= 0, rw >= 0),
        4 * aa <= rate,
        *tangents,
    ]
    worst_case = proof.have(
        implies(all_of(*needs), e <= factor * rate), only=[], name="the worst case"
    )
    with proof.assuming(all_of(*bounds, midpoint_gains, sides, signs)) as given:
        ranges = proof.have(signs, only=[given])
        sources = [proof.have(each, only=[given]) for each in (*bounds, midpoint_gains, sides)]
        facts = [
            proof.have(function(list(PRODUCTS), need)(*PRODUCTS.values()), only=[source, ranges])
            for need, source in zip_longest(needs, sources, fillvalue=ranges)
        ]
        return proof.use(
            worst_case, only=facts, **dict(zip(NAMES.split(), PRODUCTS.values(), strict=True))
        )


def output_looks_best(proof, sample, times, beats):
    """`beats` shows that the output looks no worse than f*'s midpoint, and so it nearly is."""
    cost = smaller(p, QUARTER)
    discount, seen, slack = times * cost, empirical(sample), localised(alpha, radius(mu, f, best))
    ratios = [
        proof.use(typical_samples.distances_are_close, S=sample, f=one, g=other)
        for one, other in ((f, g), (g, best))
    ]
    seen_gap, gap = (distance(law, F(f), F(g)) - distance(law, F(g), F(best)) for law in (seen, mu))
    moved = RATIO * alpha * (radius(mu, g, best) + radius(mu, f, g) + DRIFT * alpha)
    reach = proof.have(alpha * radius(seen, f, g) <= alpha * (radius(mu, f, g) + DRIFT * alpha))
    close = proof.have(
        seen_gap <= gap + moved, [reach, *ratios], name="Lemma 4.1 for the distances"
    )
    chosen = (
        proof.chain(excess(mu, f), name="the choice of f")
        .le(excess(seen, f) + slack, [proof.use(typical_samples.excesses_are_close, S=sample)])
        .le(discount * seen_gap + slack, [*beats, symmetric(proof, seen, best, g)])
        .le(discount * (gap + moved) + slack, [close])
        .end()
    )
    squares = proof.have(radius(mu, f, g) ** 2 - radius(mu, g, best) ** 2 == gap)
    in_radii = radius(mu, f, g) ** 2 - radius(mu, g, best) ** 2 + moved
    return proof.have(excess(mu, f) <= slack + times * cost * in_radii, only=[chosen, squares])


def values_at(cost):
    radii = {"u": radius(mu, f, best), "v": radius(mu, g, best), "w": radius(mu, f, g)}
    return {
        "a": alpha,
        "d_f": excess(mu, f),
        "d_g": excess(mu, g),
        "e": chow_excess(cost),
        "r": cost,
        **radii,
    }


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
    proof.use(best_is_a_member)
    own, rival = (chow_risk(empirical(T), cost, each) for each in (own_midpoint, best_midpoint))
    beats = [
        proof.use(midpoint_risk, mu=empirical(T), p=cost, phi=F(end), psi=F(g)) for end in (f, best)
    ]
    output_looks_best(proof, T, 2, [proof.have(own <= rival, name="the output looks best"), *beats])
    triangle(proof, f, g, best)
    symmetric(proof, mu, best, g)
    scalar = final_inequality(
        proof,
        [erm_is_good, is_member, looks_best(2)],
        C,
        [(u, 4), (v, "2.55"), (v, "2.9"), (w, "3.05")],
    )
    proof.use(members_are_good)
    proof.have(alpha * radius(empirical(S), f, g) <= alpha * (radius(mu, f, g) + DRIFT * alpha))
    fast = proof.use(scalar, **values_at(cost))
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


@prove(
    rates.split_free_fast_rate,
    using=[
        *TYPICAL,
        typical_samples.distances_are_close,
        typical_samples.excesses_are_close,
        midpoint_risk,
    ],
)
def test_split_free_fast_rate(proof):
    cost, seen = smaller(p, QUARTER), empirical(S)
    scalar = final_inequality(
        proof, [erm_is_good, looks_best(1)], 9, [(u, "3.5"), (v, "3.415"), (w, "0.79")]
    )
    with proof.assuming(all_of(alpha > 0, is_typical(S, alpha), split_free_spec(F, S, p, g, f))):
        gains = [proof.use(midpoint_risk, p=each, phi=F(f), psi=F(g)) for each in (cost, p)]
        beats = proof.have(
            excess(seen, f) <= cost * (distance(seen, F(f), F(g)) - distance(seen, F(best), F(g)))
        )
        output_looks_best(proof, S, 1, [beats])
        proof.have(
            excess(mu, g) <= localised(alpha, radius(mu, g, best)),
            [proof.use(typical_samples.excesses_are_close, f=g), proof.have(excess(seen, g) <= 0)],
        )
        triangle(proof, f, g, best)
        symmetric(proof, mu, best, g)
        fast = proof.use(scalar, **values_at(cost))
        fast = (
            proof.chain(chow_excess(p))
            .le(chow_excess(cost), gains)
            .le(9 * alpha**2 / cost, [fast])
            .end()
        )
    with on_a_typical_sample(proof):
        proof.use(fast, alpha=paper_alpha)
