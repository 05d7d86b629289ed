"""Empirical risk minimisation. Ties go to the lowest index."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from verified_rates.errors import InvalidInput
from verified_rates.finite import Hypotheses, as_functions, whole_number
from verified_rates.learners.base import Learner
from verified_rates.learners.stages import BlindPart


def loss_minimiser(losses: object, counts: Sequence[int]) -> int:
    """ERM for [0, 1]-valued losses: `losses[f][z]` is f's loss at z, seen `counts[z]` times."""
    rows = as_functions(losses, "losses")
    times = [whole_number(count, "a count", least=0) for count in counts]
    if len(times) != len(rows[0]):
        raise InvalidInput(f"there are {len(times)} counts for {len(rows[0])} points")
    totals = [sum(loss * times[z] for z, loss in enumerate(row)) for row in rows]
    return totals.index(min(totals))


@dataclass(frozen=True)
class ERM(Learner):
    """Output the hypothesis with the fewest errors on the sample."""

    def stages(self, hypotheses: Hypotheses, parts: Sequence[BlindPart]) -> Any:
        (sample,) = parts
        return hypotheses[sample.erm(hypotheses)]
