"""The three steps of the proof of Theorem 1: a ghost sample, a cover, and random signs."""

from collections.abc import Callable

from verified_rates.logic import (
    Claim,
    E,
    Pr,
    Term,
    all_of,
    exists,
    exp,
    forall,
    function,
    implies,
    is_distribution,
    mean,
    size,
    sqrt,
    variance,
)
from verified_rates.theory.complexity.ghost_samples import new_S, new_T, statistic
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.differences import FINITE
from verified_rates.theory.papers.bartlett_lugosi.covers import lowered
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    GUARDED,
    POSITIVE,
    F,
    K,
    P,
    Pn,
    T,
    beta,
    bounded_class,
    centre,
    chance_of,
    cover_size,
    drawn,
    epsilon,
    f,
    gamma,
    is_cover,
    k,
    mean_cover,
    phi,
    ratio_exceeds,
    sup_covering_number,
    unit_valued,
    used,
)
from verified_rates.theory.probability import S, i, mu, n, z

positive = [gamma > 0, epsilon > 0]
enough_points = n >= 1 / gamma**2
enough_for_the_variance = [beta > 0, n >= 4 * beta / gamma**2]
low_variance = variance(mu, F(f)) <= beta
decay = exp(-n * epsilon**2 / 4)

too_low = ratio_exceeds(P - Pn - gamma, P, epsilon)
too_high = ratio_exceeds(Pn - P - gamma, Pn, epsilon)


def apart(low: Term, high: Term) -> Term:
    """The mean of f is much lower on one sample than on the other."""
    below, above = mean(low, F(f)), mean(high, F(f))
    return ratio_exceeds(above - below - gamma / 2, (above + below) / 2, epsilon)


def chance_apart(low: Term, high: Term) -> Term:
    return Pr({S: mu, T: mu}, exists(f, apart(low, high)))


def signed_gap(values: Term) -> Term:
    return signed_sum(sigma, function(i, values(S(i)) - values(T(i))))


def stands_out(gap: Callable[[Term], Term], values: Term) -> Term:
    """The event of Steps 2 and 3 for one shifted centre, whose numerator is `gap(values)`."""
    return ratio_exceeds(gap(values), mean(T, values) + mean(S, values), epsilon / sqrt(2))


def plain_gap(values: Term) -> Term:
    return mean(T, values) - mean(S, values)


def mean_signed_gap(values: Term) -> Term:
    return signed_gap(values) / n


shifted = function(z, centre(k, z) - gamma / 4)
clipped = lowered(centre(k), gamma / 4)
_all = function(k, True)
_is_minimal = is_cover(F, drawn(S, T), gamma / 4, _all, centre) & (
    size(K) == sup_covering_number(F, drawn(S, T), gamma / 4)
)

_READ_AS_G = (
    "The denominator is printed with f. It is read as g, as in the last display of Step 2's proof "
    "and as Step 3 needs. bl.thm1.step2.centres is the other reading."
)
_CLIPPED = "Each shifted centre is clipped to [0, 1]."

ghost_sample_for_low_variance = Claim(
    "bl.thm1.ghost",
    title="The ghost sample, for the functions of variance at most β",
    given=[*bounded_class, *positive, *enough_for_the_variance],
    then=(chance_of(too_low & low_variance) <= 2 * chance_apart(S, T))
    & (chance_of(too_high & low_variance) <= 2 * chance_apart(T, S)),
)
ghost_sample = Claim(
    "bl.thm1.step1",
    title="A deviation from the mean shows, half of the time, against a ghost sample",
    source="Bartlett–Lugosi, proof of Theorem 1, Step 1",
    given=[*bounded_class, *positive, enough_points],
    then=(chance_of(too_low) <= 2 * chance_apart(S, T))
    & (chance_of(too_high) <= 2 * chance_apart(T, S)),
    differences=[FINITE, GUARDED, POSITIVE],
)

passing_to_the_shifted_cover = Claim(
    "bl.thm1.step2",
    title="Passing to the shifted cover",
    source="Bartlett–Lugosi, proof of Theorem 1, Step 2",
    given=[*bounded_class, *positive, enough_points, forall([S, T], _is_minimal)],
    then=chance_apart(S, T) <= Pr({S: mu, T: mu}, exists(k, stands_out(plain_gap, shifted))),
    differences=[
        FINITE,
        GUARDED,
        POSITIVE,
        _READ_AS_G,
        "One cover is minimal on every sample. That is a special case of print, where the cover "
        "may change with the sample, so a witness against it is one against print.",
        "It fails only where the radicand of g is not positive, so that the printed ratio has no "
        "value.",
    ],
    expect="refuted",
    repair="bl.thm1.step2.repaired",
)
passing_to_the_clipped_cover = Claim(
    "bl.thm1.step2.repaired",
    title="Passing to the shifted cover, clipped to [0, 1]",
    source="Bartlett–Lugosi, proof of Theorem 1, Step 2",
    given=[unit_valued(F), *positive, is_cover(F, drawn(S, T), gamma / 4, used, centre)],
    then=implies(exists(f, apart(S, T)), exists(k, used(k) & stands_out(plain_gap, clipped))),
    differences=[
        FINITE,
        GUARDED,
        POSITIVE,
        _READ_AS_G,
        _CLIPPED,
        "One event implies the other on every pair of samples and for every cover of them, which "
        "gives the inequality between probabilities however the covers are chosen.",
    ],
)
over_the_centre = ratio_exceeds(
    plain_gap(shifted), mean(T, centre(k)) + mean(S, centre(k)), epsilon / sqrt(2)
)
passing_to_the_centres = Claim(
    "bl.thm1.step2.centres",
    title="Step 2 holds with the unshifted centre in its denominator, but Step 3 needs g there",
    given=[unit_valued(F), *positive, is_cover(F, drawn(S, T), gamma / 4, used, centre)],
    then=implies(exists(f, apart(S, T)), exists(k, used(k) & over_the_centre)),
)

signs_on_the_shifted_cover = Claim(
    "bl.thm1.step3",
    title="Random signs, the union bound and Hoeffding's inequality on the shifted cover",
    source="Bartlett–Lugosi, proof of Theorem 1, Step 3",
    given=[unit_valued(F), *positive, enough_points, _is_minimal],
    then=Pr({sigma: fair}, exists(k, stands_out(mean_signed_gap, shifted))) <= size(K) * decay,
    differences=[
        FINITE,
        GUARDED,
        POSITIVE,
        "This is the step's bound given both samples. Its first equality is bl.thm1.swap.",
    ],
    expect="refuted",
    repair="bl.thm1.step3.repaired",
)
signs_on_the_clipped_cover = Claim(
    "bl.thm1.step3.repaired",
    title="Random signs, the union bound and Hoeffding's inequality on the clipped cover",
    source="Bartlett–Lugosi, proof of Theorem 1, Step 3",
    given=[epsilon > 0],
    then=Pr({sigma: fair}, exists(k, used(k) & stands_out(mean_signed_gap, clipped)))
    <= cover_size * decay,
    differences=[GUARDED, _CLIPPED, "The centres are any finite family of functions."],
)

swapping_keeps_the_law = Claim(
    "bl.thm1.swap",
    title="Exchanging points between two samples at random leaves their law as it was",
    given=[is_distribution(mu)],
    then=E({S: mu, T: mu}, statistic(S, T))
    == E({S: mu, T: mu, sigma: fair}, statistic(new_S, new_T)),
)
swapping_signs_the_gap = Claim(
    "bl.thm1.swap.means",
    title="Exchanging points keeps the points and the sum of two means, and signs their gap",
    then=all_of(
        drawn(new_S, new_T) == drawn(S, T),
        mean(new_T, phi) + mean(new_S, phi) == mean(T, phi) + mean(S, phi),
        mean(new_T, phi) - mean(new_S, phi) == mean_signed_gap(phi),
    ),
)
samples_are_rarely_apart = Claim(
    "bl.thm1.two_samples",
    title="Steps 2 and 3 together: two samples are rarely far apart on any function",
    given=[*bounded_class, *positive],
    then=(chance_apart(S, T) <= mean_cover(gamma / 4) * decay)
    & (chance_apart(T, S) <= mean_cover(gamma / 4) * decay),
)
