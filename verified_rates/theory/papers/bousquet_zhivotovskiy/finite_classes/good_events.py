"""The deviations that the fast-rate theorems must rule out, and how unlikely they are.

With u² = P(f ≠ f*), w² = P(f ≠ g), Δ the excess risk and a hat for empirical values:

    G1   Δ_f − Δ̂_f ≤ √2·αu + α²/3        G2′  u² − û² ≤ √2·αu
    G2   −Δ̂_f ≤ √2·αû                    G3   ŵ² ≤ w² + 2αw + 2α²/3
    G4   on the second half, the midpoints of g with f and with f* differ about as they should

G3 and G4 are asked of every pair, since g may be any of several empirical minimisers.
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


G1 = define(
    "G1",
    [mu, F, best, S, alpha, f],
    excess(mu, f) - excess(empirical(S), f) <= sqrt(2) * alpha * radius(mu, f, best) + alpha**2 / 3,
    latex=r"G_1(#4, #5; #6)",
    doc="The excess risk of f is not much above its empirical value.",
)
G2 = define(
    "G2",
    [F, best, S, alpha, f],
    -excess(empirical(S), f) <= sqrt(2) * alpha * radius(empirical(S), f, best),
    latex=r"G_2(#3, #4; #5)",
    doc="f does not look much better than the best function.",
)
G2_prime = define(
    "G2_prime",
    [mu, F, best, S, alpha, f],
    distance(mu, F(f), F(best)) - distance(empirical(S), F(f), F(best))
    <= sqrt(2) * alpha * radius(mu, f, best),
    latex=r"G_2'(#4, #5; #6)",
    doc="f does not look much closer to the best function than it is.",
)
G3 = define(
    "G3",
    [mu, F, S, alpha, f, g],
    distance(empirical(S), F(f), F(g))
    <= distance(mu, F(f), F(g)) + 2 * alpha * radius(mu, f, g) + 2 * alpha**2 / 3,
    latex=r"G_3(#3, #4; #5, #6)",
    doc="f and g do not look much further apart than they are.",
)
G4 = define(
    "G4",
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
        forall(f, G1(mu, F, best, S, alpha, f)),
        forall(f, G2(F, best, S, alpha, f)),
        forall([f, g], G3(mu, F, S, alpha, f, g)),
    ),
    latex=r"G_{1\text{--}3}(#4, #5)",
    doc="G1, G2 and G3 hold throughout the class.",
)

distributed = [is_distribution(mu), alpha >= 0]

g1_is_likely = Claim(
    "bz.thm2.1.g1",
    title="G1 for one function",
    given=distributed,
    then=Pr({S: mu}, ~G1(mu, F, best, S, alpha, f)) <= exp(-n * alpha**2),
)
g2_is_likely = Claim(
    "bz.thm2.1.g2",
    title="G2 for one function",
    given=[*distributed, minimises_risk(mu, F, best)],
    then=Pr({S: mu}, ~G2(F, best, S, alpha, f)) <= exp(-n * alpha**2),
)
g2_prime_is_likely = Claim(
    "bz.thm2.1.g2_prime",
    title="G2′ for one function",
    given=distributed,
    then=Pr({S: mu}, ~G2_prime(mu, F, best, S, alpha, f)) <= exp(-n * alpha**2),
)
g3_is_likely = Claim(
    "bz.thm2.1.g3",
    title="G3 for one pair",
    given=distributed,
    then=Pr({S: mu}, ~G3(mu, F, S, alpha, f, g)) <= exp(-2 * n * alpha**2),
)
g4_is_likely = Claim(
    "bz.thm2.1.g4",
    title="G4 for one pair",
    given=[*distributed, p >= 0, p <= QUARTER],
    then=Pr({T: mu}, ~G4(mu, F, best, T, p, alpha, f, g)) <= exp(-2 * n * alpha**2),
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
    title="G1 to G3 hold together",
    given=standard_hypotheses,
    then=Pr({S: mu}, ~first_half_is_good(mu, F, best, S, proved_alpha))
    <= delta / 2 + delta**2 / 16,
)
both_halves_are_good = first_half_is_good(mu, F, best, S, proved_alpha) & forall(
    [f, g], G4(mu, F, best, T, p, proved_alpha, f, g)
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
