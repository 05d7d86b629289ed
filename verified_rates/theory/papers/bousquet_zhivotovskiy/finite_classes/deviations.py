"""Lemma 4.1 for a finite class: how far empirical distances and excess risks stray."""

from fractions import Fraction

from verified_rates.logic import Claim, Pr, Term, constant, empirical, exists, is_distribution, sqrt
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    FINITE_CLASS,
    NEED_NOT_MINIMISE,
    NO_EXPONENT,
    ONE_CONSTANT,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.good_events import (
    distance_is_real,
    distance_shows,
)
from verified_rates.theory.setting import (
    F,
    S,
    alpha_squared,
    best,
    delta,
    distance,
    excess,
    f,
    g,
    mu,
    proved_alpha,
    radius,
)

_ONE_EVENT = (
    "The constant is explicit. (22), (23) and (27) are stated one by one, and each is proved on "
    "the event of bz.lem4.1.distances."
)

hypotheses = [is_distribution(mu), delta > 0, delta < 1]
true_distance, seen_distance = (distance(law, F(f), F(g)) for law in (mu, empirical(S)))
not_too_far = distance_is_real(mu, F, S, proved_alpha, f, g)
not_too_close = distance_shows(mu, F, g, S, sqrt(2) * proved_alpha, f)
distance_strays = ~(not_too_far & not_too_close)


def some_pair(is_bad: Term) -> Term:
    return Pr({S: mu}, exists([f, g], is_bad))


def localised(factor: Fraction | int, spread: Term) -> Term:
    """C(α·spread + α²)"""
    return constant("C", factor) * (proved_alpha * spread + alpha_squared)


distances_concentrate = Claim(
    "bz.lem4.1.distances",
    title="For every pair, with w² its distance, −2αw ≤ ŵ² − w² ≤ 2αw + 2α²/3",
    given=hypotheses,
    then=some_pair(distance_strays) <= delta**2 / 8,
)
beyond_seen_radius = abs(seen_distance - true_distance) > localised(4, radius(empirical(S), f, g))
deviation_le_empirical_radius = Claim(
    "bz.eq22",
    title="Distances deviate by at most their empirical radius",
    source="Bousquet–Zhivotovskiy, Lemma 4.1, (22)",
    given=hypotheses,
    then=some_pair(beyond_seen_radius) <= delta,
    differences=[FINITE_CLASS, _ONE_EVENT],
)
beyond_true_radius = abs(seen_distance - true_distance) > localised(2, radius(mu, f, g))
deviation_le_true_radius = Claim(
    "bz.eq23",
    title="Distances deviate by at most their true radius",
    source="Bousquet–Zhivotovskiy, Lemma 4.1, (23)",
    given=hypotheses,
    then=some_pair(beyond_true_radius) <= delta,
    differences=[FINITE_CLASS, _ONE_EVENT],
)
looks_much_further = seen_distance > constant("C", 2) * (true_distance + alpha_squared)
empirical_distance_le_true = Claim(
    "bz.eq27",
    title="Empirical distance against true distance",
    source="Bousquet–Zhivotovskiy, (27)",
    given=hypotheses,
    then=some_pair(looks_much_further) <= delta,
    differences=[FINITE_CLASS, _ONE_EVENT],
)
excess_drift = abs(excess(mu, f) - excess(empirical(S), f))
excess_strays = excess_drift > localised(Fraction(7, 3), radius(empirical(S), f, best))
excess_deviation_le_empirical_radius = Claim(
    "bz.eq24",
    title="Excess risks deviate by at most their empirical radius",
    source="Bousquet–Zhivotovskiy, Lemma 4.1, (24)",
    given=hypotheses,
    then=Pr({S: mu}, exists(f, excess_strays)) <= delta,
    differences=[
        FINITE_CLASS,
        ONE_CONSTANT,
        NO_EXPONENT,
        NEED_NOT_MINIMISE,
    ],
)
