"""Functions of independent draws, which are studied by drawing one position afresh.

Position i draws from laws(i). For an i.i.d. sample, cite with `laws=function(i, mu)`.
"""

from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    define,
    exp,
    expectation,
    finite_sorts,
    forall,
    function,
    independent,
    is_distribution,
    log,
    replaced,
    sqrt,
    variable,
    variance,
    x_log_x,
)
from verified_rates.theory.probability import I, S, Z, b, f, i, mu, n, t, v, z
from verified_rates.theory.probability.tails import are_laws, delta, laws

(Y,) = finite_sorts("Y")
y, nu, family = (
    variable("y", Y),
    variable("nu", Function(Y, Real)),
    variable("family", Function(Y, Z, Real)),
)
F, c = variable("F", Function(S.sort, Real)), variable("c", Function(I, Real))

entropy_of = define(
    "Ent",
    [mu, f],
    E({z: mu}, x_log_x(f(z))) - x_log_x(expectation(mu, f)),
    latex=r"\operatorname{Ent}_{#1}(#2)",
    doc="The entropy of a nonnegative function: E f·log f − E f·log E f.",
)
along = function(z, F(replaced(S, i, z)))
_has_bounded_differences = forall([i, S, z], abs(along(z) - F(S)) <= c(i))
_mixed = function(z, E({y: nu}, family(y, z)))

bounded_differences_moment = Claim(
    "lib.mcdiarmid.moment",
    title="A function with bounded differences c is sub-Gaussian, with the variance Σc²/4",
    given=[are_laws, _has_bounded_differences],
    then=E({S: laws}, exp(t * F(S))) <= exp(t * E({S: laws}, F(S)) + t**2 * Sum(i, c(i) ** 2) / 8),
)
mcdiarmid = Claim(
    "lib.mcdiarmid",
    title="McDiarmid's inequality, for a function that the draw at i changes by at most c(i)",
    source="Probability library",
    given=[are_laws, _has_bounded_differences, Sum(i, c(i) ** 2) <= v, v > 0, t >= 0],
    then=Pr({S: laws}, F(S) - E({S: laws}, F(S)) >= t) <= exp(-2 * t**2 / v),
)
mcdiarmid_at_a_confidence = Claim(
    "lib.mcdiarmid.confidence",
    title="McDiarmid's inequality for an i.i.d. sample, with one bound b on every difference",
    given=[
        is_distribution(mu),
        forall([i, S, z], abs(along(z) - F(S)) <= b),
        b > 0,
        delta > 0,
        delta <= 1,
    ],
    then=Pr({S: mu}, F(S) - E({S: mu}, F(S)) >= b * n * sqrt(log(1 / delta) / (2 * n))) <= delta,
)
variance_is_convex = Claim(
    "lib.variance.convex",
    title="The variance of an average of functions is at most the average of their variances",
    given=[is_distribution(mu), is_distribution(nu)],
    then=variance(mu, _mixed) <= E({y: nu}, variance(mu, family(y))),
)
efron_stein = Claim(
    "lib.efron_stein",
    title="The Efron–Stein inequality: the variance is at most half the resampled squared changes",
    source="Probability library",
    given=[are_laws],
    then=variance(independent(laws), F)
    <= Sum(i, E({S: laws, z: laws(i)}, (F(S) - along(z)) ** 2)) / 2,
)
entropy_is_convex = Claim(
    "lib.entropy.convex",
    title="The entropy of an average of functions is at most the average of their entropies",
    given=[is_distribution(mu), is_distribution(nu), forall([y, z], family(y, z) >= 0)],
    then=entropy_of(mu, _mixed) <= E({y: nu}, entropy_of(mu, family(y))),
)
entropy_subadditive = Claim(
    "lib.entropy_subadditive",
    title="Entropy tensorises: it is at most the sum of the mean entropies in each draw alone",
    source="Probability library",
    given=[are_laws, forall(S, F(S) >= 0)],
    then=entropy_of(independent(laws), F) <= Sum(i, E({S: laws}, entropy_of(laws(i), along))),
)
