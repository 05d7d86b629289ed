"""Each good event is one concentration inequality, and a union bound joins them."""

from verified_rates import prove
from verified_rates.logic import E, Sum, empirical, exp, forall, function, indicator, log, sqrt
from verified_rates.proofs.papers.bousquet_zhivotovskiy.finite_classes.good_halves import (
    summed_tail,
)
from verified_rates.tactics.lemmas import sums
from verified_rates.tactics.lemmas.analysis import exp_product
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import (
    G1,
    G2,
    G3,
    G4,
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


@prove(events.g1_is_likely, using=[bernstein])
def test_g1_is_likely(proof):
    moment = has_mean(proof, mu, (-loss_gap) ** 2, distance(mu, F(f), F(best)))
    means = [has_mean(proof, law, -loss_gap, -excess(law, f)) for law in (mu, empirical(S))]
    tail = proof.use(
        bernstein, [moment], mu=mu, f=function(z, -loss_gap), b=1, u=radius(mu, f, best), a=alpha
    )
    proof.conclude([proof.rarer_than(tail, by=means)])


@prove(events.g2_is_likely, using=[sign_test])
def test_g2_is_likely(proof):
    moment = has_mean(proof, empirical(S), loss_gap**2, distance(empirical(S), F(f), F(best)))
    means = [has_mean(proof, law, loss_gap, excess(law, f)) for law in (mu, empirical(S))]
    tail = proof.use(sign_test, means, mu=mu, f=function(z, loss_gap), a=alpha)
    proof.conclude([proof.rarer_than(tail, by=[moment, *means])])


@prove(events.g2_prime_is_likely, using=[lower_tail])
def test_g2_prime_is_likely(proof):
    moment = has_mean(proof, mu, disagreement(best) ** 2, distance(mu, F(f), F(best)))
    differs = function(z, disagreement(best))
    tail = proof.use(lower_tail, [moment], mu=mu, f=differs, u=radius(mu, f, best), a=alpha)
    proof.conclude([proof.rarer_than(tail)])


@prove(events.g3_is_likely, using=[bernstein])
def test_g3_is_likely(proof):
    moment = has_mean(proof, mu, disagreement(g) ** 2, distance(mu, F(f), F(g)))
    differs = function(z, disagreement(g))
    tail = proof.use(
        bernstein, [moment], mu=mu, f=differs, b=1, u=radius(mu, f, g), a=sqrt(2) * alpha
    )
    proof.conclude([proof.rarer_than(tail)])


@prove(events.g4_is_likely, using=[bernstein])
def test_g4_is_likely(proof):
    gap = events.midpoint_gap
    moment = has_mean(proof, mu, (-gap) ** 2, E({z: mu}, gap**2))
    means = [has_mean(proof, law, -gap, -events.mean_gap(law)) for law in (mu, empirical(S))]
    spread = sqrt(E({z: mu}, gap**2))
    tail = proof.use(
        bernstein, [moment], mu=mu, f=function(z, -gap), b=HALF + p, u=spread, a=sqrt(2) * alpha
    )
    proof.conclude([proof.rarer_than(tail, by=means)])


@prove(events.shares_of_failure)
def test_shares_of_failure(proof):
    one, two = events.one_share, events.pair_share
    level, rate = log(4 * M / delta), -n * proved_alpha**2
    positive = proof.have(level > 0)
    root = proof.have((proved_alpha > 0) & (proved_alpha**2 == alpha_squared), [positive])
    exponent = proof.have(n * proved_alpha**2 == level, [root])
    inverse = proof.have(one * exp(level) == 1, only=[exponent, exp_product(rate, level, 0)])
    single = proof.have(M * one == delta / 4, [inverse])
    double = proof.have(two == one**2, only=[exp_product(rate, rate, -2 * n * proved_alpha**2)])
    totals = [sums.constant(f, one), sums.constant(g, two), sums.constant(f, Sum(g, two))]
    pairs = proof.have(Sum([f, g], two) == delta**2 / 16, only=[single, double, *totals])
    proof.conclude(only=[root, single, pairs, *totals])


@prove(
    events.first_half_is_likely_good,
    using=[events.shares_of_failure, events.g1_is_likely, events.g2_is_likely, events.g3_is_likely],
)
def test_first_half_is_likely_good(proof):
    shares = proof.use(events.shares_of_failure)
    covers = [
        (f, ~G1(mu, F, best, S, proved_alpha, f)),
        (f, ~G2(F, best, S, proved_alpha, f)),
        ([f, g], ~G3(mu, F, S, proved_alpha, f, g)),
    ]
    tails = [events.g1_is_likely, events.g2_is_likely, events.g3_is_likely]
    totals = [
        summed_tail(proof, tail, names) for tail, (names, _) in zip(tails, covers, strict=True)
    ]
    is_bad = ~events.first_half_is_good(mu, F, best, S, proved_alpha)
    proof.conclude(only=[proof.union_bound({S: mu}, is_bad, covers), shares, *totals])


@prove(
    events.both_halves_are_likely_good,
    using=[events.shares_of_failure, events.first_half_is_likely_good, events.g4_is_likely],
)
def test_both_halves_are_likely_good(proof):
    proof.use(events.shares_of_failure)
    second = G4(mu, F, best, T, p, proved_alpha, f, g)
    proof.union_bound({T: mu}, ~forall([f, g], second), [([f, g], ~second)])
    summed_tail(proof, events.g4_is_likely, [f, g])
    with proof.on_good_event(proof.use(events.first_half_is_likely_good), forall([f, g], second)):
        pass
    proof.conclude()
