"""The memorising learner's worst case, and its tail."""

from verified_rates import prove
from verified_rates.logic import (
    Pr,
    Real,
    Sum,
    all_of,
    count,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    log,
    variable,
)
from verified_rates.proofs.lower_bounds.labels import at_both_labels, total_by_points
from verified_rates.tactics.lemmas import analysis, products, samples, sums
from verified_rates.theory.combinatorics import counting
from verified_rates.theory.combinatorics.counting import cardinality, is_subset, labels
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.diameter import (
    disagreements_le_diameter,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import (
    memorising as claims,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.memorising import (
    D,
    errs,
    spare,
)
from verified_rates.theory.setting import (
    F,
    S,
    best,
    delta,
    disagreement,
    epsilon,
    has_margin,
    i,
    k,
    minimises_risk,
    mu,
    n,
    risk,
    x,
    z,
)

apart = disagreement(F(k), F(best))
q = claims.worst_mass(D)
rest = 1 - cardinality(apart) * q


def hardest_is_deterministic(proof, masses, ranges):
    signs = proof.have(mu(z) >= 0, [masses, ranges])
    whole = q * cardinality(apart) + rest * count(x, x == spare)
    proof.have(
        Sum(z, mu(z)) == 1,
        [
            total_by_points(proof, mu(z), whole, masses),
            sums.one_term(function(x, indicator(x == spare)), spare),
        ],
        name="the masses sum to 1",
    )
    proof.unfold(is_distribution(mu))
    law = proof.have(is_distribution(mu), [proof.for_all(z, signs)])
    at_both_labels(proof, masses)
    at_both_labels(proof, signs)
    return law, proof.have(has_margin(mu, 1))


def once_for_each_disagreement(proof, costly):
    """A cost of t on each costly example adds up to t for each point of disagreement."""
    cost, t = variable("cost", mu.sort), variable("t", Real)
    with proof.assuming(forall(z, cost(z) == t * indicator(costly))) as each:
        return total_by_points(proof, cost(z), t * cardinality(apart), proof.instance(each, z))


@prove(claims.sharp_bound_is_attained, using=[claims.mean_risk_of_memorising])
def test_sharp_bound_is_attained(proof):
    distant, _, is_hardest = map(proof.have, proof.claim.given)
    ranges = proof.have(all_of(q > 0, rest >= 0, ~apart(spare) | (rest == 0)))
    masses = proof.rewrite(
        proof.unfold(claims.hardest(F(k), F(best), spare, q)(z)), is_hardest, back=True
    )
    law, _ = hardest_is_deterministic(proof, masses, ranges)
    perfect = proof.pointwise(risk(mu, F(best)) == 0, {z: mu}, [law, masses])
    proof.have(minimises_risk(mu, F, best))
    costly, share = errs(F(k)) & ~errs(F(best)), q * (1 - q) ** n
    weighted = mu(z) * (indicator(errs(F(k))) * (1 - mu(z)) ** n)
    cases = implies(costly, mu(z) == q) & implies(errs(F(best)), mu(z) == 0)
    cell = proof.have(weighted == share * indicator(costly), [proof.have(cases)])
    mean_risk = proof.use(claims.mean_risk_of_memorising, phi=F(k))
    facts = [mean_risk, proof.unfold(proof.right(mean_risk)), perfect, distant]
    total = once_for_each_disagreement(proof, costly)
    facts.append(proof.use(total, [cell], cost=function(z, weighted), t=share))
    proof.have(
        claims.mean_excess(F(k), F(best)) == claims.sharp_bound(D),
        facts,
        name="each disagreement costs q(1 − q)ⁿ",
    )
    proof.conclude()


def heavy_and_unseen(level):
    unseen = forall(i, ~labels(S(i).first))
    return all_of(is_subset(labels, apart), Pr({z: mu}, labels(z.first)) > level, unseen)


def heavy_sets_are_seen(proof):
    """A set of mass above ε goes unseen with probability at most exp(−nε)."""
    inside, outside = (Pr({z: mu}, side) for side in (labels(z.first), ~labels(z.first)))
    unseen = Pr({S: mu}, forall(i, ~labels(S(i).first)))
    with proof.assuming(inside > epsilon):
        proof.pointwise(inside + outside == 1, {z: mu})
        factors = products.monotone(function(i, outside), function(i, exp(-epsilon)))
        proof.have(
            unseen <= exp(-n * epsilon),
            [
                proof.use(
                    counting.independent_events, nu=mu, allowed=function([i, z], ~labels(z.first))
                ),
                proof.use(factors),
                products.exp_of_sum(function(i, -epsilon)),
                sums.constant(i, -epsilon),
            ],
        )
    counted = indicator(is_subset(labels, apart) & (inside > epsilon))
    chance = Pr({S: mu}, heavy_and_unseen(epsilon))
    proof.pointwise(chance <= counted * unseen, {S: mu})
    summed = Sum(labels, chance) <= exp(-n * epsilon) * counting.subsets(apart)
    return proof.pointwise(summed, labels, name="heavy sets are seen")


@prove(
    claims.memorising_tail,
    using=[
        claims.labels_are_deterministic,
        counting.independent_events,
        counting.number_of_subsets,
        disagreements_le_diameter,
    ],
)
def test_memorising_tail(proof):
    missed = function(x, apart(x) & ~exists(i, S(i).first == x))
    excess = claims.excess_of_memorising
    with proof.assuming(forall(i, mu(S(i)) > 0)):
        one_label = proof.instance(proof.use(claims.labels_are_deterministic), z, S(i))
        proof.pointwise(
            excess <= Pr({z: mu}, missed(z.first)),
            {z: mu},
            [proof.for_all(i, one_label)],
            name="only unseen disagreements cost",
        )
        with proof.assuming(excess > epsilon):
            proof.exhibit(labels, heavy_and_unseen(epsilon), missed)
    some_set = exists(labels, heavy_and_unseen(epsilon))
    facts = [samples.support(mu, S)]
    proof.pointwise(Pr({S: mu}, excess > epsilon) <= Pr({S: mu}, some_set), {S: mu}, facts)
    proof.union_bound({S: mu}, some_set, [(labels, heavy_and_unseen(epsilon))])
    tail = proof.have(
        Pr({S: mu}, excess > epsilon) <= exp(-n * epsilon) * counting.subsets(apart),
        [heavy_sets_are_seen(proof)],
    )
    level = (D * log(2) + log(1 / delta)) / n
    exponents = -n * level, cardinality(apart) * log(2)
    proof.use(disagreements_le_diameter, f=k, g=best)
    proof.have(log(delta) == -log(1 / delta))
    small = proof.have(exponents[0] + exponents[1] <= log(delta))
    sizes = proof.use(counting.number_of_subsets, A=apart)
    proof.conclude(
        [
            proof.instance(tail, epsilon=level),
            sizes,
            small,
            analysis.exp_product(*exponents, log(delta)),
        ]
    )


@prove(
    claims.memorising_with_high_probability,
    using=[claims.memorising_tail, disagreements_le_diameter],
)
def test_memorising_with_high_probability(proof):
    proof.have(D >= 0, [proof.use(disagreements_le_diameter)])
    proof.conclude([proof.rarer_than(proof.use(claims.memorising_tail))])
