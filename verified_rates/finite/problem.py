"""A learning problem on a finite domain, with exact probabilities."""

import reprlib
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import lcm
from pathlib import Path
from typing import Any, Self

import numpy as np

from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.finite.classes import as_class
from verified_rates.finite.irrational import ExactValue, power_of_two, root
from verified_rates.finite.numbers import Number, in_range
from verified_rates.finite.sheets import read_columns, reading
from verified_rates.finite.tables import (
    ABSTAIN,
    Classifier,
    Hypotheses,
    as_classifier,
    as_distribution,
    as_hypotheses,
    as_probabilities,
)

HALF = Fraction(1, 2)
KEYS = ("mass", "p_one", "hypotheses")


@dataclass(frozen=True, init=False)
class Problem:
    """A distribution on points and labels, and a class of hypotheses.

    `mass[x]` is P(X = x), `p_one[x]` is P(Y = 1 | X = x), and `hypotheses[h][x]` is 0 or 1. The
    class may also be a name or a file, as for `as_class`. With `normalise`, `mass` holds weights.
    """

    mass: tuple[Fraction, ...]
    p_one: tuple[Fraction, ...]
    hypotheses: tuple[tuple[int, ...], ...]

    def __init__(
        self,
        mass: Iterable[Number],
        p_one: Iterable[Number],
        hypotheses: Iterable[Iterable[int]] | str | Path,
        *,
        normalise: bool = False,
    ) -> None:
        if not isinstance(normalise, bool | np.bool_):
            raise InvalidInput(f"normalise must be true or false, not {normalise!r}")
        object.__setattr__(self, "mass", as_distribution(mass, normalise=normalise))
        object.__setattr__(self, "p_one", as_probabilities(p_one, "p_one"))
        rows = tuple(map(tuple, as_class(hypotheses, self.points).tolist()))
        object.__setattr__(self, "hypotheses", rows)
        for name, size in ("p_one", len(self.p_one)), ("each hypothesis", len(rows[0])):
            if size != self.points:
                raise InvalidInput(f"mass has length {self.points}, but {name} has length {size}")

    @classmethod
    def from_frame(
        cls,
        frame: Any,
        hypotheses: Iterable[Iterable[int]] | str | Path | None = None,
        *,
        mass: str = "mass",
        p_one: str = "p_one",
        normalise: bool = False,
    ) -> Self:
        """From a DataFrame, or a dict of columns, with a row for each point.

        `mass` and `p_one` name two columns. Without `hypotheses`, each other column is one.
        """
        if not (isinstance(frame, Mapping) or hasattr(frame, "columns")):
            raise InvalidInput(f"expected a DataFrame or a dict, not a {type(frame).__name__}")
        names = list(getattr(frame, "columns", frame))
        for name in mass, p_one:
            if name not in names:
                raise InvalidInput(f"there is no column {name!r} among {reprlib.repr(names)}")
        if hypotheses is None:
            hypotheses = [_hypothesis(frame, name) for name in names if name not in (mass, p_one)]
        return cls(frame[mass], frame[p_one], hypotheses, normalise=normalise)

    def __repr__(self) -> str:
        mass, p_one = [str(m) for m in self.mass], [str(q) for q in self.p_one]
        return f"Problem(mass={mass}, p_one={p_one}, hypotheses={self.matrix.tolist()})"

    @property
    def points(self) -> int:
        """The size of the domain."""
        return len(self.mass)

    @cached_property
    def matrix(self) -> Hypotheses:
        """The hypotheses, as a read-only array."""
        matrix = np.array(self.hypotheses, dtype=np.int8)
        matrix.flags.writeable = False
        return matrix

    @cached_property
    def cells(self) -> tuple[Fraction, ...]:
        """P(X = x, Y = y), at index 2x + y."""
        pairs = zip(self.mass, self.p_one, strict=True)
        return tuple(m * chance for m, q in pairs for chance in (1 - q, q))

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """The least integers in proportion to `cells`."""
        scale = lcm(*(cell.denominator for cell in self.cells))
        return tuple(cell.numerator * scale // cell.denominator for cell in self.cells)

    def _error_and_abstention(self, classifier: Iterable[int]) -> tuple[Fraction, Fraction]:
        error = abstention = 0
        weights = self.weights
        for x, value in enumerate(as_classifier(classifier, self.points).tolist()):
            if value == ABSTAIN:
                abstention += weights[2 * x] + weights[2 * x + 1]
            else:
                error += weights[2 * x + 1 - value]
        return Fraction(error, sum(weights)), Fraction(abstention, sum(weights))

    def risk(self, classifier: Iterable[int]) -> Fraction:
        """R(f) = P(f(X) ≠ Y), for a classifier that never abstains."""
        values = as_classifier(classifier, self.points)
        if ABSTAIN in values:
            raise InvalidInput("a classifier that abstains has no plain risk: use chow_risk")
        return self._error_and_abstention(values)[0]

    def chow_risk(self, classifier: Iterable[int], p: Number) -> Fraction:
        """Rᵖ(f) of (4): an error costs 1, and an abstention 1/2 − p."""
        error, abstention = self._error_and_abstention(classifier)
        return error + (HALF - in_range(p, "p", "[0, 1/2]")) * abstention

    def lq_risk(self, classifier: Iterable[int], q: Number) -> ExactValue:
        """E|f(X) − Y|^q, where ABSTAIN stands for the value 1/2."""
        error, halves = self._error_and_abstention(classifier)
        return power_of_two(-in_range(q, "q", "[1, 2]")) * halves + error

    def abstention_mass(self, classifier: Iterable[int]) -> Fraction:
        """P(f(X) = ABSTAIN)."""
        return self._error_and_abstention(classifier)[1]

    def distance(self, f: Iterable[int], g: Iterable[int]) -> Fraction:
        """P(f(X) ≠ g(X))."""
        differ = as_classifier(f, self.points) != as_classifier(g, self.points)
        return sum((self.mass[x] for x in np.flatnonzero(differ)), Fraction(0))

    @cached_property
    def risks(self) -> tuple[Fraction, ...]:
        """The risk of each hypothesis."""
        return tuple(map(self.risk, self.hypotheses))

    @cached_property
    def best_risk(self) -> Fraction:
        """R(f*), the least risk in the class."""
        return min(self.risks)

    @property
    def best(self) -> int:
        """The index of f*: the first hypothesis of least risk."""
        return self.risks.index(self.best_risk)

    @property
    def bayes_rule(self) -> Classifier:
        """1 where P(Y = 1 | x) ≥ 1/2, and 0 elsewhere."""
        return np.array([q >= HALF for q in self.p_one], dtype=np.int8)

    @property
    def margin(self) -> Fraction:
        """Massart's margin: the largest h with |2 P(Y = 1 | X) − 1| ≥ h almost surely."""
        return min(abs(2 * q - 1) for m, q in zip(self.mass, self.p_one, strict=True) if m)

    def bernstein_constant(self, beta: Number = 1) -> ExactValue | None:
        """The least B ≥ 1 with P(f ≠ f*) ≤ B (R(f) − R(f*))^β for every f, or None if none is."""
        exponent = in_range(beta, "beta", "[0, 1]")
        if exponent == 0:
            return Fraction(1)
        if exponent.denominator > 1000:
            raise TooLarge(f'beta is {beta}; give it with a denominator up to 1000, as in "1/3"')
        best = self.hypotheses[self.best]
        ratios = [Fraction(1)]
        # Each ratio is raised to β's denominator, so that the largest is found exactly.
        for f, risk in zip(self.hypotheses, self.risks, strict=True):
            if distance := self.distance(f, best):
                if risk == self.best_risk:
                    return None
                excess = risk - self.best_risk
                ratios.append(distance**exponent.denominator / excess**exponent.numerator)
        return root(max(ratios), exponent.denominator)


def _hypothesis(frame: Any, column: str) -> Classifier:
    try:
        row: Classifier = as_hypotheses([frame[column]])[0]
    except InvalidInput:
        raise InvalidInput(
            f"the column {column!r} is read as a hypothesis, so it must have 0 or 1 in every row; "
            "drop it if it is not one"
        ) from None
    return row


def load_problem(path: str | Path) -> Problem:
    """Read a TOML file of the arguments of `Problem`, or a CSV file of `from_frame`'s columns."""
    path = Path(path)
    with reading(path):
        if path.suffix.lower() in (".csv", ".tsv"):
            return Problem.from_frame(read_columns(path))
        text = path.read_text(encoding="utf-8-sig")
        try:
            table = tomllib.loads(text, parse_float=Decimal)
        except (ValueError, ArithmeticError) as error:
            raise InvalidInput(
                f'it is not valid TOML: {error}. A fraction goes in quotes, as in "1/2"'
            ) from None
        known = (*KEYS, "normalise")
        faults = [f"has the unknown key {key!r}" for key in table if key not in known]
        faults += [f"lacks the key {key!r}" for key in KEYS if key not in table]
        if faults:
            raise InvalidInput(f"it {' and '.join(faults)}; the keys are {', '.join(known)}")
        if isinstance(table["hypotheses"], str) and isinstance(table["mass"], list):
            points = len(table["mass"])
            table["hypotheses"] = as_class(table["hypotheses"], points, folder=path.parent)
        return Problem(**table)
