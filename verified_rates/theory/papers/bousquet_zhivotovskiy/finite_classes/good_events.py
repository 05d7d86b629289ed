"""The deviations that the fast-rate theorems must rule out, and how unlikely they are.

With u² = P(f ≠ f*), w² = P(f ≠ g), Δ the excess risk and a hat for empirical values:

    excess_shows         Δ_f − Δ̂_f ≤ √2·αu + α²/3
    lead_is_small        −Δ̂_f ≤ √2·αû
    distance_shows       u² − û² ≤ √2·αu
    distance_is_real     ŵ² ≤ w² + 2αw + 2α²/3
    midpoint_gap_shows   on the second half, the midpoints of g with f and f* differ as they should

The last two are asked of every pair, since g may be any of several empirical minimisers.
"""

from verified_rates.logic import (
    Claim,
    E,
    Pr,
    Sum,
    Term,
    all_of,
    define,
    empirical,
    exp,
    forall,
    is_distribution,
    sqrt,
)
from verified_rates.theory.hypotheses import standard_hypotheses
from verified_rates.theory.setting import (
    QUARTER,
    F,
    S,
    T,
    alpha,
    alpha_squared,
    best,
    best_midpoint,
    chow_loss,
    chow_risk,
    delta,
    distance,
    excess,
    f,
    g,
    minimises_risk,
    mu,
    n,
    own_midpoint,
    p,
    proved_alpha,
    radius,
    z,
)

midpoint_gap = chow_loss(p, own_midpoint, z) - chow_loss(p, best_midpoint, z)


def mean_gap(law: Term) -> Term:
    return chow_risk(law, p, own_midpoint) - chow_risk(law, p, best_midpoint)


excess_shows = define(
    "excess_shows",
    [mu, F, best, S, alpha, f],
    excess(mu, f) - excess(empirical(S), f) <= sqrt(2) * alpha * radius(mu, f, best) + alpha**2 / 3,
    latex=r"G_1(#4, #5; #6)",
    doc="The excess risk of f is not much above its empirical value.",
)
lead_is_small = define(
    "lead_is_small",
    [F, best, S, alpha, f],
    -excess(empirical(S), f) <= sqrt(2) * alpha * radius(empirical(S), f, best),
    latex=r"G_2(#3, #4; #5)",
    doc="f does not look much better than the best function.",
)
distance_shows = define(
    "distance_shows",
    [mu, F, best, S, alpha, f],
    distance(mu, F(f), F(best)) - distance(empirical(S), F(f), F(best))
    <= sqrt(2) * alpha * radius(mu, f, best),
    latex=r"G_2'(#4, #5; #6)",
    doc="f does not look much closer to the best function than it is.",
)
distance_is_real = define(
    "distance_is_real",
    [mu, F, S, alpha, f, g],
    distance(empirical(S), F(f), F(g))
    <= distance(mu, F(f), F(g)) + 2 * alpha * radius(mu, f, g) + 2 * alpha**2 / 3,
    latex=r"G_3(#3, #4; #5, #6)",
    doc="f and g do not look much further apart than they are.",
)
midpoint_gap_shows = define(
    "midpoint_gap_shows",
    [mu, F, best, T, p, alpha, f, g],
    mean_gap(mu) - mean_gap(empirical(T))
    <= 2 * alpha * sqrt(E({z: mu}, midpoint_gap**2)) + (1 + 2 * p) * alpha**2 / 3,
    latex=r"G_4(#4, #5, #6; #7, #8)",
    doc="Against the best function's midpoint with g, that of f is not much worse than it looks.",
)
first_half_is_good = define(
    "first_half_is_good",
    [mu, F, best, S, alpha],
    all_of(
        forall(f, excess_shows(mu, F, best, S, alpha, f)),
        forall(f, lead_is_small(F, best, S, alpha, f)),
        forall([f, g], distance_is_real(mu, F, S, alpha, f, g)),
    ),
    latex=r"G_{1\text{--}3}(#4, #5)",
    doc="Throughout the class, excess risks show, leads are small and distances are real.",
)

distributed = [is_distribution(mu), alpha >= 0]

excess_likely_shows = Claim(
    "bz.thm2.1.g1",
    title="One function's excess risk shows on the sample",
    given=distributed,
    then=Pr({S: mu}, ~excess_shows(mu, F, best, S, alpha, f)) <= exp(-n * alpha**2),
)
lead_is_likely_small = Claim(
    "bz.thm2.1.g2",
    title="One function does not look much better than the best",
    given=[*distributed, minimises_risk(mu, F, best)],
    then=Pr({S: mu}, ~lead_is_small(F, best, S, alpha, f)) <= exp(-n * alpha**2),
)
distance_likely_shows = Claim(
    "bz.thm2.1.g2_prime",
    title="One function's distance to the best shows on the sample",
    given=distributed,
    then=Pr({S: mu}, ~distance_shows(mu, F, best, S, alpha, f)) <= exp(-n * alpha**2),
)
distance_is_likely_real = Claim(
    "bz.thm2.1.g3",
    title="One pair does not look much further apart than it is",
    given=distributed,
    then=Pr({S: mu}, ~distance_is_real(mu, F, S, alpha, f, g)) <= exp(-2 * n * alpha**2),
)
midpoint_gap_likely_shows = Claim(
    "bz.thm2.1.g4",
    title="One pair's midpoint is not much worse than it looks",
    given=[*distributed, p >= 0, p <= QUARTER],
    then=Pr({T: mu}, ~midpoint_gap_shows(mu, F, best, T, p, alpha, f, g)) <= exp(-2 * n * alpha**2),
)
one_share = exp(-n * proved_alpha**2)
pair_share = exp(-2 * n * proved_alpha**2)
shares_of_failure = Claim(
    "bz.thm2.1.alpha",
    title="At the proved α, all functions together fail with δ/4, and all pairs with δ²/16",
    given=[delta > 0, delta < 1],
    then=all_of(
        proved_alpha > 0,
        proved_alpha**2 == alpha_squared,
        Sum(f, one_share) == delta / 4,
        Sum([f, g], pair_share) == delta**2 / 16,
    ),
)
first_half_is_likely_good = Claim(
    "bz.thm2.1.first_half",
    title="The good events of the first half hold together",
    given=standard_hypotheses,
    then=Pr({S: mu}, ~first_half_is_good(mu, F, best, S, proved_alpha))
    <= delta / 2 + delta**2 / 16,
)
both_halves_are_good = first_half_is_good(mu, F, best, S, proved_alpha) & forall(
    [f, g], midpoint_gap_shows(mu, F, best, T, p, proved_alpha, f, g)
)
both_halves_are_likely_good = Claim(
    "bz.thm2.1.events",
    title="The four good events hold together",
    source="Bousquet–Zhivotovskiy, proof of Theorem 2.1",
    given=[*standard_hypotheses, p >= 0, p <= QUARTER],
    then=Pr({S: mu, T: mu}, ~both_halves_are_good) <= delta / 2 + delta**2 / 8,
    differences=[
        "These events are ours. They replace Lemmas 4.1 and 4.2 for a class of M functions.",
        "The failure probability δ/2 + δ²/8 is below δ, which leaves room for a third stage.",
    ],
)
