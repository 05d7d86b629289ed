"""Steps about the third stage of Algorithms 3.3 and 3.8, for one pair f and g."""

from verified_rates.logic import count, exists, function
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.diameter import (
    abstention_count_le_diameter,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import (
    NET_FACTOR,
    filled_in,
    filler,
    is_net_erm,
    net_radius,
    nets,
    third_stage,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import (
    critical_radius,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import (
    D,
    risk_on,
    unsure,
)
from verified_rates.theory.setting import (
    HALF,
    F,
    U,
    chow_risk,
    contested,
    delta,
    diameter,
    f,
    g,
    midpoint,
    mu,
    n,
    risk,
    x,
    z,
)


def one_stage_fails(proof, is_bad, names, first_fails, third_fails, third_names, blame):
    """If is_bad holds for some values of `names`, then one of the two stages fails for some.

    `blame` are the facts that show so for fixed values.
    """
    with proof.assuming(first_fails) as first:
        early = proof.there_is([g, f], first)
    with proof.assuming(third_fails) as third:
        late = proof.there_is(third_names, third)
    either = exists([g, f], first_fails) | exists(third_names, third_fails)
    with proof.assuming(is_bad, some=names) as bad:
        return proof.have(either, only=[bad, *blame, early, late], name="one stage fails")


def for_the_pair(part, share):
    """A part of (36), on the points where f and g differ, with this share of δ."""
    return function([unsure, D, delta], part)(contested, diameter(F), share)


def few_disagreements(proof):
    proof.pointwise(count(x, contested(x)) == count(x, midpoint(F(f), F(g))(x) == HALF), x)
    facts = [proof.use(abstention_count_le_diameter)]
    return proof.have(count(x, contested(x)) <= diameter(F), facts)


def radius_is_past_critical(proof):
    radius = critical_radius(mu, contested, 1 * n)
    widest = proof.below_maximum(radius, [f, g])
    return (
        proof.chain(critical_radius(mu, contested, n), name="(16) is past every critical radius")
        .eq(radius)
        .le(proof.right(widest))
        .lt(net_radius)
        .end()
    )


def fills_badly(level):
    """The filler is an ERM over the pair's net, and has more risk than the third stage allows."""
    is_chosen = is_net_erm(U, contested, nets(g, f), filler)
    return is_chosen & (risk_on(mu, contested, filler) > NET_FACTOR * net_radius + 3 * level)


def rarely_fills_badly(proof, level):
    """Some filler fills badly with probability at most exp(−n·level)."""
    facts = [radius_is_past_critical(proof)]
    return proof.use(third_stage, facts, A=contested, net=nets(g, f), r=net_radius, t=level)


def errors_split(proof):
    """The output errs where the midpoint does, or where it abstains and the filler errs."""
    outside = chow_risk(mu, HALF, midpoint(F(f), F(g)))
    output = risk(mu, filled_in(F(f), F(g), filler))
    return proof.pointwise(output == outside + risk_on(mu, contested, filler), {z: mu})
