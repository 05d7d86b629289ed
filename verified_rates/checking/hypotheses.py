"""Showing that something meets a claim's hypotheses, since one that nothing meets says nothing."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from verified_rates.checking.cases import Case
from verified_rates.checking.errors import NotEvaluable, Undecided
from verified_rates.checking.evaluation.evaluator import Evaluator
from verified_rates.checking.evaluation.frame import Binding, Domains
from verified_rates.checking.evaluation.instance import Instance, InstanceLike, as_instance, plain
from verified_rates.checking.properties import example_of
from verified_rates.errors import InvalidInput
from verified_rates.kernel import SolverStopped
from verified_rates.logic import Bool, Claim, Real, Sort, Term, all_of, any_of, function, term
from verified_rates.logic.definitions import unfold
from verified_rates.logic.premises import readings
from verified_rates.logic.terms import make, open_binder, rebuild, substitute, subterms, variable
from verified_rates.tactics import StepFailed, prove_claim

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
    evaluable = [part for part in claim.given if not _ranges_over_reals(part)]
    with suppress(InvalidInput, Undecided):
        if len(evaluable) == len(claim.given) and (found := example_of(claim)):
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
            try:
                prove_claim(Claim(claim.id, then=_Grounding(case.evaluator).of(hypothesis)))
            except (StepFailed, SolverStopped):
                return f"{hypothesis} cannot be evaluated, and was not proved"
    return None


def _ranges_over_reals(root: Term) -> bool:
    return any(
        (part.op in ("forall", "exists", "choose") and not part.args[0].sort.parts[0].is_finite)
        or (part.op == "call" and _ranges_over_reals(part.data.body))
        for part in subterms(root)
    )


class _Grounding:
    """A term on one instance, as a closed term about numbers: finite binders are written out."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.values: Mapping[str, Any] = evaluator.instance.values
        self.reals: set[Term] = set()  # the variables of the binders that stay

    def of(self, hypothesis: Term) -> Term:
        given = {name: self.values.get(name.data) for name in hypothesis.free}
        terms = {name: value for name, value in given.items() if isinstance(value, Term)}
        closed = self._ground(substitute(hypothesis, terms), {})
        if closed.free:
            raise NotEvaluable(f"{hypothesis} cannot be written out on this instance")
        return closed

    def _ground(self, part: Term, bound: Binding) -> Term:
        if part.sort in (Real, Bool) and self.reals.isdisjoint(part.free):
            with suppress(NotEvaluable, Undecided):
                if not _ranges_over_reals(part):
                    value = plain(self.evaluator.exact(part, bound), part.sort)
                    if isinstance(value, bool | int | Fraction):
                        return term(value)
        if part.op == "call":
            return self._ground(unfold(part), bound)
        if part.op in ("forall", "exists", "sum", "product"):
            return self._binder(part, bound)
        return rebuild(part, [self._ground(arg, bound) for arg in part.args])

    def _binder(self, part: Term, bound: Binding) -> Term:
        taken = [variable(name, Real) for name in self.values]
        name, body = open_binder(part.args[0], *taken, *self.reals, *bound)
        if not name.sort.is_finite:
            self.reals.add(name)
            return make(part.op, function(name, self._ground(body, bound)))
        elements = self.evaluator.domains.elements(name.sort)
        first, *rest = (self._ground(body, {**bound, name: each}) for each in elements)
        if part.op in ("forall", "exists"):
            return (all_of if part.op == "forall" else any_of)(first, *rest)
        for each in rest:
            first = first + each if part.op == "sum" else first * each
        return first
