"""The order of time, on a sort of positions s and t. A real k is a clock, and n the last one."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from verified_rates.kernel import Theorem, arithmetic, unfolding
from verified_rates.logic import (
    Bool,
    Function,
    Max,
    Product,
    Real,
    Sort,
    Sum,
    Term,
    all_of,
    choose,
    count,
    exists,
    forall,
    function,
    implies,
    product_before,
    rank,
    recursion,
    size,
    sum_before,
    term,
    variable,
    variables,
    where,
)
from verified_rates.logic.rounds import general_form, is_strict_order
from verified_rates.tactics.lemmas import extremes, products
from verified_rates.tactics.lemmas.schemas import (
    A,
    Lemma,
    f,
    law,
    lemma,
    rewritten,
    subset,
    with_one_more,
)
from verified_rates.tactics.lemmas.scripted import scripted
from verified_rates.tactics.saturation import deduce

if TYPE_CHECKING:
    from verified_rates.tactics.proof import Proof

r, s, t = variables("r s t", A)
k, n = variable("k", Real), size(A)
_holds, _level = variable("holds", Function(Real, Bool)), variable("g", Function(Real, Real))
_later = variable("later", Function(A, A, Bool))
_order = choose(_later, is_strict_order(_later))


@scripted(t, then=is_strict_order(_order))
def _is_ordered(proof: Proof) -> list[Theorem]:
    def separates(members: Term) -> Term:
        return forall([r, s], implies(members(r) & members(s) & (f(r) == f(s)), r == s))

    with proof.assuming(separates(subset), some=[f]):
        above_all = function(s, where(s == t, Max(r, f(r)) + 1, f(s)))
        grown = proof.exhibit(f, separates(with_one_more(subset, t)), above_all)
    empty = proof.exhibit(f, separates(function(s, False)), f)
    always = proof.induction(subset, t, exists(f, separates(subset)), [empty, grown])
    everything = function(s, True)
    with proof.assuming(separates(everything), some=[f]):
        by_key = proof.exhibit(_later, is_strict_order(_later), function([r, s], f(s) < f(r)))
    some = proof.have(
        exists(_later, is_strict_order(_later)), only=[proof.instance(always, everything), by_key]
    )
    return [proof.obtain(_later, is_strict_order(_later), [some])[1]]


def _earlier(position: Term) -> Term:
    return count(r, _later(position, r))


@scripted(
    _later,
    s,
    t,
    given=[is_strict_order(_later)],
    then=all_of(
        implies(_later(t, s), _earlier(s) + 1 <= _earlier(t)),
        (s == t) == (_later(s, t) == _later(t, s)),
        _earlier(t) >= 0,
        _earlier(t) + 1 <= n,
    ),
)
def _counts_earlier(proof: Proof) -> list[Theorem]:
    once = [law("sum_of_one_term", function(r, 1), each) for each in (s, t)]
    with proof.assuming(_later(t, s)):
        gap = proof.pointwise(_earlier(s) + count(r, r == s) <= _earlier(t), r)
    return [*once, gap, proof.pointwise(_earlier(t) + count(r, r == t) <= n, r)]


def _by_counting(statement: Term, one: Term, other: Term) -> Theorem:
    """Steps know about ranks from the next two lemmas, which therefore take no step."""
    counted = [_counts_earlier(_order, *pair) for pair in ((one, other), (other, one))]
    return deduce(
        statement, [_is_ordered(t), *counted, *(unfolding(rank(x)) for x in (one, other))]
    )


@lemma(t)
def in_range() -> Theorem:
    """0 ≤ rank(t) ≤ n − 1"""
    facts = [_is_ordered(t), _counts_earlier(_order, t, t), unfolding(rank(t))]
    return arithmetic((rank(t) >= 0) & (rank(t) + 1 <= n), facts)


@lemma(s, t)
def apart() -> Theorem:
    """The ranks of different positions differ by at least 1."""
    statement = where(s == t, rank(s) == rank(t), abs(rank(s) - rank(t)) >= 1)
    return _by_counting(statement, s, t)


@lemma(t)
def counted() -> Theorem:
    """rank(t) = #{s: s < t}"""
    same = _by_counting(_order(t, s) == (s < t), s, t)
    terms = rewritten(s, where(_order(t, s), 1, 0), where(s < t, 1, 0), same)
    return deduce(rank(t) == count(s, s < t), [terms, unfolding(rank(t))])


@scripted(f, then=sum_before(s, 0, f(s)) == 0)
def sum_at_start(proof: Proof) -> list[Theorem]:
    """The sum over no rounds is 0."""
    return [proof.pointwise(proof.goal, s)]


@scripted(f, t, then=sum_before(s, rank(t) + 1, f(s)) == sum_before(s, t, f(s)) + f(t))
def sum_after(proof: Proof) -> list[Theorem]:
    """Round t adds f(t) to the sum."""
    split = sum_before(s, rank(t) + 1, f(s)) == sum_before(s, t, f(s)) + Sum(
        s, where(s == t, f(s), 0)
    )
    return [proof.pointwise(split, s), law("sum_of_one_term", f, t)]


@scripted(f, then=sum_before(s, n, f(s)) == Sum(s, f(s)))
def sum_at_end(proof: Proof) -> list[Theorem]:
    """The sum over n rounds is the whole sum."""
    return [proof.pointwise(proof.goal, s)]


@scripted(f, then=product_before(s, 0, f(s)) == 1)
def product_at_start(proof: Proof) -> list[Theorem]:
    """The product over no rounds is 1."""
    return [proof.alike(product_before(s, 0, f(s)), Product(s, 1)), products.of_ones(s)]


@scripted(f, t, then=product_before(s, rank(t) + 1, f(s)) == product_before(s, t, f(s)) * f(t))
def product_after(proof: Proof) -> list[Theorem]:
    """Round t multiplies the product by f(t)."""
    grown = Product(s, where((s < t) | (s == t), f(s), 1))
    same = proof.alike(product_before(s, rank(t) + 1, f(s)), grown)
    return [same, products.product_with_one_more(function(s, s < t), t, f)]


@scripted(f, then=product_before(s, n, f(s)) == Product(s, f(s)))
def product_at_end(proof: Proof) -> list[Theorem]:
    """The product over n rounds is the whole product."""
    return [proof.alike(product_before(s, n, f(s)), Product(s, f(s)))]


_over = count(s, rank(s) < k)


@scripted(t, k, then=(_over == 0) | exists(r, rank(r) + 1 == _over))
def _latest(proof: Proof) -> list[Theorem]:
    with proof.assuming(forall(s, rank(s) >= k)):
        none = proof.pointwise(_over == 0, s)
    with proof.assuming((rank(r) < k) & forall(s, implies(rank(s) < k, s <= r)), some=[r]):
        same = proof.pointwise(_over == sum_before(s, rank(r) + 1, 1), s)
        facts = [same, sum_after(function(s, 1), r), counted(r)]
        some = proof.exhibit(t, rank(t) + 1 == _over, r, facts)
    attained = extremes.attained_on_a_subset(function(s, rank(s) < k), function(s, rank(s)))
    return [none, some, attained]


@scripted(t, then=(rank(t) == 0) | exists(s, rank(s) + 1 == rank(t)))
def previous(proof: Proof) -> list[Theorem]:
    """t is the first round, or comes just after one."""
    return [_latest(t, rank(t)), counted(t)]


@scripted(t, then=exists(s, rank(s) + 1 == n))
def last(proof: Proof) -> list[Theorem]:
    """Some round is the last. The argument only gives the sort."""
    return [_latest(t, n), sum_at_end(function(s, 1))]


@scripted(
    subset,
    given=[forall(t, implies(forall(s, implies(s < t, subset(s))), subset(t)))],
    then=forall(t, subset(t)),
)
def strong_induction(proof: Proof) -> list[Theorem]:
    """What holds at t whenever it holds at all earlier rounds, holds at every round."""
    return [extremes.attained_on_a_subset(function(s, ~subset(s)), function(s, -rank(s)))]


@scripted(
    _holds,
    t,
    given=[_holds(0), forall(s, implies(_holds(rank(s)), _holds(rank(s) + 1)))],
    then=_holds(n) & _holds(rank(t)),
)
def induction(proof: Proof) -> list[Theorem]:
    """What holds at the clock 0 and is kept by each round, holds at n and at rank(t)."""
    with proof.assuming(forall(s, implies(s < r, _holds(rank(s))))):
        step = proof.have(_holds(rank(r)), [previous(r)])
    always = proof.use(
        strong_induction(function(s, _holds(rank(s)))), only=[proof.for_all(r, step)]
    )
    return [always, last(t)]


def _rise(position: Term) -> Term:
    return _level(rank(position) + 1) - _level(rank(position))


@scripted(_level, t, then=Sum(s, _rise(s)) == _level(n) - _level(0))
def telescoping(proof: Proof) -> list[Theorem]:
    """Σ_t (g(rank(t) + 1) − g(rank(t))) = g(n) − g(0). The last argument only gives the sort."""
    return [proof.induction_on_time(k, t, sum_before(s, k, _rise(s)) == _level(k) - _level(0))]


@cache
def _unrolled(form: Sort) -> Lemma:
    start, step = variable("start", form), variable("step", Function(A, form, form))
    path, state = variable("path", Function(Real, form)), variable("state", form)
    states = recursion(state, s, start=start, update=step(s, state))

    def follows(path: Term, at: Term) -> Term:
        return path(rank(at) + 1) == step(at, path(rank(at)))

    def up_to(clock: Term) -> Term:
        return (path(0) == start) & forall(s, implies(rank(s) < clock, follows(path, s)))

    @scripted(start, step, t, then=(states(0) == start) & follows(states, t))
    def unrolled(proof: Proof) -> list[Theorem]:
        at_start = proof.exhibit(path, up_to(term(0)), function(k, start))
        with proof.assuming(up_to(rank(t)), some=[path]):
            longer = function(k, where(k == rank(t) + 1, step(t, path(rank(t))), path(k)))
            grown = proof.exhibit(path, up_to(rank(t) + 1), longer)
        some = proof.induction_on_time(k, t, exists(path, up_to(k)), [at_start, grown])
        whole = (path(0) == start) & forall(s, follows(path, s))
        with proof.assuming(up_to(n), some=[path]):
            to_the_end = proof.exhibit(path, whole, path)
        found = proof.have(exists(path, whole), only=[some, to_the_end])
        unfolded = [proof.unfold(states(clock)) for clock in (0, rank(t), rank(t) + 1)]
        return [proof.obtain(path, whole, [found])[1], *unfolded]

    return unrolled


def unrolled(state: Term, position: Term) -> Theorem:
    """The `recursion` that has this state begins at its start, and `position` makes its update."""
    start, step, _ = state.args
    return _unrolled(general_form(start.sort))(start, step, position)


@scripted(t, then=Sum(s, rank(s)) == n * (n - 1) / 2)
def sum_of_ranks(proof: Proof) -> list[Theorem]:
    """Σ_t rank(t) = n(n − 1)/2. The argument only gives the sort."""
    return [proof.induction_on_time(k, t, sum_before(s, k, rank(s)) == k * (k - 1) / 2)]


@cache
def _agreeing(form: Sort) -> Lemma:
    start, state = variables("start state", form)
    steps = variables("step other", Function(A, form, form))
    one, other = (recursion(state, s, start=start, update=step(s, state)) for step in steps)
    alike_before = forall(s, implies(rank(s) < rank(t), steps[0](s) == steps[1](s)))

    @scripted(start, *steps, t, given=[alike_before], then=one(rank(t)) == other(rank(t)))
    def agreeing(proof: Proof) -> list[Theorem]:
        so_far = proof.induction_on_time(k, r, implies(k <= rank(t), one(k) == other(k)))
        return [proof.instance(so_far, r=t)]

    return agreeing


def agreeing(one: Term, other: Term) -> Theorem:
    """Two recursions from one start, with the same updates before t, have one state at rank(t)."""
    start, step, clock = one.args
    return _agreeing(general_form(start.sort))(start, step, other.args[1], *clock.args)
