"""The split-free learner needs three of the good events, on the whole sample."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import all_of, empirical, forall, implies, reals, smaller, sqrt, term
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import (
    ROOT_TWO,
    a,
    d_f,
    d_g,
    u,
    v,
    w,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.outputs import two_choices
from verified_rates.proofs.papers.bousquet_zhivotovskiy.finite_classes.good_halves import (
    summed_tail,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.risks.distances import symmetric, triangle
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import (
    distance_is_real,
    distance_shows,
    excess_shows,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.split_free import (
    split_free_fast_rate,
    split_free_has_an_output,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.setting import (
    QUARTER,
    F,
    S,
    best,
    distance,
    excess,
    f,
    g,
    mu,
    p,
    proved_alpha,
    radius,
    risk,
)
from verified_rates.theory.specifications import split_free_spec

P_S = empirical(S)
clamped = smaller(p, QUARTER)
spec = split_free_spec(F, S, p, g, f)


def final_inequality(proof):
    """With `cost` for min(p, 1/4), the midpoint's excess is at most (3/2)·α²/cost."""
    (cost,) = reals("cost")
    given = all_of(
        a > 0,
        cost > 0,
        cost <= QUARTER,
        u >= 0,
        v >= 0,
        w >= 0,
        u**2 <= v**2 + w**2,
        d_g <= sqrt(2) * a * v + a**2 / 3,
        d_f
        <= sqrt(2) * a * u
        + a**2 / 3
        + cost * (w**2 + 2 * a * w + 2 * a**2 / 3)
        - cost * (v**2 - sqrt(2) * a * v),
    )
    twice = d_f + d_g - 2 * cost * w**2
    with proof.assuming(given):
        slopes = ROOT_TWO * u + ROOT_TWO * (1 + QUARTER) * v + w / 2
        linear = a * slopes + Fraction(5, 6) * a**2 - cost * (v**2 + w**2)
        rounded = proof.have(twice <= linear)
        U, V, W = reals("U V W")
        concave = a * (ROOT_TWO * U + ROOT_TWO * (1 + QUARTER) * V + W / 2) - V**2 - W**2
        peak = proof.have(implies(U**2 <= V**2 + W**2, concave <= Fraction(8, 3) * a**2))
        scaled = proof.use(peak, U=cost * u, V=cost * v, W=cost * w)
        signs = proof.have((cost > 0) & (cost <= QUARTER))
        cleared = proof.have(cost * twice <= 3 * a**2, only=[rounded, scaled, signs])
        return proof.have(twice / 2 <= Fraction(3, 2) * a**2 / cost, only=[cleared, signs])


def discount_is_small(proof):
    """What f gains over f* from its distance to g, on the good events."""
    far, near = radius(mu, f, g), radius(mu, g, best)
    seen = distance(P_S, F(f), F(g)) - distance(P_S, F(best), F(g))
    most = far**2 + 2 * proved_alpha * far + 2 * proved_alpha**2 / 3
    least = near**2 - sqrt(2) * proved_alpha * near
    proof.have(seen <= most - least)
    times = proof.have(implies((a > 0) & (u <= v - w), a * u <= a * v - a * w))
    return proof.use(times, a=clamped, u=seen, v=most, w=least)


def excess_is_small(proof):
    gain = clamped * (distance(P_S, F(f), F(g)) - distance(P_S, F(best), F(g)))
    proof.have(
        (excess(P_S, g) <= 0) & (excess(P_S, f) <= gain), name="both choices are as good as f*"
    )
    for law in (P_S, mu):
        symmetric(proof, law, best, g)
    triangle(proof, f, g, best)
    discount_is_small(proof)
    radii = {"u": radius(mu, f, best), "v": radius(mu, g, best), "w": radius(mu, f, g)}
    risks = {"d_f": excess(mu, f), "d_g": excess(mu, g)}
    proof.use(final_inequality(proof), a=proved_alpha, cost=clamped, **radii, **risks)
    proof.use(midpoint_risk, phi=F(f), psi=F(g))


@prove(
    split_free_fast_rate,
    using=[
        events.shares_of_failure,
        events.excess_likely_shows,
        events.distance_likely_shows,
        events.distance_is_likely_real,
        midpoint_risk,
    ],
)
def test_split_free_fast_rate(proof):
    proof.use(events.shares_of_failure)
    good = {
        events.excess_likely_shows: ([f], excess_shows(mu, F, best, S, proved_alpha, f)),
        events.distance_likely_shows: ([f], distance_shows(mu, F, best, S, proved_alpha, f)),
        events.distance_is_likely_real: ([f, g], distance_is_real(mu, F, S, proved_alpha, f, g)),
    }
    is_good = all_of(*(forall(names, event) for names, event in good.values()))
    with proof.on_good_event(is_good):
        excess_is_small(proof)
    covers = [(names, ~event) for names, event in good.values()]
    proof.union_bound({S: mu}, ~is_good, covers)
    for tail, (names, _) in good.items():
        summed_tail(proof, tail, names)
    proof.conclude()


@prove(split_free_has_an_output)
def test_split_free_has_an_output(proof):
    score = risk(P_S, F(f)) - clamped * distance(P_S, F(f), F(g))
    two_choices(proof, spec, term(True), score)
