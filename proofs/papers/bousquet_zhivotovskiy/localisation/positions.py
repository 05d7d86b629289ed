"""The class as a sample sees it: a class on the positions."""

from verified_rates.logic import (
    Bool,
    empirical,
    function,
    indicator,
    variable,
)
from verified_rates.tactics.lemmas import (
    samples,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    read_off,
    reading_keeps_the_dimension,
)
from verified_rates.theory.setting import F, S, distance, f, g, hamming, i, n, z

bit = variable("bit", Bool)


def at_positions(proof):
    """The class on the positions of S, and that its VC dimension is no larger."""
    values = {"place": function(i, S(i).first), "reading": function([i, bit], bit)}
    return read_off(F, *values.values()), proof.use(reading_keeps_the_dimension, **values)


def distance_as_a_count(proof, seen):
    total = samples.total(S, function(z, indicator(F(f, z.first) != F(g, z.first))))
    return proof.have(
        hamming(seen(f), seen(g)) == n * distance(empirical(S), F(f), F(g)), only=[total]
    )
