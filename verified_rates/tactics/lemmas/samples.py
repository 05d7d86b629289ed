"""Independent samples S: B → A, and their empirical distributions."""

from verified_rates.kernel import (
    Theorem,
    arithmetic,
    assume,
    extensionality,
    generalise,
    modus_ponens,
    specialise,
    unfolding,
)
from verified_rates.logic import (
    E,
    Function,
    Pr,
    Product,
    Real,
    Sum,
    empirical,
    expectation,
    forall,
    function,
    iid,
    implies,
    indicator,
    is_distribution,
    mean,
    size,
    variable,
    where,
)
from verified_rates.tactics.inference import discharged
from verified_rates.tactics.lemmas import analysis, expectations, products, sums
from verified_rates.tactics.lemmas.expectations import mu
from verified_rates.tactics.lemmas.schemas import (
    A,
    B,
    f,
    law,
    lemma,
    rewritten,
    same_function,
    subset,
    w,
    x,
    z,
)
from verified_rates.tactics.saturation import deduce

S = variable("S", Function(B, A))
_table = variable("table", Function(B, A, Real))
_n = size(B)
_chance = iid(mu, B)(S)


@lemma(mu, _table)
def independent_factors() -> Theorem:
    """E_S Π_i table(i, S(i)) = Π_i E table(i)"""
    weights, factors = function(z, mu(S(z))), function(z, _table(z, S(z)))
    joint = E({S: mu}, Product(z, factors(z)))
    merged = Product(z, weights(z) * factors(z))
    merging = [unfolding(_chance), law("product_of_products", weights, factors)]
    facts = [
        unfolding(joint),
        rewritten(S, _chance * Product(z, factors(z)), merged, *merging),
        law("distributivity", function([z, x], mu(x) * _table(z, x))),
        same_function(z, unfolding(expectation(mu, _table(z)))),
    ]
    return deduce(joint == Product(z, expectation(mu, _table(z))), facts)


@lemma(mu, _table)
def product_at_most_one() -> Theorem:
    """each E table(i) is in [0, 1] → E_S Π_i table(i, S(i)) ≤ 1"""
    means = function(z, expectation(mu, _table(z)))
    small = products.monotone(means, function(z, 1))
    joint = E({S: mu}, Product(z, _table(z, S(z))))
    statement = implies(forall(z, (means(z) >= 0) & (means(z) <= 1)), joint <= 1)
    return deduce(statement, [independent_factors(mu, _table), small, products.of_ones(z)])


@lemma(mu, z)
def iid_is_a_distribution() -> Theorem:
    """mu is a distribution → so is iid(mu). The second argument only gives the positions' sort."""
    masses = modus_ponens(expectations.masses(mu), assume(is_distribution(mu)))
    weights = function(z, mu(S(z)))
    signs = deduce(_chance >= 0, [masses, unfolding(_chance), products.monotone(weights, weights)])
    facts = [
        same_function(S, unfolding(_chance)),
        law("distributivity", function([z, x], mu(x))),
        rewritten(z, Sum(x, mu(x)), 1, masses),
        products.of_ones(z),
        generalise(S, signs),
        unfolding(is_distribution(iid(mu, B))),
    ]
    return deduce(is_distribution(iid(mu, B)), facts)


@lemma(mu, S)
def support() -> Theorem:
    """mu is a distribution ∧ S has positive probability → ∀i. mu(S(i)) > 0"""
    facts = [
        assume(is_distribution(mu) & (_chance > 0)),
        expectations.masses(mu),
        unfolding(_chance),
        products.zero_exactly_with_a_factor(function(z, mu(S(z)))),
    ]
    return deduce(forall(z, mu(S(z)) > 0), facts)


@lemma(mu, w, f)
def one_draw() -> Theorem:
    """mu is a distribution → E_S f(S(i)) = E f"""
    table = function([z, x], where(z == w, f(x), 1))
    cases = [
        rewritten(x, table(z, x), value, assume(case))
        for case, value in ((z == w, f(x)), (z != w, 1))
    ]
    each = deduce(
        expectation(mu, table(z)) == where(z == w, expectation(mu, f), 1),
        [*map(discharged, cases), expectations.constant(mu, 1), assume(is_distribution(mu))],
    )
    facts = [
        independent_factors(mu, table),
        same_function(z, each),
        law("product_of_one_factor", function(z, expectation(mu, f)), w),
        same_function(S, law("product_of_one_factor", function(z, f(S(z))), w)),
    ]
    return deduce(E({S: mu}, f(S(w))) == expectation(mu, f), facts)


@lemma(S, x)
def frequency() -> Theorem:
    """empirical(S)(x) = #{i: S(i) = x} / n"""
    unfolded = unfolding(empirical(S))
    pointwise = extensionality(*unfolded.conclusion.args)
    return specialise(arithmetic(pointwise.conclusion.args[1], [unfolded, pointwise]), x)


@lemma(S, f)
def total() -> Theorem:
    """Σ_i f(S(i)) = n·mean(S, f)"""
    hit = indicator(S(z) == x)
    cell = function([z, x], f(x) * hit)
    counted = [
        frequency(S, x),
        sums.scaled(f(x), function(z, hit)),
        sums.size_at_least_one(z),
        analysis.reciprocal(_n),
    ]
    weighted = function(x, empirical(S)(x) * f(x))
    facts = [
        rewritten(z, f(S(z)), Sum(x, cell(z, x)), sums.one_term(cell(z), S(z))),
        law("fubini", cell),
        rewritten(x, Sum(z, cell(z, x)), _n * weighted(x), *counted),
        sums.scaled(_n, weighted),
        unfolding(mean(S, f)),
    ]
    return deduce(Sum(z, f(S(z))) == _n * mean(S, f), facts)


@lemma(S)
def empirical_is_a_distribution() -> Theorem:
    """empirical(S) is a distribution"""
    sizes = [sums.size_at_least_one(z), analysis.reciprocal(_n)]
    counts = sums.nonnegative(function(z, indicator(S(z) == x)))
    signs = deduce(empirical(S)(x) >= 0, [frequency(S, x), counts, *sizes])
    ones = function(x, 1)
    facts = [
        total(S, ones),
        unfolding(mean(S, ones)),
        rewritten(x, empirical(S)(x) * 1, empirical(S)(x)),
        generalise(x, signs),
        unfolding(is_distribution(empirical(S))),
    ]
    return deduce(is_distribution(empirical(S)), [*facts, sizes[0]])


@lemma(mu, subset, w)
def never_drawn() -> Theorem:
    """mu is a distribution → Pr_S(Pr_{empirical(S)}(subset) = 0) = (1 − Pr(subset))ⁿ.

    The last argument only gives the positions' sort.
    """
    valid, chance = assume(is_distribution(mu)), Pr({x: mu}, subset(x))
    inside, outside = function(x, indicator(subset(x))), function(x, indicator(~subset(x)))
    hits, misses = function(z, inside(S(z))), function(z, outside(S(z)))
    never = indicator(mean(S, inside) == 0)
    counted = [total(S, inside), sums.size_at_least_one(z)]
    with_a_hit = deduce(
        implies(subset(S(z)), never == Product(z, misses(z))),
        [*counted, sums.above_each_term(hits), products.zero_exactly_with_a_factor(misses)],
    )
    none = assume(forall(z, ~subset(S(z))))
    constants = [rewritten(z, hits(z), 0, none), rewritten(z, misses(z), 1, none)]
    with_none = deduce(
        never == Product(z, misses(z)),
        [*counted, *constants, sums.constant(z, 0), products.of_ones(z)],
    )
    complement = [
        expectations.added(mu, inside, outside),
        rewritten(x, inside(x) + outside(x), 1),
        expectations.constant(mu, 1),
    ]
    cases = [generalise(z, with_a_hit), discharged(with_none)]
    facts = [
        rewritten(S, never, Product(z, misses(z)), *cases),
        independent_factors(mu, function(z, outside)),
        rewritten(z, expectation(mu, outside), 1 - chance, valid, *complement),
        products.constant(z, 1 - chance),
        expectations.probability_range(mu, subset),
    ]
    return deduce(E({S: mu}, never) == (1 - chance) ** _n, [valid, *facts])
