"""The questions that a learner may ask of its sample, if it is to get the fast engine.

A learner that sees its sample only through these can be run on one sample, where each question has
an answer, or on all samples at once, where each has a law.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from verified_rates.errors import InvalidInput
from verified_rates.finite import (
    ABSTAIN,
    Classifier,
    Counts,
    Hypotheses,
    Number,
    as_hypotheses,
    rational,
    whole_number,
)
from verified_rates.learners.almost_minimisers import Tolerance
from verified_rates.learners.answers import Output, read_output
from verified_rates.learners.scores import Part
from verified_rates.learners.selection import select_pair


@dataclass(frozen=True, eq=False)
class Argmin:
    """Which is the first of these integer rows with the least total? Column 2x + y is a cell."""

    part: int
    rows: NDArray[Any]

    def answer(self, counts: Sequence[Counts]) -> int:
        return int(self.rows.dot(counts[self.part].ravel()).argmin())


@dataclass(frozen=True, eq=False)
class BestPair:
    """Which two hypotheses does `select_pair` take?"""

    part: int
    second: int
    hypotheses: Hypotheses
    tolerance: Tolerance | None
    p: Fraction

    def answer(self, counts: Sequence[Counts]) -> tuple[int, int]:
        first, second = (Part(self.hypotheses, counts[i]) for i in (self.part, self.second))
        return select_pair(first, second, self.tolerance, self.p)


@dataclass(frozen=True)
class AllCounts:
    """What are the counts? No method is quicker for that than trying every table."""

    part: int

    def answer(self, counts: Sequence[Counts]) -> Counts:
        return counts[self.part]


Question: TypeAlias = Argmin | BestPair | AllCounts


@dataclass(frozen=True)
class Vote:
    """An output whose abstentions are still to be put to the vote: see `BlindPart.vote`."""

    part: int
    settled: Output
    ties: Output
    weight: int
    lead: int

    def decide(self, zeros: NDArray[Any], ones: NDArray[Any], ties: ArrayLike) -> Classifier:
        """The result at each entry of these counts."""
        zeros, ones = zeros.astype(np.int64), ones.astype(np.int64)
        fits = self.weight * (int(np.abs(ones).max()) + 1) < 2**62
        margin = self.weight * (ones if fits else ones.astype(object)) - zeros
        return np.where(np.abs(margin) > self.lead, margin > 0, np.asarray(ties, np.int8))

    def answer(self, counts: Sequence[Counts]) -> Classifier:
        zeros, ones = counts[self.part].T
        settled = np.array(self.settled, np.int8)
        return np.where(settled == ABSTAIN, self.decide(zeros, ones, self.ties), settled)

    def __array__(self, *_: object, **__: object) -> Classifier:
        raise InvalidInput("a vote is a learner's last stage, so return it as it is")


@dataclass(frozen=True)
class BlindPart:
    """One part of a sample, of `n` draws, which a learner can question but cannot see."""

    index: int
    n: int
    points: int
    _ask: Callable[[Question], Any]

    def erm(self, functions: ArrayLike) -> int:
        """The index of the first of these 0/1 functions with the fewest errors."""
        return int(self._ask(Argmin(self.index, losses(self._functions(functions)))))

    def argmin(self, scores: ArrayLike) -> int:
        """The first i with the least total, where each draw (x, y) adds `scores[i][x][y]`."""
        return int(self._ask(Argmin(self.index, self._integer_rows(scores))))

    def at_least(self, score: ArrayLike, bound: Number) -> bool:
        """Whether the total reaches `bound`, where each draw (x, y) adds `score[x][y]`."""
        if np.shape(score) != (self.points, 2):
            raise InvalidInput(f"a score has shape ({self.points}, 2), not {np.shape(score)}")
        even = np.full((self.points, 2), rational(bound, "bound") / self.n, object)
        return self.argmin([even, _exact(score)]) == 0

    def best_pair(
        self,
        hypotheses: ArrayLike,
        p: Number,
        *,
        second: "BlindPart | None" = None,
        tolerance: Tolerance | None = None,
    ) -> tuple[int, int]:
        """ĝ, the ERM here, and the f whose midpoint with it has the least empirical Rᵖ.

        That risk is taken on `second`, or else here. A `tolerance` keeps f within F̂.
        """
        matrix, price = self._functions(hypotheses), rational(p, "p")
        g, f = self._ask(BestPair(self.index, (second or self).index, matrix, tolerance, price))
        return g, f

    def vote(
        self,
        output: ArrayLike | None = None,
        *,
        ties: ArrayLike = 0,
        weight: int = 1,
        lead: int = 0,
    ) -> Vote:
        """`output`, with a vote at each point where it abstains; by default, at every point.

        Each label 1 counts `weight` times. A label wins if it is more than `lead` ahead, and
        otherwise the answer is `ties`: 0, 1 or ABSTAIN, or one of those for each point.
        """
        given = ABSTAIN if output is None else output
        settled, tied = (
            read_output(each if np.ndim(each) else [each] * self.points, self.points)
            for each in (given, ties)
        )
        weight, lead = whole_number(weight, "weight"), whole_number(lead, "lead", least=0)
        return Vote(self.index, settled, tied, weight, lead)

    @property
    def counts(self) -> Counts:
        """`counts[x, y]`. A learner that reads this is run on every table, which is slow."""
        table: Counts = self._ask(AllCounts(self.index))
        return table

    def _functions(self, functions: ArrayLike) -> Hypotheses:
        matrix = as_hypotheses(functions)
        if matrix.shape[1] != self.points:
            raise InvalidInput(f"a function has {self.points} values, not {matrix.shape[1]}")
        return matrix.copy()

    def _integer_rows(self, scores: ArrayLike) -> NDArray[Any]:
        """In proportion to the scores, and of a type in which no total overflows."""
        array = scores if isinstance(scores, np.ndarray) else np.array(scores, object)
        if array.shape[1:] != (self.points, 2) or not array.size:
            raise InvalidInput(f"scores have shape (k, {self.points}, 2), not {array.shape}")
        if array.dtype.kind not in "biu":
            array = _exact(array)
            array = np.frompyfunc(int, 1, 1)(array * lcm(*{q.denominator for q in array.flat}))
        fits = max(int(array.max()), -int(array.min())) * self.n < 2**62
        return array.astype(np.int64 if fits else object).reshape(len(array), -1)


def blind_parts(parts: Sequence[Counts] | Sequence[BlindPart]) -> list[BlindPart]:
    """The parts, where a table of counts becomes one that answers from that table."""
    tables: Any = parts

    def answer(question: Question) -> Any:
        return question.answer(tables)

    return [
        part if isinstance(part, BlindPart) else BlindPart(i, int(part.sum()), len(part), answer)
        for i, part in enumerate(tables)
    ]


def losses(functions: Hypotheses) -> NDArray[np.int8]:
    """Whether each function errs at each cell."""
    return np.stack([functions, 1 - functions], axis=2).reshape(len(functions), -1)


def _exact(scores: ArrayLike) -> NDArray[Any]:
    def read(score: Any) -> Fraction:
        return rational(int(score) if isinstance(score, bool | np.bool_) else score, "a score")

    return np.asarray(np.frompyfunc(read, 1, 1)(np.asarray(scores, object)))
