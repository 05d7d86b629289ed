"""(5): the regret of exponential weights, averaged over the sample."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Real,
    Sum,
    expectation,
    function,
    log,
    reals,
    variable,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.real_values import (
    F,
    S,
    aggregation_rate,
    forecast,
    label,
    mixture_risk,
    mu,
    progressive_mixture,
    real_lq_risk,
    z,
)
from verified_rates.theory.sequences.online import exp_concave, online_to_batch, t
from verified_rates.theory.setting import M, best, f, i, n

(a,) = reals("a")
error = forecast(S, t, z.first) - label(z.second)
suffered, own = (
    function([t, S, z], error**2),
    function(z, (F(best, z.first) - label(z.second)) ** 2),
)


def as_a_square(proof, rule):
    """The risk is defined by a real power of an absolute value."""
    gap = rule(z.first) - label(z.second)
    power = proof.instance(
        proof.have(
            function(variable("q", Real), abs(a) ** variable("q", Real))(2) == a**2, only=[]
        ),
        a=gap,
    )
    return proof.pointwise(
        real_lq_risk(mu, label, 2, rule) == E({z: mu}, gap**2), {z: mu}, only=[power]
    )


@prove(aggregation_rate, using=[exp_concave, online_to_batch])
def test_aggregation_rate(proof):
    advice, outcome = function([i, f], F(f, S(i).first)), function(i, label(S(i).second))
    regret = proof.use(exp_concave, advice=advice, outcome=outcome, eta=Fraction(1, 8), B=2, k=best)
    regret = proof.have(
        Sum(t, suffered(t, S, S(t))) - Sum(t, own(S(t))) <= 8 * log(M), only=[regret]
    )
    batch = proof.use(
        online_to_batch, [proof.for_all(S, regret)], mu=mu, loss=suffered, f=own, regret=8 * log(M)
    )
    mixture = progressive_mixture(F, label, S)
    gap, total = mixture(z.first) - label(z.second), Sum(t, forecast(S, t, z.first))
    tangent = proof.pointwise(
        2 * a * total - (2 * a * label(z.second) + a**2) * Sum(t, 1) <= Sum(t, error**2), t, only=[]
    )
    convex = proof.have(gap**2 <= Sum(t, error**2) / n, only=[proof.instance(tangent, a=gap)])
    rounds = Sum(t, expectation(mu, suffered(t, S)))
    each = proof.pointwise(E({z: mu}, gap**2) <= 1 / n * rounds, {z: mu}, only=[convex])
    averaged = proof.pointwise(
        E({S: mu}, mixture_risk) <= 1 / n * E({S: mu}, rounds),
        {S: mu},
        only=[each, as_a_square(proof, mixture)],
    )
    against = proof.have(
        E({S: mu}, mixture_risk) - real_lq_risk(mu, label, 2, F(best)) <= 8 * log(M) / n,
        only=[averaged, batch, as_a_square(proof, F(best))],
    )
    proof.conclude(only=[proof.for_all(best, against)])
