"""A large d∞ packing shatters many cells, whose labellings are far apart on average."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Max,
    Pr,
    Sum,
    all_of,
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
    pair,
    rank,
    reals,
    size,
    term,
    variable,
    variables,
    where,
)
from verified_rates.tactics.lemmas import (
    analysis,
    extremes,
    samples,
    sums,
)
from verified_rates.theory.combinatorics.counting import (
    binomial_theorem,
    cardinality,
    injection_bounds_count,
    is_subset,
    subset_of_any_size,
)
from verified_rates.theory.combinatorics.nets import (
    is_largest_packing,
    is_packing,
    largest_packing_is_a_net,
    net,
    packing_number,
    union_over_a_net,
)
from verified_rates.theory.combinatorics.partial_classes import (
    bit,
    conflicting_functions_are_few,
    partly_shatters,
)
from verified_rates.theory.complexity.signs import fair, hoeffding_for_signs, signed_sum
from verified_rates.theory.papers.bartlett_lugosi import worst_case as claims
from verified_rates.theory.papers.bartlett_lugosi.covers import (
    fewest_groups_are_attained,
    group_count,
    groups_are_at_least_one,
    labels_bound_the_groups,
)
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    F,
    absolute_gap,
    close,
    drawn,
    epsilon,
    f,
    fewest_groups,
    g,
    h,
    is_grouping,
    leader,
    leaders,
    within,
)
from verified_rates.theory.papers.bartlett_lugosi.worst_case import (
    Levels,
    c1,
    c2,
    cell,
    cells,
    close_under,
    evenly,
    groups_under,
    on_the_cells,
    sup_cover,
)
from verified_rates.theory.probability import I, S, hoeffding, i, mu, n, z
from verified_rates.theory.probability.images import mean_under_the_image
from verified_rates.theory.setting import floored_log

a, b, k, r, clock = reals("a b k r clock")
level, (labelling, other) = variable("level", Levels), variables("labelling other", cells.sort)
widest_at, chosen = variable("j", I), variable("chosen", net.sort)
height, value = rank(cell.second) * epsilon / 2, F(f, S(cell.first))
says = function([f, cell, bit], where(bit, value >= height + epsilon / 2, value <= height))
cell_count, m = count(cell, cells(cell)), size(cell.sort)
NETS = [largest_packing_is_a_net, labels_bound_the_groups, groups_are_at_least_one]


@prove(
    groups_are_at_least_one,
    using=[fewest_groups_are_attained, largest_packing_is_a_net, injection_bounds_count],
)
def test_groups_are_at_least_one(proof):
    with (
        proof.assuming(
            is_grouping(close, leader) & (group_count == fewest_groups(close)), some=[leader]
        ) as grouped,
        proof.assuming(is_largest_packing(close, net), some=[net]) as largest,
    ):
        injection = proof.use(
            injection_bounds_count,
            only=[grouped, largest],
            A=net,
            targets=leaders(leader),
            u=leader,
        )
        one = proof.instance(
            proof.use(sums.above_each_term(function(h, indicator(leaders(leader)(h)))), only=[]),
            leader(f),
        )
        shown = proof.have(proof.goal, only=[injection, one, grouped, largest])
    proof.conclude(
        only=[shown, proof.use(fewest_groups_are_attained), proof.use(largest_packing_is_a_net)]
    )


def is_a_closeness(proof, weights, radius, by):
    """Being close under a law is reflexive and symmetric."""
    apart, near = function([f, g], expectation(weights, absolute_gap)), close_under(weights, radius)
    facts = [
        proof.pointwise(each, {z: weights}, by, only=[])
        for each in (apart(f, f) == 0, apart(f, g) == apart(g, f))
    ]
    return [
        proof.for_all(f, proof.have(near(f, f), [facts[0]])),
        proof.for_all([f, g], proof.have(implies(near(f, g), near(g, f)), only=facts)),
    ]


def groups_by_a_net(proof, coarse, fine, triangle):
    """There are no more groups for `coarse` than members of `net`, which is a net for `fine`."""
    centre, is_near = proof.obtain(g, net(g) & fine(f, g))
    label, member = function(f, centre), proof.have(net(centre), only=[is_near])
    near = [proof.instance(is_near, f=each) for each in (f, g)]
    same = proof.have(
        implies(label(f) == label(g), coarse(f, g)),
        only=[*near, proof.instance(triangle, h=label(f))],
    )
    return proof.use(
        labels_bound_the_groups,
        only=[proof.for_all(f, member), proof.for_all([f, g], same)],
        close=coarse,
        label=label,
        used=net,
    )


def packing_conflicts(proof, largest):
    """Values that differ by ε lie on opposite sides of some level."""
    with proof.assuming((a >= 0) & (a + epsilon <= b) & (b <= 1)) as apart:
        fits = exists(
            level, (a <= rank(level) * epsilon / 2) & (rank(level) * epsilon / 2 + epsilon / 2 <= b)
        )
        reached = proof.induction_on_time(
            clock,
            level,
            implies(a <= (clock - 1) * epsilon / 2, fits),
            [apart, proof.have(epsilon > 0)],
        )
        between = proof.have(
            fits, only=[reached, apart, proof.have((size(Levels) * epsilon >= 2) & (epsilon > 0))]
        )
    conflict = exists([cell, bit], says(f, cell, bit) & says(g, cell, ~bit))
    found = []
    for low, high in (f, g), (g, f):
        with proof.assuming(F(low, S(i)) + epsilon <= F(high, S(i)), some=[i]):
            place, is_between = proof.obtain(
                level,
                says(low, pair(i, level), False) & says(high, pair(i, level), True),
                [proof.use(between, a=F(low, S(i)), b=F(high, S(i)))],
            )
            found.append(
                proof.exhibit(
                    cell,
                    exists(bit, says(f, cell, bit) & says(g, cell, ~bit)),
                    pair(i, place),
                    [is_between],
                )
            )
    differ = proof.have(
        implies(net(f) & net(g) & (f != g), exists(i, absolute_gap(S(i)) >= epsilon)),
        only=[largest],
    )
    return proof.for_all(
        [f, g], proof.have(implies(net(f) & net(g) & (f != g), conflict), only=[differ, *found])
    )


def shattered_cells_are_few(proof):
    """A random labelling of k cells is within k/4 of a fixed one with chance at most exp(−k/8)."""
    with proof.assuming(partly_shatters(says, net, cells) & (cell_count >= 1)) as shattered:
        total = proof.pointwise(
            Sum(cell, evenly(cell)) == 1 / cell_count * cell_count, cell, only=[]
        )
        even = proof.have(
            is_distribution(evenly), only=[total, shattered, proof.unfold(is_distribution(evenly))]
        )
        image = proof.use(
            mean_under_the_image,
            [even],
            mu=evenly,
            through=function(cell, S(cell.first)),
            value=absolute_gap,
        )
        near = close_under(on_the_cells, c1 * epsilon)
        is_closeness = is_a_closeness(proof, on_the_cells, c1 * epsilon, [image])
        gives = function(f, forall(cell, implies(cells(cell), says(f, cell, labelling(cell)))))
        # A labelling that a neighbour of g gives mostly agrees with the signs of g.
        leaning = function(
            cell,
            indicator(cells(cell)) * where(function(f, value)(g) >= height + epsilon / 4, 1, -1),
        )
        agrees = signed_sum(labelling, leaning) >= cell_count / 2
        mean_gap = E({cell: evenly}, absolute_gap(S(cell.first)))
        weighted = proof.right(proof.unfold(mean_gap))
        with proof.assuming(near(f, g) & gives(f)) as known:
            each = proof.instance(proof.have(gives(f), only=[known]), cell)
            share = proof.have(
                cell_count * evenly(cell) == indicator(cells(cell)), only=[shattered]
            )
            counted = proof.pointwise(
                epsilon / 8 * cell_count - epsilon / 8 * signed_sum(labelling, leaning)
                <= cell_count * weighted,
                cell,
                only=[each, share, proof.have(epsilon > 0)],
            )
            small = proof.have(weighted < epsilon / 16, only=[known, image, proof.unfold(mean_gap)])
            mostly = proof.have(agrees, only=[counted, small, shattered, proof.have(epsilon > 0)])
        norm = proof.pointwise(Sum(cell, leaning(cell) ** 2) == cell_count, cell, only=[])
        tail = proof.use(
            hoeffding_for_signs,
            only=[norm, shattered],
            weight=leaning,
            v=cell_count,
            t=cell_count / 2,
        )
        rare = proof.have(
            Pr({labelling: fair}, agrees) <= exp(-cell_count / 8),
            only=[
                tail,
                proof.have(
                    -((cell_count / 2) ** 2) / (2 * cell_count) == -cell_count / 8, only=[shattered]
                ),
            ],
        )
        given, within_reach = (
            function([f, labelling], indicator(gives(f))),
            function([g, labelling], indicator(agrees)),
        )
        facts = [
            *is_closeness,
            proof.for_all(
                [f, g, labelling],
                proof.have(
                    implies(near(f, g), given(f, labelling) <= within_reach(g, labelling)),
                    only=[mostly],
                ),
            ),
            proof.for_all(g, rare),
        ]
        united = proof.use(
            union_over_a_net,
            only=facts,
            mu=iid(fair, cell.sort),
            close=near,
            value=given,
            envelope=within_reach,
            c=exp(-cell_count / 8),
        )
        unfolded = proof.unfold(partly_shatters(says, net, cells))
        some = proof.instance(
            proof.have(proof.right(unfolded), only=[shattered, unfolded]), labelling
        )
        always = proof.pointwise(
            1 <= proof.left(united),
            {labelling: fair},
            only=[proof.have(Max(f, given(f, labelling)) >= 1, only=[some])],
        )
        groups = groups_under(on_the_cells, c1 * epsilon)
        many = proof.have(
            (groups >= 1) & (exp(-cell_count / 8) * groups >= 1),
            only=[
                always,
                united,
                proof.use(groups_are_at_least_one, only=is_closeness, close=near),
            ],
        )
        return proof.have(
            cell_count <= 8 * log(groups),
            only=[many, analysis.exp_product(-cell_count / 8, log(groups), 0)],
        )


def laws_on_cells_have_groups(proof):
    with proof.assuming(cell_count >= 1) as some:
        total = proof.pointwise(
            Sum(cell, evenly(cell)) == 1 / cell_count * cell_count, cell, only=[]
        )
        even = proof.have(
            is_distribution(evenly), only=[total, some, proof.unfold(is_distribution(evenly))]
        )
        image = proof.use(
            mean_under_the_image,
            [even],
            mu=evenly,
            through=function(cell, S(cell.first)),
            value=absolute_gap,
        )
        positive = proof.use(
            groups_are_at_least_one,
            only=is_a_closeness(proof, on_the_cells, c1 * epsilon, [image]),
            close=close_under(on_the_cells, c1 * epsilon),
        )
        return proof.for_all(
            cells, proof.have(groups_under(on_the_cells, c1 * epsilon) >= 1, only=[positive])
        )


def sup_cover_is_positive(proof):
    coarse = within(F, drawn(S, S), 2 * epsilon)
    return proof.have(
        sup_cover >= 1,
        only=[proof.use(groups_are_at_least_one, close=coarse), proof.unfold(sup_cover)],
    )


@prove(
    claims.sup_covers_by_some_law,
    using=[
        *NETS,
        conflicting_functions_are_few,
        union_over_a_net,
        hoeffding_for_signs,
        mean_under_the_image,
        binomial_theorem,
    ],
)
def test_sup_covers_by_some_law(proof):
    positive, has_groups = sup_cover_is_positive(proof), laws_on_cells_have_groups(proof)
    proof.defined_by(positive, has_groups)
    fine, coarse = (
        function([f, g], forall(i, absolute_gap(S(i)) < epsilon)),
        within(F, drawn(S, S), 2 * epsilon),
    )
    triangle = proof.have(
        implies(fine(f, h) & fine(g, h), coarse(f, g)), only=[proof.unfold(drawn(S, S))]
    )
    logarithm, everything = floored_log(n / epsilon), function(cell, True)
    counts = [
        sums.over_pairs(function(cell, 1)),
        proof.pointwise(Sum([i, level], 1) == size(Levels) * Sum(i, 1), i, only=[]),
    ]
    few = proof.have((m >= 1) & (m + 1 <= 5 * (n / epsilon)) & (n / epsilon >= 1), counts)
    logs = proof.have(
        (log(m) >= 0) & (log(m) <= log(m + 1)) & (log(m + 1) <= Fraction(261, 100) * logarithm),
        only=[few, analysis.log_of_product(5, n / epsilon)],
    )
    with proof.assuming(is_largest_packing(fine, net), some=[net]) as largest:
        is_shattered = function(cells, partly_shatters(says, net, cells))
        sets, members = count(cells, is_shattered(cells)), count(f, net(f))
        grouped = proof.have(
            sup_cover <= members,
            only=[groups_by_a_net(proof, coarse, fine, triangle), proof.unfold(sup_cover)],
        )
        sauer = proof.use(
            conflicting_functions_are_few,
            only=[packing_conflicts(proof, largest), largest, proof.have(epsilon > 0)],
            says=says,
        )
        by_sets = proof.have(
            log(sup_cover) <= log(m + 1) / log(2) * log(sets), only=[sauer, grouped, positive]
        )
        with proof.assuming(
            forall(other, implies(is_shattered(other), cardinality(other) <= k))
        ) as bounded:
            weighted = Sum(cells, where(is_subset(cells, everything), exp(-b * cell_count), 0))
            with proof.assuming(b >= 0):
                tilted = proof.instance(
                    proof.have(implies(a <= k, exp(k * b) * exp(-b * a) >= 1)), a=cell_count
                )
                tilt = proof.pointwise(
                    sets <= exp(k * b) * weighted,
                    cells,
                    only=[tilted, proof.instance(bounded, cells)],
                )
                whole = proof.pointwise(cardinality(everything) == m, cell, only=[])
                summed = proof.have(
                    weighted <= exp(m * exp(-b)),
                    only=[
                        proof.use(binomial_theorem, A=everything, t=-b),
                        whole,
                        proof.have(log(1 + exp(-b)) <= exp(-b), only=[]),
                    ],
                )
                counted = proof.have(
                    log(sets) <= k * b + m * exp(-b),
                    only=[
                        tilt,
                        summed,
                        sauer,
                        analysis.exp_product(k * b, m * exp(-b), k * b + m * exp(-b)),
                    ],
                )
            counted = proof.have(
                log(sets) <= k * log(m) + 1,
                only=[
                    proof.instance(counted, b=log(m)),
                    logs,
                    few,
                    analysis.exp_product(log(m), -log(m), 0),
                ],
            )
        bound = 110 * log(groups_under(on_the_cells, c1 * epsilon)) * logarithm**2
        is_enough = (cell_count >= 1) & (log(sup_cover) <= bound)
        large = function(cells, is_shattered(cells) & (cell_count >= 1))
        with proof.assuming(
            large(cells) & forall(other, implies(large(other), cardinality(other) <= cell_count)),
            some=[cells],
        ) as widest:
            with proof.assuming(
                all_of(
                    k >= 1,
                    k <= 8 * r,
                    b >= 1,
                    a >= 0,
                    a <= k * (Fraction(261, 100) * b) + 1,
                    clock >= 0,
                    clock <= Fraction(261, 100) * b,
                )
            ) as given:
                linear = proof.have(a <= 29 * r * b, only=[given])
                scalar = proof.have(clock / log(2) * a <= 110 * r * b**2, only=[given, linear])
            facts = [
                logs,
                widest,
                sauer,
                proof.use(shattered_cells_are_few(proof), only=[widest]),
                proof.use(counted, only=[widest], k=cell_count),
            ]
            values = {
                "k": cell_count,
                "r": log(groups_under(on_the_cells, c1 * epsilon)),
                "b": logarithm,
                "a": log(sets),
                "clock": log(m + 1),
            }
            found = proof.there_is(
                [cells],
                proof.have(
                    is_enough, only=[proof.use(scalar, only=facts, **values), by_sets, widest]
                ),
            )
        with proof.assuming(forall(cells, ~large(cells))) as narrow:
            nowhere = function(cell, False)
            holds = proof.instance(
                proof.use(sums.above_each_term(function(cell, indicator(cells(cell)))), only=[]),
                cell,
            )
            with proof.assuming(is_shattered(cells)) as own:
                empty = proof.same_function(
                    cell, cells(cell), False, only=[holds, own, proof.instance(narrow, cells)]
                )
            one = [
                proof.pointwise(sets <= count(cells, cells == nowhere), cells, only=[empty]),
                sums.one_term(function(cells, indicator(cells == nowhere)), nowhere),
            ]
            none = proof.have(
                log(sup_cover) <= 0, only=[proof.have(log(sets) == 0, only=[*one, sauer]), by_sets]
            )
            facts = [
                none,
                few,
                proof.instance(has_groups, everything),
                proof.pointwise(cardinality(everything) == m, cell, only=[]),
            ]
            trivial = proof.exhibit(
                cells,
                is_enough,
                everything,
                [proof.have(function(cells, is_enough)(everything), only=facts)],
            )
        shown = proof.have(
            proof.goal,
            only=[
                found,
                trivial,
                extremes.attained_on_a_subset(large, function(cells, cell_count)),
            ],
        )
    proof.conclude(only=[shown, proof.use(largest_packing_is_a_net, close=fine)])


def mean_groups_are_positive(proof, radius):
    one = proof.use(
        groups_are_at_least_one,
        only=is_a_closeness(proof, empirical(S), radius, []),
        close=close_under(empirical(S), radius),
    )
    return one, proof.pointwise(
        1 <= E({S: mu}, groups_under(empirical(S), radius)),
        {S: mu},
        [proof.have(is_distribution(mu))],
        only=[one],
    )


@prove(
    claims.samples_see_the_cover,
    using=[*NETS, subset_of_any_size, fewest_groups_are_attained, hoeffding],
)
def test_samples_see_the_cover(proof):
    """N members of a packing stay half as far apart on most samples."""
    radius, N, seen = (
        c1 * epsilon,
        groups_under(mu, c1 * epsilon),
        groups_under(empirical(S), c2 * epsilon),
    )
    coarse, fine, apart = (
        close_under(mu, radius),
        close_under(mu, radius / 2),
        function([f, g], expectation(mu, absolute_gap)),
    )
    is_closeness, (one, mean_is_positive) = (
        is_a_closeness(proof, mu, radius, []),
        mean_groups_are_positive(proof, c2 * epsilon),
    )
    positive = proof.use(groups_are_at_least_one, only=is_closeness, close=coarse)
    proof.defined_by(positive, mean_is_positive)
    triangle = proof.have(
        implies(fine(f, h) & fine(g, h), coarse(f, g)),
        only=[proof.pointwise(apart(f, g) <= apart(f, h) + apart(g, h), {z: mu}, only=[])],
    )
    near, decay = close_under(empirical(S), c2 * epsilon), exp(-2 * n * (radius / 2) ** 2)
    lowered = function(z, 1 - absolute_gap(z))
    tail = proof.use(hoeffding, f=lowered, low=0, high=1, t=radius / 2)
    means = [
        proof.pointwise(
            expectation(each, lowered) == 1 - expectation(each, absolute_gap), {z: each}
        )
        for each in (mu, empirical(S))
    ]
    with (
        proof.assuming(is_grouping(coarse, leader) & (group_count == N), some=[leader]) as grouped,
        proof.assuming(is_largest_packing(fine, net), some=[net]) as largest,
        proof.assuming(
            is_subset(chosen, net) & (cardinality(chosen) == group_count), some=[chosen]
        ) as picked,
    ):
        collides = chosen(f) & chosen(g) & (f != g) & near(f, g)
        with proof.assuming(chosen(f) & chosen(g) & (f != g)) as distinct:
            far = proof.have(apart(f, g) >= radius, only=[distinct, picked, largest])
            rare = proof.pointwise(
                Pr({S: mu}, collides) <= proof.left(tail), {S: mu}, only=[far, *means]
            )
        with proof.assuming(~(chosen(f) & chosen(g) & (f != g))) as plain:
            never = proof.pointwise(Pr({S: mu}, collides) <= 0, {S: mu}, only=[plain])
        same = proof.have(exp(-2 * n * (radius / 2) ** 2 / (1 - term(0)) ** 2) == decay, only=[])
        each = proof.have(
            Pr({S: mu}, collides)
            <= decay * indicator(chosen(f)) * (indicator(chosen(g)) - indicator(g == f)),
            only=[rare, never, tail, same],
        )
        others = cardinality(chosen) - count(g, g == f)
        rows = proof.pointwise(
            Sum(g, Pr({S: mu}, collides)) <= decay * indicator(chosen(f)) * others, g, only=[each]
        )
        alone = sums.one_term(function(g, indicator(g == f)), f)
        summed = proof.pointwise(
            Sum([f, g], Pr({S: mu}, collides))
            <= decay * (cardinality(chosen) - 1) * cardinality(chosen),
            f,
            only=[rows, alone],
        )
        fails = exists([f, g], collides)
        union = proof.union_bound({S: mu}, fails, [([f, g], collides)])
        packed = proof.have(
            implies(is_packing(near, chosen), cardinality(chosen) <= packing_number(near)),
            only=[proof.unfold(packing_number(near))],
        )
        large = proof.have(
            seen >= N - (N - 1) * indicator(fails),
            only=[
                proof.have(fails | is_packing(near, chosen), only=[]),
                packed,
                one,
                picked,
                grouped,
            ],
        )
        averaged = proof.pointwise(
            N - (N - 1) * Pr({S: mu}, fails) <= E({S: mu}, seen),
            {S: mu},
            [proof.have(is_distribution(mu))],
            only=[large],
        )
        sized = proof.have(cardinality(chosen) == N, only=[picked, grouped])
        mostly = N - (N - 1) * (decay * (N - 1) * N) <= E({S: mu}, seen)
        shown = proof.have(mostly, only=[averaged, union, summed, sized, positive])
    with (
        proof.assuming(is_grouping(coarse, leader) & (group_count == N), some=[leader]) as grouped,
        proof.assuming(is_largest_packing(fine, net), some=[net]),
    ):
        room = proof.use(
            subset_of_any_size,
            only=[groups_by_a_net(proof, coarse, fine, triangle), grouped],
            A=leaders(leader),
            room=net,
        )
        shown = proof.have(
            mostly, only=[shown, room, grouped, proof.have(is_largest_packing(fine, net))]
        )
    shown = proof.have(
        mostly,
        only=[
            shown,
            proof.use(fewest_groups_are_attained, only=is_closeness, close=coarse),
            proof.use(
                largest_packing_is_a_net, only=is_a_closeness(proof, mu, radius / 2, []), close=fine
            ),
        ],
    )
    with proof.assuming(
        all_of(a >= 1, b >= 1, r <= -4 * log(a), a - (a - 1) * (exp(r) * (a - 1) * a) <= b)
    ) as given:
        laws = [
            analysis.exp_product(log(a), log(a), 2 * log(a)),
            analysis.exp_product(2 * log(a), 2 * log(a), 4 * log(a)),
            analysis.exp_product(r, 4 * log(a), 0),
        ]
        small = proof.have(exp(r) * a**4 <= 1, only=[given, *laws])
        square = proof.have(a <= b * b, only=[given, small])
        scalar = proof.have(
            log(a) <= 2 * log(b), only=[given, square, analysis.log_of_product(b, b)]
        )
    proof.conclude(
        [
            proof.instance(scalar, a=N, b=E({S: mu}, seen), r=-2 * n * (radius / 2) ** 2),
            shown,
            positive,
            mean_is_positive,
        ]
    )


@prove(
    claims.covers_are_alike_in_the_worst_case,
    using=[
        claims.sup_covers_by_some_law,
        claims.samples_see_the_cover,
        *NETS,
        fewest_groups_are_attained,
        mean_under_the_image,
    ],
)
def test_covers_are_alike_in_the_worst_case(proof):
    has_groups, coarse, near = (
        laws_on_cells_have_groups(proof),
        within(F, drawn(S, S), 2 * epsilon),
        close_under(empirical(S), epsilon),
    )
    positive = proof.use(
        groups_are_at_least_one,
        only=is_a_closeness(proof, mu, c1 * epsilon, []),
        close=close_under(mu, c1 * epsilon),
    )
    proof.defined_by(
        sup_cover_is_positive(proof),
        has_groups,
        positive,
        mean_groups_are_positive(proof, c2 * epsilon)[1],
    )
    with proof.assuming(coarse(f, g)) as uniformly:
        top, is_top = proof.obtain(
            widest_at,
            forall(i, absolute_gap(S(i)) <= absolute_gap(S(widest_at))),
            [extremes.attained_on_a_subset(function(i, True), function(i, absolute_gap(S(i))))],
        )
        below = proof.have(
            absolute_gap(S(top)) < 2 * epsilon, only=[uniformly, proof.unfold(drawn(S, S))]
        )
        total = proof.pointwise(
            Sum(i, absolute_gap(S(i))) <= absolute_gap(S(top)) * Sum(i, 1), i, only=[is_top]
        )
        on_average = proof.have(near(f, g), only=[below, total, samples.total(S, absolute_gap)])
    with proof.assuming(
        is_grouping(coarse, leader) & (group_count == fewest_groups(coarse)), some=[leader]
    ) as grouped:
        fewer = proof.use(
            labels_bound_the_groups,
            only=[grouped, proof.for_all([f, g], on_average)],
            close=near,
            label=leader,
            used=leaders(leader),
        )
        fewer = proof.have(
            groups_under(empirical(S), epsilon) <= sup_cover,
            only=[fewer, grouped, proof.unfold(sup_cover)],
        )
    fewer = proof.have(
        groups_under(empirical(S), epsilon) <= sup_cover,
        only=[fewer, proof.use(fewest_groups_are_attained, close=coarse)],
    )
    links = [proof.averaged(each, {S: mu}) for each in (fewer, proof.below_maximum(sup_cover, S))]
    scaled = proof.have(implies(a >= 1, 110 * log(a) * b**2 <= 8192 * log(a) * b**2), only=[])
    scaled = proof.for_all(
        cells,
        proof.instance(
            scaled, a=groups_under(on_the_cells, c1 * epsilon), b=floored_log(n / epsilon)
        ),
    )
    third = proof.have(
        claims.some_law_needs_many(claims.b1),
        only=[proof.use(claims.sup_covers_by_some_law), has_groups, scaled],
    )
    proof.conclude(
        only=[
            *links,
            third,
            proof.cite(claims.samples_see_the_cover),
            *map(proof.have, claims.samples_see_the_cover.given),
        ]
    )
