"""Problems in the manner of the test sets of other provers, and consequences for sums and means."""

from fractions import Fraction

from notation import *
from verified_rates import *

(Z,) = finite_sorts("Z")
i = variable("i", Z)
mu, nu, f, g = variables("mu nu f g", Function(Z, Real))
curve = variable("curve", Function(Real, Real))
law = is_distribution(mu)
triangle = [*positive(a, b, c), c < a + b, b < a + c, a < b + c]


def average(value):
    return E({i: mu}, value)


def everywhere(condition):
    return forall(i, condition)


CLAIMS = [
    *claims(
        "the competition problems of miniF2F",
        true={
            "nesbitt": (positive(a, b, c), a / (b + c) + b / (c + a) + c / (a + b) >= 3 * half),
            "imo-1964-2": (
                triangle,
                a**2 * (b + c - a) + b**2 * (c + a - b) + c**2 * (a + b - c) <= 3 * a * b * c,
            ),
            "imo-1983-6": (
                triangle,
                a**2 * b * (a - b) + b**2 * c * (b - c) + c**2 * a * (c - a) >= 0,
            ),
            "cyclic-quotients": (
                positive(a, b, c, d),
                a**2 / b + b**2 / c + c**2 / d + d**2 / a >= a + b + c + d,
            ),
            "harmonic-pairs": (
                positive(x, y, z),
                9 / (x + y + z) <= 2 / (x + y) + 2 / (y + z) + 2 / (z + x),
            ),
            "mean-gap": ([b > 0, b <= a], (a + b) / 2 - sqrt(a * b) <= (a - b) ** 2 / (8 * b)),
            "three-roots": (
                [*positive(a, b, c), a * b + b * c + c * a >= 3],
                3 / sqrt(2) <= a / sqrt(a + b) + b / sqrt(b + c) + c / sqrt(c + a),
            ),
            "log-base-three": ([], log(27) / log(3) == 3),
            "cube-root-of-eight": ([], term(8) ** third == 2),
            "change-of-base": (
                [x > 1, y > 1, z > 1, w > 1, log(w) / log(x) == 24, log(w) / log(y) == 40]
                + [log(w) / log(x * y * z) == 12],
                log(w) / log(z) == 60,
            ),
            "exponential-equation": ([2 ** (x + 3) == 4**x], x == 3),
            "product-of-roots": (
                [x >= 0],
                sqrt(60 * x) * sqrt(12 * x) * sqrt(63 * x) == 36 * x * sqrt(35 * x),
            ),
            "imo-1960-2": (
                [1 + 2 * x >= 0, x != 0, 4 * x**2 / (1 - sqrt(1 + 2 * x)) ** 2 < 2 * x + 9],
                x < Fraction(45, 8),
            ),
            "nth-root-of-n": ([n >= 1], n ** (1 / n) <= 2 - 1 / n),
            "exp-cubed": ([], exp(3 * x) == exp(x) ** 3),
            "undone-exponent": ([x > 0], exp(-(y * log(2) + log(1 / x))) * 2**y == x),
            "log-is-fifteen": ([x > 0, log(x) == 15], x > 1),
            "four-means": (
                nonnegative(a, b, c, d),
                a * b * c * d <= ((a + b + c + d) / 4) ** 4,
            ),
        },
        false={
            "nesbitt-strict": (
                positive(a, b, c),
                a / (b + c) + b / (c + a) + c / (a + b) > 3 * half,
            ),
            "golden-ratio": ([x**2 == x + 1], x < 0),
            "cube-root-of-two": ([x**3 == 2], x < Fraction(5, 4)),
            "log-is-fifteen-bounded": ([x > 0, log(x) == 15], x < 3_000_000),
        },
    ),
    *claims(
        "the examples of Avigad, Lewis and Roux's Polya",
        true={
            "large-powers": (
                [u > 0, u < v, z > 0, z + 1 < w],
                (u + v + z) ** 33 < (u + v + w + 1) ** 55,
            ),
            "powers-and-exp": (
                [x > 0, x < y],
                (1 + x**2) / (2 + exp(y)) < (1 + y**2) / (2 + exp(x)),
            ),
            "seventeenth-power": (
                [x > 0, x < y],
                (1 + x**2) / (2 + y) ** 17 < (1 + y**2) / (2 + x) ** 10,
            ),
            "exp-monotone-sum": (
                [x > 0, x < y, u < v],
                2 * u + exp(1 + x + x**4) < 2 * v + exp(1 + y + y**4),
            ),
            "epsilon-share": (
                [n >= 0, n < k * x / 2, c > 0, *probabilities(eps)],
                (1 + eps / (3 * (c + 3))) * n < k * x,
            ),
            "monotone-function": (
                [forall([a, b], implies(a <= b, curve(a) <= curve(b))), u < v, x <= y],
                u + curve(x) < v + curve(y),
            ),
            "log-of-exp-sum": ([], log(1 + x**2 + exp(x)) > x),
            "exp-product-bound": ([z > exp(x), w > exp(y)], z**3 * w**2 > exp(3 * x + 2 * y)),
            "logs-and-max": (
                [a > 1, c > 0, b != 0, log(b**2) > 4, log(c) > 1],
                log(a * b**2 * c**3) > 7,
            ),
            "min-and-abs": ([x <= y, u <= v], u + smaller(x + 2 * u, y + 2 * v) <= x + 3 * v),
        },
        false={
            "large-powers-small-base": (
                [u > 0, u < v, z > 0, z < w],
                (u + v + z) ** 33 < (u + v + w) ** 55,
            ),
            "logs-and-max-8": (
                [a > 1, c > 0, b != 0, log(b**2) > 4, log(c) > 1],
                log(a * b**2 * c**3) > Fraction(71, 10),
            ),
        },
    ),
    *claims(
        "the exercises of Tao's estimates",
        true={
            "three-means": (nonnegative(x, y, z), (x * y * z) ** third <= (x + y + z) / 3),
            "log-linear": (
                [*positive(x, y), n >= 1, x <= 2 * n**2, y < 3 * n],
                x * y < 6 * n**4,
            ),
            "fractional-powers": (
                [*positive(x, y, z), x <= y**half, y**3 <= z**2],
                x <= z**third,
            ),
            "interpolation": (
                [*positive(x, a, b), x <= a, x <= b, t >= 0, t <= 1],
                x <= a**t * b ** (1 - t),
            ),
            "min-times-max": (positive(x, y), smaller(x, y) * larger(x, y) == x * y),
            "japanese-bracket": ([], sqrt(1 + (x + y) ** 2) <= sqrt(2 * (1 + x**2) * (1 + y**2))),
        },
        false={
            "japanese-bracket-no-2": ([], sqrt(1 + (x + y) ** 2) <= sqrt((1 + x**2) * (1 + y**2))),
            "log-linear-small-n": (
                [*positive(x, y, n), x <= 2 * n**2, y < 3 * n],
                x * y < 6 * n**4,
            ),
        },
    ),
    *claims(
        "Jensen, Cauchy and Schwarz, and Gibbs",
        true={
            "mean-of-exp-positive": ([law], average(exp(g(i))) > 0),
            "mean-as-sum": ([], average(f(i)) == Sum(i, mu(i) * f(i))),
            "jensen-exp": ([law], exp(t * average(f(i))) <= average(exp(t * f(i)))),
            "jensen-log": ([law, everywhere(f(i) > 0)], average(log(f(i))) <= log(average(f(i)))),
            "jensen-root": (
                [law, everywhere(f(i) >= 0)],
                average(sqrt(f(i))) <= sqrt(average(f(i))),
            ),
            "cauchy-schwarz-sums": (
                [],
                Sum(i, f(i) * g(i)) <= sqrt(Sum(i, f(i) ** 2)) * sqrt(Sum(i, g(i) ** 2)),
            ),
            "one-norm-two-norm": ([], Sum(i, abs(f(i))) ** 2 <= size(Z) * Sum(i, f(i) ** 2)),
            "second-moment-bound": (
                [law, everywhere(f(i) <= 1), average(f(i)) == 0],
                average(exp(f(i))) <= exp(average(f(i) ** 2)),
            ),
            "gibbs": (
                [law, is_distribution(nu), everywhere((mu(i) > 0) & (nu(i) > 0))],
                Sum(i, mu(i) * log(mu(i) / nu(i))) >= 0,
            ),
            "harmonic-arithmetic": (
                [everywhere(f(i) > 0)],
                Sum(i, f(i)) * Sum(i, 1 / f(i)) >= size(Z) ** 2,
            ),
        },
        false={
            "jensen-reversed": ([law], average(exp(f(i))) <= exp(average(f(i)))),
            "one-norm-no-size": ([], Sum(i, abs(f(i))) ** 2 <= 2 * Sum(i, f(i) ** 2)),
        },
    ),
]
