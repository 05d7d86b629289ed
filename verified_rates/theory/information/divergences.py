"""The Kullback–Leibler divergence: its basic laws, and what it says of events and tests."""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    Term,
    all_of,
    binary_kl,
    define,
    exp,
    expectation,
    finite_sorts,
    forall,
    function,
    iid,
    implies,
    independent,
    is_distribution,
    is_dominated,
    kl,
    kl_term,
    log,
    reals,
    sqrt,
    total_variation,
    variable,
    variables,
)
from verified_rates.theory.probability import I, Z, f, i, mu, n, z

(Y,) = finite_sorts("Y")
y, event = variable("y", Y), variable("event", Function(Z, Bool))
P, Q, g = variables("P Q g", f.sort)
Ps, Qs = variables("P Q", Function(I, Z, Real))
channel = variable("channel", Function(Z, Y, Real))
p, q = reals("p q")

comparable = [is_distribution(P), is_distribution(Q), is_dominated(P, Q)]
_are_masses = [forall(z, (f(z) >= 0) & (g(z) >= 0)), is_dominated(f, g)]
_FINITE = "The divergence is finite: P has mass only where Q does."

binary_kl_is_finite = define(
    "binary_kl_is_finite",
    [p, q],
    implies(p > 0, q > 0) & implies(p < 1, q < 1),
    latex=r"\mathrm{kl}(#1 \,\|\, #2) < \infty",
    doc="A coin with bias p shows only sides that one with bias q can.",
)
output = define(
    "output",
    [channel, P],
    function(y, E({z: P}, channel(z, y))),
    latex=r"#1 \circ #2",
    doc="The law of a channel's output when its input has the law P.",
)
gibbs_posterior = define(
    "gibbs",
    [Q, f],
    function(z, Q(z) * exp(f(z)) / E({z: Q}, exp(f(z)))),
    doc="Q, reweighted by exp f.",
)


def finite_and_at_most(top: Term, bottom: Term, bound: Term) -> Term:
    return implies(top > 0, bottom > 0) & (kl_term(top, bottom) <= bound)


log_sum = Claim(
    "lib.log_sum",
    title="The log-sum inequality",
    given=_are_masses,
    then=finite_and_at_most(Sum(z, f(z)), Sum(z, g(z)), kl(f, g)),
)
weighted_log_sum = Claim(
    "lib.log_sum.weighted",
    title="p·log(p/q) is jointly convex",
    given=[forall(z, mu(z) >= 0), *_are_masses],
    then=finite_and_at_most(
        expectation(mu, f), expectation(mu, g), E({z: mu}, kl_term(f(z), g(z)))
    ),
)
gibbs = Claim(
    "lib.gibbs",
    title="Gibbs' inequality: KL ≥ 0, with equality only between equal distributions",
    source="Information library",
    differences=[_FINITE],
    given=comparable,
    then=(kl(P, Q) >= 0) & ((kl(P, Q) == 0) == forall(z, P(z) == Q(z))),
)
data_processing = Claim(
    "lib.data_processing",
    title="The data-processing inequality: a channel does not raise KL",
    source="Information library",
    differences=[_FINITE],
    given=[*comparable, forall(z, is_distribution(channel(z)))],
    then=is_dominated(output(channel, P), output(channel, Q))
    & (kl(output(channel, P), output(channel, Q)) <= kl(P, Q)),
)
kl_product = Claim(
    "lib.kl_product",
    title="KL adds over independent draws",
    source="Information library",
    differences=[_FINITE],
    given=[
        forall(
            i, all_of(is_distribution(Ps(i)), is_distribution(Qs(i)), is_dominated(Ps(i), Qs(i)))
        )
    ],
    then=is_dominated(independent(Ps), independent(Qs))
    & (kl(independent(Ps), independent(Qs)) == Sum(i, kl(Ps(i), Qs(i)))),
)
kl_of_samples = Claim(
    "lib.kl_product.iid",
    title="The KL between two laws of a sample is n times that of one draw",
    given=comparable,
    then=is_dominated(iid(P, I), iid(Q, I)) & (kl(iid(P, I), iid(Q, I)) == n * kl(P, Q)),
)
_free_energy, _tilted = log(E({z: Q}, exp(f(z)))), gibbs_posterior(Q, f)
change_of_measure = Claim(
    "lib.donsker_varadhan.bound",
    title="The change-of-measure inequality",
    given=comparable,
    then=expectation(P, f) - kl(P, Q) <= _free_energy,
)
donsker_varadhan = Claim(
    "lib.donsker_varadhan",
    title="Donsker–Varadhan: log E_Q exp f is the maximum over P of E_P f − KL(P‖Q)",
    source="Information library",
    differences=[_FINITE],
    given=comparable,
    then=all_of(
        change_of_measure.then,
        is_distribution(_tilted),
        is_dominated(_tilted, Q),
        expectation(_tilted, f) - kl(_tilted, Q) == _free_energy,
    ),
)
largest_difference = Claim(
    "lib.total_variation",
    title="Total variation is the most by which two distributions differ on an event",
    given=[is_distribution(P), is_distribution(Q)],
    then=(Pr({z: P}, event(z)) - Pr({z: Q}, event(z)) <= total_variation(P, Q))
    & (Pr({z: P}, P(z) > Q(z)) - Pr({z: Q}, P(z) > Q(z)) == total_variation(P, Q)),
)
pinsker = Claim(
    "lib.pinsker",
    title="Pinsker's inequality: TV ≤ √(KL/2)",
    source="Information library",
    differences=[_FINITE],
    given=comparable,
    then=total_variation(P, Q) <= sqrt(kl(P, Q) / 2),
)
binary_pinsker = Claim(
    "lib.pinsker.binary",
    title="Pinsker's inequality for two coins",
    given=[p >= 0, p <= 1, q >= 0, q <= 1, binary_kl_is_finite(p, q)],
    then=2 * (p - q) ** 2 <= binary_kl(p, q),
)
bretagnolle_huber = Claim(
    "lib.bretagnolle_huber",
    title="The Bretagnolle–Huber inequality: TV ≤ √(1 − exp(−KL))",
    source="Information library",
    differences=[_FINITE],
    given=comparable,
    then=total_variation(P, Q) <= sqrt(1 - exp(-kl(P, Q))),
)
two_errors = Claim(
    "lib.bretagnolle_huber.testing",
    title="The two errors of any test add up to at least exp(−KL)/2",
    given=comparable,
    then=Pr({z: P}, event(z)) + Pr({z: Q}, ~event(z)) >= exp(-kl(P, Q)) / 2,
)
