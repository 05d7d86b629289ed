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
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import is_output
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import adaptivity
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.setting import S, T, alpha_squared, f, g, mu, p, proved_alpha


def rule_out_outputs(proof, is_bad, contradiction):
    on_a_good_first_half(proof, {S: mu, T: mu}, [g, f], is_output(p) & is_bad, contradiction)


@prove(
    adaptivity.guessing_has_the_slow_rate,
    using=[*FIRST_HALF, members.members_are_good, midpoint_risk],
)
def test_guessing_has_the_slow_rate(proof):
    bound = (d_f + d_g) / 2 <= Fraction(13, 5) * a
    scalar = proof.have(implies(member_bounds & at_most_one, bound), only=[])
    rule_out_outputs(
        proof,
        adaptivity.misses_the_slow_rate,
        lambda shares: [about_members(proof, scalar, proved_alpha, [shares]), guessing_risk(proof)],
    )


@prove(
    adaptivity.guessing_has_the_bernstein_rate,
    using=[*FIRST_HALF, members.members_are_good_under_bernstein, midpoint_risk],
)
def test_guessing_has_the_bernstein_rate(proof):
    rule_out_outputs(
        proof,
        adaptivity.misses_the_bernstein_rate,
        lambda shares: [*under_bernstein(proof, shares), guessing_risk(proof)],
    )


@prove(
    adaptivity.abstentions_are_rare,
    using=[*FIRST_HALF, members.members_are_good_under_bernstein, members.localisation],
)
def test_abstentions_are_rare(proof):
    def rare(shares):
        facts = [shares, *under_bernstein(proof, shares)]
        return [few_abstentions(proof, proved_alpha, alpha_squared, (3, 19), facts)]

    rule_out_outputs(proof, adaptivity.abstains_too_often, rare)
