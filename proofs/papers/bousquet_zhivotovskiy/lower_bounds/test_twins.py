"""The twins behind (15): their class, their risks, and how hard their heavier side is to tell."""

from verified_rates import prove
from verified_rates.logic import (
    Pr,
    Sum,
    exp,
    function,
    indicator,
    is_distribution,
    log,
    pair,
    variable,
    where,
)
from verified_rates.proofs.combinatorics.labellings import realiser
from verified_rates.proofs.lower_bounds.labels import BOTH
from verified_rates.tactics.lemmas import analysis, sums
from verified_rates.theory.combinatorics.counting import cardinality
from verified_rates.theory.combinatorics.shattering import shatters, vc_dimension
from verified_rates.theory.lower_bounds.assouad import sigma
from verified_rates.theory.lower_bounds.testing import overlap_by_affinity
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds import deterministic as claims
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.deterministic import (
    N,
    constants,
    label,
    law,
    phi,
    side,
    twin,
    twin_loss,
    twins,
    twins_are_deterministic,
    z,
)
from verified_rates.theory.setting import delta, epsilon, hamming, has_margin, n, risk, x


def total_by_twins(proof, summand, each, *facts):
    """2|X|·Σ_z summand = Σ_x each"""
    cell = function(z, summand)
    row = function(twin, cell(pair(twin, True)) + cell(pair(twin, False)))
    cells, rows = sums.over_pairs(cell), sums.over_pairs(row)
    labels = proof.pointwise(proof.right(cells) == Sum(twin, row(twin)), twin)
    known = [proof.instance(f, z=pair(pair(x, b), y)) for f in facts for b in BOTH for y in BOTH]
    points = proof.pointwise(2 * N * proof.right(rows) == Sum(x, each), x, known)
    return proof.have(2 * N * Sum(z, summand) == Sum(x, each), [cells, rows, labels, points])


@prove(claims.two_constants)
def test_two_constants(proof):
    chosen, other = variable("A", phi.sort), variable("other", twin.sort)
    alone = function(twin, twin == other)
    facts = [sums.one_term(function(twin, indicator(alone(twin))), other)]
    one = proof.have(cardinality(alone) == 1, facts)
    with proof.assuming(shatters(constants, chosen)):
        with proof.assuming(chosen(other), some=[other]):
            realiser(proof, constants, chosen, alone)
            proof.pointwise(cardinality(chosen) <= cardinality(alone), twin)
            small = proof.have(cardinality(chosen) <= 1)
        empty = sums.nonpositive(function(twin, indicator(chosen(twin))))
        at_most = proof.have(cardinality(chosen) <= 1, [small, empty])
    single = proof.have(shatters(constants, alone), [proof.unfold(shatters(constants, alone))])
    facts = [proof.for_all(chosen, at_most), single, one, proof.unfold(vc_dimension(constants))]
    proof.have(vc_dimension(constants) == 1, facts)
    apart = hamming(constants(side), constants(label))
    rows = sums.over_pairs(function(twin, indicator(side != label)))
    counted = proof.pointwise(proof.right(rows) == 2 * indicator(side != label) * Sum(x, 1), x)
    each = proof.have(apart == where(side == label, 0, 2 * N), [rows, counted])
    proof.maximised(proof.have(apart <= 2 * N), [side, label])
    for fact in (each, proof.below_maximum(apart, [side, label])):
        proof.instance(fact, side=True, label=False)
    proof.conclude()


@prove(twins_are_deterministic)
def test_twins_are_deterministic(proof):
    written = proof.unfold(law(z))
    total_by_twins(proof, law(z), 2, written)
    proof.for_all(z, proof.have(law(z) >= 0, [written]))
    proof.have(is_distribution(law), [sums.constant(x, 2), proof.unfold(is_distribution(law))])
    proof.have(has_margin(law, 1), [proof.for_all(z, written)])
    losses, errs = twin_loss(True) + twin_loss(False), phi(z.first) != z.second
    total_by_twins(proof, law(z) * indicator(errs), losses, written)
    risks = proof.have(2 * N * risk(law, phi) == Sum(x, losses), [proof.unfold(Pr({z: law}, errs))])
    lighter = function(phi, Sum(x, losses))(constants(side))
    proof.instance(risks, phi=constants(side))
    proof.pointwise(lighter == (1 - epsilon) * Sum(x, 1), x)
    proof.conclude()


@prove(claims.sides_are_confused, using=[twins_are_deterministic, overlap_by_affinity])
def test_sides_are_confused(proof):
    heads, tails = (twins(epsilon, each, sigma) for each in BOTH)
    level, shared = log(1 / delta), exp(-(epsilon**2))
    small = proof.have((epsilon >= 0) & (9 * epsilon**2 <= 4))
    root = where(z.second == (z.first.second != sigma(z.first.first)), shared / (2 * N), 0)
    for each in (heads, tails):
        proof.unfold(each(z))
    for each in BOTH:
        proof.use(twins_are_deterministic, [small], side=each)
    bound = proof.use(overlap_by_affinity, mu=heads, nu=tails, odds=1, r=function(z, root))
    total = [total_by_twins(proof, root, 2 * shared), sums.constant(x, 2 * shared)]
    proof.have(Sum(z, root) == shared, total)
    power = proof.have(Sum(z, root) ** n == exp(-n * epsilon**2))
    large = proof.have(level >= log(16))
    room = proof.have(log(8) - level <= -2 * n * epsilon**2, [large])
    enough = proof.have(
        exp(-n * epsilon**2) ** 2 >= 8 * delta,
        [
            analysis.exp_product(-n * epsilon**2, -n * epsilon**2, log(8 * delta)),
            proof.use(analysis.log_of_product(8 * delta, 1 / delta)),
            room,
        ],
    )
    proof.conclude(only=[bound, power, enough])
