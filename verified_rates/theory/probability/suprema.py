"""Talagrand's inequality for the supremum of an empirical process, with Bousquet's constants."""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    E,
    Max,
    Pr,
    Sum,
    Term,
    exp,
    expectation,
    forall,
    is_distribution,
    log,
    reals,
    sqrt,
)
from verified_rates.logic.terms import TermLike
from verified_rates.theory.probability import S, b, i, k, mu, n, t, z
from verified_rates.theory.probability.tails import exp_remainder, table, x

(sigma,) = reals("sigma")

supremum = Max(k, Sum(i, table(k, S(i))))
typical = E({S: mu}, supremum)


def _is_centred_class(bound: TermLike) -> list[Term]:
    return [
        is_distribution(mu),
        forall(k, expectation(mu, table(k)) == 0),
        forall([k, z], table(k, z) <= bound),
        forall(k, E({z: mu}, table(k, z) ** 2) <= sigma**2),
    ]


def entropy_cost(value: Term) -> Term:
    """eˣ·(e⁻ˣ − 1 + x), which bounds the entropy of eˣ."""
    return 1 - exp(value) + value * exp(value)


bousquet_lemma = Claim(
    "lib.talagrand.lemma",
    title="Bousquet's bound on the entropy that a change x ≤ 1 of the supremum costs",
    given=[x <= 1, t > 0],
    then=(exp(t) - Fraction(1, 2)) * entropy_cost(t * x)
    <= entropy_cost(t) * (x * exp(t * x) + x**2 / 2 - x),
)
poisson_tail = Claim(
    "lib.talagrand.rate",
    title="The rate at which Poisson moments give Bernstein's tail",
    given=[x > 0, t == log(1 + x + x**2 / 6)],
    then=(t > 0) & (exp_remainder(t) - t * (x + x**2 / 6) <= -(x**2) / 2),
)
supremum_is_typically_positive = Claim(
    "lib.talagrand.mean",
    title="The supremum of centred sums has a mean of at least 0",
    given=_is_centred_class(1)[:2],
    then=typical >= 0,
)
talagrand_moment = Claim(
    "lib.talagrand.moment",
    title="The supremum Z has at most the exponential moments of a Poisson of variance nσ² + 2·E Z",
    given=[*_is_centred_class(1), t > 0],
    then=E({S: mu}, exp(t * supremum))
    <= exp(t * typical + (n * sigma**2 + 2 * typical) * exp_remainder(t)),
)
talagrand = Claim(
    "lib.talagrand",
    title="Talagrand's inequality for a supremum, with Bousquet's constants",
    source="Probability library",
    given=[*_is_centred_class(b), b > 0, sigma > 0, x >= 0],
    then=Pr(
        {S: mu}, supremum >= typical + sqrt(2 * x * (n * sigma**2 + 2 * b * typical)) + b * x / 3
    )
    <= exp(-x),
)
