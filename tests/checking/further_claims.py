"""False claims about learners, two samples, martingales, information, posteriors and numbers.

Each has an instance that shows it false, which the search is never given.
"""

from fractions import Fraction

from verified_rates import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Min,
    Pr,
    Real,
    Sum,
    binary_entropy,
    binary_kl,
    binomial,
    conditional_mean,
    count,
    empirical,
    entropy,
    exists,
    exp,
    expectation,
    factorial,
    finite_sorts,
    forall,
    function,
    implies,
    is_convex,
    is_distribution,
    is_dominated,
    is_lipschitz,
    is_martingale_difference,
    is_natural,
    is_process,
    is_subgaussian,
    kl,
    log,
    mean,
    rank,
    reals,
    replaced,
    size,
    sqrt,
    sum_before,
    total_variation,
    variable,
    variables,
    variance,
    where,
)
from verified_rates.theory import setting as s
from verified_rates.theory.specifications import is_erm, majority

Z, H, I, J = finite_sorts("Z H I J")  # noqa: E741
z, k, i, j = variable("z", Z), variable("k", H), variable("i", I), variable("j", I)
mu, nu, f = variables("mu nu f", Function(Z, Real))
F = variable("F", Function(H, Z, Real))
S, T = variables("S T", Function(I, Z))
U = variable("U", Function(J, Z))
Q, prior = variables("Q prior", Function(H, Real))
laws = variable("laws", Function(I, Z, Real))
K, D = variables("K D", Function(I, S.sort, Z, Real))
signs = variable("sigma", Function(I, Bool))
a, b, c, t, p, q, v, x, y, delta, eps, eta = reals("a b c t p q v x y delta epsilon eta")
g = variable("g", Function(S.sort, Real))
h = variable("h", Function(Z, Real))
w = variable("w", Function(I, Real))
loss = variable("loss", Function(I, H, Real))
curve = variable("phi", Function(Real, Real))
joint = variable("joint", Function(H, Z, Real))
other = variable("other", Z)
n, M = size(I), size(H)

in_unit = forall(z, (f(z) >= 0) & (f(z) <= 1))
unit = [is_distribution(mu), in_unit]
unit_class = [is_distribution(mu), forall([k, z], (F(k, z) >= 0) & (F(k, z) <= 1))]
two_laws = [is_distribution(mu), is_distribution(nu), is_dominated(mu, nu)]
confidence = [delta > 0, delta < 1]
coins = [p > 0, p < 1, q > 0, q < 1]
learnable = [is_distribution(s.mu), s.minimises_risk(s.mu, s.F, s.best)]
realizable = [*learnable, s.risk(s.mu, s.F(s.best)) == 0]
unequal = [forall(i, is_distribution(laws(i))), in_unit]
fair_game = [is_process(K), is_martingale_difference(K, D), forall([i, S, z], abs(D(i, S, z)) <= 1)]
with_prior = [*unit_class, is_distribution(prior), forall(k, prior(k) > 0), *confidence]

m, var = expectation(mu, f), variance(mu, f)
deviation = mean(S, f) - m
gain = Sum(i, D(i, S, S(i)))
total, centre = Sum(i, f(S(i))), Sum(i, expectation(laws(i), f))
posterior_gap = E({k: Q}, expectation(mu, F(k)) - mean(S, F(k)))
fair = function(variable("coin", Bool), Fraction(1, 2))
signed = Sum(i, where(signs(i), w(i), -w(i)))
unseen = Pr({z: mu}, forall(i, S(i) != z))
singles = count(z, count(i, S(i) == z) == 1) / n
stable = forall([S, i, z], abs(g(S) - g(replaced(S, i, z))) <= c)
weight = exp(-eta * sum_before(j, i, loss(j, k)))
regret = Sum(i, Sum(k, weight * loss(i, k)) / Sum(k, weight)) - Min(k, Sum(i, loss(i, k)))
HALVES = ["1/2", "1/2"]


def coin(one, **others):
    return {"mu": [1 - Fraction(one), Fraction(one)], "f": [0, 1], **others}


def uniform(points):
    return [Fraction(1, points)] * points


def cube(points):
    return [[row >> point & 1 for point in range(points)] for row in range(2**points)]


def walk(rounds, **others):
    samples = range(2**rounds)
    return {
        "K": [[HALVES for _ in samples]] * rounds,
        "D": [[[-1, 1] for _ in samples]] * rounds,
        **others,
    }


def false(name, given, then, witness, n=None):
    return Claim(f"false.{name}", given=given, then=then), witness | ({I: n} if n else {})


def below(law):
    return Pr({other: law}, f(other) <= f(z))


def tail(event):
    return Pr({S: mu}, event)


def some_erm_exceeds(bound):
    return Pr({s.S: s.mu}, exists(s.g, is_erm(s.F, s.S, s.g) & (s.excess(s.mu, s.g) > bound)))


def for_all_posteriors(bound):
    return tail(forall(Q, implies(is_distribution(Q), posterior_gap <= bound))) >= 1 - delta


worst_erm = E({s.S: s.mu}, Max(s.g, where(is_erm(s.F, s.S, s.g), s.excess(s.mu, s.g), 0)))

GALLERY = [
    # Concentration
    false(
        "two_sided_exponent",
        [*unit, t > 0],
        tail(abs(deviation) >= t) <= 2 * exp(-Fraction(11, 5) * n * t**2),
        coin("1/2", t="1/10"),
        2000,
    ),
    false(
        "generous_prefactor",
        [*unit, t > 0],
        tail(deviation >= t) <= 100 * exp(-Fraction(5, 2) * n * t**2),
        coin("1/2", t="1/10"),
        2000,
    ),
    false(
        "bernstein_range_term",
        [*unit, t > 0],
        tail(deviation >= t) <= exp(-n * t**2 / (2 * var + t / 3)),
        coin("1/10", t="3/10"),
        300,
    ),
    false(
        "bernstein_level",
        [*unit, *confidence],
        tail(deviation > sqrt(2 * var * log(1 / delta) / n) + log(1 / delta) / (10 * n)) <= delta,
        coin("1/100", delta="9/1000"),
        1,
    ),
    false(
        "lower_chernoff",
        [*unit, t > 0, t < 1],
        tail(mean(S, f) <= (1 - t) * m) <= exp(-Fraction(7, 10) * n * m * t**2),
        coin("1/20", t="3/10"),
        10_000,
    ),
    false(
        "only_long_samples",
        [*unit, n >= 500, t > 0],
        tail(abs(deviation) >= t) <= var / (2 * n * t**2),
        coin("1/1000", t="1/1000"),
        500,
    ),
    false(
        "gaussian_prefactor",
        [*unit, t > 0],
        tail(deviation >= t) <= exp(-2 * n * t**2) / (1 + 4 * sqrt(n) * t),
        coin("1/2", t="1/2"),
        1,
    ),
    false("kurtosis", unit, E({S: mu}, deviation**4) <= Fraction(9, 50) / n**2, coin("1/2"), 100),
    false(
        "three_sigmas",
        [is_distribution(mu), n >= 30],
        tail(abs(deviation) > 3 * sqrt(var / n)) <= Fraction(1, 20),
        coin("1/400"),
        30,
    ),
    false(
        "kl_moment",
        [*unit, m > 0, m < 1],
        E({S: mu}, exp(n * binary_kl(mean(S, f), m))) <= 2 + log(n),
        coin("1/2"),
        10,
    ),
    false(
        "dkw_one_sided",
        [is_distribution(mu), t > 0],
        tail(total_variation(empirical(S), mu) >= t) <= 2 * exp(-2 * n * t**2),
        {"mu": uniform(5), "t": "4/5"},
        1,
    ),
    # Two samples
    false(
        "two_sample_exponent",
        [*unit, t > 0],
        Pr({S: mu, T: mu}, abs(mean(S, f) - mean(T, f)) >= t)
        <= 2 * exp(-Fraction(13, 10) * n * t**2),
        coin("1/2", t="3/10"),
        100,
    ),
    false(
        "unequal_samples",
        [*unit, t > 0],
        Pr({S: mu, U: mu}, mean(S, f) - mean(U, f) >= t) <= exp(-(n + size(J)) * t**2 / 2),
        coin("1/2", t="2/5") | {J: 30},
        1,
    ),
    false(
        "ghost_sample",
        [*unit, t > 0],
        tail(deviation >= t)
        <= Fraction(11, 10) * Pr({S: mu, T: mu}, mean(S, f) - mean(T, f) >= t / 2),
        coin("1/2", t="1/2"),
        1,
    ),
    false(
        "symmetrisation",
        unit_class,
        E({S: mu}, Max(k, mean(S, F(k)) - expectation(mu, F(k))))
        <= E({S: mu, signs: fair}, Max(k, Sum(i, where(signs(i), 1, -1) * F(k, S(i))) / n)),
        {"mu": uniform(3), "F": cube(3)},
        1,
    ),
    # Independent draws and martingales
    false(
        "unequal_exponent",
        [*unequal, t > 0],
        Pr({S: laws}, total - centre >= t) <= exp(-Fraction(5, 2) * t**2 / n),
        {"laws": [["7/10", "3/10"]], "f": [0, 1], "t": "7/10"},
    ),
    false(
        "unequal_variance",
        unequal,
        E({S: laws}, (total - centre) ** 2) <= sqrt(n) / 2,
        {"laws": [HALVES] * 5, "f": [0, 1]},
    ),
    false(
        "azuma",
        [*fair_game, t > 0],
        Pr({S: K}, gain >= t) <= exp(-Fraction(3, 4) * t**2 / n),
        walk(1, t=1),
    ),
    false("martingale_drift", fair_game, E({S: K}, abs(gain)) <= Fraction(7, 5), walk(3)),
    false(
        "doob",
        fair_game,
        E({S: K}, Max(j, sum_before(i, rank(j) + 1, D(i, S, S(i))) ** 2))
        <= Fraction(13, 10) * E({S: K}, gain**2),
        walk(4),
    ),
    # Classes and learners
    false(
        "union_root_m",
        [*unit_class, t > 0],
        tail(exists(k, mean(S, F(k)) - expectation(mu, F(k)) >= t)) <= sqrt(M) * exp(-2 * n * t**2),
        {"mu": uniform(2), "F": [[0, 1], [1, 0]], "t": "1/2"},
        1,
    ),
    false(
        "maximal_constant",
        [*unit_class, M >= 2],
        E({S: mu}, Max(k, mean(S, F(k)) - expectation(mu, F(k)))) <= sqrt(log(M) / (3 * n)),
        {"mu": uniform(2), "F": [[0, 1], [1, 0]]},
        1,
    ),
    false(
        "uniform_without_m",
        unit_class,
        E({S: mu}, Max(k, abs(mean(S, F(k)) - expectation(mu, F(k))))) <= Fraction(9, 10) / sqrt(n),
        {"mu": uniform(6), "F": cube(6)},
        2,
    ),
    false(
        "consistent_level",
        [*realizable, *confidence],
        some_erm_exceeds(log(1 / delta) / s.n) <= delta,
        {"mu": ["1/2", 0, "1/2", 0], "F": [[0, 0], [0, 1], [1, 0]], "best": 0, "delta": "7/10"},
        1,
    ),
    false(
        "erm_fast_level",
        [*learnable, *confidence],
        some_erm_exceeds(8 * log(s.M / delta) / s.n) <= delta,
        {"mu": ["12/25", "13/25"], "F": [[0], [1]], "best": 1, "delta": "1/20"},
        1000,
    ),
    false(
        "erm_two_thirds",
        learnable,
        worst_erm <= log(2 * s.M) / s.n ** Fraction(3, 4),
        {"mu": ["99/200", "101/200"], "F": [[0], [1]], "best": 1},
        6000,
    ),
    false(
        "margin_root",
        [
            *learnable,
            s.h > 0,
            s.has_margin(s.mu, s.h),
            s.risk(s.mu, s.F(s.best)) == s.risk(s.mu, s.bayes(s.mu)),
        ],
        worst_erm <= log(2 * s.M) / (s.n * sqrt(s.h)),
        {"mu": ["99/200", "101/200"], "F": [[0], [1]], "best": 1, "h": "1/100"},
        10_000,
    ),
    false(
        "majority_dimension_free",
        [is_distribution(s.mu)],
        E({s.S: s.mu}, s.risk(s.mu, majority(s.S))) - s.risk(s.mu, s.bayes(s.mu)) <= 1 / sqrt(s.n),
        {"mu": [0, "1/8"] * 8},
        4,
    ),
    # Information
    false(
        "entropy_bias",
        [is_distribution(mu)],
        entropy(mu) - E({S: mu}, entropy(empirical(S))) <= (size(Z) - 1) / (2 * n),
        {"mu": HALVES},
        1,
    ),
    false(
        "kl_triangle",
        [*coins, x > 0, x < 1],
        binary_kl(p, q) <= 3 * (binary_kl(p, x) + binary_kl(x, q)),
        {"p": "1/2", "x": "1/100", "q": Fraction(1, 10**9)},
    ),
    false(
        "bretagnolle_huber",
        two_laws,
        total_variation(mu, nu) <= sqrt(1 - exp(-Fraction(3, 5) * kl(mu, nu))),
        {"mu": [0, 1], "nu": ["99/100", "1/100"]},
    ),
    false(
        "entropy_lipschitz",
        [is_distribution(mu), is_distribution(nu)],
        abs(entropy(mu) - entropy(nu)) <= 10 * total_variation(mu, nu) * log(2 * size(Z)),
        {"mu": [1, 0], "nu": [1 - Fraction(1, 10**8), Fraction(1, 10**8)]},
    ),
    false(
        "entropy_power",
        [p > 0, p < 1],
        binary_entropy(p) <= log(2) * (4 * p * (1 - p)) ** Fraction(73, 100),
        {"p": "2/5"},
    ),
    false(
        "refined_pinsker",
        [*coins, p < q],
        binary_kl(p, q) >= (q - p) ** 2 / (Fraction(19, 10) * q),
        {"p": "99/10000", "q": "1/100"},
    ),
    # For all posteriors
    false(
        "posterior_no_kl",
        with_prior,
        for_all_posteriors(sqrt(log(1 / delta) / (2 * n))),
        {
            "mu": HALVES,
            "F": [[0, 1], [1, 0]],
            "prior": HALVES,
            "delta": "7/10",
            "Q": [[1, 0], [0, 1]],
        },
        1,
    ),
    false(
        "posterior_fast",
        with_prior,
        for_all_posteriors(4 * (kl(Q, prior) + log(2 * sqrt(n) / delta)) / n),
        {"mu": HALVES, "F": [[0, 1]], "prior": [1], "delta": "1/10", "Q": [[1]]},
        10_000,
    ),
    false(
        "posterior_constant",
        with_prior,
        for_all_posteriors(sqrt((kl(Q, prior) + log(2 * sqrt(n) / delta)) / (3 * n))),
        {"mu": HALVES, "F": [[0, 1]], "prior": [1], "delta": Fraction(1, 10**20), "Q": [[1]]},
        500,
    ),
    # Numbers
    false(
        "narrow_window", [x > 0], x**3 + Fraction(1999, 1000) * 17**3 >= 3 * 17**2 * x, {"x": 17}
    ),
    false("far_out", [x >= 2], x ** Fraction(1, 100) <= 5 + log(x), {"x": 10**300}),
    false(
        "log_inversion",
        [a >= 1, b >= 0, x >= 1, x <= a * log(x) + b],
        x <= Fraction(13, 10) * a * log(a) + 2 * b + 5,
        {"a": 20, "b": 0, "x": 89},
    ),
    false(
        "am_gm_three",
        [a > 0, b > 0, x > 0],
        a * x + b / x**2 >= Fraction(19, 10) * (a**2 * b) ** Fraction(1, 3),
        {"a": 2, "b": 1, "x": 1},
    ),
    false(
        "bennett_function",
        [x > 0],
        (1 + x) * log(1 + x) - x >= x**2 / (2 + Fraction(13, 20) * x),
        {"x": "1/10"},
    ),
    # Hypotheses of many forms
    false(
        "sample_size",
        [*unit, *confidence, eps > 0, n >= log(1 / delta) / (2 * eps**2)],
        tail(abs(deviation) > eps) <= delta,
        coin("1/2", delta="7/10", epsilon="49/100"),
        1,
    ),
    false(
        "sample_size_linear",
        [*unit, *confidence, eps > 0, n >= 10 * log(2 / delta) / eps],
        tail(abs(deviation) > eps) <= delta,
        coin("1/2", delta="1/2", epsilon="1/200"),
        2800,
    ),
    false(
        "sample_size_constant",
        [*unit, *confidence, eps > 0, n >= 2 * log(2 / delta) / (5 * eps**2)],
        tail(abs(deviation) <= eps) >= 1 - delta,
        coin("1/2", delta=Fraction(1, 10**10), epsilon="1/10"),
        950,
    ),
    false(
        "range_not_squared",
        [is_distribution(mu), a < b, forall(z, (f(z) >= a) & (f(z) <= b)), t > 0],
        tail(deviation >= t) <= exp(-2 * n * t**2 / (b - a)),
        {"mu": HALVES, "f": [0, 4], "a": 0, "b": 4, "t": 2},
        1,
    ),
    false(
        "centred_bernstein",
        [is_distribution(mu), m == 0, forall(z, abs(f(z)) <= b), var <= v, v > 0, t > 0],
        tail(mean(S, f) >= t) <= exp(-n * t**2 / (2 * v + b * t / 4)),
        {"mu": ["9/10", "1/10"], "f": ["-1/9", 1], "b": 1, "v": "1/9", "t": "1/2"},
        100,
    ),
    false(
        "subgaussian_tail",
        [is_distribution(mu), v > 0, is_subgaussian(mu, f, v), t > 0],
        tail(deviation >= t) <= exp(-3 * n * t**2 / (5 * v)),
        coin("1/2", v="1/4", t="1/5"),
        200,
    ),
    false(
        "moment_generating",
        [*unit, t > 0],
        E({z: mu}, exp(t * (f(z) - m))) <= exp(t**2 * var),
        coin("1/1000", t=5),
    ),
    false(
        "small_levels",
        [*unit, delta > 0, delta < Fraction(1, 100), n >= 50],
        tail(m > mean(S, f) + sqrt(2 * m * log(1 / delta) / n) * Fraction(4, 5)) <= delta,
        coin("1/10", delta=Fraction(1, 10**6)),
        2000,
    ),
    false(
        "dkw",
        [is_distribution(mu), t > 0],
        tail(Max(z, abs(below(empirical(S)) - below(mu))) >= t)
        <= Fraction(3, 2) * exp(-2 * n * t**2),
        coin("1/2", t="1/2"),
        1,
    ),
    false(
        "efron_stein",
        [is_distribution(mu), c > 0, stable],
        E({S: mu}, (g(S) - E({S: mu}, g(S))) ** 2) <= sqrt(n) * c**2 / 3,
        {"mu": HALVES, "g": [0, 1, 1, 2], "c": 1},
        2,
    ),
    false(
        "weighted_signs",
        [],
        E({signs: fair}, signed**4) <= Fraction(5, 2) * Sum(i, w(i) ** 2) ** 2,
        {"w": [1] * 5},
    ),
    false(
        "good_turing",
        [is_distribution(mu)],
        E({S: mu}, singles - unseen) <= 1 / (n + 1),
        {"mu": [1]},
        1,
    ),
    false(
        "good_turing_late",
        [is_distribution(mu), n >= 4],
        E({S: mu}, (singles - unseen) ** 2) <= 2 / n**2,
        {"mu": uniform(6)},
        6,
    ),
    false(
        "chi_square",
        [is_distribution(mu), forall(z, mu(z) > 0)],
        E({S: mu}, kl(empirical(S), mu)) <= log(2 * size(Z)) / n,
        {"mu": uniform(8)},
        3,
    ),
    false(
        "add_one",
        [is_distribution(mu)],
        E({S: mu}, kl(mu, function(z, (n * empirical(S)(z) + 1) / (n + size(Z)))))
        <= (size(Z) - 1) / (2 * n),
        {"mu": [1, 0]},
        5,
    ),
    false(
        "contraction",
        [is_distribution(mu), is_lipschitz(curve, 1)],
        variance(mu, function(z, curve(f(z)))) <= Fraction(9, 10) * var,
        coin("1/2", phi=[(0, 0), (1, 1)]),
    ),
    false(
        "jensen_gap",
        [*unit, is_convex(curve), is_lipschitz(curve, 1)],
        E({z: mu}, curve(f(z))) - curve(m) <= 3 * var,
        {"mu": HALVES, "f": [0, "1/10"], "phi": [(0, "1/20"), ("1/20", 0), (1, "19/20")]},
    ),
    false(
        "conditioning",
        [*unit, Pr({z: mu}, h(z) > 0) >= Fraction(1, 10)],
        conditional_mean({z: mu}, f(z), given=h(z) > 0) <= 9 * m,
        coin("1/10", h=[0, 1]),
    ),
    false(
        "donsker_varadhan",
        [*two_laws, in_unit],
        m - expectation(nu, f) <= sqrt(2 * variance(nu, f) * kl(mu, nu)),
        {"mu": HALVES, "nu": ["99/100", "1/100"], "f": [0, 1]},
    ),
    false(
        "chi_square_by_kl",
        [is_distribution(mu), is_distribution(nu), forall(z, nu(z) >= Fraction(1, 1000))],
        Sum(z, (mu(z) - nu(z)) ** 2 / nu(z)) <= 100 * kl(mu, nu),
        {"mu": [1, 0], "nu": ["1/1000", "999/1000"]},
    ),
    false(
        "fano",
        [is_distribution(mu)],
        entropy(mu) <= 1 + (1 - Max(z, mu(z))) * log(size(Z)) / 2,
        {"mu": uniform(12)},
    ),
    false(
        "varentropy",
        [is_distribution(mu), forall(z, mu(z) > 0)],
        variance(mu, function(z, log(mu(z)))) <= 2,
        {"mu": ["1/2", *["1/60"] * 30]},
    ),
    false(
        "channel",
        [forall(k, is_distribution(joint(k))), is_distribution(Q), is_distribution(prior)],
        total_variation(
            function(z, Sum(k, Q(k) * joint(k, z))), function(z, Sum(k, prior(k) * joint(k, z)))
        )
        <= Fraction(99, 100) * total_variation(Q, prior),
        {"joint": [[1, 0], [0, 1]], "Q": [1, 0], "prior": [0, 1]},
    ),
    false(
        "hedge",
        [eta > 0, forall([i, k], (loss(i, k) >= 0) & (loss(i, k) <= 1))],
        regret <= log(M) / eta + 1,
        {"eta": 10, "loss": [["1/2", 0], *[[0, 1], [1, 0]] * 3]},
    ),
    false(
        "adagrad",
        [forall(i, w(i) > 0)],
        Sum(i, w(i) / sqrt(sum_before(j, rank(i) + 1, w(j))))
        <= Fraction(17, 10) * sqrt(Sum(i, w(i))),
        {"w": [1] * 30},
    ),
    false("harmonic", [], Sum(i, 1 / (rank(i) + 1)) <= 5, {}, 100),
    false(
        "binomial_bound",
        [is_natural(a), is_natural(b), b >= 1, a >= b],
        binomial(a, b) <= (Fraction(5, 2) * a / b) ** b,
        {"a": 1000, "b": 60},
    ),
    false("stirling", [is_natural(a), a >= 1], factorial(a) <= 10 * (a / exp(1)) ** a, {"a": 20}),
    false(
        "whole_sample_size",
        [is_natural(a), a >= 100, eps > 0, eps < 1],
        a * eps * (1 - eps) ** a <= Fraction(367, 1000),
        {"a": 1000, "epsilon": "1/1000"},
    ),
    false(
        "log_sum",
        [x > 0, y > 0],
        log(1 + x + y) >= Fraction(51, 100) * (log(1 + x) + log(1 + y)),
        {"x": 10**20, "y": 10**20},
    ),
    false(
        "two_windows",
        [x > 0, y > 0],
        (x - 3 * y) ** 2 + (x * y - 75) ** 2 >= Fraction(1, 10),
        {"x": 15, "y": 5},
    ),
    false(
        "kl_inverse",
        [*coins, eps > 0, binary_kl(p, q) <= eps],
        q <= p + sqrt(2 * p * eps) + Fraction(9, 10) * eps,
        {"p": Fraction(1, 10**9), "q": "1/100", "epsilon": "101/10000"},
    ),
    false(
        "realizable_mean",
        realizable,
        worst_erm <= 1 / (s.n + 1),
        {"mu": ["1/3", 0] * 3, "F": [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]], "best": 0},
        1,
    ),
    false(
        "realizable_size",
        [*realizable, *confidence, eps > 0, s.n >= log(s.M / delta) / (2 * eps)],
        some_erm_exceeds(eps) <= delta,
        {
            "mu": ["9/10", 0, "1/10", 0],
            "F": [[0, 0], [0, 1]],
            "best": 0,
            "delta": "1/100",
            "epsilon": "99/1000",
        },
        27,
    ),
    false(
        "erm_optimism",
        learnable,
        E({s.S: s.mu}, s.risk(s.mu, s.F(s.best)) - Min(s.g, s.risk(empirical(s.S), s.F(s.g))))
        <= Fraction(3, 5) / sqrt(s.n),
        {"mu": ["1/6"] * 6, "F": cube(3), "best": 0},
        3,
    ),
    false(
        "bernstein_class",
        [*learnable, s.B >= 1, s.satisfies_bernstein(s.mu, s.F, s.best, 1, s.B)],
        worst_erm <= 2 * log(2 * s.M) / s.n,
        {"mu": ["49/100", "51/100"], "F": [[0], [1]], "best": 1, "B": 50},
        1000,
    ),
    false(
        "margin_transfers",
        [*learnable, s.has_margin(s.mu, Fraction(1, 2))],
        forall(s.g, s.distance(s.mu, s.F(s.g), s.F(s.best)) <= 10 * s.excess(s.mu, s.g)),
        {"mu": ["1/2", 0, 0, "1/2"], "F": [[0, 0], [1, 1]], "best": 0},
    ),
    false(
        "massart_vote",
        [is_distribution(s.mu), s.h > 0, s.has_margin(s.mu, s.h)],
        E({s.S: s.mu}, s.risk(s.mu, majority(s.S))) - s.risk(s.mu, s.bayes(s.mu))
        <= exp(-s.n * s.h**2 / 2),
        {"mu": [0, "1/10", "9/10", 0], "h": 1},
        10,
    ),
    false(
        "hold_out",
        [*learnable, *confidence],
        Pr(
            {s.S: s.mu},
            exists(
                s.g,
                is_erm(s.F, s.S, s.g)
                & (
                    s.risk(s.mu, s.F(s.g))
                    > s.risk(empirical(s.S), s.F(s.g)) + sqrt(log(1 / delta) / (2 * s.n))
                ),
            ),
        )
        <= delta,
        {"mu": HALVES, "F": [[0], [1]], "best": 0, "delta": "7/10"},
        1,
    ),
    false(
        "freedman",
        [*fair_game, t > 0, v > 0],
        Pr({S: K}, (gain >= t) & (Sum(i, E({z: K(i, S)}, D(i, S, z) ** 2)) <= v))
        <= exp(-(t**2) / (2 * v)),
        {"K": [[["9/10", "1/10"]] * 2], "D": [[["-1/9", 1]] * 2], "t": 1, "v": "1/9"},
    ),
]
