"""The ways in which the kernel declines to make a theorem."""

from fractions import Fraction

from verified_rates.errors import Portable
from verified_rates.logic.terms import Term


class Refused(AssertionError):
    """A rule's side condition does not hold."""


class NotProved(Refused, Portable):
    """Z3 found a model ("sat") or reached its resource limit ("unknown").

    The model gives the query's atoms values, some of them rounded. It is only a hint, since the
    query does not know what its atoms mean.
    """

    def __init__(self, status: str, model: dict[Term, Fraction | bool]) -> None:
        super().__init__(f"the solver answered {status}")
        self.status = status
        self.model = model


class SolverStopped(RuntimeError):
    """The solver hung and was stopped, or it died. This is never a verdict."""
