"""The ghost sample inside an exponential moment, where it costs nothing for any n."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Pr,
    Product,
    Sum,
    all_of,
    choose,
    count,
    empirical,
    exists,
    exp,
    expectation,
    forall,
    function,
    implies,
    indicator,
    mean,
    reals,
    variable,
    where,
)
from verified_rates.proofs.papers.bartlett_lugosi.centres import is_drawn, nearby_centre
from verified_rates.proofs.papers.bartlett_lugosi.exchanges import EXCHANGES, over_random_exchanges
from verified_rates.tactics.lemmas import analysis, extremes, products, samples, sums
from verified_rates.theory.complexity.signs import coin, fair, sigma
from verified_rates.theory.papers.bartlett_lugosi import tilted_gaps
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    P,
    Pn,
    T,
    centre,
    f,
    h,
    k,
    phi,
    r,
    used,
)
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import new_S, new_T
from verified_rates.theory.papers.bartlett_lugosi.tilted_gaps import (
    centre_weight,
    falls_short,
    largest_weight,
    less_phi,
    m,
    shrunk_gap,
    shrunk_total,
    tilt,
    tilted_gap,
    w,
)
from verified_rates.theory.probability import S, Z, hoeffding_lemma_for_a_sign, i, mu, n, z

a, b, s, t = reals("a b s t")
y = variable("y", Z)
signs = {sigma: fair}
totals = function(f, shrunk_total)


@prove(tilted_gaps.tilted_gap_of_one_function, using=[hoeffding_lemma_for_a_sign])
def test_tilted_gap_of_one_function(proof):
    proof.use(hoeffding_lemma_for_a_sign, t=m * a)
    both = proof.have(exp(tilt(a)) + exp(tilt(-a)) <= 2, name="Hoeffding's lemma")
    gap = phi(S(i)) - phi(T(i))
    factor = function([i, coin], where(coin, exp(tilt(gap)), exp(tilt(-gap))))
    average = expectation(fair, factor(i))
    facts = [proof.instance(both, a=gap), proof.unfold(average)]
    proof.have((average >= 0) & (average <= 1), facts)
    independent = proof.use(samples.product_at_most_one(fair, factor))
    joint = Product(i, factor(i, sigma(i)))
    score = function(i, tilt(phi(new_T(i)) - phi(new_S(i))))
    proof.same_function(i, exp(score(i)), factor(i, sigma(i)), only=[])
    facts = [products.exp_of_sum(score)]
    factored = proof.same_function(sigma, exp(tilted_gap(phi, new_S, new_T)), joint, facts)
    proof.conclude([factored, independent])


@prove(tilted_gaps.tilted_gap_on_a_cover)
def test_tilted_gap_on_a_cover(proof):
    rising = proof.have(implies((a <= b) & (a + b <= 4), tilt(a) <= tilt(b)), name="tilt rises")
    near, _ = nearby_centre(proof, r)
    weights = function(k, indicator(used(k)) * centre_weight)
    bounded = exp(shrunk_total) <= Sum(k, weights(k))
    with proof.assuming(near, some=[k]):
        values = less_phi(centre(k))
        for sample in (S, T):
            is_drawn(proof, sample(i))
        proof.use(rising, a=shrunk_gap(S(i), T(i)), b=values(T(i)) - values(S(i)))
        proof.pointwise(shrunk_total <= tilted_gap(values, S, T), i)
        proof.instance(proof.use(sums.above_each_term(weights)), k)
        shown = proof.have(bounded)
    shown = proof.have(bounded)
    top = choose(f, forall(h, totals(h) <= totals(f)))
    proof.conclude([proof.instance(shown, f=top), proof.unfold(Max(f, shrunk_total))])


@prove(
    tilted_gaps.tilted_gap_of_the_class,
    using=[*EXCHANGES, tilted_gaps.tilted_gap_on_a_cover, tilted_gaps.tilted_gap_of_one_function],
)
def test_tilted_gap_of_the_class(proof):
    statistic = function([S, T], largest_weight)

    def on_a_cover(used, centre, covering):
        each = proof.use(tilted_gaps.tilted_gap_of_one_function, phi=less_phi(centre(h)))
        summed = Sum(h, indicator(used(h)) * proof.left(each))
        proof.use(tilted_gaps.tilted_gap_on_a_cover, S=new_S, T=new_T, used=used, centre=centre)
        exchanged = E(signs, statistic(new_S, new_T))
        linear = proof.pointwise(exchanged <= summed, signs)
        small = proof.pointwise(summed <= count(h, used(h)), h)
        return proof.have(exchanged <= count(h, used(h)), only=[linear, small])

    proof.conclude([over_random_exchanges(proof, statistic, r, 1, on_a_cover)])


def mean_tilt_is_large(proof):
    """Where f falls short, its tilted gap has a mean of at least n·w over the ghost sample."""
    ranges = all_of(a >= 0, a <= 1, b >= 0, b <= 1)
    square = proof.have(implies(ranges, m**2 * (a - b) ** 2 <= m**2 * (a + b)), only=[])
    for x in (z, y):
        proof.use(square, a=F(f, x), b=phi(x))

    def below(ghost_f, ghost_phi, own_f, own_phi):
        """`tilt` with each square bounded, so that it is linear in the values at either point."""
        ghost, own = ghost_f - ghost_phi, own_f - own_phi
        gap = ghost - own - 2 * r
        spread = ghost_f + ghost_phi + own_f + own_phi - 2 * ghost * own - 4 * r * (gap + r)
        return m * gap - m**2 * spread / 2

    def linear(value, first, second):
        """The same value, with the two means in `first` and `second` standing outside."""
        at = function([s, t], value)
        return at(0, 0) + (at(1, 0) - at(0, 0)) * first + (at(0, 1) - at(0, 0)) * second

    P_phi, Pn_phi = expectation(mu, phi), mean(S, phi)
    at_point = function(y, E({z: mu}, tilt(shrunk_gap(y, z))))
    proof.pointwise(linear(below(s, t, F(f, y), phi(y)), P, P_phi) <= at_point(y), {z: mu})
    proof.pointwise(
        linear(below(P, P_phi, s, t), Pn, Pn_phi) <= mean(S, at_point), {y: empirical(S)}
    )
    proof.use(samples.one_draw(mu, i, function(z, tilt(shrunk_gap(S(i), z)))))
    by_draws = Sum(i, E({T: mu}, tilt(shrunk_gap(S(i), T(i)))))
    return proof.have(
        n * w <= E({T: mu}, shrunk_total),
        [
            proof.pointwise(E({T: mu}, shrunk_total) == by_draws, {T: mu}),
            proof.pointwise(by_draws == Sum(i, at_point(S(i))), i),
            samples.total(S, at_point),
        ],
    )


@prove(tilted_gaps.excess_rarely_falls_short, using=[tilted_gaps.tilted_gap_of_the_class])
def test_excess_rarely_falls_short(proof):
    facts = [analysis.exp_tangent(s, a)]
    tangent = proof.have(implies(t <= s, exp(a) * (1 - a) + exp(a) * t <= exp(s)), facts)
    level, moment = n * w, E({T: mu}, largest_weight)
    with proof.assuming(falls_short, some=[f]):
        proof.instance(extremes.maximum_is_an_upper_bound(totals), f)
        proof.pointwise(
            exp(level) * (1 - level) + exp(level) * E({T: mu}, shrunk_total) <= moment,
            {T: mu},
            [proof.use(tangent, a=level, s=Max(f, shrunk_total), t=shrunk_total)],
            name="exp lies above its tangent",
        )
        proof.have(exp(level) <= moment, [mean_tilt_is_large(proof)])
    proof.pointwise(
        exp(level) * Pr({S: mu}, exists(f, falls_short)) <= E({S: mu}, moment),
        {S: mu},
        name="Markov's inequality",
    )
    proof.use(tilted_gaps.tilted_gap_of_the_class)
    proof.conclude([analysis.exp_product(level, -n * w, 0)])
