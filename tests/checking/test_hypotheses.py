from fractions import Fraction

import pytest

from verified_rates import (
    Claim,
    Function,
    InvalidInput,
    Real,
    decide,
    define,
    exists,
    exp,
    expectation,
    finite_sorts,
    forall,
    function,
    implies,
    is_distribution,
    reals,
    term,
    variable,
    variables,
)
from verified_rates.checking.hypotheses import example_meeting

(Z,) = finite_sorts("Z")
x, y, t, a, b = reals("x y t a b")
z = variable("z", Z)
mu, f = variables("mu f", Function(Z, Real))
phi = variable("phi", Function(Real, Real))
never = (x > 1) & (x < 0)

below_squares = Claim("c", given=[forall(t, t * x <= t**2)], then=x <= 1)
moments = forall(t, expectation(mu, function(z, exp(t * f(z)))) <= exp(t**2 * x / 2))
sub_gaussian = Claim("c", given=[is_distribution(mu), x > 0, moments], then=x >= 0)
chords = forall([a, b], 2 * phi((a + b) / 2) <= phi(a) + phi(b))
convex = Claim("c", given=[chords, phi(1) > phi(0)], then=phi(2) > phi(1))


@pytest.mark.parametrize(
    ("given", "then"),
    [
        ([never], x == 5),
        ([], implies(never, x == 5)),
        ([], implies(term(False), x == 5)),
        ([x > 1], implies(x < 0, x == 5)),
        ([], implies(x > 1, implies(x < 0, x == 5))),
        ([], forall(t, implies((t > x) & (t < x), x == 5))),
        ([], forall(z, implies(f(z) > f(z), x == 5))),
        ([], ~never | (x == 5)),
        ([], implies(never, x == 5) & implies(y > y, x == 6)),
        ([], define("hidden", [x], implies(never, x == 5))(y)),
        ([forall(t, t <= x)], x == 5),
        ([exists(t, t * t < 0)], x == 5),
    ],
    ids=str,
)
def test_nothing_meets(given, then):
    assert example_meeting(Claim("c", given=given, then=then)) is None


@pytest.mark.parametrize(
    "claim",
    [
        Claim("c", then=implies(x > 7, x > 5)),
        Claim("c", then=forall(t, implies(t > x + 3, t > x))),
        Claim("c", then=implies(never, x == 5) & (x * x >= 0)),
        below_squares,
        Claim("c", given=[exp(x) == 15], then=x > 0),
    ],
    ids=lambda claim: str(claim.body),
)
def test_something_meets(claim):
    assert example_meeting(claim) is not None


@pytest.mark.parametrize(
    ("claim", "right", "wrong"),
    [
        (below_squares, {x: 0}, {x: 1}),
        (sub_gaussian, *({mu: [Fraction(1, 2)] * 2, f: [0, top], x: 1} for top in (0, 5))),
        (convex, {phi: lambda t: t**2}, {phi: lambda t: t**3}),
        (convex, {phi: function(t, t**2)}, {phi: function(t, 2 * t - t**2)}),
    ],
)
def test_the_kernel_judges_an_example_that_cannot_be_evaluated(claim, right, wrong):
    assert example_meeting(claim, right) is not None
    with pytest.raises(InvalidInput, match=r"was not proved|is false"):
        example_meeting(claim, wrong)


@pytest.mark.parametrize("premise", [never, term(False)], ids=str)
def test_decide_treats_a_premise_as_a_hypothesis(premise):
    with pytest.raises(InvalidInput, match="contradictory"):
        decide(Claim("c", then=implies(premise, x == 5)))
    assert decide(Claim("c", then=implies(x > 7, x > 5))).status == "proved"
