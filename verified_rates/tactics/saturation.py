"""Reduce a step with quantifiers and functions to ground facts, which `arithmetic` can settle."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from verified_rates import kernel
from verified_rates.kernel import NotProved, SolverStopped, Theorem
from verified_rates.kernel.queries import INTERPRETED
from verified_rates.kernel.rules import differences
from verified_rates.kernel.solver import Quick
from verified_rates.logic import Bool, Real, Sort, Term
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts
from verified_rates.tactics.connectives import conjoined, split
from verified_rates.tactics.inference import counterexample, specialised
from verified_rates.tactics.matching import Candidates, values_for

MAX_FACTS = 2000
_BRIEF_DEGREE = 7  # past it, even a brief attempt by nlsat can take seconds
_LITERALS = ("number", "truth")


class Unsettled(NotProved):
    """The solver reached its limit on the last stage, so more effort may yet succeed."""


class Stage(NamedTuple):
    facts: list[Theorem]
    is_early: bool  # quantifiers are yet to be instantiated, so a long attempt is likely wasted


class Background(NamedTuple):
    """Facts about one atom, those that need instances, those about two atoms with the same
    operator, and costly ones for a last try."""

    single: Callable[[Term], Iterable[Theorem]] = lambda _: ()
    general: Callable[[Term], Iterable[Theorem]] = lambda _: ()
    paired: Callable[[Term, Term], Iterable[Theorem]] = lambda _, __: ()
    costly: Callable[[Sequence[Term]], Iterable[Theorem]] = lambda _: ()


_NO_BACKGROUND = Background()


def restated(goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
    """The core goal, if each of its conjuncts is a conjunct of some fact."""
    known = {part: fact for fact in facts for part in conjuncts(fact.conclusion)}
    if not all(part in known for part in conjuncts(goal)):
        return None
    shown = {piece.conclusion: piece for part in conjuncts(goal) for piece in split(known[part])}
    return conjoined(goal, shown)


def deduce(
    goal: Term,
    facts: Iterable[Theorem],
    background: Background = _NO_BACKGROUND,
    *,
    quick: Quick = False,
) -> Theorem:
    """Prove the goal from the facts, bringing in more instances after each failure.

    `quick` keeps the solver to its short attempts, for a guess that may well fail.
    """
    goal, facts = core(goal), tuple(facts)
    if (same := restated(goal, facts)) is not None:
        return same
    failures: list[NotProved] = []

    def attempt(known: Sequence[Theorem], effort: Quick) -> Theorem | None:
        try:
            if effort != "brief" or _degree(goal, *(f.conclusion for f in known)) <= _BRIEF_DEGREE:
                return kernel.arithmetic(goal, known, quick=effort)
            return kernel.arithmetic(goal, known, quick=True)
        except NotProved as failure:
            failures.append(failure)
        except SolverStopped:
            if effort != "brief":
                raise
            failures.append(NotProved("unknown", {}))
        return None

    unsettled: list[Stage] = []
    for stage in _saturation(goal, facts, background):
        if (fact := attempt(stage.facts, "brief")) is not None:
            return fact
        if failures[-1].status == "sat":  # then so were the stages before, which have fewer facts
            unsettled, model = [], failures[-1]
            continue
        # What is known of the roots and quotients may be all that is in the solver's way.
        if len(failures) == 1 and len(stage.facts) > len(facts):
            if (fact := attempt(facts, "brief")) is not None:
                return fact
            failures.pop()
        unsettled.append(stage)
    if not unsettled:
        raise model
    if quick != "brief":
        for stage in unsettled:
            is_last = stage is unsettled[-1]
            effort = (quick or "nonlinear") if stage.is_early and not is_last else quick
            if (fact := attempt(stage.facts, effort)) is not None:
                return fact
        if failures[-1].status == "sat":
            raise failures[-1]
    # A model from an early stage, though it may be spurious, tells an author more than "unknown".
    best = next((each for each in reversed(failures) if each.status == "sat"), failures[-1])
    raise Unsettled(best.status, best.model)


def _saturation(goal: Term, facts: tuple[Theorem, ...], background: Background) -> Iterator[Stage]:
    """Each stage that has more facts than the one before."""
    step, count = _Saturation(goal, background), -1
    for fact in facts:
        step.add(fact)
    for is_early in step.stages():
        if len(step.facts) != count:
            count = len(step.facts)
            yield Stage(list(step.facts.values()), is_early)


def _degree(*parts: Term) -> int:
    return max(map(_degree_of, parts))


@lru_cache(maxsize=1 << 16)
def _degree_of(part: Term) -> int:
    if part.op not in INTERPRETED:
        return int(part.sort == Real and part.op != "number")
    degrees = list(map(_degree_of, part.args))
    return sum(degrees) if part.op == "mul" else max(degrees)


class _Saturation:
    def __init__(self, goal: Term, background: Background) -> None:
        self.facts: dict[Term, Theorem] = {}
        self._background = background
        self._visited: set[tuple[Term, bool]] = set()
        self._atoms: dict[Term, None] = {}
        self._universals: list[Term] = []  # each ∀ that may be true, and so has instances
        self._existentials: list[Term] = []  # each ∀ that may be false, and so has a witness
        self._equated: set[Sort] = set()  # the sorts that the step has equations in
        self._function_equations: list[Term] = []
        self._is_ground = True
        self._candidates = Candidates()
        self._candidates.collect(goal)
        self._visit(goal, False)

    def stages(self) -> Iterator[bool]:
        """Grow the facts. Yields whether only a quick attempt is worthwhile."""
        self._relate_atoms()
        general = [fact for atom in self._atoms for fact in self._background.general(atom)]
        yield bool(self._universals or self._existentials or general)
        self._is_ground = False
        for fact in general:
            self.add(fact)
        self._instantiate()
        yield False
        for equation in list(self._function_equations):
            self.add(kernel.extensionality(*equation.args))
        for fact in self._background.costly(list(self._atoms)):
            self.add(fact)
        self._instantiate()
        yield False
        self._instantiate()
        yield False

    def add(self, fact: Theorem) -> None:
        self._record(fact, fact.conclusion, True)

    def _record(self, fact: Theorem, news: Term, positive: bool) -> None:
        """Keep a fact, of which only the part `news` can call for further facts."""
        if fact.conclusion not in self.facts:
            self.facts[fact.conclusion] = fact
            self._candidates.collect(news)
            self._visit(news, positive)

    def _visit(self, part: Term, positive: bool) -> None:
        if (part, positive) in self._visited or part.op in ("lambda", *_LITERALS):
            return
        self._visited.add((part, positive))
        if part.op in ("not", "and", "implies"):
            self._visit(part.args[0], positive == (part.op == "and"))
            for later in part.args[1:]:
                self._visit(later, positive)
        elif part.op == "forall":
            (self._universals if positive else self._existentials).append(part)
        elif (part, not positive) not in self._visited:
            self._visit_operands(part)
        if part.op not in INTERPRETED and part not in self._atoms:
            self._atoms[part] = None
            for fact in self._background.single(part):
                self.add(fact)
            for fact in () if self._is_ground else self._background.general(part):
                self.add(fact)

    def _visit_operands(self, part: Term) -> None:
        for arg in part.args:
            self._visit(arg, True)
            self._visit(arg, False)
        if part.op in ("if", "pair"):
            self._equated.add(part.sort)
        if part.op == "eq":
            sort = part.args[0].sort
            self._equated.add(sort)
            if sort.kind == "pair":
                self.add(specialised(_PAIRS, *part.args))
            if sort.kind == "function":
                self._function_equations.append(part)

    def _instantiate(self) -> None:
        self._name_witnesses()
        known = self._candidates.snapshot()
        for formula in self._universals:  # grows as nested ∀s come to light
            if len(self.facts) > MAX_FACTS:
                break
            for value in values_for(formula.args[0], known):
                fact = _instance(formula, value)
                self._record(fact, fact.conclusion.args[1], True)
        self._name_witnesses()
        self._relate_atoms()

    def _name_witnesses(self) -> None:
        while self._existentials:
            _, fact = counterexample(self._existentials.pop().args[0])
            self._record(fact, fact.conclusion.args[0], False)

    def _relate_atoms(self) -> None:
        """Add what holds between atoms of one kind, until no new atom appears."""
        before = None
        while before != (now := (len(self._atoms), len(self._equated))):
            before = now
            kinds: dict[object, list[Term]] = {}
            for atom in self._atoms:
                if atom.args and atom.op != "choose":
                    kinds.setdefault((atom.op, atom.data, atom.args[0].sort), []).append(atom)
            verdicts: dict[tuple[int, int], bool] = {}
            for left, right in (pair for kind in kinds.values() for pair in combinations(kind, 2)):
                if len(self.facts) > MAX_FACTS:
                    return
                related = list(self._background.paired(left, right))
                for fact in related:
                    self.add(fact)
                if not related:
                    self._congruent(left, right, verdicts)

    def _congruent(self, left: Term, right: Term, verdicts: dict[tuple[int, int], bool]) -> bool:
        """Add the congruence of two terms, if the parts in which they differ could be equal."""
        key = (id(left), id(right))
        if key not in verdicts:
            parts = differences(left, right) if left.op != "choose" else None
            verdicts[key] = bool(parts) and all(self._may_equal(*p, verdicts) for p in parts or ())
            if verdicts[key]:
                fact = kernel.congruence(left, right)
                self.facts.setdefault(fact.conclusion, fact)
                for a, b in parts or ():
                    if a.sort.kind != "function":
                        self._visit(a == b, False)
        return verdicts[key]

    def _may_equal(self, left: Term, right: Term, verdicts: dict[tuple[int, int], bool]) -> bool:
        if left.op in _LITERALS and right.op in _LITERALS:
            return False
        if left.sort in (Real, Bool):
            return True
        return self._congruent(left, right, verdicts) or left.sort in self._equated


_PAIRS = kernel.law("pairs")


@lru_cache(maxsize=1 << 14)
def _instance(formula: Term, value: Term) -> Theorem:
    return kernel.discharge(formula, kernel.specialise(kernel.assume(formula), value))
