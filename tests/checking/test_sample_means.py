"""Means over count vectors, against plain enumeration of ordered samples."""

import operator
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, isclose, prod
from random import Random

import pytest

from verified_rates import learners
from verified_rates.checking import Evaluator, Undefined, evaluate, problem_values, scale_constant
from verified_rates.checking.evaluation import means
from verified_rates.errors import TooLarge
from verified_rates.exact import risk_law
from verified_rates.finite import Problem
from verified_rates.logic import (
    E,
    Function,
    Max,
    Pr,
    Product,
    Real,
    Sum,
    choose,
    empirical,
    exists,
    exp,
    finite_sorts,
    forall,
    function,
    implies,
    indicator,
    mean,
    pair,
    sqrt,
    term,
    variable,
    variables,
    where,
)
from verified_rates.logic.definitions import core, unfold
from verified_rates.theory import setting
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import abstaining_fast_rate
from verified_rates.theory.specifications import is_erm

I, Z = finite_sorts("I Z")  # noqa: E741
i, j = variables("i j", I)
y, z = variables("y z", Z)
mu, u, v = variables("mu u v", Function(Z, Real))
S, T, U = variables("S T U", Function(I, Z))


def plainly(whole, values, sizes):
    """A rational term by its definition, with no shortcut. A function is a tuple of values."""

    @cache
    def elements(sort):
        if sort.kind == "function":
            return list(product(elements(sort.parts[1]), repeat=sizes[sort.parts[0]]))
        return range(sizes[sort])

    def value(root, bound):
        return remembered(root, tuple(x if root.loose >> k & 1 else 0 for k, x in enumerate(bound)))

    @cache
    def remembered(root, bound):
        def at(k):
            return value(root.args[k], bound)

        match root.op:
            case "variable":
                return tuple(values[root])
            case "bound":
                return bound[root.data]
            case "call":
                return value(core(unfold(root)), bound)
            case "lambda":
                return tuple(value(root.args[0], (x, *bound)) for x in elements(root.sort.parts[0]))
            case "number" | "truth":
                return root.data
        return MEANINGS[root.op](at)

    return value(core(whole), ())


MEANINGS = {
    "add": lambda at: at(0) + at(1),
    "mul": lambda at: at(0) * at(1),
    "inverse": lambda at: 1 / at(0),
    "le": lambda at: at(0) <= at(1),
    "eq": lambda at: at(0) == at(1),
    "not": lambda at: not at(0),
    "and": lambda at: at(0) and at(1),
    "implies": lambda at: not at(0) or at(1),
    "if": lambda at: at(1) if at(0) else at(2),
    "pair": lambda at: (at(0), at(1)),
    "first": lambda at: at(0)[0],
    "apply": lambda at: at(0)[at(1)],
    "sum": lambda at: sum(at(0)),
    "product": lambda at: prod(at(0)),
    "forall": lambda at: all(at(0)),
    "choose": lambda at: at(0).index(True),
}


class Statistics:
    """Random terms about some samples."""

    def __init__(self, random, samples, *, irrational=False):
        self.random, self.samples, self.irrational = random, samples, irrational

    def number(self, depth):
        choice, lower = self.random.choice, depth - 1
        sample, f = choice(self.samples), choice([u, v])
        if depth <= 0:
            return choice(
                [
                    *[mean(sample, f)] * 5,
                    *[term(Fraction(self.random.randint(-2, 3), 2))] * 3,
                    Product(i, f(sample(i))),
                    Max(i, f(sample(i))),
                    Sum([i, j], indicator(sample(i) == choice(self.samples)(j))),
                    Sum(i, where(f(sample(i)) == 0, 1, 1 / f(sample(i)))),
                    where(exists(i, f(sample(i)) == 0), 0, Sum(i, 1 / f(sample(i)))),
                    *[Sum(i, f(sample(i)) * u(choice(self.samples)(i)))] * (depth < 0),
                ]
            )
        a, b = self.number(lower), self.number(lower - self.random.randrange(2))
        best = choose(y, forall(z, empirical(sample)(z) * f(z) <= empirical(sample)(y) * f(y)))
        options = [a + b, a - b, a * b, a / b, abs(a), a**2, where(b == 0, 0, a / b), a + v(best)]
        options += [
            where(self.event(lower), a, b),
            Max(z, f(z) * a),
            where(self.event(lower), u, function(z, v(z) * a))(best),
            where(self.event(lower), pair(a, b), pair(b, a)).first,
            Sum(i, f(sample(i)) * a),
        ]
        if self.irrational:
            options += [sqrt(abs(a)), exp(mean(sample, f)), a * sqrt(2) + b, a + sqrt(3)] * 3
        return choice(options)

    def event(self, depth):
        choice, lower = self.random.choice, depth - 1
        a, b, sample = self.number(lower), self.number(min(lower, 0)), choice(self.samples)
        options = [a <= b, a < b, a >= b, a == b, forall(i, u(sample(i)) <= a)]
        if depth > 0:
            p, q = self.event(lower), self.event(lower)
            options += [p & q, p | q, ~p, implies(p, q), p == q, exists(z, (u(z) > b) & p)]
        return choice(options)


def random_mean(random, **options):
    samples = [S, T, U][: random.choice([1, 1, 2, 2, 3])]
    terms = Statistics(random, samples, **options)
    body = terms.number(2) if random.randrange(2) else indicator(terms.event(2))
    cells = random.choice([2, 3]) if len(samples) < 3 else 2
    tables = {
        mu: [Fraction(random.randint(1, 3), 4) for _ in range(cells)],
        u: [Fraction(random.randint(-1, 2)) for _ in range(cells)],
        v: [Fraction(random.randint(0, 3), 2) for _ in range(cells)],
    }
    n = random.randint(1, {1: 4, 2: 2, 3: 2}[len(samples)])
    return samples, body, {I: n, Z: cells}, tables


def outcome(error, compute, *args):
    try:
        return compute(*args)
    except error:
        return "undefined"


def by_table_and_by_engine(monkeypatch, whole, instance):
    for cost in 10**9, Fraction(1, 100):
        monkeypatch.setattr(means, "_VECTORS_PER_EVENT", cost)
        yield outcome(Undefined, evaluate, whole, instance)


SEEDS = range(60)


def test_random_means_equal_their_definitions(monkeypatch):
    defined = 0
    for seed in SEEDS:
        samples, body, sizes, tables = random_mean(Random(seed))
        whole = E(dict.fromkeys(samples, mu), body)
        expected = outcome(ZeroDivisionError, plainly, whole, tables, sizes)
        for found in by_table_and_by_engine(monkeypatch, whole, {**sizes, **tables}):
            assert found == expected, seed
        defined += expected != "undefined"
    assert len(SEEDS) / 2 < defined < len(SEEDS)


def test_irrational_means_equal_the_sum_over_ordered_samples(monkeypatch):
    for seed in SEEDS:
        samples, body, sizes, tables = random_mean(Random(seed), irrational=True)
        whole, instance = E(dict.fromkeys(samples, mu), body), {**sizes, **tables}
        chance = prod(Product(i, mu(sample(i))) for sample in samples)
        expected = outcome(Undefined, evaluate, Sum(samples, chance * body), instance)
        for found in by_table_and_by_engine(monkeypatch, whole, instance):
            assert found == expected or isclose(found, expected, rel_tol=1e-15, abs_tol=1e-60), seed


def test_random_linear_events_agree_on_every_route(monkeypatch):
    for seed in SEEDS:
        random = Random(seed)
        sides = [mean(sample, f) for sample in (S, T) for f in (u, v, function(z, u(z) * v(z)))]
        a, b, c, d = (
            random.choice([operator.le, operator.gt, operator.eq])(
                random.choice(sides) * random.choice([1, -2, sqrt(2)]),
                Fraction(random.randrange(4), 2),
            )
            for _ in range(4)
        )
        body = where(a, indicator(b | c), where(b & d, 3, 0))
        tables = {f: [random.randrange(3) for _ in range(4)] for f in (u, v)}
        instance = {I: 2, mu: ["1/10", "2/10", "3/10", "4/10"], **tables}
        whole, chance = E({S: mu, T: mu}, body), Product(i, mu(S(i)) * mu(T(i)))
        expected = evaluate(Sum([S, T], chance * body), instance)
        assert set(by_table_and_by_engine(monkeypatch, whole, instance)) == {expected}, seed
        assert len(set(by_table_and_by_engine(monkeypatch, whole, {**instance, I: 12}))) == 1, seed


def test_an_error_that_some_sample_reaches_is_not_lost():
    average = mean(S, u)
    either = where(average > 2, pair(0, 0), pair(1, 1 / average))
    table = where(average > 2, v, function(z, u(z) / (average - u(z))))
    for body in 0 * (1 / average), indicator((1 / average > 0) & False), either.first, table(y):
        with pytest.raises(Undefined):
            evaluate(
                E({S: mu}, body), {I: 2, mu: ["1/2", "1/2", 0], u: [0, 1, 7], v: [0] * 3, y: 2}
            )


def test_a_statistic_that_depends_on_order_is_enumerated_or_refused():
    weight = variable("weight", Function(I, Real))
    event = Pr({S: mu}, Sum(i, weight(i) * u(S(i))) >= 2)
    tables = {mu: ["1/3", "2/3", 0], u: [0, 1, 5]}
    assert evaluate(event, {**tables, weight: [2, 1]}) == Fraction(2, 3)
    with pytest.raises(TooLarge, match="steps"):
        evaluate(event, {**tables, weight: [1] * 40})


@pytest.mark.parametrize("masses", [[2, -1], [0, 0], ["1/2", "1/3"]])
def test_masses_need_not_be_a_distribution(masses):
    instance = {I: 3, mu: masses, u: [1, 2]}
    expected = evaluate(Sum(z, mu(z) * u(z)) ** 3, instance)
    assert evaluate(E({S: mu}, Product(i, u(S(i)))), instance) == expected


def test_a_sample_may_be_drawn_from_an_earlier_one():
    resampled = E({S: mu}, E({T: empirical(S)}, mean(T, u)))
    assert evaluate(resampled, {I: 3, mu: ["1/4", "3/4"], u: [4, 8]}) == 7


def test_cells_that_look_alike_are_pooled_and_empty_ones_dropped():
    instance = {I: 200, mu: ["1/20"] * 20 + [0] * 20, u: [0, 1] * 10 + list(range(20))}
    middle = Evaluator(instance, limit=5000).value(Pr({S: mu}, mean(S, u) ** 2 == Fraction(1, 4)))
    assert middle == Fraction(comb(200, 100), 2**200)


def test_too_many_count_vectors_are_refused():
    with pytest.raises(TooLarge, match="500 draws on 6 cells"):
        evaluate(E({S: mu}, mean(S, u) ** 2), {I: 500, mu: ["1/6"] * 6, u: list(range(6))})


def test_linear_events_reach_the_engine():
    problem = Problem(["1/2", "1/2"], [0.46, 0.58], [[0, 0], [1, 1]])
    first_wins = Pr({setting.S: setting.mu}, is_erm(setting.F, setting.S, setting.g))
    instance = {**problem_values(problem), setting.I: 3000, setting.g: 0}
    law = risk_law(problem, learners.ERM(), n=3000)
    assert Evaluator(instance, limit=5000).value(first_wins) == law[problem.risks[0]]


def test_theorem_2_1_at_141_draws_bounds_the_learners_own_failure():
    problem = Problem(["1/2", "1/2"], ["4/5", "2/5"], [[0, 0], [1, 0]])
    claim = scale_constant("C", "1/16").apply(abstaining_fast_rate).claim
    instance = {**problem_values(problem), setting.I: 141, "p": "1/4", "delta": "1/10"}
    failure = Evaluator(instance, limit=10**5).value(claim.then.args[0])
    bound = evaluate(setting.alpha_squared * 4 / 10, {**instance, setting.H: 2})
    law = risk_law(problem, learners.Abstaining(p="1/4", delta="1/10"), n=141)
    own = sum(chance for risk, chance in law.items() if bound < risk - problem.best_risk)
    # The statement counts every tie-break, and the learner has one.
    assert 0 < own <= failure < 2 * own
