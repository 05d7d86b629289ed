"""Step 3 of Theorem 1: random signs on the cover."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    all_of,
    exists,
    function,
    iid,
    implies,
    indicator,
    mean,
    reals,
    sqrt,
)
from verified_rates.proofs.papers.bartlett_lugosi.exchanges import EXCHANGES, over_random_exchanges
from verified_rates.tactics.lemmas import expectations, samples
from verified_rates.theory.complexity.signs import fair, hoeffding_for_signs, sigma
from verified_rates.theory.papers.bartlett_lugosi import covers, symmetrisation
from verified_rates.theory.papers.bartlett_lugosi.setting import (
    T,
    bounded_function,
    cover_size,
    epsilon,
    f,
    gamma,
    h,
    k,
    phi,
    ratio_exceeds,
    used,
)
from verified_rates.theory.papers.bartlett_lugosi.symmetrisation import (
    apart,
    clipped,
    decay,
    mean_signed_gap,
    new_S,
    new_T,
    plain_gap,
    signed_gap,
    stands_out,
)
from verified_rates.theory.probability import I, S, i, mu, n, union_bound

s, u, v = reals("s u v")


def squared_gaps(proof):
    squares = Sum(i, (phi(S(i)) - phi(T(i))) ** 2)
    proof.pointwise(squares <= Sum(i, phi(T(i))) + Sum(i, phi(S(i))), i)
    facts = [samples.total(S, phi), samples.total(T, phi)]
    return proof.have(squares <= n * (mean(T, phi) + mean(S, phi)), facts)


def one_function(proof):
    """Hoeffding's inequality for the signed gap of a function phi into [0, 1]."""
    weight = function(i, phi(S(i)) - phi(T(i)))
    radicand = mean(T, phi) + mean(S, phi)
    event = stands_out(mean_signed_gap, phi)
    with proof.assuming(radicand <= 0):
        proof.pointwise(Pr({sigma: fair}, event) <= 0, {sigma: fair})
    with proof.assuming(radicand > 0):
        squared_gaps(proof)
        with proof.assuming(all_of(u >= 1, v > 0, epsilon > 0)):
            level = u * sqrt(v) * epsilon / sqrt(2)
            scalar = proof.have(
                all_of(
                    level >= 0,
                    implies(ratio_exceeds(s / u, v, epsilon / sqrt(2)), s >= level),
                    -(level**2) / (2 * (u * v)) == -u * epsilon**2 / 4,
                )
            )
        level = function([u, v], level)(n, radicand)
        scalar = proof.use(scalar, u=n, v=radicand, s=signed_gap(phi))
        tail = proof.use(hoeffding_for_signs, weight=weight, v=n * radicand, t=level)
        inside = proof.pointwise(
            Pr({sigma: fair}, event) <= Pr({sigma: fair}, signed_gap(phi) >= level), {sigma: fair}
        )
        proof.have(Pr({sigma: fair}, event) <= decay, only=[tail, inside, scalar])
    return proof.have(Pr({sigma: fair}, event) <= decay, name="Hoeffding")


@prove(symmetrisation.signs_on_the_clipped_cover, using=[hoeffding_for_signs, union_bound])
def test_signs_on_the_clipped_cover(proof):
    with proof.assuming(bounded_function):
        each = one_function(proof)
    each = proof.use(each, phi=clipped)
    event, signs = stands_out(mean_signed_gap, clipped), {sigma: fair}
    proof.use(union_bound, mu=iid(fair, I), bad=function([k, sigma], used(k) & event))
    proof.pointwise(Pr(signs, used(k) & event) <= indicator(used(k)) * Pr(signs, event), signs)
    proof.pointwise(Sum(k, Pr(signs, used(k) & event)) <= decay * cover_size, k)
    proof.conclude()


STEPS = [symmetrisation.passing_to_the_clipped_cover, symmetrisation.signs_on_the_clipped_cover]


@prove(symmetrisation.samples_are_rarely_apart, using=[*EXCHANGES, *STEPS])
def test_samples_are_rarely_apart(proof):
    statistic = function([S, T], indicator(exists(f, apart(S, T))))

    def on_a_cover(used, centre, covering):
        cover = {"used": used, "centre": centre}
        passed = proof.use(symmetrisation.passing_to_the_clipped_cover, S=new_S, T=new_T, **cover)
        rarely = proof.use(symmetrisation.signs_on_the_clipped_cover, **cover)
        lower = covers.lowered(centre(h), gamma / 4)
        plain = function([S, T], stands_out(plain_gap, lower))(new_S, new_T)
        signed = stands_out(mean_signed_gap, lower)
        proof.use(symmetrisation.swapping_signs_the_gap, phi=lower)
        same = proof.same_function(h, ~(used(h) & plain), ~(used(h) & signed))
        chance, bound = proof.sides(rarely)
        exchanged = E({sigma: fair}, statistic(new_S, new_T))
        proof.pointwise(exchanged <= chance, {sigma: fair}, [passed, same])
        return proof.have(exchanged <= bound)

    one_way = over_random_exchanges(proof, statistic, gamma / 4, decay, on_a_cover)
    other_way = expectations.swapped(iid(mu, I), iid(mu, I), statistic)
    proof.conclude([one_way, other_way])
