"""What a check showed, in a form that crosses between processes."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import get_args

from verified_rates import catalogue
from verified_rates.audit.checks import Kind
from verified_rates.audit.descriptions import Json, describe
from verified_rates.logic import Claim

KINDS: tuple[Kind, ...] = get_args(Kind)

# The checks without which a run cannot find each status.
DECIDED_BY: dict[str, tuple[Kind, ...]] = {
    "proved": ("proof",),
    "conditional": ("proof",),
    "checked": ("exhaustive",),
    "tested": ("property",),
    "refuted": ("witness", "disproof", "property"),
}


@dataclass(frozen=True)
class Statement:
    """A claim as the ledger knows it. `description` is only ever displayed.

    `paper` is the prefix of the manifest that states it, and `module` where. `left_out` has the
    kinds of check that it may have outside this run.
    """

    id: str
    digest: str
    expect: str
    repair: str | None
    description: Json
    paper: str | None = None
    module: str | None = None
    takes_an_installed_id: bool = False
    lacks_its_repair: bool = False
    left_out: tuple[Kind, ...] = ()

    @classmethod
    def of(
        cls, claim: Claim, left_out: tuple[Kind, ...] = (), *, repair_may_exist: bool = False
    ) -> Statement:
        installed = catalogue.entry(claim.id)
        own = installed if installed and installed.claim.digest == claim.digest else None
        return cls(
            claim.id,
            claim.digest,
            claim.expect,
            claim.repair,
            describe(claim),
            paper=own.manifest.prefix if own else None,
            module=own.module.name if own else None,
            takes_an_installed_id=installed is not own,
            lacks_its_repair=not (
                claim.repair is None or repair_may_exist or catalogue.entry(claim.repair)
            ),
            left_out=left_out,
        )

    @classmethod
    def from_json(cls, fields: Json) -> Statement:
        fields["left_out"] = tuple(fields["left_out"])
        return cls(**fields)


@dataclass
class Tally:
    """What a property counted. `details` is all that it reported, for display."""

    cases: int
    informative: int
    skipped: int
    largest: dict[str, int]
    has_control: bool
    uninformative: str | None
    details: Json


@dataclass
class Evidence:
    """One check, and what came of it.

    `met` says whether an instance of the hypotheses was found, and is None if none was sought.
    `whole_papers` lists the manifests of which the run holds every check.
    """

    check: str
    kind: Kind
    claim: Statement
    node: str = ""
    selected: bool = True
    whole_papers: list[str] = field(default_factory=list)
    passed: bool = False
    skipped: str | None = None
    reused: bool = False
    cites: list[Statement] = field(default_factory=list)
    proof: Json = field(default_factory=dict)
    met: bool | None = None
    example: Json | None = None
    tally: Tally | None = None
    coverage: Json | None = None
    witness: Json | None = None
    queries: dict[str, str] = field(default_factory=dict)
    cvc5: dict[str, str] = field(default_factory=dict)

    def to_text(self) -> str:
        return json.dumps(self, default=vars)

    @classmethod
    def from_text(cls, text: str) -> Evidence:
        fields = json.loads(text)
        fields["claim"] = Statement.from_json(fields["claim"])
        fields["cites"] = list(map(Statement.from_json, fields["cites"]))
        fields["tally"] = fields["tally"] and Tally(**fields["tally"])
        return cls(**fields)
