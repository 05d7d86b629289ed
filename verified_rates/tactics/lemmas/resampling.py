"""Samples S: B → A with independent draws from laws(i), and drawing some of them afresh.

For an i.i.d. sample give `function(i, mu)` as the laws: `use` then speaks of `iid(mu, I)`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from verified_rates.kernel import Theorem, arithmetic, extensionality, specialise, unfolding
from verified_rates.logic import (
    Bool,
    E,
    Function,
    Pair,
    Product,
    Real,
    Sum,
    Term,
    expectation,
    forall,
    function,
    iid,
    implies,
    independent,
    is_distribution,
    mean,
    pair,
    replaced,
    size,
    variable,
    variables,
    where,
)
from verified_rates.tactics.lemmas import expectations, products, samples, sums
from verified_rates.tactics.lemmas.expectations import mu
from verified_rates.tactics.lemmas.schemas import (
    A,
    B,
    law,
    lemma,
    rewritten,
    same_function,
    with_one_more,
    x,
)
from verified_rates.tactics.lemmas.scripted import scripted
from verified_rates.tactics.saturation import deduce

if TYPE_CHECKING:
    from verified_rates.tactics.proof import Proof

i, j = variables("i j", B)
S, T = variables("S T", Function(B, A))
laws, table = variables("laws table", Function(B, A, Real))
f, F = variable("f", Function(S.sort, Real)), variable("F", Function(S.sort, A, Real))
fresh = variable("fresh", Function(B, Bool))
_are_laws = forall(j, is_distribution(laws(j)))
_changed = replaced(S, i, x)


def mass_of(law: Term, sample: Term) -> Theorem:
    """The probability of a sample under `independent` or `stepwise` draws, as a product."""
    unfolded = unfolding(law)
    pointwise = extensionality(*unfolded.conclusion.args)
    return specialise(arithmetic(pointwise.conclusion.args[1], [unfolded, pointwise]), sample)


@lemma(mu, i)
def identical() -> Theorem:
    """Independent draws from one law are i.i.d. The last argument only gives the sort."""
    same, chance = independent(function(j, mu)), iid(mu, B)(S)
    return rewritten(S, same(S), chance, mass_of(same, S), unfolding(chance))


@lemma(laws, table)
def independent_factors() -> Theorem:
    """E_S Π_i table(i, S(i)) = Π_i E_{laws(i)} table(i)"""
    weights, factors = function(i, laws(i, S(i))), function(i, table(i, S(i)))
    joint, chance = E({S: laws}, Product(i, factors(i))), independent(laws)(S)
    merging = [mass_of(independent(laws), S), law("product_of_products", weights, factors)]
    facts = [
        unfolding(joint),
        rewritten(
            S, chance * Product(i, factors(i)), Product(i, weights(i) * factors(i)), *merging
        ),
        law("distributivity", function([i, x], laws(i, x) * table(i, x))),
        same_function(i, unfolding(expectation(laws(i), table(i)))),
    ]
    return deduce(joint == Product(i, expectation(laws(i), table(i))), facts)


@scripted(
    laws,
    given=[_are_laws],
    then=forall(S, independent(laws)(S) >= 0) & (Sum(S, independent(laws)(S)) == 1),
)
def masses(proof: Proof) -> list[Theorem]:
    """Each of the laws is a distribution → the masses of `independent(laws)` are those of one"""
    chance, weights = mass_of(independent(laws), S), function(i, laws(i, S(i)))
    signs = proof.have(forall(i, weights(i) >= 0))
    signs = proof.have(
        independent(laws)(S) >= 0, [signs, chance, products.monotone(weights, weights)]
    )
    ones = proof.same_function(i, Sum(x, laws(i, x)), 1)
    facts = [same_function(S, chance), law("distributivity", laws), ones, products.of_ones(i)]
    return [proof.for_all(S, signs), proof.have(Sum(S, independent(laws)(S)) == 1, only=facts)]


@scripted(S, i, x, then=replaced(_changed, i, S(i)) == S)
def put_back(proof: Proof) -> list[Theorem]:
    """Replacing a draw, and then putting it back, gives the same sample."""
    return [proof.alike(replaced(_changed, i, S(i)), S)]


@scripted(F, i, then=Sum([S, x], F(_changed, S(i))) == Sum([S, x], F(S, x)))
def exchanged_in_a_sum(proof: Proof) -> list[Theorem]:
    """Σ_S Σ_x F(S with x at i, S(i)) = Σ_S Σ_x F(S, x)"""
    p = variable("p", Pair(S.sort, A))
    swap = function(p, pair(replaced(p.first, i, p.second), p.first(i)))
    value = function(p, F(p.first, p.second))
    twice = proof.have(swap(swap(p)) == p, [put_back(p.first, i, p.second)])
    moved = proof.use(sums.reindexed(swap, swap, value), only=[proof.for_all(p, twice)])
    return [moved, sums.over_pairs(value), sums.over_pairs(function(p, value(swap(p))))]


_both = {S: laws, x: laws(i)}


@scripted(laws, i, F, then=E(_both, F(_changed, S(i))) == E(_both, F(S, x)))
def exchanged(proof: Proof) -> list[Theorem]:
    """The draw at i and a fresh one can be swapped: E F(S with x at i, S(i)) = E F(S, x)."""
    chance = independent(laws)
    cross = [(S, laws(i, x)), (_changed, laws(i, S(i)))]
    factors = [(function(j, laws(j, U(j))), function(j, where(j == i, w, 1))) for U, w in cross]
    one, other = (Product(j, a(j) * b(j)) for a, b in factors)
    facts = [proof.alike(one, other)]
    facts += [law("product_of_products", *each) for each in factors]
    facts += [law("product_of_one_factor", function(j, w), i) for _, w in cross]
    facts += [mass_of(chance, U) for U, _ in cross]
    weighted = function([S, x], chance(S) * laws(i, x) * F(S, x))
    balance = proof.have(chance(S) * laws(i, x) == chance(_changed) * laws(i, S(i)), only=facts)
    shown = [exchanged_in_a_sum(weighted, i)]
    for value, summand in (F(S, x), weighted(S, x)), (F(_changed, S(i)), weighted(_changed, S(i))):
        row = proof.pointwise(
            chance(S) * Sum(x, laws(i, x) * value) == Sum(x, summand), x, [balance]
        )
        inner = E({x: laws(i)}, value)
        rows = proof.same_function(
            S, chance(S) * inner, Sum(x, summand), [row, proof.unfold(inner)]
        )
        shown.append(
            proof.have(
                E(_both, value) == Sum([S, x], summand), only=[rows, proof.unfold(E(_both, value))]
            )
        )
    return shown


@scripted(laws, i, f, given=[_are_laws], then=E(_both, f(_changed)) == E({S: laws}, f(S)))
def resampled(proof: Proof) -> list[Theorem]:
    """Drawing position i afresh keeps the law: E_S E_x f(S with x at i) = E f."""
    unused = proof.pointwise(E({x: laws(i)}, f(S)) == f(S), {x: laws(i)})
    return [exchanged(laws, i, function([S, x], f(S))), same_function(S, unused)]


def spliced(members: Term, inside: Term, outside: Term) -> Term:
    """The sample that follows `inside` on a set of positions, and `outside` elsewhere."""
    return function(lambda position: where(members(position), inside(position), outside(position)))


def averaged(laws: Term, members: Term, f: Term) -> Term:
    """S ↦ the mean of f, when the draws of S at these positions are made afresh."""
    sort = f.sort.parts[0]
    return function(sort, lambda S: E(independent(laws), lambda T: f(spliced(members, T, S))))


_more = with_one_more(fresh, i)
_so_far = averaged(laws, fresh, f)


@scripted(
    laws,
    f,
    given=[_are_laws],
    then=(averaged(laws, function(j, False), f) == f)
    & (averaged(laws, function(j, True), f) == function(S, E({T: laws}, f(T)))),
)
def averaged_at_extremes(proof: Proof) -> list[Theorem]:
    """Averaged over no position f is itself, and over all it is its mean."""
    none, every = (averaged(laws, function(j, side), f)(S) for side in (False, True))
    constant = proof.use(expectations.constant(independent(laws), f(S)))
    itself = proof.same_function(
        S, none, f(S), only=[proof.alike(none, E({T: laws}, f(S))), constant]
    )
    return [itself, same_function(S, proof.alike(every, E({T: laws}, f(T))))]


@scripted(
    laws,
    fresh,
    i,
    f,
    S,
    given=[_are_laws, ~fresh(i)],
    then=(averaged(laws, _more, f)(S) == E({x: laws(i)}, _so_far(_changed)))
    & (
        averaged(laws, _more, f)(S)
        == averaged(laws, fresh, function(S, E({x: laws(i)}, f(_changed))))(S)
    ),
)
def averaged_with_one_more(proof: Proof) -> list[Theorem]:
    """One more position can be averaged after the others, or before them."""
    draws, value = {T: laws, x: laws(i)}, function(T, f(spliced(_more, T, S)))
    again = E(draws, value(replaced(T, i, x)))
    forms = spliced(fresh, T, _changed), replaced(spliced(fresh, T, S), i, x)
    same = [proof.alike(again, E(draws, f(form))) for form in forms]
    order = expectations.swapped(independent(laws), laws(i), function([x, T], f(forms[0])))
    return [proof.have(proof.goal, only=[proof.use(resampled(laws, i, value)), *same, order])]


@scripted(laws, fresh, f, given=[_are_laws], then=E({S: laws}, _so_far(S)) == E({S: laws}, f(S)))
def resampled_on(proof: Proof) -> list[Theorem]:
    """Drawing any set of positions afresh keeps the law: E averaged(laws, fresh, f) = E f."""
    with proof.assuming(~fresh(i)):
        grown = E({S: laws}, averaged(laws, _more, f)(S))
        each = proof.use(averaged_with_one_more(laws, fresh, i, f, S))
        step = proof.pointwise(grown == E(_both, _so_far(_changed)), {S: laws}, only=[each])
    facts = [step, proof.use(resampled(laws, i, _so_far)), proof.use(averaged_at_extremes(laws, f))]
    return [proof.instance(proof.induction(fresh, i, proof.goal, facts), fresh)]


_value = variable("value", Function(A, Real))


@scripted(
    laws,
    i,
    _value,
    given=[_are_laws],
    then=E({S: laws}, _value(S(i))) == expectation(laws(i), _value),
)
def one_draw(proof: Proof) -> list[Theorem]:
    """Each of the laws is a distribution → E_S value(S(i)) = E_{laws(i)} value"""
    centre = expectation(laws(i), _value)
    same = proof.alike(E(_both, _value(_changed(i))), E({S: laws}, centre))
    fixed = proof.use(expectations.constant(independent(laws), centre))
    return [proof.use(resampled(laws, i, function(S, _value(S(i))))), same, fixed]


_level, _cost = variable("level", Function(f.sort, Real)), variable("cost", Function(B, Real))
_step = _level(_so_far) <= _level(averaged(laws, _more, f)) + _cost(i)


@scripted(
    laws,
    f,
    _level,
    _cost,
    given=[_are_laws, forall([fresh, i], implies(~fresh(i), _step))],
    then=_level(f) <= _level(function(S, E({T: laws}, f(T)))) + Sum(i, _cost(i)),
)
def position_by_position(proof: Proof) -> list[Theorem]:
    """Averaging over one more position i lowers a level by at most cost(i), whichever came before
    → level(f) ≤ level(the constant E f) + Σ cost"""
    step = proof.instance(proof.have(forall([fresh, i], implies(~fresh(i), _step))), fresh, i)
    ends = [proof.use(averaged_at_extremes(laws, f)), products.sum_at_extremes(_cost)]
    so_far = _level(f) <= _level(_so_far) + Sum(j, where(fresh(j), _cost(j), 0))
    always = proof.induction(
        fresh, i, so_far, [step, products.sum_with_one_more(fresh, i, _cost), *ends]
    )
    return [proof.have(proof.goal, only=[proof.instance(always, function(j, True)), *ends])]


@scripted(
    table,
    S,
    i,
    x,
    then=Sum(j, table(j, _changed(j))) == Sum(j, table(j, S(j))) + table(i, x) - table(i, S(i)),
)
def sum_with_one_replaced(proof: Proof) -> list[Theorem]:
    """Replacing the draw at i by x changes Σ_j table(j, S(j)) by table(i, x) − table(i, S(i))."""
    change = function(j, table(j, x) - table(j, S(j)))
    split = proof.left() == Sum(j, table(j, S(j))) + Sum(j, where(j == i, change(j), 0))
    return [proof.pointwise(split, j), law("sum_of_one_term", change, i)]


@scripted(
    _value,
    S,
    i,
    x,
    then=mean(_changed, _value) == mean(S, _value) + (_value(x) - _value(S(i))) / size(B),
)
def mean_with_one_replaced(proof: Proof) -> list[Theorem]:
    """Replacing the draw at i by x changes a sample mean by (value(x) − value(S(i)))/n."""
    totals = [samples.total(each, _value) for each in (S, _changed)]
    return [*totals, sum_with_one_replaced(function(j, _value), S, i, x)]
