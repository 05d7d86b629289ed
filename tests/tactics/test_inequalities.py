"""Each method of the automatic prover, on a true inequality and on a false one beside it."""

import os
import random
from fractions import Fraction

import pytest

from verified_rates import kernel
from verified_rates.checking import evaluate
from verified_rates.logic import (
    Claim,
    E,
    Function,
    Product,
    Real,
    Sum,
    entropy,
    exp,
    finite_sorts,
    forall,
    is_distribution,
    larger,
    log,
    reals,
    size,
    sqrt,
    term,
    variable,
    variables,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import substitute
from verified_rates.tactics import StepFailed, prove_claim
from verified_rates.tactics.inequalities import GaveUp, by_analysis
from verified_rates.tactics.inequalities.shapes import readable

a, b, c, x, y = reals("a b c x y")
(Z,) = finite_sorts("Z")
z = variable("z", Z)
mu, nu, f, g = variables("mu nu f g", Function(Z, Real))
LAW, e, THIRD = is_distribution(mu), exp(1), Fraction(1, 3)
POISSON = x * log(x) - x * log(y) - x + y


def mean(value):
    return E({z: mu}, value)


def norm(value):
    return sqrt(Sum(z, value**2))


def analysed(given, then):
    return by_analysis(then, [kernel.assume(each) for each in given])


# A word of the step that names the method, the hypotheses, a consequence, and a near miss.
METHODS = [
    ("normal form", [], exp(3 * x) == exp(x) ** 3, exp(3 * x) == exp(x) ** 2),
    ("normal form", [], log(72) == 3 * log(2) + 2 * log(3), log(72) == 2 * log(2) + 3 * log(3)),
    ("normal form", [], term(8) ** THIRD == 2, term(9) ** THIRD == 2),
    ("normal form", [x > 0], exp(-(y * log(2) + log(1 / x))) * 2**y == x, x**y == y**x),
    ("normal form", [x < 0, y < 0], log(x * y) == log(-x) + log(-y), sqrt(x**2) == x),
    ("normal form", [x >= 0], sqrt(8 * x**3) == 2 * x * sqrt(2 * x), sqrt(8 * x) == 2 * sqrt(x)),
    ("monotone", [x > 0, x < y], sqrt(log(1 + x)) < sqrt(log(1 + y)), log(1 / x) < log(1 / y)),
    ("logarithms", [x > 0, x < y], (x + 1) ** 33 < (y + 1) ** 55, x**33 < y**55),
    ("least where x = 0", [x > 0], log(1 + x) < x - x**2 / 2 + x**3 / 3, log(1 + x) < x - x**2 / 2),
    ("least where x = 1/exp(1)", [x > 0], x * log(x) >= -1 / e, x * log(x) > -1 / e),
    ("least where", [x > 0], x * y <= x * log(x) - x + exp(y), x * y < x * log(x) - x + exp(y)),
    ("turning points", [x <= 1], exp(x) <= 1 + x + (e - 2) * x**2, exp(x) <= 1 + x + 7 * x**2 / 10),
    ("= √(x)", [x > 0], log(x) <= sqrt(x), log(x) <= sqrt(x) / 2),
    ("= 1/x", [x > 0], 2 / (2 * x + 1) < log(1 + 1 / x), 3 / (3 * x + 1) < log(1 + 1 / x)),
    ("value of", [x > 0, y == log(x)], exp(y) + 1 / x >= 2, exp(y) + 1 / x > 2),
    ("by cases", [], log(1 + exp(x)) >= larger(0, x), log(1 + exp(x)) >= larger(1, x)),
    ("interval", [x >= 1, x <= 2], exp(x) * log(x) + 1 / x < 6, exp(x) * log(x) + 1 / x < 5),
    (
        "each order",
        [a > 0, b > 0, c > 0],
        a**7 + b**7 + c**7 >= a**4 * b**3 + b**4 * c**3 + c**4 * a**3,
        a**7 + b**7 + c**7 > a**4 * b**3 + b**4 * c**3 + c**4 * a**3,
    ),
    ("even in x", [], exp(x) + exp(-x) >= 2 + x**2, exp(x) + exp(-x) > 2 + x**2),
    ("each branch", [x >= 0], abs(exp(-x) - 1 + x) <= x**2 / 2, abs(exp(-x) - 1 + x) <= x**2 / 3),
    ("putting", [], 9**x + 4**x + 1 >= 6**x + 3**x + 2**x, 9**x + 4**x + 1 > 6**x + 3**x + 2**x),
    ("solving for c", [x > 0, y > x, POISSON <= c], y - x <= sqrt(2 * y * c), y - x <= sqrt(y * c)),
    (
        "tangent plane",
        [LAW, forall(z, f(z) > 0)],
        Sum(z, mu(z) * log(f(z))) <= log(Sum(z, mu(z) * f(z))),
        Sum(z, mu(z) * log(f(z))) < log(Sum(z, mu(z) * f(z))),
    ),
    ("tangent plane", [LAW], entropy(mu) <= log(size(Z)), entropy(mu) <= log(size(Z)) / 2),
    (
        "chord",
        [LAW, forall(z, (f(z) >= a) & (f(z) <= b))],
        mean(f(z) ** 2) - mean(f(z)) ** 2 <= (b - a) ** 2 / 4,
        mean(f(z) ** 2) - mean(f(z)) ** 2 <= (b - a) ** 2 / 5,
    ),
    ("Cauchy", [], norm(f(z) + g(z)) <= norm(f(z)) + norm(g(z)), norm(f(z) + g(z)) <= norm(f(z))),
    (
        "each point",
        [forall(z, f(z) >= 0)],
        Product(z, 1 + f(z)) <= exp(Sum(z, f(z))),
        Product(z, 1 + f(z)) <= 1 + Sum(z, f(z)),
    ),
    ("Jensen", [LAW], exp(mean(f(z))) <= mean(exp(f(z))), mean(exp(f(z))) <= exp(mean(f(z)))),
    (
        "Cauchy",
        [],
        Sum(z, abs(f(z))) ** 2 <= size(Z) * Sum(z, f(z) ** 2),
        Sum(z, abs(f(z))) ** 2 <= Sum(z, f(z) ** 2),
    ),
    (
        "each point",
        [LAW, forall(z, f(z) <= 1), mean(f(z)) == 0],
        mean(exp(f(z))) <= 1 + mean(f(z) ** 2),
        mean(exp(f(z))) <= 1 + mean(f(z) ** 2) / 2,
    ),
    (
        "each point",
        [LAW, is_distribution(nu), forall(z, (mu(z) > 0) & (nu(z) > 0))],
        Sum(z, mu(z) * log(mu(z) / nu(z))) >= 0,
        Sum(z, mu(z) * log(mu(z) / nu(z))) > 0,
    ),
]


@pytest.mark.parametrize(("word", "given", "then", "_"), METHODS, ids=[row[0] for row in METHODS])
def test_a_method_proves_and_names_itself(word, given, then, _):
    fact, notes = analysed(given, then)
    assert fact.conclusion is core(then)
    assert fact.hypotheses <= {core(each) for each in given}
    assert any(word in note.name for note in notes), notes


@pytest.mark.parametrize(("_", "given", "__", "false"), METHODS, ids=[row[0] for row in METHODS])
def test_a_near_miss_is_not_proved(_, given, __, false):
    with pytest.raises(GaveUp):
        by_analysis(false, [kernel.assume(each) for each in given], 600)


def test_a_step_of_a_script_uses_the_prover():
    def script(proof):
        proof.have(log(x) <= sqrt(x), name="the log is small")
        proof.conclude()

    record = prove_claim(Claim("my.claim", given=[x > 0, sqrt(x) <= y], then=log(x) <= y), script)
    assert "analysis" in [step.reason for step in record.steps]


def test_a_failure_says_what_was_tried_and_what_was_left():
    with pytest.raises(StepFailed) as caught:
        prove_claim(Claim("my.claim", given=[x > 0], then=x * log(x) > x - 1))
    assert "\nTried:\n" in str(caught.value)
    assert "\nLeft to show: " in str(caught.value)


def test_a_goal_that_is_false_at_a_sample_point_costs_no_search():
    with pytest.raises(GaveUp) as caught:
        analysed([x > 0], log(x) >= x)
    assert (caught.value.tried, caught.value.model[x] > 0) == ([], True)


def test_the_same_goal_gets_the_same_steps():
    first, second = (analysed([x > 0], log(x) <= x / e).notes for _ in range(2))
    assert list(map(str, first)) == list(map(str, second))


@pytest.mark.parametrize("value", [x**3 - 2 * x * y / 3, -(x**2) / (y * (1 + x)), x**y], ids=str)
def test_a_step_is_written_with_powers_and_quotients(value):
    assert str(readable(core(value))) == str(value)


def random_term(choices, depth):
    """Defined for all positive x and y."""
    if not depth:
        return choices.choice([x, y, x, term(1), term(2), term(Fraction(1, 2))])
    one, other = random_term(choices, depth - 1), random_term(choices, choices.randrange(depth))
    return choices.choice(
        [one + other, one * other, one / other, sqrt(one), exp(-one), log(1 + one), one**other]
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_INEQUALITIES", "12"))))
def test_a_random_goal_is_proved_only_if_it_evaluates_true(seed):
    """Any error but GaveUp is a fault too."""
    choices = random.Random(seed)
    left, right = random_term(choices, 2), random_term(choices, 2)
    for goal in left <= right, right < left:
        try:
            by_analysis(goal, [kernel.assume(x > 0), kernel.assume(y > 0)], 500)
        except GaveUp:
            continue
        for point in (THIRD, 3), (1, 1), (5, THIRD):
            assert evaluate(substitute(goal, dict(zip((x, y), map(term, point), strict=True))), {})
