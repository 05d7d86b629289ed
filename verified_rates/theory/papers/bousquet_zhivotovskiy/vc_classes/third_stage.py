"""Algorithms 3.3 and 3.8 on a VC class: a third part of the sample settles the abstentions."""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    E,
    Max,
    Pr,
    Term,
    constant,
    exists,
    forall,
    function,
    is_distribution,
)
from verified_rates.theory.combinatorics.counting import cardinality
from verified_rates.theory.combinatorics.shattering import d, vc_dimension
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import deterministic, margin_hypotheses
from verified_rates.theory.noise import gap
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
    EVERY_TIE_BREAK,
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
    mass,
    minimises_risk,
    mu,
    n,
    risk,
    x,
    z,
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


def some_vote_exceeds(bound: Term) -> Term:
    return Pr({S: mu, T: mu, U: mu}, exists([g, f, vote], vote_exceeds(bound)))


def _voting_rate(factor: int, diameter_factor: Fraction) -> Term:
    return (
        constant("C", factor) * paper_alpha**2 + constant("C_D", diameter_factor) * diameter(F) / n
    ) / h


voting_bound, early_voting_bound = (
    _voting_rate(68, Fraction(21, 5)),
    _voting_rate(50, Fraction(7, 5)),
)
low_margin = Pr({z: mu}, function(x, gap < h * mass(mu, x))(z.first))
voting_under_any_noise = Claim(
    "bz.thm3.2.vc.any_noise",
    title="Under any noise, Algorithm 3.3 loses h times the mass where the margin is below h",
    given=[is_distribution(mu), h > 0, vc_dimension(F) <= d, *_learnable],
    then=some_vote_exceeds(voting_bound + h * low_margin) <= delta,
)
voting_fast_rate = Claim(
    "bz.thm3.2.vc",
    title="Algorithm 3.3's fast rate, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Theorem 3.2",
    given=[*margin_hypotheses, vc_dimension(F) <= d, *_learnable],
    then=some_vote_exceeds(voting_bound) <= delta,
    differences=[VC_CLASS, EVERY_TIE_BREAK, TIED_VOTE, ANY_MARGIN],
)
voting_with_early_ties = Claim(
    "bz.thm3.2.vc.early_ties",
    title="Algorithm 3.3 has smaller constants if its first ties do not look at the third part",
    given=voting_fast_rate.given,
    then=worst_failure(vote, vote_exceeds(early_voting_bound)) <= delta,
    differences=[TIES_COME_FIRST],
)
sparse_classes_are_small = Claim(
    "bz.eq18.sparse",
    title="Functions with at most d ones have VC dimension at most d, and diameter at most 2d",
    given=[forall(k, cardinality(F(k)) <= d)],
    then=(vc_dimension(F) <= d) & (diameter(F) <= 2 * d),
)
sparse_bound = constant("C", 77) * paper_alpha**2 / h
voting_on_sparse_classes = Claim(
    "bz.eq18",
    title="Algorithm 3.3 on the functions with at most d ones",
    source="Bousquet–Zhivotovskiy, (18)",
    given=[*margin_hypotheses, *sparse_classes_are_small.given, *_learnable],
    then=some_vote_exceeds(sparse_bound) <= delta,
    differences=[
        FINITE,
        "The class is any family of functions with at most d ones, and d ≥ 1. "
        "Each log in α is max(log, 1), as in the paper.",
        EVERY_TIE_BREAK,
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


def filler_exceeds(factor: int, diameter_factor: Fraction | int) -> Term:
    bound = (
        constant("C", factor) * paper_alpha**2
        + constant("C_D", diameter_factor) * net_erm.complexity / n
    )
    is_output = net_erm_spec(F, S, T, U, vc_c, paper_alpha, nets(g, f), g, f, filler)
    return is_output & (risk(mu, filled_in(F(f), F(g), filler)) - risk(mu, F(best)) > bound)


net_erm_is_bad, early_net_erm_is_bad = filler_exceeds(133, 48), filler_exceeds(55, NET_FACTOR)
net_erm_fast_rate = Claim(
    "bz.cor3.7.vc",
    title="Algorithm 3.8's rate, in d log(n/d)",
    source="Bousquet–Zhivotovskiy, Corollary 3.7",
    given=[*deterministic, vc_dimension(F) <= d, *_learnable, net_erm.nets_are_smallest],
    then=Pr({S: mu, T: mu, U: mu}, exists([g, f, filler], net_erm_is_bad)) <= delta,
    differences=[VC_CLASS, EVERY_TIE_BREAK, *CHOICE_OF_NETS],
)
net_erm_with_early_ties = Claim(
    "bz.cor3.7.vc.early_ties",
    title="Algorithm 3.8 has smaller constants if its first ties do not look at the third part",
    given=net_erm_fast_rate.given,
    then=worst_failure(filler, early_net_erm_is_bad) <= delta,
    differences=[TIES_COME_FIRST],
)
