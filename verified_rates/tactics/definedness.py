"""Show that a statement is defined, one root, logarithm or denominator at a time."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from verified_rates import kernel
from verified_rates.errors import InvalidInput
from verified_rates.kernel import NotProved, Theorem
from verified_rates.logic import Claim, Term
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.terms import open_binder
from verified_rates.tactics.background import automatically
from verified_rates.tactics.connectives import assumed, conjoined, split
from verified_rates.tactics.failures import explained
from verified_rates.tactics.inequalities import SIDE_CONDITION, GaveUp, by_analysis
from verified_rates.tactics.inference import discharged
from verified_rates.tactics.relevance import relevant


class IllDefined(InvalidInput):
    """A claim may divide by zero, or take a root or logarithm out of range."""


def prove_defined(claim: Claim, hints: Sequence[Theorem], steps: Sequence[Theorem] = ()) -> Theorem:
    """⊢ definedness(claim.statement). Hints and the proof's steps may assume its hypotheses."""
    shown: dict[Term, Theorem] = {}

    def show(need: Term, guards: tuple[Term, ...]) -> Theorem:
        """A need recurs under many guards, and seldom depends on them."""
        if need not in shown or not shown[need].hypotheses <= set(guards):
            shown[need] = by_parts(need, guards)
        return shown[need]

    def by_parts(need: Term, guards: tuple[Term, ...]) -> Theorem:
        if need.op == "forall":
            name, body = open_binder(need.args[0], *guards, *claim.variables)
            return kernel.generalise(name, show(body, guards))
        if need.op == "and":
            return conjoined(need, {part: show(part, guards) for part in conjuncts(need)})
        if need.op == "implies":
            guard, rest = need.args
            parts = conjuncts(guard)
            inner = show(rest, (*guards, *parts))
            used = inner.hypotheses - set(guards)
            for part in split(assumed(guard)) if used else ():
                if part.conclusion in used:
                    inner = kernel.modus_ponens(kernel.discharge(part.conclusion, inner), part)
            return kernel.discharge(guard, inner)
        return leaf(need, guards)

    def leaf(need: Term, guards: tuple[Term, ...]) -> Theorem:
        for hint in hints:
            if hint.conclusion is need and hint.hypotheses <= set(guards):
                return hint
        known, at_hand = set(guards), [(fact, fact) for fact in map(assumed, guards)]
        few = tuple(fact for fact, _ in relevant(need, [], at_hand))
        if (fact := _from_guards(need, few)) is not None:
            return fact

        def here(fact: Theorem) -> Theorem:
            return discharged(fact, lambda hypothesis: hypothesis not in known)

        at_hand += [(part, fact) for fact in (*hints, *steps) for part in split(here(fact))]
        few = tuple(fact for fact, _ in relevant(need, [], at_hand))
        if (fact := _from_guards(need, few)) is not None:
            return fact
        everything = [*map(assumed, guards), *map(here, hints)]
        if (fact := _from_guards(need, tuple(everything))) is not None:
            return fact
        with suppress(GaveUp):
            return by_analysis(need, [*few, *everything], SIDE_CONDITION).fact
        try:
            return automatically(need, everything)
        except NotProved as failure:
            written, values = explained(failure, need, [claim.body], guards)
            raise IllDefined(
                f"{claim.id} may be undefined: it needs {written}, which was not shown from the "
                f"hypotheses before it.{values}"
            ) from None

    # The claim's own variables keep their names, so that hints and messages can speak of them.
    inside = show(kernel.definedness(core(claim.body)), ())
    for name in reversed(claim.variables):
        if name in inside.conclusion.free:
            inside = kernel.generalise(name, inside)
    return inside


@lru_cache(maxsize=1 << 10)
def _from_guards(need: Term, guards: tuple[Theorem, ...]) -> Theorem | None:
    """A guess that a few of the guards suffice. If it fails, all of them get a full attempt."""
    with suppress(NotProved):
        return automatically(need, guards, quick="brief")
    return None
