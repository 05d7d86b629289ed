"""One run of the gate, for the command line and for pytest alike."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from verified_rates.audit.declarations import declare
from verified_rates.catalogue import lookup
from verified_rates.checking.guarantees import Guarantee, read_guarantee
from verified_rates.errors import InvalidInput
from verified_rates.finite import in_range, whole_number
from verified_rates.gate.baseline import (
    NOISE_FREE,
    SCENARIOS,
    check_baseline,
    read_baseline,
    update_baseline,
)
from verified_rates.gate.child import LearnerSource
from verified_rates.gate.like import check_like
from verified_rates.gate.loading import load
from verified_rates.gate.meets import check_meets
from verified_rates.gate.results import Report, Result
from verified_rates.gate.runner import Misbehaved, Runner, learner_name
from verified_rates.gate.scenarios import Scenario
from verified_rates.gate.shrinking import shrink
from verified_rates.gate.specifications import ALGORITHMS, Algorithm
from verified_rates.logic import Claim

TIMEOUT = 10

Check = Callable[[Runner, str], Result]


def run_gate(
    learner: LearnerSource,
    *,
    like: str | None = None,
    meets: Claim | str | None = None,
    baseline: str | Path | None = None,
    update: bool = False,
    seed: int = 0,
    timeout: float = TIMEOUT,
) -> Report:
    """Check a learner, given as a function or as FILE.py:NAME.

    `like` names an algorithm that it implements. `meets` is a claim whose guarantee it keeps: a
    Claim, an id or FILE.py:NAME. `baseline` is a file of its earlier performance, which `update`
    rewrites if the other checks pass. `timeout` is in seconds for each call.
    """
    seed = whole_number(seed, "seed", least=0)
    seconds = float(in_range(timeout, "timeout", "(0, 86400]"))
    algorithm = None if like is None else _algorithm(like)
    guarantee = None if meets is None else read_guarantee(_claim(meets))
    checks: dict[str, Check] = {}
    if algorithm:
        checks[f"like {like}"] = partial(check_like, algorithm=algorithm, seed=seed)
    if guarantee:
        checks[f"meets {guarantee.claim.id}"] = partial(check_meets, guarantee=guarantee, seed=seed)
    if baseline is not None:
        checks["baseline"] = _baseline_check(Path(baseline), algorithm, guarantee, update, seed)
    elif update:
        raise InvalidInput("update needs a baseline file to write")
    if not checks:
        raise InvalidInput("there is nothing to check: give like, meets or baseline")

    results: list[Result] = []
    for name, check in checks.items():
        if name == "baseline" and update and not all(result.passed for result in results):
            results.append(Result(name, False, "not updated, since another check failed"))
            continue
        with Runner(learner, seconds) as runner:
            try:
                results.append(check(runner, name))
            except Misbehaved as error:
                smallest = shrink(error.call, error.fault, runner.misbehaviour)
                results.append(runner.failure(name, *smallest))
    return Report(learner_name(learner), tuple(results))


def gate(
    learner: LearnerSource,
    *,
    like: str | None = None,
    meets: Claim | str | None = None,
    baseline: str | Path | None = None,
    seed: int = 0,
    timeout: float = TIMEOUT,
) -> Callable[[], None]:
    """The gate as a test: `test_learn = gate(learn, like="abstaining")`. See `run_gate`."""
    misplaced = (
        "this line runs nothing by itself: at the top level of a test file, write "
        "test_name = gate(learn, ...), or here, assert run_gate(learn, ...)"
    )

    def test() -> None:
        __tracebackhide__ = True
        report = run_gate(
            learner, like=like, meets=meets, baseline=baseline, seed=seed, timeout=timeout
        )
        if not report.passed:
            raise AssertionError(report)
        print(report)

    declare(test, "this gate", misplaced)
    return test


def _algorithm(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        nearest = "".join(f" Did you mean {n}?" for n in get_close_matches(name, ALGORITHMS, 1))
        raise InvalidInput(f"like takes one of {', '.join(ALGORITHMS)}, not {name!r}.{nearest}")
    return ALGORITHMS[name]


def _claim(meets: Claim | str) -> Claim:
    found: object = meets
    if isinstance(meets, str):
        found = load(meets) if ".py:" in meets else lookup(meets)
    if not isinstance(found, Claim):
        raise InvalidInput(f"{meets} is a {type(found).__name__}, not a Claim")
    return found


def _baseline_check(
    path: Path, algorithm: Algorithm | None, guarantee: Guarantee | None, update: bool, seed: int
) -> Check:
    """The sample has the parts that the other checks give it, or else two."""
    parts = algorithm.parts if algorithm else guarantee.parts if guarantee else 2

    def suits(each: Scenario) -> bool:
        if algorithm and algorithm.noise_free and each.problem.margin < 1:
            return False
        return not guarantee or each.promise(guarantee).applies

    scenarios = list(filter(suits, SCENARIOS)) or list(filter(suits, [NOISE_FREE]))
    if not scenarios:
        raise InvalidInput("no baseline problem meets the claim's hypotheses; run baseline alone")
    if update:
        return partial(update_baseline, path=path, scenarios=scenarios, parts=parts, seed=seed)
    records = list(zip(scenarios, read_baseline(path, scenarios, parts), strict=True))
    return partial(check_baseline, records=records, parts=parts, seed=seed)
