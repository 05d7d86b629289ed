"""Ordered time. Every finite sort has an order, so any sort of positions can number rounds.

A *clock* is a real that counts the rounds which are over: 0 at the start, `rank(t)` as round t
begins, `rank(t) + 1` as it ends, and `size(I)` at the end.
"""

from functools import cache
from itertools import count as naturals

from verified_rates.errors import InvalidInput
from verified_rates.logic.definitions import Definition
from verified_rates.logic.notation import (
    Product,
    Sum,
    all_of,
    choose,
    count,
    define,
    forall,
    function,
    implies,
    variables,
    where,
)
from verified_rates.logic.sorts import Bool, Function, Real, Sort, finite_sorts
from verified_rates.logic.terms import Term, TermLike, term, variable

(_I,) = finite_sorts("I")
_r, _s, _t = variables("r s t", _I)
_later = variable("later", Function(_I, _I, Bool))

is_strict_order = define(
    "is_strict_order",
    [_later],
    all_of(
        forall([_s, _t], (_s == _t) == (_later(_s, _t) == _later(_t, _s))),
        forall(_t, ~_later(_t, _t)),
        forall([_r, _s, _t], implies(_later(_r, _s) & _later(_s, _t), _later(_r, _t))),
    ),
    latex=r"#1 \text{ is a strict total order}",
    doc="Of two different elements exactly one is later, and the relation is transitive.",
)
rank = define(
    "rank",
    [_t],
    count(_s, choose(_later, is_strict_order(_later))(_t, _s)),
    opaque=True,
    doc="How many positions come before t, in one fixed order of its sort: 0, …, n − 1.",
)


def clock(moment: TermLike) -> Term:
    """A real as it is, and a position as the number of rounds before it."""
    moment = term(moment)
    return rank(moment) if moment.sort.is_finite else moment


def _before(name: Term, moment: TermLike) -> Term:
    if name in term(moment).free:
        raise InvalidInput(f"{name} runs through the rounds before {moment}: give it another name")
    return rank(name) < clock(moment)


def sum_before(name: Term, moment: TermLike, value: TermLike) -> Term:
    """The sum over the rounds before a position, or over the first `moment` rounds."""
    return Sum(name, where(_before(name, moment), value, 0))


def product_before(name: Term, moment: TermLike, value: TermLike) -> Term:
    """The product over the rounds before a position, or over the first `moment` rounds."""
    return Product(name, where(_before(name, moment), value, 1))


def general_form(sort: Sort) -> Sort:
    """The sort with a new sort variable for each finite part.

    A sort variable stands only for finite sets, so a definition about values that may be reals is
    made once for each such form.
    """
    numbers = naturals(1)

    def visit(part: Sort) -> Sort:
        if part.is_finite:
            return finite_sorts(f"V{next(numbers)}")[0]
        return Sort(part.kind, tuple(map(visit, part.parts)))

    return visit(sort)


@cache
def _recursion_on(form: Sort) -> Definition:
    start, step = variable("start", form), variable("step", Function(_I, form, form))
    path, k = variable("path", Function(Real, form)), variable("k", Real)
    follows = (path(0) == start) & forall(_t, path(rank(_t) + 1) == step(_t, path(rank(_t))))
    doc = "The state after k rounds, from `start`, when round t takes a state x to step(t, x)."
    return define("state", (start, step, k), choose(path, follows)(k), opaque=True, doc=doc)


def is_recursion(part: Term) -> bool:
    """Whether the term is the state of a recursion, with arguments (start, step, clock)."""
    is_named = part.op == "call" and part.data.name == "state"
    return is_named and part.data is _recursion_on(general_form(part.sort))


def recursion(state: Term, time: Term, *, start: TermLike, update: TermLike) -> Term:
    """The state as a function of the clock, when round `time` takes `state` to `update`."""
    if not time.sort.is_finite:
        raise InvalidInput(f"a recursion runs through the positions of a finite sort, not {time}")
    first, step = term(start), function([time, state], update)
    k = variable("k", Real)
    while k in first.free | step.free:
        k = variable(k.data + "′", Real)
    return function(k, _recursion_on(general_form(state.sort))(first, step, k))
