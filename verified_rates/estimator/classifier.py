"""The learner `Abstaining` as a scikit-learn classifier."""

from math import floor
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import check_consistent_length, check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from verified_rates.catalogue import lookup
from verified_rates.checking.guarantees import read_guarantee
from verified_rates.errors import InvalidInput
from verified_rates.estimator.candidates import (
    Candidate,
    Labels,
    Rows,
    as_candidates,
    needs_fitting,
)
from verified_rates.estimator.families import Stumps
from verified_rates.finite import Problem, in_range, rational, whole_number
from verified_rates.learners import Abstaining
from verified_rates.learners.selection import select_pair

THEOREM = "bz.thm2.1"


class AbstainingClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`learners.Abstaining` over decision stumps, or over thresholds on the scores of models.

    Parameters
    ----------
    p : abstaining costs 1/2 − p, where an error costs 1.
    delta : the probability with which the bound may fail.
    classifiers : models to choose from, in place of stumps. A fitted one gives one hypothesis, its
        `predict`. Of any other, a clone is fitted on the held-out rows, and each cut of its score
        gives a hypothesis.
    cuts : where to cut the features, or the models' scores: one list for all, or a list for each.
        By default there are `n_cuts`, evenly spaced for a probability, and otherwise at quantiles
        of the held-out rows.
    independent : your statement that the rows are i.i.d., and that nothing else was chosen with
        them: no parameter, no fitted classifier, and no earlier step of a Pipeline. The theorem
        needs that, and it cannot be checked here.
    holdout : the share of rows that is spent on making the class, and on nothing else. By default
        it is 0.5 if there are models to fit, and otherwise 0.1.
    random_state : seeds the shuffle that comes before the split, and models with no seed.

    Attributes
    ----------
    bound_ : with probability 1 − delta over i.i.d. rows, Rᵖ exceeds the least risk in the class
        by at most this. It is None unless `independent`, and where the theorem does not apply.
    bound_note_ : what `bound_` says, or why there is none.
    family_ : the class. `len(family_)` is M, and `family_.describe(i)` names one.
    pair_ : the indices of ĝ and of its partner. The estimator abstains where they disagree.
    n_ : the size of each half.
    """

    def __init__(
        self,
        p: float = 0.1,
        delta: float = 0.05,
        *,
        classifiers: Any = None,
        cuts: Any = None,
        independent: bool = False,
        n_cuts: int = 15,
        holdout: float | None = None,
        random_state: Any = 0,
    ) -> None:
        self.p = p
        self.delta = delta
        self.classifiers = classifiers
        self.cuts = cuts
        self.independent = independent
        self.n_cuts = n_cuts
        self.holdout = holdout
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        delta = in_range(self.delta, "delta", "(0, 1)")
        learner = Abstaining(rational(self.p, "p"), delta=delta)
        if not isinstance(self.independent, bool | np.bool_):
            raise InvalidInput(f"independent must be True or False, not {self.independent!r}")
        # Models get X as it came, since they may need its column names or its text.
        X, y = validate_data(self, X, y, skip_check_array=self.classifiers is not None)
        y = column_or_1d(y, warn=True)
        check_consistent_length(X, y)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2:
            found = "1 class" if len(self.classes_) == 1 else f"{len(self.classes_)} classes"
            raise InvalidInput(f"Only binary classification is supported, and y has {found}.")

        # Files are often sorted, and the two halves must have one distribution.
        rng, labels = check_random_state(self.random_state), codes.astype(np.int8)
        self.family_, rows = self._family(X, labels, rng.permutation(len(y)), rng)
        self.n_ = n = len(rows) // 2
        if n == 0:
            raise InvalidInput(f"{len(y)} rows leave none for the two halves after the holdout")
        first, second = self.family_.scores(X, labels, [rows[:n], rows[n : 2 * n]])
        # The proved α and the bound depend on the class only through its size.
        stand_in = Problem([1], [0], np.zeros((len(self.family_), 1), dtype=np.int8))
        tolerance = learner.tolerance(stand_in.matrix, n)
        self.pair_ = select_pair(first, second, tolerance, learner.selection_p(n))
        self.bound_, self.bound_note_ = self._bound(learner, stand_in)
        return self

    def _family(self, X: Any, labels: Labels, rows: Rows, rng: Any) -> tuple[Stumps, Rows]:
        """The class, and the rows that played no part in choosing it."""
        models = self.classifiers
        if models is not None:
            listed = isinstance(models, list | tuple) and models
            if not listed or not all(hasattr(each, "predict") for each in models):
                raise InvalidInput("classifiers must be a nonempty list of models with `predict`")
        to_fit = any(map(needs_fitting, models or ()))
        share = (0.5 if to_fit else 0.1) if self.holdout is None else self.holdout
        held = max(1, floor(in_range(share, "holdout", "(0, 1)") * len(rows)))
        if not to_fit and (models or self.cuts is not None):
            held = 0
        levels = np.linspace(0, 1, whole_number(self.n_cuts, "n_cuts") + 2)[1:-1]
        candidates: tuple[Candidate, ...] = ()
        if models:
            candidates = as_candidates(
                models, X, labels, rows[:held], self.classes_, rng, scored=self.cuts is not None
            )
        if self.cuts is not None:
            cuts = _given_cuts(self.cuts, len(candidates) or X.shape[1], bool(candidates))
        elif candidates:
            cuts = tuple(each.cuts(X, rows[:held], levels) for each in candidates)
        else:
            quantiles = np.quantile(X[rows[:held]].astype(np.float64), levels, axis=0)
            cuts = tuple(map(np.unique, quantiles.T))
        return Stumps(cuts, candidates), rows[held:]

    def _bound(self, learner: Abstaining, stand_in: Problem) -> tuple[float | None, str]:
        if not self.independent:
            return None, (
                "No bound: a class chosen from the same data is not a fixed class, and an earlier "
                "step of a Pipeline or a search over parameters cannot be seen from here. Pass "
                "independent=True if the rows are i.i.d. and nothing else was chosen with them."
            )
        assert learner.delta is not None
        claim = lookup(THEOREM)
        promise = read_guarantee(claim).at(stand_in, self.n_, p=learner.p, delta=learner.delta)
        if not promise.applies:
            return None, f"No bound: {claim.id} does not cover p = {self.p}."
        bound = float(promise.bound)
        return bound, (
            f"By {claim.id}, if the rows are i.i.d., then with probability at least "
            f"{float(1 - learner.delta)} Rᵖ exceeds the least risk of the {len(self.family_)} "
            f"hypotheses by at most {bound}."
        )

    def _answers(self, X: Any) -> list[NDArray[np.int8]]:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, skip_check_array=bool(self.family_.candidates))
        return [self.family_.predict(index, X) for index in self.pair_]

    def predict(self, X: Any) -> Any:
        """A label for every row. Where the estimator abstains, it is the guess of ĝ."""
        guesses, _ = self._answers(X)
        return self.classes_[guesses]

    def abstains(self, X: Any) -> NDArray[np.bool_]:
        """True for each row on which the estimator abstains."""
        guesses, others = self._answers(X)
        return np.asarray(guesses != others)

    def __sklearn_clone__(self) -> Self:
        """The classifiers are the class, so a clone keeps them fitted."""
        parameters = self.get_params(deep=False)
        classifiers = parameters.pop("classifiers")
        copies = {name: clone(value, safe=False) for name, value in parameters.items()}
        return type(self)(classifiers=classifiers, **copies)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _given_cuts(cuts: Any, count: int, of_models: bool) -> tuple[NDArray[np.float64], ...]:
    try:
        lists = [cuts] * count if all(np.ndim(each) == 0 for each in cuts) else cuts
        arrays = tuple(np.unique(np.asarray(each, dtype=np.float64)) for each in lists)
    except (TypeError, ValueError):
        arrays = ()
    if len(arrays) != count or not any(map(len, arrays)) or np.isnan(np.hstack(arrays)).any():
        raise InvalidInput(
            "cuts must be a nonempty list of numbers, or a list for each of "
            f"{count} {'classifiers' if of_models else 'features'}"
        )
    return arrays
