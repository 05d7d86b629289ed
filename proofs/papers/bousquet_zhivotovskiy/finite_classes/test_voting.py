"""The majority vote on D points, and Theorem 3.2."""

from verified_rates import prove
from verified_rates.logic import (
    Bool,
    Pr,
    Product,
    Sum,
    count,
    empirical,
    exists,
    exp,
    forall,
    function,
    iid,
    indicator,
    log,
    reals,
    smaller,
    variable,
    where,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.completions import (
    few_disagreements,
    for_the_pair,
    one_stage_fails,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.reductions import (
    aggregates_badly,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.risks.points import by_points
from verified_rates.tactics.lemmas import analysis, expectations, products
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.papers.bousquet_zhivotovskiy import fast_rates
from verified_rates.theory.papers.bousquet_zhivotovskiy.combinatorics.diameter import (
    abstention_count_le_diameter,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import voting
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.erm import (
    above_bayes,
    bayes_rarely_loses,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import (
    D,
    excess_on,
    risk_on,
    unsure,
    vote_bound,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks import bayes_rule
from verified_rates.theory.setting import (
    QUARTER,
    F,
    I,
    S,
    T,
    U,
    alpha,
    alpha_squared,
    bayes,
    chow_risk,
    contested,
    delta,
    diameter,
    disagreement,
    distance,
    f,
    g,
    h,
    midpoint,
    mu,
    n,
    phi,
    proved_alpha,
    psi,
    risk,
    x,
    z,
)
from verified_rates.theory.specifications import abstaining_spec, c, vote, voted, voting_spec

a, b = reals("a b")
answer = variable("answer", Bool)
may_answer = function([x, answer], indicator(unsure(x) | (answer == bayes(mu)(x))))
is_a_rival = forall(x, unsure(x) | (phi(x) == bayes(mu)(x)))
rival_count = Product(x, may_answer(x, phi(x)))


def few_rivals(proof):
    """At most 2ᴰ classifiers agree with the Bayes rule outside the set."""
    bits = function(x, log(2) * indicator(unsure(x)))
    proof.same_function(x, Sum(answer, may_answer(x, answer)), exp(bits(x)))
    proof.pointwise(Sum(x, bits(x)) == log(2) * count(x, unsure(x)), x)
    facts = [law("distributivity", may_answer), products.exp_of_sum(bits)]
    return proof.have(Sum(phi, rival_count) <= exp(D * log(2)), facts, name="there are 2ᴰ rivals")


def rival_is_rare(proof, is_bad, looks_good, level):
    proof.use(bayes_rarely_loses)
    with proof.assuming(is_a_rival & is_bad):
        proof.same_function(x, may_answer(x, phi(x)), 1)
        facts = [products.of_ones(x)]
        rare = proof.have(Pr({U: mu}, looks_good) <= exp(-level) * rival_count, facts)
    factors = function(x, may_answer(x, phi(x)))
    signs = proof.use(products.monotone(factors, factors))
    is_tried = is_a_rival & is_bad
    settled = expectations.under_a_condition(iid(mu, I), is_tried, function(U, looks_good))
    bound = Pr({U: mu}, is_tried & looks_good) <= exp(-level) * rival_count
    return proof.have(bound, [settled, rare, signs])


def vote_gives_a_rival(proof, cover):
    """A vote, with the Bayes rule's answers outside the set, looks as good as the Bayes rule."""
    patched = function(x, where(unsure(x), vote(x), bayes(mu)(x)))
    proof.pointwise(above_bayes(mu, patched) == excess_on(unsure), {z: mu})
    own, other = (by_points(proof, risk(empirical(U), each))[0] for each in (patched, bayes(mu)))
    with proof.assuming(voting.is_a_vote & (excess_on(unsure) > vote_bound), some=[vote]) as bad:
        proof.pointwise(own <= other, x, [bad], name="the vote minimises empirical risk")
        return proof.exhibit(phi, cover, patched)


@prove(voting.vote_rate, using=[bayes_rarely_loses, bayes_rule.mean_by_points])
def test_vote_rate(proof):
    level = D * log(2) + log(1 / delta)
    is_bad, looks_good = above_bayes(mu, phi) > vote_bound, above_bayes(empirical(U), phi) <= 0
    cover = is_a_rival & is_bad & looks_good
    facts = [vote_gives_a_rival(proof, cover)]
    union = proof.union_bound({U: mu}, voting.vote_fails, [(phi, cover)], facts)
    total = proof.pointwise(
        Sum(phi, Pr({U: mu}, cover)) <= exp(-level) * Sum(phi, rival_count),
        phi,
        [rival_is_rare(proof, is_bad, looks_good, level)],
    )
    product = [
        analysis.exp_product(-level, D * log(2), -log(1 / delta)),
        analysis.exp_product(log(1 / delta), -log(1 / delta), 0),
    ]
    spent = proof.have(exp(-level) * exp(D * log(2)) == delta, product)
    proof.conclude([union, total, few_rivals(proof), spent])


@prove(
    voting.voting_replaces_abstaining,
    using=[bayes_rule.bayes_error_at_a_point, bayes_rule.mean_by_points],
)
def test_voting_replaces_abstaining(proof):
    apart = disagreement(phi, psi)
    bayes_errs, abstains = risk_on(mu, apart, bayes(mu)), distance(mu, phi, psi)
    errors, mass = (by_points(proof, each)[0] for each in (bayes_errs, abstains))
    proof.pointwise(errors <= (1 - h) / 2 * mass, x, name="(34)")
    proof.pointwise(
        risk(mu, vote) + (1 - h) / 2 * abstains
        == chow_risk(mu, h / 2, midpoint(phi, psi)) + risk_on(mu, apart, vote),
        {z: mu},
    )
    proof.conclude()


first_two_fail = aggregates_badly(fast_rates, h / 2)
is_bad = voting.is_output & voting.misses_the_voting_rate

pair_votes, pair_bound, pair_fails = (
    for_the_pair(part, events.pair_share)
    for part in (voting.is_a_vote, vote_bound, voting.vote_fails)
)


def third_stage(proof):
    """The vote rarely fails for one pair, and its bound in terms of α."""
    few_disagreements(proof)
    tail = proof.use(voting.vote_rate, unsure=contested, D=diameter(F), delta=events.pair_share)
    exponent = 2 * n * proved_alpha**2
    inverse = analysis.exp_product(exponent, -2 * n * proved_alpha**2, 0)
    proof.have(log(1 / events.pair_share) == exponent, only=[inverse])
    with proof.assuming((D >= 0) & (h > 0) & (a == 2 * n * b)) as known:
        rounded = proof.have(
            2 * (D * log(2) + a) / (n * h) <= (4 * b + 7 * D / n / 5) / h, only=[known]
        )
    values = {"D": diameter(F), "a": log(1 / events.pair_share), "b": alpha_squared}
    proof.use(rounded, **values)
    return tail


def bounds_add_up(proof):
    """Theorem 3.2's bound is at least the sum of those for the two stages."""
    with proof.assuming((h > 0) & (h <= 1) & (b >= 0)) as known:
        scaled = fast_rates.C * b / smaller(h / 2, QUARTER)
        first = proof.have(scaled <= 32 * b / h / 5, only=[known])
    total = function(b, scaled)(alpha_squared) + pair_bound
    proof.use(first, b=alpha_squared)
    return proof.have(total <= voting.voting_bound)


def a_stage_fails(proof, enough):
    """If the output is bad, then Algorithm 2.3's was, or the vote was."""
    votes_badly = pair_votes & (excess_on(contested) > pair_bound)
    with proof.assuming(voting.is_output):
        completed = proof.use(voting.voting_replaces_abstaining, phi=F(f), psi=F(g))
        blame = [enough, completed, proof.have(pair_votes)]
    return one_stage_fails(
        proof, is_bad, [g, f, vote], first_two_fail, votes_badly, [f, g, vote], blame
    )


@prove(
    voting.voting_fast_rate,
    using=[
        voting.vote_rate,
        voting.voting_replaces_abstaining,
        fast_rates.fast_rate_failure,
        events.shares_of_failure,
        bayes_rule.margin_at_most_one,
        abstention_count_le_diameter,
    ],
)
def test_voting_fast_rate(proof):
    shares, in_range = proof.use(events.shares_of_failure), proof.use(bayes_rule.margin_at_most_one)
    tail = third_stage(proof)
    a_stage_fails(proof, bounds_add_up(proof))
    event, first_fails = exists([g, f, vote], is_bad), exists([g, f], first_two_fail)
    covers = [first_fails, ([f, g], pair_fails)]
    union = proof.union_bound({U: mu}, event, covers)
    settled = proof.pointwise(Pr({U: mu}, first_fails) == indicator(first_fails), {U: mu})
    proof.pointwise(
        Pr({S: mu, T: mu, U: mu}, event) <= Pr({S: mu, T: mu}, first_fails) + delta**2 / 16,
        {S: mu, T: mu},
        [union, settled, proof.summed(tail, [f, g]), shares],
    )
    proof.conclude([proof.use(fast_rates.fast_rate_failure, [in_range], p=h / 2)])


@prove(voting.voting_has_an_output, using=[fast_rates.abstaining_has_an_output])
def test_voting_has_an_output(proof):
    spec = voting_spec(F, S, T, U, h, c, alpha, g, f, vote)
    with proof.assuming(spec) as permitted:
        some = proof.there_is([g, f, vote], permitted)
    with proof.assuming(abstaining_spec(F, S, T, h / 2, c, alpha, g, f), some=[g, f]):
        proof.use(some, vote=voted(U, F(f), F(g)))
    proof.conclude([proof.use(fast_rates.abstaining_has_an_output, p=h / 2)])
