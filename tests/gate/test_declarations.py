"""A learner's own parts, constants, problems and sizes, and the algorithms with more keywords."""

from functools import partial
from itertools import combinations, product
from math import log

import numpy as np
import pytest

from verified_rates import ABSTAIN, InvalidInput, Problem, finite, learners
from verified_rates.gate import run_gate
from verified_rates.gate.nets import minimises_over_a_net
from verified_rates.gate.sizes import Budget, Scope, plan

pytestmark = pytest.mark.usefixtures("in_thread", "few_cases")
ERM = learners.ERM()
MINE = Problem(np.ones(7) / 7, np.linspace(0.3, 0.8, 7), "intervals")


def abstaining(hypotheses, x, y, p, c, alpha_squared):
    return learners.Abstaining(p, c=c, alpha_squared=alpha_squared)(hypotheses, x, y)


def own_constants(hypotheses, x, y, p):
    return abstaining(hypotheses, x, y, p, 0.4, 2 * log(2 * len(hypotheses)) / len(x))


def own_alpha(hypotheses, n, delta):
    return log(2 * len(hypotheses)) / n


def in_d(hypotheses, x, y, p, delta, d):
    n = len(x) // 2
    return abstaining(hypotheses, x, y, p, 2, (d * max(log(n / d), 1) + max(-log(delta), 1)) / n)


@pytest.mark.parametrize(
    ("learn", "declared"),
    [
        (own_constants, {"c": 0.4, "alpha_squared": own_alpha}),
        (in_d, {"c": 2, "paper_alpha": True}),
        (
            lambda h, x, y: abstaining(h, x, y, 0.2, 1, 0.01),
            {"p": 0.2, "c": 1, "alpha_squared": 0.01},
        ),
    ],
)
def test_a_learner_is_held_to_what_is_declared(learn, declared):
    assert "Declare any" in str(run_gate(learn, like="abstaining"))
    assert run_gate(learn, like="abstaining", **declared)
    assert not run_gate(learn, like="abstaining", **declared | {"c": 4})


def test_a_learner_may_carry_its_declarations():
    learn = learners.declare(c=0.4, alpha_squared=own_alpha)(partial(own_constants, p=0.1))
    assert run_gate(learn, like="abstaining")


def majority_of_three(hypotheses, x, y):
    return sum(map(partial(ERM, hypotheses), np.split(x, 3), np.split(y, 3))) >= 2


def test_declared_parts_divide_every_sample(tmp_path):
    options = {
        "meets": "bz.eq33",
        "baseline": tmp_path / "b.json",
        "problems": Problem([0.5, 0.5], [0, 1], "cube"),
        "update": True,
    }
    assert "raises ValueError" in str(run_gate(majority_of_three, n=1000, **options))
    report = run_gate(majority_of_three, n=1000, parts=3, **options)
    assert report, report
    assert "(n = 1,002," in str(report)
    with pytest.raises(InvalidInput, match="has 3 parts, but that algorithm has 2"):
        run_gate(majority_of_three, like="abstaining", parts=3)


def test_own_problems_and_sizes_take_the_place_of_the_gates():
    seen = set()

    def learn(hypotheses, x, y):
        seen.add((hypotheses.tobytes(), len(x)))
        return ERM(hypotheses, x, y)

    assert run_gate(learn, like="erm", problems=[MINE], n=[5, 70])
    assert seen == {(MINE.matrix.astype(np.int64).tobytes(), n) for n in (5, 70)}
    assert not run_gate(lambda h, x, y: ERM(h[:20], x, y), like="erm", problems=MINE)


def test_limits_are_kept():
    def learn(hypotheses, x, y):
        assert len(hypotheses) <= 50
        assert hypotheses.shape[1] <= 20
        assert len(x) <= 700
        return ERM(hypotheses, x, y)

    limits = {"max_hypotheses": 50, "max_points": 20, "max_n": 700}
    assert run_gate(learn, like="erm", meets="bz.eq33", **limits)


def test_a_baseline_on_ones_own_problem(tmp_path):
    weights = np.random.default_rng(0).random(4)
    problem = Problem(weights / weights.sum(), [0.35, 0.65] * 2, "cube")
    options = {"baseline": tmp_path / "baseline.json", "n": 40}
    assert run_gate(ERM, problems=problem, update=True, **options)
    assert run_gate(ERM, problems=problem, **options)
    assert not run_gate(lambda h, x, y: ERM(h, x[::3], y[::3]), problems=problem, **options)
    with pytest.raises(InvalidInput, match="lacks 'problem "):
        run_gate(ERM, problems=MINE, **options)


def test_a_slow_learner_still_meets_each_limit_and_the_rest_is_reported(monkeypatch):
    monkeypatch.undo()
    budget, done, spent = Budget(30), [], 0
    for size, _ in plan(Scope(), 0):
        if budget.allows(size):
            budget.spend(size, 3e-7 * size.work)  # as loops in plain Python do
            done.append(size)
            spent += 3e-7 * size.work
    assert spent < 30
    assert tuple(map(max, zip(*done, strict=True))) == (1000, 300, 100_000)
    monkeypatch.setattr(Budget, "allows", lambda self, size: size.n < 3)
    assert "more were left out\n" in str(run_gate(ERM, like="erm"))


def aggregating(hypotheses, x, y, *, q, c, alpha_squared, power=None):
    (first, second), (labels, later) = np.split(hypotheses[:, x], 2, axis=1), np.split(y, 2)
    risks = (first != labels).mean(axis=1)
    g = risks.argmin()
    radius = c * (alpha_squared + np.sqrt(alpha_squared * (first != first[g]).mean(axis=1)))
    losses = (abs((second + second[g]) / 2 - later) ** (power or q)).mean(axis=1)
    return (
        hypotheses[np.where(risks <= risks[g] + radius, losses, 2).argmin()] + hypotheses[g]
    ) / 2


def test_aggregating():
    assert run_gate(aggregating, like="aggregating")
    assert "step 4" in str(run_gate(partial(aggregating, power=2), like="aggregating"))


def net_erm(hypotheses, x, y, *, c, alpha_squared, mass, radius, choose=np.argmin, shrink=1):
    """With a net that is moved at random, and so is not the reference learner's."""
    cut = 2 * len(x) // 3
    rule = abstaining(hypotheses, x[:cut], y[:cut], 0.5, c, alpha_squared)
    undecided = np.flatnonzero(rule == ABSTAIN)
    net = finite.cube_net(
        [*map(finite.rational, mass[undecided])], finite.rational(radius * shrink)
    )
    filled = np.tile(rule, (len(net), 1))
    filled[:, undecided] = net ^ np.random.randint(2, size=len(undecided))
    return filled[choose((filled[:, x[cut:]] != y[cut:]).sum(axis=1))]


def test_net_erm():
    assert run_gate(net_erm, like="net-erm")
    for fault in {"choose": np.argmax}, {"choose": lambda errors: 0}, {"shrink": 30}:
        assert "smallest net" in str(run_gate(partial(net_erm, **fault), like="net-erm"))


def test_the_test_of_a_net_against_every_net():
    rng, corners = np.random.default_rng(0), np.array(list(product((0, 1), repeat=3)))
    verdicts = []
    for _ in range(150):
        masses, radius, (right, wrong) = (
            rng.random(3),
            1.5 * rng.random(),
            rng.integers(4, size=(2, 3)),
        )
        near, errors = (corners[:, None] != corners) @ masses < radius, corners @ (right - wrong)
        for size in range(1, 9):
            if nets := [[*n] for n in combinations(range(8), size) if near[[*n]].any(axis=0).all()]:
                break
        verdicts.append(any(0 in net and errors[net].min() == 0 for net in nets))
        assert minimises_over_a_net(masses, radius, right, wrong) == verdicts[-1]
    assert 30 < sum(verdicts) < 120


@pytest.mark.parametrize(
    ("claim", "keeps", "breaks"),
    [
        ("bz.lem4.5", "aggregating", ERM),
        ("bz.lem4.5.vc", learners.Aggregating("3/2", delta=0.01), lambda h, x, y: h[0]),
        ("bz.cor3.7", "net-erm", ERM),
        ("bz.cor3.7.vc", "net-erm", lambda h, x, y: h[0]),
    ],
)
def test_their_theorems_tell_learners_apart(claim, keeps, breaks):
    report = run_gate(keeps, meets=claim, max_n=500 if claim == "bz.lem4.5" else 10_000)
    assert report, report
    assert "the bound is broken" in str(run_gate(breaks, meets=claim))
