"""Binding by a Python function, as in `count(lambda s: w(s) < w(t))`, which cannot capture.

The function is called on variables that no other term holds. A sort that was not given starts as
an unknown; each operator that objects to it says more about it, and the function is called again.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count

from verified_rates.errors import InvalidInput
from verified_rates.logic.sorts import Bool, Function, Pair, Real, Sort, finite_sorts
from verified_rates.logic.terms import (
    SIGNATURES,
    SortMismatch,
    Term,
    TermLike,
    abstract,
    node,
    term,
    variable,
)

Body = Term | Fraction | int | Callable[..., TermLike]
Binders = Term | Sort | Sequence[Term | Sort] | Callable[..., TermLike]

_A, _B = finite_sorts("A B")
_OPERANDS = {
    **{op: signature[:-1] for op, signature in SIGNATURES.items()},
    **dict.fromkeys(["eq", "le", "lt", "ge", "gt"], (_A, _A)),
    **dict.fromkeys(["first", "second"], (Pair(_A, _B),)),
    "if": (Bool, _A, _A),
    "apply": (Function(_A, _B), _A),
}
_MAX_ATTEMPTS = 200
_ages = count()


class LocalName(str):
    """The name of a lambda's parameter. It equals no other name, however that one is spelt."""

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


def bind(
    wrap: Callable[[Term], Term],
    names: Binders,
    body: Body | None,
    inside: Callable[[TermLike], Term] = term,
) -> Term:
    """Abstract each variable from `inside(body)`, innermost first, and `wrap` each function."""
    if body is None:
        if not is_python_function(names):
            raise InvalidInput(f"write a variable and a body, or a lambda, and not only {names!r}")
        names, body = (), names  # type: ignore[assignment]
    listed = [names] if isinstance(names, Term | Sort) else names
    if not isinstance(listed, Sequence):
        raise InvalidInput("the sort goes first, as in count(I, lambda i: ...)")
    if callable(body) and is_python_function(body):
        sorts = [name.sort if isinstance(name, Term) else name for name in listed]
        listed, body = _opened(body, sorts)
    result = inside(body)  # type: ignore[arg-type]
    for name in reversed(listed):
        if not isinstance(name, Term):
            raise InvalidInput(f"only a variable can be bound: for the sort {name}, give a lambda")
        result = abstract(name, result)
        if result.data is name.data and result.op == "lambda":
            result = node("lambda", result.args, str(name.data), result.sort)
        result = wrap(result)
    return result


def is_python_function(value: object) -> bool:
    return callable(value) and not isinstance(value, Term)


def _opened(body: Callable[..., TermLike], given: Sequence[Sort]) -> tuple[list[Term], Term]:
    """New variables for the function's parameters, and its value at them."""
    names = [
        parameter.name
        for parameter in inspect.signature(body).parameters.values()
        if parameter.default is parameter.empty and parameter.kind < parameter.VAR_POSITIONAL
    ]
    if not names or len(given) not in (0, 1, len(names)):
        raise InvalidInput(f"a lambda of ({', '.join(names)}) cannot range over {list(given)}")
    born = next(_ages)
    sorts = list(given) * (len(names) // len(given)) if given else [_unknown() for _ in names]
    for _ in range(_MAX_ATTEMPTS):
        local = [variable(LocalName(name), sort) for name, sort in zip(names, sorts, strict=True)]
        try:
            value = term(body(*local))
        except SortMismatch as mismatch:
            # An unknown that is older than this call is for an enclosing lambda to settle.
            learnt = {old: new for old, new in _solved(mismatch).items() if _age(old) > born}
            refined = [sort.replace(learnt) for sort in sorts]
            if refined == sorts:
                raise
            sorts = refined
            continue
        if all(_age(part) < born for sort in sorts for part in sort.variables):
            return local, value
        break
    listed = ", ".join(names)
    raise InvalidInput(
        f"the body does not show what {listed} ranges over: give the sort first, "
        f"as in forall(A, lambda {listed}: ...)"
    )


def _unknown() -> Sort:
    return Sort("variable", name=f"? {next(_ages)}")  # `finite_sorts` makes no name with a space


def _age(sort: Sort) -> int:
    """Of an unknown. Any other sort is older than them all."""
    return int(sort.name[2:]) if sort.name.startswith("? ") else -1


def _solved(mismatch: SortMismatch) -> dict[Sort, Sort]:
    """The values of the unknowns with which the operator would apply, or nothing."""
    wanted = mismatch.wanted or _OPERANDS.get(mismatch.operator, ())
    if mismatch.operator in ("le", "lt", "ge", "gt") and len(set(mismatch.found)) == 1:
        wanted = (Real, Real)
    if len(wanted) != len(mismatch.found):
        return {}
    renamed = {name: _unknown() for sort in wanted for name in sort.variables}
    pending = [(a.replace(renamed), b) for a, b in zip(wanted, mismatch.found, strict=True)]
    solved: dict[Sort, Sort] = {}
    while pending:
        older, newer = sorted((sort.replace(solved) for sort in pending.pop()), key=_age)
        if older == newer:
            continue
        if _age(newer) >= 0 and newer not in older.variables:
            solved = {old: new.replace({newer: older}) for old, new in solved.items()}
            solved[newer] = older
        elif older.kind == newer.kind and older.parts:
            pending += zip(older.parts, newer.parts, strict=True)
        else:
            return {}
    return solved
