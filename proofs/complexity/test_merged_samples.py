"""Two independent samples, merged position by position, are one sample."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Product,
    Sum,
    function,
    iid,
    indicator,
    is_distribution,
    pair,
    variable,
)
from verified_rates.logic.probability import sample_probability
from verified_rates.tactics.lemmas import expectations, products, samples, sums
from verified_rates.tactics.lemmas.schemas import same_function
from verified_rates.theory.complexity.signs import coin, fair
from verified_rates.theory.complexity.symmetrisation import (
    T,
    V,
    W,
    couple,
    image,
    keep,
    merge,
    merged,
    merging,
    nu,
    pairing,
    payoff,
    product_is_a_distribution,
    product_law,
    signing,
    signs_are_a_distribution,
    with_signs,
    y,
)
from verified_rates.theory.probability import I, S, i, mu, z


@prove(merging)
def test_merging(proof):
    hit = function([i, z, y], indicator(merge(z, y) == V(i)))
    matches = function(i, hit(i, S(i), T(i)))
    match = Product(i, matches(i))
    proof.same_function(i, indicator(merged(i) == merged(i)), 1)
    facts = [products.zero_exactly_with_a_factor(matches)]
    vanishes = proof.have((V == merged) | (match == 0), facts)
    picked = function(V, payoff(V)(V) * match)
    proof.have(
        payoff(V)(merged) == Sum(V, picked(V)),
        [sums.one_term(picked, merged), proof.for_all(V, vanishes), products.of_ones(i)],
        name="A sum over samples picks out the merged one",
    )
    inner = same_function(S, samples.independent_factors(nu, function([i, y], hit(i, S(i), y))))
    outer = samples.independent_factors(mu, function([i, z], E({y: nu}, hit(i, z, y))))
    proof.have(
        E({S: mu, T: nu}, match) == iid(image, I)(V),
        [inner, outer, proof.unfold(sample_probability(image, V))],
        name="Positions match independently",
    )
    left, right = proof.sides()
    weighted = Sum(V, payoff(V)(V) * E({S: mu, T: nu}, match))
    proof.pointwise(left == weighted, {S: mu, T: nu})
    proof.pointwise(weighted == Sum(V, iid(image, I)(V) * payoff(V)(V)), V)
    proof.conclude([proof.unfold(right)])


@prove(product_is_a_distribution)
def test_product_is_a_distribution(proof):
    joint = product_law(mu, nu)
    rows = proof.have(Sum(y, mu(z) * nu(y)) == mu(z), [sums.scaled(mu(z), nu)])
    proof.have(Sum(couple, joint(couple)) == 1, [sums.over_pairs(joint), same_function(z, rows)])
    proof.conclude([proof.unfold(is_distribution(joint))])


test_signs_are_a_distribution = prove(signs_are_a_distribution, using=[product_is_a_distribution])


@prove(pairing, using=[merging])
def test_pairing(proof):
    first, second = Pr({z: mu}, z == couple.first), Pr({y: nu}, y == couple.second)
    chance = Pr({z: mu, y: nu}, pair(z, y) == couple)
    row = Pr({y: nu}, pair(z, y) == couple) == indicator(z == couple.first) * second
    proof.pointwise(row, {y: nu})
    factors = proof.pointwise(chance == second * first, {z: mu})
    masses = [expectations.point_mass(mu, couple.first), expectations.point_mass(nu, couple.second)]
    proof.same_function(couple, chance, product_law(mu, nu)(couple), [factors, *masses])
    proof.conclude([proof.use(merging, merge=function([z, y], pair(z, y)))])


@prove(signing, using=[merging])
def test_signing(proof):
    target = variable("w", W.sort.parts[1])
    flipped = pair(z, coin == keep(z))
    chance = Pr({z: mu, coin: fair}, flipped == target)
    coins = [expectations.over_booleans(fair, function(coin, indicator(flipped == target)))]
    proof.pointwise(chance == Pr({z: mu}, z == target.first) / 2, {z: mu}, coins)
    facts = [expectations.point_mass(mu, target.first)]
    same = proof.same_function(target, chance, with_signs(mu)(target), facts)
    merges = proof.use(merging, nu=fair, merge=function([z, coin], flipped))
    proof.conclude([merges, same])
