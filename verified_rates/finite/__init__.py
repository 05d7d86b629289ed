"""Finite problems with exact probabilities, and the combinatorics of their classes."""

from verified_rates.finite.classes import as_class, at_most_ones, cube, intervals, thresholds
from verified_rates.finite.combinatorics import (
    diameter,
    growth_function,
    hamming_radius,
    vc_dimension,
)
from verified_rates.finite.covers import l1_covering_number, sup_covering_number
from verified_rates.finite.irrational import ExactValue, Irrational
from verified_rates.finite.nets import cube_net, distribution_diameter
from verified_rates.finite.numbers import Number, in_range, rational, whole_number
from verified_rates.finite.problem import Problem, load_problem
from verified_rates.finite.tables import (
    ABSTAIN,
    Classifier,
    Counts,
    Hypotheses,
    as_classifier,
    as_distribution,
    as_functions,
    as_hypotheses,
    count_parts,
)

__all__ = [
    "ABSTAIN",
    "Classifier",
    "Counts",
    "ExactValue",
    "Hypotheses",
    "Irrational",
    "Number",
    "Problem",
    "as_class",
    "as_classifier",
    "as_distribution",
    "as_functions",
    "as_hypotheses",
    "at_most_ones",
    "count_parts",
    "cube",
    "cube_net",
    "diameter",
    "distribution_diameter",
    "growth_function",
    "hamming_radius",
    "in_range",
    "intervals",
    "l1_covering_number",
    "load_problem",
    "rational",
    "sup_covering_number",
    "thresholds",
    "vc_dimension",
    "whole_number",
]
