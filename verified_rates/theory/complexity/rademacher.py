"""Rademacher averages of finitely many vectors."""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Real,
    Sum,
    count,
    exists,
    exp,
    forall,
    is_distribution,
    reals,
    size,
    sqrt,
    variable,
    where,
)
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum, squared_norm, weight
from verified_rates.theory.complexity.symmetrisation import W, signed_total, table, with_signs
from verified_rates.theory.probability import H, I, i, k, mu, n, z

vectors, kept = variable("vectors", Function(H, I, Real)), variable("kept", Function(H, Bool))
r, t, u = reals("r t u")

largest = Max(k, where(kept(k), abs(signed_sum(sigma, vectors(k))), 0))

signs_are_subgaussian = Claim(
    "lib.signs.exponential_moment",
    title="A weighted sum of random signs is sub-Gaussian",
    then=E({sigma: fair}, exp(t * signed_sum(sigma, weight) - t**2 * squared_norm / 2)) <= 1,
)
massart = Claim(
    "lib.massart",
    title="Massart's lemma: N vectors of norm at most u have an average of at most u√(2 ln 2N)",
    given=[
        forall(k, Sum(i, vectors(k, i) ** 2) <= u**2),
        exists(k, kept(k)),
        u > 0,
        r > 0,
        2 * count(k, kept(k)) <= exp(r**2 / 2),
    ],
    then=E({sigma: fair}, largest) <= u * r,
)
rademacher_of_a_finite_class = Claim(
    "lib.rademacher.finite",
    title="The Rademacher average of M functions with values in [−1, 1] is at most M√n",
    given=[is_distribution(mu), forall([k, z], abs(table(k, z)) <= 1)],
    then=E({W: with_signs(mu)}, Max(k, signed_total(W, table(k)))) <= size(H) * sqrt(n),
)
