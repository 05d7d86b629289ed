"""Covering numbers: groups of small diameter are covers, and d∞ covers are d₁ covers."""

from verified_rates.logic import (
    Claim,
    E,
    Function,
    Max,
    Min,
    Term,
    all_of,
    count,
    define,
    exists,
    expectation,
    forall,
    function,
    implies,
    is_distribution,
    larger,
    log,
    mean,
    reals,
    smaller,
    variable,
    where,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    K,
    absolute_gap,
    centre,
    close,
    cover_size,
    drawn,
    epsilon,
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
    within,
)
from verified_rates.theory.probability import H, S, i, mu, n, z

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

b1, b2, c1, c2 = reals("b1 b2 c1 c2")
other = variable("other", mu.sort)


def _groups_under(law: Term, radius: Term) -> Term:
    return fewest_groups(function([f, g], expectation(law, absolute_gap) < 2 * radius))


def _mean_l1(law: Term, radius: Term) -> Term:
    return E({S: law}, fewest_groups(function([f, g], mean(S, absolute_gap) < 2 * radius)))


def _for_every(law: Term, condition: Term) -> Term:
    return forall(law, implies(is_distribution(law), condition))


def _for_some(law: Term, condition: Term) -> Term:
    return exists(law, is_distribution(law) & condition)


_on_sample = fewest_groups(within(F, drawn(S, S), 2 * epsilon))
_entropy = log(_groups_under(mu, c1 * epsilon))
_logs = log(n / epsilon) ** 2
_chain = all_of(
    _for_every(mu, _for_some(other, _mean_l1(mu, epsilon) <= E({S: other}, _on_sample))),
    _for_every(mu, E({S: mu}, _on_sample) <= Max(S, _on_sample)),
    _for_some(mu, log(Max(S, _on_sample)) <= b1 * _entropy * _logs),
    _for_every(
        mu,
        _for_some(other, b1 * _entropy * _logs <= b2 * log(_mean_l1(other, c2 * epsilon)) * _logs),
    ),
)
_enough_points = _for_every(mu, n >= b1 / epsilon**2 * _entropy)

covers_are_alike_in_the_worst_case = Claim(
    "bl.covers.worst_case",
    title="For the worst distribution, d₁ and d∞ covering numbers differ by logarithmic factors",
    source="Bartlett–Lugosi, second remark after Theorem 1",
    then=exists(
        [b1, b2, c1, c2],
        all_of(b1 > 0, b2 > 0, c1 > 0, c2 > 0)
        & forall(
            [F, epsilon],
            implies(all_of(unit_valued(F), epsilon > 0, epsilon < 1, _enough_points), _chain),
        ),
    ),
    differences=[
        FINITE,
        "The paper's constants are universal. A statement here cannot choose a number before the "
        "sizes of the domain, the class and the sample, so this one is weaker than print: "
        "with the sizes fixed, a large b₁ leaves only trivial classes. Quote it with the constants "
        "chosen first.",
        "Each maximum over distributions is written with quantifiers, and the condition on n, "
        "whose distribution is left open in print, is asked of every distribution.",
        "Covering numbers in d₁ and d_P are written as the fewest groups of diameter below twice "
        "the radius r, which lies between the covering numbers at 2r and at r.",
        "The radius ε is taken below 1.",
    ],
    expect="cited",
)
