"""What the audit, the search and the report know of this paper."""

from verified_rates.catalogue import Manifest, Printed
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
    outline=[
        Printed("(1)", note="It defines the excess risk."),
        Printed("(2)", ["bz.eq2.vc", "bz.eq2"]),
        Printed("(3)", ["bz.eq3", "bz.well_specified", "bz.well_specified.repaired"]),
        Printed("Table 1", ["bz.table1"]),
        Printed("(4)", ["bz.eq4", "bz.chow"]),
        Printed("(5)", ["bz.eq5"]),
        Printed("(6)", ["bz.eq6", "bz.eq6.repaired"]),
        Printed("Theorem 2.1", ["bz.thm2.1.vc", "bz.thm2.1"]),
        Printed("(7)", ["bz.eq7.vc", "bz.eq7"]),
        Printed(
            "Definition 2.2 and (8)",
            note="It defines F̂, for Algorithms 2.3, 3.3, 3.8 and 4.3.",
        ),
        Printed("(9)", note="It defines the empirical Rᵖ risk."),
        Printed("Algorithm 2.3", ["bz.thm2.1.total"]),
        Printed("Proposition 2.4 and (10)", ["bz.prop2.4.vc", "bz.prop2.4"]),
        Printed("Definition 2.5", ["bz.massart_bernstein"]),
        Printed("Proposition 2.6, (11)", ["bz.prop2.6.vc", "bz.prop2.6.risk"]),
        Printed("Proposition 2.6, (12)", ["bz.prop2.6.vc.abstention", "bz.prop2.6.abstention"]),
        Printed("Definition 3.1", ["bz.vc_le_diameter"]),
        Printed("(13)", ["bz.eq13"]),
        Printed("Theorem 3.2", ["bz.thm3.2.vc", "bz.thm3.2"]),
        Printed("(14)", ["bz.eq14"]),
        Printed("(15)", ["bz.eq15.any_class", "bz.eq15"]),
        Printed('The "if and only if" after (15)', ["bz.iff", "bz.iff.every_constant"]),
        Printed("Algorithm 3.3", ["bz.thm3.2.total"]),
        Printed("Remark 3.4", ["bz.rem3.4"]),
        Printed("Definition 3.5", ["bz.def3.5", "bz.def3.5.closed"]),
        Printed("Remark 3.6", ["bz.rem3.6"]),
        Printed("Corollary 3.7", ["bz.cor3.7.vc", "bz.cor3.7"]),
        Printed("Algorithm 3.8, with (16) and (17)", ["bz.cor3.7.total"]),
        Printed("Example 3.9", ["bz.ex3.9"]),
        Printed("(18)", ["bz.eq18"]),
        Printed("(19)", ["bz.eq19"]),
        Printed("Proposition 3.10", ["bz.prop3.10"]),
        Printed("(20)", ["bz.eq20"]),
        Printed("(21)", note="It defines the excess loss class."),
        Printed("Lemma 4.1, (22) to (24)", ["bz.lem4.1.vc", "bz.eq22", "bz.eq23", "bz.eq24"]),
        Printed("(25)", note="It defines the diameter in L_s."),
        Printed(
            "Lemma 4.2",
            ["bz.lem4.2.vc", "bz.lem4.2", "bz.lem4.2.combine", "bz.lem4.2.combine.repaired"],
        ),
        Printed("(26)", ["bz.eq26"]),
        Printed("Algorithm 4.3", ["bz.lem4.5.total"]),
        Printed("Lemma 4.4", ["bz.lem4.4.vc", "bz.lem4.4.member", "bz.lem4.4.excess"]),
        Printed("(27)", ["bz.eq27", "bz.lem4.1.vc"]),
        Printed("Lemma 4.5 and (28)", ["bz.lem4.5.vc", "bz.lem4.5"]),
        Printed(
            "(29), and the other steps of that proof",
            [
                "bz.eq29",
                "bz.lem4.5.taylor",
                "bz.lem4.5.taylor.repaired",
                "bz.lem4.5.diameter",
                "bz.lem4.5.diameter.repaired",
                "bz.lem4.5.far_point",
                "bz.lem4.5.midpoint",
                "bz.lem4.5.quadratic",
            ],
        ),
        Printed("Section 4.3", ["bz.sec4.3.sandwich", "bz.sec4.3.large_p"]),
        Printed("(30)", ["bz.eq30", "bz.lem4.4.vc"]),
        Printed("(31)", ["bz.eq31"]),
        Printed("(32)", ["bz.eq32", "bz.prop2.6.vc.members"]),
        Printed("(33)", ["bz.eq33", "bz.prop2.6.vc.members"]),
        Printed("(34)", ["bz.eq34"]),
        Printed("(35)", ["bz.eq35", "bz.thm2.1.vc", "bz.abstention_le_diameter"]),
        Printed("(36)", ["bz.eq36"]),
        Printed("(37)", ["bz.eq37", "bz.eq37.repaired"]),
        Printed(
            "Section 5.5", ["bz.prop3.10.loo", "bz.prop3.10.count", "bz.prop3.10.count.repaired"]
        ),
        Printed(
            "Appendix A, the derived classes and the algebra",
            ["bz.appA.vc", "bz.appA.root", "bz.appA.split"],
        ),
        Printed("(38)", ["bz.eq38.disagreements", "bz.eq38"]),
        Printed("(39)", ["bz.eq39", "bz.eq39.repaired"]),
        Printed("(40)", ["bz.eq40"]),
        Printed("(41)", ["bz.eq41", "bz.eq41.haussler"]),
        Printed("(42)", ["bz.eq42", "bz.eq42.signs_only", "bz.eq42.repaired"]),
        Printed("(43)", ["bz.eq43", "bz.eq43.dudley", "bz.eq43.integral", "bz.eq43.last_step"]),
        Printed("(44)", ["bz.eq44", "bz.eq44.repaired"]),
    ],
)
