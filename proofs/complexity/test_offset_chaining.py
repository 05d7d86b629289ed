"""One link of the chain passes from the tilt t to 4t, on a net of radius² d/(16t²)."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Sum,
    count,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    reals,
    size,
    variable,
    variables,
)
from verified_rates.tactics.lemmas import (
    analysis,
    extremes,
    sums,
)
from verified_rates.theory.combinatorics.nets import (
    is_largest_packing,
    j,
    largest_packing_is_a_net,
    net,
)
from verified_rates.theory.complexity.offset_chaining import (
    R,
    d,
    entropy,
    has_dimension,
    largest_offset,
    offset_chaining,
    offset_is_largest,
    squared_distance,
)
from verified_rates.theory.complexity.rademacher import signs_are_subgaussian, vectors
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.probability import H, i, k, t
from verified_rates.theory.setting import floored_log

a, b, s, u, v, level = reals("a b s u v level")
one, two, new = variables("one two new", H)
signs, done = {sigma: fair}, variable("done", net.sort)
apart = function([k, j], squared_distance(vectors, k, j))
difference = function([k, j, i], vectors(k, i) - vectors(j, i))
signed = function([k, j], signed_sum(sigma, difference(k, j)))
offset = function([s, k, j], s * signed(k, j) - 2 * s**2 * apart(k, j))
weight = function([s, k, j], exp(s * signed(k, j) - s**2 * apart(k, j) / 2))
members = count(k, net(k))
over_the_net = Sum(k, indicator(net(k)) * Sum(j, indicator(net(j)) * weight(2 * s, k, j)))


def moment(tilt):
    return E(signs, exp(largest_offset(vectors, tilt, sigma)))


@prove(offset_is_largest)
def test_offset_is_largest(proof):
    inner = proof.instance(extremes.maximum_is_an_upper_bound(offset(t, k)), j)
    outer = proof.instance(
        extremes.maximum_is_an_upper_bound(function(k, Max(j, offset(t, k, j)))), k
    )
    proof.conclude(only=[inner, outer, proof.unfold(largest_offset(vectors, t, sigma))])


def at_the_largest(proof, fact, statement):
    """`fact` shows the statement from any pair k, j that has the largest offset."""
    largest = largest_offset(vectors, s, sigma)
    row = function(k, Max(j, offset(s, k, j)))
    first, at_first = proof.obtain(k, Max(k, row(k)) == row(k), [proof.unfold(Max(k, row(k)))])
    second, at_second = proof.obtain(
        j, row(first) == offset(s, first, j), [proof.unfold(row(first))]
    )
    attained = proof.have(
        largest == offset(s, first, second), only=[at_first, at_second, proof.unfold(largest)]
    )
    return proof.have(statement, only=[attained, proof.instance(fact, k=first, j=second)])


def sum_over_the_net(proof):
    """It holds the weight of each pair of the net, and has a mean of at most N²."""
    row = function(k, Sum(j, indicator(net(j)) * weight(2 * s, k, j)))
    inner = proof.instance(
        proof.use(
            sums.above_each_term(function(j, indicator(net(j)) * weight(2 * s, one, j))), only=[]
        ),
        two,
    )
    outer = proof.instance(
        proof.use(
            sums.above_each_term(function(k, indicator(net(k)) * row(k))),
            only=[proof.for_all(k, proof.have(row(k) >= 0, only=[]))],
        ),
        one,
    )
    holds = proof.have(
        implies(net(one) & net(two), weight(2 * s, one, two) <= over_the_net), only=[inner, outer]
    )
    each = proof.use(signs_are_subgaussian, t=2 * s, weight=difference(k, j))
    means = Sum(j, indicator(net(j)) * E(signs, weight(2 * s, k, j)))
    rows = proof.pointwise(means <= members, j, only=[each])
    summed = proof.pointwise(Sum(k, indicator(net(k)) * means) <= members * members, k, only=[rows])
    linear = proof.pointwise(
        E(signs, over_the_net) == Sum(k, indicator(net(k)) * means),
        signs,
        only=[],
    )
    return holds, proof.have(E(signs, over_the_net) <= members * members, only=[summed, linear])


def crude_bound(proof, holds, small):
    """With every vector in the net, the moment is at most M²."""
    largest, everything = largest_offset(vectors, s, sigma), function(k, True)
    own = proof.use(holds, only=[], net=everything, one=k, two=j, s=s / 2)
    total = function([net, s], over_the_net)(everything, s / 2)
    halved = proof.have(
        offset(s, k, j) <= 2 * (s / 2) * signed(k, j) - (2 * (s / 2)) ** 2 * apart(k, j) / 2,
        only=[],
    )
    each = proof.have(
        implies(largest == offset(s, k, j), exp(largest) <= total), only=[own, halved]
    )
    averaged = proof.pointwise(
        moment(s) <= E(signs, total),
        signs,
        only=[at_the_largest(proof, each, exp(largest) <= total)],
    )
    counted = proof.pointwise(count(k, True) == size(H), k, only=[])
    return proof.have(
        moment(s) <= size(H) ** 2,
        only=[averaged, proof.instance(small, net=everything, s=s / 2), counted],
    )


def net_is_small(proof, largest, radius):
    logarithm = floored_log(16 * R * s**2 / d)
    ranges = proof.have((s > 0) & (d >= 1) & (R > 0))
    unfolded = proof.have(has_dimension(vectors, d, R)), proof.unfold(has_dimension(vectors, d, R))
    near = exists([k, j], net(k) & net(j) & (k != j) & (apart(k, j) <= R * exp(-log(members) / d)))
    some = proof.have(implies(members >= 2, near), only=unfolded)
    wide = proof.have(
        implies(members >= 2, radius <= R * exp(-log(members) / d)), only=[some, largest]
    )
    with proof.assuming((u > 0) & (u <= R * exp(-v / d)) & (a * u == R)) as known:
        grown = proof.have(
            exp(v / d) <= a, only=[known, ranges, analysis.exp_product(v / d, -v / d, 0)]
        )
        solved = proof.have(v <= d * log(a), only=[grown, ranges])
    solved = proof.instance(solved, u=radius, v=log(members), a=16 * R * s**2 / d)
    logs = proof.have(
        implies(members >= 2, log(members) <= d * logarithm), only=[solved, wide, ranges]
    )
    return proof.have(
        members <= exp(d * logarithm),
        only=[logs, proof.have(d * logarithm >= 1, only=[ranges])],
        name="the net is small",
    )


def one_link(proof, holds, small):
    """Z(t)² ≤ exp(3d)·N²·Z(4t), where the net has N members."""
    radius, logarithm = d / (16 * s**2), floored_log(16 * R * s**2 / d)
    close = function([k, j], apart(k, j) < radius)
    own, finer = (largest_offset(vectors, tilt, sigma) for tilt in (s, 4 * s))
    bound = exp(3 * d / 2 + d * logarithm + level / 2)
    shares = exp(-2 * d * logarithm), exp(-level)
    ranges = proof.have((s > 0) & (d >= 1))
    scale = proof.have((radius > 0) & (16 * s**2 * radius == d), only=[ranges])
    metric = [
        proof.pointwise(apart(k, k) == 0, i, only=[]),
        proof.pointwise(apart(k, j) == apart(j, k), i, only=[]),
    ]
    is_closeness = [scale, proof.for_all(k, metric[0]), proof.for_all([k, j], metric[1])]
    mixture = bound / 2 * shares[0] * over_the_net + bound / 2 * shares[1] * exp(finer)
    with proof.assuming(is_largest_packing(close, net), some=[net]) as largest:
        with proof.assuming(
            net(one) & close(k, one) & net(two) & close(j, two), some=[one, two]
        ) as near:
            facts = [
                near,
                scale,
                proof.instance(metric[1], k=two),
                proof.pointwise(
                    signed(k, j) == signed(k, one) + signed(one, two) + signed(two, j), i, only=[]
                ),
            ]
            facts += [
                proof.pointwise(
                    apart(one, two) <= 2 * apart(k, j) + 4 * apart(k, one) + 4 * apart(j, two),
                    i,
                    only=[],
                )
            ]
            facts += [
                proof.use(offset_is_largest, t=4 * s, k=first, j=second)
                for first, second in ((k, one), (two, j))
            ]
            coarse = 2 * s * signed(one, two) - (2 * s) ** 2 * apart(one, two) / 2
            split = proof.have(
                2 * offset(s, k, j) <= coarse + finer + 3 * d, only=facts, name="split at the net"
            )
            with proof.assuming(2 * a <= u + v + 3 * d) as below:
                middle = (u + v - 2 * b - level) / 2
                convex = proof.have(
                    2 * exp(middle) <= exp(u - 2 * b) + exp(v - level),
                    only=[
                        analysis.exp_tangent(u - 2 * b, middle),
                        analysis.exp_tangent(v - level, middle),
                    ],
                )
                top = 3 * d / 2 + b + level / 2
                laws = [
                    analysis.exp_product(top, middle, a),
                    analysis.exp_product(-2 * b, u, u - 2 * b),
                    analysis.exp_product(-level, v, v - level),
                ]
                mixed = proof.have(
                    exp(a)
                    <= exp(top) / 2 * exp(-2 * b) * exp(u) + exp(top) / 2 * exp(-level) * exp(v),
                    only=[below, convex, *laws],
                )
            mixed = proof.instance(mixed, a=own, u=coarse, v=finer, b=d * logarithm)
            each = proof.have(
                implies(own == offset(s, k, j), exp(own) <= mixture),
                only=[mixed, split, proof.use(holds, only=[near])],
            )
        each = proof.have(
            implies(own == offset(s, k, j), exp(own) <= mixture), only=[each, largest]
        )
        means = bound / 2 * shares[0] * E(signs, over_the_net) + bound / 2 * shares[1] * moment(
            4 * s
        )
        averaged = proof.pointwise(
            moment(s) <= means,
            signs,
            only=[at_the_largest(proof, each, exp(own) <= mixture)],
        )
        squared = proof.have(
            implies((a >= 0) & (a <= exp(b)) & (u <= a * a), exp(-2 * b) * u <= 1),
            only=[analysis.exp_product(b, b, 2 * b), analysis.exp_product(2 * b, -2 * b, 0)],
        )
        first = proof.use(
            squared,
            only=[net_is_small(proof, largest, radius), small],
            a=members,
            b=d * logarithm,
            u=E(signs, over_the_net),
        )
        second = proof.have(
            implies(moment(4 * s) <= exp(level), shares[1] * moment(4 * s) <= 1),
            only=[analysis.exp_product(level, -level, 0)],
        )
        link = implies(moment(4 * s) <= exp(level), moment(s) <= bound)
        shown = proof.have(link, only=[averaged, first, second])
    return proof.have(
        link,
        only=[shown, proof.use(largest_packing_is_a_net, only=is_closeness, close=close)],
        name="one link",
    )


@prove(offset_chaining, using=[offset_is_largest, largest_packing_is_a_net, signs_are_subgaussian])
def test_offset_chaining(proof):
    """Each link gains 1/5 on the crude bound, so that M links remove it."""
    on_the_net, spare = sum_over_the_net(proof), count(k, ~done(k)) / 5
    statement = forall(s, implies(s > 0, moment(s) <= exp(entropy(d, R, s) + spare)))
    at = function(done, spare)
    nothing, everything, grown = (
        function(k, False),
        function(k, True),
        function(k, done(k) | (k == new)),
    )
    with proof.assuming(s > 0):
        quadratic = proof.have(
            implies(a >= 0, a**2 <= exp(11 + a / 5)),
            only=[
                analysis.exp_product(5 + a / 10, 5 + a / 10, 10 + a / 5),
                analysis.exp_product(5, a / 10, 5 + a / 10),
            ],
        )
        wide = proof.have(
            11 + size(H) / 5 <= entropy(d, R, s) + at(nothing),
            [proof.pointwise(count(k, ~nothing(k)) == size(H), k, only=[])],
        )
        base = proof.have(
            moment(s) <= exp(entropy(d, R, s) + at(nothing)),
            only=[crude_bound(proof, *on_the_net), proof.instance(quadratic, a=size(H)), wide],
        )
    with proof.assuming(~done(new)) as fresh, proof.assuming(statement) as known:
        fewer = proof.pointwise(
            count(k, ~done(k)) == count(k, ~grown(k)) + count(k, k == new), k, only=[fresh]
        )
        with proof.assuming(s > 0):
            ratio, finer = 16 * R * s**2 / d, 16 * R * (4 * s) ** 2 / d
            scaled = proof.have((ratio > 0) & (finer == 16 * ratio))
            logs = proof.have(
                implies(
                    (a > 0) & (b == 16 * a), floored_log(b) <= floored_log(a) + Fraction(14, 5)
                ),
                only=[analysis.log_of_product(16, a)],
            )
            facts = [
                fewer,
                sums.one_term(function(k, indicator(k == new)), new),
                proof.use(logs, only=[scaled], a=ratio, b=finer),
                proof.have(d >= 1),
            ]
            gains = proof.have(
                3 * d / 2 + d * floored_log(ratio) + (entropy(d, R, 4 * s) + spare) / 2
                <= entropy(d, R, s) + at(grown),
                only=facts,
            )
            link = proof.use(
                one_link(proof, *on_the_net),
                only=[proof.use(proof.instance(known, 4 * s))],
                level=entropy(d, R, 4 * s) + spare,
            )
            step = proof.have(moment(s) <= exp(entropy(d, R, s) + at(grown)), only=[link, gains])
        step = proof.for_all(s, step)
    every = proof.induction(done, new, statement, [proof.for_all(s, base), step])
    proof.conclude(
        only=[
            proof.use(proof.instance(every, everything, t)),
            proof.pointwise(count(k, ~everything(k)) == 0, k, only=[]),
        ]
    )
