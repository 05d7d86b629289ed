"""A lower bound by Fano: reports that are ε-private tell little about which of H is true."""

from verified_rates import (
    Claim,
    Function,
    Pr,
    Real,
    exists,
    exp,
    forall,
    is_distribution,
    log,
    reals,
    size,
    variable,
    verify,
)
from verified_rates.tactics.lemmas import logarithms
from verified_rates.theory.probability import H, I, S, Z, k, mu, n, z

P, guess = variable("P", Function(H, Z, Real)), variable("guess", Function(S.sort, H))
(epsilon,) = reals("epsilon")

private_testing = Claim(
    "new.private_testing",
    title="A test needs about ln|H|/ε reports, if none is e^ε times as likely as under one law",
    given=[
        is_distribution(mu) & forall(k, is_distribution(P(k))) & (size(H) >= 2),
        forall([k, z], P(k, z) <= exp(epsilon) * mu(z)),
    ],
    then=exists(k, Pr({S: P(k)}, guess(S) != k) >= 1 - (n * epsilon + log(2)) / log(size(H))),
)


@verify(private_testing, using=["lib.fano.sample"], sizes={I: (1, 2), Z: 2})
def test_private_testing(proof):
    ratio = proof.use(logarithms.kl_as_a_mean(P(k), mu))
    proof.have(proof.right(ratio) <= epsilon)
    proof.conclude([proof.use("lib.fano.sample", Q=mu, b=epsilon)])
