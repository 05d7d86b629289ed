"""The ghost sample, and the self-normalised bound that it gives."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Pair,
    Pr,
    Sum,
    any_of,
    count,
    empirical,
    exists,
    exp,
    expectation,
    function,
    iid,
    implies,
    is_distribution,
    mean,
    pair,
    reals,
    sqrt,
    variable,
)
from verified_rates.proofs.complexity.ghosts import (
    exchanging_signs_the_gaps,
    gaps,
    squares,
    weights,
)
from verified_rates.tactics.lemmas import (
    analysis,
    expectations,
    extremes,
    moments,
    samples,
    sums,
)
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.combinatorics.counting import (
    cardinality,
    image_is_no_larger,
    injection_bounds_count,
    labels,
)
from verified_rates.theory.combinatorics.nets import (
    is_largest_packing,
    j,
    largest_packing_is_a_net,
    net,
    union_over_a_net,
)
from verified_rates.theory.combinatorics.shattering import growth, traces
from verified_rates.theory.complexity import ghost_samples as claims
from verified_rates.theory.complexity.ghost_samples import (
    T,
    both,
    bound,
    is_bad,
    look_alike,
    new_S,
    new_T,
    patterns,
    place,
    shortfall,
    spread,
    stands_out,
    statistic,
    stays_close,
    swapped,
    table,
)
from verified_rates.theory.complexity.rademacher import signs_are_subgaussian
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.probability import I, S, Z, a, f, i, k, mu, n, t, z
from verified_rates.theory.setting import F, x

couple, y = variable("couple", Pair(S.sort, S.sort)), variable("y", Z)
chance, signs = iid(mu, I), {sigma: fair}
m, r, u, v, G, V = reals("m r u v G V")


def on_pairs(value):
    return function(couple, function([S, T], value)(couple.first, couple.second))


def as_a_sum(proof, value):
    outer, inner = E(both, value), E({T: mu}, value)
    weighted = chance(S) * (chance(T) * value)
    scaled = sums.scaled(chance(S), function(T, chance(T) * value))
    row = proof.same_function(
        S, chance(S) * inner, Sum(T, weighted), only=[proof.unfold(inner), scaled]
    )
    facts = [proof.unfold(outer), row, sums.over_pairs(on_pairs(weighted))]
    return proof.have(outer == Sum(couple, on_pairs(weighted)(couple)), only=facts)


@prove(claims.exchanging_keeps_the_law)
def test_exchanging_keeps_the_law(proof):
    exchange, ends = on_pairs(pair(new_S, new_T)), {"S": couple.first, "T": couple.second}
    back = proof.same_function(i, swapped(sigma, new_S, new_T)(i), S(i), only=[])
    sides = [proof.instance(back, **ends), proof.instance(back, S=couple.second, T=couple.first)]
    inverse = proof.for_all(couple, proof.have(exchange(exchange(couple)) == couple, only=sides))
    facts = [proof.same_function(i, mu(new_S(i)) * mu(new_T(i)), mu(S(i)) * mu(T(i)), only=[])]
    facts += [proof.unfold(chance(sample)) for sample in (S, T, new_S, new_T)]
    facts += [
        law("product_of_products", function(i, mu(one(i))), function(i, mu(two(i))))
        for one, two in ((S, T), (new_S, new_T))
    ]
    likely = proof.have(
        chance(new_S) * chance(new_T) == chance(S) * chance(T),
        only=facts,
        name="the exchanged samples are as likely",
    )
    before, after = (
        on_pairs(chance(S) * (chance(T) * statistic(*two))) for two in ((S, T), (new_S, new_T))
    )
    summands = proof.same_function(
        couple, before(exchange(couple)), after(couple), only=[proof.instance(likely, **ends)]
    )
    reindexed = proof.use(sums.reindexed(exchange, exchange, before), [inverse])
    proof.conclude(
        only=[
            as_a_sum(proof, statistic(S, T)),
            as_a_sum(proof, statistic(new_S, new_T)),
            reindexed,
            summands,
        ]
    )


@prove(claims.ghost_sample, using=[claims.exchanging_keeps_the_law])
def test_ghost_sample(proof):
    after, coins = statistic(new_S, new_T), proof.have(is_distribution(fair))
    some = proof.pointwise(0 <= E({T: mu}, statistic(S, T)), {T: mu})
    markov = proof.pointwise(Pr({S: mu}, is_bad(S)) <= E(both, statistic(S, T)), {S: mu}, [some])
    same = proof.pointwise(
        E(both, statistic(S, T)) == E({**signs, **both}, after),
        signs,
        [proof.use(claims.exchanging_keeps_the_law), coins],
    )
    inner = expectations.swapped(chance, iid(fair, I), function([sigma, T], after))
    past_T = proof.same_function(
        S, E({T: mu, **signs}, after), E({**signs, T: mu}, after), only=[inner]
    )
    past_S = expectations.swapped(chance, iid(fair, I), function([sigma, S], E({T: mu}, after)))
    bounded = proof.pointwise(E({**both, **signs}, after) <= E(both, bound(S, T)), both)
    proof.conclude(only=[markov, same, past_T, past_S, bounded])


def mean_over_the_ghost(proof, gain, at_point, value):
    """E_T Σ gain(S(i), T(i)) = n·value, where `at_point` is its mean against the point y."""
    averaged = proof.pointwise(E({z: mu}, gain(y, z)) == at_point, {z: mu})
    one_draw = proof.use(samples.one_draw(mu, i, gain(S(i))))
    by_draws = Sum(i, E({T: mu}, gain(S(i), T(i))))
    own = function(y, at_point)
    facts = [
        proof.pointwise(E({T: mu}, Sum(i, gain(S(i), T(i)))) == by_draws, {T: mu}, only=[]),
        proof.pointwise(
            by_draws == Sum(i, own(S(i))), i, only=[one_draw, proof.instance(averaged, y=S(i))]
        ),
        proof.pointwise(mean(S, own) == value, {y: empirical(S)}, only=[]),
    ]
    return proof.have(
        E({T: mu}, Sum(i, gain(S(i), T(i)))) == n * value, only=[*facts, samples.total(S, own)]
    )


@prove(claims.moments_of_the_gaps)
def test_moments_of_the_gaps(proof):
    first, second = expectation(mu, f), E({z: mu}, f(z) ** 2)
    linear = mean_over_the_ghost(
        proof, function([y, z], f(z) - f(y)), first - f(y), shortfall(mu, S, f)
    )
    square = mean_over_the_ghost(
        proof,
        function([y, z], (f(z) - f(y)) ** 2),
        second + f(y) ** 2 - 2 * f(y) * first,
        spread(mu, S, f),
    )
    proof.conclude(only=[linear, square])


def weight_of(total, square):
    """exp(r·X − r²) for the self-normalised sum X, where r² = 2a."""
    return exp(r / sqrt(square) * total - 2 * a)


def weight_is_above_each_tilt(proof, level):
    """It is tangent to 1 + X²/2 − a, and X²/2 is the best of the tilts m·G − m²V/2."""
    with proof.assuming(u >= -2) as near:
        half = proof.have(
            (exp(u / 2) >= 1 + u / 2) & (exp(u / 2) * exp(u / 2) == exp(u)),
            only=[analysis.exp_product(u / 2, u / 2, u)],
        )
        parabola = proof.have((1 + u / 2) ** 2 <= exp(u), only=[half, near])
    with proof.assuming(m >= 0) as tilted:
        below = proof.have(
            (1 + m * v - m**2 / 2 - a <= 0)
            | (
                (r * v - 2 * a >= -2) & (1 + m * v - m**2 / 2 - a <= (1 + (r * v - 2 * a) / 2) ** 2)
            ),
            only=[level, tilted],
        )
        unit = proof.have(
            1 + m * v - m**2 / 2 - a <= exp(r * v - 2 * a),
            only=[below, proof.instance(parabola, u=r * v - 2 * a)],
        )
    with proof.assuming((m >= 0) & (V >= 0) & implies(V == 0, G == 0)) as given:
        scaled = proof.use(unit, only=[given], m=m * sqrt(V), v=G / sqrt(V))
        same = proof.have(
            m * sqrt(V) * (G / sqrt(V)) - (m * sqrt(V)) ** 2 / 2 == m * G - m**2 * V / 2,
            only=[given],
        )
        return proof.have(1 + m * G - m**2 * V / 2 - a <= weight_of(G, V), only=[scaled, same])


@prove(
    claims.self_normalised,
    using=[
        claims.ghost_sample,
        claims.moments_of_the_gaps,
        union_over_a_net,
        signs_are_subgaussian,
    ],
)
def test_self_normalised(proof):
    own = table(k)
    weight = weight_of(gaps(own), squares(own))
    largest = function([S, T], Max(k, weight))
    with proof.assuming((r > 0) & (r**2 == 2 * a) & (a >= 1)) as level:
        with proof.assuming(squares(own) == 0) as flat:
            each = proof.instance(
                proof.use(sums.above_each_term(function(i, (own(T(i)) - own(S(i))) ** 2)), only=[]),
                i,
            )
            vanishes = proof.pointwise(gaps(own) == 0, i, only=[flat, each])
        with proof.assuming(stands_out(mu, S, own, a), some=[k]) as bad:
            tilt = 2 * a / (n * shortfall(mu, S, own))
            pays = proof.have(
                (tilt >= 0)
                & (
                    tilt * (n * shortfall(mu, S, own)) - tilt**2 / 2 * (n * spread(mu, S, own)) >= a
                ),
                only=[bad, level],
            )
            above = proof.use(
                weight_is_above_each_tilt(proof, level),
                only=[pays, vanishes],
                m=tilt,
                G=gaps(own),
                V=squares(own),
            )
            top = proof.instance(extremes.maximum_is_an_upper_bound(function(k, weight)), k)
            linear = 1 - a + tilt * E({T: mu}, gaps(own)) - tilt**2 / 2 * E({T: mu}, squares(own))
            averaged = proof.pointwise(
                linear <= E({T: mu}, largest(S, T)), {T: mu}, only=[above, top]
            )
            large = proof.have(
                E({T: mu}, largest(S, T)) >= 1,
                only=[averaged, pays, proof.use(claims.moments_of_the_gaps, f=own)],
            )
        norm, signed = Sum(i, weights(own)(i) ** 2), signed_sum(sigma, weights(own))
        envelope, exchanged = (
            function([k, sigma], weight_of(signed, norm)),
            weight_of(gaps(own, new_S, new_T), squares(own, new_S, new_T)),
        )
        rate = r / sqrt(norm)
        moment = exp(rate * signed - rate**2 * norm / 2)
        unit = proof.use(
            proof.have(implies(V >= 0, (r / sqrt(V)) ** 2 * V <= 2 * a), only=[level]),
            only=[],
            V=norm,
        )
        each = proof.use(
            proof.have(implies(v <= a, exp(u - 2 * a) <= exp(-a) * exp(u - v)), only=[]),
            only=[unit],
            u=rate * signed,
            v=rate**2 * norm / 2,
        )
        small = proof.pointwise(
            E(signs, envelope(k, sigma)) <= exp(-a) * E(signs, moment),
            signs,
            only=[each],
        )
        small = proof.have(
            E(signs, envelope(k, sigma)) <= exp(-a),
            only=[small, proof.use(signs_are_subgaussian, t=rate, weight=weights(own))],
        )
        with proof.assuming(look_alike(k, j)) as alike:
            sums_agree = [
                proof.pointwise(total == function(k, total)(j), i, only=[alike])
                for total in (norm, signed)
            ]
            near = proof.have(
                exchanged <= envelope(j, sigma),
                only=[*sums_agree, *exchanging_signs_the_gaps(proof, own)],
            )
        facts = [proof.for_all([k, j, sigma], near), proof.for_all(k, small)]
        united = proof.use(
            union_over_a_net,
            only=facts,
            mu=iid(fair, I),
            close=look_alike,
            value=function([k, sigma], exchanged),
            envelope=envelope,
            c=exp(-a),
        )
        facts = [proof.for_all(S, large), proof.for_all([S, T], united)]
        rare = proof.use(
            claims.ghost_sample,
            facts,
            statistic=largest,
            is_bad=function(S, exists(k, stands_out(mu, S, own, a))),
            bound=function([S, T], exp(-a) * patterns(table, S, T)),
        )
        scaled = proof.pointwise(
            E(both, exp(-a) * patterns(table, S, T)) == exp(-a) * E(both, patterns(table, S, T)),
            both,
            only=[],
        )
        shown = proof.have(proof.goal, only=[rare, scaled])
    proof.conclude(only=[proof.use(shown, r=sqrt(2 * a))])


@prove(
    claims.self_normalised_for_vc_classes,
    using=[
        claims.self_normalised,
        largest_packing_is_a_net,
        image_is_no_larger,
        injection_bounds_count,
    ],
)
def test_self_normalised_for_vc_classes(proof):
    own, ghost = (function(x, exists(i, place(sample(i)) == x)) for sample in (S, T))
    seen = function(x, own(x) | ghost(x))
    few = [
        proof.use(
            image_is_no_larger,
            only=[],
            A=function(i, True),
            targets=points,
            u=function(i, place(sample(i))),
        )
        for points, sample in ((own, S), (ghost, T))
    ]
    few += [
        proof.pointwise(count(i, True) == n, i, only=[]),
        proof.pointwise(cardinality(seen) <= cardinality(own) + cardinality(ghost), x, only=[]),
    ]
    shown = function(k, function(x, seen(x) & F(k, x)))
    with proof.assuming(shown(k) == shown(j)) as same:
        equal = proof.have(implies(seen(x), F(k, x) == F(j, x)), only=[same])
        each = [proof.instance(equal, x=place(sample(i))) for sample in (S, T)]
        alike = proof.for_all(
            i,
            proof.have(
                (table(k, S(i)) == table(j, S(i))) & (table(k, T(i)) == table(j, T(i))), each
            ),
        )
    traced = function(labels, exists(k, labels == shown(k)))
    with proof.assuming(is_largest_packing(look_alike, net), some=[net]) as largest:
        apart = proof.for_all(
            [k, j],
            proof.have(
                implies(net(k) & net(j) & (shown(k) == shown(j)), k == j), only=[largest, alike]
            ),
        )
        injection = proof.use(injection_bounds_count, only=[apart], A=net, targets=traced, u=shown)
        counted = proof.have(
            patterns(table, S, T) <= traces(F, seen),
            only=[injection, largest, proof.unfold(traces(F, seen))],
        )
    counted = proof.have(
        patterns(table, S, T) <= traces(F, seen),
        only=[counted, proof.use(largest_packing_is_a_net, only=[], close=look_alike)],
    )
    small = proof.have(cardinality(seen) <= 2 * n, only=few)
    grows = proof.have(
        traces(F, seen) <= growth(F, 2 * n), only=[small, proof.unfold(growth(F, 2 * n))]
    )
    averaged = proof.pointwise(
        E(both, patterns(table, S, T)) <= growth(F, 2 * n), both, only=[counted, grows]
    )
    proof.conclude(only=[averaged, proof.use(claims.self_normalised)])


@prove(claims.ratios_stay_close, using=[claims.self_normalised_for_vc_classes])
def test_ratios_stay_close(proof):
    own, opposite, level = table(k), function([k, z], -table(k, z)), n * t / 2
    known = []
    for weighting in mu, empirical(S):
        relations = (
            expectation(weighting, opposite(k)) == -expectation(weighting, own),
            E({z: weighting}, opposite(k, z) ** 2) == E({z: weighting}, own(z) ** 2),
        )
        known += [
            *(proof.pointwise(each, {z: weighting}, only=[]) for each in relations),
            proof.use(moments.square_of_mean(weighting, own)),
        ]
    wide = proof.have(shortfall(mu, S, own) ** 2 <= spread(mu, S, own), only=known)
    sides, strays = (
        [stands_out(mu, S, values(k), level) for values in (table, opposite)],
        ~stays_close(mu, S, own, t),
    )
    positive = proof.have(t > 0)
    either = proof.for_all(
        k, proof.have(implies(strays, any_of(*sides) & (t < 1)), only=[*known, wide, positive])
    )
    union = proof.union_bound(
        {S: mu}, exists(k, strays), [exists(k, side) for side in sides], [either]
    )
    with proof.assuming(t >= 1):
        never = proof.pointwise(Pr({S: mu}, exists(k, strays)) <= 0, {S: mu}, [either])
    tails = [
        proof.use(claims.self_normalised_for_vc_classes, table=values, place=place, F=F, a=level)
        for values in (table, opposite)
    ]
    proof.conclude(only=[union, never, *tails, proof.have(exp(-level) == exp(-n * t / 2), only=[])])
