"""--meets: does this algorithm, whatever it is, keep the guarantee of a claim?

The learner is a black box, so it always gets ordered samples: all of them, or random ones.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import ceil, floor
from textwrap import shorten

import numpy as np
from numpy.random import Generator

from verified_rates.catalogue import lookup
from verified_rates.checking.guarantees import Guarantee, Promise, read_guarantee
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.finite import ABSTAIN
from verified_rates.gate.calls import Call, Fault, show
from verified_rates.gate.declarations import Declared
from verified_rates.gate.hard_problems import QUARTER, Row, hard_problems
from verified_rates.gate.results import Result
from verified_rates.gate.runner import Misbehaved, Runner
from verified_rates.gate.scenarios import Samples, Scenario, dividing
from verified_rates.gate.significance import (
    FALSE_ALARM,
    mean_exceeds,
    rejection_count,
    sampling_label,
)
from verified_rates.gate.sizes import Scope
from verified_rates.learners.answers import Output
from verified_rates.learners.loading import load
from verified_rates.logic import Claim

MAX_ENUMERATED = 500
# How often a learner must repeat its outputs to count as deterministic: to pass, and to fail.
REPEATS_TO_PASS, REPEATS_TO_FAIL = 2, 25


class _Trial:
    """One guarantee on one scenario."""

    def __init__(self, promise: Promise, samples: Samples, runs: int) -> None:
        self.promise, self.samples, self.runs = promise, samples, runs
        self.guarantee, self.scenario = promise.guarantee, samples.scenario
        self.level = self.promise.level
        self.loss: Callable[[tuple[int, ...]], Fraction] = cache(
            lambda output: self.promise.loss(np.array(output))
        )
        self.worst: tuple[int, ...] = ()

    @property
    def is_small(self) -> bool:
        return self.samples.are_at_most(MAX_ENUMERATED)

    def can_fail(self, false_alarm: Fraction) -> bool:
        """Whether the bound bites: a learner that always gave the worst output would be caught."""
        outputs = [tuple((1 - self.scenario.problem.bayes_rule).tolist())]
        if self.guarantee.may_abstain:
            outputs.append((ABSTAIN,) * self.scenario.problem.points)
        worst = max(map(self.loss, outputs))
        if self.is_small:
            return worst > self.level
        return not self._judge(Counter({worst: self.runs}), false_alarm)[0]

    def _lost(self, call: Call, output: Output) -> Fraction:
        if ABSTAIN in output and not self.guarantee.may_abstain:
            about = f"{self.guarantee.claim.id} is about classifiers that always predict."
            raise Misbehaved(call, Fault("the learner abstains", about))
        self.worst = max(self.worst or output, output, key=self.loss)
        return self.loss(output)

    def enumerated(self, runner: Runner, rng: Generator) -> tuple[bool, str] | None:
        """The exact verdict, or None if there are too many samples or the learner is random."""
        if not self.is_small:
            return None

        def losses() -> list[Fraction]:
            return [
                chance * sum(share * self._lost(call, each) for each, share in runner.outputs(call))
                for call, chance in self.samples.every(rng)
            ]

        first = losses()
        mean = sum(first, Fraction(0))
        passed = self.level >= mean
        if any(losses() != first for _ in range(REPEATS_TO_PASS if passed else REPEATS_TO_FAIL)):
            return None
        what = "is beyond it with probability" if self.guarantee.is_tail else "has mean"
        return passed, (
            f"the output {what} {float(mean):.4g}, where {float(self.level):.4g} is allowed "
            f"(exact, over all {len(first)} ordered samples)"
        )

    def sampled(self, runner: Runner, rng: Generator, false_alarm: Fraction) -> tuple[bool, str]:
        calls = (self.samples.draw(rng) for _ in range(self.runs))
        losses = Counter(self._lost(call, runner.output(call)) for call in calls)
        return self._judge(losses, false_alarm)

    def _judge(self, losses: Counter[Fraction], false_alarm: Fraction) -> tuple[bool, str]:
        # The tests take high powers of the level, so it is rounded in the learner's favour.
        level = Fraction(ceil(self.level * 10**12), 10**12)
        total, allowed = sum(loss * runs for loss, runs in losses.items()), float(level)
        if self.guarantee.is_tail:
            limit = rejection_count(self.runs, level, false_alarm)
            return total < limit, (
                f"beyond it in {total} of {self.runs} runs, where a rate of {allowed:.4g} is "
                f"allowed and {limit} would fail (sampled)"
            )
        return not mean_exceeds(losses, level, false_alarm), (
            f"the output has mean {float(total / self.runs):.4g} in {self.runs} runs, "
            f"where {allowed:.4g} is allowed (sampled)"
        )


class Meets:
    """The guarantee of a Claim, which may be given by its id or as FILE.py:NAME."""

    def __init__(self, source: Claim | str) -> None:
        found: object = source
        if isinstance(source, str):
            found = load(source) if ":" in source else lookup(source)
        if not isinstance(found, Claim):
            raise InvalidInput(f"{source} is a {type(found).__name__}, not a Claim")
        self.guarantee: Guarantee = read_guarantee(found)
        self.id, self.parts = found.id, self.guarantee.parts

    def applies(self, at: Scenario) -> bool:
        return self.guarantee.at(at.problem, at.n, p=at.p, delta=at.delta).applies

    def _trial(self, row: Row, declared: Declared) -> _Trial | None:
        """None where the claim's hypotheses fail. A near-tie is set just beyond its bound."""
        guarantee, fixed = self.guarantee, declared.fixed
        if guarantee.has_exponent:
            q = fixed.get("q", Fraction(2) if row.p == QUARTER else Fraction(3, 2))
            declared = replace(declared, fixed={**fixed, "q": q})
        n = dividing(row.n, self.parts, declared)
        p, delta = fixed.get("p", row.p), fixed.get("delta", row.delta)
        promise = partial(
            guarantee.at, n=n, p=p, delta=delta, h=fixed.get("h"), q=declared.fixed.get("q")
        )
        first = promise(problem := row.family(Fraction(1, 100)))
        if not first.applies:
            return None
        # A mean is broken by a larger loss that comes only some of the time.
        beyond = first.bound * (Fraction(21, 20) if guarantee.is_tail else 4)
        tuned = row.family(min(Fraction(max(floor(beyond * 10**5), 0) + 1, 10**5), QUARTER))
        final = first if tuned == problem else promise(tuned)
        samples = Samples(Scenario(row.name, tuned, n, p, delta), declared, self.parts)
        return _Trial(final, samples, row.runs) if final.applies else None

    def check(self, declared: Declared, scope: Scope, seed: int) -> Callable[[Runner, str], Result]:
        """Refuses now, before any run, a claim that no problem could test."""
        rows = list(hard_problems(scope, for_a_mean=not self.guarantee.is_tail))
        trials, left_out = [], Counter[str]()
        for row in rows:
            try:
                trial = self._trial(row, declared)
                if trial is None:
                    left_out["its hypotheses fail"] += 1
                elif trial.can_fail(FALSE_ALARM / len(rows)):
                    trials.append(trial)
                else:
                    left_out["no output could be shown to break its bound"] += 1
            except TooLarge:
                left_out["it is too large to evaluate"] += 1
        reasons = ", ".join(f"on {count} {reason}" for reason, count in left_out.items())
        if not trials:
            why = reasons or "none is within the limits"
            raise InvalidInput(f"{self.id} cannot be tested on any of {len(rows)} problems: {why}")
        notes = [f"The claim was not tested on {left_out.total()} more: {reasons}."] * bool(reasons)
        return partial(_run, trials=trials, notes=notes, seed=seed)


def _run(runner: Runner, check: str, trials: list[_Trial], notes: list[str], seed: int) -> Result:
    label = sampling_label(seed)
    rng, lines = np.random.default_rng(seed), []
    for trial in trials:
        passed, finding = trial.enumerated(runner, rng) or trial.sampled(
            runner, rng, FALSE_ALARM / len(trials)
        )
        lines.append(f"{trial.scenario}, bound {float(trial.promise.bound):.3g}: {finding}")
        if not passed:
            evidence = (
                lines[-1],
                f"The problem is {shorten(repr(trial.scenario.problem), 600)}.",
                f"One of its worst outputs is {show(trial.worst)}.",
            )
            how = label if finding.endswith("(sampled)") else "exact"
            return Result(check, False, f"the bound is broken ({how})", evidence)
    tightest = float(min(trial.promise.bound for trial in trials))
    summary = f"the bound held on {len(trials)} hard problems, down to {tightest:.3g} ({label})"
    return Result(check, True, summary, (*lines, *notes))
