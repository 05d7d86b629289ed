"""Table 1, as inequalities on mean excess risks. Its lower bounds are in `lower_bounds`."""

from verified_rates.logic import Claim, E, Max, all_of, is_distribution, log, sqrt, where
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import margin_hypotheses, with_a_minimiser
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.memorising import (
    memorising_mean_excess,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import (
    voting_fast_rate,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.two_points import (
    BY_REDUCTION,
    arbitrary_lower,
    infinite_diameter_lower,
    margin_lower,
    proper_lower,
)
from verified_rates.theory.setting import F, M, S, bayes, best, excess, g, h, mu, n, risk
from verified_rates.theory.specifications import is_erm

worst_erm_excess = E({S: mu}, Max(g, where(is_erm(F, S, g), excess(mu, g), 0)))

# P(excess > t) ≤ M·exp(−nt), integrated.
realizable_upper = Claim(
    "bz.table1.realizable",
    title="ERM's mean excess risk in the realizable case",
    given=[is_distribution(mu), risk(mu, F(best)) == 0],
    then=worst_erm_excess <= (1 + log(M)) / n,
    differences=["As a tail bound, this rate is proved: see bz.eq7 at h = 1."],
    expect="tested",
)
# Chernoff's bound lets a function with excess t win with probability at most exp(−nht/2).
massart_upper = Claim(
    "bz.table1.massart",
    title="ERM's mean excess risk in Massart's setting",
    given=[*margin_hypotheses, F(best) == bayes(mu)],
    then=worst_erm_excess <= 2 * (1 + log(M)) / (n * h),
    differences=["As a tail bound, this rate is proved: see bz.eq7."],
    expect="tested",
)
# The mean of a maximum of M sub-Gaussian means, each of terms in [−1, 1].
arbitrary_upper = Claim(
    "bz.table1.arbitrary",
    title="ERM's mean excess risk under arbitrary noise",
    given=with_a_minimiser,
    then=worst_erm_excess <= sqrt(2 * log(M) / n),
    differences=["As a tail bound, this rate is proved: see bz.eq2."],
    expect="tested",
)

CELLS = (
    realizable_upper,
    massart_upper,
    memorising_mean_excess,
    voting_fast_rate,
    arbitrary_upper,
    margin_lower,
    arbitrary_lower,
    infinite_diameter_lower,
    proper_lower,
)
table_of_rates = Claim(
    "bz.table1",
    title="Table 1's six rates, and the slow rate of proper learners",
    source="Bousquet–Zhivotovskiy, Table 1",
    then=all_of(*(cell.body for cell in CELLS)),
    differences=[
        FINITE,
        "The upper bounds are for a class of M functions, with log M in the place of d.",
        "The two cells of finite diameter are Proposition 3.10 and, as a tail, Theorem 3.2.",
        "The lower bounds are for d = 1, against every learner, with Le Cam's constants.",
        "The claim bz.eq14 proves the lower bound d/(nh), for d ≥ 2 and h ≥ √(d/n).",
        BY_REDUCTION,
    ],
    expect="tested",
)
