"""Completing a selection: the proofs that it cites are added, and what it leaves out is noted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import pytest

from verified_rates import catalogue
from verified_rates.audit import declarations, project, shipped
from verified_rates.audit.items import CheckItem, FaultItem, ReusedItem, label_of
from verified_rates.audit.reach import Fault, Reach, may_be_about, never_run
from verified_rates.audit.records import DECIDED_BY, KINDS, Statement
from verified_rates.audit.reuse import Citation, Store
from verified_rates.catalogue import Manifest
from verified_rates.logic import Claim

if TYPE_CHECKING:
    from verified_rates.audit.plugin import Collected


def complete(session: pytest.Session, collected: Collected) -> None:
    """Runs after every other plugin has chosen, so that a shard or `--lf` cuts no citation."""
    faults = never_run(session, collected)
    selection = _Selection(session, Reach(session, collected))
    option = session.config.option
    if option.audit_ids:
        faults += selection.keep_only(option.audit_ids)
    else:
        faults += selection.complete_papers()
    faults += selection.unchecked()
    selection.add_citations()
    selection.brief()
    declarations.take()  # files that were read only for their proofs are judged when selected
    for index, (path, message) in enumerate(faults):
        name = f"never_run[{index}]"
        nodeid = f"{label_of(path, session.config)}::{name}"
        session.items.append(
            FaultItem.from_parent(session, name=name, path=path, nodeid=nodeid, message=message)
        )


class _Selection:
    def __init__(self, session: pytest.Session, reach: Reach) -> None:
        self.session, self.reach, self.option = session, reach, session.config.option
        self.items = session.items
        self.whole_papers: list[str] = []
        # A cross-check is the run that leaves nothing out.
        readers = (self.option.audit_json, self.option.audit_html, self.option.audit_cross_check)
        self.typesets = any(readers)
        self.store = cache(lambda: Store(typeset=self.typesets))

    @property
    def checks(self) -> list[CheckItem]:
        return [item for item in self.items if isinstance(item, CheckItem)]

    def keep_only(self, ids: list[str]) -> list[Fault]:
        """All the checks of these claims and of their repairs. A prefix stands for its paper."""
        reach = self.reach
        papers = [manifest for manifest in catalogue.manifests() if manifest.prefix in ids]
        claims = [claim for name in ids for claim in self._named(name)]
        if papers:
            claims += (entry.claim for entry in catalogue.entries() if entry.manifest in papers)
        claims += [fix for claim in claims if claim.repair for fix in self._named(claim.repair)]
        own = shipped.evidence_of(papers)
        reach.read_shipped(own)
        lost = never_run(self.session, reach.collected)
        entries = [entry for claim in claims if (entry := catalogue.entry(claim.id))]
        reach.read_shipped(shipped.modules() if entries else [])
        self.items[:] = dict.fromkeys(item for claim in claims for item in reach.about(claim))
        # A file that is broken stops only the runs that it may have a check for.
        return lost + [
            (module.path, fault)
            for module, fault in reach.faults.items()
            if module in own or any(may_be_about(module, entry) for entry in entries)
        ]

    def _named(self, claim_id: str) -> Iterator[Claim]:
        if entry := catalogue.entry(claim_id):
            yield entry.claim
        yield from (item.check.claim for item in self.reach.by_id.get(claim_id, ()))

    def complete_papers(self) -> list[Fault]:
        """For each paper that the run holds whole, the checks in files that pytest passes over."""
        reach = self.reach
        papers = catalogue.manifests() if self.option.audit_all else self._collected_papers()
        self.whole_papers = [manifest.prefix for manifest in papers]
        reach.read.update(path.resolve() for path in reach.collected.unreadable)
        self.items += reach.read_shipped(shipped.evidence_of(papers))
        faults = [(module.path, fault) for module, fault in reach.faults.items()]
        return faults + never_run(self.session, reach.collected)

    def _collected_papers(self) -> list[Manifest]:
        """Those whose test files were all collected, with none of their checks left out."""
        collected, present = self.reach.collected, {*self.checks}
        if not any(item.settings.shipped for item in present):
            return []
        tried = {path.resolve() for path in (*collected.modules, *collected.unreadable)}
        tried -= {item.path.resolve() for item in collected.items if item not in present}

        def is_whole(manifest: Manifest) -> bool:
            paths = (module.path for module in shipped.evidence_of([manifest]))
            tests = set(filter(project.is_test_file, paths))
            return bool(tests) and tests <= tried

        return list(filter(is_whole, catalogue.manifests()))

    def unchecked(self) -> Iterator[Fault]:
        """`test_name = Claim(...)` looks like a test, and is none."""
        reach = self.reach
        for path, name, claim in reach.collected.bare:
            if claim.expect == "cited" or reach.about(claim) or catalogue.entry(claim.id):
                continue
            if reach.read_project() and not reach.about(claim):
                yield path, f"{claim.id} is never run: write {name} = verify(Claim(...))"

    def add_citations(self) -> None:
        present = {*self.items}
        audited = {self._package(item) for item in present if isinstance(item, CheckItem)}
        pending: list[Claim | Citation] = [c for item in self.checks for c in self._using(item)]
        done: set[Citation] = set()
        while pending:
            cited = pending.pop()
            citation = Citation(cited.id, cited.digest)
            if citation in done:
                continue
            done.add(citation)
            if self._may_reuse(citation, audited) and (kept := self.store().recall(citation)):
                name, nodeid = kept.evidence.check.partition("::")[2], kept.evidence.check
                self.items.append(
                    ReusedItem.from_parent(
                        self.session, name=name, nodeid=nodeid, evidence=kept.evidence
                    )
                )
                pending += kept.using
                continue
            for claim in [cited] if isinstance(cited, Claim) else self._named(cited.id):
                for item in self.reach.deciding(claim):
                    if item not in present:
                        item.selected = False
                        present.add(item)
                        self.items.append(item)
                        pending += self._using(item)

    def _using(self, item: CheckItem) -> list[Claim]:
        using = tuple(self.reach.resolved(cited, item) for cited in item.check.using)
        item.check = replace(item.check, using=using)
        return [cited for cited in using if isinstance(cited, Claim)]

    @staticmethod
    def _package(item: CheckItem) -> str | None:
        module = shipped.module_at(item.path)
        return shipped.top_level(module.name) if module else None

    def _may_reuse(self, citation: Citation, audited: set[str | None]) -> bool:
        """Never in a run that checks the package itself, or that wants the solver's queries."""
        option, manifest = self.option, catalogue.manifest_of(citation.id)
        if option.audit_fresh or option.audit_all or option.audit_thorough or manifest is None:
            return False
        if option.audit_cross_check or option.audit_smtlib or getattr(option, "cacheclear", False):
            return False
        return audited.isdisjoint(map(shipped.top_level, manifest.evidence))

    def brief(self) -> None:
        """Tell each item what it needs to know of the run."""
        checks, option = self.checks, self.option
        present = {*checks}
        state = cache(lambda claim: self._stated(claim, present))
        for item in checks:
            if not item.settings.shipped:  # now, since this may read more files
                for claim in (item.check.claim, *item.check.using):
                    if isinstance(claim, Claim):
                        state(claim)
        for item in checks:
            item.whole_papers = self.whole_papers
            manifest = catalogue.manifest_of(item.check.claim.id)
            if manifest and self._package(item) in set(map(shipped.top_level, manifest.evidence)):
                item.store = self.store()
            item.settings = item.settings._replace(
                thorough=option.audit_thorough,
                cross_check=option.audit_cross_check,
                keep_queries=option.audit_smtlib is not None,
                typesets=self.typesets,
                siblings=[i.check for i in self.reach.about(item.check.claim) if i is not item],
                state=state,
            )

    def _stated(self, claim: Claim, present: set[CheckItem]) -> Statement:
        """Other files are read only if the verdict depends on them."""
        reach, entry = self.reach, catalogue.entry(claim.id)
        if entry and entry.claim.digest == claim.digest:
            return Statement.of(claim)

        def has_deciding_check() -> bool:
            needed = DECIDED_BY.get(claim.expect)
            return not needed or any(item.check.kind in needed for item in reach.about(claim))

        def has_repair() -> bool:
            return claim.repair is None or any(self._named(claim.repair))

        is_all_read = (has_deciding_check() and has_repair()) or reach.read_project()
        others = {item.check.kind for item in reach.about(claim) if item not in present}
        left_out = tuple(sorted(others)) if is_all_read or has_deciding_check() else KINDS
        return Statement.of(claim, left_out, repair_may_exist=has_repair() or not is_all_read)
