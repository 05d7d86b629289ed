"""Writing the report's pages."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from verified_rates.audit import wording
from verified_rates.audit.descriptions import Json
from verified_rates.audit.ledger_file import LEDGER
from verified_rates.audit.report.contents import MAIN_THEOREMS, Contents, page_name
from verified_rates.audit.report.files import PAGE, STATIC, asset, check_report, withdraw_report
from verified_rates.audit.report.graph import NODE_HEIGHT, arrow
from verified_rates.audit.report.mathml import mathml
from verified_rates.audit.statements import as_latex
from verified_rates.exact.display import decimal_below
from verified_rates.logic.statements import named_values
from verified_rates.logic.styles import latex_name
from verified_rates.rates import Rates, experiments
from verified_rates.rates.files import write_csv
from verified_rates.rates.plots import write_plots

_HERE = Path(__file__).parent


def write_report(ledger: Json, folder: Path, rates: Rates | None = None) -> None:
    """With `rates`, the site has a page of curves and constants as well."""
    contents = Contents(ledger)
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "arrow": arrow,
        "math": mathml,
        "page": page_name,
        "latex_name": latex_name,
        "rounded_down": partial(decimal_below, digits=3),
    }
    environment.globals |= {
        "ledger": ledger,
        "rates": rates,
        "experiments": experiments,
        "contents": contents,
        "rows": contents.rows,
        "wording": wording,
        "as_latex": as_latex,
        "named_values": named_values,
        "MAIN_THEOREMS": MAIN_THEOREMS,
        "NODE_HEIGHT": NODE_HEIGHT,
    }
    check_report(folder)
    withdraw_report(folder)

    def write(name: str, text: str) -> None:
        PAGE.write(folder / name, text)

    for name in ("index.html", "claims.html", "errata.html", "graph.html"):
        write(name, environment.get_template(name).render())
    if rates is not None:
        write("rates.html", environment.get_template("rates.html").render())
        write_plots(rates, folder)
        write_csv(rates, folder)
    for key, row in contents.rows.items():
        write(page_name(key), environment.get_template("claim.html").render(key=key, row=row))
    for path in STATIC.iterdir():
        asset(path.name).write(folder / path.name, path.read_bytes())
    LEDGER.write(folder / "ledger.json", json.dumps(ledger, ensure_ascii=False))
