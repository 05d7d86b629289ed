"""Our learners go through every case that a user's does, so that an edit to one is caught."""

import os

import pytest

from verified_rates import learners
from verified_rates.gate import run_gate
from verified_rates.gate.specifications import ALGORITHMS
from verified_rates.learners.registry import SHIPPED

pytestmark = pytest.mark.usefixtures("in_thread")
SEEDS = range(int(os.environ.get("GATE_SEEDS", 1)))


def from_delta(hypotheses, x, y, *, p, delta):
    return learners.Abstaining(p, delta=delta)(hypotheses, x, y)


def test_the_gate_knows_every_learner_but_one_that_is_made_of_the_others():
    assert ALGORITHMS.keys() == SHIPPED.keys() - {"unknown-margin"}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ALGORITHMS)
def test_each_is_like_its_algorithm(name, seed):
    # The others are told c and α², so this one covers how they follow from δ.
    learner = from_delta if name == "abstaining" else name
    report = run_gate(learner, like=name, seed=seed, budget=float("inf"))
    assert report, report
    assert "1,000 hypotheses, 300 points, n = 100,000" in str(report)


@pytest.mark.parametrize(
    ("learner", "name"),
    [
        (learners.Abstaining("1/8", delta="1/20", paper_alpha=True), "abstaining"),
        (learners.Voting("1/3", alpha_squared="1/50", c=2), "voting"),
        (learners.Aggregating("3/2", delta="1/20"), "aggregating"),
        (learners.SplitFree("1/10"), "split-free"),
    ],
)
def test_an_instance_is_held_to_its_own_parameters(learner, name, few_cases):
    report = run_gate(learner, like=name)
    assert report, report
