"""A mean over examples, point by point."""

from verified_rates.logic.definitions import core
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import mean_by_points


def by_points(proof, mean):
    """A mean over examples as a sum over the domain, and the fact that they are equal."""
    law, loss = core(mean).args
    fact = proof.use(mean_by_points, mu=law, loss=loss)
    return fact.conclusion.args[1], fact
