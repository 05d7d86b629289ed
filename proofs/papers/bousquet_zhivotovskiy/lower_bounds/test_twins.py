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
    labels = proof.pointwise(proof.right(cells) == Sum(twin, row(twin)), twin, only=[])
    known = [proof.instance(f, z=pair(pair(x, b), y)) for f in facts for b in BOTH for y in BOTH]
    points = proof.pointwise(2 * N * proof.right(rows) == Sum(x, each), x, only=known)
    return proof.have(2 * N * Sum(z, summand) == Sum(x, each), only=[cells, rows, labels, points])


@prove(claims.two_constants)
def test_two_constants(proof):
    chosen, other = variable("A", phi.sort), variable("other", twin.sort)
    alone = function(twin, twin == other)
    one = proof.have(
        cardinality(alone) == 1, only=[sums.one_term(function(twin, indicator(alone(twin))), other)]
    )
    with proof.assuming(shatters(constants, chosen)):
        with proof.assuming(chosen(other), some=[other]):
            _, fits = realiser(proof, constants, chosen, alone)
            inside = proof.pointwise(cardinality(chosen) <= cardinality(alone), twin, [fits])
            small = proof.have(cardinality(chosen) <= 1, only=[inside, one])
        empty = sums.nonpositive(function(twin, indicator(chosen(twin))))
        at_most = proof.have(cardinality(chosen) <= 1, only=[small, empty])
    single = proof.have(shatters(constants, alone), only=[proof.unfold(shatters(constants, alone))])
    facts = [proof.for_all(chosen, at_most), single, one, proof.unfold(vc_dimension(constants))]
    dimension = proof.have(vc_dimension(constants) == 1, only=facts)
    apart = hamming(constants(side), constants(label))
    rows = sums.over_pairs(function(twin, indicator(side != label)))
    counted = proof.pointwise(
        proof.right(rows) == 2 * indicator(side != label) * Sum(x, 1), x, only=[]
    )
    each = proof.have(apart == where(side == label, 0, 2 * N), only=[rows, counted])
    top = proof.maximised(proof.have(apart <= 2 * N, only=[each]), [side, label])
    reached = [
        proof.instance(fact, side=True, label=False)
        for fact in (each, proof.below_maximum(apart, [side, label]))
    ]
    proof.conclude(only=[dimension, top, *reached])


@prove(twins_are_deterministic)
def test_twins_are_deterministic(proof):
    written = proof.unfold(law(z))
    total = total_by_twins(proof, law(z), 2, written)
    signs = proof.for_all(z, proof.have(law(z) >= 0, [written]))
    facts = [total, signs, sums.constant(x, 2), proof.unfold(is_distribution(law))]
    valid = proof.have(is_distribution(law), only=facts)
    margin = proof.have(has_margin(law, 1), only=[proof.for_all(z, written), signs])
    losses, errs = twin_loss(True) + twin_loss(False), phi(z.first) != z.second
    errors = total_by_twins(proof, law(z) * indicator(errs), losses, written)
    risks = proof.have(
        2 * N * risk(law, phi) == Sum(x, losses), only=[errors, proof.unfold(Pr({z: law}, errs))]
    )
    lighter = function(phi, Sum(x, losses))(constants(side))
    better = [
        proof.instance(risks, phi=constants(side)),
        proof.pointwise(lighter == (1 - epsilon) * Sum(x, 1), x, only=[]),
    ]
    proof.conclude(only=[valid, margin, risks, *better])


@prove(claims.sides_are_confused, using=[twins_are_deterministic, overlap_by_affinity])
def test_sides_are_confused(proof):
    heads, tails = (twins(epsilon, each, sigma) for each in BOTH)
    level, shared = log(1 / delta), exp(-(epsilon**2))
    small = proof.have((epsilon >= 0) & (9 * epsilon**2 <= 4))
    squared = analysis.exp_product(-(epsilon**2), -(epsilon**2), -2 * epsilon**2)
    inverse = analysis.exp_product(-2 * epsilon**2, 2 * epsilon**2, 0)
    close = proof.have(
        shared**2 <= 1 - epsilon**2, only=[small, squared, inverse, analysis.exp_zero()]
    )
    root = where(z.second == (z.first.second != sigma(z.first.first)), shared / (2 * N), 0)
    written = [proof.unfold(each(z)) for each in (heads, tails)]
    fits = proof.have((root >= 0) & (root**2 <= heads(z) * tails(z)), only=[*written, close])
    valid = [proof.use(twins_are_deterministic, only=[small], side=each) for each in BOTH]
    bound = proof.use(
        overlap_by_affinity,
        only=[*valid, proof.for_all(z, fits)],
        mu=heads,
        nu=tails,
        odds=1,
        r=function(z, root),
    )
    total = [total_by_twins(proof, root, 2 * shared), sums.constant(x, 2 * shared)]
    affinity = proof.have(Sum(z, root) == shared, only=total)
    logarithm = proof.have(log(Sum(z, root)) == -(epsilon**2), only=[affinity])
    power = proof.have(Sum(z, root) ** n == exp(-n * epsilon**2), only=[affinity, logarithm])
    large = proof.have(level >= log(16))
    room = proof.have(log(8) - level <= -2 * n * epsilon**2, [large])
    facts = [
        analysis.exp_product(-n * epsilon**2, -n * epsilon**2, log(8 * delta)),
        proof.use(analysis.log_of_product(8 * delta, 1 / delta)),
        room,
    ]
    enough = proof.have(exp(-n * epsilon**2) ** 2 >= 8 * delta, facts)
    proof.conclude(only=[bound, power, enough])
