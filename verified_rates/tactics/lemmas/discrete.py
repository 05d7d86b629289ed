"""The mean of a function of a choice among finitely many values."""

from verified_rates.kernel import Theorem
from verified_rates.logic import (
    E,
    Function,
    Pr,
    Real,
    Sum,
    function,
    indicator,
    is_distribution,
    variable,
)
from verified_rates.tactics.lemmas import sums
from verified_rates.tactics.lemmas.expectations import mu
from verified_rates.tactics.lemmas.schemas import A, B, x, z
from verified_rates.tactics.lemmas.scripted import scripted
from verified_rates.tactics.proof import Proof

_pick, _payoff = variable("pick", Function(A, B)), variable("payoff", Function(B, Real))


@scripted(
    mu,
    _pick,
    _payoff,
    given=[is_distribution(mu)],
    then=E({x: mu}, _payoff(_pick(x))) == Sum(z, _payoff(z) * Pr({x: mu}, _pick(x) == z)),
)
def by_values(proof: Proof) -> list[Theorem]:
    """mu is a distribution → E payoff(pick(x)) = Σ_z payoff(z)·Pr(pick(x) = z)"""
    once = sums.one_term(function(z, _payoff(z) * indicator(_pick(x) == z)), _pick(x))
    return [proof.pointwise(proof.goal, {x: mu}, [once])]
