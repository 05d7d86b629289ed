"""Showing that something meets a claim's hypotheses, since one that nothing meets says nothing."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from verified_rates.checking.cases import Case
from verified_rates.checking.closed_examples import closed_example
from verified_rates.checking.errors import NotEvaluable, Undecided
from verified_rates.checking.evaluation.frame import Domains
from verified_rates.checking.evaluation.instance import Instance, InstanceLike, as_instance
from verified_rates.checking.properties import example_of
from verified_rates.checking.written_out import has_a_real_binder, is_proved_on
from verified_rates.errors import InvalidInput
from verified_rates.logic import Claim, Real, Sort, Term, function, term
from verified_rates.logic.premises import readings
from verified_rates.logic.terms import substitute, variable

_GUESSES = (0, 1)


def example_meeting(claim: Claim, pinned: InstanceLike | None = None) -> Instance | None:
    """An instance of the hypotheses of some reading. `pinned` must meet those in `given`."""
    start = None
    if pinned is not None:
        start = as_instance(pinned)
        Case.pinned(*_with_real_functions(claim, start))
        if (fault := _fault(claim, start)) is not None:
            raise InvalidInput(f"{claim.id}: {fault} on {start}")
    for reading in readings(claim):
        if start is not None and reading is claim:
            return start
        if start is not None and (found := _first_meeting(reading, start)):
            return found
        if found := _generated(reading):
            return found
    return None


def _generated(claim: Claim) -> Instance | None:
    """Only some hypotheses can guide the generator, and the rest are tried on what it finds."""
    evaluable = [part for part in claim.given if not has_a_real_binder(part)]
    with suppress(InvalidInput, Undecided):
        if len(evaluable) == len(claim.given) and (
            found := example_of(claim) or closed_example(claim)
        ):
            return found
    start: Instance | None = Instance()
    if 0 < len(evaluable) < len(claim.given):
        with suppress(InvalidInput, Undecided):
            start = example_of(Claim(claim.id, given=evaluable, then=term(True)))
    return start and _first_meeting(claim, start)


def _first_meeting(claim: Claim, start: Instance) -> Instance | None:
    """`start`, with a constant for each variable that it leaves open."""
    missing = [name for name in claim.variables if name.data not in start.values]
    for guess in _GUESSES if missing else _GUESSES[:1]:
        with suppress(InvalidInput, Undecided):
            known = Case(*_with_real_functions(claim, start)).evaluator.domains.sizes
            domains = Domains({sort.name: known.get(sort.name, 1) for sort in claim.sorts})
            values = {name.data: _constant(name.sort, guess, domains) for name in missing}
            instance = Instance(domains.sizes, {**start.values, **values})
            if _fault(claim, instance) is None:
                return instance
    return None


def _constant(sort: Sort, value: int, domains: Domains) -> Any:
    if sort.kind == "function":
        domain, result = sort.parts
        if not domain.is_finite:
            return function(variable("t", domain), value)
        return [_constant(result, value, domains)] * domains.size(domain)
    if sort.kind == "pair":
        return tuple(_constant(part, value, domains) for part in sort.parts)
    return {"real": value, "bool": bool(value)}.get(sort.kind, 0)


def _with_real_functions(claim: Claim, instance: Instance) -> tuple[Claim, Instance]:
    """Each function on the reals as a term in the claim, which `lambda t: t**2` makes as well."""
    found: dict[Term, Term] = {}
    for name in claim.variables:
        if name.sort.kind == "function" and name.sort.parts[0] == Real:
            t = variable("t", Real)
            with suppress(InvalidInput, KeyError, TypeError):
                found[name] = function(t, instance.values[name.data](t))
    if not found:
        return claim, instance
    *given, then = (substitute(part, found) for part in (*claim.given, claim.then))
    names = {name.data for name in found}
    rest = {name: value for name, value in instance.values.items() if name not in names}
    return Claim(claim.id, given=given, then=then), Instance(instance.sizes, rest)


def _fault(claim: Claim, instance: Instance) -> str | None:
    """Why the instance is no example. What cannot be evaluated on it, the kernel must prove."""
    case = Case(*_with_real_functions(claim, instance))
    for hypothesis in case.claim.given:
        try:
            if not case.evaluator.exact(hypothesis):
                return f"{hypothesis} is false"
        except (NotEvaluable, Undecided):
            if not is_proved_on(hypothesis, case.evaluator):
                return f"{hypothesis} cannot be evaluated, and was not proved"
    return None
