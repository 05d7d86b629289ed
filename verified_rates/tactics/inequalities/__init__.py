"""Prove inequalities in exp, log, roots and powers, by the methods of docs/automatic-proofs.md."""

from verified_rates.tactics.inequalities.examples import Example, examples
from verified_rates.tactics.inequalities.prover import (
    SIDE_CONDITION,
    STEP,
    Analysis,
    GaveUp,
    by_analysis,
)
from verified_rates.tactics.inequalities.search import Note

__all__ = [
    "SIDE_CONDITION",
    "STEP",
    "Analysis",
    "Example",
    "GaveUp",
    "Note",
    "by_analysis",
    "examples",
]
