"""The bridge to scikit-learn, which is the optional extra `sklearn`."""

from verified_rates.learners import as_learner

try:
    from verified_rates.estimator.classifier import AbstainingClassifier
    from verified_rates.estimator.scoring import abstentions, chow_risk, chow_scorer
except ModuleNotFoundError as error:
    error.add_note(
        "verified_rates.estimator needs the extra: pip install 'verified-rates[sklearn]'"
    )
    raise

__all__ = ["AbstainingClassifier", "abstentions", "as_learner", "chow_risk", "chow_scorer"]
