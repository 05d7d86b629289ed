"""The ways in which evaluating a claim can fail to give an answer."""

from verified_rates.errors import InvalidInput
from verified_rates.finite.reals.closed_forms import Undecided as Undecided


class Undefined(InvalidInput):
    """A term divides by zero, or takes a root or logarithm outside its domain."""


class NotEvaluable(InvalidInput):
    """A term ranges over an infinite sort, so no instance can evaluate it."""


class NotRefuted(AssertionError):
    """A witness or a control does not refute what it was meant to."""
