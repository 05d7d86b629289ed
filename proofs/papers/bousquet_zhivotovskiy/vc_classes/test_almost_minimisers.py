"""Lemma 4.4 for a VC class, and the rates of its almost-minimisers."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import all_of, empirical, implies, reals
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.bernstein_rates import (
    Solution,
    solve_for_members,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import (
    a,
    d_f,
    g_is_a_member,
    member_distance,
    u,
    v,
    w,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.risks.distances import symmetric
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
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import typical_samples
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    best_is_a_member,
    members_are_good,
    members_are_good_under_bernstein,
    members_are_likely_good,
    vc_c,
    width,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    localised,
    paper_alpha,
)
from verified_rates.theory.setting import F, S, alpha, best, distance, excess, g, radius, z

D, e = reals("D e")


@prove(best_is_a_member, using=[typical_samples.excesses_are_close])
def test_best_is_a_member(proof):
    seen, lead = empirical(S), -excess(empirical(S), g)
    premise = all_of(a > 0, v >= 0, e <= v**2, e <= localised(a, v))
    scalar = proof.have(implies(premise, e <= vc_c * (a**2 + a * v)))
    proof.pointwise(lead <= distance(seen, F(g), F(best)), {z: seen})
    proof.use(typical_samples.excesses_are_close, f=g)
    member = proof.use(scalar, a=alpha, v=radius(seen, g, best), e=lead)
    proof.conclude([member, symmetric(proof, seen, best, g)])


test_members_are_good = prove(
    members_are_good,
    using=[typical_samples.distances_are_close, typical_samples.excesses_are_close],
)


@prove(members_are_likely_good, using=[*TYPICAL, best_is_a_member, members_are_good])
def test_members_are_likely_good(proof):
    bound = d_f <= Fraction(36, 5) * a * D + 25 * a**2
    scalar = proof.have(implies(all_of(member_bounds, u <= D, w <= D), bound))
    with on_a_typical_sample(proof):
        proof.use(best_is_a_member, alpha=paper_alpha)
        g_is_a_member(proof, vc_c, paper_alpha)
        for other in (best, g):
            member_distance(proof, vc_c, paper_alpha, other)
        about_vc_members(proof, scalar, paper_alpha, D=width)


@prove(members_are_good_under_bernstein, using=[members_are_good, localisation])
def test_members_are_good_under_bernstein(proof):
    for_g = Solution(slope=Fraction(3), offset=10, root=25)
    for_f = Solution(slope=Fraction(36, 5), offset=46, root=128)
    solve_for_members(proof, members_are_good, member_bounds, for_g, 5, for_f)
