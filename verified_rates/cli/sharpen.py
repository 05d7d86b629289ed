"""verified-rates sharpen"""

from typing import Annotated

import typer

from verified_rates.cli.options import Yours


def sharpen(
    claim_id: Annotated[str, typer.Argument(metavar="ID", help="A claim, such as bz.thm2.1.")],
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="One constant. By default, each in turn.")
    ] = None,
    yours: Yours = None,
    by: Annotated[
        str | None, typer.Option(metavar="SORT", help="Vary this size. By default, the sample's.")
    ] = None,
    at: Annotated[
        list[int] | None, typer.Option(metavar="N", min=1, help="A size to try. Repeatable.")
    ] = None,
    effort: Annotated[
        float, typer.Option(min=0.01, max=1e6, help="Search so many times as long.")
    ] = 1,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    workers: Annotated[int, typer.Option(min=1, help="Processes to search in.")] = 1,
) -> None:
    """Find the closest refuted value of a claim's named constants, and how it moves with n."""
    from contextlib import nullcontext

    from verified_rates.audit.project import users_claims
    from verified_rates.catalogue import as_claim
    from verified_rates.checking import NotRefuted
    from verified_rates.checking.constants.best import best_constant
    from verified_rates.cli.progress import processes, progress_bars

    claim = as_claim(claim_id, users_claims(yours or []))
    is_false = False
    with processes(workers) if workers > 1 else nullcontext() as executor:
        for number, each in enumerate([name] if name or not claim.constants else claim.constants):
            try:
                with progress_bars():
                    result = best_constant(
                        claim,
                        each,
                        by=by,
                        at=at or None,
                        effort=effort,
                        seed=seed,
                        executor=executor,
                    )
            except NotRefuted as nothing:
                print("\n" * bool(number) + str(nothing))
            else:
                print("\n" * bool(number) + str(result))
                is_false |= result.refutes_the_claim
    raise typer.Exit(int(is_false))
