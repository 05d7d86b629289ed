"""Theorem 2.1 and Lemma 4.5: abstaining gives a fast rate with no margin assumption."""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    Pr,
    Term,
    constant,
    exists,
    function,
    indicator,
    smaller,
    term,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import standard_hypotheses
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    CLAMPED_COST,
    EVERY_TIE_BREAK,
    FINITE_CLASS,
    RANGE_OF_Q,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.almost_minimisers import (
    on_a_good_first_half,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import (
    midpoint_gap_shows,
)
from verified_rates.theory.setting import (
    HALF,
    QUARTER,
    F,
    S,
    T,
    alpha,
    alpha_squared,
    best,
    chow_risk,
    delta,
    f,
    g,
    h,
    lq_risk,
    mu,
    own_midpoint,
    p,
    proved_alpha,
    proved_c,
    q,
    risk,
    x,
)
from verified_rates.theory.specifications import abstaining_spec, aggregation_spec, c

C = constant("C", Fraction(8, 5))


def chow_excess(cost: Term) -> Term:
    return chow_risk(mu, cost, own_midpoint) - risk(mu, F(best))


def fast_bound(cost: Term) -> Term:
    return C * alpha_squared / smaller(cost, QUARTER)


def is_output(cost: Term) -> Term:
    return abstaining_spec(F, S, T, cost, proved_c, proved_alpha, g, f)


def some_output(permitted: Term, is_bad: Term) -> Term:
    return Pr({S: mu, T: mu}, exists([g, f], permitted & is_bad))


fast_rate_on_good_events = Claim(
    "bz.thm2.1.on_good_events",
    title="On the good events, Algorithm 2.3's output has the fast rate",
    given=[
        *on_a_good_first_half,
        p > 0,
        p <= QUARTER,
        midpoint_gap_shows(mu, F, best, T, p, alpha, f, g),
        abstaining_spec(F, S, T, p, proved_c, alpha, g, f),
    ],
    then=chow_excess(p) <= C * alpha**2 / p,
)
misses_the_fast_rate = chow_excess(p) > fast_bound(p)
fast_rate_failure = Claim(
    "bz.thm2.1.failure",
    title="Theorem 2.1, with the failure probability that its proof gives",
    given=[*standard_hypotheses, p > 0, p <= HALF],
    then=some_output(is_output(p), misses_the_fast_rate) <= delta / 2 + delta**2 / 8,
)
abstaining_fast_rate = Claim(
    "bz.thm2.1",
    title="Algorithm 2.3's fast rate",
    source="Bousquet–Zhivotovskiy, Theorem 2.1",
    given=fast_rate_failure.given,
    then=some_output(is_output(p), misses_the_fast_rate) <= delta,
    differences=[
        FINITE_CLASS,
        EVERY_TIE_BREAK,
        CLAMPED_COST,
        "p ranges over (0, 1/2]. The printed [0, 1/2) includes 0, where the bound is undefined, "
        "and leaves out 1/2, which Algorithms 3.3 and 3.8 use.",
        "f* is any minimiser of the risk, and need not be unique. Each half has n examples.",
    ],
)
abstaining_has_an_output = Claim(
    "bz.thm2.1.total",
    title="Algorithm 2.3's specification always permits an output",
    source="Bousquet–Zhivotovskiy, Algorithm 2.3",
    given=[c >= 0, alpha >= 0],
    then=exists([g, f], abstaining_spec(F, S, T, p, c, alpha, g, f)),
    differences=[
        FINITE,
        "The paper takes this for granted. It keeps Theorem 2.1 from being vacuous.",
    ],
)
large_p_bound = constant("C", Fraction(16, 5)) * alpha_squared / p
quarter_serves_large_p = Claim(
    "bz.sec4.3.large_p",
    title="The output for p = 1/4 serves every larger p",
    source="Bousquet–Zhivotovskiy, Section 4.3",
    given=[*standard_hypotheses, p > QUARTER, p <= HALF],
    then=some_output(is_output(term(QUARTER)), chow_excess(p) > large_p_bound) <= delta,
    differences=[FINITE_CLASS, EVERY_TIE_BREAK],
)
half_margin_bound = constant("C", Fraction(32, 5)) * alpha_squared / h
fast_rate_at_half_the_margin = Claim(
    "bz.eq35",
    title="Theorem 2.1 at p = h/2",
    source="Bousquet–Zhivotovskiy, (35)",
    given=[*standard_hypotheses, h > 0, h <= 1],
    then=some_output(is_output(h / 2), chow_excess(h / 2) > half_margin_bound) <= delta,
    differences=[FINITE_CLASS, EVERY_TIE_BREAK],
)

lq_excess = lq_risk(mu, q, own_midpoint) - lq_risk(mu, q, function(x, indicator(F(best, x))))
is_aggregate = aggregation_spec(F, S, T, q, proved_c, proved_alpha, g, f)
lq_bound = constant("C", Fraction(32, 5)) * alpha_squared / (q - 1)
misses_the_lq_rate = lq_excess > lq_bound
aggregation_fast_rate = Claim(
    "bz.lem4.5",
    title="Algorithm 4.3's excess ℓ_q risk",
    source="Bousquet–Zhivotovskiy, Lemma 4.5",
    given=[*standard_hypotheses, q > 1, q <= 2],
    then=some_output(is_aggregate, misses_the_lq_rate) <= delta,
    differences=[
        FINITE_CLASS,
        EVERY_TIE_BREAK,
        RANGE_OF_Q,
        "Section 4.3 calls this lemma Theorem 4.5.",
    ],
)
aggregation_has_an_output = Claim(
    "bz.lem4.5.total",
    title="Algorithm 4.3's specification always permits an output",
    source="Bousquet–Zhivotovskiy, Algorithm 4.3",
    given=[c >= 0, alpha >= 0, q > 0],
    then=exists([g, f], aggregation_spec(F, S, T, q, c, alpha, g, f)),
    differences=[
        FINITE,
        "The paper takes this for granted. It keeps Lemma 4.5 from being vacuous.",
    ],
)
