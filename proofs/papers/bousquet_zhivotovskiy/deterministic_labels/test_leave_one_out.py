"""Section 5.5's leave-one-out argument."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Product,
    Sum,
    count,
    forall,
    function,
    iid,
    implies,
    indicator,
    size,
    variable,
    where,
)
from verified_rates.tactics.lemmas import products
from verified_rates.tactics.lemmas.schemas import law, same_function
from verified_rates.theory.combinatorics import counting
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.diameter import (
    disagreements_le_diameter,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import (
    leave_one_out as claims,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.leave_one_out import (
    J,
    W,
    i,
    j,
    m,
    payoff,
    place,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.memorising import w
from verified_rates.theory.probability.point_masses import chance_of_one_example
from verified_rates.theory.setting import F, I, S, f, k, mu, x, z

own = variable("own", I)


@prove(
    claims.leave_one_out_bound, using=[counting.injection_bounds_count, disagreements_le_diameter]
)
def test_leave_one_out_bound(proof):
    disagree = function(x, F(k, x) != F(f, x))
    alone = forall(j, (W(j).first != W(i).first) | (j == i))
    charged = function(i, alone & disagree(W(i).first))
    errors, rival_errors = proof.left(), count(i, F(f, W(i).first) != W(i).second)
    proof.pointwise(
        errors <= count(i, charged(i)) + rival_errors, i, name="an error is f's, or at a lone point"
    )
    point = function(i, W(i).first)
    proof.use(counting.injection_bounds_count, A=charged, targets=disagree, u=point)
    proof.conclude([proof.use(disagreements_le_diameter, f=k, g=f)])


@prove(claims.errors_are_at_most_the_ones)
def test_errors_are_at_most_the_ones(proof):
    proof.conclude([proof.pointwise(part, i) for part in proof.parts()])


# What the example w must be at position j, if W is to show S at the listed positions and z at i.
allowed = function([j, w], implies(j == i, w == z) & forall(m, implies(place(m) == j, w == S(m))))
here = function(j, where(j == i, mu(z), 1))
listed = function([j, m], where(j == place(m), mu(S(m)), 1))


def chance_at_one_position(proof):
    chance, from_listed = Pr({w: mu}, allowed(j, w)), Product(m, listed(j, m))
    statement = chance == here(j) * from_listed

    def is_only(example):
        same = proof.pointwise(chance == Pr({w: mu}, w == example), {w: mu})
        return [same, proof.use(chance_of_one_example, z=example)]

    with proof.assuming(place(own) == j, some=[own]):
        alone = proof.same_function(m, listed(j, m), where(m == own, mu(S(m)), 1))
        factor = law("product_of_one_factor", function(m, mu(S(m))), own)
        proof.have(statement, [*is_only(S(own)), alone, factor])
    with proof.assuming(forall(m, place(m) != j)):
        with proof.assuming(j == i):
            at_i = proof.have(chance == mu(z), is_only(z))
        with proof.assuming(j != i):
            free = proof.pointwise(chance == 1, {w: mu})
        ones = [proof.same_function(m, listed(j, m), 1), products.of_ones(m)]
        proof.have(statement, [at_i, free, *ones])
    return proof.same_function(j, *proof.sides(statement))


@prove(claims.held_out_draw_is_fresh, using=[counting.independent_events, chance_of_one_example])
def test_held_out_draw_is_fresh(proof):
    shows, weight = forall(j, allowed(j, W(j))), iid(mu, I)(S)
    each_listed = law("product_of_one_factor", function(j, mu(S(m))), place(m))
    proof.have(
        Pr({W: mu}, shows) == mu(z) * weight,
        [
            proof.use(counting.independent_events, nu=mu, allowed=allowed),
            chance_at_one_position(proof),
            law("product_of_products", here, function(j, Product(m, listed(j, m)))),
            law("product_of_one_factor", function(j, mu(z)), i),
            products.swapped(listed),
            same_function(m, each_listed),
            proof.unfold(weight),
        ],
        name="The law of the listed draws",
    )
    seen = claims.subsample(place)
    proof.have(shows == (S == seen) & (z == W(i)), only=[])
    cell, row = payoff(S, z) * indicator(shows), where(S == seen, payoff(S, W(i)), 0)
    proof.same_function(z, cell, where(z == W(i), row, 0))
    facts = [law("sum_of_one_term", function(z, row), W(i))]
    rows = proof.same_function(S, Sum(z, cell), row, facts)
    one_row = law("sum_of_one_term", function(S, payoff(S, W(i))), seen)
    held_out, fresh = proof.sides()
    by_cells = Sum([S, z], payoff(S, z) * Pr({W: mu}, shows))
    split = proof.pointwise(held_out == by_cells, {W: mu}, [rows, one_row])
    inner = E({z: mu}, payoff(S, z))
    over_z = proof.pointwise(
        Sum(z, payoff(S, z) * Pr({W: mu}, shows)) == weight * Sum(z, mu(z) * payoff(S, z)), z
    )
    over_samples = proof.same_function(S, proof.left(over_z), weight * inner, [proof.unfold(inner)])
    proof.conclude([split, over_samples, proof.unfold(fresh)])


@prove(claims.mean_leave_one_out_error, using=[claims.held_out_draw_is_fresh])
def test_mean_leave_one_out_error(proof):
    loss = function([S, z], indicator(claims.learner(S, z.first) != z.second))
    proof.use(claims.held_out_draw_is_fresh, place=claims.others(i), payoff=loss)
    error, mean_risk = proof.sides()
    total = Sum(i, Pr({W: mu}, claims.learner_errs))
    proof.pointwise(size(J) * error == total, {W: mu})
    proof.pointwise(total == size(J) * mean_risk, i)
    proof.conclude()
