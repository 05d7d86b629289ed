"""`verified-rates gate`."""

from pathlib import Path
from typing import Annotated, Any

import typer


def _number(meaning: str) -> Any:
    return typer.Option(metavar="NUMBER", help=meaning)


def gate(
    learner: Annotated[
        str,
        typer.Argument(
            metavar="LEARNER", help="FILE.py:NAME, package.module:NAME, or the name of one of ours."
        ),
    ],
    like: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The algorithm it implements: erm, abstaining, voting, net-erm, aggregating, "
            "memorising or split-free.",
        ),
    ] = None,
    meets: Annotated[
        str | None,
        typer.Option(metavar="CLAIM", help="The guarantee it keeps: an id, or FILE.py:NAME."),
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its recorded performance, to be no worse.")
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Write the baseline, if the other checks pass.")
    ] = False,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    parts: Annotated[
        int | None, typer.Option(help="The equal parts it cuts a sample into.")
    ] = None,
    c: Annotated[str | None, _number("The c that it has fixed.")] = None,
    alpha_squared: Annotated[
        str | None, _number("Its α², or FILE.py:NAME of a function of (hypotheses, n, delta).")
    ] = None,
    paper_alpha: Annotated[
        bool, typer.Option("--paper-alpha", help="Its α² is (d log(n/d) + log(1/δ))/n.")
    ] = False,
    p: Annotated[str | None, _number("The p that it has fixed.")] = None,
    delta: Annotated[str | None, _number("The δ that it has fixed.")] = None,
    h: Annotated[str | None, _number("The margin that it has fixed.")] = None,
    q: Annotated[str | None, _number("The exponent that it has fixed.")] = None,
    problem: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Your problem, in place of the gate's. Repeatable."),
    ] = None,
    n: Annotated[
        list[int] | None,
        typer.Option("--n", help="Your size of a part, in place of the gate's. Repeatable."),
    ] = None,
    max_hypotheses: Annotated[int, typer.Option(help="The largest class to try.")] = 1000,
    max_points: Annotated[int, typer.Option(help="The largest domain to try.")] = 300,
    max_n: Annotated[int, typer.Option(help="The largest part to try.")] = 100_000,
    seed: Annotated[int, typer.Option(help="The seed of the generated samples.")] = 0,
    timeout: Annotated[float, typer.Option(help="Seconds allowed for each small call.")] = 10,
    budget: Annotated[float, typer.Option(help="Seconds of its work on --like, or inf.")] = 30,
) -> None:
    """Check that a learner is correct, keeps a guarantee, or is no worse than it was."""
    from verified_rates.errors import InvalidInput
    from verified_rates.gate import run_gate
    from verified_rates.gate.results import JUNIT

    if junit is not None:
        if baseline is not None and junit.resolve() == baseline.resolve():
            raise InvalidInput(f"--junit and --baseline both name {junit}")
        JUNIT.check(junit)
        JUNIT.withdraw(junit)  # if this run is cut short, the last must not pass for it
    report = run_gate(
        learner,
        like=like,
        meets=meets,
        baseline=baseline,
        update=update,
        parts=parts,
        c=c,
        alpha_squared=alpha_squared,
        paper_alpha=paper_alpha or None,
        p=p,
        delta=delta,
        h=h,
        q=q,
        problems=problem or (),
        n=n or (),
        max_hypotheses=max_hypotheses,
        max_points=max_points,
        max_n=max_n,
        seed=seed,
        timeout=timeout,
        budget=budget,
    )
    print(report, flush=True)
    if junit is not None:
        report.write_junit(junit)
    raise typer.Exit(0 if report.passed else 1)
