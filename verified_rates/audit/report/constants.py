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

_DIGITS, _EXACT_DIGITS = 4, 12


class Bracket(NamedTuple):
    key: str
    name: str
    value: Fraction
    refuted: Fraction | None = None
    witness: Json | None = None

    @property
    def is_open(self) -> bool:
        """Whether no value is refuted between the claim's and 0, so that the best may be tiny."""
        return self.refuted is None or self.refuted <= 0 < self.value

    @property
    def refuted_text(self) -> str:
        """Rounded away from the claim's value, which overstates nothing."""
        if self.refuted is None:
            return "none found"
        if self.is_open:
            return "none above 0"
        rounded = decimal_below if self.refuted < self.value else decimal_above
        return _plain(rounded(self.refuted, _DIGITS))

    @property
    def exactly_refuted(self) -> str:
        """The value at which `witness` makes the claim false."""
        assert self.refuted is not None
        decimal = decimal_below(self.refuted, _EXACT_DIGITS)
        return _plain(decimal if Fraction(decimal) == self.refuted else str(self.refuted))

    @property
    def gap(self) -> str:
        """The factor between the two."""
        if not self.refuted or self.refuted * self.value <= 0:
            return ""
        factor = max(self.value / self.refuted, self.refuted / self.value)
        return _plain(decimal_above(factor, 3))


def _plain(number: str) -> str:
    """With a true minus sign, and 2570 for 2.57e+3."""
    return (str(Fraction(number)) if "e+" in number else number).replace("-", "−")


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
