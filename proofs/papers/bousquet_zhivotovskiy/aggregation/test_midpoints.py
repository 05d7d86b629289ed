"""The midpoints' diameter, the far point, and what strong convexity gains there."""

from verified_rates import prove
from verified_rates.logic import Max, function, implies, indicator, reals, sqrt, where
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import midpoints
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.midpoints import (
    apart,
    is_member,
    midpoint_gains,
    midpoints_apart,
    width,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.powers import (
    power_is_strongly_convex,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import (
    lq_risk_of_a_classifier,
)
from verified_rates.theory.setting import HALF, F, distance, f, g, k, mu, phi, psi, z

a, b = reals("a b")
between = distance(mu, F(f), F(k))


def among_members(value):
    return where(is_member(f) & is_member(k), value, 0)


def widest(value):
    return Max(f, Max(k, among_members(value)))


def width_is_real(proof):
    return proof.have(widest(between) >= 0, [proof.below_maximum(among_members(between), [f, k])])


@prove(midpoints.half_the_diameter)
def test_half_the_diameter(proof):
    proof.pointwise(4 * midpoints_apart == between, {z: mu}, name="Halving quarters each square")
    small, large = among_members(midpoints_apart), among_members(between)
    proof.below_maximum(small, [f, k])
    proof.below_maximum(large, [f, k])
    for each in (small <= widest(between) / 4, large <= 4 * widest(midpoints_apart)):
        proof.maximised(proof.have(each), [f, k])
    width_is_real(proof)
    proof.have(implies((b >= 0) & (4 * a == b), sqrt(a) == sqrt(b) / 2))
    proof.conclude()


@prove(midpoints.some_member_is_far)
def test_some_member_is_far(proof):
    reach = function(f, distance(mu, F(g), F(f)))
    proof.have(is_member(g), name="ĝ is a member")
    far, is_farthest = proof.highest(function(f, is_member(f)), reach)
    proof.pointwise(between <= reach(f) + reach(k), {z: mu})
    entries = proof.have(
        among_members(between) <= 2 * reach(far), name="The triangle inequality through ĝ"
    )
    proof.maximised(entries, [f, k])
    width_is_real(proof)
    halved = proof.have(sqrt(reach(far)) >= width / 2)
    proof.conclude([halved, is_farthest])


@prove(midpoint_gains, using=[power_is_strongly_convex, lq_risk_of_a_classifier])
def test_midpoint_gains(proof):
    label = indicator(z.second)
    errors = [indicator(each(z.first)) - label for each in (phi, psi)]
    convex = proof.use(power_is_strongly_convex, a=errors[0], b=errors[1], t=HALF)
    proof.pointwise(proof.parts()[0], {z: mu}, [convex], name="(29) at t = 1/2")
    for each in (phi, psi):
        proof.use(lq_risk_of_a_classifier, phi=each)
    proof.pointwise(apart == distance(mu, phi, psi), {z: mu})
    proof.conclude()


test_far_midpoint_gains = prove(midpoints.far_midpoint_gains)
