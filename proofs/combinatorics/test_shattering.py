"""The Sauer–Shelah lemma, by Pajor's induction on the set."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    Function,
    Sum,
    exists,
    exp,
    forall,
    function,
    implies,
    log,
    reals,
    variable,
    where,
)
from verified_rates.proofs.combinatorics.labellings import agrees_on, labellings, realiser, trace
from verified_rates.tactics.lemmas.schemas import with_one_more
from verified_rates.theory.combinatorics import counting, shattering
from verified_rates.theory.combinatorics.counting import cardinality, is_subset, labels, points
from verified_rates.theory.combinatorics.shattering import (
    d,
    growth,
    m,
    shatters,
    traces,
    vc_dimension,
)
from verified_rates.theory.setting import F, H, X, k, phi, psi, x

part = variable("part", Function(H, Bool))
new = variable("new", X)
grown = with_one_more(points, new)
halves = [function(k, part(k) & side) for side in (~F(k, new), F(k, new))]


def is_trace(members, within):
    """The set of labellings that a part of the class gives `within`."""
    return function(labels, exists(k, members(k) & (labels == trace(F(k), within))))


def realises(members, subset, wanted):
    return exists(k, members(k) & agrees_on(subset, F(k), wanted))


def is_shattered(members, within):
    """The set of the subsets of `within` that a part of the class shatters."""
    every_labelling = forall(phi, realises(members, labels, phi))
    return function(labels, is_subset(labels, within) & every_labelling)


def pajor_bound(members, within):
    return cardinality(is_trace(members, within)) <= cardinality(is_shattered(members, within))


add_new = function(labels, with_one_more(labels, new))


def traces_split(proof):
    """A labelling of the larger set is a labelling of the smaller by one of the two halves."""
    zeros, ones = halves
    with proof.assuming(F(k, new)):
        lifted = proof.same_function(x, add_new(trace(F(k), points))(x), trace(F(k), grown)(x))
    with proof.assuming(~F(k, new)):
        same = proof.same_function(x, trace(F(k), grown)(x), trace(F(k), points)(x))
    lower, upper = is_trace(ones, points), is_trace(ones, grown)
    with proof.assuming(ones(k) & (psi == trace(F(k), grown)), some=[k]):
        proof.exhibit(phi, lower(phi) & (add_new(phi) == psi), trace(F(k), points), [lifted])
    proof.use(counting.image_is_no_larger, A=lower, targets=upper, u=add_new)
    whole, without = cardinality(is_trace(part, grown)), cardinality(is_trace(zeros, points))
    proof.pointwise(whole <= without + cardinality(upper), labels, [proof.for_all(k, same)])
    return proof.have(whole <= without + cardinality(lower))


def shattered_sets_merge(proof):
    """A set that either half shatters is shattered, and with the new point if both do."""
    zeros, ones = (is_shattered(half, points) for half in halves)
    whole = is_shattered(part, grown)
    both = function(labels, zeros(labels) & ones(labels))
    with_new = function(labels, whole(labels) & labels(new))
    with proof.assuming(both(labels)):
        by_half = [proof.have(realises(half, labels, psi)) for half in halves]
        realised = proof.have(realises(part, add_new(labels), psi), by_half)
        into = proof.have(with_new(add_new(labels)), [proof.for_all(psi, realised)])
    with proof.assuming(~phi(new) & ~psi(new) & (add_new(phi) == add_new(psi))):
        proof.same_function(x, phi(x), psi(x))
    lacks_new = proof.have(implies(both(labels), ~labels(new)))
    apart = proof.have(
        implies(both(phi) & both(psi) & (add_new(phi) == add_new(psi)), phi == psi),
        (proof.instance(lacks_new, B=each) for each in (phi, psi)),
    )
    facts = [into, proof.for_all([phi, psi], apart)]
    proof.use(counting.injection_bounds_count, facts, A=both, targets=with_new, u=add_new)
    for half in (zeros, ones):
        proof.have(implies(half(labels), whole(labels) & ~labels(new)))
    either = cardinality(zeros) + cardinality(ones)
    proof.pointwise(
        either + cardinality(with_new) <= cardinality(whole) + cardinality(both), labels
    )
    return proof.have(either <= cardinality(whole))


@prove(shattering.pajor, using=[counting.image_is_no_larger, counting.injection_bounds_count])
def test_pajor(proof):
    base = proof.pointwise(pajor_bound(part, function(x, False)), labels, name="the empty set")
    statement = forall(part, pajor_bound(part, points))
    with proof.assuming(~points(new)):
        traces_split(proof)
        shattered_sets_merge(proof)
        with proof.assuming(statement) as known:
            for half in halves:
                proof.instance(known, half)
            step = proof.have(pajor_bound(part, grown), name="one more point")
    facts = [proof.for_all(part, each) for each in (base, step)]
    everything = function(k, True)
    proof.instance(proof.induction(points, new, statement, facts), points, everything)
    shown = cardinality(labellings(F, points))
    proof.pointwise(shown <= cardinality(is_trace(everything, points)), labels)
    with proof.assuming(is_shattered(everything, points)(labels)):
        realised = proof.have(realises(everything, labels, psi))
        plainly = proof.have(exists(k, agrees_on(labels, F(k), psi)), [realised])
        plainly = proof.for_all(psi, plainly)
    proof.pointwise(
        cardinality(is_shattered(everything, points)) <= proof.right(),
        labels,
        [proof.unfold(shatters(F, labels))],
    )
    proof.conclude([proof.unfold(traces(F, points))])


@prove(shattering.sauer, using=[shattering.pajor])
def test_sauer(proof):
    shattered = proof.right(shattering.pajor.then)
    proof.pointwise(shattered <= proof.right(), labels, [proof.unfold(vc_dimension(F))])
    proof.conclude([proof.use(shattering.pajor)])


@prove(shattering.shattered_sets_have_every_trace, using=[counting.number_of_subsets])
def test_shattered_sets_have_every_trace(proof):
    unfolded = proof.unfold(traces(F, points))
    with proof.assuming(is_subset(labels, points)):
        index, _ = realiser(proof, F, points, labels)
        same = proof.same_function(x, labels(x), trace(F(index), points)(x))
    proof.pointwise(counting.subsets(points) <= proof.right(unfolded), labels, [same])
    proof.conclude([proof.use(counting.number_of_subsets)])


@prove(shattering.growth_is_polynomial, using=[shattering.sauer, counting.binomial_theorem])
def test_growth_is_polynomial(proof):
    s, a, b = reals("s a b")
    small = proof.right(shattering.sauer.then)
    weighted = Sum(labels, where(is_subset(labels, points), exp(-s * cardinality(labels)), 0))
    with proof.assuming((s >= 0) & (exp(-s) * m == d) & (cardinality(points) <= m)):
        tilted = proof.have(implies(a <= d, exp(d * s) * exp(-s * a) >= 1))
        proof.instance(tilted, a=cardinality(labels))
        proof.pointwise(small <= exp(d * s) * weighted, labels)
        spread = proof.have(implies((a >= 0) & (a <= m) & (b <= exp(-s)), a * b <= d))
        proof.use(spread, a=cardinality(points), b=log(1 + exp(-s)))
        bound = (
            proof.chain(traces(F, points), name="the weighted count of subsets")
            .le(exp(d * s) * weighted, [proof.use(shattering.sauer)])
            .le(exp(d * s) * exp(d), [proof.use(counting.binomial_theorem, t=-s)])
            .eq(exp(d * (1 + s)), only=[])
            .end()
        )
    ratio = log(m / d)
    tuned = proof.have((ratio >= 0) & (exp(-ratio) * m == d))
    everywhere = proof.for_all(points, proof.instance(bound, s=ratio))
    proof.conclude([tuned, everywhere, proof.unfold(growth(F, m))])
