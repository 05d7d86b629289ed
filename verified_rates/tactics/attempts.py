"""The order in which a step tries its methods, and the facts that it gives each: cheapest first."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from verified_rates.kernel import NotProved, SolverStopped, Theorem
from verified_rates.kernel.solver import Quick, allowing
from verified_rates.logic import Term
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts
from verified_rates.tactics.background import automatically
from verified_rates.tactics.inequalities import STEP, GaveUp, Note, by_analysis
from verified_rates.tactics.means import by_means
from verified_rates.tactics.relevance import Piece, is_bound, is_curved
from verified_rates.tactics.saturation import Unsettled

# A `Quick` is the solver's effort.
Method = Quick | Literal["means", "structure", "algebra", "analysis"]

# The first is enough for signs and normal forms, and the second leaves time for Z3's long attempts.
_BUDGETS = {"structure": 100, "algebra": STEP // 2, "analysis": STEP}
_SOLVER_BUDGET = 3000
_UNKNOWN = NotProved("unknown", {})


class Choices(NamedTuple):
    """Facts that a step may add to those that its author named."""

    likely: list[Piece]
    hypotheses: list[Piece]
    latest: list[Piece]


class Success(NamedTuple):
    fact: Theorem
    chosen: list[Piece]
    notes: list[Note]


class Failure(NotProved):
    """The model that meets the most facts, and where the search by analysis was left."""

    def __init__(self, best: NotProved, gave_up: GaveUp | None) -> None:
        super().__init__(best.status, best.model)
        self.gave_up = gave_up


def _plan(goal: Term, choices: Choices) -> Iterator[tuple[list[Piece], Method]]:
    likely, hypotheses, latest = choices
    yield likely, "brief"
    yield [piece for piece in likely if is_bound(piece[0].conclusion)], "brief"
    yield hypotheses, "brief"
    yield likely, "nonlinear"
    if is_curved(goal):
        yield likely, "structure"
    yield [*likely, *hypotheses, *latest], "brief"
    yield likely, "means"
    if not is_curved(goal):
        yield hypotheses, False
    yield hypotheses, "means"
    yield [*likely, *hypotheses, *latest], "means"
    yield [*likely, *hypotheses], "analysis"
    yield hypotheses, False
    yield likely, False


def from_any(goal: Term, named: Sequence[Theorem], choices: Choices, *, brief: bool) -> Success:
    """The goal from the named facts, by the first method and choice of more that show it."""
    plan = (each for each in _plan(core(goal), choices) if each[1] == "brief" or not brief)
    with allowing(_SOLVER_BUDGET):
        return _by_plan(goal, named, plan)


def about_numbers(goal: Term, facts: Sequence[Theorem]) -> Success:
    """For a whole claim with no sorts, where analysis is the likeliest method and not the last."""
    is_hard = any(is_curved(each) for each in (core(goal), *(fact.conclusion for fact in facts)))
    methods: list[Method] = ["analysis", "nonlinear"] if is_hard else ["brief", "algebra", False]
    with allowing(_SOLVER_BUDGET):
        return _by_plan(goal, facts, (([], method) for method in methods))


def _by_plan(
    goal: Term, named: Sequence[Theorem], plan: Iterator[tuple[list[Piece], Method]]
) -> Success:
    tried: set[tuple[frozenset[Term], Method]] = set()
    solved: list[tuple[frozenset[Term], NotProved]] = []  # what the solver said of these facts
    stops: list[SolverStopped] = []
    gave_up = None
    for chosen, method in plan:
        facts = [*named, *(fact for fact, _ in chosen)]
        key = frozenset(part for fact in facts for part in conjuncts(fact.conclusion))
        if (key, method) in tried:
            continue
        tried.add((key, method))
        try:
            if method in ("structure", "algebra", "analysis"):
                fact, notes = by_analysis(goal, facts, _BUDGETS[method] // (1 + len(stops)))
                return Success(fact, chosen, notes)
            if method == "means":
                if any(why.status == "sat" for used, why in solved if used == key):
                    return Success(by_means(goal, facts), chosen, [])
            # Unless these facts, or more, are known to be too few.
            elif all(isinstance(why, Unsettled) for used, why in solved if used >= key):
                return Success(automatically(goal, facts, quick=method), chosen, [])
        except GaveUp as failure:
            gave_up = failure
        except NotProved as failure:
            solved += [(key, failure)] * (method != "means")
        except SolverStopped as stopped:
            stops.append(stopped)
    models = [why for _, why in solved if why.status == "sat"]
    if stops and not models and gave_up is None:
        raise stops[0]
    raise Failure(max(models, key=lambda why: len(why.model), default=_UNKNOWN), gave_up)
