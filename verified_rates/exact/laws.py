"""The law of a risk, as a mapping that also answers questions."""

from collections.abc import Iterable, Mapping
from copy import copy
from fractions import Fraction
from typing import TYPE_CHECKING, Self, TypeVar

from verified_rates.exact.answers import Enclosure
from verified_rates.finite import Number, Problem, in_range, rational

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Value = TypeVar("Value")

_ZERO, _ONE = Fraction(0), Fraction(1)


class Law(Mapping[Fraction, Value]):
    """From each risk on `problem`, in increasing order, to what is known of its probability.

    Every law bounds each answer by an interval: a point if it is exact, a proved enclosure if it is
    enclosed, and a confidence interval if it is sampled.
    """

    problem: Problem
    method: str
    is_excess = False

    def interval(self, risk: Number) -> Enclosure:
        """Bounds on the probability of this risk."""
        raise NotImplementedError

    def _shifted(self, by: Fraction) -> Self:
        raise NotImplementedError

    @property
    def best(self) -> Fraction:
        """The key at which the best hypothesis of the class would be."""
        return _ZERO if self.is_excess else self.problem.best_risk

    @property
    def excess(self) -> Self:
        """The law of the risk minus the least risk in the class."""
        law = self._shifted(-self.best)
        law.is_excess = True
        return law

    def mean_interval(self) -> Enclosure:
        # Measured from the best, the likeliest risks add the least width.
        best = self.best
        terms = [sorted((risk - best) * q for q in self.interval(risk)) for risk in self]
        return sum((low for low, _ in terms), best), sum((high for _, high in terms), best)

    def tail_interval(self, threshold: Number) -> Enclosure:
        limit = rational(threshold, "the threshold")
        above = [self.interval(risk) for risk in self if risk > limit]
        return sum((q for q, _ in above), _ZERO), min(_ONE, sum((q for _, q in above), _ZERO))

    def quantile_interval(self, level: Number) -> Enclosure:
        allowed, risks = 1 - read_level(level), list(self)

        def quantile(side: int) -> Fraction:
            tail = _ZERO
            for risk in reversed(risks):
                tail += self.interval(risk)[side]
                if tail > allowed:
                    return risk
            return risks[0]

        return quantile(0), quantile(1)

    def approximately(self) -> list[tuple[float, float]]:
        """Each risk and its probability as floats, an enclosure by its lower end."""
        return [(float(r), float(q[0] if isinstance(q, tuple) else q)) for r, q in self.items()]  # type: ignore[arg-type]

    def plot(self) -> "Figure":
        """The probability of each risk, and of exceeding it. This needs Matplotlib."""
        from verified_rates.exact.figures import law_figure

        return law_figure(self)


class _Computed(dict[Fraction, Value], Law[Value]):
    def __init__(self, chances: Iterable[tuple[Fraction, Value]], problem: Problem) -> None:
        dict.__init__(self, chances)
        self.problem = problem

    def _shifted(self, by: Fraction) -> Self:
        law = copy(self)
        law.clear()
        law.update((risk + by, chance) for risk, chance in self.items())
        return law


class ExactLaw(_Computed[Fraction]):
    """Each probability, and each answer, is a fraction."""

    method = "exact"

    def interval(self, risk: Number) -> Enclosure:
        chance = self.get(rational(risk, "the risk"), _ZERO)
        return chance, chance

    @property
    def mean(self) -> Fraction:
        return sum((risk * chance for risk, chance in self.items()), _ZERO)

    def tail(self, threshold: Number) -> Fraction:
        """P(risk > threshold)."""
        return self.tail_interval(threshold)[0]

    def quantile(self, level: Number) -> Fraction:
        """The least t with P(risk ≤ t) ≥ level."""
        return self.quantile_interval(level)[0]


class EnclosedLaw(_Computed[Enclosure]):
    """Each probability, and each answer, is a pair (low, high) that provably contains it."""

    method = "enclosed"

    def interval(self, risk: Number) -> Enclosure:
        return self.get(rational(risk, "the risk"), (_ZERO, _ZERO))

    @property
    def mean(self) -> Enclosure:
        return self.mean_interval()

    tail = Law.tail_interval
    quantile = Law.quantile_interval


def read_level(level: Number) -> Fraction:
    return in_range(level, "the level", "(0, 1]")
