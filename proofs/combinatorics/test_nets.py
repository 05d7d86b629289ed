"""A largest packing is a net, since whatever is far from it could be added."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Sum,
    count,
    exists,
    expectation,
    forall,
    function,
    implies,
    indicator,
    variable,
)
from verified_rates.tactics.lemmas import (
    extremes,
    sums,
)
from verified_rates.theory.combinatorics.nets import (
    c,
    close,
    envelope,
    few_in_each_window,
    in_window,
    is_largest_packing,
    is_packing,
    j,
    largest_packing_is_a_net,
    most,
    net,
    packing_number,
    union_over_a_net,
    value,
    weight,
    width,
)
from verified_rates.theory.probability import H, k, mu, z

members, new = variable("members", net.sort), variable("new", H)


@prove(largest_packing_is_a_net)
def test_largest_packing_is_a_net(proof):
    number, nothing = packing_number(close), function(k, False)
    unfolded = proof.unfold(number)
    bounded = proof.have(
        implies(is_packing(close, members), count(k, members(k)) <= number), only=[unfolded]
    )
    empty = proof.pointwise(count(k, nothing(k)) == 0, k, only=[])
    is_largest = is_packing(close, net) & (count(k, net(k)) == number)
    with proof.assuming(number == 0):
        trivial = proof.exhibit(net, is_largest, nothing, [empty])
    some = proof.have(exists(net, is_largest), only=[unfolded, trivial])
    with proof.assuming(is_largest, some=[net]) as largest:
        grown = function(k, net(k) | (k == new))
        with proof.assuming(forall(j, ~(net(j) & close(new, j)))):
            more = proof.pointwise(count(k, grown(k)) == count(k, net(k)) + count(k, k == new), k)
            packed = proof.use(bounded, members=grown)
            absurd = proof.have(
                False,
                only=[more, packed, largest, sums.one_term(function(k, indicator(k == new)), new)],
            )
        near = proof.for_all(new, proof.have(exists(j, net(j) & close(new, j)), only=[absurd]))
        found = proof.exhibit(members, is_largest_packing(close, members), net, [near])
    proof.conclude(only=[some, found])


@prove(union_over_a_net, using=[largest_packing_is_a_net])
def test_union_over_a_net(proof):
    with proof.assuming(is_largest_packing(close, net), some=[net]) as largest:
        kept = function(j, indicator(net(j)) * envelope(j, z))
        above = proof.use(sums.above_each_term(kept))
        each = proof.for_all(k, proof.have(value(k, z) <= Sum(j, kept(j)), [above]))
        top = proof.have(Max(k, value(k, z)) <= Sum(j, kept(j)), only=[each])
        means = Sum(j, indicator(net(j)) * expectation(mu, envelope(j)))
        facts = [proof.pointwise(E({z: mu}, Max(k, value(k, z))) <= means, {z: mu}, only=[top])]
        facts.append(proof.pointwise(means <= c * count(j, net(j)), j))
        shown = proof.have(proof.goal, only=[*facts, largest])
    proof.conclude(only=[shown, proof.use(largest_packing_is_a_net)])


@prove(few_in_each_window)
def test_few_in_each_window(proof):
    """The member whose rank is furthest ahead of its weight has no member a whole window below."""
    rank = function(k, count(j, net(j) & (weight(j) <= weight(k))))
    lead = function(k, width * rank(k) - most * weight(k))
    inside, earlier = (
        count(j, net(j) & in_window(weight, k, j, width)),
        function(j, net(j) & (weight(j) < weight(k) - width)),
    )
    few = proof.have((inside <= most) & (inside >= 0))
    with proof.assuming(forall(j, ~earlier(j))):
        first = proof.have(lead(k) <= most * width, [proof.pointwise(rank(k) <= inside, j), few])
    with proof.assuming(
        earlier(new) & forall(j, implies(earlier(j), weight(j) <= weight(new))), some=[new]
    ):
        split = proof.pointwise(rank(k) <= inside + rank(new), j)
        falls = proof.have(
            (most <= 0) | (lead(k) < lead(new)), [split, few], name="step back by one window"
        )
        falls = proof.have((most <= 0) | exists(j, lead(k) < lead(j)), only=[falls])
    each = proof.have(
        (most <= 0) | (lead(k) <= most * width) | exists(j, lead(k) < lead(j)),
        only=[first, falls, extremes.attained_on_a_subset(earlier, weight)],
    )
    everywhere = function(k, True)
    (worst, is_worst), (top, is_top) = (
        proof.obtain(
            k, forall(j, value(j) <= value(k)), [extremes.attained_on_a_subset(everywhere, value)]
        )
        for value in (lead, weight)
    )
    bounded = proof.have(
        (most <= 0) | (lead(top) <= most * width), only=[proof.instance(each, k=worst), is_worst]
    )
    whole = proof.pointwise(count(j, net(j)) <= rank(top), j, only=[is_top])
    with proof.assuming(most <= 0) as none:
        own = proof.instance(
            proof.use(
                sums.above_each_term(
                    function(j, indicator(net(j) & in_window(weight, k, j, width)))
                )
            ),
            k,
        )
        empty = proof.pointwise(count(k, net(k)) <= 0, k, [own, few, none])
    proof.conclude([whole, bounded, empty, few])
