"""verified-rates search"""

from typing import Annotated

import typer

from verified_rates.cli.options import Yours


def search(
    words: Annotated[
        list[str],
        typer.Argument(metavar="WORDS...", help='Such as "Lemma 4.4", "eq. (38)" or hoeffding.'),
    ],
    yours: Yours = None,
    limit: Annotated[int, typer.Option(min=0, help="How many to list. 0 lists all.")] = 20,
) -> None:
    """Find claims, elementary lemmas and tactics by id, title, source or author."""
    from verified_rates.audit.listing import listing
    from verified_rates.audit.project import users_claims

    found, text = listing(" ".join(words), users_claims(yours or []), limit)
    print(text)
    raise typer.Exit(0 if found else 1)
