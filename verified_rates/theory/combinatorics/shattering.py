"""Shattering, the VC dimension, the growth function, and the Sauer–Shelah lemma.

A class is a function F: H → X → Bool on any finite sort X, and a subset of X is a predicate.
"""

from verified_rates.logic import (
    Claim,
    Max,
    count,
    define,
    exists,
    exp,
    forall,
    function,
    implies,
    log,
    reals,
    where,
)
from verified_rates.theory.combinatorics.counting import cardinality, is_subset, labels, points
from verified_rates.theory.setting import F, k, x

d, m = reals("d m")

shatters = define(
    "shatters",
    [F, points],
    forall(labels, exists(k, forall(x, implies(points(x), F(k)(x) == labels(x))))),
    opaque=True,
    latex=r"#1 \text{ shatters } #2",
    doc="The class gives the set every labelling.",
)
vc_dimension = define(
    "vc_dimension",
    [F],
    Max(points, where(shatters(F, points), cardinality(points), 0)),
    opaque=True,
    latex=r"\operatorname{VC}(#1)",
    doc="The size of the largest set that the class shatters.",
)
traces = define(
    "traces",
    [F, points],
    count(labels, exists(k, labels == function(x, points(x) & F(k)(x)))),
    opaque=True,
    latex=r"\operatorname{traces}(#1, #2)",
    doc="The number of labellings that the class gives the set.",
)
growth = define(
    "growth",
    [F, m],
    Max(points, where(cardinality(points) <= m, traces(F, points), 0)),
    opaque=True,
    latex=r"\mathcal{S}_{#1}(#2)",
    doc="The growth function: the most labellings that the class gives a set of at most m points.",
)

shattered_sets_have_every_trace = Claim(
    "lib.sauer.shattered",
    title="A shattered set of m points has 2ᵐ labellings",
    given=[shatters(F, points)],
    then=exp(cardinality(points) * log(2)) <= traces(F, points),
)
pajor = Claim(
    "lib.sauer.pajor",
    title="A set has at least as many shattered subsets as labellings",
    then=traces(F, points) <= count(labels, is_subset(labels, points) & shatters(F, labels)),
)
sauer = Claim(
    "lib.sauer",
    title="The Sauer–Shelah lemma",
    source="Combinatorics library",
    then=traces(F, points)
    <= count(labels, is_subset(labels, points) & (cardinality(labels) <= vc_dimension(F))),
    differences=[
        "The sum of binomial coefficients is written as the number of small subsets.",
        "The (en/d)ᵈ form is the claim lib.sauer.growth.",
    ],
)
growth_is_polynomial = Claim(
    "lib.sauer.growth",
    title="The growth function is at most (em/d)ᵈ",
    source="Combinatorics library",
    given=[vc_dimension(F) <= d, d > 0, d <= m],
    then=growth(F, m) <= exp(d * (1 + log(m / d))),
    differences=["d is any positive bound on the VC dimension, and d and m need not be whole."],
)
growth_is_at_least_one = Claim(
    "lib.growth.positive",
    title="The growth function is at least 1",
    given=[m >= 0],
    then=growth(F, m) >= 1,
)
