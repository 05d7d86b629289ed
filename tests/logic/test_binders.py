import pytest

from verified_rates import InvalidInput, decide
from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Min,
    Pair,
    Pr,
    Product,
    Real,
    Sum,
    choose,
    count,
    define,
    exists,
    finite_sorts,
    forall,
    function,
    iid,
    implies,
    is_distribution,
    mean,
    reals,
    variable,
    variables,
    variance,
    where,
)
from verified_rates.logic.sympy_conversion import from_sympy, to_sympy

A, B = finite_sorts("A B")
s, t = variables("s t", A)
b, p = variable("b", B), variable("p", Bool)
x, y = reals("x y")
w, table = variable("w", Function(A, Real)), variable("table", Function(A, B, Real))
z, S = variable("z", Pair(A, B)), variable("S", Function(B, A))
gap = define("gap", [w, s, t], w(s) - w(t))


@pytest.mark.parametrize("binder", [function, Sum, Product, Max, Min])
def test_a_lambda_gives_the_term_that_a_variable_gives(binder):
    expected = binder([s, b], table(s, b) * w(s))
    assert binder(lambda s, b: table(s, b) * w(s)) is expected
    assert binder([A, B], lambda s, b: table(s, b) * w(s)) is expected


@pytest.mark.parametrize("binder", [forall, exists, choose, count, function])
def test_a_lambda_does_not_capture(binder):
    def below(other):
        return binder(lambda s: w(s) < w(other))

    assert s in below(s).free
    assert below(s) is not binder(s, w(s) < w(s))


def test_a_helper_can_be_nested_in_itself():
    def rank(t):
        return count(lambda s: w(s) < w(t))

    assert decide(Claim("my.rank", then=forall(s, rank(s) == 0))).status == "refuted"
    assert repr(forall(lambda s: rank(s) == 0)) == "∀s∈A. Σ[s′∈A] 1[w(s′) < w(s)] = 0"


@pytest.mark.parametrize(
    ("inferred", "expected"),
    [
        (lambda: forall(lambda x: x**2 >= 0), forall(x, x**2 >= 0)),
        (
            lambda: forall(lambda x, y: implies(x < y, x < y + 1)),
            forall([x, y], implies(x < y, x < y + 1)),
        ),
        (lambda: exists(lambda s: s == t), exists(s, s == t)),
        (lambda: forall(lambda p: where(p, 1, 0) >= 0), forall(p, where(p, 1, 0) >= 0)),
        (lambda: Sum(lambda z: table(z.first, z.second)), Sum(z, table(z.first, z.second))),
        (lambda: Sum(lambda s: gap(w, s, t)), Sum(s, gap(w, s, t))),
        (lambda: forall(lambda w: w(s) > 0), forall(w, w(s) > 0)),
        (
            lambda: forall(lambda s: exists(lambda t: (s == t) & (w(s) > 0))),
            forall(s, exists(t, (s == t) & (w(s) > 0))),
        ),
        (
            lambda: forall(lambda S: exists(lambda b: table(S(b), b) > 0)),
            forall(S, exists(b, table(S(b), b) > 0)),
        ),
        (lambda: Sum(lambda s, k=2: k * w(s)), Sum(s, 2 * w(s))),
        (lambda: variance(w, lambda s: 1), variance(w, function(s, 1))),
        (lambda: E(w, lambda s: w(s) + 1), E({s: w}, w(s) + 1)),
        (lambda: Pr(iid(w, B), lambda S: S(b) == s), Pr({S: w}, S(b) == s)),
        (lambda: mean(S, lambda s: w(s) ** 2), mean(S, function(s, w(s) ** 2))),
    ],
    ids=lambda value: "" if callable(value) and not hasattr(value, "op") else str(value),
)
def test_sorts_are_inferred(inferred, expected):
    assert inferred() is expected


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda: Sum(lambda s: 1), "give the sort first"),
        (lambda: forall(lambda mu: is_distribution(mu)), "give the sort first"),
        (lambda: Sum(lambda s: w(s) + s), "does not apply"),
        (lambda: forall(lambda f: f(f)), "does not apply"),
        (lambda: count(lambda s: w(s)), "indicator takes"),
        (lambda: Sum([A, B], lambda s: 1), "cannot range"),
        (lambda: Sum(lambda s: 1, A), "the sort goes first"),
        (lambda: Sum(A, 1), "give a lambda"),
        (lambda: x + (lambda s: s), "is not a term"),
        (lambda: Sum(s), "a variable and a body"),
    ],
)
def test_a_faulty_binder_is_explained(write, message):
    with pytest.raises(InvalidInput, match=message):
        write()


def test_a_bound_variable_stays_itself_through_sympy_and_cannot_escape():
    assert function(Real, lambda x: from_sympy(to_sympy(x + y)) - y).free == {y}
    escaped = []
    forall(Real, lambda x: escaped.append(x) or x > 0)
    with pytest.raises(InvalidInput, match="outside the lambda"):
        Claim("my.claim", then=escaped[0] > x)
