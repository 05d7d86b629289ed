"""A deviation bound with no condition on n, which takes the place of Theorem 1 in Theorem 2.

The ghost sample goes inside an exponential moment, by convexity, so it need not land near its mean
and Cantelli's inequality is not used. Each function is measured against a fixed reference phi.
"""

from verified_rates.logic import (
    Claim,
    E,
    Max,
    Pr,
    Sum,
    Term,
    exists,
    exp,
    expectation,
    function,
    indicator,
    mean,
    reals,
)
from verified_rates.theory.complexity.ghost_samples import new_S, new_T
from verified_rates.theory.complexity.signs import fair, sigma
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    P,
    Pn,
    T,
    bounded_class,
    bounded_function,
    centre,
    drawn,
    f,
    is_cover,
    k,
    mean_cover,
    phi,
    r,
    unit_valued,
    used,
)
from verified_rates.theory.probability import S, i, mu, n, z

m, w = reals("m w")
small_tilt = [m >= 0, 2 * m <= 1]


def tilt(gap: Term) -> Term:
    """The quadratic term pays for the exponential moment of a random sign on the linear one."""
    return m * gap - m**2 * gap**2 / 2


def tilted_gap(values: Term, low: Term, high: Term) -> Term:
    return Sum(i, tilt(values(high(i)) - values(low(i))))


def less_phi(values: Term) -> Term:
    return function(z, values(z) - phi(z))


def shrunk_gap(point: Term, ghost: Term) -> Term:
    """The gap of f − phi between two points, less what a centre of the cover can lose."""
    return less_phi(F(f))(ghost) - less_phi(F(f))(point) - 2 * r


shrunk_total = Sum(i, tilt(shrunk_gap(S(i), T(i))))
largest_weight = exp(Max(f, shrunk_total))
centre_weight = exp(tilted_gap(less_phi(centre(k)), S, T))

excess, sample_excess = P - expectation(mu, phi), Pn - mean(S, phi)
_spread = P + expectation(mu, phi) + Pn + mean(S, phi) - 2 * excess * sample_excess
_shortfall = excess - sample_excess - 2 * r
falls_short = (_shortfall >= 0) & (m * _shortfall - m**2 * _spread / 2 >= w)

tilted_gap_of_one_function = Claim(
    "bl.thm2.signs",
    title="Over random exchanges, a function's tilted gap has an exponential moment of at most 1",
    then=E({sigma: fair}, exp(tilted_gap(phi, new_S, new_T))) <= 1,
)
tilted_gap_on_a_cover = Claim(
    "bl.thm2.cover",
    title="The exponential of the largest tilted gap is at most its sum over a cover",
    given=[
        unit_valued(F),
        bounded_function,
        is_cover(F, drawn(S, T), r, used, centre),
        *small_tilt,
    ],
    then=largest_weight <= Sum(k, indicator(used(k)) * centre_weight),
)
tilted_gap_of_the_class = Claim(
    "bl.thm2.moment",
    title="The exponential moment of the largest tilted gap is at most the mean covering number",
    given=[*bounded_class, bounded_function, r > 0, *small_tilt],
    then=E({S: mu, T: mu}, largest_weight) <= mean_cover(r),
)
excess_rarely_falls_short = Claim(
    "bl.thm2.shortfall",
    title="For every n, no function's excess over phi is likely to be far too small on the sample",
    given=[*bounded_class, bounded_function, r > 0, *small_tilt],
    then=Pr({S: mu}, exists(f, falls_short)) <= mean_cover(r) * exp(-n * w),
)
