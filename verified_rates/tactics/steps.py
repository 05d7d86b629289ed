"""The steps of a proof: stating facts, making assumptions, and using lemmas."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import NotProved, Theorem
from verified_rates.logic import Claim, Sort, Term, choose, exists, function, term
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.terms import TermLike, open_binder
from verified_rates.tactics.failures import StepFailed
from verified_rates.tactics.inference import (
    discharged,
    for_all,
    from_witnesses,
    instance,
    named_values,
    specialised,
    witnessed,
)
from verified_rates.tactics.means import with_means
from verified_rates.tactics.saturation import restated
from verified_rates.tactics.vocabulary import with_simplest_laws

Facts = Iterable[Theorem]


class Step(NamedTuple):
    name: str
    statement: Term
    assuming: tuple[Term, ...] = ()  # the open blocks' conditions, as written


class Steps:
    """Each method returns a fact, a kernel theorem that later steps can list under `by`."""

    def __init__(self, claim: Claim, given: Sequence[Term], using: Sequence[Claim]) -> None:
        self.claim = claim
        self.steps: list[Step] = []
        self._citable = {cited.digest for cited in using}
        self._open = [part for condition in given for part in conjuncts(core(condition))]
        self._assumed: list[Term] = []
        self._witnesses: dict[Term, Sequence[Term]] = {}

    def have(
        self, statement: TermLike, by: Facts = (), *, only: Facts | None = None, name: str = ""
    ) -> Theorem:
        """Show a statement from `by`, the claim's hypotheses and the open assumptions.

        With `only`, nothing else is used, which keeps a nonlinear step small.
        """
        __tracebackhide__ = True
        return self._recorded(name, term(statement), self._show(term(statement), by, only, name))

    def use(
        self,
        lemma: Claim | Theorem,
        /,
        by: Facts = (),
        *,
        only: Facts | None = None,
        sorts: Mapping[Sort, Sort] = {},
        **values: TermLike,
    ) -> Theorem:
        """Show a lemma's hypotheses at these values of its variables, and give its conclusion."""
        __tracebackhide__ = True
        source = [term(value) for value in values.values()]
        if isinstance(lemma, Claim):
            fact, name = self.cite(lemma, sorts=sorts, **values), lemma.id
            source += lemma.given
        else:
            fact, name = self.instance(lemma, **values), "the lemma"
        fact = with_simplest_laws(fact)
        if fact.conclusion.op != "implies":
            return fact
        facts, premise = list(by), fact.conclusion.args[0]
        alone = None if only is None else list(only)
        name = f"a hypothesis of {name}"
        parts = [self._show(part, facts, alone, name, source) for part in conjuncts(premise)]
        shown = parts[0] if len(parts) == 1 else kernel.arithmetic(premise, parts)
        return kernel.modus_ponens(fact, shown)

    def cite(
        self, lemma: Claim, /, *, sorts: Mapping[Sort, Sort] = {}, **values: TermLike
    ) -> Theorem:
        """`given → then` of a claim listed in `using`. A variable not named stands for itself."""
        if lemma.digest not in self._citable:
            raise InvalidInput(f"the proof of {self.claim.id} cites {lemma.id}: add it to `using`")
        terms = named_values(lemma.variables, values, sorts)
        return specialised(kernel.cite(lemma.statement), *terms, sorts=sorts)

    def instance(self, fact: Theorem, /, *values: TermLike, **named: TermLike) -> Theorem:
        """Put values for a fact's free variables by name, and then for its leading ∀s in order."""
        return instance(self._exported(fact), *values, **named)

    def for_all(self, names: Term | Sequence[Term], fact: Theorem) -> Theorem:
        """Generalise a fact. What is assumed of these variables becomes its premise."""
        return for_all([names] if isinstance(names, Term) else names, self._exported(fact))

    def there_is(self, names: Sequence[Term], fact: Theorem) -> Theorem:
        """From a fact about these variables, that some values of them satisfy it."""
        fact = self._exported(fact)
        for name in reversed(names):
            fact = witnessed(function(name, fact.conclusion), name, fact)
        return fact

    def unfold(self, call: Term) -> Theorem:
        """The equation between a call of an opaque definition and its body."""
        return kernel.unfolding(call)

    @contextmanager
    def assuming(self, condition: Term, *, some: Sequence[Term] = ()) -> Iterator[Theorem]:
        """Assume a condition in a block. Outside it, the block's facts read `condition → fact`.

        With `some`, those that do not mention these variables read `(∃ some. condition) → fact`.
        """
        assumption = kernel.assume(condition)
        self._witnesses[assumption.conclusion] = some
        self._open.append(assumption.conclusion)
        self._assumed.append(condition)
        try:
            yield assumption
        finally:
            self._open.pop()
            self._assumed.pop()

    def obtain(self, name: Term, condition: Term, by: Facts = ()) -> tuple[Term, Theorem]:
        """Show that some value meets the condition, and give one, with the fact that it does."""
        __tracebackhide__ = True
        something = self.have(exists(name, condition), by)
        predicate = function(name, condition)
        chosen = from_witnesses([name], kernel.choice(predicate, name))
        return choose(name, condition), kernel.modus_ponens(chosen, something)

    def exhibit(self, name: Term, condition: Term, value: TermLike, by: Facts = ()) -> Theorem:
        """Show that the value meets the condition, and so that ∃ name. condition."""
        __tracebackhide__ = True
        predicate = function(name, condition)
        return witnessed(predicate, term(value), self.have(predicate(value), by))

    def _recorded(self, name: str, statement: Term, fact: Theorem) -> Theorem:
        self.steps.append(Step(name, statement, tuple(self._assumed)))
        return fact

    def _exported(self, fact: Theorem) -> Theorem:
        """Turn the assumptions of blocks that have ended into premises."""
        if not isinstance(fact, Theorem):
            raise InvalidInput(f"{fact!r} is not a fact: get one from `have` or `use`")
        still_open = set(self._open)
        for condition, names in reversed(self._witnesses.items()):
            if condition in fact.hypotheses and condition not in still_open:
                mentioning = (fact.conclusion, *fact.hypotheses - {condition})
                fact = kernel.discharge(condition, fact)
                if all(part.free.isdisjoint(names) for part in mentioning):
                    fact = from_witnesses(names, fact)
        return discharged(fact, lambda hypothesis: hypothesis not in still_open)

    def _show(
        self, goal: Term, by: Facts, only: Facts | None, name: str, source: Sequence[Term] = ()
    ) -> Theorem:
        """`source` has the written terms that the goal came from, for the sake of a failure."""
        __tracebackhide__ = True
        facts = [self._exported(fact) for fact in (*by, *(only or ()))]
        if only is None:
            facts += map(kernel.assume, self._open)
        if goal.op == "forall" and restated(core(goal), facts) is None:
            # Opened here, so that a failure shows the author's variable.
            mentioned = [part for fact in facts for part in (fact.conclusion, *fact.hypotheses)]
            point, body = open_binder(goal.args[0], *mentioned)
            return kernel.generalise(point, self._show(body, (), facts, name, source))
        try:
            return with_means(goal, facts)
        except NotProved as failure:
            written = [self.claim.body, *(step.statement for step in self.steps), *source]
            raise StepFailed(name, goal, failure, written, [f.conclusion for f in facts]) from None
