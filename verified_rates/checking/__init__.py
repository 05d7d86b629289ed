"""Evaluating claims exactly, and testing them on generated instances."""

from verified_rates.checking.cases import Witness, confirm_witness
from verified_rates.checking.controls import Control
from verified_rates.checking.edits import Edit, drop_hypothesis, scale_bound, scale_constant
from verified_rates.checking.errors import NotEvaluable, NotRefuted, Undecided, Undefined
from verified_rates.checking.evaluation.evaluator import Evaluator, evaluate
from verified_rates.checking.evaluation.instance import Instance, InstanceLike
from verified_rates.checking.generation.instances import instances
from verified_rates.checking.generation.problems import classes, problem_values, problems, samples
from verified_rates.checking.generation.search import search
from verified_rates.checking.properties import PropertyResult, example_of, run_property
from verified_rates.finite.reals.closed_forms import ClosedForm

__all__ = [
    "ClosedForm",
    "Control",
    "Edit",
    "Evaluator",
    "Instance",
    "InstanceLike",
    "NotEvaluable",
    "NotRefuted",
    "PropertyResult",
    "Undecided",
    "Undefined",
    "Witness",
    "classes",
    "confirm_witness",
    "drop_hypothesis",
    "evaluate",
    "example_of",
    "instances",
    "problem_values",
    "problems",
    "run_property",
    "samples",
    "scale_bound",
    "scale_constant",
    "search",
]
