"""Covering numbers: groups of small diameter are covers, and d∞ covers are d₁ covers."""

from verified_rates.logic import (
    Claim,
    Function,
    Max,
    Min,
    count,
    define,
    exists,
    forall,
    function,
    implies,
    is_distribution,
    larger,
    mean,
    smaller,
    variable,
    where,
)
from verified_rates.theory.combinatorics.nets import packing_number
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    K,
    centre,
    close,
    cover_size,
    f,
    fewest_groups,
    g,
    h,
    is_cover,
    is_grouping,
    k,
    leader,
    leaders,
    mean_cover,
    phi,
    points,
    r,
    sup_covering_number,
    unit_valued,
    used,
)
from verified_rates.theory.probability import H, S, i, mu, z

label = variable("label", Function(H, K))
group_count = count(h, leaders(leader)(h))

# A function outside the group counts as 0 for the largest value and as 1 for the smallest.
top = Max(g, where(leader(g) == h, F(g, z), 0))
bottom = Min(g, where(leader(g) == h, F(g, z), 1))
midranges = define(
    "midranges",
    [F, leader],
    function([h, z], (top + bottom) / 2),
    doc="For each leader, the function halfway between the extremes of its group.",
)
lowered = define(
    "lowered",
    [phi, r],
    function(z, smaller(larger(phi(z) - r, 0), 1)),
    latex=r"[#1 - #2]_0^1",
    doc="The function less r, clipped to [0, 1].",
)

labels_bound_the_groups = Claim(
    "bl.covers.labels",
    title="Labels that only close functions share are at least as many as the fewest groups",
    given=[forall(f, used(label(f))), forall([f, g], implies(label(f) == label(g), close(f, g)))],
    then=fewest_groups(close) <= cover_size,
)
fewest_groups_are_attained = Claim(
    "bl.covers.groups",
    title="Some grouping has the fewest groups",
    given=[forall(f, close(f, f))],
    then=exists(leader, is_grouping(close, leader) & (group_count == fewest_groups(close))),
)
no_cover_is_smaller = Claim(
    "bl.covers.least",
    title="Every cover by open balls, with any real centres, has at least N∞ of them",
    given=[is_cover(F, points, r, used, centre)],
    then=sup_covering_number(F, points, r) <= cover_size,
)
some_cover_is_as_small = Claim(
    "bl.covers.attained",
    title="The midranges of some grouping are a cover by exactly N∞ open balls",
    given=[unit_valued(F), r > 0],
    then=exists(
        leader,
        is_cover(F, points, r, leaders(leader), midranges(F, leader))
        & (group_count == sup_covering_number(F, points, r)),
    ),
)
mean_cover_at_least_one = Claim(
    "bl.covers.positive",
    title="The mean covering number is at least 1",
    given=[is_distribution(mu), r > 0],
    then=mean_cover(r) >= 1,
)

brackets = forall(
    z,
    implies(
        points(z),
        (lowered(centre(k), r)(z) <= F(f, z)) & (F(f, z) <= lowered(centre(k), r)(z) + 2 * r),
    ),
)
lowered_cover_brackets_the_class = Claim(
    "bl.covers.brackets",
    title="Each function lies at most 2r above a lowered and clipped centre of an r-cover",
    given=[unit_valued(F), is_cover(F, points, r, used, centre)],
    then=forall(f, exists(k, used(k) & brackets)),
)

sup_cover_is_an_l1_cover = Claim(
    "bl.covers",
    title="N₁ ≤ N∞: every d∞ cover is a d₁ cover of the same radius",
    source="Bartlett–Lugosi, second remark after Theorem 1",
    given=[forall(f, exists(k, forall(i, abs(F(f, S(i)) - centre(k, S(i))) < r)))],
    then=forall(f, exists(k, mean(S, function(z, abs(F(f, z) - centre(k, z)))) < r)),
    differences=[
        FINITE,
        "The statement is about every cover, with any real centres. At a smallest d∞ cover it is "
        "the printed inequality between the two numbers.",
    ],
)
groups_are_at_least_one = Claim(
    "bl.covers.packings",
    title="The fewest groups are at least 1, and at least as many as any packing",
    given=[forall(f, close(f, f)), forall([f, g], implies(close(f, g), close(g, f)))],
    then=(fewest_groups(close) >= 1) & (packing_number(close) <= fewest_groups(close)),
)
