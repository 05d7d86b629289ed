"""Propositions 2.4 and 2.6, which hold for every midpoint in Ĝ."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import implies
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.bernstein_rates import (
    few_abstentions,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import (
    a,
    about_members,
    at_most_one,
    d_f,
    d_g,
    guessing_risk,
    member_bounds,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.finite_classes.good_halves import (
    FIRST_HALF,
    on_a_good_first_half,
    under_bernstein,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import adaptivity
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.setting import alpha_squared, proved_alpha


@prove(
    adaptivity.guessing_has_the_slow_rate,
    using=[*FIRST_HALF, members.members_are_good, midpoint_risk],
)
def test_guessing_has_the_slow_rate(proof):
    bound = (d_f + d_g) / 2 <= Fraction(13, 5) * a
    scalar = proof.have(implies(member_bounds & at_most_one, bound))
    with on_a_good_first_half(proof):
        about_members(proof, scalar, proved_alpha)
        guessing_risk(proof)


@prove(
    adaptivity.guessing_has_the_bernstein_rate,
    using=[*FIRST_HALF, members.members_are_good_under_bernstein, midpoint_risk],
)
def test_guessing_has_the_bernstein_rate(proof):
    with on_a_good_first_half(proof):
        under_bernstein(proof)
        guessing_risk(proof)


@prove(
    adaptivity.abstentions_are_rare,
    using=[*FIRST_HALF, members.members_are_good_under_bernstein, members.localisation],
)
def test_abstentions_are_rare(proof):
    with on_a_good_first_half(proof):
        under_bernstein(proof)
        few_abstentions(proof, proved_alpha, alpha_squared, (3, 19))
