"""ERM over a net, and Corollary 3.7."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    Sum,
    empirical,
    exists,
    exp,
    function,
    implies,
    indicator,
    larger,
    log,
    mean,
    term,
)
from verified_rates.proofs.combinatorics.labellings import trace
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.completions import (
    errors_split,
    fills_badly,
    rarely_fills_badly,
)
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.reductions import (
    aggregates_badly,
)
from verified_rates.tactics.lemmas import analysis, extremes
from verified_rates.theory import probability
from verified_rates.theory.combinatorics.counting import cardinality, points
from verified_rates.theory.papers.bousquet_zhivotovskiy import fast_rates
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import (
    net_erm as claims,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import nets
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import (
    filler,
    is_net_erm,
    r,
    t,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import net
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import risk_on
from verified_rates.theory.setting import (
    HALF,
    M,
    U,
    bayes,
    contested,
    delta,
    distance,
    epsilon,
    f,
    g,
    mu,
    n,
    phi,
    proved_alpha,
    psi,
    z,
)

ODDS = Fraction(3, 2)

own_net = claims.nets(g, f)
is_bad = claims.is_output & claims.misses_the_rate
first_two_fail = aggregates_badly(fast_rates, term(HALF))
pair_level = 2 * proved_alpha**2
third_fails = fills_badly(pair_level)


def errs_on_the_set(classifier):
    return indicator(points(z.first) & (classifier(z.first) != z.second))


def bad_member_rarely_wins(proof):
    """Chernoff's bound, for a filler with risk above t against a phi with risk below r."""
    lead = function(z, errs_on_the_set(phi) - errs_on_the_set(filler))
    good, bad = risk_on(mu, points, phi), risk_on(mu, points, filler)
    tilt, exponent = log(ODDS), -(t / 3 - r / 2)
    values = [analysis.exp_product(tilt, -tilt, 0)]
    moment = E({z: mu}, exp(tilt * lead(z)))
    proof.pointwise(moment <= 1 + good / 2 - bad / 3, {z: mu}, values)
    with proof.assuming((good < r) & (bad > t)):
        proof.use(probability.chernoff_for_a_mean, mu=mu, f=lead, t=tilt, a=0, b=exponent)
        proof.have(Pr({U: mu}, mean(U, lead) >= 0) <= exp(n * exponent))
    on_sample = [risk_on(empirical(U), points, each) for each in (phi, filler)]
    difference = proof.pointwise(mean(U, lead) == on_sample[0] - on_sample[1], {z: empirical(U)})
    return mean(U, lead) >= 0, difference


@prove(claims.net_erm_tail, using=[nets.net_has_a_near_member, probability.chernoff_for_a_mean])
def test_net_erm_tail(proof):
    truth = trace(bayes(mu), points)
    wins, difference = bad_member_rarely_wins(proof)
    is_large = risk_on(mu, points, filler) > t
    chosen, share = is_net_erm(U, points, net, filler) & is_large, exp(-n * (t / 3 - r / 2))
    with proof.assuming(net(phi) & (distance(mu, truth, phi) < r), some=[phi]):
        proof.pointwise(risk_on(mu, points, phi) <= distance(mu, truth, phi), {z: mu})
        counted = indicator(net(filler) & is_large)
        proof.pointwise(Pr({U: mu}, chosen) <= counted * Pr({U: mu}, wins), {U: mu}, [difference])
        proof.have(Pr({U: mu}, chosen) <= share * indicator(net(filler)), name="one member")
        proof.pointwise(Sum(filler, Pr({U: mu}, chosen)) <= share * cardinality(net), filler)
    proof.union_bound({U: mu}, exists(filler, chosen), [(filler, chosen)])
    proof.conclude([proof.use(nets.net_has_a_near_member, gamma=r, phi=truth)])


def from_the_tail(proof, radius, level, exponent):
    """The tail at this level is at most exp(exponent), when the steps so far bound log |net|."""
    size, decay = cardinality(net), -n * (level / 3 - radius / 2)
    proof.have(log(size) + decay <= exponent, name="the net is small enough")
    proof.use(claims.net_erm_tail, r=radius, t=level)
    proof.conclude([analysis.exp_product(log(size), decay, exponent)])


@prove(claims.net_erm_is_within_twice_the_radius, using=[claims.net_erm_tail])
def test_net_erm_is_within_twice_the_radius(proof):
    proof.have(log(delta) == -log(1 / delta))
    from_the_tail(proof, epsilon, 2 * epsilon, log(delta))


@prove(claims.third_stage, using=[claims.net_erm_tail, nets.maximum_is_attained])
def test_third_stage(proof):
    past_the_maximum = proof.use(nets.maximum_is_attained, c1=1, gamma=r)
    proof.have(nets.log2(cardinality(net)) < n * r, [past_the_maximum])
    proof.have(r > 0)
    from_the_tail(proof, r, claims.NET_FACTOR * r + 3 * t, -n * t)


@prove(
    claims.net_erm_fast_rate,
    using=[claims.third_stage, fast_rates.fast_rate_failure, good_events.shares_of_failure],
)
def test_net_erm_fast_rate(proof):
    shares = proof.use(good_events.shares_of_failure)
    some_filler = exists(filler, third_fails)
    union = proof.union_bound({U: mu}, exists([f, g], some_filler), [([f, g], some_filler)])
    total = proof.summed(rarely_fills_badly(proof, pair_level), [f, g])
    late = proof.have(proof.left(union) <= delta**2 / 16, only=[union, total, shares])
    proof.have(larger(1 / delta, exp(1)) <= 4 * M / delta)
    blame = proof.have(implies(is_bad, first_two_fail | third_fails), [errors_split(proof)])
    with proof.on_good_event(proof.use(fast_rates.fast_rate_failure, p=HALF), late, by=[blame]):
        pass
    proof.conclude()


@prove(claims.net_erm_has_an_output, using=[fast_rates.abstaining_has_an_output])
def test_net_erm_has_an_output(proof):
    fewest = function(psi, -risk_on(empirical(U), contested, psi))
    facts = [extremes.attained_on_a_subset(own_net, fewest)]
    minimised = proof.have(exists(filler, is_net_erm(U, contested, own_net, filler)), facts)
    proof.conclude(
        [proof.for_all([g, f], minimised), proof.use(fast_rates.abstaining_has_an_output, p=HALF)]
    )
