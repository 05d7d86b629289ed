"""The checks within reach of a run, selected or not. A file is imported only when it is needed."""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from verified_rates import catalogue
from verified_rates.audit import declarations, project, shipped
from verified_rates.audit.items import CheckItem, label_of
from verified_rates.audit.namespaces import Naming, checks_in
from verified_rates.catalogue.modules import Module
from verified_rates.errors import InvalidInput
from verified_rates.logic import Claim

if TYPE_CHECKING:
    from verified_rates.audit.plugin import Collected

Fault = tuple[Path, str]  # a file and a message


class Reach:
    def __init__(self, session: pytest.Session, collected: Collected) -> None:
        self.session, self.config, self.collected = session, session.config, collected
        self.by_id: defaultdict[str, list[CheckItem]] = defaultdict(list)
        self.known: dict[tuple[Path, str], CheckItem] = {}
        self.read = {path.resolve() for path in collected.modules}
        self.faults: dict[Module, str] = {}
        self._add(collected.items)

    def _add(self, items: Iterable[CheckItem]) -> None:
        for item in items:
            if self.known.setdefault((item.path, item.label), item) is item:
                self.by_id[item.check.claim.id].append(item)

    def _file(self, path: Path) -> pytest.Module:
        label = label_of(path, self.config)
        return pytest.Module.from_parent(self.session, path=path, nodeid=label)

    def _add_from(self, file: pytest.Module, namespace: Mapping[str, Any], naming: Naming) -> None:
        found = checks_in(namespace, naming)
        self._add([CheckItem.from_parent(file, name=each.name, found=each) for each in found])

    def about(self, claim: Claim) -> list[CheckItem]:
        """The checks of this statement in the files read so far."""
        return [
            item
            for item in self.by_id.get(claim.id, ())
            if item.check.claim is claim or item.check.claim.digest == claim.digest
        ]

    def read_shipped(self, modules: Iterable[Module]) -> list[CheckItem]:
        """Gives the checks of those that had not been read."""
        before = len(self.known)
        for module in modules:
            if module.path not in self.read:
                self.read.add(module.path)
                try:
                    self._add_from(self._file(module.path), vars(module.load()), Naming())
                except (Exception, pytest.skip.Exception) as error:
                    self.faults[module] = f"{module.name} cannot be imported: {error!r}"
        return list(self.known.values())[before:]

    def deciding(self, claim: Claim) -> list[CheckItem]:
        """What gives a cited claim its status: what proves or refutes it, or else every check."""
        for _ in self._widening(claim):
            if any(item.check.kind == "proof" for item in self.about(claim)):
                break
        items = self.about(claim)
        return [i for i in items if i.check.is_deduction or i.check.kind == "witness"] or items

    def _widening(self, claim: Claim) -> Iterator[None]:
        """Reads a little more before each step, the likeliest files first."""
        yield
        if entry := catalogue.entry(claim.id):
            for module in shipped.evidence_of([entry.manifest]):
                if module.path not in self.read and may_be_about(module, entry):
                    self.read_shipped([module])
                    yield
            self.read_shipped(shipped.modules())
            yield
        self.read_project()

    def read_project(self) -> bool:
        """Read the user's other test files, and say whether all of them could be."""
        return self._project_was_read

    @cached_property
    def _project_was_read(self) -> bool:
        whole = not self.collected.unreadable
        for path, may_import in self._project_files():
            if shipped.module_at(path) or path in self.collected.unreadable:
                continue
            if not may_import:
                whole = False
                continue
            try:
                file = self.collected.modules.get(path) or self._file(path)
                self._add_from(file, vars(file.obj), naming_of(file))
            except (Exception, pytest.skip.Exception):  # it fails when it is selected
                whole = False
        return whole

    def _project_files(self) -> Iterator[tuple[Path, bool]]:
        """Those that a bare `pytest` would collect, and whether each is surely of this project."""
        config, option = self.config, self.config.option
        patterns, passed_over = config.getini("python_files"), config.getini("norecursedirs")
        own = [path for path in self.collected.modules if not shipped.module_at(path)]
        imported = [path for path, _ in imported_files() if project.is_test_file(path, patterns)]
        folders = {path.parent for path in own}
        beside = [path for at in sorted(folders) for path in sorted(at.glob("*.py"))]
        listed = [at for name in config.getini("testpaths") for at in config.rootpath.glob(name)]
        roots = listed or [config.rootpath if config.inipath else config.invocation_params.dir]
        if option.audit_launched:  # the user's project is whatever `--with` names
            roots = []
        further = [
            f for root in roots for f in project.find_test_files(root, patterns, passed_over)
        ]
        near = [path for path in beside if project.is_test_file(path, patterns)]
        yield from ((path, True) for path in own)
        for path in dict.fromkeys([*near, *further]):
            if path in self.collected.modules or not project.may_hold_checks(path):
                continue
            if not self._is_ignored(path):
                yield path, bool(config.inipath) or path.parent in folders or path in imported
            elif option.ignore or option.ignore_glob:
                yield path, False

    def _is_ignored(self, path: Path) -> bool:
        inside = (at for at in path.parents if self.config.rootpath in at.parents)
        return any(
            self.session.gethookproxy(at.parent).pytest_ignore_collect(
                collection_path=at, config=self.config
            )
            for at in (path, *inside)
        )

    def resolved(self, cited: Claim | str, citing: CheckItem) -> Claim | str:
        """An id may be a user's own. One that nothing has is left for its check to fail on."""
        if isinstance(cited, Claim):
            return cited
        if entry := catalogue.entry(cited):
            return entry.claim
        beside = (v for v in citing.declaration.namespace.values() if isinstance(v, Claim))
        if found := next((claim for claim in beside if claim.id == cited), None):
            return found
        if not self.by_id.get(cited):
            self.read_project()
        return next((item.check.claim for item in self.by_id.get(cited, ())), cited)


def may_be_about(module: Module, entry: catalogue.Entry) -> bool:
    words = "|".join(re.escape(word) for word in (entry.name, entry.claim.id) if word)
    return re.search(rf"\b({words})\b".encode(), module.source) is not None


def naming_of(collector: pytest.Module) -> Naming:
    return Naming(collector.funcnamefilter, collector.classnamefilter)


def imported_files() -> Iterator[tuple[Path, Mapping[str, Any]]]:
    for module in list(sys.modules.values()):
        namespace = getattr(module, "__dict__", {})
        if isinstance(file := namespace.get("__file__"), str):
            yield Path(file), namespace


def never_run(session: pytest.Session, collected: Collected) -> list[Fault]:
    """The checks written since the last call that no selection of the tests would run."""
    if not declarations.pending:
        return []
    config = session.config
    patterns = config.getini("python_files")
    naming = naming_of(pytest.Module.from_parent(session, path=config.rootpath / "any.py"))
    # A run that names no path leaves no test file out.
    is_narrowed = config.args_source == pytest.Config.ArgsSource.ARGS or any(
        getattr(config.option, name, None) for name in ("lf", "ignore", "ignore_glob")
    )
    written_in = {id(each.namespace): each for each in declarations.pending.values()}.values()
    for path, namespace in [*((d.path, d.namespace) for d in written_in), *imported_files()]:
        is_test_file = project.is_test_file(path, patterns)
        is_shipped = any(str(namespace.get("__name__")).startswith(p) for p in shipped.packages())
        if path in collected.modules or (is_test_file and is_narrowed) or is_shipped:
            try:
                list(checks_in(namespace, Naming() if is_shipped else naming))
            except InvalidInput:
                continue
    return [
        (
            each.path,
            f"{label_of(each.path, config)}, line {each.line}: {each.what} is never run. At the "
            "top level of a test file, assign it to a name of its own that starts with test_",
        )
        for each in declarations.take()
    ]
