"""verified-rates law"""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from verified_rates.cli.progress import progress_bars
from verified_rates.errors import InvalidInput


def _number(meaning: str) -> Any:
    return typer.Option(metavar="NUMBER", help=meaning)


def law(
    problem_file: Annotated[
        Path, typer.Argument(metavar="PROBLEM.toml", help="With mass, p_one and hypotheses.")
    ],
    n: Annotated[int, typer.Option("--n", help="The size of each part of the sample.")],
    learner: Annotated[
        str, typer.Option(metavar="NAME", help="One of ours, FILE.py:NAME or package.module:NAME.")
    ] = "erm",
    p: Annotated[str | None, _number("An abstention costs 1/2 − p.")] = None,
    h: Annotated[str | None, _number("The margin that voting assumes.")] = None,
    q: Annotated[str | None, _number("The exponent of aggregating's loss.")] = None,
    delta: Annotated[str | None, _number("The confidence level, which sets α.")] = None,
    c: Annotated[str | None, _number("The c of Definition 2.2, if not the proved one.")] = None,
    alpha_squared: Annotated[str | None, _number("α², if not the proved one.")] = None,
    enclose: Annotated[
        bool, typer.Option("--enclose", help="Intervals, which reach a much larger n.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Every number as a fraction.")] = False,
) -> None:
    """Print the exact law of a learner's risk on a problem."""
    from verified_rates.exact import risk_law
    from verified_rates.exact.display import law_as_json, law_as_text
    from verified_rates.finite import load_problem
    from verified_rates.learners.registry import on_problem

    problem = load_problem(problem_file)
    options = {"p": p, "h": h, "q": q, "delta": delta, "c": c, "alpha_squared": alpha_squared}
    given = {key: value for key, value in options.items() if value is not None}
    try:
        chosen = on_problem(learner, problem, given)
        with progress_bars():
            found = (
                risk_law(problem, chosen, n, enclose=True)
                if enclose
                else risk_law(problem, chosen, n)
            )
    except InvalidInput as error:
        message = re.sub(
            r"(\w+)=(True)?(?!\S)", lambda m: f"--{m[1]}".replace("_", "-"), str(error)
        )
        raise InvalidInput(message) from None
    print(law_as_json(found) if as_json else law_as_text(found, problem.best_risk))
