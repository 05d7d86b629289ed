"""Steps about an empirical minimiser g and a member f of F̂ around it, for any c and α."""

from fractions import Fraction

from verified_rates.logic import all_of, empirical, reals, sqrt, where
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.identities import midpoint_risk
from verified_rates.theory.setting import (
    F,
    S,
    best,
    distance,
    excess,
    f,
    g,
    k,
    mu,
    proved_c,
    radius,
    z,
)
from verified_rates.theory.specifications import almost_minimises

ROOT_TWO = Fraction(99, 70)  # just above √2

# The scalar steps speak of α, of the L₂ distances from f and g to f* and between the two, of the
# empirical value of the last, and of the excess risks of f and g.
a, u, v, w, w_hat, d_f, d_g = reals("a u v w w_hat d_f d_g")
member_bounds = all_of(
    a > 0,
    u >= 0,
    v >= 0,
    w >= 0,
    w_hat <= w + a,
    d_g <= sqrt(2) * a * v + a**2 / 3,
    d_f <= sqrt(2) * a * u + a**2 / 3 + proved_c * (a**2 + a * w_hat),
)
at_most_one = all_of(u <= 1, v <= 1, w_hat <= 1, d_f <= 1, d_g >= 0, d_g <= 1)


def about_members(proof, scalar, level, lemma=members.members_are_good, **more):
    """Apply a scalar step that assumes the bounds of `lemma` to a member f of F̂ around g."""
    proof.use(lemma, alpha=level)
    radii = {"u": radius(mu, f, best), "v": radius(mu, g, best), "w": radius(mu, f, g)}
    more |= {"w_hat": radius(empirical(S), f, g), "d_f": excess(mu, f), "d_g": excess(mu, g)}
    return proof.use(scalar, a=level, **radii, **more)


def g_is_a_member(proof, c, level):
    proof.pointwise(distance(empirical(S), F(g), F(g)) == 0, {z: empirical(S)})
    return proof.have(almost_minimises(F, S, c, level, g, g))


def member_distance(proof, c, level, other):
    """The distance from f to another member of F̂ is one of those in the diameter's maximum."""
    are_members = all_of(*(almost_minimises(F, S, c, level, g, each) for each in (f, k)))
    apart = proof.below_maximum(where(are_members, distance(mu, F(f), F(k)), 0), [f, k])
    proof.instance(apart, k=other)
    return proof.have(radius(mu, f, other) <= members.members_diameter(mu, F, S, c, level, g))


def guessing_risk(proof):
    """R⁰ of the midpoint is the mean of the two risks."""
    return proof.use(midpoint_risk, p=0, phi=F(f), psi=F(g))
