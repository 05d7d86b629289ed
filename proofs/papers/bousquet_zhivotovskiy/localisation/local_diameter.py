"""What the proofs about the localised star hull share."""

from verified_rates.logic import Max, empirical, function
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.local_averages import spread
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.star_hull import end
from verified_rates.theory.setting import S, f, g, z

square = function(z, end(z) ** 2)
widest = Max(f, Max(g, spread))


def diameter_is_real(proof):
    """The radicand of Dₙ is nonnegative."""
    proof.pointwise(spread >= 0, {z: empirical(S)})
    real = proof.have(widest >= 0, [proof.below_maximum(spread, [f, g])])
    proof.defined_by(real, proof.for_all(S, real))
    return real
