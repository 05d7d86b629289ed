"""The memorising learner's mean excess risk."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    all_of,
    forall,
    function,
    iid,
    implies,
    indicator,
    reals,
)
from verified_rates.tactics.lemmas import expectations, products, samples
from verified_rates.theory.combinatorics import counting
from verified_rates.theory.combinatorics.counting import cardinality
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.diameter import (
    disagreements_le_diameter,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import (
    memorising as claims,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.memorising import (
    D,
    errs,
    examples,
    r,
    w,
    worst_mass,
)
from verified_rates.theory.probability.point_masses import chance_of_one_example
from verified_rates.theory.setting import F, I, S, best, i, k, mu, n, phi, psi, q, risk, x, z
from verified_rates.theory.specifications import memorised

a, b, s, t = reals("a b s t")
unseen = (1 - mu(z)) ** n


test_labels_are_deterministic = prove(claims.labels_are_deterministic)


@prove(
    claims.mean_risk_of_memorising,
    using=[claims.labels_are_deterministic, chance_of_one_example, counting.independent_events],
)
def test_mean_risk_of_memorising(proof):
    proof.use(chance_of_one_example)
    missed, wrong = forall(i, S(i) != z), errs(memorised(S, phi))
    proof.have(
        Pr({S: mu}, missed) == unseen,
        [
            proof.use(counting.independent_events, nu=mu, allowed=function([i, w], w != z)),
            proof.use(products.constant(i, Pr({w: mu}, w != z))),
        ],
        name="an unseen example",
    )
    with proof.assuming((mu(z) > 0) & forall(i, mu(S(i)) > 0)):
        proof.instance(proof.use(claims.labels_are_deterministic), z, S(i))
        same = proof.have(forall(i, implies(S(i).first == z.first, S(i) == z)))
        when = proof.have(wrong == errs(phi) & missed, [same])
    with proof.assuming(mu(z) > 0):
        proof.pointwise(
            Pr({S: mu}, wrong) == indicator(errs(phi)) * Pr({S: mu}, missed),
            {S: mu},
            [when, samples.support(mu, S)],
        )
    proof.pointwise(Pr({z: mu, S: mu}, wrong) == proof.right(), {z: mu})
    proof.conclude([expectations.swapped(mu, iid(mu, I), function([S, z], indicator(wrong)))])


test_unseen_mass_is_below_its_tangent = prove(claims.unseen_mass_is_below_its_tangent)


@prove(
    claims.unseen_mass_of_a_set,
    using=[claims.unseen_mass_is_below_its_tangent, chance_of_one_example],
)
def test_unseen_mass_of_a_set(proof):
    best_mass = worst_mass(r)
    height, slope = (1 - best_mass) ** n, 1 - n * best_mass / (1 - best_mass)
    at_most_one = proof.have((mu(z) >= 0) & (mu(z) <= 1), [proof.use(chance_of_one_example)])
    in_range = proof.have((best_mass > 0) & (best_mass * (n + 1) <= 1) & (best_mass < 1))
    proof.use(claims.unseen_mass_is_below_its_tangent, m=n, p=mu(z), q=best_mass)
    mass, many = Sum(z, mu(z) * indicator(examples(z))), cardinality(examples)
    unfolded = proof.unfold(proof.left())
    proof.pointwise(
        proof.right(unfolded) <= height * (best_mass * many + slope * (mass - best_mass * many)),
        z,
        name="the tangent, summed",
    )
    total = proof.pointwise(mass <= Sum(z, mu(z)), z, [at_most_one])
    rising = proof.have((slope >= 0) & (slope <= 1) & ((slope == 0) | (r * best_mass == 1)))
    scalar = implies(
        all_of(t >= 0, q > 0, s >= 0, s <= 1, (s == 0) | (r * q == 1), a <= r, b <= 1),
        t * (q * a + s * (b - q * a)) <= r * q * t,
    )
    values = {"t": height, "q": best_mass, "s": slope, "a": many, "b": mass}
    proof.use(proof.have(scalar, only=[]), [in_range, rising, total], **values)
    proof.conclude()


@prove(
    claims.excess_by_distance,
    using=[
        claims.mean_risk_of_memorising,
        claims.unseen_mass_of_a_set,
        chance_of_one_example,
        counting.injection_bounds_count,
    ],
)
def test_excess_by_distance(proof):
    costly = function(z, errs(phi) & ~errs(psi))
    proof.use(
        counting.injection_bounds_count,
        A=costly,
        targets=function(x, phi(x) != psi(x)),
        u=function(z, z.first),
    )
    fraction = proof.have(implies((a >= 0) & (a <= 1), (1 - a) ** n <= 1))
    mean_risk = E({z: mu}, indicator(errs(phi)) * unseen)
    proof.pointwise(
        mean_risk <= risk(mu, psi) + E({z: mu}, indicator(costly(z)) * unseen),
        {z: mu},
        [proof.use(fraction, a=mu(z))],
        name="an error is the rival's, or on an unseen disagreement",
    )
    proof.use(claims.mean_risk_of_memorising)
    proof.use(claims.unseen_mass_of_a_set, examples=costly)
    proof.have((worst_mass(r) > 0) & (worst_mass(r) <= 1 / (n + 1)))
    proof.use(fraction, a=worst_mass(r))
    scalar = proof.have(implies(all_of(r >= 0, q > 0, q <= s, t <= 1), r * q * t <= r * s), only=[])
    proof.use(scalar, q=worst_mass(r), s=1 / (n + 1), t=(1 - worst_mass(r)) ** n)
    proof.conclude()


def from_the_diameter(proof):
    proof.use(disagreements_le_diameter, f=k, g=best)
    proof.conclude([proof.use(claims.excess_by_distance, phi=F(k), psi=F(best), r=D)])


BY_DISTANCE = [claims.excess_by_distance, disagreements_le_diameter]
test_memorising_mean_excess = prove(claims.memorising_mean_excess, using=BY_DISTANCE)(
    from_the_diameter
)
test_memorising_sharp_bound = prove(claims.memorising_sharp_bound, using=BY_DISTANCE)(
    from_the_diameter
)


@prove(claims.memorising_from_the_centre, using=[claims.excess_by_distance])
def test_memorising_from_the_centre(proof):
    radius = claims.hamming_radius(F, phi)
    proof.conclude([proof.use(claims.excess_by_distance, psi=F(best), r=radius)])
