"""(43) by chaining: the ends of the hull pack like a class of dimension 2d."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Sum,
    all_of,
    count,
    exp,
    function,
    implies,
    log,
    pair,
    reals,
    sqrt,
    term,
)
from verified_rates.proofs.complexity.dimensions import dimension_from_packings
from verified_rates.proofs.papers.bousquet_zhivotovskiy.localisation.local_diameter import (
    diameter_is_real,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.localisation.positions import at_positions
from verified_rates.tactics.lemmas import (
    analysis,
    samples,
    sums,
)
from verified_rates.theory.combinatorics.nets import few_in_each_window, in_window, j, net
from verified_rates.theory.combinatorics.packings import haussler_as_a_power
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.complexity.offset_chaining import (
    entropy,
    largest_offset,
    offset_chaining,
    offset_is_largest,
    squared_distance,
)
from verified_rates.theory.complexity.signs import fair, sigma, signed_sum
from verified_rates.theory.complexity.symmetrisation import signed_total, signing
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    reading_keeps_the_dimension,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.local_averages import (
    W,
    average_given_the_points,
    chaining_bound,
    chaining_given_the_points,
    integral_bound,
    on_the_sample,
    on_this_sample,
    spread,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.localisation.star_hull import end, shrunk
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.erm import SCALE
from verified_rates.theory.setting import S, best, f, floored_log, g, hamming, i, k, mu, n, z

a, b, t, u, v, D, L = reals("a b t u v D L")
vectors, factor, signs = function(f, on_the_sample), function(f, shrunk), {sigma: fair}
apart = function([k, j], squared_distance(vectors, k, j))


def ends_have_dimension(proof):
    """Ends of nearly the same length are far apart only if their functions are."""
    seen, dimension = at_positions(proof)
    unit = proof.for_all(f, proof.have((shrunk >= 0) & (shrunk <= 1), [proof.unfold(shrunk)]))
    lengths = [proof.instance(unit, each) for each in (k, j)]
    gap = (factor(k) - factor(j)) ** 2
    split = proof.pointwise(
        apart(k, j) <= 2 * gap * Sum(i, 1) + 2 * hamming(seen(k), seen(j)), i, only=lengths
    )
    bounded = proof.for_all([k, j], proof.pointwise(apart(k, j) <= 4 * Sum(i, 1), i, only=lengths))

    def packed(radius, far, some):
        small = proof.have((radius > 0) & (radius <= 4 * n), only=[far, some, bounded])
        with proof.assuming((u > 0) & (4 * n * u**2 == radius)) as scaled:
            near = function(j, net(j) & in_window(factor, g, j, u))
            close = proof.have(implies(near(k) & near(j), 2 * gap * n <= radius / 2), only=[scaled])
            differ = proof.have(
                implies(near(k) & near(j) & (k != j), hamming(seen(k), seen(j)) >= u**2 * n),
                only=[far, close, split, scaled],
            )
            below_one = proof.have((u**2 > 0) & (u**2 <= 1), only=[scaled, small])
            few = proof.use(
                haussler_as_a_power,
                [proof.for_all([k, j], differ), dimension, below_one],
                F=seen,
                net=near,
                epsilon=u**2,
            )
            logarithm = log(41 / u**2)
            total = proof.use(
                few_in_each_window,
                only=[proof.for_all(g, few), unit, scaled],
                weight=factor,
                width=u,
                most=exp(d * logarithm),
            )
            large = proof.have(
                (41 / u**2 >= 41) & (1 + 1 / u <= 41 / u**2) & (41 / u**2 == 164 * n / radius),
                only=[scaled, below_one],
            )
            windows = proof.have(1 + 1 / u <= exp(d * logarithm), only=[large, proof.have(d >= 1)])
            squared = analysis.exp_product(
                d * logarithm, d * logarithm, 2 * d * log(164 * n / radius)
            )
            shown = proof.have(
                count(k, net(k)) <= exp(2 * d * log(164 * n / radius)),
                only=[
                    total,
                    windows,
                    squared,
                    proof.have(logarithm == log(164 * n / radius), only=[large]),
                ],
            )
        return proof.use(shown, only=[small], u=sqrt(radius / (4 * n)))

    return dimension_from_packings(proof, vectors, 2 * d, SCALE * n, 164 * n, packed)


def entropy_is_small(proof):
    """At the tilt 4√(dL/n)/D, where L = log(e/D)."""
    with proof.assuming(
        all_of(D > 0, d >= 1, L == floored_log(exp(1) / D), t > 0, n * (t * D) ** 2 == 16 * d * L)
    ) as given:
        ratio = 16 * (SCALE * n) * t**2 / (2 * d)
        level = proof.have(
            (L >= 1) & (L >= 1 - log(D)), only=[given, analysis.log_of_product(exp(1) / D, D)]
        )
        scaled = proof.have((ratio > 0) & (ratio * (D * D) == 21760 * L), only=[given])
        laws = [analysis.log_of_product(*two) for two in ((ratio, D * D), (D, D), (21760, L))]
        logs = proof.have(
            floored_log(ratio) <= 7 + 3 * L, only=[level, scaled, proof.have(D > 0), *laws]
        )
        return proof.have(
            entropy(2 * d, SCALE * n, t) <= 58 * d * L, only=[logs, level, proof.have(d >= 1)]
        )


@prove(
    chaining_given_the_points,
    using=[
        offset_chaining,
        offset_is_largest,
        haussler_as_a_power,
        few_in_each_window,
        reading_keeps_the_dimension,
    ],
)
def test_chaining_given_the_points(proof):
    real, own = diameter_is_real(proof), signed_sum(sigma, on_the_sample)
    total = samples.total(S, function(z, (end(z) - function(f, end)(g)(z)) ** 2))
    within = proof.have(
        apart(f, g) <= n * on_this_sample**2,
        only=[total, real, proof.below_maximum(spread, [f, g])],
    )
    with proof.assuming(on_this_sample <= 0) as flat:
        each = proof.instance(
            proof.use(
                sums.above_each_term(function(i, (vectors(f, i) - vectors(best, i)) ** 2)), only=[]
            ),
            i,
        )
        none = proof.have(apart(f, best) <= 0, only=[proof.instance(within, g=best), flat, real])
        vanishes = proof.have(abs(own) <= 0, only=[proof.pointwise(own == 0, i, only=[each, none])])
        trivial = proof.pointwise(
            average_given_the_points <= 0,
            signs,
            only=[proof.maximised(vanishes, f)],
        )
    with proof.assuming(t > 0) as tilted:
        offset, level, facts = (
            largest_offset(vectors, t, sigma),
            entropy(2 * d, SCALE * n, t),
            [tilted],
        )
        for first, second, sign in (f, best, 1), (best, f, -1):
            facts.append(
                proof.pointwise(
                    signed_sum(sigma, function(i, vectors(first, i) - vectors(second, i)))
                    == sign * own,
                    i,
                    only=[],
                )
            )
            facts += [
                proof.use(offset_is_largest, vectors=vectors, k=first, j=second),
                proof.instance(within, f=first, g=second),
            ]
        top = proof.maximised(
            proof.have(abs(own) <= (offset + 2 * t**2 * (n * on_this_sample**2)) / t, only=facts), f
        )
        tangent = proof.instance(
            proof.have(a <= b - 1 + exp(-b) * exp(a), only=[analysis.exp_product(-b, a, a - b)]),
            a=offset,
            b=level,
        )
        linear = (
            level - 1 + 2 * t**2 * (n * on_this_sample**2) + exp(-level) * E(signs, exp(offset))
        )
        averaged = proof.pointwise(
            t * average_given_the_points <= linear,
            signs,
            only=[top, tangent, tilted],
        )
        chained = proof.use(
            offset_chaining, [ends_have_dimension(proof)], vectors=vectors, d=2 * d, R=SCALE * n
        )
        bound = proof.have(
            t * average_given_the_points <= level + 2 * t**2 * (n * on_this_sample**2),
            only=[averaged, chained, analysis.exp_product(-level, level, 0)],
        )
    logarithm = floored_log(exp(1) / on_this_sample)
    with proof.assuming(
        all_of(D > 0, a > 0, b > 0, a**2 == d * L, b**2 == n, t * D * b == 4 * a)
    ) as tuned:
        shape = proof.have((t > 0) & (n * (t * D) ** 2 == 16 * d * L), only=[tuned])
        rate = proof.have(
            58 * d * L + 2 * t**2 * (n * D**2) <= t * (23 * b * (D * a)), only=[tuned, shape]
        )
        scalar = proof.have(
            (t > 0)
            & (n * (t * D) ** 2 == 16 * d * L)
            & implies(t * u <= 58 * d * L + 2 * t**2 * (n * D**2), u <= 23 * b * (D * a)),
            only=[shape, rate],
        )
    with proof.assuming(on_this_sample > 0) as wide:
        root = sqrt(d * logarithm)
        values = {"t": 4 * root / (on_this_sample * sqrt(n)), "D": on_this_sample, "L": logarithm}
        solved = proof.use(
            scalar,
            only=[wide, proof.have(d * logarithm >= 1)],
            a=root,
            b=sqrt(n),
            u=average_given_the_points,
            **values,
        )
        small = proof.use(
            entropy_is_small(proof), only=[solved, wide, proof.have(d >= 1)], **values
        )
        shown = proof.have(
            average_given_the_points <= 23 * sqrt(n) * (on_this_sample * root),
            only=[solved, small, proof.instance(bound, t=values["t"])],
        )
    proof.conclude(only=[trivial, shown])


@prove(chaining_bound, using=[chaining_given_the_points, signing])
def test_chaining_bound(proof):
    diameter_is_real(proof)
    payoff, drawn = (
        function(W, Max(f, abs(signed_total(W, end)))),
        function(i, pair(S(i), sigma(i) == term(True))),
    )
    same = proof.alike(E(signs, payoff(drawn)), average_given_the_points)
    averaged = proof.pointwise(
        E({S: mu, **signs}, payoff(drawn)) <= proof.right(),
        {S: mu},
        only=[same, proof.use(chaining_given_the_points)],
    )
    proof.conclude(
        only=[averaged, proof.use(signing, mu=mu, keep=function(z, True), payoff=payoff)]
    )


test_integral_bound = prove(integral_bound)
