"""The chance of one example."""

from verified_rates.logic import Claim, Pr, is_distribution, variable
from verified_rates.theory.setting import Example, mu, z

w = variable("w", Example)

chance_of_one_example = Claim(
    "lib.point_mass",
    title="The chances of drawing one example, and of missing it",
    given=[is_distribution(mu)],
    then=(Pr({w: mu}, w == z) == mu(z)) & (Pr({w: mu}, w != z) == 1 - mu(z)),
)
