"""Under a random labelling, the label of an unseen point is a fair coin."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Pr,
    Sum,
    count,
    forall,
    function,
    iid,
    indicator,
    is_distribution,
    pair,
    replaced,
    size,
)
from verified_rates.tactics.lemmas import expectations, resampling, sums
from verified_rates.theory.complexity.signs import coin, fair
from verified_rates.theory.lower_bounds.no_free_lunch import (
    X,
    error,
    errs,
    no_free_lunch,
    points,
    target,
    uniform,
    x,
)
from verified_rates.theory.probability import I, i, n


@prove(no_free_lunch)
def test_no_free_lunch(proof):
    labels, draws, one = {target: fair}, {points: uniform}, {x: uniform}
    valid = [
        proof.have(
            is_distribution(each),
            [proof.unfold(is_distribution(each)), sums.constant(x, 1 / size(X))],
        )
        for each in (fair, uniform)
    ]
    wrong, hits = function(target, indicator(errs)), count(i, points(i) == x)
    with proof.assuming(forall(i, points(i) != x)):
        flipped = replaced(target, x, coin)
        seen = [function(i, pair(points(i), each(points(i)))) for each in (flipped, target)]
        same = proof.alike(*seen)
        chance = E({coin: fair}, wrong(flipped))
        half = proof.have(
            chance == Fraction(1, 2),
            only=[
                proof.unfold(chance),
                *(proof.instance(same, coin=side) for side in (True, False)),
            ],
        )
        again = proof.use(resampling.resampled(function(x, fair), x, wrong))
        proof.have(
            Pr(labels, errs) == Fraction(1, 2),
            [proof.pointwise(proof.left(again) == Fraction(1, 2), labels, valid, only=[half])],
        )
    proof.have(
        1 - hits <= 2 * Pr(labels, errs),
        [proof.use(sums.above_each_term(function(i, indicator(points(i) == x))))],
    )
    proof.pointwise(1 - Sum(i, Pr(one, points(i) == x)) <= 2 * E(one, Pr(labels, errs)), one)
    mass = [
        proof.unfold(Pr(one, points(i) == x)),
        sums.one_term(function(x, uniform(x) * indicator(points(i) == x)), points(i)),
    ]
    proof.pointwise(Sum(i, Pr(one, points(i) == x)) == 1 / size(X) * n, i, only=mass)
    swaps = [
        expectations.swapped(iid(fair, X), *each)
        for each in (
            (uniform, function([x, target], indicator(errs))),
            (iid(uniform, I), function([points, target], error)),
        )
    ]
    overall = proof.pointwise(E(draws, E(labels, error)) >= Fraction(1, 4), draws, [swaps[0]])
    risk = E(draws, error)
    worst = proof.pointwise(E(labels, risk) <= Max(target, risk), labels)
    hard, is_hard = proof.obtain(target, risk == Max(target, risk))
    markov = proof.pointwise(8 * risk <= 1 + 7 * Pr(draws, error >= Fraction(1, 8)), draws)
    both = (risk >= Fraction(1, 4)) & (Pr(draws, error >= Fraction(1, 8)) >= Fraction(1, 7))
    proof.conclude(
        [
            proof.exhibit(
                target,
                both,
                hard,
                [overall, swaps[1], worst, is_hard, proof.instance(markov, target=hard)],
            )
        ]
    )
