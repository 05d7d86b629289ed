"""The command line. Each command has a module, which imports its machinery only when it runs."""

import sys

import typer

from verified_rates.cli.audit import audit
from verified_rates.cli.compare import compare
from verified_rates.cli.gate import gate
from verified_rates.cli.law import law
from verified_rates.cli.rates import rates
from verified_rates.cli.search import search
from verified_rates.cli.sharpen import sharpen
from verified_rates.cli.show import show
from verified_rates.errors import InvalidInput

app = typer.Typer(
    help="Audit learning theory by machine.",
    epilog="Exit status: 0 all holds, 1 a check failed, 2 bad input.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(audit)
app.command()(show)
app.command()(search)
app.command()(sharpen)
app.command()(gate)
app.command()(law)
app.command()(compare)
app.command()(rates)


def main() -> None:
    try:
        app(prog_name="verified-rates")
    except (InvalidInput, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
