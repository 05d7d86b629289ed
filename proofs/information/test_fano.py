"""Compare the truth with a law that trusts the guess."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Function,
    Max,
    Pr,
    Sum,
    count,
    exp,
    expectation,
    function,
    iid,
    indicator,
    kl,
    kl_term,
    log,
    size,
    variable,
    where,
)
from verified_rates.tactics.lemmas import analysis, logarithms, sums
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.information.divergences import change_of_measure, kl_of_samples
from verified_rates.theory.information.fano import (
    P,
    Q,
    conditional_entropy,
    error,
    fano,
    fano_for_samples,
    fano_for_tests,
    guess,
    joint,
    marginal,
)
from verified_rates.theory.probability import H, I, S, b, k, n, z

M, wrong = size(H), guess(z) != k
once = law("sum_of_one_term", function(k, 1), guess(z))


@prove(fano)
def test_fano(proof):
    missed = function([z, k], indicator(wrong) * joint(k, z))
    found = function([z, k], indicator(~wrong) * joint(k, z))
    whole = proof.pointwise(
        Sum([z, k], found(z, k)) + Sum([z, k], missed(z, k)) == Sum([z, k], joint(k, z)), [z, k]
    )
    signs = [proof.instance(proof.use(sums.above_each_term(function(k, joint(k, z)))), k)]
    for part, total in (missed, error), (found, 1 - error):
        row = proof.instance(proof.use(sums.above_each_term(part(z))), k)
        rows = proof.use(sums.above_each_term(function(z, Sum(k, part(z, k)))))
        signs.append(proof.have(part(z, k) <= total, [row, proof.instance(rows, z), whole]))
    trust, ways = where(wrong, error, 1 - error), where(wrong, M - 1, 1)
    each = proof.use(logarithms.variational_at_a_ratio(joint(k, z), marginal(z), trust, ways))
    scores = log(1 - error) * found(z, k) + (log(error) - log(M - 1)) * missed(z, k)
    other = error / (M - 1)
    reference = marginal(z) * (other + (1 - error - other) * indicator(k == guess(z)))
    proof.have(
        scores - kl_term(joint(k, z), marginal(z)) <= reference - joint(k, z),
        only=[each, analysis.exp_zero()],
    )
    row = proof.pointwise(
        Sum(k, reference)
        == marginal(z) * (other * M + (1 - error - other) * count(k, k == guess(z))),
        k,
    )
    rows = proof.pointwise(
        Sum([z, k], reference) == Sum([z, k], joint(k, z)),
        z,
        [proof.have(Sum(k, reference) == marginal(z), [row, once])],
    )
    left = log(1 - error) * Sum([z, k], found(z, k)) + (log(error) - log(M - 1)) * Sum(
        [z, k], missed(z, k)
    )
    summed = proof.pointwise(
        left + conditional_entropy(joint) <= Sum([z, k], reference) - Sum([z, k], joint(k, z)),
        [z, k],
    )
    inside = proof.have((error >= 0) & (error <= 1))
    proof.conclude([summed, rows, whole, inside])


@prove(fano_for_tests, using=[change_of_measure])
def test_fano_for_tests(proof):
    reward = function(z, log(M) * indicator(k == guess(z)))
    moment, hit = E({z: Q}, exp(reward(z))), Pr({z: Q}, k == guess(z))
    proof.pointwise(moment == 1 + (M - 1) * hit, {z: Q})
    proof.have(log(moment) <= log(2) + moment / 2 - 1)
    errs = Pr({z: P(k)}, wrong)
    proof.pointwise(expectation(P(k), reward) == log(M) * (1 - errs), {z: P(k)})
    proof.use(change_of_measure, P=P(k), f=reward)
    summed = proof.pointwise(
        log(M) * (M - Sum(k, errs)) - Sum(k, kl(P(k), Q))
        <= log(2) * M + (M - 1) / 2 * Sum(k, hit) - M / 2,
        k,
    )
    proof.conclude([summed, proof.pointwise(Sum(k, hit) == 1, {z: Q}, [once])])


@prove(fano_for_samples, using=[fano_for_tests, kl_of_samples])
def test_fano_for_samples(proof):
    test = variable("guess", Function(S.sort, H))
    errs, product = Pr({S: P(k)}, test(S) != k), proof.use(kl_of_samples, P=P(k))
    proof.use(fano_for_tests, P=function(k, iid(P(k), I)), Q=iid(Q, I), guess=test)
    proof.pointwise(Sum(k, kl(iid(P(k), I), iid(Q, I))) <= n * b * M, k, [product])
    proof.pointwise(Sum(k, errs) <= Max(k, errs) * M, k, only=[])
    proof.conclude()
