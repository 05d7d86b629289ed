"""The contraction lemma and Dudley's chaining bound, for finitely many vectors with n coordinates.

Averages are not divided by n, and distances are Euclidean.
"""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Real,
    Sum,
    Term,
    count,
    define,
    exists,
    finite_sorts,
    forall,
    function,
    implies,
    is_lipschitz,
    log,
    rank,
    reals,
    size,
    sqrt,
    variable,
    variables,
)
from verified_rates.theory.complexity.rademacher import vectors
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum, weight
from verified_rates.theory.probability import H, I, i, k, n

C, J = finite_sorts("C J")
c, root = variables("c root", C)
j, finer = variables("j finer", J)
rival, images = variable("rival", H), variable("images", vectors.sort)
phi = variable("phi", Function(I, Real, Real))
points, net = variable("points", Function(C, I, Real)), variable("net", Function(J, C, Bool))
N, other = variable("N", Function(J, Real)), variable("other", weight.sort)
L, r = reals("L r")

rademacher = define(
    "rademacher",
    [vectors],
    E({sigma: fair}, Max(k, signed_sum(sigma, vectors(k)))),
    latex=r"\mathfrak{R}(#1)",
    doc="The mean, over random signs, of the largest signed sum of one of the vectors.",
)
squared_distance = define(
    "squared_distance",
    [weight, other],
    Sum(i, (weight(i) - other(i)) ** 2),
    latex=r"\|#1 - #2\|^2",
    doc="The square of the Euclidean distance.",
)


def scale(halvings: Term) -> Term:
    return r / 2**halvings


closer_vectors = Claim(
    "lib.contraction.vectors",
    title="Vectors that are closer in every coordinate have no larger a Rademacher average",
    given=[
        forall(
            [k, rival, i], images(k, i) - images(rival, i) <= abs(vectors(k, i) - vectors(rival, i))
        )
    ],
    then=rademacher(images) <= rademacher(vectors),
)
contraction = Claim(
    "lib.contraction",
    title="The contraction lemma: L-Lipschitz maps of the coordinates cost at most a factor L",
    source="Complexity library",
    differences=["The supremum is of signed sums, and not of their absolute values."],
    given=[forall(i, is_lipschitz(phi(i), L))],
    then=rademacher(function([k, i], phi(i, vectors(k, i)))) <= L * rademacher(vectors),
)
dudley = Claim(
    "lib.dudley",
    title="Dudley's chaining bound, as a sum over the scales r/2, r/4, …, r/2^{|J|}",
    source="Complexity library",
    differences=[
        "N(j) bounds the size of a cover at the scale j, as covering numbers do. Its centres are "
        "any of the `points`, which need not be among the vectors."
    ],
    given=[
        r > 0,
        forall(k, squared_distance(vectors(k), points(root)) <= r**2),
        forall(
            [j, k],
            exists(
                c, net(j, c) & (squared_distance(vectors(k), points(c)) <= scale(rank(j) + 1) ** 2)
            ),
        ),
        forall(j, (count(c, net(j, c)) <= N(j)) & (N(j) >= 1)),
        forall([j, finer], implies(j <= finer, N(j) <= N(finer))),
    ],
    then=rademacher(vectors)
    <= sqrt(n) * scale(size(J)) + 6 * Sum(j, scale(rank(j) + 1) * sqrt(log(N(j)))),
)
