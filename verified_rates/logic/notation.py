"""The words that claims are written in: variables, connectives, functions, and finite sums."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from verified_rates.errors import InvalidInput
from verified_rates.logic.binders import Binders, Body, bind
from verified_rates.logic.definitions import Definition, definition
from verified_rates.logic.sorts import Bool, Function, Real, Sort, finite_sorts
from verified_rates.logic.terms import Term, TermLike, make, term, variable


def variables(names: str, sort: Sort) -> tuple[Term, ...]:
    """Variables of one sort, named by the words of `names`: `f, g = variables("f g", sort)`."""
    return tuple(variable(name, sort) for name in names.replace(",", " ").split())


def reals(names: str) -> tuple[Term, ...]:
    """Real variables: `x, y = reals("x y")`."""
    return variables(names, Real)


def define(
    name: str,
    parameters: Iterable[Term],
    body: TermLike,
    *,
    opaque: bool = False,
    latex: str = "",
    doc: str = "",
) -> Definition:
    """Name a formula. Call the result on arguments to get a term; see `Definition`."""
    return definition(name, tuple(parameters), term(body), opaque, latex, doc)


def constant(name: str, value: Fraction | int | str) -> Term:
    """A number with a name, which the ledger reports and a control can change.

    Text, such as "1/10" or "4.7", is read exactly.
    """
    if isinstance(value, str):
        # An exponent of many digits would take for ever to expand.
        if not re.fullmatch(
            r"\s*[-+]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?)\s*", value
        ):
            raise InvalidInput(f'the constant {name} is a number such as "1/10", not {value!r}')
        value = Fraction(value)
    return define(name, [], value)()


def function(names: Binders, body: Body | None = None) -> Term:
    """λ names. body

    Every binder is written in three ways: `function(x, f(x))`, `function(lambda x: f(x))` and
    `function(A, lambda x: f(x))`. The last two cannot capture a variable.
    """
    return bind(lambda made: made, names, body)


def forall(names: Binders, body: Body | None = None) -> Term:
    """The body holds for all values. See `function` for the ways to write a binder."""
    return bind(partial(make, "forall"), names, body)


def exists(names: Binders, body: Body | None = None) -> Term:
    """The body holds for some value."""
    return bind(partial(make, "exists"), names, body)


def choose(name: Binders, condition: Body | None = None) -> Term:
    """Some value that meets the condition, if there is one. Proofs hold for every such choice."""
    return make("choose", function(name, condition))


def Sum(names: Binders, body: Body | None = None) -> Term:
    """The sum of the body over a finite sort."""
    return bind(partial(make, "sum"), names, body)


def Product(names: Binders, body: Body | None = None) -> Term:
    """The product of the body over a finite sort."""
    return bind(partial(make, "product"), names, body)


def all_of(*conditions: TermLike) -> Term:
    """Their conjunction, which is true if there are none."""
    if len(conditions) < 2:
        return term(conditions[0] if conditions else True)
    half = len(conditions) // 2  # balanced, so that a long list is not a deep term
    return all_of(*conditions[:half]) & all_of(*conditions[half:])


def any_of(*conditions: TermLike) -> Term:
    """Their disjunction, which is false if there are none."""
    if len(conditions) < 2:
        return term(conditions[0] if conditions else False)
    half = len(conditions) // 2
    return any_of(*conditions[:half]) | any_of(*conditions[half:])


def conjuncts(condition: Term) -> list[Term]:
    """The inverse of `all_of`."""
    if condition.op != "and":
        return [condition]
    return [part for side in condition.args for part in conjuncts(side)]


def implies(premise: TermLike, conclusion: TermLike) -> Term:
    """premise ⇒ conclusion. The conclusion need be defined only where the premise holds."""
    return make("implies", premise, conclusion)


def where(condition: TermLike, then: TermLike, otherwise: TermLike) -> Term:
    """`then` if the condition holds, and else `otherwise`."""
    return make("if", condition, then, otherwise)


def pair(first: TermLike, second: TermLike) -> Term:
    """The element of a `Pair` sort with these parts."""
    return make("pair", first, second)


def sqrt(value: TermLike) -> Term:
    """The nonnegative root. A claim must show that the value is not negative."""
    return make("sqrt", value)


def exp(value: TermLike) -> Term:
    """e to this power."""
    return make("exp", value)


def log(value: TermLike) -> Term:
    """The natural logarithm."""
    return make("log", value)


(_A,) = finite_sorts("A")
_a, _b = reals("a b")
_x, _y = variables("x y", _A)
_f = variable("f", Function(_A, Real))
_holds = variable("holds", Bool)

indicator = define("indicator", [_holds], where(_holds, 1, 0), latex=r"\mathbf{1}[#1]")
larger = define("larger", [_a, _b], where(_a <= _b, _b, _a), latex=r"\max(#1, #2)")
smaller = define("smaller", [_a, _b], where(_a <= _b, _a, _b), latex=r"\min(#1, #2)")
maximum = define("maximum", [_f], _f(choose(_x, forall(_y, _f(_y) <= _f(_x)))), opaque=True)
minimum = define("minimum", [_f], -maximum(function(_x, -_f(_x))))


def Max(name: Binders, body: Body | None = None) -> Term:
    """The largest value of the body over a finite sort."""
    return bind(maximum, name, body)


def Min(name: Binders, body: Body | None = None) -> Term:
    """The least value of the body over a finite sort."""
    return bind(minimum, name, body)


def count(names: Binders, condition: Body | None = None) -> Term:
    """How many values meet the condition."""
    return bind(partial(make, "sum"), names, condition, inside=indicator)


def size(sort: Sort) -> Term:
    """The number of elements of a finite sort."""
    return Sum(variable("i", sort), 1)
