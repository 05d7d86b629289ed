"""Inequalities from the appendices and proofs of learning-theory texts."""

from fractions import Fraction

from notation import *
from verified_rates import exp, larger, log, smaller, sqrt

bennett = (1 + u) * log(1 + u) - u

CLAIMS = [
    *claims(
        "Shalev-Shwartz and Ben-David, Understanding Machine Learning",
        true={
            "log-inversion": ([a > 0, x > 0, x >= 2 * a * log(a)], x >= a * log(x)),
            "log-inversion-shifted": (
                [a >= 1, b > 0, x > 0, x >= 4 * a * log(2 * a) + 2 * b],
                x >= a * log(x) + b,
            ),
            "finite-class-sample-size": (
                [*positive(eps, delta), k >= 1, m >= log(k / delta) / eps],
                k * exp(-eps * m) <= delta,
            ),
            "hoeffding-sample-size": (
                [*positive(eps, delta), n >= log(2 / delta) / (2 * eps**2)],
                2 * exp(-2 * n * eps**2) <= delta,
            ),
            "missed-region": ([*probabilities(eps), m >= 0], (1 - eps) ** m <= exp(-eps * m)),
            "boosting-step": ([x >= 0, x <= half], sqrt(1 - 4 * x**2) <= exp(-2 * x**2)),
            "cosh-gaussian": ([], cosh(x) <= exp(x**2 / 2)),
            "nearest-neighbour-mass": ([m > 0], a * exp(-m * a) <= 1 / (m * e)),
            "sauer-monotone": ([d > 0, d <= k, k <= m], (e * m / d) ** d <= (e * m / k) ** k),
            "log-below-root": ([x > 0], log(x) <= sqrt(x)),
        },
        false={
            "log-inversion-no-2": ([a > 0, x > 0, x >= a * log(a)], x >= a * log(x)),
            "sample-size-no-2": (
                [*positive(eps, delta), n >= log(1 / delta) / (2 * eps**2)],
                2 * exp(-2 * n * eps**2) <= delta,
            ),
            "cosh-too-sharp": ([], cosh(x) <= exp(x**2 * Fraction(49, 100))),
        },
    ),
    *claims(
        "Boucheron, Lugosi and Massart, Concentration Inequalities",
        true={
            "bennett-to-bernstein": ([u >= 0], bennett >= u**2 / (2 + 2 * u / 3)),
            "bennett-sub-gamma": ([u >= 0], bennett >= 9 * (1 + u / 3 - sqrt(1 + 2 * u / 3))),
            "bennett-lower-tail": ([u > -1, u <= 0], bennett >= u**2 / 2),
            "sub-gamma-conjugate": ([u >= 0], 1 + u - sqrt(1 + 2 * u) >= u**2 / (2 * (1 + u))),
            "gamma-cumulant": (probabilities(u), -log(1 - u) - u <= u**2 / (2 * (1 - u))),
            "poisson-cumulant": ([x >= 0, x < 3], exp(x) - 1 - x <= x**2 / (2 * (1 - x / 3))),
            "hoeffding-lemma": (
                [p >= 0, p <= 1],
                log(1 - p + p * exp(h)) - p * h <= h**2 / 8,
            ),
            "pinsker": (probabilities(p, q), kl(p, q) >= 2 * (p - q) ** 2),
            "entropy-duality": ([x > 0], x * y <= x * log(x) - x + exp(y)),
            "bennett-monotone": (
                [t >= 0, x <= 1],
                exp(t * x) - 1 - t * x <= x**2 * (exp(t) - 1 - t),
            ),
            "two-point-log-sobolev": (
                positive(a, b),
                a**2 * log(a**2) / 2
                + b**2 * log(b**2) / 2
                - (a**2 + b**2) / 2 * log((a**2 + b**2) / 2)
                <= (a - b) ** 2 / 2,
            ),
            "bernstein-inversion": (
                [*positive(v, c, x), t >= sqrt(2 * v * x) + 2 * c * x],
                exp(-(t**2) / (2 * (v + c * t))) <= exp(-x),
            ),
        },
        false={
            "bennett-too-sharp": ([u >= 0], bennett >= u**2 / (2 + u / 2)),
            "hoeffding-lemma-9": ([p >= 0, p <= 1], log(1 - p + p * exp(h)) - p * h <= h**2 / 9),
            "pinsker-too-sharp": (
                probabilities(p, q),
                kl(p, q) >= Fraction(201, 100) * (p - q) ** 2,
            ),
        },
    ),
    *claims(
        "Cesa-Bianchi and Lugosi, Prediction, Learning, and Games",
        true={
            "exp-quadratic": ([x <= 1], exp(x) <= 1 + x + x**2),
            "exp-quadratic-sharp": ([x <= 1], exp(x) <= 1 + x + (e - 2) * x**2),
            "prod-lemma": ([x >= -half], log(1 + x) >= x - x**2),
            "exp-chord": ([x >= 0, x <= 1], exp(s * x) <= 1 + (exp(s) - 1) * x),
            "weighted-majority": (probabilities(b), log(1 / b) <= (1 - b**2) / (2 * b)),
            "hedge-tuning": (
                [n > 1, t > 0, eta == sqrt(8 * log(n) / t)],
                log(n) / eta + eta * t / 8 == sqrt(t * log(n) / 2),
            ),
            "power-chord": ([b > 0, x >= 0, x <= 1], b**x <= 1 - (1 - b) * x),
            "logistic-quadratic": ([], log(1 + exp(x)) <= log(2) + x / 2 + x**2 / 8),
            "self-bounding": (
                [*nonnegative(x, a, b), x <= a * sqrt(x) + b],
                x <= a**2 + b + a * sqrt(b),
            ),
        },
        false={
            "exp-quadratic-to-2": ([x <= 2], exp(x) <= 1 + x + x**2),
            "prod-lemma-further": ([x >= Fraction(-7, 10)], log(1 + x) >= x - x**2),
        },
    ),
    *claims(
        "Lattimore and Szepesvári, Bandit Algorithms",
        true={
            "kl-below-chi-square": (probabilities(p, q), kl(p, q) <= (p - q) ** 2 / (q * (1 - q))),
            "kl-refined": (probabilities(p, q), kl(p, q) >= (p - q) ** 2 / (2 * larger(p, q))),
            "kl-near-half": ([eps >= 0, eps <= half / 2], kl(half, half + eps) <= 4 * eps**2),
            "bretagnolle-huber": (probabilities(p, q), p + 1 - q >= exp(-kl(p, q)) / 2),
            "elliptical-potential": ([u >= 0], smaller(1, u) <= 2 * log(1 + u)),
            "exp3-quadratic": ([x >= 0], exp(-x) <= 1 - x + x**2 / 2),
            "implicit-exploration": ([x >= 0], x / (1 + x / 2) <= log(1 + x)),
            "kl-monotone": ([*probabilities(p, q, r), p <= q, q <= r], kl(p, q) <= kl(p, r)),
        },
        false={
            "kl-refined-min": (probabilities(p, q), kl(p, q) >= (p - q) ** 2 / (2 * smaller(p, q))),
            "exp3-negative": ([x >= -1], exp(-x) <= 1 - x + x**2 / 2),
        },
    ),
    *claims(
        "Cover and Thomas, Elements of Information Theory, and to Topsøe",
        true={
            "entropy-at-most-log-2": (probabilities(p), entropy(p) <= log(2)),
            "entropy-above-parabola": (probabilities(p), entropy(p) >= 4 * log(2) * p * (1 - p)),
            "entropy-below-root": (probabilities(p), entropy(p) <= 2 * log(2) * sqrt(p * (1 - p))),
            "entropy-small-p": (probabilities(p), entropy(p) <= p * log(e / p)),
            "log-sum": (
                positive(a, b, c, d),
                a * log(a / c) + b * log(b / d) >= (a + b) * log((a + b) / (c + d)),
            ),
            "x-log-x": ([x > 0], x * log(x) >= -1 / e),
        },
        false={"x-log-x-rounded": ([x > 0], x * log(x) >= Fraction(-3678, 10000))},
    ),
    *claims(
        "Mitzenmacher and Upfal, Probability and Computing",
        true={
            "chernoff-upper": ([d > 0, d <= 1], exp(d) / (1 + d) ** (1 + d) <= exp(-(d**2) / 3)),
            "chernoff-lower": (probabilities(d), exp(-d) / (1 - d) ** (1 - d) <= exp(-(d**2) / 2)),
            "chernoff-any": (
                [d >= 0, m >= 0],
                (exp(d) / (1 + d) ** (1 + d)) ** m <= exp(-m * d**2 / (2 + d)),
            ),
            "one-minus-one-over-n": ([n >= 2], (1 - 1 / n) ** n >= Fraction(1, 4)),
        },
        false={
            "chernoff-upper-to-2": (
                [d > 0, d <= 2],
                exp(d) / (1 + d) ** (1 + d) <= exp(-(d**2) / 3),
            )
        },
    ),
]
