"""Average a function over more and more of its draws, and see what each one costs."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    E,
    Function,
    Min,
    Sum,
    exp,
    expectation,
    forall,
    function,
    independent,
    is_distribution,
    log,
    replaced,
    sqrt,
    variable,
    variance,
    x_log_x,
)
from verified_rates.tactics.lemmas import analysis, expectations, logarithms, moments, resampling
from verified_rates.tactics.lemmas.resampling import averaged, spliced
from verified_rates.tactics.lemmas.schemas import with_one_more
from verified_rates.theory.probability import I, S, Z, b, f, hoeffding_lemma, i, mu, n, t, v, z
from verified_rates.theory.probability.independent_draws import (
    F,
    along,
    bounded_differences_moment,
    c,
    efron_stein,
    entropy_is_convex,
    entropy_of,
    entropy_subadditive,
    family,
    mcdiarmid,
    mcdiarmid_at_a_confidence,
    nu,
    variance_is_convex,
    y,
)
from verified_rates.theory.probability.tails import delta, exponential_markov, laws

fresh, j, T = variable("fresh", Function(I, Bool)), variable("j", I), variable("T", S.sort)
other = variable("other", Z)
draws, again, one = {S: laws}, {T: laws}, {z: laws(i)}
before, after = (averaged(laws, each, F) for each in (fresh, with_one_more(fresh, i)))
section = function(z, before(replaced(S, i, z)))


def one_more(proof):
    """With i not yet averaged: the next average, and each value of the section as an average."""
    later, _ = proof.parts(proof.use(resampling.averaged_with_one_more(laws, fresh, i, F, S)))
    return later, proof.alike(section(z), E(again, F(replaced(spliced(fresh, T, S), i, z))))


@prove(bounded_differences_moment, using=[hoeffding_lemma])
def test_bounded_differences_moment(proof):
    moment = function(F, E(draws, exp(t * F(S))))
    cost = t**2 * c(i) ** 2 / 8
    with proof.assuming(~fresh(i)):
        _, inside = one_more(proof)
        twice = proof.alike(replaced(replaced(S, i, other), i, z), replaced(S, i, z))
        bounded = proof.instance(
            proof.have(forall([i, S, z], abs(along(z) - F(S)) <= c(i))), i, replaced(S, i, other), z
        )
        close = proof.have(along(z) <= along(other) + c(i), only=[twice, bounded])
        ends = proof.right(inside), function(z, proof.right(inside))(other) + c(i)
        close = proof.instance(close, S=spliced(fresh, T, S))
        near = proof.pointwise(ends[0] <= ends[1], again, only=[close])
        near = proof.rewrite(near, inside, proof.instance(inside, z=other), back=True)
        least = Min(z, section(z))
        proof.have(
            (least <= section(z)) & (section(z) <= least + c(i)), only=[proof.for_all(other, near)]
        )
        local = proof.use(hoeffding_lemma, mu=laws(i), f=section, low=least, high=least + c(i))
        local = proof.have(proof.left(local) <= exp(cost) * exp(t * after(S)))
        grown = proof.pointwise(E(draws, proof.left(local)) <= exp(cost) * moment(after), draws)
        same = proof.use(resampling.resampled(laws, i, function(S, exp(t * before(S)))))
        signs = [
            proof.use(logarithms.mean_of_exp(independent(laws), function(S, t * G(S))))
            for G in (before, after)
        ]
        logs = analysis.exp_product(cost, log(moment(after)), log(moment(before)))
        step = proof.have(
            log(moment(before)) <= log(moment(after)) + cost, only=[grown, same, logs, *signs]
        )
    lemma = resampling.position_by_position(laws, F, function(F, log(moment(F))), function(i, cost))
    facts = [proof.use(lemma, [proof.for_all([fresh, i], step)])]
    facts.append(proof.use(expectations.constant(independent(laws), exp(t * E(draws, F(S))))))
    facts.append(proof.pointwise(Sum(i, cost) == t**2 / 8 * Sum(i, c(i) ** 2), i, only=[]))
    proof.conclude()


@prove(mcdiarmid, using=[bounded_differences_moment, exponential_markov])
def test_mcdiarmid(proof):
    rate, centre = 4 * t / v, E(draws, F(S))
    growth = rate * centre + rate**2 * v / 8
    proof.use(bounded_differences_moment, t=rate)
    tail = proof.use(exponential_markov, mu=independent(laws), f=F, t=rate, a=centre + t, b=growth)
    proof.pointwise(proof.left() <= proof.left(tail), draws)
    proof.conclude()


@prove(mcdiarmid_at_a_confidence, using=[mcdiarmid])
def test_mcdiarmid_at_a_confidence(proof):
    level, root = log(1 / delta), sqrt(log(1 / delta) / (2 * n))
    proof.have((root >= 0) & (2 * n * root**2 == level))
    proof.use(mcdiarmid, laws=function(i, mu), c=function(i, b), v=b**2 * n, t=b * n * root)
    proof.conclude()


def tensorised(proof, curve, convex):
    """E curve(F) − curve(E F) ≤ Σ_i E (the same in draw i), if that gap is convex in F."""
    gap = function([mu, f], E({z: mu}, curve(f(z))) - curve(expectation(mu, f)))
    local, level = function(S, gap(laws(i), along)), function(F, E(draws, curve(F(S))))
    with proof.assuming(~fresh(i)):
        _, inside = one_more(proof)
        sections = function([T, z], F(replaced(spliced(fresh, T, S), i, z)))
        proof.rewrite(convex(sections), inside, back=True)
        each = proof.have(
            E(one, curve(section(z))) - curve(after(S)) <= averaged(laws, fresh, local)(S)
        )
        proof.pointwise(
            E(draws, E(one, curve(section(z)))) - level(after) <= E(draws, proof.right(each)), draws
        )
        proof.use(resampling.resampled(laws, i, function(S, curve(before(S)))))
        proof.use(resampling.resampled_on(laws, fresh, local))
    cost = function(i, E(draws, local(S)))
    proof.use(resampling.position_by_position(laws, F, level, cost))
    top = curve(E(draws, F(S)))
    return proof.have(
        level(F) - top <= Sum(i, cost(i)),
        [proof.use(expectations.constant(independent(laws), top))],
    )


@prove(variance_is_convex)
def test_variance_is_convex(proof):
    gap = function([y, z], family(y, z) - expectation(mu, family(y)))
    swaps = [
        expectations.swapped(mu, nu, each) for each in (family, function([y, z], gap(y, z) ** 2))
    ]
    mixed = function(z, E({y: nu}, family(y, z)))
    proof.pointwise(
        E({y: nu}, gap(y, z)) == mixed(z) - E({y: nu}, expectation(mu, family(y))), {y: nu}
    )
    proof.use(moments.square_of_mean(nu, function(y, gap(y, z))))
    each = proof.pointwise(proof.left() <= E({z: mu, y: nu}, gap(y, z) ** 2), {z: mu}, [swaps[0]])
    proof.conclude(only=[each, swaps[1]])


@prove(efron_stein, using=[variance_is_convex])
def test_efron_stein(proof):
    with proof.assuming(is_distribution(mu)):
        expanded = proof.have(variance(mu, f) == E({z: mu}, f(z) ** 2) - expectation(mu, f) ** 2)

    def convex(sections):
        fact = proof.use(variance_is_convex, mu=laws(i), nu=independent(laws), family=sections)
        parts = function(z, E(again, sections(T, z))), sections(T)
        return proof.rewrite(fact, *(proof.use(expanded, mu=laws(i), f=each) for each in parts))

    summed = tensorised(proof, function(t, t**2), convex)
    centre = expectation(laws(i), along)
    square = proof.pointwise(
        E(one, (F(S) - along(z)) ** 2) == F(S) ** 2 - 2 * F(S) * centre + E(one, along(z) ** 2), one
    )
    proof.alike(function(other, F(replaced(replaced(S, i, z), i, other))), along)
    cross = function(S, F(S) ** 2 - 2 * F(S) * centre)
    moved = proof.pointwise(
        E(one, cross(replaced(S, i, z))) == E(one, along(z) ** 2) - 2 * centre * centre, one
    )
    local = E(one, along(z) ** 2) - centre**2
    halves = (
        E(draws, E(one, (F(S) - along(z)) ** 2))
        - E(draws, cross(S))
        + E(draws, E(one, cross(replaced(S, i, z))))
    )
    proof.pointwise(2 * E(draws, local) == halves, draws, only=[square, moved])
    proof.use(resampling.resampled(laws, i, cross))
    same = proof.pointwise(proof.right(summed) == proof.right(), i)
    proof.conclude(only=[summed, same, proof.use(expanded, mu=independent(laws), f=F)])


@prove(entropy_is_convex)
def test_entropy_is_convex(proof):
    mixed, own = function(z, E({y: nu}, family(y, z))), expectation(mu, family(y))
    whole = expectation(mu, mixed)
    signs = [
        proof.use(logarithms.positive_mean(*pair))
        for pair in ((nu, function(y, family(y, z))), (mu, family(y)), (mu, mixed))
    ]
    ratio = function(z, log(mixed(z)) - log(whole))
    tilted = function([y, z], family(y, z) * ratio(z))
    with proof.assuming(nu(y) > 0):
        with proof.assuming(mu(z) > 0):
            each = proof.use(logarithms.variational_at_a_ratio(family(y, z), own, mixed(z), whole))
        left = expectation(mu, tilted(y)) - E({z: mu}, x_log_x(family(y, z))) + log(own) * own
        proof.pointwise(left <= own / whole * whole - own, {z: mu}, [each])
        proof.have(expectation(mu, tilted(y)) <= entropy_of(mu, family(y)))
    averaged = proof.pointwise(E({y: nu}, expectation(mu, tilted(y))) <= proof.right(), {y: nu})
    outer = proof.pointwise(
        E({z: mu, y: nu}, tilted(y, z)) == E({z: mu}, x_log_x(mixed(z))) - log(whole) * whole,
        {z: mu},
    )
    proof.conclude(only=[averaged, outer, expectations.swapped(mu, nu, tilted), signs[2]])


@prove(entropy_subadditive, using=[entropy_is_convex])
def test_entropy_subadditive(proof):

    def convex(sections):
        return proof.use(entropy_is_convex, mu=laws(i), nu=independent(laws), family=sections)

    proof.conclude(only=[tensorised(proof, function(t, x_log_x(t)), convex)])
