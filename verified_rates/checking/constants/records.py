"""The best refuted values that a paper keeps, in best_constants.json beside its claims."""

from __future__ import annotations

import json
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple

from verified_rates.catalogue import manifest_of
from verified_rates.catalogue.modules import location
from verified_rates.checking.evaluation.instance import Instance
from verified_rates.logic import Claim

FILE = "best_constants.json"


class Record(NamedTuple):
    """With `found` for the constant, the claim is false at `witness`. True values lie on `side`."""

    found: Fraction
    side: Literal["above", "below"]
    witness: Instance

    def to_json(self) -> dict[str, Any]:
        return {"found": str(self.found), "side": self.side, "witness": self.witness.to_json()}


@cache
def stored(package: str) -> dict[str, Any]:
    """For each id: the `digest` of the statement, and a record for each of its `constants`."""
    path = location(package) / FILE
    return dict(json.loads(path.read_text(encoding="utf-8"))) if path.is_file() else {}


def best_refuted(claim: Claim) -> dict[str, Record]:
    """The stored record of each constant. There is none once the statement has changed."""
    manifest = manifest_of(claim.id)
    entry = stored(manifest.claims).get(claim.id) if manifest else None
    if entry is None or entry["digest"] != claim.digest:
        return {}
    return {
        name: Record(Fraction(each["found"]), each["side"], Instance(**each["witness"]))
        for name, each in entry["constants"].items()
    }
