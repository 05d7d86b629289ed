"""Tail bounds by Chernoff's method: Hoeffding's, Bennett's, the kl bound, and their relatives.

Where the draws are not alike, position i draws from laws(i) and adds score(i, S(i)).
"""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Pr,
    Real,
    Sum,
    Term,
    binary_kl,
    count,
    define,
    empirical,
    exp,
    expectation,
    forall,
    implies,
    is_distribution,
    is_subgaussian,
    log,
    mean,
    reals,
    size,
    sqrt,
    variable,
    variables,
    variance,
)
from verified_rates.theory.probability import H, I, S, Z, a, b, f, i, k, mu, n, score, t, v, z

laws = variable("laws", Function(I, Z, Real))
lows, highs, growth = variables("low high growth", Function(I, Real))
table, kept = variable("table", Function(H, Z, Real)), variable("kept", Function(H, Bool))
pick = variable("pick", Function(Z, H))
delta, p, q, N, x = reals("delta p q N x")

are_laws = forall(i, is_distribution(laws(i)))
in_unit_interval = forall(z, (f(z) >= 0) & (f(z) <= 1))
excess = Sum(i, score(i, S(i)) - expectation(laws(i), score(i)))
sample_variance = define(
    "sample_variance",
    [S, f],
    n / (n - 1) * variance(empirical(S), f),
    latex=r"V_{#1}(#2)",
    doc="The unbiased estimate of the variance of f.",
)

exponential_markov = Claim(
    "lib.chernoff.moment",
    title="A bound on one exponential moment bounds the tail",
    given=[is_distribution(mu), t >= 0, E({z: mu}, exp(t * f(z))) <= exp(b)],
    then=Pr({z: mu}, f(z) >= a) <= exp(b - t * a),
)
chernoff_independent = Claim(
    "lib.chernoff.independent",
    title="Chernoff's bound for a centred sum, with a law and a moment for each position",
    given=[
        are_laws,
        t >= 0,
        forall(
            i,
            E({z: laws(i)}, exp(t * score(i, z)))
            <= exp(t * expectation(laws(i), score(i)) + growth(i)),
        ),
    ],
    then=Pr({S: laws}, excess >= a) <= exp(Sum(i, growth(i)) - t * a),
)
_squared_widths = Sum(i, (highs(i) - lows(i)) ** 2)
hoeffding_independent = Claim(
    "lib.hoeffding.independent",
    title="Hoeffding's inequality, with a law and a range for each position",
    source="Probability library",
    given=[
        are_laws,
        forall([i, z], (lows(i) <= score(i, z)) & (score(i, z) <= highs(i))),
        _squared_widths > 0,
        t >= 0,
    ],
    then=Pr({S: laws}, excess >= t) <= exp(-2 * t**2 / _squared_widths),
)


def exp_remainder(value: Term) -> Term:
    return exp(value) - 1 - value


def bennett_rate(value: Term) -> Term:
    return (1 + value) * log(1 + value) - value


remainder_over_square = Claim(
    "lib.bennett.lemma",
    title="(eˣ − 1 − x)/x² increases",
    given=[x <= b, b > 0],
    then=b**2 * exp_remainder(x) <= x**2 * exp_remainder(b),
)
bennett = Claim(
    "lib.bennett",
    title="Bennett's inequality, for independent terms at most b whose second moments sum to v",
    source="Probability library",
    given=[
        are_laws,
        forall([i, z], score(i, z) <= b),
        b > 0,
        Sum(i, E({z: laws(i)}, score(i, z) ** 2)) <= v,
        v > 0,
        t >= 0,
    ],
    then=Pr({S: laws}, excess >= t) <= exp(-v / b**2 * bennett_rate(b * t / v)),
)
chernoff_kl = Claim(
    "lib.chernoff_kl",
    title="Chernoff's bound: a sample mean in [0, 1] reaches q with chance ≤ exp(−n·kl(q‖p))",
    source="Probability library",
    differences=["p may be any upper bound on the mean."],
    given=[
        is_distribution(mu),
        in_unit_interval,
        expectation(mu, f) <= p,
        p > 0,
        p < 1,
        p <= q,
        q <= 1,
    ],
    then=Pr({S: mu}, mean(S, f) >= q) <= exp(-n * binary_kl(q, p)),
)
empirical_bernstein = Claim(
    "lib.empirical_bernstein",
    title="The empirical Bernstein inequality, with the constants of Maurer and Pontil",
    source="Probability library",
    given=[is_distribution(mu), in_unit_interval, n >= 2, delta > 0, delta <= 1],
    then=Pr(
        {S: mu},
        expectation(mu, f) - mean(S, f)
        > sqrt(2 * sample_variance(S, f) * log(2 / delta) / n) + 7 * log(2 / delta) / (3 * (n - 1)),
    )
    <= delta,
)

_is_centred_subgaussian = (expectation(mu, table(k)) == 0) & is_subgaussian(mu, table(k), v)
subgaussian_tail = Claim(
    "lib.subgaussian.tail",
    title="A sub-Gaussian variable has a Gaussian tail",
    given=[is_distribution(mu), is_subgaussian(mu, f, v), v > 0, t >= 0],
    then=Pr({z: mu}, f(z) - expectation(mu, f) >= t) <= exp(-(t**2) / (2 * v)),
)
subgaussian_selection = Claim(
    "lib.subgaussian_max.selected",
    title="Any pick among N centred sub-Gaussian variables has a mean of at most √(2v ln N)",
    given=[
        is_distribution(mu),
        forall(k, implies(kept(k), _is_centred_subgaussian)),
        forall(z, kept(pick(z))),
        count(k, kept(k)) <= N,
        N >= 1,
        v >= 0,
    ],
    then=E({z: mu}, table(pick(z), z)) <= sqrt(2 * v * log(N)),
)
subgaussian_max = Claim(
    "lib.subgaussian_max",
    title="The maximum of any centred sub-Gaussian variables has a mean of at most √(2v ln|H|)",
    source="Probability library",
    given=[is_distribution(mu), forall(k, _is_centred_subgaussian), v >= 0],
    then=E({z: mu}, Max(k, table(k, z))) <= sqrt(2 * v * log(size(H))),
)
