"""ERM over a net, and Algorithm 3.8."""

from fractions import Fraction

from verified_rates import check, refute
from verified_rates.checking import problem_values, scale_constant
from verified_rates.finite import Problem
from verified_rates.properties.papers.bousquet_zhivotovskiy.deterministic_labels.cases import (
    BOTH_ERR,
    deterministic_problems,
    light_point,
    smallest_nets,
    two_points,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import TINY
from verified_rates.theory.combinatorics.counting import points
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import net_erm
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import r, t
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import net
from verified_rates.theory.setting import I, delta, epsilon, mu


def two_rivals(heavier, lighter):
    """Every label is 0, and each of the net's two members errs on one of the two points."""
    masses = [Fraction(heavier), Fraction(lighter)]
    return {
        mu: [masses[0], 0, masses[1], 0, 1 - sum(masses), 0],
        points: [1, 1, 0],
        net: lambda member: member in [(True, False, False), (False, True, False)],
    }


near_tie = {
    mu: ["501/1000", 0, "499/1000", 0],
    points: [1, 1],
    net: [0, 1, 1, 0],
    epsilon: "1/2",
    delta: "3/8",
    I: 192,
}
test_net_erm_is_within_the_radius = refute(net_erm.net_erm_is_within_the_radius, witness=near_tie)
test_net_erm_is_within_twice_the_radius = check(
    net_erm.net_erm_is_within_twice_the_radius,
    examples=[
        {**two_rivals(heavier, "99/1000"), epsilon: "1/10", delta: "3/8", I: 960}
        for heavier in ("101/1000", "201/1000")
    ],
    cases=0,
)
test_net_erm_tail = check(
    net_erm.net_erm_tail,
    examples=[{**two_rivals("3/5", "9/100"), r: "1/10", t: "59/100", I: n} for n in (5, 10, 40)],
    strategy=deterministic_problems(max_points=2),
)
test_third_stage = check(
    net_erm.third_stage,
    examples=[{**two_rivals("1/2", "1/25"), r: "1/20", t: "1/10", I: n} for n in (25, 30, 40, 50)],
    strategy=deterministic_problems(max_points=2),
    cases=20,
)

HARD_PROBLEMS = [
    BOTH_ERR,
    # The net gives the light point one label, so it is wrong in one of these two.
    *(Problem(["49/50", "1/50"], [0, label], [[0, 0], [0, 1]]) for label in (0, 1)),
]


def where_the_bound_bites(problem):
    return {**problem_values(problem), I: 100, delta: "1/10", net_erm.nets: smallest_nets}


test_net_erm_fast_rate = check(
    net_erm.net_erm_fast_rate,
    examples=[where_the_bound_bites(problem) for problem in HARD_PROBLEMS],
    strategy=deterministic_problems(max_points=2, max_hypotheses=3).map(where_the_bound_bites),
    control=scale_constant("C", "1/25", witness=light_point(TINY)),
    cases=5,
)
test_net_erm_has_an_output = check(net_erm.net_erm_has_an_output, sizes=two_points)
