"""The class that the estimator chooses from, scored on rows of data in linear time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verified_rates.estimator.candidates import Candidate, Labels, Rows
from verified_rates.finite import Classifier, count_parts
from verified_rates.learners.scores import Scores


@dataclass(frozen=True)
class Stumps:
    """For each column and each of its sorted cuts, 1[x > cut]; then the complements of those.

    The columns are the features, or else the candidates' scores. Scores that rise with the second
    label need no complements.
    """

    cuts: tuple[NDArray[np.float64], ...]
    candidates: tuple[Candidate, ...] = ()

    def __len__(self) -> int:
        one_way = self.candidates and all(each.rises for each in self.candidates)
        return (1 if one_way else 2) * sum(map(len, self.cuts))

    def describe(self, index: int) -> tuple[int, float, bool]:
        """A stump's feature or candidate, its cut, and whether it says 1 above the cut."""
        stumps = [(column, float(cut)) for column, cuts in enumerate(self.cuts) for cut in cuts]
        return *stumps[index % len(stumps)], index < len(stumps)

    def _column(self, column: int, X: Any) -> Any:
        return self.candidates[column].score(X) if self.candidates else X[:, column]

    def answers(self, index: int, values: Any) -> Classifier:
        """A stump's answers, given the values of its column."""
        _, cut, above = self.describe(index)
        return np.array((values > np.float64(cut)) == above, dtype=np.int8)

    def predict(self, index: int, X: Any) -> Classifier:
        return self.answers(index, self._column(self.describe(index)[0], X))

    def scores(self, X: Any, labels: Labels, parts: Sequence[Rows]) -> list[Scores]:
        columns = [self._column(column, X) for column in range(len(self.cuts))]
        return [
            _StumpScores(self, [column[rows] for column in columns], labels[rows]) for rows in parts
        ]


@dataclass(frozen=True)
class _StumpScores:
    """Counts by bin, which spare a matrix of every stump's answer on every row."""

    stumps: Stumps
    columns: list[Any]
    labels: Labels

    def _mismatches(self, targets: Labels) -> NDArray[np.int64]:
        found = []
        for column, cuts in zip(self.columns, self.stumps.cuts, strict=True):
            (counts,) = count_parts(np.searchsorted(cuts, column), targets, points=len(cuts) + 1)
            zeros_below, ones_below = counts.cumsum(axis=0).T
            found.append((ones_below + zeros_below[-1] - zeros_below)[:-1])
        mismatches = np.concatenate(found)
        return np.concatenate([mismatches, len(targets) - mismatches])[: len(self.stumps)]

    def errors(self) -> NDArray[np.int64]:
        return self._mismatches(self.labels)

    def disagreements(self, g: int) -> NDArray[np.int64]:
        return self._mismatches(self.stumps.answers(g, self.columns[self.stumps.describe(g)[0]]))
