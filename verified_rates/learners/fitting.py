"""An object with `fit` and `predict`, as a plain function."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verified_rates.errors import InvalidInput
from verified_rates.finite import ABSTAIN

Array = NDArray[Any]

UNDECLARED: Any = ...


def can_fit(source: object) -> bool:
    return hasattr(source, "fit") and hasattr(source, "predict")


def fit_and_predict(estimator: Any, abstains: Any = UNDECLARED) -> Callable[..., Array]:
    """Fit a fresh copy of `estimator` on each sample, and predict at every domain point.

    A point's features are the answers of the hypotheses there, and then its own number, which
    tells apart points that the class does not. `estimator` may also be a class, or a function from
    the number of hypotheses to an estimator. If it has both the parameters `p` and `delta`, they
    are set to those given.

    `abstains` is None if it never does, the marker that `predict` returns, or a function from the
    fitted estimator and X to a mask. By default that is its method `abstains`, if it has one.
    """
    if abstains in (0, 1):
        raise InvalidInput(f"the abstention marker {abstains!r} is one of the labels, 0 and 1")

    def learn(
        hypotheses: Array, x: Array, y: Array, *, p: float | None = None, delta: float | None = None
    ) -> Array:
        model = _fresh(estimator, len(hypotheses))
        if has_p_and_delta(model):
            model.set_params(**{k: v for k, v in (("p", p), ("delta", delta)) if v is not None})
        features = np.vstack([hypotheses, np.arange(hypotheses.shape[1])]).T.astype(np.float64)
        model.fit(features[x], y)
        answers = np.array(model.predict(features), dtype=object)
        if answers.shape != (len(features),):
            raise InvalidInput(f"predict gave shape {answers.shape} for {len(features)} rows")
        marked = np.asarray(_abstentions(model, features, answers, abstains), dtype=bool)
        undeclared = [answer for answer in answers[~marked] if answer not in (0, 1)]
        if undeclared:
            declared = None if abstains is UNDECLARED else abstains
            raise InvalidInput(
                f"predict gave {undeclared[0]!r}, which is not 0, 1 or the declared marker "
                f"(abstains={declared!r})"
            )
        return np.where(marked, ABSTAIN, answers)

    return learn


def has_p_and_delta(model: Any) -> bool:
    """Other estimators have a `p` of their own, such as the power of a distance."""
    return hasattr(model, "set_params") and {"p", "delta"} <= model.get_params().keys()


def _fresh(estimator: Any, size: int) -> Any:
    if isinstance(estimator, type):
        return estimator()
    if not can_fit(estimator):
        return estimator(size)
    return _cloner()(estimator) if hasattr(estimator, "get_params") else deepcopy(estimator)


@cache
def _cloner() -> Callable[[Any], Any]:
    if find_spec("sklearn") is None:
        return deepcopy
    from sklearn.base import clone

    return clone  # type: ignore[no-any-return]


def _abstentions(model: Any, features: Array, answers: Array, abstains: Any) -> Any:
    if abstains is UNDECLARED:
        if hasattr(model, "abstains"):
            return model.abstains(features)
        return [answer is None or answer != answer for answer in answers]
    if callable(abstains):
        return abstains(model, features)
    # NaN is a common marker, and is not equal to itself.
    is_nan = abstains != abstains
    return [abstains is not None and (a == abstains or (is_nan and a != a)) for a in answers]
