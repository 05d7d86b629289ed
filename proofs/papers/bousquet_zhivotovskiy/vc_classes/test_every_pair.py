"""The third stage for every pair, by the self-normalised bound on subsets of disagreements."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Pair,
    Pr,
    Product,
    Sum,
    all_of,
    any_of,
    count,
    empirical,
    exists,
    exp,
    expectation,
    forall,
    function,
    iid,
    implies,
    indicator,
    is_distribution,
    log,
    mean,
    pair,
    reals,
    smaller,
    variable,
    where,
)
from verified_rates.proofs.combinatorics.labellings import labellings, trace
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.completions import (
    radius_is_past_critical,
)
from verified_rates.tactics.lemmas import (
    analysis,
    products,
    samples,
    sums,
)
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.combinatorics.counting import (
    cardinality,
    is_subset,
    labels,
    number_of_subsets,
    points,
    subsets,
)
from verified_rates.theory.combinatorics.shattering import growth, traces
from verified_rates.theory.complexity.ghost_samples import (
    ratios_stay_close,
    stays_close,
)
from verified_rates.theory.complexity.signs import coin, fair
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.derived_classes import (
    disagreements,
    growth_of_derived_classes,
    indices,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import (
    filler,
    net_radius,
    nets,
    nets_are_smallest,
    r,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import (
    critical_radius,
    log2,
    maximum_is_attained,
    net,
    net_has_a_near_member,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import D, risk_on
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import mean_by_points
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import every_pair
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.every_pair import (
    capped_mass,
    fills_badly,
    piece,
    ratio,
    regret,
    vote_bound,
    weight,
    within,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.typical_samples import (
    DRIFT,
    alpha_pays_for_the_growth,
    paper_alpha,
)
from verified_rates.theory.probability.images import samples_stay_in_the_support
from verified_rates.theory.setting import (
    F,
    I,
    U,
    bayes,
    contested,
    delta,
    diameter,
    distance,
    f,
    g,
    h,
    hamming,
    has_margin,
    mass,
    mu,
    n,
    phi,
    psi,
    x,
    z,
)
from verified_rates.theory.specifications import vote

a, b, e, s, y, Q, Qn = reals("a b e s y Q Qn")
member, whole = variable("member", Pair(indices.sort, phi.sort)), variable("whole", phi.sort)
pieces = function([member, x], within(x) & disagreements(F)(member.first, x) & member.second(x))
base_ratio, KAPPA = (DRIFT * paper_alpha) ** 2, Fraction(377, 1000)


def pieces_are_few(proof):
    """Each labelling by a piece lies inside one by a pair, on at most D points."""
    inside, by_pairs = function(x, within(x) & whole(x)), labellings(disagreements(F), points)
    with proof.assuming(whole == trace(disagreements(F)(indices), points), some=[indices]) as same:
        own = count(x, within(x) & disagreements(F)(indices, x))
        fewer = proof.pointwise(cardinality(inside) <= own, x, only=[same])
        small = proof.have(
            cardinality(inside) * log(2) <= D * log(2),
            [
                fewer,
                proof.instance(
                    proof.have(every_pair.subsets_stay_close.given[-1]),
                    indices.first,
                    indices.second,
                ),
            ],
        )
        few = proof.have(
            subsets(inside) <= exp(D * log(2)), only=[small, proof.use(number_of_subsets, A=inside)]
        )
    holds = function(whole, indicator(by_pairs(whole)) * indicator(is_subset(labels, inside)))
    with proof.assuming(labels == trace(pieces(member), points), some=[member]) as same:
        shown = trace(disagreements(F)(member.first), points)
        one = proof.instance(proof.use(sums.above_each_term(holds), only=[]), shown)
        facts = [
            proof.have(by_pairs(shown), only=[]),
            proof.have(function(whole, is_subset(labels, inside))(shown), only=[same]),
        ]
        covered = proof.have(Sum(whole, holds(whole)) >= 1, only=[one, *facts])
    total, cell = Sum([labels, whole], holds(whole)), function([labels, whole], holds(whole))
    row = sums.scaled(
        indicator(by_pairs(whole)), function(labels, indicator(is_subset(labels, inside)))
    )
    facts = [
        proof.pointwise(cardinality(labellings(pieces, points)) <= total, labels, only=[covered]),
        law("fubini", cell),
    ]
    facts.append(
        proof.pointwise(
            Sum([whole, labels], holds(whole)) <= exp(D * log(2)) * cardinality(by_pairs),
            whole,
            only=[few, row],
        )
    )
    facts += [proof.unfold(traces(sets, points)) for sets in (pieces, disagreements(F))]
    each = proof.have(
        traces(pieces, points) <= exp(D * log(2)) * traces(disagreements(F), points), only=facts
    )
    own, other = (
        where(cardinality(points) <= 2 * n, traces(sets, points), 0)
        for sets in (pieces, disagreements(F))
    )
    top = proof.maximised(
        proof.have(
            own <= exp(D * log(2)) * Max(points, other),
            only=[each, proof.below_maximum(other, points)],
        ),
        points,
    )
    facts = [
        top,
        *(proof.unfold(growth(sets, 2 * n)) for sets in (pieces, disagreements(F))),
        proof.use(growth_of_derived_classes, m=2 * n),
    ]
    return proof.have(growth(pieces, 2 * n) <= exp(D * log(2)) * growth(F, 2 * n) ** 2, only=facts)


@prove(
    every_pair.subsets_stay_close,
    using=[
        ratios_stay_close,
        alpha_pays_for_the_growth,
        growth_of_derived_classes,
        number_of_subsets,
    ],
)
def test_subsets_stay_close(proof):
    paid, signed = (
        proof.use(alpha_pays_for_the_growth),
        proof.have(
            D >= 0, [proof.instance(proof.have(every_pair.subsets_stay_close.given[-1]), f, g)]
        ),
    )
    values = function([member, z], where(pieces(member, z.first), weight(z), 0))
    wide = proof.have(
        (n * ratio >= 2)
        & (ratio >= base_ratio)
        & (-n * ratio / 2 + D * log(2) == -n * base_ratio / 2),
        only=[paid, signed],
    )
    rare = proof.use(
        ratios_stay_close,
        [wide],
        mu=mu,
        F=pieces,
        table=values,
        place=function(z, z.first),
        t=ratio,
    )
    joined = proof.have(
        exp(-n * ratio / 2) * exp(D * log(2)) == exp(-n * base_ratio / 2),
        only=[wide, analysis.exp_product(-n * ratio / 2, D * log(2), -n * base_ratio / 2)],
    )
    small = proof.have(
        proof.left(rare) <= delta / 8,
        only=[rare, pieces_are_few(proof), joined, paid, wide, proof.have(delta > 0)],
    )
    with proof.assuming(~stays_close(mu, U, piece, ratio), some=[f, g, phi]):
        some = proof.exhibit(
            member, ~stays_close(mu, U, values(member), ratio), pair(pair(f, g), phi)
        )
    proof.conclude(
        only=[small, proof.pointwise(proof.left() <= proof.left(rare), {U: mu}, only=[some])]
    )


def close_for(proof, level, values):
    """These values stay close, where it is assumed that those of no f, g and phi stray."""
    close = stays_close(mu, U, values, level)
    with proof.assuming(~close) as bad:
        some = proof.there_is([f, g, phi], bad)
    return proof.have(close, only=[some, proof.have(~exists([f, g, phi], ~close))])


def one_for(kept, weights):
    return function([within, weight], piece)(kept, weights)


@prove(every_pair.every_vote_is_good, using=[every_pair.subsets_stay_close, mean_by_points])
def test_every_vote_is_good(proof):
    level, wrong = function(D, ratio)(diameter(F)), function(x, vote(x) != bayes(mu)(x))
    apart = proof.below_maximum(hamming(F(f), F(g)), [f, g])
    few = proof.for_all(
        [f, g],
        proof.have(
            count(x, within(x) & contested(x)) <= diameter(F),
            only=[
                apart,
                proof.pointwise(
                    count(x, within(x) & contested(x)) <= hamming(F(f), F(g)), x, only=[]
                ),
            ],
        ),
    )
    weights = function(z, where(z.second == bayes(mu)(z.first), 1, -1)), function(z, 1)
    tails = [
        proof.use(every_pair.subsets_stay_close, [few], within=within, weight=each, D=diameter(F))
        for each in weights
    ]
    with proof.assuming(
        all_of(
            h > 0,
            h <= 1,
            a >= 0,
            Q >= 0,
            Qn >= 0,
            s >= 0,
            e <= 1,
            e >= h * Q,
            (e + s) ** 2 <= a * (Q + Qn + 2 * e * s),
            (Q - Qn) ** 2 <= a * (Q + Qn - 2 * Q * Qn),
        )
    ) as given:
        with proof.assuming((h * e > 3 * a) & (a > 0)) as large:
            total = proof.have(e**2 <= a * (Q + Qn), only=[given, large])
            signs = proof.have(all_of(h > 0, h <= 1, Q >= 0, Qn >= 0, e >= h * Q), only=[given])
            many = proof.have((Q + Qn >= 3 * Q) & (Q + Qn > 9 * a), only=[total, large, signs])
            absurd = proof.have(
                False,
                only=[many, large, signs, proof.have((Q - Qn) ** 2 <= a * (Q + Qn), only=[given])],
            )
        scalar = proof.have(h * e <= 3 * a, only=[absurd, given])
    with proof.on_good_event(*tails):
        signed, plain = (function(phi, one_for(within, each))(wrong) for each in weights)
        facts = [
            proof.instance(close_for(proof, level, one_for(within, each)), phi=wrong)
            for each in weights
        ]
        sums_ = {
            (under, values): proof.use(mean_by_points, mu=under, loss=values)
            for under in (mu, empirical(U))
            for values in (signed, plain)
        }
        by_points = {key: proof.right(fact) for key, fact in sums_.items()}
        relations = (
            by_points[mu, signed] == regret,
            h * by_points[mu, plain] <= regret,
            by_points[empirical(U), signed] <= 0,
        )
        facts += [*sums_.values(), *(proof.pointwise(each, x) for each in relations)]
        for under in mu, empirical(U):
            relations = [
                E({z: under}, values(z) ** 2) == expectation(under, plain)
                for values in (signed, plain)
            ]
            facts += [
                proof.pointwise(each, {z: under})
                for each in (
                    *relations,
                    0 <= expectation(under, plain),
                    expectation(under, signed) <= 1,
                )
            ]
        facts.append(proof.have((h > 0) & (h <= 1) & (diameter(F) >= 0), [apart]))
        small = proof.use(
            scalar,
            only=facts,
            a=level,
            e=regret,
            s=-mean(U, signed),
            Q=expectation(mu, plain),
            Qn=mean(U, plain),
        )
        proof.have(regret <= vote_bound, only=[small, facts[-1]])
    proof.conclude()


@prove(every_pair.small_nets_need_few_points, using=[net_has_a_near_member, mean_by_points])
def test_small_nets_need_few_points(proof):
    """A random labelling of the set is rarely near any one centre, yet always near some."""
    capped, draws = function(x, where(points(x), smaller(n * mass(mu, x), 1), 0)), {phi: fair}
    with proof.assuming(y >= 0):
        start = proof.have(
            implies(y <= 1, (1 + exp(-y)) / 2 <= exp(-KAPPA * y)), only=[proof.have(y >= 0)]
        )
        scalar = proof.have(
            (1 + exp(-y)) / 2 <= exp(-KAPPA * smaller(y, 1)),
            [start, proof.have((1 + exp(-1)) / 2 <= exp(-KAPPA))],
        )
    masses = proof.have(n * mass(mu, x) >= 0)
    cost = function([x, coin], -indicator(points(x) & (coin != psi(x))) * (n * mass(mu, x)))
    factor = function([x, coin], exp(cost(x, coin)))
    average = expectation(fair, factor(x))
    each = proof.have(
        (average >= 0) & (average <= exp(-KAPPA * capped(x))),
        only=[proof.unfold(average), proof.use(scalar, only=[masses], y=n * mass(mu, x))],
    )
    facts = [
        proof.use(
            products.monotone(function(x, average), function(x, exp(-KAPPA * capped(x)))),
            only=[proof.for_all(x, each)],
        )
    ]
    facts += [
        samples.independent_factors(fair, factor),
        products.exp_of_sum(function(x, -KAPPA * capped(x))),
        sums.scaled(-KAPPA, capped),
    ]
    joint = Product(x, factor(x, phi(x)))
    unlikely = proof.have(E(draws, joint) <= exp(-KAPPA * capped_mass), only=facts)
    shown, score = trace(phi, points), Sum(x, cost(x, phi(x)))
    by_points = proof.use(
        mean_by_points, loss=function(z, indicator(shown(z.first) != psi(z.first)))
    )
    linear = proof.pointwise(-n * proof.right(by_points) <= score, x, [masses])
    kept = function(psi, indicator(net(psi)) * joint)
    product = products.exp_of_sum(function(x, cost(x, phi(x))))
    above = proof.instance(
        proof.use(
            sums.above_each_term(kept),
            only=[proof.for_all(psi, proof.have(kept(psi) >= 0, only=[product]))],
        ),
        psi,
    )
    with proof.assuming(net(psi) & (distance(mu, shown, psi) < r), some=[psi]) as near:
        close = proof.have(-n * r <= score, only=[near, by_points, linear])
        large = proof.have(exp(-n * r) <= Sum(psi, kept(psi)), only=[near, close, above, product])
    large = proof.have(
        exp(-n * r) <= Sum(psi, kept(psi)),
        only=[large, proof.use(net_has_a_near_member, gamma=r, phi=shown)],
    )
    means = Sum(psi, indicator(net(psi)) * E(draws, joint))
    facts = [
        proof.pointwise(exp(-n * r) <= means, draws, only=[large]),
        proof.pointwise(
            means <= exp(-KAPPA * capped_mass) * cardinality(net), psi, only=[unlikely]
        ),
    ]
    bits = proof.have(
        (cardinality(net) >= 1)
        & (log(cardinality(net)) >= 0)
        & (log(cardinality(net)) <= log(2) * (n * r))
    )
    logs = proof.have(
        -n * r <= -KAPPA * capped_mass + log(cardinality(net)),
        only=[
            *facts,
            bits,
            analysis.exp_product(-KAPPA * capped_mass, log(cardinality(net)), -n * r),
        ],
    )
    proof.conclude(only=[logs, bits])


def heavy_and_light(proof, heavy):
    """Each pair differs on at most 9nr/2 heavy points, and on light ones of mass at most 9r/2."""
    own = nets(g, f)
    smallest, past = (
        proof.instance(proof.have(nets_are_smallest), g, f),
        radius_is_past_critical(proof),
    )
    beyond = proof.use(maximum_is_attained, A=contested, c1=1, gamma=net_radius)
    same = proof.have(
        critical_radius(mu, contested, n) == critical_radius(mu, contested, 1 * n), only=[]
    )
    bits = proof.have(log2(cardinality(own)) <= n * net_radius, only=[smallest, past, beyond, same])
    capped = proof.use(
        every_pair.small_nets_need_few_points, [smallest, bits], A=contested, net=own, r=net_radius
    )
    light = proof.use(
        mean_by_points, loss=function(z, indicator(~heavy(z.first) & contested(z.first)))
    )
    parts = [
        proof.pointwise(part <= proof.left(capped), x, [proof.have(mass(mu, x) >= 0)])
        for part in (count(x, heavy(x) & contested(x)), n * proof.right(light))
    ]
    few = proof.have(
        count(x, heavy(x) & contested(x)) <= Fraction(9, 2) * n * net_radius,
        only=[parts[0], capped],
    )
    return (
        smallest,
        few,
        proof.have(
            Pr({z: mu}, ~heavy(z.first) & contested(z.first)) <= Fraction(9, 2) * net_radius,
            only=[parts[1], capped, light],
        ),
    )


@prove(
    every_pair.every_filler_is_good,
    using=[
        every_pair.subsets_stay_close,
        every_pair.small_nets_need_few_points,
        ratios_stay_close,
        alpha_pays_for_the_growth,
        growth_of_derived_classes,
        maximum_is_attained,
        net_has_a_near_member,
        mean_by_points,
        samples_stay_in_the_support,
    ],
)
def test_every_filler_is_good(proof):
    heavy, most = function(x, n * mass(mu, x) >= 1), Fraction(9, 2) * n * net_radius
    level, (smallest, few, little) = function(D, ratio)(most), heavy_and_light(proof, heavy)
    lights = function([indices, z], indicator(~heavy(z.first) & disagreements(F)(indices, z.first)))
    paid, on_heavy, light = (
        proof.use(alpha_pays_for_the_growth),
        one_for(heavy, function(z, 1)),
        lights(pair(f, g)),
    )
    rare = proof.use(
        ratios_stay_close,
        [paid],
        mu=mu,
        F=disagreements(F),
        table=lights,
        place=function(z, z.first),
        t=base_ratio,
    )
    tails = [
        proof.have(
            proof.left(rare) <= delta / 8,
            only=[rare, paid, proof.use(growth_of_derived_classes, m=2 * n), proof.have(delta > 0)],
        )
    ]
    tails.append(
        proof.use(
            every_pair.subsets_stay_close,
            [proof.for_all([f, g], few)],
            within=heavy,
            weight=function(z, 1),
            D=most,
        )
    )
    strays = [
        exists(indices, ~stays_close(mu, U, lights(indices), base_ratio)),
        exists([f, g, phi], ~stays_close(mu, U, on_heavy, level)),
    ]
    linear = proof.have(
        implies(
            all_of(a >= 0, Q >= 0, Qn >= 0, (Q - Qn) ** 2 <= a * (Q + Qn - 2 * Q * Qn)),
            (Q <= 2 * Qn + 9 * a / 8) & (Qn <= 2 * Q + 9 * a / 8),
        ),
        only=[],
    )
    truth, positive = (
        trace(bayes(mu), contested),
        proof.have((level >= 0) & (base_ratio >= 0), [few]),
    )
    with (
        proof.assuming((iid(mu, I)(U) > 0) & ~any_of(*strays)) as good,
        proof.assuming(fills_badly, some=[f, g, filler]) as bad,
    ):
        labelled = proof.have(
            implies(mu(z) > 0, z.second == bayes(mu)(z.first)),
            [proof.instance(proof.have(has_margin(mu, 1)), z.first)],
        )
        support = proof.cite(samples_stay_in_the_support, mu=mu, S=U, z=z)
        near, is_near = proof.obtain(
            psi,
            nets(g, f, psi) & (distance(mu, truth, psi) < net_radius),
            [
                proof.use(
                    net_has_a_near_member,
                    [smallest],
                    A=contested,
                    net=nets(g, f),
                    gamma=net_radius,
                    phi=truth,
                )
            ],
        )
        own, other = (
            function(phi, on_heavy)(function(x, each(x) != bayes(mu)(x))) for each in (filler, near)
        )
        close = close_for(proof, level, on_heavy)
        closes = [
            proof.instance(close, phi=function(x, each(x) != bayes(mu)(x)))
            for each in (filler, near)
        ]
        closes.append(
            proof.have(
                stays_close(mu, U, light, base_ratio),
                only=[
                    proof.instance(
                        proof.have(
                            forall(indices, stays_close(mu, U, lights(indices), base_ratio)),
                            only=[good],
                        ),
                        pair(f, g),
                    )
                ],
            )
        )
        facts = [
            little,
            proof.have(distance(mu, truth, near) < net_radius, only=[is_near]),
            proof.have(
                risk_on(empirical(U), contested, filler) <= risk_on(empirical(U), contested, near),
                only=[bad, is_near],
            ),
        ]
        for values, each, fact in zip(
            (own, other, light), (level, level, base_ratio), closes, strict=True
        ):
            known = [
                proof.pointwise(relation, {z: under})
                for under in (mu, empirical(U))
                for relation in (
                    E({z: under}, values(z) ** 2) == expectation(under, values),
                    0 <= expectation(under, values),
                )
            ]
            facts.append(
                proof.use(
                    linear,
                    only=[fact, positive, *known],
                    a=each,
                    Q=expectation(mu, values),
                    Qn=mean(U, values),
                )
            )
        known = [labelled, support, proof.have(is_distribution(mu) & (iid(mu, I)(U) > 0))]
        for relation in (
            risk_on(mu, contested, filler) <= expectation(mu, own) + expectation(mu, light),
            expectation(mu, other) <= distance(mu, truth, near),
        ):
            facts.append(proof.pointwise(relation, {z: mu}, only=known))
        for relation in (
            mean(U, own) <= risk_on(empirical(U), contested, filler),
            risk_on(empirical(U), contested, near) <= mean(U, other) + mean(U, light),
        ):
            facts.append(proof.pointwise(relation, {z: empirical(U)}, only=known))
        budget = proof.have(
            (level <= base_ratio + Fraction(156, 25) * net_radius) & (net_radius >= 0), only=[few]
        )
        absurd = proof.have(
            False,
            only=[
                *facts,
                budget,
                proof.have(risk_on(mu, contested, filler) > every_pair.filler_bound, only=[bad]),
            ],
        )
    union = proof.pointwise(
        proof.left() <= Pr({U: mu}, strays[0]) + Pr({U: mu}, strays[1]), {U: mu}, only=[absurd]
    )
    proof.conclude(only=[union, *tails])
