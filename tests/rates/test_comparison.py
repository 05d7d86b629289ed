import csv
import json
import random
from fractions import Fraction

import pytest

from verified_rates import InvalidInput, Problem, learners, risk_law
from verified_rates.finite import thresholds
from verified_rates.rates import compare, compare_growth, worst_case
from verified_rates.rates.files import write_curves

PROBLEM = Problem(["1/2", "1/2"], [0.46, 0.58], [[0, 0], [1, 1]])
COIN = [[0], [1]]


def last_label(hypotheses, x, y):
    return [y[-1]] * hypotheses.shape[1]


def test_each_value_is_computed_if_that_is_quick_and_else_sampled(seed):
    found = compare(
        PROBLEM, ["erm", "abstaining", last_label], [3000, 3], seed=seed, p=0.1, delta=0.1
    )
    assert [[point.method for point in curve.points] for curve in found.curves] == [
        ["exact", "exact"],
        ["exact", "enclosed"],
        ["exact", "sampled"],
    ]
    law = risk_law(PROBLEM, "abstaining", 3, p=0.1, delta=0.1)
    assert found["abstaining"].points[0].value == law.excess.mean < 0
    exact, sampled = found["last_label"].points
    assert sampled.value < sampled.estimate < sampled.high
    assert sampled.estimate == pytest.approx(exact.value, abs=0.0025)
    rows = [line.split() for line in str(found).splitlines()]
    assert rows[2:5] == [
        ["n", "erm", "abstaining", "last_label"],
        ["draws", "n", "2n", "n"],
        ["risk", "R", "Rᵖ", "Rᵖ"],
    ]
    assert rows[6][3].startswith("~0.0")
    assert list(found.plot().axes[0].lines[1].get_ydata()) == [
        float(point.value) for point in found["abstaining"].points
    ]


def test_a_learner_that_tosses_coins_is_sampled():
    found = compare(PROBLEM, {"coin": lambda h, x, y: random.choice(h)}, [1], quantile=0.9)
    (point,) = found["coin"].points
    assert (point.method, point.estimate) == ("sampled", 0.04)


def test_on_a_class_each_value_is_the_worst_found(seed):
    """The last label is wrong with chance (1 − h)/2, which costs h: at most 1/8."""
    found = compare(COIN, [last_label, "erm", "erm"], [1, 4], trials=90, seed=seed)
    assert [curve.learner for curve in found.curves] == ["last_label", "erm", "erm #3"]
    assert all(0.12 < point.value <= 1 / 8 for point in found["last_label"].points)
    # With four draws a tie goes the wrong way, and h·P(at most two of four) peaks at 0.1397.
    assert 0.135 < found["erm"].points[1].value < 0.1398


def test_worst_case_takes_any_learner(seed):
    assert 0.12 < worst_case(last_label, COIN, 3, trials=90, seed=seed).excess <= Fraction(1, 8)
    found = worst_case("net-erm", thresholds(2), 3, margin=1, delta=0.3, trials=9, seed=seed)
    learner = learners.NetERM(found.problem.mass, delta=0.3)
    assert found.excess == risk_law(found.problem, learner, 3).excess.quantile(0.7)


def test_memorising_pays_for_each_point_that_it_has_not_seen():
    (curve,) = compare_growth("D", ["memorising"], 128, margin=1).curves
    for size, point in zip(curve.xs, curve.points, strict=True):
        assert point.value <= size * Fraction(127**128, 128**129) <= point.high


def test_a_name_stays_text(tmp_path):
    found = compare(PROBLEM, {"=1+$\\x$": "erm"}, [1, 2])
    found.plot().savefig(tmp_path / "plot.svg")
    assert ",'=1+" in write_curves(found.curves, tmp_path / "table.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["erm"], [3]), {"p": 0.1}, "none of these learners takes p="),
        ((["voting"], [3]), {}, "voting needs h="),
        (([], [3]), {}, "at least one learner"),
        ((["erm"], 3), {}, "sizes must be a list"),
        ((["erm"], [3]), {"margin": 1}, "need a class"),
    ],
)
def test_bad_arguments_are_named(arguments, options, message):
    with pytest.raises(InvalidInput, match=message):
        compare(PROBLEM, *arguments, **options)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "p.toml").write_text("mass = [1]\np_one = [0.25]\nhypotheses = [[0], [1]]")
    (tmp_path / "mine.py").write_text(
        "from verified_rates.learners import ERM\n"
        "def learn(hypotheses, x, y, k=0):\n"
        "    print('thinking')\n"
        "    return [y[k]]\n"
        "class Last(ERM):\n"
        "    def stages(self, hypotheses, parts):\n"
        "        return super().stages(hypotheses[::-1], parts)\n"
    )


def test_law_takes_a_learner_from_a_file(command, files):
    status, printed = command("law p.toml --n 3 --json --learner 'mine.py:learn(k=2)'")
    assert (status, json.loads(printed)) == (0, {"1/4": "3/4", "3/4": "1/4"})
    status, printed = command("law p.toml --n 30 --learner mine.py:learn")
    assert status == 2
    assert "sample with --runs" in printed


def test_law_samples_summarises_and_plots(command, files, tmp_path):
    assert command("law p.toml --n 1 --summary")[1].splitlines()[1].split() == [
        "mean",
        "0.375",
        "0.125",
    ]
    for options in "--plot a.png", "--plot a.png --summary", "--plot a.pdf", "--plot a.pdf":
        status, printed = command(f"law p.toml --n 30 --runs 50 {options}")
        assert (status, printed[:27]) == (0, "Sampled, not exact: 50 runs")
    assert json.loads(command("law p.toml --n 3 --runs 9 --json")[1])["sampled"]["runs"] == 9
    (tmp_path / "b.svg").write_text("<svg/>")
    assert command("law p.toml --n 1 --plot b.svg")[0] == 2


def test_compare_prints_a_table_and_writes_it(command, files, tmp_path):
    line = "compare p.toml --learner erm --learner mine.py:Last --n 1,2"
    status, printed = command(f"{line} --csv t.csv --plot t.svg")
    assert (status, printed.splitlines()[-1].split()) == (0, ["2", "0.0312", "0.218"])
    with (tmp_path / "t.csv").open(encoding="utf-8", newline="") as file:
        assert [row["value"] for row in csv.DictReader(file)][2:] == ["0.125", "0.21875"]
    assert command(f"{line} --csv p.toml")[0] == command(f"{line} --n x")[0] == 2


def test_rates_takes_a_class_and_learners(command, files, tmp_path):
    (tmp_path / "class.csv").write_text("0,0\n1,0\n")
    options = "--class class.csv --learner mine.py:Last --largest-n 64 --trials 9 --margin 1"
    status, printed = command(f"rates {options} --workers 1")
    assert status == 0
    assert "2 functions on 2 points, margin 1" in printed
    headers = [line.split() for line in printed.splitlines() if "Last" in line]
    assert headers == [[variable, "Last"] for variable in "ndD"]
    assert len(list((tmp_path / "rates").iterdir())) == 6
