"""The Bayes rule and Chow's rule are best at each point, and a margin says by how much."""

from verified_rates import prove
from verified_rates.logic import Sum, forall, function, implies, reals, term, where
from verified_rates.proofs.papers.bousquet_zhivotovskiy.risks.points import by_points
from verified_rates.tactics.lemmas import sums
from verified_rates.theory.noise import gap, is_bayes, ones, zeros
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks import bayes_rule
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import (
    agrees_on_the_support,
    chow_rule,
    excess_over_bayes,
    margin_at_most_one,
    margin_bounds_distance,
    mean_by_points,
)
from verified_rates.theory.setting import (
    HALF,
    F,
    bayes,
    best,
    chow_risk,
    distance,
    f,
    g,
    h,
    mass,
    mu,
    p,
    phi,
    rho,
    risk,
    x,
    z,
)


def excess(rule):
    return risk(mu, rule) - risk(mu, bayes(mu))


def regret(rule):
    return function(x, where(rule(x) == bayes(mu)(x), 0, gap))


@prove(mean_by_points)
def test_mean_by_points(proof):
    mean, total = proof.sides()
    weighted = function(z, mu(z) * bayes_rule.loss(z))
    cells = sums.over_pairs(weighted)
    labels = proof.pointwise(proof.right(cells) == total, x)
    proof.conclude([proof.unfold(mean), cells, labels])


@prove(excess_over_bayes, using=[mean_by_points])
def test_excess_over_bayes(proof):
    own, _ = by_points(proof, risk(mu, phi))
    least, _ = by_points(proof, risk(mu, bayes(mu)))
    proof.pointwise(own - least == Sum(x, regret(phi)(x)), x)
    proof.conclude()


@prove(bayes_rule.bayes_minimises_risk, using=[excess_over_bayes])
def test_bayes_minimises_risk(proof):
    facts = [proof.use(excess_over_bayes)]
    least = proof.have(excess(phi) >= 0, facts, name="No classifier beats the Bayes rule")
    proof.conclude([least, proof.for_all(f, proof.instance(least, phi=F(f)))])


@prove(bayes_rule.zero_approximation_error, using=[excess_over_bayes])
def test_zero_approximation_error(proof):
    total = Sum(x, regret(F(f))(x))
    agrees = forall(x, implies(ones != zeros, F(f, x) == bayes(mu)(x)))
    with proof.assuming(agrees):
        proof.pointwise(total == 0, x)
    each = proof.have(
        (excess(F(f)) >= 0) & (agrees == (excess(F(f)) == 0)),
        [proof.use(excess_over_bayes, phi=F(f)), sums.above_each_term(regret(F(f)))],
        name="A sum of nonnegative terms is 0 exactly when each is",
    )
    proof.conclude([proof.for_all(f, each)])


def thresholds(proof):
    """At a point of mass m, the masses t of label 1 for which abstaining beats each answer."""
    m, t = reals("m t")
    abstaining = (HALF - p) * m
    low, high = (proof.solve(cost == abstaining, t)[0] for cost in (t, m - t))
    differences = proof.have(
        (t - abstaining == t - low) & (m - t - abstaining == high - t),
        name="Answering costs more than abstaining by the distance to a threshold",
    )
    return proof.instance(differences, m=mass(mu, x), t=ones)


@prove(bayes_rule.chow_rule_minimises, using=[mean_by_points])
def test_chow_rule_minimises(proof):
    least, least_is = by_points(proof, chow_risk(mu, p, chow_rule(mu, p)))
    own, own_is = by_points(proof, chow_risk(mu, p, rho))
    extra = function(x, proof.body(own, x) - proof.body(least, x))
    strictly = implies(
        bayes_rule.off_the_thresholds & (extra(x) == 0), rho(x) == chow_rule(mu, p)(x)
    )
    each = proof.have(
        (extra(x) >= 0) & strictly,
        [thresholds(proof)],
        name="It takes the cheapest answer at each point",
    )
    total = proof.pointwise(own - least == Sum(x, extra(x)), x)
    summing = [proof.for_all(x, each), sums.nonnegative(extra), sums.above_each_term(extra)]
    proof.conclude([least_is, own_is, total, *summing])


@prove(margin_at_most_one, using=[mean_by_points])
def test_margin_at_most_one(proof):
    one = proof.use(mean_by_points, loss=function(z, 1))
    mean, total = proof.sides(one)
    proof.conclude([proof.pointwise(mean == 1, {z: mu}), proof.pointwise(h * total <= total, x)])


test_margin_is_the_largest = prove(bayes_rule.margin_is_the_largest, using=[margin_at_most_one])


test_bayes_error_at_a_point = prove(bayes_rule.bayes_error_at_a_point)


@prove(margin_bounds_distance, using=[mean_by_points, excess_over_bayes])
def test_margin_bounds_distance(proof):
    apart, _ = by_points(proof, distance(mu, phi, bayes(mu)))
    proof.pointwise(h * apart <= Sum(x, regret(phi)(x)), x)
    proof.conclude([proof.use(excess_over_bayes)])


test_agrees_on_the_support = prove(agrees_on_the_support)


@prove(
    bayes_rule.massart_gives_bernstein,
    using=[agrees_on_the_support, margin_bounds_distance, margin_at_most_one],
)
def test_massart_gives_bernstein(proof):
    twin, _ = proof.obtain(g, is_bayes(F(g)))
    proof.use(agrees_on_the_support, phi=F(twin))
    proof.pointwise(risk(mu, F(twin)) == risk(mu, bayes(mu)), {z: mu})
    proof.have(excess(F(best)) <= 0, name="f* has the Bayes risk")
    apart = distance(mu, F(f), F(best))
    detour = distance(mu, F(f), bayes(mu)) + distance(mu, F(best), bayes(mu))
    proof.pointwise(apart <= detour, {z: mu})
    for each in (f, best):
        proof.use(margin_bounds_distance, phi=F(each))
    over_best = risk(mu, F(f)) - risk(mu, F(best))
    each = proof.have(apart <= 1 / h * over_best ** term(1))
    proof.conclude([proof.for_all(f, each), proof.use(margin_at_most_one)])
