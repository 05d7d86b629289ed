"""Chernoff's method for draws that are not alike, and the sharper tails."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Pr,
    Product,
    Sum,
    all_of,
    binary_kl,
    count,
    empirical,
    exp,
    expectation,
    function,
    implies,
    independent,
    indicator,
    is_subgaussian,
    larger,
    log,
    mean,
    reals,
    size,
    sqrt,
    variance,
)
from verified_rates.tactics.lemmas import (
    analysis,
    expectations,
    logarithms,
    products,
    resampling,
    samples,
    sums,
)
from verified_rates.theory.probability import (
    H,
    S,
    a,
    b,
    bernstein,
    chernoff_for_a_mean,
    f,
    hoeffding_lemma,
    i,
    k,
    lower_tail,
    mu,
    n,
    score,
    t,
    u,
    v,
    z,
)
from verified_rates.theory.probability.tails import (
    N,
    bennett,
    chernoff_independent,
    chernoff_kl,
    delta,
    empirical_bernstein,
    excess,
    exp_remainder,
    exponential_markov,
    growth,
    highs,
    hoeffding_independent,
    kept,
    laws,
    lows,
    p,
    pick,
    q,
    remainder_over_square,
    subgaussian_max,
    subgaussian_selection,
    subgaussian_tail,
    table,
    x,
)

y, e, d, m, s, sd = reals("y e d m s sd")
centre = expectation(mu, f)


@prove(exponential_markov)
def test_exponential_markov(proof):
    proof.pointwise(exp(t * a) * Pr({z: mu}, f(z) >= a) <= E({z: mu}, exp(t * f(z))), {z: mu})
    proof.conclude()


@prove(chernoff_independent, using=[exponential_markov])
def test_chernoff_independent(proof):
    own, draw = expectation(laws(i), score(i)), {z: laws(i)}
    exponent = function([i, z], t * (score(i, z) - own))
    moment = E(draw, exp(exponent(i, z)))
    proof.pointwise(exp(t * own) * moment == E(draw, exp(t * score(i, z))), draw)
    ordered = proof.use(products.monotone(function(i, moment), function(i, exp(growth(i)))))
    terms = function(i, exponent(i, S(i)))
    factored = proof.same_function(
        S,
        exp(t * excess),
        Product(i, exp(terms(i))),
        only=[sums.scaled(t, function(i, score(i, S(i)) - own)), products.exp_of_sum(terms)],
    )
    facts = [
        ordered,
        factored,
        products.exp_of_sum(growth),
        resampling.independent_factors(laws, function([i, z], exp(exponent(i, z)))),
    ]
    proof.have(E({S: laws}, exp(t * excess)) <= exp(Sum(i, growth(i))), only=facts)
    proof.conclude(
        [
            proof.use(
                exponential_markov, mu=independent(laws), f=function(S, excess), b=Sum(i, growth(i))
            )
        ]
    )


@prove(hoeffding_independent, using=[chernoff_independent, hoeffding_lemma])
def test_hoeffding_independent(proof):
    width = Sum(i, (highs(i) - lows(i)) ** 2)
    rate = 4 * t / width
    cost = rate**2 * (highs(i) - lows(i)) ** 2 / 8
    each = proof.use(hoeffding_lemma, mu=laws(i), f=score(i), t=rate, low=lows(i), high=highs(i))
    proof.use(chernoff_independent, [each], t=rate, a=t, growth=function(i, cost))
    proof.pointwise(Sum(i, cost) == rate**2 / 8 * width, i, only=[])
    proof.conclude()


test_remainder_over_square = prove(remainder_over_square)


@prove(bennett, using=[chernoff_independent, remainder_over_square])
def test_bennett(proof):
    draw, second = {z: laws(i)}, E({z: laws(i)}, score(i, z) ** 2)
    with proof.assuming((s >= 0) & (m * b**2 == exp_remainder(s * b))):
        with proof.assuming(y <= b):
            parabola = proof.have(
                exp(s * y) <= 1 + s * y + m * y**2,
                [proof.cite(remainder_over_square, x=s * y, b=s * b)],
            )
        bound = s * expectation(laws(i), score(i)) + m * second
        moment = proof.pointwise(
            E(draw, exp(s * score(i, z))) <= 1 + bound, draw, [proof.use(parabola, y=score(i, z))]
        )
        each = proof.have(proof.left(moment) <= exp(bound), only=[moment])
        tail = proof.use(chernoff_independent, [each], t=s, a=t, growth=function(i, m * second))
        spent = proof.have(
            Sum(i, m * second) <= m * v, [sums.scaled(m, function(i, second)), proof.have(m >= 0)]
        )
        tail = proof.have(Pr({S: laws}, excess >= t) <= exp(m * v - s * t), only=[tail, spent])
    rate = log(1 + b * t / v)
    price = (b * t / v - rate) / b**2
    proof.use(tail, s=rate / b, m=price)
    proof.conclude()


@prove(chernoff_kl, using=[chernoff_for_a_mean])
def test_chernoff_kl(proof):
    with proof.assuming(q < 1):
        up, down = log(q) - log(p), log(1 - q) - log(1 - p)
        rate = up - down
        ratios = [
            proof.have(exp(y) * bottom == top, [analysis.exp_product(y, log(bottom), log(top))])
            for y, top, bottom in ((up, q, p), (down, 1 - q, 1 - p))
        ]
        proof.use(logarithms.exp_below_chord(f(z), rate, 0, rate * f(z)))
        moment = proof.pointwise(
            E({z: mu}, exp(rate * f(z))) <= 1 + (exp(rate) - 1) * centre, {z: mu}
        )
        facts = [
            *ratios,
            analysis.exp_product(up, -down, rate),
            analysis.exp_product(down, -down, 0),
        ]
        at_p = proof.have(1 + (exp(rate) - 1) * p == exp(-down), only=facts)
        small = proof.have(
            proof.left(moment) <= exp(-down), [moment, at_p, proof.have(exp(rate) >= 1)]
        )
        tail = proof.use(chernoff_for_a_mean, [small], t=rate, a=q, b=-down)
        inside = proof.have(
            proof.goal, only=[tail, proof.have(-down - rate * q == -binary_kl(q, p))]
        )
    with proof.assuming(q == 1):
        values, drawn = function(i, f(S(i))), Product(i, f(S(i)))
        short = proof.use(sums.above_each_term(function(i, 1 - f(S(i)))))
        counted = [
            short,
            samples.total(S, f),
            proof.pointwise(Sum(i, 1 - f(S(i))) == n - Sum(i, f(S(i))), i, only=[]),
        ]
        with proof.assuming(mean(S, f) >= q):
            proof.have(
                drawn == 1, only=[proof.same_function(i, f(S(i)), 1, counted), products.of_ones(i)]
            )
        below = proof.pointwise(
            proof.left() <= E({S: mu}, drawn),
            {S: mu},
            [proof.use(products.monotone(values, values))],
        )
        powers = [
            proof.use(products.monotone(function(i, centre), function(i, p))),
            products.constant(i, p),
        ]
        proof.have(
            proof.left() <= exp(n * log(p)),
            [below, samples.independent_factors(mu, function(i, f)), *powers],
        )
        edge = proof.have(proof.goal)
    proof.conclude([inside, edge])


@prove(subgaussian_tail, using=[exponential_markov])
def test_subgaussian_tail(proof):
    moment = proof.instance(proof.have(is_subgaussian(mu, f, v)), t / v)
    growth = t / v * centre + (t / v) ** 2 * v / 2
    tail = proof.use(exponential_markov, [moment], t=t / v, a=centre + t, b=growth)
    proof.pointwise(proof.left() <= proof.left(tail), {z: mu})
    proof.conclude()


@prove(subgaussian_selection)
def test_subgaussian_selection(proof):
    picked, spread = proof.left(), exp(s**2 * v / 2)
    term_of = function([k, z], indicator(kept(k)) * exp(s * table(k, z)))
    proof.instance(proof.use(sums.above_each_term(function(k, term_of(k, z))), only=[]), pick(z))
    union = proof.pointwise(
        E({z: mu}, exp(s * table(pick(z), z))) <= Sum(k, expectation(mu, term_of(k))), {z: mu}
    )
    with proof.assuming(kept(k)):
        moment = proof.instance(proof.have(is_subgaussian(mu, table(k), v)), s)
        each = proof.have(E({z: mu}, exp(s * table(k, z))) <= spread, [moment])
    scaled = expectations.scaled(mu, indicator(kept(k)), function(z, exp(s * table(k, z))))
    counted = proof.pointwise(
        proof.right(union) <= spread * count(k, kept(k)), k, only=[each, scaled]
    )
    chosen = function(z, table(pick(z), z))
    convex = [
        proof.use(logarithms.mean_of_exp(mu, function(z, s * chosen(z)))),
        expectations.scaled(mu, s, chosen),
    ]
    proof.have(exp(s * picked) <= spread * N, [union, counted, *convex])
    line = proof.have(s * picked <= s**2 * v / 2 + log(N))
    proof.conclude([proof.instance(line, s=rate) for rate in (picked / v, (log(N) + 1) / picked)])


@prove(subgaussian_max, using=[subgaussian_selection])
def test_subgaussian_max(proof):
    top, is_top = proof.obtain(k, table(k, z) == Max(k, table(k, z)))
    bound = proof.use(
        subgaussian_selection, kept=function(k, True), pick=function(z, top), N=size(H)
    )
    proof.conclude(only=[proof.rewrite(bound, is_top)])


def within_reach(proof):
    """The algebra of the empirical Bernstein bound. The gap is d, and the spreads are s and sd.

    The second moments about the centre are m² on the sample, and x² in truth.
    """
    slack = e * sd + e**2 / 6
    signs = all_of(e > 0, s >= 0, sd >= 0, m >= 0, x >= sd, y >= 0, d <= 1)
    with proof.assuming(all_of(signs, d <= slack, x**2 - m**2 <= e * x, m**2 == s**2 + y**2)):
        with proof.assuming((d > e * s + 7 * e**2 / 6) & (y <= slack - d)):
            absurd = proof.have(False)
        return proof.have(implies(y <= slack - d, d <= e * s + 7 * e**2 / 6), only=[absurd])


@prove(empirical_bernstein, using=[bernstein, lower_tail])
def test_empirical_bernstein(proof):
    """The sample's spread is read about a fixed centre, where Bernstein's bound puts its mean."""
    draws, seen, level = {S: mu}, mean(S, f), log(2 / delta)
    ends = [
        proof.pointwise(side, {z: w})
        for w in (mu, empirical(S))
        for side in (expectation(w, f) >= 0, expectation(w, f) <= 1)
    ]
    about = {
        w: proof.have(E({z: w}, (f(z) - y) ** 2) == variance(w, f) + (expectation(w, f) - y) ** 2)
        for w in (mu, empirical(S))
    }
    algebra = within_reach(proof)
    with proof.assuming(
        all_of(
            a > 0,
            u >= 0,
            u**2 == variance(mu, f),
            t == larger(centre - sqrt(2) * a * u - a**2 / 3, 0),
        )
    ):
        under, square = function(z, centre - f(z)), function(z, (f(z) - t) ** 2)
        proof.have((t >= 0) & (t <= 1))
        proof.pointwise(E({z: mu}, under(z) ** 2) == variance(mu, f), {z: mu})
        first = proof.use(bernstein, f=under, b=1)
        fourth = proof.pointwise(E({z: mu}, square(z) ** 2) <= expectation(mu, square), {z: mu})
        second = proof.use(lower_tail, [fourth], f=square, u=sqrt(expectation(mu, square)))
        roots = {"s": variance(empirical(S), f), "x": expectation(mu, square), "m": mean(S, square)}
        values = {"e": sqrt(2) * a, "sd": u, "d": centre - seen, "y": abs(seen - t)}
        values |= {name: sqrt(value) for name, value in roots.items()}
        facts = [proof.instance(each, y=t) for each in about.values()]
        facts += [proof.have(value >= 0) for value in roots.values()]
        facts += [proof.have(expectation(w, under) == centre - expectation(w, f)) for w in about]
        events = [
            mean(S, under) - expectation(mu, under) > sqrt(2) * a * u + 1 * a**2 / 3,
            -(mean(S, square) - expectation(mu, square)) > sqrt(2) * a * values["x"],
        ]
        far = centre - seen > sqrt(2) * a * values["s"] + 7 * a**2 / 3
        with proof.assuming(~events[0] & ~events[1]):
            proof.have(~far, [proof.use(algebra, [*facts, *ends], **values), *facts[-2:]])
        union = proof.pointwise(
            Pr(draws, far) <= Pr(draws, events[0]) + Pr(draws, events[1]), draws
        )
        tail = proof.have(Pr(draws, far) <= 2 * exp(-n * a**2), only=[union, first, second])
    radius, spread = sqrt(level / n), sqrt(variance(mu, f))
    tuned = proof.have((radius > 0) & (n * radius**2 == level))
    tail = proof.use(
        tail, a=radius, u=spread, t=larger(centre - sqrt(2) * radius * spread - radius**2 / 3, 0)
    )
    with proof.assuming((a > 0) & (n * a**2 == x) & (y >= 0)):
        roots = proof.have(sqrt(2) * a * sqrt(y) <= sqrt(2 * (n / (n - 1) * y) * x / n))
        weaker = proof.have(
            sqrt(2) * a * sqrt(y) + 7 * a**2 / 3 <= proof.right(roots) + 7 * x / (3 * (n - 1)),
            [proof.have(7 * a**2 / 3 <= 7 * x / (3 * (n - 1)))],
        )
    weaker = proof.use(weaker, [tuned], a=radius, x=level, y=variance(empirical(S), f))
    proof.pointwise(proof.left() <= proof.left(tail), draws, only=[weaker])
    proof.conclude()
