"""Classes with real values: Lemma 4.2, and the aggregation rate that the paper quotes.

An example is a point of X and an element of Y, whose real label is `label` of it.
"""

from verified_rates.logic import (
    Claim,
    E,
    Function,
    Max,
    Min,
    Pair,
    Pr,
    Real,
    constant,
    define,
    empirical,
    exists,
    finite_sorts,
    forall,
    implies,
    is_distribution,
    log,
    sqrt,
    variable,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.powers import in_unit_interval
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    FINITE_LABELS,
    NEED_NOT_MINIMISE,
    ONE_CONSTANT,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.deviations import localised
from verified_rates.theory.setting import H, I, M, X, best, delta, f, g, n, q, rho, x

(Y,) = finite_sorts("Y")
y, z = variable("y", Y), variable("z", Pair(X, Y))
label = variable("label", Function(Y, Real))
mu, S = variable("mu", Function(z.sort, Real)), variable("S", Function(I, z.sort))
F = variable("F", Function(H, X, Real))
estimator = variable("estimator", Function(S.sort, X, Real))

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
        "The form with the growth function, which may be far below M, is not checked.",
        ONE_CONSTANT,
        FINITE_LABELS,
        NEED_NOT_MINIMISE,
    ],
)

_least_risk = Min(f, real_lq_risk(mu, label, 2, F(f)))
_mean_excess = E({S: mu}, real_lq_risk(mu, label, 2, estimator(S))) - _least_risk
aggregation_rate = Claim(
    "bz.eq5",
    title="The aggregation rate for squared loss",
    source="Bousquet–Zhivotovskiy, (5)",
    given=[forall([f, x], abs(F(f, x)) <= 1), forall(y, abs(label(y)) <= 1)],
    then=exists(
        estimator,
        forall(mu, implies(is_distribution(mu), _mean_excess <= constant("C", 8) * log(M) / n)),
    ),
    differences=[
        FINITE,
        FINITE_LABELS,
        "The paper gives no constant. Squared loss on [−1, 1] is exp-concave at the rate 1/8, so "
        "the progressive mixture rule has a mean excess of at most 8 log M/(n + 1): see Juditsky, "
        "Rigollet and Tsybakov, Learning by mirror averaging (2008). The constant was not "
        "checked against that paper.",
        "log is the plain logarithm, which is no larger than the paper's max(log, 1).",
    ],
    expect="cited",
)
