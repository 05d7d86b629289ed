"""Definitions, which unfold and are never axioms, and the small core that all notation means."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from weakref import WeakValueDictionary

from verified_rates.errors import InvalidInput
from verified_rates.logic.binders import Body, bind, is_python_function
from verified_rates.logic.sorts import Sort
from verified_rates.logic.terms import (
    SortMismatch,
    Term,
    abstract,
    make,
    node,
    rebuild,
    sort_variables,
    substitute,
    substitute_sorts,
    term,
)


@dataclass(frozen=True, eq=False)
class Definition:
    """`name(parameters) := body`, for every choice of the parameters' finite sorts.

    Proofs see through a definition unless it is `opaque`, and then unfold it on request. `latex`
    is a template with #1, #2, ... for the arguments.
    """

    name: str
    parameters: tuple[Term, ...]
    body: Term
    opaque: bool = False
    latex: str = ""
    doc: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        names = {parameter.data for parameter in self.parameters if parameter.op == "variable"}
        if len(names) != len(self.parameters):
            raise InvalidInput(f"the parameters of {self.name} must be distinct variables")
        # Otherwise a call would not change when that variable or sort was instantiated.
        stray = [
            *self.body.free - set(self.parameters),
            *sort_variables(self.body) - sort_variables(*self.parameters),
        ]
        if stray or self.body.loose:
            raise InvalidInput(f"{self.name} mentions {stray}, which its parameters do not")

    def __call__(self, *arguments: Body) -> Term:
        """An argument that is a function may be written as a lambda."""
        is_plain = not any(map(is_python_function, arguments))
        args = tuple(map(term, arguments if is_plain else self._bound(arguments)))  # type: ignore[arg-type]
        return node("call", args, self, self.body.sort.replace(self._sorts(args)))

    def _bound(self, arguments: tuple[Body, ...]) -> Iterator[Body]:
        """Each lambda as a term. The other arguments may show what its variable ranges over."""
        pairs = list(zip(self.parameters, arguments, strict=False))
        found: dict[Sort, Sort] = {}
        for parameter, argument in pairs:
            if isinstance(argument, Term):
                parameter.sort.match(argument.sort, found)
        for parameter, argument in pairs:
            if is_python_function(argument) and parameter.sort.kind == "function":
                domain, result = parameter.sort.parts
                is_known = domain.variables <= found.keys() and result.kind != "function"
                argument = bind(term, [domain.replace(found)] if is_known else [], argument)
            yield argument
        yield from arguments[len(pairs) :]

    def _sorts(self, args: tuple[Term, ...]) -> dict[Sort, Sort]:
        found: dict[Sort, Sort] = {}
        if len(args) != len(self.parameters) or not all(
            parameter.sort.match(arg.sort, found)
            for parameter, arg in zip(self.parameters, args, strict=True)
        ):
            wanted = ", ".join(f"{name.data}: {name.sort}" for name in self.parameters)
            sorts = [arg.sort for arg in args]
            message = f"{self.name} takes ({wanted}), not {sorts}"
            raise SortMismatch(message, self.name, sorts, [name.sort for name in self.parameters])
        return found

    def __reduce__(self) -> tuple[object, ...]:
        return definition, (
            self.name,
            self.parameters,
            self.body,
            self.opaque,
            self.latex,
            self.doc,
        )


_interned: WeakValueDictionary[tuple[object, ...], Definition] = WeakValueDictionary()


def definition(
    name: str, parameters: tuple[Term, ...], body: Term, opaque: bool, latex: str, doc: str
) -> Definition:
    """The one definition with these fields, so that a copy of a call is the call itself."""
    key = (name, opaque, latex, doc, id(body), *map(id, parameters))
    return _interned.setdefault(key, Definition(name, parameters, body, opaque, latex, doc))


@lru_cache(maxsize=1 << 14)
def unfold(call: Term) -> Term:
    """The body of a call's definition, at the call's arguments."""
    called: Definition = call.data
    sorts = called._sorts(call.args)
    parameters = (substitute_sorts(parameter, sorts) for parameter in called.parameters)
    values = dict(zip(parameters, call.args, strict=True))
    return substitute(substitute_sorts(called.body, sorts), values)


def _integer_power(base: Term, exponent: int) -> Term:
    if exponent < 0:
        return make("inverse", _integer_power(base, -exponent))
    if exponent < 2:
        return base if exponent else 0 * base + 1  # the base must still be defined
    return _integer_power(base, exponent - exponent // 2) * _integer_power(base, exponent // 2)


def _real_power(base: Term, exponent: Term) -> Term:
    at_zero = make("if", exponent == 0, 1, 0)
    elsewhere = make("exp", exponent * make("log", base))
    return make("if", (base == 0) & make("le", 0, exponent), at_zero, elsewhere)


def _exists(predicate: Term) -> Term:
    # A nameless variable cannot clash with one of the predicate's.
    witness = node("variable", (), None, predicate.sort.parts[0])
    return ~make("forall", abstract(witness, ~predicate(witness)))


_NOTATION: dict[str, Callable[..., Term]] = {
    "neg": lambda a: -1 * a,
    "sub": lambda a, b: a + -1 * b,
    "div": lambda a, b: a * make("inverse", b),
    "abs": lambda a: make("if", make("le", 0, a), a, -1 * a),
    "ge": lambda a, b: make("le", b, a),
    "lt": lambda a, b: ~make("le", b, a),
    "gt": lambda a, b: ~make("le", a, b),
    "or": lambda a, b: make("implies", ~a, b),
    "exists": _exists,
    "real_power": _real_power,
}


@lru_cache(maxsize=1 << 17)
def core(root: Term) -> Term:
    """What a term means: no notation, no names of bound variables, and only opaque definitions."""
    if root.op == "call" and not root.data.opaque:
        return core(unfold(root))
    args = list(map(core, root.args))
    if root.op == "power":
        return _integer_power(args[0], root.data)
    if root.op in _NOTATION:
        return _NOTATION[root.op](*args)
    return rebuild(root, args, named=False)
