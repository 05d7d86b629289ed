"""Finding the installed manifests, and their claims."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.metadata import entry_points
from typing import NamedTuple

from verified_rates.catalogue.manifest import Manifest
from verified_rates.catalogue.modules import Module, declared_in, location
from verified_rates.errors import InvalidInput
from verified_rates.logic import Claim

GROUP = "verified_rates.manifests"


@dataclass(frozen=True)
class Entry:
    """A claim of a manifest, and the module that states it under `name`, if it has one."""

    claim: Claim
    manifest: Manifest
    module: Module
    name: str | None

    @property
    def import_line(self) -> str | None:
        return self.name and f"from {self.module.name} import {self.name}"


class _Installed(NamedTuple):
    manifests: dict[str, Manifest]
    faults: list[str]


@cache
def _installed() -> _Installed:
    """A package that is broken must not take the others with it."""
    found = _Installed({}, [])
    # Ours go first, so that no other package can take one of their prefixes.
    for point in sorted(
        entry_points(group=GROUP), key=lambda p: (not p.value.startswith("verified_rates."), p.name)
    ):
        try:
            manifest = point.load()
            if not isinstance(manifest, Manifest):
                raise TypeError(f"it is a {type(manifest).__name__}, and not a Manifest")
            for package in (manifest.claims, *manifest.evidence):
                location(package)
            if (other := found.manifests.setdefault(manifest.prefix, manifest)) is not manifest:
                raise ValueError(f"{other.name} already has the prefix {manifest.prefix}")
        except Exception as error:
            found.faults.append(f"the manifest {point.value} cannot be used: {error!r}")
    if not (found.manifests or found.faults):
        found.faults.append("no manifest is installed: install verified-rates again, with pip")
    return found


def manifests() -> list[Manifest]:
    """Those that come with verified-rates, and then the others."""
    return list(_installed().manifests.values())


def manifest_of(claim_id: str) -> Manifest | None:
    """The manifest that has this id's prefix."""
    return next((manifest for manifest in manifests() if manifest.names(claim_id)), None)


def _stated(manifest: Manifest, modules: Iterable[Module]) -> Iterator[Entry]:
    for module in modules:
        for name, claim in declared_in(module, Claim):
            yield Entry(claim, manifest, module, name)


def _is_stated_there(found: Entry) -> bool:
    """As opposed to imported from elsewhere."""
    return f"\n{found.name} = ".encode() in found.module.source


@cache
def entries() -> Sequence[Entry]:
    """Every claim of every manifest. This imports them all."""
    met = [found for manifest in manifests() for found in _stated(manifest, manifest.modules)]
    best: dict[Claim, Entry] = {}
    for found in sorted(met, key=lambda e: (e.manifest.names(e.claim.id), _is_stated_there(e))):
        best[found.claim] = found
    return [best[claim] for claim in dict.fromkeys(found.claim for found in met)]


def faults(prefixes: Collection[str] | None = None) -> list[str]:
    """What keeps these manifests, or all, from being whole. An audit of them fails on each."""
    chosen = [each for each in manifests() if prefixes is None or each.prefix in prefixes]
    modules = dict.fromkeys(module for manifest in chosen for module in manifest.modules)
    found = list(_installed().faults) if prefixes is None else []
    found += (module.fault for module in modules if module.fault)
    found += [
        f"{e.module.name} states {e.claim.id}, though {e.manifest.name} has the prefix "
        f"{e.manifest.prefix}"
        for e in entries()
        if e.manifest in chosen and not e.manifest.names(e.claim.id)
    ]
    known = {e.claim.id for e in entries()}
    for manifest in chosen:
        named = [*manifest.main_results, *(i for part in manifest.outline for i in part.claims)]
        found += [
            f"the manifest of {manifest.name} names {claim_id}, which no claim has as its id"
            for claim_id in dict.fromkeys(named)
            if claim_id not in known
        ]
    return found


@lru_cache(maxsize=1 << 12)
def entry(claim_id: str) -> Entry | None:
    """Only the modules that spell out the id are imported, unless none of them states it."""
    manifest = manifest_of(claim_id)
    if manifest is None:
        return None
    spelled = (f"{quote}{claim_id}{quote}".encode() for quote in "\"'")
    likely = [module for text in spelled for module in manifest.modules if text in module.source]
    for modules in (likely, manifest.modules):
        found = [each for each in _stated(manifest, modules) if each.claim.id == claim_id]
        if found:
            return max(found, key=_is_stated_there)
    return None


def lookup(claim_id: str) -> Claim:
    """The claim with this id, from any installed paper or library: `lookup("lib.hoeffding")`."""
    if not isinstance(claim_id, str):
        raise InvalidInput(f"lookup takes an id, such as 'lib.markov', not {claim_id!r}")
    return as_claim(claim_id)


def as_claim(cited: Claim | str, others: Iterable[Claim] = ()) -> Claim:
    """A claim as it is, or the one with this id among `others` and then the installed ones."""
    if isinstance(cited, Claim):
        return cited
    if not isinstance(cited, str):
        raise InvalidInput(f"expected a Claim or an id, not the {type(cited).__name__} {cited!r}")
    known = {claim.id: claim for claim in others}
    if cited in known:
        return known[cited]
    if found := entry(cited):
        return found.claim
    ids = [*known, *(each.claim.id for each in entries())]
    containing = sorted((name for name in ids if cited.lower() in name.lower()), key=len)
    nearest = dict.fromkeys(containing[:3] + get_close_matches(cited, ids, 3, cutoff=0.5))
    hint = f"; did you mean {' or '.join(list(nearest)[:3])}?" if nearest else ""
    raise InvalidInput("\n".join([f"no claim has the id {cited!r}{hint}", *faults()]))


def as_claims(using: Iterable[Claim | str], others: Sequence[Claim] = ()) -> tuple[Claim, ...]:
    """What a `using=` lists."""
    return tuple(as_claim(cited, others) for cited in listed(using))


def listed(using: Iterable[Claim | str]) -> tuple[Claim | str, ...]:
    if isinstance(using, Claim | str):
        name = using if isinstance(using, str) else using.id
        raise InvalidInput(f"`using` is a list of claims or ids: put {name} in brackets")
    return tuple(using)
