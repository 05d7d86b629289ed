"""The lower bounds of Table 1, for every d, against every learner."""

from fractions import Fraction

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Pair,
    constant,
    exists,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    pair,
    size,
    sqrt,
    variable,
)
from verified_rates.theory.combinatorics.counting import is_subset, points
from verified_rates.theory.combinatorics.shattering import d, shatters, vc_dimension
from verified_rates.theory.lower_bounds.assouad import (
    anchor,
    excess_risk,
    labelled,
    rare,
    sigma,
    sparse_family,
    spread,
)
from verified_rates.theory.lower_bounds.best_learner import Seeds, coins, seed
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.deterministic import (
    is_deterministic,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.margin import (
    cube_mass,
    some_member_costs,
)
from verified_rates.theory.probability.images import image_law
from verified_rates.theory.setting import Classifier, Example, F, I, X, f, h, n, phi, x, z

_RANDOMISED = "The learner may be improper, and may toss coins."

cube = sparse_family(spread(points, anchor, cube_mass), points, d)
holds_the_cube = forall(sigma, implies(is_subset(sigma, points), exists(f, F(f) == sigma)))
margin_lower = Claim(
    "bz.table1.margin_lower",
    title="No learner beats d/(nh) in Massart's setting, or d/n in the realizable case",
    given=[
        is_distribution(coins),
        holds_the_cube,
        ~points(anchor),
        d == rare,
        d >= 1,
        h > 0,
        h <= 1,
        4 * n * h**2 >= d,
    ],
    then=some_member_costs(cube, constant("c_1", Fraction(1, 32)) * d / (n * h)),
    differences=[
        "The class holds every subset of some d points, which one of VC dimension and diameter d "
        "can. For any class of VC dimension d ≥ 2, see bz.eq14.",
        "It needs d ≤ 4nh², and one spare point.",
        _RANDOMISED,
    ],
)

slow_rate = constant("c_2", Fraction(1, 16)) * sqrt(d / n)
faint = [d >= 1, d <= 4 * n, h == sqrt(d / n) / 2]
even_cube = sparse_family(function(x, indicator(points(x)) / d), points, d)
arbitrary_lower = Claim(
    "bz.table1.arbitrary_lower",
    title="No learner beats √(d/n) under arbitrary noise",
    given=[is_distribution(coins), shatters(F, points), d == rare, *faint],
    then=some_member_costs(even_cube, slow_rate),
    differences=["The class is any that shatters d points, and d ≤ 4n.", _RANDOMISED],
)

# Each example of a noisy problem becomes a point, whose label is then no longer random.
blind = function([phi, z], phi(z.first))
reveal = function(z, pair(z, z.second))
revealed = image_law(labelled(function(x, 1 / d), h, sigma), reveal)
revealed_sample = variable("S", Function(I, Pair(Example, Bool)))
proper_learner = variable("proper_learner", Function(Seeds, revealed_sample.sort, Classifier))
proper_cost = E(
    {seed: coins, revealed_sample: revealed},
    excess_risk(revealed, blind, blind(proper_learner(seed, revealed_sample))),
)
proper_lower = Claim(
    "bz.table1.proper_lower",
    title="On a class of VC dimension d, no proper learner beats √(d/n) with deterministic labels",
    given=[is_distribution(coins), d == size(X), *faint],
    then=(vc_dimension(blind) <= d)
    & exists(sigma, is_deterministic(revealed) & (proper_cost >= slow_rate)),
    differences=[
        "The domain is d pairs of points, and the class holds the functions that are constant on "
        "each pair. It needs d ≤ 4n."
    ],
)
