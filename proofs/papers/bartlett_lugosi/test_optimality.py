"""No test tells which label a noisy point leans to, and a wrong answer there costs the lean."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    all_of,
    function,
    implies,
    indicator,
    is_distribution,
    log,
    pair,
    reals,
    term,
    where,
)
from verified_rates.tactics.lemmas import (
    analysis,
    sums,
)
from verified_rates.theory.lower_bounds.testing import (
    no_test_beats_the_overlap,
    overlap_by_affinity,
)
from verified_rates.theory.papers.bartlett_lugosi.optimality import (
    L,
    hard_law,
    is_hard,
    lean,
    learner,
    noisy,
    plain,
    rate_cannot_be_improved,
    side,
)
from verified_rates.theory.setting import S, bayes, n, phi, risk, z

a, r = reals("a r")
CELLS = [pair(noisy, True), pair(noisy, False), pair(plain, False)]


def total(proof, summand, facts):
    """A sum over the examples has at most three terms."""
    term_at = function(z, summand)
    parts = [function(z, where(z == cell, summand, 0)) for cell in CELLS]
    split = proof.pointwise(Sum(z, summand) == sum(Sum(z, part(z)) for part in parts), z, facts)
    each = [sums.one_term(part, cell) for part, cell in zip(parts, CELLS, strict=True)]
    return proof.have(Sum(z, summand) == sum(map(term_at, CELLS)), only=[split, *each])


@prove(rate_cannot_be_improved, using=[no_test_beats_the_overlap, overlap_by_affinity])
def test_rate_cannot_be_improved(proof):
    small = proof.have(all_of(L > 0, lean > 0, 4 * n * lean**2 == L, 2 * lean <= L, 4 * L <= 1))
    formula = proof.right(proof.unfold(hard_law))
    written = proof.have(hard_law(z) == formula(z), only=[proof.unfold(hard_law)])
    at_cells = [proof.instance(written, z=cell) for cell in CELLS]
    signs = proof.for_all(z, proof.have(hard_law(z) >= 0, only=[written, small]))
    valid = proof.have(
        is_distribution(hard_law),
        [
            signs,
            total(proof, hard_law(z), [written]),
            *at_cells,
            proof.unfold(is_distribution(hard_law)),
        ],
    )
    errors = total(proof, hard_law(z) * indicator(phi(z.first) != z.second), [written])
    cost = L + lean * indicator(phi(noisy) != side) + (1 - 2 * L - lean) * indicator(phi(plain))
    risks = proof.have(
        risk(hard_law, phi) == cost,
        [errors, *at_cells, proof.unfold(Pr({z: hard_law}, phi(z.first) != z.second))],
    )
    least = proof.have(
        risk(hard_law, bayes(hard_law)) == L,
        [
            proof.instance(risks, phi=bayes(hard_law)),
            *at_cells,
            proof.instance(written, z=pair(plain, True)),
            small,
        ],
    )
    wrong = Pr({S: hard_law}, learner(S)(noisy) != side)
    pays = proof.pointwise(
        L + lean * wrong <= E({S: hard_law}, risk(hard_law, learner(S))),
        {S: hard_law},
        [valid],
        only=[proof.instance(risks, phi=learner(S)), small],
    )

    heads, tails = (function(side, hard_law)(each) for each in (True, False))
    both = {
        fact: [proof.instance(fact, side=each) for each in (True, False)]
        for fact in (written, valid)
    }
    shared = L + lean / 2 - 1 / (32 * n)
    root = where(z.first == noisy, shared, (1 - 2 * L - lean) * indicator(z == pair(plain, False)))
    close = proof.use(
        proof.have(
            implies(
                (L > 0) & (a > 0) & (2 * a <= L) & (8 * L * r == a**2),
                (L + a / 2 - r >= 0) & ((L + a / 2 - r) ** 2 <= L * (L + a)),
            ),
            only=[],
        ),
        only=[small],
        a=lean,
        r=1 / (32 * n),
    )
    fits = proof.for_all(
        z,
        proof.have(
            (root >= 0) & (root**2 <= heads(z) * tails(z)), only=[*both[written], close, small]
        ),
    )
    affinity = proof.have(Sum(z, root) == 1 - 1 / (16 * n), [total(proof, root, [])])
    with proof.assuming(a == 1 - 1 / (16 * n)) as near:
        logarithm = proof.have(
            (a > 0) & (15 * n * log(a) >= -1), only=[near, analysis.exp_tangent(0, log(a))]
        )
        power = proof.have(a**n >= Fraction(14, 15), only=[logarithm])
    overlap = proof.use(
        overlap_by_affinity, [*both[valid], fits], mu=heads, nu=tails, odds=1, r=function(z, root)
    )
    test = function(S, learner(S)(noisy) != term(True))
    errs = proof.use(no_test_beats_the_overlap, both[valid], mu=heads, nu=tails, odds=1, test=test)
    other = proof.pointwise(
        Pr({S: tails}, ~test(S)) == function(side, wrong)(False), {S: tails}, only=[]
    )
    often = proof.have(
        function(side, wrong)(True) + function(side, wrong)(False) >= Fraction(2, 5),
        only=[errs, other, overlap, proof.use(power, only=[affinity], a=Sum(z, root))],
    )
    hard = proof.have(implies(wrong >= Fraction(1, 5), is_hard), only=[valid, least, pays, small])
    proof.conclude(only=[often, *(proof.instance(hard, side=each) for each in (True, False))])
