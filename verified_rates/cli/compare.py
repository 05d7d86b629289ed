"""verified-rates compare"""

import re
from pathlib import Path
from typing import Annotated

import typer

from verified_rates.cli import learners
from verified_rates.cli.progress import progress_bars
from verified_rates.errors import InvalidInput


def compare(
    problem_file: Annotated[
        Path, typer.Argument(metavar="PROBLEM.toml", help="With mass, p_one and hypotheses.")
    ],
    learner: learners.Learners,
    n: Annotated[
        list[str] | None,
        typer.Option("--n", metavar="N,N,...", help="Part sizes; 10,30,100,300,1000 by default."),
    ] = None,
    quantile: learners.Quantile = None,
    p: learners.P = None,
    h: learners.H = None,
    q: learners.Q = None,
    delta: learners.Delta = None,
    c: learners.C = None,
    alpha_squared: learners.AlphaSquared = None,
    runs: Annotated[int | None, typer.Option(min=1, help="Runs for a sampled value.")] = None,
    seed: learners.Seed = 0,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the curves, as SVG, PNG or PDF.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the table.")] = None,
) -> None:
    """Set learners side by side over n, on one problem. For a whole class, see rates."""
    from verified_rates.exact.figures import check_plot, write_plot
    from verified_rates.finite import load_problem
    from verified_rates.rates import comparison
    from verified_rates.rates.files import TABLE, write_curves

    problem, sizes = load_problem(problem_file), _sizes(",".join(n or ["10,30,100,300,1000"]))
    given = learners.those_given(p=p, h=h, q=q, delta=delta, c=c, alpha_squared=alpha_squared)
    subjects = learners.read_subjects(learner or [])
    if plot:
        check_plot(plot)
    if csv:
        TABLE.check(csv)
    with learners.in_options(), progress_bars(), learners.printing_aside():
        found = comparison.compare(
            problem, subjects, sizes, quantile=quantile, runs=runs, seed=seed, **given
        )
    print(found)
    if csv:
        write_curves(found.curves, csv)
    if plot:
        write_plot(found.plot(), plot)


def _sizes(text: str) -> list[int]:
    sizes = re.split(r"[,\s]+", text.strip(", "))
    if not all(re.fullmatch(r"[1-9][0-9]{0,30}", size) for size in sizes):
        raise InvalidInput(f"--n takes whole numbers such as 10,100,1000, not {text!r}")
    return list(map(int, sizes))
