"""What so many runs of a learner showed."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import fsum
from typing import Self

from verified_rates.errors import InvalidInput
from verified_rates.exact.answers import Enclosure
from verified_rates.exact.laws import Law, read_level
from verified_rates.finite import Number, Problem, rational
from verified_rates.sampling import intervals


@dataclass(eq=False, repr=False)
class SampledLaw(Law[float]):
    """From each risk that was seen to its frequency, a float. A risk not seen may be possible.

    `counts` has the number of runs with each risk, and every risk lies within `reach`. Each
    interval holds with probability at least `confidence`, taken by itself.
    """

    counts: Mapping[Fraction, int]
    runs: int
    seed: int
    confidence: Fraction
    reach: Enclosure
    problem: Problem
    is_excess: bool = False

    method = "sampled"

    def __getitem__(self, risk: Fraction) -> float:
        return self.counts[risk] / self.runs

    def __iter__(self) -> Iterator[Fraction]:
        return iter(self.counts)

    def __len__(self) -> int:
        return len(self.counts)

    def __eq__(self, other: object) -> bool:
        """It equals no exact law, even where the numbers agree."""
        return isinstance(other, SampledLaw) and self.counts == other.counts

    def __repr__(self) -> str:
        return (
            f"<SampledLaw of {self.runs:,} runs with seed {self.seed}: "
            f"{len(self):,} risks seen, with mean about {self.mean:.4g}>"
        )

    @property
    def mean(self) -> float:
        return fsum(float(risk) * times for risk, times in self.counts.items()) / self.runs

    def tail(self, threshold: Number) -> float:
        """The share of runs with a risk above the threshold."""
        return self._above(threshold) / self.runs

    def quantile(self, level: Number) -> Fraction:
        """The least risk that so large a share of the runs did not exceed."""
        totals = list(accumulate(self.counts.values()))
        return list(self)[bisect_left(totals, read_level(level) * self.runs)]

    def interval(self, risk: Number) -> Enclosure:
        return self._proportion(self.counts.get(rational(risk, "the risk"), 0))

    def tail_interval(self, threshold: Number) -> Enclosure:
        return self._proportion(self._above(threshold))

    def mean_interval(self) -> Enclosure:
        return intervals.mean_interval(self.counts, self._bounded_reach(), self.confidence)

    def quantile_interval(self, level: Number) -> Enclosure:
        """From the least t at which P(risk ≤ t) may reach the level, to the least where it must."""
        share, (least, most) = read_level(level), self._bounded_reach()
        risks, totals = [least, *self, most], [0, *accumulate(self.counts.values())]
        low = bisect_left(totals, share, key=lambda hits: self._proportion(hits)[1])
        high = bisect_left(totals, share, key=lambda hits: self._proportion(hits)[0])
        return risks[low], risks[high]

    def _above(self, threshold: Number) -> int:
        limit = rational(threshold, "the threshold")
        return sum(times for risk, times in self.counts.items() if risk > limit)

    def _proportion(self, hits: int) -> Enclosure:
        return intervals.proportion_interval(hits, self.runs, self.confidence)

    def _bounded_reach(self) -> Enclosure:
        if not self.reach[0] <= min(self) <= max(self) <= self.reach[1]:
            raise InvalidInput("this interval needs a learner's own risk to lie in [0, 1]")
        return self.reach

    def _shifted(self, by: Fraction) -> Self:
        counts = {risk + by: times for risk, times in self.counts.items()}
        return replace(self, counts=counts, reach=(self.reach[0] + by, self.reach[1] + by))
