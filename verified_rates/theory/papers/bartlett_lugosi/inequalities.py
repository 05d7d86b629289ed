"""Theorem 1, its corollary, and the three earlier inequalities that it is compared with."""

from verified_rates.logic import Claim, E, Term, all_of, exp, forall, implies, is_distribution, sqrt
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    BY_GROUPS,
    GUARDED,
    POSITIVE,
    F,
    P,
    Pn,
    T,
    alpha,
    beta,
    bounded_class,
    chance_of,
    epsilon,
    f,
    gamma,
    l1_covering_number,
    mean_cover,
    nu,
    ratio_exceeds,
)
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import (
    decay,
    enough_for_the_variance,
    enough_points,
    low_variance,
    positive,
    too_high,
    too_low,
)
from verified_rates.theory.probability import S, mu, n, z

bound = 2 * mean_cover(gamma / 4) * decay
_DIFFERENCES = [FINITE, BY_GROUPS, GUARDED, POSITIVE]

means_are_rarely_too_low = Claim(
    "bl.thm1.lower",
    title="Sample means are rarely far below their expectations, relative to √P",
    source="Bartlett–Lugosi, Theorem 1, first inequality",
    given=[*bounded_class, *positive, enough_points],
    then=chance_of(too_low) <= bound,
    differences=_DIFFERENCES,
)
means_are_rarely_too_high = Claim(
    "bl.thm1.upper",
    title="Sample means are rarely far above their expectations, relative to √Pₙ",
    source="Bartlett–Lugosi, Theorem 1, second inequality",
    given=[*bounded_class, *positive, enough_points],
    then=chance_of(too_high) <= bound,
    differences=_DIFFERENCES,
)
low_variance_needs_fewer_points = Claim(
    "bl.thm1.variance",
    title="For the functions of variance at most β, Theorem 1 needs only n ≥ 4β/γ²",
    source="Bartlett–Lugosi, first remark after Theorem 1",
    given=[*bounded_class, *positive, *enough_for_the_variance],
    then=(chance_of(too_low & low_variance) <= bound)
    & (chance_of(too_high & low_variance) <= bound),
    differences=[
        *_DIFFERENCES,
        "The second inequality, of which the remark only says that it holds, is written out.",
    ],
)

relative_range = [alpha > 0, alpha < 1, nu > 0]
relative_gap = abs(P - Pn) / (P + Pn + nu)
enough_for_the_corollary = n >= 4 * (1 + alpha) ** 2 / (alpha**2 * nu**2)
corollary_radius = alpha * nu / (8 * (1 + alpha))
corollary_exponent = -n * nu * alpha**2 / (4 * (1 - alpha**2))

relative_gap_is_rarely_large = Claim(
    "bl.cor1",
    title="Theorem 1 gives an inequality like Pollard's and Haussler's",
    source="Bartlett–Lugosi, Corollary 1",
    given=[*bounded_class, *relative_range, enough_for_the_corollary],
    then=chance_of(relative_gap > alpha)
    <= 4 * mean_cover(corollary_radius) * exp(corollary_exponent),
    differences=[FINITE, BY_GROUPS],
)


def two_cases(large: Term, small: Term) -> Term:
    threshold = (1 + 1 / beta) ** 2 * epsilon**2
    return implies(
        large - small - gamma <= epsilon * sqrt(large),
        all_of(
            implies(large < threshold, large < small + gamma + (1 + beta) * epsilon**2 / beta),
            implies(
                large >= threshold,
                (large <= small + gamma + beta * large / (1 + beta))
                & (large <= (1 + beta) * small + (1 + beta) * gamma),
            ),
            large <= linear_bound(small),
        ),
    )


def linear_bound(small: Term) -> Term:
    return (1 + beta) * small + (1 + beta) * (gamma + epsilon**2 / beta)


root_bound_is_linear = Claim(
    "bl.cor1.cases",
    title="A deviation within γ + ε√P bounds P linearly, in each of two cases",
    source="Bartlett–Lugosi, proof of Corollary 1",
    given=[*bounded_class, *positive, beta > 0],
    then=two_cases(P, Pn) & two_cases(Pn, P),
    differences=[
        POSITIVE,
        "The other side, said to follow similarly, is written out, with P and Pₙ exchanged.",
    ],
)

chosen = [
    beta == 2 * alpha / (1 - alpha),
    gamma == alpha * nu / (2 * (1 + alpha)),
    epsilon == sqrt(nu * alpha**2 / (1 - alpha**2)),
]


def same_events(large: Term, small: Term) -> Term:
    middle = large > (1 + alpha) / (1 - alpha) * small + alpha * nu / (1 - alpha)
    return ((large > linear_bound(small)) == middle) & (
        middle == ((large - small) / (large + small + nu) > alpha)
    )


substitution_gives_the_corollary = Claim(
    "bl.cor1.substitution",
    title="The choice of β, γ and ε turns Theorem 1 into Corollary 1",
    source="Bartlett–Lugosi, proof of Corollary 1",
    given=[*bounded_class, *relative_range, *chosen],
    then=all_of(
        beta > 0,
        *positive,
        same_events(P, Pn),
        same_events(Pn, P),
        enough_points == enough_for_the_corollary,
        gamma / 4 == corollary_radius,
        -n * epsilon**2 / 4 == corollary_exponent,
    ),
    differences=[
        "The printed equalities between probabilities are stated as equivalences of the events, "
        "for each function and sample, and for both sides.",
        "The condition on n, the radius and the exponent, which print leaves to the reader, are "
        "included.",
    ],
)

_binary_class = [is_distribution(mu), forall([f, z], (F(f, z) == 0) | (F(f, z) == 1)), epsilon > 0]
_PATTERNS = (
    "N₁ is written as the fewest groups of d₁ diameter below twice the radius. For a binary class "
    "at radius 1/(2n) that is the paper's number: a group is one pattern, or two that differ at "
    "one position."
)


def _mean_l1_cover(radius: Term) -> Term:
    return E({S: mu, T: mu}, l1_covering_number(F, S, T, radius))


uniform_bound_of_1971 = Claim(
    "bl.vc71",
    title="Vapnik and Chervonenkis's uniform bound",
    source="Bartlett–Lugosi, Section 1, from Vapnik and Chervonenkis (1971)",
    given=_binary_class,
    then=chance_of(abs(P - Pn) > epsilon)
    <= 4 * _mean_l1_cover(1 / (2 * n)) * exp(-n * epsilon**2 / 8),
    differences=[FINITE, _PATTERNS],
)
ratio_bound_of_1974 = Claim(
    "bl.eq1",
    title="Vapnik and Chervonenkis's ratio bound",
    source="Bartlett–Lugosi, (1)",
    given=_binary_class,
    then=chance_of(ratio_exceeds(P - Pn, P, epsilon)) <= 4 * _mean_l1_cover(1 / (2 * n)) * decay,
    differences=[FINITE, _PATTERNS, GUARDED],
)
pollard_haussler_bound = Claim(
    "bl.eq2",
    title="Pollard's and Haussler's bound on relative deviations",
    source="Bartlett–Lugosi, (2)",
    given=[*bounded_class, *relative_range],
    then=chance_of(relative_gap > alpha)
    <= 4 * _mean_l1_cover(alpha * nu / 8) * exp(-n * nu * alpha**2 / 8),
    differences=[
        FINITE,
        "N₁ is written as the fewest groups of d₁ diameter below twice the radius. That is the "
        "paper's number for at most three functions, and is never larger, so the statement "
        "implies the printed one.",
    ],
)
