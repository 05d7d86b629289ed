"""Haussler's bound on the packings of a VC class, and what it gives for the star hull."""

from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Real,
    Term,
    count,
    empirical,
    exp,
    finite_sorts,
    forall,
    function,
    implies,
    mean,
    reals,
    size,
    variable,
    variables,
)
from verified_rates.theory.combinatorics.shattering import shatters
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.star_hull import excess_loss
from verified_rates.theory.setting import F, H, S, X, best, distance, epsilon, f, g, z

J, K = finite_sorts("J K")
a, b = variables("a b", J)
place, chosen = variable("k", K), variable("chosen", Function(K, X))
net = variable("net", Function(H, Bool))
member, weight = variable("member", Function(J, H)), variable("beta", Function(J, Real))
most, width = reals("most width")

d = size(K) - 1


def shatters_no_tuple(functions: Term) -> Term:
    """No d + 1 points are shattered. Unlike `vc_dimension`, this is computable on 30 points."""
    index = variable("f", functions.sort.parts[0])
    restricted = function([index, place], functions(index, chosen(place)))
    return forall(chosen, ~shatters(restricted, function(place, True)))


def haussler_bound(ratio: Term) -> Term:
    return exp(1) * (d + 1) * ratio**d


def in_hull(index: Term) -> Term:
    return weight(index) * excess_loss(F, best, member(index))(z)


separation = mean(S, function(z, (in_hull(a) - in_hull(b)) ** 2))
unit_weights = forall(a, (weight(a) >= 0) & (weight(a) <= 1))

_DIFFERENCES = [
    FINITE,
    "The bound is on every set whose members are at least ε apart. A largest such set is an "
    "ε-cover, so the covering number is no larger.",
    "ε is in (0, 1]. For large ε the printed bound falls below 1.",
    "d = |K| − 1 is any bound on the VC dimension: no |K| points are shattered.",
]

haussler = Claim(
    "bz.eq41.haussler",
    title="Haussler's bound",
    source="Bousquet–Zhivotovskiy, before (41)",
    given=[
        shatters_no_tuple(F),
        epsilon > 0,
        epsilon <= 1,
        forall(
            [f, g],
            implies(net(f) & net(g) & (f != g), distance(empirical(S), F(f), F(g)) >= epsilon**2),
        ),
    ],
    then=count(f, net(f)) <= haussler_bound(2 * exp(1) / epsilon**2),
    differences=_DIFFERENCES,
)
window = (weight(a) - width <= weight(b)) & (weight(b) <= weight(a))
pigeonhole = Claim(
    "bz.eq41.windows",
    title="Few weights in each short window means few in [0, 1]",
    given=[unit_weights, width > 0, forall(a, count(b, window) <= most)],
    then=size(J) <= most * (1 + 1 / width),
)
hull_packing = Claim(
    "bz.eq41",
    title="The star hull's covering number",
    source="Bousquet–Zhivotovskiy, (41)",
    given=[
        shatters_no_tuple(F),
        epsilon > 0,
        epsilon <= 1,
        unit_weights,
        forall([a, b], implies(a != b, separation >= epsilon**2)),
    ],
    then=size(J) <= haussler_bound(8 * exp(1) / epsilon**2) * (1 + 2 / epsilon),
    differences=[*_DIFFERENCES, "2/ε takes the place of its ceiling, which only lowers the bound."],
)
