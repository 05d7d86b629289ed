"""Slow rates on any class with two functions far apart, by laying the twins where they differ.

The twins are indexed by any set P. They are placed one to one, and the two constants become the
two functions.
"""

from fractions import Fraction

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Pair,
    Real,
    Term,
    choose,
    constant,
    exists,
    finite_sorts,
    function,
    indicator,
    is_distribution,
    pair,
    size,
    sqrt,
    variable,
)
from verified_rates.theory.combinatorics.counting import lists_distinct_points
from verified_rates.theory.lower_bounds.assouad import excess_risk
from verified_rates.theory.lower_bounds.best_learner import Seeds, coins, seed
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.deterministic import (
    confidence,
    is_deterministic,
    level,
    mean_bias,
    rate,
    twins,
)
from verified_rates.theory.probability.images import image_law
from verified_rates.theory.setting import (
    Classifier,
    F,
    S,
    X,
    contested,
    delta,
    diameter,
    f,
    g,
    hamming,
    n,
)

(Pairs,) = finite_sorts("P")
place = variable("place", Function(Pair(Pairs, Bool), X))
theta = variable("theta", Pair(Bool, Function(Pairs, Bool)))
learner = variable("learner", Function(Seeds, S.sort, Classifier))
twin = variable("z", Pair(Pair(Pairs, Bool), Bool))

placed = choose(place, lists_distinct_points(place, contested))
carry = function(twin, pair(place(twin.first), twin.second != F(f, place(twin.first))))


def laid_out(bias: Term) -> Term:
    return image_law(twins(bias, theta.first, theta.second), carry)


def mean_cost(law: Term, cost: Term) -> Term:
    """The mean of `cost`, a function of the learner's excess risk."""
    return E({seed: coins, S: law}, cost(excess_risk(law, F, learner(seed, S))))


def some_problem(bias: Term, cost: Term, least: Term) -> Term:
    law = laid_out(bias)
    is_hard = is_deterministic(law) & (mean_cost(law, cost) >= least)
    return function(place, lists_distinct_points(place, contested) & exists(theta, is_hard))(placed)


reaches_the_level = function(Real, lambda excess: indicator(excess >= level))
itself = function(Real, lambda excess: excess)

far_functions_are_slow = Claim(
    "bz.eq15.any_class",
    title="On any class with two functions far enough apart, no learner beats √(log(1/δ)/n)",
    source="Bousquet–Zhivotovskiy, (15)",
    given=[
        is_distribution(coins),
        *confidence,
        size(Pairs) * rate >= 6 * n,
        hamming(F(f), F(g)) >= 2 * size(Pairs),
    ],
    then=some_problem(rate / 3, reaches_the_level, delta),
    differences=[
        "The paper leaves the precise form to its source. Here every learner, randomised or not, "
        "has an excess risk of c·√(log(1/δ)/n) or more with probability δ, on some problem with "
        "deterministic labels.",
        "Two functions that differ on 2|P| ≥ 12n/√(log(1/δ)/n) points take the place of an "
        "infinite diameter.",
        "δ is at most 1/16, and log(1/δ) at most 4n. The constant is that of bz.eq15.",
    ],
)
diameter_rate = constant("c_3", Fraction(1, 16)) / sqrt(n) - n / (diameter(F) - 1)
infinite_diameter_lower = Claim(
    "bz.table1.infinite_diameter",
    title="As the diameter D grows, no learner beats 1/√n, even with deterministic labels",
    given=[
        is_distribution(coins),
        diameter(F) >= 2 * size(Pairs),
        diameter(F) <= 2 * size(Pairs) + 1,
    ],
    then=exists([f, g], some_problem(mean_bias, itself, diameter_rate)),
    differences=[
        "The class is any of diameter D ≥ 2, and |P| is D/2 rounded down. The bound loses n/(D − "
        "1), which vanishes as D grows."
    ],
)
