"""A mean over examples, point by point."""

from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import mean_by_points


def by_points(proof, mean):
    """A mean over examples as a sum over the domain, and the fact that they are equal."""
    fact = proof.use(mean_by_points, about=mean)
    return proof.right(fact), fact
