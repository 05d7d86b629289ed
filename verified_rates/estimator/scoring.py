"""Abstentions and the risk Rᵖ of a fitted model, which may lie inside Pipelines and searches."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline
from sklearn.utils import check_consistent_length, column_or_1d
from sklearn.utils.validation import check_is_fitted

from verified_rates.errors import InvalidInput
from verified_rates.finite import Number, in_range


def abstentions(model: Any, X: Any) -> NDArray[np.bool_]:
    """True for each row on which `model` abstains. A classifier with no `abstains` never does."""
    if hasattr(model, "abstains"):
        return np.asarray(model.abstains(X), dtype=bool)
    check_is_fitted(model)
    if isinstance(model, Pipeline):
        for _, step in model.steps[:-1]:
            # A sampler of imbalanced-learn has no transform, and acts only on `fit`.
            X = step.transform(X) if hasattr(step, "transform") else X
        return abstentions(model[-1], X)
    if isinstance(model, FrozenEstimator):
        return abstentions(model.estimator, X)
    if hasattr(model, "best_estimator_"):
        return abstentions(model.best_estimator_, X)
    if any(hasattr(inner, "abstains") for inner in model.get_params().values()):
        raise InvalidInput(
            f"a {type(model).__name__} hides where the estimator inside it abstains; "
            "only a Pipeline or a search passes that on"
        )
    return np.zeros(len(model.predict(X)), dtype=bool)


def chow_risk(model: Any, X: Any, y: Any, *, p: Number) -> float:
    """Rᵖ on these rows: the mean cost, when an error costs 1 and an abstention 1/2 − p."""
    cost, y = 0.5 - float(in_range(p, "p", "[0, 1/2]")), column_or_1d(y)
    check_consistent_length(X, y)
    return float(np.where(abstentions(model, X), cost, model.predict(X) != y).mean())


def chow_scorer(p: Number) -> partial[float]:
    """For `scoring=`. It gives −Rᵖ, since scikit-learn takes a greater score to be better."""
    return partial(_negated, p=in_range(p, "p", "[0, 1/2]"))


def _negated(model: Any, X: Any, y: Any, *, p: Number) -> float:
    return -chow_risk(model, X, y, p=p)
