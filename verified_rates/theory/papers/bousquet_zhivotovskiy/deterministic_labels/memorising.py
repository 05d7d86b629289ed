"""The learner that memorises its sample, when labels are deterministic (Section 5.5)."""

from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Pr,
    Term,
    all_of,
    constant,
    define,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    larger,
    log,
    reals,
    variable,
    where,
)
from verified_rates.theory.combinatorics.counting import cardinality
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import deterministic, learnable
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import ANY_DEFAULT
from verified_rates.theory.probability.point_masses import w
from verified_rates.theory.setting import (
    Example,
    F,
    S,
    X,
    best,
    delta,
    diameter,
    floored_log,
    hamming,
    k,
    mu,
    n,
    p,
    phi,
    psi,
    q,
    risk,
    z,
)
from verified_rates.theory.specifications import memorised

m, r = reals("m r")
spare = variable("spare", X)
examples = variable("examples", Function(Example, Bool))
D = diameter(F)

hamming_radius = define(
    "hamming_radius",
    [F, phi],
    Max(k, hamming(phi, F(k))),
    latex=r"\operatorname{rad}(#1, #2)",
    doc="The radius of the smallest Hamming ball around phi that holds the class.",
)
hardest = define(
    "hardest",
    [phi, psi, spare, q],
    function(
        z,
        where(
            z.second == psi(z.first),
            q * indicator(phi(z.first) != psi(z.first))
            + (1 - hamming(phi, psi) * q) * indicator(z.first == spare),
            0,
        ),
    ),
    opaque=True,
    latex=r"\operatorname{hard}(#1, #2, #3, #4)",
    doc="Labels by psi, mass q wherever phi disagrees with it, and the rest on the spare point.",
)


def errs(classifier: Term) -> Term:
    return classifier(z.first) != z.second


def mean_excess(default: Term, rival: Term) -> Term:
    return E({S: mu}, risk(mu, memorised(S, default))) - risk(mu, rival)


def worst_mass(points: Term) -> Term:
    """q = min(1/D, 1/(n + 1)), written so that it is defined at D = 0."""
    return 1 / larger(points, n + 1)


def sharp_bound(points: Term) -> Term:
    return points * worst_mass(points) * (1 - worst_mass(points)) ** n


labels_are_deterministic = Claim(
    "bz.prop3.10.labels",
    title="With margin 1, a point has only one label",
    given=deterministic,
    then=forall([z, w], implies((mu(z) > 0) & (mu(w) > 0) & (z.first == w.first), z == w)),
)
mean_risk_of_memorising = Claim(
    "bz.prop3.10.mean_risk",
    title="The memorising learner errs on the unseen points where its default does",
    given=deterministic,
    then=E({S: mu}, risk(mu, memorised(S, phi)))
    == E({z: mu}, indicator(errs(phi)) * (1 - mu(z)) ** n),
)
unseen_mass_is_below_its_tangent = Claim(
    "bz.prop3.10.tangent",
    title="p(1 − p)ᵐ lies below its tangent at any q up to 1/(m + 1)",
    given=[m >= 1, p >= 0, p <= 1, q > 0, q * (m + 1) <= 1],
    then=p * (1 - p) ** m <= (1 - q) ** m * (q + (1 - m * q / (1 - q)) * (p - q)),
)
unseen_mass_of_a_set = Claim(
    "bz.prop3.10.unseen_mass",
    title="The mean unseen mass of at most r examples",
    given=[is_distribution(mu), cardinality(examples) <= r],
    then=E({z: mu}, indicator(examples(z)) * (1 - mu(z)) ** n) <= sharp_bound(r),
)
excess_by_distance = Claim(
    "bz.prop3.10.distance",
    title="Only the distance from the default to the rival matters",
    given=[*deterministic, hamming(phi, psi) <= r],
    then=(mean_excess(phi, psi) <= sharp_bound(r)) & (sharp_bound(r) <= r / (n + 1)),
)
memorising_mean_excess = Claim(
    "bz.prop3.10",
    title="The memorising learner's mean excess risk is at most D/(n + 1)",
    source="Bousquet–Zhivotovskiy, Proposition 3.10",
    given=learnable,
    then=mean_excess(F(k), F(best)) <= D / (n + 1),
    differences=[
        FINITE,
        ANY_DEFAULT,
        "The words 'with probability at least 1 − δ' are left out: the bound is on a mean.",
    ],
)
memorising_sharp_bound = Claim(
    "extra.memorising_sharp",
    title="The memorising learner's sharp bound",
    source="Beyond the papers",
    given=learnable,
    then=mean_excess(F(k), F(best)) <= sharp_bound(D),
    differences=["The claim extra.memorising_sharp.attained says when equality holds."],
)
sharp_bound_is_attained = Claim(
    "extra.memorising_sharp.attained",
    title="The sharp bound is attained at distance D, with a spare point or D ≥ n + 1",
    source="Beyond the papers",
    given=[
        hamming(F(k), F(best)) == D,
        (F(k, spare) == F(best, spare)) | (D >= n + 1),
        mu == hardest(F(k), F(best), spare, worst_mass(D)),
    ],
    then=all_of(mean_excess(F(k), F(best)) == sharp_bound(D), *learnable),
)
memorising_from_the_centre = Claim(
    "extra.hamming_radius",
    title="Proposition 3.10, with the class's Hamming radius for D",
    source="Beyond the papers",
    given=learnable,
    then=mean_excess(phi, F(best)) <= hamming_radius(F, phi) / (n + 1),
    differences=[
        "The radius is taken around the learner's default phi, which may be any classifier, and "
        "so the centre of the smallest ball that holds the class.",
    ],
)

excess_of_memorising = risk(mu, memorised(S, F(k))) - risk(mu, F(best))
memorising_tail = Claim(
    "bz.eq13.no_logarithm",
    title="The memorising learner's tail, with no factor log n",
    given=[*learnable, delta > 0, delta < 1],
    then=Pr({S: mu}, excess_of_memorising > (D * log(2) + log(1 / delta)) / n) <= delta,
)

_printed_bound = constant("C", 1) * (D * floored_log(n) + floored_log(1 / delta)) / n
memorising_with_high_probability = Claim(
    "bz.eq13",
    title="The memorising learner, with high probability",
    source="Bousquet–Zhivotovskiy, (13)",
    given=memorising_tail.given,
    then=Pr({S: mu}, excess_of_memorising > _printed_bound) <= delta,
    differences=[
        FINITE,
        ANY_DEFAULT,
        "The constant is explicit: it comes from a union bound over the sets that may go unseen.",
        "Each logarithm is written out as the paper's max(log, 1).",
        "The paper quotes the bound for some learner, and describes this one.",
    ],
)
