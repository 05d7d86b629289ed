"""The installed papers and libraries, and their claims by id. It names none of them."""

from verified_rates.catalogue.errata import Erratum
from verified_rates.catalogue.index import (
    Entry,
    as_claim,
    as_claims,
    entries,
    entry,
    faults,
    lookup,
    manifest_of,
    manifests,
)
from verified_rates.catalogue.manifest import Manifest, Printed

__all__ = [
    "Entry",
    "Erratum",
    "Manifest",
    "Printed",
    "as_claim",
    "as_claims",
    "entries",
    "entry",
    "faults",
    "lookup",
    "manifest_of",
    "manifests",
]
