"""Explore-then-commit pulls each arm n times, then the one with the best sample mean T times."""

from verified_rates import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    exp,
    expectation,
    forall,
    function,
    iid,
    is_distribution,
    mean,
    reals,
    variable,
    verify,
)
from verified_rates.tactics.lemmas import discrete
from verified_rates.theory.probability import H, I, S, Z, k, mu, n, z

reward, best = variable("reward", Function(H, Z, Real)), variable("best", H)
commit, (T,) = variable("commit", Function(S.sort, H)), reals("T")
gap = function(k, expectation(mu, reward(best)) - expectation(mu, reward(k)))

regret = Claim(
    "new.explore_then_commit",
    title="The mean regret of explore-then-commit",
    given=[
        is_distribution(mu) & (T >= 0),
        forall([k, z], (reward(k, z) >= 0) & (reward(k, z) <= 1) & (gap(k) >= 0)),
        forall([S, k], mean(S, reward(k)) <= mean(S, reward(commit(S)))),
    ],
    then=n * Sum(k, gap(k)) + T * E({S: mu}, gap(commit(S)))
    <= n * Sum(k, gap(k)) + T * Sum(k, gap(k) * exp(-n * gap(k) ** 2 / 2)),
)


@verify(regret, using=["lib.hoeffding"], sizes={I: (1, 4), Z: 2, H: 2})
def test_regret(proof):
    lead, chosen = function(z, reward(k, z) - reward(best, z)), Pr({S: mu}, commit(S) == k)
    tail = proof.use("lib.hoeffding", f=lead, low=-1, high=1, t=gap(k))
    proof.have(chosen <= exp(-n * gap(k) ** 2 / 2), [tail, proof.have(chosen <= proof.left(tail))])
    proof.summed(proof.have(gap(k) * chosen <= gap(k) * exp(-n * gap(k) ** 2 / 2)), k)
    proof.use(discrete.by_values(iid(mu, I), commit, gap))
    proof.conclude()
