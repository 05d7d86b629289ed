"""What the audit, the search and the report know of this paper."""

from verified_rates.catalogue import Manifest
from verified_rates.theory.papers.bousquet_zhivotovskiy.errata import ERRATA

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
    errata=ERRATA,
    about=(
        "The findings are against text extracted from the preprint. Neither the PDF nor the "
        "journal version was compared, so a slip may be the extraction's, or already mended."
    ),
    notation=(
        "F is a class of classifiers with VC dimension d, and D is the most points on which two of "
        "them disagree. R(f) is the probability that f errs, f* minimises it in F, ĝ is an "
        "empirical minimiser and f̂ is a learner's output. Ph is the mean of a function h, and Pₙh "
        "its average over n draws. As a number, h is Massart's margin. An abstention costs "
        "1/2 − p. The sign ≲ hides a constant, and log x means max(log x, 1)."
    ),
    glossary={
        "X": "the domain",
        "H": "the indices of the class",
        "I": "the positions in one part of the sample",
        "F": "the class of classifiers",
        "mu": "the distribution P of a labelled example (x, y)",
        "best": "the index of the best classifier in the class",
    },
    symbols={"best": "f^{*}"},
)
