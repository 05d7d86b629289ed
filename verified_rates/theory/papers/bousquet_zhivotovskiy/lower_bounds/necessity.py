"""The sentence after Theorem 3.2, on when the rate O(1/n) is possible."""

from verified_rates.logic import (
    Claim,
    constant,
    log,
    reals,
)
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.margin import (
    few_ones,
    large_domain,
)
from verified_rates.theory.setting import HALF, h, n

(any_constant,) = reals("K")
two_ones = [*large_domain, d == 2, h == HALF]

fast_rate_is_possible = Claim(
    "bz.iff",
    title="With a finite diameter and a margin, some learner has the rate O(1/n)",
    source="Bousquet–Zhivotovskiy, after Theorem 3.2",
    given=two_ones,
    then=few_ones.bayes_risk <= constant("C", 1000) / n,
    differences=[
        FINITE,
        "This is the 'if' half, for the functions with at most two ones, where D = 4, at h = 1/2. "
        "A learner with that rate would have it on the family of (19), whose Bayes risk is the "
        "least that any learner has.",
        "O(1/n) is read with one constant for all distributions, as in (14) and (15). The hard "
        "distribution depends on n.",
        "A statement cannot choose its constant before the sample's size, so one is fixed. "
        "bz.iff.every_constant proves that every other fails too.",
    ],
    expect="refuted",
    repair="bz.thm3.2.vc",
)
no_constant_serves = Claim(
    "bz.iff.every_constant",
    title="With at most two ones and h = 1/2, every learner is slower than K/n once n is large",
    given=[*two_ones, log(n) >= 48 * any_constant + 1],
    then=few_ones.bayes_risk > any_constant / n,
)
