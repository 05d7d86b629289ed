"""The tail integral, by taking the least value off a set at a time."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    E,
    Function,
    Pr,
    all_of,
    count,
    exp,
    expectation,
    forall,
    function,
    implies,
    indicator,
    log,
    reals,
    variables,
)
from verified_rates.tactics.lemmas import (
    analysis,
    extremes,
    sums,
)
from verified_rates.theory.probability import a, b, f, mu, z
from verified_rates.theory.probability.tail_integral import mean_from_the_tail, y

part, rest, other = variables("part rest other", Function(z.sort, Bool))
p, q, v, w = reals("p q v w")


def mass(members):
    return Pr({z: mu}, members(z))


def is_bounded(members):
    """On a set of mass q the mean is at most q·(a + b − b·log q)."""
    share = mass(members)
    return E({z: mu}, indicator(members(z)) * f(z)) <= share * (a + b - b * log(share))


@prove(mean_from_the_tail)
def test_mean_from_the_tail(proof):
    fails, fewest = function(part, ~is_bounded(part)), function(part, -count(z, part(z)))
    with proof.assuming(all_of(b > 0, q > 0, p >= 0, p <= q, q <= exp(-(v - a) / b))) as known:
        below = proof.have(
            v <= a - b * log(q), only=[known, proof.have(log(q) <= -(v - a) / b, only=[known])]
        )
        with proof.assuming(p > 0) as positive:
            ratio = proof.have(
                log(q) - log(p) <= q / p - 1,
                only=[known, positive, analysis.log_of_product(q / p, p)],
            )
        concave = proof.have(p * (log(q) - log(p)) <= q - p, only=[known, ratio])
        scalar = proof.have(
            p * (a + b - b * log(p)) + (q - p) * v <= q * (a + b - b * log(q)),
            only=[proof.have((b > 0) & (p <= q), only=[known]), below, concave],
        )
    with proof.assuming(
        fails(part) & forall(other, implies(fails(other), fewest(other) <= fewest(part))),
        some=[part],
    ) as least:
        own = E({z: mu}, indicator(part(z)) * f(z))
        with proof.assuming(mass(part) <= 0) as null:
            masses = [
                proof.unfold(mass(part)),
                proof.use(sums.above_each_term(function(z, mu(z) * indicator(part(z))))),
            ]
            outside = proof.have(implies(mu(z) > 0, ~part(z)), only=[null, *masses])
            empty = proof.have(
                False,
                [
                    proof.pointwise(own == 0, {z: mu}, [outside]),
                    proof.have(fails(part), only=[least]),
                ],
            )
        with proof.assuming(forall(z, ~part(z))):
            some = proof.have(False, only=[empty, proof.pointwise(mass(part) <= 0, {z: mu})])
        with proof.assuming(
            part(y) & forall(z, implies(part(z), -f(z) <= -f(y))), some=[y]
        ) as lowest:
            smaller_part = function(z, part(z) & (z != y))
            counted = proof.pointwise(
                count(z, part(z)) == count(z, smaller_part(z)) + count(z, z == y), z, only=[lowest]
            )
            known = proof.have(
                is_bounded(smaller_part),
                only=[
                    proof.instance(
                        proof.have(
                            forall(other, implies(fails(other), fewest(other) <= fewest(part))),
                            only=[least],
                        ),
                        smaller_part,
                    ),
                    counted,
                    sums.one_term(function(z, indicator(z == y)), y),
                ],
            )
            split = proof.pointwise(
                own
                == E({z: mu}, indicator(smaller_part(z)) * f(z))
                + f(y) * mass(part)
                - f(y) * mass(smaller_part),
                {z: mu},
                only=[],
            )
            order = [
                proof.pointwise(each, {z: mu}, [lowest])
                for each in (
                    mass(smaller_part) <= mass(part),
                    mass(part) <= Pr({z: mu}, f(z) >= f(y)),
                )
            ]
            step = proof.use(scalar, [*order, empty], p=mass(smaller_part), q=mass(part), v=f(y))
            absurd = proof.have(
                False, only=[step, known, split, proof.have(fails(part), only=[least])]
            )
        absurd = proof.have(
            False, only=[absurd, some, extremes.attained_on_a_subset(part, function(z, -f(z)))]
        )
    everything = function(z, True)
    whole = proof.have(
        is_bounded(everything),
        only=[
            absurd,
            proof.instance(
                proof.for_all(
                    part,
                    proof.have(
                        is_bounded(part),
                        only=[absurd, extremes.attained_on_a_subset(fails, fewest)],
                    ),
                ),
                everything,
            ),
        ],
    )
    totals = [
        proof.pointwise(each, {z: mu})
        for each in (
            mass(everything) == 1,
            E({z: mu}, indicator(True) * f(z)) == expectation(mu, f),
        )
    ]
    proof.conclude(only=[whole, *totals])
