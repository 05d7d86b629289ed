"""Rademacher averages over the localised star hull: (42) to (44) of Appendix A."""

from fractions import Fraction

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Pair,
    Real,
    Term,
    constant,
    define,
    exists,
    exp,
    forall,
    function,
    is_distribution,
    log,
    mean,
    reals,
    sqrt,
    variable,
    where,
)
from verified_rates.theory.combinatorics.shattering import d, traces, vc_dimension
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.complexity.symmetrisation import signed_total, with_signs
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import with_a_minimiser
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    ANY_DIMENSION,
    ONE_CONSTANT,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.star_hull import (
    AT_THE_ENDS,
    end,
    local_deviation,
    log_ratio,
    s,
    segment_end,
)
from verified_rates.theory.setting import (
    Example,
    F,
    I,
    M,
    S,
    best,
    f,
    floored_log,
    g,
    i,
    mu,
    n,
    x,
    z,
)

W = variable("W", Function(I, Pair(Example, Bool)))
any_constant = variable("K", Real)

_FIRST_AND_LAST = "This compares the display's first and last terms, and leaves out those between."
SIGNED = "W is the sample together with its signs, and h is read at (Xᵢ, Yᵢ), since it needs both."

spread = mean(S, function(z, (end(z) - segment_end(mu, F, best, s, g)(z)) ** 2))
local_diameter = define(
    "local_diameter",
    [mu, F, best, s, S],
    sqrt(Max(f, Max(g, spread))),
    latex=r"D_{#5}(#1, #2, #3, #4)",
    doc="Dₙ: the empirical L₂ diameter of the functions h of the star hull with Ph² ≤ s².",
)

two_sided_average = E({W: with_signs(mu)}, Max(f, abs(signed_total(W, end))))
one_sided_average = E({W: with_signs(mu)}, Max(f, signed_total(W, end)))
on_the_sample = function(i, end(S(i)))
average_given_the_points = E({sigma: fair}, Max(f, abs(signed_sum(sigma, on_the_sample))))
mean_diameter = E({S: mu}, local_diameter(mu, F, best, s, S))

symmetrised_as_printed = Claim(
    "bz.eq42",
    title="Symmetrisation",
    source="Bousquet–Zhivotovskiy, (42)",
    given=[*with_a_minimiser, s >= 0, forall(i, mu(S(i)) > 0)],
    then=local_deviation(mu, F, best, s, S) <= 2 * two_sided_average / n,
    differences=[
        FINITE,
        "The left side is random, so the bound is read as almost sure. The expectation is over the "
        "sample and the signs: bz.eq42.signs_only is the other reading.",
        AT_THE_ENDS,
        SIGNED,
    ],
    expect="refuted",
    repair="bz.eq42.repaired",
)
symmetrised_given_the_points = Claim(
    "bz.eq42.signs_only",
    title="Symmetrisation, with the expectation read as over the signs alone",
    source="Bousquet–Zhivotovskiy, (42)",
    given=symmetrised_as_printed.given,
    then=local_deviation(mu, F, best, s, S) <= 2 * average_given_the_points / n,
    differences=[FINITE, "This is the other reading of bz.eq42, also almost sure.", AT_THE_ENDS],
    expect="refuted",
    repair="bz.eq42.repaired",
)
symmetrised = Claim(
    "bz.eq42.repaired",
    title="Symmetrisation, with an expectation on the left",
    source="Bousquet–Zhivotovskiy, (42)",
    given=[*with_a_minimiser, s >= 0],
    then=E({S: mu}, local_deviation(mu, F, best, s, S)) <= 2 * two_sided_average / n,
    differences=[FINITE, "The left side has an expectation.", AT_THE_ENDS, SIGNED],
)

entropy_constant = constant("C", Fraction(7, 3))
capacity = entropy_constant * sqrt(d * log_ratio)
sampled_points = function(x, exists(i, S(i).first == x))
_bounded_dimension = [vc_dimension(F) <= d, d >= 1]

few_patterns = Claim(
    "bz.eq43.patterns",
    title="The class has few patterns on a sample, even when n is under d",
    given=_bounded_dimension,
    then=2 * traces(F, sampled_points) <= exp(capacity**2 / 2),
)
entropy_bound_given_the_points = Claim(
    "bz.eq43.conditional",
    title="The entropy bound, given the points of the sample",
    given=[is_distribution(mu), s >= 0, *_bounded_dimension],
    then=average_given_the_points <= (sqrt(n) * local_diameter(mu, F, best, s, S) + 1) * capacity,
)
entropy_bound = Claim(
    "bz.eq43",
    title="The bound on the local Rademacher average that the entropy integral gives",
    source="Bousquet–Zhivotovskiy, (43)",
    given=[*with_a_minimiser, s >= 0, *_bounded_dimension],
    then=two_sided_average
    <= entropy_constant * (sqrt(n) * mean_diameter * sqrt(d * log_ratio) + d * sqrt(log_ratio)),
    differences=[
        FINITE,
        "This compares the display's first and last terms, by Massart's lemma. The terms between "
        "are in bz.eq43.dudley, bz.eq43.integral and bz.eq43.last_step.",
        ANY_DIMENSION,
        ONE_CONSTANT,
        AT_THE_ENDS,
        SIGNED,
    ],
)


def _height(radius: Term) -> Term:
    return sqrt(floored_log(exp(1) / radius))


on_this_sample = local_diameter(mu, F, best, s, S)
entropy_integral = where(
    on_this_sample > 0, on_this_sample * sqrt(d * floored_log(exp(1) / on_this_sample)), 0
)
dudley_constant = constant("C", 23)
inner, outer = reals("a b")
integral_bound = Claim(
    "bz.eq43.integral",
    title="The entropy integral up to Dₙ is at most 2Dₙ·√(log(e/Dₙ))",
    source="Bousquet–Zhivotovskiy, (43)",
    given=[inner > 0, inner <= outer],
    then=(outer - inner) * _height(outer) <= 2 * (outer * _height(outer) - inner * _height(inner)),
    differences=[
        "The language has no integrals. This bounds one rectangle under √(log(e/r)), which falls. "
        "The right sides telescope, so every lower Riemann sum from 0 to Dₙ, and hence the "
        "integral, is at most 2Dₙ·√(log(e/Dₙ)). That last step is on paper."
    ],
)
chaining_given_the_points = Claim(
    "bz.eq43.dudley.conditional",
    title="Dudley's bound on the local Rademacher average, given the points of the sample",
    given=entropy_bound_given_the_points.given,
    then=average_given_the_points <= dudley_constant * sqrt(n) * entropy_integral,
)
chaining_bound = Claim(
    "bz.eq43.dudley",
    title="Dudley's bound on the local Rademacher average, with log(e/Dₙ)",
    source="Bousquet–Zhivotovskiy, (43)",
    given=entropy_bound.given,
    then=two_sided_average <= dudley_constant * sqrt(n) * E({S: mu}, entropy_integral),
    differences=[
        FINITE,
        "This compares the display's first and third terms. The second, the integral of √(d "
        "log(e/r)) from 0 to Dₙ, is at least the third, since the integrand falls. So the first "
        "inequality follows, but the integral is not written.",
        "At Dₙ = 0 the third term is read as 0, its limit. The two indicators, which sum to 1, are "
        "left out.",
        ANY_DIMENSION,
        ONE_CONSTANT,
        AT_THE_ENDS,
        SIGNED,
    ],
)

width = variable("D", Real)
entropy_is_bounded = Claim(
    "bz.eq43.last_step",
    title="The last inequality of (43), for each value of the diameter",
    source="Bousquet–Zhivotovskiy, (43)",
    given=[width > 0, width <= 1, d >= 1],
    then=sqrt(n) * width * sqrt(d * (1 - log(width)))
    <= sqrt(n) * width * sqrt(d * log_ratio) + d * sqrt(log_ratio),
    differences=[
        "D is any value of Dₙ, which is at most 1. The left side is undefined at 0.",
        "The two indicators, which sum to 1, are left out, and the constant is 1.",
        ANY_DIMENSION,
    ],
)

C = constant("C", 2)

average_is_nonnegative = Claim(
    "bz.eq44.average",
    title="The Rademacher average is nonnegative, since the hull holds 0",
    given=[is_distribution(mu)],
    then=one_sided_average >= 0,
)
contraction = Claim(
    "bz.eq44.contraction",
    title="Squaring the functions of the hull does not raise the Rademacher average",
    given=[is_distribution(mu), s >= 0],
    then=E({W: with_signs(mu)}, Max(f, signed_total(W, function(z, end(z) ** 2))))
    <= one_sided_average,
)
diameter_bound_as_printed = Claim(
    "bz.eq44",
    title="The bound on √n·E Dₙ",
    source="Bousquet–Zhivotovskiy, (44)",
    given=[*with_a_minimiser, s >= 0],
    then=sqrt(n) * mean_diameter <= C * (sqrt(one_sided_average) + s),
    differences=[
        FINITE,
        _FIRST_AND_LAST,
        "The constant is that of the repair, because a statement cannot choose one before the "
        "sample's size. bz.eq44.every_constant proves that every other constant fails too.",
        AT_THE_ENDS,
        SIGNED,
    ],
    expect="refuted",
    repair="bz.eq44.repaired",
)
no_constant_serves = Claim(
    "bz.eq44.every_constant",
    title="With any constant K, (44) fails for large n on a class that holds the opposite of f*",
    given=[
        *with_a_minimiser,
        forall(x, F(g, x) != F(best, x)),
        s == 1,
        any_constant >= 0,
        n > 16 * any_constant**4 * M**2,
    ],
    then=sqrt(n) * mean_diameter > any_constant * (sqrt(one_sided_average) + s),
)
diameter_bound = Claim(
    "bz.eq44.repaired",
    title="The bound on √n·E Dₙ, with √n·s",
    source="Bousquet–Zhivotovskiy, (44)",
    given=[*with_a_minimiser, s >= 0],
    then=sqrt(n) * mean_diameter <= C * (sqrt(one_sided_average) + sqrt(n) * s),
    differences=[
        FINITE,
        _FIRST_AND_LAST,
        "The last term is √n·s, since each of the n terms of the sum adds s². The constant is "
        "explicit.",
        AT_THE_ENDS,
        SIGNED,
    ],
)
