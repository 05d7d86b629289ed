"""Markov's inequality and the concentration inequalities, for any finite distribution."""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    exists,
    exp,
    expectation,
    finite_sorts,
    forall,
    function,
    is_distribution,
    mean,
    reals,
    size,
    sqrt,
    variable,
    variance,
)

Z, H, I = finite_sorts("Z H I")  # noqa: E741
z, k, i = variable("z", Z), variable("k", H), variable("i", I)
mu, f = variable("mu", Function(Z, Real)), variable("f", Function(Z, Real))
S = variable("S", Function(I, Z))
bad = variable("bad", Function(H, Z, Bool))
score = variable("score", Function(I, Z, Real))
a, b, h, t, u, v, low, high = reals("a b h t u v low high")

n = size(I)
deviation = mean(S, f) - expectation(mu, f)
_is_a_sign = forall(z, (f(z) == -1) | (f(z) == 0) | (f(z) == 1))

markov = Claim(
    "lib.markov",
    title="Markov's inequality",
    source="Probability library",
    given=[is_distribution(mu), forall(z, f(z) >= 0), t > 0],
    then=Pr({z: mu}, f(z) >= t) <= expectation(mu, f) / t,
)
markov_for_a_mean = Claim(
    "lib.markov.mean",
    title="Markov's inequality for a sample mean",
    source="Probability library",
    given=[is_distribution(mu), forall(z, f(z) >= 0), t > 0],
    then=Pr({S: mu}, mean(S, f) >= t) <= expectation(mu, f) / t,
)
union_bound = Claim(
    "lib.union_bound",
    title="The union bound over a finite class",
    source="Probability library",
    given=[is_distribution(mu)],
    then=Pr({z: mu}, exists(k, bad(k, z))) <= Sum(k, Pr({z: mu}, bad(k, z))),
)
cantelli = Claim(
    "lib.cantelli",
    title="The Chebyshev–Cantelli inequality",
    source="Probability library",
    given=[is_distribution(mu), variance(mu, f) <= v, t > 0],
    then=Pr({z: mu}, f(z) - expectation(mu, f) >= t) <= v / (v + t**2),
)
moments_of_a_mean = Claim(
    "lib.mean_and_variance",
    title="A sample mean is unbiased, and has 1/n of the variance of one draw",
    given=[is_distribution(mu)],
    then=(E({S: mu}, mean(S, f)) == expectation(mu, f))
    & (n * E({S: mu}, deviation**2) == variance(mu, f)),
)
cantelli_for_a_mean = Claim(
    "lib.cantelli.mean",
    title="The Chebyshev–Cantelli inequality for a sample mean",
    source="Probability library",
    given=[is_distribution(mu), variance(mu, f) <= v, t > 0],
    then=Pr({S: mu}, deviation >= t) <= v / (v + n * t**2),
)
chernoff = Claim(
    "lib.chernoff",
    title="Chernoff's bound for a sum of independent terms",
    given=[is_distribution(mu), forall(i, E({z: mu}, exp(score(i, z))) <= 1)],
    then=Pr({S: mu}, Sum(i, score(i, S(i))) >= t) <= exp(-t),
)
chernoff_for_a_mean = Claim(
    "lib.chernoff.mean",
    title="Chernoff's bound for a sample mean",
    given=[is_distribution(mu), t >= 0, E({z: mu}, exp(t * f(z))) <= exp(b)],
    then=Pr({S: mu}, mean(S, f) >= a) <= exp(n * (b - t * a)),
)
hoeffding_lemma = Claim(
    "lib.hoeffding_lemma",
    title="Hoeffding's lemma",
    source="Probability library",
    given=[is_distribution(mu), forall(z, (low <= f(z)) & (f(z) <= high))],
    then=E({z: mu}, exp(t * f(z))) <= exp(t * expectation(mu, f) + t**2 * (high - low) ** 2 / 8),
)
hoeffding_lemma_for_a_sign = Claim(
    "lib.hoeffding_lemma.sign",
    title="cosh t ≤ exp(t²/2)",
    then=exp(t - t**2 / 2) + exp(-t - t**2 / 2) <= 2,
)
hoeffding = Claim(
    "lib.hoeffding",
    title="Hoeffding's inequality for a sample mean",
    source="Probability library",
    given=[is_distribution(mu), forall(z, (low <= f(z)) & (f(z) <= high)), low < high, t >= 0],
    then=Pr({S: mu}, deviation >= t) <= exp(-2 * n * t**2 / (high - low) ** 2),
)
bernstein_lemma = Claim(
    "lib.bernstein.lemma",
    title="The exponential moment of a variable that is bounded above",
    given=[
        is_distribution(mu),
        forall(z, f(z) <= b),
        E({z: mu}, f(z) ** 2) <= v,
        t >= 0,
        t * b < 3,
    ],
    then=E({z: mu}, exp(t * f(z))) <= exp(t * expectation(mu, f) + t**2 * v / (2 - 2 * t * b / 3)),
)
bernstein = Claim(
    "lib.bernstein",
    title="Bernstein's inequality, with the uncentred second moment",
    source="Probability library",
    given=[
        is_distribution(mu),
        forall(z, f(z) <= b),
        b > 0,
        E({z: mu}, f(z) ** 2) <= u**2,
        u >= 0,
        a >= 0,
    ],
    then=Pr({S: mu}, deviation > sqrt(2) * a * u + b * a**2 / 3) <= exp(-n * a**2),
)
sub_gamma_tail = Claim(
    "lib.bernstein.tail",
    title="Bernstein's inequality with b ≥ 0, where b = 0 gives the lower tail",
    given=[
        is_distribution(mu),
        forall(z, f(z) <= b),
        b >= 0,
        E({z: mu}, f(z) ** 2) <= u**2,
        u >= 0,
        a >= 0,
    ],
    then=bernstein.then,
)
lower_tail = Claim(
    "lib.lower_tail",
    title="The sub-Gaussian lower tail of a nonnegative mean",
    source="Probability library",
    given=[
        is_distribution(mu),
        forall(z, f(z) >= 0),
        E({z: mu}, f(z) ** 2) <= u**2,
        u >= 0,
        a >= 0,
    ],
    then=Pr({S: mu}, -deviation > sqrt(2) * a * u) <= exp(-n * a**2),
)
sign_test = Claim(
    "lib.sign_test",
    title="Hoeffding's inequality, given the number of nonzero terms",
    given=[
        is_distribution(mu),
        _is_a_sign,
        expectation(mu, f) >= 0,
        a >= 0,
    ],
    then=Pr({S: mu}, -mean(S, f) > sqrt(2) * a * sqrt(mean(S, function(z, f(z) ** 2))))
    <= exp(-n * a**2),
)
lower_tail_with_margin = Claim(
    "lib.margin_tail",
    title="Signs that lean upward by a margin h rarely have a mean of at most 0",
    given=[is_distribution(mu), _is_a_sign, h > 0, h * E({z: mu}, f(z) ** 2) <= expectation(mu, f)],
    then=Pr({S: mu}, mean(S, f) <= 0) <= exp(-n * h * expectation(mu, f) / 2),
)
