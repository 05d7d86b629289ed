"""What cannot be evaluated on an instance, written out as a closed term for the kernel to prove."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from verified_rates.checking.errors import NotEvaluable, Undecided
from verified_rates.checking.evaluation.broken_lines import BrokenLine
from verified_rates.checking.evaluation.evaluator import Evaluator
from verified_rates.checking.evaluation.frame import Binding
from verified_rates.checking.evaluation.instance import plain
from verified_rates.kernel import SolverStopped
from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Real,
    Term,
    all_of,
    any_of,
    function,
    term,
    where,
)
from verified_rates.logic.definitions import unfold
from verified_rates.logic.terms import make, open_binder, rebuild, substitute, subterms, variable
from verified_rates.tactics import StepFailed, prove_claim


def is_proved_on(condition: Term, evaluator: Evaluator) -> bool:
    """Raises `NotEvaluable` if the instance has a value that no term spells."""
    closed = Claim("instance", then=_Grounding(evaluator).of(condition))
    try:
        certificate = prove_claim(closed).certificate
    except (StepFailed, SolverStopped):
        return False
    return certificate.holds and certificate.statement is closed.statement and not certificate.cited


def has_a_real_binder(root: Term) -> bool:
    return any(
        (part.op in ("forall", "exists", "choose") and not part.args[0].sort.parts[0].is_finite)
        or (part.op == "call" and has_a_real_binder(part.data.body))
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
                if not has_a_real_binder(part):
                    value = plain(self.evaluator.exact(part, bound), part.sort)
                    if isinstance(value, bool | int | Fraction):
                        return term(value)
        if part.sort == Function(Real, Real) and self.reals.isdisjoint(part.free):
            with suppress(NotEvaluable):
                if isinstance(line := self.evaluator.exact(part, bound), BrokenLine):
                    return _spelled(line)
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


def _spelled(line: BrokenLine) -> Term:
    t, points = variable("t", Real), plain(line, Function(Real, Real))
    pieces = [
        y + plain(slope, Real) * (t - x) for (x, y), slope in zip(points, line.slopes, strict=False)
    ]
    value = pieces[0]
    for (corner, _), piece in zip(points[1:], pieces[1:], strict=False):
        value = where(t >= corner, piece, value)
    return function(t, value)
