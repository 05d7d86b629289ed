"""The lower bound (15): deterministic labels do not help when the diameter is unbounded.

The domain is X × {0, 1}, and the class is the two constants. The twins (x, 0) and (x, 1) have
opposite labels, in an order σ(x) that only a draw from them reveals. The twin whose label is the
`side` is heavier by ε, so that constant is the better one, by ε.
"""

from fractions import Fraction

from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Pair,
    Sum,
    Term,
    all_of,
    constant,
    define,
    exists,
    forall,
    function,
    indicator,
    is_distribution,
    log,
    pair,
    reals,
    size,
    sqrt,
    variable,
    variables,
    where,
)
from verified_rates.theory.combinatorics.shattering import vc_dimension
from verified_rates.theory.lower_bounds.assouad import excess_risk, sigma
from verified_rates.theory.lower_bounds.best_learner import BAYES_RISK, Family, coins
from verified_rates.theory.lower_bounds.testing import overlap
from verified_rates.theory.setting import X, delta, diameter, epsilon, has_margin, n, risk, x

side, label = variables("side label", Bool)
twin = variable("twin", Pair(X, Bool))
z = variable("z", Pair(twin.sort, Bool))
phi = variable("phi", Function(twin.sort, Bool))
theta = variable("theta", Pair(Bool, sigma.sort))
(t,) = reals("t")
N = size(X)

constants = function([label, twin], label)
twins = define(
    "twins",
    [epsilon, side, sigma],
    function(
        z,
        where(
            z.second == (z.first.second != sigma(z.first.first)),
            (1 + where(z.second == side, epsilon, -epsilon)) / (2 * N),
            0,
        ),
    ),
    opaque=True,
    latex=r"P_{#1, #2, #3}",
    doc="The point (x, b) has the label b xor σ(x). Its mass is (1 + ε)/(2|X|) if that label is "
    "the side, and otherwise (1 − ε)/(2|X|).",
)


def twin_family(bias: Term, level: Term | None = None) -> Family:
    """Every side and order, equally likely. The cost is the excess risk, or 1 past a `level`."""
    law = twins(bias, theta.first, theta.second)
    excess = excess_risk(law, constants, phi)
    cost = excess if level is None else indicator(excess >= level)
    uniform = function(theta, 1 / size(theta.sort))
    return Family(uniform, function(theta, law), function([theta, phi], cost))


def twin_loss(bit: bool) -> Term:
    """The risk that comes from (x, bit), times 2|X|."""
    truth = sigma(x) != bit
    return where(phi(pair(x, bit)) == truth, 0, 1 + where(truth == side, epsilon, -epsilon))


def is_deterministic(law: Term) -> Term:
    return is_distribution(law) & has_margin(law, 1)


law = twins(epsilon, side, sigma)
sides_overlap = overlap(twins(epsilon, True, sigma), twins(epsilon, False, sigma), 1)
_bias = [epsilon >= 0, epsilon <= 1]
confidence = [delta > 0, delta <= Fraction(1, 16), log(1 / delta) <= 4 * n]

two_constants = Claim(
    "bz.eq15.class",
    title="The two constants have VC dimension 1, and the whole domain as their diameter",
    then=(vc_dimension(constants) == 1) & (diameter(constants) == 2 * N),
)
twins_are_deterministic = Claim(
    "bz.eq15.family",
    title="The twins have deterministic labels, and the better constant errs on half, less ε/2",
    given=_bias,
    then=all_of(
        is_deterministic(law),
        2 * N * risk(law, phi) == Sum(x, twin_loss(True) + twin_loss(False)),
        risk(law, constants(side)) == (1 - epsilon) / 2,
    ),
)
sides_are_confused = Claim(
    "bz.eq15.testing",
    title="No test tells the heavier side with confidence above 1 − 2δ",
    given=[*confidence, epsilon >= 0, 9 * n * epsilon**2 <= log(1 / delta)],
    then=sides_overlap >= 4 * delta,
)
learning_is_testing = Claim(
    "bz.eq15.reduction",
    title="A learner fails at least a quarter as often as the two errors of the best test",
    given=[*_bias, forall(sigma, sides_overlap >= 4 * delta), 2 * t <= epsilon - n / N],
    then=twin_family(epsilon, t).bayes_risk >= delta,
)

rate = sqrt(log(1 / delta) / n)
hard_bias, level = rate / 3, constant("c", Fraction(1, 12)) * rate
hard_twins = twin_family(hard_bias, level)
_large_diameter = [*confidence, N * rate >= 6 * n]

deterministic_lower_bound = Claim(
    "bz.eq15",
    title="With unbounded diameter, no learner beats √(log(1/δ)/n), even at h = 1",
    source="Bousquet–Zhivotovskiy, (15)",
    given=_large_diameter,
    then=hard_twins.bayes_risk >= delta,
    differences=[
        BAYES_RISK.format("bz.eq15"),
        "The paper leaves the precise form to its source. Here the cost is 1 for an excess risk of "
        "c·√(log(1/δ)/n) or more, so the Bayes risk is the least possible chance of that.",
        "The class is the two constants on X × {0, 1}; bz.eq15.any_class takes any. A "
        "diameter 2|X| of at least 12n/√(log(1/δ)/n) takes the place of an infinite one.",
        "δ is at most 1/16, and log(1/δ) at most 4n. Some such bound on log(1/δ) is needed, "
        "since an excess risk is at most 1.",
        "The paper gives no constant. This one comes from the proof: Le Cam's bound hides a bias "
        "of ε = √(log(1/δ)/n)/3, and a learner that misses it loses ε/4.",
    ],
)
every_learner_is_slow = Claim(
    "bz.eq15.learners",
    title="On some deterministic problem, every learner has the excess risk (15) with chance δ",
    given=[*_large_diameter, is_distribution(coins)],
    then=exists(
        theta, is_deterministic(hard_twins.laws(theta)) & (hard_twins.cost_on(theta) >= delta)
    ),
)

mean_bias = 1 / (2 * sqrt(n))
mean_twins, mean_rate = twin_family(mean_bias), 1 / (16 * sqrt(n)) - n / (2 * N)
every_learner_is_slow_on_average = Claim(
    "bz.eq15.mean",
    title="On some twins, every learner has a mean excess risk of 1/(16√n), less the share it saw",
    given=[is_distribution(coins)],
    then=exists(
        theta, is_deterministic(mean_twins.laws(theta)) & (mean_twins.cost_on(theta) >= mean_rate)
    ),
)
