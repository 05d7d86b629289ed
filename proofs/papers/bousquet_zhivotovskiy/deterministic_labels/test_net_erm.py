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
    pair,
    smaller,
    term,
)
from verified_rates.proofs.combinatorics.labellings import trace
from verified_rates.proofs.papers.bousquet_zhivotovskiy.fast_rates.completions import (
    errors_split,
    fills_badly,
    one_stage_fails,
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
    complexity,
    filler,
    is_net_erm,
    net_radius,
    r,
    t,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import net
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import risk_on
from verified_rates.theory.setting import (
    HALF,
    QUARTER,
    M,
    S,
    T,
    U,
    alpha_squared,
    bayes,
    contested,
    delta,
    distance,
    epsilon,
    f,
    floored_log,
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
    values = [analysis.exp_zero(), analysis.exp_product(tilt, -tilt, 0)]
    moment = E({z: mu}, exp(tilt * lead(z)))
    linear = proof.pointwise(moment <= 1 + good / 2 - bad / 3, {z: mu}, values)
    with proof.assuming((good < r) & (bad > t)):
        bounded = proof.have(moment <= exp(exponent), [linear])
        chernoff = proof.use(
            probability.chernoff_for_a_mean, [bounded], mu=mu, f=lead, t=tilt, a=0, b=exponent
        )
        tail = proof.have(Pr({U: mu}, mean(U, lead) >= 0) <= exp(n * exponent), only=[chernoff])
    on_sample = [risk_on(empirical(U), points, each) for each in (phi, filler)]
    difference = proof.pointwise(mean(U, lead) == on_sample[0] - on_sample[1], {z: empirical(U)})
    return mean(U, lead) >= 0, difference, tail


@prove(claims.net_erm_tail, using=[nets.net_has_a_near_member, probability.chernoff_for_a_mean])
def test_net_erm_tail(proof):
    truth = trace(bayes(mu), points)
    wins, difference, tail = bad_member_rarely_wins(proof)
    is_large = risk_on(mu, points, filler) > t
    chosen, share = is_net_erm(U, points, net, filler) & is_large, exp(-n * (t / 3 - r / 2))
    with proof.assuming(net(phi) & (distance(mu, truth, phi) < r), some=[phi]):
        labels = [mu(pair(z.first, label)) > 0 for label in (True, False)]
        one_label = proof.have(~(labels[0] & labels[1]))
        near = proof.pointwise(
            risk_on(mu, points, phi) <= distance(mu, truth, phi), {z: mu}, [one_label]
        )
        counted = indicator(net(filler) & is_large)
        factored = proof.pointwise(
            Pr({U: mu}, chosen) <= counted * Pr({U: mu}, wins), {U: mu}, [difference]
        )
        each = proof.have(
            Pr({U: mu}, chosen) <= share * indicator(net(filler)),
            [factored, near, tail],
            name="one member",
        )
        summed = proof.pointwise(
            Sum(filler, Pr({U: mu}, chosen)) <= share * cardinality(net), filler, only=[each]
        )
    union = proof.union_bound({U: mu}, exists(filler, chosen), [(filler, chosen)])
    proof.conclude(only=[summed, union, proof.use(nets.net_has_a_near_member, gamma=r, phi=truth)])


def from_the_tail(proof, radius, level, exponent, facts):
    """The tail at this level is at most exp(exponent), when the facts bound log |net|."""
    size, decay = cardinality(net), -n * (level / 3 - radius / 2)
    small = proof.have(log(size) + decay <= exponent, facts, name="the net is small enough")
    tail = proof.use(claims.net_erm_tail, r=radius, t=level)
    proof.conclude([tail, small, analysis.exp_product(log(size), decay, exponent)])


@prove(claims.net_erm_is_within_twice_the_radius, using=[claims.net_erm_tail])
def test_net_erm_is_within_twice_the_radius(proof):
    inverse = proof.have(log(delta) == -log(1 / delta))
    from_the_tail(proof, epsilon, 2 * epsilon, log(delta), [inverse])


@prove(claims.third_stage, using=[claims.net_erm_tail, nets.maximum_is_attained])
def test_third_stage(proof):
    past_the_maximum = proof.use(nets.maximum_is_attained, c1=1, gamma=r)
    bits = proof.have(nets.log2(cardinality(net)) < n * r, [past_the_maximum])
    positive = proof.have(r > 0, [past_the_maximum])
    from_the_tail(proof, r, claims.NET_FACTOR * r + 3 * t, -n * t, [bits, positive])


def one_stage_is_to_blame(proof, shares):
    ratio = proof.have(larger(1 / delta, exp(1)) <= 4 * M / delta)
    confidence = proof.have(floored_log(1 / delta) <= log(4 * M / delta), [ratio])
    budget = proof.have(net_radius <= complexity / n + alpha_squared, only=[confidence])
    squared = proof.have(proved_alpha**2 == alpha_squared, only=[shares])
    clamped = proof.have(1 / smaller(HALF, QUARTER) == 4, only=[])
    blame = implies(is_bad, first_two_fail | third_fails)
    return proof.have(blame, only=[errors_split(proof), budget, squared, clamped])


def union_over_stages(proof, blame):
    """Given the first two parts, either they are to blame or the third must be."""
    early, late = exists([g, f], first_two_fail), exists([f, g, filler], third_fails)
    either = one_stage_fails(
        proof, is_bad, [g, f, filler], first_two_fail, third_fails, [f, g, filler], [blame]
    )
    given_two_parts = Pr({U: mu}, exists([g, f, filler], is_bad))
    inner = proof.pointwise(
        given_two_parts <= indicator(early) + Pr({U: mu}, late), {U: mu}, only=[either]
    )
    with proof.assuming(Pr({U: mu}, late) <= t) as bounded:
        outer = proof.left() <= Pr({S: mu, T: mu}, early) + t
        return proof.pointwise(outer, {S: mu, T: mu}, only=[inner, bounded])


@prove(
    claims.net_erm_fast_rate,
    using=[claims.third_stage, fast_rates.fast_rate_failure, good_events.shares_of_failure],
)
def test_net_erm_fast_rate(proof):
    shares = proof.use(good_events.shares_of_failure)
    some_filler = exists(filler, third_fails)
    third = [
        proof.union_bound({U: mu}, exists([f, g], some_filler), [([f, g], some_filler)]),
        proof.summed(rarely_fills_badly(proof, pair_level), [f, g]),
    ]
    union = union_over_stages(proof, one_stage_is_to_blame(proof, shares))
    facts = [
        proof.use(union, [*third, shares], t=delta**2 / 16),
        proof.use(fast_rates.fast_rate_failure, p=HALF),
        proof.have(delta / 2 + delta**2 / 8 + delta**2 / 16 <= delta),
    ]
    proof.conclude(only=facts)


@prove(claims.net_erm_has_an_output, using=[fast_rates.abstaining_has_an_output])
def test_net_erm_has_an_output(proof):
    fewest = function(psi, -risk_on(empirical(U), contested, psi))
    minimised = proof.have(
        exists(filler, is_net_erm(U, contested, own_net, filler)),
        [extremes.attained_on_a_subset(own_net, fewest)],
    )
    proof.conclude(
        only=[
            proof.for_all([g, f], minimised),
            proof.use(fast_rates.abstaining_has_an_output, p=HALF),
        ]
    )
