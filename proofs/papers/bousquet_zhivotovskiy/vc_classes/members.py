"""What a typical first half says of the almost-minimisers, for scalar steps."""

from verified_rates.logic import all_of
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import (
    a,
    about_members,
    d_f,
    d_g,
    u,
    v,
    w,
    w_hat,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    members_are_good,
    vc_c,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    DRIFT,
    localised,
)

member_bounds = all_of(
    a > 0,
    u >= 0,
    v >= 0,
    w >= 0,
    w_hat <= w + DRIFT * a,
    d_g <= localised(a, v),
    d_f <= localised(a, u) + vc_c * (a**2 + a * w_hat),
)


def about_vc_members(proof, scalar, level, **more):
    return about_members(proof, scalar, level, members_are_good, **more)
