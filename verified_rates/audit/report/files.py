"""The report's files, told apart from whatever else a user keeps in their folder."""

from pathlib import Path

from verified_rates.audit.ledger_file import LEDGER
from verified_rates.outputs import Output, check_folder, containing

STATIC = Path(__file__).parent / "static"
PAGE = Output("report page", containing('<meta name="generator" content="verified-rates">'))

_FIXED_PAGES = ("index.html", "claims.html", "errata.html", "graph.html")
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
    for name in _FIXED_PAGES:
        PAGE.check(folder / name)
    for path in STATIC.iterdir():
        asset(path.name).check(folder / path.name)
    LEDGER.check(folder / "ledger.json")


def withdraw_report(folder: Path) -> None:
    """An earlier run's verdicts must not linger."""
    for path in folder.glob("*.html"):
        PAGE.withdraw(path)
    LEDGER.withdraw(folder / "ledger.json")
