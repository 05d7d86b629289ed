"""The localised star hull, and the scaling argument behind (39)."""

from verified_rates import prove
from verified_rates.logic import (
    Pr,
    Sum,
    all_of,
    empirical,
    expectation,
    function,
    iid,
    implies,
    indicator,
    reals,
    sqrt,
    term,
    where,
)
from verified_rates.tactics.lemmas import expectations, samples, sums
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation import star_hull
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.star_hull import (
    apart,
    deviation,
    ends_of_segments,
    eta,
    gamma,
    local_deviation,
    loss,
    member,
    s,
    second_moment,
    segment_end,
    shrinkage,
    shrunk,
    within_bound,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.setting import F, I, S, alpha, best, beta, excess, f, i, mu, z

a, b = reals("a b")


@prove(ends_of_segments)
def test_ends_of_segments(proof):
    proof.pointwise(second_moment(member) == beta**2 * apart, {z: mu})
    proof.conclude([proof.unfold(shrunk)])


def scaled_deviation(proof, radius):
    """The deviation of a segment's end is that of the excess loss, shrunk."""
    factor, end = shrinkage(mu, F, best, radius, f), segment_end(mu, F, best, radius, f)
    means = [expectations.scaled(law, factor, loss) for law in (mu, empirical(S))]
    return proof.have(deviation(end) == abs(factor) * deviation(loss), only=means)


@prove(star_hull.zero_is_admissible)
def test_zero_is_admissible(proof):
    end = segment_end(mu, F, best, 0, f)
    disagree = function(z, mu(z) * indicator(F(f, z.first) != F(best, z.first)))
    vanishes = proof.have(
        implies(mu(z) > 0, end(z) == 0),
        [
            proof.unfold(shrinkage(mu, F, best, 0, f)),
            proof.unfold(apart),
            proof.use(sums.above_each_term(disagree)),
        ],
        name="Ph² = 0, so h = 0 almost surely",
    )
    proof.pointwise(expectation(mu, end) == 0, {z: mu})
    with proof.assuming(iid(mu, I)(S) > 0):
        proof.use(samples.support(mu, S))
        proof.instance(vanishes, z=S(i))
        proof.pointwise(Sum(i, end(S(i))) == 0, i)
        none = proof.have(deviation(end) == 0, [samples.total(S, end)])
        event = local_deviation(mu, F, best, 0, S) <= eta * term(0) ** 2
        proof.have(event, [proof.for_all(f, none)])
    proof.conclude([proof.pointwise(Pr({S: mu}, event) == 1, {S: mu})])


@prove(star_hull.hull_bound)
def test_hull_bound(proof):
    factor = shrinkage(mu, F, best, gamma, f)
    event = local_deviation(mu, F, best, gamma, S) <= eta * gamma**2
    proof.pointwise(second_moment(loss) == apart, {z: mu})
    with proof.assuming(
        (b >= 0) & (abs(where(a <= gamma**2, 1, gamma / sqrt(a))) * b <= eta * gamma**2) & (a >= 0)
    ):
        unscaled = proof.have(b <= eta * gamma * sqrt(a) + eta * gamma**2, name="Scale back up")
    with proof.assuming(event):
        facts = [scaled_deviation(proof, gamma)]
        proof.have(abs(factor) * deviation(loss) <= eta * gamma**2, facts)
        proof.use(unscaled, [proof.unfold(factor)], a=second_moment(loss), b=deviation(loss))
        proof.have(within_bound)
    proof.pointwise(Pr({S: mu}, event) <= Pr({S: mu}, within_bound), {S: mu})
    proof.conclude()


@prove(
    star_hull.local_deviation_bound,
    using=[
        typical_samples.alpha_is_large,
        typical_samples.excesses_are_close,
        typical_samples.samples_are_typical,
    ],
)
def test_local_deviation_bound(proof):
    level = typical_samples.paper_alpha
    proof.use(typical_samples.alpha_is_large)
    typical, bound = typical_samples.is_typical(S, level), typical_samples.localised(level, s)
    for law in (mu, empirical(S)):
        proof.pointwise(expectation(law, loss) == excess(law, f), {z: law})
    with proof.assuming(all_of(a >= 0, alpha > 0, b <= typical_samples.localised(alpha, sqrt(a)))):
        factor = where(a <= s**2, 1, s / sqrt(a))
        shrinking = proof.have(
            abs(factor) * b <= typical_samples.localised(alpha, s),
            name="Shrinking brings √(Ph²) down to s",
        )
    with proof.assuming(typical):
        proof.use(typical_samples.excesses_are_close, alpha=level)
        proof.use(shrinking, a=apart, b=deviation(loss), alpha=level)
        facts = [proof.unfold(shrunk), scaled_deviation(proof, s)]
        each = proof.have(deviation(star_hull.end) <= bound, facts)
        proof.maximised(each, f)
    proof.pointwise(proof.left() <= Pr({S: mu}, ~typical), {S: mu})
    proof.conclude([proof.use(typical_samples.samples_are_typical)])
