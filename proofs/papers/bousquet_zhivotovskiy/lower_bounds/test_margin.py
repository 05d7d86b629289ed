"""(14) and (19): two choices of the rare points and their mass in Assouad's lemma."""

from verified_rates import prove
from verified_rates.logic import (
    Sum,
    exists,
    forall,
    function,
    implies,
    is_distribution,
    larger,
    log,
    reals,
    sqrt,
    where,
)
from verified_rates.proofs.combinatorics.labellings import realiser
from verified_rates.proofs.lower_bounds.families import conclude_for_every_learner
from verified_rates.tactics.lemmas import analysis, sums
from verified_rates.theory.combinatorics.counting import cardinality, labels, points
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.lower_bounds.assouad import (
    anchor,
    assouad,
    few_draws,
    is_sparse,
    labelled_risk,
    members_are_massart,
    prior_is_sparse,
    rare,
    sigma,
    spread,
    spread_is_a_distribution,
)
from verified_rates.theory.lower_bounds.best_learner import no_learner_beats_the_bayes_risk
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds import margin as claims
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.margin import (
    cube_mass,
    log_term,
    others,
    sparse_mass,
)
from verified_rates.theory.setting import F, f, h, n, p, x

r, t = reals("r t")
MEMBERS = [spread_is_a_distribution, labelled_risk, members_are_massart, prior_is_sparse]
BOUND = [spread_is_a_distribution, assouad]


def large_margin(proof):
    return proof.have((h > 0) & (h <= 1) & (d >= 1) & (n * h**2 >= d))


def realises(masses, index):
    return forall(x, implies(masses(x) > 0, F(index, x) == sigma(x)))


def cube_setting(proof):
    """The values at which (14) uses Assouad's lemma, and the facts that they meet."""
    masses, margin = spread(others, anchor, cube_mass), large_margin(proof)
    remaining = cardinality(others)
    alone = function(x, where(x == anchor, 1, 0))
    split = proof.pointwise(remaining + Sum(x, alone(x)) == rare, x)
    one_fewer = proof.have(
        (remaining == d - 1) & (remaining >= 1), [split, sums.one_term(alone, anchor)]
    )
    fits = proof.have((cube_mass >= 0) & (remaining * cube_mass <= 1), only=[margin, one_fewer])
    valid = proof.use(spread_is_a_distribution, only=[fits], A=others, p=cube_mass)
    index, agrees = realiser(proof, F, points, sigma)
    realised = proof.exhibit(f, realises(masses, f), index, [agrees])
    values = {"P_X": masses, "A": others, "B": others, "d": remaining}
    return values, [margin, one_fewer, valid, proof.for_all(sigma, realised)]


def log_of_a_square(proof):
    with proof.assuming((t > 0) & (r == t**2)) as root:
        halved = proof.use(analysis.log_of_product(t, t), only=[root])
        return proof.have(log(r) == 2 * log(t), only=[halved, root])


def sparse_setting(proof):
    """The values at which (19) uses Assouad's lemma, and the facts that they meet."""
    masses, margin = spread(points, anchor, sparse_mass), large_margin(proof)
    ratio = n * h**2 / d
    root = sqrt(ratio)
    sized = proof.have((root >= 1) & (root**2 == ratio), only=[margin])
    halved = proof.use(log_of_a_square(proof), only=[sized], r=ratio, t=root)
    factor = larger(1, (1 - h**2) * log_term / 2)
    small = proof.have((log_term >= 1) & (log_term <= 2 * root), only=[halved, sized])
    below = proof.have(factor <= root, only=[small, sized])
    few = proof.have(
        rare <= 2 * d * root, only=[proof.have(claims.enough_points[1]), sized, margin]
    )
    with proof.assuming(
        (t >= 1) & (t <= r) & (p <= 2 * d * r) & (d >= 1) & (r**2 * d == n * h**2)
    ) as given:
        room = proof.have((t / (4 * n * h**2) >= 0) & (p * (t / (4 * n * h**2)) <= 1), only=[given])
    fits = proof.use(room, only=[below, few, sized, margin], t=factor, r=root, p=rare)
    valid = proof.use(spread_is_a_distribution, [fits], p=sparse_mass)
    with proof.assuming(is_sparse(points, d, sigma)):
        index, same = proof.obtain(f, F(f) == sigma)
        realised = proof.have(
            exists(f, realises(masses, f)), only=[proof.have(realises(masses, index), only=[same])]
        )
    values = {"P_X": masses, "A": points, "B": labels, "d": d}
    return values, [margin, valid, proof.for_all(sigma, realised)]


def conclude_massart(proof, family, values, facts):
    masses = values.pop("P_X")
    prior = proof.use(prior_is_sparse, facts, **values)
    valid = proof.have(
        is_distribution(family.laws(sigma)), only=[proof.use(labelled_risk, facts, P_X=masses)]
    )
    with proof.assuming(family.prior(sigma) > 0) as possible:
        sparse = proof.have(is_sparse(values["A"], values["d"], sigma), only=[prior, possible])
        massart = proof.use(members_are_massart, only=[sparse, *facts], P_X=masses)
    proof.conclude(only=[prior, proof.for_all(sigma, valid), proof.for_all(sigma, massart)])


@prove(claims.cube_is_massart, using=MEMBERS)
def test_cube_is_massart(proof):
    conclude_massart(proof, claims.cube, *cube_setting(proof))


@prove(claims.margin_lower_bound, using=BOUND)
def test_margin_lower_bound(proof):
    values, facts = cube_setting(proof)
    bound = proof.use(assouad, only=facts, p=cube_mass, **values)
    proof.conclude(only=[bound, *facts[:2]])


@prove(
    claims.every_learner_pays_for_the_margin,
    using=[claims.cube_is_massart, claims.margin_lower_bound, no_learner_beats_the_bayes_risk],
)
def test_every_learner_pays_for_the_margin(proof):
    conclude_for_every_learner(
        proof, claims.cube, claims.margin_lower_bound, proof.use(claims.cube_is_massart)
    )


@prove(claims.few_ones_is_massart, using=MEMBERS)
def test_few_ones_is_massart(proof):
    conclude_massart(proof, claims.few_ones, *sparse_setting(proof))


@prove(claims.logarithmic_lower_bound, using=BOUND)
def test_logarithmic_lower_bound(proof):
    values, facts = sparse_setting(proof)
    margin, ratio, against = facts[0], n * h**2 / d, 3 / (d / rare)
    sizes = proof.have(claims.enough_points[0] & (d <= rare) & (d == cardinality(labels)))
    long = proof.have(
        (against >= 3) & (ratio >= 1) & (ratio <= against * against), only=[sizes, margin]
    )
    squared = proof.use(analysis.log_of_product(against, against), only=[long])
    odds = proof.have(log_term <= 2 * log(against), only=[long, squared], name="the odds are long")
    doubt = proof.have(few_draws(sparse_mass, d / rare), only=[odds, margin])
    bound = proof.use(assouad, only=[*facts, sizes, doubt], p=sparse_mass, **values)
    both = proof.have(
        3 * larger(1, (1 - h**2) * log_term / 2) >= 1 + (1 - h) * log_term, only=[margin]
    )
    proof.conclude(only=[bound, both, margin])


@prove(
    claims.every_learner_pays_the_logarithm,
    using=[
        claims.few_ones_is_massart,
        claims.logarithmic_lower_bound,
        no_learner_beats_the_bayes_risk,
    ],
)
def test_every_learner_pays_the_logarithm(proof):
    conclude_for_every_learner(
        proof,
        claims.few_ones,
        claims.logarithmic_lower_bound,
        proof.use(claims.few_ones_is_massart),
    )
