"""Testing a claim on pinned and generated instances."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from verified_rates.checking.cases import Case
from verified_rates.checking.controls import Control, explicit_control, find_control
from verified_rates.checking.edits import Edit
from verified_rates.checking.errors import NotEvaluable, Undecided, Undefined
from verified_rates.checking.evaluation.instance import Instance, InstanceLike
from verified_rates.checking.generation.spaces import SizeRange, Space
from verified_rates.checking.quantifiers import testable
from verified_rates.checking.steering.hunts import FULL, LIGHT, Hunt, Trial
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.finite import whole_number
from verified_rates.logic import Bool, Claim, Term, term

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

THOROUGH_FACTOR = 8
_MAX_KEPT = 24
_WORK_PER_CASE = 6_000  # on average, past which informative cases are no longer sought


class Tightest(NamedTuple):
    """The smaller side over the larger. It is rounded, and only ever displayed."""

    ratio: float
    instance: Instance


@dataclass
class PropertyResult:
    """`cases` counts the distinct instances on which the hypotheses and the conclusion held.

    `tried` also counts those that the climbs passed through, and `skipped` those that were
    undecided or too large. `largest` has the largest size of each sort among all that were tried.
    `example` meets the hypotheses, and `failure` says what is false on the counterexample.
    `partial` says why cases cannot confirm the claim, if it quantifies over the reals.
    """

    cases: int = 0
    informative: int = 0
    skipped: int = 0
    tried: int = 0
    partial: str | None = None
    tightest: Tightest | None = None
    largest: dict[str, int] = field(default_factory=dict)
    example: Instance | None = None
    counterexample: Instance | None = None
    failure: str | None = None
    control: Control | None = None

    def to_json(self) -> dict[str, Any]:
        tightest = self.tightest
        return {
            "cases": self.cases,
            "informative": self.informative,
            "skipped": self.skipped,
            "tried": self.tried,
            "partial": self.partial,
            "tightest": tightest
            and {"ratio": tightest.ratio, "instance": tightest.instance.to_json()},
            "largest": dict(sorted(self.largest.items())),
            "example": self.example and self.example.to_json(),
            "counterexample": self.counterexample and self.counterexample.to_json(),
            "failure": self.failure,
            "control": self.control and self.control.to_json(),
        }


def run_property(
    claim: Claim,
    *,
    sizes: Mapping[Any, SizeRange] = {},
    values: Mapping[Any, Any] = {},
    strategy: SearchStrategy[Any] | None = None,
    examples: Iterable[InstanceLike] = (),
    informative: Term | None = None,
    control: bool | Edit = True,
    cases: int = 50,
    steps: int = FULL,
    thorough: bool = False,
    seed: int = 0,
) -> PropertyResult:
    """Evaluate the claim on the `examples` and on `cases` more, then climb for so many `steps`.

    `informative` is a further condition that an informative case must meet. `control` is an edit
    that must be refuted, or says whether to look for one. With `cases=0` nothing is searched.
    Raises `Undefined` if the claim has no value on some instance of its hypotheses.
    """
    if not isinstance(claim, Claim):
        raise InvalidInput(f"a property tests a Claim, not {claim!r}")
    if informative is not None and (not isinstance(informative, Term) or informative.sort != Bool):
        raise InvalidInput(f"{claim.id}: `informative` must be a condition, not {informative!r}")
    if isinstance(examples, Mapping | Instance):
        raise InvalidInput(f"{claim.id}: `examples` is a list of instances")
    factor = THOROUGH_FACTOR if thorough else 1
    count = whole_number(cases, "cases", least=0) * factor
    steps = whole_number(steps, "steps", least=0) * factor
    seed = whole_number(seed, "seed", least=0)
    space, run = Space(claim, sizes, values, strategy), _Run(claim, informative)
    if any(run.fails(Case.pinned(claim, example)) for example in examples):
        return run.result
    if control:
        run.patience *= 4  # a control means little without an informative case
    starts = space.starts(max(count + count // 2, 10), seed) if count or control else []
    if count and run.search(Hunt(space, seed, steps, starts), count):
        return run.result

    def search_edited(edited: Claim) -> Case | None:
        # A control that the caller names must be found, so it has the whole budget.
        budget = (
            max(steps, FULL)
            if isinstance(control, Edit)
            else max(2 * LIGHT, 12 * run.usual_cost) + steps // 10
        )
        other = space.of(edited)
        hunt = Hunt(other, seed, budget, [start.restricted_to(other.tested) for start in starts])
        hunt.counts_undefined = False
        hunt.climb(filter(None, map(hunt.again, run.best[:4])), with_starts=True)
        return hunt.witness(shrink=False)

    held = sorted(run.held, key=_looseness)[:_MAX_KEPT]
    if isinstance(control, Edit):
        run.result.control = explicit_control(claim, control, held, search_edited)
    elif control and held:
        run.result.control = find_control(claim, held, search_edited)
    return run.result


def example_of(claim: Claim, pinned: InstanceLike | None = None) -> Instance | None:
    """An instance of the hypotheses, which shows that they are consistent: `pinned`, if given."""
    unmeetable = Claim(claim.id, given=claim.given, then=term(False))
    if pinned is not None:
        case = Case.pinned(claim, pinned)
        _require_hypotheses(case)
        if (presumed := case.presumption(unmeetable)) is not None:
            raise NotEvaluable(f"{claim.id}: {presumed} was not shown on {case.instance}")
        return case.instance
    hunt = Hunt(Space(claim), 0, FULL // 5, [Instance()])
    while not hunt.is_done and hunt.spent < hunt.steps:
        # A case that meets the hypotheses is not wanted, so that its conclusion is not evaluated.
        trial = hunt.start(wanted=lambda trial: trial.case.obstacle() is not None)
        if trial and trial.holds is None:
            if trial.case.presumption(unmeetable) is None:
                return trial.case.instance
            hunt.spent += hunt.steps // 8
        hunt.found = None
    return None


def _require_hypotheses(case: Case) -> None:
    if (hypothesis := case.obstacle()) is not None:
        raise InvalidInput(f"{case.claim.id}: {hypothesis} is false on {case.instance}")


def _looseness(case: Case) -> tuple[float, bool]:
    return -(case.measure.ratio or 0), not case.measure.informative


class _Run:
    def __init__(self, claim: Claim, informative: Term | None) -> None:
        self.claim, self.informative = claim, informative
        self.result = PropertyResult(partial=testable(claim).partial)
        self.held: list[Case] = []  # the tightest, for controls
        self.best: list[Trial] = []
        self.usual_cost, self.patience = 0, 4.0

    def fails(self, case: Case) -> bool:
        """Nothing is skipped here, and an error names the instance."""
        claim = self.claim
        try:
            _require_hypotheses(case)
            if not case.refutes(claim):
                case.cost = case.evaluator.work
                self._count(case)
                self.result.tried += 1
                return False
        except Undefined as error:
            raise Undefined(f"{claim.id}: {error}, on {case.instance}") from None
        self.result.example = self.result.example or case.instance
        self.result.counterexample, self.result.failure = case.instance, case.failure()
        return True

    def search(self, hunt: Hunt, count: int) -> bool:
        """Whether a counterexample was found."""
        trials = self._sample(hunt, count)
        self.best = hunt.climb(trials)
        for trial in self.best:
            if trial.holds and trial not in trials:
                self._count_found(trial, if_informative=True)
        witness, result = hunt.witness(), self.result
        self.usual_cost = min(2 * hunt.spent // (hunt.tried + 1), LIGHT)
        result.tried += hunt.tried
        result.skipped += hunt.skipped
        self._reach(hunt.largest)
        if witness is None and not result.cases and hunt.refusal:
            raise TooLarge(f"{self.claim.id}: no case could be evaluated, as {hunt.refusal}")
        # The verdict is taken afresh from the plain instance, and owes nothing to the search.
        return witness is not None and self.fails(Case(self.claim, witness.instance))

    def _sample(self, hunt: Hunt, count: int) -> list[Trial]:
        """So many cases, of which half are informative if that can be had.

        Whether a case is informative is told without evaluating its quantity, which is what costs.
        When few starts are, the neighbours of those that are make up the number.
        """
        informative: list[Trial] = []
        others: list[Trial] = []
        wanted, has_a_pin = (count + 1) // 2, bool(self.result.informative)
        for attempt in range(20 * count):
            has_enough = len(informative) + len(others) >= count
            # One informative case is needed, and more are only wanted.
            patience = 2 if informative else 0.5 if has_a_pin else self.patience
            is_given_up = (
                attempt > 4 * patience * count or hunt.spent > patience * _WORK_PER_CASE * count
            )
            if hunt.is_done or (has_enough and (len(informative) >= wanted or is_given_up)):
                break
            is_scarce = len(others) > min(8 + 2 * len(informative), wanted)
            if informative and is_scarce and hunt.random.random() < 0.75:
                parent = min(hunt.random.choices(informative, k=2), key=lambda t: t.case.cost)
                trial = hunt.step(parent, 0.8, self._may_inform)
            else:
                trial = hunt.start(self._may_inform, is_scarce=is_scarce)
            if trial is not None:
                (others if trial.holds is None else informative).append(trial)
        for trial in others:
            if len(informative) >= count or hunt.found:
                break
            informative += filter(None, [hunt.finish(trial)])
        for _ in range(4 * count):
            if len(informative) >= count or hunt.is_done:
                break
            informative += filter(None, [hunt.start()])
        for trial in informative:
            if trial.holds:
                self._count_found(trial)
        return informative

    def _may_inform(self, trial: Trial) -> bool:
        extra = self.informative is None or trial.case.evaluator.exact(self.informative)
        return bool(extra) and trial.case.is_informative()

    def _count_found(self, trial: Trial, *, if_informative: bool = False) -> None:
        trial.case.evaluator.allow(10 * trial.case.cost + LIGHT)
        with suppress(TooLarge, Undecided):
            if trial.case.obstacle() is None and (not if_informative or self._may_inform(trial)):
                self._count(trial.case)

    def _count(self, case: Case) -> None:
        result, (informative, ratio) = self.result, case.measure
        if informative and self.informative is not None:
            informative = case.evaluator.exact(self.informative)
        self.held.append(case)
        if len(self.held) > 4 * _MAX_KEPT:
            self.held = sorted(self.held, key=_looseness)[:_MAX_KEPT]
        result.cases += 1
        result.informative += informative
        if result.example is None and testable(self.claim).implied is case.tested:
            result.example = case.instance
        self._reach(case.evaluator.domains.sizes)
        best = result.tightest
        if informative and ratio is not None and (best is None or ratio > best.ratio):
            result.tightest = Tightest(ratio, case.instance)

    def _reach(self, sizes: Mapping[str, int]) -> None:
        for name, size in sizes.items():
            self.result.largest[name] = max(size, self.result.largest.get(name, 0))
