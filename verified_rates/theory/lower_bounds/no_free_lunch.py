"""No learner learns every labelling of a domain from half of its points."""

from fractions import Fraction

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Pair,
    Pr,
    exists,
    finite_sorts,
    function,
    pair,
    size,
    variable,
)
from verified_rates.theory.probability import I, i, n

(X,) = finite_sorts("X")
x, points = variable("x", X), variable("S", Function(I, X))
target = variable("target", Function(X, Bool))
learner = variable("learner", Function(Function(I, Pair(X, Bool)), X, Bool))

uniform = function(x, 1 / size(X))
errs = learner(function(i, pair(points(i), target(points(i)))), x) != target(x)
error = Pr({x: uniform}, errs)

no_free_lunch = Claim(
    "lib.no_free_lunch",
    title="No free lunch: on uniform points, any learner has mean error ≥ 1/4 on some labelling",
    source="Lower bounds library",
    differences=["The learner is deterministic."],
    given=[2 * n <= size(X)],
    then=exists(
        target,
        (E({points: uniform}, error) >= Fraction(1, 4))
        & (Pr({points: uniform}, error >= Fraction(1, 8)) >= Fraction(1, 7)),
    ),
)
