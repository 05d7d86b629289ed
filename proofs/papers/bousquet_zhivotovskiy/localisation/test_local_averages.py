"""Symmetrisation and contraction on the localised star hull, and the size of its diameter."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    empirical,
    expectation,
    function,
    implies,
    mean,
    pair,
    reals,
    sqrt,
    where,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.localisation.local_diameter import (
    diameter_is_real,
    square,
)
from verified_rates.tactics.lemmas.schemas import rewritten
from verified_rates.theory.complexity.rademacher import rademacher_of_a_finite_class
from verified_rates.theory.complexity.signs import fair, sigma
from verified_rates.theory.complexity.symmetrisation import (
    signed_total,
    signing,
    signs_are_a_distribution,
    symmetrisation,
    with_signs,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation import local_averages
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.local_averages import (
    W,
    any_constant,
    average_is_nonnegative,
    contraction,
    mean_diameter,
    spread,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.star_hull import (
    end,
    ends_of_segments,
    s,
    shrunk,
)
from verified_rates.theory.setting import F, M, S, best, f, g, i, mu, n, z

a, b, r = reals("a b r")
signed_law = {W: with_signs(mu)}


def symmetrised(proof, table, two_sided):
    """Symmetrisation for a table indexed by f, with the choice of sides made."""
    magnitude = abs if two_sided else lambda value: value
    values = mean(S, table) - expectation(mu, table), signed_total(W, table)
    chosen = []
    for sample, value in zip((S, W), values, strict=True):
        either = where(two_sided, abs(value), value)
        rows = proof.same_function(f, either, magnitude(value))
        chosen.append(rewritten(sample, Max(f, either), Max(f, magnitude(value)), rows))
    general = proof.use(symmetrisation, mu=mu, table=function(f, table), two_sided=two_sided)
    left, right = (Max(f, magnitude(value)) for value in values)
    return proof.have(n * E({S: mu}, left) <= 2 * E(signed_law, right), [general, *chosen])


@prove(local_averages.symmetrised, using=[symmetrisation])
def test_symmetrised(proof):
    proof.conclude([symmetrised(proof, end, two_sided=True)])


test_average_is_nonnegative = prove(average_is_nonnegative, using=[signs_are_a_distribution])


@prove(contraction, using=[signing, signs_are_a_distribution])
def test_contraction(proof):
    best_is_right = function(z, F(best, z.first) == z.second)
    plain, flipped = (
        function(i, pair(S(i), sigma(i) == keep)) for keep in (True, best_is_right(S(i)))
    )
    of_squares, of_ends = (function(W, Max(f, signed_total(W, each))) for each in (square, end))
    proof.pointwise(
        signed_total(plain, square) == shrunk * signed_total(flipped, end),
        i,
        name="An excess loss has the sign that f* gives it",
    )
    proof.have((shrunk >= 0) & (shrunk <= 1), [proof.unfold(shrunk)])
    top = of_ends(flipped)
    proof.have(signed_total(flipped, end) <= top)
    proof.have(implies((a >= 0) & (a <= 1) & (b <= r) & (r >= 0), a * b <= r))
    each = proof.have(signed_total(plain, square) <= top)
    draws = {S: mu, sigma: fair}
    facts = [proof.use(signs_are_a_distribution, mu=mu), proof.maximised(each, f)]
    proof.pointwise(E(draws, of_squares(plain)) <= E(draws, top), draws, facts)
    for keep, payoff in ((function(z, True), of_squares), (best_is_right, of_ends)):
        proof.use(signing, mu=mu, keep=keep, payoff=payoff)
    proof.conclude()


@prove(
    local_averages.diameter_bound,
    using=[symmetrisation, contraction, ends_of_segments, average_is_nonnegative],
)
def test_diameter_bound(proof):
    proof.use(average_is_nonnegative)
    diameter_is_real(proof)
    surplus = Max(f, mean(S, square) - expectation(mu, square))
    local = proof.use(ends_of_segments, [proof.unfold(shrunk)], beta=shrunk)
    norm = proof.have(mean(S, square) <= surplus + s**2, [local])
    other = function(f, mean(S, square))(g)
    same_sign = proof.pointwise(
        spread <= mean(S, square) + other,
        {z: empirical(S)},
        [proof.instance(local, f=g)],
        name="Two excess losses never have opposite signs",
    )
    bound = 2 * (surplus + s**2)
    entry = proof.have(spread <= bound, [same_sign, norm, proof.instance(norm, f=g)])
    proof.maximised(entry, [f, g])
    jensen = proof.pointwise(
        2 * r * mean_diameter <= 2 * (E({S: mu}, surplus) + s**2) + r**2,
        {S: mu},
        name="Jensen's inequality",
    )
    with proof.assuming((a >= 0) & (r**2 <= 2 * (b + s**2)) & (n * b <= 2 * a)):
        proof.have(sqrt(n) * r <= 2 * (sqrt(a) + sqrt(n) * s))
    proof.instance(jensen, r=mean_diameter)
    symmetrised(proof, square, two_sided=False)
    proof.use(contraction)
    proof.conclude()


@prove(
    local_averages.no_constant_serves, using=[rademacher_of_a_finite_class, average_is_nonnegative]
)
def test_no_constant_serves(proof):
    proof.use(average_is_nonnegative)
    diameter_is_real(proof)
    whole = proof.have(shrunk == 1, [proof.unfold(shrunk)])
    opposite = function(f, spread)(best)
    proof.instance(whole, f=g)
    proof.pointwise(opposite == 1, {z: empirical(S)})
    proof.instance(proof.below_maximum(spread, [f, g]), f=best)
    proof.pointwise(mean_diameter >= 1, {S: mu}, name="Dₙ ≥ 1")
    proof.use(rademacher_of_a_finite_class, table=function(f, end))
    with proof.assuming((a >= 0) & (a <= M * sqrt(n)) & (r >= 1)):
        proof.have(sqrt(n) * r > any_constant * (sqrt(a) + s), name="√n outgrows its own root")
    proof.conclude()
