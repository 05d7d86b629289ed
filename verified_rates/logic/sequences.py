"""Samples whose draws have different laws, or depend on the draws before them.

A function D(t, S) of a round and a sample is *predictable* if it reads only the draws before t.
Whatever round t then adds is written D(t, S, z), with z for the new draw.
"""

from functools import cache

from verified_rates.errors import InvalidInput
from verified_rates.logic.definitions import Definition
from verified_rates.logic.notation import define, forall, function, implies, indicator, where
from verified_rates.logic.probability import Draws, E, Pr, expectation, is_distribution
from verified_rates.logic.rounds import general_form, rank
from verified_rates.logic.sorts import Function, Real, Sort, finite_sorts
from verified_rates.logic.terms import Term, TermLike, variable

_I, _Z = finite_sorts("I Z")
_i, _s, _t, _z = variable("i", _I), variable("s", _I), variable("t", _I), variable("z", _Z)
_S = variable("S", Function(_I, _Z))
_rule = variable("K", Function(_I, _S.sort, _Z, Real))
_gain = variable("D", _rule.sort)

replaced = define(
    "replaced",
    [_S, _i, _z],
    function(_s, where(_s == _i, _z, _S(_s))),
    latex=r"#1^{[#2 \leftarrow #3]}",
    doc="The sample S with z in place of its draw at i.",
)


@cache
def _predictability_of(form: Sort) -> Definition:
    values = variable("D", Function(_I, _S.sort, form))
    unchanged = values(_t, replaced(_S, _s, _z)) == values(_t, _S)
    return define(
        "is_predictable",
        (values,),
        forall([_t, _s, _S, _z], implies(rank(_t) <= rank(_s), unchanged)),
        opaque=True,
        latex=r"#1 \text{ is predictable}",
        doc="D(t, S) stays the same when the draw at t, or a later one, is changed.",
    )


def reads_a_history(sort: Sort) -> bool:
    """Whether this is the sort of a function of a round and a sample."""
    match sort:
        case Sort("function", (time, Sort("function", (Sort("function", (positions, _)), _)))):
            return time == positions and sort.parts[1].parts[0].is_finite
    return False


def is_predictable(values: Term) -> Term:
    """That values(t, S) depends only on the draws of S before t."""
    if not reads_a_history(values.sort):
        raise InvalidInput(f"{values}: {values.sort} is not a function of a round and a sample")
    return _predictability_of(general_form(values.sort.parts[1].parts[1]))(values)


def says_predictable(part: Term) -> bool:
    """Whether the term is a call of `is_predictable`."""
    is_unary = part.op == "call" and len(part.args) == 1 and reads_a_history(part.args[0].sort)
    return is_unary and part is is_predictable(part.args[0])


is_process = define(
    "is_process",
    [_rule],
    is_predictable(_rule) & forall([_t, _S], is_distribution(_rule(_t, _S))),
    latex=r"#1 \text{ draws step by step}",
    doc="K(t, S) is the law of the draw at t, and depends only on the earlier draws of S.",
)
is_martingale_difference = define(
    "is_martingale_difference",
    [_rule, _gain],
    is_predictable(_gain) & forall([_t, _S], expectation(_rule(_t, _S), _gain(_t, _S)) == 0),
    latex=r"#2 \text{ is a martingale difference under } #1",
    doc="Given the earlier draws, the gain D(t, S, S(t)) of round t has mean 0.",
)
is_supermartingale_difference = define(
    "is_supermartingale_difference",
    [_rule, _gain],
    is_predictable(_gain) & forall([_t, _S], expectation(_rule(_t, _S), _gain(_t, _S)) <= 0),
    latex=r"#2 \text{ is a supermartingale difference under } #1",
    doc="Given the earlier draws, the gain D(t, S, S(t)) of round t has a mean of at most 0.",
)


def conditional_mean(draws: Draws, value: TermLike, *, given: TermLike) -> Term:
    """E(value | given), which is defined where the event has positive probability."""
    return E(draws, indicator(given) * value) / Pr(draws, given)
