"""The third stage for every pair f, g at once, so that a tie-break may look at the third part.

What the stage gets wrong is a subset of the points where f and g differ. Those subsets show at most
2ᴰ patterns for each pattern of the pair.
"""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    Pr,
    Sum,
    count,
    exists,
    forall,
    function,
    implies,
    is_distribution,
    log,
    smaller,
    variable,
    where,
)
from verified_rates.theory.combinatorics.counting import cardinality, points
from verified_rates.theory.combinatorics.shattering import d, vc_dimension
from verified_rates.theory.complexity.ghost_samples import stays_close
from verified_rates.theory.hypotheses import deterministic
from verified_rates.theory.noise import gap
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import (
    filler,
    is_net_erm,
    net_radius,
    nets,
    nets_are_smallest,
    r,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import (
    is_net,
    log2,
    net,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import D, risk_on
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    DRIFT,
    confidence,
    paper_alpha,
    vc_hypotheses,
)
from verified_rates.theory.setting import (
    F,
    U,
    bayes,
    contested,
    delta,
    diameter,
    f,
    g,
    h,
    mass,
    mu,
    n,
    phi,
    x,
    z,
)
from verified_rates.theory.specifications import follows_majority, vote

within, weight = variable("within", phi.sort), variable("weight", mu.sort)
piece = function(z, where(within(z.first) & contested(z.first) & phi(z.first), weight(z), 0))
ratio = (DRIFT * paper_alpha) ** 2 + 2 * D * log(2) / n

subsets_stay_close = Claim(
    "bz.thm3.2.vc.subsets",
    title="The self-normalised bound holds on every subset of every pair's disagreement",
    given=[*vc_hypotheses, forall([f, g], count(x, within(x) & contested(x)) <= D)],
    then=Pr({U: mu}, exists([f, g, phi], ~stays_close(mu, U, piece, ratio))) <= delta / 8,
)

regret = Sum(x, where(within(x) & contested(x) & (vote(x) != bayes(mu)(x)), gap, 0))
vote_bound = (20 * paper_alpha**2 + Fraction(21, 5) * diameter(F) / n) / h
votes_badly = forall(x, implies(contested(x), follows_majority(U, vote, x))) & (regret > vote_bound)
every_vote_is_good = Claim(
    "bz.thm3.2.vc.votes",
    title="On the points with a margin, the vote is good for every pair at once",
    given=[*vc_hypotheses, h > 0, h <= 1, forall(x, implies(within(x), gap >= h * mass(mu, x)))],
    then=Pr({U: mu}, exists([f, g, vote], votes_badly)) <= delta / 4,
)

capped_mass = Sum(x, where(points(x), smaller(n * mass(mu, x), 1), 0))
small_nets_need_few_points = Claim(
    "bz.cor3.7.vc.points",
    title="A cube with a small net has few heavy points, and little mass on the others",
    given=[is_distribution(mu), is_net(mu, points, r, net), log2(cardinality(net)) <= n * r],
    then=capped_mass <= Fraction(9, 2) * n * r,
)
filler_bound = 48 * net_radius + 37 * paper_alpha**2
fills_badly = is_net_erm(U, contested, nets(g, f), filler) & (
    risk_on(mu, contested, filler) > filler_bound
)
every_filler_is_good = Claim(
    "bz.cor3.7.vc.fillers",
    title="ERM over the pair's net is good for every pair at once",
    given=[*deterministic, vc_dimension(F) <= d, *confidence, nets_are_smallest],
    then=Pr({U: mu}, exists([f, g, filler], fills_badly)) <= delta / 4,
)
