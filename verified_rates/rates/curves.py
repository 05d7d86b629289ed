"""What a rates run finds: curves of excess risk against n, d or D, and constants."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log
from statistics import linear_regression
from typing import Any, NamedTuple

from verified_rates.exact.display import bounded_value
from verified_rates.exact.laws import Law
from verified_rates.finite import Problem
from verified_rates.rates.excess import bounds
from verified_rates.rates.subjects import estimate


class Point(NamedTuple):
    """An excess risk at one n, which on `problem` lies from `value` to `high`.

    That is certain, unless the `method` is "sampled": then it holds with probability 99%, and
    `estimate` is what the runs showed. `size` is d or D, on a curve against one of those.
    """

    n: int
    value: Fraction
    problem: Problem | None = None
    high: Fraction | None = None
    method: str = "enclosed"
    estimate: float | None = None
    size: int | None = None

    @property
    def best_guess(self) -> float:
        if self.estimate is not None:
            return self.estimate
        return 0 if self.value <= 0 <= (self.high or 0) else float(self.value)

    @property
    def text(self) -> str:
        return bounded_value(
            self.value, self.value if self.high is None else self.high, self.estimate, digits=3
        )


def point_of(law: Law[Any], n: int, level: Fraction | None) -> Point:
    low, high = bounds(law, level)
    seen = estimate(law, level) if law.method == "sampled" else None
    return Point(n, low, law.problem, high, law.method, seen)


@dataclass(frozen=True)
class Curve:
    """`setting` and `learner` say what is measured, and `rate` what the paper predicts.

    `variable` is n, d or D. The learner is scored by `risk`, and draws so many `parts` of size n.
    """

    setting: str
    learner: str
    rate: str
    points: Sequence[Point]
    variable: str = "n"
    risk: str = "R"
    parts: int = 1

    @property
    def xs(self) -> list[int]:
        return [point.size or point.n for point in self.points]

    @property
    def draws(self) -> str:
        return "n" if self.parts == 1 else f"{self.parts}n"

    @property
    def slope(self) -> float | None:
        """Of log(value) against log(variable), by least squares, if two values are positive."""
        pairs = zip(self.xs, self.points, strict=True)
        logs = [(log(x), log(point.best_guess)) for x, point in pairs if point.best_guess > 0]
        return linear_regression(*zip(*logs, strict=True)).slope if len(logs) > 1 else None

    @property
    def slope_text(self) -> str:
        return "none" if self.slope is None else f"{self.slope:.2f}"


@dataclass(frozen=True)
class Headline:
    """The worst δ-quantiles of ERM and Algorithm 2.3 on one class, and Theorem 2.1's bound."""

    erm: Curve
    abstaining: Curve
    bound: Curve

    @property
    def curves(self) -> tuple[Curve, ...]:
        return self.erm, self.abstaining, self.bound

    def first_above_bound(self, curve: Curve) -> int | None:
        """The least n tried at which the curve certainly exceeds the bound."""
        pairs = zip(curve.points, self.bound.points, strict=True)
        return next((point.n for point, bound in pairs if point.value > bound.value), None)


@dataclass(frozen=True)
class Constant:
    """A theorem's proved constant, and a lower bound on any that could replace it."""

    claim_id: str
    learner: str
    proved: Fraction
    found: Fraction
    n: int
    problem: Problem


@dataclass(frozen=True)
class Rates:
    table: Sequence[Curve]
    headline: Headline
    constants: Sequence[Constant]
    dependence: Sequence[Curve]

    def against(self, variable: str) -> list[Curve]:
        """The curves of `dependence` against d, or against D."""
        return [curve for curve in self.dependence if curve.variable == variable]
