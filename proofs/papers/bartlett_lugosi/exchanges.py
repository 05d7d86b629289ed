"""Bounding a statistic of two samples, given the points drawn, over random exchanges."""

from verified_rates.logic import E
from verified_rates.theory.complexity.signs import fair, sigma
from verified_rates.theory.papers.bartlett_lugosi import covers, symmetrisation
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    T,
    drawn,
    is_cover,
    leader,
    leaders,
    mean_cover,
    sup_covering_number,
)
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import new_S, new_T
from verified_rates.theory.probability import S, mu

# What a proof lists under `using` in order to call `over_random_exchanges`.
EXCHANGES = [
    covers.some_cover_is_as_small,
    symmetrisation.swapping_keeps_the_law,
    symmetrisation.swapping_signs_the_gap,
]


def over_random_exchanges(proof, statistic, radius, factor, on_a_cover):
    """E statistic(S, T) ≤ E N∞(radius)·factor, from the same bound given the points drawn.

    `on_a_cover(used, centre, covering)` bounds the mean over exchanges by the size of the cover
    times the factor. `covering` is the fact that it is a cover of the exchanged samples.
    """
    groups, middles = leaders(leader), covers.midranges(F, leader)
    number = sup_covering_number(F, drawn(S, T), radius)
    exchanged = E({sigma: fair}, statistic(new_S, new_T))
    proof.use(covers.some_cover_is_as_small, points=drawn(S, T), r=radius)
    same_points = proof.use(symmetrisation.swapping_signs_the_gap)
    is_minimal = is_cover(F, drawn(S, T), radius, groups, middles) & (covers.group_count == number)
    with proof.assuming(is_minimal, some=[leader]) as chosen:
        facts = [chosen, same_points]
        covering = proof.have(is_cover(F, drawn(new_S, new_T), radius, groups, middles), facts)
        facts = [on_a_cover(groups, middles, covering)]
        proof.have(exchanged <= number * factor, facts, name="given the points drawn")
    both = {S: mu, T: mu}
    proof.pointwise(E(both, exchanged) <= factor * mean_cover(radius), both)
    proof.use(symmetrisation.swapping_keeps_the_law, statistic=statistic)
    return proof.have(E(both, statistic(S, T)) <= mean_cover(radius) * factor)
