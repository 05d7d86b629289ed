"""A recorded proof, arranged for a reader: numbered steps, with the bookkeeping folded."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from verified_rates.audit.descriptions import Json
from verified_rates.logic.statements import abbreviations, equation

# What each tactic did. Any other is shown as following from its premises.
REASONS = {
    "chain": "Joining the links",
    "cases": "By cases",
    "pointwise": "Term by term",
    "summed": "Summing",
    "averaged": "Taking means",
    "maximised": "Taking maxima",
    "below_maximum": "A value is at most the maximum",
    "union_bound": "By the union bound",
    "on_good_event": "The bad event lies outside the good ones",
    "rarer_than": "An event is no likelier than one that it implies",
    "rewrite": "Rewriting",
    "alike": "Putting equals for equals",
    "same_function": "The functions agree at every point",
    "unfold": "By definition",
    "instance": "As a special case",
    "for_all": "Since the variables were arbitrary",
    "there_is": "With these values as the witness",
    "obtain": "Choosing such a value",
    "choose": "Choosing such a value",
    "exhibit": "With a value that was just shown to serve",
    "induction": "By induction",
    "increasing": "By the sign of the derivative",
    "analysis": "By calculus, which the kernel checked",
    "enclose": "By interval arithmetic",
    "sympy": "By algebra that SymPy proposed and the kernel checked",
}
_ROUTINE = ("instance", "for_all", "there_is", "unfold", "same_function", "alike")


@dataclass
class Line:
    """`number` is None for an assumption and for bookkeeping. `premises` are numbers."""

    step: Json
    is_folded: bool
    number: int | None = None
    premises: list[int] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    where: list[str] = field(default_factory=list)


class Proof:
    def __init__(self, row: Json, rows: Mapping[str, Json]) -> None:
        steps: list[Json] = row["steps"]
        self.sorts = [sort for step in steps for sort in step.get("sorts", ())]
        self.variables = [name["latex"] for step in steps for name in step.get("variables", ())]
        # The cited statements are shown too, so their definitions are needed.
        cited = [rows[step["lemma"]] for step in steps if step.get("lemma") in rows]
        entries = {equation(e): e for part in (*steps, *cited) for e in part.get("definitions", ())}
        known = set(map(equation, row["definitions"]))
        self.definitions = [entry for source, entry in entries.items() if source not in known]
        self.lines = [Line(step, _is_folded(step, row)) for step in steps]
        self.lines[-1:] = [Line(step, is_folded=False) for step in steps[-1:]]
        placed: dict[int, Line] = {}
        defined = set(abbreviations(*row["given"], row["then"]))
        numbered = 0
        for line in self.lines:
            premises, lemmas = set(), list(line.step.get("lemmas", ()))
            for earlier in (placed[k] for k in line.step.get("by", ()) if k in placed):
                # What a folded step rests on stands in for it.
                premises |= {earlier.number} if earlier.number else set(earlier.premises)
                if earlier.is_folded:
                    lemmas += filter(None, [earlier.step["lemma"], *earlier.lemmas])
            line.premises = sorted(premises)
            line.lemmas = [name for name in dict.fromkeys(lemmas) if name != line.step.get("lemma")]
            needed = abbreviations(line.step, *line.step.get("values", ()))
            line.where = [each for each in needed if each not in defined]
            if not line.is_folded:
                defined.update(needed)
                if not line.step["assumed"]:
                    line.number = numbered = numbered + 1
            placed[line.step.get("place", -1)] = line

    def runs(self) -> list[tuple[bool, list[Line]]]:
        return [(key, list(run)) for key, run in groupby(self.lines, lambda line: line.is_folded)]


def _is_folded(step: Json, row: Json) -> bool:
    """A step that has a name, or cites a claim, is never folded."""
    if step["name"] or step["assumed"] or step.get("lemma") in row["cites"]:
        return False
    return bool(step.get("bookkeeping") or step.get("reason") in _ROUTINE)
