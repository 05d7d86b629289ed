"""Curves whose slope rises."""

from verified_rates.logic import function, reals, term

(_y,) = reals("between")


def above_tangent(proof, x, value, slope, at, to, by=()):
    """value(to) is above the tangent at `at`, as the derivative `slope` rises between the two."""
    curve, steepness = function(x, value), function(x, slope)(at)
    sides = []
    for start, end, way in (at, to, 1), (to, at, -1):
        with proof.assuming((start <= _y) & (_y <= end)):
            rising = proof.increasing(x, slope, *(at, _y)[::way], by, name="the slope")
        with proof.assuming(term(start) <= end):
            known = [proof.instance(rising, between=x), *by]
            sides.append(proof.increasing(x, way * (value - steepness * x), start, end, known))
    return proof.have(curve(to) >= curve(at) + steepness * (to - at), only=sides)
