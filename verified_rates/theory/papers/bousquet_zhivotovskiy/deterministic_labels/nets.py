"""L₁ nets of a Boolean cube, and the distribution-dependent diameter of Definition 3.5.

The cube on a set is the family of its subsets, and a net is a family of members of the cube.
"""

from collections.abc import Callable
from operator import le, lt

from verified_rates.logic import (
    Bool,
    Claim,
    Function,
    Max,
    Min,
    Pr,
    Term,
    all_of,
    define,
    exists,
    function,
    implies,
    is_distribution,
    larger,
    log,
    reals,
    variable,
    where,
)
from verified_rates.logic.definitions import Definition
from verified_rates.theory.combinatorics.counting import cardinality, is_subset, labels, points
from verified_rates.theory.differences import FINITE
from verified_rates.theory.setting import (
    Classifier,
    F,
    contested,
    diameter,
    disagreement,
    distance,
    f,
    g,
    mu,
    n,
    phi,
    psi,
    z,
)

net = variable("net", Function(Classifier, Bool))
heavy = variable("X′", Classifier)
c1, gamma, m, rate = reals("c1 gamma m rate")


def log2(value: Term) -> Term:
    return log(value) / log(2)


cube = define(
    "cube",
    [points],
    function(labels, is_subset(labels, points)),
    latex=r"\mathcal{C}_{#1}",
    doc="The classifiers that are 0 outside the set.",
)
is_part_of_cube = define(
    "is_part_of_cube",
    [points, net],
    is_subset(net, cube(points)),
    opaque=True,
    latex=r"#2 \subseteq \mathcal{C}_{#1}",
    doc="Every member of the family is 0 outside the set.",
)
lies_in_cube = define(
    "lies_in_cube",
    [points, net],
    is_part_of_cube(points, net) & (cardinality(net) >= 1),
    latex=r"\emptyset \neq #2 \subseteq \mathcal{C}_{#1}",
    doc="The family is a nonempty part of the cube on the set.",
)
distance_to_net = define(
    "distance_to_net",
    [mu, phi, net],
    Min(psi, where(net(psi), distance(mu, phi, psi), 1)),
    latex=r"d_{#1}(#2, #3)",
    doc="The L₁ distance from phi to the nearest member of the family.",
)
covering_radius = define(
    "covering_radius",
    [mu, points, net],
    Max(phi, where(is_subset(phi, points), distance_to_net(mu, phi, net), 0)),
    opaque=True,
    latex=r"\rho_{#1}(#2, #3)",
    doc="The farthest that a member of the cube on the set lies from the family.",
)
is_net = define(
    "is_net",
    [mu, points, gamma, net],
    lies_in_cube(points, net) & (covering_radius(mu, points, net) < gamma),
    latex=r"#4 \text{ is a } #3\text{-net of } \mathcal{C}_{#2} \text{ in } L_1(#1)",
    doc="The open balls of radius γ around the family's members cover the cube on the set.",
)


def _covering_number(name: str, within: Callable[[Term, Term], Term], balls: str) -> Definition:
    covers = lies_in_cube(points, net) & within(covering_radius(mu, points, net), gamma)
    return define(
        name,
        [mu, points, gamma],
        Min(net, where(covers, cardinality(net), 2 ** cardinality(points))),
        opaque=True,
        latex=rf"\mathcal{{N}}^{{\text{{{balls}}}}}(\mathcal{{C}}_{{#2}}, #3, L_1(#1))",
        doc=f"The fewest {balls} balls of radius γ that cover the cube; its size if none do.",
    )


covering_number = _covering_number("cube_covering_number", lt, "open")
closed_covering_number = _covering_number("closed_cube_covering_number", le, "closed")
is_smallest_net = define(
    "is_smallest_net",
    [mu, points, gamma, net],
    is_net(mu, points, gamma, net) & (cardinality(net) == covering_number(mu, points, gamma)),
    latex=r"#4 \text{ is a smallest } #3\text{-net of } \mathcal{C}_{#2} \text{ in } L_1(#1)",
    doc="The family is a γ-net of the cube on the set, and none is smaller.",
)
critical_radius = define(
    "critical_radius",
    [mu, points, rate],
    Min(
        net,
        where(
            lies_in_cube(points, net),
            larger(covering_radius(mu, points, net), log2(cardinality(net)) / rate),
            cardinality(points) / rate,
        ),
    ),
    opaque=True,
    latex=r"\gamma^*_{#1}(#2, #3)",
    doc="The largest γ with rate·γ ≤ log₂ N(γ), as the claim bz.def3.5 shows.",
)
distribution_diameter = define(
    "distribution_diameter",
    [mu, F, c1, m],
    m * Max(f, Max(g, critical_radius(mu, disagreement(F(f), F(g)), c1 * m))),
    latex=r"D_{#1}(#2, #3, #4)",
    doc="D_{P_X}(m) of Definition 3.5, with the constant c₁.",
)

critical = critical_radius(mu, points, c1 * n)
left_out = Pr({z: mu}, points(z.first) & ~heavy(z.first))


def qualifies(number: Definition, radius: Term) -> Term:
    """The condition in Definition 3.5."""
    return c1 * n * radius <= log2(number(mu, points, radius))


smaller_cube_is_a_net = Claim(
    "bz.rem3.6.cube",
    title="The cube on a subset is a net, at the mass that the subset leaves out",
    given=[is_distribution(mu), is_subset(heavy, points)],
    then=all_of(
        lies_in_cube(points, cube(heavy)),
        cardinality(cube(heavy)) == 2 ** cardinality(heavy),
        covering_radius(mu, points, cube(heavy)) <= left_out,
    ),
)
net_has_a_near_member = Claim(
    "bz.def3.5.near",
    title="A net has a member near each member of the cube",
    given=[is_distribution(mu), is_net(mu, points, gamma, net), is_subset(phi, points)],
    then=exists(psi, net(psi) & (distance(mu, phi, psi) < gamma)),
)
smallest_net_exists = Claim(
    "bz.def3.5.smallest_net",
    title="There is a smallest net at each positive radius",
    given=[is_distribution(mu), gamma > 0],
    then=exists(net, is_smallest_net(mu, points, gamma, net)),
)
ONE_CUBE = (
    "It is stated for the cube on any set, and γ* is the maximum in closed form: the least, over "
    "all families in the cube, of the larger of the covering radius and log₂(size)/(c₁n)."
)
maximum_is_attained = Claim(
    "bz.def3.5",
    title="With open balls, the maximum that defines D_{P_X}(n) is attained",
    source="Bousquet–Zhivotovskiy, Definition 3.5",
    given=[is_distribution(mu), c1 > 0],
    then=(critical >= 0) & (qualifies(covering_number, gamma) == (gamma <= critical)),
    differences=[
        FINITE,
        "Remark 3.6 implies closed balls. Here they are open, with centres in the cube.",
        "log₂ N is the plain logarithm, which is 0 at N = 1.",
        ONE_CUBE,
    ],
)
closed_supremum = Claim(
    "bz.def3.5.supremum",
    title="Closed balls give the same supremum",
    given=[is_distribution(mu), c1 > 0, gamma != critical],
    then=qualifies(closed_covering_number, gamma) == (gamma < critical),
)
closed_maximum_is_attained = Claim(
    "bz.def3.5.closed",
    title="With closed balls, the maximum that defines D_{P_X}(n) is attained",
    source="Bousquet–Zhivotovskiy, Definition 3.5",
    given=[is_distribution(mu), c1 > 0],
    then=qualifies(closed_covering_number, critical),
    differences=[
        FINITE,
        "Balls are closed, as Remark 3.6 implies, and log₂ N is the plain logarithm.",
        "The supremum is γ*, by bz.def3.5.supremum, so a maximum could only be there.",
    ],
    expect="refuted",
    repair="bz.def3.5",
)
diameter_bounds = Claim(
    "bz.rem3.6",
    title="Two upper bounds on D_{P_X}(n)",
    source="Bousquet–Zhivotovskiy, Remark 3.6",
    given=[is_distribution(mu), c1 > 0],
    then=(distribution_diameter(mu, F, c1, n) <= diameter(F) / c1)
    & (log2(covering_number(mu, contested, gamma)) <= diameter(F))
    & implies(
        all_of(
            is_subset(heavy, contested),
            Pr({z: mu}, contested(z.first) & ~heavy(z.first)) <= gamma,
            gamma < critical_radius(mu, contested, c1 * n),
        ),
        c1 * n * gamma <= cardinality(heavy),
    ),
    differences=[
        FINITE,
        "The second bound has sup for max, since |X′(γ)| may drop just where the maximum would be.",
        "It is stated as: for each pair and each choice of X′(γ), every γ below the pair's maximum "
        "in Definition 3.5 has c₁nγ ≤ |X′(γ)|. So the supremum of such γ is at least that maximum.",
    ],
)
