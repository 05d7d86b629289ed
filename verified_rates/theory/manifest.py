"""The library: general results, by topic, on which any paper may draw."""

from verified_rates.catalogue import Manifest

manifest = Manifest(
    prefix="lib",
    name="The library",
    claims="verified_rates.theory",
    evidence=["verified_rates.proofs", "verified_rates.properties"],
)
