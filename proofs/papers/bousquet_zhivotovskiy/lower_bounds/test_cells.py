"""Table 1's lower bounds: Assouad's lemma on a whole cube."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    E,
    Sum,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    size,
    variable,
)
from verified_rates.proofs.combinatorics.labellings import realiser
from verified_rates.proofs.papers.bousquet_zhivotovskiy.lower_bounds.carrying import (
    CARRYING,
    is_deterministic_image,
    mean_cost_is_no_less,
    risk_under_the_image,
)
from verified_rates.theory.combinatorics.counting import cardinality, points
from verified_rates.theory.combinatorics.shattering import d, shatters, vc_dimension
from verified_rates.theory.lower_bounds.assouad import (
    anchor,
    assouad,
    excess_risk,
    is_massart,
    is_sparse,
    labelled,
    labelled_risk,
    members_are_massart,
    prior_is_sparse,
    sigma,
    spread,
    spread_is_a_distribution,
)
from verified_rates.theory.lower_bounds.best_learner import no_learner_beats_the_bayes_risk, seed
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    reading_keeps_the_dimension,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds import cells
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.cells import (
    blind,
    proper_learner,
    reveal,
    revealed,
    revealed_sample,
    slow_rate,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.deterministic import (
    is_deterministic,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.margin import cube_mass
from verified_rates.theory.probability.images import mapped
from verified_rates.theory.setting import F, S, X, f, h, n, phi, psi, risk, x, z

ASSOUAD = [
    assouad,
    labelled_risk,
    members_are_massart,
    prior_is_sparse,
    no_learner_beats_the_bayes_risk,
]


def realises(masses, index):
    return forall(x, implies(masses(x) > 0, F(index, x) == sigma(x)))


def conclude_by_assouad(proof, family, masses, each, facts):
    """The points of A have mass `each`, and the facts are the hypotheses of Assouad's lemma."""
    prior = proof.use(prior_is_sparse, B=points)
    valid = proof.have(
        is_distribution(family.laws(sigma)), only=[proof.use(labelled_risk, facts, P_X=masses)]
    )
    with proof.assuming(family.prior(sigma) > 0) as possible:
        sparse = proof.have(is_sparse(points, d, sigma), only=[prior, possible])
        massart = proof.use(members_are_massart, [sparse, *facts], P_X=masses)
    hard = proof.use(
        no_learner_beats_the_bayes_risk,
        [prior, proof.for_all(sigma, valid)],
        **family._asdict(),
        learner=family.random_learner,
    )
    return [
        hard,
        proof.for_all(sigma, massart),
        proof.use(assouad, facts, P_X=masses, B=points, p=each),
    ]


@prove(cells.margin_lower, using=[*ASSOUAD, spread_is_a_distribution])
def test_margin_lower(proof):
    masses = spread(points, anchor, cube_mass)
    valid = proof.use(spread_is_a_distribution, p=cube_mass)
    with proof.assuming(is_sparse(points, d, sigma)):
        index, same = proof.obtain(f, F(f) == sigma)
        realised = proof.exhibit(f, realises(masses, f), index, [same])
    facts = conclude_by_assouad(
        proof, cells.cube, masses, cube_mass, [valid, proof.for_all(sigma, realised)]
    )
    proof.conclude(
        only=[*facts, proof.have(h * cube_mass * d / 8 == Fraction(1, 32) * d / (n * h))]
    )


@prove(cells.arbitrary_lower, using=ASSOUAD)
def test_arbitrary_lower(proof):
    masses = function(x, indicator(points(x)) / d)
    total = proof.pointwise(Sum(x, masses(x)) == 1 / d * cardinality(points), x, only=[])
    valid = proof.have(is_distribution(masses), [total, proof.unfold(is_distribution(masses))])
    faint = proof.have((h > 0) & (h <= 1) & (4 * n * (1 / d) * h**2 == 1))
    index, agrees = realiser(proof, F, points, sigma)
    realised = proof.exhibit(f, realises(masses, f), index, [agrees])
    facts = conclude_by_assouad(
        proof, cells.even_cube, masses, 1 / d, [valid, faint, proof.for_all(sigma, realised)]
    )
    proof.conclude(only=[*facts, proof.have(h * (1 / d) * d / 8 == slow_rate)])


@prove(cells.proper_lower, using=[cells.arbitrary_lower, reading_keeps_the_dimension, *CARRYING])
def test_proper_lower(proof):
    everything, cube, bit = function(x, True), function(phi, phi), variable("bit", Bool)
    within = proof.pointwise(cardinality(points) <= Sum(x, 1), x, only=[])
    few = proof.have(
        vc_dimension(cube) <= size(X),
        only=[proof.for_all(points, within), proof.unfold(vc_dimension(cube))],
    )
    dimension = proof.use(
        reading_keeps_the_dimension,
        F=cube,
        place=function(z, z.first),
        reading=function([z, bit], bit),
    )
    itself = proof.exhibit(psi, forall(x, implies(True, psi(x) == phi(x))), phi)
    whole = proof.have(
        shatters(cube, everything),
        only=[proof.for_all(phi, itself), proof.unfold(shatters(cube, everything))],
    )
    learner = function([seed, S], proper_learner(seed, mapped(reveal, S)))
    counted = proof.pointwise(cardinality(everything) == size(X), x, only=[])
    hard = proof.use(cells.arbitrary_lower, [whole, counted], F=cube, A=everything, learner=learner)
    hard = proof.rewrite(hard, proof.same_function(x, indicator(True) / d, 1 / d, only=[]))
    law = labelled(function(x, 1 / d), h, sigma)
    cost = function([seed, S], excess_risk(law, cube, learner(seed, S)))
    with proof.assuming(
        is_massart(law, cube) & (E({seed: cells.coins, S: law}, cost(seed, S)) >= slow_rate),
        some=[sigma],
    ) as member:
        valid = [proof.have(is_distribution(law), only=[member])]
        same = risk_under_the_image(proof, law, reveal, blind(phi), phi, valid)
        risks = proof.for_all(
            phi, proof.have(risk(revealed, blind(phi)) == risk(law, phi), only=[same])
        )
        excesses = proof.alike(
            excess_risk(revealed, blind, blind(psi)), excess_risk(law, cube, psi), [risks]
        )
        image_cost = function(
            [seed, revealed_sample],
            excess_risk(revealed, blind, blind(proper_learner(seed, revealed_sample))),
        )
        costly = mean_cost_is_no_less(
            proof,
            law,
            reveal,
            cost,
            image_cost,
            proof.instance(excesses, psi=learner(seed, S)),
            valid,
        )
        fixed = is_deterministic_image(proof, law, reveal, function(z, z.second), valid)
        found = proof.there_is(
            [sigma],
            proof.have(
                is_deterministic(revealed) & (cells.proper_cost >= slow_rate),
                only=[same, fixed, costly, member],
            ),
        )
    proof.conclude(only=[hard, found, few, dimension, proof.have(d == size(X))])
