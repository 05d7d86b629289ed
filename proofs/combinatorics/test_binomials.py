"""Both follow from the ratio of one binomial coefficient to the next."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    Sum,
    binomial,
    count,
    function,
    indicator,
    is_natural,
    replaced,
    variable,
)
from verified_rates.tactics.lemmas import integers, resampling
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.combinatorics.binomials import chosen, j, m, pascal, subsets_of_a_size
from verified_rates.theory.probability import I, i, n, t

place, bit = variable("place", I), variable("bit", Bool)


@prove(pascal)
def test_pascal(proof):
    for top in m, m + 1:
        proof.use(integers.choosing_none(top))
    with proof.assuming(is_natural(t)):
        ratios = [proof.use(integers.choosing_one_more(top, t)) for top in (m, m + 1)]
    absorbed = (m + 1 - t) * binomial(m + 1, t) == (m + 1) * binomial(m, t)
    always = proof.induction_on_naturals(t, absorbed)
    proof.conclude([proof.instance(always, j), *(proof.use(each, t=j) for each in ratios)])


@prove(subsets_of_a_size)
def test_subsets_of_a_size(proof):
    members = count(place, chosen(place))
    of_size = function(t, count(chosen, members == t))
    # A subset of size t + 1 with one member marked is one of size t with an outsider marked.
    marked = function([chosen, bit], indicator(chosen(i) & ~bit & (members == t + 1)))
    moved = resampling.sum_with_one_replaced(function([place, bit], indicator(bit)), chosen, i, bit)
    outside = indicator(~chosen(i) & (members == t))
    inside = indicator(chosen(i) & (members == t + 1))
    swapped = proof.same_function(
        chosen,
        Sum(bit, marked(replaced(chosen, i, bit), chosen(i))),
        outside,
        only=[proof.instance(moved, bit=True)],
    )
    facts = [
        resampling.exchanged_in_a_sum(marked, i),
        swapped,
        proof.same_function(chosen, Sum(bit, marked(chosen, bit)), inside, only=[]),
    ]
    both = proof.pointwise(Sum([i, chosen], inside) == Sum([i, chosen], outside), i, only=facts)
    rows = [proof.pointwise(Sum(i, inside) == indicator(members == t + 1) * members, i, only=[])]
    rows.append(
        proof.pointwise(Sum(i, outside) == indicator(members == t) * (n - members), i, only=[])
    )
    totals = [
        proof.pointwise(Sum([chosen, i], each) == total, chosen, only=rows)
        for each, total in ((inside, (t + 1) * of_size(t + 1)), (outside, (n - t) * of_size(t)))
    ]
    turned = [law("fubini", function([i, chosen], each)) for each in (inside, outside)]
    ratio = proof.have(
        (t + 1) * of_size(t + 1) == (n - t) * of_size(t), only=[both, *totals, *turned]
    )
    nothing = function(place, False)
    with proof.assuming(members == 0):
        proof.same_function(place, chosen(place), False)
    with proof.assuming(chosen == nothing):
        proof.pointwise(members == 0, place)
    single = proof.pointwise(of_size(0) == count(chosen, chosen == nothing), chosen)
    start = [
        single,
        law("sum_of_one_term", function(chosen, 1), nothing),
        proof.use(integers.choosing_none(n)),
    ]
    with proof.assuming(is_natural(t)):
        onward = proof.use(integers.choosing_one_more(n, t))
    proof.conclude(
        [
            proof.instance(
                proof.induction_on_naturals(
                    t, of_size(t) == binomial(n, t), [*start, ratio, onward]
                ),
                j,
            )
        ]
    )
