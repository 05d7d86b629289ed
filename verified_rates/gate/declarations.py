"""What is declared about a learner, and the parameters that follow on each call."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import log, log2
from typing import Any

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.finite import (
    Hypotheses,
    as_distribution,
    distribution_diameter,
    in_range,
    vc_dimension,
    whole_number,
)
from verified_rates.gate.calls import RANGES, Call, Parameters
from verified_rates.gate.child import Description
from verified_rates.learners.almost_minimisers import PROVED_C, PROVED_VC_C

AlphaSquared = Callable[[Hypotheses, int, float], float]
"""α² from the class, n and δ."""


@dataclass(frozen=True)
class Declared:
    """The parameters that a learner names, those that are fixed, and those that a check needs.

    `alpha` is how α² follows from δ, for a learner that is not told it.
    """

    named: frozenset[str]
    fixed: Mapping[str, Fraction]
    alpha: AlphaSquared
    parts: int = 1
    mass: tuple[Fraction, ...] | None = None
    needed: frozenset[str] = frozenset()

    def needing(self, *names: str) -> "Declared":
        return replace(self, needed=self.needed.union(names))

    def wants(self, name: str) -> bool:
        return name in self.named or name in self.needed

    def is_free(self, name: str) -> bool:
        """Whether the gate may choose it at will, since the learner is told it."""
        if name == "alpha_squared" and self.alpha is not finite_alpha_squared:
            return False
        return name in self.named and name not in self.fixed

    def parameters(self, *, p: float, delta: float, h: float | None = None) -> Parameters:
        """With what is fixed in place of what is asked. `complete` fills in α² and the rest."""
        if "q" in self.fixed:
            p = 1 / 2 - 2 ** -float(self.fixed["q"])
        p = float(self.fixed.get("p", p))
        q = -log2(1 / 2 - min(p, 1 / 4)) if self.wants("q") else None
        c = PROVED_VC_C if self.alpha is vc_alpha_squared else PROVED_C
        return self._with_fixed(Parameters(p, delta, 2 * p if h is None else h, float(c), 0.0, q))

    def _with_fixed(self, values: Parameters) -> Parameters:
        fixed: dict[str, Any] = {k: float(v) for k, v in self.fixed.items() if k in values._fields}
        return values._replace(**fixed)

    def complete(self, values: Parameters, hypotheses: Hypotheses, n: int) -> Parameters:
        """With the α², d and radius that the class, n and δ imply, unless one was chosen freely."""
        values = self._with_fixed(values)
        if "alpha_squared" not in self.fixed and not (
            values.alpha_squared and self.is_free("alpha_squared")
        ):
            values = values._replace(alpha_squared=float(self.alpha(hypotheses, n, values.delta)))
        if self.wants("d"):
            values = values._replace(d=_dimension(hypotheses))
        if self.wants("radius") and not (values.radius and self.is_free("radius")):
            assert values.mass
            c1, c2 = (self.fixed.get(name, 1) for name in ("c1", "c2"))
            diameter = float(distribution_diameter(hypotheses, values.mass, n, c1=c1))
            values = values._replace(radius=c2 * (diameter + max(-log(values.delta), 1)) / n)
        return values

    def settled(self, call: Call) -> Call:
        return replace(call, parameters=self.complete(call.parameters, call.hypotheses, call.n))


# These two share no code with the reference learners, so that an edit to those shows.
def finite_alpha_squared(hypotheses: Hypotheses, n: int, delta: float) -> float:
    return (log(4 * len(hypotheses)) - log(delta)) / n


def vc_alpha_squared(hypotheses: Hypotheses, n: int, delta: float) -> float:
    d = _dimension(hypotheses)
    return (d * max(log(n / d), 1) + max(-log(delta), 1)) / n


def _dimension(hypotheses: Hypotheses) -> int:
    return _remembered_dimension(hypotheses.astype(np.int8).tobytes(), len(hypotheses))


@lru_cache(maxsize=8)
def _remembered_dimension(entries: bytes, rows: int) -> int:
    return max(vc_dimension(np.frombuffer(entries, np.int8).reshape(rows, -1)), 1)


def read_declarations(learner: Description, options: Mapping[str, Any]) -> Declared:
    """The learner's own declarations, and then the options of this run."""
    for name in sorted(learner.needs - set(Parameters._fields)):
        raise InvalidInput(
            f"cannot call the learner: missing a required argument: {name!r}. It takes "
            f"(hypotheses, x, y), and by keyword any of {', '.join(Parameters._fields)}"
        )
    values = {**learner.declared, **{k: v for k, v in options.items() if v is not None}}
    alpha: AlphaSquared = finite_alpha_squared
    if values.get("paper_alpha"):
        if "alpha_squared" in values:
            raise InvalidInput("give alpha_squared or paper_alpha, not both")
        alpha = vc_alpha_squared
    elif callable(values.get("alpha_squared")):
        alpha = _checked(values.pop("alpha_squared"))
    return Declared(
        learner.named,
        {name: in_range(values[name], name, RANGES[name]) for name in RANGES if name in values},
        alpha,
        whole_number(values.get("parts", 1), "parts"),
        as_distribution(values["mass"]) if "mass" in values else None,
        frozenset({"mass"} if "radius" in learner.named else ()),
    )


def _checked(formula: AlphaSquared) -> AlphaSquared:
    def alpha_squared(hypotheses: Hypotheses, n: int, delta: float) -> float:
        try:
            value = formula(hypotheses.astype(np.int64), n, delta)
        except Exception as error:
            raise InvalidInput(
                f"alpha_squared(hypotheses, n, delta) raised {error!r} at n = {n}"
            ) from None
        return float(in_range(value, f"alpha_squared at n = {n}", RANGES["alpha_squared"]))

    return alpha_squared
