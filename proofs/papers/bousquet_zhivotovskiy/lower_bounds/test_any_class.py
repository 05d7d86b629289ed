"""The twins, laid where two functions differ: a learner there is a learner of the two constants."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    E,
    Function,
    Min,
    Pair,
    Sum,
    exists,
    function,
    implies,
    is_distribution,
    size,
    sqrt,
    variable,
    variables,
    where,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.lower_bounds.carrying import (
    CARRYING,
    is_deterministic_image,
    mean_cost_is_no_less,
    risk_under_the_image,
)
from verified_rates.tactics.lemmas import (
    sums,
)
from verified_rates.theory.combinatorics.counting import (
    Y,
    large_sets_have_room,
    lists_distinct_points,
)
from verified_rates.theory.lower_bounds.assouad import excess_risk
from verified_rates.theory.lower_bounds.best_learner import coins, seed
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds import any_class
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.any_class import (
    Pairs,
    carry,
    laid_out,
    learner,
    mean_cost,
    place,
    some_problem,
    theta,
    twin,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.deterministic import (
    every_learner_is_slow,
    every_learner_is_slow_on_average,
    is_deterministic,
    mean_bias,
    rate,
    twins,
)
from verified_rates.theory.probability.images import mapped
from verified_rates.theory.setting import (
    F,
    I,
    S,
    X,
    contested,
    delta,
    diameter,
    f,
    g,
    hamming,
    k,
    n,
    phi,
    risk,
    x,
)

point, other = variables("point other", Pair(Pairs, Bool))
bit, index, V = (
    variable("bit", Bool),
    variable("index", Pairs),
    variable("S", Function(I, twin.sort)),
)
constants = function([bit, point], bit)
pulled_back = function([phi, point], phi(place(point)) != F(f, place(point)))
twin_learner = function([seed, V], pulled_back(learner(seed, mapped(carry, V))))
ROOM = [large_sets_have_room, *CARRYING]


def carried(proof, claim, bias, cost, least, twin_least, by):
    """From the claim that some twins cost `twin_learner` at least `twin_least`."""
    law, image = twins(bias, theta.first, theta.second), laid_out(bias)
    twin_cost = function([seed, V], cost(excess_risk(law, constants, twin_learner(seed, V))))
    is_hard = is_deterministic(law) & (E({seed: coins, V: law}, twin_cost(seed, V)) >= twin_least)
    image_is_hard = is_deterministic(image) & (mean_cost(image, cost) >= least)
    with proof.assuming(lists_distinct_points(place, contested)) as listed:
        with proof.assuming(is_hard, some=[theta]) as hard:
            valid = [proof.have(is_distribution(law), only=[hard])]
            same = risk_under_the_image(proof, law, carry, phi, pulled_back(phi), valid)
            ends = risk_under_the_image(
                proof, law, carry, F(where(bit, g, f)), constants(bit), [*valid, listed]
            )
            lower = proof.have(
                Min(k, risk(image, F(k))) <= Min(bit, risk(law, constants(bit))),
                only=[proof.for_all(bit, ends)],
            )
            larger_excess = proof.have(
                cost(excess_risk(law, constants, pulled_back(phi)))
                <= cost(excess_risk(image, F, phi)),
                only=[same, lower],
            )
            image_cost = function([seed, S], cost(excess_risk(image, F, learner(seed, S))))
            costly = mean_cost_is_no_less(
                proof,
                law,
                carry,
                twin_cost,
                image_cost,
                proof.instance(larger_excess, phi=learner(seed, mapped(carry, V))),
                valid,
            )
            label = function(
                x,
                exists(
                    point,
                    (place(point) == x) & ((point.second != theta.second(point.first)) != F(f, x)),
                ),
            )
            possible = proof.have(
                implies(law(twin) > 0, carry(twin).second == label(carry(twin).first)),
                only=[proof.unfold(law), listed],
            )
            fixed = is_deterministic_image(proof, law, carry, label, [*valid, possible])
            found = proof.there_is(
                [theta], proof.have(image_is_hard, only=[same, fixed, costly, hard, *by])
            )
        some = proof.use(claim, sorts={X: Pairs}, learner=twin_learner)
        found = proof.have(exists(theta, image_is_hard), only=[some, found])
    doubled = [
        sums.over_pairs(function(point, 1)),
        proof.pointwise(Sum([index, bit], 1) == 2 * Sum(index, 1), index, only=[]),
    ]
    room = proof.use(large_sets_have_room, doubled, sorts={Y: point.sort}, A=contested)
    placed, is_listed = proof.obtain(place, lists_distinct_points(place, contested), [room])
    return proof.have(
        some_problem(bias, cost, least), only=[proof.instance(found, place=placed), is_listed]
    )


@prove(any_class.far_functions_are_slow, using=[every_learner_is_slow, *ROOM])
def test_far_functions_are_slow(proof):
    proof.conclude(
        only=[
            carried(
                proof,
                every_learner_is_slow,
                rate / 3,
                any_class.reaches_the_level,
                delta,
                delta,
                [],
            )
        ]
    )


@prove(any_class.infinite_diameter_lower, using=[every_learner_is_slow_on_average, *ROOM])
def test_infinite_diameter_lower(proof):
    twin_rate = 1 / (16 * sqrt(n)) - n / (2 * size(Pairs))
    lower = proof.have(
        any_class.diameter_rate <= twin_rate,
        [proof.have(n / (2 * size(Pairs)) <= n / (diameter(F) - 1))],
    )
    with proof.assuming(hamming(F(f), F(g)) >= 2 * size(Pairs), some=[f, g]):
        found = proof.there_is(
            [f, g],
            carried(
                proof,
                every_learner_is_slow_on_average,
                mean_bias,
                any_class.itself,
                any_class.diameter_rate,
                twin_rate,
                [lower],
            ),
        )
    proof.conclude(only=[found, proof.have(exists([f, g], hamming(F(f), F(g)) >= 2 * size(Pairs)))])
