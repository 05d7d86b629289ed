"""The integers among the reals, floors, factorials and binomial coefficients."""

from verified_rates.logic.notation import choose, define, forall, implies, indicator, reals, where
from verified_rates.logic.sorts import Bool, Function, Real
from verified_rates.logic.terms import variable

_x, _k, _n = reals("x k n")
_holds, _f = variable("P", Function(Real, Bool)), variable("f", Function(Real, Real))

_inductive = _holds(0) & forall(_k, implies((_k >= 0) & _holds(_k), _holds(_k + 1)))
is_integer = define(
    "is_integer",
    [_x],
    forall(_holds, implies(_inductive, _holds(abs(_x)))),
    opaque=True,
    latex=r"#1 \in \mathbb{Z}",
    doc="|x| has every property that 0 has and that adding 1 keeps.",
)
is_natural = define(
    "is_natural",
    [_x],
    is_integer(_x) & (_x >= 0),
    latex=r"#1 \in \mathbb{N}",
    doc="x is one of 0, 1, 2, …",
)
floor = define(
    "floor",
    [_x],
    choose(_k, is_integer(_k) & (_k <= _x) & (_x < _k + 1)),
    opaque=True,
    latex=r"\lfloor #1 \rfloor",
    doc="The largest integer that is at most x.",
)
ceiling = define(
    "ceiling",
    [_x],
    -floor(-_x),
    latex=r"\lceil #1 \rceil",
    doc="The least integer that is at least x.",
)
multiplies_up_to = define(
    "multiplies_up_to",
    [_f, _n],
    (_f(0) == 1) & forall(_k, implies(is_natural(_k) & (_k < _n), _f(_k + 1) == (_k + 1) * _f(_k))),
    doc="f(0) = 1, and f(k + 1) = (k + 1)·f(k) for each natural number k below n.",
)
factorial = define(
    "factorial",
    [_n],
    # The denominator is 1 at a natural number, and leaves the factorial undefined elsewhere.
    choose(_f, multiplies_up_to(_f, _n))(_n) / indicator(is_natural(_n)),
    opaque=True,
    latex=r"\left(#1\right)!",
    doc="1·2·…·n, for a natural number n.",
)
binomial = define(
    "binomial",
    [_n, _k],
    where((_k >= 0) & (_k <= _n), factorial(_n) / (factorial(_k) * factorial(_n - _k)), 0),
    opaque=True,
    latex=r"\binom{#1}{#2}",
    doc="n choose k, for natural numbers, and 0 unless 0 ≤ k ≤ n.",
)
