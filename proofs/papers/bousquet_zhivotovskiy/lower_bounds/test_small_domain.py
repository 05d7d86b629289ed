"""The majority vote loses at most 1/(nh) at each point, whatever its mass."""

from verified_rates import prove
from verified_rates.logic import (
    Pr,
    Sum,
    empirical,
    exp,
    expectation,
    function,
    indicator,
    pair,
    reals,
    where,
)
from verified_rates.tactics.lemmas import analysis, sums
from verified_rates.theory.lower_bounds.assouad import new
from verified_rates.theory.noise import gap
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.margin import (
    small_domain_has_no_logarithm,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import (
    excess_over_bayes,
    mean_by_points,
)
from verified_rates.theory.probability import lower_tail_with_margin
from verified_rates.theory.setting import S, bayes, h, mu, n, x, z
from verified_rates.theory.specifications import majority

(t,) = reals("t")
sign = function(z, where(z.first == new, where(z.second == bayes(mu)(new), 1, -1), 0))
stake = function(x, gap)(new)
wrong = majority(S)(new) != bayes(mu)(new)


def at_the_point(proof, law, value):
    """The mean of a function that is 0 away from the point x₁."""
    by_points = proof.use(mean_by_points, mu=law, loss=value)
    proof.use(sums.one_term(function(x, proof.body(proof.right(by_points), x)), new))
    both = [law(pair(new, label)) * value(pair(new, label)) for label in (True, False)]
    return proof.have(expectation(law, value) == both[0] + both[1])


def each_point(proof):
    for each in (sign, function(z, sign(z) ** 2)):
        at_the_point(proof, mu, each)
    proof.use(lower_tail_with_margin, f=sign)
    outvoted = Pr({S: mu}, expectation(empirical(S), sign) <= 0)
    facts = [at_the_point(proof, empirical(S), sign)]
    proof.pointwise(Pr({S: mu}, wrong) <= outvoted, {S: mu}, facts)
    rate = n * h * stake / 2
    proof.have(Pr({S: mu}, wrong) <= exp(-rate))
    facts = [analysis.exp_tangent(t, 1), analysis.exp_product(t, -t, 0)]
    peak = proof.have(2 * t * exp(-t) <= 1, facts)
    return proof.have(stake * Pr({S: mu}, wrong) <= 1 / (n * h), [proof.instance(peak, t=rate)])


@prove(
    small_domain_has_no_logarithm, using=[mean_by_points, excess_over_bayes, lower_tail_with_margin]
)
def test_small_domain_has_no_logarithm(proof):
    excess = proof.use(excess_over_bayes, phi=majority(S))
    proof.pointwise(proof.right(excess) == Sum(new, stake * indicator(wrong)), new)
    losses = Sum(new, stake * Pr({S: mu}, wrong))
    proof.pointwise(proof.left() == losses, {S: mu})
    proof.pointwise(losses <= 1 / (n * h) * Sum(new, 1), new, [each_point(proof)])
    proof.conclude()
