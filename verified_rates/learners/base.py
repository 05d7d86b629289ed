"""What a learner is, to the gate, the laws and the searches alike."""

from collections.abc import Iterable, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from verified_rates.errors import InvalidInput
from verified_rates.finite import (
    ABSTAIN,
    Counts,
    Hypotheses,
    Problem,
    as_classifier,
    as_hypotheses,
    count_parts,
    in_range,
    rational,
)
from verified_rates.finite.irrational import power_of_two
from verified_rates.learners.answers import read_answer
from verified_rates.learners.stages import BlindPart, Vote, blind_parts


class Reads(Enum):
    """How much of its sample a learner can see. The less, the quicker its law."""

    ORDER = "every draw, in order"
    COUNTS = "the counts in each part"
    STAGES = "the answers to its questions"


class Learner:
    """A learning algorithm. A subclass defines `stages`, `from_counts` or `__call__`.

    Each returns 0, 1 or ABSTAIN for each domain point, or else a mapping from such tuples to their
    probabilities. `__call__` runs `from_counts`, which runs `stages`.
    """

    parts: int = 1
    """It draws this many parts, each of size n."""

    def stages(self, hypotheses: Hypotheses, parts: Sequence[BlindPart]) -> Any:
        """The output, from questions to each part."""
        raise InvalidInput(f"{self.title} must define stages, from_counts or __call__")

    def from_counts(self, hypotheses: Hypotheses, counts: Sequence[Counts]) -> Any:
        """The output, given a table of counts for each part."""
        returned = self.stages(hypotheses, blind_parts(counts))
        if isinstance(returned, Vote):
            return returned.answer(counts)
        mixture = read_answer(returned, hypotheses.shape[1])
        return dict(mixture) if mixture[1:] else np.array(mixture[0][0], np.int8)

    def __call__(self, hypotheses: ArrayLike, x: ArrayLike, y: ArrayLike) -> Any:
        """The output on an ordered sample."""
        matrix = as_hypotheses(hypotheses)
        return self.from_counts(matrix, count_parts(x, y, points=matrix.shape[1], parts=self.parts))

    @property
    def abstention_cost(self) -> Fraction | None:
        """What `risk` charges for an abstention, where an error costs 1."""
        return None

    def risk(self, problem: Problem, output: Iterable[int]) -> Fraction:
        """The risk by which this learner is scored."""
        values = as_classifier(output, problem.points)
        if ABSTAIN not in values:
            return problem.risk(values)
        halves = problem.abstention_mass(values)
        return problem.chow_risk(values, 0) + (self.price_of_abstaining() - Fraction(1, 2)) * halves

    def price_of_abstaining(self) -> Fraction:
        """`abstention_cost`, for a learner that has been seen to abstain."""
        if self.abstention_cost is None:
            raise InvalidInput(
                f"{self.title} abstains, so it has no plain risk: give p, or in a Learner set "
                "abstention_cost. If its -1 is a label, write the labels as 0 and 1"
            )
        return rational(self.abstention_cost, "abstention_cost")

    @property
    def title(self) -> str:
        """What messages and tables call it."""
        return type(self).__name__

    @property
    def reads(self) -> Reads:
        """Found from what is overridden, so that no subclass is taken for its parent."""
        if self.overrides("__call__"):
            return Reads.ORDER
        return Reads.COUNTS if self.overrides("from_counts") else Reads.STAGES

    @property
    def outputs_its_midpoint(self) -> bool:
        """Whether its stages are known to be one `best_pair` of the class, and that midpoint."""
        return False

    def overrides(self, method: str, of: "type[Learner] | None" = None) -> bool:
        inherited = getattr(of or Learner, method)
        return getattr(getattr(self, method), "__func__", None) is not inherited

    def _read(self, name: str, interval: str) -> None:
        """Replace a frozen field, which may be any kind of number, by its exact value."""
        object.__setattr__(self, name, in_range(getattr(self, name), name, interval))


def cost_of_a_half(q: Fraction) -> Fraction:
    """The ℓ_q loss of answering 1/2."""
    cost = power_of_two(-q)
    if not isinstance(cost, Fraction):
        raise InvalidInput(
            f"the ℓ_q risk at q = {q} is irrational: take q = 2, "
            "or score the outputs with Problem.lq_risk"
        )
    return cost
