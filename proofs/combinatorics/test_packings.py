"""Haussler's packing bound, by Chazelle's argument on a random set of points.

Draw a member f of the packing, and reveal its labels on a set A. The doubt at a point is the chance
that a second member with the same labels on A differs from f there. The one-inclusion graph makes
the doubts small on average, and the packing makes them large unless A tells most members apart.
"""

from verified_rates import prove
from verified_rates.logic import (
    Sum,
    count,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    reals,
    size,
    smaller,
    variable,
    where,
)
from verified_rates.proofs.combinatorics.flips import flipping_keeps_the_sum
from verified_rates.proofs.combinatorics.labellings import agrees_on, labellings, trace
from verified_rates.tactics.lemmas import (
    analysis,
    sums,
)
from verified_rates.theory.combinatorics.counting import (
    binomial_theorem,
    cardinality,
    is_subset,
    labels,
    other,
    points,
)
from verified_rates.theory.combinatorics.packings import (
    edges_along,
    few_edges,
    flip,
    haussler,
    haussler_as_a_power,
    net,
    support_shatters,
    weight,
)
from verified_rates.theory.combinatorics.shattering import d, sauer, shatters, traces, vc_dimension
from verified_rates.theory.setting import F, X, epsilon, f, g, hamming, k, phi, psi, x

a, b, s, t = reals("a b s t")
part = variable("part", points.sort)
members, N = count(f, net(f)), size(X)
showing = function(phi, count(g, net(g) & (phi == trace(F(g), points))))
own = trace(F(f), points)


def alike(revealed):
    return net(g) & agrees_on(revealed, F(g), F(f))


def differing(revealed):
    return count(g, alike(revealed) & (F(g, x) != F(f, x)))


def doubt(revealed):
    return Sum(f, indicator(net(f)) / count(g, alike(revealed)) * differing(revealed))


def by_traces(proof, score):
    """A sum over the members, as a sum over their labellings of A."""
    hit = function(phi, weight(phi) * indicator(net(g) & (phi == trace(F(g), points))))
    summed = Sum(g, indicator(net(g)) * weight(trace(F(g), points))) == Sum(
        phi, weight(phi) * showing(phi)
    )
    fact = proof.pointwise(summed, g, only=[sums.one_term(hit, trace(F(g), points))])
    return proof.instance(fact, w=score)


def traces_shatter_little(proof):
    with proof.assuming(support_shatters(showing, part)) as known:
        shown = (showing(phi) > 0) & agrees_on(part, phi, psi)
        some = proof.have(
            exists(phi, shown), only=[known, proof.unfold(support_shatters(showing, part))]
        )
        with proof.assuming(forall(k, phi != trace(F(k), points))) as never:
            unseen = proof.pointwise(showing(phi) <= 0, g, only=[never])
        masked = exists(k, agrees_on(part, trace(F(k), points), psi))
        with proof.assuming(shown, some=[phi]) as seen:
            found = proof.have(masked, only=[seen, unseen])
        found = proof.have(masked, only=[some, found])
        inside = proof.have(
            is_subset(part, points), only=[proof.instance(found, psi=function(x, True))]
        )
        each = proof.for_all(
            psi, proof.have(exists(k, agrees_on(part, F(k), psi)), only=[found, inside])
        )
        shattered = proof.have(shatters(F, part), only=[each, proof.unfold(shatters(F, part))])
        small = proof.have(
            cardinality(part) <= d,
            only=[shattered, proof.unfold(vc_dimension(F)), proof.have(haussler.given[0])],
        )
    return proof.for_all(part, small)


def doubts_are_small(proof):
    """Hiding one point of A at a time leaves doubts of at most 2d in all, for each member."""
    hidden, opposite = flip(points, x), showing(flip(phi, x))
    share = function(phi, opposite / (showing(phi) + opposite))
    with proof.assuming(points(x)) as inside:
        same, flipped = own == trace(F(g), points), flip(own, x) == trace(F(g), points)
        agree = agrees_on(hidden, F(g), F(f))
        cases = [
            proof.have(same == (agree & (F(g, x) == F(f, x))), only=[inside]),
            proof.have(flipped == (agree & (F(g, x) != F(f, x))), only=[inside]),
        ]
        counts = [
            proof.pointwise(differing(hidden) == showing(flip(own, x)), g, only=cases),
            proof.pointwise(
                count(g, alike(hidden)) == showing(own) + showing(flip(own, x)), g, only=cases
            ),
        ]
        shares = proof.pointwise(
            doubt(hidden) == Sum(f, indicator(net(f)) * share(own)), f, only=counts
        )
        harmonic = proof.have(
            implies((a >= 0) & (b >= 0), b / (a + b) * a <= smaller(a, b)), only=[]
        )
        lighter = proof.use(harmonic, only=[], a=showing(phi), b=opposite)
        edges = proof.pointwise(
            Sum(phi, share(phi) * showing(phi)) <= edges_along(showing, x), phi, only=[lighter]
        )
        each = proof.have(
            doubt(hidden) <= edges_along(showing, x), only=[shares, by_traces(proof, share), edges]
        )
    signs = proof.for_all(phi, proof.have(showing(phi) >= 0, only=[]))
    some = proof.pointwise(0 <= edges_along(showing, x), phi, only=[signs])
    total = Sum(x, indicator(points(x)) * doubt(hidden))
    summed = proof.pointwise(total <= Sum(x, edges_along(showing, x)), x, only=[each, some])
    few = proof.use(few_edges, only=[signs, traces_shatter_little(proof)], w=showing)
    counted = [
        by_traces(proof, function(phi, 1)),
        proof.pointwise(Sum(g, indicator(net(g)) * 1) == members, g, only=[]),
    ]
    counted.append(
        proof.pointwise(Sum(phi, 1 * showing(phi)) == Sum(phi, showing(phi)), phi, only=[])
    )
    return proof.have(total <= 2 * d * members, only=[summed, few, *counted], name="few edges")


def doubts_are_large(proof):
    """Members with the same labels on A differ on a share ε of the points."""
    cell, apart = count(g, alike(points)), epsilon * N
    itself = function(g, indicator(g == f))
    with proof.assuming(net(f)):
        row = Sum(x, indicator(alike(points) & (F(g, x) != F(f, x))))
        rows = proof.pointwise(row == indicator(alike(points)) * hamming(F(g), F(f)), x, only=[])
        far = proof.have(implies(net(g) & (g != f), hamming(F(g), F(f)) >= apart))
        spread = proof.pointwise(
            apart * cell - apart * count(g, g == f) <= Sum(x, differing(points)),
            g,
            only=[rows, far, proof.have(net(f))],
        )
        holds_itself = proof.pointwise(count(g, g == f) <= cell, g, only=[proof.have(net(f))])
        facts = [spread, holds_itself, sums.one_term(itself, f)]
        each = proof.have(
            (cell >= 1) & (apart * (cell - 1) <= Sum(x, differing(points))), only=facts
        )
    same = proof.have((own == trace(F(g), points)) == agrees_on(points, F(g), F(f)), only=[])
    sized = proof.pointwise(cell == showing(own), g, only=[same])
    cells = Sum(f, indicator(net(f)) * (1 / showing(own)))
    scaled = sums.scaled(indicator(net(f)) / cell, function(x, differing(points)))
    large = proof.pointwise(
        apart * members - apart * cells <= Sum(x, doubt(points)), f, only=[each, sized, scaled]
    )
    with proof.assuming(~labellings(F, points)(phi)) as never:
        unseen = proof.pointwise(showing(phi) == 0, g, only=[never])
    seen = proof.pointwise(
        Sum(phi, 1 / showing(phi) * showing(phi)) <= cardinality(labellings(F, points)),
        phi,
        only=[unseen],
    )
    facts = [
        by_traces(proof, function(phi, 1 / showing(phi))),
        seen,
        proof.unfold(traces(F, points)),
    ]
    few = proof.have(cells <= traces(F, points), only=facts)
    return proof.have(
        apart * (members - traces(F, points)) <= Sum(x, doubt(points)),
        only=[large, few, proof.have(apart > 0)],
        name="the members are far apart",
    )


chance = exp(s * cardinality(points))
whole = Sum(points, chance)


def hiding_a_point(proof):
    """A set that holds x is exp(s) times as likely as the same set without it."""
    score = function(points, chance * (indicator(points(x)) * doubt(flip(points, x))))
    with proof.assuming(points(x)) as inside:
        nobody = proof.pointwise(differing(points) == 0, g, only=[inside])
        known = proof.pointwise(doubt(points) == 0, f, only=[nobody])
    with proof.assuming(~points(x)) as outside:
        split = cardinality(flip(points, x)) == cardinality(points) + count(other, other == x)
        facts = [
            proof.pointwise(split, other, only=[outside]),
            sums.one_term(function(other, indicator(other == x)), x),
        ]
        grown = proof.have(cardinality(flip(points, x)) == cardinality(points) + 1, only=facts)
        likelier = proof.have(
            exp(s * cardinality(flip(points, x))) == exp(s) * chance, only=[grown]
        )
    twice = flip(flip(points, x), x)
    back = proof.have(alike(twice) == alike(points), only=[])
    counts = [
        differing(twice) == differing(points),
        count(g, alike(twice)) == count(g, alike(points)),
    ]
    counts = [proof.pointwise(each, g, only=[back]) for each in counts]
    same = proof.pointwise(doubt(twice) == doubt(points), f, only=counts)
    plain = Sum(points, chance * doubt(points))
    moved = proof.pointwise(
        Sum(points, score(flip(points, x))) == exp(s) * plain, points, only=[same, known, likelier]
    )
    return proof.have(
        Sum(points, score(points)) == exp(s) * plain,
        only=[moved, flipping_keeps_the_sum(proof, score, x)],
    )


def weights_add_up(proof, rate):
    """Σ_A exp(rate·|A|) = (1 + exp(rate))^N"""
    everything = function(x, True)
    among = Sum(labels, where(is_subset(labels, everything), exp(rate * cardinality(labels)), 0))
    facts = [
        proof.use(binomial_theorem, A=everything, t=rate),
        proof.pointwise(cardinality(everything) == N, x, only=[]),
    ]
    facts.append(
        proof.pointwise(Sum(labels, exp(rate * cardinality(labels))) == among, labels, only=[])
    )
    return proof.have(
        Sum(points, exp(rate * cardinality(points))) == exp(N * log(1 + exp(rate))), only=facts
    )


def traces_are_few(proof):
    """By Sauer's lemma, the mean number of labellings of A is at most exp(dt + N·exp(s − t))."""
    small = count(labels, is_subset(labels, points) & (cardinality(labels) <= vc_dimension(F)))
    weighted = Sum(labels, where(is_subset(labels, points), exp(-t * cardinality(labels)), 0))
    tilted = proof.instance(
        proof.have(implies(a <= d, exp(d * t) * exp(-t * a) >= 1), only=[proof.have(t >= 0)]),
        a=cardinality(labels),
    )
    tilt = proof.pointwise(
        small <= exp(d * t) * weighted, labels, only=[tilted, proof.have(haussler.given[0])]
    )
    step = log(1 + exp(-t))
    each = proof.have(
        traces(F, points) <= exp(d * t) * exp(cardinality(points) * step),
        only=[proof.use(sauer), tilt, proof.use(binomial_theorem, t=-t)],
    )
    joined = proof.have(
        chance * exp(cardinality(points) * step) == exp((s + step) * cardinality(points)), only=[]
    )
    heavier = Sum(points, exp((s + step) * cardinality(points)))
    summed = proof.pointwise(
        Sum(points, chance * traces(F, points)) <= exp(d * t) * heavier, points, only=[each, joined]
    )
    products_ = [analysis.exp_product(s, step, s + step), analysis.exp_product(s, -t, s - t)]
    grows = proof.have(1 + exp(s + step) <= (1 + exp(s)) * exp(exp(s - t)), only=products_)
    gain = log(1 + exp(s)) + exp(s - t)
    logs = proof.have(
        log(1 + exp(s + step)) <= gain,
        only=[grows, analysis.exp_product(log(1 + exp(s)), exp(s - t), log(1 + exp(s + step)))],
    )
    exponents = proof.have(
        N * log(1 + exp(s + step)) <= N * log(1 + exp(s)) + N * exp(s - t), only=[logs]
    )
    facts = [
        exponents,
        analysis.exp_product(N * log(1 + exp(s)), N * exp(s - t), N * log(1 + exp(s + step))),
    ]
    ratio = proof.have(
        heavier <= exp(N * exp(s - t)) * whole,
        only=[*facts, weights_add_up(proof, s), weights_add_up(proof, s + step)],
    )
    return proof.have(
        Sum(points, chance * traces(F, points)) <= exp(d * t) * exp(N * exp(s - t)) * whole,
        only=[summed, ratio],
    )


@prove(haussler, using=[few_edges, sauer, binomial_theorem])
def test_haussler(proof):
    hidden = indicator(points(x)) * doubt(flip(points, x))
    small = proof.pointwise(
        Sum(points, chance * Sum(x, hidden)) <= 2 * d * members * whole,
        points,
        only=[doubts_are_small(proof)],
    )
    shown, mean_doubt = (
        Sum(points, chance * traces(F, points)),
        Sum(points, chance * Sum(x, doubt(points))),
    )
    large = proof.pointwise(
        epsilon * N * members * whole - epsilon * N * shown <= mean_doubt,
        points,
        only=[doubts_are_large(proof)],
    )
    same = proof.pointwise(
        Sum(points, chance * Sum(x, hidden)) == exp(s) * mean_doubt, x, only=[hiding_a_point(proof)]
    )
    balance = proof.have(
        exp(s) * epsilon * N * (members * whole - shown) <= 2 * d * members * whole,
        only=[small, large, same],
    )
    positive = proof.have(whole > 0, only=[weights_add_up(proof, s)])
    with proof.assuming(
        (t >= 0) & (exp(s) * epsilon * N == 2 * d + 2) & (exp(-t) == epsilon / 2) & (d >= 0)
    ) as tuned:
        rate = proof.have(N * exp(s - t) == d + 1, only=[tuned, analysis.exp_product(s, -t, s - t)])
        few = proof.have(
            shown <= exp(d * t) * exp(d + 1) * whole, only=[traces_are_few(proof), rate]
        )
        weighted = proof.have(members * whole <= (d + 1) * shown, only=[balance, tuned])
        bound = proof.have(
            members <= (d + 1) * (exp(d * t) * exp(d + 1)),
            only=[weighted, few, positive, proof.have(d >= 0)],
        )
    signed = proof.have(d >= 0, only=[proof.unfold(vc_dimension(F)), proof.have(haussler.given[0])])
    sizes = proof.have((epsilon > 0) & (epsilon <= 1) & (N >= 1))
    odds, tilt = log((2 * d + 2) / (epsilon * N)), log(2 / epsilon)
    inverse = analysis.exp_product(tilt, -tilt, 0)
    bound = proof.use(bound, only=[signed, sizes, inverse], s=odds, t=tilt)
    ratio = 2 * exp(1) / epsilon
    logs = proof.have(
        log(ratio) == 1 + tilt, only=[sizes, analysis.exp_product(1, tilt, log(ratio))]
    )
    power = proof.have(
        exp(d * tilt) * exp(d + 1) == exp(1) * exp(d * log(ratio)),
        only=[
            logs,
            analysis.exp_product(d * tilt, d + 1, 1 + d * log(ratio)),
            analysis.exp_product(1, d * log(ratio), 1 + d * log(ratio)),
        ],
    )
    proof.conclude(only=[bound, power, sizes])


@prove(haussler_as_a_power, using=[haussler])
def test_haussler_as_a_power(proof):
    ratio = 2 * exp(1) / epsilon
    ranges = proof.have((epsilon > 0) & (d >= 1))
    facts = [ranges, analysis.exp_product(2, log(ratio), log(41 / epsilon))]
    logs = proof.have(2 + log(ratio) <= log(41 / epsilon), only=facts)
    front = proof.have(
        exp(1) * (d + 1) <= exp(2 * d), only=[ranges, analysis.exp_product(1, d, 2 * d)]
    )
    joined = analysis.exp_product(2 * d, d * log(ratio), d * log(41 / epsilon))
    proof.conclude(only=[proof.use(haussler), ranges, logs, front, joined])
