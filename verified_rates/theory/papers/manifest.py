"""Results that go past the papers. Each is stated beside what it extends."""

from verified_rates.catalogue import Manifest

manifest = Manifest(
    prefix="extra",
    name="Beyond the papers",
    claims="verified_rates.theory.papers",
    evidence=["verified_rates.proofs.papers", "verified_rates.properties.papers"],
)
