"""Samples S: B → A that are drawn step by step, with the law K(t, S) in round t."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import (
    E,
    Function,
    Product,
    Real,
    Sum,
    Term,
    expectation,
    forall,
    function,
    implies,
    independent,
    is_predictable,
    is_process,
    product_before,
    rank,
    replaced,
    size,
    stepwise,
    variable,
    variables,
)
from verified_rates.logic.terms import open_binder
from verified_rates.tactics.inference import specialised
from verified_rates.tactics.lemmas import products, sums
from verified_rates.tactics.lemmas.resampling import S, exchanged_in_a_sum, f, laws, mass_of
from verified_rates.tactics.lemmas.schemas import A, B, law, lemma, rewritten, same_function, x
from verified_rates.tactics.lemmas.scripted import scripted

if TYPE_CHECKING:
    from verified_rates.tactics.proof import Proof

r, s, t = variables("r s t", B)
K, D = variables("K D", Function(B, S.sort, A, Real))
k = variable("k", Real)
_changed = replaced(S, t, x)


def unchanged(values: Term, position: Term, sample: Term, draw: Term) -> Theorem:
    """values is predictable → ∀s ≤ position. values(s) ignores this change of the sample"""
    premise = is_predictable(values)
    unfolded = kernel.unfolding(premise)
    body = kernel.arithmetic(unfolded.conclusion.args[1], [unfolded, kernel.assume(premise)])
    name, _ = open_binder(values, position, sample, draw)
    each = specialised(body, name, position, sample, draw)
    return kernel.discharge(premise, kernel.generalise(name, each))


@lemma(laws)
def without_memory() -> Theorem:
    """Draws whose laws ignore the past are independent."""
    one, other = stepwise(function([t, S], laws(t))), independent(laws)
    return rewritten(S, one(S), other(S), mass_of(one, S), mass_of(other, S))


def _weight(clock: Term, sample: Term = S) -> Term:
    return product_before(s, clock, K(s, sample, sample(s)))


_then = _weight(t) * K(t, S, S(t))


@scripted(
    K,
    t,
    f,
    given=[is_process(K)],
    then=size(A) * Sum(S, _then * f(S)) == Sum(S, _weight(t) * E({x: K(t, S)}, f(_changed))),
)
def _one_round(proof: Proof) -> list[Theorem]:
    """Each history is counted once for each way to go on, hence the size."""
    same, inner = [proof.use(unchanged(K, t, S, x))], E({x: K(t, S)}, f(_changed))
    whole = function(S, _then * f(S))
    moved = proof.alike(whole(_changed), _weight(t) * K(t, S, x) * f(_changed), same)
    row = Sum(x, whole(_changed)) == _weight(t) * Sum(x, K(t, S, x) * f(_changed))
    facts = [proof.pointwise(row, x, only=[moved]), proof.unfold(inner)]
    rows = proof.same_function(S, Sum(x, whole(_changed)), _weight(t) * inner, only=facts)
    copies = same_function(S, sums.constant(x, whole(S)))
    turned = proof.same_function(S, whole(S) * size(A), size(A) * whole(S), only=[])
    swapped = exchanged_in_a_sum(function([S, x], whole(S)), t)
    return [
        proof.have(proof.goal, only=[rows, copies, turned, swapped, sums.scaled(size(A), whole)])
    ]


@scripted(
    K, given=[is_process(K)], then=forall(S, stepwise(K)(S) >= 0) & (Sum(S, stepwise(K)(S)) == 1)
)
def masses(proof: Proof) -> list[Theorem]:
    """K is a process → the masses of `stepwise(K)` are those of a distribution"""
    chance, weights = mass_of(stepwise(K), S), function(s, K(s, S, S(s)))
    signs = [proof.have(forall(s, weights(s) >= 0)), products.monotone(weights, weights)]
    signs = [proof.for_all(S, proof.have(stepwise(K)(S) >= 0, only=[*signs, chance]))]
    whole = proof.pointwise(E({x: K(t, S)}, 1) == 1, {x: K(t, S)})
    step = [
        proof.use(_one_round(K, t, function(S, 1))),
        proof.same_function(S, _weight(t) * E({x: K(t, S)}, 1), _weight(t), only=[whole]),
        proof.same_function(S, _then * 1, _then, only=[]),
    ]
    scaled = proof.have(size(A) * Sum(S, _then) == Sum(S, _weight(t)), only=step)
    counted = Sum(S, _weight(k)) * product_before(s, k, size(A)) == size(S.sort)
    all_samples = [
        law("distributivity", function([s, x], 1)),
        same_function(S, products.of_ones(s)),
    ]
    ends = proof.induction_on_time(k, t, counted, [scaled])
    number = proof.have(size(S.sort) == Product(s, size(A)), only=all_samples)
    total = proof.have(Sum(S, stepwise(K)(S)) == 1, only=[ends, number, same_function(S, chance)])
    return [*signs, total]


@scripted(
    K,
    D,
    r,
    given=[is_process(K), is_predictable(D)],
    then=E({S: K}, D(r, S, S(r))) == E({S: K}, expectation(K(r, S), D(r, S))),
)
def tower(proof: Proof) -> list[Theorem]:
    """For a predictable D, round r is averaged first: E D(r, S, S(r)) = E E_{K(r, S)} D(r, S)."""
    centre = expectation(K(r, S), D(r, S))
    gap, law_now = function(S, D(r, S, S(r)) - centre), {x: K(t, S)}
    same = [proof.use(unchanged(each, t, S, x)) for each in (K, D)]
    ahead = _weight(t) * E(law_now, gap(_changed))
    with proof.assuming(r == t):
        now = proof.pointwise(
            E(law_now, gap(_changed)) == E(law_now, D(t, S, x)) - E(law_now, centre + 0),
            law_now,
            same,
        )
        fixed = proof.pointwise(E(law_now, centre + 0) == centre, law_now)
        vanishes = proof.pointwise(Sum(S, ahead) == 0, S, [now, fixed])
    with proof.assuming(r < t):
        past = proof.have(gap(_changed) == gap(S), same)
        fixed = proof.pointwise(E(law_now, gap(_changed)) == gap(S), law_now, [past])
        stays = proof.pointwise(Sum(S, ahead) == Sum(S, _weight(t) * gap(S)), S, only=[fixed])
    facts = [proof.use(_one_round(K, t, gap)), vanishes, stays]
    ends = proof.induction_on_time(
        k, t, implies(rank(r) < k, Sum(S, _weight(k) * gap(S)) == 0), facts
    )
    whole = Sum(S, Product(s, K(s, S, S(s))) * gap(S))
    weighted = proof.alike(
        Sum(S, stepwise(K)(S) * gap(S)), whole, [proof.for_all(S, mass_of(stepwise(K), S))]
    )
    mean = E({S: K}, gap(S))
    zero = proof.have(mean == 0, only=[ends, weighted, proof.unfold(mean)])
    return [zero, proof.pointwise(mean == E({S: K}, D(r, S, S(r))) - E({S: K}, centre), {S: K})]
