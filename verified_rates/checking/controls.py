"""The smallest edit of a claim that its own cases refute, which shows that the check can fail."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from verified_rates.checking.cases import Case, confirm_witness
from verified_rates.checking.constants.records import Record, best_refuted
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
_FEW_CASES, _FEW_SEARCHES = 2, 2
_FEW_SITES = 6
_MORE_WORK = 20_000

Scaling = Callable[[Fraction], Edited]
Search = Callable[[Claim], Case | None]
"""Looks for a case that refutes a claim."""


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
    return Control(edited.description, witness.instance) if witness else None


def _on_record(claim: Claim, name: str, record: Record) -> Control | None:
    """What a long search has found for the constant, evaluated again."""
    if record.found <= 0 or not claim.constants[name]:
        return None
    edit = scale_constant(name, record.found / claim.constants[name], witness=record.witness)
    return explicit_control(claim, edit, [], lambda _: None)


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

    # Scaling an outer bound reuses the values of its sides, so it is tried first, and on all.
    outer = [site.scaled for site in places if not site.inner]
    outer += [site.steepened for site in places if site.decays]
    inner: list[Scaling] = [
        *(
            partial(constant_scaled, name, power)
            for power in (1, -1)
            for name in sorted(claim.constants)
        ),
        *(site.scaled for site in reversed(places) if site.inner),
    ]

    def attempts() -> Iterator[Control | None]:
        yield _mildest(
            [(each, cases) for each in outer] + [(each, cases[:_FEW_CASES]) for each in inner]
        )
        for scaled in [*inner[:_FEW_SEARCHES], *outer[:1]] if inner else ():
            if found := search(scaled(_FACTORS[-1]).claim):
                yield _mildest([(scaled, [found])])
        yield from (_on_record(claim, *each) for each in best_refuted(claim).items())
        # Masses that are not a distribution, or a negative δ, refute nearly anything.
        for hypothesis in sorted(claim.given, key=lambda part: len(part.free) < 2):
            if hypothesis.data is not is_distribution:
                yield _generated(search, drop_hypothesis(hypothesis).apply(claim))
        yield from (_among(cases, scaled(_LAST_FACTOR)) for scaled in (*outer, *inner))
        yield from (_among(cases, site.nudged()) for site in places)
        yield from (_generated(search, site.nudged()) for site in places[:1])

    return next(filter(None, attempts()), None)


def _mildest(scalings: Sequence[tuple[Scaling, Sequence[Case]]]) -> Control | None:
    best, milder = None, list(_FACTORS)
    for scaled, cases in scalings:
        # Most bounds are attained, and then the first try settles it.
        if milder and not best and (control := _among(cases[:1], scaled(milder[0]))):
            return control
        while milder and (control := _among(cases, scaled(milder[-1]))):
            best = control
            milder.pop()
    return best
