"""A lemma of your own. Plain `pytest` proves it, tests it and prints its verdict."""

from verified_rates import Claim, Pr, expectation, lookup, mean, verify
from verified_rates.theory.probability import S, f, mu, t

rarely_doubles = Claim(
    "my.rarely_doubles",
    title="A nonnegative sample mean doubles its expectation at most half the time",
    given=[*lookup("lib.markov.mean").given, t >= 2 * expectation(mu, f)],
    then=2 * Pr({S: mu}, mean(S, f) >= t) <= 1,
)


@verify(rarely_doubles, using=["lib.markov.mean"])
def test_rarely_doubles(proof):
    proof.conclude([proof.use("lib.markov.mean")])
