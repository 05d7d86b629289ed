"""Classes with real values: Lemma 4.2, and the aggregation rate that the paper quotes.

An example is a point of X and an element of Y, whose real label is `label` of it.
"""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    E,
    Function,
    Max,
    Min,
    Pair,
    Pr,
    Real,
    Sum,
    Term,
    constant,
    define,
    empirical,
    exists,
    finite_sorts,
    forall,
    function,
    is_distribution,
    log,
    sqrt,
    variable,
)
from verified_rates.theory.combinatorics.nets import packing_number
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.powers import in_unit_interval
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    FINITE_LABELS,
    NEED_NOT_MINIMISE,
    ONE_CONSTANT,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.deviations import localised
from verified_rates.theory.sequences.online import exponential_weights
from verified_rates.theory.setting import (
    H,
    I,
    M,
    X,
    best,
    delta,
    f,
    floored_log,
    g,
    i,
    n,
    q,
    rho,
    x,
)

(Y,) = finite_sorts("Y")
y, z = variable("y", Y), variable("z", Pair(X, Y))
label = variable("label", Function(Y, Real))
mu, S = variable("mu", Function(z.sort, Real)), variable("S", Function(I, z.sort))
F = variable("F", Function(H, X, Real))

real_lq_risk = define(
    "real_lq_risk",
    [mu, label, q, rho],
    E({z: mu}, abs(rho(z.first) - label(z.second)) ** q),
    latex=r"\ell_{#3, #1}(#4; #2)",
    doc="The mean of |prediction − label| to the power q, for real labels.",
)
squared_distance = E({z: mu}, (F(f, z.first) - F(g, z.first)) ** 2)
l2_diameter = define(
    "l2_diameter",
    [mu, F],
    sqrt(Max(f, Max(g, squared_distance))),
    latex=r"D(#2, L_2(#1))",
    doc="The largest L₂ distance between two functions of the class: (25).",
)

true_excess, seen_excess = (
    real_lq_risk(law, label, q, F(f)) - real_lq_risk(law, label, q, F(best))
    for law in (mu, empirical(S))
)
lq_excess_strays = abs(true_excess - seen_excess) > localised(3, l2_diameter(mu, F))
lq_deviation_le_diameter = Claim(
    "bz.lem4.2",
    title="Uniform deviation of the excess ℓ_q loss",
    source="Bousquet–Zhivotovskiy, Lemma 4.2",
    given=[
        is_distribution(mu),
        forall([f, x], in_unit_interval(F(f, x))),
        forall(y, in_unit_interval(label(y))),
        q >= 1,
        q <= 2,
        delta > 0,
        delta < 1,
    ],
    then=Pr({S: mu}, exists(f, lq_excess_strays)) <= delta,
    differences=[
        FINITE,
        "The class has M functions, and log(4M/δ) takes the place of log S(n) + log(1/δ). "
        "The form with the growth function is bz.lem4.2.vc.",
        ONE_CONSTANT,
        FINITE_LABELS,
        NEED_NOT_MINIMISE,
    ],
)

sites = variable("sites", Function(I, X))


def agree_at(places: Term) -> Term:
    return function([f, g], forall(i, F(f, places(i)) == F(g, places(i))))


real_growth = Max(sites, packing_number(agree_at(sites)))
growth_rate = (floored_log(real_growth) + floored_log(1 / delta)) / n
growth_bound = (
    constant("C1", 12) * l2_diameter(mu, F) * sqrt(growth_rate) + constant("C2", 6) * growth_rate
)
lq_deviation_by_growth = Claim(
    "bz.lem4.2.vc",
    title="Uniform deviation of the excess ℓ_q loss, by the growth function",
    source="Bousquet–Zhivotovskiy, Lemma 4.2",
    given=lq_deviation_le_diameter.given,
    then=Pr({S: mu}, exists(f, abs(true_excess - seen_excess) > growth_bound)) <= delta,
    differences=[
        FINITE,
        "The growth function is written as the most functions that differ in pairs on some n "
        "points.",
        "The constants are explicit, and each log is max(log, 1), as in the paper.",
        FINITE_LABELS,
        NEED_NOT_MINIMISE,
    ],
)


def squared_losses(sample: Term) -> Term:
    return function([i, f], (F(f, sample(i).first) - label(sample(i).second)) ** 2)


def forecast(sample: Term, moment: Term, point: Term) -> Term:
    """The mean of the class under exponential weights, from the examples before this moment."""
    return E({f: exponential_weights(Fraction(1, 8), squared_losses(sample), moment)}, F(f, point))


progressive_mixture = define(
    "progressive_mixture",
    [F, label, S],
    function(x, Sum(I, lambda t: forecast(S, t, x)) / n),
    latex=r"\operatorname{mix}_{#3}(#1; #2)",
    doc="The average, over the sample, of the forecasts of exponential weights at the rate 1/8.",
)
mixture_risk = real_lq_risk(mu, label, 2, progressive_mixture(F, label, S))
least_risk = Min(f, real_lq_risk(mu, label, 2, F(f)))
aggregation_rate = Claim(
    "bz.eq5",
    title="The aggregation rate for squared loss",
    source="Bousquet–Zhivotovskiy, (5)",
    given=[is_distribution(mu), forall([f, x], abs(F(f, x)) <= 1), forall(y, abs(label(y)) <= 1)],
    then=E({S: mu}, mixture_risk) - least_risk <= constant("C", 8) * log(M) / n,
    differences=[
        FINITE,
        FINITE_LABELS,
        "The paper says that there is such an estimator, and gives no constant. Here it is the "
        "progressive mixture rule, which does not depend on the distribution.",
        "log is the plain logarithm, which is no larger than the paper's max(log, 1).",
    ],
)
