"""Lemma 4.1 for a VC class: what the ratio inequalities say of a typical sample."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import E, all_of, empirical, expectation, implies, reals
from verified_rates.proofs.papers.bousquet_zhivotovskiy.vc_classes.typical import (
    TYPICAL,
    on_a_typical_sample,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    DRIFT,
    LOSS,
    RATIO,
    is_typical,
    localised,
    paper_alpha,
)
from verified_rates.theory.setting import F, S, alpha, best, distance, excess, f, g, mu, radius, z

a, b, u, u_hat = reals("a b u u_hat")
LAWS = mu, empirical(S)


def from_typical(proof, part, values, squares, *indices):
    """That these values stay close, and that their second moments are `squares` under both laws."""
    unfolded = proof.unfold(is_typical(S, alpha))
    close = proof.instance(proof.have(proof.parts(proof.right(unfolded))[part]), *indices)
    return [
        close,
        *(proof.pointwise(E({z: law}, values(z) ** 2) == squares(law), {z: law}) for law in LAWS),
    ]


@prove(typical_samples.distances_are_close)
def test_distances_are_close(proof):
    from_typical(proof, 0, typical_samples.disputed, lambda law: distance(law, F(f), F(g)), f, g)
    gap = u**2 - u_hat**2
    with proof.assuming(
        all_of(
            a > 0,
            u >= 0,
            u_hat >= 0,
            gap**2 <= (DRIFT * a) ** 2 * (u**2 + u_hat**2 - 2 * u**2 * u_hat**2),
        )
    ) as given:
        plain = proof.have(gap**2 <= (DRIFT * a) ** 2 * (u**2 + u_hat**2), only=[given])
        signs = proof.have((a > 0) & (u >= 0) & (u_hat >= 0))
        each = gap <= RATIO * a * u, -gap <= RATIO * a * u_hat, abs(u_hat - u) <= DRIFT * a
        scalar = proof.have(all_of(*each), [proof.have(part, only=[plain, signs]) for part in each])
    true, seen = (radius(law, f, g) for law in LAWS)
    proof.have(
        (true**2 == distance(mu, F(f), F(g)))
        & (seen**2 == distance(empirical(S), F(f), F(g)))
        & (true >= 0)
        & (seen >= 0)
    )
    proof.conclude([proof.use(scalar, a=alpha, u=true, u_hat=seen)])


@prove(typical_samples.excesses_are_close, using=[typical_samples.distances_are_close])
def test_excesses_are_close(proof):
    """The spread is at most the two squared radii and |Δ|, and the radii are within K₁α."""
    values, e, e_hat = typical_samples.extra_loss, *reals("e e_hat")
    from_typical(proof, 1, values, lambda law: distance(law, F(f), F(best)), f)
    for law in LAWS:
        proof.pointwise(expectation(law, values) == excess(law, f), {z: law})
    gap, level = abs(e - e_hat), (LOSS * a) ** 2
    ranges = all_of(
        a > 0, u >= 0, u_hat >= 0, abs(u_hat - u) <= DRIFT * a, abs(e) <= 1, abs(e_hat) <= 1
    )
    with proof.assuming(ranges & ((e - e_hat) ** 2 <= level * (u**2 + u_hat**2 - 2 * e * e_hat))):
        reach = Fraction(99, 70) * u + DRIFT * a
        for each in (u**2 + u_hat**2 <= reach**2, -2 * e * e_hat <= gap):
            proof.have(each)
        solved = proof.have(
            implies(
                all_of(a > 0, b >= 0, u >= 0, u_hat <= b**2 + u, u**2 <= level * u_hat),
                u <= LOSS * a * b + level,
            ),
            only=[],
        )
        solved = proof.use(solved, b=reach, u=gap, u_hat=u**2 + u_hat**2 - 2 * e * e_hat)
        scalar = proof.have(gap <= localised(a, u))
    proof.use(typical_samples.distances_are_close, g=best)
    for law in LAWS:
        radius(law, f, best)
    for one, two in (LAWS, LAWS[::-1]):
        proof.use(
            scalar,
            a=alpha,
            u=radius(one, f, best),
            u_hat=radius(two, f, best),
            e=excess(one, f),
            e_hat=excess(two, f),
        )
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
    ratios = all_of(-b <= level * u, b <= level * u_hat, abs(u_hat - u) <= DRIFT * a)
    with proof.assuming(all_of(a > 0, u >= 0, u_hat >= 0, ratios)):
        scalar = proof.have(
            (abs(b) <= localised(a, u, RATIO)) & (abs(b) <= localised(a, u_hat, RATIO))
        )
    with on_a_typical_sample(proof):
        proof.use(typical_samples.distances_are_close, alpha=paper_alpha)
        radii = {"u": typical_samples.true_radius, "u_hat": typical_samples.seen_radius}
        proof.use(scalar, a=paper_alpha, b=typical_samples.drift, **radii)
        proof.use(typical_samples.excesses_are_close, alpha=paper_alpha)
