"""Rules about ∧, → and =. Each is proved once, so that taking one asks the solver nothing."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, reduce

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import Bool, Function, Sort, Term, implies, variable, variables

Rule = Callable[..., Theorem]

_p, _q, _r = variables("p q r", Bool)

assumed = lru_cache(maxsize=1 << 12)(kernel.assume)


def tautology(names: list[Term], premises: list[Term], conclusion: Term, *facts: Theorem) -> Rule:
    """A rule, which takes a core term for each name and then a theorem for each premise."""

    @cache
    def general() -> Theorem:
        statement = reduce(lambda rest, first: implies(first, rest), premises[::-1], conclusion)
        shown = kernel.arithmetic(statement, facts)
        return reduce(lambda inner, name: kernel.generalise(name, inner), names[::-1], shown)

    @lru_cache(maxsize=1 << 12)
    def at(*values: Term) -> Theorem:
        return kernel.specialise(at(*values[:-1]), values[-1]) if values else general()

    def rule(values: list[Term], *shown: Theorem) -> Theorem:
        return reduce(kernel.modus_ponens, shown, at(*values))

    return rule


_both = tautology([_p, _q], [_p, _q], _p & _q)
_halves = [tautology([_p, _q], [_p & _q], half) for half in (_p, _q)]
_backwards = tautology([_p, _q], [_p == _q, _q], _p)
_undenied = tautology([_p], [~~_p], _p)
_contraposed = tautology([_p, _q], [implies(_p, ~_q), _q], ~_p)
_by_failure = tautology([_p, _q, _r], [implies(~_p, _q), implies(_p, _r)], implies(~_q, _r))


def conjoined(goal: Term, shown: Mapping[Term, Theorem]) -> Theorem:
    """A core conjunction, from a theorem for each of its conjuncts."""
    if goal in shown:
        return shown[goal]
    return _both(list(goal.args), *(conjoined(half, shown) for half in goal.args))


@lru_cache(maxsize=1 << 12)
def split(fact: Theorem) -> tuple[Theorem, ...]:
    """A theorem for each conjunct."""
    if fact.conclusion.op != "and":
        return (fact,)
    halves = list(fact.conclusion.args)
    return tuple(part for half in _halves for part in split(half(halves, fact)))


def backwards(equivalence: Theorem, right: Theorem) -> Theorem:
    """From p = q and q, infer p."""
    return _backwards(list(equivalence.conclusion.args), equivalence, right)


def contraposed(implication: Theorem, fact: Theorem) -> Theorem:
    """From p → ¬q and q, infer ¬p."""
    return _contraposed([implication.conclusion.args[0], fact.conclusion], implication, fact)


def denied_at(never: Theorem, value: Term) -> Theorem:
    """From ¬∃x. φ(x), infer ¬φ(value)."""
    return kernel.specialise(_undenied([never.conclusion.args[0].args[0]], never), value)


def by_failure(otherwise: Theorem, then: Theorem) -> Theorem:
    """From ¬p → q and p → r, infer ¬q → r."""
    p, r = then.conclusion.args
    return _by_failure([p, otherwise.conclusion.args[1], r], otherwise, then)


def reflexive(value: Term) -> Theorem:
    """⊢ value = value"""
    return _equality(value.sort)[0]([value])


def flipped(equation: Theorem) -> Theorem:
    """From a = b, infer b = a."""
    sides = list(equation.conclusion.args)
    return _equality(sides[0].sort)[1](sides, equation)


def replaced(predicate: Term, equation: Theorem, fact: Theorem) -> Theorem:
    """From a = b and φ(a), infer φ(b)."""
    old, new = equation.conclusion.args
    return _equality(old.sort)[2]([old, new, predicate], equation, fact)


def applied(equation: Theorem, argument: Term) -> Theorem:
    """From f = g, infer f(a) = g(a)."""
    spelled_out = flipped(kernel.extensionality(*equation.conclusion.args))
    return kernel.specialise(backwards(spelled_out, equation), argument)


@cache
def _equality(sort: Sort) -> tuple[Rule, Rule, Rule]:
    (a, b), holds = variables("a b", sort), variable("holds", Function(sort, Bool))
    alike = kernel.congruence(holds(a), holds(b))
    return (
        tautology([a], [], a == a),
        tautology([a, b], [a == b], b == a),
        tautology([a, b, holds], [a == b, holds(a)], holds(b), alike),
    )
