"""A claim on one instance: whether it holds, whether that says anything, and how tightly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import inf, isfinite, nan
from typing import Any, NamedTuple

from flint import ctx

from verified_rates.checking.errors import NotEvaluable, NotRefuted, Undecided, Undefined
from verified_rates.checking.evaluation.evaluator import Evaluator
from verified_rates.checking.evaluation.frame import Binding
from verified_rates.checking.evaluation.instance import (
    Instance,
    InstanceLike,
    as_instance,
    plain,
    refuse_unknown_names,
)
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.checking.generation.requirements import (
    COMPARISONS,
    Requirement,
    compares_numbers,
    defined_variables,
    ordered_sides,
    requirements,
)
from verified_rates.checking.quantifiers import testable
from verified_rates.checking.trivial_ranges import is_informative
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.finite.reals.closed_forms import approximately, ball
from verified_rates.logic import Claim, Term, is_distribution


class Measure(NamedTuple):
    """`ratio` is the smaller side over the larger, at the tightest informative inequality."""

    informative: bool
    ratio: float | None


class Case:
    """An instance of a claim. Edits of the claim that are judged here share its work.

    The variables in `later` are left for a search to put into the evaluator.
    """

    def __init__(
        self, claim: Claim, instance: InstanceLike, later: Sequence[Term] | None = None
    ) -> None:
        self.claim, self.tested = claim, testable(claim).claim
        self.start, self.later = as_instance(instance), later or ()
        self._is_built = later is not None
        given = self.start.values
        defined = _defined(self.tested, frozenset(given))
        self.evaluator = Evaluator(
            Instance(self.start.sizes, {**given, **defined}) if defined else self.start
        )
        if given:
            self.evaluator.infer_sizes(name for name in self.tested.variables if name.data in given)
        self.cost = 0  # the work that the claim itself took
        self._informs: dict[tuple[object, ...], bool] = {}

    @classmethod
    def pinned(cls, claim: Claim, instance: InstanceLike) -> Case:
        """An instance that someone wrote down, so every part of it is checked."""
        case = cls(claim, instance)
        refuse_unknown_names(case.tested, case.start.sizes, case.start.values)
        case.evaluator.bind(
            name for name in case.tested.variables if name.data in case.start.values
        )
        return case

    @property
    def instance(self) -> Instance:
        sizes, known = self.evaluator.domains.sizes, self.evaluator.known
        if not self._is_built:
            return self.start
        values = {name.data: plain(known[name], name.sort) for name in self.later}
        return Instance(
            dict(sorted(sizes.items())), dict(sorted({**self.start.values, **values}.items()))
        )

    @property
    def is_complete(self) -> bool:
        return all(name in self.evaluator.known for name in self.later)

    @property
    def support(self) -> int:
        """The most cells with mass in any law that was put in later."""
        laws = (p.args[0] for p in self.claim.given if p.data is is_distribution)
        known = self.evaluator.known
        return max((sum(map(bool, known.get(law, ()))) for law in laws), default=0)

    def fingerprint(self) -> str:
        """Of the sizes, and of the values that were put in later."""
        known = self.evaluator.known
        return repr((self.evaluator.domains.sizes, [known[name] for name in self.later]))

    def unmet(self) -> Term | None:
        """The first hypothesis that is false here."""
        return next((part for part in self.claim.given if not self.evaluator.exact(part)), None)

    def obstacle(self, claim: Claim | None = None) -> Term | None:
        """The same for the claim as it is searched, so None may rest on a `presumption`."""
        hypotheses = (testable(claim).claim if claim else self.tested).given
        return next((part for part in hypotheses if not self.evaluator.exact(part)), None)

    def refutes(self, claim: Claim) -> bool:
        is_false = self.obstacle(claim) is None and not self.evaluator.exact(
            testable(claim).claim.then
        )
        return is_false and self.presumption(claim) is None

    def presumption(self, claim: Claim) -> Term | None:
        """What a refutation here takes from a grid of reals, and the kernel does not prove."""
        presumed, implied, _ = testable(claim)
        if presumed is implied:
            return None
        from verified_rates.checking.written_out import is_proved_on  # the tactics load slowly

        self.evaluator.allow(inf)
        for condition in (*implied.given, ~implied.then):
            try:
                if not self.evaluator.exact(condition):
                    return condition
            except NotEvaluable:
                if not is_proved_on(condition, self.evaluator):
                    return condition
        return None

    def is_undefined(self) -> bool:
        """Whether the instance is complete, and the claim has no value on it."""
        try:
            if self.is_complete and self.obstacle() is None:
                self.evaluator.exact(self.tested.then)
        except Undefined:
            return testable(self.claim).implied is self.tested
        except (Undecided, TooLarge):
            pass
        return False

    def is_informative(self) -> bool:
        return any(self._informs_at(*each) for each in self._conclusions())

    def _informs_at(self, condition: Term, binding: Binding) -> bool:
        key = condition, *binding.values()
        if key not in self._informs:
            self._informs[key] = is_informative(condition, self.evaluator, binding)
        return self._informs[key]

    @cached_property
    def measure(self) -> Measure:
        informative, tightest = False, None
        for condition, binding in self._conclusions():
            ratio = self._ratio(condition, binding) if condition.op in COMPARISONS else None
            tighter = ratio is not None and (tightest is None or ratio > tightest)
            if (tighter or not informative) and self._informs_at(condition, binding):
                informative, tightest = True, ratio if tighter else tightest
        return Measure(informative, tightest)

    def _conclusions(self) -> Iterator[tuple[Term, Binding]]:
        """The simplest parts of the conclusion whose premises hold."""
        exact, domains = self.evaluator.exact, self.evaluator.domains
        for binders, guards, condition in _parts(self.tested):
            for binding in domains.bindings(binders):
                if all(exact(guard, binding) for guard in guards):
                    yield condition, binding

    def _ratio(self, comparison: Term, binding: Binding) -> float | None:
        smaller, larger = (
            self.evaluator.exact(side, binding) for side in ordered_sides(comparison)
        )
        with ctx.workprec(128):
            low, high = ball(smaller), ball(larger)
            ratio = float(low / high if high > 0 else high / low) if high > 0 or high < 0 else nan
        return max(ratio, 0.0) if isfinite(ratio) else None

    def failure(self) -> str:
        """The part of the conclusion that is false, with the values of its sides."""
        for condition, binding in self._conclusions():
            if not self.evaluator.exact(condition, binding):
                at = [f"{name} = {plain(value, name.sort)}" for name, value in binding.items()]
                text = f"{condition} is false" + (f" at {', '.join(at)}" if at else "")
                if compares_numbers(condition):
                    left, right = (_brief(self.evaluator.exact(a, binding)) for a in condition.args)
                    text += f": the left side is {left} and the right side is {right}"
                return text
        raise NotRefuted(f"{self.claim.id} holds on {self.instance}")


def _brief(number: Value) -> str:
    return approximately(number) if len(str(number)) > 30 else str(number)


@lru_cache(maxsize=256)
def _defined(claim: Claim, given: frozenset[str]) -> dict[Term, Term]:
    return defined_variables(claim, given)


@lru_cache(maxsize=256)
def _parts(claim: Claim) -> list[Requirement]:
    return list(requirements(claim.then, claim.body))


@dataclass(frozen=True)
class Witness:
    """An instance that meets a claim's hypotheses and breaks its conclusion."""

    instance: Instance
    description: str

    def to_json(self) -> dict[str, Any]:
        return {
            "instance": self.instance.to_json(),
            "python": repr(self.instance),
            "description": self.description,
        }


def confirm_witness(claim: Claim, instance: InstanceLike, *, undefined: bool = False) -> Witness:
    """Evaluate the statement on the instance, and raise NotRefuted unless it is false there.

    With `undefined`, the fault to confirm is that the conclusion has no value there.
    """
    if not isinstance(claim, Claim):
        raise InvalidInput(f"a witness refutes a Claim, not {claim!r}")
    case = Case.pinned(claim, instance)
    if (hypothesis := case.obstacle()) is not None:
        raise NotRefuted(f"{claim.id}: the hypothesis {hypothesis} is false on {case.instance}")
    try:
        holds = case.evaluator.exact(case.tested.then)
    except Undefined as error:
        if not undefined:
            raise
        return Witness(case.instance, str(error))
    if undefined or holds:
        raise NotRefuted(f"{claim.id} {'holds' if holds else 'is defined'} on {case.instance}")
    if (presumed := case.presumption(claim)) is not None:
        raise NotRefuted(f"{claim.id}: {presumed} was not shown on {case.instance}")
    return Witness(case.instance, case.failure())
