"""Lemmas 4.1 and 4.2 for a finite class, from the tails of one function or pair."""

from verified_rates import prove
from verified_rates.logic import Pr, all_of, empirical, exists, reals, sqrt
from verified_rates.proofs.papers.bousquet_zhivotovskiy.finite_classes.good_halves import (
    summed_tail,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.risks.distances import symmetric
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import deviations
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.deviations import (
    distance_strays,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import (
    distance_shows,
    excess_shows,
)
from verified_rates.theory.setting import F, S, best, excess, f, g, mu, proved_alpha, radius

a, u, u_hat, gap = reals("a u u_hat gap")
PAIRS = [events.shares_of_failure, deviations.distances_concentrate]


@prove(
    deviations.distances_concentrate,
    using=[events.shares_of_failure, events.distance_is_likely_real, events.distance_likely_shows],
)
def test_distances_concentrate(proof):
    proof.use(events.shares_of_failure)
    far, close = ~deviations.not_too_far, ~deviations.not_too_close
    proof.use(events.distance_likely_shows, best=g, alpha=sqrt(2) * proved_alpha)
    each = proof.have(Pr({S: mu}, close) <= events.pair_share)
    summed_tail(proof, events.distance_is_likely_real, [f, g])
    proof.summed(each, [f, g])
    proof.union_bound({S: mu}, exists([f, g], distance_strays), [([f, g], far), ([f, g], close)])
    proof.conclude()


def from_the_distances(proof, scalar):
    """`scalar` refutes the goal's event, with a for α, and u and û for a pair's two radii."""
    proof.use(events.shares_of_failure)
    drift = u_hat**2 - u**2
    known = all_of(
        a > 0, u >= 0, u_hat >= 0, -2 * a * u <= drift, drift <= 2 * a * u + 2 * a**2 / 3
    )
    with proof.assuming(known):
        step = proof.have(scalar, name="solve for the radius")
    with proof.on_good_event(proof.use(deviations.distances_concentrate)):
        proof.use(step, a=proved_alpha, u=radius(mu, f, g), u_hat=radius(empirical(S), f, g))
    proof.conclude()


@prove(deviations.deviation_le_empirical_radius, using=PAIRS)
def test_deviation_le_empirical_radius(proof):
    scalar = abs(u_hat**2 - u**2) <= 4 * (a * u_hat + a**2)
    from_the_distances(proof, scalar)


@prove(deviations.deviation_le_true_radius, using=PAIRS)
def test_deviation_le_true_radius(proof):
    scalar = abs(u_hat**2 - u**2) <= 2 * (a * u + a**2)
    from_the_distances(proof, scalar)


@prove(deviations.empirical_distance_le_true, using=PAIRS)
def test_empirical_distance_le_true(proof):
    from_the_distances(proof, u_hat**2 <= 2 * (u**2 + a**2))


@prove(
    deviations.excess_deviation_le_empirical_radius,
    using=[events.shares_of_failure, events.excess_likely_shows, events.distance_likely_shows],
)
def test_excess_deviation_le_empirical_radius(proof):
    shares = proof.use(events.shares_of_failure)
    above, below = (
        excess_shows(mu, F, best, S, proved_alpha, f),
        excess_shows(mu, F, f, S, proved_alpha, best),
    )
    apart = distance_shows(mu, F, best, S, proved_alpha, f)
    swapped = proof.use(events.excess_likely_shows, f=best, best=f, alpha=proved_alpha)
    totals = [
        summed_tail(proof, tail, f)
        for tail in (events.excess_likely_shows, events.distance_likely_shows)
    ]
    spread = sqrt(2) * a * u
    known = all_of(a > 0, u >= 0, u_hat >= 0, u**2 - u_hat**2 <= spread, gap <= spread + a**2 / 3)
    with proof.assuming(known):
        step = proof.have(gap <= 7 * (a * u_hat + a**2) / 3, name="solve for the radius")
    proof.have(radius(mu, best, f) == radius(mu, f, best), [symmetric(proof, mu, best, f)])
    with proof.assuming(above & below & apart):
        proof.use(
            step,
            a=proved_alpha,
            u=radius(mu, f, best),
            u_hat=radius(empirical(S), f, best),
            gap=abs(excess(mu, f) - excess(empirical(S), f)),
        )
        good = proof.have(~deviations.excess_strays)
    covers = [(f, ~event) for event in (above, below, apart)]
    facts = [proof.for_all(f, good)]
    union = proof.union_bound({S: mu}, exists(f, deviations.excess_strays), covers, facts)
    proof.conclude([union, shares, proof.summed(swapped, f), *totals])
