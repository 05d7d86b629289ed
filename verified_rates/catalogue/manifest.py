"""What a paper, or a library, says about itself."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from verified_rates.catalogue.errata import Erratum
from verified_rates.catalogue.modules import Module, declared_in, modules_of
from verified_rates.errors import InvalidInput

T = TypeVar("T")


@dataclass(frozen=True)
class Printed:
    """A numbered statement or display of a paper: the ids of its claims, or why it has none."""

    name: str
    claims: Sequence[str] = ()
    note: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.claims, str):
            raise InvalidInput(f"{self.name}: `claims` is a list of ids")
        if not (self.claims or self.note):
            raise InvalidInput(f"{self.name} needs its claims, or a note on why it is no claim")


@dataclass(frozen=True, kw_only=True, eq=False)
class Manifest:
    """A paper or library, offered under the entry point group `verified_rates.manifests`.

    Its claims are those in the package `claims` whose ids start with `prefix` and a dot. Their
    checks are in the packages `evidence`. Packages are named and not imported, so that reading a
    manifest costs nothing. `main_results` maps ids to their printed names, and `outline` follows
    the paper's order.

    For the report, `about` says which text was audited, and `notation` explains the paper's own
    symbols. `glossary` says what the claims' variables and sorts stand for, by name, and `symbols`
    gives LaTeX for those whose name is a word, as f^* for best.
    """

    prefix: str
    name: str
    claims: str
    evidence: Sequence[str]
    citation: str = ""
    main_results: Mapping[str, str] = field(default_factory=dict)
    outline: Sequence[Printed] = ()
    errata: Sequence[Erratum] = ()
    about: str = ""
    notation: str = ""
    glossary: Mapping[str, str] = field(default_factory=dict)
    symbols: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w-]+", self.prefix):
            raise InvalidInput(f"a manifest's prefix is one word with no dot, not {self.prefix!r}")
        packages = [self.claims, *self.evidence]
        if isinstance(self.evidence, str) or not all(isinstance(name, str) for name in packages):
            raise InvalidInput(
                f"{self.name}: `claims` is the name of a package, and `evidence` a list of names"
            )

    def names(self, claim_id: str) -> bool:
        """Whether the id has this manifest's prefix."""
        return claim_id.startswith(f"{self.prefix}.")

    @property
    def modules(self) -> Sequence[Module]:
        return modules_of(self.claims)

    def declared(self, kind: type[T]) -> list[T]:
        """The records of this type beside the claims, alone or in lists. It imports them all."""
        found = (value for module in self.modules for _, value in declared_in(module, kind))
        return list({id(value): value for value in found}.values())
