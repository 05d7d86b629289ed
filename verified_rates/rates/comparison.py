"""LearnerList side by side over n, on one problem or at their worst on one class."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from operator import call
from typing import TYPE_CHECKING, Any

from verified_rates.errors import InvalidInput
from verified_rates.exact.display import columns
from verified_rates.exact.jobs import sweep
from verified_rates.exact.laws import read_level
from verified_rates.finite import Number, Problem, whole_number
from verified_rates.learners.registry import LearnerSource
from verified_rates.rates.candidates import Distributions, read_family
from verified_rates.rates.curves import Curve, Point, point_of
from verified_rates.rates.dependence import GROWTH_N, SIZES, Growth
from verified_rates.rates.search import hardest_problem
from verified_rates.rates.subjects import Gauge, Subject, subjects_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LearnerList = Iterable[LearnerSource] | Mapping[str, LearnerSource]


@dataclass(frozen=True)
class Comparison:
    """A curve for each learner, of `measure`. It prints as a table, and is indexed by name."""

    measure: str
    curves: Sequence[Curve]
    is_worst_case: bool

    def __getitem__(self, name: str) -> Curve:
        return {curve.learner: curve for curve in self.curves}[name]

    def __str__(self) -> str:
        curves = self.curves
        rows: list[list[object]] = [
            [curves[0].variable, *(curve.learner for curve in curves)],
            ["draws", *(curve.draws for curve in curves)],
            ["risk", *(curve.risk for curve in curves)],
        ]
        rows += [[x, *(c.points[i].text for c in curves)] for i, x in enumerate(curves[0].xs)]
        if self.is_worst_case:
            rows.append(["slope", *(curve.slope_text for curve in curves)])
        sampled = any(point.method == "sampled" for curve in curves for point in curve.points)
        note = ["", "~ marks a sampled value, with its 99% confidence interval."] * sampled
        return "\n".join([self.title, "", columns(rows), *note])

    __repr__ = __str__

    @property
    def title(self) -> str:
        return f"The {self.measure}: {self.curves[0].setting}"

    def plot(self) -> "Figure":
        """This needs Matplotlib."""
        from verified_rates.rates.plots import curves_figure

        labels = [f"{c.learner} ({c.risk}, {c.draws} draws)" for c in self.curves]
        setting, slopes = self.curves[0].setting, self.is_worst_case
        return curves_figure(self.curves, labels, setting, self.measure, slopes=slopes)


def compare(
    on: object,
    learners: LearnerList,
    sizes: Iterable[int],
    *,
    quantile: Number | None = None,
    margin: Number = 0,
    well_specified: bool = False,
    trials: int = 100,
    runs: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    **parameters: Any,
) -> Comparison:
    """Each learner's mean excess risk, or a quantile of it, at each part size n.

    `on` is a `Problem`, or else a class, on which each value is the worst that a search of so many
    `trials` finds. A value is exact or enclosed where that is quick, and sampled where it is not.
    Other keywords go to each learner that takes them.
    """
    subjects = subjects_of(learners, parameters)
    if not isinstance(sizes, Iterable) or not (ladder := {whole_number(n, "n") for n in sizes}):
        raise InvalidInput(f"sizes must be a list of values of n, not {sizes!r}")
    if isinstance(on, Problem) and (margin or well_specified):
        raise InvalidInput("margin and well_specified limit a search, so they need a class")
    where = on if isinstance(on, Problem) else read_family(on, margin, well_specified)
    level = None if quantile is None else read_level(quantile)
    effort = _Effort(whole_number(trials, "trials"), *_read_sampling(runs, seed))
    jobs = [(each, where, n, level, effort) for each in subjects for n in sorted(ladder)]
    points = sweep(_measure, jobs, executor=executor)
    what = "mean excess risk" if level is None else f"{float(level):g}-quantile of the excess risk"
    if isinstance(where, Problem):
        setting = str(Distributions(where.hypotheses))
        return Comparison(what, _curves(subjects, points, setting, "n"), False)
    return Comparison(f"worst {what} found", _curves(subjects, points, str(where), "n"), True)


def compare_growth(
    variable: str,
    learners: LearnerList,
    n: int = GROWTH_N,
    *,
    margin: Number = 0,
    runs: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    **parameters: Any,
) -> Comparison:
    """Each learner's worst mean excess risk found at one n, as "d" or "D" grows."""
    if variable not in SIZES:
        raise InvalidInput(f'the variable is "d" or "D", not {variable!r}')
    subjects, n = subjects_of(learners, parameters), whole_number(n, "n")
    least, sampling = read_family([[0]], margin, False).margin, _read_sampling(runs, seed)
    growths = [Growth(each, variable, least, *sampling) for each in subjects]
    points = list(chain(*sweep(call, [(each, n) for each in growths], executor=executor)))
    what = "every function on d points" if variable == "d" else "two functions D points apart"
    setting = f"{what}, n = {n:,}" + f", margin {least}" * bool(least)
    curves = _curves(subjects, points, setting, variable)
    return Comparison("worst mean excess risk found", curves, True)


@dataclass(frozen=True)
class _Effort:
    trials: int
    runs: int | None
    seed: int


def _read_sampling(runs: int | None, seed: int) -> tuple[int | None, int]:
    return None if runs is None else whole_number(runs, "runs"), whole_number(seed, "seed", least=0)


def _measure(
    subject: Subject,
    where: Problem | Distributions,
    n: int,
    level: Fraction | None,
    effort: _Effort,
) -> Point:
    gauge = Gauge(subject, n, may_sample=True, runs=effort.runs, seed=effort.seed)
    if isinstance(where, Distributions):
        where = hardest_problem(gauge, where, level, effort.trials)
    return point_of(gauge.measure(where), n, level)


def _curves(subjects: list[Subject], points: list[Point], setting: str, x: str) -> list[Curve]:
    size = len(points) // len(subjects)
    return [
        Curve(setting, each.name, "", points[i * size : (i + 1) * size], x, *each.scoring())
        for i, each in enumerate(subjects)
    ]
