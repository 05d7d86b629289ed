"""verified-rates law"""

from pathlib import Path
from typing import Annotated, Any

import typer

from verified_rates.cli import learners
from verified_rates.cli.progress import progress_bars
from verified_rates.errors import InvalidInput


def law(
    problem_file: Annotated[
        Path, typer.Argument(metavar="PROBLEM.toml", help="With mass, p_one and hypotheses.")
    ],
    n: Annotated[int, typer.Option("--n", help="The size of each part of the sample.")],
    learner: Annotated[str, typer.Option(metavar="NAME", help=learners.NAMING)] = "erm",
    p: learners.P = None,
    h: learners.H = None,
    q: learners.Q = None,
    delta: learners.Delta = None,
    c: learners.C = None,
    alpha_squared: learners.AlphaSquared = None,
    enclose: Annotated[
        bool, typer.Option("--enclose", help="Intervals, which reach a much larger n.")
    ] = False,
    runs: Annotated[
        int | None, typer.Option(min=1, help="Sample so many runs, which reaches any size.")
    ] = None,
    seed: learners.Seed = 0,
    summary: Annotated[
        bool, typer.Option("--summary", help="The mean and quantiles, in place of every risk.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the law, as SVG, PNG or PDF.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Every number as a fraction.")] = False,
) -> None:
    """Print the law of a learner's risk on a problem: exact, enclosed or sampled."""
    from verified_rates.exact import display, figures, risk_law
    from verified_rates.exact.laws import Law
    from verified_rates.finite import load_problem
    from verified_rates.learners.registry import on_problem
    from verified_rates.sampling import sampled_law

    if enclose and runs:
        raise InvalidInput("give --enclose or --runs, not both")
    if summary and as_json:
        raise InvalidInput("give --summary or --json, not both")
    problem, (name, own) = load_problem(problem_file), learners.read_learner(learner)
    given = learners.those_given(p=p, h=h, q=q, delta=delta, c=c, alpha_squared=alpha_squared)
    if plot:
        figures.check_plot(plot)
    found: Law[Any]
    with learners.in_options(), progress_bars(), learners.printing_aside():
        chosen = on_problem(name, problem, given | own)
        if runs:
            found = sampled_law(problem, chosen, n, runs, seed=seed)
        elif enclose:
            found = risk_law(problem, chosen, n, enclose=True)
        else:
            found = risk_law(problem, chosen, n)
    as_text = display.summary_as_text if summary else display.law_as_text
    print(display.law_as_json(found) if as_json else as_text(found))
    if plot:
        figures.write_plot(found.plot(), plot)
