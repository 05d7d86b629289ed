import csv
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product
from math import prod
from threading import Event

import pytest

from verified_rates.finite import Problem
from verified_rates.rates import compute_rates, sweep
from verified_rates.rates.experiments import two_point_test
from verified_rates.rates.files import check_files, write_csv
from verified_rates.rates.plots import write_plots


@pytest.fixture(scope="module")
def rates(seed):
    return compute_rates([64, 2048], trials=75, seed=seed)


def test_each_cell_of_table_1_has_the_slope_of_its_rate(rates):
    assert len(rates.table) == 7
    for curve in rates.table:
        assert curve.slope == pytest.approx(-0.5 if "√" in curve.rate else -1, abs=0.08), curve


def test_erm_crosses_the_bound_and_algorithm_2_3_does_not(rates):
    headline = rates.headline
    assert headline.erm.slope == pytest.approx(-0.5, abs=0.1)
    assert headline.first_above_bound(headline.erm) == 2048
    assert headline.first_above_bound(headline.abstaining) is None
    assert all(point.value > 0 for point in headline.abstaining.points)


def test_the_excess_grows_with_d_and_D_as_its_rate_does(rates):
    assert [curve.variable for curve in rates.dependence] == [*"ddddDD"]
    for curve in rates.dependence:
        rate = 0.5 if "√" in curve.rate else 1
        # For Algorithm 3.3 the rate is only known to be an upper bound.
        assert rate - (0.4 if "3.3" in curve.learner else 0.1) < curve.slope < rate + 0.1, curve


def test_no_problem_needs_more_than_a_proved_constant(rates):
    assert "bz.thm2.1" in [constant.claim_id for constant in rates.constants]
    assert all(0 < constant.found <= constant.proved for constant in rates.constants)


def test_a_search_of_one_trial_still_meets_each_theorems_hypotheses(monkeypatch):
    monkeypatch.setattr("verified_rates.rates.compute.GROWTH", ())
    assert len(compute_rates([4, 8], trials=1).constants) == 6


@pytest.mark.parametrize("n", [4, 5])
def test_no_guess_beats_the_two_point_test(n):
    bias, error = two_point_test(n)
    best = sum(
        min(prod((1 + sign * bias * y) / 2 for y in labels) for sign in (1, -1)) / 2
        for labels in product((1, -1), repeat=n)
    )
    assert best - Fraction(1, 10**12) < error <= best


def test_a_sweep_keeps_its_order_on_an_executor():
    with ThreadPoolExecutor(2) as executor:
        assert sweep(pow, [(2, k) for k in range(6)], executor=executor) == [1, 2, 4, 8, 16, 32]


def test_an_error_cancels_the_rest_of_a_sweep():
    started, released = [], Event()

    def job(index):
        started.append(index)
        return released.wait(30) / index if index else 1 / index

    with ThreadPoolExecutor(1) as executor:
        with pytest.raises(ZeroDivisionError):
            sweep(job, [(index,) for index in range(9)], executor=executor)
        released.set()
    assert len(started) <= 2


COMMAND = [sys.executable, "-m", "verified_rates.cli", "rates"]


def test_the_command_writes_plots_and_csv(tmp_path):
    options = ["--largest-n", "64", "--trials", "6", "--workers", "1", "--out", tmp_path / "a b"]
    printed = subprocess.run(
        [*COMMAND, *options], capture_output=True, text=True, check=True
    ).stdout
    assert "Massart's setting" in printed
    assert "<svg" in (tmp_path / "a b" / "headline.svg").read_text(encoding="utf-8")
    with (tmp_path / "a b" / "table1.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["n"] for row in rows] == ["32", "64"] * 7
    assert eval(rows[0]["problem"], {"Problem": Problem}).best_risk == 0


@pytest.mark.parametrize("name", ["table1.csv", "constants.csv", "headline.svg", "diameter.csv"])
def test_the_command_keeps_a_file_that_it_did_not_write(command, tmp_path, name):
    (tmp_path / name).write_text("setting,learner\r\n<svg>mine</svg>")
    status, printed = command("rates --out .")
    assert (status, [path.name for path in tmp_path.iterdir()]) == (2, [name])
    assert f"{name} is not a" in printed
    assert "mine" in (tmp_path / name).read_text()


def test_it_replaces_its_own_files_and_those_of_the_first_release(rates, tmp_path):
    (tmp_path / "table1.csv").write_bytes(b"setting,learner,rate,n,value,problem\r\nx")
    (tmp_path / "table1.svg").write_text("<svg><!-- worst mean excess risk found --></svg>")
    written = write_csv(rates, tmp_path) + write_plots(rates, tmp_path)
    check_files(tmp_path, {path.stem for path in written})
    assert "Realizable" in (tmp_path / "table1.svg").read_text(encoding="utf-8")


def test_an_interrupt_stops_the_command_without_a_traceback(tmp_path):
    with subprocess.Popen(
        [*COMMAND, "--out", tmp_path / "out"],
        stderr=subprocess.PIPE,
        text=True,
        # A suite that is started in the background inherits SIGINT as ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while not (tmp_path / "out").exists() and run.poll() is None:
            time.sleep(0.05)
        time.sleep(0.5)
        run.send_signal(signal.SIGINT)
        # The pipe closes only when every worker has gone too.
        _, errors = run.communicate(timeout=120)
    assert run.returncode == 130
    assert "Traceback" not in errors
    assert not list((tmp_path / "out").iterdir())
