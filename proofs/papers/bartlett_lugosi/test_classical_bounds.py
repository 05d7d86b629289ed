"""The three earlier inequalities that the paper quotes, from the ghost sample of the library."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Sum,
    all_of,
    any_of,
    choose,
    count,
    empirical,
    exists,
    exp,
    expectation,
    forall,
    function,
    iid,
    implies,
    indicator,
    is_distribution,
    mean,
    reals,
    variable,
    variables,
)
from verified_rates.proofs.complexity.ghosts import gaps, weights
from verified_rates.tactics.lemmas import (
    extremes,
    samples,
    sums,
)
from verified_rates.theory.combinatorics.counting import injection_bounds_count
from verified_rates.theory.combinatorics.nets import (
    is_largest_packing,
    largest_packing_is_a_net,
    net,
    packing_number,
    union_over_a_net,
)
from verified_rates.theory.complexity.ghost_samples import (
    both,
    ghost_sample,
    look_alike,
    moments_of_the_gaps,
    new_S,
    new_T,
    patterns,
    self_normalised,
    stands_out,
    table,
)
from verified_rates.theory.complexity.rademacher import signs_are_subgaussian
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.papers.bartlett_lugosi.covers import (
    fewest_groups_are_attained,
    group_count,
)
from verified_rates.theory.papers.bartlett_lugosi.inequalities import (
    pollard_haussler_bound,
    ratio_bound_of_1974,
    relative_gap,
    uniform_bound_of_1971,
)
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    P,
    Pn,
    T,
    absolute_gap,
    alpha,
    chance_of,
    epsilon,
    f,
    fewest_groups,
    g,
    h,
    is_grouping,
    l1_covering_number,
    leader,
    leaders,
    nu,
    ratio_exceeds,
)
from verified_rates.theory.probability import I, S, Z, i, mu, n, z

a, u, v = reals("a u v")
y, signs = variable("y", Z), {sigma: fair}
total_gap = Sum(i, absolute_gap(S(i)) + absolute_gap(T(i)))
GROUPS = [fewest_groups_are_attained, largest_packing_is_a_net, injection_bounds_count]


def close_within(radius):
    return function([f, g], (mean(S, absolute_gap) + mean(T, absolute_gap)) / 2 < 2 * radius)


def about_closeness(proof, radius):
    """It is a bound on the total gap, and is reflexive and symmetric."""
    close = close_within(radius)
    split = proof.pointwise(
        total_gap == Sum(i, absolute_gap(S(i))) + Sum(i, absolute_gap(T(i))), i, only=[]
    )
    totals = [samples.total(sample, absolute_gap) for sample in (S, T)]
    means = proof.have(
        total_gap == n * (mean(S, absolute_gap) + mean(T, absolute_gap)), only=[split, *totals]
    )
    as_total = proof.have(close(f, g) == (total_gap < 4 * n * radius), only=[means])
    at = function([f, g], total_gap)
    itself = proof.have(
        close(f, f), [proof.instance(as_total, g=f), proof.pointwise(at(f, f) == 0, i, only=[])]
    )
    facts = [
        as_total,
        proof.instance(as_total, f=g, g=f),
        proof.pointwise(at(f, g) == at(g, f), i, only=[]),
    ]
    return as_total, [
        proof.for_all(f, itself),
        proof.for_all([f, g], proof.have(implies(close(f, g), close(g, f)), only=facts)),
    ]


def by_groups(proof, packed, radius, is_closeness, most, parts):
    """A packing for `packed` has at most `most` members in each of the fewest groups.

    `parts(known)` splits it into sets with distinct leaders, and gives the facts that show so.
    """
    close, number = close_within(radius), l1_covering_number(F, S, T, radius)
    bounded = (packing_number(packed) <= most * number) & (number >= 1)
    with (
        proof.assuming(
            is_grouping(close, leader) & (group_count == fewest_groups(close)), some=[leader]
        ) as grouped,
        proof.assuming(is_largest_packing(packed, net), some=[net]) as largest,
    ):
        sets, facts = parts([grouped, largest])
        each = [
            proof.use(
                injection_bounds_count, only=[fact], A=members, targets=leaders(leader), u=leader
            )
            for members, fact in zip(sets, facts, strict=True)
        ]
        each.append(
            proof.pointwise(
                count(f, net(f)) <= sum(count(f, members(f)) for members in sets), f, only=[]
            )
        )
        one = proof.instance(
            proof.use(sums.above_each_term(function(h, indicator(leaders(leader)(h)))), only=[]),
            leader(f),
        )
        shown = proof.have(bounded, only=[*each, one, grouped, largest, proof.unfold(number)])
    some = (
        proof.use(fewest_groups_are_attained, only=is_closeness, close=close),
        proof.use(largest_packing_is_a_net, only=is_closeness, close=packed),
    )
    return proof.have(bounded, only=[shown, *some])


def distinct_leaders(members):
    return forall([f, g], implies(members(f) & members(g) & (leader(f) == leader(g)), f == g))


def patterns_by_groups(proof, values):
    """Two patterns of a group differ at one point, so no third is as close to both."""
    radius = 1 / (2 * n)
    as_total, is_closeness = about_closeness(proof, radius)
    alike, binary = function(table, look_alike)(values), proof.have(uniform_bound_of_1971.given[1])
    hits = function(y, Sum(i, indicator(S(i) == y) + indicator(T(i) == y)))
    seen = function(y, exists(i, (S(i) == y) | (T(i) == y)))
    above = proof.use(
        sums.above_each_term(function(i, indicator(S(i) == y) + indicator(T(i) == y))), only=[]
    )
    drawn = proof.have(implies(seen(y), hits(y) >= 1), only=[above])
    differ = function([f, g, z], seen(z) & (F(f, z) != F(g, z)))
    with proof.assuming(differ(f, g, y) & differ(f, g, z) & (y != z)) as twice:
        far = proof.pointwise(hits(y) + hits(z) <= total_gap, i, only=[twice, binary])
        apart = proof.have(
            ~close_within(radius)(f, g),
            only=[twice, far, drawn, proof.instance(drawn, y=z), as_total],
        )
    somewhere = proof.have(alike(f, g) | exists(z, differ(f, g, z)), only=[])

    def parts(known):
        third = choose(h, net(h) & (leader(h) == leader(f)))
        near, unlike = (
            proof.have(each, only=known)
            for each in (
                implies(leader(f) == leader(g), close_within(radius)(f, g)),
                implies(net(f) & net(g) & (f != g), ~alike(f, g)),
            )
        )
        mates = function([f, g], net(f) & net(g) & (f != g) & (leader(f) == leader(g)))
        once = proof.have(
            implies(mates(f, g) & differ(f, g, y) & differ(f, g, z), y == z), only=[near, apart]
        )
        some = proof.have(
            implies(mates(f, g), exists(z, differ(f, g, z))), only=[unlike, somewhere]
        )
        first, second, last = variables("first second last", Z)
        pairs = (f, g), (f, h), (g, h)
        with proof.assuming(all_of(*(mates(*two) for two in pairs))) as triple:
            with proof.assuming(
                all_of(
                    *(
                        differ(*two, at)
                        for two, at in zip(pairs, (first, second, last), strict=True)
                    )
                ),
                some=[first, second, last],
            ) as points:
                facts = [
                    proof.instance(once, f=one, g=two, y=own, z=at)
                    for (one, two), own in zip(pairs, (first, second, last), strict=True)
                    for at in (first, second, last)
                ]
                values = [
                    proof.instance(binary, one, at)
                    for one in (f, g, h)
                    for at in (first, second, last)
                ]
                absurd = proof.have(False, only=[triple, points, *values, *facts])
            absurd = proof.have(
                False,
                only=[triple, absurd, *(proof.instance(some, f=one, g=two) for one, two in pairs)],
            )
        chosen = function(f, third)
        with proof.assuming(net(f)):
            _, is_mate = proof.obtain(h, net(h) & (leader(h) == leader(f)))
        with proof.assuming(leader(f) == leader(g)):
            same = proof.alike(chosen(f), chosen(g))
        sets = [function(f, net(f) & (f == chosen(f))), function(f, net(f) & (f != chosen(f)))]
        facts = [same, is_mate, proof.instance(absurd, h=chosen(f))]
        return sets, [
            proof.for_all(
                [f, g],
                proof.have(
                    implies(members(f) & members(g) & (leader(f) == leader(g)), f == g), only=facts
                ),
            )
            for members in sets
        ]

    closeness = [*is_closeness, proof.have(forall(f, alike(f, f)), only=[])]
    return by_groups(proof, alike, radius, closeness, 2, parts)


def binary_tail(proof, values, event, level, known):
    """Pr(some function has the event) ≤ 2·E N₁·exp(−level), if it then stands out at that level."""
    counted, number = patterns_by_groups(proof, values), l1_covering_number(F, S, T, 1 / (2 * n))
    means = [
        proof.pointwise(each, both, [proof.have(is_distribution(mu))], only=[counted])
        for each in (E(both, patterns(values, S, T)) <= 2 * E(both, number), 1 <= E(both, number))
    ]
    bound = 2 * E(both, number) * exp(-level)
    with proof.assuming(level >= 1):
        rare = proof.use(self_normalised, table=values, a=level)
        stands = proof.for_all(
            f, proof.have(implies(event, stands_out(mu, S, values(f), level)), only=known)
        )
        inside = proof.pointwise(
            chance_of(event) <= chance_of(stands_out(mu, S, values(f), level)),
            {S: mu},
            only=[stands],
        )
        shown = proof.have(chance_of(event) <= bound, only=[rare, inside, *means])
    trivial = proof.have(
        implies(level < 1, 2 * bound >= 1),
        only=[means[1], proof.have(implies(level < 1, exp(-level) >= exp(-1)), only=[])],
    )
    return shown, trivial


def binary_moments(proof, values, share, seen_share):
    """The first two moments of `values`, under both laws, are these shares in [0, 1]."""
    facts = []
    for law, value in (mu, share), (empirical(S), seen_share):
        relations = [
            expectation(law, values) == value,
            E({z: law}, values(z) ** 2) == value,
            0 <= value,
            value <= 1,
        ]
        facts += [proof.pointwise(each, {z: law}) for each in relations]
    return facts


@prove(ratio_bound_of_1974, using=[self_normalised, *GROUPS])
def test_ratio_bound_of_1974(proof):
    known = [*binary_moments(proof, F(f), P, Pn), proof.have(epsilon > 0)]
    event = ratio_exceeds(P - Pn, P, epsilon)
    known.append(
        proof.have(implies(event, (P > Pn) & ((P - Pn) ** 2 >= epsilon**2 * P)), only=[known[-1]])
    )
    proof.conclude(binary_tail(proof, F, event, n * epsilon**2 / 4, known))


@prove(uniform_bound_of_1971, using=[self_normalised, *GROUPS])
def test_uniform_bound_of_1971(proof):
    opposite, positive = function([f, z], 1 - F(f, z)), proof.have(epsilon > 0)
    sides, facts = [P - Pn > epsilon, Pn - P > epsilon], []
    for values, side, shares in (F, sides[0], (P, Pn)), (opposite, sides[1], (1 - P, 1 - Pn)):
        known = [*binary_moments(proof, values(f), *shares), positive]
        known.append(proof.have(implies(side, (P - Pn) ** 2 >= epsilon**2), only=[positive]))
        facts += binary_tail(proof, values, side, n * epsilon**2 / 8, known)
    either = proof.union_bound(
        {S: mu}, exists(f, abs(P - Pn) > epsilon), [exists(f, side) for side in sides]
    )
    proof.conclude([either, *facts])


def one_side(proof, sign, close, as_total, is_closeness):
    """Each gap is charged α/2 of its two values, which pays for its random sign."""
    event, level = sign * (P - Pn) > alpha * (P + Pn + nu), n * alpha**2 * nu
    ranges = proof.have((alpha > 0) & (alpha < 1) & (nu > 0))
    charged = function(
        [f, S, T], Sum(i, sign * (F(f, T(i)) - F(f, S(i))) - alpha / 2 * (F(f, T(i)) + F(f, S(i))))
    )
    weight = function([S, T, f], exp(alpha * charged(f, S, T) - level))
    largest = function([S, T], Max(f, weight(S, T, f)))
    with proof.assuming(event, some=[f]) as bad:
        split = proof.pointwise(
            charged(f, S, T) == (sign - alpha / 2) * gaps(F(f)) - alpha * Sum(i, F(f, S(i))),
            i,
            only=[],
        )
        top = proof.instance(extremes.maximum_is_an_upper_bound(weight(S, T)), f)
        linear = (
            1
            - level
            - alpha**2 * Sum(i, F(f, S(i)))
            + alpha * (sign - alpha / 2) * E({T: mu}, gaps(F(f)))
        )
        facts = [
            proof.pointwise(linear <= E({T: mu}, largest(S, T)), {T: mu}, only=[split, top]),
            samples.total(S, F(f)),
        ]
        signed = [
            proof.pointwise(0 <= expectation(law, F(f)), {z: law}) for law in (mu, empirical(S))
        ]
        gains = proof.have(
            n * alpha * (sign * (P - Pn) - alpha / 2 * (P + Pn)) >= level,
            only=[bad, ranges, *signed],
        )
        large = proof.have(
            E({T: mu}, largest(S, T)) >= 1,
            only=[*facts, gains, proof.use(moments_of_the_gaps, f=F(f))],
        )
    own = weights(F(g))
    norm, signed = Sum(i, own(i) ** 2), signed_sum(sigma, own)
    moment = exp(sign * alpha * signed - (sign * alpha) ** 2 * norm / 2)
    envelope = function([g, sigma], exp(-level / 4) * moment)
    with proof.assuming(close(f, g)) as near:
        values = proof.have(
            all_of(*((F(k, x(i)) >= 0) & (F(k, x(i)) <= 1) for k in (f, g) for x in (S, T)))
        )
        moved = proof.pointwise(
            charged(f, new_S, new_T) <= charged(g, new_S, new_T) + (1 + alpha / 2) * total_gap,
            i,
            only=[ranges],
        )
        paid = proof.pointwise(
            charged(g, new_S, new_T) <= sign * signed - alpha / 2 * norm, i, only=[values, ranges]
        )
        small = proof.have(
            (1 + alpha / 2) * total_gap <= 3 * n * alpha * nu / 4, only=[near, as_total, ranges]
        )
        exponents = proof.have(
            alpha * charged(f, new_S, new_T) - level
            <= -level / 4 + (sign * alpha * signed - (sign * alpha) ** 2 * norm / 2),
            only=[moved, paid, small, ranges],
        )
        below = proof.have(weight(new_S, new_T, f) <= envelope(g, sigma), only=[exponents])
    scaled = proof.pointwise(
        E(signs, envelope(g, sigma)) == exp(-level / 4) * E(signs, moment), signs, only=[]
    )
    each = proof.have(
        E(signs, envelope(g, sigma)) <= exp(-level / 4),
        only=[scaled, proof.use(signs_are_subgaussian, t=sign * alpha, weight=own)],
    )
    facts = [
        proof.for_all([f, g, sigma], below),
        proof.for_all(g, each),
        *is_closeness,
    ]
    united = proof.use(
        union_over_a_net,
        only=facts,
        mu=iid(fair, I),
        close=close,
        value=function([f, sigma], weight(new_S, new_T, f)),
        envelope=envelope,
        c=exp(-level / 4),
    )
    facts = [proof.for_all(S, large), proof.for_all([S, T], united)]
    return event, proof.use(
        ghost_sample,
        facts,
        statistic=largest,
        is_bad=function(S, exists(f, event)),
        bound=function([S, T], exp(-level / 4) * packing_number(close)),
    )


@prove(
    pollard_haussler_bound,
    using=[ghost_sample, moments_of_the_gaps, union_over_a_net, signs_are_subgaussian, *GROUPS],
)
def test_pollard_haussler_bound(proof):
    radius, decay = alpha * nu / 8, exp(-(n * alpha**2 * nu) / 4)
    close, number = close_within(radius), l1_covering_number(F, S, T, radius)
    as_total, is_closeness = about_closeness(proof, radius)
    counted = by_groups(
        proof,
        close,
        radius,
        is_closeness,
        1,
        lambda known: ([net], [proof.have(distinct_leaders(net), only=known)]),
    )
    sides, tails = zip(
        *(one_side(proof, sign, close, as_total, is_closeness) for sign in (1, -1)), strict=True
    )
    signed = [proof.pointwise(0 <= expectation(law, F(f)), {z: law}) for law in (mu, empirical(S))]
    split = proof.have(implies(relative_gap > alpha, any_of(*sides)), signed)
    either = proof.union_bound(
        {S: mu},
        exists(f, relative_gap > alpha),
        [exists(f, side) for side in sides],
        [proof.for_all(f, split)],
    )
    means = [
        proof.pointwise(each, both, [proof.have(is_distribution(mu))], only=[counted])
        for each in (
            E(both, decay * packing_number(close)) <= decay * E(both, number),
            1 <= E(both, number),
        )
    ]
    proof.conclude(only=[either, *tails, *means, proof.have(decay <= exp(-n * nu * alpha**2 / 8))])
