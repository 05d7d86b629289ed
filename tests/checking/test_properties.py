import json
import re
from fractions import Fraction
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verified_rates.checking import (
    Instance,
    NotRefuted,
    Undefined,
    confirm_witness,
    example_of,
    problem_values,
    run_property,
)
from verified_rates.checking.cases import Case
from verified_rates.errors import InvalidInput
from verified_rates.finite import Problem
from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    exp,
    forall,
    implies,
    is_distribution,
    larger,
    mean,
    reals,
    sqrt,
    variable,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import abstaining_fast_rate
from verified_rates.theory.setting import (
    Example,
    I,
    S,
    alpha_squared,
    delta,
    mu,
    p,
    phi,
    rho,
    risk,
    x,
    z,
)

a, b, c = reals("a b c")
gain = variable("gain", Function(Example, Real))
premises = [a >= 0, b >= 0, c >= 0, a <= b * sqrt(a) + c]
root_bound = Claim("root", given=premises, then=a <= b**2 + b * sqrt(c) + c)
too_strong = Claim("too_strong", given=premises, then=a <= b**2 + c)


def test_a_true_claim_holds_and_is_seen_to_be_tight():
    result = run_property(root_bound, steps=100_000)
    assert result.counterexample is None
    assert result.informative == result.cases > 40
    assert 0.99 < result.tightest.ratio <= 1


def test_results_are_plain_json_and_depend_on_the_seed_alone():
    first, again, other = (
        run_property(root_bound, seed=seed, steps=50_000).to_json() for seed in (0, 0, 1)
    )
    assert json.loads(json.dumps(first)) == again != other


def test_a_counterexample_is_shrunk_and_can_be_pasted():
    claim = Claim("small_risk", given=[is_distribution(mu)], then=risk(mu, phi) < 1)
    result = run_property(claim)
    assert result.counterexample.sizes == {"X": 1}
    assert "the left side is 1 and the right side is 1" in result.failure
    assert confirm_witness(claim, eval(repr(result.counterexample), {"Instance": Instance}))


def test_an_undefined_conclusion_is_an_error():
    with pytest.raises(Undefined, match=r"quotient: .* where a is 0, on Instance"):
        run_property(Claim("quotient", given=[a >= 0], then=1 / a > 0))


def test_contradictory_hypotheses_give_no_cases():
    claim = Claim("empty", given=[a > 1, a < 0], then=False)
    assert (run_property(claim).cases, example_of(claim)) == (0, None)
    assert Case(root_bound, example_of(root_bound)).unmet() is None


def test_a_users_strategy_cannot_add_cases_outside_the_hypotheses():
    claim = Claim("positive", given=[a > 0], then=a**3 > 0)
    result = run_property(claim, values={a: st.integers(-3, 3)})
    assert (result.cases, result.counterexample) == (3, None)


def test_undecided_cases_are_skipped_and_not_counted():
    cube_root = (2 + sqrt(5)) ** Fraction(1, 3)
    claim = Claim("tie", given=[a >= 0], then=cube_root <= (1 + sqrt(5)) / 2 + a)
    result = run_property(claim, values={a: st.integers(0, 2)}, control=False)
    assert (result.cases, result.skipped) == (2, 1)


def test_thorough_runs_many_more_cases():
    assert run_property(root_bound, cases=10, steps=0, thorough=True).cases >= 80


def test_pinned_examples_are_evaluated_and_must_meet_the_hypotheses():
    broken = {a: 4, b: 1, c: 2}
    assert run_property(too_strong, examples=[broken], cases=0).counterexample.values["a"] == 4
    with pytest.raises(InvalidInput, match="is false on"):
        run_property(root_bound, examples=[{a: 4, b: 0, c: 0}])
    with pytest.raises(InvalidInput, match="is false on"):
        example_of(root_bound, {a: 4, b: 0, c: 0})


COIN = {I: 4, mu: ["1/2", "1/2"], gain: [0, 1], rho: [1]}


@pytest.mark.parametrize(
    ("conclusion", "informative"),
    [
        (Pr({S: mu}, mean(S, gain) > Fraction(3, 4)) <= Fraction(1, 2), True),
        (Pr({S: mu}, mean(S, gain) > Fraction(3, 4)) <= 1, False),
        (Pr({S: mu}, mean(S, gain) >= 1) <= Fraction(1, 2), True),
        (Pr({S: mu}, mean(S, gain) > 1) <= Fraction(1, 2), False),
        (Pr({S: mu}, mean(S, gain) <= 1) >= Fraction(1, 2), False),
        (Pr({S: mu}, mean(S, gain) <= Fraction(3, 4)) >= Fraction(1, 2), True),
        (Pr({S: mu}, mean(S, gain) <= Fraction(3, 4)) >= 0, False),
        (Pr({S: mu}, abs(mean(S, gain) - E({z: mu}, gain(z))) > 2) <= 0, False),
        (Pr({S: mu}, mean(S, gain) / sqrt(E({z: mu}, gain(z))) > 2) <= 0, False),
        (E({S: mu}, mean(S, gain) ** 2) <= Fraction(1, 2), True),
        (E({z: mu}, gain(z)) <= 2 * E({z: mu}, gain(z)), False),
        (Fraction(1, 4) <= E({z: mu}, gain(z)), True),
        (forall(x, implies(rho(x) > 1, rho(x) > 0)), False),
        (forall(x, implies(rho(x) > 0, rho(x) < 2)), True),
    ],
)
def test_a_case_is_informative_if_the_bound_beats_the_trivial_range(conclusion, informative):
    assert Case(Claim("test", then=conclusion), COIN).measure.informative is informative


def test_theorem_2_1_is_informative_once_its_bound_is_small():
    problem = problem_values(Problem(["1/2", "1/2"], ["4/5", 0], [[0, 0], [1, 0]]))
    examples = [{**problem, I: size, p: "1/4", delta: "1/10"} for size in (10, 60, 141)]
    options = {"examples": examples, "cases": 0, "control": False}
    assert run_property(abstaining_fast_rate, **options).informative == 2
    beats_abstaining = Fraction(8, 5) * alpha_squared / p < Fraction(1, 4)
    result = run_property(abstaining_fast_rate, informative=beats_abstaining, **options)
    assert (result.cases, result.informative, result.largest["I"]) == (3, 1, 141)
    assert result.tightest.instance.sizes["I"] == 141


def test_half_the_cases_are_informative_though_few_starts_are():
    result = run_property(abstaining_fast_rate, cases=20, steps=0, control=False)
    assert 2 * result.informative >= result.cases >= 20


def test_a_witness_is_evaluated_on_the_statement():
    witness = confirm_witness(too_strong, {a: 2 + sqrt(2), b: 1, c: 2}).to_json()
    assert "the right side is 3" in json.loads(json.dumps(witness))["description"]
    with pytest.raises(NotRefuted, match="holds"):
        confirm_witness(root_bound, {a: 4, b: 1, c: 2})
    with pytest.raises(NotRefuted, match="hypothesis"):
        confirm_witness(too_strong, {a: 4, b: 0, c: 0})
    with pytest.raises(InvalidInput, match="no variable d"):
        confirm_witness(too_strong, {a: 4, b: 1, c: 2, "d": 0})


def test_a_point_where_the_claim_is_undefined_refutes_it_only_on_request():
    claim = Claim("quotient", given=[a >= 0], then=1 / a > 1)
    assert "undefined" in confirm_witness(claim, {a: 0}, undefined=True).description
    with pytest.raises(Undefined):
        confirm_witness(claim, {a: 0})
    with pytest.raises(NotRefuted, match="is defined"):
        confirm_witness(claim, {a: 2}, undefined=True)


def test_shared_parts_are_evaluated_once():
    nested = reduce(larger, range(60), a)
    assert run_property(Claim("nested", then=nested >= a), cases=5, steps=0).cases >= 3


@pytest.mark.parametrize("huge", [a**400, exp(a**3), exp(-(a**3)) + 10**400])
def test_a_huge_side_is_printed(huge):
    witness = confirm_witness(Claim("huge", then=huge <= a), {a: 10})
    assert re.search(r"left side is [\d.]+e\+4\d\d…", witness.description)


@settings(max_examples=2, deadline=None, database=None)
@given(st.integers(1, 9))
def test_a_property_runs_inside_a_hypothesis_test(bound):
    claim = Claim("bounded", then=a <= bound)
    assert run_property(claim, values={a: st.integers(0, 20)}).counterexample
