"""Abstaining on the breast cancer data that ships with scikit-learn."""

from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

from verified_rates.estimator import AbstainingClassifier

data = load_breast_cancer()
X, X_test, y, y_test = train_test_split(data.data, data.target_names[data.target], random_state=0)

model = AbstainingClassifier(p=0.25, delta=0.1, n_cuts=7, independent=True).fit(X, y)
for index in model.pair_:
    feature, cut, above = model.family_.describe(index)
    print(
        f"{model.classes_[1]} if {data.feature_names[feature]} {'>' if above else '<='} {cut:.4g}"
    )

answered = ~model.abstains(X_test)
right = model.predict(X_test) == y_test
print(f"It answers where those agree: on {answered.sum()} of {len(y_test)} test rows.")
print(f"Accuracy is {right[answered].mean():.3f} there, and {right.mean():.3f} if it must guess.")
print(model.bound_note_)
