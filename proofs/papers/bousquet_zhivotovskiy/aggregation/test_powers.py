"""Bounds on real powers, from the signs of derivatives."""

import sympy

from verified_rates import prove
from verified_rates.logic import all_of, exp, function, implies, log, reals, where
from verified_rates.tactics.lemmas import analysis
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import powers
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.powers import (
    a,
    b,
    cost_of_exponent,
    curvature,
    positive_power_above_its_tangent,
    power_above_its_tangent,
    power_falls_with_exponent,
    sigma,
    t,
    y,
)
from verified_rates.theory.setting import HALF, QUARTER, q, rho, x

s, u, v, w = reals("s u v w")


def power(base, exponent):
    """The power of a positive base, in the form that can be differentiated."""
    return exp(exponent * log(base))


half, quarter = exp(-log(2)), exp(-2 * log(2))


def cost_at_the_ends(proof):
    """2^−q at q = 1 and at q = 2."""
    at_one = proof.have(half == HALF, only=[analysis.exp_product(log(2), -log(2), 0)])
    squared = analysis.exp_product(-log(2), -log(2), -2 * log(2))
    return at_one, proof.have(quarter == QUARTER, only=[at_one, squared])


@prove(cost_of_exponent)
def test_cost_of_exponent(proof):
    cost, (at_one, at_two) = power(2, -q), cost_at_the_ends(proof)
    tangents = [analysis.exp_tangent(end, -q * log(2)) for end in (-log(2), -2 * log(2))]
    chord = proof.have(
        cost <= HALF - (q - 1) / 4, [at_one, at_two, *tangents], name="2^−q is below its chord"
    )
    proof.conclude([chord, at_two])


@prove(powers.sandwich)
def test_sandwich(proof):
    cost, ends = power(2, -s), cost_at_the_ends(proof)

    def rises(value, name):
        slope, is_slope = proof.derivative(value, s)
        sign = proof.have(implies((s >= 1) & (s <= 2), slope >= 0), ends)
        return proof.increasing(s, value, 1, q, [is_slope, sign], name=name)

    lower = rises(cost + s * log(2) / 2, "The height of 2^−q over the lower line")
    upper = rises(-cost - s * log(2) / 4, "Its depth under the upper line")
    lines = proof.have(all_of(*proof.parts()[:2]), [lower, upper, *ends])
    proof.defined_by(lines)
    proof.conclude([lines])


@prove(power_falls_with_exponent)
def test_power_falls_with_exponent(proof):
    proof.conclude([analysis.exp_product(log(a), log(a), q * log(a))])


@prove(powers.lq_loss_is_lipschitz, using=[power_falls_with_exponent])
def test_lq_loss_is_lipschitz(proof):
    below = proof.cite(power_falls_with_exponent, a=s)
    room = 2 * s - power(s, q)
    slope, is_slope = proof.derivative(room, s)
    sign = proof.have(implies((s > 0) & (s <= 1), slope >= 0), [below])
    with proof.assuming(all_of(a >= 0, a <= b, b <= 1)):
        with proof.assuming(a > 0):
            gentle = proof.increasing(s, room, a, b, [is_slope, sign], name="2s − s^q")
        from_zero = proof.use(power_falls_with_exponent, a=b)
        rises = proof.have(a**q <= b**q)
        bounded = proof.have(abs(b**q - a**q) <= 2 * (b - a), [gentle, from_zero, rises])
    ordered = [proof.instance(bounded, a=low, b=high) for low, high in ((u, v), (v, u))]
    with proof.assuming(powers.in_unit_interval(u) & powers.in_unit_interval(v)):
        either = proof.have(abs(u**q - v**q) <= 2 * abs(u - v), ordered)
    proof.conclude([proof.use(either, u=abs(rho(x) - y), v=abs(sigma(x) - y))])


@prove(positive_power_above_its_tangent)
def test_positive_power_above_its_tangent(proof):
    flattened = function(s, power(s, q) - curvature * s**2)
    rate = function(s, q * power(s, q - 1) - 2 * curvature * s)
    with proof.assuming(all_of(u > 0, u <= v, v <= 1)):
        _, second = proof.derivative(rate(s), s)
        steep = proof.have(implies((s > 0) & (s <= 1), power(s, q - 1) >= s))
        convex = proof.increasing(s, rate(s), u, v, [second, steep], name="The derivative")
    lowered = proof.have(
        implies(s > 0, power(s, q) == s * power(s, q - 1)),
        only=[analysis.exp_product(log(s), (q - 1) * log(s), q * log(s))],
    )
    above = flattened(s) - rate(a) * s
    _, first = proof.derivative(above, s)
    with proof.assuming(a <= b):
        facts = [first, lowered, proof.instance(convex, u=a, v=s)]
        right = proof.increasing(s, above, a, b, facts, name="The height over the tangent")
    with proof.assuming(b <= a):
        facts = [first, lowered, proof.instance(convex, u=s, v=a)]
        left = proof.increasing(s, -above, b, a, facts, name="Its negative, to the left,")
    proof.conclude([left, right])


@prove(power_above_its_tangent, using=[positive_power_above_its_tangent, power_falls_with_exponent])
def test_power_above_its_tangent(proof):
    def bound(start, end, rate):
        return rate * (end - start) + curvature * (end - start) ** 2

    with proof.assuming(powers.in_unit_interval(u)):
        steep = proof.have(u ** (q - 1) >= u)
    with proof.assuming(powers.in_unit_interval(u) & powers.in_unit_interval(v)):
        lowered = proof.have(
            u**q == u * u ** (q - 1), [analysis.exp_product(log(u), (q - 1) * log(u), q * log(u))]
        )
        tangent = v**q - u**q >= bound(u, v, q * u ** (q - 1))
        nonnegative = proof.cases(
            tangent,
            (u == 0, [proof.use(power_falls_with_exponent, a=v)]),
            (v == 0, [lowered, steep]),
            ((u > 0) & (v > 0), [proof.cite(positive_power_above_its_tangent, a=u, b=v)]),
            name="The bound on [0, 1]",
        )
    signed = bound(a, b, where(a >= 0, q * w, -q * w))
    with proof.assuming(w >= abs(a)):
        mirrored = proof.have(
            signed <= bound(abs(a), abs(b), q * w), name="Opposite signs only lower the bound"
        )
    sizes = proof.use(nonnegative, u=abs(a), v=abs(b))
    signs = proof.use(mirrored, [proof.use(steep, u=abs(a))], w=abs(a) ** (q - 1))
    proof.conclude(only=[sizes, signs])


@prove(powers.power_is_strongly_convex, using=[power_above_its_tangent])
def test_power_is_strongly_convex(proof):
    between = t * a + (1 - t) * b
    inside = proof.have(abs(between) <= 1)

    def lift(end):
        return w * (end - between) + y * (end - between) ** 2

    _, cancels = proof.derive(sympy.factor, t * lift(a) + (1 - t) * lift(b), only=[])
    scaling = proof.have(implies((t >= 0) & (u >= v), t * u >= t * v), only=[])
    ends = (t, u - s, lift(a)), (1 - t, v - s, lift(b))
    weighted = [proof.instance(scaling, t=share, u=high, v=low) for share, high, low in ends]
    bounds = all_of(powers.in_unit_interval(t), u - s >= lift(a), v - s >= lift(b))
    mixed = proof.have(
        implies(bounds, s <= t * u + (1 - t) * v - y * t * (1 - t) * (a - b) ** 2),
        only=[*weighted, cancels],
        name="Average the Taylor bounds at the two ends",
    )
    rate = function(a, where(a >= 0, powers.slope, -powers.slope))(between)
    taylor = [proof.use(power_above_its_tangent, [inside], a=between, b=end) for end in (a, b)]
    values = {"s": abs(between) ** q, "u": abs(a) ** q, "v": abs(b) ** q, "w": rate}
    proof.conclude([proof.use(mixed, taylor, y=curvature, **values)])
