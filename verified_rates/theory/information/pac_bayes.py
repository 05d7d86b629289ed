"""PAC-Bayes bounds. Each holds with probability 1 − δ, for all posteriors Q at once."""

from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    Term,
    binary_kl,
    exp,
    expectation,
    forall,
    implies,
    is_distribution,
    is_dominated,
    kl,
    log,
    mean,
    reals,
    sqrt,
    variables,
    x_log_x,
)
from verified_rates.logic.probability import Draws
from verified_rates.theory.information.divergences import binary_kl_is_finite
from verified_rates.theory.probability import H, S, Z, a, f, k, mu, n, z

prior, Q = variables("prior Q", Function(H, Real))
loss, gain = variables("loss gain", Function(H, Z, Real))
C, delta = reals("C delta")

true_risk = E({k: Q}, expectation(mu, loss(k)))
sample_risk = E({k: Q}, mean(S, loss(k)))
is_posterior = is_distribution(Q) & is_dominated(Q, prior)
complexity = kl(Q, prior) + log(2 * sqrt(n) / delta)

_laws = [is_distribution(mu), is_distribution(prior), delta > 0, delta <= 1]
_setting = [*_laws, forall([k, z], (loss(k, z) >= 0) & (loss(k, z) <= 1))]
_FINITE = "A posterior has mass only where the prior does, as its divergence is otherwise infinite."


def for_all_posteriors(draws: Draws, bound: Term) -> Term:
    return Pr(draws, forall(Q, implies(is_posterior, bound))) >= 1 - delta


pac_bayes = Claim(
    "lib.pac_bayes.general",
    title="Gains with exponential moments of at most 1 average at most KL + ln(1/δ) under any Q",
    differences=[_FINITE],
    given=[*_laws, forall(k, E({z: mu}, exp(gain(k, z))) <= 1)],
    then=for_all_posteriors({z: mu}, E({k: Q}, gain(k, z)) <= kl(Q, prior) + log(1 / delta)),
)
catoni = Claim(
    "lib.pac_bayes.catoni",
    title="Catoni's PAC-Bayes bound",
    source="PAC-Bayes library",
    differences=[_FINITE],
    given=[*_setting, C > 0],
    then=for_all_posteriors(
        {S: mu},
        true_risk
        <= (1 - exp(-C * sample_risk - (kl(Q, prior) + log(1 / delta)) / n)) / (1 - exp(-C)),
    ),
)


def rise(count: Term) -> Term:
    return x_log_x(count + 1) - x_log_x(count)


rise_of_x_log_x = Claim(
    "lib.pac_bayes.kl.lemma",
    title="(a + 1)^(a + 1)/aᵃ lies between e·√(a(a + 1)) and e·(a + ½)",
    given=[a > 0],
    then=(exp(rise(a)) >= exp(1) * sqrt(a) * sqrt(a + 1))
    & (exp(rise(a)) <= exp(1) * (2 * a + 1) / 2),
)
_seen, _centre = mean(S, f), expectation(mu, f)
maurer = Claim(
    "lib.pac_bayes.kl.moment",
    title="Maurer's lemma: E exp(n·kl(sample mean ‖ mean)) ≤ 2√n",
    given=[is_distribution(mu), forall(z, (f(z) >= 0) & (f(z) <= 1)), _centre > 0, _centre < 1],
    then=E({S: mu}, exp(n * binary_kl(_seen, _centre))) <= 2 * sqrt(n),
)
pac_bayes_kl = Claim(
    "lib.pac_bayes.kl",
    title="The PAC-Bayes-kl bound of Langford and Seeger, with Maurer's 2√n",
    source="PAC-Bayes library",
    differences=[_FINITE, "It holds for every n, and not only from 8."],
    given=_setting,
    then=for_all_posteriors(
        {S: mu},
        binary_kl_is_finite(sample_risk, true_risk)
        & (binary_kl(sample_risk, true_risk) <= complexity / n),
    ),
)
mcallester = Claim(
    "lib.pac_bayes.mcallester",
    title="McAllester's PAC-Bayes bound, with Maurer's 2√n",
    source="PAC-Bayes library",
    differences=[_FINITE],
    given=_setting,
    then=for_all_posteriors({S: mu}, true_risk <= sample_risk + sqrt(complexity / (2 * n))),
)
