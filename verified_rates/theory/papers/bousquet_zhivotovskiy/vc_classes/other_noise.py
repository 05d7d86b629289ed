"""Voting under Tsybakov's condition, and when the margin is not known. No novelty is claimed."""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    Function,
    Pr,
    constant,
    define,
    exists,
    exp,
    finite_sorts,
    forall,
    log,
    rank,
    reals,
    size,
    variable,
    where,
)
from verified_rates.theory.combinatorics.shattering import d, vc_dimension
from verified_rates.theory.hypotheses import margin_hypotheses
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import EVERY_TIE_BREAK, VC_CLASS
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    hypotheses,
    vc_c,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.third_stage import (
    low_margin,
    some_vote_exceeds,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    confidence,
    paper_alpha,
)
from verified_rates.theory.setting import (
    F,
    H,
    S,
    T,
    U,
    alpha,
    best,
    delta,
    diameter,
    g,
    h,
    minimises_risk,
    mu,
    n,
    risk,
    x,
)
from verified_rates.theory.specifications import abstaining_spec, c, follows_majority, vote

A, a = reals("A a")
complexity = paper_alpha**2 + diameter(F) / n
tsybakov_bound = constant("C", 69) * A ** (1 / (2 + a)) * complexity ** ((1 + a) / (2 + a))

voting_under_tsybakov = Claim(
    "extra.tsybakov",
    title="Algorithm 3.3 under Tsybakov's condition, with the Bayes rule anywhere",
    source="Beyond the papers",
    given=[
        *hypotheses,
        A > 0,
        a >= 0,
        h == (complexity / A) ** (1 / (2 + a)),
        low_margin <= A * h**a,
    ],
    then=some_vote_exceeds(tsybakov_bound) <= delta,
    differences=[
        "Section 6 proposes this extension. Tsybakov's condition is that the margin is below t "
        "with probability at most A·tᵃ, for every t. It is needed only at the h with which the "
        "algorithm is run, and that h depends on A and a.",
        VC_CLASS,
        EVERY_TIE_BREAK,
    ],
)

(J,) = finite_sorts("J")
j, picks = variable("j", J), variable("picks", Function(J, H))
level_cost = exp(-(rank(j) + 1) * log(2))
votes_where_some_run_abstains = forall(
    x, where(forall(j, F(picks(j), x) == F(g, x)), vote(x) == F(g, x), follows_majority(U, vote, x))
)
unknown_margin_spec = define(
    "unknown_margin_spec",
    [F, S, T, U, c, alpha, g, picks, vote],
    forall(j, abstaining_spec(F, S, T, level_cost, c, alpha, g, picks(j)))
    & votes_where_some_run_abstains,
    latex=r"(#7, #8, #9) \in \operatorname{AnyMargin}(#1, #2, #3, #4; #5, #6)",
    doc="Run Algorithm 2.3 with one ĝ at p = 1/2, 1/4, 1/8 and so on, and vote wherever some run "
    "abstains.",
)
each_level = (
    constant("C2", 20) * paper_alpha**2 + constant("C_D", Fraction(21, 5)) * diameter(F) / n
)
unknown_margin_bound = (constant("C1", 48) * paper_alpha**2 + size(J) * each_level) / h
misses_the_rate = unknown_margin_spec(F, S, T, U, vc_c, paper_alpha, g, picks, vote) & (
    risk(mu, vote) - risk(mu, F(best)) > unknown_margin_bound
)
margin_need_not_be_known = Claim(
    "extra.unknown_margin",
    title="A learner that is not told the margin has Theorem 3.2's rate, times log₂ n",
    source="Beyond the papers",
    given=[
        *margin_hypotheses,
        vc_dimension(F) <= d,
        minimises_risk(mu, F, best),
        *confidence,
        size(J) * log(2) >= log(n),
    ],
    then=Pr({S: mu, T: mu, U: mu}, exists([g, picks, vote], misses_the_rate)) <= delta,
    differences=[
        "The learner tries |J| values of p, and ⌈log₂ n⌉ are enough.",
        VC_CLASS,
        EVERY_TIE_BREAK,
    ],
)
unknown_margin_has_an_output = Claim(
    "extra.unknown_margin.total",
    title="That learner's specification always permits an output",
    given=[c >= 0, alpha >= 0],
    then=exists([g, picks, vote], unknown_margin_spec(F, S, T, U, c, alpha, g, picks, vote)),
)
