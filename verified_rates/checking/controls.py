"""The smallest edit of a claim that its own cases refute, which shows that the check can fail."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from verified_rates.checking.cases import Case, confirm_witness
from verified_rates.checking.edits import Edit, Edited, drop_hypothesis, scale_constant, sites
from verified_rates.checking.errors import NotRefuted, Undecided, Undefined
from verified_rates.checking.evaluation.instance import Instance, as_instance
from verified_rates.checking.quantifiers import testable
from verified_rates.checking.steering.hunts import SEARCHED_POWER_BITS
from verified_rates.errors import TooLarge
from verified_rates.finite.reals.closed_forms import powers_up_to
from verified_rates.logic import Claim, is_distribution

# From the mildest to the harshest.
_FACTORS = [Fraction(text) for text in ("99/100", "9/10", "3/4", "1/2", "1/4", "1/10", "1/100")]
_LAST_FACTOR = Fraction(1, 10**6)
_FEW_CASES = 4
_FEW_SITES = 6
_MORE_WORK = 20_000

Search = Callable[[Claim], Instance | None]
"""Generates instances of a claim until one refutes it."""


@dataclass(frozen=True)
class Control:
    """An edit of a claim, and an instance on which the edited claim is false."""

    description: str
    witness: Instance

    def to_json(self) -> dict[str, Any]:
        return {"description": self.description, "witness": self.witness.to_json()}


def refuting(claim: Claim, case: Case) -> bool:
    """An edit is not refuted where it has no value."""
    case.evaluator.allow(2 * case.cost + _MORE_WORK)
    try:
        with powers_up_to(SEARCHED_POWER_BITS):
            return case.refutes(claim)
    except (Undefined, Undecided, TooLarge):
        return False


def _among(cases: Sequence[Case], edited: Edited) -> Control | None:
    found = next((case for case in cases if refuting(edited.claim, case)), None)
    return Control(edited.description, found.instance) if found else None


def _generated(search: Search, edited: Edited) -> Control | None:
    witness = search(edited.claim)
    return Control(edited.description, witness) if witness else None


def explicit_control(claim: Claim, edit: Edit, cases: Sequence[Case], search: Search) -> Control:
    edited = edit.apply(claim)
    if edit.witness is not None:
        witness = as_instance(edit.witness).restricted_to(testable(edited.claim).claim)
        return Control(edited.description, confirm_witness(edited.claim, witness).instance)
    control = _among(cases, edited) or _generated(search, edited)
    if control is None:
        raise NotRefuted(f"{claim.id}: no case refutes the control ({edited.description})")
    return control


def find_control(claim: Claim, cases: Sequence[Case], search: Search) -> Control | None:
    """Scale a bound or a constant; else drop a hypothesis; else change a comparison.

    `cases` come tightest first.
    """
    places = sites(claim)[:_FEW_SITES]

    def constant_scaled(name: str, power: int, factor: Fraction) -> Edited:
        return scale_constant(name, factor**power).apply(claim)

    # Scaling an outer bound reuses the values of its sides, so it is tried first.
    scalings: list[Callable[[Fraction], Edited]] = [
        *(site.scaled for site in places if not site.inner),
        *(partial(constant_scaled, name, power) for name in claim.constants for power in (1, -1)),
        *(site.scaled for site in places if site.inner),
    ]

    def attempts() -> Iterator[Control | None]:
        yield _mildest(scalings, cases[:_FEW_CASES])
        yield _mildest(scalings, cases[_FEW_CASES:])
        # Masses that are not a distribution refute nearly anything, which shows little.
        for hypothesis in claim.given:
            if hypothesis.data is not is_distribution:
                yield _generated(search, drop_hypothesis(hypothesis).apply(claim))
        yield from (_among(cases, scaled(_LAST_FACTOR)) for scaled in scalings)
        yield from (_among(cases, site.nudged()) for site in places)

    return next(filter(None, attempts()), None)


def _mildest(
    scalings: Sequence[Callable[[Fraction], Edited]], cases: Sequence[Case]
) -> Control | None:
    best, milder = None, list(_FACTORS)
    for scaled in scalings:
        while milder and (control := _among(cases, scaled(milder[-1]))):
            best = control
            milder.pop()
    return best
