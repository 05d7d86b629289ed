"""False claims that random drawing lets through, each with where it fails."""

from fractions import Fraction

from verified_rates import (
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
    indicator,
    is_distribution,
    log,
    lookup,
    mean,
    reals,
    size,
    variable,
    variables,
    variance,
    where,
)
from verified_rates.checking import scale_constant

Z, H, I = finite_sorts("Z H I")  # noqa: E741
z, k, i = variable("z", Z), variable("k", H), variable("i", I)
mu, f = variables("mu f", Function(Z, Real))
F, S = variable("F", Function(H, Z, Real)), variable("S", Function(I, Z))
g = variable("g", Function(S.sort, Real))
t, x, p, q, c = reals("t x p q c")
n = size(I)
bounded = [is_distribution(mu), forall(z, (f(z) >= 0) & (f(z) <= 1))]
deviation = mean(S, f) - expectation(mu, f)
kl = p * log(p / q) + (1 - p) * log((1 - p) / (1 - q))
open_unit = [p > 0, p < 1, q > 0, q < 1]
resampled = function(lambda j: where(j == i, z, S(j)))

KNOWN_FALSE = [
    # A fair coin, n = 1 and t = 1/2.
    Claim(
        "half_of_chebyshev",
        given=[*bounded, t > 0],
        then=Pr({S: mu}, abs(deviation) >= t) <= variance(mu, f) / (2 * n * t**2),
    ),
    # The same, with f and 1 − f.
    Claim(
        "no_factor_m",
        given=[is_distribution(mu), forall([k, z], (F(k, z) >= 0) & (F(k, z) <= 1)), t > 0],
        then=Pr({S: mu}, exists(k, mean(S, F(k)) - expectation(mu, F(k)) >= t))
        <= exp(-2 * n * t**2),
    ),
    # A fair coin, n = 10,000 and t = 0.07.
    Claim(
        "hoeffding_exponent",
        given=[*bounded, t > 0],
        then=Pr({S: mu}, deviation >= t) <= exp(-Fraction(21, 10) * n * t**2),
    ),
    # One fair coin.
    Claim(
        "mcdiarmid_exponent",
        given=[is_distribution(mu), c > 0, t > 0, forall([S, i, z], abs(g(S) - g(resampled)) <= c)],
        then=Pr({S: mu}, g(S) - E({S: mu}, g(S)) >= t) <= exp(-4 * t**2 / (n * c**2)),
    ),
    # Masses 9/10 and 1/10, n = 100, p = 1/4 and δ = 6·10⁻¹⁰.
    scale_constant("C", "1/16").apply(lookup("bz.thm2.1")).claim,
    # Uniform on 6 points, and n = 5.
    Claim(
        "missing_mass",
        given=[is_distribution(mu)],
        then=E({S: mu}, Sum(z, mu(z) * indicator(forall(i, S(i) != z)))) <= 5 / (exp(1) * n),
    ),
    Claim("large_number", then=x <= 1000),
    Claim("least_of_x_log_x", given=[x > 0], then=x * log(x) >= -Fraction(3678, 10_000)),
    Claim("slow_exponential", given=[x >= 0], then=exp(x / 1000) <= 2 + x**2),
    Claim("pinsker_constant", given=open_unit, then=kl >= Fraction(201, 100) * (p - q) ** 2),
]
