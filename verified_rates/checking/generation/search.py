"""Hypothesis runs that depend on their seed alone.

The default backend mixes in constants from whichever local modules happen to be imported, so a
partial run or an xdist worker would see other cases. This backend only draws uniformly. Failures
are still shrunk by Hypothesis itself.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from random import Random
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis import seed as with_seed
from hypothesis.control import _current_build_context
from hypothesis.errors import Unsatisfiable
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider
from hypothesis.strategies import SearchStrategy

Example = TypeVar("Example")

_BACKEND = "verified-rates"
_random: ContextVar[Random] = ContextVar("random")


class _Uniform(PrimitiveProvider):
    lifetime = "test_function"

    def draw_boolean(self, p: float = 0.5) -> bool:
        return _random.get().random() < p

    def draw_integer(
        self, min_value: int | None = None, max_value: int | None = None, **_: Any
    ) -> int:
        random = _random.get()
        if min_value is None or max_value is None:
            reach = 1 << random.randint(1, 16)
            min_value = min(max_value or 0, 0) - reach if min_value is None else min_value
            max_value = max(min_value, 0) + reach if max_value is None else max_value
        return random.randint(min_value, max_value)

    def draw_float(
        self, *, min_value: float = -math.inf, max_value: float = math.inf, **_: Any
    ) -> float:
        low = min(max(min_value, -1e6), max_value)
        high = max(min(max_value, 1e6), low)
        return min(max(_random.get().uniform(low, high), low), high)

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = 8) -> str:
        length = self.draw_integer(min_size, min(max_size, min_size + 8)) if intervals else 0
        return "".join(chr(_random.get().choice(intervals)) for _ in range(length))

    def draw_bytes(self, min_size: int = 0, max_size: int = 8) -> bytes:
        return _random.get().randbytes(self.draw_integer(min_size, min(max_size, min_size + 8)))


AVAILABLE_PROVIDERS[_BACKEND] = f"{__name__}._Uniform"


class _Found(Exception):
    pass


def search(
    strategy: SearchStrategy[Example],
    fails: Callable[[Example], bool],
    *,
    cases: int,
    seed: int = 0,
    shrink: bool = True,
) -> Example | None:
    """An example that fails, or None if that many examples passed or no more could be drawn."""
    failures: list[Example] = []

    def run(example: Example) -> None:
        if fails(example):
            failures.append(example)
            raise _Found

    quiet = settings(
        max_examples=cases,
        backend=_BACKEND,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    token = _random.set(Random(seed))
    try:
        # The run is no part of a caller's own `@given` test, which would refuse it as nested.
        with _current_build_context.with_value(None), suppress(_Found, Unsatisfiable):
            with_seed(seed)(quiet(given(strategy)(run)))()
    finally:
        _random.reset(token)
    return failures[-1] if failures else None  # Hypothesis replays the smallest one last
