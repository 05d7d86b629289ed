"""--like: is this function a correct implementation of a named algorithm?"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from verified_rates.gate.calls import Call, Fault, show
from verified_rates.gate.cases import VC_POINTS, case, contested_points
from verified_rates.gate.declarations import Declared, vc_alpha_squared
from verified_rates.gate.results import Result
from verified_rates.gate.runner import Misbehaved, Runner
from verified_rates.gate.shrinking import shrink
from verified_rates.gate.sizes import Budget, Scope, Size, plan
from verified_rates.gate.specifications import (
    CLAMP_STEP,
    LEEWAY,
    NEAR_STEP,
    SELECTION_STEP,
    Algorithm,
)


def check_like(
    runner: Runner,
    check: str,
    declared: Declared,
    algorithm: Algorithm,
    scope: Scope,
    seconds: float,
    seed: int,
) -> Result:
    declared = declared.needing(*algorithm.parameters)
    if declared.alpha is vc_alpha_squared and not declared.named & {"d", "alpha_squared"}:
        # The learner must find the VC dimension itself, and may well try every set of points.
        points = min(scope.limits.points, VC_POINTS)
        scope = replace(scope, limits=scope.limits._replace(points=points))
    judge = _Judge(runner, algorithm, declared)
    budget, done, left_out = Budget(seconds), list[Size](), list[Size]()

    def cases() -> Iterator[Call]:
        for index, (size, problem) in enumerate(plan(scope, seed)):
            if budget.allows(size):
                # With a stream of its own, no case depends on which others there was time for.
                rng = np.random.default_rng([seed, 2, index])
                yield case(rng, algorithm, declared, size, problem)
            else:
                left_out.append(size)

    calls = cases()
    following = next(calls, None)
    while call := following:
        before = runner.seconds
        runner.ask(call)
        following = next(calls, None)
        if fault := judge(call):
            smallest = judge.explain(call, fault, keep_class=bool(scope.problems))
            return runner.failure(check, *smallest)
        done.append(Size(len(call.hypotheses), call.points, call.n))
        budget.spend(done[-1], runner.seconds - before)
    details = [f"They reach {_reach(done)}."]
    if not scope.problems and (contested := contested_points(algorithm, declared)):
        details.append(f"Their hypotheses differ on at most {contested} points.")
    summary = f"the specification held on {len(done):,} generated cases (seed {seed})"
    if left_out:
        summary += f", and {len(left_out):,} more were left out"
        details.append(
            f"Those left out reach {_reach(left_out)}. They would take this learner over "
            f"{seconds:g} s of work; see --budget."
        )
    return Result(check, True, summary, tuple(details))


def _reach(sizes: list[Size]) -> str:
    size, points, n = map(max, zip(*sizes, strict=True))
    pairs = max(each.hypotheses * each.n for each in sizes)
    return f"M = {size:,} hypotheses, {points:,} points, n = {n:,} and M·n = {pairs:,}"


class _Judge:
    """Runs the learner on a call, and gives the step that any of its outputs breaks."""

    def __init__(self, runner: Runner, algorithm: Algorithm, declared: Declared) -> None:
        self.runner, self.algorithm, self.declared = runner, algorithm, declared

    def __call__(self, call: Call) -> Fault | None:
        # Shrinking may merge two points that have different labels.
        is_noisy = self.algorithm.noise_free and np.sum(call.counts, axis=0).all(axis=1).any()
        if is_noisy or not self.runner.alive:
            return None
        try:
            outputs = self.runner.outputs(call)
        except Misbehaved as error:
            return error.fault
        for output, _ in outputs:
            if fault := self.algorithm.fault(call, np.array(output, np.int8), LEEWAY):
                return Fault(
                    fault.kind, f"It returned {show(output)}. {fault.detail}{self._held(call)}"
                )
        return None

    def _held(self, call: Call) -> str:
        given = {*self.runner.description.given, "mass"}
        untold = call.keywords(set(self.algorithm.parameters) - given)
        held = ", ".join(f"{name} = {value:.9g}" for name, value in untold.items())
        advice = " Declare any that it fixes." * bool(untold.keys() - self.declared.fixed.keys())
        return held and f"\nIt is held to {held}, which it does not take as keywords.{advice}"

    def explain(self, call: Call, fault: Fault, *, keep_class: bool) -> tuple[Call, Fault]:
        """A smaller call, and the step that is most likely to blame."""
        declared = self.declared
        if fault.kind == CLAMP_STEP:
            # If it is wrong at p = 1/4 too, then the clamp is not to blame.
            clamped = declared.settled(
                replace(call, parameters=call.parameters._replace(p=0.25, h=0.5))
            )
            if other := self(clamped):
                call, fault = clamped, other
        if self.runner.alive:
            call, fault = shrink(call, fault, self, declared, keep_class=keep_class)
        if fault.kind in (SELECTION_STEP, CLAMP_STEP):
            # A better midpoint was passed over. If a wide F̂ cures that, F̂ was too narrow.
            wide = call.parameters._replace(alpha_squared=1e9, delta=1e-300)
            widened = declared.settled(replace(call, parameters=wide))
            is_wider = widened.parameters.alpha_squared > call.parameters.alpha_squared
            if is_wider and not self(widened) and self.runner.alive:
                fault = Fault(NEAR_STEP, f"{fault.detail}\nIt is right when α² is far larger.")
        return call, fault
