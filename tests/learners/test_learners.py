"""Each learner against a plain reading of its box, on ordered samples."""

from decimal import Decimal
from fractions import Fraction as F
from math import log

import numpy as np
import pytest

from verified_rates import learners, lookup
from verified_rates.errors import InvalidInput
from verified_rates.finite import ABSTAIN, Problem, cube, cube_net, distribution_diameter
from verified_rates.learners.almost_minimisers import Tolerance
from verified_rates.learners.scores import Part

PAIR = np.array([[0], [1]], dtype=np.int8)


def instances(parts, count=120):
    for seed in range(count):
        rng = np.random.default_rng(seed)
        points, n = rng.integers(1, 5), rng.integers(1, 25)
        x = rng.integers(0, points, (parts, n))
        y = (rng.random((parts, n)) < rng.random(points)[x]).astype(int)
        yield rng.integers(0, 2, (rng.integers(1, 7), points)), x, y


def erm(hypotheses, x, y):
    return min(hypotheses, key=lambda f: sum(f[x] != y))


def mid(f, g):
    return np.where(f == g, f, ABSTAIN)


def box(hypotheses, x, y, cost, c, alpha_squared):
    """Algorithm 2.3 where a half costs `cost`."""
    g = erm(hypotheses, x[0], y[0])

    def near(f):
        gap = F(int(sum(f[x[0]] != y[0]) - sum(g[x[0]] != y[0])), len(x[0])) - c * alpha_squared
        distance = F(int(sum(f[x[0]] != g[x[0]])), len(x[0]))
        return gap <= 0 or gap**2 <= c**2 * alpha_squared * distance

    def risk(m):
        return int(sum(m[x[1]] == 1 - y[1])) + cost * int(sum(m[x[1]] == ABSTAIN))

    return min((mid(f, g) for f in hypotheses if near(f)), key=risk)


def run(learner, hypotheses, x, y):
    output = learner(hypotheses, x.ravel(), y.ravel())
    assert output.dtype == np.int8
    return output.tolist()


def test_erm():
    for hypotheses, x, y in instances(1):
        assert run(learners.ERM(), hypotheses, x, y) == erm(hypotheses, x[0], y[0]).tolist()


def test_erm_with_real_losses_is_exact():
    assert learners.loss_minimiser([[0.1, 0.2], [0.3, 0]], [1, 1]) == 0
    assert learners.loss_minimiser([[0.1, 0.2], [0.3, 0]], [1, 2]) == 1
    assert learners.loss_minimiser([[1, 0.2], [0, 0.3]], [0, 1]) == 0


@pytest.mark.parametrize("p", [F(0), F(1, 10), F(1, 4), F(1, 2)])
def test_abstaining(p):
    learner = learners.Abstaining(p, c="1/2", alpha_squared="1/8")
    for hypotheses, x, y in instances(2):
        expected = box(hypotheses, x, y, max(F(1, 2) - p, F(1, 4)), F(1, 2), F(1, 8))
        assert run(learner, hypotheses, x, y) == expected.tolist()


@pytest.mark.parametrize("q", ["1.001", "1.5", "1.999", "2"])
def test_aggregating(q):
    learner = learners.Aggregating(q, c=1, alpha_squared="1/4")
    for hypotheses, x, y in instances(2):
        expected = box(hypotheses, x, y, Decimal(2) ** -Decimal(q), 1, F(1, 4))
        assert run(learner, hypotheses, x, y) == expected.tolist()


@pytest.mark.parametrize("q", [1.0001, 1.3, 1.5, 1.9999])
def test_the_rational_cost_of_a_half_ranks_as_the_true_one(q):
    for n in range(1, 40):
        cost = F(1, 2) - learners.Aggregating(q, delta=0.1).selection_p(n)
        for b in range(1, n + 1):
            assert int(cost * b) < cost * b
            assert int(cost * b) == int(2**-q * b)


@pytest.mark.parametrize("h", [F(1, 5), F(1)])
def test_voting(h):
    learner = learners.Voting(h, c=1, alpha_squared="1/4")
    for hypotheses, x, y in instances(3):
        chosen = box(hypotheses, x, y, max((1 - h) / 2, F(1, 4)), 1, F(1, 4))
        votes = [int(sum(2 * y[2][x[2] == point] - 1) > 0) for point in range(len(chosen))]
        assert run(learner, hypotheses, x, y) == np.where(chosen == ABSTAIN, votes, chosen).tolist()


def test_net_erm():
    for hypotheses, x, y in instances(3):
        points, n = hypotheses.shape[1], x.shape[1]
        mass = [F(2 * i + 1, points**2) for i in range(points)]
        learner = learners.NetERM(mass, c1=2, c2="3/2", delta="1/2", c=1, alpha_squared="1/4")
        radius = F(3, 2) * (distribution_diameter(hypotheses, mass, n, c1=2) + 1) / n
        chosen = box(hypotheses, x, y, F(1, 4), 1, F(1, 4))
        net = cube_net([m * (chosen[i] == ABSTAIN) for i, m in enumerate(mass)], radius)
        best = min(net, key=lambda g: sum((g[x[2]] != y[2]) & (chosen[x[2]] == ABSTAIN)))
        assert run(learner, hypotheses, x, y) == np.where(chosen == ABSTAIN, best, chosen).tolist()


def test_the_radius_of_the_net():
    radius = learners.NetERM(["1/2", "1/2"], delta="1/100").radius(cube(2), 50)
    assert float(radius) == pytest.approx((2 + log(100)) / 50)


@pytest.mark.parametrize("p", [F(0), F(1, 5), F(1, 2)])
def test_split_free(p):
    for hypotheses, (x,), (y,) in instances(1):
        g = erm(hypotheses, x, y)
        scores = [sum(f[x] != y) - min(p, F(1, 4)) * sum(f[x] != g[x]) for f in hypotheses]
        expected = mid(hypotheses[scores.index(min(scores))], g)
        assert run(learners.SplitFree(p), hypotheses, x, y) == expected.tolist()


def test_memorising():
    hypotheses = [[1, 0, 1, 0, 1], [0, 1, 0, 1, 0]]
    output = learners.Memorising()(hypotheses, [0, 1, 3, 3, 3], [0, 1, 0, 1, 0])
    assert output.tolist() == [0, 1, 1, 1, 1]
    assert output.dtype == np.int8


def test_the_scores_of_a_part():
    part = Part(cube(2), np.array([[1, 2], [4, 8]]))
    assert part.errors().tolist() == [10, 9, 6, 5]
    assert part.disagreements(1).tolist() == [3, 0, 15, 12]


def test_parameters_are_stored_exactly():
    assert learners.NetERM([0.3, "7/10"], delta=0.1).mass == (F(3, 10), F(7, 10))


def test_with_the_proved_constants_a_clear_loser_leaves_the_almost_minimisers():
    """At M = 2 and δ = 1/10, f may make 1.5(ln 80 + √(n ln 80)) more errors than ĝ."""
    learner = learners.Abstaining("1/4", delta="1/10")
    for n, expected in (21, 0), (20, ABSTAIN):
        assert learner(PAIR, [0] * 2 * n, [0] * n + [1] * n).tolist() == [expected]


def test_an_output_is_not_a_view_of_the_class():
    assert not np.shares_memory(learners.ERM()(PAIR, [0], [1]), PAIR)


def test_the_boundary_of_the_almost_minimisers_is_exact():
    assert Tolerance(F(1), F(1, 50), 100).slack(8) == 6
    assert Tolerance(F(1), F(1, 50) - F(1, 10**40), 100).slack(8) == 5
    # ln 80 = 4.38202663467388161226968781905889391182760...
    below = F("4.3820266346738816122696878190588939118276")
    for c, slack in (3 / below, 3), (3 / (below + F(1, 10**38)), 2):
        assert learners.Abstaining(0, delta=0.1, c=c).tolerance(PAIR, 7).slack(0) == slack


def test_delta_alone_gives_the_proved_constants():
    for learner in learners.Abstaining(0.1, delta=0.1), learners.Voting(0.1, delta=0.1):
        tolerance = learner.tolerance(cube(3), 100)
        assert tolerance.c == F(3, 2)
        assert float(tolerance.alpha_squared) == pytest.approx(log(320) / 100)


@pytest.mark.parametrize(
    ("hypotheses", "n", "delta", "expected"),
    [
        (cube(3), 100, 0.1, 3 * log(100 / 3) + log(10)),
        (cube(3), 4, 0.5, 3 + 1),
        ([[0]], 100, 0.1, log(10)),
    ],
)
def test_the_papers_alpha(hypotheses, n, delta, expected):
    learner = learners.Abstaining(0.1, delta=delta, paper_alpha=True)
    assert float(learner.tolerance(hypotheses, n).alpha_squared) == pytest.approx(expected / n)


@pytest.mark.parametrize(("claim", "paper_alpha"), [("bz.thm2.1", False), ("bz.thm2.1.vc", True)])
def test_the_default_c_is_that_of_the_theorem_about_its_alpha(claim, paper_alpha):
    for kind in learners.Abstaining, learners.Voting:
        assert kind(0.1, delta=0.1, paper_alpha=paper_alpha).c == lookup(claim).constants["c"]
        assert kind(0.1, delta=0.1, paper_alpha=paper_alpha, c=0).c == 0


def test_each_learner_is_scored_by_its_own_risk():
    problem = Problem(["1/2", "1/2"], [0, 1], [[0, 0]])
    assert learners.ERM().risk(problem, [0, 0]) == F(1, 2)
    assert learners.Abstaining(0.4, delta=0.1).risk(problem, [0, ABSTAIN]) == F(1, 20)
    assert learners.SplitFree(0.4).risk(problem, [0, ABSTAIN]) == F(1, 20)
    assert learners.Aggregating(2, delta=0.1).risk(problem, [0, ABSTAIN]) == F(1, 8)
    with pytest.raises(
        InvalidInput, match=r"^the ℓ_q risk at q = 3/2 is irrational: take q = 2, or .*Problem"
    ):
        learners.Aggregating(1.5, delta=0.1).risk(problem, [0, ABSTAIN])


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: learners.Abstaining(0.6, delta=0.1), "p must be in [0, 1/2], not 0.6"),
        (lambda: learners.SplitFree(-1), "p must be in [0, 1/2], not -1"),
        (lambda: learners.Voting(0, delta=0.1), "h must be in (0, 1], not 0"),
        (lambda: learners.Aggregating(1, delta=0.1), "q must be in (1, 2], not 1"),
        (lambda: learners.Abstaining(0, delta=1), "delta must be in (0, 1), not 1"),
        (lambda: learners.Abstaining(0, delta=0.1, c=-1), "c must be in [0, inf), not -1"),
        (lambda: learners.Voting(1, alpha_squared=-1), "alpha_squared must be in [0, inf), not -1"),
        (lambda: learners.Voting(1), "Voting needs delta, or else alpha_squared"),
        (
            lambda: learners.Voting(1, alpha_squared=1, paper_alpha=True),
            "give alpha_squared or paper_alpha, not both",
        ),
        (
            lambda: learners.NetERM([1], alpha_squared=1),
            "NetERM needs delta, which sets the radius of its net",
        ),
        (lambda: learners.NetERM([1], delta=0.1, c1=0), "c1 must be in (0, inf), not 0"),
        (lambda: learners.NetERM([1], delta=0.1, c2=0), "c2 must be in (0, inf), not 0"),
        (lambda: learners.loss_minimiser([[2]], [1]), "losses[0][0] must be in [0, 1], not 2"),
        (lambda: learners.loss_minimiser([[1]], [1, 1]), "there are 2 counts for 1 points"),
        (
            lambda: learners.loss_minimiser([[1]], [-1]),
            "a count must be a whole number, at least 0, not -1",
        ),
    ],
)
def test_bad_parameters_name_the_cause(build, message):
    with pytest.raises(InvalidInput) as raised:
        build()
    assert str(raised.value) == message
