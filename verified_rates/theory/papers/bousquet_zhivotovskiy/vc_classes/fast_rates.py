"""Theorem 2.1 and Lemma 4.5 for a VC class."""

from verified_rates.logic import Claim, Pr, Term, constant, exists, smaller
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    CLAMPED_COST,
    EVERY_TIE_BREAK,
    RANGE_OF_Q,
    VC_CLASS,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import (
    chow_excess,
    lq_excess,
    some_output,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    hypotheses,
    vc_c,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    is_typical,
    on_a_typical_sample,
    paper_alpha,
)
from verified_rates.theory.setting import (
    HALF,
    QUARTER,
    F,
    S,
    T,
    alpha,
    best,
    delta,
    f,
    g,
    minimises_risk,
    mu,
    p,
    q,
)
from verified_rates.theory.specifications import abstaining_spec, aggregation_spec, split_free_spec

C = constant("C", 12)


def is_output(cost: Term, level: Term = paper_alpha) -> Term:
    return abstaining_spec(F, S, T, cost, vc_c, level, g, f)


def fast_bound(cost: Term) -> Term:
    return C * paper_alpha**2 / smaller(cost, QUARTER)


fast_rate_on_typical_halves = Claim(
    "bz.thm2.1.vc.on_typical_halves",
    title="On two typical halves, Algorithm 2.3's output has the fast rate",
    given=[
        *on_a_typical_sample,
        is_typical(T, alpha),
        minimises_risk(mu, F, best),
        p > 0,
        is_output(p, alpha),
    ],
    then=chow_excess(p) <= C * alpha**2 / smaller(p, QUARTER),
)
misses_the_fast_rate = chow_excess(p) > fast_bound(p)
fast_rate_failure = Claim(
    "bz.thm2.1.vc.failure",
    title="Theorem 2.1 in d log(n/d), with the failure probability that its proof gives",
    given=[*hypotheses, p > 0, p <= HALF],
    then=some_output(is_output(p), misses_the_fast_rate) <= delta / 2,
)
abstaining_fast_rate = Claim(
    "bz.thm2.1.vc",
    title="Algorithm 2.3's fast rate, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Theorem 2.1",
    given=fast_rate_failure.given,
    then=some_output(is_output(p), misses_the_fast_rate) <= delta,
    differences=[
        VC_CLASS,
        EVERY_TIE_BREAK,
        CLAMPED_COST,
        "p ranges over (0, 1/2]: the printed range includes p = 0, where the bound is undefined.",
    ],
)
is_aggregate = aggregation_spec(F, S, T, q, vc_c, paper_alpha, g, f)
lq_bound = constant("C", 48) * paper_alpha**2 / (q - 1)
misses_the_lq_rate = lq_excess > lq_bound
aggregation_fast_rate = Claim(
    "bz.lem4.5.vc",
    title="Algorithm 4.3's excess ℓ_q risk, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Lemma 4.5",
    given=[*hypotheses, q > 1, q <= 2],
    then=some_output(is_aggregate, misses_the_lq_rate) <= delta,
    differences=[
        VC_CLASS,
        EVERY_TIE_BREAK,
        RANGE_OF_Q,
    ],
)

split_free_bound = constant("C", 9) * paper_alpha**2 / smaller(p, QUARTER)
split_free_fast_rate = Claim(
    "extra.split_free.vc",
    title="The midpoint learner with no split has the fast rate, in d log(n/d)",
    source="Beyond the papers",
    given=fast_rate_failure.given,
    then=Pr(
        {S: mu},
        exists([g, f], split_free_spec(F, S, p, g, f) & (chow_excess(p) > split_free_bound)),
    )
    <= delta,
    differences=[VC_CLASS, "Here n is the size of the whole sample. No novelty is claimed."],
)
