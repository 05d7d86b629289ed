import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from runpy import run_path

import pytest
from typer.testing import CliRunner

from verified_rates import Claim, E, InvalidInput, best_constant, constant, log, lookup, reals
from verified_rates.catalogue import manifests
from verified_rates.checking import NotRefuted, confirm_witness
from verified_rates.checking.constants.notches import DECADE, Notches, farthest
from verified_rates.checking.constants.records import best_refuted, stored
from verified_rates.checking.edits import with_constant
from verified_rates.cli import app
from verified_rates.theory import setting as s

known = run_path(str(Path(__file__).with_name("known_constants.py")))
SEEDS = range(int(os.environ.get("SEARCH_SEEDS", "0")))
(x,) = reals("x")
C = constant("C", 1)


@pytest.mark.parametrize(
    ("claim", "side", "best"), known["KNOWN"], ids=lambda v: getattr(v, "id", "")
)
def test_known_constants_are_found_within_two_percent(claim, side, best):
    if claim.id == "hoeffding" and not SEEDS:
        pytest.skip("slow: set SEARCH_SEEDS")
    for options in [{"seed": seed} for seed in SEEDS] or [{"effort": 0.1, "at": []}]:
        result = best_constant(claim, "C", **options)
        assert result.side == side
        assert 0 < (best - result.found) / best * (1 if side == "above" else -1) < 0.02
        assert confirm_witness(with_constant(claim, "C", result.found), result.witness)


def test_a_wrong_rate_shows_as_a_constant_that_grows():
    error = E({known["S"]: known["mu"]}, abs(known["deviation"]))
    draft = Claim("draft", given=known["bounded"], then=error <= C / known["n"])
    result = best_constant(draft, at=[4, 16, 64], sizes={"Z": 2, "I": (1, 64)}, effort=0.15)
    assert 0.4 < result.growth < 0.6
    assert result.refutes_the_claim
    assert "the rate is wrong" in str(result)
    uneven = replace(result, by_size={1: 100, **result.by_size})
    assert "the rate is wrong" not in str(uneven)


@pytest.mark.parametrize(
    ("given", "then", "side", "best"),
    [
        ([x > 0], x * log(x) >= C, "below", -0.36788),
        ([x > 0], log(x) <= x / C, "below", 2.71828),
        ([x >= C], x**2 >= 3 * x, "above", 3),
    ],
)
def test_a_constant_may_stand_anywhere(given, then, side, best):
    result = best_constant(Claim("draft", given=given, then=then), effort=0.05)
    assert (result.side, float(result.found)) == (side, pytest.approx(best, rel=0.02))


def test_a_constant_is_pushed_past_zero():
    """Below zero a class of one function refutes the claim, and leads nowhere."""
    trivial = {"mu": [1, 0], "F": [[0]], "best": 0, "d": 1, "delta": "1/2", s.I: 1}
    result = best_constant("bz.eq2.vc", at=[], effort=0.15, examples=[trivial])
    assert result.found > 0
    assert Fraction(f"{float(result.found):.4g}") == result.found


@pytest.mark.parametrize("stated", ["17/12", "-3", "0", "1/1000"])
def test_notches_are_the_short_numbers_in_order(stated):
    notches = Notches(Fraction(stated))
    around = [-DECADE - 1, -DECADE, -1, 0, 1, 2, DECADE, DECADE + 1, DECADE + 2]
    assert all(notches.value(a) < notches.value(b) for a, b in pairwise(around))
    assert float(notches.value(notches.unit)) == pytest.approx(Fraction(stated) or 1, rel=1e-3)
    assert farthest(-5 * DECADE, 1, lambda notch: notch <= 12_345) == 12_345


@pytest.mark.parametrize("seed", SEEDS)
def test_theorem_2_1_is_refuted_at_four_fifteenths_unaided(seed):
    assert best_constant("bz.thm2.1", "C", seed=seed).found >= Fraction(4, 15)


def test_an_executor_gives_the_same_answer():
    draft = Claim("draft", given=[x > 0], then=log(x) <= C * x)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert best_constant(draft, effort=0.02, executor=pool) == best_constant(draft, effort=0.02)


def test_what_has_no_answer_says_why():
    with pytest.raises(InvalidInput, match="no named constant"):
        best_constant(Claim("plain", then=x <= x))
    with pytest.raises(InvalidInput, match="no constant K; it has C"):
        best_constant(Claim("draft", then=x <= C), "K")
    with pytest.raises(NotRefuted, match="no value of C"):
        best_constant(Claim("true", then=(C * x) ** 2 >= 0), effort=0.01)


def test_sharpen_prints_the_value_and_fails_if_the_stated_one_is_refuted(tmp_path):
    (tmp_path / "test_sharpened.py").write_text(
        "from verified_rates import *\n(x,) = reals('x')\n"
        "draft = Claim('my.draft', then=x - x**2 <= constant('C', '1/5'))\ntest_it = check(draft)\n"
    )
    result = CliRunner().invoke(
        app, ["sharpen", "my.draft", "--with", str(tmp_path), "--effort", "0.02"]
    )
    assert (result.exit_code, result.output[:8]) == (1, "C = 0.24")


@pytest.mark.parametrize("claim_id", sorted({key for m in manifests() for key in stored(m.claims)}))
def test_each_stored_value_is_refuted_by_its_witness(claim_id):
    claim = lookup(claim_id)
    records = best_refuted(claim)
    assert records, f"the statement has changed: run benchmarks/best_constants.py 1 {claim_id}"
    for name, record in records.items():
        assert confirm_witness(with_constant(claim, name, record.found), record.witness)
        assert (record.found < claim.constants[name]) == (record.side == "above")


def test_theorem_2_1_has_a_stored_value():
    assert best_refuted(lookup("bz.thm2.1"))["C"].found >= Fraction(4, 15)
