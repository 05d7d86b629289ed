"""Theorem 3.2: with a margin, a vote on the points of abstention keeps the fast rate."""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    Pr,
    Real,
    Term,
    constant,
    count,
    define,
    exists,
    forall,
    implies,
    log,
    variable,
)
from verified_rates.theory.differences import FINITE
from verified_rates.theory.hypotheses import margin_hypotheses
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import (
    ANY_MARGIN,
    EVERY_TIE_BREAK,
    FINITE_CLASS,
    TIED_VOTE,
)
from verified_rates.theory.setting import (
    F,
    S,
    T,
    U,
    alpha,
    alpha_squared,
    bayes,
    best,
    chow_risk,
    delta,
    diameter,
    disagreement,
    f,
    g,
    h,
    midpoint,
    minimises_risk,
    mu,
    n,
    phi,
    proved_alpha,
    proved_c,
    psi,
    risk,
    x,
    z,
)
from verified_rates.theory.specifications import c, follows_majority, vote, voting_spec

D = variable("D", Real)
unsure = variable("unsure", phi.sort)

risk_on = define(
    "risk_on",
    [mu, unsure, phi],
    Pr({z: mu}, unsure(z.first) & (phi(z.first) != z.second)),
    latex=r"R_{#1}(#3; #2)",
    doc="The probability that the point is in the set, and the classifier errs on it.",
)


def excess_on(points: Term) -> Term:
    """How much more `vote` errs on a set of points than the Bayes rule does."""
    return risk_on(mu, points, vote) - risk_on(mu, points, bayes(mu))


is_a_vote = forall(x, implies(unsure(x), follows_majority(U, vote, x)))
vote_bound = constant("C", 2) * (D * log(2) + log(1 / delta)) / (n * h)
vote_fails = exists(vote, is_a_vote & (excess_on(unsure) > vote_bound))
vote_rate = Claim(
    "bz.eq36",
    title="The majority vote on D points",
    source="Bousquet–Zhivotovskiy, (36)",
    given=[*margin_hypotheses, count(x, unsure(x)) <= D, delta > 0, delta < 1],
    then=Pr({U: mu}, vote_fails) <= delta,
    differences=[
        FINITE,
        "Only errors on the set count, which is what the paper's modified distribution achieves.",
        "The constant is explicit, and D has the factor log 2. Both logarithms are the plain ones, "
        "which are no larger than the paper's max(log, 1).",
        TIED_VOTE,
    ],
)
voting_replaces_abstaining = Claim(
    "bz.thm3.2.completion",
    title="Answering in place of abstaining costs only the excess over the Bayes rule there",
    given=[*margin_hypotheses, forall(x, implies(phi(x) == psi(x), vote(x) == phi(x)))],
    then=risk(mu, vote)
    <= chow_risk(mu, h / 2, midpoint(phi, psi)) + excess_on(disagreement(phi, psi)),
)

is_output = voting_spec(F, S, T, U, h, proved_c, proved_alpha, g, f, vote)
voting_bound = (
    constant("C", Fraction(52, 5)) * alpha_squared
    + constant("C_D", Fraction(7, 5)) * diameter(F) / n
) / h
misses_the_voting_rate = risk(mu, vote) - risk(mu, F(best)) > voting_bound
voting_fast_rate = Claim(
    "bz.thm3.2",
    title="Algorithm 3.3's fast rate",
    source="Bousquet–Zhivotovskiy, Theorem 3.2",
    given=[*margin_hypotheses, minimises_risk(mu, F, best), delta > 0, delta < 1],
    then=Pr({S: mu, T: mu, U: mu}, exists([g, f, vote], is_output & misses_the_voting_rate))
    <= delta,
    differences=[
        FINITE_CLASS,
        EVERY_TIE_BREAK,
        TIED_VOTE,
        ANY_MARGIN,
        "The text before Algorithm 3.3 calls it Algorithm 3.2.",
    ],
)
voting_has_an_output = Claim(
    "bz.thm3.2.total",
    title="Algorithm 3.3's specification always permits an output",
    given=[c >= 0, alpha >= 0],
    then=exists([g, f, vote], voting_spec(F, S, T, U, h, c, alpha, g, f, vote)),
)
