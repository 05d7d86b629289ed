"""The learner of Section 5.5, which memorises its sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from verified_rates.finite import Hypotheses
from verified_rates.learners.base import Learner
from verified_rates.learners.stages import BlindPart


@dataclass(frozen=True)
class Memorising(Learner):
    """Repeat the label seen at a point, and answer as hypothesis 0 at a point not seen.

    The paper's labels are deterministic. Where a sample has both, this answers 1, as the
    specification does.
    """

    def stages(self, hypotheses: Hypotheses, parts: Sequence[BlindPart]) -> Any:
        (sample,) = parts
        # One label 1 outweighs all the others, and only a point that was not seen is tied.
        return sample.vote(weight=sample.n + 1, ties=hypotheses[0])
