"""The ledger's rows, and the JSON in which they are kept. A later key always has a default."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import get_args

from verified_rates.audit.descriptions import Json
from verified_rates.errors import InvalidInput
from verified_rates.logic.claims import Status
from verified_rates.outputs import Output, json_with

FORMAT = 1
STATUSES: tuple[Status, ...] = get_args(Status)
LEDGER = Output("ledger", json_with("passed", "counts", "claims", newest_format=FORMAT))


@dataclass(frozen=True)
class Outcome:
    """A check that ran."""

    name: str
    kind: str
    passed: bool
    reused: bool = False


@dataclass(frozen=True)
class Skipped:
    """A check that did not run or was expected to fail, or a whole file, which has no `claim`."""

    name: str
    reason: str
    claim: str | None = None


@dataclass(kw_only=True)
class Row:
    """One claim. `description` typesets it and its proof; in JSON, its keys join the others."""

    status: Status
    id: str
    digest: str
    expect: str
    repair: str | None
    rests_on: list[str]
    cites: list[str]
    cases: int
    informative: int
    controls: int
    skipped: int = 0
    largest: dict[str, int] = field(default_factory=dict)
    uninformative: str | None
    problems: list[str]
    checks: list[Outcome]
    skipped_checks: list[Skipped] = field(default_factory=list)
    reused: bool = False
    ours: bool
    paper: str | None = None
    module: str | None = None
    selected: bool
    partial: bool = False
    description: Json
    example: Json | None
    properties: list[Json]
    exhaustive: list[Json]
    witness: Json | None

    def to_json(self) -> Json:
        own = {name: value for name, value in vars(self).items() if name != "description"}
        own["checks"] = list(map(vars, self.checks))
        own["skipped_checks"] = list(map(vars, self.skipped_checks))
        return own | self.description | own

    @classmethod
    def from_json(cls, row: Json) -> Row:
        names = {each.name for each in fields(cls)}
        own = {name: value for name, value in row.items() if name in names}
        own["description"] = {name: value for name, value in row.items() if name not in names}
        own["checks"] = [Outcome(**check) for check in row["checks"]]
        own["skipped_checks"] = [Skipped(**check) for check in row.get("skipped_checks", ())]
        own.setdefault("skipped", sum(result["skipped"] for result in row["properties"]))
        own.setdefault("largest", largest_of([result["largest"] for result in row["properties"]]))
        return cls(**own)


def largest_of(reached: list[dict[str, int]]) -> dict[str, int]:
    return dict(sorted(pair for sizes in reached for pair in sizes.items()))


@dataclass(kw_only=True)
class Ledger:
    """`failures` names the tests that failed, and `problems` is what else is amiss with the run."""

    full: bool
    problems: list[str]
    failures: list[str]
    skipped: list[Skipped] = field(default_factory=list)
    cross_check: dict[str, int] | None
    claims: dict[str, Row]

    @property
    def passed(self) -> bool:
        faulty = any(row.problems for row in self.claims.values())
        return not (self.failures or self.problems or faulty)

    @property
    def counts(self) -> dict[str, int]:
        return {s: sum(row.status == s for row in self.claims.values()) for s in STATUSES}

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "passed": self.passed,
            "counts": self.counts,
            **vars(self),
            "skipped": list(map(vars, self.skipped)),
            "claims": {key: row.to_json() for key, row in self.claims.items()},
        }

    def write(self, path: Path) -> None:
        LEDGER.write(path, json.dumps(self.to_json(), indent=1, ensure_ascii=False) + "\n")

    @classmethod
    def read(cls, path: str | Path) -> Ledger:
        """A ledger that this release or an earlier one wrote."""
        try:
            found = json.loads(Path(path).read_bytes())
            if found["format"] > FORMAT:
                raise ValueError(f"it has format {found['format']}: upgrade verified-rates")
            own = {each.name: found[each.name] for each in fields(cls) if each.name in found}
            own["skipped"] = [Skipped(**check) for check in found.get("skipped", ())]
            own["claims"] = {key: Row.from_json(row) for key, row in found["claims"].items()}
            return cls(**own)
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise InvalidInput(f"{path} cannot be read as a ledger: {error}") from None
