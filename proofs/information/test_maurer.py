"""Maurer's lemma, for every n: each round multiplies the moment by at most √((c + 1)/c).

After c rounds whose values sum to a, the potential is exp(c·kl(a/c ‖ p)).
"""

from verified_rates import prove
from verified_rates.logic import (
    E,
    Sum,
    all_of,
    binary_kl,
    count,
    empirical,
    exp,
    expectation,
    function,
    implies,
    log,
    mean,
    rank,
    reals,
    sqrt,
    sum_before,
    variables,
    where,
    x_log_x,
)
from verified_rates.tactics.lemmas import analysis, logarithms, processes, rounds, samples
from verified_rates.tactics.lemmas.schemas import law
from verified_rates.theory.information.pac_bayes import maurer, rise, rise_of_x_log_x
from verified_rates.theory.probability import I, S, a, f, mu, n, u, v, z

c, p, x, y = reals("c p x y")
s, now = variables("s now", I)


def exponent(c, a):
    return x_log_x(a) + x_log_x(c - a) - x_log_x(c) - a * log(p) - (c - a) * log(1 - p)


def price(c):
    return where(c == 0, 2, exp(1) * (c + 1))


test_rise_of_x_log_x = prove(rise_of_x_log_x)


def one_round(proof):
    """The two ways to go on, weighted, and that a value y between 0 and 1 does no better."""
    bounds = proof.cite(rise_of_x_log_x)
    upper = proof.have(
        implies(a >= 0, exp(rise(a)) <= where(a == 0, 1, exp(1) * (2 * a + 1) / 2)), only=[bounds]
    )
    moved = proof.have(
        implies((p > 0) & (x + log(p) + y == u + v), exp(x) * p * exp(y) == exp(u) * exp(v)),
        only=[law("exp_of_sum", *each) for each in ((x, log(p)), (x + log(p), y), (u, v))],
    )
    here, up, down = exponent(c, a), exponent(c + 1, a + 1), exponent(c + 1, a)
    with proof.assuming(all_of(p > 0, p < 1, a >= 0, a <= c)) as ranges:
        ways = [
            proof.use(moved, only=[ranges], p=chance, x=there, y=rise(c), u=here, v=rise(tally))
            for there, chance, tally in ((up, p, a), (down, 1 - p, c - a))
        ]
        bounds = [proof.use(upper, only=[ranges], a=tally) for tally in (a, c - a)]
        both = p * exp(up) + (1 - p) * exp(down)
        summed = proof.have(
            both * exp(rise(c)) <= exp(here) * price(c),
            only=[
                *ways,
                proof.have(
                    exp(rise(a)) + exp(rise(c - a)) <= price(c),
                    only=[*bounds, ranges, proof.have(exp(1) >= 2, only=[])],
                ),
            ],
        )
        with proof.assuming((y >= 0) & (y <= 1)) as share:
            chords = []
            for start, step in (a, y), (c - a, 1 - y):
                lines = [logarithms.variational(end, start + step, 0) for end in (start, start + 1)]
                chords.append(
                    proof.have(
                        x_log_x(start + step) <= x_log_x(start) + step * rise(start),
                        only=[*lines, ranges, share],
                    )
                )
            convex = proof.have(exponent(c + 1, a + y) <= y * up + (1 - y) * down, only=chords)
            between = proof.use(
                logarithms.exp_below_chord(y, up, down, proof.left(convex)), only=[convex, share]
            )
    return summed, between


@prove(maurer, using=[rise_of_x_log_x])
def test_maurer(proof):
    summed, between = one_round(proof)
    draws, centre, at = {S: mu}, expectation(mu, f), rank(now)
    potential = function([c, a], exp(function(p, exponent(c, a))(centre)))
    past = sum_before(s, now, f(S(s)))
    ranges = [proof.pointwise(side, s) for side in (past >= 0, past <= count(s, s < now))]
    values = {"p": centre, "c": at, "a": past}
    known = [proof.have((past >= 0) & (past <= at), only=[*ranges, rounds.counted(now)])]
    ahead = function([now, S, z], potential(at + 1, past + f(z)))
    up, down = potential(at + 1, past + 1), potential(at + 1, past)
    next_mean = expectation(mu, ahead(now, S))
    mixed = proof.pointwise(
        next_mean <= up * centre + down * (1 - centre),
        {z: mu},
        only=[proof.use(between, known, y=f(z), **values)],
    )
    each = proof.have(
        next_mean * exp(rise(at)) <= potential(at, past) * price(at),
        only=[mixed, proof.use(summed, known, **values)],
    )
    before, after = E(draws, potential(at, past)), E(draws, ahead(now, S, S(now)))
    averaged = proof.pointwise(
        exp(rise(at)) * E(draws, next_mean) <= price(at) * before, draws, only=[each]
    )
    tower = proof.use(processes.tower(function([now, S], mu), ahead, now))
    cap = function(c, where(c == 0, 1, 2 * sqrt(c)))
    with proof.assuming(all_of(c >= 0, x <= cap(c), exp(rise(c)) * y <= price(c) * x)):
        grown = proof.have(y <= cap(c + 1), [proof.cite(rise_of_x_log_x, a=c)])
    step = proof.have(
        implies(before <= cap(at), after <= cap(at + 1)),
        only=[proof.instance(grown, c=at, x=before, y=after), averaged, tower],
    )
    start = proof.pointwise(E(draws, potential(0, 0)) == 1, draws, only=[])
    end = proof.induction_on_time(
        c, now, E(draws, potential(c, sum_before(s, c, f(S(s))))) <= cap(c), [start, step]
    )
    seen, total = mean(S, f), Sum(s, f(S(s)))
    with proof.assuming(all_of(y >= 0, c > 0, a == c * y)):
        scaled = proof.have(
            x_log_x(a) == c * x_log_x(y) + a * log(c), [analysis.log_of_product(c, y)]
        )
    inside = [proof.pointwise(side, {z: empirical(S)}) for side in (seen >= 0, seen <= 1)]
    known = [*inside, samples.total(S, f)]
    logs = [
        proof.use(scaled, known, c=n, a=tally, y=share)
        for tally, share in ((total, seen), (n - total, 1 - seen))
    ]
    same = proof.have(
        n * binary_kl(seen, centre) == function(p, exponent(n, total))(centre), only=[*logs, *known]
    )
    proof.conclude(only=[proof.rewrite(proof.parts(end)[0], same, back=True)])
