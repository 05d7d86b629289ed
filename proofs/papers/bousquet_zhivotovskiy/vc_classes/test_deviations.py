"""Lemma 4.1 for a VC class: what the ratio inequalities say of a typical sample."""

from verified_rates import kernel, prove
from verified_rates.logic import Pr, all_of, empirical, implies, is_distribution, pair, reals, sqrt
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
both_laws = (mu, empirical(S))


def radii_of(proof, sets, index):
    """The roots of one set's true and empirical probability, and what the ratios say of them."""
    true, seen = (sqrt(Pr({z: law}, sets(index, z))) for law in both_laws)
    holds = ratios_hold(mu, sets, S, RATIO * alpha)
    everywhere = proof.unfold(holds).conclusion.args[1]
    here = proof.instance(proof.have(everywhere, [proof.unfold(holds)]), index)
    known = proof.have(is_distribution(mu) & (alpha > 0))
    return true, seen, proof.have(are_close(true, seen), only=[here, known])


def are_close(true, seen):
    gap, level = true**2 - seen**2, RATIO * alpha
    return all_of(alpha > 0, true >= 0, seen >= 0, gap <= level * true, -gap <= level * seen)


def roots_are_close(proof):
    return proof.have(implies(are_close(u, u_hat), abs(u_hat - u) <= RATIO * alpha), only=[])


@prove(typical_samples.distances_are_close)
def test_distances_are_close(proof):
    true, seen, close = radii_of(proof, typical_samples.disputes, pair(f, g))
    roots = proof.use(roots_are_close(proof), only=[close], u=true, u_hat=seen)
    proof.conclude(only=[close, roots, proof.have(is_distribution(mu))])


def split_deviation(proof):
    """If u² = a² + b², the deviations of two parts with radii a and b add up to √2·εu + ε²."""
    a_hat, b_hat, one, other = reals("a_hat b_hat one other")
    level = RATIO * alpha

    def within(gap, true):
        return (gap <= level * true) & (-gap <= level * (true + level))

    each = proof.have(implies(are_close(u, u_hat), within(u**2 - u_hat**2, u)), only=[])
    whole = all_of(alpha > 0, u >= 0, u**2 == a**2 + b**2)
    with proof.assuming(whole) as known:
        sides = proof.have(level * (a + b) + level**2 <= localised(alpha, u), only=[known])
    linear = implies(
        within(one, a) & within(other, b), abs(one - other) <= level * (a + b) + level**2
    )
    with proof.assuming(all_of(are_close(a, a_hat), are_close(b, b_hat), whole)):
        parts = [proof.use(each, u=a, u_hat=a_hat), proof.use(each, u=b, u_hat=b_hat)]
        gaps = {"one": a**2 - a_hat**2, "other": b**2 - b_hat**2}
        added = proof.use(proof.have(linear, only=[]), only=parts, **gaps)
        bound = added.conclusion.args[0] <= localised(alpha, u)
        return kernel.arithmetic(bound, [added, proof.use(sides)])


@prove(typical_samples.excesses_are_close)
def test_excesses_are_close(proof):
    error_classes, known = DERIVED[1:], proof.have(is_distribution(mu))
    worse, worse_seen, worse_close = radii_of(proof, error_classes[0], f)
    better, better_seen, better_close = radii_of(proof, error_classes[1], f)
    from_true = {"a": worse, "b": better, "a_hat": worse_seen, "b_hat": better_seen}
    from_seen = {"a": worse_seen, "b": better_seen, "a_hat": worse, "b_hat": better}
    scalar, bounds = split_deviation(proof), []
    for law, radii in ((mu, from_true), (empirical(S), from_seen)):
        new, mended = (Pr({z: law}, sets(f, z)) for sets in error_classes)
        difference = proof.pointwise(excess(law, f) == new - mended, {z: law}, only=[])
        total = proof.pointwise(distance(law, F(f), F(best)) == new + mended, {z: law}, only=[])
        facts = [worse_close, better_close, total, known]
        bounds += [difference, proof.use(scalar, only=facts, u=radius(law, f, best), **radii)]
    proof.conclude(only=[*bounds, known])


@prove(
    typical_samples.ratios_for_disagreements, using=[*TYPICAL, typical_samples.distances_are_close]
)
def test_ratios_for_disagreements(proof):
    def close(positive):
        return [proof.use(typical_samples.distances_are_close, [positive], alpha=paper_alpha)]

    on_a_typical_sample(
        proof, {S: mu}, [f, g], ~typical_samples.within_the_ratios(paper_alpha), close
    )


@prove(
    typical_samples.deviations_are_localised,
    using=[*TYPICAL, typical_samples.distances_are_close, typical_samples.excesses_are_close],
)
def test_deviations_are_localised(proof):
    level = RATIO * a
    known = all_of(
        a > 0, u >= 0, u_hat >= 0, -b <= level * u, b <= level * u_hat, abs(u_hat - u) <= level
    )
    scalar = proof.have(
        implies(known, (abs(b) <= localised(a, u)) & (abs(b) <= localised(a, u_hat))), only=[]
    )

    def close(positive):
        distances, excesses = (
            proof.use(lemma, [positive], alpha=paper_alpha)
            for lemma in (typical_samples.distances_are_close, typical_samples.excesses_are_close)
        )
        values = {
            "a": paper_alpha,
            "b": typical_samples.drift,
            "u": typical_samples.true_radius,
            "u_hat": typical_samples.seen_radius,
        }
        facts = [distances, positive, proof.have(is_distribution(mu))]
        return [excesses, proof.use(scalar, only=facts, **values)]

    on_a_typical_sample(proof, {S: mu}, [f, g], typical_samples.strays, close)
