"""Hypotheses that speak of all reals: convex, Lipschitz and sub-Gaussian."""

from verified_rates.logic.notation import all_of, define, exp, forall, implies, reals, variables
from verified_rates.logic.probability import E, expectation
from verified_rates.logic.sorts import Function, Real, finite_sorts
from verified_rates.logic.terms import variable

(_Z,) = finite_sorts("Z")
_z = variable("z", _Z)
_mu, _f = variables("mu f", Function(_Z, Real))
_phi = variable("phi", Function(Real, Real))
_x, _y, _theta, _low, _high, _L, _v, _rate = reals("x y theta low high L v lambda")

_share = (_theta >= 0) & (_theta <= 1)
_below_chord = _phi(_theta * _x + (1 - _theta) * _y) <= _theta * _phi(_x) + (1 - _theta) * _phi(_y)

is_convex = define(
    "is_convex",
    [_phi],
    forall([_x, _y, _theta], implies(_share, _below_chord)),
    latex=r"#1 \text{ is convex}",
    doc="The function lies below its chords.",
)
is_convex_on = define(
    "is_convex_on",
    [_phi, _low, _high],
    forall(
        [_x, _y, _theta],
        implies(all_of(_low <= _x, _x <= _high, _low <= _y, _y <= _high, _share), _below_chord),
    ),
    latex=r"#1 \text{ is convex on } [#2, #3]",
    doc="Between low and high, the function lies below its chords.",
)
is_lipschitz = define(
    "is_lipschitz",
    [_phi, _L],
    forall([_x, _y], abs(_phi(_x) - _phi(_y)) <= _L * abs(_x - _y)),
    latex=r"#1 \text{ is } #2\text{-Lipschitz}",
    doc="The function changes by at most L times the change in its argument.",
)
is_subgaussian = define(
    "is_subgaussian",
    [_mu, _f, _v],
    forall(
        _rate,
        E({_z: _mu}, exp(_rate * _f(_z))) <= exp(_rate * expectation(_mu, _f) + _rate**2 * _v / 2),
    ),
    latex=r"#2 \text{ is } #3\text{-sub-Gaussian under } #1",
    doc="No exponential moment of f exceeds that of a Gaussian with its mean and with variance v.",
)
