"""Any scikit-learn model, as a column of scores that can be cut into hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone, is_classifier, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import check_is_fitted

from verified_rates.errors import InvalidInput

Labels = NDArray[np.int8]
Rows = NDArray[np.int64]

LABEL = "label"


@dataclass(frozen=True)
class Candidate:
    """A fitted model, the method that gives its score, and the two labels.

    With the method LABEL, the score is 1 where it predicts the second label, and 0 elsewhere.
    """

    model: Any
    method: str
    classes: NDArray[Any]
    name: str

    @property
    def rises(self) -> bool:
        """Whether a high score means the second label, as a cluster's number need not."""
        return (
            self.method == LABEL or _is(is_classifier, self.model) or _is(is_regressor, self.model)
        )

    def score(self, X: Any) -> NDArray[Any]:
        if self.method == LABEL:
            answers = np.asarray(self.model.predict(X))
            if answers.ndim == 1 and np.isin(answers, self.classes).all():
                return np.asarray(answers == self.classes[1])
            raise InvalidInput(
                f"{self.name} must predict one of the labels {self.classes.tolist()} for each row"
            )
        scores = np.asarray(getattr(self.model, self.method)(X), dtype=np.float64)
        if np.isnan(scores).any():
            raise InvalidInput(f"{self.name} gives NaN as a score")
        return scores if scores.ndim == 1 else scores[:, -1]

    def cuts(self, X: Any, held: Rows, levels: NDArray[np.float64]) -> NDArray[np.float64]:
        """The model's own decision is always among them."""
        if self.method == LABEL:
            return np.array([0.5])
        if self.method != "predict_proba":
            levels = np.quantile(self.score(_safe_indexing(X, held)), levels)
        return np.union1d(levels, [0 if self.method == "decision_function" else 0.5])


def _is(kind: Any, model: Any) -> bool:
    """scikit-learn's own tests raise on an object that is not one of its estimators."""
    return isinstance(model, BaseEstimator) and bool(kind(model))


def needs_fitting(model: Any) -> bool:
    if isinstance(model, type):
        raise InvalidInput(f"classifiers takes models, not classes: write {model.__name__}()")
    try:
        if isinstance(model, BaseEstimator) and hasattr(model, "fit"):
            check_is_fitted(model)
    except NotFittedError:
        return True
    return False


def as_candidates(
    models: Sequence[Any],
    X: Any,
    labels: Labels,
    held: Rows,
    classes: NDArray[Any],
    rng: np.random.RandomState,
    *,
    scored: bool,
) -> tuple[Candidate, ...]:
    """Fit those that need it on the held-out rows. The others give scores only if `scored`."""
    candidates = []
    for index, model in enumerate(models):
        name, method = f"classifiers[{index}]", LABEL
        if unfitted := needs_fitting(model):
            if len(np.unique(labels[held])) < 2:
                raise InvalidInput(
                    f"cannot fit {name}: the {len(held)} held-out rows have only one label; "
                    "raise holdout"
                )
            targets = classes[labels[held]] if is_classifier(model) else labels[held]
            model = _seeded(clone(model), rng).fit(_safe_indexing(X, held), targets)
        if unfitted or scored:
            if not np.array_equal(getattr(model, "classes_", classes), classes):
                raise InvalidInput(f"{name} was not fitted on the labels {classes.tolist()}")
            plain = LABEL if hasattr(model, "classes_") else "predict"
            offered = (m for m in ("predict_proba", "decision_function") if hasattr(model, m))
            method = next(offered, plain)
        candidates.append(Candidate(model, method, classes, name))
    return tuple(candidates)


def _seeded(model: Any, rng: np.random.RandomState) -> Any:
    for key, value in sorted(model.get_params().items()):
        if key.rpartition("__")[2] == "random_state" and value is None:
            model.set_params(**{key: int(rng.randint(2**31 - 1))})
    return model
