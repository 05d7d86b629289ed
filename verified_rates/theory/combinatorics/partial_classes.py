"""A form of Sauer's lemma for functions that may give no label at a point."""

from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Term,
    count,
    define,
    exists,
    exp,
    forall,
    implies,
    log,
    size,
    variable,
)
from verified_rates.theory.combinatorics.counting import labels, points
from verified_rates.theory.combinatorics.nets import net
from verified_rates.theory.setting import H, X, f, g, x

says, bit = variable("says", Function(H, X, Bool, Bool)), variable("bit", Bool)

partly_shatters = define(
    "partly_shatters",
    [says, net, points],
    forall(labels, exists(f, net(f) & forall(x, implies(points(x), says(f, x, labels(x)))))),
    opaque=True,
    latex=r"(#1, #2) \text{ shatters } #3",
    doc="For each labelling of the set, some member gives every point its label.",
)


def shattered_sets(members: Term) -> Term:
    return count(points, partly_shatters(says, members, points))


def quasi_polynomial(sets: Term) -> Term:
    """(|X| + 1) to the power log₂ of the number of shattered sets."""
    return exp(log(size(X) + 1) / log(2) * log(sets))


conflicting_functions_are_few = Claim(
    "lib.sauer.partial",
    title="At most (|X| + 1)^{log₂ s} partial functions conflict in pairs, if they shatter s sets",
    given=[
        forall([f, x], ~(says(f, x, True) & says(f, x, False))),
        forall(
            [f, g],
            implies(
                net(f) & net(g) & (f != g), exists([x, bit], says(f, x, bit) & says(g, x, ~bit))
            ),
        ),
        exists(f, net(f)),
    ],
    then=(shattered_sets(net) >= 1) & (count(f, net(f)) <= quasi_polynomial(shattered_sets(net))),
)
