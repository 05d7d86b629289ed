"""What the audit, the search and the report know of this paper."""

from verified_rates.catalogue import Manifest

manifest = Manifest(
    prefix="bl",
    name="Bartlett–Lugosi",
    citation=(
        "Bartlett and Lugosi, An inequality for uniform deviations of sample averages from their "
        "means (1999)"
    ),
    claims="verified_rates.theory.papers.bartlett_lugosi",
    evidence=[
        "verified_rates.proofs.papers.bartlett_lugosi",
        "verified_rates.properties.papers.bartlett_lugosi",
    ],
    main_results={
        "bl.thm1.lower": "Theorem 1, first half",
        "bl.thm1.upper": "Theorem 1, second half",
        "bl.cor1": "Corollary 1",
        "bl.thm2": "Theorem 2",
    },
)
