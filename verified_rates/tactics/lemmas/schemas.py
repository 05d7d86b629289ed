"""How a lemma is declared, and the variables that the lemmas share."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, wraps
from inspect import Parameter, Signature

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import (
    Bool,
    Function,
    Real,
    Term,
    finite_sorts,
    forall,
    function,
    implies,
    reals,
    term,
    variable,
    variables,
)
from verified_rates.logic.terms import TermLike, open_binder
from verified_rates.tactics.connectives import backwards
from verified_rates.tactics.inference import discharged, for_all, specialised
from verified_rates.tactics.saturation import deduce

A, B = finite_sorts("A B")
a, b, c = reals("a b c")
x, y = variables("x y", A)
z, w = variables("z w", B)
f, g = variables("f g", Function(A, Real))
subset = variable("subset", Function(A, Bool))

Lemma = Callable[..., Theorem]


def lemma(*parameters: Term) -> Callable[[Callable[[], Theorem]], Lemma]:
    """Derive a theorem about the parameters once, and instantiate it at each call."""

    def declare(derive: Callable[[], Theorem]) -> Lemma:
        general = cache(lambda: for_all(parameters, discharged(derive())))
        name = f"{derive.__module__.rpartition('.')[2]}.{derive.__name__}"
        applied = wraps(derive)(lambda *values: _named(name, general(), values))
        # So that `help` shows the arguments and their sorts.
        applied.__signature__ = Signature(  # type: ignore[attr-defined]
            [Parameter(p.data, Parameter.POSITIONAL_ONLY, annotation=p.sort) for p in parameters]
        )
        return applied

    return declare


def law(name: str, *values: TermLike) -> Theorem:
    return _named(f"law.{name}", _law(name), values)


def name_of(fact: Theorem) -> str:
    """The elementary lemma or the law that lately gave this fact, if any."""
    return _names.get(fact, "")


def _named(name: str, general: Theorem, values: Sequence[TermLike]) -> Theorem:
    fact = _applied(general, *map(term, values))
    _names[fact] = name
    _names.move_to_end(fact)
    if len(_names) > _MOST_NAMES:
        _names.popitem(last=False)
    return fact


_MOST_NAMES = 1 << 14
_names: OrderedDict[Theorem, str] = OrderedDict()
_law = cache(kernel.law)
_applied = lru_cache(maxsize=1 << 14)(specialised)


def same_function(name: Term, equation: Theorem) -> Theorem:
    """From ⊢ a = b, for an arbitrary variable, infer ⊢ (λ name. a) = (λ name. b)."""
    left, right = (function(name, side) for side in equation.conclusion.args)
    return backwards(kernel.extensionality(left, right), kernel.generalise(name, equation))


def rewritten(name: Term, before: TermLike, after: TermLike, *facts: Theorem) -> Theorem:
    """⊢ (λ name. before) = (λ name. after), where the facts show the two equal."""
    return same_function(name, deduce(function(name, before)(name) == after, facts))


def with_one_more(members: Term, newcomer: Term) -> Term:
    """A subset with one more element, as the law of induction writes it."""
    point, inside = open_binder(members, newcomer)
    return function(point, inside | (point == newcomer))


def induction(
    members: Term, newcomer: Term, statement: Term, prove: Callable[[Term], Theorem]
) -> Theorem:
    """⊢ ∀ members. statement, where `prove` shows the empty case and then the step."""
    holds = function(members, statement)
    base = prove(holds(function(newcomer, False)))
    grown = holds(with_one_more(members, newcomer))
    step = for_all([members, newcomer], prove(implies(~members(newcomer) & statement, grown)))
    return kernel.arithmetic(forall(members, statement), [law("induction", holds), base, step])
