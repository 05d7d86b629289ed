"""What a proof script is handed: the steps, and the arguments that papers build from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import NotProved, Theorem
from verified_rates.kernel.derivatives import differentiate
from verified_rates.logic import (
    Claim,
    Term,
    any_of,
    forall,
    function,
    implies,
    is_natural,
    term,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import TermLike
from verified_rates.tactics.background import automatically
from verified_rates.tactics.chains import Chain
from verified_rates.tactics.clocks import induction_on_time
from verified_rates.tactics.congruence import alike
from verified_rates.tactics.connectives import assumed
from verified_rates.tactics.inference import for_all
from verified_rates.tactics.lemmas import integers, schemas
from verified_rates.tactics.steps import Facts
from verified_rates.tactics.totals import Totals


class Derivation(NamedTuple):
    """What SymPy was asked, and its answer, which the kernel then checked."""

    operation: str
    given: Term
    found: Term


class Proof(Totals):
    def __init__(
        self, claim: Claim, given: Sequence[Term], goal: Term, using: Sequence[Claim]
    ) -> None:
        super().__init__(claim, given, goal, using)
        self.derivations: list[Derivation] = []
        self.conclusion: Theorem | None = None
        self.definedness_hints: list[Theorem] = []

    def conclude(self, by: Facts = (), *, only: Facts | None = None) -> None:
        """Show the claim's conclusion. Every script ends with this."""
        __tracebackhide__ = True
        fact = self._show(self.goal, by, only, "the conclusion")
        self.conclusion = self._recorded("", self.goal, fact, "conclude")

    def defined_by(self, *facts: Theorem | Iterable[Theorem]) -> None:
        """Facts that help to show the statement's roots, logarithms and quotients defined."""
        for some in facts:
            listed = some if isinstance(some, Iterable) else [some]
            self.definedness_hints += map(self._exported, listed)

    def chain(self, start: TermLike, *, name: str = "") -> Chain:
        """`proof.chain(a).le(b, by=[...]).eq(c).lt(d).end()` shows a < d."""
        return Chain(self, term(start), name)

    def cases(self, statement: Term, *cases: tuple[Term, Facts], name: str = "") -> Theorem:
        """Show a statement in each case, from that case's facts, and that one case holds."""
        __tracebackhide__ = True
        shown = [self._show(implies(case, statement), by, None, name) for case, by in cases]
        shown.append(self._show(any_of(*(case for case, _ in cases)), (), None, "a case holds"))
        return self._recorded_as("cases", statement, (), shown, name)

    def same_function(
        self,
        name: Term,
        left: TermLike,
        right: TermLike,
        by: Facts = (),
        *,
        only: Facts | None = None,
    ) -> Theorem:
        """(λ name. left) = (λ name. right), which lets later steps rewrite under Σ, Π, E or Max."""
        __tracebackhide__ = True
        fact = schemas.same_function(name, self._show(term(left) == right, by, only, ""))
        statement = function(name, left) == function(name, right)
        return self._recorded("", statement, fact, "same_function", bookkeeping=True)

    def induction(self, subset: Term, newcomer: Term, statement: Term, by: Facts = ()) -> Theorem:
        """∀ subset. statement, from the empty subset and from adding `newcomer` to `subset`."""
        __tracebackhide__ = True
        facts = list(by)
        fact = schemas.induction(
            subset, newcomer, statement, lambda goal: self._show(goal, facts, None, "induction")
        )
        return self._recorded("", forall(subset, statement), fact, "induction")

    def induction_on_time(
        self, clock: Term, time: Term, statement: Term, by: Facts = ()
    ) -> Theorem:
        """A statement about a clock, from the clock 0, and from rank(time) to rank(time) + 1.

        It gives the statement at the end, before round `time`, and after it. Each `sum_before`,
        `product_before` and `recursion` at the clock is worked out, so the facts need not.
        """
        __tracebackhide__ = True
        facts = list(by)
        fact = induction_on_time(
            clock, time, statement, lambda goal, name: self._show(goal, facts, None, name)
        )
        return self._recorded("", statement, fact, "induction")

    def induction_on_naturals(self, name: Term, statement: Term, by: Facts = ()) -> Theorem:
        """∀ natural name. statement, from 0, and from a natural `name` to `name` + 1."""
        __tracebackhide__ = True
        holds, facts = function(name, statement), list(by)
        start = self._show(holds(0), facts, None, "the start of the induction")
        step = implies(is_natural(name) & statement, holds(name + 1))
        kept = for_all([name], self._show(step, facts, None, "the induction's step"))
        shown = implies(is_natural(name), statement)
        each = kernel.arithmetic(shown, [integers.induction(holds, name), start, kept])
        return self._recorded("", forall(name, shown), for_all([name], each), "induction")

    def alike(self, left: Term, right: Term, by: Facts = ()) -> Theorem:
        """left = right, part by part: under each binder, and within each branch."""
        __tracebackhide__ = True
        by = list(by)
        facts = [self._taken(each) for each in by if isinstance(each, Theorem)]
        try:
            fact = alike(
                core(left), core(right), [*facts, *map(assumed, self._open)], automatically
            )
        except NotProved:
            fact = self._show(left == right, by, None, "the two are alike")
        return self._recorded("", left == right, fact, "alike")

    def increasing(
        self,
        x: Term,
        value: Term,
        start: TermLike,
        end: TermLike,
        by: Facts = (),
        *,
        name: str = "",
    ) -> Theorem:
        """value(start) ≤ value(end), since between them it is smooth, with a derivative ≥ 0."""
        __tracebackhide__ = True
        curve = function(x, value)
        rule = kernel.increasing(curve, term(start), term(end))
        ordered, rising = rule.conclusion.args[0].args
        facts = list(by)
        slope = self._show(rising.args[0](x), facts, None, f"{name} has a derivative ≥ 0".strip())
        shown = [rule, kernel.generalise(x, slope), self._show(ordered, facts, None, name)]
        statement = curve(start) <= curve(end)
        return self._recorded(name, statement, kernel.arithmetic(statement, shown), "increasing")

    def enclose(
        self, inequality: Term, box: Mapping[Term, tuple[Fraction, Fraction]] = {}
    ) -> Theorem:
        """`in the box → inequality`, by interval arithmetic. With no box, a numeric inequality."""
        return self._recorded("", inequality, kernel.enclosure(inequality, box), "enclose")

    def derive(
        self,
        operation: Callable[[Any], Any],
        value: Term,
        by: Facts = (),
        *,
        only: Facts | None = None,
    ) -> tuple[Term, Theorem]:
        """Rewrite a term with SymPy, such as `sympy.factor`: the result, and that it is equal."""
        __tracebackhide__ = True
        found = self._ask_sympy(operation.__name__, value, operation)
        return found, self._recorded_as("sympy", value == found, by, only, operation.__name__)

    def derivative(self, value: Term, x: Term, by: Facts = ()) -> tuple[Term, Theorem]:
        """SymPy's derivative, and that it is the kernel's wherever the term is smooth."""
        __tracebackhide__ = True
        found = self._ask_sympy(f"differentiate in {x}", value, lambda e, v: e.diff(v), x)
        slope, smooth = differentiate(core(value), x)
        statement = implies(smooth, slope == found)
        return found, self._recorded_as("sympy", statement, by, None, "SymPy's derivative")

    def solve(self, equation: Term, x: Term, by: Facts = ()) -> tuple[Term, Theorem]:
        """SymPy's only solution for x, and that the equation holds there."""
        __tracebackhide__ = True
        from sympy import solve

        def only_root(difference: Any, unknown: Any) -> Any:
            roots = solve(difference, unknown)
            if len(roots) != 1:
                raise InvalidInput(f"SymPy finds {len(roots)} solutions of {equation}, not one")
            return roots[0]

        left, right = equation.args
        found = self._ask_sympy(f"solve = 0 for {x}", left - right, only_root, x)
        return found, self._recorded_as(
            "sympy", function(x, equation)(found), by, None, f"solve for {x}"
        )

    def _ask_sympy(
        self, label: str, value: Term, operation: Callable[..., Any], *more: Term
    ) -> Term:
        from verified_rates.logic.sympy_conversion import from_sympy, to_sympy

        found = from_sympy(operation(*(to_sympy(part).doit() for part in (value, *more))))
        self.derivations.append(Derivation(label, value, found))
        return found
