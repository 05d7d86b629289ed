"""Pushing a constant towards the values at which its claim holds.

The constant becomes a variable. The search climbs as for any claim, past the point of failure. Then
the constant is moved to where the best instance only just refutes the claim, and the climb resumes.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from verified_rates.checking.cases import Case
from verified_rates.checking.constants.notches import DECADE, Notches, farthest, way_out
from verified_rates.checking.edits import with_constant
from verified_rates.checking.errors import NotEvaluable, Undecided, Undefined
from verified_rates.checking.evaluation.expansion import is_sample_mean
from verified_rates.checking.evaluation.instance import Instance, InstanceLike, as_instance
from verified_rates.checking.generation.aims import AIM
from verified_rates.checking.generation.drafts import Choice, Draft
from verified_rates.checking.generation.spaces import SizeRange, Space
from verified_rates.checking.steering.hunts import Hunt, Trial
from verified_rates.errors import TooLarge
from verified_rates.logic import Claim, Real, variable
from verified_rates.logic.terms import subterms

_VALUE = variable("(constant)", Real)
_ROUNDS = ("start", "scout", "scout", "polish", "scout", "start", "climb", "polish")
_LEEWAY = 10  # notches


class Task(NamedTuple):
    """What to search, as plain data that another process can take."""

    claim: Claim
    name: str
    sizes: Mapping[str, SizeRange]
    values: Mapping[str, Any]

    @property
    def notches(self) -> Notches:
        return Notches(self.claim.constants[self.name])


class Mark(NamedTuple):
    """A value of the constant, and an instance on which the claim is then false."""

    notch: int
    instance: Instance
    draft: Draft
    cost: int = 0  # of an average case, in the search that found it


class Ratchet:
    """`way` is 1 if it is the larger values that hold, and −1 if it is the smaller."""

    def __init__(self, task: Task, steps: int, seed: int, way: int = 0) -> None:
        self.task, self.way, self.notches = task, way, task.notches
        self.claim = with_constant(task.claim, task.name, _VALUE)
        space = Space(self.claim, task.sizes, {**task.values, _VALUE.data: 0})
        self.hunt = Hunt(space, seed, steps, [])
        self.hunt.counts_undefined, self.hunt.most_allowed = False, steps // 3
        self.best: Mark | None = None
        means = (part for part in subterms(self.claim.then) if is_sample_mean(part))
        self.moves_the_case = any(_VALUE in part.free for part in (*means, *self.claim.given))

    def _set(self, notch: int) -> None:
        hunt = self.hunt
        hunt.starts = [Instance({}, {**self.task.values, _VALUE.data: self.notches.value(notch)})]
        hunt.found, hunt.seen, hunt.repeats = None, {}, 0

    def first(self, notch: int) -> Mark | None:
        """Look for any counterexample at this value, and push it."""
        self._set(notch)
        self.hunt.climb()
        return None if self.hunt.found is None else self._push(self.hunt.found, notch)

    def run(self, notch: int, drafts: Iterable[Draft]) -> Mark | None:
        """The best mark, starting from these drafts, and from a value that is likely refuted."""
        hunt, known = self.hunt, list(drafts)
        hunt.stops_at_a_failure = False
        for number, kind in enumerate(_ROUNDS):
            notch = self.best.notch if self.best else notch
            tried = self.way if self._tries_past_zero(notch, number) else notch
            self._set(tried)
            allowance = hunt.most_allowed
            starts = [hunt.attempt(draft, allowance, 0.5, may_resize=False) for draft in known]
            steps = (hunt.steps - hunt.spent) // (len(_ROUNDS) + 1 - number)
            found = [trial for trial in starts if trial]
            if kind == "scout":
                found += hunt.scout(steps)
            elif kind == "polish" and found:
                found.append(hunt.polish(found[-1], steps))
            else:
                found = hunt.climb(found, steps, with_starts=kind == "start")
            failing = [trial for trial in (*found, hunt.found) if trial and not trial.holds]
            leaders = [min(failing, key=lambda t: t.slack[k]) for k in range(3)] if failing else []
            for trial in dict.fromkeys(leaders):
                self._push(trial, tried, roughly=True)
            if self.best is None and tried == notch:
                notch -= self.way * DECADE * 2 // 3
            tightest = (min(found, key=lambda t: t.slack[k]) for k in range(2 if found else 0))
            known = [trial.draft for trial in dict.fromkeys(tightest)]
            if self.best:
                known = [*(draft for draft in known if draft != self.best.draft), self.best.draft]
            if hunt.spent >= hunt.steps:
                break
        if self.best and (last := self._trial_of(self.best)):
            self._push(last, self.best.notch)
        return self.best

    def _trial_of(self, mark: Mark) -> Trial | None:
        self._set(mark.notch)
        return self.hunt.failing(mark.draft, self.hunt.most_allowed) if mark.draft else None

    def _tries_past_zero(self, notch: int, number: int) -> bool:
        """A bound below 0 fails on trivial instances, which would crowd out all that lead on."""
        is_short_of_zero = notch * self.way <= 0 < self.notches.unit * self.way
        return is_short_of_zero and (abs(notch) <= 1 or number % 2 == 0)

    def shortened(self, mark: Mark) -> Mark:
        """The same value or a better, with smaller sizes and shorter numbers."""
        # The best case has no room to spare, but a simpler one near it is often as good.
        for notch in mark.notch - self.way * _LEEWAY, mark.notch:
            if self._trial_of(mark._replace(notch=notch)):
                self.best = None
                new = self._push(self.hunt.shrunk(), notch)
                if new and (new.notch - mark.notch) * self.way >= 0:
                    return new
        return mark

    def _push(self, trial: Trial, notch: int, *, roughly: bool = False) -> Mark | None:
        """As far as the trial's draft stays a counterexample, with its thresholds following."""
        found, allowance = {notch: trial}, 3 * trial.case.cost + 20_000
        is_aimed = trial.draft.get((AIM,)) == Choice(1, 2)
        is_built_anew = self.moves_the_case and (
            is_aimed or any(_VALUE in h.free for h in self.claim.given)
        )

        def refutes(other: int) -> bool:
            if not is_built_anew:
                return self._refutes(trial.case, other, allowance)
            self._set(other)
            if new := self.hunt.failing(trial.draft, allowance):
                found[other] = new
            return new is not None

        # Most trials are no better than the best, which one evaluation shows.
        is_behind = self.best and (notch - self.best.notch) * self.way <= 0
        if self.best and is_behind and not refutes(notch := self.best.notch + self.way):
            return None
        self.way = self.way or way_out(notch, refutes)
        notch = farthest(notch, self.way, refutes, roughly=roughly)
        trial = found.get(notch, trial)
        if not self._is_confirmed(trial.case, notch):
            return None
        instance = trial.case.instance
        values = {name: v for name, v in instance.values.items() if name != _VALUE.data}
        cost = self.hunt.spent // (self.hunt.tried or 1)
        self.best = Mark(notch, Instance(instance.sizes, values), trial.draft, cost)
        return self.best

    def pinned(self, instance: InstanceLike) -> Mark | None:
        """Push an instance that the caller knows, if it refutes the claim at some value."""
        given = as_instance(instance)
        case = Case.pinned(self.claim, Instance(given.sizes, {**given.values, _VALUE.data: 0}))

        def refutes(other: int) -> bool:
            before = self.hunt.spent
            is_false = self._refutes(case, other, float("inf"))
            case.cost = case.cost or self.hunt.spent - before
            return is_false

        notch = next(filter(refutes, (self.notches.unit, *self.notches.spread())), None)
        if notch is None:
            return None
        self.way = self.way or way_out(notch, refutes)
        notch = farthest(notch, self.way, refutes)
        return Mark(notch, given, {}, case.cost) if self._is_confirmed(case, notch) else None

    def _is_confirmed(self, case: Case, notch: int) -> bool:
        case.evaluator.assign(_VALUE, self.notches.value(notch))
        with suppress(NotEvaluable):
            return case.presumption(self.claim) is None
        return False

    def _refutes(self, case: Case, notch: int, allowance: float) -> bool:
        evaluator, at = case.evaluator, {_VALUE: self.notches.value(notch)}
        evaluator.allow(allowance)
        before = evaluator.work
        try:
            return not evaluator.exact(case.tested.body, at)
        except (Undefined, Undecided, TooLarge):
            return False
        finally:
            self.hunt.spent += evaluator.work - before


def pushed(
    task: Task, steps: int, seed: int, way: int, notch: int, drafts: list[Draft]
) -> Mark | None:
    """One job of a search."""
    return Ratchet(task, steps, seed, way).run(notch, drafts)
