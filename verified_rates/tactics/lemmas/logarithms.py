"""Logarithms of masses that may be 0, exponential moments, and when a mean is positive."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verified_rates.kernel import Theorem, arithmetic, assume, generalise, specialise
from verified_rates.kernel.derivatives import differentiate
from verified_rates.logic import (
    E,
    Min,
    Product,
    Sum,
    exp,
    expectation,
    forall,
    function,
    iid,
    implies,
    is_distribution,
    is_dominated,
    kl,
    kl_term,
    log,
    mean,
    reals,
    variable,
)
from verified_rates.logic.definitions import core
from verified_rates.tactics.lemmas import analysis, expectations, extremes, products, samples, sums
from verified_rates.tactics.lemmas.expectations import mu
from verified_rates.tactics.lemmas.samples import S
from verified_rates.tactics.lemmas.schemas import B, a, b, c, f, law, lemma, x, z
from verified_rates.tactics.lemmas.scripted import scripted
from verified_rates.tactics.saturation import deduce

if TYPE_CHECKING:
    from verified_rates.tactics.proof import Proof

p, q = reals("p q")
_masses = [p >= 0, q >= 0, implies(p > 0, q > 0)]


@scripted(p, q, c, given=_masses, then=p * c - kl_term(p, q) <= q * exp(c) - p)
def variational(proof: Proof) -> list[Theorem]:
    """p, q ≥ 0 and q = 0 → p = 0, give p·c − p·log(p/q) ≤ q·eᶜ − p"""
    return [analysis.exp_tangent(log(q) + c, log(p)), law("exp_of_sum", log(q), c)]


@scripted(
    p,
    q,
    a,
    b,
    given=[*_masses, a >= 0, b >= 0, implies(p > 0, a > 0), implies(a > 0, b > 0)],
    then=p * (log(a) - log(b)) - kl_term(p, q) <= q * a / b - p,
)
def variational_at_a_ratio(proof: Proof) -> list[Theorem]:
    """The same at c = log(a/b), where a may be 0 if p is, and b if a is."""
    ratio = log(a) - log(b)
    with proof.assuming(a > 0):
        undone = proof.have(exp(ratio) == a / b, [analysis.exp_product(ratio, log(b), log(a))])
    return [undone, variational(p, q, ratio)]


@scripted(
    f,
    given=[forall(x, f(x) > 0)],
    then=(Product(x, f(x)) > 0) & (log(Product(x, f(x))) == Sum(x, log(f(x)))),
)
def of_product(proof: Proof) -> list[Theorem]:
    """f > 0 → Π f > 0 and log Π f = Σ log f"""
    undone = proof.same_function(x, exp(log(f(x))), f(x))
    return [undone, products.exp_of_sum(function(x, log(f(x))))]


@scripted(
    mu,
    f,
    given=[is_distribution(mu), forall(x, f(x) >= 0)],
    then=(expectation(mu, f) >= 0)
    & forall(x, implies((mu(x) > 0) & (f(x) > 0), expectation(mu, f) > 0)),
)
def positive_mean(proof: Proof) -> list[Theorem]:
    """f ≥ 0 → E f ≥ 0, and E f > 0 if f is positive at some point with mass"""
    terms = proof.use(sums.above_each_term(function(x, mu(x) * f(x))))
    return [terms, proof.unfold(expectation(mu, f))]


@scripted(mu, f, given=[is_distribution(mu)], then=E({x: mu}, exp(f(x))) >= exp(expectation(mu, f)))
def mean_of_exp(proof: Proof) -> list[Theorem]:
    """mu is a distribution → E exp f ≥ exp E f"""
    centre = expectation(mu, f)
    line = E({x: mu}, exp(centre) * (1 + f(x) - centre))
    above = [analysis.exp_tangent(f(x), centre)]
    return [proof.pointwise(line <= E({x: mu}, exp(f(x))), {x: mu}, above)]


@scripted(
    mu,
    f,
    S,
    given=[is_distribution(mu), forall(x, f(x) >= 0), iid(mu, B)(S) > 0],
    then=implies(mean(S, f) > 0, expectation(mu, f) > 0),
)
def seen_in_a_sample(proof: Proof) -> list[Theorem]:
    """f ≥ 0 has a positive mean on a sample of positive probability → E f > 0"""
    facts = [proof.use(positive_mean(mu, f)), proof.use(samples.support(mu, S))]
    with proof.assuming(expectation(mu, f) <= 0):
        return [proof.pointwise(Sum(z, f(S(z))) <= 0, z, facts), samples.total(S, f)]


@scripted(
    p,
    a,
    b,
    c,
    given=[p >= 0, p <= 1, c <= p * a + (1 - p) * b],
    then=exp(c) <= p * exp(a) + (1 - p) * exp(b),
)
def exp_below_chord(proof: Proof) -> list[Theorem]:
    """0 ≤ p ≤ 1 and c ≤ p·a + (1 − p)·b → eᶜ ≤ p·eᵃ + (1 − p)·eᵇ"""
    return [analysis.exp_tangent(end, c) for end in (a, b)]


_slope, _is_smooth = differentiate(core(E({x: mu}, exp(c * f(x)))), c)


@scripted(mu, f, c, then=_is_smooth & (_slope == E({x: mu}, f(x) * exp(c * f(x)))))
def slope_of_moment(proof: Proof) -> list[Theorem]:
    """For `increasing`: the derivative of E exp(c·f) in c is E f·exp(c·f)."""
    summed = proof.pointwise(_slope == Sum(x, mu(x) * (f(x) * exp(c * f(x)))), x)
    return [summed, proof.unfold(E({x: mu}, f(x) * exp(c * f(x))))]


_other = variable("nu", mu.sort)


@lemma(mu, _other)
def kl_is_nonnegative() -> Theorem:
    """mu and nu are distributions, and nu dominates mu → KL(mu‖nu) ≥ 0. Steps know this."""
    given = is_distribution(mu) & is_distribution(_other) & is_dominated(mu, _other)
    masses = [assume(given), *map(expectations.masses, (mu, _other))]
    gap = -1 * _other(x) + mu(x)
    tangent = [variational(mu(x), _other(x), 0), analysis.exp_zero()]
    each = generalise(x, deduce(gap <= kl_term(mu(x), _other(x)), [*masses, *tangent]))
    terms = function(x, kl_term(mu(x), _other(x)))
    summed = [law("sum_monotone", function(x, gap), terms), law("sum_linear", -1, _other, mu)]
    return arithmetic(kl(mu, _other) >= 0, [each, *summed, *masses])


@scripted(
    mu,
    _other,
    given=[is_distribution(mu)],
    then=kl(mu, _other) == E({x: mu}, log(mu(x)) - log(_other(x))),
)
def kl_as_a_mean(proof: Proof) -> list[Theorem]:
    """mu is a distribution → KL(mu‖nu) = E_mu (log mu − log nu)"""
    ratio = log(mu(x)) - log(_other(x))
    same = proof.same_function(x, kl_term(mu(x), _other(x)), mu(x) * ratio)
    return [same, proof.unfold(E({x: mu}, ratio))]


@lemma(mu, f)
def moment_is_positive() -> Theorem:
    """mu is a distribution → E exp f > 0. Steps know this."""
    least, values = exp(Min(x, f(x))), function(x, exp(f(x)))
    bound = specialise(extremes.maximum_is_an_upper_bound(function(x, -f(x))), x)
    above = arithmetic(
        implies(mu(x) > 0, least <= values(x)), [bound, analysis.exp_monotone(Min(x, f(x)), f(x))]
    )
    facts = [generalise(x, above), expectations.monotone(mu, function(x, least), values)]
    facts += [expectations.constant(mu, least), analysis.exp_positive(Min(x, f(x)))]
    return arithmetic(implies(is_distribution(mu), expectation(mu, values) > 0), facts)
