"""What a proof knows so far, and how a goal is shown from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import NotProved, Theorem
from verified_rates.logic import Claim, Term
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.terms import open_binder
from verified_rates.tactics.attempts import Choices, from_any
from verified_rates.tactics.connectives import assumed, conjoined, split
from verified_rates.tactics.failures import StepFailed
from verified_rates.tactics.inequalities import Note
from verified_rates.tactics.inference import discharged, from_witnesses
from verified_rates.tactics.lemmas.schemas import name_of
from verified_rates.tactics.records import Step
from verified_rates.tactics.relevance import is_bound, relevant
from verified_rates.tactics.spelling import as_written, exposed

_MOST_EARLIER = 12  # steps that a last try takes whole


class Knowledge:
    """The claim's hypotheses, the open assumptions, and the fact that each step gave."""

    def __init__(self, claim: Claim, given: Sequence[Term]) -> None:
        self.claim = claim
        self.steps: list[Step] = []
        self.facts: list[Theorem] = []  # for each step, or for the one that it is a note on
        self._given = tuple(given)
        self._open = [part for condition in given for part in conjuncts(core(condition))]
        self._assumed: list[Term] = []
        self._witnesses: dict[Term, Sequence[Term]] = {}
        self._written: dict[Term, Term] = {core(each): each for each in given}
        self._positions: dict[Theorem, int] = {}
        self._exports: dict[tuple[Theorem, frozenset[Term]], Theorem] = {}
        self._used: set[Theorem] = set()  # by any later step
        self._spent: set[Theorem] = set()  # used by a later step under the same assumptions
        self._drawn_on: list[Theorem] = []  # by the step in progress
        self._is_guessing = False
        self._notes: list[Note] = []  # how analysis showed it, if it did

    @contextmanager
    def assuming(self, condition: Term, *, some: Sequence[Term] = ()) -> Iterator[Theorem]:
        """Assume a condition in a block. Outside it, the block's facts read `condition → fact`.

        With `some`, those that do not mention these variables read `(∃ some. condition) → fact`.
        """
        assumption = assumed(condition)
        self._witnesses[assumption.conclusion] = some
        self._written[assumption.conclusion] = condition
        self._open.append(assumption.conclusion)
        self._assumed.append(condition)
        try:
            yield assumption
        finally:
            self._open.pop()
            self._assumed.pop()

    @contextmanager
    def _guessing(self, is_guess: bool = True) -> Iterator[None]:
        """Steps in the block may well be false, so they get no long attempt."""
        before, self._is_guessing = self._is_guessing, self._is_guessing or is_guess
        try:
            yield
        finally:
            self._is_guessing = before

    def statement(self, fact: Theorem) -> Term:
        """What a fact says, in the notation that it was written in."""
        formula = _checked(fact).conclusion
        if formula not in self._written:
            self._written[formula] = as_written(formula, self.claim.body)
        return self._written[formula]

    def _recorded(
        self, name: str, statement: Term, fact: Theorem, reason: str = "have", **more: Any
    ) -> Theorem:
        """Make the fact a step. `statement` is the fact as written, or has its parts that way."""
        used, self._drawn_on = self._drawn_on, []
        statement = self._written[fact.conclusion] = as_written(fact.conclusion, statement)
        by = tuple(sorted({self._positions[each] for each in used if each in self._positions}))
        lemmas = tuple(dict.fromkeys(filter(None, map(name_of, used))))
        if reason == "have":
            known = [*self._open, *(each.conclusion for each in used)]
            restates = {part for each in known for part in conjuncts(each)}
            parts = conjuncts(fact.conclusion)
            more["bookkeeping"] = not name and all(p in restates or _is_sign(p) for p in parts)
        for title, part, conditions in self._notes:
            by += (len(self.steps),)
            self.steps.append(Step(title, part, (*self._assumed, *conditions), "analysis"))
            self.facts.append(fact)
        self._notes = []
        step = Step(name, statement, tuple(self._assumed), reason, by=by, lemmas=lemmas, **more)
        self._spent.update(self.facts[k] for k in by if self.facts[k].hypotheses <= fact.hypotheses)
        self._used.update(self.facts[k] for k in by)
        self._spent.discard(fact)
        self._used.discard(fact)
        self._positions[fact] = len(self.steps)
        self.steps.append(step)
        self.facts.append(fact)
        return fact

    def _exported(self, fact: Theorem) -> Theorem:
        """Turn the assumptions of blocks that have ended into premises."""
        ended = _checked(fact).hypotheses.difference(self._open)
        if not ended:
            return fact
        if (fact, ended) not in self._exports:
            outside = fact
            for condition, names in reversed(self._witnesses.items()):
                if condition in ended:
                    mentioning = (outside.conclusion, *outside.hypotheses - {condition})
                    outside = kernel.discharge(condition, outside)
                    if all(part.free.isdisjoint(names) for part in mentioning):
                        outside = from_witnesses(names, outside)
            self._exports[fact, ended] = discharged(outside, ended.__contains__)
        return self._exports[fact, ended]

    def _taken(self, fact: Theorem) -> Theorem:
        """The fact as it reads here, which the step in progress rests on."""
        outside = self._exported(fact)
        self._drawn_on.append(fact)
        return outside

    def _shown(
        self, goal: Term, named: Sequence[Theorem], alone: bool, name: str, source: Sequence[Term]
    ) -> Theorem:
        """The goal from the named facts and, unless they stand `alone`, whatever else is known."""
        __tracebackhide__ = True
        facts = list(map(self._taken, named))
        hypotheses = [] if alone else list(map(assumed, self._open))
        earlier = [] if alone else [(self._exported(fact), fact) for fact in self.facts]
        at_hand = [(fact, fact) for fact in hypotheses] + earlier
        stated = {
            part.conclusion: (part, origin)
            for fact, origin in [*at_hand[::-1], *((fact, fact) for fact in facts)]
            for part in split(fact)
        }
        parts = conjuncts(core(goal))
        if all(part in stated for part in parts):
            self._drawn_on += (stated[part][1] for part in parts)
            return conjoined(core(goal), {part: stated[part][0] for part in parts})
        if exposed(goal).op == "forall":  # opened here, so a failure shows the author's variable
            goal = exposed(goal)
            point = self._arbitrary(goal, facts, [fact for fact, _ in at_hand])
            inside = self._shown(goal.args[0](point), named, alone, name, source)
            return kernel.generalise(point, inside)
        has_chosen = any(fact in self._positions for fact in named)
        pieces = [
            (part, origin)
            for fact, origin in at_hand
            if fact is origin or origin not in self._spent  # of a block, only what it led to
            for part in split(fact)
            if not has_chosen or origin not in self._used or is_bound(part.conclusion)
        ]
        likely, plain = relevant(core(goal), facts, pieces), at_hand[: len(hypotheses)]
        try:
            fact, chosen, notes = from_any(
                goal,
                facts,
                Choices(likely, plain, earlier[-_MOST_EARLIER:]),
                brief=self._is_guessing,
            )
        except NotProved as failure:
            self._drawn_on, self._notes = [], []
            written = [self.claim.body, *(step.statement for step in self.steps), *source]
            known = [each.conclusion for each in (*facts, *hypotheses)]
            raise StepFailed(name, goal, failure, written, known) from None
        self._drawn_on += (origin for _, origin in chosen)
        self._notes += notes
        return fact

    def _arbitrary(self, goal: Term, named: Sequence[Theorem], others: Sequence[Theorem]) -> Term:
        """A variable to open a ∀ with: if possible, one that the facts already speak of."""
        hypotheses = [each for fact in (*named, *others) for each in fact.hypotheses]
        fresh, _ = open_binder(goal.args[0], *hypotheses)
        taken = goal.free.union(*(each.free for each in hypotheses))
        for facts in (named, others[-3:]):
            spoken = Counter(
                name
                for fact in facts
                for name in fact.conclusion.free - taken
                if name.sort == fresh.sort
            )
            if spoken and fresh not in spoken:
                return min(spoken, key=lambda name: (-spoken[name], name.data))
            if spoken:
                break
        return fresh


def _checked(fact: Theorem) -> Theorem:
    if not isinstance(fact, Theorem):
        raise InvalidInput(f"{fact!r} is not a fact: get one from `have` or `use`")
    return fact


def _is_sign(formula: Term) -> bool:
    relation = formula.args[0] if formula.op == "not" else formula
    return relation.op == "le" and any(s.op == "number" and not s.data for s in relation.args)
