"""Lemma 4.1 for a VC class: what the ratio inequalities say of a typical sample."""

from verified_rates import prove
from verified_rates.logic import Pr, all_of, empirical, implies, pair, reals, sqrt
from verified_rates.proofs.papers.bousquet_zhivotovskiy.vc_classes.typical import (
    TYPICAL,
    on_a_typical_sample,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.ratio_inequalities import (
    ratios_hold,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    DERIVED,
    RATIO,
    localised,
    paper_alpha,
)
from verified_rates.theory.setting import F, S, alpha, best, distance, excess, f, g, mu, radius, z

a, b, u, u_hat = reals("a b u u_hat")


def radii_of(proof, sets, index):
    """The roots of one set's true and empirical probability, which the ratios put close."""
    true, seen = (sqrt(Pr({z: law}, sets(index, z))) for law in (mu, empirical(S)))
    holds = proof.unfold(ratios_hold(mu, sets, S, RATIO * alpha))
    proof.have(are_close(true, seen), [proof.instance(proof.have(proof.right(holds)), index)])
    return true, seen


def are_close(true, seen):
    gap, level = true**2 - seen**2, RATIO * alpha
    return all_of(alpha > 0, true >= 0, seen >= 0, gap <= level * true, -gap <= level * seen)


@prove(typical_samples.distances_are_close)
def test_distances_are_close(proof):
    roots = proof.have(implies(are_close(u, u_hat), abs(u_hat - u) <= RATIO * alpha))
    true, seen = radii_of(proof, typical_samples.disputes, pair(f, g))
    proof.use(roots, u=true, u_hat=seen)
    proof.conclude()


def split_deviation(proof):
    """If u² = a² + b², the deviations of two parts with radii a and b add up to √2·εu + ε²."""
    a_hat, b_hat = reals("a_hat b_hat")
    level, gap = RATIO * alpha, u**2 - u_hat**2
    within = (gap <= level * u) & (-gap <= level * (u + level))
    each = proof.have(implies(are_close(u, u_hat), within))
    with proof.assuming(
        all_of(are_close(a, a_hat), are_close(b, b_hat), u >= 0, u**2 == a**2 + b**2)
    ):
        parts = [proof.use(each, u=a, u_hat=a_hat), proof.use(each, u=b, u_hat=b_hat)]
        return (
            proof.chain(abs(a**2 - a_hat**2 - (b**2 - b_hat**2)))
            .le(level * (a + b) + level**2, only=parts)
            .le(localised(alpha, u))
            .end()
        )


@prove(typical_samples.excesses_are_close)
def test_excesses_are_close(proof):
    scalar = split_deviation(proof)
    worse, better = (radii_of(proof, sets, f) for sets in DERIVED[1:])
    for side, law in enumerate((mu, empirical(S))):
        new, mended = (Pr({z: law}, sets(f, z)) for sets in DERIVED[1:])
        proof.pointwise(excess(law, f) == new - mended, {z: law})
        proof.pointwise(distance(law, F(f), F(best)) == new + mended, {z: law})
        others = {"a_hat": worse[1 - side], "b_hat": better[1 - side]}
        proof.use(scalar, u=radius(law, f, best), a=worse[side], b=better[side], **others)
    proof.conclude()


@prove(
    typical_samples.ratios_for_disagreements, using=[*TYPICAL, typical_samples.distances_are_close]
)
def test_ratios_for_disagreements(proof):
    with on_a_typical_sample(proof):
        proof.use(typical_samples.distances_are_close, alpha=paper_alpha)


@prove(
    typical_samples.deviations_are_localised,
    using=[*TYPICAL, typical_samples.distances_are_close, typical_samples.excesses_are_close],
)
def test_deviations_are_localised(proof):
    level = RATIO * a
    ratios = all_of(-b <= level * u, b <= level * u_hat, abs(u_hat - u) <= level)
    with proof.assuming(all_of(a > 0, u >= 0, u_hat >= 0, ratios)):
        scalar = proof.have((abs(b) <= localised(a, u)) & (abs(b) <= localised(a, u_hat)))
    with on_a_typical_sample(proof):
        proof.use(typical_samples.distances_are_close, alpha=paper_alpha)
        radii = {"u": typical_samples.true_radius, "u_hat": typical_samples.seen_radius}
        proof.use(scalar, a=paper_alpha, b=typical_samples.drift, **radii)
        proof.use(typical_samples.excesses_are_close, alpha=paper_alpha)
