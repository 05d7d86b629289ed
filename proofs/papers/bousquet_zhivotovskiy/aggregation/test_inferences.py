"""The algebra of Appendix A and of Lemmas 4.2 and 4.5."""

import sympy

from verified_rates import disprove, prove
from verified_rates.logic import empirical, expectation, forall, implies, mean, reals, sqrt
from verified_rates.tactics.lemmas import analysis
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
    c2,
    t,
    worse,
)
from verified_rates.theory.setting import F, S, best, distance, excess, f, mu, q, z

r, s = reals("r s")


@prove(inferences.root_bound)
def test_root_bound(proof):
    _, factored = proof.derive(sympy.factor, r**2 - b * r - s**2 - b * s, only=[])
    with proof.assuming((s >= 0) & (r**2 <= b * r + s**2)):
        root = proof.have(r <= b + s, [factored])
    proof.conclude([proof.use(root, r=sqrt(a), s=sqrt(c))])


@prove(inferences.excess_loss_splits)
def test_excess_loss_splits(proof):
    excesses = [
        proof.pointwise(
            excess(law, f) == expectation(law, worse) - expectation(law, better), {z: law}, only=[]
        )
        for law in (mu, empirical(S))
    ]
    apart = distance(empirical(S), F(f), F(best))
    total = proof.pointwise(apart == mean(S, worse) + mean(S, better), {z: empirical(S)}, only=[])
    with proof.assuming((a >= 0) & (b >= 0) & (c == a + b)):
        concave = proof.have(sqrt(a) + sqrt(b) <= sqrt(2 * c), name="The root is concave")
    roots = proof.use(concave, [total], a=mean(S, worse), b=mean(S, better), c=apart)
    sums_to, differs_by, triangle, _ = proof.parts()
    identities = [proof.have(each, only=[]) for each in (sums_to, differs_by)]
    proof.conclude(only=[*identities, proof.have(triangle, only=excesses), roots])


@disprove(inferences.displays_combine)
def test_displays_do_not_combine(proof):
    witness = r**4, 0, r**2, r**3
    of_square = proof.have(implies((s >= 0) & (a == s**2), sqrt(a) == s))
    inference = forall([L, D, V, A], inferences.combined)
    with proof.assuming(inference, some=[C]) as always:
        with proof.assuming((r > 0) & (r <= 1)) as in_range:
            roots = [
                proof.use(of_square, a=square, s=root)
                for square, root in ((r**4, r**2), (r**4 * r**2, r**3))
            ]
            bound = proof.have(
                r**3 <= C * r**4,
                [*roots, proof.instance(always, *witness)],
                name="With D = 0 and L = r⁴, the displays allow A = r³",
            )
            large = proof.have(C * r >= 1, only=[bound, in_range])
        small = proof.instance(large, r=1 / (abs(C) + 1))
        absurd = proof.have(False, only=[small], name="No constant survives r → 0")
    proof.conclude([absurd])


@prove(inferences.localised_displays_combine)
def test_localised_displays_combine(proof):
    product = proof.have(sqrt(L * V) == sqrt(L) * sqrt(V), [analysis.root_of_product(L, V)])
    with proof.assuming((s >= 0) & (r >= 0) & (r**2 <= c2 * s * r + D**2)):
        root = proof.have(r <= c2 * s + D, name="Solve for √V")
    solved = proof.use(root, [product], r=sqrt(V), s=sqrt(L))
    proof.conclude([proof.have(sqrt(L * V) <= D * sqrt(L) + c2 * L, [solved, product])])


@prove(inferences.gain_is_bounded)
def test_gain_is_bounded(proof):
    gain, bound = proof.sides()
    slope, _ = proof.derivative(gain, t)
    top, _ = proof.solve(slope == 0, t)
    square = proof.have(bound - gain == (q - 1) * (t - top) ** 2 / 32, name="Complete the square")
    proof.conclude([square])
