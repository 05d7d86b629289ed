"""Theorem 3.2 and Corollary 3.7 for a VC class: Theorem 2.1, and a third stage for every pair."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    exists,
    forall,
    function,
    implies,
    indicator,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.completions import errors_split
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.reductions import (
    aggregates_badly,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.vc_classes.votes import (
    excess_is_at_most_one,
    exists_from,
    for_points,
    never_exceeds,
    votes_exceed_less_often,
)
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.noise import gap, ones, zeros
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import filler
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import (
    mean_by_points,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import fast_rates as rates
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import third_stage as claims
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.every_pair import (
    every_filler_is_good,
    every_vote_is_good,
    fills_badly,
    regret,
    vote_bound,
    votes_badly,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.third_stage import (
    low_margin,
    voting_bound,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    alpha_is_large,
    paper_alpha,
)
from verified_rates.theory.setting import (
    HALF,
    F,
    U,
    best,
    chow_loss,
    chow_risk,
    contested,
    delta,
    diameter,
    f,
    floored_log,
    g,
    h,
    has_margin,
    mass,
    mu,
    n,
    own_midpoint,
    risk,
    x,
    z,
)
from verified_rates.theory.specifications import follows_majority, vote

high = function(x, gap >= h * mass(mu, x))


@prove(
    claims.voting_under_any_noise,
    using=[rates.fast_rate_failure, every_vote_is_good, mean_by_points],
)
def test_voting_under_any_noise(proof):
    """A vote loses its regret where the margin is h, and elsewhere h more than abstaining."""
    means = risk(mu, vote), chow_risk(mu, h / 2, own_midpoint), low_margin
    losses = (
        indicator(vote(z.first) != z.second),
        chow_loss(h / 2, own_midpoint, z),
        indicator(~high(z.first)),
    )
    same = proof.pointwise(low_margin == E({z: mu}, losses[2]), {z: mu}, only=[])
    by_points = [proof.use(mean_by_points, loss=function(z, loss)) for loss in losses]
    errors, chow, low = map(proof.right, by_points)
    bound, ranges = voting_bound + h * low_margin, excess_is_at_most_one(proof)
    first, third = aggregates_badly(rates, h / 2), for_points(votes_badly, high)
    with proof.assuming(h <= 1) as small_margin:
        tails = (
            proof.use(rates.fast_rate_failure, p=h / 2),
            proof.use(every_vote_is_good, within=high),
        )
        stages = proof.have(
            rates.fast_bound(h / 2) + vote_bound <= voting_bound,
            only=[small_margin, proof.have(h > 0)],
        )
        with proof.on_good_event(*tails):
            bad, signs = (
                proof.have(claims.vote_exceeds(bound)),
                proof.have((h > 0) & (ones >= 0) & (zeros >= 0)),
            )
            agrees = proof.have(implies(F(f, x) == F(g, x), vote(x) == F(f, x)), only=[bad])
            split = proof.pointwise(
                errors <= chow + for_points(regret, high) + h * low, x, only=[agrees, signs]
            )
            total = proof.have(
                means[0] <= means[1] + for_points(regret, high) + h * low_margin,
                only=[split, same, *by_points],
            )
            follows = proof.have(
                forall(x, implies(contested(x), follows_majority(U, vote, x))), only=[bad]
            )
            either = (
                chow_risk(mu, h / 2, own_midpoint) - risk(mu, F(best)) > rates.fast_bound(h / 2)
            ) | (for_points(regret, high) > vote_bound)
            either = proof.have(
                either,
                only=[
                    total,
                    stages,
                    proof.have(risk(mu, vote) - risk(mu, F(best)) > bound, only=[bad]),
                ],
            )
            blame = proof.have(
                first | third,
                only=[either, follows, proof.have(rates.is_output(h / 2), only=[bad])],
            )
            proof.have(
                exists([g, f], first) | exists([f, g, vote], third),
                only=[blame, *exists_from(proof, ([g, f], first), ([f, g, vote], third))],
            )
        small = proof.have(proof.goal)
    with proof.assuming(h > 1) as large_margin:
        signs = proof.have(
            implies(
                mu(z) > 0, function(x, (ones >= 0) & (zeros >= 0) & (ones + zeros > 0))(z.first)
            )
        )
        everywhere = proof.pointwise(1 <= low_margin, {z: mu}, only=[signs, large_margin])
        large = never_exceeds(
            proof,
            [g, f, vote],
            claims.vote_exceeds(bound),
            proof.have(bound >= 1, only=[everywhere, ranges, large_margin]),
            ranges,
        )
    proof.conclude(only=[small, large])


@prove(claims.voting_fast_rate, using=[claims.voting_under_any_noise])
def test_voting_fast_rate(proof):
    none = proof.pointwise(
        low_margin == 0, {z: mu}, [proof.instance(proof.have(has_margin(mu, h)), z.first)]
    )
    rarer = votes_exceed_less_often(proof, voting_bound, voting_bound + h * low_margin, [none])
    proof.conclude(only=[rarer, proof.use(claims.voting_under_any_noise)])


@prove(
    claims.voting_on_sparse_classes,
    using=[claims.voting_fast_rate, claims.sparse_classes_are_small, alpha_is_large],
)
def test_voting_on_sparse_classes(proof):
    small = proof.use(claims.sparse_classes_are_small)
    proof.have(diameter(F) / n <= 2 * paper_alpha**2, [small, proof.use(alpha_is_large)])
    rarer = votes_exceed_less_often(
        proof, claims.sparse_bound, voting_bound, [proof.have(voting_bound <= claims.sparse_bound)]
    )
    proof.conclude(only=[rarer, proof.use(claims.voting_fast_rate, [small])])


@prove(
    claims.net_erm_fast_rate, using=[rates.fast_rate_failure, every_filler_is_good, alpha_is_large]
)
def test_net_erm_fast_rate(proof):
    budget = proof.have(
        floored_log(1 / delta) / n <= paper_alpha**2,
        only=[proof.use(alpha_is_large), proof.have(d >= 1)],
    )
    first = aggregates_badly(rates, HALF)
    with proof.on_good_event(
        proof.use(rates.fast_rate_failure, p=HALF), proof.use(every_filler_is_good)
    ):
        blame = proof.have(
            first | fills_badly,
            only=[proof.have(claims.net_erm_is_bad), errors_split(proof), budget],
        )
        proof.have(
            exists([g, f], first) | exists([f, g, filler], fills_badly),
            only=[blame, *exists_from(proof, ([g, f], first), ([f, g, filler], fills_badly))],
        )
    proof.conclude()
