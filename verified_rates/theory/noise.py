"""The words for noise in the labels: the margin, and whether a class holds the Bayes rule."""

from verified_rates.logic import Min, Term, define, exists, forall, implies, pair, where
from verified_rates.theory.setting import F, bayes, f, mass, mu, x

ones, zeros = mu(pair(x, True)), mu(pair(x, False))
gap = abs(ones - zeros)


def is_bayes(classifier: Term) -> Term:
    return forall(x, implies(mass(mu, x) > 0, classifier(x) == bayes(mu)(x)))


is_well_specified = define(
    "is_well_specified",
    [mu, F],
    exists(f, is_bayes(F(f))),
    latex=r"f^*_{B, #1} \in #2",
    doc="Some function of the class is the Bayes rule at every point of positive mass.",
)
margin = define(
    "margin",
    [mu],
    Min(x, where(mass(mu, x) > 0, gap / mass(mu, x), 1)),
    latex=r"h(#1)",
    doc="The least |2 P(Y = 1 | x) − 1| at a point of positive mass: 1 for deterministic labels.",
)
