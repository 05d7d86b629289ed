"""(2) and (7) in d: one bound by chaining, at the tilts √(d/n) and h."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    E,
    Max,
    Pair,
    Pr,
    Sum,
    all_of,
    count,
    empirical,
    exists,
    exp,
    expectation,
    function,
    implies,
    indicator,
    log,
    pair,
    reals,
    sqrt,
    variable,
    where,
)
from verified_rates.proofs.complexity.dimensions import dimension_from_packings
from verified_rates.proofs.complexity.ghosts import gaps, squares
from verified_rates.tactics.lemmas import (
    analysis,
    extremes,
    moments,
    sums,
)
from verified_rates.theory.combinatorics.nets import j
from verified_rates.theory.combinatorics.packings import haussler_as_a_power, net
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.complexity.ghost_samples import (
    ghost_sample,
    moments_of_the_gaps,
    spread,
    swapped,
)
from verified_rates.theory.complexity.offset_chaining import (
    entropy,
    largest_offset,
    offset_chaining,
    offset_is_largest,
    squared_distance,
)
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.noise import is_bayes
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    read_off,
    reading_keeps_the_dimension,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.erm import (
    above_bayes,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import (
    agrees_on_the_support,
    margin_at_most_one,
    margin_bounds_distance,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import erm
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.erm import (
    SCALE,
    drifts_are_small,
    t,
    tilted_drift,
    w,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.ratio_inequalities import (
    V,
    W,
    nu,
)
from verified_rates.theory.setting import (
    F,
    I,
    S,
    bayes,
    best,
    delta,
    distance,
    excess,
    f,
    floored_log,
    g,
    h,
    hamming,
    i,
    k,
    mu,
    n,
    risk,
    x,
    z,
)
from verified_rates.theory.specifications import is_erm

a, b, c, u = reals("a b c u")
slot, bit = variable("slot", Pair(I, Bool)), variable("bit", Bool)
vectors = function([k, i], indicator(F(k, V(i))) - indicator(F(k, W(i))))
difference = function(x, indicator(F(f, x)) - indicator(F(g, x)))


def vectors_have_dimension(proof):
    """Their squared distance is at most twice the number of the 2n points where the sets differ."""
    values = {
        "place": function(slot, where(slot.second, V(slot.first), W(slot.first))),
        "reading": function([slot, bit], bit),
    }
    seen = read_off(F, *values.values())
    differs = function(slot, indicator(seen(k, slot) != seen(j, slot)))
    by_positions = Sum([i, bit], differs(pair(i, bit)))
    facts = [
        sums.over_pairs(differs),
        proof.pointwise(squared_distance(vectors, k, j) <= 2 * by_positions, i, only=[]),
    ]
    counted = proof.have(
        squared_distance(vectors, k, j) <= 2 * hamming(seen(k), seen(j)), only=facts
    )
    slots = proof.have(
        Sum(slot, 1) == 2 * n,
        only=[
            sums.over_pairs(function(slot, 1)),
            proof.pointwise(Sum([i, bit], 1) == 2 * Sum(i, 1), i, only=[]),
        ],
    )
    bounded = proof.for_all(
        [k, j], proof.pointwise(squared_distance(vectors, k, j) <= 4 * Sum(i, 1), i, only=[])
    )

    def packed(radius, spread, some):
        share = radius / (4 * n)
        small = proof.have((radius > 0) & (radius <= 4 * n), only=[spread, some, bounded])
        apart = proof.have(
            implies(net(k) & net(j) & (k != j), hamming(seen(k), seen(j)) >= share * Sum(slot, 1)),
            only=[spread, counted, slots],
        )
        facts = [
            proof.for_all([k, j], apart),
            small,
            proof.use(reading_keeps_the_dimension, **values),
        ]
        few = proof.use(haussler_as_a_power, facts, F=seen, epsilon=share)
        same = proof.have(41 / share == 164 * n / radius, only=[small])
        return proof.have(count(k, net(k)) <= exp(d * log(164 * n / radius)), only=[few, same])

    return dimension_from_packings(proof, vectors, d, SCALE * n, 164 * n, packed)


@prove(
    drifts_are_small,
    using=[
        ghost_sample,
        moments_of_the_gaps,
        offset_chaining,
        offset_is_largest,
        haussler_as_a_power,
        reading_keeps_the_dimension,
    ],
)
def test_drifts_are_small(proof):
    level, exchanged = entropy(d, SCALE * n, t) + w, (swapped(sigma, V, W), swapped(sigma, W, V))
    tilted = function(
        [V, W, f, g], t * gaps(difference, V, W) - 2 * t**2 * squares(difference, V, W)
    )
    largest = function([V, W], Max(f, Max(g, tilted(V, W, f, g))))
    statistic, event = (
        function([V, W], exp(largest(V, W) - level)),
        n * tilted_drift(nu, V, F, f, g, t) >= level,
    )
    with proof.assuming(event, some=[f, g]) as bad:
        tops = [
            proof.instance(extremes.maximum_is_an_upper_bound(row), at)
            for row, at in ((tilted(V, W, f), g), (function(f, Max(g, tilted(V, W, f, g))), f))
        ]
        linear = (
            1
            - level
            + t * E({W: nu}, gaps(difference, V, W))
            - 2 * t**2 * E({W: nu}, squares(difference, V, W))
        )
        facts = [
            proof.pointwise(linear <= E({W: nu}, statistic(V, W)), {W: nu}, only=tops),
            proof.use(moments_of_the_gaps, mu=nu, S=V, f=difference),
        ]
        known = []
        for law in nu, empirical(V):
            relations = (
                expectation(law, difference) == Pr({x: law}, F(f, x)) - Pr({x: law}, F(g, x)),
                E({x: law}, difference(x) ** 2) == Pr({x: law}, F(f, x) != F(g, x)),
            )
            known += [
                *(proof.pointwise(each, {x: law}, only=[]) for each in relations),
                proof.use(moments.square_of_mean(law, difference)),
            ]
        apart = Pr({x: nu}, F(f, x) != F(g, x)) + Pr({x: empirical(V)}, F(f, x) != F(g, x))
        narrow = proof.have(spread(nu, V, difference) <= 2 * apart, only=known)
        charged = proof.use(
            proof.have(implies(a <= b, t**2 * (n * a) <= t**2 * (n * b)), only=[]),
            only=[narrow],
            a=spread(nu, V, difference),
            b=2 * apart,
        )
        large = proof.have(
            E({W: nu}, statistic(V, W)) >= 1, only=[bad, *facts, known[0], known[3], charged]
        )
    signed = signed_sum(sigma, function(i, vectors(f, i) - vectors(g, i)))
    same = [
        proof.pointwise(each, i, only=[])
        for each in (
            gaps(difference, *exchanged) == signed,
            squares(difference, *exchanged) == squared_distance(vectors, f, g),
        )
    ]
    offset = largest_offset(vectors, t, sigma)
    each = proof.have(
        tilted(*exchanged, f, g) <= offset,
        only=[*same, proof.use(offset_is_largest, vectors=vectors, k=f, j=g)],
    )
    rows = proof.have(Max(g, tilted(*exchanged, f, g)) <= offset, only=[proof.for_all(g, each)])
    top = proof.have(largest(*exchanged) <= offset, only=[proof.for_all(f, rows)])
    factored = proof.use(
        proof.have(implies(a <= b, exp(a - c) <= exp(-c) * exp(b)), only=[]),
        only=[top],
        a=largest(*exchanged),
        b=offset,
        c=level,
    )
    averaged = proof.pointwise(
        E({sigma: fair}, statistic(*exchanged)) <= exp(-level) * E({sigma: fair}, exp(offset)),
        {sigma: fair},
        only=[factored],
    )
    chained = proof.use(
        offset_chaining, [vectors_have_dimension(proof)], vectors=vectors, R=SCALE * n
    )
    small = proof.have(
        E({sigma: fair}, statistic(*exchanged)) <= exp(-w),
        only=[averaged, chained, analysis.exp_product(-level, entropy(d, SCALE * n, t), -w)],
    )
    facts = [proof.for_all(V, large), proof.for_all([V, W], small)]
    rare = proof.use(
        ghost_sample,
        facts,
        mu=nu,
        statistic=statistic,
        is_bad=function(V, exists([f, g], event)),
        bound=function([V, W], exp(-w)),
    )
    proof.conclude(
        only=[rare, proof.pointwise(E({V: nu, W: nu}, exp(-w)) == exp(-w), {V: nu, W: nu})]
    )


def against(proof, labels, tilt, level):
    """The drift of the sets where the functions differ from these labels, which is rarely large."""
    values = {"place": function(z, z.first), "reading": function([z, bit], bit != labels)}
    sets = read_off(F, *values.values())
    rare = proof.use(
        drifts_are_small,
        [proof.use(reading_keeps_the_dimension, **values)],
        nu=mu,
        F=sets,
        t=tilt,
        w=level,
    )
    drift = function([f, g], tilted_drift(mu, S, sets, f, g, tilt))
    return drift, exists([f, g], n * drift(f, g) >= entropy(d, SCALE * n, tilt) + level), rare


@prove(erm.erm_slow_rate, using=[drifts_are_small, reading_keeps_the_dimension])
def test_erm_slow_rate(proof):
    level = floored_log(1 / delta)
    rate = sqrt((d + level) / n)
    sized = proof.have((rate > 0) & (n * rate**2 == d + level) & (level >= 1) & (d >= 1))
    with proof.assuming(2 * rate > 0):
        drift, strays, rare = against(proof, z.second, 2 * rate, level)
    with proof.assuming((a >= 1) & (b == 10880 * a)) as scaled:
        logs = proof.have(
            floored_log(b) <= Fraction(83, 10) + a, only=[scaled, analysis.log_of_product(10880, a)]
        )
    logs = proof.use(
        logs, only=[sized], a=(d + level) / d, b=16 * (SCALE * n) * (2 * rate) ** 2 / d
    )
    cost = proof.have(
        entropy(d, SCALE * n, 2 * rate) + level <= 28 * (d + level), only=[logs, sized]
    )
    bad = is_erm(F, S, g) & (excess(mu, g) > erm.slow_bound)
    with proof.assuming(bad, some=[g]):
        apart = [
            Pr({z: law}, (F(g, z.first) != z.second) != (F(best, z.first) != z.second))
            for law in (mu, empirical(S))
        ]
        facts = [
            proof.have(
                all_of(
                    apart[0] <= 1,
                    apart[1] <= 1,
                    excess(empirical(S), g) <= 0,
                    excess(mu, g) > 30 * rate,
                )
            ),
            sized,
        ]
        large = proof.have(drift(g, best) >= 28 * rate**2, only=facts)
        shown = proof.have(
            strays,
            only=[
                proof.have(
                    n * drift(g, best) >= entropy(d, SCALE * n, 2 * rate) + level,
                    only=[large, cost, sized],
                )
            ],
        )
    inside = proof.pointwise(
        Pr({S: mu}, exists(g, bad)) <= Pr({S: mu}, strays), {S: mu}, only=[shown]
    )
    proof.conclude(
        only=[
            inside,
            rare,
            sized,
            proof.have(exp(-level) <= delta, [analysis.exp_product(log(1 / delta), -level, 0)]),
        ]
    )


@prove(
    erm.erm_rate_with_margin,
    using=[
        drifts_are_small,
        reading_keeps_the_dimension,
        agrees_on_the_support,
        margin_bounds_distance,
        margin_at_most_one,
    ],
)
def test_erm_rate_with_margin(proof):
    tilt, level = h / 32, log(2 / delta)
    cost, ranges = (
        entropy(d, SCALE * n, tilt) + level,
        proof.have((h > 0) & (h <= 1) & (d >= 1), [proof.use(margin_at_most_one)]),
    )
    with proof.assuming((a > 0) & (b == Fraction(85, 32) * a)) as scaled:
        logs = proof.have(
            floored_log(b) <= 2 * floored_log(a),
            only=[scaled, analysis.log_of_product(Fraction(85, 32), a)],
        )
    logs = proof.use(logs, only=[ranges], a=n * h**2 / d, b=16 * (SCALE * n) * tilt**2 / d)
    shares = proof.have(
        (level <= 2 * floored_log(1 / delta)) & (exp(-level) == delta / 2),
        [proof.use(analysis.log_of_product(2, 1 / delta)), analysis.exp_product(level, -level, 0)],
    )
    paid = proof.have(
        Fraction(8, 5) * cost <= n * tilt * erm.margin_bound,
        only=[
            proof.have(
                cost <= 13 * (erm.margin_entropy + floored_log(1 / delta)),
                only=[logs, shares, ranges],
            ),
            proof.have(erm.margin_entropy >= 0, only=[ranges]),
            ranges,
        ],
    )
    bad = is_erm(F, S, g) & (above_bayes(mu, F(g)) > erm.margin_bound)
    with proof.assuming(is_bayes(F(best)), some=[best]):
        agrees = proof.use(agrees_on_the_support, phi=F(best))
        losses, loss_strays, first = against(proof, z.second, tilt, level)
        errors, error_strays, second = against(proof, F(best, z.first), tilt, level)
        same = [
            proof.pointwise(each, {z: mu}, only=[agrees])
            for each in (
                risk(mu, F(best)) == risk(mu, bayes(mu)),
                distance(mu, F(g), F(best)) == distance(mu, F(g), bayes(mu)),
            )
        ]
        for law in mu, empirical(S):
            own, other = F(g, z.first), F(best, z.first)
            events = (own != z.second) != (other != z.second), (other != other) != (own != other)
            same += [
                proof.pointwise(
                    Pr({z: law}, event) == distance(law, F(g), F(best)), {z: law}, only=[]
                )
                for event in events
            ]
            same.append(proof.pointwise(Pr({z: law}, other != other) == 0, {z: law}, only=[]))
        true, seen = (distance(law, F(g), F(best)) for law in (mu, empirical(S)))
        with proof.assuming(
            all_of(
                a >= 0,
                b >= 0,
                h * a <= u,
                tilt * u - 4 * tilt**2 * (a + b) < c,
                tilt * (b - a) - 4 * tilt**2 * (a + b) < c,
            )
        ) as given:
            near = proof.have(7 * tilt * b <= 9 * tilt * a + 8 * c, only=[given, ranges])
            solved = proof.have(tilt * u <= Fraction(8, 5) * c, only=[given, near, ranges])
        with proof.assuming(bad, some=[g]) as output:
            facts = [
                proof.have((excess(empirical(S), g) <= 0) & (true >= 0) & (seen >= 0)),
                proof.use(margin_bounds_distance, phi=F(g)),
                *same,
                ranges,
            ]
            with proof.assuming(
                (losses(g, best) < cost / n) & (errors(best, g) < cost / n)
            ) as quiet:
                small = proof.use(
                    solved,
                    only=[quiet, *facts],
                    a=true,
                    b=seen,
                    c=cost / n,
                    u=above_bayes(mu, F(g)),
                )
                absurd = proof.have(
                    False,
                    only=[
                        small,
                        paid,
                        ranges,
                        proof.have(above_bayes(mu, F(g)) > erm.margin_bound, only=[output]),
                    ],
                )
            either = proof.have(
                (n * losses(g, best) >= cost) | (n * errors(best, g) >= cost), only=[absurd]
            )
            shown = proof.have(loss_strays | error_strays, only=[either])
        union = proof.union_bound({S: mu}, exists(g, bad), [loss_strays, error_strays], [shown])
        rare = proof.have(proof.goal, only=[union, first, second, shares])
    proof.conclude([rare])
