"""At each point, one label leaves at most half of the shattered sets."""

from verified_rates import prove
from verified_rates.logic import (
    Sum,
    all_of,
    count,
    exists,
    forall,
    function,
    implies,
    indicator,
    log,
    reals,
    size,
    variable,
    variables,
)
from verified_rates.proofs.combinatorics.flips import flipping_keeps_the_sum
from verified_rates.tactics.lemmas import (
    analysis,
    extremes,
    sums,
)
from verified_rates.theory.combinatorics.counting import labels, points
from verified_rates.theory.combinatorics.nets import net
from verified_rates.theory.combinatorics.packings import flip
from verified_rates.theory.combinatorics.partial_classes import (
    bit,
    conflicting_functions_are_few,
    partly_shatters,
    quasi_polynomial,
    says,
    shattered_sets,
)
from verified_rates.theory.setting import X, f, g, psi, x

part, rival = variables("part rival", net.sort)
new, (a, s, t) = variable("new", X), reals("a s t")
giving = function([new, bit], function(f, part(f) & says(f, new, bit)))


def gives(members, subset, wanted):
    return members(f) & forall(x, implies(subset(x), says(f, x, wanted(x))))


def realised(proof, members, wanted):
    """Under the assumption that these members shatter A."""
    call = partly_shatters(says, members, points)
    every = proof.have(
        forall(labels, exists(f, gives(members, points, labels))),
        only=[proof.have(call), proof.unfold(call)],
    )
    return proof.instance(every, wanted)


def shatters_by(proof, members, subset, facts):
    call = partly_shatters(says, members, subset)
    each = proof.have(exists(f, gives(members, subset, psi)), only=facts)
    return proof.have(call, only=[proof.for_all(psi, each), proof.unfold(call)])


def sets_add_up(proof):
    """What either side shatters the whole does, and with the new point if both do."""
    sides, facts = [giving(new, each) for each in (True, False)], []
    exclusive = proof.have(conflicting_functions_are_few.given[0])
    for side, each in zip(sides, (True, False), strict=True):
        with proof.assuming(partly_shatters(says, side, points)):
            facts.append(
                proof.have(
                    ~points(new), only=[realised(proof, side, function(x, not each)), exclusive]
                )
            )
            facts.append(shatters_by(proof, part, points, [realised(proof, side, psi)]))
    with proof.assuming(
        all_of(*(partly_shatters(says, side, points) for side in sides), ~points(new))
    ):
        facts.append(
            shatters_by(
                proof, part, flip(points, new), [realised(proof, side, psi) for side in sides]
            )
        )
    holding, lacking = (
        function(points, indicator((points(new) == each) & partly_shatters(says, part, points)))
        for each in (True, False)
    )
    both = shattered_sets(sides[0]) + shattered_sets(sides[1])
    merged = proof.pointwise(
        both <= Sum(points, lacking(points)) + Sum(points, holding(flip(points, new))),
        points,
        only=facts,
    )
    split = proof.pointwise(
        shattered_sets(part) == Sum(points, lacking(points)) + Sum(points, holding(points)),
        points,
        only=[],
    )
    return proof.have(
        both <= shattered_sets(part),
        only=[merged, split, flipping_keeps_the_sum(proof, holding, new)],
    )


def some_set_is_shattered(proof):
    nowhere = function(x, False)
    with proof.assuming(exists(f, part(f))) as some:
        one = proof.instance(
            proof.use(
                sums.above_each_term(
                    function(points, indicator(partly_shatters(says, part, points)))
                ),
                only=[],
            ),
            nowhere,
        )
        return proof.have(
            shattered_sets(part) >= 1, only=[one, shatters_by(proof, part, nowhere, [some])]
        )


def one_member_escapes(proof, lighter, inside):
    """Of two members, one gives some point its lighter label."""
    escapes = function(f, part(f) & forall(x, ~says(f, x, lighter(x))))
    with proof.assuming(escapes(g), some=[g]) as own:
        alone = proof.have(
            implies(escapes(f), f == g),
            only=[own, inside, proof.have(conflicting_functions_are_few.given[1])],
        )
        one = proof.have(
            count(f, escapes(f)) <= 1,
            only=[
                proof.pointwise(count(f, escapes(f)) <= count(f, f == g), f, only=[alone]),
                sums.one_term(function(f, indicator(f == g)), g),
            ],
        )
    with proof.assuming(forall(g, ~escapes(g))) as nobody:
        none = proof.pointwise(count(f, escapes(f)) <= 0, f, only=[proof.instance(nobody, f)])
    caught = Sum(x, count(f, giving(x, lighter(x), f)))
    above = proof.use(
        sums.above_each_term(function(x, indicator(giving(x, lighter(x), f)))), only=[]
    )
    split = proof.pointwise(count(f, part(f)) <= count(f, escapes(f)) + caught, f, only=[above])
    return proof.have(count(f, part(f)) <= 1 + caught, only=[split, one, none])


@prove(conflicting_functions_are_few)
def test_conflicting_functions_are_few(proof):
    sets, bound, N = shattered_sets(part), quasi_polynomial(shattered_sets(part)), size(X)
    is_part = forall(f, implies(part(f), net(f)))
    fails, fewest = (
        function(part, is_part & exists(f, part(f)) & (count(f, part(f)) > bound)),
        function(part, -sets),
    )
    nonempty, rate = some_set_is_shattered(proof), log(N + 1) / log(2)
    with proof.assuming((s >= 1) & (2 * s <= t)) as half:
        slope = proof.have((rate >= 0) & (rate * log(2) == log(N + 1)), only=[])
        logs = proof.have(
            (log(s) >= 0) & (log(s) + log(2) <= log(t)), only=[half, analysis.log_of_product(2, s)]
        )
        exponents = proof.have(
            (rate * log(s) >= 0) & (rate * log(s) + log(N + 1) <= rate * log(t)), only=[slope, logs]
        )
        grows = proof.have(
            (quasi_polynomial(s) >= 1) & (quasi_polynomial(s) * (N + 1) <= quasi_polynomial(t)),
            only=[exponents, analysis.exp_product(rate * log(s), log(N + 1), rate * log(t))],
        )
    is_least = forall(rival, implies(fails(rival), fewest(rival) <= fewest(part)))
    with proof.assuming(fails(part) & is_least, some=[part]) as least:
        lighter = function(
            new, shattered_sets(giving(new, True)) <= shattered_sets(giving(new, False))
        )
        several = proof.use(nonempty, only=[least])
        at_least_one = proof.have(
            bound >= 1, only=[proof.have((rate >= 0) & (log(sets) >= 0), only=[several])]
        )
        inside, added, facts = proof.have(is_part, only=[least]), sets_add_up(proof), []
        for each in True, False:
            side = giving(new, each)
            with proof.assuming(forall(f, ~side(f))) as nobody:
                empty = proof.pointwise(count(f, side(f)) == 0, f, only=[proof.instance(nobody, f)])
            with proof.assuming(2 * shattered_sets(side) <= sets) as light:
                known = [
                    light,
                    several,
                    at_least_one,
                    empty,
                    inside,
                    proof.instance(proof.have(is_least, only=[least]), side),
                    proof.instance(nonempty, part=side),
                ]
                facts.append(
                    proof.have(
                        N * count(f, side(f)) <= bound - 1,
                        only=[*known, proof.instance(grows, s=shattered_sets(side), t=sets)],
                    )
                )
        own = count(f, giving(new, lighter(new), f))
        for each in True, False:
            with proof.assuming(lighter(new) == each) as chosen:
                facts.append(
                    proof.pointwise(own == count(f, giving(new, each, f)), f, only=[chosen])
                )
        small = proof.have(own <= (bound - 1) / N, only=[*facts, added])
        summed = proof.pointwise(Sum(new, own) <= (bound - 1) / N * Sum(new, 1), new, only=[small])
        absurd = proof.have(
            False,
            only=[
                summed,
                one_member_escapes(proof, lighter, inside),
                proof.have(count(f, part(f)) > bound, only=[least]),
            ],
        )
    never = proof.for_all(
        part, proof.have(~fails(part), only=[absurd, extremes.attained_on_a_subset(fails, fewest)])
    )
    proof.conclude(
        only=[
            proof.instance(never, net),
            proof.instance(nonempty, part=net),
            proof.have(exists(f, net(f))),
        ]
    )
