"""Instances on which a deviation can happen and its bound says something."""

from fractions import Fraction

from hypothesis import strategies as st

from verified_rates.theory.probability import I

UNIT = tuple(map(Fraction, ("0", "1", "1/2", "1/10", "9/10")))
BINARY = UNIT[:2]


@st.composite
def spread_classes(draw, levels=UNIT, most_points=3):
    """A distribution and up to three functions, of which the first takes both 0 and 1."""
    weights = draw(st.lists(st.integers(1, 3), min_size=2, max_size=most_points))
    rows = st.lists(st.sampled_from(levels), min_size=len(weights), max_size=len(weights))
    functions = [[0, 1, *draw(rows)[2:]], *draw(st.lists(rows, max_size=2))]
    return {"mu": [Fraction(weight, sum(weights)) for weight in weights], "F": functions}


any_class, on_two_points = spread_classes(), spread_classes(most_points=2)


@st.composite
def at_scale(draw, roots, classes=any_class, **multiples):
    """A class, a square n, and each parameter as one of its multiples of 1/√n."""
    root = draw(st.sampled_from(roots))
    scaled = {name: Fraction(draw(st.sampled_from(of))) / root for name, of in multiples.items()}
    return {**draw(classes), I: root**2, **scaled}


def one_coin(n, bias, **parameters):
    """The class of one function, which is 1 with this probability."""
    return {I: n, "mu": [1 - Fraction(bias), bias], "F": [[0, 1]], **parameters}
