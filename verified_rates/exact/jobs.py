"""Running jobs in this process or on any executor."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, as_completed
from typing import TypeVar

from verified_rates.exact.progress import tracked

Result = TypeVar("Result")


def sweep(
    function: Callable[..., Result],
    arguments: Iterable[Iterable[object]],
    *,
    executor: Executor | None = None,
) -> list[Result]:
    """`function(*each)` for each of the arguments, in order, in this process or on an executor.

    An error or an interrupt cancels the calls that have not started.
    """
    calls = list(arguments)
    if executor is None:
        return [function(*each) for each in tracked("sweep", calls, len(calls))]
    futures = [executor.submit(function, *each) for each in calls]
    try:
        for future in tracked("sweep", as_completed(futures), len(futures)):
            future.result()
    finally:
        for future in futures:
            future.cancel()
    return [future.result() for future in futures]
