"""The combinatorial diameter, against abstentions and against the VC dimension."""

from verified_rates.logic import Claim, all_of, count, exists, forall, implies, size
from verified_rates.theory.combinatorics.counting import cardinality, labels, points
from verified_rates.theory.combinatorics.shattering import d, vc_dimension
from verified_rates.theory.differences import FINITE
from verified_rates.theory.setting import HALF, F, X, diameter, f, g, hamming, k, midpoint, x

disagreements_le_diameter = Claim(
    "bz.def3.1.bound",
    title="Two functions of the class disagree on at most D points",
    then=hamming(F(f), F(g)) <= diameter(F),
)
abstention_count_le_diameter = Claim(
    "bz.abstention_le_diameter",
    title="Algorithm 2.3 abstains on at most D points",
    source="Bousquet–Zhivotovskiy, Section 5.3",
    then=count(x, midpoint(F(f), F(g))(x) == HALF) <= diameter(F),
    differences=[FINITE, "It is stated for every midpoint of the class, and so for every output."],
)
vc_dimension_le_diameter = Claim(
    "bz.vc_le_diameter",
    title="The VC dimension is at most the diameter",
    source="Bousquet–Zhivotovskiy, after Definition 3.1",
    then=vc_dimension(F) <= diameter(F),
    differences=[FINITE],
)

has_at_most_d_ones = all_of(
    forall(k, cardinality(F(k)) <= d),
    forall(points, implies(cardinality(points) <= d, exists(k, F(k) == points))),
)
at_most_d_ones = Claim(
    "bz.ex3.9",
    title="The functions with at most d ones have VC dimension d and diameter 2d",
    source="Bousquet–Zhivotovskiy, Example 3.9",
    given=[d == cardinality(labels), has_at_most_d_ones],
    then=(vc_dimension(F) == d) & implies(size(X) >= 2 * d, diameter(F) == 2 * d),
    differences=[
        FINITE,
        "d is the size of some set of points, which says that it is whole and at most |X|.",
        "d may be 0 or 1.",
        "The rate (18) is not part of this claim.",
    ],
)
