"""The variables and shorthand that the lists of inequalities share."""

from fractions import Fraction

from verified_rates import Claim, exp, log, reals

a, b, c, d, h, k, m, n, p, q, r, s, t, u, v, w, x, y, z = reals(
    "a b c d h k m n p q r s t u v w x y z"
)
delta, eps, eta = reals("delta epsilon eta")
e = exp(1)
half, third = Fraction(1, 2), Fraction(1, 3)


def positive(*values):
    return [value > 0 for value in values]


def nonnegative(*values):
    return [value >= 0 for value in values]


def probabilities(*values):
    return [side for value in values for side in (value > 0, value < 1)]


def cosh(value):
    return (exp(value) + exp(-value)) / 2


def sinh(value):
    return (exp(value) - exp(-value)) / 2


def kl(first, second):
    return first * log(first / second) + (1 - first) * log((1 - first) / (1 - second))


def entropy(chance):
    return -chance * log(chance) - (1 - chance) * log(1 - chance)


def claims(source, *, true, false):
    """Each row is `name: (given, then)`. The statements were restated from memory of the source."""
    attributed = f"as commonly attributed to {source}"
    return [
        Claim(name, given=given, then=then, source=note, expect=status)
        for rows, status, note in [
            (true, "proved", attributed),
            (false, "refuted", f"altered from an inequality {attributed}"),
        ]
        for name, (given, then) in rows.items()
    ]
