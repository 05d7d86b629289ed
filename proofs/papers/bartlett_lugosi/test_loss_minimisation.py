"""Theorem 2: either a poor function looks good, or the best one looks poor."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    all_of,
    empirical,
    exists,
    exp,
    expectation,
    function,
    implies,
    log,
    reals,
    sqrt,
)
from verified_rates.proofs.papers.bartlett_lugosi.moments import nonnegative_means
from verified_rates.tactics.lemmas import analysis
from verified_rates.theory.papers.bartlett_lugosi import loss_minimisation as losses
from verified_rates.theory.papers.bartlett_lugosi.covers import mean_cover_at_least_one
from verified_rates.theory.papers.bartlett_lugosi.loss_minimisation import (
    bernstein_term,
    best_looks_poor,
    complexity,
    cover_decay,
    empirical_optimum,
    excess_decay,
    failure,
    is_poor,
    looks_good,
    optimum,
    sharper_decay,
    tail_bound,
)
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    P,
    Pn,
    best,
    delta,
    epsilon,
    f,
    mean_cover,
    phi,
    r,
)
from verified_rates.theory.papers.bartlett_lugosi.tilted_gaps import (
    excess_rarely_falls_short,
    falls_short,
    m,
    w,
)
from verified_rates.theory.probability import S, bernstein, mu, n, z

a, u = reals("a u")


def nonnegative_optimum(proof):
    return proof.pointwise(optimum >= 0)


def shortfall_bound(proof, event, reference, radius, gap, spread):
    """Pr(∃f. event) ≤ E N∞(radius)·exp(−n·gap²/(2·spread)), by the best tilt for these two.

    In the event, f must fall short of the reference by `gap`, at about this spread.
    """
    level = m * gap - m**2 * spread / 2
    slope, _ = proof.derivative(level, m)
    best_tilt, _ = proof.solve(slope == 0, m)
    with proof.assuming((m == best_tilt) & (w == level)):
        proof.have(all_of(m >= 0, 2 * m <= 1))
        proof.use(excess_rarely_falls_short, phi=reference, r=radius)
        short = function([phi, r], falls_short)(reference, radius)
        inside = proof.have(implies(event, short), name="it falls short")
        chance = Pr({S: mu}, exists(f, event))
        facts = [proof.for_all(f, inside)]
        proof.pointwise(chance <= Pr({S: mu}, exists(f, short)), {S: mu}, facts)
        bounded = proof.have(chance <= mean_cover(radius) * exp(-n * w))
    return proof.use(bounded, m=best_tilt, w=gap**2 / (2 * spread))


@prove(losses.poor_functions_rarely_look_good, using=[excess_rarely_falls_short])
def test_poor_functions_rarely_look_good(proof):
    zero = function(z, 0)
    nonnegative_optimum(proof)
    for law in (mu, empirical(S)):
        proof.pointwise(expectation(law, zero) == 0)
    gap, spread = 5 * epsilon / 4, 2 * (optimum + 2 * epsilon)
    nonnegative_means(proof)
    shortfall_bound(proof, is_poor & looks_good, zero, epsilon / 8, gap, spread)
    proof.conclude()


test_poor_minimiser_matches_the_best = prove(losses.poor_minimiser_matches_the_best)


@prove(losses.best_rarely_looks_poor, using=[bernstein])
def test_best_rarely_looks_poor(proof):
    nonnegative_optimum(proof)
    proof.pointwise(E({z: mu}, F(best, z) ** 2) <= optimum, {z: mu})
    root, level = sqrt(optimum), sqrt(epsilon**2 / (8 * optimum + 2 * epsilon))
    tail = proof.use(bernstein, f=F(best), b=1, u=root, a=level)
    with proof.assuming(all_of(a >= 0, u >= 0, a**2 * (8 * u**2 + 2 * epsilon) == epsilon**2)):
        small = proof.have(sqrt(2) * a * u + a**2 / 3 <= epsilon / 2)
    small = proof.use(small, a=level, u=root)
    proof.pointwise(Pr({S: mu}, best_looks_poor) <= proof.left(tail), {S: mu})
    proof.conclude()


PARTS = [losses.poor_functions_rarely_look_good, losses.best_rarely_looks_poor]


@prove(
    losses.minimiser_is_rarely_poor,
    using=[*PARTS, losses.poor_minimiser_matches_the_best, mean_cover_at_least_one],
)
def test_minimiser_is_rarely_poor(proof):
    nonnegative_optimum(proof)
    split = proof.union_bound(
        {S: mu},
        failure(2 * epsilon),
        [exists(f, is_poor & looks_good), best_looks_poor],
        [proof.use(losses.poor_minimiser_matches_the_best)],
        name="a poor function looks good, or the best looks poor",
    )
    weaker = proof.have(sharper_decay(epsilon) <= cover_decay(epsilon))
    positive = proof.use(mean_cover_at_least_one, r=epsilon / 8)
    proof.conclude(only=[split, *map(proof.use, PARTS), weaker, positive])


@prove(losses.sharper_tail_bound, using=[excess_rarely_falls_short, losses.best_rarely_looks_poor])
def test_sharper_tail_bound(proof):
    nonnegative_optimum(proof)
    wins = all_of(P > optimum + epsilon, Pn <= empirical_optimum, ~best_looks_poor)
    proof.union_bound({S: mu}, failure(epsilon), [exists(f, wins), best_looks_poor])
    gap, spread = 7 * epsilon / 8, 4 * optimum + 2 * epsilon
    proof.pointwise(P <= 1)
    shortfall_bound(proof, wins, F(best), epsilon / 16, gap, spread)
    proof.conclude([proof.use(losses.best_rarely_looks_poor)])


def small_terms(proof, first, second):
    """At the sample size, E N∞·first and second are each at most δ/4."""
    cover = mean_cover(epsilon / 16)
    nonnegative_optimum(proof)
    positive = proof.use(mean_cover_at_least_one, r=epsilon / 16)
    for term in (first, second):
        proof.have(term <= exp(-complexity))
    products = [
        analysis.exp_product(log(cover), log(4 / delta), complexity),
        analysis.exp_product(complexity, -complexity, 0),
    ]
    proof.have(cover * exp(-complexity) == delta / 4, [positive, *products])
    return proof.have(
        (cover * first <= delta / 4) & (second <= delta / 4), name="each term is at most δ/4"
    )


@prove(
    losses.larger_sample_size_suffices,
    using=[losses.minimiser_is_rarely_poor, mean_cover_at_least_one],
)
def test_larger_sample_size_suffices(proof):
    half = epsilon / 2
    terms = small_terms(proof, cover_decay(half), bernstein_term(half))
    same = proof.have(mean_cover(half / 8) == mean_cover(epsilon / 16), only=[])
    small = proof.have(tail_bound(half) <= delta, only=[terms, same])
    tail = proof.use(losses.minimiser_is_rarely_poor, epsilon=half)
    event = proof.have(Pr({S: mu}, failure(2 * half)) == Pr({S: mu}, failure(epsilon)), only=[])
    proof.conclude(only=[small, tail, event])


@prove(
    losses.printed_sample_size_is_right, using=[losses.sharper_tail_bound, mean_cover_at_least_one]
)
def test_printed_sample_size_is_right(proof):
    terms = small_terms(proof, excess_decay, bernstein_term(epsilon))
    proof.conclude(only=[terms, proof.use(losses.sharper_tail_bound)])
