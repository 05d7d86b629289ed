"""Problems and classes as people have them: floats, weights, frames, names and files."""

from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from verified_rates import InvalidInput, Problem, TooLarge
from verified_rates.finite import as_class, at_most_ones, cube, intervals, load_problem, thresholds

CLASS = [[0, 0, 1], [1, 1, 0], [0, 1, 1]]
PROBLEM = Problem([0.25, 0.25, 0.5], [0.46, 0.58, 1], CLASS)
FRAME = pd.DataFrame({"mass": [0.25, 0.25, 0.5], "p_one": [0.46, 0.58, 1]})
WHOLE = FRAME.assign(**dict(zip("fgh", CLASS, strict=True)))


def test_a_file_of_the_first_release_opens_whole():
    problem = load_problem(Path(__file__).parent / "data" / "problem-0.1.0.toml")
    assert problem == Problem([F(1, 3), F(1, 6), F(1, 2)], [F(23, 50), F(29, 50), 1], CLASS)


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_floats_may_miss_one_by_rounding(kind):
    assert Problem(np.ones(3, kind) / 3, [0] * 3, "cube").mass == (F(1, 3),) * 3
    weights = np.random.default_rng(0).random(300).astype(kind)
    for given in weights / weights.sum(), (weights / weights.sum()).tolist():
        mass = Problem(given, [0] * 300, [[0] * 300]).mass
        assert sum(mass) == 1
        assert list(map(float, mass)) == pytest.approx(given, rel=1e-6)


@pytest.mark.parametrize("mass", [[1, 1], [0.5, 0.4999], ["1/2", "499999999/1000000000"]])
def test_weights_are_normalised_only_on_request(mass):
    with pytest.raises(InvalidInput, match="set normalise"):
        Problem(mass, [0, 0], "cube")
    first, second = Problem(mass, [0, 0], "cube", normalise=True).mass
    assert (first + second, first / second) == (1, F(str(mass[0])) / F(str(mass[1])))


@pytest.mark.parametrize(("mass", "message"), [([0, 0], "sums to 0$"), ([3, -1], r"mass\[1\]")])
def test_weights_that_cannot_be_normalised(mass, message):
    with pytest.raises(InvalidInput, match=message):
        Problem(mass, [0, 0], "cube", normalise=True)


def test_frames():
    assert Problem.from_frame(WHOLE) == Problem.from_frame(WHOLE.to_dict("list")) == PROBLEM
    assert Problem.from_frame(WHOLE.convert_dtypes().set_axis([7, 5, 6])) == PROBLEM
    assert Problem(FRAME["mass"], FRAME["p_one"].astype("float32"), pd.DataFrame(CLASS)) == PROBLEM
    counted = pd.DataFrame({"rows": [5, 5, 10], "rate": FRAME["p_one"], "city": list("abc")})
    assert Problem.from_frame(counted, CLASS, mass="rows", p_one="rate", normalise=True) == PROBLEM
    for frame, message in [
        (counted, "no column 'mass'"),
        (WHOLE.assign(x=[0, 1, 2]), "column 'x' is read as a hypothesis"),
        (WHOLE.assign(x=[0, 1, pd.NA]), "column 'x' is read as a hypothesis"),
        (CLASS, "expected a DataFrame"),
    ]:
        with pytest.raises(InvalidInput, match=message):
            Problem.from_frame(frame)


def test_classes_by_name():
    named = {"thresholds": thresholds(4), "Intervals": intervals(4), "cube": cube(4)}
    for name, matrix in {**named, "at_most_ones(2)": at_most_ones(4, 2)}.items():
        assert np.array_equal(as_class(name, 4), matrix)
    with pytest.raises(InvalidInput, match="one of thresholds"):
        as_class("stumps", 4)
    with pytest.raises(TooLarge):
        as_class("cube", 300)


SAVERS = {
    "numpy.npy": lambda path: np.save(path, np.array(CLASS, dtype=bool)),
    "savetxt.txt": lambda path: np.savetxt(path, CLASS, header="a comment"),
    "pandas.csv": pd.DataFrame(CLASS).to_csv,
    "no index.csv": lambda path: pd.DataFrame(CLASS).to_csv(path, index=False),
    "no header.csv": lambda path: pd.DataFrame(CLASS, list("fgh")).to_csv(path, header=False),
    "named.tsv": lambda path: pd.DataFrame(CLASS, [*"fgh"], [*"abc"]).gt(0).to_csv(path, sep="\t"),
    "excel.CSV": lambda path: path.write_bytes(
        b"\xef\xbb\xbf0;0;1;\r\n1;1;0;\r\n0;1;1;\r\n;;;\r\n"
    ),
}


@pytest.mark.parametrize("name", SAVERS)
def test_a_class_in_a_file_beside_the_problem(name, tmp_path):
    SAVERS[name](tmp_path / name)
    text = f'mass = [1, 1, 2]\nnormalise = true\np_one = [0.46, 0.58, 1]\nhypotheses = "{name}"'
    (tmp_path / "problem.toml").write_text(text)
    assert load_problem(tmp_path / "problem.toml") == PROBLEM
    assert Problem.from_frame(FRAME, tmp_path / name) == PROBLEM


@pytest.mark.parametrize("options", [{}, {"index": False, "sep": ";"}])
def test_a_problem_in_a_csv_file(options, tmp_path):
    WHOLE.to_csv(tmp_path / "problem.csv", **options)
    assert load_problem(tmp_path / "problem.csv") == PROBLEM


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"0,1\n1,-1\n", "a.csv: line 2 has '-1' where 0 or 1"),
        ("a.csv", b"0,1,x\n1,1,0\n", "line 1 has 'x'"),
        ("a.csv", b"0,1,1\n1,,0\n", "line 2 has ''"),
        ("a.csv", b",1,1\n1,1,0\n", "line 1 has ''"),
        ("a.csv", b"My class\n0,1\n", "line 1 has 1 cells"),
        ("a.csv", b"0,1\n#REF!,1\n", "line 2 has '#REF!'"),
        ("a.csv", b"0,,1\n1,,0\n", "line 1 has ''"),
        ("a.csv", b"", "no rows"),
        ("a.csv", "0,1".encode("utf-16"), "not UTF-8"),
        ("a.npy", b"0,1\n", "not an array of numbers"),
    ],
)
def test_a_bad_class_file_names_the_cause(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InvalidInput, match=message):
        as_class(tmp_path / name)


@pytest.mark.parametrize("depth", [3, 300, 100_000])
@pytest.mark.parametrize("key", ["mass", "hypotheses"])
def test_a_deeply_nested_file_is_refused(key, depth, tmp_path):
    table = {"mass": "[1]", "p_one": "[1]", "hypotheses": "[[1]]", key: "[" * depth + "]" * depth}
    (tmp_path / "deep.toml").write_text("\n".join(f"{k} = {v}" for k, v in table.items()))
    with pytest.raises(InvalidInput, match=r"deep\.toml"):
        load_problem(tmp_path / "deep.toml")


def test_a_decimal_comma_is_read_unless_it_may_mark_thousands(tmp_path):
    (path := tmp_path / "p.csv").write_text("mass;p_one;f\n0,125;0,1;0\n0,875;1,0;1\n")
    assert load_problem(path).mass == (F(1, 8), F(7, 8))
    path.write_text("mass;p_one;f\n1,000;0,1;0\n")
    with pytest.raises(InvalidInput, match="1,000"):
        load_problem(path)
