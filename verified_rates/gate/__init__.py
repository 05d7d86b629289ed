"""The gate for changes to a learning algorithm."""

from verified_rates.gate.results import Report, Result
from verified_rates.gate.run import gate, run_gate
from verified_rates.learners.loading import load

__all__ = ["Report", "Result", "gate", "load", "run_gate"]
