"""Results that go past the papers. Each is stated beside what it extends."""

from verified_rates.catalogue import Manifest
from verified_rates.theory.papers.bousquet_zhivotovskiy.manifest import manifest as extended

manifest = Manifest(
    prefix="extra",
    name="Beyond the papers",
    claims="verified_rates.theory.papers",
    evidence=["verified_rates.proofs.papers", "verified_rates.properties.papers"],
    notation=extended.notation,
    glossary=extended.glossary,
    symbols=extended.symbols,
)
