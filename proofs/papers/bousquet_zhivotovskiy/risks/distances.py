"""The distance P(f ≠ g) between functions of the class is a metric."""

from verified_rates.theory.setting import F, distance, mu, z


def symmetric(proof, law, left, right):
    there, back = distance(law, F(left), F(right)), distance(law, F(right), F(left))
    return proof.pointwise(there == back, {z: law}, only=[], name="symmetry")


def triangle(proof, left, middle, right):
    """The triangle inequality for P(f ≠ g), between functions of the class."""
    first, second, third = (F(index) for index in (left, middle, right))
    through = distance(mu, first, second) + distance(mu, third, second)
    return proof.pointwise(distance(mu, first, third) <= through, {z: mu}, name="triangle")
