import pickle
from decimal import Decimal
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.finite import ABSTAIN, Problem, count_parts, load_problem, rational

GOOD = {"mass": ["1/2", "1/2"], "p_one": [0.46, 0.58], "hypotheses": [[0, 0], [1, 1]]}
PROBLEM = Problem(**GOOD)
TOML = 'mass = ["1/2", 0.5]  # café\np_one = [0.46, 0.58]\nhypotheses = [\n [0, 0],\n [1, 1],\n]\n'


@pytest.mark.parametrize(
    "value",
    [0.46, "0.46", "23/50", " 23 / 50 ", "46e-2", F(23, 50), Decimal("0.46"), np.float32(0.46)],
)
def test_numbers_are_read_as_written(value):
    assert rational(value) == F(23, 50)


@pytest.mark.parametrize(
    "value", [True, None, float("nan"), float("inf"), "1/0", "0,46", "", [1], "1e999999999"]
)
def test_what_is_not_a_number_is_named(value):
    with pytest.raises(InvalidInput, match="width"):
        rational(value, "width")


def test_risks_by_hand():
    assert PROBLEM.cells == (F(27, 100), F(23, 100), F(21, 100), F(29, 100))
    assert PROBLEM.risks == (F(52, 100), F(48, 100))
    assert (PROBLEM.best, PROBLEM.best_risk) == (1, F(48, 100))
    assert PROBLEM.chow_risk([0, ABSTAIN], "1/10") == F(23, 100) + F(2, 10)
    assert PROBLEM.lq_risk([0, ABSTAIN], 2) == PROBLEM.chow_risk([0, ABSTAIN], "1/4")
    assert float(PROBLEM.lq_risk([0, ABSTAIN], 1.5)) == pytest.approx(0.23 + 2**-2.5)
    assert PROBLEM.lq_risk([0, 0], 1.5) == F(52, 100)
    assert PROBLEM.abstention_mass([0, ABSTAIN]) == PROBLEM.distance([0, 0], [0, 1]) == F(1, 2)


def test_the_bayes_rule_is_best_and_says_one_on_a_tie():
    problem = Problem(["1/6", "1/3", "1/2"], ["1/2", "1/5", "9/10"], [[0, 0, 0]])
    assert problem.bayes_rule.tolist() == [1, 0, 1]
    assert problem.risk(problem.bayes_rule) == min(map(problem.risk, product((0, 1), repeat=3)))


def test_the_margin_ignores_points_of_no_mass():
    assert Problem([0, "1/2", "1/2"], ["1/2", "1/5", "9/10"], [[0, 0, 0]]).margin == F(3, 5)


def test_bernstein_constants():
    assert PROBLEM.bernstein_constant() == 25
    assert PROBLEM.bernstein_constant("1/2") == 5
    assert float(PROBLEM.bernstein_constant("1/3")) == pytest.approx(25 ** (1 / 3))
    tied = Problem([1], ["1/2"], [[0], [1]])
    assert tied.bernstein_constant() is None
    assert tied.bernstein_constant(0) == 1
    assert Problem([1, 0], [1, 1], [[1, 0], [1, 1]]).bernstein_constant() == 1
    with pytest.raises(TooLarge, match="1/3"):
        PROBLEM.bernstein_constant(1 / 3)


def test_a_problem_is_a_value():
    assert eval(repr(PROBLEM)) == pickle.loads(pickle.dumps(PROBLEM)) == PROBLEM
    assert len({PROBLEM, Problem(**GOOD | {"hypotheses": np.eye(2)[[1, 1]].T > 0})}) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mass": [0.5, 0.4]}, "mass must sum to 1, but sums to 9/10; set normalise"),
        ({"mass": [0.333, 0.666]}, 'write a third as "1/3"'),
        ({"mass": [1.5, -0.5]}, r"mass\[0\] must be in \[0, 1\], not 1.5"),
        ({"mass": "1"}, "mass must be a list"),
        ({"mass": {0: 0.5, 1: 0.5}}, "mass must be a list"),
        ({"mass": []}, "mass is empty"),
        ({"p_one": [0, 1.2]}, r"p_one\[1\] must be in \[0, 1\]"),
        ({"p_one": [0]}, "mass has length 2, but p_one has length 1"),
        ({"hypotheses": []}, "hypotheses is empty"),
        ({"hypotheses": np.zeros((0, 2))}, "hypotheses is empty"),
        ({"hypotheses": [[]]}, r"hypotheses\[0\] is empty"),
        ({"hypotheses": [0, 1]}, r"hypotheses\[0\] must be a list"),
        ({"hypotheses": [[0, 0], [1]]}, "ragged: row 1 has length 1"),
        ({"hypotheses": [[0, 0], [1, 0.5]]}, r"hypotheses\[1\]\[1\] must be 0 or 1, not 0.5"),
        ({"hypotheses": [[0, [1]]]}, "must be 0 or 1"),
        ({"hypotheses": np.array([[0, 256]])}, "must be 0 or 1, not 256"),
        ({"hypotheses": [[0, 0, 0]]}, "each hypothesis has length 3"),
    ],
)
def test_bad_problems_name_the_cause(change, message):
    with pytest.raises(InvalidInput, match=message):
        Problem(**GOOD | change)


@pytest.mark.parametrize(
    ("classifier", "message"),
    [([0], "needs 2 values"), ([0, 2], "not 2"), ([0, ABSTAIN], "use chow_risk")],
)
def test_bad_classifiers_name_the_cause(classifier, message):
    with pytest.raises(InvalidInput, match=message):
        PROBLEM.risk(classifier)


def test_parts_are_consecutive():
    first, second = count_parts([0, 1, 1, 1], [1, 0, 1, 1], points=2, parts=2)
    assert (first.tolist(), second.tolist()) == ([[0, 1], [1, 0]], [[0, 0], [0, 2]])


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([0, 2], [0, 0], r"x\[1\] must be from 0 to 1"),
        ([0, 0], [-1, 1], r"y\[0\] must be from 0 to 1"),
        ([0.5, 0], [0, 0], "x must be a flat list of integers"),
        ([0, 0], [0], "2 points, but y has 1"),
        ([], [], "empty"),
        ([0], [0], "2 equal parts"),
    ],
)
def test_bad_samples_name_the_cause(x, y, message):
    with pytest.raises(InvalidInput, match=message):
        count_parts(x, y, points=2, parts=2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "problem.toml"
    path.write_text(TOML, encoding=encoding, newline=newline)
    assert load_problem(path) == PROBLEM


def test_a_file_keeps_more_digits_than_a_float(tmp_path):
    path = tmp_path / "problem.toml"
    path.write_text("mass = [1]\np_one = [0.500000000000000000000001]\nhypotheses = [[0]]")
    assert load_problem(path).p_one == (F(1, 2) + F(1, 10**24),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        (TOML.encode("utf-16"), "not UTF-8"),
        (b"mass = [1/2, 1/2]", "line 1.*in quotes"),
        (TOML.replace("p_one", "p1").encode(), "unknown key 'p1' and lacks the key 'p_one'"),
        (TOML.replace("0.46", "nan").encode(), r"problem.toml: p_one\[0\] must be a number"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, content, message):
    path = tmp_path / "problem.toml"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InvalidInput, match=message):
        load_problem(path)


def test_input_that_numpy_or_str_would_reject_is_still_named():
    with pytest.raises(InvalidInput, match="sums to over 1"):
        Problem(["1e-9999", 1], [0, 0], [[0, 0]])
    with pytest.raises(InvalidInput, match="must be 0 or 1"):
        Problem([1], [0], np.zeros((2, 1, 2)))
    with pytest.raises(InvalidInput, match="x must be a flat list"):
        count_parts([[0], [0, 1]], [0, 1], points=2)
