"""Theorem 2.1 on the good events, where it is an inequality between a few real numbers."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import E, all_of, empirical, is_distribution, larger, reals, smaller, sqrt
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
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import G4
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

U, V, W, Z, D_f, D_g, e, r, sigma = reals("U V W Z D_f D_g e r sigma")
# At the worst case, (U, V, W, Z)/α is about (1.77, 1.09, 1.39, 0.91).
TANGENTS_AT = [(U, "1.77"), (V, "0.8"), (V, "1"), (V, "1.2"), (W, "1.3"), (W, "1.5"), (Z, "0.91")]

moment = E({z: mu}, events.midpoint_gap**2)


def scaled_inequality(proof):
    """With distances and risks multiplied by p, and r = p², p is left only in small terms."""
    scaled = all_of(
        a > 0,
        U**2 <= V**2 + W**2,
        r >= 0,
        r <= QUARTER**2,
        D_g <= ROOT_TWO * a * V + QUARTER * a**2 / 3,
        D_f <= ROOT_TWO * a * U + proved_c * a * W + QUARTER * a**2 * Fraction(10, 3),
        Z**2 <= (V**2 + W**2) / 4 + r * (V**2 + W**2 + 2 * D_g - D_f),
        e == (D_f + D_g) / 2 - W**2,
        e <= D_g / 2 - V**2 + 2 * a * Z + a**2 / 8,
    )
    # With a tangent to each square, taken near the worst case, the rest is linear.
    tangents = [
        proof.have((size - Fraction(at) * a) ** 2 >= 0, only=[]) for size, at in TANGENTS_AT
    ]
    extra = V**2 + W**2 + 2 * D_g - D_f
    with proof.assuming(scaled) as known:
        in_range = proof.have((r >= 0) & (r <= QUARTER**2), only=[known])
        ends = proof.have(r * extra <= larger(0, extra / 16), only=[in_range])
        return proof.have(e <= C * a**2, only=[known, ends, *tangents], name="the worst case")


def final_inequality(proof):
    """The two bounds on the output's excess e cannot both exceed Cα²/p."""
    worst_case = scaled_inequality(proof)
    variance = sigma**2 <= (QUARTER + p**2) * (v**2 + w**2) + p * (2 * d_g - d_f)
    exactly = e == (d_f + d_g) / 2 - p * w**2
    by_g4 = e <= d_g / 2 - p * v**2 + 2 * a * sigma + (1 + 2 * p) * a**2 / 3
    signs = all_of(a > 0, p > 0, p <= QUARTER)
    sizes = {"U": u, "V": v, "W": w, "Z": sigma, "D_f": d_f, "D_g": d_g, "e": e, "r": p}
    sides = u**2 <= v**2 + w**2
    with proof.assuming(all_of(member_bounds, signs, sides, variance, exactly, by_g4)):
        rounded = [
            d_g <= ROOT_TWO * a * v + a**2 / 3,
            d_f <= ROOT_TWO * a * u + proved_c * a * w + Fraction(10, 3) * a**2,
        ]
        bounds, positive = proof.have(member_bounds), proof.have(signs)
        sources = [proof.have(each) for each in (signs, sides, signs, signs)]
        sources += [proof.have(each, only=[bounds]) for each in rounded]
        sources += [proof.have(each) for each in (variance, exactly, by_g4)]
        step = proof.instance(worst_case, **{name: p * size for name, size in sizes.items()})
        # Each scaled premise is one of the facts above, multiplied by p.
        needs = zip(proof.parts(proof.left(step)), sources, strict=True)
        parts = [proof.have(need, only=[source, positive]) for need, source in needs]
        return proof.have(e <= C * a**2 / p, only=[proof.use(step, only=parts), positive])


def in_radii(proof, left, right):
    """p times a distance, written with the square of its root."""
    same = p * radius(mu, left, right) ** 2 == p * distance(mu, F(left), F(right))
    return proof.have(same, only=[proof.have(is_distribution(mu))])


def exact_excess(proof):
    risks = proof.use(midpoint_risk, phi=F(f), psi=F(g))
    value = (excess(mu, f) + excess(mu, g)) / 2 - p * radius(mu, f, g) ** 2
    return proof.have(
        chow_excess(p) == value, only=[risks, in_radii(proof, f, g)], name="the output's excess"
    )


def excess_by_g4(proof):
    """The output looks no worse than f*'s midpoint on the second half, and so it nearly is."""
    member = proof.use(members.best_is_a_member)
    looks = [chow_risk(empirical(T), smaller(p, QUARTER), m) for m in (own_midpoint, best_midpoint)]
    chosen = proof.have(looks[0] <= looks[1], [member], name="the output looks best")
    unclamped = proof.have(
        events.mean_gap(empirical(T)) <= 0, only=[chosen, proof.have(p <= QUARTER)]
    )

    risks = proof.use(midpoint_risk, phi=F(best), psi=F(g))
    rival = excess(mu, g) / 2 - p * radius(mu, g, best) ** 2
    rival_is_good = proof.have(
        chow_risk(mu, p, best_midpoint) - risk(mu, F(best)) == rival,
        only=[risks, symmetric(proof, mu, best, g), in_radii(proof, g, best)],
    )

    g4 = proof.have(G4(mu, F, best, T, p, alpha, f, g))
    bound = rival + 2 * alpha * sqrt(moment) + (1 + 2 * p) * alpha**2 / 3
    return proof.have(
        chow_excess(p) <= bound, only=[g4, unclamped, rival_is_good], name="its bound from G4"
    )


def moment_is_small(proof, signs):
    def bound(apart):
        return (QUARTER + p**2) * apart + p * (2 * excess(mu, g) - excess(mu, f))

    distances = distance(mu, F(g), F(best)) + distance(mu, F(f), F(g))
    averaged = proof.pointwise(
        moment <= bound(distances), {z: mu}, only=[signs], name="the second moment in G4"
    )
    radii = radius(mu, g, best) ** 2 + radius(mu, f, g) ** 2
    return proof.have(
        sqrt(moment) ** 2 <= bound(radii), only=[averaged, proof.have(is_distribution(mu))]
    )


@prove(
    rates.fast_rate_on_good_events,
    using=[members.best_is_a_member, members.members_are_good, midpoint_risk],
)
def test_fast_rate_on_good_events(proof):
    signs = proof.have(all_of(p > 0, p <= QUARTER, is_distribution(mu)))
    [
        exact_excess(proof),
        excess_by_g4(proof),
        moment_is_small(proof, signs),
        symmetric(proof, mu, best, g),
        triangle(proof, f, g, best),
        signs,
    ]
    values = {"e": chow_excess(p), "sigma": sqrt(moment)}
    proof.conclude(only=[about_members(proof, final_inequality(proof), alpha, **values)])
