"""Assouad's lemma for sparse labellings, from which (14) and (19) both follow.

The points of a set A have mass p each. A member of the family is a subset σ of A with at most d
points: it labels σ with 1 and the rest with 0, and each label is flipped with chance (1 − h)/2.
Its prior is proportional to (d/|A|)^|σ|, which is uniform on the whole cube when d = |A|.
"""

from verified_rates.logic import (
    Claim,
    Min,
    Product,
    Sum,
    Term,
    all_of,
    define,
    exists,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    larger,
    log,
    variable,
    variables,
    where,
)
from verified_rates.theory.combinatorics.counting import cardinality, is_subset, labels, points
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.lower_bounds.best_learner import Family
from verified_rates.theory.lower_bounds.testing import odds, overlap
from verified_rates.theory.noise import is_well_specified, margin
from verified_rates.theory.setting import (
    Classifier,
    F,
    X,
    f,
    h,
    has_margin,
    mu,
    n,
    p,
    phi,
    rho,
    risk,
    x,
    z,
)

sigma = variable("sigma", Classifier)
new, anchor = variables("x_1 x_0", X)
marginal = variable("P_X", rho.sort)

labelled = define(
    "labelled",
    [marginal, h, sigma],
    function(z, marginal(z.first) * (1 + where(z.second == sigma(z.first), h, -h)) / 2),
    opaque=True,
    latex=r"P_{#1, #2, #3}",
    doc="The point has this marginal, and its label is σ(x) with probability (1 + h)/2.",
)
excess_risk = define(
    "excess_risk",
    [mu, F, phi],
    risk(mu, phi) - Min(f, risk(mu, F(f))),
    latex=r"\mathcal{E}_{#1, #2}(#3)",
    doc="The risk of a classifier, less the least risk in the class.",
)
is_sparse = define(
    "is_sparse",
    [points, d, sigma],
    is_subset(sigma, points) & (cardinality(sigma) <= d),
    latex=r"#3 \in \binom{#1}{\le #2}",
    doc="The labelling has at most d ones, all in the set.",
)
weight = function(
    sigma,
    where(is_sparse(points, d, sigma), Product(x, where(sigma(x), d / cardinality(points), 1)), 0),
)
total_weight = Sum(sigma, weight(sigma))
sparse_prior = define(
    "sparse_prior",
    [points, d],
    function(sigma, where(total_weight > 0, weight(sigma) / total_weight, 0)),
    opaque=True,
    latex=r"\pi_{#1, #2}",
    doc="The distribution on subsets σ of A with at most d points, in proportion to (d/|A|)^|σ|.",
)


def sparse_family(masses: Term, rare: Term, limit: Term) -> Family:
    """Noisy labels for the subsets of `rare` of size at most `limit`, with excess risk as cost."""
    law = labelled(masses, h, sigma)
    costs = function([sigma, phi], excess_risk(law, F, phi))
    return Family(sparse_prior(rare, limit), function(sigma, law), costs)


def is_massart(law: Term, functions: Term = F) -> Term:
    """A distribution with margin exactly h, whose Bayes rule is almost surely in the class."""
    return all_of(
        is_distribution(law),
        has_margin(law, h),
        margin(law) == h,
        is_well_specified(law, functions),
    )


def few_draws(point_mass: Term, weight: Term) -> Term:
    """So few draws fall on a point that its label stays in doubt at these odds."""
    return 4 * n * point_mass * h**2 <= larger(1, (1 - h**2) * log(3 / weight))


law, neighbour = labelled(marginal, h, sigma), function(x, sigma(x) | (x == new))
prior, rare = sparse_prior(points, d), cardinality(points)
ones, sparse, sparse_odds = cardinality(sigma), is_sparse(points, d, sigma), d / rare
mean_ones = Sum(sigma, prior(sigma) * ones)
noise = [is_distribution(marginal), h > 0, h <= 1]
whole_number = [d == cardinality(labels), d >= 1, d <= rare]
is_realised = exists(f, forall(x, implies(marginal(x) > 0, F(f, x) == sigma(x))))

labelled_risk = Claim(
    "lib.assouad.risk",
    title="The risk of a classifier under noisy labels",
    given=noise,
    then=is_distribution(law)
    & (risk(law, phi) == (1 - h) / 2 + h * Sum(x, marginal(x) * indicator(phi(x) != sigma(x)))),
)
members_are_massart = Claim(
    "lib.assouad.massart",
    title="Noisy labels of a function in the class are well-specified, with margin h",
    given=[*noise, is_realised],
    then=is_massart(law),
)
neighbours_overlap = Claim(
    "lib.assouad.neighbours",
    title="No test tells the label of a rare point, even at long odds",
    given=[*noise, ~sigma(new), odds > 0, odds <= 1, few_draws(marginal(new), odds)],
    then=overlap(law, labelled(marginal, h, neighbour), odds) >= odds / 4,
)
prior_is_sparse = Claim(
    "lib.assouad.prior",
    title="The prior is a distribution on sparse labellings, with at least d/2 ones on average",
    given=whole_number,
    then=all_of(
        is_distribution(prior),
        forall(sigma, implies(prior(sigma) > 0, sparse)),
        forall([sigma, new], implies(~sigma(new), prior(neighbour) <= sparse_odds * prior(sigma))),
        mean_ones >= d / 2,
    ),
)
assouad = Claim(
    "lib.assouad",
    title="Assouad's lemma for sparse labellings",
    given=[
        *noise,
        *whole_number,
        forall(x, implies(points(x), marginal(x) == p)),
        forall(sigma, implies(sparse, is_realised)),
        few_draws(p, sparse_odds),
    ],
    then=sparse_family(marginal, points, d).bayes_risk >= h * p * d / 8,
)

spread = define(
    "spread",
    [points, anchor, p],
    function(x, where(points(x), p, where(x == anchor, 1 - rare * p, 0))),
    latex=r"\operatorname{spread}(#1, #2, #3)",
    doc="Each point of the set has mass p, and the point x₀ has the rest.",
)
spread_is_a_distribution = Claim(
    "lib.assouad.marginal",
    title="Rare points and one common point make a distribution",
    given=[~points(anchor), p >= 0, rare * p <= 1],
    then=is_distribution(spread(points, anchor, p)),
)
