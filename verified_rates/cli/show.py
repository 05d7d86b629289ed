"""verified-rates show"""

from typing import Annotated

import typer

from verified_rates.cli.options import Yours


def show(
    claim_id: Annotated[str, typer.Argument(metavar="ID", help="A claim, such as bz.thm2.1.")],
    yours: Yours = None,
    latex: Annotated[bool, typer.Option("--latex", help="For pasting into a paper.")] = False,
) -> None:
    """Print a claim, how it differs from print, and the definitions that it uses."""
    from verified_rates.audit.descriptions import describe
    from verified_rates.audit.project import users_claims
    from verified_rates.audit.statements import as_latex, as_text
    from verified_rates.catalogue import as_claim, entry

    claim = as_claim(claim_id, users_claims(yours or []))
    print(as_latex(describe(claim)) if latex else as_text(describe(claim)))
    if not latex and (found := entry(claim.id)) and found.claim is claim:
        names = ", ".join(name.data for name in claim.variables) or "none"
        print(f'\nTo cite it (variables: {names})\n  using=["{claim.id}"]')
        if found.import_line:
            print(f"  {found.import_line}")
