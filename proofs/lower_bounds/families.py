"""Between a bound on each learner and a bound on the Bayes risk."""

from verified_rates.theory.lower_bounds.best_learner import (
    bayes_risk_is_attained,
    no_learner_beats_the_bayes_risk,
)


def conclude_for_the_best(proof, family, bound, *valid):
    """A bound on the mean cost of any `learner` holds for the best, which has the Bayes risk."""
    proof.use(bayes_risk_is_attained, valid, **family._asdict())
    proof.conclude([proof.instance(bound, learner=family.best_learner)])


def conclude_for_every_learner(proof, family, bound, *described):
    """From the claim that bounds the Bayes risk, and the facts that describe the members."""
    hard = proof.use(
        no_learner_beats_the_bayes_risk, **family._asdict(), learner=family.random_learner
    )
    proof.conclude([*described, hard, proof.use(bound)])
