"""How the report arranges the ledger's rows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from markupsafe import Markup, escape

from verified_rates import catalogue
from verified_rates.audit.descriptions import Json
from verified_rates.audit.prose import marked_up
from verified_rates.audit.report.graph import Layout, condensed, lay_out
from verified_rates.audit.report.sections import Topic, place_in, topics
from verified_rates.audit.wording import natural_order
from verified_rates.catalogue import Erratum, Manifest
from verified_rates.catalogue.search import Document, claim_document
from verified_rates.logic.styles import latex_name

_ID = re.compile(r"(?<![\w./-])([\w-]+(?:\.[\w-]+)+)")
_LONGEST_LABEL = 34
_SHORT_LIST = 16


def page_name(key: str, kind: str = "claim") -> str:
    """A file name that is safe, and distinct even where case is ignored."""
    if re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,80}", key):
        return f"{kind}-{key}.html"
    return f"{kind}_{sha256(key.encode()).hexdigest()[:16]}.html"


class Group(NamedTuple):
    """The rows of one manifest, or those of none."""

    name: str
    manifest: Manifest | None
    keys: list[str]
    errata: list[Erratum]

    @property
    def page(self) -> str:
        return page_name(self.manifest.prefix, "paper") if self.manifest else "claims.html"

    @property
    def main(self) -> list[str]:
        return (
            [key for key in self.manifest.main_results if key in self.keys] if self.manifest else []
        )


class Contents:
    def __init__(self, ledger: Json) -> None:
        self.rows: dict[str, Json] = dict(
            sorted(ledger["claims"].items(), key=lambda pair: natural_order(pair[0]))
        )
        self.cites: dict[str, list[str]] = {key: row["cites"] for key, row in self.rows.items()}
        self.used_by: defaultdict[str, list[str]] = defaultdict(list)
        self.repairs: defaultdict[str, list[str]] = defaultdict(list)
        members: defaultdict[Manifest | None, list[str]] = defaultdict(list)
        for key, row in self.rows.items():
            members[catalogue.manifest_of(row["id"]) if row["ours"] else None].append(key)
            self.repairs[row["repair"]].append(key)
            for cited in row["cites"]:
                self.used_by[cited].append(key)
        # The reader's own claims, then the papers, then what has no citation.
        order = [None, *sorted(catalogue.manifests(), key=lambda each: not each.citation)]
        self.groups = [self._group(each, members[each]) for each in order if members[each]]
        self.group_of = {key: group for group in self.groups for key in group.keys}
        self.refuted = [key for key, row in self.rows.items() if row["status"] == "refuted"]
        self.errata = [erratum for group in self.groups for erratum in group.errata]
        explained = {key for erratum in self.errata for key in erratum.claims}
        self.unexplained = [key for key in self.refuted if key not in explained]

    def _group(self, manifest: Manifest | None, keys: list[str]) -> Group:
        if manifest is None:
            return Group("Your claims", None, keys, [])
        errata = [each for each in manifest.errata if set(each.claims) & set(keys)]
        return Group(manifest.name, manifest, keys, errata)

    def link(self, key: str) -> Markup:
        if key not in self.rows:
            return Markup('<span class="id">{}</span>').format(key)
        return Markup('<a class="id" href="{}">{}</a>').format(page_name(key), key)

    def linked(self, words: str) -> Markup:
        """Plain text, with a link on each id of this run."""
        pieces = _ID.split(words)
        return Markup("").join(self.link(p) if p in self.rows else escape(p) for p in pieces)

    def prose(self, words: str) -> Markup:
        """A manifest's text."""
        return Markup(
            marked_up(words, lambda plain: str(self.linked(plain)), lambda key: str(self.link(key)))
        )

    def note(self, key: str, words: str) -> Markup:
        return self.prose(words) if self.rows[key]["ours"] else self.linked(words)

    def title(self, key: str) -> Markup:
        """It may stand inside a link, so it has none."""
        row = self.rows[key]
        if not (row["ours"] and row["title"]):
            return escape(row["title"] or key)
        return Markup(
            marked_up(
                row["title"], lambda plain: str(escape(plain)), lambda code: str(escape(code))
            )
        )

    def printed_name(self, key: str) -> str:
        """What its paper calls it, if anything."""
        manifest = self.group_of[key].manifest
        if manifest is None or not manifest.citation:
            return ""
        return manifest.main_results.get(key) or place_in(manifest, self.rows[key]["source"])

    def errata_of(self, keys: Iterable[str]) -> list[Erratum]:
        return [each for each in self.errata if set(each.claims) & set(keys)]

    def is_supporting(self, key: str) -> bool:
        """Whether this is only a step of some proof of a manifest's, and is printed nowhere."""
        row = self.rows[key]
        is_step = row["ours"] and not row["source"] and row["status"] == "proved"
        return bool(is_step and self.used_by[key] and key not in self.group_of[key].main)

    def other_forms(self, key: str) -> list[str]:
        """The other claims for the same printed statement, as with d in place of log M."""
        group, source = self.group_of[key], self.rows[key]["source"]
        if group.manifest is None or not group.manifest.citation:
            return []
        return [k for k in group.keys if k != key and source and self.rows[k]["source"] == source]

    def topics(self, group: Group) -> list[Topic]:
        """Of the claims that the outline does not place."""
        assert group.manifest is not None
        placed = {key for part in group.manifest.outline for key in part.claims}
        return topics(group.manifest, {k: self.rows[k] for k in group.keys if k not in placed})

    def highlights(self, group: Group) -> list[str]:
        """For the first page: its main results, or else whatever makes a short list."""
        if group.main or group.manifest is None:
            return group.main or group.keys
        sourced = [key for key in group.keys if self.rows[key]["source"]]
        return next((keys for keys in (sourced, group.keys) if 0 < len(keys) <= _SHORT_LIST), [])

    def key_to(self, key: str) -> Iterator[tuple[str, str]]:
        """The statement's symbols, in LaTeX, with what they stand for."""
        row, manifest = self.rows[key], self.group_of[key].manifest
        glossary, roles = manifest.glossary if manifest else {}, row.get("roles", {})
        sorts = {sort.get("name"): sort for sort in row["sorts"]}
        for kind, symbols in (("sorts", sorts), ("variables", row.get("symbols", {}))):
            for name, symbol in symbols.items():
                if meaning := glossary.get(name) or roles.get(kind, {}).get(name):
                    yield symbol["latex"], meaning

    def symbol(self, key: str, name: str) -> str:
        """A variable in LaTeX, as that claim's own page has it."""
        symbol = self.rows.get(key, {}).get("symbols", {}).get(name)
        return symbol["latex"] if symbol else latex_name(name)

    def document(self, key: str) -> Document:
        row = self.rows[key]
        return claim_document(
            key, row["title"], row["source"], self.group_of[key].manifest, row["differences"]
        )

    def resting_on_refuted(self) -> list[tuple[str, str]]:
        return [(user, key) for key in self.refuted for user in self.used_by[key]]

    def graph(self, group: Group, *, whole: bool = False) -> Layout | None:
        """Its main results, its refuted claims and what they rest on, or all that has an arrow."""
        named = [key for key in self.rows if not self.is_supporting(key)]
        cites = condensed(self.cites, named)
        wanted = {*self.refuted, *(k for key in group.main for k in (key, *self.other_forms(key)))}
        if whole or not group.main:
            wanted.update(key for key in named if cites[key])
        reached = [key for key in group.keys if key in wanted]
        for key in reached:
            # Another group's claim has its own arrows in that group's graph.
            cites[key] = cites[key] if key in group.keys else set()
            reached += sorted(cites[key].difference(reached))
        return self._laid_out({key: cites[key] for key in reached}) if reached else None

    def outline(self, key: str) -> list[str]:
        """What a proof cites, itself or through supporting lemmas, each after what it cites."""
        found: dict[str, None] = {}
        for cited in self.cites[key]:
            if cited not in found:
                inner = self.outline(cited) if self.is_supporting(cited) else []
                found |= dict.fromkeys([*inner, cited])
        return list(found)

    def neighbourhood(self, key: str) -> Layout:
        around: dict[str, Iterable[str]] = {
            cited: self.cites[cited] if self.is_supporting(cited) else []
            for cited in self.outline(key)
        }
        return self._laid_out(
            around | {key: self.cites[key]} | {user: [key] for user in self.used_by[key]}
        )

    def _laid_out(self, cites: dict[str, Iterable[str]]) -> Layout:
        return lay_out({key: list(cited) for key, cited in cites.items()}, self._label)

    def _label(self, key: str) -> str:
        label = self.printed_name(key) or re.sub(r"[_^]?\{|\}", "", self.rows[key]["title"]) or key
        return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
