"""The words for time, whole numbers, shapes and information have the values that they should."""

import math
from fractions import Fraction
from itertools import product

import pytest

from verified_rates import InvalidInput, TooLarge
from verified_rates.checking import evaluate, run_property
from verified_rates.checking.errors import NotEvaluable, Undecided, Undefined
from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Pair,
    Pr,
    Real,
    Sum,
    binary_entropy,
    binary_kl,
    binomial,
    ceiling,
    conditional_mean,
    count,
    entropy,
    exp,
    factorial,
    finite_sorts,
    floor,
    forall,
    function,
    implies,
    indicator,
    is_convex,
    is_convex_on,
    is_distribution,
    is_dominated,
    is_integer,
    is_lipschitz,
    is_martingale_difference,
    is_natural,
    is_predictable,
    is_process,
    is_subgaussian,
    kl,
    log,
    mean,
    product_before,
    rank,
    reals,
    recursion,
    size,
    sqrt,
    sum_before,
    total_variation,
    variable,
    variables,
    variance,
)
from verified_rates.logic.definitions import unfold
from verified_rates.logic.typesetting import latex, text

I, Z, D = finite_sorts("I Z D")  # noqa: E741
s, t = variables("s t", I)
z, d, S = variable("z", Z), variable("d", D), variable("S", Function(I, Z))
P, Q, f = variables("P Q f", Function(Z, Real))
g, phi = variable("g", Function(I, Real)), variable("phi", Function(Real, Real))
K, gain = variables("K gain", Function(I, S.sort, Z, Real))
x, y = reals("x y")
HALF = Fraction(1, 2)


@pytest.mark.parametrize(("sort", "sizes"), [(I, {I: 3}), (Pair(I, Bool), {I: 1}), (Bool, {})])
def test_the_shortcut_for_a_rank_is_what_its_definition_gives(sort, sizes):
    position = variable("position", sort)
    assert evaluate(forall(position, rank(position) == unfold(rank(position))), sizes)


def test_positions_compare_in_the_order_of_their_numbers():
    for a, b in product(range(3), repeat=2):
        values = [evaluate(each, {I: 3, s: a, t: b}) for each in (s < t, s <= t, s > t, s >= t)]
        assert values == [a < b, a <= b, a > b, a >= b]


def test_only_positions_of_one_sort_compare():
    for left, right in (s, z), (s, x), (variable("p", Bool), variable("q", Bool)):
        with pytest.raises(InvalidInput, match="does not apply"):
            left < right  # noqa: B015


def test_draws_compare_inside_a_mean():
    in_order = Pr({S: P}, forall([s, t], implies(s < t, S(s) <= S(t))))
    assert evaluate(in_order, {I: 3, P: [HALF, HALF]}) == HALF
    assert evaluate(E({S: P}, Sum(t, rank(S(t)))), {I: 200, P: ["1/4", "3/4"]}) == 150


def test_prefixes():
    at = {g: [2, 3, 5], t: 2}
    assert [evaluate(sum_before(s, end, g(s)), at) for end in (0, t, rank(t) + 1)] == [0, 5, 10]
    assert [evaluate(product_before(s, end, g(s)), at) for end in (0, t, 3)] == [1, 6, 30]
    with pytest.raises(InvalidInput, match="another name"):
        sum_before(t, t, g(t))


def test_a_recursion_takes_the_rounds_in_order():
    horner = recursion(x, t, start=1, update=10 * x + g(t))
    assert [evaluate(horner(k), {g: [2, 3, 5]}) for k in range(4)] == [1, 12, 123, 1235]
    assert evaluate(Sum(t, horner(rank(t))), {g: [2, 3, 5]}) == 136
    for outside in -1, HALF, 4:
        with pytest.raises(NotEvaluable, match="one of 0 to 3"):
            evaluate(horner(outside), {g: [2, 3, 5]})


def test_the_state_of_a_recursion_may_be_a_vector_or_an_element():
    tally = recursion(f, t, start=function(z, 0), update=function(z, f(z) + indicator(S(t) == z)))
    assert evaluate(tally(size(I)), {Z: 3, S: [2, 0, 2]}) == [1, 0, 2]
    latest = recursion(z, t, start=z, update=S(t))
    assert evaluate(E({S: P}, f(latest(2))), {I: 3, z: 0, P: ["1/4", "3/4"], f: [0, 4]}) == 3


def test_a_sample_takes_its_law_by_the_sort_that_is_given():
    laws = variable("laws", Function(I, Z, Real))
    ones = count(t, rank(S(t)) == 1)
    assert evaluate(Pr({S: laws}, ones == 2), {laws: [[HALF, HALF], ["2/3", "1/3"]]}) * 6 == 1

    def urn(time):
        return lambda past: [Fraction(1 + past[:time].count(side), 2 + time) for side in (0, 1)]

    # In Pólya's urn every number of ones is equally likely.
    at = {I: 4, Z: 2, K: urn}
    assert evaluate(is_process(K), at)
    assert {evaluate(Pr({S: K}, ones == j), at) for j in range(5)} == {Fraction(1, 5)}
    last = conditional_mean({S: K}, rank(S(t)), given=sum_before(s, t, rank(S(s))) == 3)
    assert evaluate(last, {**at, t: 3}) == Fraction(4, 5)
    with pytest.raises(Undefined):
        evaluate(conditional_mean({S: K}, 1, given=ones > 4), at)


def test_a_function_that_reads_the_present_is_not_predictable():
    def reading(lag):
        return lambda time: (
            lambda path: [way * (time >= lag and path[time - lag]) for way in (-1, 1)]
        )

    fair = {I: 3, Z: 2, K: lambda _: lambda _: [HALF, HALF]}
    assert evaluate(is_martingale_difference(K, gain), {**fair, gain: reading(1)})
    assert not evaluate(is_martingale_difference(K, gain), {**fair, gain: reading(0)})
    with pytest.raises(InvalidInput, match="a round and a sample"):
        is_predictable(g)


@pytest.mark.parametrize("value", [Fraction(k, 3) for k in range(-7, 8)])
def test_whole_numbers(value):
    words = floor(x), ceiling(x), is_integer(x), is_natural(x)
    whole = value.denominator == 1
    expected = [math.floor(value), math.ceil(value), whole, whole and value >= 0]
    assert [evaluate(word, {x: value}) for word in words] == expected


def test_irrational_numbers_have_floors():
    assert evaluate(floor(exp(10))) == 22026
    assert evaluate(is_natural(sqrt(2) * sqrt(8)) & ~is_integer(sqrt(2)))
    assert (
        evaluate(E({S: P}, floor(size(I) * mean(S, f) / 2)), {I: 3, P: [HALF] * 2, f: [0, 1]})
        == HALF
    )


def test_factorials_and_binomial_coefficients():
    assert evaluate(factorial(20)) == math.factorial(20)
    assert [evaluate(binomial(6, k)) for k in range(-1, 8)] == [0, 1, 6, 15, 20, 15, 6, 1, 0]
    for outside in -1, HALF:
        with pytest.raises(Undefined, match="natural"):
            evaluate(factorial(outside))
    with pytest.raises(TooLarge):
        evaluate(factorial(10**9))


def test_shapes_are_decided_for_a_function_through_points():
    zigzag = {phi: [(-1, 1), (0, 0), (1, 2), (2, 3)]}
    assert [evaluate(phi(at), zigzag) for at in (-3, HALF, 5)] == [3, 1, 6]
    assert evaluate(~is_convex(phi) & is_convex_on(phi, -9, 1) & ~is_convex_on(phi, 0, 2), zigzag)
    assert evaluate(is_lipschitz(phi, 2) & ~is_lipschitz(phi, Fraction(19, 10)), zigzag)
    with pytest.raises(NotEvaluable, match="list of points"):
        evaluate(is_convex(phi), {phi: abs})
    for bad in [(0, 0)], [(0, 0), (0, 1)], [1, 2]:
        with pytest.raises(InvalidInput, match="phi"):
            evaluate(phi(0), {phi: bad})


def test_sub_gaussian_is_decided_only_where_it_is_sure():
    rare = {P: ["9/10", "1/10"], f: [0, 1]}  # the least v is 0.182…
    assert evaluate(is_subgaussian(P, f, Fraction(1, 4)), rare)
    for too_small in Fraction(1, 20), Fraction(17, 100):
        assert not evaluate(is_subgaussian(P, f, too_small), rare)
    with pytest.raises(Undecided):
        evaluate(is_subgaussian(P, f, Fraction(1, 5)), rare)


def test_zero_masses_count_for_nothing_and_an_infinite_divergence_is_undefined():
    at = {P: [HALF, HALF, 0, 0], Q: ["1/4", "1/4", HALF, 0]}
    assert evaluate((kl(P, Q) == log(2)) & (entropy(Q) == 3 * log(2) / 2), at)
    assert evaluate(total_variation(P, Q), at) == HALF
    assert evaluate(is_dominated(P, Q) & ~is_dominated(Q, P), at)
    assert evaluate((binary_kl(1, HALF) == log(2)) & (binary_entropy(0) == 0))
    with pytest.raises(Undefined):
        evaluate(kl(Q, P), at)


WRONG = {
    "floor": ([is_natural(x)], floor(x / 2) * 2 == x),
    "convex": ([is_convex(phi)], phi(0) + phi(2) <= 2 * phi(1)),
    "lipschitz": ([is_lipschitz(phi, 1)], phi(x) <= phi(0) + x),
    "subgaussian": ([is_distribution(P), is_subgaussian(P, f, x)], 2 * variance(P, f) <= x),
    "martingale": (
        [is_process(K), is_martingale_difference(K, gain)],
        E({S: K}, Max(t, gain(t, S, S(t)))) <= 0,
    ),
    "kl": (
        [is_distribution(P), is_distribution(Q), is_dominated(P, Q), is_dominated(Q, P)],
        kl(P, Q) == kl(Q, P),
    ),
}


@pytest.mark.parametrize("name", WRONG)
def test_instances_are_generated_that_refute_a_false_claim(name):
    given, then = WRONG[name]
    assert run_property(Claim(name, given=given, then=then), control=False).counterexample


def test_typesetting():
    assert text(s < t) == "s < t"
    assert r"\lfloor" in latex(floor(x))
    assert r"\binom" in latex(binomial(x, y))
    assert r"\mathrm{KL}" in latex(kl(P, Q))
