"""The Bayes rule, Chow's rule, and what Massart's margin says about them."""

from verified_rates.logic import (
    Claim,
    Min,
    Sum,
    all_of,
    define,
    exists,
    expectation,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    pair,
    variable,
    where,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.noise import gap, is_bayes, is_well_specified, margin, ones, zeros
from verified_rates.theory.setting import (
    HALF,
    F,
    bayes,
    best,
    chow_risk,
    distance,
    f,
    h,
    has_margin,
    mass,
    may_abstain,
    minimises_risk,
    mu,
    p,
    phi,
    rho,
    risk,
    satisfies_bernstein,
    x,
    z,
)

loss = variable("loss", mu.sort)

approximation_error = define(
    "approximation_error",
    [mu, F],
    Min(f, risk(mu, F(f))) - risk(mu, bayes(mu)),
    latex=r"\operatorname{approx}_{#1}(#2)",
    doc="The least risk in the class, less that of the Bayes rule: (3).",
)


chow_rule = define(
    "chow_rule",
    [mu, p],
    function(
        x,
        where(
            ((HALF - p) * mass(mu, x) <= ones) & (ones <= (HALF + p) * mass(mu, x)),
            HALF,
            indicator(bayes(mu)(x)),
        ),
    ),
    latex=r"\operatorname{Chow}_{#1}^{#2}",
    doc="Abstain where P(Y = 1 | x) is within p of 1/2, and elsewhere follow the Bayes rule.",
)

mean_by_points = Claim(
    "bz.eq3.points",
    title="A mean over examples is a sum over points",
    given=[is_distribution(mu)],
    then=expectation(mu, loss) == Sum(x, ones * loss(pair(x, True)) + zeros * loss(pair(x, False))),
)
excess_over_bayes = Claim(
    "bz.eq3.excess",
    title="The excess over the Bayes risk, point by point",
    given=[is_distribution(mu)],
    then=risk(mu, phi) - risk(mu, bayes(mu)) == Sum(x, where(phi(x) == bayes(mu)(x), 0, gap)),
)
bayes_minimises_risk = Claim(
    "bz.eq3",
    title="The Bayes rule minimises risk, so the approximation error is nonnegative",
    source="Bousquet–Zhivotovskiy, (3)",
    given=[is_distribution(mu)],
    then=(risk(mu, bayes(mu)) <= risk(mu, phi)) & (approximation_error(mu, F) >= 0),
    differences=[FINITE],
)
well_specified_as_printed = Claim(
    "bz.well_specified",
    title="Well-specified is equivalent to zero approximation error",
    source="Bousquet–Zhivotovskiy, Section 1.1",
    given=[is_distribution(mu)],
    then=is_well_specified(mu, F) == (approximation_error(mu, F) == 0),
    differences=[
        FINITE,
        "The Bayes rule is in the class if it is so almost surely, since P(Y = 1 | x) has no "
        "value at a point of no mass.",
    ],
    expect="refuted",
    repair="bz.well_specified.repaired",
)
zero_approximation_error = Claim(
    "bz.well_specified.repaired",
    title="Zero approximation error means that the class has some Bayes rule",
    source="Bousquet–Zhivotovskiy, Section 1.1",
    given=[is_distribution(mu)],
    then=exists(f, forall(x, implies(ones != zeros, F(f, x) == bayes(mu)(x))))
    == (approximation_error(mu, F) == 0),
    differences=[
        FINITE,
        "The function may also differ from the Bayes rule where P(Y = 1 | x) = 1/2.",
    ],
)
chow_regret = chow_risk(mu, p, rho) - chow_risk(mu, p, chow_rule(mu, p))
off_the_thresholds = (ones != (HALF - p) * mass(mu, x)) & (ones != (HALF + p) * mass(mu, x))
follows_chow = forall(x, implies(off_the_thresholds, rho(x) == chow_rule(mu, p)(x)))
chow_rule_minimises = Claim(
    "bz.chow",
    title="Chow's rule minimises Rᵖ, and every minimiser follows it",
    source="Bousquet–Zhivotovskiy, Section 1.2",
    given=[is_distribution(mu), may_abstain(rho), p >= 0, p <= HALF],
    then=all_of(
        may_abstain(chow_rule(mu, p)), chow_regret >= 0, implies(chow_regret == 0, follows_chow)
    ),
    differences=[
        FINITE,
        "The paper says the minimiser. It is unique only at the points of positive mass where "
        "P(Y = 1 | x) is not 1/2 ± p: at those two values, abstaining ties with answering.",
    ],
)
margin_is_the_smallest = Claim(
    "bz.eq6",
    title="Massart's margin is the smallest h with (6)",
    source="Bousquet–Zhivotovskiy, (6)",
    given=[is_distribution(mu), h >= 0, has_margin(mu, h)],
    then=has_margin(mu, margin(mu)) & (margin(mu) <= h),
    differences=[
        FINITE,
        "The paper gives this as a definition. It is compared with the margin that the rest of "
        "the paper uses, which is 1 for deterministic labels.",
    ],
    expect="refuted",
    repair="bz.eq6.repaired",
)
margin_is_the_largest = Claim(
    "bz.eq6.repaired",
    title="Massart's margin is the largest h with (6)",
    source="Bousquet–Zhivotovskiy, (6)",
    given=[is_distribution(mu), h >= 0, has_margin(mu, h)],
    then=has_margin(mu, margin(mu)) & (margin(mu) >= h),
    differences=[FINITE, "Largest takes the place of smallest."],
)
margin_at_most_one = Claim(
    "bz.eq6.range",
    title="A margin is at most 1",
    given=[is_distribution(mu), has_margin(mu, h)],
    then=h <= 1,
)
bayes_error_at_a_point = Claim(
    "bz.eq34",
    title="The Bayes rule errs with probability at most (1 − h)/2 at each point",
    source="Bousquet–Zhivotovskiy, (34)",
    given=[is_distribution(mu), has_margin(mu, h)],
    then=forall(x, mu(pair(x, ~bayes(mu)(x))) <= (1 - h) / 2 * mass(mu, x)),
    differences=[FINITE, "Both sides are multiplied by the point's mass, which may be 0."],
)
margin_bounds_distance = Claim(
    "bz.massart_bernstein.bayes",
    title="With a margin, disagreeing with the Bayes rule costs risk",
    given=[is_distribution(mu), has_margin(mu, h)],
    then=h * distance(mu, phi, bayes(mu)) <= risk(mu, phi) - risk(mu, bayes(mu)),
)
agrees_on_the_support = Claim(
    "bz.well_specified.support",
    title="A classifier that is almost surely the Bayes rule is so on every possible example",
    given=[is_distribution(mu), is_bayes(phi)],
    then=forall(z, implies(mu(z) > 0, phi(z.first) == bayes(mu)(z.first))),
)
massart_gives_bernstein = Claim(
    "bz.massart_bernstein",
    title="Massart's condition gives the Bernstein assumption with β = 1 and B = 1/h",
    source="Bousquet–Zhivotovskiy, after Definition 2.5",
    given=[
        is_distribution(mu),
        minimises_risk(mu, F, best),
        is_well_specified(mu, F),
        has_margin(mu, h),
        h > 0,
    ],
    then=all_of(1 / h >= 1, satisfies_bernstein(mu, F, best, 1, 1 / h)),
    differences=[
        FINITE,
        "The margin condition is η ≥ h as in (6), which is weaker than the η > h here.",
    ],
)
