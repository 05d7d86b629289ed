"""Step 2 of Theorem 1: from the class to a cover."""

from verified_rates import prove
from verified_rates.logic import (
    Sum,
    all_of,
    empirical,
    exists,
    function,
    implies,
    mean,
    reals,
    sqrt,
)
from verified_rates.proofs.papers.bartlett_lugosi.centres import is_drawn, nearby_centre
from verified_rates.tactics.lemmas import samples
from verified_rates.theory.papers.bartlett_lugosi import covers, symmetrisation
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    Pn,
    Pn_ghost,
    T,
    centre,
    drawn,
    epsilon,
    f,
    gamma,
    k,
    points,
    r,
    ratio_exceeds,
    used,
)
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import (
    apart,
    clipped,
    over_the_centre,
    plain_gap,
    shifted,
    stands_out,
)
from verified_rates.theory.probability import S, i, n, z

a, b, s, t = reals("a b s t")


def bracketed_mean(proof, sample):
    """If the clipped centre brackets f on the points drawn, its mean brackets that of f."""
    under, over = Sum(i, clipped(sample(i))), Sum(i, F(f, sample(i)))
    sums = [
        proof.pointwise(relation, i, [is_drawn(proof, sample(i))])
        for relation in (under >= 0, under <= over, over <= under + gamma / 2 * n)
    ]
    sums += [samples.total(sample, clipped), samples.total(sample, F(f))]
    low, high = mean(sample, clipped), mean(sample, F(f))
    return proof.have(all_of(low >= 0, low <= high, high <= low + gamma / 2), sums)


@prove(symmetrisation.passing_to_the_clipped_cover, using=[covers.lowered_cover_brackets_the_class])
def test_passing_to_the_clipped_cover(proof):
    # The means of f on the two samples are s and t, and those of the function below it a and b.
    below = all_of(a >= 0, b >= 0, a <= s, b <= t, t <= b + gamma / 2, epsilon > 0)
    ratio = proof.have(
        implies(
            below & ratio_exceeds(t - s - gamma / 2, (t + s) / 2, epsilon),
            ratio_exceeds(b - a, b + a, epsilon / sqrt(2)),
        ),
        only=[],
        name="the ratio only grows",
    )
    proof.use(covers.lowered_cover_brackets_the_class, points=drawn(S, T), r=gamma / 4)
    brackets = function([points, r], covers.brackets)(drawn(S, T), gamma / 4)
    found = exists(k, used(k) & stands_out(plain_gap, clipped))
    with proof.assuming(apart(S, T), some=[f]):
        with proof.assuming(used(k) & brackets, some=[k]) as chosen:
            for sample in (S, T):
                bracketed_mean(proof, sample)
            values = {"a": mean(S, clipped), "b": mean(T, clipped), "s": Pn, "t": Pn_ghost}
            proof.have(found, only=[proof.use(ratio, **values), chosen])
        proof.have(found)
    proof.conclude()


def nearby_mean(proof, sample):
    """A centre within γ/4 of f on the points drawn has its mean within γ/4 of that of f."""
    middle, own = Sum(i, centre(k, sample(i))), Sum(i, F(f, sample(i)))
    sums = [
        proof.pointwise(relation, i, [is_drawn(proof, sample(i))])
        for relation in (own >= 0, middle <= own + gamma / 4 * n, own <= middle + gamma / 4 * n)
    ]
    sums += [samples.total(sample, centre(k)), samples.total(sample, F(f))]
    middle, own, law = mean(sample, centre(k)), mean(sample, F(f)), {z: empirical(sample)}
    shift = proof.pointwise(mean(sample, shifted) == middle - gamma / 4, law)
    return [shift, proof.have((own >= 0) & (abs(middle - own) <= gamma / 4), sums)]


@prove(symmetrisation.passing_to_the_centres)
def test_passing_to_the_centres(proof):
    # The gap b − a exceeds that of f, less γ/2, by at least as much as b + a exceeds t + s.
    near_means = all_of(s >= 0, abs(a - s) <= gamma / 4, abs(b - t) <= gamma / 4)
    gap, spread = t - s - gamma / 2, t + s
    with proof.assuming(near_means & ratio_exceeds(gap, spread / 2, epsilon)):
        larger = proof.have(2 * (b - a) ** 2 > epsilon**2 * (b + a))
        signs = proof.have(all_of(b > a, b + a > 0, epsilon > 0))
        ratio = proof.have(ratio_exceeds(b - a, b + a, epsilon / sqrt(2)), [larger, signs])
    near, _ = nearby_centre(proof, gamma / 4)
    found = exists(k, used(k) & over_the_centre)
    with proof.assuming(apart(S, T), some=[f]):
        with proof.assuming(near, some=[k]):
            nearby_mean(proof, S)
            nearby_mean(proof, T)
            values = {"a": mean(S, centre(k)), "b": mean(T, centre(k)), "s": Pn, "t": Pn_ghost}
            stands = proof.have(over_the_centre, [proof.use(ratio, **values)])
            proof.have(found, [stands, proof.have(used(k))])
        proof.have(found)
    proof.conclude()
