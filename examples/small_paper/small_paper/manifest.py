"""What the audit, the search and the report know of the note."""

from verified_rates import Erratum, Manifest, Printed

manifest = Manifest(
    prefix="note",
    name="Overshooting means",
    citation="A note on overshooting means (an example, printed nowhere)",
    claims="small_paper.claims",
    evidence=["small_paper.evidence"],
    main_results={"note.thm1": "Theorem 1"},
    outline=[
        Printed("(1)", note="It defines the sample mean."),
        Printed("Theorem 1", ["note.thm1"]),
        Printed("(2)", ["note.eq2", "note.eq2.repaired"]),
    ],
    errata=[
        Erratum(
            title="The factor must be at least 1",
            place="(2)",
            grade="convention",
            claims=["note.eq2"],
            printed="For k > 0, the bound 1/k² is at most 1/k.",
            witness="At k = 1/2, the left side is 4 and the right side is 2.",
            repair="Assume that k ≥ 1 (`note.eq2.repaired`).",
            survives=True,
            outcome="For k < 1, neither bound says anything about a probability.",
        )
    ],
)
