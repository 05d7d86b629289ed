"""Image laws."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    count,
    expectation,
    function,
    indicator,
    is_distribution,
    variable,
)
from verified_rates.tactics.lemmas import (
    samples,
    sums,
)
from verified_rates.theory.complexity.symmetrisation import merging
from verified_rates.theory.probability import S, Z, i, mu, z
from verified_rates.theory.probability.images import (
    image_law,
    mapped,
    mapped_sample_is_a_sample,
    mean_under_the_image,
    payoff,
    samples_stay_in_the_support,
    through,
    u,
    value,
)

image, y, T = image_law(mu, through), variable("y", Z), variable("T", S.sort)


@prove(mean_under_the_image)
def test_mean_under_the_image(proof):
    mass = proof.have(image(u) == Pr({z: mu}, through(z) == u), only=[proof.unfold(image)])
    picked = sums.one_term(function(u, value(u) * indicator(through(z) == u)), through(z))
    spread = Sum(u, value(u) * Pr({z: mu}, through(z) == u))
    facts = [proof.pointwise(spread == E({z: mu}, value(through(z))), {z: mu}, only=[picked])]
    facts.append(proof.pointwise(Sum(u, image(u) * value(u)) == spread, u, only=[mass]))
    moved = proof.have(Sum(u, image(u) * value(u)) == E({z: mu}, value(through(z))), only=facts)
    ones = [
        proof.instance(moved, value=function(u, 1)),
        proof.pointwise(Sum(u, image(u) * 1) == Sum(u, image(u)), u, only=[]),
    ]
    total = proof.have(Sum(u, image(u)) == 1, [*ones, proof.pointwise(E({z: mu}, 1) == 1, {z: mu})])
    signs = proof.for_all(u, proof.have(image(u) >= 0, [mass]))
    proof.conclude(
        only=[
            total,
            signs,
            moved,
            proof.unfold(is_distribution(image)),
            proof.unfold(expectation(image, value)),
        ]
    )


@prove(mapped_sample_is_a_sample, using=[merging])
def test_mapped_sample_is_a_sample(proof):
    twice = Pr({z: mu, y: mu}, through(z) == u)
    once = proof.pointwise(twice == Pr({z: mu}, through(z) == u), {z: mu, y: mu})
    same = proof.same_function(u, twice, image(u), only=[once, proof.unfold(image)])
    seen = payoff(mapped(through, S))
    unused = proof.pointwise(E({S: mu, T: mu}, seen) == E({S: mu}, seen), {S: mu, T: mu})
    proof.conclude(
        only=[
            proof.use(merging, nu=mu, merge=function([z, y], through(z)), payoff=payoff),
            same,
            unused,
        ]
    )


@prove(samples_stay_in_the_support)
def test_samples_stay_in_the_support(proof):
    with proof.assuming(mu(z) <= 0):
        never = proof.pointwise(count(i, S(i) == z) == 0, i, [proof.use(samples.support(mu, S))])
    proof.conclude([never, samples.frequency(S, z)])
