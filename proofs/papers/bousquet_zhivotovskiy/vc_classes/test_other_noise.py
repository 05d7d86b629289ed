"""Tsybakov's condition tunes h, and an unknown margin is within a factor 2 of some level."""

from verified_rates import prove
from verified_rates.logic import (
    Sum,
    all_of,
    empirical,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    rank,
    reals,
    size,
    smaller,
    variable,
    where,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import g_is_a_member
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
from verified_rates.tactics.lemmas import (
    analysis,
    extremes,
    sums,
)
from verified_rates.theory.noise import gap, ones, zeros
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import (
    margin_at_most_one,
    mean_by_points,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import fast_rates as rates
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import other_noise as claims
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import vc_c
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.every_pair import (
    every_vote_is_good,
    regret,
    vote_bound,
    votes_badly,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.other_noise import (
    A,
    J,
    a,
    complexity,
    j,
    level_cost,
    picks,
    tsybakov_bound,
    unknown_margin_bound,
    unknown_margin_spec,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.third_stage import (
    low_margin,
    voting_bound,
    voting_under_any_noise,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    alpha_is_large,
    paper_alpha,
)
from verified_rates.theory.setting import (
    QUARTER,
    F,
    S,
    T,
    U,
    alpha,
    bayes,
    best,
    chow_loss,
    chow_risk,
    disagreement,
    f,
    g,
    h,
    midpoint,
    mu,
    n,
    own_midpoint,
    risk,
    x,
    z,
)
from verified_rates.theory.specifications import (
    abstaining_spec,
    almost_minimises,
    c,
    follows_majority,
    is_erm,
    majority,
    vote,
)

K, clock = reals("K clock")
level = variable("level", J)


@prove(claims.voting_under_tsybakov, using=[voting_under_any_noise, alpha_is_large])
def test_voting_under_tsybakov(proof):
    positive = proof.have(complexity > 0, [proof.use(alpha_is_large), excess_is_at_most_one(proof)])
    proof.defined_by(positive)
    with proof.assuming(all_of(K > 0, A > 0, a >= 0, h == (K / A) ** (1 / (2 + a)))) as tuned:
        logs = proof.have(
            (h > 0) & ((2 + a) * log(h) == log(K) - log(A)),
            only=[tuned, analysis.log_of_product(K / A, A)],
        )
        rate, signs = (
            exp(log(K) - log(h)),
            proof.have(all_of(K > 0, A > 0, a >= 0, h > 0), only=[tuned, logs]),
        )
        shares = 1 / (2 + a) * log(A), (1 + a) / (2 + a) * log(K)
        split = proof.have(shares[0] + shares[1] == log(K) - log(h), only=[logs, signs])
        facts = [
            proof.have(
                K / h == rate, only=[signs, analysis.exp_product(log(K) - log(h), log(h), log(K))]
            )
        ]
        facts.append(
            proof.have(
                A ** (1 / (2 + a)) * K ** ((1 + a) / (2 + a)) == rate,
                only=[signs, split, analysis.exp_product(*shares, log(K) - log(h))],
            )
        )
        laws = (
            analysis.exp_product(log(A), a * log(h), log(A) + a * log(h)),
            analysis.exp_product(log(h), log(A) + a * log(h), log(K) - log(h)),
        )
        facts.append(proof.have(h * (A * h**a) == rate, only=[signs, logs, *laws]))
        balanced = proof.have(
            all_of(
                h > 0,
                h * (A * h**a) == K / h,
                A ** (1 / (2 + a)) * K ** ((1 + a) / (2 + a)) == K / h,
            ),
            only=[signs, *facts],
        )
    balanced = proof.use(balanced, [positive], K=complexity)
    proof.defined_by(balanced)
    total = proof.have(
        voting_bound + h * low_margin <= tsybakov_bound,
        only=[balanced, excess_is_at_most_one(proof), proof.have(low_margin <= A * h**a)],
    )
    rarer = votes_exceed_less_often(proof, tsybakov_bound, voting_bound + h * low_margin, [total])
    proof.conclude(only=[rarer, proof.use(voting_under_any_noise, [balanced])])


def some_level_fits(proof):
    """The levels halve, so one lies between h/4 and h/2 unless h is below 2/n."""
    fits = exists(j, (h / 4 <= level_cost) & (level_cost <= h / 2))
    own = function(j, level_cost)(level)
    halves = proof.have(
        2 * own == exp(-rank(level) * log(2)),
        only=[analysis.exp_product(log(2), -(rank(level) + 1) * log(2), -rank(level) * log(2))],
    )
    reached = proof.induction_on_time(
        clock, level, implies(exp(-clock * log(2)) <= h / 2, fits), [halves, proof.have(h <= 1)]
    )
    last = proof.have(
        n * exp(-size(J) * log(2)) <= 1, [analysis.exp_product(log(n), -size(J) * log(2), 0)]
    )
    return proof.have(fits | (n * h <= 2), only=[reached, last])


@prove(
    claims.margin_need_not_be_known,
    using=[
        rates.fast_rate_failure,
        every_vote_is_good,
        mean_by_points,
        margin_at_most_one,
        alpha_is_large,
    ],
)
def test_margin_need_not_be_known(proof):
    proof.use(margin_at_most_one)
    everywhere, differs = function(x, True), function(j, disagreement(F(picks(j)), F(g)))
    cost, own_regret = function(j, level_cost)(level), function(f, for_points(regret, everywhere))
    votes = proof.use(every_vote_is_good, within=everywhere)
    with proof.assuming((h / 4 <= cost) & (cost <= h / 2), some=[level]) as fits:
        between, first = midpoint(F(picks(level)), F(g)), aggregates_badly(rates, cost)
        stage = proof.have(
            rates.fast_bound(cost) <= 48 * paper_alpha**2 / h,
            only=[fits, proof.have((h > 0) & (h <= 1))],
        )
        with proof.on_good_event(proof.use(rates.fast_rate_failure, p=cost), votes):
            bad, events = (
                proof.have(claims.misses_the_rate),
                (([g, f], first), ([f, g, vote], for_points(votes_badly, everywhere))),
            )
            good = [
                proof.have(~event, only=[some, proof.have(~exists(names, event))])
                for (names, event), some in zip(events, exists_from(proof, *events), strict=True)
            ]
            runs = proof.have(
                forall(j, abstaining_spec(F, S, T, level_cost, vc_c, paper_alpha, g, picks(j))),
                only=[bad],
            )
            answers = proof.have(claims.votes_where_some_run_abstains, only=[bad])
            abstains = proof.have(
                chow_risk(mu, cost, between) - risk(mu, F(best)) <= rates.fast_bound(cost),
                only=[proof.instance(good[0], f=picks(level)), proof.instance(runs, level)],
            )
            follows = proof.have(
                forall(x, implies(differs(j, x), follows_majority(U, vote, x))), only=[answers]
            )
            each = proof.have(
                own_regret(picks(j)) <= vote_bound,
                only=[proof.instance(good[1], f=picks(j)), follows],
            )
            summed = proof.pointwise(
                Sum(j, own_regret(picks(j))) <= vote_bound * Sum(j, 1), j, only=[each]
            )
            by_points = [
                proof.use(mean_by_points, loss=function(z, loss))
                for loss in (indicator(vote(z.first) != z.second), chow_loss(cost, between, z))
            ]
            errors, chow = map(proof.right, by_points)
            lost = function(
                j, where(everywhere(x) & differs(j, x) & (vote(x) != bayes(mu)(x)), gap, 0)
            )
            above, total = proof.use(sums.above_each_term(lost), only=[]), Sum(j, lost(j))
            voted = (vote(x) != bayes(mu)(x)) & (differs(level, x) | (vote(x) != F(g, x)))
            paid = proof.have(
                (total >= 0) & implies(voted, gap <= total),
                only=[above, proof.instance(answers, x), proof.instance(above, level)],
            )
            noise = proof.have(all_of(ones >= 0, zeros >= 0, gap >= h * (ones + zeros)))
            cheap = proof.have(2 * cost * (ones + zeros) <= gap, only=[noise, fits])
            split = proof.pointwise(
                errors <= chow + Sum(j, own_regret(picks(j))), x, only=[paid, cheap, noise]
            )
            proof.have(
                risk(mu, vote) - risk(mu, F(best)) <= unknown_margin_bound,
                only=[split, *by_points, summed, abstains, stage],
            )
        rare = proof.have(proof.goal)
    with proof.assuming(n * h <= 2):
        ranges = excess_is_at_most_one(proof)
        large = proof.have(48 * paper_alpha**2 / h >= 1, [proof.use(alpha_is_large)])
        wide = proof.have(unknown_margin_bound >= 1, only=[large, ranges, proof.have(h > 0)])
        trivial = never_exceeds(proof, [g, picks, vote], claims.misses_the_rate, wide, ranges)
    proof.conclude(only=[rare, trivial, some_level_fits(proof)])


@prove(claims.unknown_margin_has_an_output)
def test_unknown_margin_has_an_output(proof):
    is_member, score = (
        almost_minimises(F, S, c, alpha, g, f),
        chow_risk(empirical(T), smaller(level_cost, QUARTER), own_midpoint),
    )
    with proof.assuming(is_erm(F, S, g), some=[g]):
        least = extremes.attained_on_a_subset(function(f, is_member), function(f, -score))
        pick, is_picked = proof.obtain(
            f,
            abstaining_spec(F, S, T, level_cost, c, alpha, g, f),
            [least, g_is_a_member(proof, c, alpha)],
        )
        chosen = function(j, pick)
        voted = function(x, where(forall(j, F(chosen(j), x) == F(g, x)), F(g, x), majority(U)(x)))
        spec = unknown_margin_spec(F, S, T, U, c, alpha, g, picks, vote)
        with proof.assuming(spec) as permitted:
            some = proof.there_is([g, picks, vote], permitted)
        found = proof.use(some, only=[proof.for_all(j, is_picked)], picks=chosen, vote=voted)
    best_looking = extremes.attained_on_a_subset(
        function(g, True), function(g, -risk(empirical(S), F(g)))
    )
    proof.conclude(only=[found, proof.have(exists(g, is_erm(F, S, g)), only=[best_looking])])
