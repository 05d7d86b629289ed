"""Lemma 4.2 for a finite class: Bernstein's inequality in both directions, and a union bound."""

from verified_rates import prove
from verified_rates.logic import E, Max, Pr, empirical, exists, expectation, function, sqrt
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import powers, real_values
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.real_values import (
    F,
    S,
    l2_diameter,
    label,
    lq_excess_strays,
    mu,
    seen_excess,
    squared_distance,
    true_excess,
    z,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.probability import a, b, bernstein
from verified_rates.theory.setting import best, f, g, proved_alpha, q

error, best_error = (abs(F(index, z.first) - label(z.second)) for index in (f, best))
excess_loss = error**q - best_error**q
spread = function(g, squared_distance)(best)


def bounded_loss(proof):
    """The excess loss lies in [−1, 1], and its square is at most 4(f − f*)²."""
    for each in (error, best_error):
        proof.use(powers.power_falls_with_exponent, a=each)
    proof.use(powers.lq_loss_is_lipschitz, rho=F(f), sigma=F(best), x=z.first, y=label(z.second))
    with proof.assuming(abs(a) <= 2 * abs(b)):
        squared = proof.have(a**2 <= 4 * b**2)
    gap = F(f, z.first) - F(best, z.first)
    bounded = proof.have(abs(excess_loss) <= 1)
    return bounded, proof.use(squared, a=excess_loss, b=gap)


@prove(
    real_values.lq_deviation_le_diameter,
    using=[
        bernstein,
        events.shares_of_failure,
        powers.lq_loss_is_lipschitz,
        powers.power_falls_with_exponent,
    ],
)
def test_lq_deviation_le_diameter(proof):
    shares = proof.use(events.shares_of_failure)
    bounded_loss(proof)
    diameter = l2_diameter(mu, F)
    proof.have(spread <= Max(f, Max(g, squared_distance)))
    level = sqrt(2) * proved_alpha * (2 * diameter) + proved_alpha**2 / 3
    covers, totals = [], []
    for sign in (1, -1):
        loss = function(z, sign * excess_loss)
        proof.pointwise(E({z: mu}, loss(z) ** 2) <= 4 * spread, {z: mu})
        tail = proof.use(bernstein, mu=mu, f=loss, b=1, u=2 * diameter, a=proved_alpha)
        means = [
            proof.pointwise(expectation(law, loss) == sign * value, {z: law})
            for law, value in ((mu, true_excess), (empirical(S), seen_excess))
        ]
        strays = sign * (seen_excess - true_excess) > level
        each = proof.rarer_than(tail, Pr({S: mu}, strays), means)
        covers.append((f, strays))
        totals.append(proof.summed(each, f))
    union = proof.union_bound({S: mu}, exists(f, lq_excess_strays), covers)
    proof.conclude([union, shares, *totals])
