"""Contraction one coordinate at a time, and chaining one scale at a time."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    E,
    Function,
    Max,
    Pair,
    Real,
    Sum,
    all_of,
    count,
    exists,
    exp,
    expectation,
    forall,
    function,
    iid,
    implies,
    indicator,
    is_distribution,
    is_lipschitz,
    is_subgaussian,
    log,
    pair,
    rank,
    reals,
    replaced,
    size,
    sqrt,
    sum_before,
    term,
    variable,
    variables,
    where,
)
from verified_rates.tactics.lemmas import expectations, resampling, samples, sums
from verified_rates.tactics.lemmas.schemas import law, with_one_more
from verified_rates.theory.complexity.chaining import (
    C,
    J,
    L,
    N,
    c,
    closer_vectors,
    contraction,
    dudley,
    finer,
    images,
    j,
    net,
    phi,
    points,
    r,
    rademacher,
    root,
    scale,
    squared_distance,
)
from verified_rates.theory.complexity.rademacher import signs_are_subgaussian, vectors
from verified_rates.theory.complexity.signs import (
    coin,
    fair,
    sigma,
    signed_sum,
    squared_norm,
    total,
    weight,
)
from verified_rates.theory.probability import H, I, i, k, n, t, v
from verified_rates.theory.probability.tails import subgaussian_selection

signs = {sigma: fair}
done, place = variable("done", Function(I, Bool)), variable("place", I)
near, far = variables("near far", Function(H, C))
among, before = variables("among before", Function(C, Bool))
link = variable("link", Pair(C, C))
clock, e, m = reals("clock e m")


def fairness(proof):
    return proof.have(is_distribution(fair), only=[proof.unfold(is_distribution(fair))])


@prove(closer_vectors)
def test_closer_vectors(proof):

    def mixed(members):
        return function([k, place], where(members(place), vectors(k, place), images(k, place)))

    valid, sides = fairness(proof), []
    rest = signed_sum(sigma, function(place, where(place == i, 0, mixed(done)(k, place))))
    with proof.assuming(~done(i)):
        for members, own in (done, images), (with_one_more(done, i), vectors):
            best = function(sigma, Max(k, signed_sum(sigma, mixed(members)(k))))
            last = where(coin, own(k, i), -own(k, i))
            total = signed_sum(replaced(sigma, i, coin), mixed(members)(k))
            split = proof.pointwise(total == rest + Sum(place, where(place == i, last, 0)), place)
            split = proof.have(
                total == rest + last, [law("sum_of_one_term", function(place, last), i)]
            )
            again = proof.use(resampling.resampled(function(i, fair), i, best), [valid])
            sides.append((E({coin: fair}, Max(k, rest + last)), proof.rewrite(again, split)))
        for (mean, _), own in zip(sides, (images, vectors), strict=True):
            proof.have(
                mean == (Max(k, rest + own(k, i)) + Max(k, rest - own(k, i))) / 2,
                only=[
                    proof.unfold(mean),
                    *(
                        proof.alike(
                            Max(k, rest + where(side, own(k, i), -own(k, i))), Max(k, rest + way)
                        )
                        for side, way in ((True, own(k, i)), (False, -own(k, i)))
                    ),
                ],
            )
        others = variable("others", Function(H, Real))
        tops = [
            Max(k, others(k) + own(k, i)) + Max(k, others(k) - own(k, i))
            for own in (images, vectors)
        ]
        proof.instance(proof.have(tops[0] <= tops[1]), others=function(k, rest))
        proof.pointwise(E(signs, sides[0][0]) <= E(signs, sides[1][0]), signs)
    limits = [
        proof.alike(rademacher(mixed(function(i, side))), rademacher(own))
        for side, own in ((False, images), (True, vectors))
    ]
    always = proof.induction(done, i, rademacher(images) <= rademacher(mixed(done)))
    proof.conclude(only=[proof.instance(always, function(i, True)), *limits])


@prove(contraction, using=[closer_vectors])
def test_contraction(proof):
    mapped, stretched = function([k, i], phi(i, vectors(k, i))), function([k, i], L * vectors(k, i))
    lipschitz = proof.have(is_lipschitz(phi(i), L))
    sign = proof.have(L >= 0, only=[proof.instance(lipschitz, 0, 1)])
    bound = proof.use(closer_vectors, images=mapped, vectors=stretched)
    linear = proof.pointwise(
        signed_sum(sigma, stretched(k)) == L * signed_sum(sigma, vectors(k)), i
    )
    scaled = proof.pointwise(
        rademacher(stretched) <= L * rademacher(vectors),
        signs,
        [fairness(proof)],
        only=[proof.for_all(k, linear), sign],
    )
    proof.conclude(only=[bound, scaled])


def signs_are_centred(proof):
    """A signed sum has mean 0, and is sub-Gaussian for any v that is at least its squared norm."""
    valid, own = fairness(proof), function(coin, where(coin, weight(i), -weight(i)))
    proof.use(samples.one_draw(fair, i, own), [valid])
    proof.unfold(expectation(fair, own))
    proof.pointwise(Sum(i, E(signs, own(sigma(i)))) == 0, i)
    centred = proof.have(
        E(signs, total) == 0,
        [expectations.of_sum(iid(fair, I), function([i, sigma], own(sigma(i))))],
    )
    with proof.assuming(squared_norm <= v):
        growth, tilted = t * E(signs, total) + t**2 * v / 2, t * total - t**2 * squared_norm / 2
        moment = proof.pointwise(
            E(signs, exp(t * total)) <= exp(growth) * E(signs, exp(tilted)), signs
        )
        moment = proof.have(proof.left(moment) <= exp(growth), [proof.use(signs_are_subgaussian)])
        return centred, proof.have(
            is_subgaussian(iid(fair, I), function(sigma, total), v), only=[proof.for_all(t, moment)]
        )


def projected(choice):
    return rademacher(function(k, points(choice(k))))


def one_link(proof, centred, subgaussian):
    """Two choices of points, each from at most m and 3e apart, differ by at most 6e·√(log m)."""
    difference = function([link, i], points(link.first, i) - points(link.second, i))
    length = squared_distance(points(link.first), points(link.second))
    short = function(link, among(link.first) & before(link.second) & (length <= 9 * e**2))
    sizes = count(c, among(c)), count(c, before(c))
    with proof.assuming(
        all_of(forall(k, short(pair(near(k), far(k)))), sizes[0] <= m, sizes[1] <= m, m >= 1, e > 0)
    ):
        top, _ = proof.obtain(
            k, signed_sum(sigma, points(near(k))) == Max(k, signed_sum(sigma, points(near(k))))
        )
        chosen = pair(near(top), far(top))
        (d,) = variables("d", C)
        proof.pointwise(count([c, d], short(pair(c, d))) <= sizes[1] * sizes[0], [c, d])
        proof.have(
            count(link, short(link)) <= m**2,
            [sums.over_pairs(function(link, indicator(short(link))))],
        )
        proof.instance(centred, weight=difference(link))
        proof.instance(subgaussian, weight=difference(link), v=9 * e**2)
        values = {
            "mu": iid(fair, I),
            "table": function([link, sigma], signed_sum(sigma, difference(link))),
            "N": m**2,
            "v": 9 * e**2,
        }
        bound = proof.use(subgaussian_selection, kept=short, pick=function(sigma, chosen), **values)
        proof.pointwise(
            signed_sum(sigma, difference(chosen))
            == signed_sum(sigma, points(near(top))) - signed_sum(sigma, points(far(top))),
            i,
        )
        proof.pointwise(projected(near) <= projected(far) + proof.left(bound), signs)
        return proof.have(projected(near) <= projected(far) + 6 * e * sqrt(log(m)))


@prove(dudley, using=[signs_are_subgaussian, subgaussian_selection])
def test_dudley(proof):
    centred, subgaussian = signs_are_centred(proof)
    linked, cost = one_link(proof, centred, subgaussian), scale(rank(j) + 1) * sqrt(log(N(j)))

    def within(choice, radius):
        return squared_distance(vectors(k), points(choice(k))) <= radius**2

    def reached(clock, spent):
        few = forall(finer, implies(rank(finer) >= clock, count(c, before(c)) <= N(finer)))
        return all_of(
            forall(k, before(far(k)) & within(far, scale(clock))), few, projected(far) <= 6 * spent
        )

    def exhibited(statement, choice, members, by):
        fact = proof.have(function([far, before], statement)(choice, members), by)
        inner = proof.exhibit(before, function(far, statement)(choice), members, [fact])
        return proof.exhibit(far, exists(before, statement), choice, [inner])

    alone = proof.have(
        projected(function(k, root)) == 0,
        only=[
            proof.alike(projected(function(k, root)), E(signs, signed_sum(sigma, points(root)))),
            proof.instance(centred, weight=points(root)),
        ],
    )
    start = exhibited(
        reached(term(0), term(0)),
        function(k, root),
        function(c, c == root),
        [alone, law("sum_of_one_term", function(c, 1), root), proof.have(scale(term(0)) == r)],
    )
    spent, radius = sum_before(finer, j, function(j, cost)(finer)), scale(rank(j) + 1)
    nearest, is_near = proof.obtain(c, net(j, c) & within(function(k, c), radius))
    choice = function(k, nearest)
    with proof.assuming(reached(rank(j), spent), some=[far, before]):
        gaps = [squared_distance(vectors(k), points(each)) for each in (nearest, far(k))]
        proof.pointwise(
            squared_distance(points(nearest), points(far(k)))
            <= 3 * gaps[0] + Fraction(3, 2) * gaps[1],
            i,
        )
        longer = proof.use(linked, near=choice, among=net(j), m=N(j), e=radius)
        step = exhibited(
            reached(rank(j) + 1, spent + cost), choice, net(j), [longer, proof.for_all(k, is_near)]
        )
    invariant = exists(
        [far, before], reached(clock, sum_before(finer, clock, function(j, cost)(finer)))
    )
    end = proof.parts(proof.induction_on_time(clock, j, invariant, [start, step]))[0]
    with proof.assuming((e > 0) & forall(k, within(far, e))):
        sums_of = [signed_sum(sigma, each) for each in (vectors(k), points(far(k)))]
        proof.pointwise(
            2 * e * sqrt(n) * (sums_of[0] - sums_of[1])
            <= sqrt(n) ** 2 * squared_distance(vectors(k), points(far(k))) + e**2 * n,
            i,
        )
        each = proof.have(sums_of[0] <= sums_of[1] + sqrt(n) * e)
        rest = proof.pointwise(
            rademacher(vectors) <= projected(far) + sqrt(n) * e,
            signs,
            [fairness(proof)],
            only=[proof.for_all(k, each)],
        )
    with proof.assuming(reached(size(J), Sum(j, cost)), some=[far, before]):
        shown = proof.have(proof.goal, [proof.use(rest, e=scale(size(J)))])
    proof.conclude(only=[end, shown])
