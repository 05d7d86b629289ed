"""The lower bounds of Table 1, each from two distributions on the domain {0, 1}.

Their constants all come from Le Cam's bound: if one draw has affinity at least 1 − 1/(2n), then n
draws overlap by at least (1 − 1/(2n))^(2n)/2 ≥ 1/8, so a mistake that costs t has a mean cost of at
least t/16.
"""

from fractions import Fraction

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Min,
    Pair,
    Product,
    Term,
    constant,
    define,
    finite_sorts,
    function,
    indicator,
    sqrt,
    variable,
    variables,
    where,
)
from verified_rates.theory.setting import Classifier, F, I, S, epsilon, f, h, i, mu, n, q, risk, z

point, choice = variables("point choice", Bool)
example = variable("example", Pair(Bool, Bool))
answer = variable("answer", Function(Bool, Bool))
plus, minus = variables("mu_plus mu_minus", mu.sort)
(Outputs,) = finite_sorts("K")
output, G = variable("output", Outputs), variable("G", Function(Outputs, Classifier))

mixture = define(
    "mixture",
    [plus, minus],
    function(z, (plus(z) + minus(z)) / 2),
    latex=r"\tfrac{#1 + #2}{2}",
    doc="The even mixture of two distributions.",
)


def _weighted_excess(law: Term) -> Term:
    even = mixture(plus, minus)(S(i))
    ratio = Product(i, where(even > 0, law(S(i)) / even, 0))
    return ratio * (risk(law, G(output)) - Min(f, risk(law, F(f))))


regret = define(
    "regret",
    [plus, minus, F, G, S],
    Min(output, _weighted_excess(plus) + _weighted_excess(minus)) / 2,
    latex=r"\operatorname{regret}(#1, #2; #3, #4; #5)",
    doc="The least excess over F of an output in G, weighted by how likely each law makes S. "
    "Its mean under their mixture is the least average excess that any learner can have.",
)
noisy = define(
    "noisy",
    [q, epsilon],
    function(
        example,
        where(
            example.first,
            q * (1 + where(example.second, epsilon, -epsilon)) / 2,
            (1 - q) * indicator(~example.second),
        ),
    ),
    latex=r"\operatorname{noisy}(#1, #2)",
    doc="The point 1 has mass q and is labelled 1 with probability (1 + ε)/2; the point 0 is 0.",
)
opposite = define(
    "opposite",
    [epsilon],
    function(
        example,
        indicator(example.first == example.second)
        * (1 + where(example.first, epsilon, -epsilon))
        / 2,
    ),
    latex=r"\operatorname{opposite}(#1)",
    doc="The points 1 and 0 are their own labels, and have masses (1 + ε)/2 and (1 − ε)/2.",
)


def _best_learner(first: Term, second: Term, hypotheses: Term, outputs: Term) -> Term:
    sample = variable("S", Function(I, example.sort))
    return E({sample: mixture(first, second)}, regret(first, second, hypotheses, outputs, sample))


def noisy_point(mass: Term | int, margin: Term) -> Term:
    """The best of all learners, with the class {00, 01}, which holds both Bayes rules."""
    hypotheses = function(choice, function(point, choice & point))
    anything = function(answer, answer)
    return _best_learner(noisy(mass, margin), noisy(mass, -margin), hypotheses, anything)


_constants = function(choice, function(point, choice))
c = constant("c_0", Fraction(1, 32))
near_tie = [epsilon > 0, 4 * n * epsilon**2 >= 1, 2 * n * epsilon**2 <= 1]

# A wrong answer at a point of mass 1/(2nh²) costs 1/(2nh). At h = 1 this is the realizable case.
margin_lower = Claim(
    "bz.table1.margin_lower",
    title="No learner beats 1/(nh) in Massart's setting, or 1/n in the realizable case",
    given=[h > 0, h <= 1, 2 * n * h**2 >= 1],
    then=noisy_point(1 / (2 * n * h**2), h) >= c / (n * h),
    expect="tested",
)
# In the next three, a wrong answer costs ε ≥ 1/(2√n).
arbitrary_lower = Claim(
    "bz.table1.arbitrary_lower",
    title="No learner beats 1/√n under arbitrary noise",
    given=near_tie,
    then=noisy_point(1, epsilon) >= c / sqrt(n),
    expect="tested",
)
proper_lower = Claim(
    "bz.table1.proper_lower",
    title="No proper learner beats 1/√n, even with deterministic labels on two points",
    given=near_tie,
    then=_best_learner(opposite(epsilon), opposite(-epsilon), _constants, _constants)
    >= c / sqrt(n),
    expect="tested",
)
_seen = 1 / (64 * n)
BY_REDUCTION = (
    "For infinite diameter, the value computed is that of a reduction argued on paper. Take two "
    "constant functions on 64n² equal points, whose fixed labels were tossed with bias ±ε. A "
    "learner has seen at most n of them, and on the rest it does no better than on one noisy "
    "point. The claim bz.eq15 proves the same rate as a tail bound, with no such step."
)
infinite_diameter_lower = Claim(
    "bz.table1.infinite_diameter",
    title="No learner beats 1/√n when the diameter is unbounded, even with deterministic labels",
    given=near_tie,
    then=(1 - _seen) * noisy_point(1, epsilon) - _seen * (1 - epsilon) / 2 >= c / (2 * sqrt(n)),
    differences=[BY_REDUCTION],
    expect="tested",
)
