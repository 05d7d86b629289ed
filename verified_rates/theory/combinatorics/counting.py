"""Counting the points and the subsets of a finite set. A subset is a predicate."""

from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Pair,
    Pr,
    Product,
    Real,
    Sum,
    Term,
    count,
    define,
    exists,
    exp,
    finite_sorts,
    forall,
    implies,
    is_distribution,
    log,
    reals,
    size,
    variable,
    variables,
    where,
)
from verified_rates.theory.setting import Classifier, I, X, i, x

(Y,) = finite_sorts("Y")
points, labels, room = variables("A B room", Classifier)
targets = variable("targets", Function(Y, Bool))
other, y, couple = variable("x′", X), variable("y", Y), variable("couple", Pair(X, Y))
u = variable("u", Function(X, Y))
c, t = reals("c t")

cardinality = define(
    "cardinality",
    [points],
    count(x, points(x)),
    latex=r"|#1|",
    doc="The number of points in the set.",
)
is_subset = define(
    "is_subset",
    [labels, points],
    forall(x, implies(labels(x), points(x))),
    latex=r"#1 \subseteq #2",
    doc="Every point of the first set is in the second.",
)
subsets = define(
    "subsets",
    [points],
    count(labels, is_subset(labels, points)),
    latex=r"|2^{#1}|",
    doc="The number of subsets of the set.",
)

image_is_no_larger = Claim(
    "lib.count.image",
    title="A set is at least as large as its image",
    given=[forall(y, implies(targets(y), exists(x, points(x) & (u(x) == y))))],
    then=cardinality(targets) <= cardinality(points),
)
injection_bounds_count = Claim(
    "lib.count.injection",
    title="A set is no larger than one that it maps into one to one",
    given=[
        forall(x, implies(points(x), targets(u(x)))),
        forall([x, other], implies(points(x) & points(other) & (u(x) == u(other)), x == other)),
    ],
    then=cardinality(points) <= cardinality(targets),
)
pairs_multiply = Claim(
    "lib.count.pairs",
    title="The size of a product of two sets",
    then=count(couple, points(couple.first) & targets(couple.second))
    == cardinality(points) * cardinality(targets),
)
subset_of_any_size = Claim(
    "lib.count.subset_of_any_size",
    title="A set has a subset of each smaller size",
    given=[cardinality(points) <= cardinality(room)],
    then=exists(labels, is_subset(labels, room) & (cardinality(labels) == cardinality(points))),
)
equal_factors = Claim(
    "lib.count.power",
    title="A product of equal factors is a power",
    given=[c >= 0],
    then=Product(x, where(points(x), c, 1)) == c ** cardinality(points),
)
binomial_theorem = Claim(
    "lib.count.binomial",
    title="The binomial theorem, as a sum over subsets",
    then=Sum(labels, where(is_subset(labels, points), exp(t * cardinality(labels)), 0))
    == exp(cardinality(points) * log(1 + exp(t))),
)
number_of_subsets = Claim(
    "lib.count.subsets",
    title="A set of m points has 2ᵐ subsets",
    then=subsets(points) == exp(cardinality(points) * log(2)),
)

nu, draws = variable("nu", Function(X, Real)), variable("S", Function(I, X))
allowed = variable("allowed", Function(I, X, Bool))
independent_events = Claim(
    "lib.independent_events",
    title="The chances of conditions on separate draws multiply",
    given=[is_distribution(nu)],
    then=Pr({draws: nu}, forall(i, allowed(i, draws(i)))) == Product(i, Pr({x: nu}, allowed(i, x))),
)

embedding = variable("embedding", Function(Y, X))


def lists_distinct_points(listing: Term, among: Term) -> Term:
    first, second = variables("a b", listing.sort.parts[0])
    one_to_one = forall(
        [first, second], implies(listing(first) == listing(second), first == second)
    )
    return one_to_one & forall(first, among(listing(first)))


large_sets_have_room = Claim(
    "lib.count.embedding",
    title="A set with more than m − 1 points holds m distinct ones",
    given=[cardinality(points) > size(Y) - 1],
    then=exists(embedding, lists_distinct_points(embedding, points)),
)
