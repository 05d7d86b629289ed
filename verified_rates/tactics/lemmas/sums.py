"""Finite sums. `f` and `g` are functions from a finite sort to the reals."""

from verified_rates.kernel import Theorem, arithmetic, assume, generalise, modus_ponens, specialise
from verified_rates.logic import (
    Bool,
    Function,
    Pair,
    Real,
    Sum,
    all_of,
    forall,
    function,
    implies,
    pair,
    size,
    variable,
    where,
)
from verified_rates.tactics.lemmas.schemas import (
    A,
    B,
    c,
    f,
    g,
    law,
    lemma,
    rewritten,
    same_function,
    x,
    y,
    z,
)
from verified_rates.tactics.saturation import deduce

_bit = variable("bit", Bool)
_on_bits = variable("f", Function(Bool, Real))
_couple = variable("couple", Pair(A, B))
_on_pairs = variable("f", Function(Pair(A, B), Real))
_other = variable("f", Function(B, Real))
_there, _back = variable("there", Function(A, B)), variable("back", Function(B, A))


@lemma(f, g)
def added() -> Theorem:
    """Σ (f + g) = Σ f + Σ g"""
    facts = [law("sum_linear", 1, f, g), rewritten(x, 1 * f(x) + g(x), f(x) + g(x))]
    return deduce(Sum(x, f(x) + g(x)) == Sum(x, f(x)) + Sum(x, g(x)), facts)


@lemma(c, f)
def scaled() -> Theorem:
    """Σ c·f = c·Σ f"""
    facts = [law("sum_linear", c, f, f), added(function(x, c * f(x)), f)]
    return arithmetic(Sum(x, c * f(x)) == c * Sum(x, f(x)), facts)


@lemma(x, c)
def constant() -> Theorem:
    """Σ_x c = c·n. The first argument only gives the sort."""
    facts = [scaled(c, function(x, 1)), rewritten(x, c * 1, c)]
    return deduce(Sum(x, c) == c * size(A), facts)


@lemma(f)
def nonnegative() -> Theorem:
    """f ≥ 0 → Σ f ≥ 0"""
    facts = [law("sum_monotone", function(x, 0), f), constant(x, 0)]
    return arithmetic(implies(forall(x, f(x) >= 0), Sum(x, f(x)) >= 0), facts)


@lemma(f)
def nonpositive() -> Theorem:
    """f ≤ 0 → Σ f ≤ 0"""
    facts = [law("sum_monotone", f, function(x, 0)), constant(x, 0)]
    return arithmetic(implies(forall(x, f(x) <= 0), Sum(x, f(x)) <= 0), facts)


@lemma(f)
def above_each_term() -> Theorem:
    """f ≥ 0 → ∀y. f(y) ≤ Σ f"""
    facts = [
        assume(forall(x, f(x) >= 0)),
        law("sum_monotone", function(x, where(x == y, f(x), 0)), f),
        law("sum_of_one_term", f, y),
    ]
    return generalise(y, deduce(f(y) <= Sum(x, f(x)), facts))


@lemma(x)
def size_at_least_one() -> Theorem:
    """n ≥ 1. The argument only gives the sort."""
    ones = function(x, 1)
    everywhere = generalise(x, arithmetic(ones(x) >= 0))
    return specialise(modus_ponens(above_each_term(ones), everywhere), x)


@lemma(f, y)
def one_term() -> Theorem:
    """f is 0 except at y → Σ f = f(y)"""
    elsewhere = assume(forall(x, implies(x != y, f(x) == 0)))
    facts = [law("sum_of_one_term", f, y), rewritten(x, f(x), where(x == y, f(x), 0), elsewhere)]
    return deduce(Sum(x, f(x)) == f(y), facts)


@lemma(_on_bits)
def over_booleans() -> Theorem:
    """Σ_b f(b) = f(true) + f(false)"""
    parts = [function(_bit, where(_bit == value, _on_bits(_bit), 0)) for value in (True, False)]
    facts = [
        rewritten(_bit, _on_bits(_bit), parts[0](_bit) + parts[1](_bit)),
        added(*parts),
        *(law("sum_of_one_term", _on_bits, value) for value in (True, False)),
    ]
    return deduce(Sum(_bit, _on_bits(_bit)) == _on_bits(True) + _on_bits(False), facts)


@lemma(_there, f)
def by_fibres() -> Theorem:
    """Σ_x f(x) = Σ_z Σ_x (f(x) if there(x) = z else 0)"""
    cell = function([x, z], where(_there(x) == z, f(x), 0))
    row = deduce(f(x) == Sum(z, cell(x, z)), [one_term(cell(x), _there(x))])
    facts = [same_function(x, row), law("fubini", cell)]
    return deduce(Sum(x, f(x)) == Sum([z, x], cell(x, z)), facts)


@lemma(_there, _back, _other)
def reindexed() -> Theorem:
    """`there` and `back` are inverse to each other → Σ_x f(there(x)) = Σ_z f(z)"""
    inverse = assume(all_of(forall(x, _back(_there(x)) == x), forall(z, _there(_back(z)) == z)))
    moved = function(x, _other(_there(x)))
    fibre = function(x, where(_there(x) == z, moved(x), 0))
    column = deduce(Sum(x, fibre(x)) == _other(z), [one_term(fibre, _back(z)), inverse])
    facts = [by_fibres(_there, moved), same_function(z, column)]
    return deduce(Sum(x, moved(x)) == Sum(z, _other(z)), facts)


@lemma(_on_pairs)
def over_pairs() -> Theorem:
    """Σ_p f(p) = Σ_x Σ_z f(x, z)"""
    cell = function([_couple, z], where((_couple == pair(x, z)), _on_pairs(_couple), 0))
    kept = where(_couple.first == x, _on_pairs(_couple), 0)
    row = deduce(kept == Sum(z, cell(_couple, z)), [one_term(cell(_couple), _couple.second)])
    columns = same_function(z, law("sum_of_one_term", _on_pairs, pair(x, z)))
    fibre = deduce(
        Sum(_couple, kept) == Sum(z, _on_pairs(pair(x, z))),
        [same_function(_couple, row), law("fubini", cell), columns],
    )
    facts = [by_fibres(function(_couple, _couple.first), _on_pairs), same_function(x, fibre)]
    return deduce(Sum(_couple, _on_pairs(_couple)) == Sum([x, z], _on_pairs(pair(x, z))), facts)
