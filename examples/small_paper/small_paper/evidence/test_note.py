"""Each claim that holds has a proof and a property, and the false one has a witness."""

from small_paper import claims
from small_paper.claims import f, k, mu
from verified_rates import expectation, refute, verify


@verify(claims.rarely_overshoots, using=["lib.markov.mean"])
def test_rarely_overshoots(proof):
    proof.conclude([proof.use("lib.markov.mean", t=k * expectation(mu, f))])


test_square_is_better = refute(claims.square_is_better, witness={k: "1/2"})
test_square_is_better_past_one = verify(claims.square_is_better_past_one)
