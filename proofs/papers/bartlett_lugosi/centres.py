"""The centres of a cover of the points drawn."""

from verified_rates.logic import exists, function
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    T,
    centre,
    drawn,
    is_cover,
    k,
    points,
    r,
    serves,
    used,
)
from verified_rates.theory.probability import S


def is_drawn(proof, point):
    """S(i) and T(i) are among the points drawn."""
    return proof.have(drawn(S, T)(point), [proof.unfold(drawn(S, T))])


def nearby_centre(proof, radius):
    """That the centre k serves f on the points drawn, and the fact that some centre does."""
    near = function([points, r], serves)(drawn(S, T), radius)
    proof.unfold(is_cover(F, drawn(S, T), radius, used, centre))
    return near, proof.have(exists(k, near))
