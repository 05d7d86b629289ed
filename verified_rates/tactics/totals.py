"""Steps about sums, means, maxima and probabilities."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import reduce

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import Theorem
from verified_rates.logic import (
    E,
    Max,
    Pr,
    Sum,
    Term,
    all_of,
    any_of,
    forall,
    function,
    implies,
    indicator,
    term,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.probability import Draws, expectation, law_of
from verified_rates.logic.terms import make, open_binder
from verified_rates.tactics.background import distribution
from verified_rates.tactics.connectives import denied_at, tautology
from verified_rates.tactics.lemmas import expectations, extremes
from verified_rates.tactics.lemmas.schemas import a, b, c
from verified_rates.tactics.pointwise import pointwise
from verified_rates.tactics.rewriting import rewritten
from verified_rates.tactics.spelling import exposed
from verified_rates.tactics.steps import Facts, Steps
from verified_rates.tactics.unions import counted, for_some

Names = Term | Sequence[Term]

_transitive = tautology([a, b, c], [a <= b, b <= c], a <= c)


class Totals(Steps):
    def pointwise(
        self,
        statement: Term,
        over: Draws | Names | None = None,
        by: Facts = (),
        *,
        only: Facts | None = None,
        name: str = "",
    ) -> Theorem:
        """Show ≤ or = between linear combinations of totals from the same at each point.

        `over` is `{z: mu}` or `{S: mu, T: mu}` for expectations and probabilities, where the point
        may be taken to have positive mass, and `x` or `[x, y]` for sums. Facts may mention it.
        By default it is the variable of the statement's first mean or sum.
        """
        __tracebackhide__ = True
        over = _first_range(statement) if over is None else over
        fact = self._pointwise(statement, over, list(by), only, name)
        return self._recorded(name, statement, fact, "pointwise")

    def summed(self, fact: Theorem, over: Names, *, name: str = "") -> Theorem:
        """Sum both sides of an equation or inequality over these variables."""
        __tracebackhide__ = True
        statement = self._related(fact, *(Sum(over, side) for side in self.sides(fact)))
        return self._recorded(name, statement, self._carried(statement, over, fact), "summed")

    def averaged(self, fact: Theorem, draws: Draws, *, name: str = "") -> Theorem:
        """The mean of both sides. A side that does not mention the draws stays as it is."""
        __tracebackhide__ = True
        sides = self.sides(fact)
        statement = self._related(
            fact, *(s if s.free.isdisjoint(draws) else E(draws, s) for s in sides)
        )
        # Both sides go under the mean, or a side that is itself one would be read at the point.
        shown = self._carried(self._related(fact, *(E(draws, s) for s in sides)), draws, fact)
        fixed = (core(E(draws, s)) for s in sides if s.free.isdisjoint(draws))
        if constants := list(filter(None, (rewritten(mean, _of_a_constant) for mean in fixed))):
            shown = self._settled(kernel.arithmetic(statement, [shown, *constants]), [], name)
        return self._recorded(name, statement, shown, "averaged")

    def maximised(self, fact: Theorem, over: Names, *, name: str = "") -> Theorem:
        """The maximum of both sides of a ≤. A bound that does not mention a variable stays."""
        __tracebackhide__ = True
        low, high = self.sides(fact)
        shown = self._show(low <= high, [fact], (), name)
        for point in reversed(_listed(over)):
            if point in high.free:
                lemma = extremes.monotone(function(point, low), function(point, high))
                high = Max(point, high)
            else:
                lemma = extremes.at_most(function(point, low), high)
            shown, low = (
                kernel.modus_ponens(lemma, kernel.generalise(point, shown)),
                Max(point, low),
            )
        return self._recorded(name, low <= high, shown, "maximised")

    def below_maximum(self, value: Term, over: Names) -> Theorem:
        """value ≤ its maximum over these variables"""
        top, shown = value, None
        for point in reversed(_listed(over)):
            link = kernel.specialise(
                extremes.maximum_is_an_upper_bound(function(point, top)), point
            )
            if shown is not None:
                link = _transitive([core(value), *link.conclusion.args], shown, link)
            top, shown = Max(point, top), link
        if shown is None:
            raise InvalidInput("a maximum is over at least one variable")
        return self._recorded("", value <= top, shown, "below_maximum", bookkeeping=True)

    def highest(self, among: Term, value: Term, by: Facts = ()) -> tuple[Term, Theorem]:
        """A point of the nonempty subset at which the function is greatest, and that it is."""
        __tracebackhide__ = True
        top, _ = open_binder(among, value)
        rival, _ = open_binder(among, value, top)
        is_highest = among(top) & forall(rival, implies(among(rival), value(rival) <= value(top)))
        return self.obtain(top, is_highest, [extremes.attained_on_a_subset(among, value), *by])

    def union_bound(
        self,
        draws: Draws,
        event: Term,
        covers: Sequence[Term | tuple[Names, Term]],
        by: Facts = (),
        *,
        name: str = "",
    ) -> Theorem:
        """Show that the event implies a cover, and give Pr(event) ≤ the sum of their probabilities.

        A cover `(f, e)` stands for ∃f. e, and adds `Sum(f, Pr(draws, e))`.
        """
        __tracebackhide__ = True
        pairs = [cover if isinstance(cover, tuple) else ([], cover) for cover in covers]
        families = [(_listed(names), e) for names, e in pairs]
        covered = any_of(*(for_some(names, cover) for names, cover in families))
        facts = [self._show(implies(event, covered), by, None, name)]
        facts += [counted(names, cover) for names, cover in families if names]
        chances = [Sum(names, Pr(draws, cover)) for names, cover in families]
        bound = Pr(draws, event) <= sum(chances[1:], chances[0])
        fact = self._pointwise(bound, draws, [], facts, name)
        return self._recorded(name, bound, fact, "union_bound")

    def rarer_than(
        self, tail: Theorem, chance: Term | None = None, by: Facts = (), *, name: str = ""
    ) -> Theorem:
        """From Pr(e) ≤ δ, the same for the chance of an event within e: by default the goal's."""
        __tracebackhide__ = True
        chance = self.left() if chance is None else chance
        if (found := _event_of(chance)) is None:
            raise InvalidInput(f"{chance} is not a probability")
        larger, bound = self.sides(tail)
        if _witnesses(found[1])[0]:
            with self.on_good_event(tail, bounding=chance, by=by, name=name):
                pass
            inside = self.facts[-1]
        else:
            inside = self._pointwise(chance <= larger, found[0], list(by), None, name)
        fact = self._show(chance <= bound, [inside, tail], (), name)
        return self._recorded(name, chance <= bound, fact, "rarer_than")

    @contextmanager
    def on_good_event(
        self, *good: Term | Theorem, bounding: Term | None = None, by: Facts = (), name: str = ""
    ) -> Iterator[Theorem]:
        """Bound a probability by that of the good events' failing: the goal's, or `bounding`.

        The block assumes the good events and the bad one, at the variables of its leading ∃s, and
        its steps must contradict them. A fact Pr(e) ≤ δ stands for the good event ¬e. If the goal
        bounds a probability from below, its event's failure is the bad one.
        """
        __tracebackhide__ = True
        low, high = self.sides() if bounding is None else (bounding, bounding)
        is_rare = _event_of(low) is not None
        chance = low if is_rare else high
        if not good or (found := _event_of(chance)) is None:
            raise InvalidInput(f"`on_good_event` takes good events, to bound a Pr, and not {low}")
        draws, event = found
        some, is_bad = _witnesses(event if is_rare else _failure(event))
        failures = [self._failure_of(each, draws) for each in good]
        with (
            self.assuming(all_of(*map(_failure, failures))),
            self.assuming(is_bad, some=some) as bad,
        ):
            for failure in failures:
                self._at_witnesses(failure, some)
            yield bad
            absurd = self._recorded_as("have", term(False), by, None, "the bad event cannot happen")
        hit = indicator(event) if is_rare else 1 - indicator(event)
        counts = sum(map(indicator, failures[1:]), indicator(failures[0]))
        at_point = self._show(hit <= counts, [absurd], (), name)
        whole = [Pr(draws, each) for each in failures]
        own = [Pr({x: mu for x, mu in draws.items() if x in e.free} or draws, e) for e in failures]
        rest = chance if is_rare else 1 - chance
        facts = [self._pointwise(rest <= sum(whole[1:], whole[0]), draws, [], [at_point], name)]
        facts += filter(None, (rewritten(core(each), _of_a_constant) for each in whole))
        statement = rest <= sum(own[1:], own[0])
        fact = self._settled(
            kernel.arithmetic(statement, facts) if facts[1:] else facts[0], [], name
        )
        self._recorded(name, statement, fact, "on_good_event")

    def _at_witnesses(self, failure: Term, some: Sequence[Term]) -> None:
        """A failure that no values have is not had by the bad event's own either."""
        names, event = _witnesses(failure)
        if names and set(names) <= set(some):
            fact = reduce(denied_at, names, self._show(~failure, (), None, ""))
            self._recorded("", ~event, fact, "instance", bookkeeping=True)

    def _failure_of(self, good: Term | Theorem, draws: Draws) -> Term:
        if isinstance(good, Term):
            return _failure(good)
        found = _event_of(self.left(good))
        if found is None:
            raise InvalidInput(f"{self.statement(good)} does not bound a probability from above")
        own, event = found
        points: list[Term] = []
        for name, law in own.items():
            alike = [x for x in draws if core(draws[x]) is core(law) and x not in set(points)]
            if not alike:
                raise InvalidInput(f"no draw of {', '.join(map(str, draws))} has the law {law}")
            points.append(name if name in set(alike) else alike[0])
        return function(list(own), event)(*points)

    def _related(self, fact: Theorem, left: Term, right: Term) -> Term:
        return make("eq" if fact.conclusion.op == "eq" else "le", left, right)

    def _carried(self, statement: Term, over: Draws | Names, fact: Theorem) -> Theorem:
        """A fact from a block that has ended holds only where its condition does."""
        __tracebackhide__ = True
        return self._pointwise(
            statement, over, [fact], () if self._exported(fact) is fact else None, ""
        )

    def _pointwise(
        self, statement: Term, over: Draws | Names, by: Facts, only: Facts | None, name: str
    ) -> Theorem:
        __tracebackhide__ = True

        def at_point(relation: Term, support: list[Term]) -> Theorem:
            __tracebackhide__ = True
            with ExitStack() as blocks:
                positive = [blocks.enter_context(self.assuming(each)) for each in support]
                facts = by if only is None else [*by, *positive]
                return self._show(
                    relation, facts, only, f"{name} at each point".strip(), [statement]
                )

        points: list[tuple[Term, Term | None]]
        if isinstance(over, Mapping):
            points = [(point, law_of(point, mu)) for point, mu in over.items()]
        else:
            points = [(point, None) for point in _listed(over)]
        return self._settled(pointwise(statement, points, at_point), by, name)

    def _settled(self, fact: Theorem, by: Facts, name: str) -> Theorem:
        """Show what a lemma about means has assumed: that a law is a distribution."""
        __tracebackhide__ = True
        for needed in sorted(fact.hypotheses.difference(self._open), key=repr):
            shown = self._show(needed, by, None, name)
            fact = kernel.modus_ponens(kernel.discharge(needed, fact), shown)
        return fact


def _listed(names: Names) -> Sequence[Term]:
    return [names] if isinstance(names, Term) else names


def _first_range(statement: Term) -> Draws | Term:
    waiting = [statement]
    while waiting:
        part = exposed(waiting.pop())
        if part.op == "sum" and part.free:
            return open_binder(part.args[0], statement)[0]
        if part.op == "call" and part.data is expectation:
            return {open_binder(part.args[1], statement)[0]: part.args[0]}
        waiting += part.args[::-1] if part.op not in ("lambda", "call") else ()
    raise InvalidInput(f"{statement} has no sum or mean to take point by point")


def _failure(event: Term) -> Term:
    return event.args[0] if event.op == "not" else ~event


def _event_of(chance: Term) -> tuple[dict[Term, Term], Term] | None:
    """The draws and the event, if the term is a probability."""
    draws: dict[Term, Term] = {}
    while not (chance.op == "call" and chance.data is indicator):
        if chance.op != "call" or (chance.data.opaque and chance.data is not expectation):
            return None
        if chance.data is expectation:
            law, inside = chance.args
            name, chance = open_binder(inside, law, *draws)
            draws[name] = law
        else:
            chance = exposed(chance, indicator)
    return (draws, chance.args[0]) if draws else None


def _witnesses(event: Term) -> tuple[list[Term], Term]:
    """The variables of an event's leading ∃s, and what it says of them."""
    names: list[Term] = []
    while (opened := exposed(event)).op == "exists":
        name, event = open_binder(opened.args[0], *names)
        names.append(name)
    return names, event


def _of_a_constant(mean: Term) -> Theorem | None:
    """⊢ E c = c, with the same done inside c."""
    if mean.op != "call" or mean.data is not expectation:
        return None
    name, value = open_binder(mean.args[1])
    if name in value.free:
        return None
    law = mean.args[0]
    fact = kernel.modus_ponens(expectations.constant(law, value), distribution(law))
    if (inner := rewritten(value, _of_a_constant, [law])) is None:
        return fact
    return kernel.arithmetic(mean == inner.conclusion.args[1], [fact, inner])
