"""Definition 3.5 and Remark 3.6."""

from itertools import permutations

from verified_rates import prove
from verified_rates.logic import Max, Pr, exists, function, implies, reals, variables, where
from verified_rates.proofs.combinatorics.labellings import trace
from verified_rates.tactics.lemmas.extremes import maximum_is_an_upper_bound
from verified_rates.theory.combinatorics import counting
from verified_rates.theory.combinatorics.counting import cardinality, is_subset, points
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.diameter import (
    disagreements_le_diameter,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import nets
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import (
    c1,
    covering_number,
    covering_radius,
    critical,
    critical_radius,
    cube,
    distance_to_net,
    gamma,
    heavy,
    is_net,
    left_out,
    lies_in_cube,
    log2,
    net,
)
from verified_rates.theory.setting import F, contested, diameter, distance, f, g, mu, n, phi, psi, z

a, b = reals("a b")
smallest, tightest = variables("smallest tightest", net.sort)
nothing = function(phi, False)


def candidates(proof, call):
    """The function of a family whose minimum the definition is."""
    return function(net, proof.body(proof.right(proof.unfold(call)), net))


def at_most(proof, call, family):
    """A definition by a minimum is at most the candidate that this family gives."""
    value = candidates(proof, call)
    return proof.have(call <= value(family), only=[proof.unfold(call)])


def attained(proof, call):
    return proof.have(exists(net, call == candidates(proof, call)(net)), only=[proof.unfold(call)])


def is_positive(proof, number):
    """A covering number is at least 1, so its logarithm is defined."""
    positive = proof.have(number >= 1, only=[attained(proof, number)])
    proof.defined_by(positive, proof.have(number > 0))
    return positive


def empty_family_is_not_in_the_cube(proof):
    return proof.pointwise(cardinality(nothing) == 0, phi)


@prove(nets.smaller_cube_is_a_net, using=[counting.number_of_subsets])
def test_smaller_cube_is_a_net(proof):
    proof.use(counting.number_of_subsets, A=heavy)
    facts = [proof.unfold(nets.is_part_of_cube(points, cube(heavy)))]
    proof.have(lies_in_cube(points, cube(heavy)), facts)
    rounded = trace(phi, heavy)
    with proof.assuming(is_subset(phi, points)):
        proof.pointwise(distance(mu, phi, rounded) <= left_out, {z: mu})
    gap = where(is_subset(phi, points), distance_to_net(mu, phi, cube(heavy)), 0)
    proof.have(cube(heavy)(rounded))
    negated = function(psi, -where(cube(heavy)(psi), distance(mu, phi, psi), 1))
    proof.instance(maximum_is_an_upper_bound(negated), rounded)
    each = proof.have(gap <= left_out, name="round to the smaller cube")
    radius = covering_radius(mu, points, cube(heavy))
    proof.have(radius <= left_out, [proof.for_all(phi, each), proof.unfold(radius)])
    proof.conclude()


@prove(nets.net_has_a_near_member)
def test_net_has_a_near_member(proof):
    gap = distance_to_net(mu, phi, net)
    near = proof.have(gap < gamma, [proof.unfold(covering_radius(mu, points, net))])
    with proof.assuming(~exists(psi, net(psi))):
        proof.pointwise(cardinality(net) == 0, psi)
    member, _ = proof.obtain(psi, net(psi))
    with proof.assuming(gamma > 1):
        wide = proof.exhibit(psi, net(psi) & (distance(mu, phi, psi) < gamma), member)
    proof.conclude([near, wide])


@prove(nets.smallest_net_exists, using=[nets.smaller_cube_is_a_net])
def test_smallest_net_exists(proof):
    proof.pointwise(Pr({z: mu}, points(z.first) & ~points(z.first)) == 0, {z: mu})
    proof.use(nets.smaller_cube_is_a_net, **{"X′": points})
    number, wanted = (
        covering_number(mu, points, gamma),
        nets.is_smallest_net(mu, points, gamma, net),
    )
    with proof.assuming(number == candidates(proof, number)(smallest), some=[smallest]):
        with proof.assuming(is_net(mu, points, gamma, smallest)):
            proof.exhibit(net, wanted, smallest)
        with proof.assuming(~is_net(mu, points, gamma, smallest)):
            proof.exhibit(net, wanted, cube(points))
        proof.have(proof.goal)
    proof.conclude([attained(proof, number)])


def compare_minima(proof, fewest_balls, statement):
    """Each of the two minima is at most its candidate where the other is attained."""
    number = fewest_balls(mu, points, gamma)
    positive = is_positive(proof, number)
    ordered = proof.have(implies((a > 0) & (a <= b), log2(a) <= log2(b)))
    scaled = proof.have((gamma <= a / (c1 * n)) == (c1 * n * gamma <= a))
    whole = 2 ** cardinality(points)
    facts = [
        positive,
        empty_family_is_not_in_the_cube(proof),
        proof.have(log2(whole) == cardinality(points)),
        proof.have(whole > 0),
    ]
    for size in (cardinality(smallest), cardinality(tightest), whole):
        facts += [
            proof.instance(ordered, a=low, b=high) for low, high in permutations((number, size))
        ]
        facts.append(
            proof.instance(scaled, a=log2(size) if size is not whole else cardinality(points))
        )
    facts += [at_most(proof, number, family) for family in (tightest, nothing)]
    facts += [at_most(proof, critical, family) for family in (smallest, nothing)]
    with (
        proof.assuming(number == candidates(proof, number)(smallest), some=[smallest]) as first,
        proof.assuming(
            critical == candidates(proof, critical)(tightest), some=[tightest]
        ) as second,
    ):
        shown = proof.have(statement, only=[first, second, *facts])
    both = [attained(proof, number), attained(proof, critical)]
    return proof.have(statement, [shown, *both], name="the γ that qualify")


@prove(nets.maximum_is_attained)
def test_maximum_is_attained(proof):
    nonnegative, interval = proof.parts()
    proof.have(nonnegative, [attained(proof, critical)])
    proof.conclude([compare_minima(proof, covering_number, interval)])


@prove(nets.closed_supremum)
def test_closed_supremum(proof):
    statement = implies(gamma != critical, proof.goal)
    proof.conclude([compare_minima(proof, nets.closed_covering_number, statement)])


def covering_number_is_at_most_the_cube(proof):
    number, whole = covering_number(mu, contested, gamma), 2 ** cardinality(contested)
    positive = is_positive(proof, number)
    facts = [at_most(proof, number, nothing), empty_family_is_not_in_the_cube(proof)]
    smaller = proof.have(number <= whole, facts)
    bits = proof.have(log2(number) <= cardinality(contested), [positive, smaller])
    return proof.have(log2(number) <= diameter(F), [bits, proof.use(disagreements_le_diameter)])


@prove(nets.diameter_bounds, using=[nets.smaller_cube_is_a_net, disagreements_le_diameter])
def test_diameter_bounds(proof):
    radius = critical_radius(mu, contested, c1 * n)
    facts = [at_most(proof, radius, nothing), empty_family_is_not_in_the_cube(proof)]
    by_size = proof.have(radius <= cardinality(contested) / (c1 * n), facts)
    facts = [by_size, proof.use(disagreements_le_diameter)]
    each = proof.have(radius <= diameter(F) / (c1 * n), facts)
    proof.have(Max(f, Max(g, radius)) <= diameter(F) / (c1 * n), [proof.for_all([f, g], each)])
    first, _, second = proof.parts()
    proof.have(first, name="by the combinatorial diameter")
    with proof.assuming(proof.left(second)):
        smaller = proof.use(nets.smaller_cube_is_a_net, A=contested)
        bits = proof.have(log2(cardinality(cube(heavy))) == cardinality(heavy))
        facts = [smaller, bits, at_most(proof, radius, cube(heavy))]
        below = proof.have(gamma < cardinality(heavy) / (c1 * n), facts)
        proof.have(proof.right(second), [below], name="by the heavy points")
    proof.conclude([covering_number_is_at_most_the_cube(proof)])
