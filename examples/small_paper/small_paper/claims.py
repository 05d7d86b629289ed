"""The note's statements. Nothing is proved here."""

from verified_rates import (
    Claim,
    Function,
    Pr,
    Real,
    expectation,
    finite_sorts,
    forall,
    is_distribution,
    mean,
    reals,
    variable,
    variables,
)

Z, I = finite_sorts("Z I")  # noqa: E741
mu, f = variables("mu f", Function(Z, Real))
S = variable("S", Function(I, Z))
(k,) = reals("k")

rarely_overshoots = Claim(
    "note.thm1",
    title="A nonnegative sample mean is rarely k times its expectation",
    source="Overshooting means, Theorem 1",
    given=[is_distribution(mu), forall(lambda z: f(z) >= 0), expectation(mu, f) > 0, k >= 1],
    then=Pr({S: mu}, mean(S, f) >= k * expectation(mu, f)) <= 1 / k,
)

square_is_better = Claim(
    "note.eq2",
    title="A bound of 1/k² is the better one",
    source="Overshooting means, (2)",
    given=[k > 0],
    then=1 / k**2 <= 1 / k,
    expect="refuted",
    repair="note.eq2.repaired",
)

square_is_better_past_one = Claim(
    "note.eq2.repaired",
    title="For k ≥ 1, a bound of 1/k² is the better one",
    source="Overshooting means, (2)",
    differences=["The note has k > 0."],
    given=[k >= 1],
    then=1 / k**2 <= 1 / k,
)
