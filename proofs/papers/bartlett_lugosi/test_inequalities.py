"""Theorem 1 from its three steps, and Corollary 1 from Theorem 1."""

from verified_rates import prove
from verified_rates.logic import all_of, exp, implies, reals, sqrt
from verified_rates.proofs.papers.bartlett_lugosi.moments import nonnegative_means
from verified_rates.theory.papers.bartlett_lugosi import inequalities, symmetrisation
from verified_rates.theory.papers.bartlett_lugosi.inequalities import (
    chosen,
    corollary_exponent,
    corollary_radius,
    relative_gap,
    same_events,
    two_cases,
)
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    P,
    Pn,
    alpha,
    beta,
    chance_of,
    epsilon,
    f,
    gamma,
    nu,
    ratio_exceeds,
)
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import (
    decay,
    enough_points,
    positive,
    samples_are_rarely_apart,
    too_high,
    too_low,
)
from verified_rates.theory.probability import S, mu, n

p, s = reals("p s")


def from_the_steps(claim, ghost_sample):
    steps = [ghost_sample, samples_are_rarely_apart]
    return prove(claim, using=steps)(lambda proof: proof.conclude(only=map(proof.use, steps)))


test_means_are_rarely_too_low = from_the_steps(
    inequalities.means_are_rarely_too_low, symmetrisation.ghost_sample
)
test_means_are_rarely_too_high = from_the_steps(
    inequalities.means_are_rarely_too_high, symmetrisation.ghost_sample
)
test_low_variance_needs_fewer_points = from_the_steps(
    inequalities.low_variance_needs_fewer_points, symmetrisation.ghost_sample_for_low_variance
)


def on_both_sides(proof, statement):
    """Show a statement about two nonnegative numbers, and put P and Pₙ for them either way."""
    nonnegative_means(proof)
    with proof.assuming((p >= 0) & (s >= 0)):
        scalar = proof.have(statement(p, s))
    return [proof.use(scalar, p=a, s=b) for a, b in ((P, Pn), (Pn, P))]


@prove(inequalities.root_bound_is_linear)
def test_root_bound_is_linear(proof):
    proof.conclude(on_both_sides(proof, two_cases))


@prove(inequalities.substitution_gives_the_corollary)
def test_substitution_gives_the_corollary(proof):
    proof.have(all_of(beta > 0, *positive))
    proof.have(symmetrisation.enough_points == inequalities.enough_for_the_corollary)
    proof.have(gamma / 4 == inequalities.corollary_radius)
    proof.have(-n * epsilon**2 / 4 == inequalities.corollary_exponent)
    proof.conclude(on_both_sides(proof, same_events))


THEOREM = [inequalities.means_are_rarely_too_low, inequalities.means_are_rarely_too_high]
ALGEBRA = [inequalities.root_bound_is_linear, inequalities.substitution_gives_the_corollary]


def one_side(proof, large, small, cases, substitution, signs):
    """A large relative gap in one direction is a deviation of Theorem 1."""
    wide = (large - small) / (large + small + nu) > alpha
    beyond = large - small - gamma > epsilon * sqrt(large)
    is_beyond = proof.have(implies(wide, beyond), only=[cases, substitution])
    deviates = ratio_exceeds(large - small - gamma, large, epsilon)
    return proof.have(implies(wide, deviates), only=[is_beyond, *signs])


@prove(inequalities.relative_gap_is_rarely_large, using=[*THEOREM, *ALGEBRA])
def test_relative_gap_is_rarely_large(proof):
    signs = nonnegative_means(proof)
    with proof.assuming(all_of(*chosen)):
        substitution = proof.use(inequalities.substitution_gives_the_corollary)
        parameters = proof.have(all_of(beta > 0, *positive, enough_points))
        cases = proof.use(inequalities.root_bound_is_linear)
        sides = [
            one_side(proof, large, small, cases, substitution, [parameters, *signs])
            for large, small in ((P, Pn), (Pn, P))
        ]
        either = proof.have(implies(relative_gap > alpha, too_low | too_high), only=sides)
        split = proof.pointwise(
            chance_of(relative_gap > alpha) <= chance_of(too_low) + chance_of(too_high),
            {S: mu},
            only=[proof.for_all(f, either)],
            name="one side or the other deviates",
        )
        halves = [proof.use(half) for half in THEOREM]
        radius = proof.have(gamma / 4 == corollary_radius)
        exponent = proof.have(decay == exp(corollary_exponent))
        shown = proof.have(proof.goal, only=[split, *halves, radius, exponent])
    values = dict(zip(("beta", "gamma", "epsilon"), map(proof.right, chosen), strict=True))
    proof.conclude([proof.use(shown, **values)])
