"""The identities between risks hold example by example."""

import sympy

from verified_rates import prove
from verified_rates.logic import E, exp, indicator, log, reals, term
from verified_rates.tactics.lemmas import analysis
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks import identities
from verified_rates.theory.setting import (
    HALF,
    QUARTER,
    chow_risk,
    lq_risk,
    mu,
    p,
    phi,
    psi,
    q,
    rho,
    z,
)

a, b, y = reals("a b y")


@prove(identities.chow_risk_falls)
def test_chow_risk_falls(proof):
    falls, guesses = proof.parts()
    proof.pointwise(falls, {z: mu}, name="Abstaining gets cheaper")
    proof.pointwise(guesses, {z: mu}, name="A guess errs half the time")
    proof.conclude()


@prove(identities.midpoint_risk)
def test_midpoint_risk(proof):
    both_wrong = a * b * (1 - y) + (1 - a) * (1 - b) * y
    loss = both_wrong + (HALF - p) * (a * (1 - b) + (1 - a) * b)
    _, expands = proof.derive(sympy.expand, loss)
    bits = {"a": phi(z.first), "b": psi(z.first), "y": z.second}
    at_z = proof.instance(expands, **{name: indicator(bit) for name, bit in bits.items()})
    by_cases, expanded = (E({z: mu}, side) for side in proof.sides(at_z))
    own, averaged = proof.sides()
    proof.pointwise(own == by_cases, {z: mu}, name="The loss, as a polynomial in three bits")
    proof.pointwise(by_cases == expanded, {z: mu})
    proof.pointwise(expanded == averaged, {z: mu}, name="Collect the two errors")
    proof.conclude()


@prove(identities.lq_risk_of_a_classifier)
def test_lq_risk_of_a_classifier(proof):
    proof.conclude([proof.pointwise(proof.goal, {z: mu})])


@prove(identities.chow_risk_is_lq_risk)
def test_chow_risk_is_lq_risk(proof):
    reciprocal = proof.have(log(HALF) == -log(2), [analysis.log_of_product(HALF, 2)])
    proof.have(term(HALF) ** q == HALF - p, [reciprocal], name="Answering 1/2 costs 2^−q")
    proof.pointwise(chow_risk(mu, p, rho) == lq_risk(mu, q, rho), {z: mu})
    exponent, _ = proof.solve(exp(-q * log(2)) == HALF - p, q)
    proof.have(q == exponent, name="q in terms of p")
    logarithms = [analysis.log_of_product(HALF, HALF)]
    proof.have(
        (p >= 0) & (p <= QUARTER) == (exponent >= 1) & (exponent <= 2),
        logarithms,
        name="It rises from 1 to 2 as p goes from 0 to 1/4",
    )
    proof.conclude()
