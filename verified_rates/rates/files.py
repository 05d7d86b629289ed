"""Curves and constants as CSV files and plots, which replace only earlier ones of ours."""

import csv
import io
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from verified_rates.exact.display import decimal_above, decimal_below
from verified_rates.exact.figures import check_plot
from verified_rates.outputs import Output
from verified_rates.rates.curves import Curve, Rates

_FIRST_COLUMNS = ("setting", "learner", "rate", "n", "value", "problem")
_CURVES = (*_FIRST_COLUMNS, "high", "estimate", "method", "risk", "parts", "d", "D")
_CONSTANTS = ("claim", "learner", "proved", "found", "n", "problem")
_HEADERS = tuple(f"{','.join(row)}\r\n".encode() for row in (_FIRST_COLUMNS, _CURVES, _CONSTANTS))
TABLE = Output("table of rates", lambda content: content.startswith(_HEADERS))

RATES_FILES = ("table1", "headline", "vc_dimension", "diameter")


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def check_files(folder: Path, stems: Iterable[str], *, plotted: bool = True) -> None:
    """Refuse before a run a folder in which a table or its plot could not be written."""
    for stem in stems:
        TABLE.check(folder / f"{stem}.csv")
        if plotted and can_plot():
            check_plot(folder / f"{stem}.svg")


def write_csv(rates: Rates, folder: Path) -> list[Path]:
    """Returns the files written."""
    constants = [
        (c.claim_id, c.learner, c.proved, decimal_below(c.found), c.n, c.problem)
        for c in rates.constants
    ]
    groups = rates.table, rates.headline.curves, rates.against("d"), rates.against("D")
    files = zip(RATES_FILES, groups, strict=True)
    return [
        *(write_curves(curves, folder / f"{stem}.csv") for stem, curves in files),
        _write(folder / "constants.csv", _CONSTANTS, constants),
    ]


def write_curves(curves: Iterable[Curve], path: Path) -> Path:
    """`value` is rounded down and `high` up, so that they stay bounds."""
    rows = [
        (
            *map(_as_text, (curve.setting, curve.learner, curve.rate)),
            *(point.n, decimal_below(point.value), point.problem),
            "" if point.high is None else decimal_above(point.high),
            *(f"{point.best_guess:.12g}", point.method, curve.risk, curve.parts),
            *(point.size if curve.variable == variable else "" for variable in "dD"),
        )
        for curve in curves
        for point in curve.points
    ]
    return _write(path, _CURVES, rows)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if cell.startswith(tuple("=+-@\t\r")) else cell


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return TABLE.write(path, text.getvalue())
