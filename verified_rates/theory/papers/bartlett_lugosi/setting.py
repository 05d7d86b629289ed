"""A class of functions into [0, 1], two samples, and the covering numbers of the class on them.

Z is the domain, H indexes the class F, and K indexes the centres of a cover. The samples S and T
have n points each, so together they are the paper's sample of 2n.
"""

from verified_rates.logic import (
    Bool,
    E,
    Function,
    Min,
    Pr,
    Real,
    Term,
    count,
    define,
    exists,
    expectation,
    finite_sorts,
    forall,
    function,
    implies,
    is_distribution,
    mean,
    reals,
    size,
    sqrt,
    variable,
    variables,
    where,
)
from verified_rates.theory.probability import H, S, Z, i, mu, z

(K,) = finite_sorts("K")
k = variable("k", K)
f, g, h, best = variables("f g h best", H)
T = variable("T", S.sort)
F = variable("F", Function(H, Z, Real))
points = variable("points", Function(Z, Bool))
close = variable("close", Function(H, H, Bool))
leader = variable("leader", Function(H, H))
used, centre = variable("used", Function(K, Bool)), variable("centre", Function(K, Z, Real))
phi = variable("phi", Function(Z, Real))
alpha, beta, gamma, delta, epsilon, nu, r = reals("alpha beta gamma delta epsilon nu r")

P, Pn, Pn_ghost = expectation(mu, F(f)), mean(S, F(f)), mean(T, F(f))

unit_valued = define(
    "unit_valued",
    [F],
    forall([f, z], (F(f, z) >= 0) & (F(f, z) <= 1)),
    latex=r"#1 \text{ is } [0, 1]\text{-valued}",
    doc="Every function of the class takes its values in [0, 1].",
)
drawn = define(
    "drawn",
    [S, T],
    function(z, exists(i, S(i) == z) | exists(i, T(i) == z)),
    opaque=True,
    latex=r"\{#1, #2\}",
    doc="The set of points that occur in either sample.",
)
serves = used(k) & forall(z, implies(points(z), abs(F(f, z) - centre(k, z)) < r))
is_cover = define(
    "is_cover",
    [F, points, r, used, centre],
    forall(f, exists(k, serves)),
    opaque=True,
    latex=r"\{#5(k) : #4(k)\} \text{ is a } #3\text{-cover of } #1 \text{ on } #2",
    doc="Each function is less than r from one of the used centres, at every one of the points.",
)
is_grouping = define(
    "is_grouping",
    [close, leader],
    forall([f, g], implies(leader(f) == leader(g), close(f, g))),
    latex=r"#2 \text{ groups only pairs with } #1",
    doc="Any two functions with the same leader are close.",
)
leaders = define(
    "leaders",
    [leader],
    function(h, exists(f, leader(f) == h)),
    latex=r"\operatorname{range}(#1)",
    doc="The leaders that have a group.",
)
fewest_groups = define(
    "fewest_groups",
    [close],
    Min(leader, where(is_grouping(close, leader), count(h, leaders(leader)(h)), size(H))),
    latex=r"\operatorname{groups}\left(#1\right)",
    opaque=True,
    doc="The size of the smallest partition into groups whose members are close in pairs.",
)
within = define(
    "within",
    [F, points, r],
    function([f, g], forall(z, implies(points(z), abs(F(f, z) - F(g, z)) < r))),
    latex=r"d_{\infty, #2}(#1_{\cdot}, #1_{\cdot}) < #3",
    doc="The pairs of functions that differ by less than r at every one of the points.",
)
sup_covering_number = define(
    "sup_covering_number",
    [F, points, r],
    fewest_groups(within(F, points, 2 * r)),
    opaque=True,
    latex=r"N_\infty(#1, #2, #3)",
    doc="The fewest open d∞ balls of radius r that cover the class on the points. A group of "
    "functions fits in such a ball exactly when its diameter is below 2r.",
)
absolute_gap = function(z, abs(F(f, z) - F(g, z)))
l1_covering_number = define(
    "l1_covering_number",
    [F, S, T, r],
    fewest_groups(function([f, g], (mean(S, absolute_gap) + mean(T, absolute_gap)) / 2 < 2 * r)),
    opaque=True,
    latex=r"N_1(#1, (#2, #3), #4)",
    doc="The fewest groups of d₁ diameter below 2r. It is at most the number of open d₁ balls of "
    "radius r that cover the class, and equal to it for at most three functions, and for a binary "
    "class at r = 1/(2n).",
)

bounded_class = [is_distribution(mu), unit_valued(F)]
bounded_function = forall(z, (phi(z) >= 0) & (phi(z) <= 1))
cover_size = count(k, used(k))


def mean_cover(radius: Term) -> Term:
    """E N∞(F, radius), on a sample of 2n points."""
    return E({S: mu, T: mu}, sup_covering_number(F, drawn(S, T), radius))


def ratio_exceeds(numerator: Term, radicand: Term, level: Term) -> Term:
    return (radicand > 0) & (numerator / sqrt(radicand) > level)


def chance_of(deviation: Term) -> Term:
    return Pr({S: mu}, exists(f, deviation))


GUARDED = "A ratio counts only where the number under its root is positive."

POSITIVE = "γ and ε are positive, which print leaves unsaid."
BY_GROUPS = (
    "N∞ is written as the fewest groups of diameter below twice the radius. bl.covers.least and "
    "bl.covers.attained prove that this is the paper's number, with open balls and real centres."
)
