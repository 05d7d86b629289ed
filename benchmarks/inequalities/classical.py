"""Classical inequalities in exp, log and powers, in their sharp forms."""

from fractions import Fraction

from notation import *
from verified_rates import exp, log, sqrt

compound = (1 + 1 / x) ** x
logarithmic_mean = (a - b) / (log(a) - log(b))

CLAIMS = [
    *claims(
        "Abramowitz and Stegun, Handbook of Mathematical Functions, 4.1 and 4.2",
        true={
            "log-between": ([x > -1, x != 0], (x / (1 + x) < log(1 + x)) & (log(1 + x) < x)),
            "log-three-halves": ([x > 0, x <= Fraction(5828, 10000)], abs(log(1 - x)) < 3 * x / 2),
            "log-below-roots": (positive(x, n), log(x) <= n * (x ** (1 / n) - 1)),
            "one-minus-x": ([x < 1, x != 0], exp(-x / (1 - x)) < 1 - x),
            "exp-below-geometric": ([x < 1, x != 0], exp(x) < 1 / (1 - x)),
            "one-minus-exp": ([x > -1, x != 0], x / (1 + x) < 1 - exp(-x)),
            "exp-above-a-term": ([x > 0], exp(x) > 1 + x**5 / 120),
            "compound-below-exp": (positive(x, y), (1 + x / y) ** y < exp(x)),
            "compound-above-exp": (positive(x, y), (1 + x / y) ** y > exp(x * y / (x + y))),
            "exp-below-chord": ([x > 0, x <= Fraction(15936, 10000)], exp(-x) < 1 - x / 2),
            "exp-minus-one": (
                [abs(x) > 0, abs(x) < 1],
                (abs(x) / 4 < abs(exp(x) - 1)) & (abs(exp(x) - 1) < 7 * abs(x) / 4),
            ),
            "exp-modulus": ([], abs(exp(x) - 1) <= abs(x) * exp(abs(x))),
        },
        false={
            "log-three-halves-further": (
                [x > 0, x <= Fraction(5829, 10000)],
                abs(log(1 - x)) < 3 * x / 2,
            ),
            "exp-below-chord-further": ([x > 0, x <= Fraction(15937, 10000)], exp(-x) < 1 - x / 2),
            "log-strict-at-zero": ([x > -1], log(1 + x) < x),
        },
    ),
    *claims(
        "Mitrinović, Analytic Inequalities, 3.6",
        true={
            "log-cubic": ([x > 0], log(1 + x) < x - x**2 / 2 + x**3 / 3),
            "exp-pade": ([x >= 0, x < 2], exp(x) <= (2 + x) / (2 - x)),
            "exp-above-power": ([x > 0], exp(x) >= (e * x / 6) ** 6),
            "exp-above-any-power": (positive(x, n), exp(x) >= (e * x / n) ** n),
            "log-reciprocal-lower": ([x > 0], 2 / (2 * x + 1) < log(1 + 1 / x)),
            "log-reciprocal-upper": ([x > 0], log(1 + 1 / x) < 1 / sqrt(x**2 + x)),
            "karamata-root": ([x > 0, x != 1], log(x) / (x - 1) <= 1 / sqrt(x)),
            "karamata-cube-root": (
                [x > 0, x != 1],
                log(x) / (x - 1) <= (1 + x**third) / (x + x**third),
            ),
            "x-log-x-over-square": ([x > 0, x != 1], x * log(x) / (x**2 - 1) <= half),
            "compound-below-e": ([x > 0], compound < e),
            "compound-above-e": ([x > 0], (1 + 1 / x) ** (x + half) > e),
            "compound-error-upper": ([x > 0], e - compound < e / (2 * x + 1)),
            "compound-error-lower": ([x > 0], e - compound > e / (2 * x + 2)),
            "exp-minus-compound": (
                [n >= 1, x >= 0, x < n],
                exp(-x) - (1 - x / n) ** n <= x**2 * exp(-x) / n,
            ),
            "exp-quintic": ([], exp(x) >= 1 + x + x**2 / 2 + x**3 / 6 + x**4 / 24 + x**5 / 120),
            "x-to-the-x": ([x > 0], x**x >= exp(-1 / e)),
            "x-to-the-e": ([x > 0], x**e <= exp(x)),
            "swapped-powers": ([a >= e, b > a], a**b > b**a),
            "exp-plus-x": ([], exp(x) <= x + exp(x**2)),
            "crossed-powers": (positive(x, y), x**y + y**x > 1),
        },
        false={
            "log-cubic-reversed": ([x > 0], log(1 + x) > x - x**2 / 2 + x**3 / 4),
            "exp-pade-negative": ([x > -1, x < 2], exp(x) <= (2 + x) / (2 - x)),
            "compound-above-e-early": ([x > 0], (1 + 1 / x) ** (x + Fraction(49, 100)) > e),
            "x-to-the-e-strict": ([x > 0], x**e < exp(x)),
            "swapped-powers-from-2": ([a >= 2, b > a], a**b > b**a),
        },
    ),
    *claims(
        "Bullen, A Dictionary of Inequalities, and to Hardy, Littlewood and Pólya",
        true={
            "bernoulli": ([x > -1, r >= 1], (1 + x) ** r >= 1 + r * x),
            "bernoulli-concave": ([x > -1, r >= 0, r <= 1], (1 + x) ** r <= 1 + r * x),
            "young": (
                [*nonnegative(a, b), p > 1, q > 1, 1 / p + 1 / q == 1],
                a * b <= a**p / p + b**q / q,
            ),
            "weighted-means": (
                [*positive(a, b), t >= 0, t <= 1],
                a**t * b ** (1 - t) <= t * a + (1 - t) * b,
            ),
            "geometric-logarithmic": ([b > 0, a > b], sqrt(a * b) < logarithmic_mean),
            "logarithmic-arithmetic": ([*positive(a, b), a != b], logarithmic_mean < (a + b) / 2),
            "carlson": ([b > 0, a > b], logarithmic_mean < (2 * sqrt(a * b) + (a + b) / 2) / 3),
            "hermite-hadamard": ([a < b], exp((a + b) / 2) < (exp(b) - exp(a)) / (b - a)),
            "subadditive-power": ([*positive(a, b), p > 0, p <= 1], (a + b) ** p <= a**p + b**p),
            "convex-power": (
                [*positive(a, b), p >= 1],
                (a + b) ** p <= 2 ** (p - 1) * (a**p + b**p),
            ),
            "compound-increases": ([x > 0, x < y], compound < (1 + 1 / y) ** y),
            "lazarevic": ([x != 0], cosh(x) < (sinh(x) / x) ** 3),
            "tanh-below-x": ([x > 0], sinh(x) / cosh(x) < x),
            "log-pade-upper": ([x >= 0], log(1 + x) <= x * (6 + x) / (6 + 4 * x)),
            "power-difference": ([y > 0, x > y, r > 1], x**r - y**r < r * x ** (r - 1) * (x - y)),
            "log-over-x": ([x > 0], log(x) / x <= 1 / e),
        },
        false={
            "bernoulli-from-half": ([x > -1, r >= half], (1 + x) ** r >= 1 + r * x),
            "carlson-too-sharp": (
                [b > 0, a > b],
                logarithmic_mean < (3 * sqrt(a * b) + (a + b) / 2) / 4,
            ),
            "lazarevic-square": ([x != 0], cosh(x) < (sinh(x) / x) ** 2),
            "log-over-x-strict": ([x > 0], log(x) / x < 1 / e),
        },
    ),
]
