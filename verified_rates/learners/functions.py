"""A plain function of (hypotheses, x, y), as a learner."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from verified_rates.errors import InvalidInput
from verified_rates.finite import as_hypotheses, in_range, rational, vc_dimension
from verified_rates.learners.almost_minimisers import (
    PROVED_C,
    PROVED_VC_C,
    paper_alpha_squared,
    proved_alpha_squared,
)
from verified_rates.learners.base import Learner, Reads, cost_of_a_half

NUMBERS = ("p", "delta", "h", "q", "c", "alpha_squared")
"""The parameters that a function gets as floats, however they were written."""


@dataclass(frozen=True, eq=False)
class FunctionLearner(Learner):
    """`function`, with the `values` of those parameters that it `takes`.

    Those that were `declared` are fixed, and the others are defaults. If it takes `c`,
    `alpha_squared` or `d` and has no value for it, it gets the proved theorem's, or the class's.
    """

    function: Callable[..., Any]
    name: str
    takes: frozenset[str]
    values: Mapping[str, Any]
    declared: Mapping[str, Any]
    parts: int = 1
    order_free: bool = False

    def __call__(self, hypotheses: ArrayLike, x: ArrayLike, y: ArrayLike, **given: Any) -> Any:
        # Copies, which it may change, and wide enough that its sums do not overflow.
        matrix, xs, ys = (np.array(a, np.int64) for a in (as_hypotheses(hypotheses), x, y))
        given = {key: value for key, value in self.values.items() if key in self.takes} | given
        is_papers = bool(self.values.get("paper_alpha"))
        if "c" in self.takes:
            given.setdefault("c", PROVED_VC_C if is_papers else PROVED_C)
        if "d" in self.takes and "d" not in given:
            given["d"] = max(1, vc_dimension(matrix))
        alpha = given.get("alpha_squared")
        if "alpha_squared" in self.takes and (alpha is None or callable(alpha)):
            delta, n = rational(self.values["delta"], "delta"), len(xs) // self.parts
            if alpha:
                given["alpha_squared"] = alpha(matrix.copy(), n, float(delta))
            else:
                size = vc_dimension(matrix) if is_papers else len(matrix)
                given["alpha_squared"] = _alpha_squared(is_papers, size, n, delta)
        for key in given.keys() & NUMBERS:
            given[key] = None if given[key] is None else float(given[key])
        if "mass" in given:
            given["mass"] = np.array(given["mass"], float)
        return self.function(matrix, xs, ys, **given)

    @property
    def abstention_cost(self) -> Fraction | None:
        if "p" in self.values:
            return Fraction(1, 2) - in_range(self.values["p"], "p", "[0, 1/2]")
        q = self.values.get("q")
        return None if q is None else cost_of_a_half(in_range(q, "q", "[1, 2]"))

    @property
    def title(self) -> str:
        return self.name

    @property
    def reads(self) -> Reads:
        return Reads.COUNTS if self.order_free else Reads.ORDER


@lru_cache(maxsize=16)
def _alpha_squared(is_papers: bool, size: int, n: int, delta: Fraction) -> float:
    return float((paper_alpha_squared if is_papers else proved_alpha_squared)(size, n, delta))


def keywords(function: Callable[..., Any], positional: int) -> tuple[dict[str, Any], bool]:
    """The default of each parameter past the first few, and whether it takes any keyword."""
    try:
        signature = inspect.signature(function)
        # A learner may well call its hypotheses h.
        taken = signature.bind_partial(*range(positional)).arguments
    except (TypeError, ValueError) as error:
        raise InvalidInput(
            f"cannot call the learner: {error}. It takes (hypotheses, x, y), "
            f"and by keyword any of {', '.join(NUMBERS)}"
        ) from None
    rest = [each for each in signature.parameters.values() if each.name not in taken]
    named = [e for e in rest if e.kind not in (e.VAR_POSITIONAL, e.VAR_KEYWORD)]
    return {e.name: e.default for e in named}, any(e.kind is e.VAR_KEYWORD for e in rest)
