"""Algorithm 3.8, which settles abstentions by ERM over a net, and Corollary 3.7."""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    Function,
    Pr,
    Term,
    constant,
    define,
    empirical,
    exists,
    exp,
    forall,
    function,
    implies,
    reals,
    variable,
    where,
)
from verified_rates.theory.combinatorics.counting import cardinality, points
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import deterministic, learnable
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import (
    critical_radius,
    distribution_diameter,
    is_net,
    is_smallest_net,
    net,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    CHOICE_OF_NETS,
    EVERY_TIE_BREAK,
    FINITE_CLASS,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import risk_on
from verified_rates.theory.setting import (
    HALF,
    Classifier,
    F,
    H,
    S,
    T,
    U,
    alpha,
    alpha_squared,
    best,
    contested,
    delta,
    epsilon,
    f,
    floored_log,
    g,
    mu,
    n,
    phi,
    proved_alpha,
    proved_c,
    psi,
    risk,
    x,
)
from verified_rates.theory.specifications import abstaining_spec, c

r, t = reals("r t")
filler = variable("filler", Classifier)
nets = variable("nets", Function(H, H, net.sort))

is_net_erm = define(
    "is_net_erm",
    [U, points, net, filler],
    net(filler)
    & forall(
        psi,
        implies(
            net(psi), risk_on(empirical(U), points, filler) <= risk_on(empirical(U), points, psi)
        ),
    ),
    latex=r"#4 \in \operatorname{ERM}(#3, #1; #2)",
    doc="No member of the net makes fewer errors on the set, as in (17).",
)
net_erm_spec = define(
    "net_erm_spec",
    [F, S, T, U, c, alpha, net, g, f, filler],
    abstaining_spec(F, S, T, HALF, c, alpha, g, f) & is_net_erm(U, contested, net, filler),
    latex=r"(#8, #9, #10) \in \operatorname{Alg}_{3.8}(#1, #2, #3, #4; #5, #6, #7)",
    doc="With this net, Algorithm 3.8 may fill in the midpoint of f and g by the filler.",
)
filled_in = define(
    "filled_in",
    [phi, psi, filler],
    function(x, where(phi(x) == psi(x), phi(x), filler(x))),
    latex=r"\operatorname{fill}(#1, #2; #3)",
    doc="The common answer of two classifiers, and the filler's where they disagree.",
)

# The radius (16), with c₁ = c₂ = 1.
complexity = distribution_diameter(mu, F, 1, n)
net_radius = (complexity + floored_log(1 / delta)) / n


def some_net_erm_exceeds(level: Term) -> Term:
    is_bad = is_net_erm(U, points, net, filler) & (risk_on(mu, points, filler) > level)
    return Pr({U: mu}, exists(filler, is_bad))


net_erm_tail = Claim(
    "bz.eq37.tail",
    title="The tail of ERM over a net, with deterministic labels",
    given=[*deterministic, is_net(mu, points, r, net)],
    then=some_net_erm_exceeds(t) <= cardinality(net) * exp(-n * (t / 3 - r / 2)),
)
enough_draws = [
    *deterministic,
    epsilon > 0,
    delta > 0,
    delta < 1,
    is_smallest_net(mu, points, epsilon, net),
    (64 * floored_log(cardinality(net)) + 32 * floored_log(1 / delta)) / epsilon <= n,
]
net_erm_is_within_the_radius = Claim(
    "bz.eq37",
    title="ERM over an ε-net has risk at most ε",
    source="Bousquet–Zhivotovskiy, (37)",
    given=enough_draws,
    then=some_net_erm_exceeds(epsilon) <= delta,
    differences=[
        FINITE,
        "The net is any smallest one, by open balls with centres in the cube.",
        "Each logarithm is the paper's max(log, 1). Only errors on the cube's set count, which is "
        "what the paper's modified distribution achieves.",
        "The paper quotes this from Bshouty, Li and Long (2009), which was not consulted. The "
        "verdict is on the statement as quoted.",
    ],
    expect="refuted",
    repair="bz.eq37.repaired",
)
net_erm_is_within_twice_the_radius = Claim(
    "bz.eq37.repaired",
    title="ERM over an ε-net has risk at most 2ε",
    source="Bousquet–Zhivotovskiy, (37)",
    given=enough_draws,
    then=some_net_erm_exceeds(constant("C", 2) * epsilon) <= delta,
    differences=[
        FINITE,
        "The conclusion has 2ε for ε, since the net's best member may be nearly ε away.",
    ],
)

NET_FACTOR = Fraction(18, 5)
third_stage = Claim(
    "bz.cor3.7.third_stage",
    title="The third stage of Algorithm 3.8, on a fixed set of abstentions",
    given=[*deterministic, r > critical_radius(mu, points, n), is_smallest_net(mu, points, r, net)],
    then=some_net_erm_exceeds(constant("C", NET_FACTOR) * r + 3 * t) <= exp(-n * t),
)
is_output = net_erm_spec(F, S, T, U, proved_c, proved_alpha, nets(g, f), g, f, filler)
nets_are_smallest = forall([g, f], is_smallest_net(mu, contested, net_radius, nets(g, f)))
net_erm_rate = constant("C", 16) * alpha_squared + constant("C_D", NET_FACTOR) * complexity / n
misses_the_rate = risk(mu, filled_in(F(f), F(g), filler)) - risk(mu, F(best)) > net_erm_rate

net_erm_fast_rate = Claim(
    "bz.cor3.7",
    title="Algorithm 3.8's rate",
    source="Bousquet–Zhivotovskiy, Corollary 3.7",
    given=[*learnable, delta > 0, delta < 1, nets_are_smallest],
    then=Pr({S: mu, T: mu, U: mu}, exists([g, f, filler], is_output & misses_the_rate)) <= delta,
    differences=[
        FINITE_CLASS,
        EVERY_TIE_BREAK,
        *CHOICE_OF_NETS,
        "In the radius (16), log(1/δ) is the paper's max(log(1/δ), 1).",
    ],
)
net_erm_has_an_output = Claim(
    "bz.cor3.7.total",
    title="Algorithm 3.8's specification always permits an output",
    given=[c >= 0, alpha >= 0, forall([g, f], exists(psi, nets(g, f, psi)))],
    then=exists([g, f, filler], net_erm_spec(F, S, T, U, c, alpha, nets(g, f), g, f, filler)),
)
