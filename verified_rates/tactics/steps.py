"""The steps of a proof: stating facts, using lemmas, and taking facts apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import overload

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import Theorem
from verified_rates.logic import (
    Claim,
    Sort,
    Term,
    all_of,
    choose,
    exists,
    expectation,
    forall,
    function,
    term,
    variable,
)
from verified_rates.logic.definitions import core, unfold
from verified_rates.logic.notation import conjuncts, maximum, minimum
from verified_rates.logic.terms import TermLike, substitute
from verified_rates.tactics.connectives import applied, backwards, conjoined, flipped, split
from verified_rates.tactics.failures import StepFailed
from verified_rates.tactics.inference import (
    for_all,
    from_witnesses,
    instance,
    named_values,
    specialised,
    witnessed,
)
from verified_rates.tactics.knowledge import Knowledge
from verified_rates.tactics.lemmas.schemas import name_of
from verified_rates.tactics.rewriting import by_equations, rewritten
from verified_rates.tactics.spelling import as_written, exposed
from verified_rates.tactics.unification import Match, inferred, put
from verified_rates.tactics.vocabulary import in_simplest_laws, with_simplest_laws

# A claim or its id among the facts is used at the values that fit the step.
Facts = Iterable[Theorem | Claim | str]
Values = dict[Term, Term]

_MOST_GUESSES = 4  # at a lemma's values

_cited = lru_cache(maxsize=1 << 10)(kernel.cite)


class Steps(Knowledge):
    """Each method returns a fact, a kernel theorem that later steps find, or list under `by`."""

    def __init__(self, claim: Claim, given: Sequence[Term], goal: Term, using: Sequence[Claim]):
        super().__init__(claim, given)
        self.goal = goal
        self._using = list(using)

    def have(
        self, statement: TermLike, by: Facts = (), *, only: Facts | None = None, name: str = ""
    ) -> Theorem:
        """Show a statement from `by`, and from the hypotheses and earlier steps that bear on it.

        With `only`, nothing else is used.
        """
        __tracebackhide__ = True
        return self._recorded(name, term(statement), self._show(term(statement), by, only, name))

    def use(
        self,
        lemma: Claim | str | Theorem,
        /,
        by: Facts = (),
        *,
        only: Facts | None = None,
        sorts: Mapping[Sort, Sort] = {},
        about: Term | None = None,
        **values: TermLike,
    ) -> Theorem:
        """Show a lemma's hypotheses at these values of its variables, and give its conclusion.

        A variable not named stands for itself, or else takes the value that makes the conclusion
        speak of `about` (the goal, by default) and the hypotheses known.
        """
        __tracebackhide__ = True
        by, only = list(by), None if only is None else list(only)
        if isinstance(lemma, Theorem):
            return self._use_fact(lemma, by, only, values)
        return next(self._uses(self._listed(lemma), by, only, sorts, about, values))

    def cite(
        self, lemma: Claim | str, /, *, sorts: Mapping[Sort, Sort] = {}, **values: TermLike
    ) -> Theorem:
        """`given → then` of a claim listed in `using`. A variable not named stands for itself."""
        claim = self._listed(lemma)
        chosen, sorts = named_values(claim.variables, values, sorts)
        fact = specialised(_cited(claim.statement), *chosen.values(), sorts=sorts)
        statement = put(claim.body if claim.given else claim.then, chosen, sorts)
        return self._recorded("", statement, fact, "cite", lemma=claim.id, values=_named(chosen))

    def instance(self, fact: Theorem, /, *values: TermLike, **named: TermLike) -> Theorem:
        """Put values for a fact's free variables by name, and then for its leading ∀s in order."""
        fact, named = self._opened(fact, named)
        found = instance(self._taken(fact), *values, **named)
        written, chosen = self._at(fact, named)
        for value in values:
            if (written := exposed(written)).op == "forall":
                written = written.args[0](value)
        return self._recorded("", written, found, "instance", values=chosen, bookkeeping=True)

    def for_all(self, names: Term | Sequence[Term], fact: Theorem) -> Theorem:
        """Generalise a fact. What is assumed of these variables becomes its premise."""
        general = for_all([names] if isinstance(names, Term) else names, self._taken(fact))
        written = forall(names, self.statement(fact))
        return self._recorded("", written, general, "for_all", bookkeeping=True)

    def there_is(self, names: Sequence[Term], fact: Theorem) -> Theorem:
        """From a fact about these variables, that some values of them satisfy it."""
        written, fact = exists(names, self.statement(fact)), self._taken(fact)
        for name in reversed(names):
            fact = witnessed(function(name, fact.conclusion), name, fact)
        return self._recorded("", written, fact, "there_is", bookkeeping=True)

    def unfold(self, call: Term) -> Theorem:
        """The equation between a call of an opaque definition and its body, also at arguments."""
        head, arguments = exposed(call), list[Term]()
        while head.op == "apply":
            head, last = exposed(head.args[0]), head.args[1]
            arguments.insert(0, last)
        fact, body = kernel.unfolding(head), unfold(head)
        for argument in arguments:
            fact, body = applied(fact, core(argument)), body(argument)
        written = call == body
        return self._recorded("", written, fact, "unfold", bookkeeping=True)

    def obtain(self, name: Term, condition: Term, by: Facts = ()) -> tuple[Term, Theorem]:
        """Show that some value meets the condition, and give one, with the fact that it does."""
        __tracebackhide__ = True
        something = self._taken(self._recorded_as("obtain", exists(name, condition), by))
        predicate, value = function(name, condition), choose(name, condition)
        chosen = from_witnesses([name], kernel.choice(predicate, name))
        fact = kernel.modus_ponens(chosen, something)
        return value, self._recorded("", predicate(value), fact, "choose", bookkeeping=True)

    def exhibit(self, name: Term, condition: Term, value: TermLike, by: Facts = ()) -> Theorem:
        """Show that the value meets the condition, and so that ∃ name. condition."""
        __tracebackhide__ = True
        predicate = function(name, condition)
        fact = witnessed(predicate, term(value), self._show(predicate(value), by, None, ""))
        chosen = ((name.data, term(value)),)
        return self._recorded("", exists(name, condition), fact, "exhibit", values=chosen)

    def sides(self, of: Theorem | Term | None = None) -> tuple[Term, Term]:
        """The two sides of a fact, a formula or the goal, with the smaller or the premise first."""
        formula = exposed(self._formula(of))
        if formula.op not in ("eq", "le", "lt", "ge", "gt", "implies"):
            raise InvalidInput(f"{formula} has no sides: it is no equation or inequality")
        first, second = formula.args
        return (second, first) if formula.op in ("ge", "gt") else (first, second)

    def left(self, of: Theorem | Term | None = None) -> Term:
        """The first of the `sides`."""
        return self.sides(of)[0]

    def right(self, of: Theorem | Term | None = None) -> Term:
        """The second of the `sides`."""
        return self.sides(of)[1]

    def body(self, whole: Term, *values: TermLike) -> Term:
        """What a sum, product, mean, extreme or quantifier ranges over, at these values."""
        for value in values:
            whole = exposed(whole, minimum)
            is_call = whole.op == "call" and whole.data in (expectation, maximum, minimum)
            if not is_call and whole.op not in ("sum", "product", "forall", "exists"):
                raise InvalidInput(f"{whole} does not range over anything")
            whole = whole.args[-1](value)
        return whole

    @overload
    def parts(self, of: Theorem) -> list[Theorem]: ...
    @overload
    def parts(self, of: Term | None = None) -> list[Term]: ...
    def parts(self, of: Theorem | Term | None = None) -> list[Theorem] | list[Term]:
        """The conjuncts of a fact as facts, or those of a formula or the goal as formulas."""
        written = conjuncts(exposed(self._formula(of)))
        if not isinstance(of, Theorem):
            return written
        pieces = {piece.conclusion: piece for piece in split(of)}
        facts = [conjoined(core(part), pieces) for part in written]
        self._written |= {core(part): part for part in written}
        if of in self._positions:
            self._positions |= dict.fromkeys(facts, self._positions[of])
        return facts

    def rewrite(self, what: Theorem | Term, *equations: Theorem, back: bool = False) -> Theorem:
        """Put right sides for left ones (or `back`), at any depth and at any values that fit.

        A fact gives the new fact, and a term the equation between it and the new term.
        """
        old = self._formula(what)
        facts = list(map(self._taken, equations))
        fixed = old.free.union(self.claim.variables)
        avoid = [each for fact in facts for each in (*fact.hypotheses, *fixed)]
        start = self._taken(what) if isinstance(what, Theorem) else None
        whole = core(old) if start is None else start.conclusion
        equation = rewritten(whole, by_equations(facts, fixed, backwards=back), avoid)
        if equation is None:
            self._drawn_on = []
            raise InvalidInput(f"no {'right' if back else 'left'} side occurs in {old}")
        new = as_written(equation.conclusion.args[1], old, *map(self.statement, equations))
        if start is None:
            return self._recorded("", old == new, equation, "rewrite")
        return self._recorded("", new, backwards(flipped(equation), start), "rewrite")

    def _formula(self, of: Theorem | Term | None) -> Term:
        if isinstance(of, Theorem):
            return self.statement(of)
        return self.goal if of is None else term(of)

    def _recorded_as(
        self, reason: str, statement: Term, by: Facts, only: Facts | None = None, name: str = ""
    ) -> Theorem:
        __tracebackhide__ = True
        return self._recorded(name, statement, self._show(statement, by, only, name), reason)

    def _show(
        self, goal: Term, by: Facts, only: Facts | None, name: str, source: Sequence[Term] = ()
    ) -> Theorem:
        """`source` has the written terms that the goal came from, for the sake of a failure."""
        __tracebackhide__ = True
        if isinstance(by, Theorem | str | Claim) or isinstance(only, Theorem | str | Claim):
            raise InvalidInput("`by` and `only` are lists of facts: put this one in brackets")
        listed = [*by, *(only or ())]
        facts = [each for each in listed if not isinstance(each, Claim | str)]
        so_far, self._drawn_on = self._drawn_on, []
        for lemma in [each for each in listed if isinstance(each, Claim | str)]:
            facts += list(self._uses(self._listed(lemma), list(facts), None, {}, goal, {}))
        self._drawn_on = so_far
        return self._shown(goal, facts, only is not None, name, source)

    def _listed(self, lemma: Claim | str) -> Claim:
        if not isinstance(lemma, Claim | str):
            raise InvalidInput(f"a lemma is a claim, its id or a fact, and not {lemma!r}")
        for claim in self._using:
            if claim.id == lemma if isinstance(lemma, str) else claim.digest == lemma.digest:
                return claim if isinstance(lemma, str) else lemma
        wanted = lemma if isinstance(lemma, str) else lemma.id
        raise InvalidInput(f"the proof of {self.claim.id} cites {wanted}: add it to `using`")

    def _opened(
        self, fact: Theorem, named: Mapping[str, TermLike]
    ) -> tuple[Theorem, dict[str, TermLike]]:
        """The fact with its leading ∀s taken at the values named for them, and the rest."""
        rest = dict(named)
        while rest.keys() - {name.data for name in fact.conclusion.free}:
            written = exposed(self.statement(fact))
            if written.op != "forall" or written.args[0].op != "lambda":
                break
            own = variable(written.args[0].data or "x", written.args[0].sort.parts[0])
            fact = self.instance(fact, rest.pop(own.data, own))
        return fact, rest

    def _at(
        self, fact: Theorem, named: Mapping[str, TermLike]
    ) -> tuple[Term, tuple[tuple[str, Term], ...]]:
        """The fact as written, at these values of its variables, and the values."""
        written = self.statement(fact)
        values = {name: term(named[name.data]) for name in written.free if name.data in named}
        with suppress(InvalidInput):  # a value of another sort: the step is then respelled
            written = substitute(written, values)
        return written, tuple((key, term(value)) for key, value in named.items())

    def _use_fact(
        self, lemma: Theorem, by: Facts, only: Facts | None, values: Mapping[str, TermLike]
    ) -> Theorem:
        __tracebackhide__ = True
        lemma, values = self._opened(lemma, values)
        fact, (written, chosen) = instance(self._taken(lemma), **values), self._at(lemma, values)
        source = [written, *(value for _, value in chosen)]
        # What was assumed of the variables has become premises, which all have to be shown.
        premises = max(1, len(lemma.hypotheses - fact.hypotheses))
        for count in range(premises):
            try:
                fact = self._detached(fact, by, only, "the lemma", source)
            except StepFailed:
                if not count:
                    raise
                break
        if written.op == "implies" and core(written) is not fact.conclusion:
            written = written.args[1]
        return self._recorded("", written, fact, "use", lemma=name_of(lemma), values=chosen)

    def _detached(
        self, fact: Theorem, by: Facts, only: Facts | None, name: str, source: Sequence[Term]
    ) -> Theorem:
        __tracebackhide__ = True
        fact = with_simplest_laws(fact)
        if fact.conclusion.op != "implies":
            return fact
        premise, name = fact.conclusion.args[0], f"a hypothesis of {name}"
        shown = {part: self._show(part, by, only, name, source) for part in conjuncts(premise)}
        return kernel.modus_ponens(fact, conjoined(premise, shown))

    def _uses(
        self,
        claim: Claim,
        by: Facts,
        only: Facts | None,
        sorts: Mapping[Sort, Sort],
        about: Term | None,
        values: Mapping[str, TermLike],
    ) -> Iterator[Theorem]:
        """The claim's conclusion, at each guess at its values that meets its hypotheses."""
        __tracebackhide__ = True
        failures: list[StepFailed] = []
        tried: set[Term] = set()
        for chosen, at in islice(self._guesses(claim, by, sorts, about, values), 4 * _MOST_GUESSES):
            fact = specialised(_cited(claim.statement), *chosen.values(), sorts=at)
            if fact.conclusion in tried or len(tried) == _MOST_GUESSES:
                continue
            tried.add(fact.conclusion)
            try:
                with self._guessing(len(tried) > 1):
                    source = [*chosen.values(), *claim.given]
                    fact = self._detached(fact, by, only, claim.id, source)
            except StepFailed as failure:
                failures.append(failure)
                continue
            statement = in_simplest_laws(put(claim.then, chosen, at))
            yield self._recorded("", statement, fact, "use", lemma=claim.id, values=_named(chosen))
        if len(failures) == len(tried):
            raise failures[0]

    def _guesses(
        self,
        claim: Claim,
        by: Facts,
        sorts: Mapping[Sort, Sort],
        about: Term | None,
        values: Mapping[str, TermLike],
    ) -> Iterator[tuple[Values, dict[Sort, Sort]]]:
        """Values and sorts for a claim, the likeliest first."""
        plain, fixed = named_values(claim.variables, values, sorts)
        named = [each for each in by if isinstance(each, Theorem)]
        known = [*(fact.conclusion for fact in (*named, *self.facts[::-1])), *self._open]
        spoken_of = self.goal.free.union(
            *(each.free for each in (*known, *map(term, values.values())))
        )
        unnamed = [name for name in claim.variables if name.data not in values]
        assumed_of = all_of(*claim.given).free
        is_plain = about is None and all(plain[x] in spoken_of for x in unnamed if x in assumed_of)
        if is_plain:
            yield plain, fixed
        start = {name: core(plain[name]) for name in claim.variables if name.data in values}
        targets = [self.goal, *self._assumed] if about is None else [about]
        for match in inferred(
            Match(frozenset(claim.variables), start, fixed),
            [core(condition) for condition in claim.given],
            core(claim.then),
            [core(target) for target in targets],
            known,
        ):
            written = [*targets, *self._given]
            found = {
                name.data: as_written(match.values[name], *written)
                for name in unnamed
                if name in match.values
            }
            if found:
                yield named_values(claim.variables, {**values, **found}, match.sorts)
                is_plain = is_plain or about is not None
        if not is_plain:
            yield plain, fixed


def _named(values: Values) -> tuple[tuple[str, Term], ...]:
    return tuple(
        (name.data, value)
        for name, value in values.items()
        if (value.op, value.data) != ("variable", name.data)
    )
