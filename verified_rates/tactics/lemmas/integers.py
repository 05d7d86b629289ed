"""Integers, floors, factorials and binomial coefficients.

Steps know the first of these lemmas by themselves, so those are derived without steps.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from verified_rates.kernel import (
    Theorem,
    arithmetic,
    assume,
    choice,
    discharge,
    specialise,
    unfolding,
)
from verified_rates.logic import (
    Bool,
    Function,
    Real,
    Sum,
    Term,
    all_of,
    binomial,
    choose,
    exists,
    factorial,
    floor,
    forall,
    function,
    implies,
    indicator,
    is_integer,
    is_natural,
    rank,
    reals,
    term,
    variable,
    variables,
    where,
)
from verified_rates.logic.whole_numbers import multiplies_up_to
from verified_rates.tactics.inference import discharged, for_all
from verified_rates.tactics.lemmas import products, rounds, schemas
from verified_rates.tactics.lemmas.schemas import a, b, c, f, law, lemma, subset, x, y
from verified_rates.tactics.lemmas.scripted import scripted
from verified_rates.tactics.saturation import deduce

if TYPE_CHECKING:
    from verified_rates.tactics.proof import Proof

j, k, n = reals("j k n")
_holds, _condition = variable("holds", Function(Real, Bool)), variable("condition", Bool)
_inductive = _holds(0) & forall(k, implies((k >= 0) & _holds(k), _holds(k + 1)))


def _has_every_property(number: Term, *facts: Theorem) -> Theorem:
    """⊢ is_integer(number), where the facts show that |number| has any inductive property."""
    each = deduce(implies(_inductive, _holds(abs(number))), facts)
    return arithmetic(is_integer(number), [for_all([_holds], each), unfolding(is_integer(number))])


@lemma(_holds, a)
def _has() -> Theorem:
    every = forall(_holds, implies(_inductive, _holds(abs(a))))
    return specialise(arithmetic(every, [assume(is_integer(a)), unfolding(is_integer(a))]), _holds)


@lemma(a, b)
def _neighbour() -> Theorem:
    related = is_integer(a) & ((abs(b) == abs(a)) | (abs(b) == abs(a) + 1))
    known = assume(related)
    onward = discharge(
        _inductive, specialise(arithmetic(_inductive.args[1], [assume(_inductive)]), abs(a))
    )
    return discharge(related, _has_every_property(b, known, _has(_holds, a), onward))


def _by_induction(name: Term, statement: Term, number: Term, *facts: Theorem) -> Theorem:
    """⊢ is_integer(number) → the statement at |number|. Facts may mention the name."""
    holds = function(name, statement)
    step = for_all([name], deduce(implies((name >= 0) & statement, holds(name + 1)), facts))
    shown = [_has(holds, number), step, deduce(holds(0), [_has_every_property(term(0)), *facts])]
    return arithmetic(implies(is_integer(number), holds(abs(number))), shown)


@lemma(a)
def _before() -> Theorem:
    statement = is_integer(k) & ((k == 0) | ((k >= 1) & is_integer(k - 1)))
    return _by_induction(k, statement, a, _neighbour(k, k + 1))


@lemma(a)
def not_a_fraction() -> Theorem:
    """a is an integer → a = 0 or |a| ≥ 1"""
    return arithmetic(implies(is_integer(a), (a == 0) | (abs(a) >= 1)), [_before(a)])


@lemma(a, b)
def _within_one() -> Theorem:
    near = is_integer(a) & ((abs(b - a) == 1) | (b == a) | (b == -a))
    facts = [_before(a), _neighbour(a, b), _neighbour(abs(a) - 1, b)]
    return arithmetic(implies(near, is_integer(b)), facts)


@lemma()
def units() -> Theorem:
    """−1, 0 and 1 are integers."""
    facts = [_has_every_property(term(0)), _within_one(0, 1), _within_one(0, -1)]
    return arithmetic(all_of(*map(is_integer, (-1, 0, 1))), facts)


@lemma(a, b, c)
def _sum_is() -> Theorem:
    both = is_integer(a + k) & is_integer(a - k)
    steps = [
        _within_one(a + k, a + (k + 1)),
        _within_one(a - k, a - (k + 1)),
        assume(is_integer(a)),
    ]
    facts = [discharged(_by_induction(k, both, b, *steps))]
    return deduce(implies(all_of(is_integer(a), is_integer(b), c == a + b), is_integer(c)), facts)


@lemma(a, b)
def added() -> Theorem:
    """a and b are integers → so is a + b"""
    return arithmetic(
        implies(is_integer(a) & is_integer(b), is_integer(a + b)), [_sum_is(a, b, a + b)]
    )


@lemma(a, b)
def multiplied() -> Theorem:
    """a and b are integers → so is a·b"""
    step = [_sum_is(a * k, a, a * (k + 1)), assume(is_integer(a))]
    facts = [
        discharged(_by_induction(k, is_integer(a * k), b, *step)),
        _within_one(a * abs(b), a * b),
    ]
    return arithmetic(implies(is_integer(a) & is_integer(b), is_integer(a * b)), facts)


@lemma(a, b, c)
def with_a_digit() -> Theorem:
    """a and b are integers, and c = 2a + b → so is c"""
    statement = implies(all_of(is_integer(a), is_integer(b), c == 2 * a + b), is_integer(c))
    return arithmetic(statement, [added(a, a), _sum_is(a + a, b, c)])


@lemma(_condition, a, b)
def either() -> Theorem:
    """A branch is an integer when the side that it takes is one."""
    return deduce(
        is_integer(where(_condition, a, b)) == where(_condition, is_integer(a), is_integer(b)), []
    )


@lemma(a, b)
def apart() -> Theorem:
    """Integers are 0, 1 or at least 2 apart, and of two numbers 1 apart both or none are one."""
    gap = implies(is_integer(a) & is_integer(b), (a == b) | (abs(a - b) == 1) | (abs(a - b) >= 2))
    same = implies((a == b) | (abs(a - b) == 1), is_integer(a) == is_integer(b))
    facts = [
        _within_one(b, -b),
        _sum_is(a, -b, a - b),
        _before(a - b),
        not_a_fraction(abs(a - b) - 1),
    ]
    return arithmetic(gap & same, [*facts, _within_one(a, b), _within_one(b, a)])


@lemma(f)
def summed() -> Theorem:
    """Each f(x) is an integer → so is Σ f"""
    so_far, each = Sum(x, where(subset(x), f(x), 0)), assume(forall(x, is_integer(f(x))))
    ends = [products.sum_at_extremes(f), units()]
    facts = [
        *ends,
        products.sum_with_one_more(subset, y, f),
        added(so_far, f(y)),
        specialise(each, y),
    ]
    always = schemas.induction(subset, y, is_integer(so_far), lambda goal: deduce(goal, facts))
    return deduce(is_integer(Sum(x, f(x))), [specialise(always, function(x, True)), *ends])


@lemma(y)
def of_rank() -> Theorem:
    """rank(y) is an integer."""
    earlier = function(x, indicator(x < y))
    each = for_all([x], deduce(is_integer(earlier(x)), [units()]))
    return deduce(is_integer(rank(y)), [rounds.counted(y), summed(earlier), each])


@lemma(_holds, n)
def induction() -> Theorem:
    """holds(0), and holds(k) → holds(k + 1) for natural k → holds(n) for natural n"""
    given = [
        assume(_holds(0)),
        assume(forall(j, implies(is_natural(j) & _holds(j), _holds(j + 1)))),
    ]
    facts = [given[0], specialise(given[1], k), _within_one(k, k + 1)]
    shown = discharged(_by_induction(k, is_integer(k) & _holds(k), n, *facts))
    premises = all_of(*(each.conclusion for each in given), is_natural(n))
    return deduce(implies(premises, _holds(n)), [shown])


@lemma(a)
def floor_bounds() -> Theorem:
    """⌊a⌋ is an integer, and ⌊a⌋ ≤ a < ⌊a⌋ + 1"""
    fits = function(k, is_integer(k) & (k <= a) & (a < k + 1))
    found = fits(choose(k, fits(k)))
    within = is_integer(k) & implies((-k <= a) & (a < k), found)
    steps = [
        choice(fits, k),
        choice(fits, -(k + 1)),
        _within_one(k, k + 1),
        _within_one(k + 1, -(k + 1)),
    ]
    covered = for_all([j], _by_induction(k, within, j, *steps))
    closed = for_all(
        [k], arithmetic(implies(is_integer(k), is_integer(k + 1)), [_within_one(k, k + 1)])
    )
    beyond = arithmetic(
        exists(k, is_integer(k) & (k > abs(a))),
        [law("archimedes", function(k, is_integer(k)), abs(a)), closed, units()],
    )
    return deduce(fits(floor(a)), [deduce(found, [covered, beyond]), unfolding(floor(a))])


_path, _other = variables("path other", Function(Real, Real))


def _chosen(top: Term) -> Term:
    return choose(_path, multiplies_up_to(_path, top))


@scripted(n, given=[is_natural(n)], then=multiplies_up_to(_chosen(n), n))
def _multiplies(proof: Proof) -> list[Theorem]:
    start = proof.exhibit(_path, multiplies_up_to(_path, 0), function(j, 1))
    with proof.assuming(is_natural(k)), proof.assuming(multiplies_up_to(_path, k), some=[_path]):
        longer = function(j, where(j == k + 1, (k + 1) * _path(k), _path(j)))
        step = proof.exhibit(_path, multiplies_up_to(_path, k + 1), longer)
    always = proof.induction_on_naturals(
        k, exists(_path, multiplies_up_to(_path, k)), [start, step]
    )
    return [proof.obtain(_path, multiplies_up_to(_path, n), [proof.instance(always, n)])[1]]


@scripted(
    _path,
    _other,
    n,
    given=[is_natural(n), multiplies_up_to(_path, n), multiplies_up_to(_other, n + 1)],
    then=all_of(
        _other(n + 1) == (n + 1) * _path(n), _path(n) >= 1, is_integer(_path(n)), _path(0) == 1
    ),
)
def _agree(proof: Proof) -> list[Theorem]:
    same = implies(k <= n, all_of(_path(k) == _other(k), _path(k) >= 1, is_integer(_path(k))))
    always = proof.induction_on_naturals(k, same, [multiplied(k + 1, _path(k))])
    return [proof.instance(always, n)]


def _of_factorials(statement: Term) -> Theorem:
    facts = [
        _multiplies(n),
        _multiplies(n + 1),
        _agree(_chosen(n), _chosen(n + 1), n),
        _within_one(n, n + 1),
    ]
    known = arithmetic(
        implies(is_natural(n), _agree(_chosen(n), _chosen(n + 1), n).conclusion.args[1]), facts
    )
    values = [
        arithmetic(
            implies(is_natural(top), factorial(top) == _chosen(top)(top)),
            [unfolding(factorial(top)), law("inverse", indicator(is_natural(top)))],
        )
        for top in (n, n + 1)
    ]
    return deduce(implies(is_natural(n), statement), [known, *values, facts[-1]])


@lemma(n)
def factorial_is_positive() -> Theorem:
    """n is natural → n! is an integer, n! ≥ 1, and 0! = 1"""
    return _of_factorials(
        all_of(is_integer(factorial(n)), factorial(n) >= 1, implies(n == 0, factorial(n) == 1))
    )


@lemma(n)
def next_factorial() -> Theorem:
    """n is natural → (n + 1)! = (n + 1)·n!"""
    return _of_factorials(factorial(n + 1) == (n + 1) * factorial(n))


@scripted(n, given=[is_natural(n)], then=binomial(n, 0) == 1)
def choosing_none(proof: Proof) -> list[Theorem]:
    """n is natural → C(n, 0) = 1"""
    return [proof.unfold(binomial(n, 0))]


@scripted(
    n,
    k,
    given=[is_natural(n), is_natural(k)],
    then=(k + 1) * binomial(n, k + 1) == (n - k) * binomial(n, k),
)
def choosing_one_more(proof: Proof) -> list[Theorem]:
    """n and k are natural → (k + 1)·C(n, k + 1) = (n − k)·C(n, k)"""
    unfolded = [proof.unfold(binomial(n, each)) for each in (k, k + 1)]
    rest, sign = n - (k + 1), proof.have((k >= 0) & ((k >= n) | (k + 1 <= n)))
    with proof.assuming(k + 1 <= n) as room:
        parts = [factorial(each) for each in (k, k + 1, rest, n - k)]
        steps = [proof.use(next_factorial(each)) for each in (k, rest)]
        known = proof.have(
            all_of(
                parts[0] >= 1,
                parts[2] >= 1,
                parts[1] == (k + 1) * parts[0],
                parts[3] == (n - k) * parts[2],
            ),
            steps,
        )
        ratio = proof.have(
            (k + 1) * (factorial(n) / (parts[1] * parts[2]))
            == (n - k) * (factorial(n) / (parts[0] * parts[3])),
            only=[known, room, sign],
        )
    return [arithmetic(proof.goal, [*unfolded, discharge(k + 1 <= n, ratio), sign])]
