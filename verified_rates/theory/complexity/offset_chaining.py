"""Chaining in one exponential moment, with each pair of vectors charged for its distance.

One tilt t gives both the slow rate √(d/n) and the localised rates, with no peeling.
"""

from verified_rates.logic import (
    Claim,
    E,
    Max,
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
    reals,
)
from verified_rates.theory.combinatorics.nets import j, net
from verified_rates.theory.complexity.rademacher import vectors
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.probability import i, k, t
from verified_rates.theory.setting import floored_log

d, R = reals("d R")


def squared_distance(rows: Term, first: Term, second: Term) -> Term:
    return Sum(i, (rows(first, i) - rows(second, i)) ** 2)


_members = count(k, net(k))
has_dimension = define(
    "has_dimension",
    [vectors, d, R],
    forall(
        net,
        implies(
            _members >= 2,
            exists(
                [k, j],
                net(k)
                & net(j)
                & (k != j)
                & (squared_distance(vectors, k, j) <= R * exp(-log(_members) / d)),
            ),
        ),
    ),
    opaque=True,
    latex=r"#1 \text{ packs like dimension } #2 \text{ at scale } #3",
    doc="Among any N ≥ 2 of the vectors, some two have a squared distance of at most R/N^(1/d).",
)
largest_offset = define(
    "largest_offset",
    [vectors, t, sigma],
    Max(
        k,
        Max(
            j,
            t * signed_sum(sigma, function(i, vectors(k, i) - vectors(j, i)))
            - 2 * t**2 * squared_distance(vectors, k, j),
        ),
    ),
    opaque=True,
    latex=r"\operatorname{offset}_{#2}(#1, #3)",
    doc="The largest value of t⟨σ, u − v⟩ − 2t²‖u − v‖² over two of the vectors.",
)


def entropy(dimension: Term, scale: Term, tilt: Term) -> Term:
    return dimension * (9 + 2 * floored_log(16 * scale * tilt**2 / dimension))


offset_is_largest = Claim(
    "lib.offset_chaining.offset",
    title="No pair of vectors has a larger offset than the largest",
    then=t * signed_sum(sigma, function(i, vectors(k, i) - vectors(j, i)))
    - 2 * t**2 * squared_distance(vectors, k, j)
    <= largest_offset(vectors, t, sigma),
)
offset_chaining = Claim(
    "lib.offset_chaining",
    title="The exponential moment of the largest offset, from the packings of the vectors",
    source="Complexity library",
    given=[d >= 1, R > 0, t > 0, has_dimension(vectors, d, R)],
    then=E({sigma: fair}, exp(largest_offset(vectors, t, sigma))) <= exp(entropy(d, R, t)),
)
