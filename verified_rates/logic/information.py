"""Divergences and entropy, in nats, with 0·log 0 = 0.

An infinite divergence is undefined, so a claim about `kl(P, Q)` needs `is_dominated(P, Q)`.
"""

from verified_rates.logic.notation import (
    Sum,
    define,
    forall,
    implies,
    log,
    reals,
    variables,
    where,
)
from verified_rates.logic.sorts import Function, Real, finite_sorts
from verified_rates.logic.terms import variable

(_Z,) = finite_sorts("Z")
_z = variable("z", _Z)
_P, _Q = variables("P Q", Function(_Z, Real))
_p, _q = reals("p q")

x_log_x = define(
    "x_log_x",
    [_p],
    where(_p > 0, _p * log(_p), 0),
    latex=r"#1 \cdot \log #1",
    doc="p·log p, which is 0 unless p is positive.",
)
kl_term = define(
    "kl_term",
    [_p, _q],
    where(_p > 0, _p * (log(_p) - log(_q)), 0),
    latex=r"#1 \cdot \log\frac{#1}{#2}",
    doc="p·log(p/q), which is 0 unless p is positive.",
)
is_dominated = define(
    "is_dominated",
    [_P, _Q],
    forall(_z, implies(_P(_z) > 0, _Q(_z) > 0)),
    latex=r"#1 \ll #2",
    doc="P is absolutely continuous with respect to Q: it has mass only where Q does.",
)
kl = define(
    "kl",
    [_P, _Q],
    Sum(_z, kl_term(_P(_z), _Q(_z))),
    latex=r"\mathrm{KL}(#1 \,\|\, #2)",
    doc="The Kullback–Leibler divergence of P from Q.",
)
binary_kl = define(
    "binary_kl",
    [_p, _q],
    kl_term(_p, _q) + kl_term(1 - _p, 1 - _q),
    latex=r"\mathrm{kl}(#1 \,\|\, #2)",
    doc="The divergence of a coin with bias p from one with bias q.",
)
entropy = define(
    "entropy",
    [_P],
    -Sum(_z, x_log_x(_P(_z))),
    latex=r"\mathrm{H}(#1)",
    doc="Shannon's entropy.",
)
binary_entropy = define(
    "binary_entropy",
    [_p],
    -x_log_x(_p) - x_log_x(1 - _p),
    latex=r"\mathrm{h}(#1)",
    doc="The entropy of a coin with bias p.",
)
total_variation = define(
    "total_variation",
    [_P, _Q],
    Sum(_z, abs(_P(_z) - _Q(_z))) / 2,
    latex=r"\mathrm{TV}(#1, #2)",
    doc="Half the ℓ¹ distance, which is the most by which P and Q differ on an event.",
)
