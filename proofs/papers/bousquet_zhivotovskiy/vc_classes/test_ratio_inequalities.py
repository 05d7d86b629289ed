"""The ratio inequalities, from Steps 2 and 3 of Bartlett and Lugosi's proof and a new Step 1."""

from fractions import Fraction
from itertools import permutations

from verified_rates import prove
from verified_rates.logic import all_of, exists, function, implies, reals, sqrt, variance
from verified_rates.proofs.combinatorics.labellings import (
    few_points_are_seen,
    growth_bounds,
    labellings,
    trace,
)
from verified_rates.proofs.papers.bartlett_lugosi.ghosts import with_a_ghost
from verified_rates.proofs.papers.bartlett_lugosi.moments import nonnegative_means, variance_bound
from verified_rates.theory import probability
from verified_rates.theory.combinatorics.counting import cardinality, image_is_no_larger
from verified_rates.theory.combinatorics.shattering import traces
from verified_rates.theory.papers.bartlett_lugosi import covers
from verified_rates.theory.papers.bartlett_lugosi import setting as bounded
from verified_rates.theory.papers.bartlett_lugosi.setting import P, Pn, Pn_ghost, T, drawn, gamma, r
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import (
    apart,
    samples_are_rarely_apart,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import (
    ratio_inequalities as claims,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.ratio_inequalities import (
    V,
    W,
    exceeds,
    indicators,
    nu,
    ratios_hold,
)
from verified_rates.theory.setting import F, epsilon, i, k, n, x

a, b, c, u = reals("a b c u")
# Of a deviation ε√P, the ghost sample takes 1/7 and the cover 1/42, which leaves 5/6.
SHIFT, LEVEL = epsilon**2 / 21, 5 * epsilon / 6


def leeway(larger):
    return epsilon * sqrt(larger) / 7


def scalar_steps(proof):
    """The mean a exceeds b. A ghost mean c near either of them stands apart from the other."""
    with proof.assuming(all_of(a >= 0, b >= 0, c >= 0, epsilon > 0, exceeds(a, b))) as known:
        large = proof.have(all_of(epsilon < sqrt(a), b <= a, a > 0, leeway(a) > 0), only=[known])
        steps = [
            implies(near, bounded.ratio_exceeds(high - low - SHIFT / 2, (high + low) / 2, LEVEL))
            for near, high, low in ((a - c < leeway(a), c, b), (c - b < leeway(a), a, c))
        ]
        grows = [
            proof.have(step, only=[known, large], name="the ratio is monotone") for step in steps
        ]
    with proof.assuming(all_of(a > 0, u >= 1, u * epsilon**2 >= 49)) as known:
        half = proof.have(a / (a + u * leeway(a) ** 2) <= Fraction(1, 2), only=[known])
    return large, grows, proof.instance(half, u=n)


def variance_is_below_the_mean(proof):
    spread = variance(probability.mu, bounded.F(bounded.f))
    return proof.have(spread <= P, [variance_bound(proof)])


@prove(
    claims.ratios_for_bounded_functions,
    using=[
        probability.cantelli_for_a_mean,
        samples_are_rarely_apart,
        covers.mean_cover_at_least_one,
    ],
)
def test_ratios_for_bounded_functions(proof):
    S, signs = probability.S, nonnegative_means(proof)
    signs.append(proof.instance(signs[1], S=T))
    large, grows, half = scalar_steps(proof)
    spread = variance_is_below_the_mean(proof)
    for high, low, sign, samples, step in (
        (P, Pn, -1, (S, T), grows[0]),
        (Pn, P, 1, (T, S), grows[1]),
    ):
        with proof.assuming(exceeds(high, low)):
            sizes, apart_if_near = (
                proof.use(fact, a=high, b=low, c=Pn_ghost) for fact in (large, step)
            )
            by = [sizes, spread, proof.use(half, [sizes], a=high)]
        is_apart = function([gamma, epsilon], apart(*samples))(SHIFT, LEVEL)
        with_a_ghost(
            proof, exceeds(high, low), sign, is_apart, high, leeway(high), [apart_if_near], by
        )
    rarely = proof.use(samples_are_rarely_apart, gamma=SHIFT, epsilon=LEVEL)
    proof.use(covers.mean_cover_at_least_one, r=SHIFT / 4)
    proof.parts(rarely)
    proof.conclude()


def few_points_are_drawn(proof):
    first, second = (few_points_are_seen(proof, sample(i)) for sample in (V, W))
    both, each = cardinality(drawn(V, W)), proof.left(first) + proof.left(second)
    proof.pointwise(both <= each, x, [proof.unfold(drawn(V, W))])
    return proof.have(both <= 2 * n)


@prove(
    claims.covers_are_within_the_growth, using=[covers.labels_bound_the_groups, image_is_no_larger]
)
def test_covers_are_within_the_growth(proof):
    points = drawn(V, W)
    values = {"label": function(k, trace(F(k), points)), "used": labellings(F, points)}
    proof.use(
        covers.labels_bound_the_groups, close=bounded.within(indicators, points, 2 * r), **values
    )
    proof.conclude(
        [
            proof.unfold(proof.left()),
            proof.unfold(traces(F, points)),
            few_points_are_drawn(proof),
            growth_bounds(proof, points, 2 * n),
        ]
    )


@prove(
    claims.ratios_rarely_fail,
    using=[claims.ratios_for_bounded_functions, claims.covers_are_within_the_growth],
)
def test_ratios_rarely_fail(proof):
    holds, radius, both = ratios_hold(nu, F, V, epsilon), epsilon**2 / 84, {V: nu, W: nu}
    proof.averaged(proof.use(claims.covers_are_within_the_growth, r=radius), both)
    proof.use(claims.ratios_for_bounded_functions, mu=nu, F=indicators)
    events = [exists(k, event) for event in (claims.looks_too_rare, claims.looks_too_common)]
    proof.union_bound({V: nu}, ~holds, events, [proof.unfold(holds)])
    proof.conclude()


@prove(claims.ratios_hold_past_one)
def test_ratios_hold_past_one(proof):
    scalar = proof.have(implies(all_of(a >= 0, a <= 1, b >= 0, epsilon >= 1), ~exceeds(a, b)))
    for high, low in permutations((claims.P, claims.Pn)):
        proof.use(scalar, a=high, b=low)
    here = proof.have(~claims.looks_too_rare & ~claims.looks_too_common)
    proof.conclude([proof.for_all(k, here), proof.unfold(proof.goal)])
