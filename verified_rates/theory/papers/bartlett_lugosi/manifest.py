"""What the audit, the search and the report know of this paper."""

from verified_rates.catalogue import Manifest, Printed
from verified_rates.theory.papers.bartlett_lugosi.errata import ERRATA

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
    errata=ERRATA,
    about=(
        "The findings are against text extracted from the preprint. Neither the PDF nor the "
        "journal version was compared, so a slip may be the extraction's, or already mended."
    ),
    notation=(
        "F is a class of functions into [0, 1]. Pf is the mean of f, and Pₙf and P′ₙf are its "
        "averages over two independent samples X₁, …, Xₙ and X′₁, …, X′ₙ. N_{∞}(r) is the size of "
        "a smallest cover of F, at radius r in the maximum distance over both samples. In "
        "Theorem 2, L(f) is the mean loss and Lₙ(f) the empirical one, f* minimises L with the "
        "value L*, and fₙ minimises Lₙ."
    ),
    glossary={
        "Z": "the space of outcomes",
        "H": "the indices of the class",
        "I": "the positions in one sample",
        "F": "the class, of functions into [0, 1]",
        "mu": "the distribution P of one outcome",
        "best": "the index of a function with the least mean",
    },
    symbols={"best": "f^{*}"},
    outline=[
        Printed("The bound of 1971", ["bl.vc71"]),
        Printed("(1)", ["bl.eq1"]),
        Printed("(2)", ["bl.eq2"]),
        Printed("Theorem 1", ["bl.thm1.lower", "bl.thm1.upper"]),
        Printed("Step 1", ["bl.thm1.step1"]),
        Printed("Step 2", ["bl.thm1.step2", "bl.thm1.step2.repaired"]),
        Printed("Step 3", ["bl.thm1.step3", "bl.thm1.step3.repaired"]),
        Printed("The remark on variances", ["bl.thm1.variance"]),
        Printed("The remark on covering numbers", ["bl.covers", "bl.covers.worst_case"]),
        Printed("Corollary 1", ["bl.cor1", "bl.cor1.cases", "bl.cor1.substitution"]),
        Printed("Theorem 2", ["bl.thm2", "bl.thm2.sample_size.direct"]),
        Printed(
            "The proof of Theorem 2",
            [
                "bl.thm2.condition",
                "bl.thm2.condition.repaired",
                "bl.thm2.selection",
                "bl.thm2.selection.repaired",
                "bl.thm2.bernstein",
                "bl.thm2.sample_size",
                "bl.thm2.sample_size.repaired",
            ],
        ),
        Printed("The closing remark", ["bl.thm2.optimal"]),
    ],
)
