"""Jensen's inequality from a supporting line, and Hölder's from Young's."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Min,
    Pr,
    all_of,
    exp,
    expectation,
    function,
    implies,
    is_convex_on,
    log,
    reals,
    variable,
    where,
)
from verified_rates.tactics.lemmas import logarithms
from verified_rates.theory.probability import Z, a, b, f, high, low, mu, z
from verified_rates.theory.probability.convexity import (
    g,
    holder,
    jensen,
    jensen_on_an_interval,
    p,
    paley_zygmund,
    phi,
    q,
    theta,
)

x, y, m = reals("x y m")
w = variable("w", Z)
centre = expectation(mu, f)


@prove(jensen_on_an_interval)
def test_jensen_on_an_interval(proof):
    ends = [proof.pointwise(side, {z: mu}) for side in (low <= centre, centre <= high)]
    slope = function(x, (phi(x) - phi(m)) / (x - m))
    with proof.assuming(all_of(low <= x, x < m, m < y, y <= high)) as ordered:
        share = (y - m) / (y - x)
        mixed = proof.have(all_of(share >= 0, share <= 1, share * x + (1 - share) * y == m))
        chord = proof.instance(proof.have(is_convex_on(phi, low, high)), x, y, share)
        below = proof.have(
            phi(m) <= share * phi(x) + (1 - share) * phi(y), only=[mixed, chord, ordered]
        )
        rising = proof.have(slope(x) <= slope(y), only=[below, ordered], name="the slopes rise")
    with proof.assuming((low <= m) & (m <= high)) as inside:
        # Between the slopes to the left and those to the right, whichever of them there are.
        least = Min(w, slope(f(w)))
        steepest = Max(w, where(f(w) < m, slope(f(w)), least))
        pairs = proof.for_all(w, proof.instance(rising, x=f(w), y=f(z)))
        proof.have(
            where(f(z) < m, slope(f(z)) <= steepest, implies(f(z) > m, steepest <= slope(f(z)))),
            only=[pairs, proof.have(jensen_on_an_interval.given[2]), inside],
        )
        supported = phi(m) + steepest * (centre - m) <= E({z: mu}, phi(f(z)))
        averaged = proof.pointwise(supported, {z: mu})
    proof.conclude(only=[proof.use(averaged, only=ends, m=centre)])


@prove(jensen, using=[jensen_on_an_interval])
def test_jensen(proof):
    anywhere = proof.have(is_convex_on(phi, low, high))
    ends = {"low": Min(z, f(z)), "high": Max(z, f(z))}
    proof.conclude([proof.use(jensen_on_an_interval, [proof.instance(anywhere, **ends)], **ends)])


@prove(holder)
def test_holder(proof):
    conjugate = proof.have(all_of(p > 1, q > 1, 1 / q == 1 - 1 / p))
    moments = [function(z, abs(h(z)) ** r) for h, r in ((f, p), (g, q))]
    signs = [proof.use(logarithms.positive_mean(mu, each), [conjugate]) for each in moments]
    norms, scale = (expectation(mu, each) for each in moments), a ** (1 / p) * b ** (1 / q)
    named = dict(zip("ab", norms, strict=True))
    with proof.assuming(all_of(x > 0, y > 0, a > 0, b > 0)) as positive:
        logs = p * log(x) - log(a), q * log(y) - log(b)
        middle = log(x) + log(y) - 1 / p * log(a) - 1 / q * log(b)
        chord = proof.use(logarithms.exp_below_chord(1 / p, *logs, middle), only=[conjugate])
        proof.have(scale > 0)
        shares = [exp(logs[0]) == x**p / a, exp(logs[1]) == y**q / b, exp(middle) == x * y / scale]
        shared = proof.rewrite(chord, *(proof.have(each, only=[positive]) for each in shares))
    with proof.assuming((a > 0) & (b > 0)) as spread:
        young = proof.instance(shared, x=abs(f(z)), y=abs(g(z)))
        bound = 1 / p / a * moments[0](z) + (1 - 1 / p) / b * moments[1](z)
        each = proof.have(1 / scale * abs(f(z) * g(z)) <= bound, only=[young, spread, conjugate])
        total = 1 / p / a * named["a"] + (1 - 1 / p) / b * named["b"]
        averaged = proof.pointwise(1 / scale * proof.left() <= total, {z: mu}, only=[each])
        usual = proof.have(
            implies((named["a"] == a) & (named["b"] == b), proof.left() <= scale), [averaged]
        )
    with proof.assuming((named["a"] <= 0) | (named["b"] <= 0)):
        null = proof.pointwise(proof.left() <= 0, {z: mu}, signs)
    proof.conclude(only=[proof.instance(usual, **named), null])


@prove(paley_zygmund)
def test_paley_zygmund(proof):
    c = (1 - theta) * centre / E({z: mu}, f(z) ** 2)
    parabola = 2 * c * (f(z) - theta * centre) - c**2 * f(z) ** 2
    large = Pr({z: mu}, f(z) > theta * centre)
    proof.conclude(
        [proof.pointwise(E({z: mu}, parabola) <= large, {z: mu}, name="a parabola below")]
    )
