"""Each regret or mistake bound is a potential, followed through the rounds."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Sum,
    count,
    exp,
    expectation,
    function,
    iid,
    indicator,
    is_distribution,
    log,
    rank,
    reals,
    size,
    sum_before,
)
from verified_rates.tactics.lemmas import analysis, expectations, processes, samples, sums
from verified_rates.theory.probability import H, I, S, f, hoeffding_lemma, k, mu, n
from verified_rates.theory.sequences.online import (
    B,
    R,
    advice,
    bell_is_concave,
    d,
    eta,
    exp_concave,
    exponential_weights,
    forecast,
    gamma,
    guess,
    halving,
    hedge,
    is_consistent,
    label,
    loss,
    margin,
    mixable,
    online_to_batch,
    outcome,
    own,
    perceptron,
    perceptron_weights,
    potential,
    regret,
    s,
    sign,
    squared_loss,
    suffered,
    t,
    u,
    votes,
    w,
    weights,
    weights_are_a_distribution,
    x,
)

(c,) = reals("c")
total = Sum(k, potential(t, k))


def is_positive(proof):
    return proof.have(total > 0)


@prove(weights_are_a_distribution)
def test_weights_are_a_distribution(proof):
    whole = proof.pointwise(Sum(k, weights(k)) == 1 / total * total, k, only=[])
    proof.conclude([whole, is_positive(proof), proof.unfold(is_distribution(weights))])


@prove(mixable)
def test_mixable(proof):
    past, factor = sum_before(s, t, loss(s, k)), exp(-eta * loss(t, k))
    after, mix = Sum(k, exp(-eta * (past + loss(t, k)))), E({k: weights}, factor)
    proof.pointwise(after == total * Sum(k, weights(k) * factor), k)
    shrinks = proof.have(
        after <= total * exp(-eta * own(t)), [proof.unfold(mix), is_positive(proof)]
    )
    spent = sum_before(s, t, own(s))
    bound = size(H) * exp(-eta * sum_before(s, c, own(s)))
    facts = [shrinks, analysis.exp_product(-eta * spent, -eta * own(t), -eta * (spent + own(t)))]
    facts.append(proof.pointwise(Sum(k, exp(-eta * 0)) == size(H), k, only=[]))
    proof.induction_on_time(c, t, Sum(k, potential(c, k)) <= bound, facts)
    best, ours = -eta * Sum(t, loss(t, k)), -eta * Sum(t, own(t))
    proof.instance(proof.use(sums.above_each_term(function(k, exp(best))), only=[]), k)
    logs = proof.have(best <= log(size(H)) + ours, [analysis.exp_product(log(size(H)), ours, best)])
    proof.conclude([logs])


@prove(hedge, using=[mixable, weights_are_a_distribution, hoeffding_lemma])
def test_hedge(proof):
    valid, played = proof.use(weights_are_a_distribution), expectation(weights, loss(t))
    proof.use(hoeffding_lemma, [valid], mu=weights, f=loss(t), t=-eta, low=0, high=1)
    bound = proof.use(mixable, own=function(t, played - eta / 8))
    split = proof.pointwise(Sum(t, played - eta / 8) == Sum(t, played) - eta / 8 * n, t, only=[])
    proof.conclude(only=[bound, split])


test_bell_is_concave = prove(bell_is_concave)


@prove(exp_concave, using=[mixable, weights_are_a_distribution, bell_is_concave])
def test_exp_concave(proof):
    draw = {k: exponential_weights(eta, squared_loss, t)}
    valid, miss = [proof.use(weights_are_a_distribution, loss=squared_loss)], forecast - outcome(t)
    for side in miss <= B, -B <= miss:
        proof.pointwise(side, draw, valid)
    below = proof.use(bell_is_concave, a=miss, b=advice(t, k) - outcome(t))
    top = exp(-eta * miss**2)
    line = E(draw, top * (1 - 2 * eta * miss * (advice(t, k) - forecast)))
    mix = E(draw, exp(-eta * squared_loss(t, k)))
    each = (
        proof.chain(mix)
        .le(line, only=[proof.pointwise(mix <= line, draw, valid, only=[below])])
        .eq(top, only=valid)
        .end()
    )
    proof.conclude(
        only=[
            proof.use(
                mixable, [proof.for_all(t, each)], loss=squared_loss, own=function(t, miss**2)
            )
        ]
    )


@prove(halving)
def test_halving(proof):
    left = function(c, count(k, is_consistent(c)))
    right, wrong = votes(label(t)), votes(~label(t))
    shrinks = [
        proof.pointwise(fact, k, only=[])
        for fact in (left(rank(t) + 1) == right, right + wrong == left(rank(t)))
    ]
    errs = indicator(guess(t) != label(t))
    halved = proof.have(left(rank(t) + 1) * exp(log(2) * errs) <= left(rank(t)), shrinks)
    mistakes = function(c, sum_before(t, c, errs))
    so_far = mistakes(rank(t))
    doubled = analysis.exp_product(log(2) * so_far, log(2) * errs, log(2) * (so_far + errs))
    facts = [halved, doubled, proof.pointwise(left(0) <= size(H), k, only=[])]
    proof.induction_on_time(c, t, left(c) * exp(log(2) * mistakes(c)) <= size(H), facts)
    target = proof.use(sums.above_each_term(function(k, indicator(is_consistent(n)))), only=[])
    proof.have(left(n) >= 1, [target])
    proof.conclude()


@prove(perceptron)
def test_perceptron(proof):
    scale, path = gamma / R**2, perceptron_weights(x, label)
    distance = function(w, Sum(d, (scale * w(d) - u(d)) ** 2))
    errs = indicator(margin(w) <= 0)
    moved = distance(function(d, w(d) + errs * sign * x(t, d)))
    change = 2 * scale**2 * margin(w) - 2 * scale * margin(u) + scale**2 * Sum(d, x(t, d) ** 2)
    proof.pointwise(moved == distance(w) + errs * change, d, only=[])
    nearer = proof.have(moved <= distance(w) - errs * gamma**2 / R**2, name="a mistake nears u")
    mistakes = sum_before(t, c, indicator(margin(path(rank(t))) <= 0))
    norm = Sum(d, u(d) ** 2)
    proof.instance(nearer, w=path(rank(t)))
    proof.pointwise(distance(function(d, 0)) == norm, d, only=[])
    end = proof.induction_on_time(c, t, distance(path(c)) + gamma**2 / R**2 * mistakes <= norm)
    proof.conclude([end, proof.have(distance(path(n)) >= 0, only=[])])


@prove(online_to_batch)
def test_online_to_batch(proof):
    draws, risk = {S: mu}, expectation(mu, suffered(t, S))
    proof.use(processes.tower(function([t, S], mu), suffered, t))
    paid, reference = Sum(t, E(draws, suffered(t, S, S(t)))), Sum(t, E(draws, f(S(t))))
    averaged = proof.pointwise(paid - reference <= regret, draws)
    by_rounds = proof.pointwise(
        paid - reference == Sum(t, E(draws, risk)) - n * expectation(mu, f),
        t,
        [samples.one_draw(mu, t, f)],
    )
    swapped = expectations.of_sum(iid(mu, I), function([t, S], risk))
    proof.conclude(only=[averaged, by_rounds, swapped])
