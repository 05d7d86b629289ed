"""Rules about variables and quantifiers, derived from the kernel's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, reduce

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import Theorem
from verified_rates.logic import Bool, Function, Sort, Term, choose, function
from verified_rates.logic.definitions import core
from verified_rates.logic.digest import digest
from verified_rates.logic.terms import (
    TermLike,
    make,
    open_binder,
    substitute_sorts,
    term,
    variable,
)
from verified_rates.tactics.connectives import by_failure, contraposed


def discharged(fact: Theorem, unwanted: Callable[[Term], bool] = lambda _: True) -> Theorem:
    """Turn hypotheses into premises, in an order that does not depend on memory addresses."""
    chosen = [hypothesis for hypothesis in fact.hypotheses if unwanted(hypothesis)]
    for hypothesis in sorted(chosen, key=digest) if len(chosen) > 1 else chosen:
        fact = kernel.discharge(hypothesis, fact)
    return fact


def for_all(names: Sequence[Term], fact: Theorem) -> Theorem:
    """Generalise. What was assumed about the variables becomes a premise."""
    fact = discharged(fact, lambda hypothesis: not hypothesis.free.isdisjoint(names))
    return reduce(lambda inner, name: kernel.generalise(name, inner), reversed(names), fact)


def specialised(fact: Theorem, *values: TermLike, sorts: Mapping[Sort, Sort] = {}) -> Theorem:
    """Put values for the leading ∀s, at the sorts that the values have."""
    terms = tuple(map(term, values))
    found = dict(sorts)
    for wanted, value in zip(_leading(fact.conclusion, len(terms)), terms, strict=True):
        if not wanted.match(value.sort, found):
            raise InvalidInput(f"{value} has sort {value.sort}, not {wanted.replace(found)}")
    return reduce(_specialise, terms, _at_sorts(fact, tuple(found.items())))


_specialise = lru_cache(maxsize=1 << 15)(kernel.specialise)


@lru_cache(maxsize=1 << 12)
def _leading(formula: Term, count: int) -> tuple[Sort, ...]:
    if not count:
        return ()
    if formula.op != "forall":
        raise InvalidInput(f"too many values: {formula} does not begin with ∀")
    name, body = open_binder(formula.args[0])
    return (name.sort, *_leading(body, count - 1))


@lru_cache(maxsize=1 << 12)
def _at_sorts(fact: Theorem, sorts: tuple[tuple[Sort, Sort], ...]) -> Theorem:
    return kernel.instantiate_sorts(fact, dict(sorts))


def named_values(
    names: Iterable[Term], values: Mapping[str, TermLike], sorts: Mapping[Sort, Sort]
) -> tuple[dict[Term, Term], dict[Sort, Sort]]:
    """For each variable the value given under its name, or else itself; and the new sorts."""
    by_name = {name.data: name for name in names}
    found = dict(sorts)
    for key, value in values.items():
        if key not in by_name:
            raise InvalidInput(f"there is no variable {key}, only {', '.join(sorted(by_name))}")
        wanted = by_name[key].sort
        if not wanted.match(term(value).sort, found):
            raise InvalidInput(f"{key} has sort {wanted.replace(found)}, not {term(value).sort}")
    chosen = {x: term(values.get(key, substitute_sorts(x, found))) for key, x in by_name.items()}
    return chosen, found


def instance(fact: Theorem, /, *values: TermLike, **named: TermLike) -> Theorem:
    """Put values for free variables by name, and then for the leading ∀s in order."""
    if named:
        free = {name.data: name for name in fact.conclusion.free}
        named_values(free.values(), named, {})
        fact = specialised(for_all([free[key] for key in named], fact), *named.values())
    return specialised(fact, *values) if values else fact


def counterexample(predicate: Term) -> tuple[Term, Theorem]:
    """A value w at which the core predicate fails if it ever does, and ⊢ φ(w) → ∀x. φ(x)."""
    name, body = open_binder(predicate)
    negated = body.op == "not"
    fails = core(function(name, body.args[0] if negated else ~body))
    lemma = _worst_case(name.sort, negated)
    return make("choose", fails), kernel.specialise(lemma, fails if negated else predicate)


@cache
def _worst_case(sort: Sort, negated: bool) -> Theorem:
    x, base = variable("x", sort), variable("base", Function(sort, Bool))
    holds, fails = (~base(x), base(x)) if negated else (base(x), ~base(x))
    at_worst = function(x, holds)(choose(x, fails))
    chosen = kernel.choice(function(x, fails), x)
    everywhere = kernel.generalise(x, kernel.arithmetic(holds, [kernel.assume(at_worst), chosen]))
    return kernel.generalise(base, kernel.discharge(at_worst, everywhere))


def witnessed(predicate: Term, value: Term, fact: Theorem) -> Theorem:
    """From φ(value) infer ∃x. φ(x)."""
    never = core(make("exists", predicate)).args[0]
    not_this = kernel.discharge(never, kernel.specialise(kernel.assume(never), value))
    return contraposed(not_this, fact)


def from_witnesses(names: Sequence[Term], fact: Theorem) -> Theorem:
    """From φ(x) → ψ infer (∃x. φ(x)) → ψ, for a ψ that does not mention x."""
    for name in reversed(names):
        premise = fact.conclusion.args[0]
        worst, never = counterexample(core(function(name, ~premise)))
        there = kernel.specialise(kernel.generalise(name, fact), worst)
        fact = by_failure(never, there)
    return fact
