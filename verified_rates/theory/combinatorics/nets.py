"""Packings under any notion of closeness. A largest one is a net: everything is close to it."""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Real,
    Term,
    all_of,
    count,
    define,
    exists,
    expectation,
    forall,
    implies,
    is_distribution,
    reals,
    variable,
    variables,
    where,
)
from verified_rates.theory.probability import H, Z, k, mu, z

j = variable("j", H)
close, net = variable("close", Function(H, H, Bool)), variable("net", Function(H, Bool))
value, envelope = variables("value envelope", Function(H, Z, Real))
(c,) = reals("c")

is_packing = define(
    "is_packing",
    [close, net],
    forall([j, k], implies(net(j) & net(k) & close(j, k), j == k)),
    latex=r"#2 \text{ has no pair with } #1",
    doc="No two members of the set are close.",
)
packing_number = define(
    "packing_number",
    [close],
    Max(net, where(is_packing(close, net), count(k, net(k)), 0)),
    opaque=True,
    latex=r"\mathcal{M}(#1)",
    doc="The size of the largest set with no two close members.",
)
_is_closeness = [forall(k, close(k, k)), forall([j, k], implies(close(j, k), close(k, j)))]


def is_largest_packing(relation: Term, members: Term) -> Term:
    own, near = variables("k j", members.sort.parts[0])
    return all_of(
        is_packing(relation, members),
        count(own, members(own)) == packing_number(relation),
        forall(own, exists(near, members(near) & relation(own, near))),
    )


largest_packing_is_a_net = Claim(
    "lib.packing.net",
    title="Everything is close to some member of a largest packing",
    given=_is_closeness,
    then=exists(net, is_largest_packing(close, net)),
)
union_over_a_net = Claim(
    "lib.packing.union_bound",
    title="The mean of a maximum, from bounds that hold near each member of a net",
    given=[
        is_distribution(mu),
        *_is_closeness,
        forall([k, j, z], implies(close(k, j), value(k, z) <= envelope(j, z))),
        forall([j, z], envelope(j, z) >= 0),
        forall(j, expectation(mu, envelope(j)) <= c),
    ],
    then=E({z: mu}, Max(k, value(k, z))) <= c * packing_number(close),
)

weight = variable("weight", Function(H, Real))
most, width = reals("most width")


def in_window(weights: Term, top: Term, other: Term, length: Term) -> Term:
    return (weights(top) - length <= weights(other)) & (weights(other) <= weights(top))


few_in_each_window = Claim(
    "lib.packing.windows",
    title="Few weights in each short window means few in [0, 1]",
    given=[
        forall(k, (weight(k) >= 0) & (weight(k) <= 1)),
        width > 0,
        forall(k, count(j, net(j) & in_window(weight, k, j, width)) <= most),
    ],
    then=count(k, net(k)) <= most * (1 + 1 / width),
)
