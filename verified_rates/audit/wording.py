"""The phrases that the terminal and the report share."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verified_rates.audit.descriptions import Json

MEANINGS = {
    "proved": "The kernel checked a proof for every size and parameter, and of all that it cites.",
    "conditional": "The kernel checked a proof from named claims that are not proved here.",
    "checked": "True of every instance up to a stated size.",
    "tested": "True of generated instances, with exact or rigorously enclosed probabilities.",
    "cited": "Taken from the literature, with no evidence here.",
    "refuted": "False as stated: a witness was evaluated, or the kernel proved the negation.",
    "unknown": "This run reached no verdict.",
}


def natural_order(key: str) -> list[str]:
    """Sorts eq3 before eq20."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", key)]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def evidence_phrases(row: Json) -> Iterator[str]:
    if row["partial"]:
        yield f"expected {row['expect']} by checks not in this run"
    if row["constants"]:
        yield ", ".join(f"{name} = {value}" for name, value in row["constants"].items())
    if row["rests_on"]:
        yield f"rests on {', '.join(row['rests_on'])}"
    if row["repair"]:
        yield f"repair: {row['repair']}"
    if row["status"] == "checked":
        yield from (result["description"] for result in row["exhaustive"])
    if row["properties"]:
        controls = f", {plural(row['controls'], 'control')}" if row["controls"] else ""
        yield f"{row['informative']}/{row['cases']} informative{controls}"
        yield from _not_covered(row)
    if row.get("reused"):
        yield "proof reused"
    if skipped := dict.fromkeys(check["name"] for check in row.get("skipped_checks", ())):
        yield f"{plural(len(skipped), 'check')} skipped"
    if row["uninformative"]:
        yield row["uninformative"]


def _not_covered(row: Json) -> Iterator[str]:
    """Where the cases stop matters most when no proof goes further."""
    skipped, is_tested = row.get("skipped"), row["status"] == "tested"
    if skipped:
        yield f"{plural(skipped, 'case')} skipped as too large or undecided"
    if row.get("largest") and (skipped or is_tested):
        yield "reached " + ", ".join(f"|{sort}| = {n}" for sort, n in row["largest"].items())
    if is_tested:
        yield from dict.fromkeys(filter(None, (part.get("partial") for part in row["properties"])))


def cross_check_sentence(tally: Json) -> str:
    return (
        f"cvc5 confirms {tally['confirmed']:,} of {tally['queries']:,} queries, and disagrees on "
        f"{tally['disagreed']}; it gave up on {tally['undecided']} and was stopped on "
        f"{tally['stopped']}."
    )
