"""Each constant of a true claim, beside the nearest value at which the claim was found false."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from verified_rates import catalogue
from verified_rates.audit.descriptions import Json
from verified_rates.checking.constants.records import stored
from verified_rates.exact.display import decimal_above, decimal_below

_LONGEST_FRACTION = 9


class Bracket(NamedTuple):
    key: str
    name: str
    value: Fraction
    refuted: Fraction | None = None
    witness: Json | None = None

    @property
    def refuted_text(self) -> str:
        """A long fraction is rounded away from the claim's value, which overstates nothing."""
        if self.refuted is None:
            return "none found"
        if len(str(self.refuted)) <= _LONGEST_FRACTION:
            return str(self.refuted)
        rounded = decimal_below if self.refuted < self.value else decimal_above
        return f"≈ {rounded(self.refuted, 4)}"

    @property
    def gap(self) -> str:
        """The factor between the two."""
        if not self.refuted or self.refuted * self.value <= 0:
            return ""
        factor = max(self.value / self.refuted, self.refuted / self.value)
        return decimal_above(factor, 3)


def brackets(rows: Mapping[str, Json]) -> list[Bracket]:
    found = []
    for key, row in rows.items():
        if row["status"] not in ("refuted", "unknown"):
            for name, text in row["constants"].items():
                value = Fraction(text)
                nearest = min(
                    _refuted(row, name), key=lambda pair: abs(pair[0] - value), default=None
                )
                found.append(Bracket(key, name, value, *nearest or ()))
    return found


def _refuted(row: Json, name: str) -> Iterator[tuple[Fraction, Json]]:
    """By this run's controls, and by the record that the claim's paper keeps."""
    for control in filter(None, (result["control"] for result in row["properties"])):
        edit = re.match(
            rf"{re.escape(name)} = (-?\d+(?:/\d+)?) in place of", control["description"]
        )
        if edit:
            yield Fraction(edit[1]), control["witness"]
    manifest = catalogue.manifest_of(row["id"]) if row["ours"] else None
    entry = stored(manifest.claims).get(row["id"]) if manifest else None
    if entry and entry["digest"] == row["digest"] and (record := entry["constants"].get(name)):
        yield Fraction(record["found"]), record["witness"]
