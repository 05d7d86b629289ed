"""The classes that the estimator chooses from, scored on rows of data in linear time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verified_rates.errors import InvalidInput
from verified_rates.finite import Classifier, Hypotheses, count_parts
from verified_rates.learners.scores import Part, Scores

Labels = NDArray[np.int8]
Rows = NDArray[np.int64]


@dataclass(frozen=True)
class Stumps:
    """For each feature and each of its sorted cuts, 1[x > cut]; then the complements of those."""

    cuts: tuple[NDArray[np.float64], ...]

    def __len__(self) -> int:
        return 2 * sum(map(len, self.cuts))

    def describe(self, index: int) -> tuple[int, float, bool]:
        """A stump's feature, its cut, and whether it says 1 above the cut."""
        stumps = [(feature, float(cut)) for feature, cuts in enumerate(self.cuts) for cut in cuts]
        return *stumps[index % len(stumps)], index < len(stumps)

    def predict(self, index: int, X: Any) -> Classifier:
        feature, cut, above = self.describe(index)
        return np.array((X[:, feature] > np.float64(cut)) == above, dtype=np.int8)

    def scores(self, X: Any, labels: Labels, parts: Sequence[Rows]) -> list[Scores]:
        return [_StumpScores(self, X[rows], labels[rows]) for rows in parts]


@dataclass(frozen=True)
class _StumpScores:
    """Counts by bin, which spare a matrix of every stump's answer on every row."""

    stumps: Stumps
    X: Any
    labels: Labels

    def _mismatches(self, targets: Labels) -> NDArray[np.int64]:
        found = []
        for column, cuts in zip(self.X.T, self.stumps.cuts, strict=True):
            (counts,) = count_parts(np.searchsorted(cuts, column), targets, points=len(cuts) + 1)
            zeros_below, ones_below = counts.cumsum(axis=0).T
            found.append((ones_below + zeros_below[-1] - zeros_below)[:-1])
        mismatches = np.concatenate(found)
        return np.concatenate([mismatches, len(targets) - mismatches])

    def errors(self) -> NDArray[np.int64]:
        return self._mismatches(self.labels)

    def disagreements(self, g: int) -> NDArray[np.int64]:
        return self._mismatches(self.stumps.predict(g, self.X))


@dataclass(frozen=True)
class Fitted:
    """Classifiers that are already fitted, and the two labels that they may predict."""

    classifiers: tuple[Any, ...]
    classes: NDArray[Any]

    def __len__(self) -> int:
        return len(self.classifiers)

    def predict(self, index: int, X: Any) -> Classifier:
        answers = np.asarray(self.classifiers[index].predict(X))
        if answers.ndim != 1 or not np.isin(answers, self.classes).all():
            raise InvalidInput(
                f"classifiers[{index}] must predict one of the labels {self.classes.tolist()} "
                "for each row"
            )
        return np.array(answers == self.classes[1], dtype=np.int8)

    def scores(self, X: Any, labels: Labels, parts: Sequence[Rows]) -> list[Scores]:
        """Each row is a domain point of its own, seen once."""
        matrix: Hypotheses = np.array([self.predict(index, X) for index in range(len(self))])
        once = np.eye(2, dtype=np.int64)
        return [Part(matrix[:, rows], once[labels[rows]]) for rows in parts]
