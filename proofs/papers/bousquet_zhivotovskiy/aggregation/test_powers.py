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
from verified_rates.theory.setting import q, rho, x

s, u, v, w = reals("s u v w")


def power(base, exponent):
    """The power of a positive base, in the form that can be differentiated."""
    return exp(exponent * log(base))


test_cost_of_exponent = prove(cost_of_exponent)
test_sandwich = prove(powers.sandwich)
test_power_falls_with_exponent = prove(power_falls_with_exponent)
test_positive_power_above_its_tangent = prove(positive_power_above_its_tangent)


@prove(powers.lq_loss_is_lipschitz, using=[power_falls_with_exponent])
def test_lq_loss_is_lipschitz(proof):
    proof.cite(power_falls_with_exponent, a=s)
    room = 2 * s - power(s, q)
    proof.derivative(room, s)
    with proof.assuming(all_of(a >= 0, a <= b, b <= 1)):
        with proof.assuming(a > 0):
            gentle = proof.increasing(s, room, a, b, name="2s − s^q")
        from_zero = proof.use(power_falls_with_exponent, a=b)
        rises = proof.have(a**q <= b**q)
        bounded = proof.have(abs(b**q - a**q) <= 2 * (b - a), [gentle, from_zero, rises])
    ordered = [proof.instance(bounded, a=low, b=high) for low, high in ((u, v), (v, u))]
    with proof.assuming(powers.in_unit_interval(u) & powers.in_unit_interval(v)):
        either = proof.have(abs(u**q - v**q) <= 2 * abs(u - v), ordered)
    proof.conclude([proof.use(either, u=abs(rho(x) - y), v=abs(sigma(x) - y))])


@prove(power_above_its_tangent, using=[positive_power_above_its_tangent, power_falls_with_exponent])
def test_power_above_its_tangent(proof):

    def bound(start, end, rate):
        return rate * (end - start) + curvature * (end - start) ** 2

    with proof.assuming(powers.in_unit_interval(u)):
        steep = proof.have(u ** (q - 1) >= u)
    with proof.assuming(powers.in_unit_interval(u) & powers.in_unit_interval(v)):
        facts = [analysis.exp_product(log(u), (q - 1) * log(u), q * log(u))]
        lowered = proof.have(u**q == u * u ** (q - 1), facts)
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
    proof.conclude([sizes, signs])


@prove(powers.power_is_strongly_convex, using=[power_above_its_tangent])
def test_power_is_strongly_convex(proof):
    between = t * a + (1 - t) * b
    proof.have(abs(between) <= 1)

    def lift(end):
        return w * (end - between) + y * (end - between) ** 2

    proof.derive(sympy.factor, t * lift(a) + (1 - t) * lift(b))
    proof.have(implies((t >= 0) & (u >= v), t * u >= t * v))
    bounds = all_of(powers.in_unit_interval(t), u - s >= lift(a), v - s >= lift(b))
    mixed = proof.have(
        implies(bounds, s <= t * u + (1 - t) * v - y * t * (1 - t) * (a - b) ** 2),
        name="Average the Taylor bounds at the two ends",
    )
    rate = function(a, where(a >= 0, powers.slope, -powers.slope))(between)
    for end in (a, b):
        proof.use(power_above_its_tangent, a=between, b=end)
    values = {"s": abs(between) ** q, "u": abs(a) ** q, "v": abs(b) ** q, "w": rate}
    proof.conclude([proof.use(mixed, y=curvature, **values)])
