"""Real powers: the cost 2^−q of abstaining, and the slope and convexity of |x|^q."""

from verified_rates.logic import Claim, Term, all_of, forall, implies, log, reals, variable, where
from verified_rates.theory.setting import HALF, QUARTER, q, rho, x

a, b, t, y = reals("a b t y")
sigma = variable("sigma", rho.sort)

discount = HALF - 2**-q  # the p for which abstaining costs 2^−q


def in_unit_interval(value: Term) -> Term:
    return (value >= 0) & (value <= 1)


sandwich = Claim(
    "bz.sec4.3.sandwich",
    title="Linear bounds on 2^−q, and 1/(q − 1) in terms of p",
    source="Bousquet–Zhivotovskiy, Section 4.3",
    given=[q >= 1, q <= 2],
    then=all_of(
        HALF - (q - 1) * log(2) / 2 <= 2**-q,
        2**-q <= HALF - (q - 1) * log(2) / 4,
        implies(q > 1, 1 / (q - 1) <= log(2) / (2 * discount)),
    ),
    differences=[
        "p is written out as 1/2 − 2^−q.",
        "The last inequality is for q > 1, since both sides are undefined at q = 1.",
        "log 2 is the natural logarithm, as the printed identity for 2^−q requires.",
    ],
)
cost_of_exponent = Claim(
    "bz.sec4.3.cost",
    title="p = 1/2 − 2^−q lies between (q − 1)/4 and 1/4",
    given=[q >= 1, q <= 2],
    then=((q - 1) / 4 <= discount) & (discount <= QUARTER),
)
power_falls_with_exponent = Claim(
    "bz.eq26.exponent",
    title="On [0, 1], the power q lies between the square and the first power",
    given=[q >= 1, q <= 2, in_unit_interval(a)],
    then=(a**2 <= a**q) & (a**q <= a),
)
lq_loss_is_lipschitz = Claim(
    "bz.eq26",
    title="The ℓ_q loss is 2-Lipschitz",
    source="Bousquet–Zhivotovskiy, (26)",
    given=[
        q >= 1,
        q <= 2,
        in_unit_interval(y),
        forall(x, in_unit_interval(rho(x)) & in_unit_interval(sigma(x))),
    ],
    then=abs(abs(rho(x) - y) ** q - abs(sigma(x) - y) ** q) <= 2 * abs(rho(x) - sigma(x)),
)

_in_range = [q > 1, q <= 2, abs(a) <= 1, abs(b) <= 1]
slope = q * abs(a) ** (q - 1)
curvature = q * (q - 1) / 2

_NAMES = "a and b are the paper's x and y."

taylor_as_printed = Claim(
    "bz.lem4.5.taylor",
    title="The Taylor bound on |x|^q",
    source="Bousquet–Zhivotovskiy, before (29)",
    given=[*_in_range, a != 0, b != 0],
    then=abs(b) ** q - abs(a) ** q >= slope * (b - a) + curvature * (b - a) ** 2,
    differences=[_NAMES],
    expect="refuted",
    repair="bz.lem4.5.taylor.repaired",
)
positive_power_above_its_tangent = Claim(
    "bz.lem4.5.taylor.positive",
    title="The Taylor bound on (0, 1]",
    given=[q > 1, q <= 2, a > 0, a <= 1, b > 0, b <= 1],
    then=b**q - a**q >= q * a ** (q - 1) * (b - a) + curvature * (b - a) ** 2,
)
power_above_its_tangent = Claim(
    "bz.lem4.5.taylor.repaired",
    title="The Taylor bound on |x|^q, with the sign of x",
    source="Bousquet–Zhivotovskiy, before (29)",
    given=_in_range,
    then=abs(b) ** q - abs(a) ** q
    >= where(a >= 0, slope, -slope) * (b - a) + curvature * (b - a) ** 2,
    differences=[
        "a and b are the paper's x and y, and either may be 0.",
        "The derivative has the sign of a.",
    ],
)
power_is_strongly_convex = Claim(
    "bz.eq29",
    title="|x|^q is strongly convex on [−1, 1]",
    source="Bousquet–Zhivotovskiy, (29)",
    given=[*_in_range, in_unit_interval(t)],
    then=abs(t * a + (1 - t) * b) ** q
    <= t * abs(a) ** q + (1 - t) * abs(b) ** q - curvature * t * (1 - t) * (a - b) ** 2,
    differences=[_NAMES],
)
