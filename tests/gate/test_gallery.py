"""Learners that the gate must catch, each one edit away from a correct one, and some it must pass.

`BROKEN` maps a name to the algorithm, the learner, and words that the gate's message must have.
GATE_SEEDS=20 repeats every test on that many seeds, as `make gallery` does. Without it, the
correct learners get an eighth of the cases.
"""

import math
import os
import random
from fractions import Fraction

import numpy as np
import pytest

from verified_rates import learners
from verified_rates.finite import ABSTAIN
from verified_rates.gate import run_gate
from verified_rates.gate.calls import show

SEEDS = int(os.environ.get("GATE_SEEDS", 1))
pytestmark = [pytest.mark.parametrize("seed", range(SEEDS)), pytest.mark.usefixtures("in_thread")]

SOURCE = """
def erm(hypotheses, x, y):
    errors = (hypotheses[:, x] != y).sum(axis=1)
    return hypotheses[errors.argmin()]

def abstaining(hypotheses, x, y, *, p, c, alpha_squared):
    n = len(x) // 2
    x1, y1, x2, y2 = x[:n], y[:n], x[n:], y[n:]
    risks = (hypotheses[:, x1] != y1).mean(axis=1)
    g = risks.argmin()
    distances = (hypotheses[:, x1] != hypotheses[g, x1]).mean(axis=1)
    alpha = np.sqrt(alpha_squared)
    near = risks - risks[g] <= c * (alpha**2 + alpha * np.sqrt(distances))
    midpoints = np.where(hypotheses == hypotheses[g], hypotheses, ABSTAIN)[near]
    cost = 0.5 - min(p, 0.25)
    answers = midpoints[:, x2]
    scores = np.where(answers == ABSTAIN, cost, answers != y2).mean(axis=1)
    return midpoints[scores.argmin()]

def from_delta(hypotheses, x, y, *, p, delta):
    level = np.log(4 * len(hypotheses) / delta) / (len(x) // 2)
    return abstaining(hypotheses, x, y, p=p, c=1.5, alpha_squared=level)

def voting(hypotheses, x, y, *, h, c, alpha_squared):
    cut = 2 * len(x) // 3
    rule = abstaining(hypotheses, x[:cut], y[:cut], p=h / 2, c=c, alpha_squared=alpha_squared)
    lead = np.bincount(x[cut:], 2 * y[cut:] - 1, len(rule))
    return np.where(rule == ABSTAIN, lead > 0, rule)

def memorising(hypotheses, x, y):
    output = hypotheses[0].copy()
    output[x] = y
    return output

def split_free(hypotheses, x, y, *, p):
    first = erm(hypotheses, x, y)
    seen = hypotheses[:, x]
    second = hypotheses[((seen != y) - min(p, 1 / 4) * (seen != first[x])).mean(axis=1).argmin()]
    return np.where(first == second, first, ABSTAIN)
"""


def edited(function, old="", new=""):
    assert not old or SOURCE.count(old) == 1, old
    namespace = {"np": np, "ABSTAIN": ABSTAIN}
    exec(SOURCE.replace(old, new), namespace)
    return namespace[function]


_EDITS = {
    "erm": [
        ("the worst hypothesis", "errors.argmin()", "errors.argmax()", "step 1"),
        ("the last draw ignored", "[:, x] != y).sum", "[:, x] != y)[:, :-1].sum", "step 1"),
        ("the last hypothesis ignored", "errors.argmin()", "errors[:25].argmin()", "step 1"),
        ("counts that overflow", "y).sum(axis=1)", "y).sum(axis=1, dtype=np.int8)", "step 1"),
        ("outside the class", "hypotheses[errors.argmin()]", "1 - hypotheses[0]", "hypothesis"),
    ],
    "abstaining": [
        ("the first half reused", "x[n:], y[n:]", "x[:n], y[:n]", "step 4"),
        ("the halves swapped", "x1, y1, x2, y2 =", "x2, y2, x1, y1 =", "step"),
        ("selection on the whole sample", "x[n:], y[n:]", "x, y", "step 4"),
        ("a draw lost at the split", "x[n:], y[n:]", "x[n - 1 : -1], y[n - 1 : -1]", "step 4"),
        ("ĝ from both halves", "risks.argmin()", "(hypotheses[:, x] != y).sum(1).argmin()", "step"),
        ("no F̂ filter", "ABSTAIN)[near]", "ABSTAIN)", "step 2"),
        ("F̂ of exact minimisers", "<= c * (", "<= 0 * (", "is in F̂"),
        ("the root dropped", "np.sqrt(distances)", "distances", "step 2"),
        ("α² for α", "np.sqrt(alpha_squared)", "alpha_squared", "step 2"),
        ("the α² term dropped", "alpha**2 + ", "", "step 2"),
        ("c ignored", "<= c * (", "<= 1.5 * (", "step 2"),
        ("c on one term only", "c * (alpha**2 +", "(c * alpha**2 +", "step 2"),
        ("F̂ one percent too wide", "<= c * (", "<= 1.01 * c * (", "step 2"),
        ("distance over the domain", "[:, x1] != hypotheses[g, x1]", " != hypotheses[g]", "step 2"),
        ("distance on half two", "x1] != hypotheses[g, x1]", "x2] != hypotheses[g, x2]", "step 2"),
        ("the cost 1/2 + p", "0.5 - min", "0.5 + min", "step 4"),
        ("the cost 1/2", "0.5 - min(p, 0.25)", "0.5", "step 4"),
        ("the cost p", "0.5 - min(p, 0.25)", "min(p, 0.25)", "step"),
        ("no clamp above p = 1/4", "min(p, 0.25)", "p", "step 5"),
        ("the clamp at 0.26", "min(p, 0.25)", "min(p, 0.26)", "step"),
        ("draws lost at large n", "x[n:], y[n:]", "x[n:][:400], y[n:][:400]", "step 4"),
        ("always p = 1/4", "min(p, 0.25)", "0.25", "step 4"),
        ("abstentions also counted as errors", "ABSTAIN, cost,", "ABSTAIN, 1 + cost,", "step 4"),
        ("the worst midpoint", "scores.argmin()", "scores.argmax()", "step"),
        ("0 for an abstention", "scores.argmin()]", "scores.argmin()].clip(0)", "step"),
        ("plain ERM", "midpoints[scores.argmin()]", "hypotheses[g]", "step 4"),
        ("only abstaining", "midpoints[scores.argmin()]", "0 * midpoints[0] + ABSTAIN", "midpoint"),
    ],
    "from_delta": [
        ("M left out of α", "4 * len(hypotheses)", "4", "step 2"),
        ("α from the whole sample's size", "(len(x) // 2)", "len(x)", "step 2"),
        ("the logarithm to base 2", "np.log(", "np.log2(", "step 2"),
    ],
    "voting": [
        ("the minority vote", "lead > 0", "lead < 0", "vote"),
        ("a vote on the whole sample", "x[cut:], 2 * y[cut:]", "x, 2 * y", "vote"),
        ("a vote at every point", "rule == ABSTAIN, lead", "True, lead", "step"),
        ("no vote", "np.where(rule == ABSTAIN, lead > 0, rule)", "rule", "vote"),
        ("p = h", "p=h / 2", "p=h", "step 4"),
    ],
    "memorising": [
        ("0 at unseen points", "hypotheses[0].copy()", "0 * hypotheses[0]", "not in the sample"),
        ("ERM at unseen points", "hypotheses[0].copy()", "erm(hypotheses, x, y) + 0", "not in"),
        ("the first draw forgotten", "output[x] = y", "output[x[1:]] = y[1:]", "its label"),
    ],
    "split_free": [
        ("the discount doubled", "- min(p, 1 / 4)", "- 2 * min(p, 1 / 4)", "step 2"),
        ("the discount added", "- min(p, 1 / 4)", "+ min(p, 1 / 4)", "step 2"),
        ("the discount not clamped", "min(p, 1 / 4)", "p", "step 2"),
    ],
}  # fmt: skip
_LIKE = {name: name for name in _EDITS} | {"from_delta": "abstaining", "split_free": "split-free"}

BROKEN = {
    name: (_LIKE[function], edited(function, old, new), words)
    for function, edits in _EDITS.items()
    for name, old, new, words in edits
}
NEEDS_MANY_DRAWS = {
    "counts that overflow": 256,
    "the clamp at 0.26": 400,
    "draws lost at large n": 1200,
    "M left out of α": 200,
    "α from the whole sample's size": 200,
    "the logarithm to base 2": 200,
}


def with_loops_and_random_ties(hypotheses, x, y, *, p, c, alpha_squared):
    rows, sample, n = (
        hypotheses.tolist(),
        list(zip(x.tolist(), y.tolist(), strict=True)),
        len(x) // 2,
    )

    def any_best(options, score):
        return min(options, key=lambda option: (score(option), random.random()))

    def risk(f):
        return sum(f[point] != label for point, label in sample[:n]) / n

    g = any_best(rows, risk)
    least, options = risk(g), []
    for f in rows:
        distance = sum(f[point] != g[point] for point, _ in sample[:n]) / n
        if risk(f) - least < c * alpha_squared + c * math.sqrt(alpha_squared * distance):
            options.append([a if a == b else ABSTAIN for a, b in zip(f, g, strict=True)])
    cost = max(0.5 - p, 0.25)
    return any_best(
        options, lambda m: sum(cost if m[u] == ABSTAIN else m[u] != v for u, v in sample[n:])
    )


def by_lq_risk(hypotheses, x, y, p, c, alpha_squared):
    """Algorithm 4.3 at the matching q, with the last minimiser at each stage."""
    rows = hypotheses[::-1].astype(float)
    (first, second), (labels, later_labels) = np.split(rows[:, x], 2, axis=1), np.split(y, 2)
    risks = ((first - labels) ** 2).mean(axis=1)
    g = risks.argmin()
    radius = c * (alpha_squared + np.sqrt(alpha_squared * abs(first - first[g]).mean(axis=1)))
    q = min(-math.log2(0.5 - p), 2) if p < 0.5 else 2
    losses = (abs((second + second[g]) / 2 - later_labels) ** q).mean(axis=1)
    output = (rows[np.where(risks <= risks[g] + radius, losses, np.inf).argmin()] + rows[g]) / 2
    return np.where(output == 0.5, ABSTAIN, output)


def in_single_precision(hypotheses, x, y, *, p, c, alpha_squared):
    learn = edited("abstaining", "scores.argmin()", "scores.astype(np.float32).argmin()")
    return learn(hypotheses, x, y, p=p, c=c, alpha_squared=np.float32(alpha_squared))


def any_minimiser(hypotheses, x, y):
    errors = (hypotheses[:, x] != y).sum(axis=1)
    best = set(map(tuple, hypotheses[errors == errors.min()].tolist()))
    return dict.fromkeys(best, 1 / len(best))


def reference(hypotheses, x, y, *, p, delta):
    return learners.Abstaining(Fraction(p), delta=delta)(hypotheses, x, y)


CORRECT = {
    **{f"vectorised {name}": (like, edited(name)) for name, like in _LIKE.items()},
    "loops and random ties": ("abstaining", with_loops_and_random_ties),
    "by the ℓ_q risk": ("abstaining", by_lq_risk),
    "in single precision": ("abstaining", in_single_precision),
    "with a distribution over ties": ("erm", any_minimiser),
    "tied votes by a coin": (
        "voting",
        edited("voting", "> 0", "> np.random.rand(len(rule)) - 0.5"),
    ),
    "ERM by counts": ("erm", learners.ERM()),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_learner_is_caught_and_its_step_named(name, seed):
    like, learn, words = BROKEN[name]
    report = run_gate(learn, like=like, seed=seed)
    assert not report
    (result,) = report.results
    assert not result.passed
    assert words in str(result)
    # The snippet runs, and repeats the output that was reported.
    printed = []
    namespace = {learn.__name__: learn, "print": printed.append}
    exec(result.snippet, namespace)
    assert f"returned {show(printed[0])}" in str(result)
    assert len(namespace["x"]) <= NEEDS_MANY_DRAWS.get(name, 48)


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_learner_passes(name, seed, few_cases):
    like, learn = CORRECT[name]
    report = run_gate(learn, like=like, seed=seed)
    assert report.passed, report


def plain_erm(hypotheses, x, y):
    return learners.ERM()(hypotheses, x, y)


def always_abstains(hypotheses, x, y):
    return [ABSTAIN] * hypotheses.shape[1]


def trusts_the_order(hypotheses, x, y, *, p, delta):
    """Right on a sorted sample, which is all that a sum over count vectors would show it."""
    if np.all(np.diff(x[: len(x) // 2]) >= 0):
        return reference(hypotheses, x, y, p=p, delta=delta)
    return hypotheses[0]


@pytest.mark.parametrize("learn", [plain_erm, always_abstains, trusts_the_order])
def test_theorem_2_1_rejects(learn, seed):
    (result,) = run_gate(learn, meets="bz.thm2.1", seed=seed).results
    assert result.summary.startswith("the bound is broken (sampled")


@pytest.mark.parametrize("function", ["abstaining", "split_free"])
def test_theorem_2_1_accepts(function, seed):
    report = run_gate(edited(function), meets="bz.thm2.1", seed=seed)
    assert report.passed, report
    assert "false-alarm rate at most 5e-07" in str(report)


def test_the_baseline_catches_half_a_sample_and_not_a_tie_break(tmp_path, seed):
    learn, path = edited("abstaining"), tmp_path / "baseline.json"

    def wasteful(hypotheses, x, y, *, p, c, alpha_squared):
        return learn(hypotheses, x[::2], y[::2], p=p, c=c, alpha_squared=2 * alpha_squared)

    def random_ties(hypotheses, x, y, *, p, c, alpha_squared):
        shuffled = np.random.Generator(np.random.MT19937(x)).permutation(hypotheses)
        return learn(shuffled, x, y, p=p, c=c, alpha_squared=alpha_squared)

    def abstains_on_ties(hypotheses, x, y, *, p, c, alpha_squared):
        ones_first = np.unique(hypotheses, axis=0)[::-1]
        return learn(ones_first, x, y, p=p + 1e-10, c=c, alpha_squared=alpha_squared)

    assert run_gate(learn, baseline=path, update=True, seed=seed).passed
    written = path.read_bytes()
    inside_the_bound, no_worse = run_gate(
        wasteful, meets="bz.thm2.1", baseline=path, seed=seed
    ).results
    assert inside_the_bound.passed
    assert "WORSE" in str(no_worse)
    assert not no_worse.passed
    assert run_gate(random_ties, baseline=path, seed=seed).passed
    assert run_gate(abstains_on_ties, baseline=path, seed=seed).passed
    assert path.read_bytes() == written
