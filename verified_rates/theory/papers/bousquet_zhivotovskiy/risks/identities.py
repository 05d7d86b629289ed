"""Identities between the binary risk, Chow's risk Rᵖ and the ℓ_q risk."""

from verified_rates.logic import (
    Bool,
    Claim,
    Real,
    Sum,
    define,
    function,
    indicator,
    is_distribution,
    variable,
    where,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.setting import (
    HALF,
    QUARTER,
    chow_risk,
    distance,
    lq_risk,
    may_abstain,
    midpoint,
    mu,
    p,
    phi,
    psi,
    q,
    rho,
    risk,
    x,
)

larger_p = variable("p′", Real)
coin = variable("coin", Bool)

guessing = define(
    "guessing",
    [rho, coin],
    function(x, where(rho(x) == HALF, coin, rho(x) == 1)),
    latex=r"#1_{* \mapsto #2}",
    doc="The classifier that answers with the coin wherever rho abstains.",
)

chow_risk_falls = Claim(
    "bz.eq4",
    title="Rᵖ falls as p grows, and R⁰ is the risk of guessing",
    source="Bousquet–Zhivotovskiy, (4) and Section 2.2",
    given=[is_distribution(mu), may_abstain(rho), p >= 0, p <= larger_p, larger_p <= HALF],
    then=(chow_risk(mu, larger_p, rho) <= chow_risk(mu, p, rho))
    & (chow_risk(mu, 0, rho) == Sum(coin, risk(mu, guessing(rho, coin))) / 2),
    differences=[
        FINITE,
        "One fair coin answers at every point of abstention. A coin for each point has the same "
        "mean risk.",
    ],
)
midpoint_risk = Claim(
    "bz.eq31",
    title="The risk of a midpoint",
    source="Bousquet–Zhivotovskiy, (31)",
    given=[is_distribution(mu)],
    then=chow_risk(mu, p, midpoint(phi, psi))
    == (risk(mu, phi) + risk(mu, psi)) / 2 - p * distance(mu, phi, psi),
    differences=[
        FINITE,
        "The paper has the case p = 0. This holds for every p and any two classifiers.",
    ],
)
chow_risk_is_lq_risk = Claim(
    "bz.eq20",
    title="Rᵖ is the ℓ_q risk when 1/2 − p = 2^−q",
    source="Bousquet–Zhivotovskiy, (20) and Section 4.3",
    given=[is_distribution(mu), may_abstain(rho), q > 0, HALF - p == 2**-q],
    then=(chow_risk(mu, p, rho) == lq_risk(mu, q, rho))
    & (((p >= 0) & (p <= QUARTER)) == ((q >= 1) & (q <= 2))),
    differences=[
        FINITE,
        "The paper subtracts R(f*) on the left and ℓ_q(f*) on the right. "
        "That these are equal is bz.eq20.binary.",
        "It holds for every q > 0, and not only for q ≥ 1.",
    ],
)
lq_risk_of_a_classifier = Claim(
    "bz.eq20.binary",
    title="The ℓ_q risk of a binary classifier is its risk",
    given=[is_distribution(mu), q > 0],
    then=lq_risk(mu, q, function(x, indicator(phi(x)))) == risk(mu, phi),
)
