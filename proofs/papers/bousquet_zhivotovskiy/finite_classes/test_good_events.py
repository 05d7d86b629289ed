"""Each good event is one concentration inequality, and a union bound joins them."""

from verified_rates import prove
from verified_rates.logic import E, Sum, empirical, forall, function, indicator, sqrt
from verified_rates.proofs.papers.bousquet_zhivotovskiy.finite_classes.good_halves import (
    summed_tail,
)
from verified_rates.tactics.lemmas import sums
from verified_rates.tactics.lemmas.analysis import exp_product
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import (
    distance_is_real,
    excess_shows,
    lead_is_small,
    midpoint_gap_shows,
)
from verified_rates.theory.probability import bernstein, lower_tail, sign_test
from verified_rates.theory.setting import (
    HALF,
    F,
    M,
    S,
    T,
    alpha,
    alpha_squared,
    best,
    delta,
    distance,
    excess,
    f,
    g,
    mu,
    n,
    p,
    proved_alpha,
    radius,
    z,
)

loss_gap = indicator(F(f, z.first) != z.second) - indicator(F(best, z.first) != z.second)


def disagreement(other):
    return indicator(F(f, z.first) != F(other, z.first))


def has_mean(proof, law, value, mean):
    return proof.pointwise(E({z: law}, value) == mean, {z: law})


@prove(events.excess_likely_shows, using=[bernstein])
def test_excess_likely_shows(proof):
    has_mean(proof, mu, (-loss_gap) ** 2, distance(mu, F(f), F(best)))
    for law in (mu, empirical(S)):
        has_mean(proof, law, -loss_gap, -excess(law, f))
    tail = proof.use(
        bernstein, mu=mu, f=function(z, -loss_gap), b=1, u=radius(mu, f, best), a=alpha
    )
    proof.conclude([proof.rarer_than(tail)])


@prove(events.lead_is_likely_small, using=[sign_test])
def test_lead_is_likely_small(proof):
    has_mean(proof, empirical(S), loss_gap**2, distance(empirical(S), F(f), F(best)))
    for law in (mu, empirical(S)):
        has_mean(proof, law, loss_gap, excess(law, f))
    tail = proof.use(sign_test, mu=mu, f=function(z, loss_gap), a=alpha)
    proof.conclude([proof.rarer_than(tail)])


@prove(events.distance_likely_shows, using=[lower_tail])
def test_distance_likely_shows(proof):
    has_mean(proof, mu, disagreement(best) ** 2, distance(mu, F(f), F(best)))
    differs = function(z, disagreement(best))
    tail = proof.use(lower_tail, mu=mu, f=differs, u=radius(mu, f, best), a=alpha)
    proof.conclude([proof.rarer_than(tail)])


@prove(events.distance_is_likely_real, using=[bernstein])
def test_distance_is_likely_real(proof):
    has_mean(proof, mu, disagreement(g) ** 2, distance(mu, F(f), F(g)))
    differs = function(z, disagreement(g))
    tail = proof.use(bernstein, mu=mu, f=differs, b=1, u=radius(mu, f, g), a=sqrt(2) * alpha)
    proof.conclude([proof.rarer_than(tail)])


@prove(events.midpoint_gap_likely_shows, using=[bernstein])
def test_midpoint_gap_likely_shows(proof):
    gap = events.midpoint_gap
    has_mean(proof, mu, (-gap) ** 2, E({z: mu}, gap**2))
    means = [has_mean(proof, law, -gap, -events.mean_gap(law)) for law in (mu, empirical(S))]
    spread = sqrt(E({z: mu}, gap**2))
    tail = proof.use(bernstein, mu=mu, f=function(z, -gap), b=HALF + p, u=spread, a=sqrt(2) * alpha)
    proof.conclude([proof.rarer_than(tail, by=means)])


@prove(events.shares_of_failure)
def test_shares_of_failure(proof):
    one, two = events.one_share, events.pair_share
    rate = -n * proved_alpha**2
    root = proof.have((proved_alpha > 0) & (proved_alpha**2 == alpha_squared))
    single = proof.have(M * one == delta / 4)
    double = proof.have(two == one**2, [exp_product(rate, rate, -2 * n * proved_alpha**2)])
    totals = [sums.constant(f, one), sums.constant(g, two), sums.constant(f, Sum(g, two))]
    pairs = proof.have(Sum([f, g], two) == delta**2 / 16, [single, double, *totals])
    proof.conclude([root, single, pairs, *totals])


@prove(
    events.first_half_is_likely_good,
    using=[
        events.shares_of_failure,
        events.excess_likely_shows,
        events.lead_is_likely_small,
        events.distance_is_likely_real,
    ],
)
def test_first_half_is_likely_good(proof):
    shares = proof.use(events.shares_of_failure)
    covers = [
        (f, ~excess_shows(mu, F, best, S, proved_alpha, f)),
        (f, ~lead_is_small(F, best, S, proved_alpha, f)),
        ([f, g], ~distance_is_real(mu, F, S, proved_alpha, f, g)),
    ]
    tails = [
        events.excess_likely_shows,
        events.lead_is_likely_small,
        events.distance_is_likely_real,
    ]
    totals = [
        summed_tail(proof, tail, names) for tail, (names, _) in zip(tails, covers, strict=True)
    ]
    is_bad = ~events.first_half_is_good(mu, F, best, S, proved_alpha)
    proof.conclude([proof.union_bound({S: mu}, is_bad, covers), shares, *totals])


@prove(
    events.both_halves_are_likely_good,
    using=[
        events.shares_of_failure,
        events.first_half_is_likely_good,
        events.midpoint_gap_likely_shows,
    ],
)
def test_both_halves_are_likely_good(proof):
    proof.use(events.shares_of_failure)
    second = midpoint_gap_shows(mu, F, best, T, p, proved_alpha, f, g)
    proof.union_bound({T: mu}, ~forall([f, g], second), [([f, g], ~second)])
    summed_tail(proof, events.midpoint_gap_likely_shows, [f, g])
    with proof.on_good_event(proof.use(events.first_half_is_likely_good), forall([f, g], second)):
        pass
    proof.conclude()
