"""Table 1, as inequalities on mean excess risks. Its lower bounds are in `lower_bounds`."""

from verified_rates.logic import (
    Claim,
    E,
    Max,
    all_of,
    constant,
    is_distribution,
    sqrt,
    where,
)
from verified_rates.theory.combinatorics.shattering import d, vc_dimension
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import margin_hypotheses, with_a_minimiser
from verified_rates.theory.noise import is_well_specified
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.memorising import (
    memorising_mean_excess,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    ANY_DIMENSION,
    TIED_VOTE,
    VC_CLASS,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.any_class import (
    infinite_diameter_lower,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.cells import (
    arbitrary_lower,
    margin_lower,
    proper_lower,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import vc_c
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.erm import margin_entropy
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.third_stage import (
    voting_bound,
    voting_fast_rate,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    paper_alpha,
)
from verified_rates.theory.setting import (
    F,
    S,
    T,
    U,
    best,
    delta,
    excess,
    f,
    floored_log,
    g,
    h,
    mu,
    n,
    risk,
)
from verified_rates.theory.specifications import is_erm, vote, voting_spec

worst_erm = Max(g, where(is_erm(F, S, g), excess(mu, g), 0))
worst_erm_excess = E({S: mu}, worst_erm)
_dimension = [vc_dimension(F) <= d, d >= 1]

realizable_upper = Claim(
    "bz.table1.realizable",
    title="ERM's mean excess risk in the realizable case",
    given=[is_distribution(mu), risk(mu, F(best)) == 0, *_dimension],
    then=worst_erm_excess <= constant("C_1", 10) * d * floored_log(n / d) / n,
    differences=[ANY_DIMENSION],
)
massart_upper = Claim(
    "bz.table1.massart",
    title="ERM's mean excess risk in Massart's setting",
    given=[*margin_hypotheses, *with_a_minimiser[1:], is_well_specified(mu, F), *_dimension],
    then=worst_erm_excess <= constant("C_2", 2000) * margin_entropy / (n * h),
    differences=[ANY_DIMENSION],
)
arbitrary_upper = Claim(
    "bz.table1.arbitrary",
    title="ERM's mean excess risk under arbitrary noise",
    given=[*with_a_minimiser, *_dimension],
    then=worst_erm_excess <= constant("C_3", 60) * sqrt(d / n),
    differences=[ANY_DIMENSION],
)
vote_excess = where(
    voting_spec(F, S, T, U, h, vc_c, paper_alpha, g, f, vote), risk(mu, vote) - risk(mu, F(best)), 0
)
finite_diameter_upper = Claim(
    "bz.table1.finite_diameter",
    title="Algorithm 3.3's mean excess risk, which is of order D/(nh) up to logarithms at δ = 1/n",
    given=voting_fast_rate.given,
    then=E({S: mu, T: mu, U: mu}, Max(g, Max(f, Max(vote, vote_excess)))) <= voting_bound + delta,
    differences=[
        VC_CLASS,
        TIED_VOTE,
        "n is a third of the sample. Putting δ = 1/n and d ≤ D is left to the reader.",
    ],
)

CELLS = (
    realizable_upper,
    massart_upper,
    memorising_mean_excess,
    finite_diameter_upper,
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
        "The statement is the conjunction of the cells, each with its own hypotheses and explicit "
        "constants. The upper bounds cover every tie-break, and the lower bounds every learner.",
        "An infinite diameter is a large finite one, with a term that vanishes as it grows.",
    ],
)
