"""Samples built from two independent samples, and the symmetrisation inequality.

A signed sample W draws a point and a fair sign at each position.
"""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Pair,
    Pr,
    Real,
    Term,
    define,
    expectation,
    finite_sorts,
    function,
    is_distribution,
    mean,
    pair,
    variable,
    where,
)
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.probability import H, I, S, Z, f, i, k, mu, n, z

Y, U = finite_sorts("Y U")
y, u, couple = variable("y", Y), variable("u", U), variable("w", Pair(Z, Y))
nu, merge = variable("nu", Function(Y, Real)), variable("merge", Function(Z, Y, U))
T, V = variable("T", Function(I, Y)), variable("V", Function(I, U))
couples, W = variable("V", Function(I, Pair(Z, Y))), variable("W", Function(I, Pair(Z, Bool)))
table, keep = variable("table", Function(H, Z, Real)), variable("keep", Function(Z, Bool))
two_sided = variable("two_sided", Bool)

product_law = define(
    "product_law",
    [mu, nu],
    function(couple, mu(couple.first) * nu(couple.second)),
    latex=r"#1 \otimes #2",
    doc="The law of a pair of independent draws.",
)
signed_total = define(
    "signed_total",
    [W, f],
    signed_sum(function(i, W(i).second), function(i, f(W(i).first))),
    latex=r"\Sigma^{\pm}_{#1}(#2)",
    doc="The sum of f over the points of a signed sample, each with its sign.",
)


def with_signs(law: Term) -> Term:
    return product_law(law, fair)


def supremum(value: Term) -> Term:
    """The largest value over k, or the largest absolute value if `two_sided`."""
    return Max(k, where(two_sided, abs(value), value))


def payoff(sample: Term) -> Term:
    """Any function of samples of this sort."""
    return variable("payoff", Function(sample.sort, Real))


image = function(u, Pr({z: mu, y: nu}, merge(z, y) == u))
merged = function(i, merge(S(i), T(i)))

merging = Claim(
    "lib.merged_sample",
    title="Merging two independent samples position by position gives an independent sample",
    given=[is_distribution(mu), is_distribution(nu)],
    then=E({S: mu, T: nu}, payoff(V)(merged)) == E({V: image}, payoff(V)(V)),
)
product_is_a_distribution = Claim(
    "lib.product_law",
    title="The product of two distributions is one",
    given=[is_distribution(mu), is_distribution(nu)],
    then=is_distribution(product_law(mu, nu)),
)
signs_are_a_distribution = Claim(
    "lib.signed_law",
    title="A fair sign, and a draw with a fair sign, have distributions",
    given=[is_distribution(mu)],
    then=is_distribution(fair) & is_distribution(with_signs(mu)),
)
pairing = Claim(
    "lib.paired_sample",
    title="Two independent samples are one sample of pairs",
    given=[is_distribution(mu), is_distribution(nu)],
    then=E({S: mu, T: nu}, payoff(couples)(function(i, pair(S(i), T(i)))))
    == E({couples: product_law(mu, nu)}, payoff(couples)(couples)),
)
signing = Claim(
    "lib.signed_sample",
    title="Fair signs stay fair when each point decides whether to flip its own",
    given=[is_distribution(mu)],
    then=E({S: mu, sigma: fair}, payoff(W)(function(i, pair(S(i), sigma(i) == keep(S(i))))))
    == E({W: with_signs(mu)}, payoff(W)(W)),
)
symmetrisation = Claim(
    "lib.symmetrisation",
    title="The mean of the largest deviation is at most twice the Rademacher average",
    given=[is_distribution(mu)],
    then=n * E({S: mu}, supremum(mean(S, table(k)) - expectation(mu, table(k))))
    <= 2 * E({W: with_signs(mu)}, supremum(signed_total(W, table(k)))),
)
