"""False claims of the kinds that people write, each with an instance that shows it false.

They were written without sight of the search. The witnesses are never given to it.
"""

from fractions import Fraction

from verified_rates import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Pr,
    Real,
    Sum,
    count,
    empirical,
    exists,
    exp,
    expectation,
    finite_sorts,
    forall,
    function,
    is_distribution,
    log,
    mean,
    reals,
    size,
    sqrt,
    variable,
    variables,
    variance,
    where,
)
from verified_rates.theory import setting as s
from verified_rates.theory.specifications import is_erm, majority

Z, H, I = finite_sorts("Z H I")  # noqa: E741
z, k, i = variable("z", Z), variable("k", H), variable("i", I)
mu, nu, f, g = variables("mu nu f g", Function(Z, Real))
F = variable("F", Function(H, Z, Real))
S, T = variables("S T", Function(I, Z))
w, signs = variable("w", Function(I, Real)), variable("sigma", Function(I, Bool))
a, b, c, t, p, q, x, y, delta = reals("a b c t p q x y delta")
n, M = size(I), size(H)

unit = [is_distribution(mu), forall(z, (f(z) >= 0) & (f(z) <= 1))]
unit_class = [is_distribution(mu), forall([k, z], (F(k, z) >= 0) & (F(k, z) <= 1))]
nonnegative = [is_distribution(mu), forall(z, f(z) >= 0)]
two_laws = [is_distribution(mu), is_distribution(nu), forall(z, (mu(z) > 0) & (nu(z) > 0))]
confidence = [delta > 0, delta < 1]
learnable = [is_distribution(s.mu), s.minimises_risk(s.mu, s.F, s.best)]

m, var = expectation(mu, f), variance(mu, f)
deviation = mean(S, f) - m
kl = Sum(z, mu(z) * log(mu(z) / nu(z)))
tv = Sum(z, abs(mu(z) - nu(z))) / 2
unseen = Pr({z: mu}, forall(i, S(i) != z))
fair = function(variable("coin", Bool), Fraction(1, 2))
signed = Sum(i, where(signs(i), w(i), -w(i)))
worst_erm = E({s.S: s.mu}, Max(s.g, where(is_erm(s.F, s.S, s.g), s.excess(s.mu, s.g), 0)))


def coin(one, **others):
    return {"mu": [1 - Fraction(one), Fraction(one)], "f": [0, 1], **others}


def uniform(points):
    return [Fraction(1, points)] * points


def false(name, given, then, witness, n=None):
    return Claim(f"false.{name}", given=given, then=then), witness | ({I: n} if n else {})


def tail(event):
    return Pr({S: mu}, event)


ONE_POINT = {"F": [[0], [1]], "best": 1}

GALLERY = [
    # A wrong constant
    false("popoviciu", unit, var <= Fraction(6, 25), coin("1/2")),
    false(
        "cantelli",
        [*unit, t > 0],
        Pr({z: mu}, f(z) - m >= t) <= var / (var + 2 * t**2),
        coin("1/2", t="1/2"),
    ),
    false(
        "hoeffding_lemma", unit, E({z: mu}, exp(t * (f(z) - m))) <= exp(t**2 / 9), coin("1/2", t=1)
    ),
    false(
        "mean_absolute_error",
        unit,
        E({S: mu}, abs(deviation)) <= Fraction(9, 20) / sqrt(n),
        coin("1/2"),
        1,
    ),
    false(
        "two_sided",
        [*unit, t > 0],
        tail(abs(deviation) >= t) <= exp(-2 * n * t**2),
        coin("1/2", t="1/2"),
        1,
    ),
    false(
        "pinsker",
        two_laws,
        tv <= sqrt(kl / Fraction(21, 10)),
        {"mu": ["11/20", "9/20"], "nu": uniform(2)},
    ),
    false(
        "khintchine",
        [],
        E({signs: fair}, abs(signed)) >= Fraction(3, 4) * sqrt(Sum(i, w(i) ** 2)),
        {"w": [1, 1]},
    ),
    false(
        "reaches_the_mean",
        [*unit, n * m >= 1],
        tail(deviation >= 0) >= Fraction(1, 2),
        coin("2/5"),
        3,
    ),
    false("log_one_plus", [x >= 0], log(1 + x) <= Fraction(4, 5) * sqrt(x), {"x": 4}),
    false("exp_quadratic", [x <= Fraction(9, 5)], exp(x) <= 1 + x + x**2, {"x": "9/5"}),
    # A wrong exponent
    false(
        "multiplicative_upper",
        [*unit, t > 0],
        tail(mean(S, f) >= (1 + t) * m) <= exp(-n * m * t**2 / 3),
        coin("1/100", t=99),
        1,
    ),
    false(
        "multiplicative_lower",
        [*unit, t > 0, t < 1],
        tail(mean(S, f) <= (1 - t) * m) <= exp(-n * m * t**2),
        coin("1/10", t="1/2"),
        1000,
    ),
    false(
        "sign_tail",
        [t > 0, Sum(i, w(i) ** 2) <= 1],
        Pr({signs: fair}, signed >= t) <= exp(-(t**2)),
        {"w": [1], "t": 1},
    ),
    false(
        "markov_squared",
        [*nonnegative, t > 0],
        Pr({z: mu}, f(z) >= t) <= (m / t) ** 2,
        coin("1/2", t=1),
    ),
    false(
        "hoeffding_level",
        [*unit, *confidence],
        tail(deviation > sqrt(log(1 / delta) / (Fraction(11, 5) * n))) <= delta,
        coin("1/2", delta=Fraction(1, 10**30)),
        2000,
    ),
    false("young", [a > 0, b > 0], a * b <= a**3 / 3 + b**2 / 2, {"a": 1, "b": 1}),
    # A dropped term or factor
    false(
        "bernstein_no_range",
        [*unit, t > 0, var > 0],
        tail(deviation >= t) <= exp(-n * t**2 / (2 * var)),
        coin("1/100", t="99/100"),
        1,
    ),
    false(
        "empirical_bernstein",
        [*unit, *confidence],
        tail(-deviation > sqrt(2 * variance(empirical(S), f) * log(2 / delta) / n)) <= delta,
        coin("1/10", delta="1/2"),
        2,
    ),
    false(
        "class_no_log",
        unit_class,
        E({S: mu}, Max(k, mean(S, F(k)) - expectation(mu, F(k)))) <= 1 / (2 * sqrt(n)),
        {"mu": uniform(3), "F": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]},
        1,
    ),
    false(
        "variance_of_sum",
        [is_distribution(mu)],
        variance(mu, function(z, f(z) + g(z))) <= var + variance(mu, g),
        coin("1/2", g=[0, 1]),
    ),
    false(
        "sample_variance",
        [*unit, n >= 2],
        E({S: mu}, variance(empirical(S), f)) >= var,
        coin("1/2"),
        2,
    ),
    false(
        "paley_zygmund",
        [*nonnegative, t > 0, t < 1, m > 0],
        Pr({z: mu}, f(z) > t * m) >= m**2 / E({z: mu}, f(z) ** 2),
        {"mu": uniform(2), "f": [1, 2], "t": "9/10"},
    ),
    false(
        "root_lemma",
        [a >= 0, b >= 0, c >= 0, a <= b * sqrt(a) + c],
        a <= b**2 + Fraction(19, 10) * c,
        {"a": "10201/10000", "b": 1, "c": "101/10000"},
    ),
    false(
        "realizable_no_class",
        [*learnable, s.risk(s.mu, s.F(s.best)) == 0],
        worst_erm <= 1 / (3 * s.n),
        {"mu": ["1/2", 0, "1/2", 0], "F": [[0, 0], [0, 1], [1, 0]], "best": 0},
        1,
    ),
    # A dropped hypothesis
    false(
        "markov_signed",
        [is_distribution(mu), t > 0, m >= 0],
        Pr({z: mu}, f(z) >= t) <= m / t,
        {"mu": uniform(2), "f": [-1, 1], "t": 1},
    ),
    false(
        "hoeffding_unbounded",
        [*nonnegative, m <= 1, t > 0],
        tail(deviation >= t) <= exp(-2 * n * t**2),
        {"mu": ["9/10", "1/10"], "f": [0, 10], "t": 9},
        1,
    ),
    false("bernoulli", [x > -1, p > 0], (1 + x) ** p >= 1 + p * x, {"x": 3, "p": "1/2"}),
    false(
        "reverse_pinsker",
        two_laws,
        kl <= 10 * tv,
        {"mu": uniform(2), "nu": [1 - Fraction(1, 10**6), Fraction(1, 10**6)]},
    ),
    false(
        "correlated",
        [*unit, forall(z, (g(z) >= 0) & (g(z) <= 1))],
        E({z: mu}, f(z) * g(z)) >= m * expectation(mu, g) - Fraction(1, 5),
        coin("1/2", g=[1, 0]),
    ),
    false(
        "erm_misspecified",
        [*learnable, s.has_margin(s.mu, 1)],
        worst_erm <= 2 * (1 + log(s.M)) / s.n,
        {"mu": ["49/100", 0, 0, "51/100"], "F": [[0, 0], [1, 1]], "best": 1},
        2000,
    ),
    # A wrong rate
    false("fast_mean", unit, E({S: mu}, abs(deviation)) <= 5 / n, coin("1/2"), 200),
    false(
        "fast_erm",
        learnable,
        worst_erm <= 3 * log(2 * s.M) / s.n,
        {"mu": ["49/100", "51/100"], **ONE_POINT},
        3000,
    ),
    false("fourth_moment", unit, E({S: mu}, deviation**4) <= 4 / n**3, coin("1/2"), 30),
    false("ties", [*unit, var > 0], tail(deviation == 0) <= 3 / n, coin("1/2"), 20),
    false(
        "majority_no_margin",
        [is_distribution(s.mu)],
        E({s.S: s.mu}, s.risk(s.mu, majority(s.S))) - s.risk(s.mu, s.bayes(s.mu))
        <= 2 * size(s.X) / s.n,
        {"mu": ["12/25", "13/25"]},
        400,
    ),
    false("log_beats_root", [x >= 1], log(x) ** 3 <= 10 * sqrt(x), {"x": 400}),
    # False only for large n, many points or large numbers
    false(
        "distinct_points",
        [is_distribution(mu)],
        E({S: mu}, count(z, exists(i, S(i) == z))) <= 2 + sqrt(n),
        {"mu": uniform(9)},
        8,
    ),
    false(
        "entropy_bounded",
        [is_distribution(mu), forall(z, mu(z) > 0)],
        Sum(z, -mu(z) * log(mu(z))) <= 2,
        {"mu": uniform(8)},
    ),
    false(
        "total_variation_rate",
        [is_distribution(mu)],
        E({S: mu}, Sum(z, abs(empirical(S)(z) - mu(z)))) <= 2 / sqrt(n),
        {"mu": uniform(8)},
        4,
    ),
    false("l1_by_l2", [], Sum(i, abs(w(i))) <= 3 * sqrt(Sum(i, w(i) ** 2)), {"w": [1] * 10}),
    false("exponential_wins", [x >= 0], exp(x / 50) <= 3 + x**3, {"x": 1100}),
    false(
        "missing_mass",
        [is_distribution(mu)],
        E({S: mu}, unseen) <= 2 / sqrt(n + 3),
        {"mu": uniform(30)},
        3,
    ),
]
