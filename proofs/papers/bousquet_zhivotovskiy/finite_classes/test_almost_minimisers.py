"""Lemma 4.4, and the rates of almost-minimisers."""

from fractions import Fraction
from functools import partial

from verified_rates import prove
from verified_rates.logic import (
    all_of,
    empirical,
    exp,
    implies,
    is_distribution,
    larger,
    log,
    reals,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.bernstein_rates import (
    Solution,
    solve_for_members,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import (
    a,
    about_members,
    at_most_one,
    d_f,
    d_g,
    g_is_a_member,
    member_bounds,
    member_distance,
    u,
    w,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.finite_classes.good_halves import (
    FIRST_HALF,
    on_a_good_first_half,
    under_bernstein,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.risks.distances import symmetric
from verified_rates.tactics.lemmas.analysis import exp_product
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import G1, G2, G3
from verified_rates.theory.setting import (
    B,
    F,
    S,
    alpha,
    best,
    beta,
    excess,
    f,
    g,
    mu,
    proved_alpha,
    proved_c,
    radius,
    risk,
)
from verified_rates.theory.specifications import almost_minimises, is_erm

P_S = empirical(S)
(D,) = reals("D")


@prove(members.best_is_a_member)
def test_best_is_a_member(proof):
    g2 = proof.have(G2(F, best, S, alpha, g))
    proof.conclude(only=[g2, symmetric(proof, P_S, g, best), proof.have(alpha > 0)])


@prove(members.members_are_good)
def test_members_are_good(proof):
    g1 = [proof.have(G1(mu, F, best, S, alpha, index)) for index in (f, g)]
    looks_best = proof.have(excess(P_S, g) <= 0, name="ĝ minimises the empirical risk")
    member = proof.have(almost_minimises(F, S, proved_c, alpha, g, f))
    g3 = proof.have(G3(mu, F, S, alpha, f, g))
    close = proof.have(
        radius(P_S, f, g) <= radius(mu, f, g) + alpha,
        only=[g3, proof.have((alpha > 0) & is_distribution(mu))],
        name="ŵ ≤ w + α",
    )
    proof.conclude(only=[*g1, looks_best, member, close])


@prove(members.best_is_likely_a_member, using=[*FIRST_HALF, members.best_is_a_member])
def test_best_is_likely_a_member(proof):
    is_bad = is_erm(F, S, g) & ~almost_minimises(F, S, proved_c, proved_alpha, g, best)

    def member(shares):
        return [proof.use(members.best_is_a_member, [shares], alpha=proved_alpha)]

    on_a_good_first_half(proof, {S: mu}, [g], is_bad, member)


def rule_out_members(proof, is_bad, contradiction):
    event = members.is_member(proved_alpha) & is_bad
    on_a_good_first_half(proof, {S: mu}, [g, f], event, contradiction)


@prove(
    members.member_excess_le_diameter,
    using=[*FIRST_HALF, members.best_is_a_member, members.members_are_good],
)
def test_member_excess_le_diameter(proof):
    diameter = members.members_diameter(mu, F, S, proved_c, proved_alpha, g)
    bound = d_f <= Fraction(10, 3) * (a * D + a**2)
    scalar = proof.have(implies(all_of(member_bounds, u <= D, w <= D), bound), only=[])

    def within_the_diameter(shares):
        with_best = proof.use(members.best_is_a_member, [shares], alpha=proved_alpha)
        with_g = g_is_a_member(proof, proved_c, proved_alpha, [shares])
        sides = [
            member_distance(proof, proved_c, proved_alpha, other, member)
            for other, member in ((best, with_best), (g, with_g))
        ]
        return [shares, about_members(proof, scalar, proved_alpha, [shares, *sides], D=diameter)]

    rule_out_members(proof, excess(mu, f) > members.diameter_bound, within_the_diameter)


@prove(members.members_have_the_slow_rate, using=[*FIRST_HALF, members.members_are_good])
def test_members_have_the_slow_rate(proof):
    bound = larger(d_f - d_g, d_g) <= Fraction(7, 2) * a
    scalar = proof.have(implies(member_bounds & at_most_one, bound), only=[])
    worst = larger(risk(mu, F(f)) - risk(mu, F(g)), excess(mu, g))
    rule_out_members(
        proof,
        worst > members.slow_bound,
        lambda shares: [about_members(proof, scalar, proved_alpha, [shares])],
    )


@prove(members.localisation)
def test_localisation(proof):
    gap, level = members.gap, B * alpha**2
    rate = members.bernstein_rate(alpha**2)
    top = larger(rate, gap)
    x, y = reals("x y")
    positive = proof.have((level > 0) & (rate > 0) & (rate == exp(log(level) / (2 - beta))))
    log_rate = proof.have((2 - beta) * log(rate) == log(level), [positive])
    exponents = proof.have(
        implies(x <= y, (2 - beta) * x + beta * y <= x + y), name="weight moves to the larger"
    )
    weighted = proof.use(exponents, [positive], x=log(rate), y=log(top))
    products = [
        exp_product(log(level), beta * log(top), log(rate) + log(top)),
        law("exp_of_sum", log(rate), log(top)),
    ]
    mean = proof.have(
        level * exp(beta * log(top)) <= rate * top, only=[positive, log_rate, weighted, *products]
    )
    rising = proof.have(implies((gap > 0), beta * log(gap) <= beta * log(top)), [positive])
    power = proof.have(gap**beta <= exp(beta * log(top)), [positive, rising])
    proof.conclude([mean, power])


@prove(
    members.members_are_good_under_bernstein, using=[members.members_are_good, members.localisation]
)
def test_members_are_good_under_bernstein(proof):
    for_g = Solution(slope=Fraction(3, 2), offset=Fraction(1, 3), root=3)
    for_f = Solution(slope=Fraction(73, 25), offset=6, root=19)
    solve_for_members(proof, members.members_are_good, member_bounds, for_g, Fraction(7, 4), for_f)


@prove(
    members.members_have_the_bernstein_rate,
    using=[*FIRST_HALF, members.members_are_good_under_bernstein],
)
def test_members_have_the_bernstein_rate(proof):
    rule_out_members(
        proof,
        excess(mu, f) > members.bernstein_bound,
        partial(under_bernstein, proof),
    )
