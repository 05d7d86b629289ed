"""The rates of empirical risk minimisation, under any tie-break, and a case where it is slow."""

from fractions import Fraction

from verified_rates.logic import (
    Claim,
    Pr,
    Term,
    constant,
    empirical,
    exists,
    exp,
    forall,
    function,
    implies,
    is_distribution,
    reals,
    where,
)
from verified_rates.theory.complexity.signs import coin, sigma, signed_sum
from verified_rates.theory.hypotheses import (
    bernstein_hypotheses,
    margin_hypotheses,
    standard_hypotheses,
)
from verified_rates.theory.noise import is_well_specified
from verified_rates.theory.papers.bousquet_zhivotovskiy.differences import EXPLICIT, FINITE_CLASS
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import fast_bound
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.almost_minimisers import (
    bernstein_rate,
)
from verified_rates.theory.setting import (
    F,
    M,
    S,
    alpha_squared,
    bayes,
    best,
    delta,
    excess,
    f,
    g,
    h,
    i,
    mu,
    n,
    p,
    phi,
    proved_alpha,
    risk,
    x,
)
from verified_rates.theory.specifications import is_erm


def some_erm(is_bad: Term) -> Term:
    return Pr({S: mu}, exists(g, is_erm(F, S, g) & is_bad))


def above_bayes(law: Term, classifier: Term) -> Term:
    """The classifier's risk under `law`, less that of the Bayes rule of `mu`."""
    return risk(law, classifier) - risk(law, bayes(mu))


slow_bound = constant("C", Fraction(17, 12)) * proved_alpha
erm_slow_rate = Claim(
    "bz.eq2",
    title="ERM's slow rate",
    source="Bousquet–Zhivotovskiy, (2)",
    given=standard_hypotheses,
    then=some_erm(excess(mu, g) > slow_bound) <= delta,
    differences=[
        FINITE_CLASS,
        EXPLICIT,
        "The printed form, in d, is bz.eq2.vc.",
    ],
)
bayes_rarely_loses = Claim(
    "bz.eq7.one_rival",
    title="With a margin, a worse classifier rarely looks as good as the Bayes rule",
    given=margin_hypotheses,
    then=Pr({S: mu}, above_bayes(empirical(S), phi) <= 0) <= exp(-n * h * above_bayes(mu, phi) / 2),
)
margin_bound = constant("C", 2) * alpha_squared / h
erm_rate_with_margin = Claim(
    "bz.eq7",
    title="ERM's fast rate under Massart's condition, when the Bayes rule is in the class",
    source="Bousquet–Zhivotovskiy, (7)",
    given=[*margin_hypotheses, is_well_specified(mu, F), delta > 0, delta < 1],
    then=some_erm(above_bayes(mu, F(g)) > margin_bound) <= delta,
    differences=[
        FINITE_CLASS,
        EXPLICIT,
        "The printed form, in d log(nh²/d), is bz.eq7.vc.",
        "h may be any positive lower bound on the margin.",
    ],
)
bernstein_bound = constant("C", 3) * bernstein_rate(alpha_squared)
erm_rate_with_bernstein = Claim(
    "bz.eq33",
    title="ERM's rate under the Bernstein assumption",
    source="Bousquet–Zhivotovskiy, (33)",
    given=[*standard_hypotheses, *bernstein_hypotheses],
    then=some_erm(excess(mu, g) > bernstein_bound) <= delta,
    differences=[FINITE_CLASS, EXPLICIT, "Appendix A calls Definition 2.5 Assumption 2.5."],
)

# The theorem's n is half of the sample, so its bound for a sample of this size is twice as large.
_bound_on_halves = 2 * fast_bound(p)
erm_is_slow = Claim(
    "extra.erm_is_slow",
    title="Plain ERM on the whole sample breaks Theorem 2.1's bound",
    source="Beyond the papers",
    given=[
        is_distribution(mu),
        M == 2,
        forall(x, F(f)(x) != F(best)(x)),
        n * excess(mu, f) ** 2 <= 1,
        p > 0,
        delta > 0,
        delta <= Fraction(1, 10),
        excess(mu, f) > _bound_on_halves,
    ],
    then=Pr({S: mu}, forall(g, implies(is_erm(F, S, g), excess(mu, g) > _bound_on_halves))) > delta,
    differences=[
        "The bound is that of bz.thm2.1, in log(4M/δ) with C = 8/5, doubled because ERM sees both "
        "halves. It is not that of bz.thm2.1.vc.",
        "The problems are two opposite functions whose risks differ by more than the bound, and by "
        "at most 1/√n. They exist from n = 3,147, at p = 1/4 and δ = 1/10.",
    ],
)

(bias,) = reals("bias")
leaning = function(coin, (1 + where(coin, -bias, bias)) / 2)
lead = signed_sum(sigma, function(i, 1))
the_unlikely_side_often_leads = Claim(
    "extra.erm_is_slow.coin",
    title="In n ≥ 56² tosses with a bias of at most 1/√n, the rarer side leads one time in ten",
    given=[bias >= 0, n * bias**2 <= 1, n >= 56**2],
    then=Pr({sigma: leaning}, lead > 0) > Fraction(1, 10),
)
