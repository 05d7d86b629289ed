"""Fano's inequality: a guess at one of the hypotheses H, from an observation z, is often wrong."""

from verified_rates.logic import (
    Claim,
    Function,
    Pr,
    Real,
    Sum,
    all_of,
    binary_entropy,
    define,
    exists,
    forall,
    function,
    indicator,
    is_distribution,
    is_dominated,
    kl,
    kl_term,
    log,
    reals,
    size,
    variable,
    variables,
)
from verified_rates.theory.probability import H, S, Z, b, f, k, n, z

joint, P = variables("joint P", Function(H, Z, Real))
guess, Q = variable("guess", Function(Z, H)), variable("Q", f.sort)
(error,) = reals("error")

marginal = function(z, Sum(k, joint(k, z)))
conditional_entropy = define(
    "conditional_entropy",
    [joint],
    -Sum([z, k], kl_term(joint(k, z), marginal(z))),
    latex=r"\mathrm{H}_{#1}(\mathrm{first} \mid \mathrm{second})",
    doc="The entropy of k given z, when the pair has the masses joint(k, z).",
)

fano = Claim(
    "lib.fano",
    title="Fano's inequality: H(k | z) ≤ h(error) + error·ln(|H| − 1)",
    source="Information library",
    differences=["A guess that is randomised takes its coins as part of the observation."],
    given=[
        forall([k, z], joint(k, z) >= 0),
        Sum([z, k], joint(k, z)) == 1,
        size(H) >= 2,
        error == Sum([z, k], indicator(guess(z) != k) * joint(k, z)),
    ],
    then=conditional_entropy(joint) <= binary_entropy(error) + error * log(size(H) - 1),
)
fano_for_tests = Claim(
    "lib.fano.testing",
    title="Among laws that are close to one law Q in KL, every test errs on average",
    source="Information library",
    differences=["With Q their mixture, the mean divergence is the mutual information."],
    given=[
        forall(k, is_distribution(P(k)) & is_dominated(P(k), Q)),
        is_distribution(Q),
        size(H) >= 2,
    ],
    then=Sum(k, Pr({z: P(k)}, guess(z) != k)) / size(H)
    >= 1 - (Sum(k, kl(P(k), Q)) / size(H) + log(2)) / log(size(H)),
)
fano_for_samples = Claim(
    "lib.fano.sample",
    title="If each law is within b of Q in KL, any test on n draws errs on one of them",
    given=[
        forall(k, all_of(is_distribution(P(k)), is_dominated(P(k), Q), kl(P(k), Q) <= b)),
        is_distribution(Q),
        size(H) >= 2,
    ],
    then=exists(
        k,
        Pr({S: P(k)}, variable("guess", Function(S.sort, H))(S) != k)
        >= 1 - (n * b + log(2)) / log(size(H)),
    ),
)
