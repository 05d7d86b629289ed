"""Lemma 4.4, and the rates of almost-minimisers."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import all_of, empirical, exp, implies, larger, log, reals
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
)

P_S = empirical(S)
(D,) = reals("D")


@prove(members.best_is_a_member)
def test_best_is_a_member(proof):
    proof.conclude([symmetric(proof, P_S, g, best)])


@prove(members.members_are_good)
def test_members_are_good(proof):
    proof.have(excess(P_S, g) <= 0, name="ĝ minimises the empirical risk")
    proof.have(radius(P_S, f, g) <= radius(mu, f, g) + alpha, name="ŵ ≤ w + α")
    proof.conclude()


@prove(members.best_is_likely_a_member, using=[*FIRST_HALF, members.best_is_a_member])
def test_best_is_likely_a_member(proof):
    with on_a_good_first_half(proof):
        proof.use(members.best_is_a_member, alpha=proved_alpha)


@prove(
    members.member_excess_le_diameter,
    using=[*FIRST_HALF, members.best_is_a_member, members.members_are_good],
)
def test_member_excess_le_diameter(proof):
    diameter = members.members_diameter(mu, F, S, proved_c, proved_alpha, g)
    bound = d_f <= Fraction(10, 3) * (a * D + a**2)
    scalar = proof.have(implies(all_of(member_bounds, u <= D, w <= D), bound))
    with on_a_good_first_half(proof):
        proof.use(members.best_is_a_member, alpha=proved_alpha)
        g_is_a_member(proof, proved_c, proved_alpha)
        for other in (best, g):
            member_distance(proof, proved_c, proved_alpha, other)
        about_members(proof, scalar, proved_alpha, D=diameter)


@prove(members.members_have_the_slow_rate, using=[*FIRST_HALF, members.members_are_good])
def test_members_have_the_slow_rate(proof):
    bound = larger(d_f - d_g, d_g) <= Fraction(7, 2) * a
    scalar = proof.have(implies(member_bounds & at_most_one, bound))
    with on_a_good_first_half(proof):
        about_members(proof, scalar, proved_alpha)


@prove(members.localisation)
def test_localisation(proof):
    gap, level = members.gap, B * alpha**2
    rate = members.bernstein_rate(alpha**2)
    top = larger(rate, gap)
    x, y = reals("x y")
    positive = proof.have((level > 0) & (rate > 0) & (rate == exp(log(level) / (2 - beta))))
    log_rate = proof.have((2 - beta) * log(rate) == log(level))
    exponents = proof.have(
        implies(x <= y, (2 - beta) * x + beta * y <= x + y), name="weight moves to the larger"
    )
    weighted = proof.use(exponents, x=log(rate), y=log(top))
    products = [
        exp_product(log(level), beta * log(top), log(rate) + log(top)),
        law("exp_of_sum", log(rate), log(top)),
    ]
    facts = [positive, log_rate, weighted, *products]
    mean = proof.have(level * exp(beta * log(top)) <= rate * top, only=facts)
    proof.have(implies(gap > 0, beta * log(gap) <= beta * log(top)))
    power = proof.have(gap**beta <= exp(beta * log(top)))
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
    with on_a_good_first_half(proof):
        under_bernstein(proof)
