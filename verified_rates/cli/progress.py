"""Progress bars and worker processes, for the commands that take long."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Executor


@contextmanager
def progress_bars() -> Iterator[None]:
    """A bar for each task under way, on standard error if that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    from verified_rates.exact import watching

    console = Console(stderr=True)
    tasks: dict[str, TaskID] = {}
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:

        def update(task: str, done: int, total: int) -> None:
            if task not in tasks:
                tasks[task] = bars.add_task(task)
            bars.update(tasks[task], completed=done, total=total, visible=done < total)

        with watching(update):
            yield


@contextmanager
def processes(workers: int | None) -> Iterator["Executor"]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Each worker has a core to itself.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with ProcessPoolExecutor(workers, get_context("spawn"), _start_worker) as pool:
        yield pool


def _start_worker() -> None:
    """It leaves Ctrl-C and standard output to the command."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
