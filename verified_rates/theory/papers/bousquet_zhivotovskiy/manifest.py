"""What the audit, the search and the report know of this paper."""

from verified_rates.catalogue import Manifest

manifest = Manifest(
    prefix="bz",
    name="Bousquet–Zhivotovskiy",
    citation=(
        "Bousquet and Zhivotovskiy, Fast classification rates without standard margin assumptions "
        "(arXiv 1910.12756)"
    ),
    claims="verified_rates.theory.papers.bousquet_zhivotovskiy",
    evidence=[
        "verified_rates.proofs.papers.bousquet_zhivotovskiy",
        "verified_rates.properties.papers.bousquet_zhivotovskiy",
    ],
    main_results={
        "bz.thm2.1": "Theorem 2.1",
        "bz.prop2.4": "Proposition 2.4",
        "bz.prop2.6.risk": "Proposition 2.6 (11)",
        "bz.prop2.6.abstention": "Proposition 2.6 (12)",
        "bz.thm3.2": "Theorem 3.2",
        "bz.cor3.7": "Corollary 3.7",
        "bz.prop3.10": "Proposition 3.10",
    },
)
