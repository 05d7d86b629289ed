"""The facts at one place in a proof, with points that meet them and the signs that they give."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import count

from verified_rates import kernel
from verified_rates.kernel import Refused, Theorem
from verified_rates.logic import Real, Term, implies, log, term, variable
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities import rules, signs
from verified_rates.tactics.inequalities.rules import (
    Rule,
    a,
    by_intervals,
    digits_of,
    linearly,
    p,
    q,
)
from verified_rates.tactics.inequalities.samples import Points, meeting
from verified_rates.tactics.inequalities.shapes import (
    ONE,
    Comparison,
    comparison,
    from_linear_form,
    is_equation,
    linear_form,
    negation,
    parts,
    unknowns,
)
from verified_rates.tactics.inequalities.signs import Sign, Signed, has_sign, same_sign
from verified_rates.tactics.lemmas import analysis
from verified_rates.tactics.lemmas.schemas import law

_twice_denied = Rule(~~p, p)
_denied_premise, _denied_conclusion = Rule(~implies(p, q), p), Rule(~implies(p, q), ~q)
_log_sign = Rule(
    a > 0,
    same_sign(a - 1, log(a)),
    using=lambda: [law("exp_of_log", a), analysis.exp_range(log(a))],
)


class Scope:
    """A theorem may be used here if its hypotheses are among `hypotheses`."""

    def __init__(
        self, facts: Iterable[Theorem], parent: Scope | None = None, assumed: Iterable[Term] = ()
    ) -> None:
        self.facts = {part.conclusion: part for fact in facts for part in literals(fact)}
        self.parent = parent
        self.assumed: tuple[Term, ...] = (*(parent.assumed if parent else ()), *assumed)
        inherited = parent.hypotheses if parent else frozenset[Term]()
        self.hypotheses: frozenset[Term] = inherited.union(
            map(core, assumed), *(fact.hypotheses for fact in self.facts.values())
        )
        # Points are not made to meet equations, so then they may lie outside the scope.
        self.is_sampled = not any(map(is_equation, self.facts))
        self.is_contraposed: bool = parent is not None and parent.is_contraposed
        self.changes: int = parent.changes if parent else 0  # of variable
        self.zeros: dict[tuple[Term, Term], list[Term]] = {}
        self._signs: dict[Term, Signed] = {}
        self._inner: dict[object, Scope] = {}

    def assuming(self, *conditions: Term) -> Scope:
        if conditions not in self._inner:
            facts = [*self.facts.values(), *map(kernel.assume, conditions)]
            self._inner[conditions] = Scope(facts, self, conditions)
        return self._inner[conditions]

    @cached_property
    def points(self) -> Points:
        return meeting(list(self.facts), self.parent.points if self.parent else None)

    @cached_property
    def signed(self) -> list[tuple[Term, Signed]]:
        return [found for fact in self.facts.values() if (found := signs.to_sign(fact))]

    def refutes(self, formula: Term) -> bool:
        return self.is_sampled and bool(self.points.truth(formula)[1].any())

    def likely_signs(self, value: Term) -> list[Sign]:
        """Which strict signs the value may have throughout, to judge by the points."""
        ball = self.points.ball(value)
        found = [signs.POSITIVE] * (not ball.negative.any())
        found += [signs.NEGATIVE] * (not ball.positive.any())
        return found if found or self.is_sampled else [signs.POSITIVE, signs.NEGATIVE]

    def fresh(self, like: Term, *avoid: Term) -> Term:
        """A variable that is new here, and is named after another."""
        taken = {
            name.data for part in (*self.hypotheses, *self.facts, *avoid) for name in part.free
        }
        stem = like.data.rstrip("0123456789") if like.op == "variable" else "t"
        return variable(next(f"{stem}{k}" for k in count(1) if f"{stem}{k}" not in taken), Real)

    def sign(self, value: Term) -> Signed:
        """By structure, and by linear arithmetic on the facts."""
        if value not in self._signs:
            self._signs[value] = self._inherited(value) or self._found(value)
        return self._signs[value]

    def learn(self, value: Term, known: Signed) -> Signed:
        self._signs[value] = signs.combined(value, self.sign(value), known)
        return self._signs[value]

    def _inherited(self, value: Term) -> Signed | None:
        if self.parent is None:
            return None
        known = self.parent._signs.get(value) or self.parent._inherited(value)
        return known if known and len(known.sign) == 1 else None

    def _found(self, value: Term) -> Signed:
        if not unknowns(value) and (known := _of_constant(value)):
            return known
        known = signs.by_structure(value, self._of_summand if value.op == "add" else self.sign)
        for stated, sign in self.signed:
            known = signs.combined(value, known, sign) if stated is value else known
        if len(known.sign) > 1 and value.op == "log":
            inner = self.sign(value.args[0])
            if inner.sign == signs.POSITIVE:
                shifted = self.sign(core(value.args[0] - 1))
                known = signs.combined(value, known, signs.carried(shifted, _log_sign(inner.fact)))
        return known if len(known.sign) == 1 else self._linear(value, known)

    def _of_summand(self, value: Term) -> Signed:
        """Linear arithmetic will see the whole sum, so it need not see each partial sum."""
        if value.op == "add" and value not in self._signs:
            return signs.by_structure(value, self._of_summand)
        return self.sign(value)

    def _linear(self, value: Term, known: Signed) -> Signed:
        form = {key: k for key, k in linear_form(value).items() if key is not ONE}
        own = {key: self.sign(key) for key in form if key is not value}
        constants = [key for key in (*form, *self._keys) if not unknowns(key) and key is not ONE]
        facts = [*self.facts.values(), *(each.fact for each in own.values())]
        facts += [fact for key in constants for fact in digits_of(key)]
        for sign in self.likely_signs(value):
            (direction,) = sign
            # A part that no fact bounds must be kept from going the wrong way by its own sign.
            loose = (key for key in form if key not in self._keys and unknowns(key))
            if any(
                key not in own or (-direction if form[key] > 0 else direction) in own[key].sign
                for key in loose
            ):
                continue
            with suppress(Refused):
                for wanted in sign | signs.NULL, sign:
                    if not known.sign <= wanted:
                        fact = linearly(has_sign(value, wanted), *facts)
                        known = signs.combined(value, known, Signed(wanted, fact))
        return known

    @cached_property
    def _keys(self) -> dict[Term, None]:
        """What linear arithmetic may learn about from the facts."""
        found = {key: None for value, _ in self.signed for key in linear_form(value)}
        return found | {name: None for fact in self.facts for name in unknowns(fact)}

    def about(self, goal: Term) -> Scope:
        """Without the unknowns that the goal lacks, where linear arithmetic can eliminate them."""
        wanted = frozenset(unknowns(goal)).union(*(p.free for p in parts(goal) if p.op == "forall"))
        if wanted not in self._inner:
            facts = self.facts
            while (fewer := _without_one(facts, wanted)) is not None:
                facts = fewer
            keeps = facts is self.facts or not self.points.size  # a contradiction may lie anywhere
            self._inner[wanted] = self if keeps else Scope(facts.values(), self)
        return self._inner[wanted]


def literals(fact: Theorem) -> Iterator[Theorem]:
    formula = fact.conclusion
    inner = formula.args[0].op if formula.op == "not" else None
    if formula.op == "and":
        pieces = [rules.first(fact), rules.second(fact)]
    elif inner == "implies":
        pieces = [_denied_premise(fact), _denied_conclusion(fact)]
    elif inner == "not":
        pieces = [_twice_denied(fact)]
    else:
        yield from [fact] * (not _says_nothing(formula))
        return
    for part in pieces:
        yield from literals(part)


def _says_nothing(formula: Term) -> bool:
    """Whether it is true by arithmetic on fractions, as it may be after a substitution."""
    found = signs.subject(formula)
    if found is None or not (form := linear_form(found[0])).keys() <= {ONE}:
        return formula is term(True)
    return (form.get(ONE, 0) > 0) - (form.get(ONE, 0) < 0) in found[1]


def _of_constant(value: Term) -> Signed | None:
    for sign in signs.POSITIVE, signs.NEGATIVE:
        with suppress(Refused):
            return Signed(sign, by_intervals(has_sign(value, sign)))
    return None if linear_form(value) else Signed(signs.NULL, linearly(value == 0))


def _without_one(facts: dict[Term, Theorem], wanted: frozenset[Term]) -> dict[Term, Theorem] | None:
    """One step of Fourier–Motzkin elimination, if there is one that adds few facts."""
    for name in {name: None for fact in facts for name in unknowns(fact) if name not in wanted}:
        bounds: dict[bool, list[tuple[Term, Term, bool]]] = {True: [], False: []}
        for fact in (fact for fact in facts if name in unknowns(fact)):
            if is_equation(negation(fact)):
                continue
            if (sides := comparison(fact)) is None or (solved := bound_on(name, sides)) is None:
                break
            bounds[solved[1]].append((fact, solved[0], sides.strict))
        else:
            if len(bounds[True]) * len(bounds[False]) > len(bounds[True]) + len(bounds[False]) + 2:
                continue
            kept = {key: fact for key, fact in facts.items() if name not in unknowns(key)}
            for lower, low, strict in bounds[True]:
                for upper, high, also_strict in bounds[False]:
                    between = Comparison(low, high, strict or also_strict).formula
                    if unknowns(between) and between not in kept:
                        kept[between] = linearly(between, facts[lower], facts[upper])
            return kept
    return None


def bound_on(name: Term, sides: Comparison) -> tuple[Term, bool] | None:
    """The comparison as a bound, and whether a lower one, if the coefficient is a number."""
    form = dict(linear_form(sides.gap))
    slope = form.pop(name, Fraction(0))
    if not slope or any(name in unknowns(key) for key in form):
        return None
    return from_linear_form({key: -value / slope for key, value in form.items()}), slope > 0
