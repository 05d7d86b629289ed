"""The rates that Bernstein's assumption gives almost-minimisers, for any α."""

from fractions import Fraction
from typing import NamedTuple

from verified_rates.logic import all_of, exp, implies, larger, log, reals
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import (
    a,
    about_members,
    at_most_one,
    d_f,
    d_g,
    u,
    v,
    w,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.risks.distances import triangle
from verified_rates.tactics.lemmas.analysis import exp_product, log_of_product
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.adaptivity import (
    abstention_scale,
)
from verified_rates.theory.setting import (
    B,
    F,
    abstention_rate,
    alpha,
    best,
    beta,
    distance,
    excess,
    f,
    g,
    mu,
    own_midpoint,
    z,
)

(K,) = reals("K")  # the rate (Bα²)^(1/(2−β))


class Solution(NamedTuple):
    """x² ≤ K·max(K, d) and d ≤ slope·x + offset·K give d ≤ root·K."""

    slope: Fraction
    offset: Fraction | int
    root: int


def localised_distance(proof, index, level):
    spread = distance(mu, F(index), F(best))
    return proof.use(members.localisation, alpha=level, gap=excess(mu, index), spread=spread)


def solve_for_members(proof, lemma, bounds, for_g, reach, for_f):
    """Conclude that the excess risks of g and f are multiples of K, from the `bounds` of `lemma`.

    `for_g` and `for_f` are their Solutions, and g's bound gives αv ≤ reach·K.
    """
    x, d = reals("x d")

    def solved(each):
        premise = all_of(K > 0, x**2 <= K * larger(K, d), d <= each.slope * x + each.offset * K)
        return proof.have(implies(premise, d <= each.root * K))

    g_solved, f_solved = solved(for_g), solved(for_f)
    are_small = (d_g <= for_g.root * K) & (d_f <= for_f.root * K)
    localised = ((a * u) ** 2 <= K * larger(K, d_f)) & ((a * v) ** 2 <= K * larger(K, d_g))
    given = all_of(bounds, localised, w**2 <= u**2 + v**2, K > 0, a**2 <= K)
    with proof.assuming(given):
        proof.use(g_solved, x=a * v, d=d_g)
        near = proof.have(a * v <= reach * K)
        apart = proof.have(w <= u + v)
        proof.use(f_solved, [near, apart], x=a * u, d=d_f)
        small = proof.have(are_small)
    anywhere = all_of(bounds, at_most_one, localised, w**2 <= u**2 + v**2, K > 0)
    anywhere &= (K >= 1) | (a**2 <= K)
    scalar = proof.have(implies(anywhere, are_small), only=[small])
    rate = members.bernstein_rate(alpha**2)
    for index in (f, g):
        localised_distance(proof, index, alpha)
    triangle(proof, f, best, g)
    proof.have((rate > 0) & ((rate >= 1) | (alpha**2 <= rate)))
    proof.conclude([about_members(proof, scalar, alpha, lemma, K=rate)])


def printed_scale(proof, squared, signs):
    """α² times the printed (B^(2/β)·α²)^(β/(2−β)) is the square of the rate in (11)."""
    rate = members.bernstein_rate(squared)
    boosted = B ** (2 / beta)
    boost = proof.have((boosted > 0) & (log(boosted) == 2 / beta * log(B)), [signs])
    logs = [log_of_product(boosted, squared), log_of_product(B, squared)]
    scale_log = beta / (2 - beta) * log(boosted * squared)
    rate_log = 1 / (2 - beta) * log(B * squared)
    x, y = reals("x y")
    identity = y + beta / (2 - beta) * (2 / beta * x + y) == 2 * (1 / (2 - beta) * (x + y))
    exponents = proof.have(implies((beta > 0) & (beta <= 1), identity), only=[])
    facts = [proof.use(exponents, [signs], x=log(B), y=log(squared)), boost, signs, *logs]
    matched = proof.have(log(squared) + scale_log == rate_log + rate_log, facts)
    powers = [
        proof.have(abstention_scale(squared) == exp(scale_log), only=[boost, signs]),
        proof.have((rate == exp(rate_log)) & (exp(log(squared)) == squared), only=[signs]),
    ]
    products = [
        exp_product(log(squared), scale_log, rate_log + rate_log),
        exp_product(rate_log, rate_log, rate_log + rate_log),
    ]
    statement = (squared * abstention_scale(squared) == rate**2) & (rate > 0)
    return proof.have(statement, only=[matched, *powers, *products], name="the printed scale")


def few_abstentions(proof, level, squared, factors):
    """Bound the abstention rate, where g and f are within these factors of the rate."""
    square, scale, far_f, far_g, apart = reals("square scale far_f far_g apart")
    given = all_of(
        square > 0,
        K > 0,
        square * scale == K**2,
        d_g <= factors[0] * K,
        d_f <= factors[1] * K,
        square * far_f <= K * larger(K, d_f),
        square * far_g <= K * larger(K, d_g),
        apart <= far_f + far_g,
    )
    scalar = proof.have(implies(given, apart <= sum(factors) * scale))
    abstains = abstention_rate(mu, own_midpoint)
    proof.pointwise(abstains == distance(mu, F(f), F(g)), {z: mu})
    printed_scale(proof, squared, proof.have(all_of(squared > 0, B >= 1, beta > 0, beta <= 1)))
    rate = members.bernstein_rate(squared)
    same = proof.have(members.bernstein_rate(level**2) == rate)
    for index in (f, g):
        near = localised_distance(proof, index, level)
        proof.have(proof.left(near) <= rate * larger(rate, excess(mu, index)), only=[near, same])
    triangle(proof, f, best, g)
    return proof.use(
        scalar,
        far_f=distance(mu, F(f), F(best)),
        far_g=distance(mu, F(g), F(best)),
        d_f=excess(mu, f),
        d_g=excess(mu, g),
        apart=abstains,
        square=level**2,
        K=members.bernstein_rate(squared),
        scale=abstention_scale(squared),
    )
