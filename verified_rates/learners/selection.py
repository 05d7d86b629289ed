"""Choosing the two hypotheses whose midpoint is an output."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from verified_rates.finite import ABSTAIN, Classifier
from verified_rates.learners.almost_minimisers import Tolerance, almost_minimisers
from verified_rates.learners.scores import Scores, empirical_minimiser


def midpoint(f: Classifier, g: Classifier) -> Classifier:
    """(f + g)/2, with ABSTAIN for 1/2. Either side may be a matrix with a row to a function."""
    return np.where(f == g, f, np.int8(ABSTAIN))


def best_partner(part: Scores, g: int, candidates: Iterable[int], p: Fraction) -> int:
    """The first candidate f whose midpoint with g has the least empirical Rᵖ.

    By (31), that risk is (Rₙ(f) + Rₙ(g))/2 − p·Pₙ(f ≠ g).
    """
    errors, disagreements = part.errors().tolist(), part.disagreements(g).tolist()
    reward, scale = (2 * p).as_integer_ratio()
    return min(candidates, key=lambda f: scale * errors[f] - reward * disagreements[f])


def select_pair(
    first: Scores, second: Scores, tolerance: Tolerance | None, p: Fraction
) -> tuple[int, int]:
    """The box of Algorithm 2.3: the indices of ĝ and of the f whose midpoint is the output.

    With no tolerance, f may be any hypothesis.
    """
    g = empirical_minimiser(first)
    near = almost_minimisers(first, g, tolerance) if tolerance else range(len(first.errors()))
    return g, best_partner(second, g, near, p)
