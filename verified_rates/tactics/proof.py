"""What a proof script is handed: the steps, and the arguments that papers build from them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from fractions import Fraction
from typing import Any, NamedTuple

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import NotProved, Theorem
from verified_rates.kernel.derivatives import differentiate
from verified_rates.logic import (
    Claim,
    Pr,
    Sum,
    Term,
    any_of,
    function,
    implies,
    term,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.probability import Draws, law_of
from verified_rates.logic.terms import TermLike
from verified_rates.tactics.background import automatically
from verified_rates.tactics.chains import Chain
from verified_rates.tactics.clocks import induction_on_time
from verified_rates.tactics.congruence import alike
from verified_rates.tactics.lemmas import schemas
from verified_rates.tactics.pointwise import pointwise
from verified_rates.tactics.steps import Facts, Steps
from verified_rates.tactics.unions import counted, for_some


class Derivation(NamedTuple):
    """What SymPy was asked, and its answer, which the kernel then checked."""

    operation: str
    given: Term
    found: Term


class Proof(Steps):
    def __init__(
        self, claim: Claim, given: Sequence[Term], goal: Term, using: Sequence[Claim]
    ) -> None:
        super().__init__(claim, given, using)
        self.goal = goal
        self.derivations: list[Derivation] = []
        self.conclusion: Theorem | None = None
        self.definedness_hints: list[Theorem] = []

    def conclude(self, by: Facts = (), *, only: Facts | None = None) -> None:
        """Show the claim's conclusion. Every script ends with this."""
        __tracebackhide__ = True
        self.conclusion = self._show(self.goal, by, only, "the conclusion")

    def defined_by(self, *facts: Theorem) -> None:
        """Facts that help to show the statement's roots, logarithms and quotients defined."""
        self.definedness_hints += map(self._exported, facts)

    def chain(self, start: TermLike, *, name: str = "") -> Chain:
        """`proof.chain(a).le(b, by=[...]).eq(c).lt(d).end()` shows a < d."""
        return Chain(self, term(start), name)

    def cases(self, statement: Term, *cases: tuple[Term, Facts], name: str = "") -> Theorem:
        """Show a statement in each case, from that case's facts, and that one case holds."""
        __tracebackhide__ = True
        shown = [self._show(implies(case, statement), by, None, name) for case, by in cases]
        shown.append(self._show(any_of(*(case for case, _ in cases)), (), None, "a case holds"))
        return self.have(statement, only=shown, name=name)

    def pointwise(
        self,
        statement: Term,
        over: Draws | Term | Sequence[Term],
        by: Facts = (),
        *,
        only: Facts | None = None,
        name: str = "",
    ) -> Theorem:
        """Show ≤ or = between linear combinations of totals from the same at each point.

        `over` is `{z: mu}` or `{S: mu, T: mu}` for expectations and probabilities, where the point
        may be taken to have positive mass, and `x` or `[x, y]` for sums. Facts may mention it.
        """
        __tracebackhide__ = True

        def at_point(relation: Term, support: list[Term]) -> Theorem:
            __tracebackhide__ = True
            with ExitStack() as blocks:
                positive = [blocks.enter_context(self.assuming(each)) for each in support]
                label = f"{name} at each point".strip()
                return self._show(relation, [*by, *positive], only, label, [statement])

        points: list[tuple[Term, Term | None]]
        if isinstance(over, Mapping):
            points = [(point, law_of(point, mu)) for point, mu in over.items()]
        else:
            points = [(point, None) for point in ([over] if isinstance(over, Term) else over)]
        fact = pointwise(statement, points, at_point)
        for needed in fact.hypotheses.difference(self._open):  # that a law is a distribution
            shown = self._show(needed, by, None, name)
            fact = kernel.modus_ponens(kernel.discharge(needed, fact), shown)
        return self._recorded(name, statement, fact)

    def union_bound(
        self,
        draws: Draws,
        event: Term,
        covers: Sequence[Term | tuple[Term | Sequence[Term], Term]],
        by: Facts = (),
        *,
        name: str = "",
    ) -> Theorem:
        """Show that the event implies a cover, and give Pr(event) ≤ the sum of their probabilities.

        A cover `(f, e)` stands for ∃f. e, and adds `Sum(f, Pr(draws, e))`.
        """
        __tracebackhide__ = True
        pairs = [cover if isinstance(cover, tuple) else ([], cover) for cover in covers]
        families = [([names] if isinstance(names, Term) else names, e) for names, e in pairs]
        covered = any_of(*(for_some(names, cover) for names, cover in families))
        facts = [self._show(implies(event, covered), by, None, name)]
        facts += [counted(names, cover) for names, cover in families]
        chances = [Sum(names, Pr(draws, cover)) for names, cover in families]
        bound = Pr(draws, event) <= sum(chances[1:], chances[0])
        return self.pointwise(bound, draws, only=facts, name=name)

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
        return schemas.same_function(name, self._show(term(left) == right, by, only, ""))

    def induction(self, subset: Term, newcomer: Term, statement: Term, by: Facts = ()) -> Theorem:
        """∀ subset. statement, from the empty subset and from adding `newcomer` to `subset`."""
        __tracebackhide__ = True
        facts = list(by)
        return schemas.induction(
            subset, newcomer, statement, lambda goal: self._show(goal, facts, None, "induction")
        )

    def induction_on_time(
        self, clock: Term, time: Term, statement: Term, by: Facts = ()
    ) -> Theorem:
        """A statement about a clock, from the clock 0, and from rank(time) to rank(time) + 1.

        It gives the statement at the end, before round `time`, and after it. Each `sum_before`,
        `product_before` and `recursion` at the clock is worked out, so the facts need not.
        """
        __tracebackhide__ = True
        facts = list(by)
        return induction_on_time(
            clock, time, statement, lambda goal, name: self._show(goal, facts, None, name)
        )

    def alike(self, left: Term, right: Term, by: Facts = ()) -> Theorem:
        """left = right, part by part: under each binder, and within each branch."""
        __tracebackhide__ = True
        facts = [*map(self._exported, by), *map(kernel.assume, self._open)]
        with suppress(NotProved):
            return alike(core(left), core(right), facts, automatically)
        return self._show(left == right, facts, None, "the two are alike")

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
        return self._recorded(name, statement, kernel.arithmetic(statement, shown))

    def enclose(
        self, inequality: Term, box: Mapping[Term, tuple[Fraction, Fraction]] = {}
    ) -> Theorem:
        """`in the box → inequality`, by interval arithmetic. With no box, a numeric inequality."""
        return kernel.enclosure(inequality, box)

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
        return found, self.have(value == found, by, only=only, name=operation.__name__)

    def derivative(self, value: Term, x: Term, by: Facts = ()) -> tuple[Term, Theorem]:
        """SymPy's derivative, and that it is the kernel's wherever the term is smooth."""
        __tracebackhide__ = True
        found = self._ask_sympy(f"differentiate in {x}", value, lambda e, v: e.diff(v), x)
        slope, smooth = differentiate(core(value), x)
        return found, self._show(implies(smooth, slope == found), by, None, "SymPy's derivative")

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
        return found, self.have(function(x, equation)(found), by, name=f"solve for {x}")

    def _ask_sympy(
        self, label: str, value: Term, operation: Callable[..., Any], *more: Term
    ) -> Term:
        from verified_rates.logic.sympy_conversion import from_sympy, to_sympy

        found = from_sympy(operation(*(to_sympy(part).doit() for part in (value, *more))))
        self.derivations.append(Derivation(label, value, found))
        return found
