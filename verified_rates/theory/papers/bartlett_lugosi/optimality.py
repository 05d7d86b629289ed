"""The closing remark: the rate √(L*/n) of Theorem 2 cannot be improved."""

from fractions import Fraction

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    all_of,
    constant,
    define,
    exists,
    function,
    indicator,
    is_distribution,
    pair,
    reals,
    sqrt,
    variable,
    variables,
    where,
)
from verified_rates.theory.setting import Classifier, S, X, bayes, n, risk, z

learner = variable("learner", Function(S.sort, Classifier))
plain, noisy = variables("x_0 x_1", X)
side = variable("side", Bool)
L, s = reals("L s")

one_noisy_point = define(
    "one_noisy_point",
    [plain, noisy, side, L, s],
    function(
        z,
        where(
            z.first == noisy,
            L + s * indicator(z.second == side),
            (1 - 2 * L - s) * indicator(z == pair(plain, False)),
        ),
    ),
    opaque=True,
    latex=r"P_{#1, #2, #3}^{#4, #5}",
    doc="The point x₁ has the label `side` with mass L + s, and the other with mass L. The rest is "
    "on x₀, with the label 0.",
)
lean = sqrt(L / n) / 2
hard_law = one_noisy_point(plain, noisy, side, L, lean)
is_hard = all_of(
    is_distribution(hard_law),
    risk(hard_law, bayes(hard_law)) == L,
    E({S: hard_law}, risk(hard_law, learner(S))) - L
    >= constant("c", Fraction(1, 10)) * sqrt(L / n),
)

rate_cannot_be_improved = Claim(
    "bl.thm2.optimal",
    title="Every learner has a mean excess loss of order √(L*/n) on some distribution",
    source="Bartlett–Lugosi, closing remark",
    given=[plain != noisy, n * L >= 1, L <= Fraction(1, 4)],
    then=exists(side, is_hard),
    differences=[
        "The remark has no formula. This one and its constant are ours, and not those of the "
        "papers that it cites. It gives the dependence on L* and n, for the discrete loss and any "
        "class that holds both Bayes rules, and leaves out the size of the class.",
        "The domain needs two points, x₀ and x₁. The learner tosses no coins, and 1/n ≤ L* ≤ 1/4.",
    ],
)
