"""Evaluating claims exactly, and searching for instances on which they fail."""

from importlib import import_module
from typing import TYPE_CHECKING

from verified_rates.checking.cases import Witness, confirm_witness
from verified_rates.checking.controls import Control
from verified_rates.checking.edits import (
    Edit,
    drop_hypothesis,
    scale_bound,
    scale_constant,
    scale_exponent,
)
from verified_rates.checking.errors import NotEvaluable, NotRefuted, Undecided, Undefined
from verified_rates.checking.evaluation.evaluator import Evaluator, evaluate
from verified_rates.checking.evaluation.instance import Instance, InstanceLike, problem_values
from verified_rates.checking.properties import PropertyResult, example_of, run_property
from verified_rates.checking.steering.hunts import FULL, LIGHT
from verified_rates.finite.reals.closed_forms import ClosedForm

if TYPE_CHECKING:
    from verified_rates.checking.generation.instances import instances
    from verified_rates.checking.generation.problems import classes, problems, samples
    from verified_rates.checking.generation.search import search
else:
    # These need Hypothesis, which takes longer to import than most properties take to run.
    _HOMES = {"instances": "instances", "search": "search"}
    _HOMES |= dict.fromkeys(["classes", "problems", "samples"], "problems")

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.generation.{_HOMES[name]}"), name)


__all__ = [
    "FULL",
    "LIGHT",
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
    "scale_exponent",
    "search",
]
