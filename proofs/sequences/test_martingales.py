"""Ville's inequality by stopping, and the tails by exponential supermartingales."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    all_of,
    exists,
    exp,
    expectation,
    forall,
    function,
    implies,
    indicator,
    rank,
    reals,
    stepwise,
    sum_before,
    variable,
    where,
)
from verified_rates.tactics.lemmas import expectations, processes, rounds
from verified_rates.theory.probability import I, S, a, b, bernstein_lemma, hoeffding_lemma, v, z
from verified_rates.theory.sequences.martingales import (
    D,
    K,
    azuma,
    azuma_maximal,
    c,
    conditional_variance,
    freedman,
    least,
    s,
    start,
    supermartingale_mean,
    t,
    through,
    total,
    ville,
    ville_exponential,
    x,
)

clock, y = reals("clock y")
r = variable("r", I)
paths, next_draw = {S: K}, {z: K(t, S)}


@prove(supermartingale_mean)
def test_supermartingale_mean(proof):
    proof.pointwise(E(paths, expectation(K(t, S), D(t, S))) <= 0, paths)
    proof.use(processes.tower(K, D, t))
    summed = proof.pointwise(Sum(t, E(paths, D(t, S, S(t)))) <= 0, t)
    proof.conclude(only=[summed, expectations.of_sum(stepwise(K), function([t, S], D(t, S, S(t))))])


@prove(ville, using=[supermartingale_mean])
def test_ville(proof):
    running = function(clock, forall(r, implies(rank(r) < clock, start + through(r, D) < a)))
    stopped = function([t, S, z], indicator(running(rank(t))) * D(t, S, z))
    scaled = expectations.scaled(K(t, S), indicator(running(rank(t))), D(t, S))
    proof.have(expectation(K(t, S), stopped(t, S)) <= 0, [scaled])
    proof.use(supermartingale_mean, D=stopped)
    value, free = (start + sum_before(s, clock, each(s, S, S(s))) for each in (stopped, D))
    invariant = where(running(clock), (value == free) & ((clock == 0) | (value >= 0)), value >= a)
    proof.induction_on_time(clock, t, invariant, [rounds.sum_after(function(s, D(s, S, S(s))), t)])
    reached = exists(t, start + through(t, D) >= a)
    gained = Sum(t, stopped(t, S, S(t)))
    proof.pointwise(a * Pr(paths, reached) <= start + E(paths, gained), paths, [proof.have(a > 0)])
    proof.conclude()


@prove(ville_exponential, using=[ville])
def test_ville_exponential(proof):
    past = sum_before(s, t, D(s, S, S(s)))
    rise = function([t, S, z], exp(past) * (exp(D(t, S, z)) - 1))
    proof.have(expectation(K(t, S), rise(t, S)) <= 0)
    rises, gains = (sum_before(s, clock, each(s, S, S(s))) for each in (rise, D))
    kept = proof.induction_on_time(clock, t, 1 + rises == exp(gains))
    wealth = proof.have(1 + through(t, rise) == exp(through(t, D)), only=[kept])
    proof.use(ville, D=rise, start=1, a=exp(x))
    events = exists(t, through(t, D) >= x), exists(t, 1 + through(t, rise) >= exp(x))
    proof.pointwise(
        Pr(paths, events[0]) <= Pr(paths, events[1]), paths, only=[proof.for_all(t, wealth)]
    )
    proof.conclude()


def by_ville(proof, event, rate, cost, moment, level, by):
    """Pr(∃t. event) ≤ exp(−level), where `moment` bounds E exp(rate·D) by exp(cost)."""
    tilted = function([t, S, z], rate * D(t, S, z) - cost)
    normalised = E(next_draw, exp(tilted(t, S, z)))
    proof.pointwise(exp(cost) * normalised == E(next_draw, exp(rate * D(t, S, z))), next_draw)
    tail = proof.use(ville_exponential, D=tilted, x=level)
    costs = sum_before(s, rank(t) + 1, function(t, cost)(s))
    linear = proof.pointwise(through(t, tilted) == rate * through(t, D) - costs, s, only=[])
    inside = proof.for_all(
        t, proof.have(implies(event, through(t, tilted) >= level), only=[linear, *by])
    )
    chances = (Pr(paths, exists(t, each)) for each in (event, through(t, tilted) >= level))
    return [tail, proof.pointwise(next(chances) <= next(chances), paths, only=[inside])]


@prove(azuma_maximal, using=[ville_exponential, hoeffding_lemma])
def test_azuma_maximal(proof):
    rate, ends = 4 * x / v, {"low": least(t, S), "high": least(t, S) + c(t)}
    moment = proof.use(hoeffding_lemma, mu=K(t, S), f=D(t, S), t=rate, **ends)
    cost = function(t, rate**2 / 8 * c(t) ** 2)
    costs = sum_before(s, rank(t) + 1, cost(s))
    spent = proof.pointwise(costs <= rate**2 / 8 * Sum(s, c(s) ** 2), s, only=[])
    facts = [
        proof.have((costs <= 2 * x**2 / v) & (rate >= 0) & (rate * x == 4 * x**2 / v), [spent])
    ]
    proof.conclude(
        only=by_ville(proof, through(t, D) >= x, rate, cost(t), moment, 2 * x**2 / v, facts)
    )


@prove(azuma, using=[azuma_maximal])
def test_azuma(proof):
    at_the_end = [rounds.last(t), rounds.sum_at_end(function(s, D(s, S, S(s))))]
    ever = Pr(paths, exists(t, through(t, D) >= x))
    proof.conclude(
        only=[
            proof.use(azuma_maximal),
            proof.pointwise(Pr(paths, total >= x) <= ever, paths, only=at_the_end),
        ]
    )


@prove(freedman, using=[ville_exponential, bernstein_lemma])
def test_freedman(proof):
    rate, level = x / (v + b * x / 3), x**2 / (2 * (v + b * x / 3))
    price, spread = rate**2 / (2 - 2 * rate * b / 3), E(next_draw, D(t, S, z) ** 2)
    tuned = proof.have(all_of(rate >= 0, rate * b < 3, price >= 0, rate * x - price * v == level))
    moment = proof.use(bernstein_lemma, [tuned], mu=K(t, S), f=D(t, S), t=rate, v=spread)
    costs = sum_before(s, rank(t) + 1, function(t, price * spread)(s))
    scaled = proof.pointwise(costs == price * conditional_variance, s, only=[])
    event = (through(t, D) >= x) & (conditional_variance <= v)
    proof.conclude(
        only=by_ville(proof, event, rate, price * spread, moment, level, [tuned, scaled])
    )
