"""The two steps that carry a result from finite classes and domains to others."""

from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Term,
    all_of,
    exists,
    finite_sorts,
    forall,
    function,
    implies,
    is_distribution,
    pair,
    variable,
    variables,
)
from verified_rates.theory.combinatorics.counting import Y, y
from verified_rates.theory.combinatorics.shattering import vc_dimension
from verified_rates.theory.probability.images import image_law, mapped
from verified_rates.theory.setting import (
    F,
    H,
    S,
    T,
    U,
    X,
    alpha,
    chow_risk,
    diameter,
    distance,
    f,
    g,
    h,
    k,
    lq_risk,
    midpoint,
    mu,
    p,
    q,
    risk,
    x,
    z,
)
from verified_rates.theory.specifications import (
    abstaining_spec,
    aggregation_spec,
    c,
    is_erm,
    split_free_spec,
    vote,
    voting_spec,
)

(J,) = finite_sorts("J")
inside = variable("inside", Function(J, H))
own_f, own_g = variables("f g", J)
subclass = function(own_f, F(inside(own_f)))


def specifications(
    functions: Term, first: Term, second: Term, erm: Term, other: Term
) -> list[Term]:
    """What ERM and the three midpoint learners permit, on these two halves."""
    return [
        is_erm(functions, first, erm),
        abstaining_spec(functions, first, second, p, c, alpha, erm, other),
        aggregation_spec(functions, first, second, q, c, alpha, erm, other),
        split_free_spec(functions, first, p, erm, other),
    ]


def _with_voting(functions: Term, erm: Term, other: Term) -> list[Term]:
    return [
        *specifications(functions, S, T, erm, other),
        voting_spec(functions, S, T, U, h, c, alpha, erm, other, vote),
    ]


subclasses_permit_the_same = Claim(
    "extra.subclass",
    title="An output that is permitted for a class is permitted for each subclass that holds it",
    source="Beyond the papers",
    given=[q > 0],
    then=all_of(
        *map(
            implies,
            _with_voting(F, inside(own_g), inside(own_f)),
            _with_voting(subclass, own_g, own_f),
        ),
        vc_dimension(subclass) <= vc_dimension(F),
        diameter(subclass) <= diameter(F),
    ),
    differences=["It covers ERM, Algorithms 2.3, 3.3 and 4.3, and the split-free learner."],
)

cell, G = variable("cell", Function(X, Y)), variable("G", Function(H, Y, Bool))
unmerged, merge = function([k, x], G(k, cell(x))), function(z, pair(cell(z.first), z.second))


def measures(law: Term, functions: Term) -> list[Term]:
    between = midpoint(functions(f), functions(g))
    return [
        risk(law, functions(f)),
        distance(law, functions(f), functions(g)),
        chow_risk(law, p, between),
        lq_risk(law, q, between),
    ]


merging_changes_nothing = Claim(
    "extra.merging",
    title="Merging points that no function tells apart keeps risks, distances and specifications",
    source="Beyond the papers",
    given=[is_distribution(mu), forall(y, exists(x, cell(x) == y)), q > 0],
    then=all_of(
        *(
            a == b
            for a, b in zip(measures(image_law(mu, merge), G), measures(mu, unmerged), strict=True)
        ),
        *(
            a == b
            for a, b in zip(
                specifications(G, mapped(merge, S), mapped(merge, T), g, f),
                specifications(unmerged, S, T, g, f),
                strict=True,
            )
        ),
        vc_dimension(G) == vc_dimension(unmerged),
    ),
    differences=[
        "G is the class on the cells. By lib.image_sample, the merged sample is a sample of the "
        "merged law.",
        "It covers ERM, Algorithms 2.3 and 4.3, and the split-free learner. Merging can lower the "
        "margin and the diameter, so it does not cover Algorithm 3.3.",
    ],
)
