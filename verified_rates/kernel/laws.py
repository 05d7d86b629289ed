"""The axioms. Each is closed, and holds for all nonempty finite sorts A and B.

There is no law of probability here: that is defined from sums and products.
"""

from types import MappingProxyType

from verified_rates.logic.notation import (
    Product,
    Sum,
    exists,
    exp,
    forall,
    function,
    implies,
    log,
    reals,
    sqrt,
    variables,
    where,
)
from verified_rates.logic.sorts import Bool, Function, Pair, Real, finite_sorts
from verified_rates.logic.terms import variable

A, B = finite_sorts("A B")
a, b = reals("a b")
x, y = variables("x y", A)
z = variable("z", B)
f, g = variables("f g", Function(A, Real))
u = variable("u", Function(A, B))
p, q = variables("p q", Pair(A, B))
table = variable("table", Function(A, B, Real))
subset = variable("subset", Function(A, Bool))
holds = variable("holds", Function(subset.sort, Bool))
reached = variable("reached", Function(Real, Bool))

_counts_up = reached(0) & forall(b, implies(reached(b), reached(b + 1)))
_grows = implies(~subset(x) & holds(subset), holds(function(y, subset(y) | (y == x))))

LAWS = MappingProxyType(
    {
        "pairs": forall([p, q], (p == q) == ((p.first == q.first) & (p.second == q.second))),
        "induction": forall(
            holds,
            implies(
                holds(function(y, False)) & forall([subset, x], _grows),
                forall(subset, holds(subset)),
            ),
        ),
        "archimedes": forall([reached, a], implies(_counts_up, exists(b, reached(b) & (b > a)))),
        "inverse": forall(a, implies(a != 0, a / a == 1)),
        "root": forall(a, implies(a >= 0, (sqrt(a) >= 0) & (sqrt(a) ** 2 == a))),
        "exp_of_sum": forall([a, b], exp(a + b) == exp(a) * exp(b)),
        "exp_above_tangent": forall(a, exp(a) >= 1 + a),
        "exp_of_log": forall(a, implies(a > 0, exp(log(a)) == a)),
        "sum_linear": forall([a, f, g], Sum(x, a * f(x) + g(x)) == a * Sum(x, f(x)) + Sum(x, g(x))),
        "sum_monotone": forall(
            [f, g], implies(forall(x, f(x) <= g(x)), Sum(x, f(x)) <= Sum(x, g(x)))
        ),
        "sum_of_one_term": forall([f, y], Sum(x, where(x == y, f(x), 0)) == f(y)),
        "fubini": forall(table, Sum([x, z], table(x, z)) == Sum([z, x], table(x, z))),
        "product_of_products": forall(
            [f, g], Product(x, f(x) * g(x)) == Product(x, f(x)) * Product(x, g(x))
        ),
        "product_of_one_factor": forall([f, y], Product(x, where(x == y, f(x), 1)) == f(y)),
        "distributivity": forall(
            table, Sum(u, Product(x, table(x, u(x)))) == Product(x, Sum(z, table(x, z)))
        ),
    }
)
