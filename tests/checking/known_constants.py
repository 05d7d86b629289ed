"""Claims with a constant whose best value is known."""

from fractions import Fraction

from verified_rates import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    constant,
    exp,
    expectation,
    finite_sorts,
    forall,
    is_distribution,
    is_dominated,
    kl,
    mean,
    reals,
    replaced,
    size,
    sqrt,
    total_variation,
    variable,
    variables,
    variance,
)

Z, I = finite_sorts("Z I")  # noqa: E741
z, i, S = variable("z", Z), variable("i", I), variable("S", Function(I, Z))
mu, nu, f = variables("mu nu f", Function(Z, Real))
g = variable("g", Function(S.sort, Real))
(t,) = reals("t")
n, C = size(I), constant("C", 1)
law = is_distribution(mu)
bounded = [law, forall(z, (f(z) >= 0) & (f(z) <= 1))]
deviation = mean(S, f) - expectation(mu, f)
change = E({S: mu, z: mu}, (g(S) - g(replaced(S, i, z))) ** 2)

# Each with the side on which the values that hold lie, and the last of them.
KNOWN = [
    (
        Claim(
            "markov",
            given=[law, forall(z, f(z) >= 0), t > 0],
            then=Pr({z: mu}, f(z) >= t) <= C * expectation(mu, f) / t,
        ),
        "above",
        1,
    ),
    (
        Claim(
            "chebyshev",
            given=[law, t > 0],
            then=Pr({S: mu}, abs(deviation) >= t) <= C * variance(mu, f) / (n * t**2),
        ),
        "above",
        1,
    ),
    (
        Claim(
            "hoeffding",
            given=[*bounded, t > 0],
            then=Pr({S: mu}, deviation >= t) <= exp(-C * n * t**2),
        ),
        "below",
        2,
    ),
    (
        Claim(
            "pinsker",
            given=[law, is_distribution(nu), is_dominated(mu, nu)],
            then=kl(mu, nu) >= C * total_variation(mu, nu) ** 2,
        ),
        "below",
        2,
    ),
    (
        Claim(
            "efron_stein",
            given=[law],
            then=E({S: mu}, (g(S) - E({S: mu}, g(S))) ** 2) <= C * Sum(i, change),
        ),
        "above",
        Fraction(1, 2),
    ),
    (
        Claim("mean_error", given=bounded, then=E({S: mu}, abs(deviation)) <= C / sqrt(n)),
        "above",
        Fraction(1, 2),
    ),
]
