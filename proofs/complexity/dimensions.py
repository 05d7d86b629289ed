"""From a bound on packings to `has_dimension`."""

from verified_rates.logic import (
    count,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    reals,
)
from verified_rates.tactics.lemmas import (
    analysis,
    sums,
)
from verified_rates.theory.combinatorics.nets import j, net
from verified_rates.theory.complexity.offset_chaining import has_dimension, squared_distance
from verified_rates.theory.probability import k

a, b, r = reals("a b r")


def dimension_from_packings(proof, vectors, dimension, scale, smaller_scale, packed):
    """`packed(radius, far, some)` bounds the size of `net` by (smaller_scale/radius)^dimension.

    It is given the facts that its members are further apart than the radius, and that two exist.
    """
    members = count(k, net(k))
    radius = scale * exp(-log(members) / dimension)
    ranges = proof.have((dimension >= 1) & (smaller_scale > 0) & (smaller_scale < scale))
    distinct = net(k) & net(j) & (k != j)
    far = forall([k, j], implies(distinct, squared_distance(vectors, k, j) > r))
    with proof.assuming(members >= 2) as several:
        with proof.assuming(forall([k, j], ~distinct)) as lonely:
            with proof.assuming(net(j), some=[j]) as member:
                one = proof.pointwise(members <= count(k, k == j), k, only=[lonely, member])
                few = proof.have(
                    members <= 1, only=[one, sums.one_term(function(k, indicator(k == j)), j)]
                )
            with proof.assuming(forall(j, ~net(j))) as empty:
                none = proof.pointwise(members <= 0, k, only=[empty])
        some = proof.have(exists([k, j], distinct), only=[several, few, none])
        with proof.assuming((r > 0) & far) as spread:
            bound = packed(r, spread, some)
        ratio = smaller_scale / radius
        undone = analysis.exp_product(log(members) / dimension, -log(members) / dimension, 0)
        below = proof.have(
            (radius > 0) & (ratio > 0) & (ratio < exp(log(members) / dimension)),
            only=[ranges, undone],
        )
        with proof.assuming((a > 0) & (a < exp(b / dimension))) as small:
            less = proof.have(dimension * log(a) < b, only=[small, ranges])
        less = proof.use(less, only=[below], a=ratio, b=log(members))
        crowded = proof.have(
            ~function(r, far)(radius), only=[proof.instance(bound, r=radius), below, less, several]
        )
        close = proof.have(
            exists([k, j], distinct & (squared_distance(vectors, k, j) <= radius)), only=[crowded]
        )
    claim = has_dimension(vectors, dimension, scale)
    return proof.have(claim, only=[proof.for_all(net, close), proof.unfold(claim)])
