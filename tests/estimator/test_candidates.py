"""Models as candidates, and the estimator inside Pipelines and searches."""

import pickle
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OutputCodeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from verified_rates import ABSTAIN, InvalidInput, learners
from verified_rates.estimator import AbstainingClassifier, abstentions, chow_risk, chow_scorer

ROOT = Path(__file__).parents[2]
RNG = np.random.default_rng(0)
Y = RNG.choice(["ill", "well"], 600)
X = RNG.normal(size=(600, 2)) + 2 * (Y == "well")[:, None]


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(class_weight={"ill": 1, "well": 2}),
        LinearSVC(),
        Ridge(),
        RandomForestClassifier(5),
        KMeans(2, init=[[0, 0], [2, 2]]),
        KMeans(2, init=[[2, 2], [0, 0]]),
        OutputCodeClassifier(LogisticRegression(), code_size=9),
        make_pipeline(StandardScaler(), LogisticRegression()),
    ],
    ids=lambda model: type(model).__name__,
)
def test_any_model_is_a_candidate(model):
    ours = AbstainingClassifier(classifiers=[model]).fit(X, Y)
    assert chow_risk(ours, X, Y, p=0.1) < 0.25
    for again in clone(ours).fit(X, Y), pickle.loads(pickle.dumps(ours)):
        assert np.array_equal(again.abstains(X), ours.abstains(X))
    assert not hasattr(model, "n_features_in_")


def test_it_is_the_learner_on_thresholds_of_a_model_fitted_on_the_held_out_rows():
    ours = AbstainingClassifier(0.25, 0.1, classifiers=[LogisticRegression()], n_cuts=7).fit(X, Y)
    held, rest = np.split(np.random.RandomState(0).permutation(600), 2)
    chances = LogisticRegression().fit(X[held], Y[held]).predict_proba(X)[:, 1]
    hypotheses = chances > np.arange(1, 8)[:, None] / 8
    expected = learners.Abstaining(0.25, delta=0.1)(hypotheses, rest, Y[rest] == "well")
    assert np.array_equal(np.where(ours.abstains(X), ABSTAIN, ours.predict(X) == "well"), expected)
    assert (ours.n_, len(ours.family_)) == (150, 7)


def test_cuts_threshold_a_fitted_model_and_hold_nothing_out():
    fitted = LogisticRegression().fit(X, Y)
    ours = AbstainingClassifier(classifiers=[fitted], cuts=[0.7]).fit(X, Y)
    assert np.array_equal(ours.predict(X) == "well", fitted.predict_proba(X)[:, 1] > 0.7)
    assert ours.n_ == 300


def test_a_candidate_may_take_named_columns_of_text():
    frame = pd.DataFrame({"word": Y, "noise": X[:, 0]}, index=np.arange(600)[::-1])
    model = make_pipeline(make_column_transformer((OneHotEncoder(), ["word"])), LinearSVC())
    ours = AbstainingClassifier(classifiers=[model]).fit(frame, pd.Series(Y))
    assert chow_risk(ours, frame, Y, p=0.1) == 0


@pytest.mark.parametrize("wrap", [lambda tree: tree, FrozenEstimator])
def test_a_search_over_fitted_classifiers(wrap):
    useless = DecisionTreeClassifier(min_samples_leaf=1000).fit(X, Y)
    good = DecisionTreeClassifier(max_depth=2).fit(X, Y)
    grid = {"classifiers": [[wrap(useless)], [wrap(good)]]}
    search = GridSearchCV(AbstainingClassifier(), grid, scoring=chow_scorer(0.1), cv=2)
    assert search.set_params(error_score="raise").fit(X, Y).best_index_ == 1
    assert search.best_estimator_.bound_ is None


def test_abstentions_pass_through_pipelines_and_searches():
    inner = make_pipeline(SelectKBest(k=1), AbstainingClassifier(0.25, cuts=[-0.4, 0.4]))
    pipeline = make_pipeline(StandardScaler(), "passthrough", inner)
    search = GridSearchCV(pipeline, {}, scoring=pickle.loads(pickle.dumps(chow_scorer(0.25))), cv=2)
    best = search.fit(X, Y).best_estimator_
    asked = best[-1][-1].abstains(best[-1][0].transform(best[0].transform(X)))
    assert asked.any()
    for model in search, best, FrozenEstimator(best):
        assert np.array_equal(abstentions(model, X), asked)
    errors = (search.predict(X) != Y)[~asked].sum()
    assert search.score(X, Y) == pytest.approx(-(errors + asked.sum() / 4) / 600)
    assert best[-1][-1].bound_ is None


def test_a_plain_classifier_never_abstains_and_a_hidden_one_is_refused():
    plain = LogisticRegression().fit(X, Y)
    assert chow_risk(plain, X, Y, p=0.3) == pytest.approx(1 - plain.score(X, Y))
    with pytest.raises(InvalidInput, match="hides where"):
        abstentions(BaggingClassifier(AbstainingClassifier(), 2).fit(X, Y), X)


def test_the_manual_has_the_comparison_that_the_example_prints(capsys):
    runpy.run_path(str(ROOT / "examples/scikit_learn/against_a_reject_rule.py"))
    manual = (ROOT / "docs/estimator.md").read_text(encoding="utf-8")

    def risks(line):
        return [float(cell.split()[0]) for cell in line.split("|")[3:-1]]

    for line in capsys.readouterr().out.splitlines()[2:]:
        (printed,) = (each for each in manual.splitlines() if each.startswith(line[:14]))
        assert risks(printed) == pytest.approx(risks(line), abs=0.01)
