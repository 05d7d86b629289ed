"""The tails of a sample mean: Hoeffding's and Bernstein's bounds, and two lower tails."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    empirical,
    exp,
    expectation,
    forall,
    function,
    iid,
    implies,
    log,
    mean,
    reals,
    sqrt,
)
from verified_rates.proofs.probability.moments import centre, second_moment
from verified_rates.tactics.lemmas import analysis, samples, sums
from verified_rates.theory import probability
from verified_rates.theory.probability import (
    I,
    S,
    a,
    b,
    deviation,
    f,
    h,
    high,
    i,
    low,
    mu,
    n,
    t,
    u,
    z,
)

(r,) = reals("r")

negated = function(z, -f(z))


def by_chernoff(proof, event, **values):
    """Pr(event) ≤ exp(n(b − ta)), for an event that implies a mean of at least a."""
    tail = proof.use(probability.chernoff_for_a_mean, **values)
    large_mean = mean(S, values.get("f", f)) >= values["a"]
    return [tail, proof.union_bound({S: mu}, event, [large_mean])]


def negations(proof):
    """The mean of −f, under the distribution and over the sample."""
    laws = (mu, empirical(S))
    return [proof.pointwise(expectation(w, negated) == -expectation(w, f), {z: w}) for w in laws]


@prove(probability.hoeffding, using=[probability.hoeffding_lemma, probability.chernoff_for_a_mean])
def test_hoeffding(proof):
    rate = 4 * t / (high - low) ** 2
    growth = rate * centre + rate**2 * (high - low) ** 2 / 8
    proof.use(probability.hoeffding_lemma, t=rate)
    by_chernoff(proof, deviation >= t, t=rate, a=centre + t, b=growth)
    exponent = n * (growth - rate * (centre + t)) == -2 * n * t**2 / (high - low) ** 2
    proof.conclude([proof.have(exponent)])


def without_spread(proof, event):
    """With no second moment, f vanishes wherever it can be drawn, and so does its mean."""
    weighted = function(z, mu(z) * f(z) ** 2)
    largest = [sums.above_each_term(weighted), proof.unfold(second_moment)]
    vanishes = proof.have(forall(z, implies(mu(z) > 0, f(z) == 0)), largest)
    proof.pointwise(centre == 0, {z: mu})
    with proof.assuming(iid(mu, I)(S) > 0):
        drawn = proof.use(samples.support(mu, S))
        proof.pointwise(Sum(i, f(S(i))) == 0, i, [vanishes, drawn])
        proof.have(deviation == 0, [samples.total(S, f)])
    return proof.pointwise(Pr({S: mu}, event) <= 0, {S: mu})


@prove(
    probability.sub_gamma_tail, using=[probability.bernstein_lemma, probability.chernoff_for_a_mean]
)
def test_sub_gamma_tail(proof):
    level = sqrt(2) * a * u + b * a**2 / 3
    with proof.assuming(u == 0):
        without_spread(proof, deviation > level)
    with proof.assuming((u > 0) & (r >= 0) & (b >= 0)) as ranges:
        rate = r / (u + r * b / 3)
        allowed = proof.have((rate >= 0) & (rate * b < 3), only=[ranges])
        penalty = rate**2 * u**2 / (2 - 2 * rate * b / 3)
        gain = proof.have(rate * (r * u + b * r**2 / 6) - penalty == r**2 / 2)
    with proof.assuming(u > 0):
        _, gain = (proof.use(fact, r=sqrt(2) * a) for fact in (allowed, gain))
        rate, penalty = (function(r, value)(sqrt(2) * a) for value in (rate, penalty))
        proof.use(probability.bernstein_lemma, t=rate, v=u**2)
        growth = rate * centre + penalty
        tail = by_chernoff(proof, deviation > level, t=rate, a=centre + level, b=growth)
        exponent = proof.have(growth - rate * (centre + level) == -(a**2), only=[gain])
        proof.have(proof.goal, only=[*tail, exponent])
    proof.conclude()


test_bernstein = prove(probability.bernstein, using=[probability.sub_gamma_tail])


@prove(probability.lower_tail, using=[probability.sub_gamma_tail])
def test_lower_tail(proof):
    same = proof.same_function(z, negated(z) ** 2, f(z) ** 2)
    proof.use(probability.sub_gamma_tail, [same], f=negated, b=0)
    upward = function([f, b], proof.left(probability.bernstein.then))(negated, 0)
    proof.pointwise(proof.left() <= upward, {S: mu}, negations(proof))
    proof.conclude()


@prove(probability.lower_tail_with_margin, using=[probability.chernoff_for_a_mean])
def test_lower_tail_with_margin(proof):
    rate = log(1 + h)
    moment = E({z: mu}, exp(rate * negated(z)))
    proof.pointwise(
        (1 + h) * moment == 1 + h + h**2 / 2 * second_moment - h * (2 + h) / 2 * centre,
        {z: mu},
        [analysis.exp_product(rate, -rate, 0)],
        name="a function of a sign is a parabola",
    )
    growth = -h * centre / 2
    proof.have(moment <= 1 + growth)
    negations(proof)
    by_chernoff(proof, mean(S, f) <= 0, f=negated, t=rate, a=0, b=growth)
    proof.conclude()
