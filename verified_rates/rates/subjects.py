"""A learner under study, and the best law of its risk that can be had in the time."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from verified_rates.errors import InvalidInput
from verified_rates.exact.coins import NoExactLaw
from verified_rates.exact.laws import Law
from verified_rates.exact.limits import BeyondTheEngine, in_a_hurry
from verified_rates.exact.risk import Study
from verified_rates.finite import Problem
from verified_rates.learners.base import Learner, Reads
from verified_rates.learners.fitting import UNDECLARED
from verified_rates.learners.registry import LearnerSource, Recipe, recipe
from verified_rates.sampling import sampled_law

_ONE_POINT = Problem([1], [1], [[1]])
# The share of the engine's limits, and the runs with stages and without: in a search, and at last.
_GLANCE, _MEASUREMENT = (100, 4000, 150), (10, 50_000, 2000)


@dataclass(frozen=True)
class Subject:
    """A learner with the parameters `given` to it, and those `offered` in case it takes them.

    It keeps the learner as it was named, so that another process can be sent one from a file.
    """

    source: LearnerSource
    given: Mapping[str, Any] = field(default_factory=dict, hash=False)
    offered: Mapping[str, Any] = field(default_factory=dict, hash=False)
    name: str = ""

    def recipe(self) -> Recipe:
        return recipe(self.source, abstains=self.given.get("abstains", UNDECLARED))

    def build(self, found: Recipe, problem: Problem = _ONE_POINT) -> Learner:
        given = {key: value for key, value in self.given.items() if key != "abstains"}
        return found.build(given, {**self.offered, "mass": problem.mass})

    def scoring(self) -> tuple[str, int]:
        """The name of the learner's risk, and its parts."""
        learner = self.build(self.recipe())
        if learner.overrides("risk"):
            return "its own", learner.parts
        return "R" if learner.abstention_cost is None else "Rᵖ", learner.parts


def subjects_of(
    learners: Iterable[LearnerSource] | Mapping[str, LearnerSource],
    parameters: Mapping[str, Any],
    defaults: Mapping[str, Any] = {},
) -> list[Subject]:
    """Each learner under a name of its own, offered the parameters, which one of them must take.

    The `defaults` go only to a learner that names them and has no value of its own.
    """
    if isinstance(learners, str) or not isinstance(learners, Iterable) or hasattr(learners, "fit"):
        learners = [learners]
    named = learners.items() if isinstance(learners, Mapping) else [("", x) for x in learners]
    subjects, unused = list[Subject](), set(parameters)
    for name, source in named:
        plain = source if isinstance(source, Subject) else Subject(source)
        found = plain.recipe()
        unused -= found.takes
        name = base = str(name) or plain.name or found.name
        while name in [each.name for each in subjects]:
            name = f"{base} #{len(subjects) + 1}" if name == base else f"{name}'"
        usual = {key: value for key, value in defaults.items() if key in found.lacks}
        offered = {**usual, **plain.offered, **parameters}
        subjects.append(Subject(plain.source, plain.given, offered, name))
        subjects[-1].build(found)
    if not subjects:
        raise InvalidInput("give at least one learner")
    if unused:
        raise InvalidInput(f"none of these learners takes {min(unused)}=")
    return subjects


class Gauge:
    """Laws of one learner's excess risk at one n, on problems that share a class.

    If it `may_sample`, it does so wherever a computed law would be refused or slow.
    """

    def __init__(
        self, subject: Subject, n: int, *, may_sample: bool, runs: int | None = None, seed: int = 0
    ) -> None:
        self._subject, self._recipe, self.n = subject, subject.recipe(), n
        self._may_sample, self._runs, self.seed = may_sample, runs, seed
        self._study: Study | None = None
        self._is_random = False
        self.learner = subject.build(self._recipe)

    def glance(self, problem: Problem) -> Law[Any]:
        """Quick enough to guide a search. Every glance sees the same random numbers."""
        return self._law(problem, [True], _GLANCE, None, self.seed + 1)

    def measure(self, problem: Problem) -> Law[Any]:
        """On samples of its own, so that having searched for the problem does not bias it."""
        encloses = [False, True] if self._may_sample else [True]
        return self._law(problem, encloses, _MEASUREMENT, self._runs, self.seed)

    def exact(self, problem: Problem) -> Law[Any]:
        return self._on(problem).risk_law(problem, False).excess

    def _on(self, problem: Problem) -> Study:
        if self._study is None or "mass" in self._recipe.takes:
            learner = self._subject.build(self._recipe, problem)
            self._study = Study(learner, problem.hypotheses, self.n)
        return self._study

    def _law(
        self,
        problem: Problem,
        encloses: list[bool],
        effort: tuple[int, int, int],
        runs: int | None,
        seed: int,
    ) -> Law[Any]:
        study, (hurry, with_stages, without) = self._on(problem), effort
        if not self._may_sample:
            return study.risk_law(problem, True).excess
        for enclose in () if self._is_random else encloses:
            # Fractions are only worth having while they are cheap.
            with suppress(BeyondTheEngine), in_a_hurry(hurry if enclose else _GLANCE[0]):
                try:
                    return study.risk_law(problem, enclose).excess
                except NoExactLaw:
                    self._is_random = True
                    break
        is_quick = study.learner.reads is Reads.STAGES and not self._is_random
        runs = runs or (with_stages if is_quick else without)
        return sampled_law(problem, study.learner, self.n, runs, seed=seed).excess


def estimate(law: Any, level: Fraction | None) -> float:
    """The mean, or else the quantile at this level."""
    value = law.mean if level is None else law.quantile(level)
    return float(sum(value) / 2 if isinstance(value, tuple) else value)
