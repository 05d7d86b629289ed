"""One run of the gate, for the command line and for pytest alike.

The learner's process imports this package too, so the logic is imported only where it is needed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial
from inspect import signature
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verified_rates.audit.declarations import declare
from verified_rates.errors import InvalidInput
from verified_rates.finite import Number, Problem, in_range, load_problem, whole_number
from verified_rates.gate.baseline import baseline_check
from verified_rates.gate.declarations import AlphaSquared, Declared, read_declarations
from verified_rates.gate.like import check_like
from verified_rates.gate.results import Report, Result
from verified_rates.gate.runner import Misbehaved, Runner, learner_name
from verified_rates.gate.shrinking import shrink
from verified_rates.gate.signs import refuse_signs
from verified_rates.gate.sizes import BUDGET, LARGEST, Scope, Size
from verified_rates.gate.specifications import ALGORITHMS, Algorithm
from verified_rates.learners.loading import load
from verified_rates.learners.registry import LearnerSource

if TYPE_CHECKING:
    from verified_rates.gate.meets import Meets
    from verified_rates.logic import Claim

TIMEOUT = 10
MOST_DRAWS, MOST_ENTRIES = 10**7, 10**8

Check = Callable[[Runner, str], Result]
ProblemSource = Problem | str | Path


def run_gate(
    learner: LearnerSource,
    *,
    like: str | None = None,
    meets: Claim | str | None = None,
    baseline: str | Path | None = None,
    update: bool = False,
    parts: int | None = None,
    c: Number | None = None,
    alpha_squared: Number | AlphaSquared | None = None,
    paper_alpha: bool | None = None,
    p: Number | None = None,
    delta: Number | None = None,
    h: Number | None = None,
    q: Number | None = None,
    problems: ProblemSource | Iterable[ProblemSource] = (),
    n: int | Iterable[int] = (),
    max_hypotheses: int = LARGEST.hypotheses,
    max_points: int = LARGEST.points,
    max_n: int = LARGEST.n,
    seed: int = 0,
    timeout: float = TIMEOUT,
    budget: float = BUDGET,
) -> Report:
    """Check a learner: a function, a `Learner`, an object with `fit` and `predict`, or its name.

    `like` names an algorithm that it implements. `meets` is a claim whose guarantee it keeps: a
    Claim, an id or FILE.py:NAME. `baseline` is a file of its earlier performance, which `update`
    rewrites if the other checks pass.

    `parts` to `q` declare what the learner has fixed. `alpha_squared` may be a function of
    (hypotheses, n, delta). `problems` and `n` take the place of the gate's own problems and sizes,
    and the three `max_` limit those. `timeout` is in seconds for a call, and `budget` in seconds of
    the learner's work on all of `like`.
    """
    seed = whole_number(seed, "seed", least=0)
    seconds = float(in_range(timeout, "timeout", "(0, 86400]"))
    budget = budget if budget == float("inf") else float(in_range(budget, "budget", "(0, inf)"))
    scope = _scope(problems, n, (max_hypotheses, max_points, max_n))
    algorithm = None if like is None else _algorithm(like)
    guarantee = None if meets is None else _guarantee(meets)
    if update and baseline is None:
        raise InvalidInput("update needs a baseline file to write")
    if not (algorithm or guarantee or baseline is not None):
        raise InvalidInput("there is nothing to check: give like, meets or baseline")
    if isinstance(alpha_squared, str) and ":" in alpha_squared:
        alpha_squared = load(alpha_squared)  # type: ignore[assignment]
    options = {"parts": parts, "c": c, "alpha_squared": alpha_squared, "paper_alpha": paper_alpha}
    options |= {"p": p, "delta": delta, "h": h, "q": q}
    source = fspath(learner) if isinstance(learner, PathLike) else learner

    with Runner(source, seconds) as runner:
        declared = read_declarations(runner.description, options)
        _refuse_conflicts(declared, algorithm, scope)
        # A baseline's sample has the parts that the other checks give it, or else two.
        usual = algorithm.parts if algorithm else guarantee.parts if guarantee else 2
        own_parts = declared.parts if usual % declared.parts else usual
        checks: dict[str, Check] = {}
        if algorithm:
            checks[f"like {like}"] = partial(
                check_like,
                declared=declared,
                algorithm=algorithm,
                scope=scope,
                seconds=budget,
                seed=seed,
            )
        if guarantee:
            checks[f"meets {guarantee.id}"] = guarantee.check(declared, scope, seed)
        if baseline is not None:
            checks["baseline"] = baseline_check(
                Path(baseline), update, declared, own_parts, scope, algorithm, guarantee, seed
            )
        results: list[Result] = []
        for name, check in checks.items():
            if name == "baseline" and update and not all(result.passed for result in results):
                results.append(Result(name, False, "not updated, since another check failed"))
                continue
            runner.start()
            try:
                refuse_signs(runner, declared, scope, own_parts)
                results.append(check(runner, name))
            except Misbehaved as error:
                call, fault = error.call, error.fault
                if runner.misbehaviour(call):
                    keep = bool(scope.problems)
                    call, fault = shrink(
                        call, fault, runner.misbehaviour, declared, keep_class=keep
                    )
                results.append(runner.failure(name, call, fault))
    return Report(learner_name(source), tuple(results))


def gate(learner: LearnerSource, **options: Any) -> Callable[[], None]:
    """The gate as a test: `test_learn = gate(learn, like="abstaining")`. See `run_gate`."""
    misplaced = (
        "this line runs nothing by itself: at the top level of a test file, write "
        "test_name = gate(learn, ...), or here, assert run_gate(learn, ...)"
    )
    signature(run_gate).bind(learner, **options)
    if "update" in options:
        raise InvalidInput("a test that rewrote its baseline could not fail: update with run_gate")

    def test() -> None:
        __tracebackhide__ = True
        report = run_gate(learner, **options)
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


def _guarantee(meets: Claim | str) -> Meets:
    from verified_rates.gate.meets import Meets

    return Meets(meets)


def _scope(problems: Any, ns: Any, limits: tuple[int, int, int]) -> Scope:
    names = (f"max_{name}" for name in Size._fields)
    most = Size(*map(whole_number, limits, names))
    listed = ns if isinstance(ns, Iterable) and not isinstance(ns, str | Integral) else [ns]
    sizes = tuple(sorted({whole_number(n, "n") for n in listed}))
    if max((most.n, *sizes)) > MOST_DRAWS or most.hypotheses * most.points > MOST_ENTRIES:
        raise InvalidInput(
            f"the gate takes n up to {MOST_DRAWS:,}, and classes of {MOST_ENTRIES:,} entries"
        )
    found = []
    for each in (
        problems if isinstance(problems, Iterable) and not isinstance(problems, str) else [problems]
    ):
        if not isinstance(each, Problem | str | PathLike):
            raise InvalidInput(
                f"problems takes Problems or their files, not a {type(each).__name__}"
            )
        found.append(each if isinstance(each, Problem) else load_problem(Path(each)))
    return Scope(most, tuple(dict.fromkeys(found)), sizes)


def _refuse_conflicts(declared: Declared, algorithm: Algorithm | None, scope: Scope) -> None:
    if algorithm and algorithm.parts % declared.parts:
        raise InvalidInput(
            f"the learner has {declared.parts} parts, but that algorithm has {algorithm.parts}"
        )
    if declared.mass and {problem.mass for problem in scope.problems} != {declared.mass}:
        raise InvalidInput(
            "the learner has fixed its marginal `mass`: give problems with that marginal, "
            "or give the gate a learner that takes `mass` as a keyword"
        )
