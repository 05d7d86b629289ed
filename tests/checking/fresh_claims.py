"""A further third of false claims, written after the search and without sight of it."""

from fractions import Fraction

from verified_rates import (
    Claim,
    E,
    Function,
    Max,
    Min,
    Pr,
    Product,
    Real,
    Sum,
    empirical,
    exists,
    exp,
    expectation,
    finite_sorts,
    forall,
    is_distribution,
    log,
    mean,
    reals,
    size,
    sqrt,
    variable,
    variables,
    variance,
)
from verified_rates.theory import setting as s
from verified_rates.theory.specifications import is_erm, memorised

Z, H, I = finite_sorts("Z H I")  # noqa: E741
z, k, i = variable("z", Z), variable("k", H), variable("i", I)
mu, nu, f, g = variables("mu nu f g", Function(Z, Real))
F = variable("F", Function(H, Z, Real))
S, T = variables("S T", Function(I, Z))
w = variable("w", Function(I, Real))
a, b, t, p, x, delta = reals("a b t p x delta")
n, M = size(I), size(H)

unit = [is_distribution(mu), forall(z, (f(z) >= 0) & (f(z) <= 1))]
unit_class = [is_distribution(mu), forall([k, z], (F(k, z) >= 0) & (F(k, z) <= 1))]
two_laws = [is_distribution(mu), is_distribution(nu), forall(z, (mu(z) > 0) & (nu(z) > 0))]
confidence = [delta > 0, delta < 1]
learnable = [is_distribution(s.mu), s.minimises_risk(s.mu, s.F, s.best)]
m, var = expectation(mu, f), variance(mu, f)
deviation = mean(S, f) - m


def coin(one, **others):
    return {"mu": [1 - Fraction(one), Fraction(one)], "f": [0, 1], **others}


def uniform(points):
    return [Fraction(1, points)] * points


def false(name, given, then, witness, n=None):
    return Claim(f"false.{name}", given=given, then=then), witness | ({I: n} if n else {})


def some_erm_exceeds(bound):
    return Pr({s.S: s.mu}, exists(s.g, is_erm(s.F, s.S, s.g) & (s.excess(s.mu, s.g) > bound)))


GALLERY = [
    # A wrong constant
    false(
        "two_samples",
        [*unit, t > 0],
        Pr({S: mu, T: mu}, mean(S, f) - mean(T, f) >= t) <= exp(-2 * n * t**2),
        coin("1/2", t=1),
        1,
    ),
    false(
        "hellinger",
        two_laws,
        Sum(z, mu(z) * log(mu(z) / nu(z)))
        >= Fraction(11, 10) * Sum(z, (sqrt(mu(z)) - sqrt(nu(z))) ** 2),
        {"mu": [Fraction(1, 10**8), 1 - Fraction(1, 10**8)], "nu": ["1/10", "9/10"]},
    ),
    false("third_moment", unit, E({z: mu}, (f(z) - m) ** 3) <= Fraction(9, 100), coin("1/5")),
    false(
        "erm_level",
        [*learnable, *confidence],
        some_erm_exceeds(sqrt(log(s.M / delta) / (2 * s.n))) <= delta,
        {"mu": ["1/4", "3/4"], "F": [[0], [1]], "best": 1, "delta": Fraction(1, 10**15)},
        100,
    ),
    # A wrong exponent
    false(
        "never_seen",
        unit,
        Pr({S: mu}, mean(S, f) == 0) <= exp(-Fraction(11, 10) * n * m),
        coin("1/100"),
        1,
    ),
    false(
        "bernstein_quarter",
        [*unit, t > 0, var > 0],
        Pr({S: mu}, deviation >= t) <= exp(-n * t**2 / (Fraction(19, 10) * var + 2 * t / 3)),
        coin("1/2", t="1/100"),
        1_000_000,
    ),
    false("power_of_mean", [*unit, p > 0], m**p <= E({z: mu}, f(z) ** p), coin("1/2", p="1/2")),
    false(
        "product_of_complements",
        [forall(i, (w(i) >= 0) & (w(i) <= Fraction(1, 2)))],
        Product(i, 1 - w(i)) >= exp(-Fraction(13, 10) * Sum(i, w(i))),
        {"w": ["1/2"]},
    ),
    # A dropped term or factor
    false(
        "relative_no_offset",
        [*unit, *confidence],
        Pr({S: mu}, m > mean(S, f) + sqrt(4 * mean(S, f) * log(1 / delta) / n)) <= delta,
        coin("1/10", delta="1/2"),
        1,
    ),
    false(
        "soft_maximum",
        [t > 0],
        log(Sum(i, exp(t * w(i)))) / t <= Max(i, w(i)) + 1 / t,
        {"w": [0, 0, 0], "t": 1},
    ),
    false(
        "minimum_of_means",
        unit_class,
        E({S: mu}, Min(k, mean(S, F(k))))
        >= Min(k, expectation(mu, F(k))) - Fraction(1, 2) / sqrt(n),
        {"mu": uniform(3), "F": [[0, 1, 1], [1, 0, 1], [1, 1, 0]]},
        1,
    ),
    false(
        "collisions",
        [is_distribution(mu)],
        E({S: mu}, Sum(z, empirical(S)(z) ** 2)) <= Sum(z, mu(z) ** 2) + 1 / (2 * n),
        {"mu": uniform(3)},
        2,
    ),
    # A dropped hypothesis
    false(
        "median_near_mean",
        [is_distribution(mu), t > 0],
        Pr({z: mu}, f(z) >= m - t * sqrt(var)) >= Fraction(1, 2),
        coin("1/10", t="1/10"),
    ),
    false(
        "change_of_measure",
        [*two_laws, forall(z, f(z) >= 0)],
        m <= expectation(nu, f) + sqrt(Sum(z, mu(z) * log(mu(z) / nu(z))) / 2),
        {"mu": ["2/5", "3/5"], "nu": uniform(2), "f": [0, 10]},
    ),
    false(
        "memorising_with_noise",
        learnable,
        E({s.S: s.mu}, s.risk(s.mu, memorised(s.S, s.F(s.best)))) - s.risk(s.mu, s.F(s.best))
        <= size(s.X) / (s.n + 1),
        {"mu": ["9/10", "1/10"], "F": [[0]], "best": 0},
        20,
    ),
    # A wrong rate
    false(
        "variance_of_the_root",
        unit,
        E({S: mu}, (sqrt(mean(S, f)) - sqrt(m)) ** 2) <= 3 / n**2,
        coin("1/2"),
        40,
    ),
    false(
        "polynomial_level",
        [*unit, t > 0],
        Pr({S: mu}, abs(deviation) >= t) <= 10 * exp(-n * t / 5),
        coin("1/2", t="1/100"),
        4000,
    ),
    false("log_log", [x >= 3], log(x) <= 6 * log(log(x)) + 2, {"x": 10**10}),
    # False only for large n or many points
    false(
        "largest_frequency",
        [is_distribution(mu)],
        E({S: mu}, Max(z, empirical(S)(z))) <= 3 * Max(z, mu(z)) + 1 / (2 * n),
        {"mu": uniform(8)},
        1,
    ),
    false(
        "root_masses",
        [is_distribution(mu)],
        Sum(z, sqrt(mu(z))) <= 2 + log(size(Z)) / 2,
        {"mu": uniform(16)},
    ),
    false(
        "small_ball",
        [*unit, var > 0],
        Pr({S: mu}, abs(deviation) <= 1 / n) >= Fraction(1, 20),
        coin("1/2"),
        4000,
    ),
]
