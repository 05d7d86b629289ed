"""The algebra of Appendix A and of Lemmas 4.2 and 4.5."""

from verified_rates import disprove, prove
from verified_rates.logic import empirical, expectation, forall, implies, mean, reals, sqrt
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import inferences
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation.inferences import (
    A,
    C,
    D,
    L,
    V,
    a,
    b,
    better,
    c,
    worse,
)
from verified_rates.theory.setting import F, S, best, distance, excess, f, mu, z

r, s = reals("r s")


test_root_bound = prove(inferences.root_bound)


@prove(inferences.excess_loss_splits)
def test_excess_loss_splits(proof):
    for law in (mu, empirical(S)):
        proof.pointwise(
            excess(law, f) == expectation(law, worse) - expectation(law, better), {z: law}
        )
    apart = distance(empirical(S), F(f), F(best))
    proof.pointwise(apart == mean(S, worse) + mean(S, better), {z: empirical(S)})
    with proof.assuming((a >= 0) & (b >= 0) & (c == a + b)):
        concave = proof.have(sqrt(a) + sqrt(b) <= sqrt(2 * c), name="The root is concave")
    proof.use(concave, a=mean(S, worse), b=mean(S, better), c=apart)
    sums_to, differs_by, _, _ = proof.parts()
    for each in (sums_to, differs_by):
        proof.have(each)
    proof.conclude()


@disprove(inferences.displays_combine)
def test_displays_do_not_combine(proof):
    witness = r**4, 0, r**2, r**3
    of_square = proof.have(implies((s >= 0) & (a == s**2), sqrt(a) == s))
    inference = forall([L, D, V, A], inferences.combined)
    with proof.assuming(inference, some=[C]) as always:
        with proof.assuming((r > 0) & (r <= 1)):
            for square, root in ((r**4, r**2), (r**4 * r**2, r**3)):
                proof.use(of_square, a=square, s=root)
            proof.have(
                r**3 <= C * r**4,
                [proof.instance(always, *witness)],
                name="With D = 0 and L = r⁴, the displays allow A = r³",
            )
            large = proof.have(C * r >= 1)
        proof.instance(large, r=1 / (abs(C) + 1))
        proof.have(False, name="No constant survives r → 0")
    proof.conclude()


test_localised_displays_combine = prove(inferences.localised_displays_combine)


test_gain_is_bounded = prove(inferences.gain_is_bounded)
