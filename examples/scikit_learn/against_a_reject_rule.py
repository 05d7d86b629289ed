"""The estimator beside logistic regression that rejects near 1/2, on scikit-learn's own data."""

import numpy as np
from sklearn.datasets import load_breast_cancer, load_diabetes, load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from verified_rates.estimator import AbstainingClassifier, abstentions, chow_scorer

P = 0.2


class RejectRule(LogisticRegression):
    """Chow's rule, which is optimal if the probabilities are right."""

    def abstains(self, X):
        return abs(self.predict_proba(X)[:, 1] - 0.5) < P


def scaled(model):
    return make_pipeline(StandardScaler(), model)


digits, diabetes = load_digits(), load_diabetes()
DATA = {
    "Breast cancer": load_breast_cancer(return_X_y=True),
    "Digits, odd or even": (digits.data, digits.target % 2),
    "Diabetes, above the median": (diabetes.data, diabetes.target > np.median(diabetes.target)),
}
MODELS = {
    "Logistic": scaled(LogisticRegression()),
    "Logistic with a reject rule": scaled(RejectRule()),
    "Ours, on stumps": AbstainingClassifier(P),
    "Ours, on logistic": AbstainingClassifier(P, classifiers=[scaled(LogisticRegression())]),
}
SCORING = {"risk": chow_scorer(P), "share": lambda model, X, y: abstentions(model, X).mean()}
FOLDS = RepeatedStratifiedKFold(n_splits=5, n_repeats=4, random_state=0)

print(f"| Data | Rows | {' | '.join(MODELS)} |\n{'|---' * (2 + len(MODELS))}|")
for name, (X, y) in DATA.items():
    runs = [cross_validate(model, X, y, cv=FOLDS, scoring=SCORING) for model in MODELS.values()]
    cells = [f"{-run['test_risk'].mean():.3f} ({run['test_share'].mean():.0%})" for run in runs]
    print(f"| {name} | {len(y):,} | {' | '.join(cells)} |")
