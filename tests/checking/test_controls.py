from fractions import Fraction
from functools import partial

import pytest

from verified_rates import InvalidInput, checking, lookup
from verified_rates.checking import (
    LIGHT,
    NotRefuted,
    drop_hypothesis,
    evaluate,
    problem_values,
    scale_bound,
    scale_constant,
    scale_exponent,
)
from verified_rates.finite import Problem
from verified_rates.logic import Claim, constant, exp, implies, reals
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import abstaining_fast_rate
from verified_rates.theory.setting import I, delta, p

run_property = partial(checking.run_property, steps=LIGHT)
a, b = reals("a b")
K = constant("K", 3)
loose = Claim("loose", given=[a >= 0, a <= 1], then=a * a <= K * a)


def test_the_mildest_scaling_that_a_case_refutes_is_chosen():
    control = run_property(loose).control
    assert control.description.endswith("multiplied by 1/4")
    assert evaluate(a * a > K * a / 4, control.witness)


def test_a_constant_is_scaled_when_that_is_milder():
    steep = Claim("steep", given=[a >= 0, a <= 1], then=exp(29 * a) <= exp(10 * K * a) + 9)
    assert run_property(steep, values={a: 1}).control.description == "K = 27/10 in place of 3"


def test_a_hypothesis_is_dropped_when_no_scaling_is_refuted():
    control = run_property(Claim("sign", given=[a > 0], then=a**3 > 0)).control
    assert control.description == f"without the hypothesis {a > 0}"
    assert evaluate(a <= 0, control.witness)


def test_a_comparison_is_changed_as_a_last_resort():
    assert run_property(Claim("square", then=a**2 >= 0)).control.witness.values == {"a": 0}
    assert "in place of" in run_property(Claim("zero", then=a - a == 0)).control.description


def test_an_edit_that_is_only_undefined_is_not_refuted():
    claim = Claim("trivial", given=[a > 0], then=implies(1 / a > 0, True))
    assert run_property(claim).control is None


def test_an_explicit_edit_is_refuted_by_the_cases_or_by_new_ones():
    assert run_property(loose, control=scale_bound("1/5")).control
    assert run_property(loose, control=drop_hypothesis(a <= 1)).control.witness.values["a"] > 3


@pytest.mark.parametrize(
    "edit", [scale_bound("1/2"), scale_constant("K", "1/4", witness={a: Fraction(1, 2)})]
)
def test_an_explicit_edit_that_survives_is_an_error(edit):
    with pytest.raises(NotRefuted):
        run_property(loose, control=edit)


@pytest.mark.parametrize(
    ("edit", "message"),
    [(scale_constant("C", 2), "no constant C; it has K"), (drop_hypothesis(b > 0), "not one of")],
)
def test_an_edit_that_does_not_fit_is_named(edit, message):
    with pytest.raises(InvalidInput, match=message):
        run_property(loose, control=edit)


def test_theorem_2_1_fails_with_a_sixteenth_of_its_constant():
    problem = Problem(["1/2", "1/2"], ["7/10", 0], [[0, 0], [1, 0]])
    witness = {**problem_values(problem), I: 141, p: "3/20", delta: "1/10"}
    edit = scale_constant("C", "1/16", witness=witness)
    control = run_property(abstaining_fast_rate, cases=0, control=edit).control
    assert control.to_json()["description"] == "C = 1/10 in place of 8/5"


def test_an_exponent_can_be_steepened():
    hoeffding = lookup("lib.hoeffding")
    control = run_property(hoeffding, control=scale_exponent(3), cases=10, steps=0).control
    assert control.description == "each exponent in the bound multiplied by 3"
    with pytest.raises(InvalidInput, match="no bound with an exponent"):
        scale_exponent(3).apply(lookup("lib.markov"))


def test_half_the_cases_of_a_main_theorem_are_informative():
    result = run_property(abstaining_fast_rate, control=False)
    assert 2 * result.informative >= result.cases >= 50
