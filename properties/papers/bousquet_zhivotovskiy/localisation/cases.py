"""Cases small enough to sum over every sample and its signs."""

from verified_rates.theory.setting import I

SMALL = {"X": (1, 2), "H": (1, 3), "I": (1, 4)}


def two_points(n, **more):
    """Three thresholds, at distances 0, 1/4 and 1 from the best. s = 1/2 shrinks the last."""
    masses = ["3/8", "3/8", "1/4", 0]
    return {"mu": masses, "F": [[0, 0], [0, 1], [1, 1]], "best": 0, I: n, "s": "1/2", **more}
