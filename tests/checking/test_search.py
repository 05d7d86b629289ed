"""The search meets awkward hypotheses by construction, and always comes to an end."""

from fractions import Fraction
from random import Random

import pytest
from flint import fmpq

from verified_rates import (
    Claim,
    Function,
    Real,
    Sum,
    count,
    finite_sorts,
    forall,
    is_distribution,
    is_martingale_difference,
    is_process,
    larger,
    log,
    reals,
    size,
    sqrt,
    variable,
    variables,
)
from verified_rates.checking import Evaluator, Instance, run_property
from verified_rates.checking.evaluation.expansion import expand
from verified_rates.checking.generation.drafts import Genes
from verified_rates.checking.generation.sketches import sketch
from verified_rates.checking.generation.spaces import Space
from verified_rates.errors import TooLarge
from verified_rates.theory import setting as s

Z, H, I = finite_sorts("Z H I")  # noqa: E741
z, k, i, S = variable("z", Z), variable("k", H), variable("i", I), variable("S", Function(I, Z))
K, D = variables("K D", Function(I, S.sort, Z, Real))


def test_a_size_that_a_hypothesis_puts_back_is_not_cut_for_ever():
    table = variable("table", Function(H, Z, Z, Real))
    claim = Claim(
        "test", given=[size(H) >= 2, size(Z) >= 1900], then=Sum(k, Sum(z, table(k, z, z) ** 2)) >= 0
    )
    with pytest.raises(TooLarge, match="no case could be evaluated"):
        run_property(claim, cases=2, steps=0)


def test_a_hypothesis_on_a_number_for_every_pair_of_samples_is_not_listed_for_ever():
    (x,), T = reals("x"), variable("T", S.sort)
    given = [forall([S, T], x >= count(i, S(i) == T(i)))]
    with pytest.raises(TooLarge, match="no case could be evaluated"):
        run_property(Claim("test", given=given, then=x > 0), sizes={I: 2, Z: 300}, cases=2, steps=0)


@pytest.mark.parametrize(
    ("given", "sizes"),
    [
        (
            [
                is_distribution(s.mu),
                s.minimises_risk(s.mu, s.F, s.best),
                s.risk(s.mu, s.F(s.best)) == 0,
            ],
            {"X": 8, "H": 3},
        ),
        (
            [
                is_process(K),
                is_martingale_difference(K, D),
                forall([i, S, z], abs(D(i, S, z)) <= 1),
            ],
            {"I": 3, "Z": 2},
        ),
    ],
    ids=["realisable", "bounded martingale"],
)
def test_a_mean_of_zero_is_met_at_the_first_try(given, sizes):
    space = Space(Claim("test", given=given, then=size(H if "H" in sizes else I) > 0), sizes)
    for seed in range(10):
        case = space.empty(Instance())
        space.fill(case, Genes({}, Random(seed), 0.7))
        assert case.unmet() is None


def test_a_sketch_is_close_to_the_exact_value():
    x, y = reals("x y")
    curve = expand(sqrt(larger(log(y / x), 1) / y) - Sum(z, x**2) + x ** Fraction(1, 3))
    evaluator = Evaluator({y: 5, Z: 3})

    def exact(part, at):
        return evaluator.exact(part, {} if at is None else {x: at})

    for at in fmpq(1, 10**30), fmpq(1, 3), fmpq(4):
        assert float(sketch(curve, x, exact)(at)) == pytest.approx(float(exact(curve, at)))
