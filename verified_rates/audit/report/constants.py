"""Each constant of a true claim, beside the nearest value at which the claim was found false."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from verified_rates.audit.descriptions import Json


class Bracket(NamedTuple):
    key: str
    name: str
    value: Fraction
    refuted: Fraction | None

    @property
    def gap(self) -> str:
        """The factor between the two."""
        if not self.refuted or self.refuted * self.value <= 0:
            return ""
        return f"{float(max(self.value / self.refuted, self.refuted / self.value)):.3g}"


def brackets(rows: Mapping[str, Json]) -> list[Bracket]:
    """For the claims that are printed somewhere, and for all of the reader's own."""
    found = []
    for key, row in rows.items():
        if row["status"] not in ("refuted", "unknown") and (row["source"] or not row["ours"]):
            for name, text in row["constants"].items():
                value, refuted = Fraction(text), list(_refuted(row, name))
                nearest = min(refuted, key=lambda each: abs(each - value), default=None)
                found.append(Bracket(key, name, value, nearest))
    return found


def _refuted(row: Json, name: str) -> Iterator[Fraction]:
    for result in row["properties"]:
        description = result["control"]["description"] if result["control"] else ""
        if edit := re.match(rf"{re.escape(name)} = (-?\d+(?:/\d+)?) in place of", description):
            yield Fraction(edit[1])
