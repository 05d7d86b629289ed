"""A claim on one instance: whether it holds, whether that says anything, and how tightly."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from verified_rates.checking.errors import NotRefuted, Undecided, Undefined
from verified_rates.checking.evaluation.budget import DEFAULT_LIMIT
from verified_rates.checking.evaluation.evaluator import Evaluator
from verified_rates.checking.evaluation.frame import Binding
from verified_rates.checking.evaluation.instance import Instance, InstanceLike, as_instance, plain
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.checking.generation.instances import refuse_unknown_names
from verified_rates.checking.generation.requirements import (
    COMPARISONS,
    Requirement,
    compares_numbers,
    defined_variables,
    ordered_sides,
    requirements,
)
from verified_rates.checking.trivial_ranges import is_informative
from verified_rates.errors import InvalidInput
from verified_rates.finite.reals.closed_forms import approximately, sign
from verified_rates.finite.reals.elementary import divide
from verified_rates.logic import Claim, Term


class Measure(NamedTuple):
    """`ratio` is the smaller side over the larger, at the tightest informative inequality."""

    informative: bool
    ratio: float | None


class Case:
    """An instance of a claim. Edits of the claim that are judged here share its work."""

    def __init__(self, claim: Claim, instance: InstanceLike, limit: int = DEFAULT_LIMIT) -> None:
        self.claim, self.instance = claim, as_instance(instance)
        given = self.instance.values
        defined = _defined(claim, frozenset(given))
        self.evaluator = Evaluator(Instance(self.instance.sizes, {**given, **defined}), limit=limit)
        self.evaluator.infer_sizes(name for name in claim.variables if name.data in given)

    @classmethod
    def pinned(cls, claim: Claim, instance: InstanceLike) -> Case:
        """An instance that someone wrote down, so every part of it is checked."""
        case = cls(claim, instance)
        refuse_unknown_names(claim, case.instance.sizes, case.instance.values)
        case.evaluator.bind(name for name in claim.variables if name.data in case.instance.values)
        return case

    def unmet(self, claim: Claim | None = None) -> Term | None:
        """The first hypothesis that is false here."""
        hypotheses = (claim or self.claim).given
        return next((part for part in hypotheses if not self.evaluator.exact(part)), None)

    def refutes(self, claim: Claim) -> bool:
        return self.unmet(claim) is None and not self.evaluator.exact(claim.then)

    def is_informative(self) -> bool:
        return any(is_informative(part, self.evaluator, at) for part, at in self._conclusions())

    @cached_property
    def measure(self) -> Measure:
        informative, tightest = False, None
        for condition, binding in self._conclusions():
            ratio = self._ratio(condition, binding) if condition.op in COMPARISONS else None
            tighter = ratio is not None and (tightest is None or ratio > tightest)
            if (tighter or not informative) and is_informative(condition, self.evaluator, binding):
                informative, tightest = True, ratio if tighter else tightest
        return Measure(informative, tightest)

    def _conclusions(self) -> Iterator[tuple[Term, Binding]]:
        """The simplest parts of the conclusion whose premises hold."""
        exact, domains = self.evaluator.exact, self.evaluator.domains
        for binders, guards, condition in _parts(self.claim):
            for binding in domains.bindings(binders):
                if all(exact(guard, binding) for guard in guards):
                    yield condition, binding

    def _ratio(self, comparison: Term, binding: Binding) -> float | None:
        smaller, larger = (
            self.evaluator.exact(side, binding) for side in ordered_sides(comparison)
        )
        try:
            if sign(larger) > 0:
                return max(float(divide(smaller, larger)), 0.0)
            return float(divide(larger, smaller)) if sign(larger) < 0 else None
        except (Undecided, OverflowError):
            return None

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
    if (hypothesis := case.unmet()) is not None:
        raise NotRefuted(f"{claim.id}: the hypothesis {hypothesis} is false on {case.instance}")
    try:
        holds = case.evaluator.exact(claim.then)
    except Undefined as error:
        if not undefined:
            raise
        return Witness(case.instance, str(error))
    if undefined or holds:
        raise NotRefuted(f"{claim.id} {'holds' if holds else 'is defined'} on {case.instance}")
    return Witness(case.instance, case.failure())
