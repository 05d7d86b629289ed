"""The law of a risk, as a mapping that also answers questions."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Generic, TypeVar

from verified_rates.exact.answers import Enclosure
from verified_rates.finite import Problem

if TYPE_CHECKING:
    pass

Value = TypeVar("Value")


class Law(dict[Fraction, Value], Generic[Value]):
    """From each risk on `problem`, in increasing order, to what is known of its probability."""

    __slots__ = ("problem",)

    def __init__(self, chances: Iterable[tuple[Fraction, Value]], problem: Problem) -> None:
        dict.__init__(self, chances)
        self.problem = problem


class ExactLaw(Law[Fraction]):
    """Each probability is a fraction."""

    __slots__ = ()


class EnclosedLaw(Law[Enclosure]):
    """Each probability, and each answer, is a pair (low, high) that provably contains it."""

    __slots__ = ()
