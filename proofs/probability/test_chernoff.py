"""Chernoff's method, and the exponential moments that it needs."""

from verified_rates import prove
from verified_rates.logic import E, Pr, Product, Sum, exp, function, log, mean, reals, where
from verified_rates.proofs.probability.moments import centre, second_moment
from verified_rates.tactics.lemmas import analysis, products, samples
from verified_rates.theory import probability
from verified_rates.theory.complexity.signs import coin, fair
from verified_rates.theory.probability import S, a, b, f, high, i, low, mu, n, score, t, z

p, r, s, w, x, y, start, end = reals("p r s w x y start end")

exponential_moment = E({z: mu}, exp(t * f(z)))


def least_at_zero(proof, value, by=()):
    """value(0) ≤ value(s), for a term in x that is convex and has no slope at 0."""
    slope, _ = proof.derivative(value, x, by)
    with proof.assuming(start <= end):
        convex = proof.increasing(x, slope, start, end, by, name="the slope")
    with proof.assuming(s >= 0):
        right = proof.increasing(x, value, 0, s, [proof.instance(convex, start=0, end=x)])
    with proof.assuming(s <= 0):
        left = proof.increasing(x, -value, s, 0, [proof.instance(convex, start=x, end=0)])
    curve = function(x, value)
    return proof.have(curve(0) <= curve(s), [left, right])


@prove(probability.chernoff)
def test_chernoff(proof):
    factor = function([i, z], exp(score(i, z)))
    joint = E({S: mu}, Product(i, factor(i, S(i))))
    proof.use(samples.product_at_most_one(mu, factor))
    proof.pointwise(
        exp(t) * Pr({S: mu}, Sum(i, score(i, S(i))) >= t) <= joint,
        {S: mu},
        [products.exp_of_sum(function(i, score(i, S(i))))],
        name="Markov's inequality",
    )
    proof.conclude([analysis.exp_product(t, -t, 0)])


@prove(probability.chernoff_for_a_mean, using=[probability.chernoff])
def test_chernoff_for_a_mean(proof):
    proof.pointwise(exp(b) * E({z: mu}, exp(t * f(z) - b)) == exponential_moment, {z: mu})
    level, total = n * (t * a - b), Sum(i, t * f(S(i)) - b)
    proof.use(probability.chernoff, score=function([i, z], t * f(z) - b), t=level)
    proof.pointwise(total == t * Sum(i, f(S(i))) - n * b, i)
    facts = [samples.total(S, f)]
    proof.pointwise(Pr({S: mu}, mean(S, f) >= a) <= Pr({S: mu}, total >= level), {S: mu}, facts)
    proof.conclude()


def two_point_bound(proof):
    """Hoeffding's lemma for a variable that is w with probability p, and otherwise r."""
    exponent = p * s + s**2 / 8
    with proof.assuming((p >= 0) & (p <= 1) & (w == r + s) & (y == r + exponent)) as ranges:
        positive = proof.have(1 - p + p * exp(x) > 0, only=[ranges])
        least_at_zero(proof, p * x + x**2 / 8 - log(1 - p + p * exp(x)), [positive])
        from_zero = proof.have(1 - p + p * exp(s) <= exp(exponent), [proof.instance(positive, x=s)])
        shifts = [analysis.exp_product(r, s, w), analysis.exp_product(r, exponent, y)]
        return proof.have(
            exp(r) + p * (exp(w) - exp(r)) <= exp(y),
            [from_zero, ranges, *shifts],
            name="the case of two points",
        )


@prove(probability.hoeffding_lemma)
def test_hoeffding_lemma(proof):
    width = high - low
    exponent = t * centre + t**2 * width**2 / 8
    ends = [proof.pointwise(side, {z: mu}) for side in (low <= centre, centre <= high)]
    with proof.assuming(low == high):
        proof.pointwise(exponential_moment == exp(t * low), {z: mu})
    with proof.assuming(low < high):
        rise = (exp(t * high) - exp(t * low)) / width
        with proof.assuming((low <= x) & (x <= high)):
            tangents = [analysis.exp_tangent(t * side, t * x) for side in (low, high)]
            chord = proof.have(exp(t * x) <= exp(t * low) + rise * (x - low), tangents)
        proof.pointwise(
            exponential_moment <= exp(t * low) + rise * (centre - low),
            {z: mu},
            [proof.instance(chord, x=f(z))],
            name="exp lies below its chord",
        )
        share = (centre - low) / width
        proof.use(
            two_point_bound(proof), ends, p=share, r=t * low, s=t * width, w=t * high, y=exponent
        )
        proof.have(proof.goal)
    proof.conclude()


@prove(probability.hoeffding_lemma_for_a_sign, using=[probability.hoeffding_lemma])
def test_hoeffding_lemma_for_a_sign(proof):
    sign = function(coin, where(coin, 1, -1))
    means = [E({coin: fair}, value) for value in (sign(coin), exp(t * sign(coin)))]
    proof.use(probability.hoeffding_lemma, mu=fair, f=sign, low=-1, high=1)
    cosh = proof.have(exp(t) + exp(-t) <= 2 * exp(t**2 / 2), map(proof.unfold, means))
    shifts = [analysis.exp_product(side - t**2 / 2, t**2 / 2, side) for side in (t, -t)]
    proof.conclude([cosh, *shifts])


@prove(probability.bernstein_lemma)
def test_bernstein_lemma(proof):
    remainder = exp(x) - 1 - x
    least_at_zero(proof, x**2 / 2 - (1 - x / 3) * remainder, [analysis.exp_tangent(0, x)])
    with proof.assuming((s <= r) & (r < 3)):
        quadratic = proof.have(exp(s) <= 1 + s + s**2 / (2 - 2 * r / 3), name="a parabola above")
    curvature = t**2 / (2 - 2 * t * b / 3)
    proof.pointwise(
        exponential_moment <= 1 + t * centre + curvature * second_moment,
        {z: mu},
        [proof.use(quadratic, s=t * f(z), r=t * b)],
    )
    proof.conclude()
