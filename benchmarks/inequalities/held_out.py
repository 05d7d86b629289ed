"""A third of the benchmark, written apart from the prover and kept unread until its first run.

Each is restated from memory of the collection that it names.
"""

from fractions import Fraction as Q

from verified_rates import (
    Claim,
    E,
    Function,
    Real,
    Sum,
    exp,
    expectation,
    finite_sorts,
    forall,
    is_distribution,
    larger,
    log,
    reals,
    size,
    sqrt,
    variable,
    variables,
)

a, b, c, d, n, p, q, s, t, u, v, x, y, z = reals("a b c d n p q s t u v x y z")
(Z,) = finite_sorts("Z")
k, (mu, f, g) = variable("k", Z), variables("mu f g", Function(Z, Real))

CLASSICAL = "as commonly attributed to the collections of Mitrinović and of Bullen"
HANDBOOK = "as commonly attributed to Abramowitz and Stegun, Chapter 4"
LEARNING = "as commonly found in the appendices of learning-theory texts"
CONTEST = "as commonly found in olympiad collections"


def true(name, source, given, then):
    return Claim(name, given=given, then=then, source=source)


def false(name, source, given, then):
    return Claim(name, given=given, then=then, source=source, expect="refuted")


unit = [p > 0, p < 1]
both = [*unit, q > 0, q < 1]
positive = [a > 0, b > 0, c > 0]
kl = p * log(p / q) + (1 - p) * log((1 - p) / (1 - q))
entropy = -p * log(p) - (1 - p) * log(1 - p)

CLAIMS = [
    true("log_pade_upper", CLASSICAL, [x >= 0], log(1 + x) <= x * (6 + x) / (6 + 4 * x)),
    true("log_over_root", CLASSICAL, [x > 0], log(1 + 1 / x) < 1 / sqrt(x * (x + 1))),
    true(
        "logarithmic_mean_third",
        CLASSICAL,
        [a > b, b > 0],
        (a - b) / (log(a) - log(b)) <= (2 * sqrt(a * b) + (a + b) / 2) / 3,
    ),
    true("exp_mean_value", CLASSICAL, [x < y], (exp(y) - exp(x)) / (y - x) < (exp(x) + exp(y)) / 2),
    true("e_from_above", CLASSICAL, [x > 0], (1 + 1 / x) ** (x + Q(1, 2)) > exp(1)),
    true("self_power", CLASSICAL, [x > 0], x**x >= x),
    true("root_of_itself", CLASSICAL, [x > 0], x ** (1 / x) <= exp(exp(-1))),
    true("log_cube_root", CLASSICAL, [x > 0], log(x) <= 3 * (x ** Q(1, 3) - 1)),
    true("sinh_cubic", CLASSICAL, [x >= 0], exp(x) - exp(-x) >= 2 * x + x**3 / 3),
    true("tanh_below", CLASSICAL, [x >= 0], (exp(2 * x) - 1) / (exp(2 * x) + 1) >= x - x**3 / 3),
    true("subadditive_power", CLASSICAL, [a > 0, b > 0, *unit], (a + b) ** p <= a**p + b**p),
    true(
        "weighted_means",
        CLASSICAL,
        [a > 0, b > 0, *unit],
        a**p * b ** (1 - p) <= p * a + (1 - p) * b,
    ),
    true("log_squared", CLASSICAL, [x > 0], log(x) ** 2 <= x + 1 / x - 2),
    true("exp_ratio", HANDBOOK, [x > -1], exp(x / (1 + x)) <= 1 + x),
    true("one_minus_exp", HANDBOOK, [x > 0, x <= Q(159, 100)], exp(-x) < 1 - x / 2),
    true("compound_interest", HANDBOOK, [x > 0, y > 0], (1 + x / y) ** y > exp(x * y / (x + y))),
    true("exp_reciprocal", HANDBOOK, [x < 1], exp(x) - 1 <= x / (1 - x)),
    true(
        "artanh_upper",
        HANDBOOK,
        [x >= 0, x < 1],
        log((1 + x) / (1 - x)) <= 2 * x + 2 * x**3 / (3 * (1 - x**2)),
    ),
    true("exp_quartic", HANDBOOK, [x <= 0], exp(x) <= 1 + x + x**2 / 2 + x**3 / 6 + x**4 / 24),
    true(
        "bennett_root",
        LEARNING,
        [u >= 0],
        (1 + u) * log(1 + u) - u >= 9 * (1 + u / 3 - sqrt(1 + 2 * u / 3)),
    ),
    true("bennett_half_log", LEARNING, [u >= 0], (1 + u) * log(1 + u) - u >= u / 2 * log(1 + u)),
    true("sub_gamma", LEARNING, [u > 0, u < 1], -log(1 - u) - u <= u**2 / (2 * (1 - u))),
    true("kl_chi_squared", LEARNING, both, kl <= (p - q) ** 2 / (q * (1 - q))),
    true("kl_relative", LEARNING, [*both, p <= q], kl >= (p - q) ** 2 / (2 * q)),
    true("kl_log_two", LEARNING, both, kl >= p * log(1 / q) - log(2)),
    true("entropy_above_parabola", LEARNING, unit, entropy >= 4 * log(2) * p * (1 - p)),
    true("entropy_by_log", LEARNING, unit, entropy <= p * log(exp(1) / p)),
    true("softplus_smooth", LEARNING, [], log(1 + exp(x)) <= log(2) + x / 2 + x**2 / 8),
    true("hedge_chord", LEARNING, [x >= 0, x <= 1, t >= 0], exp(-t * x) <= 1 - (1 - exp(-t)) * x),
    true("prod_inequality", LEARNING, [x >= -Q(17, 25)], log(1 + x) >= x - x**2),
    true("never_drawn", LEARNING, [*unit, n >= 1], p * (1 - p) ** n <= 1 / (exp(1) * n)),
    true(
        "bernoulli_moment",
        LEARNING,
        [*unit, n >= 1],
        (1 - p + p * exp(t)) ** n <= exp(n * p * (exp(t) - 1)),
    ),
    true("fenchel_entropy", LEARNING, [x > 0], x * y <= x * log(x) - x + exp(y)),
    true(
        "solve_for_n",
        LEARNING,
        [*unit, t > 0, n >= 2 * log(2 / p) / t**2],
        2 * exp(-n * t**2 / 2) <= p,
    ),
    true(
        "sauer_monotone",
        LEARNING,
        [c > 0, c <= d, d <= n],
        (exp(1) * n / c) ** c <= (exp(1) * n / d) ** d,
    ),
    true(
        "best_step_size",
        LEARNING,
        [a > 0, b > 0, t == sqrt(8 * log(1 + a) / b)],
        log(1 + a) / t + t * b / 8 <= sqrt(b * log(1 + a) / 2),
    ),
    true("adagrad_step", LEARNING, [s >= 0, x > 0], x / sqrt(s + x) <= 2 * (sqrt(s + x) - sqrt(s))),
    true("elliptical_step", LEARNING, [x >= 0, x <= 1], x * log(2) <= log(1 + x)),
    true(
        "soft_maximum",
        LEARNING,
        [t > 0],
        log(exp(t * x) + exp(t * y)) / t <= larger(x, y) + log(2) / t,
    ),
    true("catoni_influence", LEARNING, [], -log(1 - x + x**2 / 2) <= log(1 + x + x**2 / 2)),
    true("boosting_edge", LEARNING, [t >= 0, 2 * t < 1], sqrt(1 - 4 * t**2) <= exp(-2 * t**2)),
    true(
        "bernstein_inverted",
        LEARNING,
        [v > 0, c > 0, s > 0, t == sqrt(2 * v * s) + 2 * c * s],
        t**2 / (2 * (v + c * t)) >= s,
    ),
    true("nesbitt", CONTEST, positive, a / (b + c) + b / (a + c) + c / (a + b) >= Q(3, 2)),
    true(
        "three_roots",
        CONTEST,
        [*positive, a + b + c == 1],
        sqrt(4 * a + 1) + sqrt(4 * b + 1) + sqrt(4 * c + 1) <= sqrt(21),
    ),
    true(
        "unit_product",
        CONTEST,
        [*positive, a * b * c == 1],
        (a - 1 + 1 / b) * (b - 1 + 1 / c) * (c - 1 + 1 / a) <= 1,
    ),
    true(
        "engel_form",
        CONTEST,
        positive,
        x**2 / a + y**2 / b + z**2 / c >= (x + y + z) ** 2 / (a + b + c),
    ),
    true("exchanged_powers", CONTEST, [a > 0, b > 0], a**a * b**b >= a**b * b**a),
    true("log_equation", CONTEST, [x > 0, log(x) / log(3) == 4], x == 81),
    true("power_equation", CONTEST, [2 ** (x + 1) == 8**x], 2 * x == 1),
    true(
        "large_powers",
        CONTEST,
        [x > 1, y > x, z > 0],
        (1 + x**2) ** 40 * exp(-z) < (1 + y**2) ** 41,
    ),
    true(
        "mean_of_logs",
        LEARNING,
        [is_distribution(mu), forall(k, f(k) > 0)],
        E({k: mu}, log(f(k))) <= log(expectation(mu, f)),
    ),
    true(
        "mean_of_roots",
        LEARNING,
        [is_distribution(mu), forall(k, f(k) >= 0)],
        E({k: mu}, sqrt(1 + f(k))) <= sqrt(1 + expectation(mu, f)),
    ),
    true("sum_by_norm", CLASSICAL, [], Sum(k, f(k)) ** 2 <= size(Z) * Sum(k, f(k) ** 2)),
    true(
        "sum_of_logs",
        LEARNING,
        [forall(k, f(k) >= 0)],
        Sum(k, log(1 + f(k) * g(k) ** 2)) <= Sum(k, f(k) * g(k) ** 2),
    ),
    true(
        "mean_of_reciprocals",
        CLASSICAL,
        [is_distribution(mu), forall(k, f(k) >= 1)],
        E({k: mu}, 1 / f(k)) >= 1 / expectation(mu, f),
    ),
    true(
        "moment_of_a_bounded_loss",
        LEARNING,
        [is_distribution(mu), forall(k, f(k) >= 0)],
        E({k: mu}, exp(-f(k))) <= 1 - expectation(mu, f) + E({k: mu}, f(k) ** 2) / 2,
    ),
    false("log_pade_below_zero", CLASSICAL, [x > -1], log(1 + x) >= 2 * x / (2 + x)),
    false("e_two_fifths", CLASSICAL, [x > 0], (1 + 1 / x) ** (x + Q(12, 25)) > exp(1)),
    false("self_power_floor", CLASSICAL, [x > 0], x**x >= Q(6923, 10000)),
    false("one_minus_exp_too_far", HANDBOOK, [x > 0, x <= Q(8, 5)], exp(-x) < 1 - x / 2),
    false("prod_too_far", LEARNING, [x >= -Q(7, 10)], log(1 + x) >= x - x**2),
    false("softplus_ninth", LEARNING, [], log(1 + exp(x)) <= log(2) + x / 2 + x**2 / Q(81, 10)),
    false("kl_relative_both_ways", LEARNING, both, kl >= (p - q) ** 2 / (2 * q)),
    false("entropy_below_root", LEARNING, unit, entropy <= Q(138, 100) * sqrt(p * (1 - p))),
    false("never_drawn_third", LEARNING, [*unit, n >= 1], p * (1 - p) ** n <= 1 / (Q(11, 4) * n)),
    false(
        "chernoff_third_everywhere",
        LEARNING,
        [u >= 0, u <= 2],
        (1 + u) * log(1 + u) - u >= u**2 / 3,
    ),
    false(
        "three_roots_tighter",
        CONTEST,
        [*positive, a + b + c == 1],
        sqrt(4 * a + 1) + sqrt(4 * b + 1) + sqrt(4 * c + 1) <= Q(458, 100),
    ),
    false("strict_at_a_root", CONTEST, [x > 0], x + 3 / x > 2 * sqrt(3)),
    false("powers_the_wrong_way", CONTEST, [a > 1, b > a], a**b > b**a),
    false(
        "mean_of_cubes",
        CLASSICAL,
        [is_distribution(mu)],
        expectation(mu, f) ** 3 <= E({k: mu}, f(k) ** 3),
    ),
]
