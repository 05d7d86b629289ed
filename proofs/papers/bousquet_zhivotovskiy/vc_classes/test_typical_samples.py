"""Samples are typical, by the ratio inequalities and Sauer's lemma."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import Bool, Pr, all_of, exp, function, larger, log, reals, sqrt, variable
from verified_rates.proofs.combinatorics.labellings import growth_bounds
from verified_rates.tactics.lemmas.analysis import exp_product, log_of_product
from verified_rates.theory.combinatorics.counting import points
from verified_rates.theory.combinatorics.shattering import d, growth, growth_is_polynomial
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics import (
    derived_classes as derived,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.ratio_inequalities import (
    ratios_hold,
    ratios_hold_past_one,
    ratios_rarely_fail,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    DERIVED,
    RATIO,
    decay,
    is_typical,
    paper_alpha,
)
from verified_rates.theory.setting import F, S, best, delta, floored_log, mu, n, z

a, b, size = reals("a b size")
capacity, certainty = d * floored_log(n / d), floored_log(1 / delta)


def alpha_squared(proof):
    """α > 0, and nα² = d log(n/d) + log(1/δ)"""
    with proof.assuming((b > 0) & (a == sqrt(b / n))) as known:
        root = proof.have((a > 0) & (n * a**2 == b), only=[known])
    facts = [proof.unfold(paper_alpha), proof.have(capacity >= d)]
    return proof.use(root, facts, a=paper_alpha, b=capacity + certainty)


def below_a_share(proof, exponent, shares, by):
    """exp(exponent) ≤ δ/shares, where `by` shows that exponent ≤ −log(1/δ) − log(shares)."""
    level = log(1 / delta) + log(shares)
    small = proof.have(exponent + level <= 0, only=by)
    laws = [exp_product(exponent, level, 0), exp_product(log(1 / delta), log(shares), level)]
    return proof.have(exp(exponent) <= delta / shares, [small, *laws])


@prove(typical_samples.alpha_is_large)
def test_alpha_is_large(proof):
    square, large = alpha_squared(proof), proof.have((capacity >= d) & (d >= 1))
    proof.conclude(
        only=[square, large, below_a_share(proof, -n * paper_alpha**2, 2, [square, large])]
    )


def many_points(proof, square):
    """ε < 1 needs n > K²d, and then log(n/d) ≥ 3."""
    facts = [square, proof.have((capacity >= d) & (d >= 1)), proof.have(RATIO * paper_alpha < 1)]
    with proof.assuming(all_of(a > 0, RATIO * a < 1, n * a**2 >= d, d >= 1)) as known:
        scalar = proof.have(n / d >= 21, only=[known])
    many = proof.use(scalar, only=facts, a=paper_alpha)
    return proof.have(
        (log(n / d) >= 3) & (n >= d), only=[many, facts[1], proof.enclose(exp(3) <= 21)]
    )


@prove(typical_samples.alpha_pays_for_the_growth, using=[growth_is_polynomial])
def test_alpha_pays_for_the_growth(proof):
    entropy, square = d * (1 + log(2 * n / d)), alpha_squared(proof)
    many, rate = many_points(proof, square), log(decay)
    doubled = proof.have(log(2 * n / d) == log(2) + log(n / d), [log_of_product(2, n / d)])
    with proof.assuming(all_of(d >= 1, b >= 3, a == log(2) + b)) as known:
        within = all_of(d * (1 + a) >= 0, d * (1 + a) <= Fraction(157, 100) * (d * b), d * b >= 3)
        scalar = proof.have(within, only=[known])
    bounded = proof.use(scalar, [doubled, many], a=log(2 * n / d), b=floored_log(n / d))
    paid = below_a_share(proof, 2 * entropy + rate, 48, [bounded, square])
    sauer = [growth_bounds(proof, points, 2 * n), proof.use(growth_is_polynomial, [many], m=2 * n)]
    with proof.assuming(all_of(size >= 0, size <= exp(a), a >= 0)) as known:
        laws = [exp_product(a, a, 2 * a), exp_product(2 * a, b, 2 * a + b)]
        squared = proof.have(larger(size, size**2) * exp(b) <= exp(2 * a + b), only=[known, *laws])
    values = {"size": growth(F, 2 * n), "a": entropy, "b": rate}
    total = proof.use(squared, only=[*sauer, bounded], **values)
    proof.conclude(only=[bounded, square, total, paid])


@prove(
    typical_samples.samples_are_typical,
    using=[
        ratios_rarely_fail,
        ratios_hold_past_one,
        typical_samples.alpha_is_large,
        typical_samples.alpha_pays_for_the_growth,
        derived.growth_of_derived_classes,
        derived.reading_keeps_the_growth,
    ],
)
def test_samples_are_typical(proof):
    level, bit, most = RATIO * paper_alpha, variable("bit", Bool), growth(F, 2 * n)
    unlabelled = {"place": function(z, z.first), "reading": function([z, bit], bit)}
    growths = [
        proof.use(
            derived.reading_keeps_the_growth, F=derived.disagreements(F), m=2 * n, **unlabelled
        ),
        proof.use(derived.growth_of_derived_classes, phi=F(best), m=2 * n),
    ]
    positive, is_bad = proof.use(typical_samples.alpha_is_large), ~is_typical(S, paper_alpha)
    covers, tails = [~ratios_hold(mu, sets, S, level) for sets in DERIVED], []
    with proof.assuming(level < 1):
        paid = proof.use(typical_samples.alpha_pays_for_the_growth)
        for sets, fails in zip(DERIVED, covers, strict=True):
            few = proof.have(growth(sets, 2 * n) <= larger(most, most**2), only=growths)
            tail = proof.use(ratios_rarely_fail, [positive, paid], nu=mu, F=sets, epsilon=level)
            tails.append(proof.have(Pr({S: mu}, fails) <= delta / 12, only=[tail, few, paid]))
    with proof.assuming(level >= 1):
        always = [
            proof.use(ratios_hold_past_one, nu=mu, F=sets, V=S, epsilon=level) for sets in DERIVED
        ]
        never = proof.pointwise(Pr({S: mu}, is_bad) <= 0, {S: mu}, only=always)
    union = proof.union_bound({S: mu}, is_bad, covers)
    proof.conclude(only=[union, *tails, never, proof.have(delta > 0)])
