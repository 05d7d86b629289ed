"""ERM's rates over a finite class: in general, with a margin, and under Bernstein's assumption."""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    empirical,
    exists,
    expectation,
    forall,
    function,
    iid,
    implies,
    indicator,
    sqrt,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.members import g_is_a_member
from verified_rates.proofs.papers.bousquet_zhivotovskiy.finite_classes.good_halves import (
    FIRST_HALF,
    on_a_good_first_half,
    under_bernstein,
)
from verified_rates.tactics.lemmas import expectations, samples
from verified_rates.theory import probability
from verified_rates.theory.noise import is_bayes
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import erm
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.erm import above_bayes
from verified_rates.theory.papers.bousquet_zhivotovskiy.risks.bayes_rule import (
    agrees_on_the_support,
    margin_bounds_distance,
)
from verified_rates.theory.setting import (
    F,
    I,
    S,
    bayes,
    best,
    distance,
    excess,
    g,
    i,
    k,
    mu,
    phi,
    proved_alpha,
    proved_c,
    risk,
    z,
)
from verified_rates.theory.specifications import is_erm


def loss_gap(first, second):
    return function(
        z, indicator(first(z.first) != z.second) - indicator(second(z.first) != z.second)
    )


def mean_gaps(proof, first, second):
    """The mean of the difference of two losses, under the distribution and over the sample."""
    gap = loss_gap(first, second)
    return [
        proof.pointwise(expectation(law, gap) == risk(law, first) - risk(law, second), {z: law})
        for law in (mu, empirical(S))
    ]


def no_bad_rival(proof, is_bad, rival, tail, by):
    """Conclude the claim, where `tail` bounds a bad g's chance to look as good as the rival."""
    looks_good = risk(empirical(S), F(g)) - risk(empirical(S), rival) <= 0
    settled = expectations.under_a_condition(iid(mu, I), is_bad, function(S, looks_good))
    each = proof.have(Pr({S: mu}, is_bad & looks_good) <= events.one_share, [settled, tail])
    some_rival = exists(g, is_bad & looks_good)
    proof.pointwise(proof.left() <= Pr({S: mu}, some_rival), {S: mu}, [*by])
    proof.union_bound({S: mu}, some_rival, [(g, is_bad & looks_good)])
    proof.use(events.shares_of_failure)
    proof.conclude([proof.summed(each, g)])


@prove(erm.erm_slow_rate, using=[probability.hoeffding, events.shares_of_failure])
def test_erm_slow_rate(proof):
    proof.use(events.shares_of_failure)
    is_bad = excess(mu, g) > erm.slow_bound
    tail = proof.use(
        probability.hoeffding,
        mu=mu,
        f=loss_gap(F(best), F(g)),
        low=-1,
        high=1,
        t=sqrt(2) * proved_alpha,
    )
    looks_good = Pr({S: mu}, excess(empirical(S), g) <= 0)
    with proof.assuming(is_bad):
        facts = [proof.rarer_than(tail, looks_good, mean_gaps(proof, F(best), F(g)))]
        rare = proof.have(looks_good <= events.one_share, facts)
    no_bad_rival(proof, is_bad, F(best), rare, [])


@prove(erm.bayes_rarely_loses, using=[probability.lower_tail_with_margin, margin_bounds_distance])
def test_bayes_rarely_loses(proof):
    gap, means = loss_gap(phi, bayes(mu)), mean_gaps(proof, phi, bayes(mu))
    proof.pointwise(E({z: mu}, gap(z) ** 2) == distance(mu, phi, bayes(mu)), {z: mu})
    proof.use(margin_bounds_distance)
    tail = proof.use(probability.lower_tail_with_margin, mu=mu, f=gap)
    proof.conclude([proof.rarer_than(tail), means[0]])


@prove(
    erm.erm_rate_with_margin,
    using=[agrees_on_the_support, erm.bayes_rarely_loses, events.shares_of_failure],
)
def test_erm_rate_with_margin(proof):
    proof.use(events.shares_of_failure)
    is_bad = above_bayes(mu, F(g)) > erm.margin_bound
    tail = proof.use(erm.bayes_rarely_loses, phi=F(g))
    with proof.assuming(is_bad):
        rare = proof.have(proof.left(tail) <= events.one_share)
    twin, _ = proof.obtain(k, is_bayes(F(k)))
    proof.use(agrees_on_the_support, phi=F(twin))
    gap, seen = loss_gap(F(twin), bayes(mu)), above_bayes(empirical(S), F(twin))
    with proof.assuming(forall(i, mu(S(i)) > 0)):
        proof.pointwise(Sum(i, gap(S(i))) == 0, i)
        facts = [samples.total(S, gap), mean_gaps(proof, F(twin), bayes(mu))[1]]
        ties = proof.have(seen == 0, facts)
        beaten = proof.have(implies(is_erm(F, S, g), above_bayes(empirical(S), F(g)) <= 0), [ties])
    no_bad_rival(proof, is_bad, bayes(mu), rare, [proof.for_all(g, beaten), samples.support(mu, S)])


@prove(erm.erm_rate_with_bernstein, using=[*FIRST_HALF, members.members_are_good_under_bernstein])
def test_erm_rate_with_bernstein(proof):
    with on_a_good_first_half(proof):
        g_is_a_member(proof, proved_c, proved_alpha)
        under_bernstein(proof, f=g)
