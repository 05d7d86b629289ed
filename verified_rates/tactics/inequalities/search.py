"""Depth-first search for a proof, among methods that each reduce a goal to others.

Sample points discard a false subgoal before any work is spent on it. The budget counts goals and
solver calls, in units of roughly a millisecond, so a result does not depend on the machine's load.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import NotProved, Refused, SolverStopped, Theorem
from verified_rates.kernel.solver import COSTS, STOPPED_COST, Quick
from verified_rates.logic import Term
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities import signs
from verified_rates.tactics.inequalities.normal_form import Algebra
from verified_rates.tactics.inequalities.rules import linearly
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.shapes import negation
from verified_rates.tactics.inequalities.signs import Sign, Signed, has_sign

_GOAL_COST = 6
_SHARE, _LEAST_SHARE = 0.6, 900  # of what is left, for one attempt that may go deep


class Stuck(Refused):
    """A goal was not shown."""


class Hopeless(Stuck):
    """The facts allow the goal to be false, so no other method is worth trying."""


class Attempt(NamedTuple):
    """`name` says to a reader how the goal follows. A `deep` attempt uses up one level of depth."""

    name: str
    run: Callable[[], Theorem]
    deep: bool = False


class Note(NamedTuple):
    name: str
    statement: Term
    assuming: tuple[Term, ...]


Method = Callable[["Search", Term, Scope], Iterable[Attempt]]


class Search:
    def __init__(self, method: Method, budget: int, depth: int) -> None:
        self.depth = self._full_depth = depth
        self.notes: list[Note] = []  # the steps of what has been shown
        self.tried: list[str] = []  # the names of the attempts that failed
        self.left: Note | None = None  # the first goal on which every method failed
        self.multipliers: dict[Term, Term] = {}  # what a factor was multiplied by, as first written
        self.spent, self._limit, self._budget = 0, budget, budget
        self._method = method
        self.outer: Method | None = None  # for a whole goal; it knows more than the points do
        self._is_aside = False
        self._shown: dict[Term, list[tuple[Theorem, list[Note]]]] = {}
        self._failed: dict[tuple[Term, Scope], float] = {}  # with the depth that was not enough

    @property
    def level(self) -> int:
        """How many deep attempts the goal lies under. A side condition counts as far down."""
        return self._full_depth - self.depth

    @property
    def unspent(self) -> int:
        return self._limit - self.spent

    def spend(self, cost: int) -> None:
        self.spent += cost
        if self.spent > self._limit:
            raise Stuck("the budget is spent")

    def prove(self, goal: Term, scope: Scope) -> Theorem:
        goal = core(goal)
        if goal in scope.facts:
            return scope.facts[goal]
        for fact, notes in self._shown.get(goal, ()):
            if fact.hypotheses <= scope.hypotheses:
                self.notes += notes
                return fact
        if (found := signs.subject(goal)) and not scope.refutes(goal):
            self.spend(1)
            if plain := signs.from_sign(goal, scope.sign(found[0])):
                return plain
        methods = [self.outer] if self.outer and not (self.level or self._is_aside) else []
        methods += [self._method] * (not scope.refutes(goal))
        if not methods:
            raise Stuck("it is false at a sample point")
        scope = scope.about(goal)
        if self._failed.get((goal, scope), -1) >= self.depth:
            raise Stuck("it has been tried")
        start, self._failed[goal, scope] = len(self.notes), float("inf")  # which stops a cycle
        try:
            fact = self._by_any_method(goal, scope, methods)
        finally:
            self._failed[goal, scope] = self.depth if self.spent <= self._limit else -1
        self._shown.setdefault(goal, []).append((fact, self.notes[start:]))
        return fact

    def _by_any_method(self, goal: Term, scope: Scope, methods: Sequence[Method]) -> Theorem:
        self.spend(_GOAL_COST)
        start = len(self.notes)
        with suppress(TooLarge):
            for attempt in (each for method in methods for each in method(self, goal, scope)):
                if attempt.deep and not self.depth:
                    continue
                try:
                    fact = self._run(attempt)
                except (Refused, TooLarge) as failure:
                    del self.notes[start:]
                    if isinstance(failure, Hopeless):
                        break
                    self.tried += [attempt.name] * (not self._is_aside and self.level < 2)
                    self.spend(1)
                else:
                    self.notes += [Note(attempt.name, goal, scope.assumed)] * bool(attempt.name)
                    return fact
        found = signs.subject(goal)
        is_telling = found is not None and not scope.points.ball(found[0]).vanishes
        if self.left is None and not self._is_aside and (is_telling or not self.level):
            self.left = Note("", goal, tuple(scope.facts))
        raise Stuck("no method applies")

    def _run(self, attempt: Attempt) -> Theorem:
        if not attempt.deep:
            return attempt.run()
        share = max(int(self.unspent * _SHARE), _LEAST_SHARE)
        with self.limited(self.depth - 1, share):
            return attempt.run()

    @contextmanager
    def limited(self, depth: int, cost: int, *, aside: bool = False) -> Iterator[None]:
        """What is tried `aside` is only a guess, so its failure is not worth reporting."""
        before = self.depth, self._limit, self._is_aside
        self.depth, self._limit = min(depth, self.depth), min(self.spent + cost, self._limit)
        self._is_aside |= aside
        try:
            yield
        finally:
            self.depth, self._limit, self._is_aside = before

    def quietly(self, goal: Term, scope: Scope, depth: int = 0) -> Theorem | None:
        """A side condition, which gets little effort and is not a step for the reader."""
        start = len(self.notes)
        try:
            with self.limited(depth, 300 * (depth + 1), aside=True), suppress(Stuck):
                return self.prove(goal, scope)
        finally:
            del self.notes[start:]
        self.spend(0)
        return None

    def sign(self, scope: Scope, value: Term, wanted: Sign = signs.POSITIVE) -> Signed:
        """The sharpest sign that is found. The search for it ends at `wanted`."""

        def is_enough(known: Signed) -> bool:
            return len(known.sign) == 1 or known.sign <= wanted

        known = scope.sign(value)
        if not is_enough(known) and value.op in ("mul", "inverse", "sqrt"):
            of_part = partial(self.sign, scope, wanted=wanted)
            known = scope.learn(value, signs.by_structure(value, of_part))
        guesses = [] if is_enough(known) else scope.likely_signs(value)
        guesses += [guess | signs.NULL for guess in guesses if 0 in wanted]
        for guess in guesses + [wanted] * (wanted == signs.NONZERO):
            if not is_enough(known) and known.sign & guess:
                fact = self.quietly(has_sign(value, guess), scope, depth=2)
                known = scope.learn(value, Signed(guess, fact)) if fact else known
        return known

    def algebra(self, scope: Scope) -> Algebra:
        self.spend(2)
        return Algebra(partial(self.sign, scope))

    def ask(self, goal: Term, facts: Sequence[Theorem], quick: Quick) -> Theorem:
        self.spend(4 + len(facts) // 4)
        try:
            return kernel.arithmetic(goal, facts, quick=quick)
        except NotProved as failure:
            self.spent += COSTS[quick] if failure.status == "unknown" else 10
            raise
        except SolverStopped as stopped:
            self.spent += STOPPED_COST
            raise Stuck(str(stopped)) from None

    def by_cases(
        self,
        goal: Term,
        scope: Scope,
        cases: Sequence[Sequence[Term]],
        settled: Iterable[Theorem] = (),
    ) -> Theorem:
        """Each case is a list of conditions. Linear arithmetic must show that the cases cover."""
        shown = list(settled)
        for conditions in cases:
            before = self.spent
            fact = self.excluded(conditions, scope) or self.prove(goal, scope.assuming(*conditions))
            for condition in conditions:
                fact = kernel.discharge(condition, fact)
            shown.append(fact)
            if not self._is_aside:  # an attempt that is getting somewhere earns a larger share
                self._limit = min(self._limit + self.spent - before, self._budget)
        return linearly(goal, *shown)

    def excluded(self, conditions: Sequence[Term], scope: Scope) -> Theorem | None:
        """That the last condition fails under the others, if no point seems to meet them all."""
        *others, last = conditions
        inner = scope.assuming(*conditions)
        if inner.is_sampled and inner.points.size:
            return None
        return self.quietly(negation(core(last)), scope.assuming(*others) if others else scope)

    def by_sign_of(self, value: Term, goal: Term, scope: Scope) -> Theorem:
        return self.by_cases(goal, scope, [[value > 0], [value < 0], [value == 0]])
