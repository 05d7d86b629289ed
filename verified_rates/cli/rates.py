"""verified-rates rates"""

from pathlib import Path
from typing import Annotated, Any

import typer

from verified_rates.cli import learners
from verified_rates.cli.progress import processes, progress_bars
from verified_rates.errors import InvalidInput

_SMALLEST_N = 32


def rates(
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the plots and CSV.")] = Path(
        "rates"
    ),
    hypotheses: Annotated[
        str | None,
        typer.Option(
            "--class",
            metavar="CLASS",
            help="A CSV or .npy file, or thresholds, intervals, cube or at_most_ones(k).",
        ),
    ] = None,
    points: Annotated[int | None, typer.Option(min=1, help="For a class by name.")] = None,
    learner: learners.Learners = None,
    p: learners.P = None,
    h: learners.H = None,
    delta: learners.Delta = None,
    quantile: learners.Quantile = None,
    margin: Annotated[
        str | None, typer.Option(metavar="NUMBER", help="The least margin of a distribution.")
    ] = None,
    largest_n: Annotated[
        int, typer.Option(min=2 * _SMALLEST_N, help=f"n doubles from {_SMALLEST_N} up to this.")
    ] = 4096,
    trials: Annotated[
        int | None,
        typer.Option(min=1, help="Distributions tried at each point: 300, or 60 for your own."),
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="By default, one a core.")] = None,
) -> None:
    """Worst cases against n, d and D: of Table 1 and the proved constants, or your own.

    With --class or --learner, p is 1/4, h is 1/2 and delta is 1/10 unless given.
    """
    sizes = [_SMALLEST_N << i for i in range((largest_n // _SMALLEST_N).bit_length())]
    given = learners.those_given(p=p, h=h, delta=delta)
    search = learners.those_given(quantile=quantile, margin=margin)
    if points and not hypotheses:
        raise InvalidInput("--points goes with --class")
    if hypotheses or learner:
        names = learner or ["erm", "abstaining", "voting"]
        search["trials"] = trials or 60
        written = _own(out, hypotheses, points, names, given, sizes, search, workers)
    elif given or search:
        raise InvalidInput(f"--{min(given | search)} goes with --class or --learner")
    else:
        written = _table_1(out, sizes, trials or 300, workers)
    from verified_rates.rates.files import can_plot

    if not can_plot():
        print("\nThe plots need Matplotlib, which the report extra installs.")
    print("\nWrote", ", ".join(map(str, written)))


def _table_1(out: Path, sizes: list[int], trials: int, workers: int | None) -> list[Path]:
    from verified_rates.rates import compute_rates, files, plots
    from verified_rates.rates.summary import summary

    files.check_files(out, files.RATES_FILES)
    files.check_files(out, ["constants"], plotted=False)
    out.mkdir(parents=True, exist_ok=True)
    with processes(workers) as executor, progress_bars():
        found = compute_rates(sizes, trials=trials, executor=executor)
    print(summary(found))
    return files.write_csv(found, out) + (plots.write_plots(found, out) if files.can_plot() else [])


def _own(
    out: Path,
    hypotheses: str | None,
    points: int | None,
    names: list[str],
    given: dict[str, Any],
    sizes: list[int],
    search: dict[str, Any],
    workers: int | None,
) -> list[Path]:
    from verified_rates.exact.figures import write_plot
    from verified_rates.finite import as_class
    from verified_rates.rates import compare, compare_growth, files
    from verified_rates.rates.experiments import CLASS, DELTA, MARGIN, P
    from verified_rates.rates.subjects import subjects_of

    matrix, stems = (
        as_class(hypotheses or CLASS, points),
        ("by_n", "by_vc_dimension", "by_diameter"),
    )
    files.check_files(out, stems)
    with learners.in_options(), learners.printing_aside():
        usual = {"p": P, "h": MARGIN, "delta": DELTA}
        subjects = subjects_of(learners.read_subjects(names), given, usual)
        out.mkdir(parents=True, exist_ok=True)
        with processes(workers) as executor, progress_bars():
            found = [compare(matrix, subjects, sizes, executor=executor, **search)]
            margin = search.get("margin", 0)
            found += [compare_growth(x, subjects, margin=margin, executor=executor) for x in "dD"]
    print(*found, sep="\n\n")
    written = []
    for stem, each in zip(stems, found, strict=True):
        written.append(files.write_curves(each.curves, out / f"{stem}.csv"))
        if files.can_plot():
            written.append(write_plot(each.plot(), out / f"{stem}.svg"))
    return written
