"""A claim that quantifies over the reals, as one that can be evaluated.

A threshold needs nothing here, since the evaluator settles it. Of the other quantifiers:

- "For all t" in a conclusion, and "there is a t" in a hypothesis, make t one more variable. Inside
  a probability, as in "for all posteriors", t runs over a list that the search chooses. The claim
  implies that reading, so an instance that refutes the reading refutes the claim.
- "For all t" in a hypothesis, and "there is a t" in a conclusion, are *presumed* from a grid of
  values. That only guides the search: the kernel must prove them before an instance is a witness.
"""

from __future__ import annotations

import dataclasses
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from verified_rates.checking.evaluation.expansion import (
    expand,
    has_shortcut,
    is_sample_mean,
    sampled_from,
)
from verified_rates.checking.evaluation.thresholds import turns
from verified_rates.checking.generation.requirements import directions
from verified_rates.logic import (
    Claim,
    Function,
    Real,
    Sort,
    Term,
    all_of,
    any_of,
    empirical,
    expectation,
    forall,
    function,
    term,
    variable,
)
from verified_rates.logic.definitions import unfold
from verified_rates.logic.notation import conjuncts, maximum
from verified_rates.logic.probability import independent, stepwise
from verified_rates.logic.terms import abstract, make, open_binder, rebuild, substitute

_SIZES = [Fraction(x) for x in ("1", "1/2", "2", "1/10", "10", "1/4", "4", "1/1000", "1000")]
_GRID = [term(0), *(term(way * size) for size in _SIZES for way in (1, -1))]
_GRID_SIZES = (len(_GRID), 7, 4)  # for one, two, or more reals in a row


class Testable(NamedTuple):
    """`claim` is what is evaluated. `implied` follows from the original, and presumes nothing.

    `partial` says why cases cannot confirm the original, if they cannot.
    """

    claim: Claim
    implied: Claim
    partial: str | None = None


@lru_cache(maxsize=1 << 14)
def ranges_over_reals(root: Term) -> bool:
    """Whether an expanded term has a quantifier over infinitely many values."""
    is_one = root.op in ("forall", "exists") and not root.args[0].sort.parts[0].is_finite
    return is_one or any(map(ranges_over_reals, root.args))


@lru_cache(maxsize=256)
def testable(claim: Claim) -> Testable:
    if not ranges_over_reals(expand(claim.body)):
        return Testable(claim, claim)
    implied, presumed = _Reading(claim, presumes=False), _Reading(claim, presumes=True)
    sound, searched = implied.claim(), presumed.claim()
    notes = []
    if names := ", ".join(presumed.listed):
        notes.append(f"only finitely many values of {names} are tried")
    if names := ", ".join(dict.fromkeys(presumed.gridded)):
        notes.append(f"what it says of every real {names} is tried on a grid")
    partial = (
        f"{' and '.join(notes)}, so cases can refute it, but do not confirm it" if notes else None
    )
    return Testable(searched, sound if presumed.gridded else searched, partial)


class _Reading:
    def __init__(self, claim: Claim, *, presumes: bool) -> None:
        self.original, self.presumes = claim, presumes
        self.names: list[Term] = [claim.body]  # whose variables' names are taken
        self.free = set(claim.variables)
        self.more: list[Term] = []  # hypotheses, which can only weaken the claim
        self.listed: list[str] = []
        self.gridded: list[str] = []

    def claim(self) -> Claim:
        given = [self.read(part, -1, True) for part in self.original.given]
        then = self.read(self.original.then, 1, True)
        return dataclasses.replace(
            self.original, given=[*given, *dict.fromkeys(self.more)], then=then
        )

    def read(self, part: Term, way: int, is_outer: bool) -> Term:
        """A term that is at least `part` if `way` is 1, and at most `part` if it is −1.

        `is_outer` says that one failure here is a failure of the whole.
        """
        if not way or not ranges_over_reals(expand(part)) or has_shortcut(part):
            return part
        if part.op == "call" and part.data is expectation:
            if not self._has_no_negative_mass(part):
                return part
            return rebuild(part, [part.args[0], self._under(part.args[1], way, False)])
        if part.op == "call" and part.data is not maximum:
            return self.read(unfold(part), way, is_outer)
        if part.op in ("forall", "exists", "sum", "call"):
            is_universal = part.op == ("forall" if way > 0 else "exists")
            if not part.args[0].sort.parts[0].is_finite:
                if turns(expand(part)) is not None:
                    return part
                return (
                    self._tried(part, way, is_outer) if is_universal else self._presumed(part, way)
                )
            return rebuild(part, [self._under(part.args[0], way, is_outer and is_universal)])
        is_outer &= part.op in ("and", "or", "not", "implies")
        ways = zip(part.args, directions(part), strict=True)
        return rebuild(part, [self.read(arg, way * own, is_outer) for arg, own in ways])

    def _under(self, binder: Term, way: int, is_outer: bool) -> Term:
        name, body = open_binder(binder, *self.names)
        self.names.append(name)
        return abstract(name, self.read(body, way, is_outer))

    def _has_no_negative_mass(self, mean: Term) -> bool:
        """A mean grows with what it averages only then, so that is made a hypothesis."""
        law = sampled_from(mean) if is_sample_mean(mean) else mean.args[0]
        if law.op == "call" and law.data is empirical:
            return True
        if not law.free <= self.free:
            return False
        masses, names = law.args[0] if law.data in (independent, stepwise) else law, list[Term]()
        while masses.sort != Real:
            name, masses = open_binder(masses, *self.names, *names)
            names.append(name)
        self.more.append(forall(names, masses >= 0))
        return True

    def _tried(self, quantifier: Term, way: int, is_outer: bool) -> Term:
        name, body = open_binder(quantifier.args[0], *self.names)
        self.names.append(name)
        index, value = None, name
        if not is_outer:
            self.listed.append(name.data)
            index = variable(f"which {name.data}", Sort("variable", name=f"{name.data}_tried"))
            name = variable(name.data, Function(index.sort, name.sort))
            value = name(index)
        self.free |= {name, *value.free}
        body = quantifier.args[0](value)
        # The values are built to meet their own conditions, such as being a distribution.
        guard = body.args[0] if body.op == "implies" and way > 0 else body if way < 0 else None
        for condition in [] if guard is None or (is_outer and way < 0) else conjuncts(guard):
            is_own = name in condition.free and condition.free <= self.free
            if is_own and condition is not body and not ranges_over_reals(expand(condition)):
                self.more.append(condition if index is None else forall(index, condition))
        self.free.discard(index)
        body = self.read(body, way, is_outer)
        return body if index is None else make(quantifier.op, function(index, body))

    def _presumed(self, quantifier: Term, way: int) -> Term:
        names: list[Term] = []
        body = quantifier
        while body.op == quantifier.op and body.args[0].sort.parts[0] == Real:
            name, body = open_binder(body.args[0], *self.names, *names)
            names.append(name)
        if not self.presumes or not names:
            return quantifier
        self.gridded += [name.data for name in names]
        join = all_of if quantifier.op == "forall" else any_of
        for name in reversed(names):
            grid = _GRID[: _GRID_SIZES[min(len(names), 3) - 1]]
            body = join(*(substitute(body, {name: value}) for value in grid))
        return body
