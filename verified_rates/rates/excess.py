"""The mean and the quantiles of a learner's excess risk."""

from fractions import Fraction
from typing import Any

from verified_rates.exact import Enclosure, risk_law
from verified_rates.exact.laws import Law
from verified_rates.finite import Number, Problem, in_range
from verified_rates.learners.registry import LearnerSource


def excess_risk(
    problem: Problem, learner: LearnerSource, n: int, *, delta: Number | None = None
) -> Fraction:
    """The mean excess risk; or, given δ, the least t with P(excess > t) ≤ δ."""
    return bounds(risk_law(problem, learner, n).excess, level_of(delta))[0]


def enclose_excess_risk(
    problem: Problem, learner: LearnerSource, n: int, *, delta: Number | None = None
) -> Enclosure:
    """An interval that contains `excess_risk`, for a larger n."""
    return bounds(risk_law(problem, learner, n, enclose=True).excess, level_of(delta))


def level_of(delta: Number | None) -> Fraction | None:
    return None if delta is None else 1 - in_range(delta, "delta", "(0, 1)")


def bounds(law: Law[Any], level: Fraction | None) -> Enclosure:
    """On the mean, or else on the quantile at this level."""
    return law.mean_interval() if level is None else law.quantile_interval(level)
