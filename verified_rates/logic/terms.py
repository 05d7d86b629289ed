"""Immutable, well-sorted terms, and substitution that cannot capture a variable.

Equal terms are one object, so `is` compares them, and `==` is free to build an equation. A bound
variable is a de Bruijn index, and every term is kept β- and η-reduced. λ is the only binder: ∀, Σ,
Π and choice each take a function.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any, NoReturn, TypeAlias
from weakref import WeakValueDictionary

from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.logic.sorts import Bool, Function, Pair, Real, Sort, finite_sorts

MAX_NESTING = 200
# A claim's closed statement has two more levels for each of its variables.
MAX_VARIABLES = 120
MAX_EXPONENT = 1024

TermLike: TypeAlias = "Term | Fraction | int"

(_A,) = finite_sorts("A")
# The sorts of each operator's arguments, then of its result. `make` sorts the other operators.
SIGNATURES: dict[str, tuple[Sort, ...]] = {
    **dict.fromkeys(["add", "sub", "mul", "div", "real_power"], (Real, Real, Real)),
    **dict.fromkeys(["neg", "abs", "inverse", "sqrt", "exp", "log"], (Real, Real)),
    **dict.fromkeys(["le", "lt", "ge", "gt"], (Real, Real, Bool)),
    **dict.fromkeys(["and", "or", "implies"], (Bool, Bool, Bool)),
    **dict.fromkeys(["sum", "product"], (Function(_A, Real), Real)),
    "not": (Bool, Bool),
}


class SortMismatch(InvalidInput):
    """Operands of the wrong sorts. `wanted` has the sorts of a definition's parameters."""

    def __init__(
        self,
        message: str,
        operator: str = "",
        found: Sequence[Sort] = (),
        wanted: Sequence[Sort] = (),
    ) -> None:
        super().__init__(message)
        self.operator, self.found, self.wanted = operator, found, wanted


def _operator(op: str, *, reflected: bool = False) -> Callable[[Term, TermLike], Term]:
    return lambda self, other: make(op, other, self) if reflected else make(op, self, other)


@dataclass(frozen=True, eq=False, repr=False, slots=True, weakref_slot=True)
class Term:
    """A node of a formula. Build one with `variable`, `term`, `make` and Python's operators."""

    op: str
    args: tuple[Term, ...]
    data: Any  # a name, a de Bruijn index, a value, an exponent or a Definition
    sort: Sort
    free: frozenset[Term]
    loose: int  # bit k is set when index k points outside this term
    height: int

    __add__, __radd__ = _operator("add"), _operator("add", reflected=True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", reflected=True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", reflected=True)
    __truediv__, __rtruediv__ = _operator("div"), _operator("div", reflected=True)
    __and__, __rand__ = _operator("and"), _operator("and", reflected=True)
    __or__, __ror__ = _operator("or"), _operator("or", reflected=True)
    __le__, __lt__, __ge__, __gt__ = (_operator(op) for op in ("le", "lt", "ge", "gt"))
    __hash__ = object.__hash__

    def __eq__(self, other: TermLike) -> Term:  # type: ignore[override]
        return make("eq", self, other)

    def __ne__(self, other: TermLike) -> Term:  # type: ignore[override]
        return ~(self == other)

    def __neg__(self) -> Term:
        return make("neg", self)

    def __abs__(self) -> Term:
        return make("abs", self)

    def __invert__(self) -> Term:
        return make("not", self)

    def __pow__(self, exponent: TermLike) -> Term:
        """A literal integer power takes any base. Any other needs a base that is not negative."""
        power = term(exponent)
        if power.op != "number" or power.data.denominator != 1 or self.sort != Real:
            return make("real_power", self, power)
        if abs(power.data) > MAX_EXPONENT:
            raise TooLarge(f"the exponent {power.data} is past the limit of {MAX_EXPONENT}")
        return node("power", (self,), int(power.data), Real)

    def __rpow__(self, base: TermLike) -> Term:
        # Before Python 3.12.5, `Fraction.__pow__` rounds itself to a float and then asks us.
        caller = sys._getframe(1)
        if isinstance(base, float) and caller.f_code is Fraction.__pow__.__code__:
            base = caller.f_locals[caller.f_code.co_varnames[0]]
        return make("real_power", base, self)

    def __call__(self, argument: TermLike, *more: TermLike) -> Term:
        applied = make("apply", self, argument)
        return applied(*more) if more else applied

    @property
    def first(self) -> Term:
        return make("first", self)

    @property
    def second(self) -> Term:
        return make("second", self)

    def __bool__(self) -> NoReturn:
        raise InvalidInput(
            "a term has no truth value: write (a <= x) & (x <= b) for a <= x <= b, "
            "use &, |, ~, larger and smaller for and, or, not, max and min, "
            "and compare terms with `is`"
        )

    def __float__(self) -> NoReturn:
        raise InvalidInput("a term is not a float: take sqrt, exp and log from verified_rates")

    def __repr__(self) -> str:
        from verified_rates.logic.typesetting import text  # display only, so not trusted

        return text(self)

    def _repr_latex_(self) -> str:
        from verified_rates.logic.statements import displayed_term

        return displayed_term(self)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is the term itself. Its parts are listed flat, since pickle recurses."""
        places = {part: place for place, part in enumerate(subterms(self))}
        rows = [(p.op, [places[arg] for arg in p.args], p.data, p.sort) for p in places]
        return _restored, (rows,)


def _restored(rows: Sequence[tuple[str, Sequence[int], object, Sort]]) -> Term:
    parts: list[Term] = []
    for op, places, data, sort in rows:
        parts.append(node(op, tuple(parts[place] for place in places), data, sort))
    return parts[-1]


_interned: WeakValueDictionary[tuple[object, ...], Term] = WeakValueDictionary()


def node(op: str, args: tuple[Term, ...], data: object, sort: Sort) -> Term:
    """The one term with these fields. The caller has checked the sorts."""
    key = (op, data, sort, *map(id, args))
    found = _interned.get(key)
    if found is None:
        free: frozenset[Term] = frozenset()
        loose, height = (1 << data if op == "bound" and isinstance(data, int) else 0), 1
        for arg in args:
            free = arg.free if free <= arg.free else free | arg.free
            loose, height = loose | arg.loose, max(height, arg.height + 1)
        if height > MAX_NESTING and not _is_closure(op, args, height):
            raise TooLarge(f"a term is nested more than {MAX_NESTING} deep; name its parts")
        found = Term(op, args, data, sort, free, loose >> (op == "lambda"), height)
        if op == "variable":
            object.__setattr__(found, "free", frozenset([found]))
        _interned[key] = found
    return found


def _is_closure(op: str, args: tuple[Term, ...], height: int) -> bool:
    """Whether it is ∀s that have made this term so tall."""
    return height <= MAX_NESTING + 2 * MAX_VARIABLES and (
        op in ("forall", "lambda") or any(a.op == "forall" or a.height > MAX_NESTING for a in args)
    )


def variable(name: str, sort: Sort) -> Term:
    """One variable. Two with the same name and sort are the same."""
    if not (isinstance(name, str) and name and isinstance(sort, Sort)):
        raise InvalidInput(f"a variable takes a name and a sort, not {name!r} and {sort!r}")
    return node("variable", (), name, sort)


def term(value: TermLike) -> Term:
    """A term, a truth value or an exact number, as a term."""
    if isinstance(value, Term):
        return value
    if isinstance(value, bool):
        return node("truth", (), value, Bool)
    if type(value) is int:
        return _whole_number(value)
    if isinstance(value, Rational):
        return node("number", (), Fraction(int(value.numerator), int(value.denominator)), Real)
    if callable(value):
        name = getattr(value, "name", "a Python function")
        raise InvalidInput(f"{name} is not a term: call it, or write function(lambda x: ...)")
    raise InvalidInput(
        f"{value!r} is a {type(value).__name__}, and terms take only integers and Fractions: "
        "write Fraction(1, 3) or x / 3, since 1/3 is a rounded float"
    )


@lru_cache(maxsize=1 << 8)
def _whole_number(value: int) -> Term:
    return node("number", (), Fraction(value), Real)


def make(op: str, *operands: TermLike) -> Term:
    """Apply an operator, after checking the sorts of its operands."""
    args = tuple(map(term, operands))
    sorts = tuple([arg.sort for arg in args])
    sort = _result_sort(op, sorts)
    if sort is None:
        if op in ("le", "lt", "ge", "gt") and sorts[0] == sorts[1] and sorts[0].kind == "variable":
            from verified_rates.logic.rounds import rank  # a definition, which is built on terms

            return make(op, *map(rank, args))
        fault = f"`{op}` does not apply to {', '.join(map(repr, sorts))}, in {args}"
        raise SortMismatch(fault + ": bracket each comparison" * (op in ("and", "or")), op, sorts)
    return _reduced(op, args, None, sort)


@lru_cache(maxsize=1 << 12)
def _result_sort(op: str, sorts: tuple[Sort, ...]) -> Sort | None:
    match op, sorts:
        case "eq", (left, right) if left == right:
            return Bool
        case "if", (condition, left, right) if condition == Bool and left == right:
            return left
        case "pair", (left, right):
            return Pair(left, right)
        case (("first" | "second"), (Sort("pair", parts),)):
            return parts[op == "second"]
        case "apply", (Sort("function", (domain, result)), argument) if domain == argument:
            return result
        case (("forall" | "exists" | "choose"), (Sort("function", (domain, Sort("bool"))),)):
            return domain if op == "choose" else Bool
    *expected, result = SIGNATURES.get(op, (Bool,))
    fits = op in SIGNATURES and len(expected) == len(sorts)
    return result if fits and all(map(lambda e, s: e.match(s, {}), expected, sorts)) else None


def _reduced(op: str, args: tuple[Term, ...], data: object, sort: Sort) -> Term:
    head = args[0]
    if op == "apply" and head.op == "lambda":
        return _beta(head.args[0], args[1])
    if op in ("first", "second") and head.op == "pair":
        return head.args[op == "second"]
    if op == "lambda" and head.op == "apply":
        function, argument = head.args
        if argument.op == "bound" and argument.data == 0 and not function.loose & 1:
            return _shift(function, -1)
    return node(op, args, data, sort)


def rebuild(original: Term, args: Sequence[Term], *, named: bool = True) -> Term:
    """The same operator on other arguments of the same sorts. A λ can drop its variable's name."""
    data = original.data if named or original.op != "lambda" else None
    return _reduced(original.op, tuple(args), data, original.sort) if args else original


def _transform(root: Term, replacement: Callable[[Term, int], Term | None]) -> Term:
    """Rewrite top down; `replacement` gets a part and its number of enclosing λs."""
    done: dict[tuple[int, int], Term] = {}

    def visit(part: Term, depth: int) -> Term:
        new = replacement(part, depth)
        if new is None:
            new = done.get((id(part), depth))
        if new is None:
            inner, args = depth + (part.op == "lambda"), []
            for arg in part.args:  # a comprehension would take a second frame for each level
                args.append(visit(arg, inner))
            new = done[id(part), depth] = rebuild(part, args)
        return new

    return visit(root, 0)


def _on_loose(root: Term, replacement: Callable[[Term, int], Term]) -> Term:
    def visit(part: Term, depth: int) -> Term | None:
        if not part.loose >> depth:
            return part
        return replacement(part, depth) if part.op == "bound" else None

    return _transform(root, visit)


def _shift(root: Term, by: int) -> Term:
    if not (root.loose and by):
        return root
    return _on_loose(root, lambda index, _: node("bound", (), index.data + by, index.sort))


@lru_cache(maxsize=1 << 15)
def _beta(body: Term, value: Term) -> Term:
    return _on_loose(
        body,
        lambda index, depth: _shift(value, depth) if index.data == depth else _shift(index, -1),
    )


def substitute(root: Term, values: Mapping[Term, Term]) -> Term:
    """Replace free variables, all at once."""
    for name, value in values.items():
        if name.op != "variable" or name.sort != value.sort:
            raise InvalidInput(f"cannot put {value}: {value.sort} for {name}: {name.sort}")

    def visit(part: Term, depth: int) -> Term | None:
        if part.free.isdisjoint(values):
            return part
        return _shift(values[part], depth) if part.op == "variable" else None

    return _transform(root, visit)


@lru_cache(maxsize=1 << 14)
def abstract(name: Term, body: Term) -> Term:
    """λ name. body"""
    if name.op != "variable":
        raise InvalidInput(f"only a variable can be bound, not {name}")
    inner = substitute(_shift(body, 1), {name: node("bound", (), 0, name.sort)})
    return _reduced("lambda", (inner,), name.data, Function(name.sort, body.sort))


def substitute_sorts(root: Term, sorts: Mapping[Sort, Sort]) -> Term:
    """Replace sort variables by finite sorts, all at once."""
    for name, value in sorts.items():
        if name.kind != "variable" or not value.is_finite:
            raise InvalidInput(f"cannot put {value} for {name}: a sort variable is a finite set")
    changes = tuple((name, value) for name, value in sorts.items() if name != value)
    return _at_sorts(root, changes) if changes else root


@lru_cache(maxsize=1 << 12)
def _at_sorts(root: Term, changes: tuple[tuple[Sort, Sort], ...]) -> Term:
    sorts = dict(changes)
    new_sorts: dict[Sort, Sort] = {}
    done: dict[Term, Term] = {}
    for part in subterms(root):
        if part.sort not in new_sorts:
            new_sorts[part.sort] = part.sort.replace(sorts)
        args = tuple(done[arg] for arg in part.args)
        done[part] = node(part.op, args, part.data, new_sorts[part.sort])
    return done[root]


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct part once, after its own parts. Those under a λ may have loose indices."""
    seen: set[Term] = set()
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        part, finished = stack.pop()
        if finished:
            yield part
        elif part not in seen:
            seen.add(part)
            stack.append((part, True))
            stack.extend((arg, False) for arg in reversed(part.args))


def sort_variables(*roots: Term) -> frozenset[Sort]:
    return frozenset().union(*(sort.variables for sort in {p.sort for p in subterms(*roots)}))


def open_binder(function: Term, *avoid: Term) -> tuple[Term, Term]:
    """A variable that is new to `function` and `avoid`, and the function's value at it."""
    taken = {name.data for root in (function, *avoid) for name in root.free}
    name = (function.data if function.op == "lambda" else None) or "x"
    while name in taken:
        name += "′"
    fresh = variable(name, function.sort.parts[0])
    return fresh, function(fresh)
