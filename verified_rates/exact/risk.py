"""The law of a learner's risk, and of its output."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from operator import call, getitem
from typing import Any, Literal, TypeAlias, overload

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.exact.answers import Enclosure, to_probability
from verified_rates.exact.arrays import Rows
from verified_rates.exact.coins import CoinWatch
from verified_rates.exact.draws import Chance
from verified_rates.exact.laws import EnclosedLaw, ExactLaw
from verified_rates.exact.limits import BeyondTheEngine
from verified_rates.exact.running import Runs, refuse_signs
from verified_rates.exact.scoring import Scoring, code_costs, decode
from verified_rates.exact.staged import NeedsCounts, StageSolver
from verified_rates.exact.tree import Ending, Tree, abstains
from verified_rates.finite import ABSTAIN, Problem, whole_number
from verified_rates.learners.answers import Output
from verified_rates.learners.base import Learner, Reads
from verified_rates.learners.registry import LearnerSource, is_shipped, on_problem

Endings: TypeAlias = Collection[tuple[Ending, Chance]]


@overload
def risk_law(
    problem: Problem, learner: LearnerSource, n: int, *, enclose: Literal[False] = ..., **given: Any
) -> ExactLaw: ...
@overload
def risk_law(
    problem: Problem, learner: LearnerSource, n: int, *, enclose: Literal[True], **given: Any
) -> EnclosedLaw: ...
def risk_law(
    problem: Problem, learner: LearnerSource, n: int, *, enclose: bool = False, **given: Any
) -> ExactLaw | EnclosedLaw:
    """The probability of each risk, in increasing order, when each part of the sample has size n.

    With `enclose`, each probability is a pair (low, high) that provably contains it, and a risk
    that is missing is impossible. Other keywords are the learner's parameters.
    """
    return _study(problem, learner, n, given).risk_law(problem, enclose)


@overload
def output_law(
    problem: Problem, learner: LearnerSource, n: int, *, enclose: Literal[False] = ..., **given: Any
) -> dict[Output, Fraction]: ...
@overload
def output_law(
    problem: Problem, learner: LearnerSource, n: int, *, enclose: Literal[True], **given: Any
) -> dict[Output, Enclosure]: ...
def output_law(
    problem: Problem, learner: LearnerSource, n: int, *, enclose: bool = False, **given: Any
) -> dict[Output, Any]:
    """As `risk_law`, for the output itself: a tuple of 0, 1 or ABSTAIN for each point."""
    law = _study(problem, learner, n, given).score_law(problem, code_costs(problem.points), enclose)
    return dict(sorted((decode(code, problem.points), chance) for code, chance in law))


class Study:
    """A learner on one class and one n. What it does there is found once, for all distributions."""

    def __init__(self, learner: Learner, hypotheses: Rows, n: int) -> None:
        self.learner, self._n, self._scoring = learner, n, Scoring(learner)
        self._watch = None if is_shipped(learner) else CoinWatch(learner)
        matrix, run = np.array(hypotheses, np.int8), self._watch.run if self._watch else call
        self._tree = Tree(learner, matrix, n, run) if learner.reads is Reads.STAGES else None
        self._runs = Runs(learner, matrix, n, run)
        if self._watch and self._tree is None:
            refuse_signs(learner, matrix.shape[1], n)

    def risk_law(self, problem: Problem, enclose: bool) -> ExactLaw | EnclosedLaw:
        costs, risk_of = self._scoring.on(problem)
        law = self.score_law(problem, costs, enclose, self._scoring)
        kind = EnclosedLaw if enclose else ExactLaw
        if self._scoring.adds_up:
            return kind([(risk_of(score), chance) for score, chance in law], problem)
        totals: dict[Fraction, Any] = {}
        for score, chance in law:
            risk = risk_of(score)
            totals[risk] = totals.get(risk, 0) + np.array(chance, object)
        if enclose:
            totals = {risk: (low, min(high, Fraction(1))) for risk, (low, high) in totals.items()}
        return kind(sorted(totals.items()), problem)

    def score_law(
        self, problem: Problem, costs: Rows, enclose: bool, scoring: Scoring | None = None
    ) -> list[tuple[int, Any]]:
        """The law of the total of `costs[x][answer at x]`, in increasing order."""
        try:
            if self._watch:
                with self._watch.session():
                    solver, endings = self._endings(problem, enclose)
            else:
                solver, endings = self._endings(problem, enclose)
            may_abstain = not (solver and self._tree) or self._tree.abstains
            if (
                scoring
                and scoring.unpriced
                and may_abstain
                and any(abstains(e) for e, _ in endings)
            ):
                scoring.refuse_abstention()
            totals = _add_up(endings, costs, solver)
        except BeyondTheEngine as error:
            raise BeyondTheEngine(f"{error}, or use sampled_law") from None
        if solver:
            whole = solver.draws.whole**self.learner.parts
            return [(score, to_probability(q, whole)) for score, q in totals]
        whole = sum(problem.weights) ** (self._n * self.learner.parts)
        exact = [(score, to_probability(q, whole)) for score, q in totals]
        return [(score, (q, q)) for score, q in exact] if enclose else exact

    def _endings(self, problem: Problem, enclose: bool) -> tuple[StageSolver | None, Endings]:
        if self._tree:
            solver = StageSolver(problem.weights, self._n, enclose=enclose)
            try:
                return solver, solver.endings(self._tree, self.learner.parts)
            except NeedsCounts:
                pass
        return None, self._runs.endings(problem.weights).items()


def _add_up(endings: Endings, costs: Rows, solver: StageSolver | None) -> list[tuple[int, Chance]]:
    totals: dict[int, Chance] = {}
    for ending, chance in endings:
        if isinstance(ending, tuple):
            for output, q in ending:
                score = sum(map(getitem, costs, output))
                totals[score] = totals.get(score, 0) + (chance if q == 1 else _times(chance, q))
            continue
        assert solver is not None
        pairs = zip(costs, ending.settled, strict=True)
        settled = sum(cost[value] for cost, value in pairs if value != ABSTAIN)
        for score, q in solver.vote_law(ending, costs).items():
            if solver.draws.enclose or q:
                totals[settled + score] = totals.get(settled + score, 0) + chance * q
    return sorted(totals.items())


def _times(chance: Chance, factor: Fraction | int) -> Chance:
    """Arb takes no Fraction, and an integer would be rounded by a division."""
    if isinstance(chance, int):
        return chance * factor
    return chance * factor.numerator / factor.denominator


def learner_on(problem: Problem, source: LearnerSource, given: dict[str, Any]) -> Learner:
    if not isinstance(problem, Problem):
        raise InvalidInput(f"the problem must be a Problem, not {type(problem).__name__}")
    return source if is_shipped(source) and not given else on_problem(source, problem, given)


def _study(problem: Problem, source: LearnerSource, n: int, given: dict[str, Any]) -> Study:
    if type(n) is int and n > 0 and type(problem) is Problem and not given and is_shipped(source):
        return _remembered(
            source, problem.hypotheses, n
        )  # the usual case, which must start at once
    learner = learner_on(problem, source, given)
    make = _remembered if is_shipped(learner) else Study
    return make(learner, problem.hypotheses, whole_number(n, "n"))


_remembered = lru_cache(maxsize=16)(Study)
