from fractions import Fraction

import pytest
from hypothesis import strategies as st

from verified_rates.checking import Instance, NotEvaluable, evaluate, instances, problems, search
from verified_rates.checking.cases import Case
from verified_rates.errors import InvalidInput
from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    exists,
    exp,
    forall,
    implies,
    is_distribution,
    log,
    mean,
    reals,
    sqrt,
    variable,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import abstaining_fast_rate
from verified_rates.theory.setting import (
    Example,
    F,
    H,
    I,
    S,
    X,
    best,
    f,
    h,
    has_margin,
    i,
    may_abstain,
    minimises_risk,
    mu,
    n,
    p,
    phi,
    rho,
    risk,
    x,
    z,
)

a, b = reals("a b")
loss = variable("loss", Function(H, Example, Real))
gain = variable("gain", Function(Example, Real))
kernel = variable("kernel", Function(H, X, Real))


def drawn(claim, cases=60, **options):
    found = []
    search(instances(claim, **options), lambda instance: found.append(instance), cases=cases)
    return found


HYPOTHESES = {
    "open range": [a > 0, a < Fraction(1, 1000)],
    "chain": [a >= 0, a <= b, b <= 1],
    "irrational end": [b > 1, a >= log(b), a <= log(b) + Fraction(1, 10)],
    "not linear": [a > 0, n * a**2 >= 2, a < 1],
    "defined": [b > 0, a == sqrt(b), a < 3],
    "bounded class": [forall([f, z], (loss(f, z) >= 0) & (loss(f, z) <= 1))],
    "bounded by a variable": [forall(z, abs(gain(z)) <= b), b <= 2],
    "guarded": [forall(x, implies(phi(x), rho(x) < -5))],
    "three values": [may_abstain(rho)],
    "centred": [is_distribution(mu), E({z: mu}, gain(z)) == 0, forall(z, abs(gain(z)) <= 1)],
    "minimiser": [is_distribution(mu), minimises_risk(mu, F, best)],
    "realisable": [is_distribution(mu), risk(mu, F(best)) == 0],
    "margin": [is_distribution(mu), h > 0, has_margin(mu, h)],
    "deterministic labels": [is_distribution(mu), has_margin(mu, 1)],
    "family of distributions": [forall(f, is_distribution(kernel(f)))],
    "possible sample": [is_distribution(mu), forall(i, mu(S(i)) > 0)],
    "onto": [forall(z, exists(i, S(i) == z))],
    "size": [n >= 3],
}


@pytest.mark.parametrize("name", HYPOTHESES)
def test_instances_meet_the_hypotheses(name):
    claim = Claim("test", given=HYPOTHESES[name], then=True)
    found = drawn(claim)
    assert len(set(map(repr, found))) >= 12
    assert all(Case(claim, instance).unmet() is None for instance in found)


def test_closed_ends_and_interiors_are_reached():
    claim = Claim("test", given=HYPOTHESES["margin"], then=True)
    found = drawn(claim, 80)
    tight = [case for case in found if not evaluate(has_margin(mu, h + Fraction(1, 10**6)), case)]
    assert 1 in {case.values["h"] for case in tight}
    assert any(case.values["h"] < 1 for case in tight)
    assert len(tight) < len(found)


def test_every_minimiser_is_reached():
    claim = Claim("test", given=HYPOTHESES["minimiser"], then=True)
    found = drawn(claim, values={mu: ["1/2", "1/2"], F: [[0], [1], [0]]})
    assert {instance.values["best"] for instance in found} == {0, 1, 2}


def test_samples_are_long_only_where_that_is_cheap():
    weight = variable("weight", Function(I, Real))
    by_counts = Pr({S: mu}, mean(S, gain) > 0) <= 1
    by_order = Pr({S: mu}, Sum(i, weight(i) * gain(S(i))) > 0) <= 1

    def longest(conclusion, masses):
        claim = Claim("test", given=[is_distribution(mu)], then=conclusion)
        return max(instance.sizes["I"] for instance in drawn(claim, values={mu: masses}))

    assert longest(by_counts, ["1/2", 0, 0, "1/2"]) > 200
    assert 2 < longest(by_order, ["1/2", "1/2"]) < 13


def test_sizes_values_and_strategies_override():
    found = drawn(
        abstaining_fast_rate,
        sizes={I: (5, 7)},
        values={p: st.sampled_from(["1/4", "1/8"]), "delta": "1/10"},
        strategy=problems(max_points=1),
    )
    assert {instance.sizes["I"] for instance in found} == {5, 6, 7}
    assert {instance.sizes["X"] for instance in found} == {1}
    assert {(c.values["p"], c.values["delta"]) for c in found} == {("1/4", "1/10"), ("1/8", "1/10")}


def test_a_sample_is_sized_for_a_problem_from_the_users_strategy():
    found = drawn(abstaining_fast_rate, strategy=problems(), cases=20)
    assert max(instance.sizes["I"] for instance in found) > 50


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sizes": {"J": 3}}, "no sort J; it has H, I, X"),
        ({"values": {a: 3}}, "no variable a"),
        ({"sizes": {I: (5, 4)}}, "the largest size of I"),
        ({"strategy": [1]}, "must be a Hypothesis strategy"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InvalidInput, match=message):
        instances(abstaining_fast_rate, **options)


def test_a_function_of_two_reals_must_be_given():
    surface = variable("surface", Function(Real, Real, Real))
    claim = Claim("test", then=surface(a, b) >= 0)
    with pytest.raises(NotEvaluable, match="give a callable"):
        drawn(claim)
    assert drawn(claim, values={surface: lambda _: abs})


def test_a_callable_is_recorded_by_name_and_not_by_address():
    assert Instance({}, {"f": abs}).to_json()["values"] == {"f": "<function abs>"}


@pytest.mark.parametrize("number", [exp(-4), 2 * sqrt(3) - 1, log(5) / 3], ids=str)
def test_a_number_given_as_a_term_comes_back_from_json(number):
    (value,) = reals("value")
    stored = Instance(values={"value": number}).to_json()
    assert evaluate(value == number, Instance(**stored))
