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
    widest,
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
    one_sided_average,
    spread,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.star_hull import (
    end,
    ends_of_segments,
    s,
    segment_end,
    shrunk,
)
from verified_rates.theory.setting import F, M, S, best, f, g, i, mu, n, z

a, b, r = reals("a b r")
signed_law = {W: with_signs(mu)}


def symmetrised(proof, table, two_sided):
    """Symmetrisation for a table indexed by f, with the choice of sides made."""
    magnitude = abs if two_sided else (lambda value: value)
    values = mean(S, table) - expectation(mu, table), signed_total(W, table)
    chosen = []
    for sample, value in zip((S, W), values, strict=True):
        either = where(two_sided, abs(value), value)
        rows = proof.same_function(f, either, magnitude(value), only=[])
        chosen.append(rewritten(sample, Max(f, either), Max(f, magnitude(value)), rows))
    general = proof.use(symmetrisation, mu=mu, table=function(f, table), two_sided=two_sided)
    left, right = (Max(f, magnitude(value)) for value in values)
    return proof.have(n * E({S: mu}, left) <= 2 * E(signed_law, right), only=[general, *chosen])


@prove(local_averages.symmetrised, using=[symmetrisation])
def test_symmetrised(proof):
    proof.conclude(only=[symmetrised(proof, end, two_sided=True)])


def zero_at_best(proof):
    return proof.pointwise(signed_total(W, segment_end(mu, F, best, s, best)) == 0, i, only=[])


@prove(average_is_nonnegative, using=[signs_are_a_distribution])
def test_average_is_nonnegative(proof):
    law = proof.use(signs_are_a_distribution, mu=mu)
    proof.conclude([proof.pointwise(proof.goal, signed_law, [law], only=[zero_at_best(proof)])])


@prove(contraction, using=[signing, signs_are_a_distribution])
def test_contraction(proof):
    best_is_right = function(z, F(best, z.first) == z.second)
    plain, flipped = (
        function(i, pair(S(i), sigma(i) == keep)) for keep in (True, best_is_right(S(i)))
    )
    of_squares, of_ends = (function(W, Max(f, signed_total(W, each))) for each in (square, end))
    flips = proof.pointwise(
        signed_total(plain, square) == shrunk * signed_total(flipped, end),
        i,
        only=[],
        name="An excess loss has the sign that f* gives it",
    )
    in_range = proof.have((shrunk >= 0) & (shrunk <= 1), [proof.unfold(shrunk)])
    top = of_ends(flipped)
    signs = proof.have(top >= 0, only=[proof.instance(zero_at_best(proof), W=flipped)])
    below = proof.have(signed_total(flipped, end) <= top, only=[])
    shrinks = proof.have(implies((a >= 0) & (a <= 1) & (b <= r) & (r >= 0), a * b <= r), only=[])
    product = proof.instance(shrinks, a=shrunk, b=signed_total(flipped, end), r=top)
    each = proof.have(
        signed_total(plain, square) <= top, only=[flips, in_range, signs, below, product]
    )
    draws = {S: mu, sigma: fair}
    compared = proof.pointwise(
        E(draws, of_squares(plain)) <= E(draws, top),
        draws,
        [proof.use(signs_are_a_distribution, mu=mu)],
        only=[proof.maximised(each, f)],
    )
    laws = [
        proof.use(signing, mu=mu, keep=keep, payoff=payoff)
        for keep, payoff in ((function(z, True), of_squares), (best_is_right, of_ends))
    ]
    proof.conclude(only=[compared, *laws])


@prove(
    local_averages.diameter_bound,
    using=[symmetrisation, contraction, ends_of_segments, average_is_nonnegative],
)
def test_diameter_bound(proof):
    average, real = proof.use(average_is_nonnegative), diameter_is_real(proof)
    proof.defined_by(average)
    surplus = Max(f, mean(S, square) - expectation(mu, square))
    local = proof.use(ends_of_segments, [proof.unfold(shrunk)], beta=shrunk)
    norm = proof.have(mean(S, square) <= surplus + s**2, only=[local])
    other = function(f, mean(S, square))(g)
    same_sign = proof.pointwise(
        spread <= mean(S, square) + other,
        {z: empirical(S)},
        only=[local, proof.instance(local, f=g)],
        name="Two excess losses never have opposite signs",
    )
    bound = 2 * (surplus + s**2)
    entry = proof.have(spread <= bound, only=[same_sign, norm, proof.instance(norm, f=g)])
    whole = proof.maximised(entry, [f, g])
    tangent = proof.have(implies((a >= 0) & (a <= b), 2 * r * sqrt(a) <= b + r**2), only=[])
    jensen = proof.pointwise(
        2 * r * mean_diameter <= 2 * (E({S: mu}, surplus) + s**2) + r**2,
        {S: mu},
        only=[proof.instance(tangent, a=widest, b=bound), whole, real],
        name="Jensen's inequality",
    )
    with proof.assuming((a >= 0) & (r**2 <= 2 * (b + s**2)) & (n * b <= 2 * a)):
        roots = proof.have(sqrt(n) * r <= 2 * (sqrt(a) + sqrt(n) * s))
    facts = [
        average,
        proof.instance(jensen, r=mean_diameter),
        symmetrised(proof, square, two_sided=False),
        proof.use(contraction),
    ]
    values = {"a": one_sided_average, "b": E({S: mu}, surplus), "r": mean_diameter}
    proof.conclude(only=[proof.instance(roots, **values), *facts])


@prove(
    local_averages.no_constant_serves, using=[rademacher_of_a_finite_class, average_is_nonnegative]
)
def test_no_constant_serves(proof):
    average = proof.use(average_is_nonnegative)
    proof.defined_by(average)
    diameter_is_real(proof)
    whole = proof.have(shrunk == 1, [proof.unfold(shrunk)])
    opposite = function(f, spread)(best)
    unshrunk = [proof.instance(whole, f=g)]
    unit = proof.pointwise(opposite == 1, {z: empirical(S)}, unshrunk)
    far = proof.instance(proof.below_maximum(spread, [f, g]), f=best)
    wide = proof.pointwise(mean_diameter >= 1, {S: mu}, only=[unit, far], name="Dₙ ≥ 1")
    bounded = proof.for_all([f, z], proof.have(abs(end(z)) <= 1, only=[whole]))
    small = proof.use(rademacher_of_a_finite_class, [bounded], table=function(f, end))
    with proof.assuming((a >= 0) & (a <= M * sqrt(n)) & (r >= 1)):
        growth = proof.have(4 * any_constant**2 * M < sqrt(n))
        squared = proof.have(4 * any_constant**2 * (M * sqrt(n)) < n, [growth])
        halves = [proof.have(2 * any_constant * each < sqrt(n), [squared]) for each in (sqrt(a), s)]
        beaten = proof.have(
            sqrt(n) * r > any_constant * (sqrt(a) + s), halves, name="√n outgrows its own root"
        )
    facts = [proof.instance(beaten, a=one_sided_average, r=mean_diameter), average, small, wide]
    proof.conclude(only=facts)
