"""The distributions that the worst-case search tries, and how it steps between them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import exp, log, sqrt
from random import Random
from typing import NamedTuple, Self

from verified_rates.finite import Number, Problem, as_class, in_range


class Distributions(NamedTuple):
    """All distributions with at least this margin and, if asked, their Bayes rule in the class."""

    hypotheses: Sequence[Sequence[int]]
    margin: Fraction = Fraction(0)
    well_specified: bool = False

    def __str__(self) -> str:
        size, points = len(self.hypotheses), len(self.hypotheses[0])
        limits = (
            f", margin {self.margin}" * bool(self.margin) + ", well specified" * self.well_specified
        )
        return (
            f"{size:,} function{'s' * (size > 1)} on {points:,} point{'s' * (points > 1)}{limits}"
        )


def read_family(hypotheses: object, margin: Number, well_specified: bool) -> Distributions:
    rows = as_class(hypotheses).tolist()
    return Distributions(rows, in_range(margin, "margin", "[0, 1]"), bool(well_specified))


@dataclass(frozen=True)
class Trial:
    """For each point: a weight, the likelier label, and |2 P(Y = 1 | x) − 1|."""

    family: Distributions
    n: int
    weights: Sequence[float]
    labels: Sequence[int]
    margins: Sequence[float]

    @classmethod
    def start(cls, family: Distributions, n: int, p: float, random: Random) -> Self:
        """Points where two hypotheses differ are rare enough to mislead, or near a tie."""
        hypotheses = family.hypotheses
        f, g = random.sample(hypotheses, 2) if len(hypotheses) > 1 else [hypotheses[0]] * 2
        follows_f = family.well_specified or random.random() < 0.5
        labels = f if follows_f else [random.randint(0, 1) for _ in f]
        least = min(1, max(float(family.margin), 0.7 / sqrt(n)))
        margin = random.choice([1, least, exp(random.uniform(log(least), 0))])
        rarity = random.uniform(-1, 2.5)
        if 0 < p < 0.5 and random.random() < 0.5:
            # Abstaining is a mistake at a margin above 2p, and a hard one to see just above it.
            margin = min(1, max(least, 2 * p * random.uniform(1.1, 1.6)))
            rarity = random.uniform(2, 5)
        rare = min(1, 2**rarity / (n * margin**2))
        anything = [0.0, rare, 1.0]
        on_difference, elsewhere = random.choice(
            [([rare], [1.0]), ([1.0], [0.0]), (anything, anything)]
        )
        weights = [
            random.choice(elsewhere if a == b else on_difference) * exp(random.gauss(0, n**-0.5))
            for a, b in zip(f, g, strict=True)
        ]
        if max(weights) < 0.5:
            weights[random.randrange(len(weights))] = 1
        return cls(family, n, weights, labels, [margin] * len(labels))

    @property
    def kind(self) -> Hashable:
        """Which points are absent, rare or heavy, and their labels. No step changes much of it."""
        sizes = [(weight > 0) + (weight > 0.3 * max(self.weights)) for weight in self.weights]
        return tuple([size * (2 * y - 1) for size, y in zip(sizes, self.labels, strict=True)])

    def moved(self, random: Random, stride: float) -> Self:
        """Most numbers change by a factor of about exp(±stride), or by as little as a near-tie."""
        step = stride * (0.5 if random.random() < 0.7 else self.n**-0.5)

        def nudged(values: Sequence[float]) -> list[float]:
            return [v * exp(random.gauss(0, step)) if random.random() < 0.6 else v for v in values]

        return self._with(nudged(self.weights), nudged(self.margins))

    def away_from(self, behind: Self) -> Self:
        """As far again."""

        def onward(before: Sequence[float], now: Sequence[float]) -> list[float]:
            return [b * min(b / a, 100) if a else b for a, b in zip(before, now, strict=True)]

        return self._with(
            onward(behind.weights, self.weights), onward(behind.margins, self.margins)
        )

    def _with(self, weights: list[float], margins: list[float]) -> Self:
        least, top = float(self.family.margin), max(weights)
        margins = [min(1, max(least, margin)) for margin in margins]
        return replace(self, weights=[weight / top for weight in weights], margins=margins)

    def problem(self) -> Problem:
        """Rounded to short decimals, since the cost of an exact law grows with their digits."""
        grain = _power_of_ten_above(10 * self.n)
        parts = [int(grain * weight / sum(self.weights)) for weight in self.weights]
        parts[parts.index(max(parts))] += grain - sum(parts)
        fine = _power_of_ten_above(30 * sqrt(self.n))
        margins = [max(self.family.margin, Fraction(round(m * fine), fine)) for m in self.margins]
        p_one = [(1 + m if y else 1 - m) / 2 for m, y in zip(margins, self.labels, strict=True)]
        return Problem([Fraction(part, grain) for part in parts], p_one, self.family.hypotheses)


def _power_of_ten_above(size: float) -> int:
    return int(10 ** len(str(int(size))))
