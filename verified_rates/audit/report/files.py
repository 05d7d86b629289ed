"""The report's files, told apart from whatever else a user keeps in their folder."""

import re
from pathlib import Path

from verified_rates import catalogue
from verified_rates.audit.ledger_file import LEDGER
from verified_rates.outputs import Output, check_folder, containing
from verified_rates.rates.files import RATES_FILES, check_files

STATIC = Path(__file__).parent / "static"
PAGE = Output("report page", containing('<meta name="generator" content="verified-rates">'))

FIXED_PAGES = ("index.html", "claims.html", "errata.html", "graph.html", "lemmas.html")
# The last two are how the style sheet and the script of release 0.1.0 begin.
_is_signed = containing(
    "Written by verified-rates",
    "--ink: #1d2127;",
    "// Filtering of the list of claims, and tracing",
)


def asset(name: str) -> Output:
    return Output(
        "report asset", lambda found: _is_signed(found) or found == (STATIC / name).read_bytes()
    )


def check_report(folder: Path) -> None:
    """Refuse a folder in which the report would replace a file that is not ours."""
    check_folder(folder)
    named = (path.name for kind in ("claim", "paper") for path in folder.glob(f"{kind}-*.html"))
    for name in (*FIXED_PAGES, "rates.html", *filter(_is_needed, named)):
        PAGE.check(folder / name)
    check_files(folder, RATES_FILES)
    check_files(folder, ["constants"], plotted=False)
    for path in STATIC.iterdir():
        asset(path.name).check(folder / path.name)
    LEDGER.check(folder / "ledger.json")


def _is_needed(name: str) -> bool:
    """Whether it may be an installed paper's page. Those of a user's claims are checked later."""
    key = name.removesuffix(".html").partition("-")[2]
    return any(key == each.prefix or each.names(key) for each in catalogue.manifests())


def withdraw_report(folder: Path) -> None:
    """An earlier run's verdicts must not linger. A page that was saved under another name stays."""
    for path in folder.glob("*.html"):
        if path.name in (*FIXED_PAGES, "rates.html") or re.match("(claim|paper)[-_]", path.name):
            PAGE.withdraw(path)
    LEDGER.withdraw(folder / "ledger.json")
