"""The curves as Matplotlib figures, which needs the `report` extra."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from verified_rates.exact.figures import new_figure, write_plot
from verified_rates.rates.curves import Curve, Rates
from verified_rates.rates.experiments import DELTA, P
from verified_rates.rates.files import RATES_FILES

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WORST_MEAN = "worst mean excess risk found"


def write_plots(rates: Rates, folder: Path) -> list[Path]:
    """Returns the files written."""
    figures = [table_figure(rates), headline_figure(rates)]
    figures += [dependence_figure(rates, variable) for variable in "dD"]
    files = zip(figures, RATES_FILES, strict=True)
    return [write_plot(figure, folder / f"{stem}.svg") for figure, stem in files]


def table_figure(rates: Rates) -> "Figure":
    return curves_figure(rates.table, _labels(rates.table), "Table 1, computed", _WORST_MEAN)


def headline_figure(rates: Rates) -> "Figure":
    curves = rates.headline.curves
    title = f"ERM against Algorithm 2.3 (p = {P}, δ = {DELTA})"
    labels = [f"{curve.learner} ({curve.risk})" for curve in curves]
    return curves_figure(curves, labels, title, "worst δ-quantile of excess found")


def dependence_figure(rates: Rates, variable: str) -> "Figure":
    curves = rates.against(variable)
    title = f"The dependence on {variable}, at n = {curves[0].points[0].n:,}"
    return curves_figure(curves, _labels(curves), title, _WORST_MEAN)


def curves_figure(
    curves: Sequence[Curve], labels: Sequence[str], title: str, measure: str, *, slopes: bool = True
) -> "Figure":
    """A sampled point has its confidence interval as a bar."""
    figure = new_figure(6.4, 4.2 + 0.22 * len(curves))
    axes = figure.add_subplot(title=title, xlabel=curves[0].variable, ylabel=measure, xscale="log")
    _choose_scale(axes, [point.best_guess for curve in curves for point in curve.points])
    lines, names = [], []
    # Curves may coincide, so their markers are hollow and differ in shape as well as colour.
    for curve, label, marker in zip(curves, labels, cycle("os^Dv+x"), strict=False):
        values = [point.best_guess for point in curve.points]
        style = "-" if curve.points[0].problem else "--"
        lines += axes.plot(curve.xs, values, marker=marker, fillstyle="none", linestyle=style)
        for x, point in zip(curve.xs, curve.points, strict=True):
            if point.method == "sampled" and point.high is not None:
                axes.vlines(x, float(point.value), float(point.high), lines[-1].get_color(), lw=0.8)
        shows_slope = slopes and curve.slope is not None
        names.append(label + f" (slope {curve.slope_text})".replace("-", "−") * shows_slope)
    axes.set_xticks(curves[0].xs, [f"{x:,}" for x in curves[0].xs])
    axes.set_xticks([], minor=True)
    axes.grid(alpha=0.3)
    legend = figure.legend(
        lines, names, loc="outside lower center", frameon=False, fontsize="small"
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def _labels(curves: Sequence[Curve]) -> list[str]:
    return [f"{curve.setting}: {curve.learner}" for curve in curves]


def _choose_scale(axes: "Axes", values: Sequence[float]) -> None:
    """An excess risk may be zero, or negative for a learner that leaves the class."""
    largest = max(map(abs, values)) or 1
    if min(values) < 0 or not any(values):
        axes.set_yscale("symlog", linthresh=largest / 100)
        return
    axes.set_yscale("log")
    axes.set_ylim(max(min(filter(None, values)), largest * 1e-6) / 2, largest * 2)
