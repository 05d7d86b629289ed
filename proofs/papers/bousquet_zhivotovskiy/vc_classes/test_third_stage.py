"""Theorem 3.2 and Corollary 3.7 for a VC class: Theorem 2.1, and a third stage for a fixed pair."""

from verified_rates import prove
from verified_rates.logic import (
    Pr,
    all_of,
    exists,
    implies,
    indicator,
    log,
    reals,
    smaller,
    sqrt,
    where,
)
from verified_rates.proofs.combinatorics.labellings import shattered_sets_are_small
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.completions import (
    errors_split,
    few_disagreements,
    fills_badly,
    for_the_pair,
    one_stage_fails,
    rarely_fills_badly,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.reductions import (
    aggregates_badly,
)
from verified_rates.theory.combinatorics.counting import cardinality, points
from verified_rates.theory.combinatorics.shattering import d, shatters, vc_dimension
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.diameter import (
    abstention_count_le_diameter,
    vc_dimension_le_diameter,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import net_erm
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import filler
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import voting
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import D
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import margin_at_most_one
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import fast_rates as rates
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import third_stage as claims
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    alpha_is_large,
    paper_alpha,
)
from verified_rates.theory.setting import (
    HALF,
    QUARTER,
    F,
    S,
    T,
    U,
    contested,
    delta,
    diameter,
    f,
    floored_log,
    g,
    h,
    hamming,
    mu,
    n,
    x,
)
from verified_rates.theory.specifications import vote

a, b = reals("a b")
FIRST_TWO_PARTS = [rates.fast_rate_failure, alpha_is_large]


def from_two_stages(proof, cost, completion, is_bad, completes_badly, blame, rare, by=()):
    """Conclude from Theorem 2.1 at this cost.

    `blame` shows that is_bad is the fault of Algorithm 2.3 or of the completion, and `rare` that
    for a fixed pair some completion is at fault with probability at most δ/2.
    """
    first_two_fail = aggregates_badly(rates, cost)
    early, late = exists([g, f], first_two_fail), exists(completion, completes_badly)
    either = one_stage_fails(
        proof, is_bad, [completion], first_two_fail, completes_badly, [completion], [blame]
    )
    chance = Pr({U: mu}, exists(completion, is_bad))
    union = proof.pointwise(chance <= indicator(early) + Pr({U: mu}, late), {U: mu}, [either])
    proof.maximised(proof.have(chance <= indicator(early) + delta / 2, [union, rare]), [g, f])
    both = {S: mu, T: mu}
    proof.pointwise(proof.left() <= Pr(both, early) + delta / 2, both)
    proof.conclude([proof.use(rates.fast_rate_failure, by, p=cost)])


def bounds_add_up(proof):
    level = log(1 / (delta / 2))
    proof.have(level <= n * paper_alpha**2, [proof.use(alpha_is_large)])
    with proof.assuming(all_of(h > 0, h <= 1, D >= 0, b >= 0, a <= n * b)) as known:
        stages = [rates.C * b / smaller(h / 2, QUARTER), 2 * (D * log(2) + a) / (n * h)]
        parts = [
            proof.have(stage <= bound / h, only=[known])
            for stage, bound in zip(stages, (48 * b, 2 * b + 7 * D / n / 5), strict=True)
        ]
        total = proof.have(sum(stages) <= (50 * b + 7 * D / n / 5) / h, only=parts)
    return proof.use(total, D=diameter(F), a=level, b=paper_alpha**2)


@prove(
    claims.voting_with_early_ties,
    using=[
        *FIRST_TWO_PARTS,
        voting.vote_rate,
        voting.voting_replaces_abstaining,
        margin_at_most_one,
        abstention_count_le_diameter,
    ],
)
def test_voting_with_early_ties(proof):
    few_disagreements(proof)
    in_range = proof.use(margin_at_most_one)
    tail = proof.use(voting.vote_rate, unsure=contested, D=diameter(F), delta=delta / 2)
    is_a_vote = for_the_pair(voting.is_a_vote, delta / 2)
    is_bad = claims.vote_exceeds(claims.early_voting_bound)
    votes_badly = is_a_vote & (
        voting.excess_on(contested) > for_the_pair(voting.vote_bound, delta / 2)
    )
    bounds_add_up(proof)
    with proof.assuming(is_bad):
        proof.use(voting.voting_replaces_abstaining, phi=F(f), psi=F(g))
        blame = proof.have(aggregates_badly(rates, h / 2) | votes_badly, [proof.have(is_a_vote)])
    from_two_stages(proof, h / 2, vote, is_bad, votes_badly, blame, tail, [in_range])


@prove(claims.sparse_classes_are_small)
def test_sparse_classes_are_small(proof):
    proof.pointwise(hamming(F(f), F(g)) <= cardinality(F(f)) + cardinality(F(g)), x)
    proof.maximised(proof.have(hamming(F(f), F(g)) <= 2 * d), [f, g])
    shattered_sets_are_small(proof)
    proof.maximised(proof.have(where(shatters(F, points), cardinality(points), 0) <= d), points)
    proof.unfold(vc_dimension(F))
    proof.conclude()


@prove(claims.voting_is_no_worse_than_memorising, using=[vc_dimension_le_diameter])
def test_voting_is_no_worse_than_memorising(proof):
    own, other, certainty = (floored_log(each) for each in (n / d, n, 1 / delta))
    c, level = reals("c level")
    with proof.assuming(
        all_of(d >= 1, d <= D, a >= 1, a <= b, c >= 1, level == sqrt((d * a + c) / n))
    ):
        scalar = proof.have(level**2 + D / n <= 2 * ((D * b + c) / n))
    proof.conclude(
        [
            proof.use(
                scalar,
                [proof.use(vc_dimension_le_diameter), proof.unfold(paper_alpha)],
                D=diameter(F),
                a=own,
                b=other,
                c=certainty,
                level=paper_alpha,
            )
        ]
    )


@prove(claims.net_erm_with_early_ties, using=[*FIRST_TWO_PARTS, net_erm.third_stage])
def test_net_erm_with_early_ties(proof):
    share = paper_alpha**2
    proof.use(alpha_is_large)
    tail = rarely_fills_badly(proof, share)
    rare = proof.have(proof.left(tail) <= delta / 2)
    budget = proof.have(floored_log(1 / delta) / n <= share)
    clamped = proof.have((1 / smaller(HALF, QUARTER) == 4) & (share >= 0))
    blame = implies(claims.early_net_erm_is_bad, aggregates_badly(rates, HALF) | fills_badly(share))
    blame = proof.have(blame, [errors_split(proof), budget, clamped])
    from_two_stages(
        proof, HALF, filler, claims.early_net_erm_is_bad, fills_badly(share), blame, rare
    )
