"""verified-rates audit"""

from pathlib import Path
from typing import Annotated

import typer

from verified_rates.cli.options import Yours


def audit(
    ids: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID]...", help="Claims, or papers by prefix. With none, all are audited."
        ),
    ] = None,
    yours: Yours = None,
    json: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write the ledger.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="DIR", file_okay=False, help="Write the report.")
    ] = None,
    smtlib: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Write the solver's queries."),
    ] = None,
    thorough: Annotated[bool, typer.Option("--thorough", help="Test many more cases.")] = False,
    cross_check: Annotated[
        bool, typer.Option("--cross-check", help="Send every query to cvc5 as well.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Reuse no shipped proof from an earlier run.")
    ] = False,
    workers: Annotated[
        int | None,
        typer.Option(min=0, help="Worker processes. Default: one a core, or none for a few ids."),
    ] = None,
    gateways: Annotated[
        list[str] | None,
        typer.Option("--tx", metavar="SPEC", help="A worker, as socket=HOST:PORT. Repeatable."),
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every check and supporting claim.")
    ] = False,
) -> None:
    """Prove and test the claims, and print their verdicts."""
    from verified_rates.audit.files import Files
    from verified_rates.audit.launch import run_audit

    status = run_audit(
        ids or [],
        yours or [],
        files=Files(json, html, smtlib),
        fresh=fresh,
        thorough=thorough,
        cross_check=cross_check,
        workers=workers,
        gateways=gateways or [],
        verbose=verbose,
    )
    raise typer.Exit(status)
