"""A law as a Matplotlib figure, and any of our figures as a file."""

from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verified_rates.errors import InvalidInput
from verified_rates.exact.laws import Law
from verified_rates.outputs import Output, containing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MARK = "Drawn by verified-rates"
_METADATA_KEYS = {".svg": "Creator", ".png": "Software", ".pdf": "Creator"}
# The first release left no mark, so its two plots are known by their labels.
_FIRST_PLOTS = (
    "<!-- worst mean excess risk found -->",
    "<!-- worst δ-quantile of excess found -->",
)
_PLOT = Output("plot", containing(_MARK, *_FIRST_PLOTS))


def new_figure(width: float, height: float) -> "Figure":
    try:
        from matplotlib.figure import Figure
    except ModuleNotFoundError:
        raise InvalidInput("plots need Matplotlib: pip install 'verified-rates[report]'") from None
    return Figure(figsize=(width, height), layout="constrained")


def check_plot(path: Path) -> None:
    """Refuse before a run what `write_plot` would refuse after it."""
    if path.suffix.lower() not in _METADATA_KEYS:
        raise InvalidInput(f"a plot's name must end in .svg, .png or .pdf, unlike {path}")
    _PLOT.check(path)
    new_figure(1, 1)


def write_plot(figure: "Figure", path: Path) -> Path:
    suffix, content = path.suffix.lower(), BytesIO()
    figure.savefig(content, format=suffix[1:], metadata={_METADATA_KEYS[suffix]: _MARK})
    return _PLOT.write(path, content.getvalue())


def law_figure(law: Law[Any]) -> "Figure":
    risks, chances = zip(*law.approximately(), strict=True)
    at_least = [*accumulate(reversed(chances))][::-1]
    what = "excess risk" if law.is_excess else "risk"
    figure = new_figure(6.4, 5.2)
    masses, tails = figure.subplots(2, sharex=True)
    masses.set(title=f"The law of the {what} ({law.method})", ylabel="probability")
    masses.stem(risks, chances, basefmt=" ").markerline.set_markersize(3)
    tails.set(xlabel=f"{what}, t", ylabel=f"P({what} ≥ t)", yscale="log")
    tails.step(risks, at_least, where="pre", marker="." if len(risks) < 50 else "")
    for axes in masses, tails:
        best = axes.axvline(float(law.best), color="grey", linestyle=":")
        axes.grid(alpha=0.3)
    masses.legend([best], ["best in the class"], frameon=False)
    return figure
