"""The inequalities of Jensen, Hölder, and Paley and Zygmund."""

from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    expectation,
    forall,
    is_convex,
    is_convex_on,
    is_distribution,
    reals,
    variable,
)
from verified_rates.theory.probability import f, high, low, mu, z

g, phi = variable("g", f.sort), variable("phi", Function(Real, Real))
p, q, theta = reals("p q theta")

_jensen = phi(expectation(mu, f)) <= E({z: mu}, phi(f(z)))
_second_moment = E({z: mu}, f(z) ** 2)

jensen = Claim(
    "lib.jensen",
    title="Jensen's inequality: a convex function of a mean is at most the function's mean",
    source="Probability library",
    differences=[
        "φ is a function of one real. `lib.jensen.interval` needs it only on an interval."
    ],
    given=[is_distribution(mu), is_convex(phi)],
    then=_jensen,
)
jensen_on_an_interval = Claim(
    "lib.jensen.interval",
    title="Jensen's inequality, for a function that is convex on an interval around the values",
    given=[
        is_distribution(mu),
        is_convex_on(phi, low, high),
        forall(z, (low <= f(z)) & (f(z) <= high)),
    ],
    then=_jensen,
)
holder = Claim(
    "lib.holder",
    title="Hölder's inequality: E|fg| is at most the p-norm of f times the conjugate norm of g",
    source="Probability library",
    differences=["Both exponents are finite."],
    given=[is_distribution(mu), p > 1, q == p / (p - 1)],
    then=E({z: mu}, abs(f(z) * g(z)))
    <= E({z: mu}, abs(f(z)) ** p) ** (1 / p) * E({z: mu}, abs(g(z)) ** q) ** (1 / q),
)
paley_zygmund = Claim(
    "lib.paley_zygmund",
    title="The Paley–Zygmund inequality: a nonnegative variable often exceeds a part of its mean",
    source="Probability library",
    given=[is_distribution(mu), forall(z, f(z) >= 0), theta >= 0, theta <= 1, _second_moment > 0],
    then=Pr({z: mu}, f(z) > theta * expectation(mu, f))
    >= (1 - theta) ** 2 * expectation(mu, f) ** 2 / _second_moment,
)
