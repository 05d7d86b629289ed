"""The steps of Theorem 1, evaluated exactly."""

from fractions import Fraction

from hypothesis import strategies as st

from verified_rates import check, refute
from verified_rates.properties.papers.bartlett_lugosi.cases import (
    any_class,
)
from verified_rates.theory.papers.bartlett_lugosi import symmetrisation
from verified_rates.theory.probability import I

test_ghost_sample_for_low_variance = check(symmetrisation.ghost_sample_for_low_variance, cases=9)
test_ghost_sample = check(symmetrisation.ghost_sample, cases=8)

# The erratum's witness, at the n = 4 for which every pair of samples can be listed.
test_passing_to_the_shifted_cover = refute(
    symmetrisation.passing_to_the_shifted_cover,
    witness={
        I: 4,
        "mu": ["9999/10000", "1/10000"],
        "F": [[0, "9/25"]],
        "centre": [[0, "1/4"]],
        "gamma": "1/2",
        "epsilon": "1/4",
    },
)


@st.composite
def covered_classes(draw):
    """Each function has its own centre, which is off by nearly γ/4 at most."""
    functions, gamma = draw(any_class)["F"], Fraction(1, draw(st.sampled_from([2, 10, 100])))
    offsets = st.sampled_from([0, -gamma * Fraction(6, 25), gamma * Fraction(6, 25)])
    centres = [[value + draw(offsets) for value in row] for row in functions]
    return {"F": functions, "centre": centres, "used": [True] * len(centres), "gamma": gamma}


covered = {
    "strategy": covered_classes(),
    "sizes": {I: (1, 4)},
    "values": {"epsilon": st.sampled_from(["1/10", "1/2", "7/5"])},
}
test_passing_to_the_clipped_cover = check(symmetrisation.passing_to_the_clipped_cover, **covered)
test_passing_to_the_centres = check(symmetrisation.passing_to_the_centres, **covered)

# Theorem 1's bound is 0.89 here. The radicand is 1/60, so two of the three signs suffice.
test_signs_on_the_shifted_cover = refute(
    symmetrisation.signs_on_the_shifted_cover,
    witness={
        "F": [[0, "11/20"]],
        "centre": [[0, "11/20"]],
        "S": [1] * 3 + [0] * 6,
        "T": [0] * 9,
        "gamma": "1/3",
        "epsilon": "3/5",
    },
)
test_signs_on_the_clipped_cover = check(symmetrisation.signs_on_the_clipped_cover)

test_swapping_keeps_the_law = check(symmetrisation.swapping_keeps_the_law)
test_swapping_signs_the_gap = check(symmetrisation.swapping_signs_the_gap)
test_samples_are_rarely_apart = check(symmetrisation.samples_are_rarely_apart, cases=12)
