"""Say which step failed, and show the solver's model in the author's own words."""

from collections.abc import Iterable
from fractions import Fraction

from verified_rates.errors import Portable
from verified_rates.kernel import NotProved
from verified_rates.logic import Bool, Real, Term
from verified_rates.logic.definitions import core
from verified_rates.logic.notation import conjuncts
from verified_rates.logic.terms import subterms
from verified_rates.tactics.attempts import Failure
from verified_rates.tactics.background import is_total
from verified_rates.tactics.spelling import respelled, spellings

_MOST_LINES = 12
_WIDEST_TERM = 120


class StepFailed(AssertionError, Portable):
    """A step was not shown. `status` is "sat" or "unknown", and `model` is the solver's hint."""

    def __init__(
        self,
        step: str,
        goal: Term,
        failure: NotProved,
        written: Iterable[Term],
        known: Iterable[Term],
    ) -> None:
        self.status, self.model = failure.status, failure.model
        named = f'step "{step}"' if step else "a step"
        statement, hint = explained(failure, goal, written, known)
        gave_up = failure.gave_up if isinstance(failure, Failure) else None
        account = "" if gave_up is None else gave_up.account
        super().__init__(f"{named} was not shown: {statement}{hint}{account}")


def explained(
    failure: NotProved, goal: Term, written: Iterable[Term], known: Iterable[Term]
) -> tuple[Term, str]:
    """The goal as its author would write it, and the values in the model that are not `known`."""
    is_core = goal is core(goal)
    spelling = spellings(written if is_core else [*written, goal])
    statement = respelled(goal, spelling) if is_core else goal
    if failure.status != "sat":
        advice = "\nZ3 reached its resource limit. Try smaller steps, or `only=` with fewer facts."
        return statement, advice
    in_goal = set(subterms(core(goal)))
    plain = {part for fact in known for part in conjuncts(fact)}
    atoms = [atom for atom in failure.model if atom.sort in (Real, Bool) and atom.op != "inverse"]
    atoms = [atom for atom in atoms if (atom in spelling or atom in in_goal) and atom not in plain]
    atoms.sort(key=lambda atom: (atom not in in_goal, atom.height))
    lines = [
        f"\n  {_clipped(str(respelled(atom, spelling)))} = {_short(failure.model[atom])}"
        for atom in atoms[:_MOST_LINES]
    ]
    if not lines:
        return statement, ""
    return statement, "\nThe facts at hand allow:" + "".join(lines) + _advice(in_goal & {*atoms})


def _advice(atoms: set[Term]) -> str:
    """Why the values may be impossible, though the step cannot see it."""
    if any(is_total(atom) and atom.free for atom in atoms):
        return (
            "\nIf these sums or means cannot take such values, show it with `pointwise` or `use`."
        )
    if any(atom.op in ("exp", "log") for atom in atoms):
        return "\nIf exp or log cannot take such values, show it with `increasing` or `enclose`."
    return ""


def _clipped(text: str) -> str:
    half = _WIDEST_TERM // 2
    return text if len(text) <= _WIDEST_TERM else f"{text[:half]} … {text[-half:]}"


def _short(value: Fraction | bool) -> str:
    exact = str(value)
    is_readable = len(exact) <= 12 or abs(Fraction(value)) > 10**300
    return exact if is_readable else f"about {float(value):.6g}"
