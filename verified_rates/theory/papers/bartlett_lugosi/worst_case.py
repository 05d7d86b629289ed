"""For the worst distribution, d₁ and d∞ covering numbers differ by logarithmic factors.

A cell is a position of the sample and a level, a multiple of ε/2. The levels are indexed by L.
"""

from fractions import Fraction

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Pair,
    Term,
    all_of,
    constant,
    count,
    empirical,
    exists,
    expectation,
    finite_sorts,
    function,
    implies,
    indicator,
    log,
    size,
    variable,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    absolute_gap,
    bounded_class,
    drawn,
    epsilon,
    f,
    fewest_groups,
    g,
    sup_covering_number,
    unit_valued,
)
from verified_rates.theory.probability import I, S, mu, n
from verified_rates.theory.probability.images import image_law
from verified_rates.theory.setting import floored_log

(Levels,) = finite_sorts("L")
cell = variable("cell", Pair(I, Levels))
cells = variable("cells", Function(cell.sort, Bool))
b1, c1, c2 = constant("b1", 8192), constant("c1", Fraction(1, 32)), constant("c2", Fraction(1, 128))


def close_under(law: Term, radius: Term) -> Term:
    return function([f, g], expectation(law, absolute_gap) < 2 * radius)


def groups_under(law: Term, radius: Term) -> Term:
    """N(F, d_P, radius), and N₁ for an empirical law."""
    return fewest_groups(close_under(law, radius))


sup_cover = sup_covering_number(F, drawn(S, S), epsilon)
evenly = function(cell, indicator(cells(cell)) / count(cell, cells(cell)))
on_the_cells = image_law(evenly, function(cell, S(cell.first)))
_radius = [epsilon > 0, epsilon <= 1]
_levels = [size(Levels) * epsilon >= 2, size(Levels) * epsilon <= 4]


def some_law_needs_many(factor: Term) -> Term:
    bound = factor * log(groups_under(on_the_cells, c1 * epsilon)) * floored_log(n / epsilon) ** 2
    return exists(cells, (count(cell, cells(cell)) >= 1) & (log(sup_cover) <= bound))


sup_covers_by_some_law = Claim(
    "bl.covers.worst_case.shattering",
    title="A large d∞ cover of a sample makes the d_P cover large, for some P on its points",
    given=[unit_valued(F), *_radius, *_levels],
    then=some_law_needs_many(constant("b", 110)),
)
entropy = log(groups_under(mu, c1 * epsilon))
samples_see_the_cover = Claim(
    "bl.covers.worst_case.sampling",
    title="A large enough sample has a d₁ cover nearly as large as the d_P cover",
    given=[*bounded_class, *_radius],
    then=implies(
        n >= b1 / epsilon**2 * entropy,
        entropy <= 2 * log(E({S: mu}, groups_under(empirical(S), c2 * epsilon))),
    ),
)
covers_are_alike_in_the_worst_case = Claim(
    "bl.covers.worst_case",
    title="For the worst distribution, d₁ and d∞ covering numbers differ by logarithmic factors",
    source="Bartlett–Lugosi, second remark after Theorem 1",
    given=[*bounded_class, *_radius, *_levels],
    then=all_of(
        E({S: mu}, groups_under(empirical(S), epsilon)) <= E({S: mu}, sup_cover),
        E({S: mu}, sup_cover) <= Max(S, sup_cover),
        some_law_needs_many(b1),
        samples_see_the_cover.then,
    ),
    differences=[
        FINITE,
        "These are the four links of the printed chain, for every distribution and sample, with "
        "explicit constants and b₂ = 2b₁. Taking the largest of each side gives the chain. In the "
        "third, the distribution is even on some of the sample's points, and L is any set with "
        "between 2/ε and 4/ε elements.",
        "The condition on n, whose distribution is left open in print, is needed only in the "
        "fourth link, for the distribution there.",
        "Covering numbers in d₁ and d_P are written as the fewest groups of diameter below twice "
        "the radius r, which lies between the covering numbers at 2r and at r.",
        "So for the paper's own numbers, the first link is bl.covers, and the fourth is this one "
        "at ε/2, with c₂/2 and 4b₁.",
        "ε is at most 1, and log(n/ε) is taken to be at least 1.",
    ],
)
