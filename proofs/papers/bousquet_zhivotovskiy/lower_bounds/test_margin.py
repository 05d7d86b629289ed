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
    proof.pointwise(remaining + Sum(x, alone(x)) == rare, x)
    one_fewer = proof.have((remaining == d - 1) & (remaining >= 1), [sums.one_term(alone, anchor)])
    valid = proof.use(spread_is_a_distribution, A=others, p=cube_mass)
    index, _ = realiser(proof, F, points, sigma)
    realised = proof.exhibit(f, realises(masses, f), index)
    values = {"P_X": masses, "A": others, "B": others, "d": remaining}
    return values, [margin, one_fewer, valid, proof.for_all(sigma, realised)]


def log_of_a_square(proof):
    with proof.assuming((t > 0) & (r == t**2)):
        proof.use(analysis.log_of_product(t, t))
        return proof.have(log(r) == 2 * log(t))


def sparse_setting(proof):
    """The values at which (19) uses Assouad's lemma, and the facts that they meet."""
    masses, margin = spread(points, anchor, sparse_mass), large_margin(proof)
    ratio = n * h**2 / d
    root = sqrt(ratio)
    proof.use(log_of_a_square(proof), r=ratio, t=root)
    factor = larger(1, (1 - h**2) * log_term / 2)
    with proof.assuming(
        (t >= 1) & (t <= r) & (p <= 2 * d * r) & (d >= 1) & (r**2 * d == n * h**2)
    ) as given:
        room = proof.have((t / (4 * n * h**2) >= 0) & (p * (t / (4 * n * h**2)) <= 1), only=[given])
    proof.use(room, t=factor, r=root, p=rare)
    valid = proof.use(spread_is_a_distribution, p=sparse_mass)
    with proof.assuming(is_sparse(points, d, sigma)):
        index, _ = proof.obtain(f, F(f) == sigma)
        realised = proof.have(exists(f, realises(masses, f)), [proof.have(realises(masses, index))])
    values = {"P_X": masses, "A": points, "B": labels, "d": d}
    return values, [margin, valid, proof.for_all(sigma, realised)]


def conclude_massart(proof, family, values, facts):
    masses = values.pop("P_X")
    proof.use(prior_is_sparse, **values)
    valid = proof.have(is_distribution(family.laws(sigma)), [proof.use(labelled_risk, P_X=masses)])
    with proof.assuming(family.prior(sigma) > 0):
        sparse = proof.have(is_sparse(values["A"], values["d"], sigma))
        massart = proof.use(members_are_massart, only=[sparse, *facts], P_X=masses)
    proof.conclude([proof.for_all(sigma, valid), proof.for_all(sigma, massart)])


@prove(claims.cube_is_massart, using=MEMBERS)
def test_cube_is_massart(proof):
    conclude_massart(proof, claims.cube, *cube_setting(proof))


@prove(claims.margin_lower_bound, using=BOUND)
def test_margin_lower_bound(proof):
    values, _ = cube_setting(proof)
    proof.use(assouad, p=cube_mass, **values)
    proof.conclude()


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
    long = proof.have((against >= 3) & (ratio >= 1) & (ratio <= against * against))
    squared = proof.use(analysis.log_of_product(against, against), [long])
    odds = proof.have(log_term <= 2 * log(against), [long, squared], name="the odds are long")
    doubt = proof.have(few_draws(sparse_mass, d / rare), only=[odds, margin])
    bound = proof.use(assouad, [*facts, sizes, doubt], p=sparse_mass, **values)
    both = proof.have(3 * larger(1, (1 - h**2) * log_term / 2) >= 1 + (1 - h) * log_term, [margin])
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
