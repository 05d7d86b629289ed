"""Limits on work, counted in steps so that they are the same on any machine."""

from dataclasses import dataclass
from math import inf

from verified_rates.errors import TooLarge
from verified_rates.exact.limits import roughly

DEFAULT_LIMIT = 10**7
"""Steps, of a few microseconds each."""

_WORK_PER_STEP = 3


@dataclass
class StepLimit:
    """`limit` bounds the steps of one evaluation.

    `work` runs on across evaluations, and also counts long numbers, irrational ones and the exact
    engine, at about a microsecond to the unit. A search stops a case at its `allowance` of work.
    """

    limit: int = DEFAULT_LIMIT
    spent: int = 0
    work: int = 0
    allowance: float = inf

    def expect(self, steps: int, subject: object) -> None:
        """Refuse work that is known in advance to pass the limit."""
        if steps > self.limit:
            raise TooLarge(
                f"evaluating {subject!s:.200} takes at least {roughly(steps)} steps, and the "
                f"limit is {roughly(self.limit)}: try smaller sorts or fewer cells with mass"
            )

    def afford(self, work: int) -> None:
        if self.work + work > self.allowance:
            raise TooLarge("the case takes more steps than the search allows it")

    def charge(self, work: int) -> None:
        """Count work that is about to be done, unless it is refused."""
        if self.work + work > self.allowance:
            self.afford(work)
        self.work += work

    def spend(self, steps: int) -> None:
        self.charge(_WORK_PER_STEP * steps)
        self.spent += steps
        self.expect(self.spent, "this term")
