"""From an exponential tail to a mean."""

from verified_rates.logic import (
    Claim,
    Pr,
    exp,
    expectation,
    forall,
    is_distribution,
    variable,
)
from verified_rates.theory.probability import Z, a, b, f, mu, z

y = variable("y", Z)

mean_from_the_tail = Claim(
    "lib.tail_integral",
    title="A variable that passes a + b·t with probability at most e⁻ᵗ has a mean of at most a + b",
    source="Probability library",
    given=[
        is_distribution(mu),
        b > 0,
        forall(y, Pr({z: mu}, f(z) >= f(y)) <= exp(-(f(y) - a) / b)),
    ],
    then=expectation(mu, f) <= a + b,
    differences=["The tail is needed only at the values that the variable takes."],
)
