"""ERM prefers the worse of two opposite functions whenever a leaning coin's rarer side leads."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    all_of,
    count,
    empirical,
    exp,
    forall,
    function,
    iid,
    implies,
    indicator,
    log,
    reals,
    sqrt,
    term,
    variable,
    where,
)
from verified_rates.tactics.lemmas import (
    analysis,
    products,
    samples,
    sums,
)
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.complexity.signs import (
    coin,
    fair,
    sigma,
    sign_moments,
    signs_are_symmetric,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import fast_bound
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.erm import (
    bias,
    erm_is_slow,
    lead,
    leaning,
    the_unlikely_side_often_leads,
)
from verified_rates.theory.probability.images import image_law, mapped, mapped_sample_is_a_sample
from verified_rates.theory.setting import (
    F,
    I,
    M,
    S,
    best,
    delta,
    excess,
    f,
    g,
    i,
    k,
    mu,
    n,
    p,
    risk,
    x,
    z,
)
from verified_rates.theory.specifications import is_erm

a, b, r, tilt, scale = reals("a b r tilt scale")
j, signs = variable("j", I), {sigma: fair}
own, sign = where(sigma(i), 1, -1), where(lead > 0, 1, where(lead < 0, -1, 0))


def flipped(value, positions):
    return function(sigma, value)(function(j, sigma(j) != positions(j)))


def keeps_the_mean(proof, value, positions):
    return proof.use(signs_are_symmetric, payoff=function(sigma, value), flipped=positions)


def lead_is_small(proof):
    """E|lead| ≤ √n"""
    squares = proof.pointwise(Sum(i, term(1) ** 2) == n, i, only=[])
    second = proof.have(
        E(signs, lead**2) <= n, only=[proof.use(sign_moments, weight=function(i, 1)), squares]
    )
    tangent = proof.instance(proof.have(2 * sqrt(n) * abs(a) <= a**2 + n, only=[]), a=lead)
    averaged = proof.pointwise(
        2 * sqrt(n) * E(signs, abs(lead)) <= E(signs, lead**2) + n,
        signs,
        only=[tangent],
    )
    return proof.have(E(signs, abs(lead)) <= sqrt(n), only=[second, averaged])


def ties_are_rare(proof):
    """At a tie, flipping any one toss gives the lead to its new side."""
    alone = function(j, j == i)
    change = function(j, where(j == i, 2 * own, 0))
    split = proof.pointwise(lead == flipped(lead, alone) + Sum(j, change(j)), j, only=[])
    moved = proof.have(
        flipped(lead, alone) == lead - 2 * own, only=[split, sums.one_term(change, i)]
    )
    paired = proof.pointwise(
        Pr(signs, lead == 0) <= E(signs, own * sign) + E(signs, flipped(own * sign, alone)),
        signs,
        only=[moved],
    )
    each = proof.have(
        Pr(signs, lead == 0) <= 2 * E(signs, own * sign),
        only=[paired, keeps_the_mean(proof, own * sign, alone)],
    )
    summed = proof.pointwise(
        Pr(signs, lead == 0) * n <= 2 * Sum(i, E(signs, own * sign)), i, only=[each]
    )
    total = proof.pointwise(Sum(i, own * sign) == sign * lead, i, only=[])
    return [
        summed,
        proof.pointwise(Sum(i, E(signs, own * sign)) == E(signs, abs(lead)), signs, only=[total]),
    ]


def change_of_measure(proof, ratio):
    weights = function(i, scale - tilt * own)
    masses = proof.same_function(i, leaning(sigma(i)), fair(sigma(i)) * exp(weights(i)))
    exponent = proof.pointwise(Sum(i, weights(i)) == scale * n - tilt * lead, i, only=[])
    facts = [
        masses,
        exponent,
        products.exp_of_sum(weights),
        law("product_of_products", function(i, fair(sigma(i))), function(i, exp(weights(i)))),
    ]
    facts += [proof.unfold(iid(each, I)(sigma)) for each in (leaning, fair)]
    each = proof.have(iid(leaning, I)(sigma) == iid(fair, I)(sigma) * ratio, only=facts)
    means = Pr({sigma: leaning}, lead > 0), E(signs, indicator(lead > 0) * ratio)
    unfolded = list(map(proof.unfold, means))
    same = proof.pointwise(proof.right(unfolded[0]) == proof.right(unfolded[1]), sigma, only=[each])
    return proof.have(means[0] == means[1], only=[same, *unfolded])


@prove(the_unlikely_side_often_leads, using=[sign_moments, signs_are_symmetric])
def test_the_unlikely_side_often_leads(proof):
    small = proof.have(all_of(sqrt(n) >= 56, bias >= 0, sqrt(n) * bias <= 1, 56 * bias <= 1))
    ratio, everywhere = exp(scale * n - tilt * lead), function(j, True)
    fits = all_of(exp(scale - tilt) == 1 - bias, exp(scale + tilt) == 1 + bias)
    with proof.assuming(
        all_of(
            fits, tilt >= 0, tilt * sqrt(n) <= Fraction(101, 100), scale * n >= -Fraction(51, 100)
        )
    ) as tuned:
        weighted = indicator(lead > 0) * ratio
        opposite = proof.pointwise(flipped(lead, everywhere) == -lead, j, only=[])
        height = exp(-Fraction(151, 100))
        tangent = proof.have(
            implies(b >= -Fraction(51, 100), exp(b - a) >= height * (2 - a)),
            only=[analysis.exp_tangent(b - a, -Fraction(151, 100))],
        )
        tangents = [
            proof.use(tangent, only=[tuned], b=scale * n, a=tilt * each)
            for each in (lead, flipped(lead, everywhere))
        ]
        linear = (
            2 * height - height * tilt * E(signs, abs(lead)) - 2 * height * Pr(signs, lead == 0)
        )
        both = proof.pointwise(
            linear <= E(signs, weighted) + E(signs, flipped(weighted, everywhere)),
            signs,
            only=[opposite, *tangents],
        )
        spread = lead_is_small(proof)
        rare = proof.have(
            28 * Pr(signs, lead == 0) <= 1, only=[*ties_are_rare(proof), spread, small]
        )
        gain = proof.have(
            2 - tilt * E(signs, abs(lead)) - 2 * Pr(signs, lead == 0) >= Fraction(917, 1000),
            only=[rare, spread, proof.have((tilt >= 0) & (tilt * sqrt(n) <= Fraction(101, 100)))],
        )
        shown = proof.have(
            proof.goal,
            only=[
                both,
                gain,
                keeps_the_mean(proof, weighted, everywhere),
                change_of_measure(proof, ratio),
            ],
        )
    up, down = log(1 + bias), log(1 - bias)
    values = {"scale": (up + down) / 2, "tilt": (up - down) / 2}
    laws = [
        analysis.log_of_product(1 + bias, 1 - bias),
        *(analysis.exp_tangent(0, log(each)) for each in (1 - bias, (1 + bias) * (1 - bias))),
    ]
    slopes = proof.have(
        (up >= 0) & (down <= 0) & (up - down <= Fraction(101, 50) * bias), only=[small, laws[1]]
    )
    level = proof.have(up + down >= -Fraction(51, 50) * bias**2, only=[small, laws[0], laws[2]])
    facts = [
        proof.have(values["tilt"] * sqrt(n) <= Fraction(101, 100), only=[slopes, small]),
        proof.have(values["scale"] * n >= -Fraction(51, 100), [level]),
        slopes,
        small,
    ]
    proof.conclude(only=[proof.use(shown, only=facts, **values)])


@prove(erm_is_slow, using=[the_unlikely_side_often_leads, mapped_sample_is_a_sample])
def test_erm_is_slow(proof):
    gap, is_right = excess(mu, f), function(z, F(f, z.first) == z.second)
    bound, opposite = 2 * fast_bound(p), proof.have(forall(x, F(f, x) != F(best, x)))
    confident = proof.have(log(4 * M / delta) >= log(80), [proof.have(4 * M / delta >= 80)])
    wide = proof.have(
        n * gap >= Fraction(561, 10) - Fraction(1, 20),
        only=[
            proof.have(bound * n >= Fraction(64, 5) * log(80), [confident]),
            proof.have(gap > bound),
        ],
    )
    many = proof.have((n >= 56**2) & (gap >= 0), only=[wide, proof.have(n * gap**2 <= 1)])
    image = image_law(mu, is_right)
    masses = proof.pointwise(
        Pr({z: mu}, is_right(z) == coin) == (1 + where(coin, -1, 1) * gap) / 2, {z: mu}, [opposite]
    )
    same = proof.same_function(
        coin, image(coin), function(bias, leaning)(gap)(coin), only=[masses, proof.unfold(image)]
    )
    leads = function(sigma, lead > 0)
    tossed = proof.use(
        mapped_sample_is_a_sample, through=is_right, payoff=function(sigma, indicator(leads(sigma)))
    )
    with proof.assuming((g != f) & (g != best)) as third:
        three = proof.pointwise(
            sum(count(k, k == each) for each in (f, g, best)) <= Sum(k, 1), k, [third, opposite]
        )
        two = proof.have(
            False,
            [
                three,
                *(sums.one_term(function(k, indicator(k == each)), each) for each in (f, g, best)),
            ],
        )
    totals = [
        samples.total(S, function(z, indicator(F(each, z.first) != z.second))) for each in (f, best)
    ]
    errors = [count(i, F(each, S(i).first) != S(i).second) for each in (f, best)]
    counted = proof.pointwise(
        function(sigma, lead)(mapped(is_right, S)) == errors[1] - errors[0], i, only=[opposite]
    )
    with proof.assuming(leads(mapped(is_right, S))) as ahead:
        better = proof.have(
            risk(empirical(S), F(f)) < risk(empirical(S), F(best)), only=[ahead, counted, *totals]
        )
        bad = proof.for_all(
            g,
            proof.have(
                implies(is_erm(F, S, g), excess(mu, g) > bound),
                only=[better, two, proof.have(gap > bound)],
            ),
        )
    inside = proof.pointwise(
        Pr({S: mu}, leads(mapped(is_right, S))) <= proof.right(), {S: mu}, only=[bad]
    )
    proof.conclude(
        only=[
            inside,
            tossed,
            same,
            proof.use(the_unlikely_side_often_leads, [many], bias=gap),
            proof.have(10 * delta <= 1),
        ]
    )
