"""--baseline: has a change made the learner worse, even if it is still inside the bound?

The file holds, for each problem, how many runs exceeded each of a few levels of excess risk.
Fresh runs are compared with those by Fisher's exact test, which sees a change in the tail too.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.random import Generator

from verified_rates.errors import InvalidInput
from verified_rates.finite import Problem, cube, in_range, rational, thresholds, whole_number
from verified_rates.gate.declarations import Declared
from verified_rates.gate.results import Result
from verified_rates.gate.runner import Runner
from verified_rates.gate.scenarios import Samples, Scenario, name_of
from verified_rates.gate.significance import FALSE_ALARM, count_has_risen, sampling_label
from verified_rates.gate.sizes import Scope
from verified_rates.gate.specifications import Algorithm
from verified_rates.outputs import Output, json_with

if TYPE_CHECKING:
    from verified_rates.gate.meets import Meets

FORMAT = 1
"""Raise this whenever the scenarios or RUNS change."""
RUNS = 1000
LEVELS = 8
OWN_N, TENTH = 100, Fraction(1, 10)
BASELINE = Output("baseline", json_with("problems", "parts", newest_format=FORMAT))


def _scenario(name: str, problem: Problem, n: int, p: str) -> Scenario:
    return Scenario(name, problem, n, Fraction(p), TENTH)


# Each has several decisions that the sample only just settles, so that less data shows.
# Each is symmetric in the labels, and its p rarely ties an abstention with a prediction.
SCENARIOS = (
    _scenario("four weak leanings", Problem([0.25] * 4, [0.43, 0.57] * 2, cube(4)), 300, "0.013"),
    _scenario("four strong leanings", Problem([0.25] * 4, [0.3, 0.7] * 2, cube(4)), 60, "0.107"),
    _scenario(
        "a gentle slope",
        Problem([0.1] * 10, [Fraction(32 + 4 * x, 100) for x in range(10)], thresholds(10)),
        400,
        "0.023",
    ),
)
# Only for learners that need deterministic labels: unseen points make ties common here.
NOISE_FREE = _scenario(
    "rare noise-free points",
    Problem([0.025] * 4 + [0.9], [0, 1, 0, 1, 0], np.pad(cube(4), ((0, 0), (0, 1)))),
    40,
    "0.247",
)


@dataclass(frozen=True)
class Record:
    """A learner's excess Rᵖ over RUNS runs: the mean, and the runs above each of some levels."""

    mean: Fraction
    above: dict[Fraction, int]


def baseline_check(
    path: Path,
    update: bool,
    declared: Declared,
    parts: int,
    scope: Scope,
    algorithm: Algorithm | None,
    guarantee: Meets | None,
    seed: int,
) -> Callable[[Runner, str], Result]:
    """The check or the update. Whatever is wrong with the file is refused now, before any run."""

    def suits(each: Scenario) -> bool:
        if algorithm and algorithm.noise_free and each.problem.margin < 1:
            return False
        return not guarantee or guarantee.applies(each)

    if scope.problems:
        p = declared.fixed.get("p", TENTH)
        named = (
            Scenario(f"{name_of(each)} at p = {p}", each, OWN_N, p, TENTH)
            for each in scope.problems
        )
        scenarios = list(named)
    else:
        scenarios = list(filter(suits, SCENARIOS)) or list(filter(suits, [NOISE_FREE]))
    if not scenarios:
        raise InvalidInput("no baseline problem meets the claim's hypotheses; run baseline alone")
    if scope.ns:
        scenarios = [
            replace(at, name=f"{at.name}, n = {n}", n=n) for at in scenarios for n in scope.ns
        ]
    samples = [Samples(scenario, declared, parts) for scenario in scenarios]
    if update:
        BASELINE.check(path)
        return partial(_update, path=path, samples=samples, seed=seed)
    records = list(zip(samples, read_baseline(path, scenarios, parts), strict=True))
    return partial(_compare, records=records, seed=seed)


def _excesses(runner: Runner, samples: Samples, rng: Generator) -> list[Fraction]:
    """In increasing order. Each run shuffles the class, so no order of breaking ties gains."""
    scenario, outputs = samples.scenario, Counter[tuple[int, ...]]()
    problem = scenario.problem
    for _ in range(RUNS):
        call = replace(samples.draw(rng), hypotheses=rng.permutation(problem.matrix))
        outputs[runner.output(call)] += 1
    excess = {f: problem.chow_risk(f, scenario.p) - problem.best_risk for f in outputs}
    return sorted(excess[f] for f in outputs.elements())


def _above(excesses: list[Fraction], level: Fraction) -> int:
    return sum(excess > level for excess in excesses)


def _written(level: Fraction) -> str:
    """As a decimal where that is exact."""
    return str(float(level) if rational(float(level)) == level else level)


def _update(runner: Runner, check: str, path: Path, samples: list[Samples], seed: int) -> Result:
    rng, problems = np.random.default_rng([seed, 0]), {}
    for each in samples:
        excesses = _excesses(runner, each, rng)
        levels = sorted({*excesses[:: RUNS // LEVELS], excesses[-RUNS // 50], excesses[-1]})
        problems[each.scenario.name] = {
            "mean excess risk": round(float(sum(excesses) / RUNS), 6),
            "runs above": {_written(level): _above(excesses, level) for level in levels},
        }
    content = {"format": FORMAT, "parts": samples[0].parts, "runs": RUNS, "problems": problems}
    BASELINE.write(path, json.dumps(content, indent=2) + "\n")
    return Result(check, True, f"wrote {RUNS:,} runs on each of {len(samples)} problems")


def read_baseline(path: Path, scenarios: list[Scenario], parts: int) -> list[Record]:
    """The record for each scenario."""
    advice = "write it with `verified-rates gate ... --update`"
    try:
        content: Any = json.loads(path.read_text(encoding="utf-8-sig"))
        if whole_number(content["format"], "its format") != FORMAT:
            if content["format"] > FORMAT:
                advice = "upgrade verified-rates"
            raise ValueError(f"it has format {content['format']}, and this version reads {FORMAT}")
        if (content["parts"], content["runs"]) != (parts, RUNS):
            raise ValueError(
                f"it is for {content['runs']} runs on {content['parts']} parts, "
                f"and this gate has {RUNS} on {parts}"
            )
        return [_record(content["problems"][scenario.name]) for scenario in scenarios]
    except OSError as error:
        raise InvalidInput(f"cannot read the baseline {path}: {error.strerror}; {advice}") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        cause = "it is not laid out as one"
        if isinstance(error, ValueError | KeyError):
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise InvalidInput(f"{path} is not a usable baseline: {cause}; {advice}") from None


def _record(entry: Any) -> Record:
    above = {
        in_range(level, "a level", "[-1, 1]"): whole_number(runs, "a count", least=0)
        for level, runs in entry["runs above"].items()
    }
    if not above or max(above.values()) >= RUNS:
        raise ValueError(f"each problem needs a level, and counts below {RUNS}")
    return Record(in_range(entry["mean excess risk"], "a mean", "[-1, 1]"), above)


def _compare(
    runner: Runner, check: str, records: list[tuple[Samples, Record]], seed: int
) -> Result:
    # The test needs runs that are independent of those recorded, so this is another stream.
    rng = np.random.default_rng([seed, 1])
    lines, passed = [], True
    for samples, record in records:
        scenario, excesses = samples.scenario, _excesses(runner, samples, rng)
        mean = sum(excesses, Fraction(0)) / RUNS
        counts = [(level, was, _above(excesses, level)) for level, was in record.above.items()]
        rises = [
            f". WORSE: above {float(level):g} in {now} of {RUNS} runs, was {was}"
            for level, was, now in counts
            if count_has_risen(was, now, RUNS, FALSE_ALARM / len(records))
        ]
        line = f"{scenario}: mean excess risk {float(mean):.3g}, was {float(record.mean):.3g}"
        if rises and mean > record.mean:
            passed, line = False, line + rises[-1]
        lines.append(line)
    label = sampling_label(seed)
    summary = f"{'no worse' if passed else 'worse'} than the baseline ({label})"
    return Result(check, passed, summary, tuple(lines))
