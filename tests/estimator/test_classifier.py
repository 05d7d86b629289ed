from math import log

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from verified_rates import ABSTAIN, InvalidInput, learners, lookup
from verified_rates.estimator import AbstainingClassifier


def data(rows, seed=0):
    """The label follows feature 0, and is a coin toss where that is within 0.5 of 0."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3)).round(1)
    return X, np.where(abs(X[:, 0]) < 0.5, rng.random(rows) < 0.5, X[:, 0] > 0).astype(int)


def trees():
    return [
        DecisionTreeClassifier(max_depth=d, random_state=0).fit(*data(60, d)) for d in (1, 2, 9)
    ]


@parametrize_with_checks([AbstainingClassifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("p", [0.02, 0.2, 0.5])
@pytest.mark.parametrize("family", [{"cuts": [-0.5, 0, 0.2, 0.5]}, {"classifiers": trees()}])
def test_it_is_algorithm_2_3_on_the_shuffled_rows(p, family):
    abstained = 0
    for seed in range(8):
        X, y = data(40 * seed + 11, seed)
        model = AbstainingClassifier(p, 0.1, random_state=seed, **family).fit(X, y)
        if "cuts" in family:
            above = [column > cut for column in X.T for cut in family["cuts"]]
            hypotheses = [*above, *np.logical_not(above)]
        else:
            hypotheses = [tree.predict(X) for tree in family["classifiers"]]
        rows = np.random.RandomState(seed).permutation(len(y))[:-1]
        expected = learners.Abstaining(p, delta=0.1)(np.array(hypotheses), rows, y[rows])
        assert np.array_equal(np.where(model.abstains(X), ABSTAIN, model.predict(X)), expected)
        abstained += model.abstains(X).sum()
    assert abstained


@pytest.mark.parametrize("seed", range(3))
def test_a_sorted_file_with_text_labels_abstains_where_labels_are_noise(seed):
    X, y = data(20_000, seed)
    order = np.argsort(y, kind="stable")
    X, words = X[order], np.array(["benign", "malignant"])[y[order]]
    model = AbstainingClassifier(p=0.2, random_state=seed).fit(X, words)
    asked, clear = model.abstains(X), abs(X[:, 0]) > 0.8
    # ĝ cuts anywhere in the noise, and its partner at the farther edge: about half of it or more.
    assert asked[abs(X[:, 0]) < 0.5].mean() > 1 / 3
    assert not asked[clear].any()
    assert (model.predict(X) == words)[clear].all()


def test_the_bound_is_the_theorems_and_leaves_out_the_held_out_rows():
    model = AbstainingClassifier(p=0.4, delta=0.01, n_cuts=3, holdout=0.2, independent=True)
    model.fit(*data(1000))
    assert (model.n_, len(model.family_)) == (400, 18)
    constant = float(lookup("bz.thm2.1").constants["C"])
    assert 0 <= model.bound_ - constant * log(4 * 18 / 0.01) / (400 * 0.25) < 1e-9


def test_cuts_come_only_from_the_held_out_rows():
    X, y = data(100)
    changed = X.copy()
    changed[np.random.RandomState(0).permutation(100)[10:]] += 7
    first, second = (AbstainingClassifier().fit(each, y).family_.cuts for each in (X, changed))
    assert all(map(np.array_equal, first, second))


@pytest.mark.parametrize("family", [{}, {"cuts": [[0], [], [1, 2]]}, {"classifiers": trees()}])
def test_there_is_a_bound_only_when_declared_independent(family):
    model = AbstainingClassifier(**family).fit(*data(100))
    assert model.bound_ is None
    assert "not a fixed class" in model.bound_note_
    assert model.set_params(independent=True).fit(*data(100)).bound_ > 0


def test_there_is_no_bound_at_p_zero():
    assert AbstainingClassifier(p=0, independent=True).fit(*data(100)).bound_ is None


def test_a_clone_keeps_its_classifiers_fitted():
    model = AbstainingClassifier(classifiers=trees())
    assert clone(model).classifiers is model.classifiers
    assert cross_val_score(model, *data(300), cv=2, error_score="raise").min() > 0.6


def test_fitted_classifiers_get_their_input_as_it_came():
    texts, y = ["a", "b", "c", "d"], ["no", "yes", "yes", "yes"]
    model = AbstainingClassifier(classifiers=[DummyClassifier().fit(texts, y)]).fit(texts, y)
    assert model.predict(["e"]).tolist() == ["yes"]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"p": 0.7}, "p must be in"),
        ({"delta": None}, "delta must be"),
        ({"cuts": [0], "independent": "False"}, "independent must be"),
        ({"holdout": 1}, "holdout must be in"),
        ({"holdout": 0.99}, "leave none"),
        ({"n_cuts": 0}, "n_cuts must be"),
        ({"cuts": []}, "cuts must be"),
        ({"cuts": 0.5}, "cuts must be"),
        ({"cuts": [[0], [1]]}, "each of 3 features"),
        ({"cuts": [np.nan]}, "cuts must be"),
        ({"cuts": [[0]], "classifiers": trees()}, "each of 3 classifiers"),
        ({"classifiers": [DummyClassifier]}, r"write DummyClassifier\(\)"),
        ({"classifiers": [DummyClassifier()], "holdout": 0.02}, "only one label"),
        ({"classifiers": []}, "nonempty list"),
        ({"classifiers": [DummyClassifier().fit([[0]], [7])]}, r"one of the labels \[0, 1\]"),
    ],
)
def test_bad_parameters_name_the_cause(parameters, message):
    with pytest.raises(InvalidInput, match=message):
        AbstainingClassifier(**parameters).fit(*data(50))
