"""The classes that Appendix A derives from F, with their VC dimensions and growth functions."""

from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Pair,
    all_of,
    constant,
    define,
    function,
    variable,
)
from verified_rates.theory.combinatorics.counting import Y, points, y
from verified_rates.theory.combinatorics.shattering import growth, m, traces, vc_dimension
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import ANY_REFERENCE
from verified_rates.theory.setting import F, H, X, best, k, phi, x, z

indices = variable("fg", Pair(H, H))
place, reading = variable("place", Function(Y, X)), variable("reading", Function(Y, Bool, Bool))

disagreements = define(
    "disagreements",
    [F],
    function([indices, x], F(indices.first, x) != F(indices.second, x)),
    latex=r"#1 \oplus #1",
    doc="The class of the sets on which two functions of F disagree, indexed by pairs.",
)
new_errors = define(
    "new_errors",
    [F, phi],
    function([k, z], (F(k, z.first) != z.second) & (phi(z.first) == z.second)),
    latex=r"\mathcal{F}_1(#1, #2)",
    doc="For each function of F, the examples on which it errs and phi does not.",
)
mended_errors = define(
    "mended_errors",
    [F, phi],
    function([k, z], (F(k, z.first) == z.second) & (phi(z.first) != z.second)),
    latex=r"\mathcal{F}_2(#1, #2)",
    doc="For each function of F, the examples on which phi errs and it does not.",
)
read_off = define(
    "read_off",
    [F, place, reading],
    function([k, y], reading(y, F(k, place(y)))),
    latex=r"#3 \circ #1 \circ #2",
    doc="The class whose value at y is a fixed function of F's value at the point place(y).",
)

reading_keeps_the_dimension = Claim(
    "bz.appA.vc.read_off",
    title="Reading each value off one value of F does not raise the VC dimension",
    then=vc_dimension(read_off(F, place, reading)) <= vc_dimension(F),
)
reading_keeps_the_growth = Claim(
    "bz.appA.growth.read_off",
    title="Reading each value off one value of F does not raise the growth function",
    then=growth(read_off(F, place, reading), m) <= growth(F, m),
)
traces_of_disagreements = Claim(
    "bz.appA.growth.traces",
    title="Two labellings of a set determine where they disagree",
    then=traces(disagreements(F), points) <= traces(F, points) ** 2,
)
growth_of_derived_classes = Claim(
    "bz.appA.growth",
    title="The growth functions of the disagreement class, and of F₁ and F₂",
    then=all_of(
        growth(disagreements(F), m) <= growth(F, m) ** 2,
        growth(new_errors(F, phi), m) <= growth(F, m),
        growth(mended_errors(F, phi), m) <= growth(F, m),
    ),
)
dimension_of_derived_classes = Claim(
    "bz.appA.vc",
    title="The VC dimensions of the disagreement class, and of F₁ and F₂",
    source="Bousquet–Zhivotovskiy, Appendix A",
    then=all_of(
        vc_dimension(disagreements(F)) <= constant("C", 10) * vc_dimension(F),
        vc_dimension(new_errors(F, F(best))) <= vc_dimension(F),
        vc_dimension(mended_errors(F, F(best))) <= vc_dimension(F),
    ),
    differences=[FINITE, ANY_REFERENCE],
)
