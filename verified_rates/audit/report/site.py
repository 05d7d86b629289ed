"""Writing the report's pages."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from verified_rates.audit import wording
from verified_rates.audit.descriptions import Json
from verified_rates.audit.ledger_file import LEDGER
from verified_rates.audit.prose import FIELDS
from verified_rates.audit.report.constants import brackets
from verified_rates.audit.report.contents import Contents, page_name
from verified_rates.audit.report.files import (
    FIXED_PAGES,
    PAGE,
    STATIC,
    asset,
    check_report,
    withdraw_report,
)
from verified_rates.audit.report.graph import NODE_HEIGHT, arrow
from verified_rates.audit.report.instances import laid_out
from verified_rates.audit.report.lemmas import elementary
from verified_rates.audit.report.mathml import mathml
from verified_rates.audit.report.proofs import REASONS, Proof
from verified_rates.audit.report.sections import place_in
from verified_rates.audit.statements import as_latex, stands_alone
from verified_rates.catalogue import errata, search
from verified_rates.exact.display import decimal_below
from verified_rates.logic.statements import abbreviations, equation, named_values
from verified_rates.logic.styles import latex_name
from verified_rates.rates import Rates, experiments
from verified_rates.rates.files import write_csv

_SEARCH_RULES = {
    "kinds": {
        short: kind for kind, others in search.KINDS.items() for short in (kind, *others.split())
    },
    "stopWords": sorted(search.STOP_WORDS),
    "shortestPrefix": search.SHORTEST_PREFIX,
}


def write_report(ledger: Json, folder: Path, rates: Rates | None = None) -> None:
    """With `rates`, the site has a page of curves as well."""
    pages = dict(_pages(ledger, rates))
    check_report(folder)
    for name in pages:
        PAGE.check(folder / name)
    withdraw_report(folder)
    for name, text in pages.items():
        PAGE.write(folder / name, text)
    if rates is not None:
        from verified_rates.rates.plots import write_plots  # Matplotlib is slow to load

        write_plots(rates, folder)
        write_csv(rates, folder)
    for path in STATIC.iterdir():
        asset(path.name).write(folder / path.name, path.read_bytes())
    LEDGER.write(folder / "ledger.json", json.dumps(ledger, ensure_ascii=False))


def _pages(ledger: Json, rates: Rates | None) -> Iterator[tuple[str, str]]:
    contents = Contents(ledger)
    constants = brackets(contents.rows)
    environment = _environment(contents)
    environment.globals |= {"ledger": ledger, "rates": rates, "constants": constants}
    for name in [*FIXED_PAGES, *["rates.html"] * bool(rates or constants)]:
        yield name, environment.get_template(name).render()
    for group in contents.groups:
        if group.manifest:
            yield group.page, environment.get_template("paper.html").render(group=group)
    for key, row in contents.rows.items():
        yield page_name(key), environment.get_template("claim.html").render(key=key, row=row)


def _environment(contents: Contents) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "arrow": arrow,
        "latex_name": latex_name,
        "math": mathml,
        "page": page_name,
        "rounded_down": partial(decimal_below, digits=3),
        "row": contents.rows.__getitem__,
    }
    environment.tests["standing_alone"] = stands_alone
    environment.globals |= {
        "abbreviations": abbreviations,
        "as_latex": as_latex,
        "by_grade": errata.by_grade,
        "equation": equation,
        "laid_out": laid_out,
        "named_values": named_values,
        "place_in": place_in,
        "tally": errata.tally,
        "Proof": Proof,
        "contents": contents,
        "experiments": experiments,
        "lemmas": elementary(),
        "rows": contents.rows,
        "wording": wording,
        "FIELDS": FIELDS,
        "GRADES": errata.GRADES,
        "NODE_HEIGHT": NODE_HEIGHT,
        "REASONS": REASONS,
        "SEARCH_RULES": _SEARCH_RULES,
    }
    return environment
