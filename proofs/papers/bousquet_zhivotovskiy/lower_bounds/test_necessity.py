"""(19) has a logarithm for D = 4 and h = 1/2, so no constant over n bounds it."""

from fractions import Fraction

from verified_rates import disprove, prove
from verified_rates.logic import (
    Bool,
    Function,
    Pair,
    Sum,
    all_of,
    count,
    exp,
    function,
    indicator,
    log,
    pair,
    size,
    term,
    variable,
    variables,
    where,
)
from verified_rates.logic.terms import substitute_sorts
from verified_rates.tactics.lemmas import (
    analysis,
    sums,
)
from verified_rates.theory.combinatorics.counting import (
    cardinality,
    number_of_subsets,
    subsets,
)
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.margin import (
    log_term,
    logarithmic_lower_bound,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.necessity import (
    any_constant,
    fast_rate_is_possible,
    no_constant_serves,
)
from verified_rates.theory.setting import HALF, H, I, X, h, n

# Sets of 2, 4, 16, 65,536 and m = 2⁶⁵⁵³⁶ elements. There are m rare points and m² draws.
TOWER = [Bool]
for _ in range(4):
    TOWER.append(Function(TOWER[-1], Bool))
Large, bit = TOWER[-1], variable("bit", Bool)
a, b = variables("a b", Large)
point = variable("point", Pair(Large, Bool))
ones = variable("ones", Function(point.sort, Bool))
SORTS = {X: point.sort, H: ones.sort, I: Pair(Large, Large)}


@prove(no_constant_serves, using=[logarithmic_lower_bound])
def test_no_constant_serves(proof):
    ratio = proof.have(n * h**2 / d == n / 8)
    logs = proof.have(log_term >= log(n) - log(8), only=[ratio, analysis.log_of_product(n / 8, 8)])
    rate = proof.left(proof.use(logarithmic_lower_bound))
    proof.have(n * rate == (2 + log_term) / 48, only=[proof.have((d == 2) & (h == HALF))])
    proof.have(n * rate > any_constant, [logs])
    proof.conclude()


def log_of_the_size(proof):
    known = proof.have(size(Bool) >= 2, only=[])
    for sort, least in zip(
        TOWER, (Fraction(399, 100), Fraction(79, 5), 50_000, None), strict=False
    ):
        everything, part = (
            function(variable("u", sort), True),
            variable("part", Function(sort, Bool)),
        )
        facts = [
            proof.use(number_of_subsets, A=everything),
            proof.pointwise(cardinality(everything) == size(sort), variable("u", sort), only=[]),
        ]
        facts.append(proof.pointwise(subsets(everything) == Sum(part, 1), part, only=[]))
        power = proof.have(size(part.sort) == exp(size(sort) * log(2)), only=facts)
        if least is None:
            return proof.have(log(size(Large)) >= 34_000, only=[power, known])
        floor = proof.left(known) * Fraction(693, 1000)
        known = proof.have(
            size(part.sort) >= least, only=[power, known, proof.enclose(exp(floor) >= least)]
        )
    return known


@disprove(fast_rate_is_possible, using=[no_constant_serves, number_of_subsets], sorts=SORTS)
def test_fast_rate_is_not_possible(proof):
    m, nothing = size(Large), function(point, False)
    rare, two = function(point, point.second), function(point, point.first == a)
    functions = function(ones, where(cardinality(ones) <= 2, ones, nothing))
    counts = [
        proof.pointwise(cardinality(nothing) == 0, point, only=[]),
        sums.one_term(function(b, indicator(b == a)), a),
    ]
    for members, total in (rare, m), (two, 2 * count(b, b == a)):
        counted = function(point, indicator(members(point)))
        counts += [
            sums.over_pairs(counted),
            proof.pointwise(Sum([b, bit], counted(pair(b, bit))) == total, b, only=[]),
        ]
    draws = [
        sums.over_pairs(function(variable("i", SORTS[I]), 1)),
        proof.pointwise(Sum([a, b], 1) == m * Sum(a, 1), a, only=[]),
    ]
    sizes = proof.have(
        all_of(cardinality(rare) == m, cardinality(two) == 2, size(SORTS[I]) == m * m),
        only=[*counts, *draws],
    )
    large = log_of_the_size(proof)
    logs = proof.have(
        (log(size(SORTS[I])) >= 68_000) & (m >= 3),
        only=[large, sizes, analysis.log_of_product(m, m)],
    )
    with proof.assuming(cardinality(ones) <= 2) as few:
        kept = proof.have(functions(ones) == ones, only=[few])
        held = proof.exhibit(
            variable("k", ones.sort), functions(variable("k", ones.sort)) == ones, ones, [kept]
        )
    with proof.assuming(cardinality(ones) > 2) as many:
        emptied = proof.alike(
            cardinality(functions(ones)),
            cardinality(nothing),
            [proof.have(functions(ones) == nothing, only=[many])],
        )
    small = proof.have(cardinality(functions(ones)) <= 2, only=[kept, emptied, counts[0]])
    values = {
        "A": rare,
        "B": two,
        "F": functions,
        "d": term(2),
        "h": term(HALF),
        "x_0": pair(a, False),
    }
    facts = [sizes, logs, proof.for_all(ones, small), proof.for_all(ones, held)]
    slow = proof.use(no_constant_serves, only=facts, sorts=SORTS, K=1000, **values)
    with proof.assuming(substitute_sorts(fast_rate_is_possible.statement, SORTS)) as claimed:
        fast = proof.use(proof.instance(claimed, *values.values()), only=facts)
        absurd = proof.have(False, only=[fast, slow])
    proof.conclude(only=[absurd])
