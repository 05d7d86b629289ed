"""Worst cases, rates and comparisons of learners."""

from verified_rates.exact.jobs import sweep
from verified_rates.rates.comparison import Comparison, compare, compare_growth
from verified_rates.rates.compute import compute_rates
from verified_rates.rates.curves import Constant, Curve, Headline, Point, Rates
from verified_rates.rates.excess import enclose_excess_risk, excess_risk
from verified_rates.rates.search import WorstCase, worst_case

__all__ = [
    "Comparison",
    "Constant",
    "Curve",
    "Headline",
    "Point",
    "Rates",
    "WorstCase",
    "compare",
    "compare_growth",
    "compute_rates",
    "enclose_excess_risk",
    "excess_risk",
    "sweep",
    "worst_case",
]
