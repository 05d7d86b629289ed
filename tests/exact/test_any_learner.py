"""Every way of giving a learner gets its true law, or a refusal."""

import os
import random
import secrets
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from math import prod
from types import SimpleNamespace

import numpy as np
import pytest

from verified_rates import ABSTAIN, InvalidInput, Problem, TooLarge, learners, risk_law, sampled_law
from verified_rates.exact import output_law
from verified_rates.finite import thresholds
from verified_rates.learners import Learner, as_learner, declare
from verified_rates.learners.almost_minimisers import PROVED_VC_C
from verified_rates.learners.answers import read_answer

COIN = Problem([1], ["1/4"], [[0], [1]])
TWO = Problem(["1/3", "2/3"], ["1/4", "3/5"], thresholds(2))
THREE = Problem(["0.33", "0.34", "0.33"], ["0.42", "0.53", "0.61"], thresholds(3))


def by_definition(problem, learner, n):
    law = Counter()
    for sample in product(range(2 * problem.points), repeat=n * learner.parts):
        returned = learner(problem.matrix, *np.divmod(sample, 2))
        for output, q in read_answer(returned, problem.points):
            law[learner.risk(problem, output)] += q * prod(problem.cells[c] for c in sample)
    return law


def erm(hypotheses, x, y):
    return hypotheses[(hypotheses[:, x] != y).sum(axis=1).argmin()]


def split_free(hypotheses, x, y, *, p):
    seen = hypotheses[:, x]
    errors = (seen != y).sum(axis=1)
    g = errors.argmin()
    f = (errors - min(p, 0.25) * (seen != seen[g]).sum(axis=1)).argmin()
    return np.where(hypotheses[f] == hypotheses[g], hypotheses[g], np.nan)


class MajorityOfThree(Learner):
    parts = 3

    def stages(self, hypotheses, parts):
        return sum(hypotheses[part.erm(hypotheses)] for part in parts) >= 2


SLOW = ("VotesAfterAsking", "Peeks", "FirstDrawOnly", "VotesForOne", "FairTies", "PairsOfTwoOrders")
_EXPECTED = {}


def test_a_learner_of_ones_own_gets_its_own_law(own_learner, method):
    learner, n = own_learner, 4 // own_learner.parts
    if learner.title not in _EXPECTED:
        _EXPECTED[learner.title] = by_definition(TWO, learner, n)
    expected = _EXPECTED[learner.title]
    assert list(risk_law(TWO, learner, n).items()) == sorted(expected.items())
    enclosed = risk_law(TWO, learner, n, enclose=True)
    assert expected.keys() <= enclosed.keys()
    assert all(low <= expected[r] <= high <= low + 1e-10 for r, (low, high) in enclosed.items())


def test_stages_reach_a_size_that_running_does_not(own_learner):
    if own_learner.title in SLOW:
        with pytest.raises(TooLarge, match="would be run on"):
            risk_law(TWO, own_learner, 200)
    else:
        assert sum(risk_law(TWO, own_learner, 60).values()) == 1


def test_a_majority_of_three_erms_at_a_hundred_draws():
    one, expected = output_law(THREE, "erm", 100), Counter()
    for voters in product(one, repeat=3):
        expected[THREE.risk(np.sum(voters, axis=0) >= 2)] += prod(map(one.get, voters))
    assert risk_law(THREE, MajorityOfThree, 100) == expected


def test_a_method_replaced_on_one_object_is_honoured():
    learner = MajorityOfThree()
    assert len(risk_law(COIN, learner, 1)) == 2
    learner.from_counts = lambda hypotheses, counts: [1]
    assert risk_law(COIN, learner, 1) == {0.75: 1}


def test_a_learner_that_is_changed_is_not_remembered():
    @dataclass(frozen=True)
    class Reader(learners.ERM):
        def stages(self, hypotheses, parts):
            return answer

    for answer, risk in ([0], 0.25), ([1], 0.75):  # noqa: B007
        assert risk_law(COIN, Reader(), 1) == {risk: 1}


def test_a_plain_function_gets_ordered_samples():
    assert risk_law(TWO, erm, n=4) == risk_law(TWO, learners.ERM(), 4)
    assert risk_law(COIN, lambda h, x, y: [y[0] > y[1]], 2) == {0.25: 13 / 16, 0.75: 3 / 16}


def test_a_functions_p_scores_it_however_it_is_given():
    expected = risk_law(TWO, learners.SplitFree("1/4"), 3)
    assert risk_law(TWO, split_free, 3, p="1/4") == expected
    assert risk_law(TWO, partial(split_free, p=0.25), 3) == expected
    assert risk_law(TWO, as_learner(split_free, p="1/4"), 3) == expected
    assert risk_law(TWO, lambda h, x, y, p=0.25: split_free(h, x, y, p=p), 3) == expected
    assert risk_law(TWO, "split-free", 3, p=0.25) == expected
    with pytest.raises(InvalidInput, match="split_free needs p="):
        risk_law(TWO, split_free, 3)
    with pytest.raises(InvalidInput, match="abstains, so it has no plain risk"):
        risk_law(TWO, lambda h, x, y: [None, 1], 1)


@pytest.mark.parametrize("law", [risk_law, sampled_law])
def test_labels_of_minus_one_are_never_scored_as_abstentions(law):
    with pytest.raises(InvalidInput, match=r"labels as -1 and \+1"):
        law(TWO, lambda h, x, y: 2 * erm(h, x, y) - 1, 2, p="1/4")
    assert law(COIN, lambda h, x, y: [y[0] or None], 1, p="1/4").keys() == {0.25, 0.75}
    assert law(COIN, lambda h, x, y: [ABSTAIN], 1, p="1/4").keys() == {0.25}


def test_a_function_gets_the_proved_constants_as_floats():
    seen = {}

    @declare(parts=2, delta="1/10")
    def learn(hypotheses, x, y, c, alpha_squared):
        seen.update(c=c, alpha_squared=alpha_squared, draws=len(x))
        x[:] = y[:] = hypotheses[:] = 0
        return [0]

    assert risk_law(COIN, learn, 3) == {0.25: 1}
    assert seen == {"c": 1.5, "alpha_squared": pytest.approx(np.log(80) / 3), "draws": 6}


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        ({"paper_alpha": True}, (PROVED_VC_C, (np.log(3) + np.log(10)) / 3, 1)),
        ({"alpha_squared": lambda h, n, delta: len(h) * delta / n, "c": 2}, (2, 0.2 / 3, 1)),
    ],
)
def test_a_function_may_declare_its_own_alpha(declared, expected):
    seen = []

    def learn(hypotheses, x, y, c, alpha_squared, d):
        seen.append((c, alpha_squared, d))
        return [0]

    risk_law(COIN, declare(**declared)(learn), 3, delta=0.1)
    assert seen[0] == pytest.approx(expected)


def test_order_free_reaches_further_and_is_checked():
    with pytest.raises(TooLarge, match=r"ordered samples.*order_free.*sampled_law"):
        risk_law(TWO, erm, 10)
    assert risk_law(TWO, erm, 10, order_free=True) == risk_law(TWO, "erm", 10)
    with pytest.raises(InvalidInput, match="two orders"):
        risk_law(COIN, lambda h, x, y: [y[0]], 3, order_free=True)


class LastLabel:
    def fit(self, X, y):
        assert not vars(self), "each sample gets a fresh copy"
        self.label = y[-1]

    def predict(self, X):
        return [self.label] * len(X)


def test_an_object_with_fit_and_predict():
    assert risk_law(COIN, LastLabel(), 3) == risk_law(COIN, LastLabel, 3) == risk_law(COIN, erm, 1)


def test_a_tree_has_a_law_once_it_is_seeded():
    tree = pytest.importorskip("sklearn.tree").DecisionTreeClassifier
    assert risk_law(COIN, tree(random_state=0), 3) == risk_law(COIN, erm, 3)
    with pytest.raises(InvalidInput, match="random generator"):
        risk_law(COIN, tree(), 3)


def test_a_learner_is_named_by_its_file_or_module(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "own_learners").mkdir()
    (tmp_path / "own_learners" / "first.py").write_text("learn = lambda h, x, y: [y[0]]")
    for name in "own_learners/first.py:learn", "own_learners.first:learn":
        assert risk_law(COIN, name, 2) == risk_law(COIN, "verified_rates.learners:ERM", 1)
    with pytest.raises(InvalidInput, match="Did you mean voting"):
        risk_law(COIN, "Votng", 1)


def random_state(seed):
    return np.random.RandomState(seed)


HELD, HELD_BY_NUMPY, TICKS = random.Random(0), np.random.default_rng(0), count()
SELDOM = {
    "random": lambda: random.random() < 1e-12,
    "np.random": lambda: np.random.rand() < 1e-12,
    "a held Random": lambda: HELD.random() < 1e-12,
    "a held Generator": lambda: HELD_BY_NUMPY.random() < 1e-12,
    "a new Random": lambda: random.Random().random() < 1e-12,
    "a new Generator": lambda: np.random.default_rng().random() < 1e-12,
    "a new RandomState": lambda: random_state(None).rand() < 1e-12,
    "secrets": lambda: secrets.randbits(64) == 0,
    "urandom": lambda: os.urandom(8) == bytes(8),
    "a counter": lambda: next(TICKS) % 3 == 0,
}


@pytest.mark.parametrize("coin", SELDOM)
@pytest.mark.parametrize("method_name", ["stages", "from_counts", "__call__"])
def test_a_coin_is_refused_even_if_it_never_shows(coin, method_name):
    tosser = type("Tosser", (learners.ERM,), {method_name: lambda *_: [SELDOM[coin]()]})
    with pytest.raises(InvalidInput, match=r"Tosser .* no exact law.*sampled_law"):
        risk_law(COIN, tosser(), 3)


class Holder:
    shared = HELD

    def __init__(self, source=None):
        self.source = source

    @property
    def coin(self):
        return self.shared.random


def _inner_coin():
    return next(HELD_BY_NUMPY.random() for _ in "once")


def _by_import():
    import coins_elsewhere

    return coins_elsewhere.rng.random()


IN_PLAIN_SIGHT = {
    "a global": lambda: HELD.random(),
    "a helper's inner code": lambda: _inner_coin(),
    "a default": lambda source=HELD_BY_NUMPY: source.random(),
    "a closure": (lambda source: lambda: source.rand())(np.random.RandomState(0)),
    "a bound method": HELD.random,
    "a partial": partial(HELD.uniform, 0, 1),
    "an attribute": lambda held=Holder({"rng": [HELD_BY_NUMPY]}): held.source["rng"][0].random(),  # noqa: B008
    "a class": lambda: Holder().coin(),
}
OUT_OF_SIGHT = {
    "reflection": lambda: globals()["HELD"].random(),
    "an import": _by_import,
    "an array": lambda sources=np.array([HELD]): sources[0].random(),  # noqa: B008
    "an iterator": iter(HELD.random, None).__next__,
}


@pytest.mark.parametrize("place", IN_PLAIN_SIGHT | OUT_OF_SIGHT)
def test_a_generator_is_found_wherever_it_is_kept(place, monkeypatch):
    monkeypatch.setitem(sys.modules, "coins_elsewhere", SimpleNamespace(rng=HELD))
    if place in IN_PLAIN_SIGHT:
        monkeypatch.delattr("gc.get_objects")
    toss = (IN_PLAIN_SIGHT | OUT_OF_SIGHT)[place]
    with pytest.raises(InvalidInput, match="draws from a random generator"):
        risk_law(COIN, lambda h, x, y: [toss() < 1e-12], 2)


def test_a_plain_learner_costs_no_look_at_the_whole_process(own_learner, monkeypatch):
    monkeypatch.delattr("gc.get_objects")
    for learner in own_learner, as_learner(split_free, p="1/4"):
        assert sum(risk_law(TWO, learner, 1).values()) == 1


def test_a_coin_on_one_sample_alone_is_refused():
    with pytest.raises(InvalidInput, match="no exact law"):
        risk_law(COIN, lambda h, x, y: [y.all() and SELDOM["a held Generator"]()], 11)


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng, random_state])
def test_a_generator_that_is_seeded_afresh_is_no_coin(make):
    assert risk_law(COIN, lambda h, x, y: [make(1).random() < 2], 3) == {0.75: 1}


@pytest.mark.parametrize(
    ("learn", "message"),
    [
        (lambda h, x, y: [0, 1], "one value for each of the 1 domain points"),
        (lambda h, x, y: [2], "only 0, 1 and ABSTAIN"),
        (lambda h, x, y: {(0,): 0.5, (1,): 0.25}, "must sum to 1"),
        (lambda h, x, y: 1 // 0, "raised ZeroDivisionError"),
        (lambda x: 0, "cannot call the learner"),
        (Learner(), "must define stages"),
    ],
)
def test_a_wrong_learner_gets_the_cause(learn, message):
    with pytest.raises(InvalidInput, match=message):
        risk_law(COIN, learn, 1)
