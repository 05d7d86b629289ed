"""Small inferences. Z3 proves each once over plain variables, and it is then only instantiated."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.kernel.intervals import enclose
from verified_rates.logic import Bool, Function, Real, Term, function, reals, term, variables
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import variable
from verified_rates.tactics.inequalities.shapes import branches, replaced
from verified_rates.tactics.inference import for_all

a, b, c, d = reals("a b c d")
p, q = variables("p q", Bool)
_holds = variable("holds", Function(Real, Bool))
_DIGITS = 8
HOLE = variable("□", Real)


class Rule:
    """From facts of the shapes of all formulas but the last, the last."""

    def __init__(self, *formulas: Term, using: Callable[[], Iterable[Theorem]] = tuple) -> None:
        *self._premises, self._conclusion = map(core, formulas)
        names = frozenset[Term]().union(*(formula.free for formula in formulas))
        self._names = sorted(names, key=lambda name: name.data)
        self._using = using

    @cached_property
    def _general(self) -> Theorem:
        known = [*map(kernel.assume, self._premises), *self._using()]
        fact = kernel.arithmetic(self._conclusion, known)
        for premise in reversed(self._premises):
            fact = kernel.discharge(premise, fact)
        return for_all(self._names, fact)

    def __call__(self, *facts: Theorem, **values: Term) -> Theorem:
        """`values` has the variables that the premises do not fix."""
        for premise, fact in zip(self._premises, facts, strict=True):
            _bind(premise, fact.conclusion, values)
        result = self._general
        for name in self._names:
            result = kernel.specialise(result, values[name.data])
        for fact in facts:
            result = kernel.modus_ponens(result, fact)
        return result


def _bind(pattern: Term, target: Term, values: dict[str, Term]) -> None:
    """A mismatch is left for the kernel to refuse."""
    if pattern.op == "variable":
        values.setdefault(pattern.data, target)
    elif pattern.op == target.op != "apply":
        for mine, theirs in zip(pattern.args, target.args, strict=True):
            _bind(mine, theirs, values)


both = Rule(p, q, p & q)
first, second = Rule(p & q, p), Rule(p & q, q)
symmetric = Rule(a == b, b == a)
_leibniz = Rule(
    a == b, _holds(a), _holds(b), using=lambda: [kernel.congruence(_holds(a), _holds(b))]
)


@cache
def trivial() -> Theorem:
    return kernel.arithmetic(term(True))


def linearly(goal: Term, *facts: Theorem) -> Theorem:
    """By logic and linear arithmetic, however large the products in the facts are."""
    return kernel.arithmetic(goal, facts, quick="linear")


def by_intervals(inequality: Term) -> Theorem:
    return kernel.modus_ponens(kernel.enclosure(inequality, {}), trivial())


@lru_cache(maxsize=1 << 10)
def digits_of(constant: Term) -> list[Theorem]:
    """Rational bounds on each side of a term with no unknown."""
    ball = enclose(constant, {}) if not branches(constant) else None
    if ball is None or not 1e-30 < abs(ball) < 1e30:
        return []
    near = Fraction(f"{float(ball):.{_DIGITS}g}")
    step = Fraction(10) ** (int(f"{float(ball):e}".partition("e")[2]) + 1 - _DIGITS)
    return [by_intervals(constant >= near - step), by_intervals(constant <= near + step)]


def rewritten(fact: Theorem, equation: Theorem) -> Theorem:
    """The fact, with the right side of the equation for its left."""
    shape = replaced(fact.conclusion, equation.conclusion.args[0], HOLE)
    return _leibniz(equation, fact, holds=function(HOLE, shape))


def restored(goal: Term, equation: Theorem, fact: Theorem) -> Theorem:
    """The goal, from the fact that has the right side of the equation for its left."""
    shape = replaced(goal, equation.conclusion.args[0], HOLE)
    return _leibniz(symmetric(equation), fact, holds=function(HOLE, shape))


def at_value(name: Term, value: Term, assumed: Sequence[Term], fact: Theorem) -> Theorem:
    """`assumed → fact`, with the value for a variable about which nothing else is assumed."""
    for condition in reversed(assumed):
        fact = kernel.discharge(condition, fact)
    return kernel.specialise(kernel.generalise(name, fact), value)
