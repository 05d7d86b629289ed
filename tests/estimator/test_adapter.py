import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.neighbors import KNeighborsClassifier

from verified_rates import ABSTAIN, InvalidInput
from verified_rates.estimator import AbstainingClassifier, as_learner
from verified_rates.gate import run_gate

SAMPLE = np.array([[0, 1, 1], [0, 0, 1]]), np.array([0, 1, 2]), np.array([1, 0, 1])


class Marking(BaseEstimator):
    def __init__(self, marker=None):
        self.marker = marker

    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.array([0, self.marker, 1], dtype=object)


class Column:
    def __init__(self, index):
        self.index = index

    def predict(self, X):
        return X[:, self.index]


@pytest.mark.parametrize("marker", [-1, 2, 0.5, "reject", np.nan])
def test_the_declared_marker_becomes_an_abstention(marker):
    learn = as_learner(Marking(marker), abstains=marker)
    assert learn(*SAMPLE, p=0.1, delta=0.1).tolist() == [0, ABSTAIN, 1]


def test_an_undeclared_marker_is_not_taken_for_one():
    with pytest.raises(InvalidInput, match="gave -1, which is not 0, 1 or the declared marker"):
        as_learner(Marking(-1), abstains=None)(*SAMPLE, p=0.1, delta=0.1)
    with pytest.raises(InvalidInput, match="one of the labels"):
        as_learner(Marking(0), abstains=0)


def test_an_unrelated_p_is_left_alone():
    learn = as_learner(KNeighborsClassifier(1), abstains=None)
    assert learn(*SAMPLE, p=-1, delta=0.1).tolist() == [1, 0, 1]


def test_points_on_which_the_class_agrees_are_still_told_apart():
    learn = as_learner(KNeighborsClassifier(1), abstains=None)
    constants, both = np.array([[0, 0], [1, 1]]), np.array([0, 1])
    assert learn(constants, both, both, p=0.1, delta=0.1).tolist() == [0, 1]


def test_our_own_estimator_keeps_theorem_2_1():
    def make(size):
        return AbstainingClassifier(classifiers=[Column(index) for index in range(size)])

    learn = as_learner(make, abstains=AbstainingClassifier.abstains)
    report = run_gate(learn, meets="bz.thm2.1", max_n=10_000, max_hypotheses=10)
    assert report.passed, report
