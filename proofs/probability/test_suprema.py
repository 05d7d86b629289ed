"""The entropy method: entropy tensorises, each draw costs little, and Herbst integrates."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Min,
    Sum,
    all_of,
    exp,
    expectation,
    forall,
    function,
    iid,
    implies,
    is_distribution,
    log,
    reals,
    replaced,
    smaller,
    sqrt,
    variable,
    where,
    x_log_x,
)
from verified_rates.tactics.lemmas import analysis, logarithms, resampling, samples
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.probability import I, S, a, b, f, hoeffding_lemma, i, k, mu, n, t, v, z
from verified_rates.theory.probability.independent_draws import (
    entropy_of,
    entropy_subadditive,
    nu,
    y,
)
from verified_rates.theory.probability.suprema import (
    bousquet_lemma,
    entropy_cost,
    poisson_tail,
    sigma,
    supremum,
    supremum_is_typically_positive,
    talagrand,
    talagrand_moment,
    typical,
)
from verified_rates.theory.probability.tails import exp_remainder, exponential_markov, table, x

w, r, m, e = reals("w r m e")
j, G = variable("j", I), variable("G", nu.sort)
draws, one = {S: mu}, {z: mu}


def share(t):
    return entropy_cost(t) / (exp(t) - Fraction(1, 2))


test_bousquet_lemma = prove(bousquet_lemma)
test_poisson_tail = prove(poisson_tail)


@prove(supremum_is_typically_positive)
def test_supremum_is_typically_positive(proof):
    each = E(draws, table(k, S(i)))
    centred = proof.pointwise(Sum(i, each) == 0, i, [samples.one_draw(mu, i, table(k))])
    proof.conclude(only=[centred, proof.pointwise(Sum(i, each) <= typical, draws)])


def one_draw_entropy(proof):
    """Ent e^(tf) in one draw, when f − m is at most 1, and at least a centred function g."""
    g, tilted = variable("g", f.sort), function(z, exp(t * f(z)))
    given = [
        forall(z, (g(z) <= f(z) - m) & (f(z) - m <= 1)),
        expectation(mu, g) == 0,
        E(one, g(z) ** 2) <= sigma**2,
    ]
    with proof.assuming(all_of(*given)):
        rise, moment, base = f(z) - m, expectation(mu, tilted), exp(t * m)
        ranges = proof.have((g(z) <= rise) & (rise <= 1))
        positive = proof.have(share(t) >= 0)
        square = g(z) ** 2 / 2 - g(z)
        with proof.assuming(
            all_of(r >= 0, w <= x, x <= 1, a <= r * (x * e + x**2 / 2 - x), b > 0)
        ) as plain:
            weaker = proof.have(b * a <= r * (x * (b * e) + b * (w**2 / 2 - w)), only=[plain])
        cost = proof.use(bousquet_lemma, [ranges], x=rise)
        cost = proof.have(
            entropy_cost(t * rise) <= share(t) * (rise * exp(t * rise) + rise**2 / 2 - rise),
            only=[cost, proof.have(exp(t) > 1)],
        )
        cost = proof.use(
            weaker, r=share(t), w=g(z), x=rise, a=entropy_cost(t * rise), e=exp(t * rise), b=base
        )
        split = proof.have(
            base * exp(t * rise) == tilted(z),
            only=[analysis.exp_product(t * m, t * rise, t * f(z))],
        )
        undone = proof.have(
            x_log_x(tilted(z)) - t * m * tilted(z) - tilted(z) + base
            == base * entropy_cost(t * rise),
            only=[split],
        )
        left = E(one, x_log_x(tilted(z))) - t * m * moment - moment + base
        right = share(t) * (E(one, rise * tilted(z)) + base * E(one, square))
        averaged = proof.pointwise(left <= right, one, only=[proof.rewrite(cost, split), undone])
        proof.pointwise(t * expectation(mu, g) + t * m <= E(one, t * f(z)), one, [ranges])
        convex = proof.have(
            base <= moment, [proof.use(logarithms.mean_of_exp(mu, function(z, t * f(z))))]
        )
        dual = proof.have(entropy_of(mu, tilted) <= left)
        spread = proof.have(
            base * E(one, square) <= sigma**2 / 2 * moment,
            [
                convex,
                proof.pointwise(E(one, square) == E(one, g(z) ** 2) / 2 - expectation(mu, g), one),
            ],
        )
        return proof.have(
            entropy_of(mu, tilted) <= share(t) * (E(one, rise * tilted(z)) + sigma**2 / 2 * moment),
            only=[dual, averaged, spread, positive],
        )


def entropy_bound(proof):
    """Ent e^(tZ) ≤ share(t)·E (Z + nσ²/2)·e^(tZ), as the draws' shares of Z sum to at most Z."""
    total, top = Sum(i, table(k, S(i))), function(S, supremum)
    others = Sum(j, where(j == i, 0, table(k, S(j))))
    without, changed = Max(k, others), replaced(S, i, z)
    once = law("sum_of_one_term", function(j, table(k, S(j))), i)
    apart = proof.pointwise(total == others + Sum(j, where(j == i, table(k, S(j)), 0)), j, only=[])
    apart = proof.have(total == others + table(k, S(i)), only=[apart, once])
    same = proof.alike(function(S, others)(changed), others)
    proof.for_all(
        k,
        proof.have(
            function(S, total)(changed) == others + table(k, z),
            only=[proof.instance(apart, S=changed), same],
        ),
    )
    best, _ = proof.obtain(k, others == without)
    ranges = proof.have((table(best, z) <= top(changed) - without) & (top(changed) - without <= 1))
    tilted = function(S, exp(t * supremum))
    local = proof.use(
        one_draw_entropy(proof),
        [proof.for_all(z, ranges)],
        f=function(z, top(changed)),
        g=table(best),
        m=without,
    )
    weighted = function(S, share(t) * (supremum - without + sigma**2 / 2) * tilted(S))
    unmoved = proof.alike(function(S, without)(changed), without)
    linear = proof.pointwise(proof.right(local) == E(one, weighted(changed)), one, only=[unmoved])
    each = [
        proof.pointwise(
            E(draws, proof.left(local)) <= E(draws, E(one, weighted(changed))),
            draws,
            only=[local, linear],
        )
    ]
    each.append(proof.use(resampling.resampled(function(i, mu), i, weighted)))
    summed = proof.pointwise(
        Sum(i, E(draws, proof.left(local))) <= Sum(i, E(draws, weighted(S))), i
    )
    winner, _ = proof.obtain(k, total == supremum)
    proof.have(supremum - without <= table(winner, S(i)), [proof.instance(apart, k=winner)])
    shares = proof.pointwise(
        Sum(i, supremum - without + sigma**2 / 2) <= function(k, total)(winner) + sigma**2 / 2 * n,
        i,
    )
    factor = share(t) * tilted(S)
    scaled = proof.pointwise(Sum(i, weighted(S)) == factor * proof.left(shares), i, only=[])
    ordered = proof.have(implies((a >= 0) & (w <= x), a * w <= a * x), only=[])
    proof.have(factor >= 0, [analysis.exp_tangent(0, t)])
    each = proof.use(ordered, a=factor, w=proof.left(shares), x=supremum + n * sigma**2 / 2)
    right = share(t) * (E(draws, supremum * tilted(S)) + n * sigma**2 / 2 * E(draws, tilted(S)))
    whole = proof.pointwise(
        proof.right(summed) <= E(draws, proof.right(each)),
        draws,
        only=[proof.rewrite(each, scaled, back=True)],
    )
    proof.pointwise(proof.right(whole) == right, draws, only=[])
    proof.use(entropy_subadditive, laws=function(i, mu), F=tilted)
    return proof.have(entropy_of(iid(mu, I), tilted) <= right)


def herbst(proof):
    """From that bound at every rate r, the moment of any G, with `a` for nσ²/2."""
    law_of_y, centre = {y: nu}, expectation(nu, G)
    moment, slope = E(law_of_y, exp(r * G(y))), E(law_of_y, G(y) * exp(r * G(y)))
    bound = entropy_of(nu, function(y, exp(r * G(y)))) <= share(r) * (slope + a * moment)
    excess = function(r, log(moment) - r * centre - 2 * (a + centre) * exp_remainder(r))
    scale = function(r, 2 * exp(r) - 2 - r)
    divided = proof.have(
        implies(all_of(e > 0, m >= 0, w <= e**2 * m), w / scale(e) <= e * m), only=[]
    )
    with proof.assuming(
        all_of(is_distribution(nu), a + centre >= 0, forall(r, implies(r > 0, bound)))
    ) as known:
        positive = proof.have(moment > 0)
        plain = proof.pointwise(E(law_of_y, x_log_x(exp(r * G(y)))) == r * slope, law_of_y, only=[])
        with proof.assuming(r > 0) as rate:
            rise = slope / moment - centre - 2 * (a + centre) * (exp(r) - 1)
            facts = [proof.instance(proof.parts(known)[2], r), rate, plain, positive]
            growth = proof.have(
                (scale(r) > 0) & (rise * scale(r) <= excess(r) * (2 * exp(r) - 1)), only=facts
            )
        with proof.assuming((e > 0) & (e <= t)):
            falls = proof.increasing(
                r,
                -excess(r) / scale(r),
                e,
                t,
                [growth, positive, logarithms.slope_of_moment(nu, G, r)],
            )
            low, high = Min(y, G(y)), Max(y, G(y))
            proof.use(hoeffding_lemma, mu=nu, f=G, t=e, low=low, high=high)
            small = proof.have(
                excess(e) <= e**2 * (high - low) ** 2 / 8, [proof.instance(positive, r=e)]
            )
            ratio = proof.use(divided, [small], w=excess(e), m=(high - low) ** 2 / 8)
            every = proof.have(excess(t) / scale(t) <= proof.right(ratio), only=[falls, ratio])
        ratio, width = excess(t) / scale(t), (high - low) ** 2 / 8
        near_zero = smaller(t, w / (m + 1))
        limit = proof.have(
            implies(
                (m >= 0) & implies((near_zero > 0) & (near_zero <= t), w <= near_zero * m), w <= 0
            )
        )
        there = proof.instance(every, e=function([w, m], near_zero)(ratio, width))
        proof.have(
            excess(t) <= 0,
            [
                proof.use(limit, only=[there, proof.have(width >= 0, only=[])], w=ratio, m=width),
                proof.have(scale(t) > 0),
            ],
        )
        return proof.have(
            function(r, moment)(t) <= exp(t * centre + 2 * (a + centre) * exp_remainder(t))
        )


@prove(
    talagrand_moment,
    using=[bousquet_lemma, entropy_subadditive, supremum_is_typically_positive, hoeffding_lemma],
)
def test_talagrand_moment(proof):
    facts = [proof.for_all(t, entropy_bound(proof)), proof.use(supremum_is_typically_positive)]
    proof.conclude(
        only=[
            proof.use(
                herbst(proof), facts, nu=iid(mu, I), G=function(S, supremum), a=n * sigma**2 / 2
            )
        ]
    )


@prove(
    talagrand,
    using=[talagrand_moment, supremum_is_typically_positive, exponential_markov, poisson_tail],
)
def test_talagrand(proof):
    scaled, sign = function([k, z], table(k, z) / b), proof.use(supremum_is_typically_positive)
    unit = Max(k, Sum(i, scaled(k, S(i))))
    each = proof.pointwise(Sum(i, table(k, S(i))) == b * Sum(i, scaled(k, S(i))), i)
    rescaled = proof.have(supremum == b * unit, [proof.for_all(k, each)])
    centre, total = E(draws, unit), n * sigma**2 + 2 * b * typical
    means = proof.pointwise(typical == b * centre, draws, only=[rescaled])
    proof.have(expectation(mu, scaled(k)) == 0)
    proof.have(E(one, scaled(k, z) ** 2) <= (sigma / b) ** 2)
    spread = n * (sigma / b) ** 2 + 2 * centre
    positive = proof.have((spread > 0) & (total == b**2 * spread), [sign, means])
    with proof.assuming(all_of(r > 0, v > 0, v * r**2 == 2 * x, m == b**2 * v)):
        rate = log(1 + r + r**2 / 6)
        tuned = proof.use(poisson_tail, x=r, t=rate)
        gain = proof.have(v * exp_remainder(rate) - rate * (v * r + x / 3) <= -x, [tuned])
        tuned = proof.have(all_of(rate > 0, proof.statement(gain), sqrt(2 * x * m) == b * v * r))
    with proof.assuming(x > 0):
        root = sqrt(2 * x / spread)
        rate, level = function(r, rate)(root), centre + spread * root + x / 3
        tuned = proof.use(tuned, [positive], r=root, v=spread, m=total)
        proof.use(talagrand_moment, table=scaled, sigma=sigma / b, t=rate)
        values = {"t": rate, "a": level, "b": rate * centre + spread * exp_remainder(rate)}
        tail = proof.use(exponential_markov, mu=iid(mu, I), f=function(S, unit), **values)
        inside = proof.pointwise(proof.left() <= proof.left(tail), draws, [tuned, rescaled, means])
        shown = proof.have(proof.goal, only=[inside, tail, tuned])
    proof.conclude([shown])
