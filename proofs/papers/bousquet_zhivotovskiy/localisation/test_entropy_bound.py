"""(43), from Massart's lemma over the patterns that Sauer's lemma counts."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Sum,
    all_of,
    count,
    empirical,
    exists,
    exp,
    function,
    implies,
    larger,
    log,
    mean,
    pair,
    reals,
    sqrt,
    term,
    where,
)
from verified_rates.proofs.combinatorics.labellings import few_points_are_seen
from verified_rates.proofs.papers.bousquet_zhivotovskiy.localisation.local_diameter import (
    diameter_is_real,
    square,
    widest,
)
from verified_rates.tactics.lemmas import analysis, samples
from verified_rates.tactics.lemmas.schemas import rewritten
from verified_rates.theory.combinatorics.counting import (
    cardinality,
    image_is_no_larger,
    labels,
    points,
)
from verified_rates.theory.combinatorics.shattering import d, growth, growth_is_polynomial, traces
from verified_rates.theory.complexity.rademacher import massart
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.complexity.symmetrisation import signed_total, signing
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation import local_averages
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.local_averages import (
    W,
    capacity,
    entropy_bound_given_the_points,
    few_patterns,
    mean_diameter,
    on_the_sample,
    sampled_points,
    spread,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.star_hull import (
    end,
    log_ratio,
    loss,
    shrunk,
)
from verified_rates.theory.setting import F, S, best, f, g, i, mu, n, x, z

a, b, r = reals("a b r")


@prove(few_patterns, using=[growth_is_polynomial, image_is_no_larger])
def test_few_patterns(proof):
    size_or_d = larger(n, d)
    few_points_are_seen(proof, S(i).first)
    most = growth(F, size_or_d)
    candidate = where(cardinality(points) <= size_or_d, traces(F, points), 0)
    proof.instance(proof.below_maximum(candidate, points), A=sampled_points)
    among = proof.have(traces(F, sampled_points) <= most, [proof.unfold(most)])
    sauer = proof.use(growth_is_polynomial, m=size_or_d)
    exponent = d * (1 + log(size_or_d / d))
    ratio = proof.have(log(size_or_d / d) <= log_ratio)
    room = proof.have(log(2) + exponent <= capacity**2 / 2, [ratio])
    doubled = analysis.exp_product(log(2), exponent, capacity**2 / 2)
    proof.conclude(only=[among, sauer, room, doubled])


def representatives(proof):
    """For each pattern on the sample, the least shrunk function that has it, and its dominance."""
    pattern = function([f, x], sampled_points(x) & F(f, x))
    alike = function(f, labels == pattern(f))
    factor = function(f, shrunk)
    with proof.assuming(exists(f, alike(f))):
        leader, leads = proof.highest(alike, factor)
    vector = function(labels, function(f, on_the_sample)(leader))
    own, leading = function(labels, leader)(pattern(f)), proof.instance(leads, B=pattern(f))
    same, _ = (
        proof.have(each, [leading]) for each in (pattern(f) == pattern(own), shrunk <= factor(own))
    )
    proof.have(F(own, S(i).first) == F(f, S(i).first), [same])
    plain = signed_sum(sigma, function(i, loss(S(i))))
    totals = [signed_sum(sigma, each) for each in (on_the_sample, vector(pattern(f)))]
    for total, each in zip(totals, (f, own), strict=True):
        proof.pointwise(total == factor(each) * plain, i)
    proof.have(shrunk >= 0, [proof.unfold(shrunk)])
    proof.have(implies((a >= 0) & (a <= b), abs(a * r) <= abs(b * r)))
    dominates = proof.have(abs(totals[0]) <= abs(totals[1]))
    return pattern, leader, vector, dominates


@prove(entropy_bound_given_the_points, using=[massart, few_patterns])
def test_entropy_bound_given_the_points(proof):
    diameter_is_real(proof)
    pattern, leader, vector, _ = representatives(proof)
    kept = function(labels, exists(f, labels == pattern(f)))
    radius = sqrt(n) * sqrt(widest) + 1
    from_zero = function(g, spread)(best)
    proof.pointwise(mean(S, square) == from_zero, {z: empirical(S)})
    proof.instance(proof.below_maximum(spread, [f, g]), g=best)
    norm = proof.have(Sum(i, on_the_sample(i) ** 2) <= radius**2, [samples.total(S, square)])
    proof.exhibit(g, pattern(f) == pattern(g), f)
    positive = proof.have(implies(b >= 0, sqrt(n) * sqrt(b) + 1 > 0))
    proof.for_all(labels, proof.instance(norm, f=leader))
    proof.exhibit(labels, kept(labels), pattern(f))
    proof.use(positive, b=widest)
    facts = [proof.use(few_patterns), proof.unfold(traces(F, sampled_points))]
    proof.have(2 * count(labels, kept(labels)) <= exp(capacity**2 / 2), facts)
    bound = proof.use(massart, vectors=vector, kept=kept, u=radius, r=capacity)
    candidate = where(kept(labels), abs(signed_sum(sigma, vector(labels))), 0)
    proof.instance(proof.below_maximum(candidate, labels), B=pattern(f))
    each = proof.have(abs(signed_sum(sigma, on_the_sample)) <= Max(labels, candidate))
    proof.pointwise(
        proof.left() <= proof.left(bound),
        {sigma: fair},
        [proof.maximised(each, f)],
        name="One function for each pattern is enough",
    )
    proof.conclude()


@prove(local_averages.entropy_bound, using=[entropy_bound_given_the_points, signing])
def test_entropy_bound(proof):
    diameter_is_real(proof)
    payoff = function(W, Max(f, abs(signed_total(W, end))))
    drawn = function(i, pair(S(i), sigma(i) == term(True)))
    proof.pointwise(signed_total(drawn, end) == signed_sum(sigma, on_the_sample), i)
    given_points = proof.use(entropy_bound_given_the_points)
    top = Max(f, abs(signed_sum(sigma, on_the_sample)))
    rows = proof.same_function(
        f, abs(signed_total(drawn, end)), abs(signed_sum(sigma, on_the_sample))
    )
    proof.pointwise(
        E({S: mu, sigma: fair}, payoff(drawn)) <= capacity * (sqrt(n) * mean_diameter + 1),
        {S: mu},
        [given_points, rewritten(sigma, payoff(drawn), top, rows)],
    )
    proof.use(signing, mu=mu, keep=function(z, True), payoff=payoff)
    proof.conclude()


@prove(local_averages.entropy_is_bounded)
def test_entropy_is_bounded(proof):
    width, scale = local_averages.width, sqrt(n / d)
    entropy, relative = 1 - log(width), scale * width
    logarithms = [analysis.log_of_product(scale, scale), analysis.log_of_product(scale, width)]
    proof.have(entropy <= log_ratio / 2 + 1 - log(relative), logarithms)
    with proof.assuming(r > 0):
        tangent = proof.have(r * (1 - log(r)) <= 1)
    (c,) = reals("c")
    with proof.assuming(all_of(a >= 0, b >= 1, r > 0, a <= b / 2 + c, r * c <= 1)):
        rooted = proof.have(r * sqrt(a) <= (r + 1) * sqrt(b))
    proof.use(tangent, r=relative)
    values = {"a": entropy, "b": log_ratio, "c": 1 - log(relative), "r": relative}
    scaled = proof.use(rooted, **values)
    roots = [analysis.root_of_product(d, each) for each in (entropy, log_ratio, n / d)]
    proof.conclude([scaled, *roots])
