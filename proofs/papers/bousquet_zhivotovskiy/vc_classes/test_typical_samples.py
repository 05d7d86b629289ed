"""Samples are typical, by the self-normalised bound and Sauer's lemma."""

from fractions import Fraction
from itertools import pairwise

from verified_rates import prove
from verified_rates.logic import (
    Pr,
    all_of,
    any_of,
    exists,
    exp,
    forall,
    function,
    implies,
    log,
    pair,
    reals,
    sqrt,
)
from verified_rates.tactics.lemmas import analysis
from verified_rates.theory.combinatorics.shattering import (
    d,
    growth,
    growth_is_at_least_one,
    growth_is_polynomial,
)
from verified_rates.theory.complexity.ghost_samples import ratios_stay_close, stays_close
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    disagreements,
    growth_of_derived_classes,
    indices,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    DRIFT,
    LOSS,
    disputed,
    extra_loss,
    is_typical,
    paper_alpha,
    pays_for,
)
from verified_rates.theory.setting import F, S, delta, f, floored_log, g, mu, n, z

a, b, u, L = reals("a b u L")
logarithm, certainty = floored_log(n / d), floored_log(1 / delta)


def alpha_squared(proof):
    """α > 0, and nα² = d log(n/d) + log(1/δ)"""
    with proof.assuming((b > 0) & (a == sqrt(b / n))):
        root = proof.have((a > 0) & (n * a**2 == b))
    return proof.use(root, [proof.unfold(paper_alpha)], a=paper_alpha, b=d * logarithm + certainty)


def below_a_share(proof, exponent, shares, by):
    """exp(exponent) ≤ δ/shares, where `by` shows that exponent ≤ −log(1/δ) − log(shares)."""
    level = log(1 / delta) + log(shares)
    small = proof.have(exponent + level <= 0, only=by)
    laws = [
        analysis.exp_product(exponent, level, 0),
        analysis.exp_product(log(1 / delta), log(shares), level),
    ]
    return proof.have(exp(exponent) <= delta / shares, [small, *laws])


@prove(typical_samples.alpha_is_large)
def test_alpha_is_large(proof):
    square, large = alpha_squared(proof), proof.have((d * logarithm >= d) & (d >= 1))
    proof.conclude([square, large, below_a_share(proof, -n * paper_alpha**2, 2, [square, large])])


def pays(proof, factor, power, square):
    """A ratio below 1 needs n/d > K²(L + 1/d), which makes L = log(n/d) large enough."""
    ratio, entropy = (factor * paper_alpha) ** 2, d * (1 + log(2 * n / d))
    signs, spare = proof.have((d >= 1) & (delta > 0)), factor**2 / 2 - 1
    with proof.assuming(all_of(L >= 1, u > 0, u <= 1, a >= factor**2 * (L + u), a == exp(L))):
        for low, high in pairwise(map(Fraction, ("1", "2", "2.7", "3.2"))):
            proof.have(
                implies(
                    (L >= low) & (L <= high),
                    (high - low) * exp(L) <= (high - L) * exp(low) + (L - low) * exp(high),
                ),
                only=[analysis.exp_tangent(end, L) for end in (low, high)],
            )
        linear = proof.have(power * (L + 1 + log(2)) + u * (log(16) - spare) <= factor**2 / 2 * L)
    with proof.assuming(ratio < 1) as small:
        many = proof.have(n / d >= factor**2 * (logarithm + 1 / d), only=[small, square, signs])
        same = proof.have(
            (n / d == exp(logarithm)) & (n >= d) & (log(2 * n / d) == log(2) + logarithm),
            only=[many, signs, analysis.log_of_product(2, n / d)],
        )
        enough = proof.use(linear, [many, same, signs], L=logarithm, u=1 / d, a=n / d)
        enough = proof.have(
            power * entropy + log(16) - spare <= factor**2 / 2 * (d * logarithm),
            [enough, same, signs],
        )
        exponent = power * entropy - n * ratio / 2
        paid = below_a_share(proof, exponent, 16, [enough, square])
        sauer = [
            proof.use(growth_is_at_least_one, m=2 * n),
            proof.use(growth_is_polynomial, [same], m=2 * n),
        ]
        patterns = growth(F, 2 * n) ** 2 if power == 2 else growth(F, 2 * n)
        facts = [*sauer, analysis.exp_product(entropy, entropy, 2 * entropy)]
        few = proof.have(patterns <= exp(power * entropy), only=facts)
        facts = [few, paid, analysis.exp_product(power * entropy, -n * ratio / 2, exponent)]
        proof.have(patterns * exp(-n * ratio / 2) <= delta / 16, only=facts)
    return proof.have(pays_for(factor, patterns))


@prove(
    typical_samples.alpha_pays_for_the_growth, using=[growth_is_polynomial, growth_is_at_least_one]
)
def test_alpha_pays_for_the_growth(proof):
    square = alpha_squared(proof)
    proof.conclude([pays(proof, DRIFT, 2, square), pays(proof, LOSS, 1, square)])


@prove(
    typical_samples.samples_are_typical,
    using=[ratios_stay_close, typical_samples.alpha_pays_for_the_growth, growth_of_derived_classes],
)
def test_samples_are_typical(proof):
    proof.use(typical_samples.alpha_pays_for_the_growth)
    proof.use(growth_of_derived_classes, m=2 * n)
    disputes = function(indices, function([f, g], disputed)(indices.first, indices.second))
    covers = []
    for sets, table, index, factor in (
        (disagreements(F), disputes, indices, DRIFT),
        (F, function(f, extra_loss), f, LOSS),
    ):
        ratio = (factor * paper_alpha) ** 2
        proof.use(
            ratios_stay_close, mu=mu, F=sets, table=table, place=function(z, z.first), t=ratio
        )
        covers.append(exists(index, ~stays_close(mu, S, table(index), ratio)))
    with proof.assuming(~any_of(*covers)) as quiet:
        every = proof.have(
            forall(indices, stays_close(mu, S, disputes(indices), (DRIFT * paper_alpha) ** 2))
        )
        proof.have(
            is_typical(S, paper_alpha),
            [
                proof.for_all([f, g], proof.instance(every, pair(f, g))),
                quiet,
                proof.unfold(is_typical(S, paper_alpha)),
            ],
        )
    proof.pointwise(proof.left() <= Pr({S: mu}, covers[0]) + Pr({S: mu}, covers[1]), {S: mu})
    proof.conclude()
