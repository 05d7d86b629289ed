"""Theorem 2.1 on the good events, where it is an inequality between a few real numbers.

The steps are those of Section 4.2 of the paper. By Lemma 4.4, f* is in F̂ and the members of F̂
have small excess risks. By (29), a midpoint gains on its two ends in proportion to their distance.
The second half then picks a midpoint that is nearly as good as that of f* and ĝ. Where the paper
bounds each distance by the diameter of F̂, we keep u, v and w apart, for the sake of the constant.
"""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import E, all_of, empirical, function, larger, reals, smaller, sqrt
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import (
    ROOT_TWO,
    a,
    about_members,
    d_f,
    d_g,
    member_bounds,
    u,
    v,
    w,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.risks.distances import symmetric, triangle
from verified_rates.theory.papers.bousquet_zhivotovskiy import fast_rates as rates
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import C, chow_excess
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import (
    mean_gap,
    midpoint_gap,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.setting import (
    QUARTER,
    F,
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
    proved_c,
    radius,
    risk,
    z,
)

# With distances and risks multiplied by p, and r = p², p is left only in small terms.
NAMES = "U V W Z D_f D_g X r"
SCALED = U, V, W, Z, D_f, D_g, X, r = reals(NAMES)
# At the worst case, (U, V, W, Z)/α is about (1.77, 1.09, 1.39, 0.91).
TANGENTS_AT = [(U, "1.77"), (V, "0.8"), (V, "1"), (V, "1.2"), (W, "1.3"), (W, "1.5"), (Z, "0.91")]
e, sigma = reals("e sigma")  # the output's excess, and the root of `moment`
moment, extra = E({z: mu}, midpoint_gap**2), V**2 + W**2 + 2 * D_g - D_f

# What is known of the output, and the same once it is scaled.
BOUNDS = {
    "the triangle inequality": (u**2 <= v**2 + w**2, U**2 <= V**2 + W**2),
    "Lemma 4.4 for ĝ": (member_bounds, D_g <= ROOT_TWO * a * V + QUARTER * a**2 / 3),
    "Lemma 4.4 for f": (
        member_bounds,
        D_f <= ROOT_TWO * a * U + proved_c * a * W + QUARTER * a**2 * Fraction(10, 3),
    ),
    "the variance": (
        sigma**2 <= (QUARTER + p**2) * (v**2 + w**2) + p * (2 * d_g - d_f),
        Z**2 <= (V**2 + W**2) / 4 + r * extra,
    ),
    "the midpoint's gain": (e == (d_f + d_g) / 2 - p * w**2, X == (D_f + D_g) / 2 - W**2),
    "the second half": (
        e <= d_g / 2 - p * v**2 + 2 * a * sigma + (1 + 2 * p) * a**2 / 3,
        X <= D_g / 2 - V**2 + 2 * a * Z + a**2 / 8,
    ),
}


def worst_case(proof):
    """With a tangent to each square, taken near the worst case, the scaled bounds are linear."""
    tangents = [proof.have((size - Fraction(at) * a) ** 2 >= 0) for size, at in TANGENTS_AT]
    in_range = all_of(a > 0, r >= 0, r <= QUARTER**2)
    with proof.assuming(all_of(in_range, *(scaled for _, scaled in BOUNDS.values()))) as known:
        ends = proof.have(r * extra <= larger(0, extra / 16), only=[proof.have(in_range)])
        return proof.have(X <= C * a**2, only=[known, ends, *tangents], name="the worst case")


def final_inequality(proof):
    """The two bounds on the output's excess e cannot both exceed Cα²/p."""
    bound, values = worst_case(proof), [p * size for size in (u, v, w, sigma, d_f, d_g, e, p)]
    signs = all_of(a > 0, p > 0, p <= QUARTER)
    with proof.assuming(all_of(signs, *(known for known, _ in BOUNDS.values()))):
        positive = proof.have(signs)
        for name, (known, scaled) in BOUNDS.items():
            step = function(SCALED, scaled)(*values)
            proof.have(step, only=[proof.have(known), positive], name=f"{name}, scaled")
        small = proof.use(bound, **dict(zip(NAMES.split(), values, strict=True)))
        return proof.have(e <= C * a**2 / p, only=[small, positive])


def midpoint_gains(proof, end, midpoint):
    """(29): the midpoint of an end and ĝ has their mean risk, less p times their distance."""
    mean_excess = (excess(mu, end) + excess(mu, g)) / 2
    return (
        proof.chain(chow_risk(mu, p, midpoint) - risk(mu, F(best)), name="the midpoint's gain")
        .eq(
            mean_excess - p * distance(mu, F(end), F(g)),
            [proof.use(midpoint_risk, phi=F(end), psi=F(g))],
        )
        .eq(mean_excess - p * radius(mu, end, g) ** 2)
        .end()
    )


def second_half(proof):
    """The output looks no worse than f*'s midpoint on the second half, and so it nearly is."""
    member = proof.use(members.best_is_a_member)
    own, other = (
        chow_risk(empirical(T), smaller(p, QUARTER), m) for m in (own_midpoint, best_midpoint)
    )
    looks_best = proof.have(own <= other, [member], name="the output looks best")
    gain = midpoint_gains(proof, best, best_midpoint)
    rival, slack = proof.left(gain), 2 * alpha * sqrt(moment) + (1 + 2 * p) * alpha**2 / 3
    return (
        proof.chain(chow_excess(p), name="the second half")
        .eq(rival + mean_gap(mu))
        .le(rival + mean_gap(empirical(T)) + slack)
        .le(rival + slack, [looks_best])
        .eq(
            excess(mu, g) / 2 - p * radius(mu, g, best) ** 2 + slack,
            [gain, symmetric(proof, mu, best, g)],
        )
        .end()
    )


def variance_is_small(proof):
    def bound(apart):
        return (QUARTER + p**2) * apart + p * (2 * excess(mu, g) - excess(mu, f))

    distances = distance(mu, F(g), F(best)) + distance(mu, F(f), F(g))
    averaged = proof.pointwise(moment <= bound(distances), name="the variance")
    radii = radius(mu, g, best) ** 2 + radius(mu, f, g) ** 2
    return proof.have(sqrt(moment) ** 2 <= bound(radii), [averaged])


@prove(
    rates.fast_rate_on_good_events,
    using=[members.best_is_a_member, members.members_are_good, midpoint_risk],
)
def test_fast_rate_on_good_events(proof):
    scalar = final_inequality(proof)
    midpoint_gains(proof, f, own_midpoint)
    second_half(proof)
    variance_is_small(proof)
    triangle(proof, f, g, best)
    about_members(proof, scalar, alpha, e=chow_excess(p), sigma=sqrt(moment))
    proof.conclude()
