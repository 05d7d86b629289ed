"""Haussler's bound on the packings of a VC class, from the edges of the one-inclusion graph."""

from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Real,
    Sum,
    Term,
    count,
    define,
    exists,
    exp,
    forall,
    function,
    implies,
    log,
    size,
    smaller,
    variable,
)
from verified_rates.theory.combinatorics.counting import cardinality, labels, other, points
from verified_rates.theory.combinatorics.shattering import d, vc_dimension
from verified_rates.theory.setting import Classifier, F, H, X, epsilon, f, g, hamming, phi, x

weight = variable("w", Function(Classifier, Real))
net = variable("net", Function(H, Bool))

flip = define(
    "flip",
    [phi, x],
    function(other, phi(other) != (other == x)),
    latex=r"#1^{\oplus #2}",
    doc="The labelling with the other label at the point x.",
)
support_shatters = define(
    "support_shatters",
    [weight, points],
    forall(
        labels, exists(phi, (weight(phi) > 0) & forall(x, implies(points(x), phi(x) == labels(x))))
    ),
    opaque=True,
    latex=r"\{#1 > 0\} \text{ shatters } #2",
    doc="The labellings of positive weight give the set every labelling.",
)


def edges_along(weights: Term, point: Term) -> Term:
    """Twice the weight of the cube's edges in one direction. An edge weighs as its lighter end."""
    return Sum(phi, smaller(weights(phi), weights(flip(phi, point))))


def packing_bound(dimension: Term, ratio: Term) -> Term:
    return exp(1) * (dimension + 1) * ratio**dimension


few_edges = Claim(
    "lib.haussler.edges",
    title="The one-inclusion graph has at most d edges for each vertex, with any weights",
    given=[
        forall(phi, weight(phi) >= 0),
        forall(points, implies(support_shatters(weight, points), cardinality(points) <= d)),
    ],
    then=Sum(x, edges_along(weight, x)) <= 2 * d * Sum(phi, weight(phi)),
)
haussler = Claim(
    "lib.haussler",
    title="Haussler's packing bound: at most e(d + 1)(2e/ε)ᵈ functions differ on a share ε",
    source="Combinatorics library",
    given=[
        vc_dimension(F) <= d,
        epsilon > 0,
        epsilon <= 1,
        forall(
            [f, g], implies(net(f) & net(g) & (f != g), hamming(F(f), F(g)) >= epsilon * size(X))
        ),
    ],
    then=count(f, net(f)) <= packing_bound(d, 2 * exp(1) / epsilon),
    differences=["The points weigh the same. They may repeat, which gives any rational weights."],
)
haussler_as_a_power = Claim(
    "lib.haussler.power",
    title="Haussler's bound as one power: (41/ε)ᵈ",
    given=[*haussler.given, d >= 1],
    then=count(f, net(f)) <= exp(d * log(41 / epsilon)),
)
