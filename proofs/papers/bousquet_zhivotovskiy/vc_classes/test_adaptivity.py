"""Propositions 2.4 and 2.6 for a VC class, which hold for every midpoint in Ĝ."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import implies
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.bernstein_rates import (
    few_abstentions,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import (
    a,
    at_most_one,
    d_f,
    d_g,
    guessing_risk,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.vc_classes.members import (
    about_vc_members,
    member_bounds,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.vc_classes.typical import (
    TYPICAL,
    on_a_typical_sample,
    positive_alpha,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.almost_minimisers import (
    localisation,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.adaptivity import (
    abstains_too_often,
    abstentions_are_rare,
    guessing_has_the_bernstein_rate,
    guessing_has_the_slow_rate,
    misses_the_bernstein_rate,
    misses_the_slow_rate,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    members_are_good,
    members_are_good_under_bernstein,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.fast_rates import is_output
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    paper_alpha,
)
from verified_rates.theory.setting import B, S, T, beta, f, g, mu, p


def rule_out_outputs(proof, is_bad, contradiction):
    on_a_typical_sample(proof, {S: mu, T: mu}, [g, f], is_output(p) & is_bad, contradiction)


@prove(guessing_has_the_slow_rate, using=[*TYPICAL, members_are_good, midpoint_risk])
def test_guessing_has_the_slow_rate(proof):
    bound = (d_f + d_g) / 2 <= Fraction(27, 2) * a
    scalar = proof.have(implies(member_bounds & at_most_one, bound), only=[])

    def slow(positive):
        return [about_vc_members(proof, scalar, paper_alpha, [positive]), guessing_risk(proof)]

    rule_out_outputs(proof, misses_the_slow_rate, slow)


def under_bernstein(proof, positive):
    return proof.use(members_are_good_under_bernstein, [positive], alpha=paper_alpha)


@prove(
    guessing_has_the_bernstein_rate,
    using=[*TYPICAL, members_are_good_under_bernstein, midpoint_risk],
)
def test_guessing_has_the_bernstein_rate(proof):
    rule_out_outputs(
        proof,
        misses_the_bernstein_rate,
        lambda positive: [under_bernstein(proof, positive), guessing_risk(proof)],
    )


@prove(
    abstentions_are_rare,
    using=[*TYPICAL, members_are_good_under_bernstein, localisation],
)
def test_abstentions_are_rare(proof):
    def rare(positive):
        facts = [positive, under_bernstein(proof, positive)]
        return [few_abstentions(proof, paper_alpha, paper_alpha**2, (83, 511), facts)]

    signs = [positive_alpha(proof), proof.have(B >= 1)]
    proof.defined_by(proof.have(B ** (2 / beta) * paper_alpha**2 > 0, only=signs))
    rule_out_outputs(proof, abstains_too_often, rare)
