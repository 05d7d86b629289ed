"""A fault in a paper, written once for the report and the manual."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from verified_rates.errors import InvalidInput

Grade = Literal["gap", "constant", "slip", "convention"]


class Meaning(NamedTuple):
    singular: str
    plural: str
    explanation: str


# The gravest first.
GRADES: dict[Grade, Meaning] = {
    "gap": Meaning("gap", "gaps", "A step does not follow, and mending it takes an argument."),
    "constant": Meaning(
        "wrong constant", "wrong constants", "The step is right with another constant."
    ),
    "slip": Meaning(
        "slip of the pen", "slips of the pen", "What was meant is clear, and is right."
    ),
    "convention": Meaning(
        "convention", "conventions", "A range or a boundary case that the text leaves unsaid."
    ),
}


@dataclass(frozen=True, kw_only=True)
class Erratum:
    """One fault, however many claims it refutes.

    `claims` are the ids of those that state what is printed, or else of one that mends it. The
    prose is plain text, with ids in backticks, and x_{ij} and x^{2} for scripts. `survives` says
    whether the paper's result stands, and `outcome` why.
    """

    title: str
    place: str
    grade: Grade
    claims: Sequence[str]
    printed: str
    witness: str
    repair: str
    survives: bool
    outcome: str

    def __post_init__(self) -> None:
        if self.grade not in GRADES:
            raise InvalidInput(f"{self.title}: the grade is one of {', '.join(GRADES)}")
        if isinstance(self.claims, str) or not self.claims:
            raise InvalidInput(f"{self.title}: `claims` is a list of one id or more")
        for name in ("printed", "witness", "repair", "outcome"):
            object.__setattr__(self, name, " ".join(getattr(self, name).split()))

    @property
    def anchor(self) -> str:
        return "-".join(re.findall(r"\w+", self.title.casefold()))


def by_grade(errata: Sequence[Erratum]) -> dict[Grade, list[Erratum]]:
    graded = {grade: [each for each in errata if each.grade == grade] for grade in GRADES}
    return {grade: members for grade, members in graded.items() if members}


def tally(errata: Sequence[Erratum]) -> str:
    """As in "2 gaps, 1 wrong constant and 3 slips of the pen"."""
    *first, last = [
        f"{len(members)} {GRADES[grade].singular if len(members) == 1 else GRADES[grade].plural}"
        for grade, members in by_grade(errata).items()
    ] or ["no faults"]
    return f"{', '.join(first)} and {last}" if first else last
