"""Rademacher averages of finitely many vectors."""

from verified_rates import check
from verified_rates.theory.complexity import rademacher

test_rademacher_of_a_finite_class = check(rademacher.rademacher_of_a_finite_class, cases=20)
test_signs_are_subgaussian = check(rademacher.signs_are_subgaussian, cases=20)
test_massart = check(
    rademacher.massart,
    cases=20,
    examples=[{"vectors": [[1] * 9], "kept": [True], "u": 3, "r": "6/5"}],
)
