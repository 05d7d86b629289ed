"""Table 1's upper bounds are the tail bounds, integrated."""

from fractions import Fraction

from verified_rates import prove
from verified_rates.logic import (
    E,
    Pr,
    empirical,
    exists,
    exp,
    function,
    iid,
    implies,
    indicator,
    log,
    reals,
    sqrt,
    where,
)
from verified_rates.tactics.lemmas import (
    analysis,
    expectations,
    sums,
)
from verified_rates.theory.combinatorics.shattering import d, growth, growth_is_polynomial
from verified_rates.theory.complexity.ghost_samples import (
    self_normalised_for_vc_classes,
    stands_out,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy import table_of_rates as table
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.erm import above_bayes
from verified_rates.theory.papers.bousquet_zhivotovskiy.table_of_rates import (
    CELLS,
    vote_excess,
    worst_erm,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import erm
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.third_stage import (
    vote_exceeds,
    voting_bound,
    voting_fast_rate,
)
from verified_rates.theory.probability.tail_integral import mean_from_the_tail
from verified_rates.theory.setting import (
    F,
    I,
    S,
    T,
    U,
    bayes,
    best,
    delta,
    diameter,
    excess,
    f,
    floored_log,
    g,
    h,
    hamming,
    k,
    mu,
    n,
    risk,
    z,
)
from verified_rates.theory.specifications import is_erm, vote

a, b, t, v = reals("a b t v")


def integrated(proof, offset, scale, tail_at):
    """E worst ≤ offset + scale, from a tail bound for each t > 0.

    `tail_at(t)` gives an event about g, the fact that some g has it with probability at most e⁻ᵗ,
    and the fact that an ERM has it if its excess is offset + scale·t or more.
    """
    signs = proof.have((offset >= 0) & (scale > 0))
    with proof.assuming((t > 0) & (v == offset + scale * t)) as past:
        event, tail, covered = tail_at(t)
        with proof.assuming(worst_erm >= v) as large:
            some = proof.have(
                exists(g, is_erm(F, S, g) & (excess(mu, g) >= v)), only=[large, past, signs]
            )
            some = proof.have(exists(g, event), only=[some, past, proof.for_all(g, covered)])
        inside = proof.pointwise(
            Pr({S: mu}, worst_erm >= v) <= Pr({S: mu}, exists(g, event)), {S: mu}, only=[some]
        )
        rare = proof.have(Pr({S: mu}, worst_erm >= v) <= exp(-t), only=[inside, tail])
    excess_over = (v - offset) / scale
    rare = proof.instance(rare, t=excess_over)
    same = proof.have(
        (exp(-excess_over) == exp(-(v - offset) / scale)) & (Pr({S: mu}, worst_erm >= v) <= 1)
    )
    each = proof.have(
        Pr({S: mu}, worst_erm >= v) <= exp(-(v - offset) / scale), only=[rare, same, signs]
    )
    each = proof.for_all(T, proof.instance(each, v=function(S, worst_erm)(T)))
    return proof.use(
        mean_from_the_tail,
        [each, signs],
        mu=iid(mu, I),
        f=function(S, worst_erm),
        a=offset,
        b=scale,
    )


def at_confidence(proof, level):
    """δ = e⁻ᵗ is below 1, and its logarithm, which is never below 1, is below 1 + t."""
    inverse = proof.have(
        1 / exp(-level) == exp(level), only=[analysis.exp_product(level, -level, 0)]
    )
    return proof.have((exp(-level) < 1) & (floored_log(1 / exp(-level)) < 1 + level), [inverse])


@prove(table.arbitrary_upper, using=[erm.erm_slow_rate, mean_from_the_tail])
def test_arbitrary_upper(proof):
    rate = sqrt(d / n)

    def tail_at(level):
        tail, bound = (
            proof.use(erm.erm_slow_rate, [at_confidence(proof, level)], delta=exp(-level)),
            function(delta, erm.slow_bound)(exp(-level)),
        )
        root = proof.have(
            implies((d >= 1) & (a >= 1) & (a < 1 + b), sqrt((d + a) / n) < rate * (3 + b) / 2),
            only=[],
        )
        below = proof.use(root, a=floored_log(1 / exp(-level)), b=level)
        event = is_erm(F, S, g) & (excess(mu, g) > bound)
        return (
            event,
            tail,
            proof.have(
                implies(is_erm(F, S, g) & (excess(mu, g) >= 45 * rate + 15 * rate * level), event),
                only=[below],
            ),
        )

    proof.have(rate > 0)
    proof.conclude([integrated(proof, 45 * rate, 15 * rate, tail_at)])


@prove(table.massart_upper, using=[erm.erm_rate_with_margin, mean_from_the_tail, "bz.eq3"])
def test_massart_upper(proof):
    scale = 666 / (n * h)
    optimal = proof.have(
        risk(mu, F(best)) >= risk(mu, bayes(mu)), [proof.use("bz.eq3", phi=F(best))]
    )
    large = proof.have((erm.margin_entropy >= 1) & (scale > 0))

    def tail_at(level):
        confident = at_confidence(proof, level)
        tail, bound = (
            proof.use(erm.erm_rate_with_margin, [confident], delta=exp(-level)),
            function(delta, erm.margin_bound)(exp(-level)),
        )
        event = is_erm(F, S, g) & (above_bayes(mu, F(g)) > bound)
        passes = is_erm(F, S, g) & (
            excess(mu, g) >= scale * (erm.margin_entropy + 1) + scale * level
        )
        return (
            event,
            tail,
            proof.have(implies(passes, event), only=[confident, optimal, proof.have(h > 0)]),
        )

    proof.conclude(
        only=[
            integrated(proof, scale * (erm.margin_entropy + 1), scale, tail_at),
            large,
            proof.have(h > 0),
        ]
    )


@prove(
    table.realizable_upper,
    using=[
        self_normalised_for_vc_classes,
        growth_is_polynomial,
        mean_from_the_tail,
        "lib.mean_and_variance",
    ],
)
def test_realizable_upper(proof):
    entropy, errors = d * floored_log(n / d), function([k, z], indicator(F(k, z.first) != z.second))
    signs = proof.have((entropy >= d) & (d >= 1))
    never = proof.have(
        E({S: mu}, risk(empirical(S), F(best))) == 0,
        [proof.use("lib.mean_and_variance", f=errors(best))],
    )
    seen = risk(empirical(S), F(best))
    weighted = function(S, iid(mu, I)(S) * seen)
    each = proof.instance(
        proof.use(sums.above_each_term(weighted), [proof.use(expectations.masses(iid(mu, I)))]), S
    )
    flawless = proof.have(
        implies(iid(mu, I)(S) > 0, seen == 0), only=[each, never, proof.unfold(E({S: mu}, seen))]
    )
    with proof.assuming(d <= 2 * n):
        doubled = proof.have(
            log(2 * n / d) == log(2) + log(n / d), [proof.use(analysis.log_of_product(2, n / d))]
        )
        few = proof.have(
            growth(F, 2 * n) <= exp(Fraction(27, 10) * entropy),
            only=[
                proof.use(growth_is_polynomial, m=2 * n),
                proof.have(
                    d * (1 + log(2 * n / d)) <= Fraction(27, 10) * entropy, only=[doubled, signs]
                ),
            ],
        )

        def tail_at(level):
            height = Fraction(27, 10) * entropy + level
            rare = proof.use(
                self_normalised_for_vc_classes,
                [signs],
                table=errors,
                place=function(z, z.first),
                a=height,
                mu=mu,
            )
            event = is_erm(F, S, g) & (excess(mu, g) >= 2 * height / n)
            squares = [
                proof.pointwise(
                    E({z: law}, errors(g, z) ** 2) == risk(law, F(g)), {z: law}, only=[]
                )
                for law in (mu, empirical(S))
            ]
            with proof.assuming((seen == 0) & event):
                stands = proof.have(
                    stands_out(mu, S, errors(g), height),
                    [*squares, signs, proof.have(risk(empirical(S), F(g)) == 0)],
                )
            inside = proof.pointwise(
                Pr({S: mu}, exists(g, event)) <= proof.left(rare),
                {S: mu},
                only=[flawless, proof.for_all(g, stands)],
            )
            tail = proof.have(
                Pr({S: mu}, exists(g, event)) <= exp(-level),
                only=[
                    inside,
                    rare,
                    few,
                    analysis.exp_product(Fraction(27, 10) * entropy, -height, -level),
                ],
            )
            return (
                event,
                tail,
                proof.have(
                    implies(
                        is_erm(F, S, g)
                        & (excess(mu, g) >= Fraction(27, 5) * entropy / n + 2 / n * level),
                        event,
                    ),
                    only=[],
                ),
            )

        bound = integrated(proof, Fraction(27, 5) * entropy / n, 2 / n, tail_at)
    trivial = proof.averaged(
        proof.maximised(proof.have(where(is_erm(F, S, g), excess(mu, g), 0) <= 1), g), {S: mu}
    )
    proof.conclude(only=[bound, trivial, signs])


@prove(table.finite_diameter_upper, using=[voting_fast_rate])
def test_finite_diameter_upper(proof):
    fails, draws = exists([g, f, vote], vote_exceeds(voting_bound)), {S: mu, T: mu, U: mu}
    with proof.assuming(vote_exceeds(voting_bound)) as bad:
        some = proof.there_is([g, f, vote], bad)
    signs = [
        proof.have(
            voting_bound >= 0,
            [proof.have(diameter(F) >= 0, [proof.below_maximum(hamming(F(f), F(g)), [f, g])])],
        ),
        proof.have((risk(mu, vote) <= 1) & (risk(mu, F(best)) >= 0)),
    ]
    worst = proof.maximised(
        proof.have(vote_excess <= voting_bound + indicator(fails), only=[some, *signs]),
        [g, f, vote],
    )
    averaged = proof.pointwise(proof.left() <= voting_bound + Pr(draws, fails), draws, only=[worst])
    proof.conclude(only=[averaged, proof.use(voting_fast_rate)])


@prove(table.table_of_rates, using=CELLS)
def test_table_of_rates(proof):
    proof.conclude(only=[proof.cite(cell) for cell in CELLS])
