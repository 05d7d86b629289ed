"""Faults that show only at scale, each one edit away from a right learner.

To be quick, the faults of one learner share the cases of a run of `--like`, and are called here
directly. GATE_SEEDS=20 repeats that on so many seeds, as `make gallery` does.
"""

# ruff: noqa: E501

import inspect
import os

import numpy as np
import pytest

from verified_rates import ABSTAIN
from verified_rates.gate import run_gate
from verified_rates.gate.cases import case
from verified_rates.gate.declarations import Declared, finite_alpha_squared
from verified_rates.gate.sizes import SMALL_CASES, Scope, plan
from verified_rates.gate.specifications import ALGORITHMS, LEEWAY

SEEDS = int(os.environ.get("GATE_SEEDS", 1))
pytestmark = pytest.mark.filterwarnings("ignore:invalid value encountered in sqrt")

SOURCE = """
def tally(x, y, points):
    return np.bincount(2 * x + y, minlength=2 * points).reshape(-1, 2)

def mistakes(hypotheses, counts):
    return (hypotheses == 1) @ counts[:, 0] + (hypotheses == 0) @ counts[:, 1]

def erm(hypotheses, x, y):
    errors = mistakes(hypotheses, tally(x, y, hypotheses.shape[1]))
    return hypotheses[errors.argmin()]

def abstaining(hypotheses, x, y, *, p, c, alpha_squared):
    n, points = len(x) // 2, hypotheses.shape[1]
    first = tally(x[:n], y[:n], points)
    second = tally(x[n:], y[n:], points)
    risks = mistakes(hypotheses, first) / n
    g = risks.argmin()
    distances = (hypotheses != hypotheses[g]) @ first.sum(axis=1) / n
    slack = c * (alpha_squared + np.sqrt(alpha_squared * distances))
    near = np.flatnonzero(risks - risks[g] <= slack)
    midpoints = np.where(hypotheses[near] == hypotheses[g], hypotheses[g], ABSTAIN)
    declined = (midpoints == ABSTAIN) @ second.sum(axis=1)
    scores = (mistakes(midpoints, second) + (0.5 - min(p, 0.25)) * declined) / n
    return midpoints[scores.argmin()]

def from_delta(hypotheses, x, y, *, p, delta):
    level = np.log(4 * len(hypotheses) / delta) / (len(x) // 2)
    return abstaining(hypotheses, x, y, p=p, c=1.5, alpha_squared=level)

def voting(hypotheses, x, y, *, h, c, alpha_squared):
    cut = 2 * len(x) // 3
    rule = abstaining(hypotheses, x[:cut], y[:cut], p=h / 2, c=c, alpha_squared=alpha_squared)
    zeros, ones = tally(x[cut:], y[cut:], len(rule)).T
    return np.where(rule == ABSTAIN, ones > zeros, rule)

def memorising(hypotheses, x, y):
    output, seen = hypotheses[0], tally(x, y, hypotheses.shape[1])
    return np.where(seen.any(axis=1), seen[:, 1] > 0, output)

def split_free(hypotheses, x, y, *, p):
    counts = tally(x, y, hypotheses.shape[1])
    made = mistakes(hypotheses, counts)
    best = hypotheses[made.argmin()]
    apart = (hypotheses != best) @ counts.sum(axis=1)
    other = hypotheses[(made - min(p, 1 / 4) * apart).argmin()]
    return np.where(best == other, best, ABSTAIN)

def whole(values, batch):
    return values[: len(values) // batch * batch or None]

def thinned(values, most):
    return values[:: len(values) // most + 1]

def one_for_each(keys):
    return np.sort(np.unique(keys, axis=0, return_index=True)[1])
"""

CELLS, TABLE, NEAR = "2 * x + y", ".reshape(-1, 2)", "np.flatnonzero(risks - risks[g] <= slack)"
FIRST, SECOND, THIRD = "x[:n], y[:n]", "x[n:], y[n:]", "x[cut:], y[cut:]"
CLASS = "    n, points ="

FAULTS = {
    "erm": {
        "the class cut to 512": ("errors.argmin()", "errors[:512].argmin()"),
        "a last batch of hypotheses skipped": ("errors.argmin()", "whole(errors, 128).argmin()"),
        "an index of 8 bits": ("errors.argmin()", "errors.argmin() % 256"),
        "errors in int16": ("errors.argmin()", "errors.astype(np.int16).argmin()"),
        "errors in uint16": ("errors.argmin()", "errors.astype(np.uint16).argmin()"),
        "risks rounded to 4 places": ("errors.argmin()", "(errors / len(x)).round(4).argmin()"),
        "a tolerance of 2 in 100,000": ("errors.argmin()", "(errors <= errors.min() + 2e-5 * len(x)).argmax()"),
        "the sample cut to 65,536": (CELLS, f"({CELLS})[:65536]"),
        "a window of the last 50,000": (CELLS, f"({CELLS})[-50_000:]"),
        "a draw lost after each batch": (CELLS, f"np.delete({CELLS}, np.s_[9999::10_000])"),
        "the last of each block skipped": ("errors.argmin()", "np.where(np.arange(len(errors)) % 256 == 255, np.inf, errors).argmin()"),
        "the first of each later block skipped": ("errors.argmin()", "np.where(np.arange(len(errors)) == 500, np.inf, errors).argmin()"),
        "a shortlist from the first draws": ("    errors =", "    if len(x) > 20_000:\n        hypotheses = hypotheses[mistakes(hypotheses, tally(x[:2000], y[:2000], hypotheses.shape[1])).argsort()[:50]]\n    errors ="),
        "rare points dropped": ("counts):\n", "counts):\n    counts = counts * (counts > 1e-4 * counts.sum())\n"),
    },
    "abstaining": {
        "F̂ cut to 32": (NEAR, f"{NEAR}[:32]"),
        "F̂ cut to 512": (NEAR, f"{NEAR}[:512]"),
        "F̂ cut to its best 256": ("    midpoints =", "    near = sorted(near, key=risks.item)[:256]\n    midpoints ="),
        "F̂ thinned to 100": (NEAR, f"thinned({NEAR}, 100)"),
        "a last batch of F̂ skipped": (NEAR, f"whole({NEAR}, 64)"),
        "ĝ from the first 500": ("risks.argmin()", "risks[:500].argmin()"),
        "the first half cut to 1,000": (FIRST, "x[:n][:1000], y[:n][:1000]"),
        "the second half cut to 1,000": (SECOND, "x[n:][:1000], y[n:][:1000]"),
        "the second half cut to 80,000": (SECOND, "x[n:][:80_000], y[n:][:80_000]"),
        "a last partial batch skipped": (SECOND, "whole(x[n:], 4096), whole(y[n:], 4096)"),
        "a last partial batch of the first half": (FIRST, "whole(x[:n], 1024), whole(y[:n], 1024)"),
        "points in uint8": (CELLS, "2 * (x % 256) + y"),
        "cells in uint8": (CELLS, f"({CELLS}).astype(np.uint8)"),
        "counts in int16": (TABLE, f"{TABLE}.astype(np.int16).astype(int)"),
        "counts in uint16": (TABLE, f"{TABLE} % 2**16"),
        "counts that saturate": (TABLE, f"{TABLE}.clip(max=32767)"),
        "distances in uint16": ("first.sum(axis=1) / n", "first.sum(axis=1) % 2**16 / n"),
        "distances from 5,000 draws": ("first.sum(axis=1) / n", "np.bincount(x[:n][:5000], minlength=points) / min(n, 5000)"),
        "scores in float16": ("scores.argmin()", "scores.astype(np.float16).argmin()"),
        "scores rounded to 5 places": ("scores.argmin()", "scores.round(5).argmin()"),
        "ties by isclose": ("scores.argmin()", "np.isclose(scores, scores.min()).argmax()"),
        "a tolerance on F̂": ("<= slack", "<= slack + 1e-6"),
        "hypotheses keyed by 64 points": (CLASS, f"    hypotheses = hypotheses[one_for_each(np.packbits(hypotheses[:, :64], axis=1))]\n{CLASS}"),
        "a subsample only if both are large": (SECOND, "*(v[n :: 1 + (len(hypotheses) > 100 and n > 5000)] for v in (x, y))"),
        "p or 0.1": ("min(p, 0.25)", "min(p or 0.1, 0.25)"),
        "p of at least 0.001": ("min(p, 0.25)", "min(max(p, 0.001), 0.25)"),
        "p rounded to 3 places": ("min(p, 0.25)", "min(round(p, 3), 0.25)"),
        "a floor under α²": ("    slack =", "    alpha_squared = max(alpha_squared, 1e-4)\n    slack ="),
    },
    "from_delta": {
        "M capped in α": ("len(hypotheses) / delta", "min(len(hypotheses), 256) / delta"),
        "n capped in α": ("(len(x) // 2)", "min(len(x) // 2, 50_000)"),
        "δ of at least 1e-9": ("/ delta", "/ max(delta, 1e-9)"),
        "α² rounded to 6 places": ("alpha_squared=level", "alpha_squared=round(level, 6)"),
    },
    "voting": {
        "a vote that needs a 2% lead": ("ones > zeros", "ones > 1.02 * zeros"),
        "a vote that needs a 0.01% lead": ("ones > zeros", "ones > 1.0001 * zeros"),
        "votes in uint16": ("ones > zeros", "ones % 2**16 > zeros % 2**16"),
        "a lead in int16": ("ones > zeros", "(ones - zeros).astype(np.int16) > 0"),
        "the third part cut to 10,000": (THIRD, "x[cut:][:10_000], y[cut:][:10_000]"),
        "a vote on 64 points at most": ("ones > zeros", "(ones > zeros) & (np.cumsum(rule == ABSTAIN) <= 64)"),
    },
    "memorising": {
        "a memory of 256 points": ("seen.any(axis=1)", "seen.any(axis=1) & (seen.any(axis=1).cumsum() <= 256)"),
        "a count that wraps to 0": (TABLE, f"{TABLE} % 2**16"),
        "only 50,000 draws read": (CELLS, f"({CELLS})[:50_000]"),
    },
    "split_free": {
        "partners from the best 100": ("- min(p, 1 / 4) * apart", "- min(p, 1 / 4) * apart * (made <= np.sort(made)[:100][-1])"),
        "disagreements in int16": ("* apart", "* apart.astype(np.int16)"),
    },
}  # fmt: skip
LIKE = {name: name for name in FAULTS} | {"from_delta": "abstaining", "split_free": "split-free"}


def edited(function, old="", new=""):
    assert not old or SOURCE.count(old) == 1, old
    namespace = {"np": np, "ABSTAIN": ABSTAIN}
    exec(SOURCE.replace(old, new), namespace)
    return namespace[function]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("function", FAULTS)
def test_each_fault_is_caught_and_the_right_learner_is_not(function, seed):
    algorithm, right = ALGORITHMS[LIKE[function]], edited(function)
    named = frozenset(list(inspect.signature(right).parameters)[3:])
    declared = Declared(named, {}, finite_alpha_squared).needing(*algorithm.parameters)
    missed = {name: edited(function, *edit) for name, edit in FAULTS[function].items()}
    for index, (size, _) in list(enumerate(plan(Scope(), seed)))[SMALL_CASES:]:
        call = case(np.random.default_rng([seed, 2, index]), algorithm, declared, size, None)
        arrays, keywords = call.arrays(), call.keywords(named)
        expected = right(*arrays, **keywords)
        assert not algorithm.fault(call, expected, LEEWAY)
        for name, learn in list(missed.items()):
            try:
                output = learn(*arrays, **keywords)
            except ValueError:  # a negative count can leave F̂ empty
                continue
            if (output != expected).any() and algorithm.fault(call, output, LEEWAY):
                del missed[name]
        if not missed:
            break
    assert not missed


def test_a_large_failure_gives_its_size_and_code_that_repeats_it(tmp_path, monkeypatch):
    monkeypatch.setattr("verified_rates.gate.shrinking.SECONDS", 0)
    learn = edited("erm", *FAULTS["erm"]["the class cut to 512"])
    report = run_gate(learn, like="erm")
    (result,) = report.results
    assert "step 1" in result.summary
    assert "too long to print" in str(result)
    namespace = {"erm": learn, "print": lambda _: None}
    exec(result.snippet, namespace)
    hypotheses, x, y = (namespace[name] for name in ("hypotheses", "x", "y"))
    assert f"That was with M = {len(hypotheses):,}," in str(result)
    assert (learn(hypotheses, x, y)[x] != y).sum() > (hypotheses[:, x] != y).sum(axis=1).min()
    report.write_junit(tmp_path / "gate.xml")
    assert result.snippet in (tmp_path / "gate.xml").read_text(encoding="utf-8")
