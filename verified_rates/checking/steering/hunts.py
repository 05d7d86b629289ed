"""The search for a counterexample: a claim's instances as a terrain to climb on."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import isqrt
from operator import lt
from random import Random

from verified_rates.checking.cases import Case
from verified_rates.checking.errors import NotEvaluable, Undecided, Undefined
from verified_rates.checking.evaluation.instance import Instance
from verified_rates.checking.generation.aims import AIM
from verified_rates.checking.generation.dials import HALF, Dial
from verified_rates.checking.generation.drafts import (
    MOST_CUTS,
    Choice,
    Draft,
    Genes,
    Key,
    Size,
    TextbookGenes,
    grown,
    smaller,
)
from verified_rates.checking.generation.spaces import Space
from verified_rates.checking.generation.values import Impossible
from verified_rates.checking.quantifiers import testable
from verified_rates.checking.steering import moves, slack
from verified_rates.checking.steering.climbing import climb
from verified_rates.checking.steering.experience import Odds, Reach
from verified_rates.checking.steering.slack import Slack
from verified_rates.errors import TooLarge
from verified_rates.finite.reals.closed_forms import powers_up_to

FULL = 3_000_000
"""The steps of a search for a claim that rests on it: a few seconds."""
LIGHT = 20_000
"""The steps of a search for a claim that also has a proof."""

_LEAST_ALLOWANCE = 5_000
_CHOSEN_ALLOWANCE = 3_000_000  # whoever sets a size has chosen to pay for it
_WORK_PER_CASE, _WORK_PER_GENE, _WORK_UNDECIDED = 110, 6, 10_000
SEARCHED_POWER_BITS = 300_000
_MOST_REPEATS = 150
_MOST_SHRINKS, _SHRINKING = 200, 400_000
_ENOUGH_CASES = 1200
_MOST_PRESUMED = 3
_LONG_SAMPLE = 16
_FINEST_STRIDE, _POLISHED_CASES = 0.01, 25
_START = ("(start)",)
_LONG = FULL // 10
# The kinds of start in a long search, by their genes and wildness, with their shares of the work.
_STARTS: dict[tuple[type[Genes], float], float] = {
    (TextbookGenes, 0): 5,
    (TextbookGenes, 0.4): 2,
    (TextbookGenes, 0.8): 2,
    (TextbookGenes, 1): 2,
    (Genes, 0): 1,
    (Genes, 0.4): 1,
    (Genes, 0.7): 1.5,
    (Genes, 0.85): 1.5,
    (Genes, 1): 2,
}


class _Unpromising(TooLarge):
    """Sizes like these have mostly cost too much."""


@dataclass(eq=False)
class Trial:
    """A draft, and the case that it gave. `holds` is None until the conclusion is evaluated."""

    genes: Genes
    case: Case
    holds: bool | None = None
    slack: Slack = Slack(0, 0, 0, 0)  # noqa: RUF009

    @property
    def draft(self) -> Draft:
        return self.genes.used

    @cached_property
    def niche(self) -> Hashable:
        """The scale of each size or, with no sorts, of the first numbers."""
        sizes = [gene for gene in self.draft.values() if isinstance(gene, Size)]
        if sizes:
            listed = max((s.value for s in sizes if not s.extent.is_sample), default=1)
            draws = (min((s.value.bit_length() + 1) // 2, 8) for s in sizes if s.extent.is_sample)
            width = max(listed, self.case.support)
            return *draws, sum(width > mark for mark in (2, 3, 5, 12))
        numbers = [gene for gene in self.draft.values() if isinstance(gene, Dial)][:2]
        marks = (-5, -1.5, 0, 1.5, 5, 15) if len(numbers) < 2 else (-2, 2)
        return tuple((x.value < 0, sum(x.position > mark for mark in marks)) for x in numbers)


def _kinds_of(sizes: list[Size]) -> list[Hashable]:
    """A sort of one element, for example, makes most claims trivial."""
    return [(k, min(size.value.bit_length(), 3)) for k, size in enumerate(sizes)]


def _kind_of_move(old: Draft, new: Draft) -> Hashable:
    changed = {(key[0], type(gene)) for key, gene in new.items() if old.get(key) != gene}
    return frozenset({kind for kind in changed if kind[1] is Size} or changed)


class Hunt:
    """`found` is the first trial on which the claim is false or undefined.

    `tried` counts the distinct instances that were evaluated, and `skipped` those that were
    undecided, or too large at sizes that the search may not change.
    """

    def __init__(self, space: Space, seed: int, steps: int, starts: list[Instance]) -> None:
        self.space, self.random, self.steps, self.starts = space, Random(seed), steps, starts
        if not space.tested.sorts:
            self.steps = steps * min(len(space.tested.variables), 4) // 5  # there is less to try
        self.seed, self.reach = seed, Reach()
        self.size_odds, self.move_odds = Odds(), Odds()
        self.found: Trial | None = None
        self.spent = self.tried = self.skipped = self.repeats = 0
        self.largest: dict[str, int] = {}
        self.refusal: TooLarge | None = None
        self.seen: dict[int, bool | None] = {}
        self.counts_undefined = self.stops_at_a_failure = True
        self.most_allowed = _CHOSEN_ALLOWANCE
        self._turns = count()
        self._is_long, self._invested = steps >= _LONG, dict.fromkeys(_STARTS, 0.0)
        self._gauge = slack.gauge(space.tested.then, space.tested.body)

    @property
    def is_done(self) -> bool:
        is_found = self.found is not None and self.stops_at_a_failure
        return is_found or self.repeats > _MOST_REPEATS + self.steps // 3000 or not self.starts

    def climb(
        self, known: Iterable[Trial] = (), steps: int | None = None, *, with_starts: bool = False
    ) -> list[Trial]:
        """The tightest trials. A short search makes do with the `known` ones as its starts."""
        if steps is None and self._is_long and self.space.tested.sorts:
            began, first = self.spent, self.climb(known, self.steps // 5, with_starts=True)
            leads = [*first, *self.scout(self.steps // 4)]
            leads += self._lengthened(leads)
            left = max(self._whole_budget() - (self.spent - began), 1)
            leads = self.climb(leads, left * 4 // 5 + 1, with_starts=True)
            return leads + self._lengthened(leads)
        if steps is None:
            steps, with_starts = self._whole_budget(), with_starts or self._is_long
        weights = slack.weights(self.space.tested.then)
        # A round needs some hundreds of cases to get anywhere.
        cases = steps * (self.tried + 1) // (self.spent + 1000)
        rounds = 1 if steps <= 2 * LIGHT else min(1 + isqrt(cases // 200), 6)
        return climb(
            self,
            steps,
            self.random,
            weights=weights,
            known=known,
            rounds=rounds,
            with_starts=with_starts,
        )

    def _whole_budget(self) -> int:
        """A full search goes on for up to twice as long where each case is dear."""
        usual = self.spent * _ENOUGH_CASES // (self.tried + 1) if self.steps >= FULL else 0
        return max(self.steps, min(usual, 2 * self.steps))

    def start(
        self, wanted: Callable[[Trial], bool] | None = None, *, is_scarce: bool = False
    ) -> Trial | None:
        """The tiny and extreme cases come first. One that is not `wanted` is left unevaluated.

        If wanted cases are scarce, they are sought at larger sizes, and may cost more.
        """
        turn = next(self._turns)
        draft: Draft = {_START: Choice(turn, len(self.starts))}
        if self._is_long and turn >= 10 and not is_scarce:
            kind, before = min(_STARTS, key=self._invested.__getitem__), self.spent
            trial = self.attempt(draft, self._allowance(), kind[1], wanted, drawn_by=kind[0])
            self._invested[kind] += (self.spent - before) * (1 if trial else 2) / _STARTS[kind]
            return trial
        scales = [0, 0.4, 0.7, 0.85, 1, 1] if self.steps > 2 * LIGHT else [0, 0.3, 0.4, 0.6, 0.8]
        wildness = 0 if turn < 10 else self.random.choice([0.7, 1] if is_scarce else scales)
        return self.attempt(draft, self._allowance() * (5 if is_scarce else 1), wildness, wanted)

    def step(
        self, point: Trial, stride: float, wanted: Callable[[Trial], bool] | None = None
    ) -> Trial | None:
        for _ in range(8):
            draft = moves.moved(point.draft, point.genes.spare, self.random, stride)
            if self.random.random() < 0.15:
                draft = moves.moved(draft, point.genes.spare, self.random, stride)
            self.spent += _WORK_PER_CASE // 3
            if self.random.random() < self.move_odds.chance(
                kind := (not wanted, _kind_of_move(point.draft, draft))
            ):
                break
        new = self._from(point, draft, wanted)
        has_paid = new and (new.holds if wanted else any(map(lt, new.slack, point.slack)))
        self.move_odds.note(kind, bool(has_paid))
        return new

    def scout(self, steps: int) -> list[Trial]:
        """Polish textbook cases, each by itself, since the best start may lead to a lesser peak."""
        until, found = self.spent + steps, []
        while self.spent < until and not self.is_done:
            draft: Draft = {_START: Choice(next(self._turns), len(self.starts))}
            wildness = self.random.choice([0.4, 0.6, 0.8])
            start = self.attempt(draft, 2 * _LEAST_ALLOWANCE, wildness, drawn_by=TextbookGenes)
            if start and not start.slack.is_flat:
                found.append(self.polish(start, _POLISHED_CASES * start.case.cost))
        return found

    def _lengthened(self, leads: list[Trial]) -> list[Trial]:
        """A wrong rate may show only at sizes that a climb cannot afford to wander in."""
        until, found = self.spent + self.steps // 5, []
        # On more cells than a coin's, the cost of a case grows too steeply with n.
        sampled = [t for t in leads if t.genes.n >= _LONG_SAMPLE and t.case.support <= 2]
        for point in sorted(sampled, key=lambda trial: trial.slack.ratio)[:4]:
            if self.spent > until:
                break
            while not self.is_done:
                drafts = moves.longer(point.draft, 3)
                trials = (self.attempt(each, self.steps // 5, may_resize=False) for each in drafts)
                bar = point.slack.ratio * 0.97
                if not (new := next((t for t in trials if t and t.slack.ratio < bar), None)):
                    break
                found.append(point := new)
        return found

    def polish(self, point: Trial, steps: int) -> Trial:
        """Tighten one number at a time. Where cases are dear, that wastes fewer than a climb."""
        weights, until = slack.weights(self.space.tested.then), self.spent + steps
        measure = int(weights.exponent > weights.ratio)
        for draft in moves.narrower(point.draft):
            if (new := self._from(point, draft)) and new.slack[measure] <= point.slack[measure]:
                point = new
                break
        strides = dict.fromkeys(moves.coordinates(point.draft), 0.6)
        while strides and self.spent < until and not self.is_done:
            key = max(strides, key=lambda key: abs(strides[key]))
            stride, is_level = strides.pop(key), True
            for change in (stride, -stride) if key in point.draft else ():
                new = self._from(point, moves.along(point.draft, key, change))
                is_level &= new is None or new.slack[measure] == point.slack[measure]
                if new and new.slack[measure] < point.slack[measure]:
                    point, strides[key] = new, max(-1.5, min(1.2 * change, 1.5))
                    break
            else:
                if not is_level and abs(stride) > _FINEST_STRIDE:
                    strides[key] = stride / 3
        return point

    def leap(self, behind: Trial, point: Trial) -> Trial | None:
        return self._from(point, moves.onward(behind.draft, point.draft))

    def _from(
        self, point: Trial, draft: Draft, wanted: Callable[[Trial], bool] | None = None
    ) -> Trial | None:
        if draft == point.draft:
            self.spent += _WORK_PER_CASE // 4
            self.repeats += 1
            return None
        allowance = max(
            self._allowance(), min(3 * point.case.cost, self.steps // 20), point.case.cost * 5 // 4
        )
        new = self.attempt(draft, allowance, 0.5, wanted, may_resize=False)
        # Otherwise a climb drifts towards repeated functions and idle points, and slows down.
        is_bloated = (
            new and new.holds and new.slack == point.slack and new.case.cost > 1.2 * point.case.cost
        )
        return None if is_bloated else new

    def _allowance(self) -> int:
        """Most cases are kept cheap, so that there can be many."""
        least = _LEAST_ALLOWANCE * min(1 + self.repeats // 6, 5)  # the cheap ones may run out
        return least + self.steps // self.random.choice([2000] * 6 + [300] * 3 + [50])

    def attempt(
        self,
        draft: Draft,
        allowance: int,
        wildness: float = 0,
        wanted: Callable[[Trial], bool] | None = None,
        *,
        may_resize: bool = True,
        drawn_by: type[Genes] = Genes,
    ) -> Trial | None:
        """None if the draft gives no new instance of the hypotheses that can be evaluated."""
        self.repeats += 1
        restored: set[Key] = set()  # sizes that a hypothesis put back up, once they were cut
        for _ in range(MOST_CUTS):
            is_wary = may_resize and allowance < self.most_allowed and self.repeats < 6
            genes = drawn_by(draft, self.random, wildness, self._vet if is_wary else None)
            trial = Trial(
                genes, self.space.empty(self.starts[genes.choice(_START, len(self.starts))])
            )
            with suppress(Impossible), self._paying(trial, allowance) as refusals:
                is_sure = self.space.fill(trial.case, genes)
                if self._key(trial) in self.seen:
                    return None
                if not is_sure and trial.case.obstacle() is not None:
                    return None
                if wanted and not wanted(trial):
                    self.seen[self._key(trial)], self.repeats = None, 0
                    return trial
                judged = self._judged(trial)
                self.reach.note(genes.sizes, trial.case.evaluator.work < 4 * _LEAST_ALLOWANCE)
                if judged and may_resize:
                    for kind in _kinds_of(genes.sizes):
                        self.size_odds.note(kind, not judged.slack.is_flat)
                return judged
            if not refusals:
                return trial if self.found is trial else None
            if may_resize and not isinstance(refusals[0], _Unpromising):
                self.reach.note(genes.sizes, False)
            restored |= grown(draft, genes.used)
            if (lesser := smaller(genes.used, self.random, restored)) is not None and may_resize:
                draft = lesser
            elif lesser is None and allowance < self.most_allowed and may_resize:
                draft, allowance = genes.used, self.most_allowed
            else:
                break
        self.skipped += may_resize
        self.refusal = refusals[0]
        return None

    def _vet(self, sizes: list[Size]) -> None:
        if self.random.random() > self.reach.chance(sizes):
            raise _Unpromising
        if any(self.random.random() > self.size_odds.chance(kind) for kind in _kinds_of(sizes)):
            raise Impossible

    def finish(self, trial: Trial) -> Trial | None:
        """Evaluate a trial that was left aside, at smaller sizes if it must be."""
        with self._paying(trial, 2 * _LEAST_ALLOWANCE) as refusals:
            return self._judged(trial)
        if not refusals:
            return trial if self.found is trial else None
        del self.seen[self._key(trial)]
        return self.attempt(smaller(trial.draft, self.random) or trial.draft, _LEAST_ALLOWANCE)

    @contextmanager
    def _paying(self, trial: Trial, allowance: int) -> Iterator[list[TooLarge]]:
        """Count the work, and take note of whatever stops an evaluation."""
        evaluator, refusals = trial.case.evaluator, list[TooLarge]()
        evaluator.allow(allowance)
        began = evaluator.work
        try:
            with powers_up_to(SEARCHED_POWER_BITS):
                yield refusals
        except TooLarge as refusal:
            refusals.append(refusal)
        except Undecided:
            self.skipped += 1
            self.spent += _WORK_UNDECIDED
            if trial.case.is_complete:
                self.seen[self._key(trial)] = None
        except Undefined:
            if self.counts_undefined and trial.case.is_undefined():
                trial.holds, self.found = False, self.found or trial
        finally:
            trial.case.cost = evaluator.work
            entries = len(trial.genes.used) + len(trial.genes.spare)
            self.spent += evaluator.work - began + _WORK_PER_CASE + _WORK_PER_GENE * entries

    def _key(self, trial: Trial) -> int:
        start = trial.draft[_START]
        assert isinstance(start, Choice)
        return hash((start.place, trial.case.fingerprint()))

    def _judged(self, trial: Trial) -> Trial | None:
        case = trial.case
        trial.holds = case.evaluator.exact(case.tested.then)
        if not trial.holds and case.obstacle() is not None:
            return None
        with suppress(Undefined):
            trial.slack = self._gauge(case.evaluator, {})
        self.seen[self._key(trial)], self.repeats = trial.holds, 0
        self.tried += 1
        for name, size in case.evaluator.domains.sizes.items():
            self.largest[name] = max(size, self.largest.get(name, 0))
        if not trial.holds:
            self.found = self.found or trial
        return trial

    def failing(self, draft: Draft, allowance: int) -> Trial | None:
        """The draft's trial, if the claim fails on it."""
        self.found, self.seen = None, {}
        self.attempt(draft, allowance, may_resize=False)
        return self.found

    def again(self, trial: Trial) -> Trial | None:
        """A trial of another search, for this claim."""
        allowance = 2 * trial.case.cost + _LEAST_ALLOWANCE
        return None if self.is_done else self.attempt(trial.draft, allowance, may_resize=False)

    def witness(self, *, shrink: bool = True) -> Case | None:
        """The case that was found. If it presumes what the kernel does not prove, search again."""
        claim = self.space.claim
        is_presumed = testable(claim).implied is not self.space.tested
        for _ in range(_MOST_PRESUMED):
            if self.found is None:
                break
            trial = self.shrunk() if shrink or is_presumed else self.found
            if shrink and self.space.draws_starts:
                trial = self._with_its_start_shrunk(trial)
            for each in self._and_further_inside(trial):
                with suppress(NotEvaluable):
                    if each.case.presumption(claim) is None:
                        return each.case
            self.found, self.skipped = None, self.skipped + 1
            self.climb(steps=self.steps // _MOST_PRESUMED)
        return None

    def _and_further_inside(self, trial: Trial) -> Iterator[Trial]:
        """A grid allows a little more than a hypothesis does, so the ends of ranges mislead."""
        yield trial
        numbers = [
            (k, gene) for k, gene in trial.draft.items() if len(k) == 1 and isinstance(gene, Dial)
        ]
        for key, dial in numbers[:3]:
            inside = dial._replace(value=HALF if dial.kind == "share" else 2 * dial.value + HALF)
            if found := self.failing({**trial.draft, key: inside}, self.most_allowed):
                yield found

    def _with_its_start_shrunk(self, trial: Trial) -> Trial:
        """Hypothesis draws the caller's strategies again, and shrinks what fails."""
        from verified_rates.checking.generation.instances import starts
        from verified_rates.checking.generation.search import search

        scratch = Hunt(self.space, self.seed, 0, [])
        failed: dict[str, Trial | None] = {}

        def fails(start: Instance) -> bool:
            if repr(start) not in failed and scratch.spent < _SHRINKING:
                scratch.starts = [start]
                failed[repr(start)] = scratch.failing(
                    trial.draft, 2 * trial.case.cost + _LEAST_ALLOWANCE
                )
            return failed.get(repr(start)) is not None

        least = search(starts(self.space), fails, cases=2 * len(self.starts), seed=self.seed)
        return (least and failed[repr(least)]) or trial

    def shrunk(self) -> Trial:
        """What was found, with smaller sizes and shorter numbers."""
        trial, counts = self.found, (self.tried, self.skipped, dict(self.largest))
        assert trial is not None
        until, left = self.spent + _SHRINKING, _MOST_SHRINKS
        allowance, before = 2 * trial.case.cost + _LEAST_ALLOWANCE, None
        while before is not trial:
            before = trial
            # An aim is dropped last, so that a threshold follows the numbers as they are shortened.
            order = {k: (k == (AIM,), isinstance(gene, Dial)) for k, gene in trial.draft.items()}
            for key in sorted(order, key=order.__getitem__):
                last = None
                while key in trial.draft and last is not trial:
                    last = trial
                    for draft in moves.simpler(trial.draft, trial.genes.spare, key):
                        if self.spent > until or (left := left - 1) < 0:
                            break
                        new = self.failing(draft, allowance)
                        if new and new.draft.get(key) == draft[key]:
                            trial = new
                            break
        self.found, (self.tried, self.skipped, self.largest) = trial, counts
        return trial
