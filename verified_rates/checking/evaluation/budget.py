"""A limit on the work of one evaluation, counted in steps so that it is the same on any machine."""

from dataclasses import dataclass

from verified_rates.errors import TooLarge
from verified_rates.exact.limits import roughly

DEFAULT_LIMIT = 10**7
"""Steps, of a few microseconds each."""


@dataclass
class StepLimit:
    limit: int = DEFAULT_LIMIT
    spent: int = 0

    def expect(self, steps: int, subject: object) -> None:
        """Refuse work that is known in advance to pass the limit."""
        if steps > self.limit:
            raise TooLarge(
                f"evaluating {subject!s:.200} takes at least {roughly(steps)} steps, and the "
                f"limit is {roughly(self.limit)}: try smaller sorts or fewer cells with mass"
            )

    def spend(self, steps: int) -> None:
        self.spent += steps
        self.expect(self.spent, "this term")
