"""A PAC-Bayes bound for the weighted majority vote, which errs where half of the weight does."""

from verified_rates import Claim, E, Pr, forall, implies, lookup, sqrt, verify
from verified_rates.tactics.lemmas import expectations
from verified_rates.theory.information import pac_bayes
from verified_rates.theory.information.pac_bayes import Q, delta, is_posterior, loss
from verified_rates.theory.probability import H, S, Z, k, mu, n, z

vote_risk = Pr({z: mu}, 2 * E({k: Q}, loss(k, z)) >= 1)
bound = 2 * (pac_bayes.sample_risk + sqrt(pac_bayes.complexity / (2 * n)))

majority_vote = Claim(
    "new.majority_vote",
    title="For every weighting at once, the vote errs at most twice as often as McAllester's bound",
    given=lookup("lib.pac_bayes.mcallester").given,
    then=Pr({S: mu}, forall(Q, implies(is_posterior, vote_risk <= bound))) >= 1 - delta,
)


@verify(majority_vote, using=["lib.pac_bayes.mcallester"], sizes={Z: 2, H: 2})
def test_majority_vote(proof):
    with proof.assuming(is_posterior):
        proof.have(vote_risk <= 2 * E({z: mu, k: Q}, loss(k, z)))
        markov = proof.have(
            vote_risk <= 2 * pac_bayes.true_risk, [expectations.swapped(mu, Q, loss)]
        )
    likely = proof.right(proof.use("lib.pac_bayes.mcallester"))
    proof.pointwise(likely <= proof.right(), {S: mu}, [proof.for_all(Q, markov)])
    proof.conclude()
