"""Step 1 of Theorem 1: a second sample stands in for the expectation."""

from verified_rates import prove
from verified_rates.logic import all_of, implies, reals, variance
from verified_rates.proofs.papers.bartlett_lugosi.ghosts import with_a_ghost
from verified_rates.proofs.papers.bartlett_lugosi.moments import nonnegative_means, variance_bound
from verified_rates.theory.papers.bartlett_lugosi import symmetrisation
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    P,
    Pn,
    Pn_ghost,
    T,
    beta,
    chance_of,
    epsilon,
    f,
    gamma,
    ratio_exceeds,
)
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import (
    apart,
    low_variance,
    too_high,
    too_low,
)
from verified_rates.theory.probability import S, cantelli_for_a_mean, mu
from verified_rates.theory.setting import QUARTER

p, s, t = reals("p s t")


def scalar_steps(proof):
    """With p for the expectation, and s and t for the means on the sample and on its ghost."""
    signs = all_of(s >= 0, t >= 0, p >= 0, gamma > 0, epsilon > 0)
    low = ratio_exceeds(p - s - gamma, p, epsilon) & (t - p > -gamma / 2)
    high = ratio_exceeds(s - p - gamma, s, epsilon) & (t - p < gamma / 2)
    goals = [
        implies(signs & low, ratio_exceeds(t - s - gamma / 2, (t + s) / 2, epsilon)),
        implies(signs & high, ratio_exceeds(s - t - gamma / 2, (s + t) / 2, epsilon)),
    ]
    return [proof.have(goal, only=[], name="the ratio is monotone") for goal in goals]


@prove(symmetrisation.ghost_sample_for_low_variance, using=[cantelli_for_a_mean])
def test_ghost_sample_for_low_variance(proof):
    signs = nonnegative_means(proof)
    signs.append(proof.instance(signs[1], S=T))
    low, high = (proof.instance(step, p=P, s=Pn, t=Pn_ghost) for step in scalar_steps(proof))
    proof.conclude(
        [
            with_a_ghost(
                proof, too_low & low_variance, -1, apart(S, T), beta, gamma / 2, [low, *signs]
            ),
            with_a_ghost(
                proof, too_high & low_variance, 1, apart(T, S), beta, gamma / 2, [high, *signs]
            ),
        ]
    )


@prove(symmetrisation.ghost_sample, using=[symmetrisation.ghost_sample_for_low_variance])
def test_ghost_sample(proof):
    small = proof.have(variance(mu, F(f)) <= QUARTER, only=[variance_bound(proof)])
    proof.use(symmetrisation.ghost_sample_for_low_variance, beta=QUARTER)
    small, has_low_variance = proof.for_all(f, small), variance(mu, F(f)) <= QUARTER
    for event in (too_low, too_high):
        proof.pointwise(chance_of(event) <= chance_of(event & has_low_variance), {S: mu}, [small])
    proof.conclude()
