"""(38): a set whose ratio is large stands out, since its spread is at most P + Pₙ."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    empirical,
    exists,
    exp,
    expectation,
    function,
    implies,
    indicator,
)
from verified_rates.theory.combinatorics.shattering import growth_is_at_least_one
from verified_rates.theory.complexity.ghost_samples import (
    self_normalised_for_vc_classes,
    stands_out,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.ratio_inequalities import (
    P,
    Pn,
    V,
    looks_too_common,
    looks_too_rare,
    nu,
    ratio_inequalities,
    ratio_tail,
)
from verified_rates.theory.setting import F, epsilon, k, n, x


def one_side(proof, sign, event):
    values, level = function([k, x], sign * indicator(F(k, x))), n * epsilon**2 / 4
    known = [proof.have(epsilon > 0), proof.have((P >= 0) & (Pn >= 0))]
    for law, share in (nu, P), (empirical(V), Pn):
        moments_ = (
            expectation(law, values(k)) == sign * share,
            E({x: law}, values(k, x) ** 2) == share,
        )
        known += [proof.pointwise(each, {x: law}, only=[]) for each in moments_]
    known.append(
        proof.have(
            implies(event, (sign * (P - Pn) > 0) & (2 * (P - Pn) ** 2 >= epsilon**2 * (P + Pn))),
            only=known[:2],
        )
    )
    stands, chance = stands_out(nu, V, values(k), level), Pr({V: nu}, exists(k, event))
    inside = proof.pointwise(
        chance <= Pr({V: nu}, exists(k, stands)),
        {V: nu},
        only=[proof.for_all(k, proof.have(implies(event, stands), only=known))],
    )
    with proof.assuming(level >= 1):
        rare = proof.use(
            self_normalised_for_vc_classes, mu=nu, table=values, place=function(x, x), a=level
        )
    same = proof.have(
        (exp(-level) == exp(-n * epsilon**2 / 4)) & implies(level < 1, exp(-level) >= exp(-1)),
        only=[],
    )
    return proof.have(
        chance <= ratio_tail,
        only=[
            inside,
            rare,
            same,
            proof.use(growth_is_at_least_one, m=2 * n),
            proof.have(chance <= 1),
        ],
    )


@prove(ratio_inequalities, using=[self_normalised_for_vc_classes, growth_is_at_least_one])
def test_ratio_inequalities(proof):
    proof.conclude(only=[one_side(proof, 1, looks_too_rare), one_side(proof, -1, looks_too_common)])
