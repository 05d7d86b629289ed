"""The guarantees read from claims, the tests made of them, and the baseline's file."""

import json
import random
from collections import Counter
from fractions import Fraction as F
from itertools import combinations, product
from math import log, prod
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binom, fisher_exact

from verified_rates import ABSTAIN, Claim, E, InvalidInput, Pr, Problem, exists, learners, sqrt
from verified_rates.catalogue import lookup
from verified_rates.checking.guarantees import read_guarantee
from verified_rates.gate import run_gate
from verified_rates.gate.baseline import SCENARIOS, read_baseline
from verified_rates.gate.significance import count_has_risen, mean_exceeds, rejection_count
from verified_rates.theory import setting as s
from verified_rates.theory.specifications import is_erm, memorised

pytestmark = pytest.mark.usefixtures("in_thread")
BEST = s.risk(s.mu, s.F(s.best))
EXCESS = s.risk(s.mu, s.F(s.g)) - BEST


def erm_claim(bound, *given):
    event = exists(s.g, is_erm(s.F, s.S, s.g) & (EXCESS > bound))
    return Claim("my.erm", given=given, then=Pr({s.S: s.mu}, event) <= s.delta)


SLOW_RATE = erm_claim(sqrt(2 * s.alpha_squared))
MEMORISING = Claim(
    "my.memorising",
    given=[s.has_margin(s.mu, 1)],
    then=E({s.S: s.mu}, s.risk(s.mu, memorised(s.S, s.F(s.f))))
    <= BEST + s.diameter(s.F) / (s.n + 1),
)


def test_the_guarantee_of_theorem_2_1():
    guarantee = read_guarantee(theorem := lookup("bz.thm2.1"))
    problem = Problem([1], [0.52], [[0], [1]])
    promise = guarantee.at(problem, 1000, p=F(1, 4), delta=F(1, 10))
    assert (guarantee.parts, promise.applies, promise.level) == (2, True, F(1, 10))
    assert float(promise.bound) == pytest.approx(theorem.constants["C"] * log(80) / 250)
    assert [promise.loss(np.array([value])) for value in (0, 1, ABSTAIN)] == [1, 0, 0]


def test_the_bound_is_read_from_the_users_claim():
    assert run_gate(learners.ERM(), meets=SLOW_RATE).passed
    assert not run_gate(learners.ERM(), meets=erm_claim(s.alpha_squared)).passed
    (result,) = run_gate(lambda h, x, y: [ABSTAIN] * h.shape[1], meets=SLOW_RATE).results
    assert (result.passed, result.summary) == (False, "the learner abstains")


def test_small_problems_are_enumerated_unless_the_learner_is_random():
    def coin_where_unseen(hypotheses, x, y):
        output = np.random.randint(2, size=hypotheses.shape[1])
        output[x] = y
        return output

    report = run_gate(learners.Memorising(), meets=MEMORISING, max_n=500)
    assert report.passed
    # The rare point has mass 1/4, and is missed by three draws with probability 27/64.
    assert f"has mean {27 / 256:.4g}, where 0.25 is allowed (exact, over all 8 " in str(report)
    assert "exact" not in str(run_gate(coin_where_unseen, meets=MEMORISING, max_n=5))
    (result,) = run_gate(lambda h, x, y: 1 - h[1], meets=MEMORISING).results
    assert result.summary == "the bound is broken (exact)"


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        (Claim("my.a", then=s.p**2 >= 0), "does not bound one Pr or E"),
        (Claim("my.b", then=SLOW_RATE.then.args[0] >= s.delta), "from above"),
        (erm_claim(s.epsilon), "no value to give its variable epsilon"),
        (erm_claim(EXCESS / 2), "of one output"),
        (erm_claim(2), "no output could be shown"),
        (
            Claim("my.c", given=[s.n > 1000], then=SLOW_RATE.then.args[0] <= F(99, 100)),
            "no output could be shown",
        ),
        (erm_claim(0, s.n == 7), "its hypotheses fail"),
    ],
)
def test_a_claim_that_cannot_be_tested_is_refused(claim, message):
    with pytest.raises(InvalidInput, match=message):
        run_gate(learners.ERM(), meets=claim)


@pytest.mark.parametrize(("runs", "chance"), [(400, F(1, 10)), (100, F(1, 100)), (5, F(1, 2))])
def test_the_binomial_threshold_is_the_least_safe_one(runs, chance):
    k = rejection_count(runs, chance, F(1, 10**6))
    assert binom.sf(k - 1, runs, float(chance)) <= 1e-6 < binom.sf(k - 2, runs, float(chance))


def test_the_two_sample_test_is_fishers_and_holds_at_all_levels_at_once():
    for before, now in (0, 5), (3, 17), (15, 20):
        chance = F(fisher_exact([[now, 20 - now], [before, 20 - before]], "greater").pvalue)
        assert count_has_risen(before, now, 20, 20 * chance * F(1001, 1000))
        assert not count_has_risen(before, now, 20, 20 * chance * F(999, 1000))

    def alarm(new):
        counts = [(top, sum(rank < top for rank in new)) for top in range(13)]
        return any(count_has_risen(top - now, now, 6, F(1, 5)) for top, now in counts)

    orders = list(combinations(range(12), 6))
    assert 0 < F(sum(map(alarm, orders)), len(orders)) <= F(1, 5)


@pytest.mark.parametrize("chances", [(F(3, 4), 0, F(1, 4)), (F(1, 2), F(3, 8), F(1, 8))])
def test_the_test_of_a_mean_against_every_sequence_of_runs(chances):
    law = dict(zip((F(0), F(1, 3), F(1)), chances, strict=True))  # each has mean 1/4
    alarms = [
        runs for runs in product(law, repeat=6) if mean_exceeds(Counter(runs), F(1, 4), F(1, 10))
    ]
    assert 0 < sum(prod(map(law.get, runs)) for runs in alarms) <= F(1, 10)


def test_any_loss_breaks_a_mean_of_zero():
    assert mean_exceeds(Counter({F(0): 99, F(1, 9): 1}), F(0), F(1, 10))
    assert not mean_exceeds(Counter({F(0): 100}), F(0), F(1, 10))


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = tmp_path_factory.mktemp("baseline") / "baseline.json"
    assert run_gate(learners.ERM(), baseline=path, update=True).passed
    assert list(path.parent.iterdir()) == [path]
    return path.read_text()


def test_the_baseline_is_small_and_survives_windows(recorded, tmp_path):
    assert json.loads(recorded)["format"] == 1
    assert len(recorded) < 2000
    (path := tmp_path / "baseline.json").write_text(recorded, "utf-8-sig", newline="\r\n")
    assert run_gate(learners.ERM(), baseline=path).passed


def test_a_baseline_of_the_first_release_opens_whole():
    path = Path(__file__).parent / "data" / "baseline-0.1.0.json"
    stored = json.loads(path.read_text())["problems"].values()
    for record, entry in zip(read_baseline(path, list(SCENARIOS), 2), stored, strict=True):
        assert float(record.mean) == entry["mean excess risk"]
        assert record.above == {F(level): runs for level, runs in entry["runs above"].items()}
    assert run_gate("abstaining", baseline=path)
    assert not run_gate(lambda h, x, y: learners.ERM()(h, x[::4], y[::4]), baseline=path)


def test_the_baseline_catches_a_rare_disaster(recorded, tmp_path):
    def learn(hypotheses, x, y):
        return learners.ERM()(hypotheses, x, y) ^ (random.random() < 0.08)

    (path := tmp_path / "baseline.json").write_text(recorded)
    assert "WORSE" in str(run_gate(learn, baseline=path))


@pytest.mark.parametrize(
    "text",
    ["def learn(): ...", "[1]", '{"format": 1}', '{"format": 2, "parts": 1, "problems": {}}'],
)
def test_an_update_overwrites_only_a_baseline(text, tmp_path):
    (path := tmp_path / "precious").write_text(text)
    with pytest.raises(InvalidInput, match="so it is kept"):
        run_gate(lambda *_: pytest.fail("it ran"), like="erm", baseline=path, update=True)
    assert path.read_text() == text


def test_an_update_replaces_an_earlier_baseline(recorded, tmp_path):
    (path := tmp_path / "baseline.json").write_text(recorded.replace('"runs": 1000', '"runs": 5'))
    assert run_gate(learners.ERM(), baseline=path, update=True).passed
    assert path.read_text() == recorded


def test_a_failing_learner_does_not_update_the_baseline(recorded, tmp_path):
    (path := tmp_path / "baseline.json").write_text(recorded)
    report = run_gate(lambda h, x, y: h[0], like="erm", baseline=path, update=True)
    assert report.results[1].summary.startswith("not updated")
    assert path.read_text() == recorded


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "has format 2.*upgrade"),
        ('"runs above": {', '"runs above": [], "x": {', "not laid out"),
        ('"parts": 2', '"parts": 1', "on 1 parts"),
        ("a gentle slope", "another", "lacks 'a gentle slope'"),
        ('"problems"', "<<<<<<< HEAD", "line 5"),
        ('"runs above": {', '"runs above": {}, "x": {', "needs a level"),
    ],
)
def test_a_damaged_baseline_is_refused(recorded, tmp_path, old, new, message):
    (path := tmp_path / "baseline.json").write_text(recorded.replace(old, new))
    with pytest.raises(InvalidInput, match=message):
        run_gate(learners.ERM(), baseline=path)


def test_a_memorising_baseline_has_deterministic_labels(tmp_path):
    options = {"meets": MEMORISING, "baseline": tmp_path / "baseline.json"}
    learn = learners.Memorising()
    assert run_gate(learn, update=True, **options).passed
    _, result = run_gate(lambda h, x, y: learn(h, x[::2], y[::2]), **options).results
    assert not result.passed
    assert [line.split(" (")[0] for line in result.details] == ["rare noise-free points"]


def voting(hypotheses, x, y, *, h, delta):
    return learners.Voting(h, delta=delta)(hypotheses, x, y)


@pytest.mark.parametrize(
    ("claim", "keeps", "breaks"),
    [
        ("bz.thm3.2", voting, learners.ERM()),
        ("bz.eq33", learners.ERM(), lambda hypotheses, x, y: hypotheses[0]),
        ("bz.thm3.2.vc", voting, lambda hypotheses, x, y: hypotheses[0]),
        ("bz.thm2.1.vc", learners.SplitFree("1/4"), lambda h, x, y: [ABSTAIN] * h.shape[1]),
        ("bz.prop3.10", learners.Memorising(), learners.ERM()),
        ("extra.hamming_radius", learners.Memorising(), lambda hypotheses, x, y: hypotheses[0]),
    ],
)
def test_other_shipped_theorems_tell_learners_apart(claim, keeps, breaks):
    assert run_gate(keeps, meets=claim, max_n=10_000 if claim.endswith(".vc") else 500).passed
    assert not run_gate(breaks, meets=claim).passed
