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
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.almost_minimisers import (
    localisation,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.adaptivity import (
    abstentions_are_rare,
    guessing_has_the_bernstein_rate,
    guessing_has_the_slow_rate,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    members_are_good,
    members_are_good_under_bernstein,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    paper_alpha,
)
from verified_rates.theory.setting import B, beta


@prove(guessing_has_the_slow_rate, using=[*TYPICAL, members_are_good, midpoint_risk])
def test_guessing_has_the_slow_rate(proof):
    bound = (d_f + d_g) / 2 <= Fraction(13, 2) * a
    scalar = proof.have(implies(member_bounds & at_most_one, bound))
    with on_a_typical_sample(proof):
        about_vc_members(proof, scalar, paper_alpha)
        guessing_risk(proof)


@prove(
    guessing_has_the_bernstein_rate,
    using=[*TYPICAL, members_are_good_under_bernstein, midpoint_risk],
)
def test_guessing_has_the_bernstein_rate(proof):
    with on_a_typical_sample(proof):
        proof.use(members_are_good_under_bernstein, alpha=paper_alpha)
        guessing_risk(proof)


@prove(abstentions_are_rare, using=[*TYPICAL, members_are_good_under_bernstein, localisation])
def test_abstentions_are_rare(proof):
    with on_a_typical_sample(proof):
        proof.use(members_are_good_under_bernstein, alpha=paper_alpha)
        few_abstentions(proof, paper_alpha, paper_alpha**2, (25, 128))
    proof.defined_by(proof.have(B ** (2 / beta) * paper_alpha**2 > 0))
