"""Algorithms 3.3 and 3.8 on a VC class: a third part of the sample settles the abstentions."""

from fractions import Fraction

from verified_rates.logic import Claim, E, Max, Pr, Term, constant, exists, forall
from verified_rates.theory.combinatorics.counting import cardinality
from verified_rates.theory.combinatorics.shattering import d, vc_dimension
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import deterministic, margin_hypotheses
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import net_erm
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import (
    NET_FACTOR,
    filled_in,
    filler,
    net_erm_spec,
    nets,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    ANY_MARGIN,
    CHOICE_OF_NETS,
    TIED_VOTE,
    VC_CLASS,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import vc_c
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    confidence,
    paper_alpha,
)
from verified_rates.theory.setting import (
    F,
    S,
    T,
    U,
    best,
    delta,
    diameter,
    f,
    floored_log,
    g,
    h,
    k,
    minimises_risk,
    mu,
    n,
    risk,
)
from verified_rates.theory.specifications import vote, voting_spec

TIES_COME_FIRST = (
    "The constants are explicit. Ties in Algorithm 2.3 may be broken in any way that does not look "
    "at the third part of the sample, and those of the last stage in any way at all: the left side "
    "is the failure probability under the worst such choice."
)


def worst_failure(completion: Term, is_bad: Term) -> Term:
    """The pair (g, f) is chosen on two parts of the sample, and its completion on all three."""
    return E({S: mu, T: mu}, Max(g, Max(f, Pr({U: mu}, exists(completion, is_bad)))))


_learnable = [minimises_risk(mu, F, best), *confidence]


def vote_exceeds(bound: Term) -> Term:
    is_output = voting_spec(F, S, T, U, h, vc_c, paper_alpha, g, f, vote)
    return is_output & (risk(mu, vote) - risk(mu, F(best)) > bound)


voting_bound = (
    constant("C", 166) * paper_alpha**2 + constant("C_D", Fraction(7, 5)) * diameter(F) / n
) / h
voting_fast_rate = Claim(
    "bz.thm3.2.vc",
    title="Algorithm 3.3's fast rate, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Theorem 3.2",
    given=[*margin_hypotheses, vc_dimension(F) <= d, *_learnable],
    then=worst_failure(vote, vote_exceeds(voting_bound)) <= delta,
    differences=[VC_CLASS, TIES_COME_FIRST, TIED_VOTE, ANY_MARGIN],
)
sparse_classes_are_small = Claim(
    "bz.eq18.sparse",
    title="Functions with at most d ones have VC dimension at most d, and diameter at most 2d",
    given=[forall(k, cardinality(F(k)) <= d)],
    then=(vc_dimension(F) <= d) & (diameter(F) <= 2 * d),
)
sparse_bound = constant("C", 169) * paper_alpha**2 / h
voting_on_sparse_classes = Claim(
    "bz.eq18",
    title="Algorithm 3.3 on the functions with at most d ones",
    source="Bousquet–Zhivotovskiy, (18)",
    given=[*margin_hypotheses, *sparse_classes_are_small.given, *_learnable],
    then=worst_failure(vote, vote_exceeds(sparse_bound)) <= delta,
    differences=[
        FINITE,
        "The class is any family of functions with at most d ones, and d ≥ 1. "
        "Each log in α is max(log, 1), as in the paper.",
        TIES_COME_FIRST,
        TIED_VOTE,
        ANY_MARGIN,
    ],
)
memorising_rate = (diameter(F) * floored_log(n) + floored_log(1 / delta)) / n
voting_is_no_worse_than_memorising = Claim(
    "bz.rem3.4",
    title="At h = 1, the rate of Theorem 3.2 is no worse than (13)",
    source="Bousquet–Zhivotovskiy, Remark 3.4",
    given=[d == vc_dimension(F), *confidence],
    then=paper_alpha**2 + diameter(F) / n <= constant("C", 2) * memorising_rate,
    differences=[
        FINITE,
        "Both bounds hide constants, so 'better' is read as 'no worse, up to a constant factor'. "
        "That the gain can be as large as log n is not stated.",
        "d is at least 1, and each log is max(log, 1), as in the paper.",
    ],
)

net_erm_bound = (
    constant("C", 171) * paper_alpha**2 + constant("C_D", NET_FACTOR) * net_erm.complexity / n
)
net_erm_is_bad = net_erm_spec(F, S, T, U, vc_c, paper_alpha, nets(g, f), g, f, filler) & (
    risk(mu, filled_in(F(f), F(g), filler)) - risk(mu, F(best)) > net_erm_bound
)
net_erm_fast_rate = Claim(
    "bz.cor3.7.vc",
    title="Algorithm 3.8's rate, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Corollary 3.7",
    given=[*deterministic, vc_dimension(F) <= d, *_learnable, net_erm.nets_are_smallest],
    then=worst_failure(filler, net_erm_is_bad) <= delta,
    differences=[VC_CLASS, TIES_COME_FIRST, *CHOICE_OF_NETS],
)
