"""Labels flipped with chance (1 − h)/2: their risks, and how hard one of them is to learn."""

from verified_rates import prove
from verified_rates.logic import (
    Sum,
    all_of,
    exp,
    forall,
    function,
    implies,
    indicator,
    is_distribution,
    log,
    pair,
    reals,
    term,
    where,
)
from verified_rates.proofs.lower_bounds.labels import at_both_labels, total_by_points
from verified_rates.tactics.lemmas import analysis, expectations, sums
from verified_rates.theory.lower_bounds import assouad
from verified_rates.theory.lower_bounds.assouad import (
    labelled,
    labelled_risk,
    law,
    marginal,
    neighbour,
    new,
    sigma,
)
from verified_rates.theory.lower_bounds.testing import (
    odds,
    overlap_by_affinity,
    overlap_by_chi_squared,
)
from verified_rates.theory.noise import margin
from verified_rates.theory.setting import bayes, h, has_margin, mass, n, phi, risk, x, z

a, u = reals("a u")
THIRD = term(1) / 3
other, rare = labelled(marginal, h, neighbour), marginal(new)
here = z.first == new


@prove(labelled_risk)
def test_labelled_risk(proof):
    masses, written = proof.use(expectations.masses(marginal)), proof.unfold(law(z))
    whole = Sum(x, marginal(x))
    total_by_points(proof, law(z), whole, written)
    proof.for_all(z, proof.have(law(z) >= 0, [written, masses]))
    proof.have(is_distribution(law), [proof.unfold(is_distribution(law))])
    wrong = Sum(x, marginal(x) * indicator(phi(x) != sigma(x)))
    errors = law(z) * indicator(phi(z.first) != z.second)
    total_by_points(proof, errors, (1 - h) / 2 * whole + h * wrong, written)
    proof.unfold(risk(law, phi))
    proof.conclude()


@prove(assouad.members_are_massart, using=[labelled_risk])
def test_members_are_massart(proof):
    masses = proof.use(expectations.masses(marginal))
    ones, zeros = law(pair(x, True)), law(pair(x, False))
    shape = all_of(
        mass(law, x) == marginal(x),
        abs(ones - zeros) == h * marginal(x),
        implies(marginal(x) > 0, bayes(law)(x) == sigma(x)),
    )
    each = proof.have(shape, at_both_labels(proof, proof.unfold(law(z))))
    everywhere = proof.for_all(x, each)
    local = where(mass(law, x) > 0, abs(ones - zeros) / mass(law, x), 1)
    ratio = proof.have(local == where(marginal(x) > 0, h, 1))
    empty = sums.nonpositive(function(x, marginal(x)))
    proof.have(margin(law) == h, [proof.for_all(x, ratio), empty, masses])
    proof.have(has_margin(law, h))
    proof.have(proof.parts()[-1], [everywhere])
    proof.conclude([proof.use(labelled_risk)])


def changed_at_the_point(proof, summand, change, written):
    """Σ_z summand = 1 + change·p, where it differs from the law only at the new point."""
    alone = function(x, where(x == new, marginal(x), 0))
    total_by_points(proof, summand, Sum(x, marginal(x)) + change * Sum(x, alone(x)), *written)
    facts = [proof.use(sums.one_term(alone, new)), proof.use(expectations.masses(marginal))]
    return proof.have(Sum(z, summand) == 1 + change * rare, facts)


def by_affinity(proof, written, facts):
    """With np·h² ≤ 1/4, the affinity 1 − ph² of one draw leaves an overlap of a quarter."""
    root = where(here, marginal(z.first) * (1 - h**2) / 2, law(z))
    proof.have((root >= 0) & (root**2 <= law(z) * other(z)), [*written, *facts])
    proof.use(overlap_by_affinity, mu=law, nu=other, r=function(z, root))
    changed_at_the_point(proof, root, -(h**2), written[:1])
    with proof.assuming((u >= 0) & (4 * n * u <= 1) & (a == 1 - u)) as small:
        near_one = proof.have(4 * a >= 3)
        tangent = analysis.exp_tangent(0, log(a))
        logarithm = proof.have(3 * log(a) >= -4 * u, [small, near_one, tangent])
        proof.have(3 * n * log(a) >= -1, [small, logarithm])
        third = proof.have(a**n >= exp(-THIRD))
        power = proof.have(2 * (a**n) ** 2 >= 1, [third])
    with proof.assuming(4 * n * rare * h**2 <= 1):
        proof.use(power, a=Sum(z, root), u=rare * h**2)
        return proof.have(proof.goal, [proof.have(odds > 0)], name="by affinity")


def by_chi_squared(proof, written, facts):
    """One draw has χ² = 4ph²/(1 − h²), so the second moment of n draws is at most 3/odds."""
    with proof.assuming((h < 1) & (u * (1 - h**2) == 4 * h**2)):
        agrees = z.second == sigma(z.first)
        tilt = where(agrees, u * (1 - h) - 3 * h, u * (1 + h) + 3 * h)
        square = where(here, marginal(z.first) * (1 + tilt) / 2, law(z))
        positive = proof.have((u >= 0) & (u * (1 - h) - 3 * h >= -1))
        proof.have((square >= 0) & (other(z) ** 2 <= law(z) * square), [*written, *facts, positive])
        bound = proof.use(overlap_by_chi_squared, mu=law, nu=other, w=function(z, square))
        total, moment = changed_at_the_point(proof, square, u, written[:1]), Sum(z, square)
        with proof.assuming(4 * n * rare * h**2 <= (1 - h**2) * log(3 / odds)):
            drawn = proof.have(n * u * rare <= log(3 / odds))
            above_one = proof.have(moment >= 1)
            logarithm = proof.have(log(moment) <= u * rare, [total, above_one])
            exponent = proof.have(n * log(moment) <= log(3 / odds), [logarithm, drawn])
            likely = proof.have(odds > 0)
            power = proof.have(moment**n <= 3 / odds, [exponent, above_one, likely])
            shown = proof.have(proof.goal, [power, bound, likely], name="by χ²")
    return proof.instance(shown, u=4 * h**2 / (1 - h**2))


@prove(
    assouad.neighbours_overlap, using=[labelled_risk, overlap_by_affinity, overlap_by_chi_squared]
)
def test_neighbours_overlap(proof):
    written = [proof.unfold(each(z)) for each in (law, other)]
    facts = [
        proof.have(is_distribution(each), [proof.use(labelled_risk, sigma=labelling)])
        for each, labelling in ((law, sigma), (other, neighbour))
    ]
    facts.append(proof.have(forall(x, marginal(x) >= 0)))
    proof.conclude([by_affinity(proof, written, facts), by_chi_squared(proof, written, facts)])
