"""A manifest's claims as the report sets them out: in the paper's order, or else by topic."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from typing import NamedTuple

from verified_rates.audit.descriptions import Json
from verified_rates.audit.wording import natural_order
from verified_rates.catalogue import Manifest
from verified_rates.catalogue.modules import Module


class Topic(NamedTuple):
    """A folder or a module directly under the manifest's package, with its files' claims."""

    title: str
    groups: list[tuple[str, list[str]]]


def topics(manifest: Manifest, rows: Mapping[str, Json]) -> list[Topic]:
    """Each module is introduced by its docstring, and lists its claims as it states them."""
    found: dict[str, Topic] = {}
    unplaced = dict(rows)
    for module in sorted(manifest.modules, key=lambda module: module.name):
        keys = [key for key, row in rows.items() if row.get("module") == module.name]
        if keys:
            keys.sort(key=lambda key: (module.source.find(f'"{key}"'.encode()), natural_order(key)))
            below = module.name.removeprefix(manifest.claims).lstrip(".") or module.name
            title = below.partition(".")[0].replace("_", " ").capitalize()
            found.setdefault(title, Topic(title, [])).groups.append((_summary(module), keys))
            unplaced = {key: row for key, row in unplaced.items() if key not in keys}
    return [*found.values(), *([Topic("Other claims", [("", list(unplaced))])] if unplaced else [])]


def _summary(module: Module) -> str:
    docstring = ast.get_docstring(ast.parse(module.source)) or ""
    return " ".join(docstring.partition("\n\n")[0].split())


def place_in(manifest: Manifest | None, source: str) -> str:
    """The "Lemma 4.4" of "Bousquet–Zhivotovskiy, Lemma 4.4"."""
    return re.sub(rf"^{re.escape(manifest.name)}(, |$)", "", source) if manifest else source
