"""Lemma 4.2 with the growth function: the self-normalised bound for the loss and for its square."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Pair,
    Pr,
    all_of,
    any_of,
    count,
    empirical,
    exists,
    exp,
    expectation,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    log,
    pair,
    reals,
    sqrt,
    variable,
    variables,
)
from verified_rates.tactics.lemmas import (
    analysis,
    extremes,
    moments,
    sums,
)
from verified_rates.theory.combinatorics.counting import injection_bounds_count, pairs_multiply
from verified_rates.theory.combinatorics.nets import (
    is_largest_packing,
    largest_packing_is_a_net,
    net,
    packing_number,
)
from verified_rates.theory.complexity.ghost_samples import (
    patterns,
    self_normalised,
    shortfall,
    spread,
    stands_out,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import powers
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.real_values import (
    F,
    S,
    agree_at,
    growth_bound,
    growth_rate,
    l2_diameter,
    label,
    lq_deviation_by_growth,
    mu,
    real_growth,
    seen_excess,
    sites,
    squared_distance,
    true_excess,
    z,
)
from verified_rates.theory.setting import H, best, delta, f, floored_log, g, i, n, q

T, couple = variable("T", S.sort), variable("couple", Pair(H, H))
first, second = variables("first second", net.sort)
a, b, u, v, w, r = reals("a b u v w r")
error, best_error = (abs(F(index, z.first) - label(z.second)) for index in (f, best))
loss, level = function([f, z], error**q - best_error**q), Fraction(21, 10) * n * growth_rate
places = [function(i, sample(i).first) for sample in (S, T)]


def few_patterns(proof, values):
    """A pattern on two samples is known from a representative on each."""
    alike = function(
        [f, g],
        forall(i, (values(f, S(i)) == values(g, S(i))) & (values(f, T(i)) == values(g, T(i)))),
    )
    halves = [agree_at(each) for each in places]
    bounded = patterns(values, S, T) <= real_growth * real_growth
    with (
        proof.assuming(is_largest_packing(alike, net), some=[net]) as whole,
        proof.assuming(is_largest_packing(halves[0], first), some=[first]) as own,
        proof.assuming(is_largest_packing(halves[1], second), some=[second]) as ghost,
    ):
        (one, near_one), (two, near_two) = (
            proof.obtain(g, members(g) & half(f, g))
            for members, half in zip((first, second), halves, strict=True)
        )
        code = function(f, pair(one, two))
        near = [proof.instance(fact, f=index) for fact in (near_one, near_two) for index in (f, g)]
        with proof.assuming(code(f) == code(g)) as same:
            equal = [
                proof.have(F(f, each(i)) == F(g, each(i)), only=[same, *near]) for each in places
            ]
            agree = proof.for_all(
                i,
                proof.have(
                    (values(f, S(i)) == values(g, S(i))) & (values(f, T(i)) == values(g, T(i))),
                    only=equal,
                ),
            )
        packs = proof.parts(whole)[0]
        distinct = proof.have(implies(net(f) & net(g) & alike(f, g), f == g), only=[packs])
        apart = proof.have(
            implies(net(f) & net(g) & (code(f) == code(g)), f == g), only=[agree, distinct]
        )
        codes = function(couple, first(couple.first) & second(couple.second))
        facts = [
            proof.for_all([f, g], apart),
            proof.for_all(f, proof.have(codes(code(f)), only=[near_one, near_two])),
        ]
        facts = [
            proof.use(injection_bounds_count, only=facts, A=net, targets=codes, u=code),
            proof.use(pairs_multiply, A=first, targets=second),
        ]
        facts += [
            proof.instance(
                extremes.maximum_is_an_upper_bound(
                    function(sites, packing_number(agree_at(sites)))
                ),
                each,
            )
            for each in places
        ]
        counts = [
            count(f, members(f)) == packing_number(close)
            for members, close in ((net, alike), (first, halves[0]), (second, halves[1]))
        ]
        shown = proof.have(
            bounded, only=[*facts, *(proof.have(each, only=[whole, own, ghost]) for each in counts)]
        )
    return proof.have(
        bounded,
        only=[
            shown,
            *(
                proof.use(largest_packing_is_a_net, only=[], close=close)
                for close in (alike, *halves)
            ),
        ],
    )


def growth_is_positive(proof):
    close = agree_at(sites)
    with proof.assuming(is_largest_packing(close, net), some=[net]) as largest:
        one = proof.have(
            packing_number(close) >= 1,
            only=[
                largest,
                proof.use(sums.above_each_term(function(f, indicator(net(f)))), only=[]),
            ],
        )
    top = proof.instance(
        extremes.maximum_is_an_upper_bound(function(sites, packing_number(close))), sites
    )
    return proof.have(
        real_growth >= 1, only=[one, top, proof.use(largest_packing_is_a_net, only=[], close=close)]
    )


def level_pays(proof, positive):
    """exp(−level) is at most δ/3, over the square of the growth function."""
    with proof.assuming(
        (a >= 1) & (delta > 0) & (b >= 2 * log(a) + log(1 / delta) + log(3))
    ) as large:
        facts = [
            analysis.log_of_product(a, a),
            analysis.log_of_product(3, 1 / delta),
            analysis.log_of_product(a * a, 3 * (1 / delta)),
            analysis.exp_product(b, -b, 0),
        ]
        reaches = proof.have(a * a * (3 * (1 / delta)) <= exp(b), only=[large, *facts[:3]])
        small = proof.have(a * a * exp(-b) <= delta / 3, only=[large, reaches, facts[3]])
    total = proof.have(
        level == Fraction(21, 10) * (floored_log(real_growth) + floored_log(1 / delta)), only=[]
    )
    return proof.use(small, [positive, total], a=real_growth, b=level), proof.have(
        level >= 1, only=[total]
    )


def moments_of_the_loss(proof):
    """Ph² ≤ 4D², and the moments of ±h and −h² under both laws."""
    ranges = [proof.use(powers.power_falls_with_exponent, a=each) for each in (error, best_error)]
    lipschitz = proof.use(
        powers.lq_loss_is_lipschitz, rho=F(f), sigma=F(best), x=z.first, y=label(z.second)
    )
    squared = proof.have(implies(abs(a) <= 2 * abs(b), a**2 <= 4 * b**2), only=[])
    close = proof.use(squared, only=[lipschitz], a=loss(f, z), b=F(f, z.first) - F(best, z.first))
    fourth = proof.use(
        proof.have(implies(abs(a) <= 1, (-(a**2)) ** 2 <= a**2), only=[]), only=ranges, a=loss(f, z)
    )
    distance = function(g, squared_distance)(best)
    widest = proof.have(distance <= Max(f, Max(g, squared_distance)), only=[])
    proof.defined_by(widest)
    within = proof.have((l2_diameter(mu, F) >= 0) & (distance <= l2_diameter(mu, F) ** 2), [widest])
    facts = [
        within,
        proof.pointwise(E({z: mu}, loss(f, z) ** 2) <= 4 * distance, {z: mu}, only=[close]),
    ]
    for law, value in (mu, true_excess), (empirical(S), seen_excess):
        square = E({z: law}, loss(f, z) ** 2)
        relations = [
            E({z: law}, -(loss(f, z) ** 2)) == -square,
            E({z: law}, (-(loss(f, z) ** 2)) ** 2) <= square,
            expectation(law, loss(f)) == value,
        ]
        relations += [
            each
            for sign in (1, -1)
            for each in (
                E({z: law}, sign * loss(f, z)) == sign * value,
                E({z: law}, (sign * loss(f, z)) ** 2) == square,
            )
        ]
        facts += [proof.pointwise(each, {z: law}, only=[fourth]) for each in relations]
        facts.append(proof.use(moments.square_of_mean(law, loss(f))))
    return facts


@prove(
    lq_deviation_by_growth,
    using=[
        self_normalised,
        largest_packing_is_a_net,
        injection_bounds_count,
        pairs_multiply,
        powers.lq_loss_is_lipschitz,
        powers.power_falls_with_exponent,
    ],
)
def test_lq_deviation_by_growth(proof):
    positive = growth_is_positive(proof)
    proof.defined_by(positive)
    pays, large = level_pays(proof, positive)
    tables = [
        function([f, z], each) for each in (1 * loss(f, z), -1 * loss(f, z), -(loss(f, z) ** 2))
    ]
    events, tails = [stands_out(mu, S, values(f), level) for values in tables], []
    for values, event in zip(tables, events, strict=True):
        few = proof.pointwise(
            E({S: mu, T: mu}, patterns(values, S, T)) <= real_growth * real_growth,
            {S: mu, T: mu},
            only=[few_patterns(proof, values)],
        )
        rare = proof.use(self_normalised, [large], mu=mu, table=values, a=level)
        tails.append(proof.have(Pr({S: mu}, exists(f, event)) <= delta / 3, only=[rare, few, pays]))
    known = moments_of_the_loss(proof)
    true, seen = (E({z: law}, loss(f, z) ** 2) for law in (mu, empirical(S)))
    scale, gap, width = Fraction(21, 5) * growth_rate, true_excess - seen_excess, l2_diameter(mu, F)
    rate = proof.have(growth_rate > 0, only=[large])
    with proof.assuming(~any_of(*events)) as quiet:
        unit = proof.have(
            implies(
                (a > 0) & (n * u**2 < 2 * (Fraction(21, 10) * n * a) * v) & (v <= w),
                u**2 <= Fraction(21, 5) * a * w,
            ),
            only=[],
        )
        bounds = []
        sizes = [(gap, 2 * (true + seen)), (-gap, 2 * (true + seen)), (seen - true, true + seen)]
        for values, event, (value, most) in zip(tables, events, sizes, strict=True):
            short, wide = shortfall(mu, S, values(f)), spread(mu, S, values(f))
            same = proof.have((wide <= most) & (short == value), only=known)
            scaled = proof.instance(unit, a=growth_rate, u=short, v=wide, w=most)
            usual = proof.have(~event, only=[quiet])
            small = proof.have(
                (short <= 0) | (short**2 <= scale * most), only=[usual, rate, same, scaled]
            )
            bounds.append(proof.have((value <= 0) | (value**2 <= scale * most), only=[small, same]))
        with proof.assuming(
            all_of(
                a > 0,
                b >= 0,
                u >= 0,
                u <= 4 * b**2,
                v >= 0,
                w**2 <= Fraction(21, 5) * a * (2 * (u + v)),
                (v <= u) | ((v - u) ** 2 <= Fraction(21, 5) * a * (u + v)),
            )
        ) as given:
            linear = proof.have(v <= 3 * u + Fraction(21, 5) * a, only=[given])
            square = proof.have(w**2 <= 135 * a * b**2 + 36 * a**2, only=[given, linear])
            rooted = proof.have(
                abs(w) <= 12 * b * sqrt(a) + 6 * a,
                only=[square, proof.have((a > 0) & (b >= 0), only=[given])],
            )
        named = {"a": growth_rate, "b": width, "u": true, "v": seen, "w": gap}
        signs = proof.have((true >= 0) & (seen >= 0), only=[proof.have(is_distribution(mu))])
        close = proof.use(rooted, only=[*bounds, rate, signs, *known[:2]], **named)
    covered = proof.for_all(
        f, proof.have(implies(abs(gap) > growth_bound, any_of(*events)), only=[close])
    )
    union = proof.union_bound(
        {S: mu},
        exists(f, abs(gap) > growth_bound),
        [exists(f, event) for event in events],
        [covered],
    )
    proof.conclude(only=[union, *tails])
